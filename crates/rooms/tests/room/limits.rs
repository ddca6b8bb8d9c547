use crate::stage::*;

const CROWDED: Option<Farewell> = Some(Farewell::Crowded);

#[test]
fn forty_frames_a_second_may_go_on_for_ever_and_sixty_may_not() {
    let (mut stage, [ila, bren]) = Stage::playing();
    let watchers = [stage.watch(), stage.watch()];
    stage.clients.clear();
    for _ in 0..30 * SECOND {
        for (client, frames) in [(&ila, 2), (&bren, 3), (&watchers[0], 2), (&watchers[1], 3)] {
            (0..frames).for_each(|_| client.say(ToRoom::Ping(0)));
        }
        stage.run(1);
    }
    for pair in [[ila, bren], watchers] {
        assert_eq!(pair.map(|client| client.farewell()), [None, Some(Farewell::TooFast)]);
    }
}

#[test]
fn three_seconds_of_frames_may_come_at_once_after_a_stall() {
    let (mut stage, [ila, bren]) = Stage::playing();
    (1..=120).for_each(|number| ila.input(number, &[1]));
    (1..=121).for_each(|number| bren.input(number, &[1]));
    stage.run(1);
    assert_eq!((ila.farewell(), bren.farewell()), (None, Some(Farewell::TooFast)));
    assert_eq!(stage.game().added.len(), 120);
}

#[test]
fn an_address_has_twelve_sockets_and_its_player_takes_a_watchers_place() {
    let mut stage = Stage::empty(1);
    let watchers: [_; 13] = std::array::from_fn(|_| stage.enter(Pass::Visitor, 0));
    let crowded_out = || watchers.iter().filter(|it| it.farewell() == CROWDED).count();
    assert_eq!((crowded_out(), watchers[12].farewell()), (1, CROWDED));
    assert_eq!(stage.enter(Pass::Visitor, 1).farewell(), None);
    // The second time, it is their own socket that makes way.
    for _ in 0..2 {
        assert_eq!((stage.sit(0).farewell(), crowded_out()), (None, 2));
    }
}

#[test]
fn sixteen_may_watch_signed_in_and_visitors_are_not_counted_among_them() {
    let mut stage = Stage::empty(0);
    assert!((0..30).all(|address| stage.enter(Pass::Visitor, address).farewell().is_none()));
    assert!((0..16).all(|address| stage.enter(Pass::SignedIn, address).farewell().is_none()));
    let late = [Pass::SignedIn, Pass::Staff, Pass::Visitor].map(|pass| stage.enter(pass, 99));
    assert_eq!(late.map(|watcher| watcher.farewell()), [CROWDED, CROWDED, None]);
}

#[test]
fn a_slow_reader_or_a_large_frame_loses_that_socket_and_no_other() {
    let faults: [(fn() -> Heard, _); 2] =
        [(|| Heard::Clogged, Farewell::TooSlow), (|| Heard::TooLarge, Farewell::TooLarge)];
    for (fault, farewell) in faults {
        let (mut stage, [ila, bren]) = Stage::playing();
        let (watcher, other) = (stage.watch(), stage.watch());
        [&bren, &watcher].into_iter().for_each(|client| client.cause(fault()));
        assert_eq!(stage.steps_in(SECOND), SECOND);
        let farewells = [&ila, &other, &bren, &watcher].map(Client::farewell);
        assert_eq!(farewells, [None, None, Some(farewell), Some(farewell)]);
        assert_eq!(ila.roster().seats[1].attendance, Attendance::Away);
    }
}

#[test]
fn a_player_may_be_silent_for_five_seconds_and_a_watcher_for_twenty() {
    for (pass, seconds) in [(Pass::Seat { seat: 0, tenure: 0 }, 5), (Pass::Visitor, 20)] {
        let mut stage = Stage::empty(1);
        let client = stage.enter(pass, 0);
        stage.clients.clear();
        stage.run(seconds * SECOND);
        assert_eq!(client.farewell(), None);
        stage.run(SECOND);
        assert_eq!(client.farewell(), Some(Farewell::Silent));
    }
}
