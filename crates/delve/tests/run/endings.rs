use crate::stage::*;

fn keys(delve: &mut Delve) -> Vec<String> {
    delve.take_milestones().into_iter().map(|milestone| milestone.key).collect()
}

#[test]
fn a_whole_run_is_won_with_one_milestone_for_each_boss() {
    let mut delve = start(plan(None));
    assert_eq!(finish(&mut delve), Ending::Won);
    assert_eq!(keys(&mut delve), ["boss-1", "boss-2", "boss-3", "boss-4"]);
    assert_eq!(delve.take_milestones(), []);
}

#[test]
fn a_run_of_one_boss_is_won_in_the_step_that_beats_it() {
    for boss in 1..=4 {
        let mut delve = start(plan(Some(boss)));
        wait_until(&mut delve, |delve| delve.fight().progress().bosses_defeated == boss);
        assert_eq!(keys(&mut delve), [format!("boss-{boss}")]);
        assert_eq!(delve.ending(), Some(Ending::Won));
    }
}

#[test]
fn a_run_is_lost_at_the_first_wipe_beyond_those_allowed() {
    let plan = Plan { wipes_allowed: Some(1), difficulty: Difficulty::Heroic, ..plan(Some(4)) };
    let mut delve =
        Delve::start(&BUILT_IN, plan, &[Class::Rimeweaver; 5].map(companion), 0).unwrap();
    assert_eq!((finish(&mut delve), delve.fight().progress().wipes), (Ending::Lost, 2));
    assert_eq!(delve.take_milestones(), []);
}

#[test]
fn a_run_that_goes_nowhere_is_lost_after_two_hours() {
    let mut delve = start(Plan { allows_ai: false, ..plan(Some(4)) });
    wait(&mut delve, 2 * 60 * 60 * SECOND - 1);
    assert_eq!(delve.ending(), None);
    delve.step();
    assert_eq!(delve.ending(), Some(Ending::Lost));
}

#[test]
fn a_plan_that_the_content_cannot_meet_does_not_start() {
    let briefs = PARTY.map(companion);
    let elsewhere = Plan { dungeon: "core:nowhere".into(), ..plan(None) };
    for plan in [elsewhere, plan(Some(0)), plan(Some(5))] {
        assert!(Delve::start(&BUILT_IN, plan, &briefs, 0).is_none());
    }
    assert!(Delve::start(&BUILT_IN, plan(None), &[], 0).is_none());
    assert!(Delve::start(&BUILT_IN, plan(None), &briefs, 5).is_none());
}

#[test]
fn an_arena_is_won_only_when_a_player_steps_into_its_portal() {
    let arena = Arena {
        boss_pack: 2,
        portal: [10_400, 1_400].into(),
        links: Vec::new(),
        kills_required: 0,
        auras: Vec::new(),
    };
    let staging = Staging {
        strength: [300; 2],
        entrance: Some([9_000, 1_400].into()),
        arena: Some(arena),
        ..Staging::default()
    };
    let mut briefs = PARTY.map(companion);
    briefs[4] = player(briefs[4].class, 0);
    let mut delve = Delve::start(&BUILT_IN, Plan { staging, ..plan(None) }, &briefs, 0).unwrap();

    wait_until(&mut delve, |delve| (0..5).all(|seat| delve.fight().is_in_portal(Seat(seat))));
    assert_eq!(
        (delve.take_milestones().len(), delve.ending()),
        (1, None),
        "a companion played for them"
    );
    let mut delve = Delve::restore(&BUILT_IN, &delve.checkpoint().0).unwrap();
    delve.attend(4, true);
    assert_eq!(delve.ending(), Some(Ending::Won));
}
