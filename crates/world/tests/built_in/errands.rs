use crate::stage::*;

#[test]
fn a_walk_is_stored_once_and_costs_nothing_until_it_ends() {
    let mut stage = Stage::new();
    let id = stage.spawn("Ila", |_| {});
    stage.send(id, Activity::Explore, stage.home());
    let walk = stage.of(id).motion;
    assert!((60..=180).contains(&walk.speed));
    stage.world.take_dirty();
    stage.until(|stage| stage.society.now() + 1 == walk.arrives_at());
    assert_eq!(stage.world.take_dirty(), []);
    stage.tick();
    assert_eq!(stage.world.take_dirty(), [id]);
}

#[test]
fn every_zone_can_be_reached_with_no_leaps_and_is_observed_where_it_is_shown() {
    let mut stage = Stage::new();
    let id = stage.spawn("Ila", |new| new.level = Some(30));
    for zone in stage.atlas.clone().zones() {
        while stage.society.resident(id).unwrap().zone != zone.id {
            stage.send(id, Activity::Rest, zone.id);
            let mut before = (stage.of(id), stage.point(id));
            stage.until(|stage| {
                let now = (stage.of(id), stage.point(id));
                let carried = now.0.motion.map != before.0.motion.map
                    || matches!(before.0.doing, Doing::Fallen(_));
                assert!(carried || now.1.is_within(20, before.1), "from {before:?} to {now:?}");
                if let Some(seen) =
                    stage.society.last_seen(id.into()).filter(|seen| seen.at == stage.society.now())
                {
                    assert_eq!(seen.spot, Spot { map: now.0.motion.map, point: now.1 });
                }
                before = now;
                before.0.doing == Doing::Idle
            });
        }
    }
    assert!(stage.deeds.iter().any(|evidence| matches!(evidence.deed, Deed::Crossed { .. })));
}

#[test]
fn companions_finish_a_quest_side_by_side() {
    let mut stage = Stage::new();
    let [leader, follower] =
        ["Ila", "Bren"].map(|name| stage.spawn(name, |new| new.level = Some(20)));
    stage.deliver(Action::Act { resident: follower, intent: Intent::Follow { leader } }).unwrap();
    stage.send(leader, Activity::Quest, stage.home());
    assert_eq!(
        (stage.of(follower).doing, stage.of(follower).following),
        (stage.of(leader).doing, Some(leader))
    );
    stage.until_idle(follower);

    let finished =
        stage.deeds.iter().find(|evidence| matches!(evidence.deed, Deed::FinishedQuest(_)));
    let [(first, here), (second, there)] = finished.unwrap().doers[..] else {
        panic!("both were there")
    };
    assert_eq!((first, second), (leader.into(), follower.into()));
    assert!(here.is_near(there));
}

#[test]
fn the_paused_stand_still_and_then_carry_on_from_there() {
    let mut stage = Stage::new();
    let id = stage.spawn("Ila", |_| {});
    stage.send(id, Activity::Trade, ZoneId(4));
    stage.until(|stage| stage.society.now() == RealmTime(30));
    stage.society.request(id, Lifecycle::Pause).unwrap();
    stage.tick();
    let stopped = stage.point(id);
    stage.until(|stage| stage.society.now().hour() == 2);
    assert_eq!((stage.of(id).doing, stage.point(id)), (Doing::Paused, stopped));

    stage.society.request(id, Lifecycle::Resume).unwrap();
    stage.tick();
    assert_eq!((stage.of(id).travelling, stage.point(id)), (true, stopped));
    stage.until_idle(id);
    assert_ne!(stage.point(id), stopped);
}

#[test]
fn sleepers_wake_within_a_quarter_of_an_hour_of_their_time() {
    let mut stage = Stage::new();
    let id = stage.spawn("Ila", |new| new.waking_hours = Some(WakingHours { from: 7, until: 23 }));
    stage.deliver(Action::Act { resident: id, intent: Intent::Sleep }).unwrap();
    assert!(!stage.of(id).is_awake());
    stage.until_idle(id);
    assert!(stage.society.now().hour() == 7 && stage.society.now().minute() <= 15);
}

#[test]
fn the_outmatched_fall_and_wake_in_town() {
    let mut stage = Stage::new();
    let atlas = stage.atlas.clone();
    let deadly = atlas.zones().max_by_key(|zone| zone.danger).unwrap();
    let id = stage.spawn("Ila", |new| new.zone = Some(deadly.id));
    let has_fallen = |stage: &Stage| {
        stage.deeds.iter().any(|evidence| matches!(evidence.deed, Deed::Fell { .. }))
    };
    while !has_fallen(&stage) {
        assert!(stage.society.now().day() == 1);
        stage.send(id, Activity::Quest, deadly.id);
        stage.until_idle(id);
    }
    assert!(stage.point(id).is_within(NEAR, atlas.town(deadly.town).unwrap().point));
    assert_eq!(stage.society.resident(id).unwrap().status, Status::Active);
}
