use crate::scene::*;

fn scene() -> (Scene, ResidentId) {
    let mut scene = Scene::with(|can| can.activities = true);
    let [id] = scene.residents();
    (scene, id)
}

fn set_goal(scene: &mut Scene, id: ResidentId, goal: &str) {
    scene
        .society
        .update_resident(id, ResidentUpdate { goal: Some(goal.into()), ..Default::default() })
        .unwrap();
}

fn decide(scene: &mut Scene, id: ResidentId) -> Decision {
    scene.society.decide_now(id).unwrap();
    scene.confirm();
    scene.resident(id).decision.unwrap()
}

/// How many of 400 decisions, five minutes apart, are `wanted`.
fn how_often(
    prepare: impl FnOnce(&mut Scene, ResidentId),
    wanted: impl Fn(Activity, ZoneId) -> bool,
) -> usize {
    let (mut scene, id) = scene();
    set_goal(&mut scene, id, "Be well");
    prepare(&mut scene, id);
    let decisions = (0..400).map(|_| {
        scene.skip(5 * MINUTE);
        decide(&mut scene, id).intent
    });
    decisions
        .filter(
            |intent| matches!(*intent, Intent::Pursue { activity, zone } if wanted(activity, zone)),
        )
        .count()
}

fn assert_sways(
    prepare: impl FnOnce(&mut Scene, ResidentId),
    wanted: impl Fn(Activity, ZoneId) -> bool,
) {
    let (usual, swayed) = (how_often(|_, _| {}, &wanted), how_often(prepare, &wanted));
    assert!(swayed > usual + 20, "{swayed} against the usual {usual}");
}

#[test]
fn a_decision_is_pending_until_the_world_answers() {
    let (mut scene, id) = scene();
    let state = |scene: &Scene| scene.resident(id).decision.unwrap().state();
    scene.report(Report::Idle(id));
    assert_eq!(state(&scene), ProposalState::Pending);
    let earlier = scene.round();
    scene.society.decide_now(id).unwrap();
    scene.answer(&earlier, Ok(()));
    assert_eq!(state(&scene), ProposalState::Pending);
    let later = scene.round();
    scene.answer(&later, Err(Failure::InCombat));
    assert_eq!(state(&scene), ProposalState::Failed);
    assert_eq!(decide(&mut scene, id).state(), ProposalState::Confirmed);
}

#[test]
fn only_what_the_recipe_allows_is_chosen_whatever_the_goal() {
    let homebody = |scene: &mut Scene, id| {
        let recipe = scene.society.create_recipe(draft("Homebody", 50, &[Trade, Rest])).ok();
        scene.society.update_resident(id, ResidentUpdate { recipe, ..Default::default() }).unwrap();
        set_goal(scene, id, "Quest all day");
    };
    assert_eq!(how_often(homebody, |activity, _| matches!(activity, Trade | Rest)), 400);
}

#[test]
fn an_operators_goal_sways_towards_the_activity_and_zone_that_it_names() {
    assert_sways(
        |scene, id| set_goal(scene, id, "Get rich by TRADING"),
        |activity, _| activity == Trade,
    );
    assert_sways(|scene, id| set_goal(scene, id, "Settle on the far isle"), |_, zone| zone == ISLE);
}

#[test]
fn a_word_that_only_contains_an_activity_does_not_name_it() {
    let (mut scene, id) = scene();
    for text in ["Restore the forest shrine", "Answer the question", "Fear the conquest"] {
        set_goal(&mut scene, id, text);
        assert_eq!(scene.resident(id).goal.aim.activity(), None, "{text}");
    }
}

#[test]
fn preferred_zones_friends_and_the_guilds_goal_sway_decisions() {
    let prefer = |scene: &mut Scene, id| {
        let update = ResidentUpdate { preferred_zones: Some(vec![FEN]), ..Default::default() };
        scene.society.update_resident(id, update).unwrap();
    };
    assert_sways(prefer, |_, zone| zone == FEN);

    let befriend = |scene: &mut Scene, id| {
        let [friend] = scene.residents();
        scene.set_mutual_trust(id, friend, 40);
        let moved = Evidence { zone: ISLE, ..scene.evidence(&[friend], Deed::EnteredZone) };
        scene.report(Report::Evidence(moved));
    };
    assert_sways(befriend, |_, zone| zone == ISLE);

    for (goal, wanted) in [(GuildGoal::ReachOtherMaps, Explore), (GuildGoal::SharedQuests, Quest)] {
        let join = |scene: &mut Scene, id| {
            let guild = scene.society.found_guild(id).unwrap();
            scene.society.set_guild_goal(guild, goal).unwrap();
        };
        assert_sways(join, |activity, _| activity == wanted);
    }
}

#[test]
fn an_activity_long_gone_without_becomes_a_need() {
    let (mut scene, id) = scene();
    let reasons = (0..100).map(|_| {
        scene.skip(HOUR);
        decide(&mut scene, id).reason
    });
    assert!(reasons.collect::<Vec<_>>().contains(&Reason::Need(Rest)));
}

#[test]
fn outside_their_waking_hours_they_sleep() {
    let (mut scene, id) = scene();
    let waking_hours = Some(WakingHours { from: 7, until: 22 });
    scene
        .society
        .update_resident(id, ResidentUpdate { waking_hours, ..Default::default() })
        .unwrap();
    assert_eq!(scene.resident(id).decision.unwrap().intent, Intent::Sleep);
    scene.skip(7 * HOUR);
    assert_ne!(decide(&mut scene, id).intent, Intent::Sleep);
}

#[test]
fn a_companion_follows_the_leader_until_they_tire_of_the_party() {
    let (mut scene, leader) = scene();
    let [companion] = scene.residents();
    scene.group(&[leader, companion]);
    assert_eq!(decide(&mut scene, companion).intent, Intent::Follow { leader });
    scene.skip(2 * HOUR);
    assert_eq!(decide(&mut scene, companion).reason, Reason::LeavingParty);
}

#[test]
fn a_generated_goal_gives_way_when_achieved_and_an_operators_stays() {
    let (mut scene, _) = scene();
    let [own, directed] = [(); 2].map(|()| scene.resident_like(50, &[Trade]));
    set_goal(&mut scene, directed, "Trade for ever");
    let Goal { aim: Aim::Trades(count), text, .. } = scene.resident(own).goal.clone() else {
        panic!("a trader's goal is to trade");
    };
    set_goal(&mut scene, own, &text);
    for _ in 0..count {
        scene.skip(DAY / 24);
        scene.does(
            &[own, directed],
            Deed::Traded { town: TownId(1), ware: Ware::Salt, coins: 5, deal: Deal::Fair },
        );
    }
    let achieved = Happening::GoalAchieved { who: own.into(), aim: Aim::Trades(count), goal: text };
    assert_eq!(scene.count(|told| *told == achieved), 1);
    assert_eq!(scene.resident(own).goal.since, scene.now());

    scene.live(5 * DAY);
    assert_eq!(scene.resident(directed).goal.text, "Trade for ever");
    set_goal(&mut scene, directed, "");
    assert!(!scene.resident(directed).goal.is_from_operator());
}
