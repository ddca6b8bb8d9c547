use crate::scene::*;

/// The round in which one who has decided on `activity` is first listed, if that is within half an hour.
fn stalls_after(
    activity: Activity,
    each_round: impl Fn(&mut Scene, ResidentId, u64),
) -> Option<u64> {
    let mut scene = Scene::with(|can| can.activities = true);
    let id = scene.resident_like(50, &[activity]);
    scene.society.decide_now(id).unwrap();
    scene.confirm();
    let mut stillness = Stillness::default();
    (0..60).find(|&round| {
        scene.round();
        stillness.look(&scene.society);
        each_round(&mut scene, id, round);
        !stillness.stalled().is_empty()
    })
}

#[test]
fn questing_or_exploring_on_one_spot_is_a_stall_after_ten_minutes_and_no_sooner() {
    let rounds = [Quest, Explore, Rest, Trade].map(|activity| stalls_after(activity, |_, _, _| {}));
    assert_eq!(rounds, [Some(21), Some(21), None, None]);
}

#[test]
fn pacing_within_three_units_is_standing_still() {
    let pacing = |by: i32| {
        stalls_after(Quest, |scene, id, round| {
            scene.view(id).spot.point.x = by * (round % 2) as i32
        })
    };
    assert_eq!([pacing(3), pacing(4)], [Some(21), None]);
}

#[test]
fn another_map_or_a_fight_starts_the_count_again() {
    let crossing = stalls_after(Quest, |scene, id, round| {
        scene.view(id).spot.map = MapId(1 + u16::from(round >= 9))
    });
    let fighting = stalls_after(Quest, |scene, id, round| scene.view(id).in_combat = round == 9);
    assert_eq!([crossing, fighting], [Some(31), Some(32)]);
}

#[test]
fn nobody_is_listed_who_is_offline_or_was_last_seen_over_two_minutes_ago() {
    assert_eq!(stalls_after(Quest, |scene, _, _| scene.seen.clear()), None);

    let mut scene = Scene::with(|can| can.activities = true);
    let id = scene.resident_like(50, &[Quest]);
    scene.society.decide_now(id).unwrap();
    let mut stillness = Stillness::default();
    for _ in 0..25 {
        scene.live(ROUND);
        stillness.look(&scene.society);
    }
    let listed = [120, 1].map(|seconds| {
        scene.skip(seconds);
        stillness.look(&scene.society);
        stillness.stalled().len()
    });
    assert_eq!(listed, [1, 0]);
}
