use crate::scene::*;

#[test]
fn only_a_name_is_needed_and_the_rest_has_sound_defaults() {
    let mut society = Scene::quiet().society;
    let ids =
        ["O'Neil", "你好"].map(|name| society.create_resident(NewResident::named(name)).unwrap());
    let [first, second] = ids.map(|id| society.resident(id).unwrap());
    assert_eq!((first.name.as_str(), first.level, first.tier), ("O'Neil", 1, Tier::Resident));
    assert!(first.waking_hours.contains(society.now()));
    assert!(!first.goal.text.is_empty() && !first.goal.is_from_operator());
    assert_ne!(first.faction, second.faction);
}

#[test]
fn a_bad_resident_is_refused_with_the_field_at_fault_and_leaves_no_trace() {
    let mut society = Scene::quiet().society;
    society.create_resident(NewResident::named("Zoë")).unwrap();
    society.take_dirty();
    let mut fault = |spoil: fn(&mut NewResident)| {
        let mut new = NewResident::named("Ila");
        spoil(&mut new);
        society.create_resident(new).unwrap_err().field().unwrap()
    };
    assert_eq!(fault(|new| new.name = "R2".into()), "name");
    assert_eq!(fault(|new| new.name = "ZOE\u{308}".into()), "name");
    assert_eq!(fault(|new| new.level = Some(0)), "level");
    assert_eq!(fault(|new| new.level = Some(31)), "level");
    assert_eq!(fault(|new| new.zone = Some(ZoneId(9))), "zone");
    assert_eq!(fault(|new| new.goal = Some("é".repeat(201))), "goal");
    assert_eq!(fault(|new| new.recipe = Some(RecipeId(9))), "recipe");
    assert_eq!(
        fault(|new| new.waking_hours = Some(WakingHours { from: 24, until: 3 })),
        "waking_hours"
    );
    assert_eq!(fault(|new| new.preferred_zones = vec![VALE, ZoneId(9)]), "preferred_zones");
    assert_eq!(society.take_dirty(), []);

    let longest =
        NewResident { goal: Some("é".repeat(200)), level: Some(30), ..NewResident::named("Ila") };
    assert_eq!(society.create_resident(longest), Ok(ResidentId(2)));
}

#[test]
fn a_refused_update_changes_nothing() {
    let mut scene = Scene::quiet();
    let [id] = scene.residents();
    let before = scene.resident(id).clone();
    let update = ResidentUpdate {
        name: Some("Bren".into()),
        recipe: Some(RecipeId(9)),
        ..Default::default()
    };
    assert_eq!(
        scene.society.update_resident(id, update),
        Err(Rejection::UnknownRecipe(RecipeId(9)))
    );
    assert_eq!(scene.resident(id), &before);
}

#[test]
fn renaming_frees_the_old_name_and_takes_the_new_one() {
    let mut scene = Scene::quiet();
    let [a, b] = scene.residents();
    let old = scene.resident(a).name.to_string();
    let mut rename = |id, name: &str| {
        scene
            .society
            .update_resident(id, ResidentUpdate { name: Some(name.into()), ..Default::default() })
    };
    assert_eq!([rename(a, "Bren"), rename(a, "BREN"), rename(b, &old)], [Ok(()), Ok(()), Ok(())]);
    assert_eq!(rename(b, "bren"), Err(Rejection::NameTaken("bren".into())));
}

#[test]
fn every_change_of_status_is_pending_until_the_world_confirms_it() {
    use {Lifecycle::*, Status::*};
    let mut scene = Scene::quiet();
    let id = scene
        .society
        .create_resident(NewResident { spawn: Some(false), ..NewResident::named("Ila") })
        .unwrap();
    let mut before = Away;
    for (change, after) in
        [(Spawn, Active), (Pause, Paused), (Resume, Active), (Despawn, Away), (Retire, Retired)]
    {
        scene.society.request(id, change).unwrap();
        assert_eq!((scene.resident(id).status, scene.resident(id).pending), (before, Some(change)));
        assert!(matches!(scene.society.request(id, Retire), Err(Rejection::StillPending { .. })));
        scene.confirm();
        assert_eq!((scene.resident(id).status, scene.resident(id).pending), (after, None));
        before = after;
    }
}

#[test]
fn a_failed_spawn_leaves_them_away_and_can_be_tried_again() {
    let mut scene = Scene::quiet();
    let id = scene.society.create_resident(NewResident::named("Ila")).unwrap();
    let spawn = scene.round();
    scene.answer(&spawn, Err(Failure::NoRoute));
    let refusal = scene.society.request(id, Lifecycle::Pause).unwrap_err();
    assert_eq!(refusal.to_string(), "Ila is away, and so cannot be paused.");
    scene.request(id, Lifecycle::Spawn);
    assert_eq!(scene.resident(id).status, Status::Active);
}

#[test]
fn retired_and_dead_are_final_and_friends_remember() {
    let mut scene = Scene::quiet();
    let [retired, dead, friend] = scene.residents();
    scene.set_mutual_trust(dead, friend, 20);
    scene.request(retired, Lifecycle::Retire);
    scene.society.request(dead, Lifecycle::Pause).unwrap();
    for who in [retired, dead, dead] {
        scene.kill(who, None);
    }
    scene.confirm();

    assert_eq!(
        [retired, dead].map(|id| scene.resident(id).status),
        [Status::Retired, Status::Dead]
    );
    assert_eq!(scene.count(|told| matches!(told, Happening::Died { .. })), 1);
    assert_eq!(scene.remembered(friend)[0], Recollection::Lost { friend: dead.into() });
    for id in [retired, dead] {
        let refusals = [
            scene.society.request(id, Lifecycle::Spawn).err(),
            scene.society.decide_now(id).err(),
            scene.society.update_resident(id, ResidentUpdate::default()).err(),
            scene.society.add_memory(id, "Too late", 5).err(),
        ];
        assert!(refusals.iter().all(|refusal| matches!(refusal, Some(Rejection::Final { .. }))));
    }
}
