use crate::stage::*;

#[test]
fn everyone_gets_a_welcome_one_roster_and_the_whole_view_in_that_order() {
    let mut stage = Stage::empty(1);
    for (client, seat) in [(stage.sit(0), Some(0)), (stage.watch(), None)] {
        stage.run(SECOND / 2);
        let got = client.got();
        let [Got::Welcome(welcome), Got::Roster(_), Got::Update(seen)] = &got[..] else {
            panic!("{got:?}")
        };
        let step_micros = 50_000;
        assert_eq!(*welcome, Welcome { epoch: 1, seat, applied: 0, is_return: false, step_micros });
        assert_eq!((seen.sight.is_whole, seen.sight.seat), (true, seat));
    }
}

#[test]
fn deltas_follow_only_when_something_has_changed() {
    let (mut stage, [ila, bren]) = Stage::playing();
    let watcher = stage.watch();
    stage.settle();
    stage.run(10 * SECOND);
    assert_eq!((ila.got(), bren.got(), watcher.updates()), (vec![], vec![], vec![]));

    ila.input(1, &[5]);
    stage.run(4);
    for client in [ila, bren, watcher] {
        let sights = client.updates().into_iter().map(|it| (it.sight.is_whole, it.sight.total));
        assert_eq!(Vec::from_iter(sights), [(false, 5)]);
    }
}

#[test]
fn a_ping_comes_back_once_in_the_same_beat_with_the_time() {
    let (mut stage, [ila]) = Stage::playing();
    ila.say(ToRoom::Ping(77));
    stage.run(SECOND);
    let echoes = ila.updates().into_iter().map(|seen| (seen.echo, seen.sight.now));
    assert_eq!(Vec::from_iter(echoes), [(Some(77), SECOND + 1)]);
}

#[test]
fn a_room_that_changed_while_nobody_looked_is_shown_whole_and_as_it_is_now() {
    let (mut stage, [ila, bren]) = Stage::playing();
    let watcher = stage.watch();
    stage.settle();
    [&bren, &watcher].into_iter().for_each(|client| client.cause(Heard::Gone));
    stage.run(SECOND);
    ila.input(1, &[9]);
    ila.input(2, BOSS);
    stage.run(SECOND);
    ila.cause(Heard::Gone);
    stage.run(SECOND);
    stage.give_seat(4, "Nim", false);

    let clients = [stage.sit(1), stage.watch()];
    stage.run(4);
    for client in clients {
        let got = client.got();
        let [_, Got::Roster(roster), Got::Update(Seen { sight, .. })] = &got[..] else {
            panic!("{got:?}")
        };
        assert_eq!(roster.seats[4].name, "Nim");
        let now = stage.game().now;
        assert_eq!((sight.is_whole, sight.total, sight.bosses, sight.now), (true, 9, 1, now));
    }
}

#[test]
fn a_new_watcher_starts_from_the_moment_that_the_others_have_reached() {
    let (mut stage, [ila]) = Stage::playing();
    let early = stage.watch();
    stage.settle();
    ila.input(1, &[3]);
    let late = stage.watch();
    stage.run(4);
    let [old, new] = [&early, &late].map(|watcher| watcher.updates()[0].sight);
    assert_eq!((old.is_whole, old.total, Sight { is_whole: true, ..old }), (false, 3, new));

    stage.settle();
    ila.input(2, &[3]);
    stage.run(4);
    let [one, other] = [early, late].map(|watcher| watcher.frames().remove(0));
    assert_eq!(one.as_ptr(), other.as_ptr(), "they share one encoding");
}

#[test]
fn visitors_get_public_names_and_no_ready_check() {
    let (mut stage, [ila, _]) = Stage::playing();
    let (visitor, member) = (stage.watch(), stage.enter(Pass::SignedIn, 101));
    ila.say(ToRoom::AskReady);
    ila.say(ToRoom::Chat("Ila here"));
    stage.run(SECOND);
    let names = |roster: &Roster| Vec::from_iter(roster.seats.iter().map(|it| it.name.clone()));
    assert_eq!(names(&member.roster()), ["Ila", "Bren", "Oss", "Tam", "Wyn"]);

    let got = format!("{:?}", visitor.got());
    assert!(["A player", "Oss"].iter().all(|word| got.contains(word)), "{got}");
    assert!(!["Ila", "Bren", "Ready", "Asked"].iter().any(|word| got.contains(word)), "{got}");
}

#[test]
fn the_roster_labels_companions_and_the_absent_and_counts_the_watchers() {
    use Attendance::*;
    let (mut stage, [ila, bren]) = Stage::playing();
    bren.cause(Heard::Gone);
    let watchers = [stage.watch(), stage.watch()];
    stage.run(SECOND);
    let roster = ila.roster();
    let attendances = roster.seats.iter().map(|seat| seat.attendance);
    assert_eq!(Vec::from_iter(attendances), [Present, Away, Ai, Ai, Ai]);
    assert_eq!((roster.players(), roster.watchers, roster.is_lone()), (1, 2, false));

    watchers[0].cause(Heard::Gone);
    stage.run(2 * SECOND);
    assert_eq!(ila.roster().watchers, 1);
}
