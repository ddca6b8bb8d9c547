use crate::scene::*;

#[test]
fn a_death_needs_the_switch_proof_if_that_is_asked_for_and_no_ward() {
    for (permanent_death, verified_death, verified, ward, dies) in [
        (false, false, true, Ward::Mortal, false),
        (true, true, false, Ward::Mortal, false),
        (true, true, true, Ward::Mortal, true),
        (true, false, false, Ward::Mortal, true),
        (true, false, true, Ward::Protected, false),
        (true, false, true, Ward::HealthFloor, false),
        (true, false, true, Ward::Immortal, false),
    ] {
        let mut scene = Scene::quiet();
        let [who] = scene.residents();
        scene
            .society
            .set_death_rules(DeathRules {
                permanent_death,
                verified_death,
                ..DeathRules::default()
            })
            .unwrap();
        scene.society.set_ward(Warded { resident: who, ward, floor: 30 }).unwrap();
        scene.restart();

        scene.report(Report::Death { who, foe: None, killer: None, verified });

        assert_eq!(
            scene.resident(who).status == Status::Dead,
            dies,
            "{permanent_death} {verified} {ward:?}"
        );
        assert_eq!(scene.society.take_vacancy(), dies.then_some(who));
    }
}

#[test]
fn a_death_is_recorded_once_and_no_older_word_undoes_it() {
    let mut scene = Scene::with(|can| can.activities = true);
    let [ila, friend, _] = scene.residents();
    scene.set_mutual_trust(ila, friend, 30);
    scene.walk(ila, FEN);
    let (alive, late) = (scene.seen[&ila.into()], scene.evidence(&[ila], Deed::ReachedLevel(11)));
    scene.skip(10);
    scene.kill(ila, Some(HUMAN));
    let dead = scene.resident(ila).clone();

    let (at, who) = (alive.at, alive.who);
    let roster = Report::Roster { at, online: vec![who] };
    scene.report_at(
        scene.now(),
        [
            Report::Observation(alive),
            roster,
            Report::Login { at, who },
            Report::Evidence(late),
            Report::Idle(ila),
        ],
    );
    scene.kill(ila, None);
    scene.live(HOUR);

    assert_eq!(scene.resident(ila), &dead);
    let Death { at, zone, level, foe, killer, mourners, .. } = *dead.death.unwrap();
    assert_eq!(
        (at, zone, level, foe, killer, mourners),
        (RealmTime(10), FEN, 10, Some(WOLF), Some(HUMAN), vec![friend])
    );
    assert!(scene.remembered(friend).contains(&Recollection::Lost { friend: who }));
}
