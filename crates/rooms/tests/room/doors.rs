use std::sync::Arc;

use crate::stage::*;

#[test]
fn three_reconnects_one_over_an_open_socket_leave_one_seat_and_a_count_of_one() {
    let (mut stage, [first]) = Stage::playing();
    first.cause(Heard::Gone);
    stage.run(3);
    let second = stage.sit(0);
    stage.run(3);
    let third = stage.sit(0);
    // The old socket's end must not be taken for the new one's.
    second.cause(Heard::Gone);
    stage.run(3);
    assert_eq!((third.farewell(), stage.game().is_present[0]), (None, true));
    third.cause(Heard::Gone);
    stage.run(3);
    let fourth = stage.sit(0);
    stage.run(SECOND);

    let farewells = [&first, &second, &third, &fourth].map(Client::farewell);
    assert_eq!(farewells, [None, Some(Farewell::Replaced), None, None]);
    let roster = fourth.roster();
    assert_eq!((roster.players(), roster.watchers, roster.seats.len()), (1, 0, 5));
    assert_eq!(stage.game().is_present, [true, false, false, false, false]);
}

#[test]
fn a_newcomer_in_a_seat_is_told_from_a_return() {
    let (mut stage, [ila, bren]) = Stage::playing();
    bren.input(8, &[1]);
    stage.run(1);
    bren.cause(Heard::Gone);
    stage.run(1);
    assert_eq!(stage.game().is_present[..2], [true, false]);
    let back = stage.sit(1);
    stage.run(1);
    assert!(matches!(back.welcome(), Welcome { is_return: true, applied: 8, .. }));

    stage.give_seat(1, "Nim", true);
    let nim = stage.sit(1);
    stage.run(1);
    assert!(matches!(nim.welcome(), Welcome { is_return: false, applied: 0, .. }));
    assert_eq!(stage.game().briefs[1], b"Nim");
    let away = "Bren is away. Their seat is held.";
    assert_eq!(
        ila.lines(),
        [away, "Bren is back.", "Nim takes the place of Bren.", "Nim is here."]
    );
}

#[test]
fn someone_removed_loses_the_room_at_once_with_whatever_they_had_sent() {
    let (mut stage, [_, bren]) = Stage::playing();
    bren.say(ToRoom::Input { number: 1, at: SECOND + 5, body: &[1] });
    stage.run(1);
    stage.give_seat(1, "Hired Nim", false);
    assert_eq!((bren.farewell(), stage.game().is_present[1]), (Some(Farewell::Removed), false));
    assert_eq!((stage.steps_in(SECOND), stage.game().added), (SECOND, vec![]));
}

#[test]
fn a_pass_holds_only_for_its_own_tenure_and_one_that_is_early_may_try_again() {
    let mut stage = Stage::empty(2);
    stage.give_seat(1, "Nim", true);
    let farewells = [(1, 0), (1, 1), (1, 2), (5, 0)]
        .map(|(seat, tenure)| stage.enter(Pass::Seat { seat, tenure }, 0).farewell());
    let (removed, early) = (Some(Farewell::Removed), Some(Farewell::Unavailable));
    assert_eq!(farewells, [removed, None, early, removed]);
}

#[test]
fn a_room_that_turns_private_keeps_only_its_players_and_staff() {
    let (mut stage, [ila]) = Stage::playing();
    let passes = [Pass::Visitor, Pass::SignedIn, Pass::Staff];
    let before = passes.map(|pass| stage.enter(pass, 9));
    stage.reseat(|seating| seating.is_public = false);
    let after = passes.map(|pass| stage.enter(pass, 9));
    let out = Some(Farewell::NotFound);
    assert_eq!(after[0].got(), []);
    for watchers in [before, after] {
        assert_eq!(watchers.map(|watcher| watcher.farewell()), [out, out, None]);
    }
    assert_eq!(ila.farewell(), None);
}

#[test]
fn dismissing_the_visitors_spares_those_who_signed_in() {
    let mut stage = Stage::empty(0);
    let watchers = [Pass::Visitor, Pass::SignedIn].map(|pass| stage.enter(pass, 9));
    stage.room.dismiss_visitors();
    assert_eq!(watchers.map(|watcher| watcher.farewell()), [Some(Farewell::NotFound), None]);
}

#[test]
fn a_revoked_token_puts_out_all_who_came_with_it_and_is_let_go() {
    let (mut stage, tokens) = (Stage::empty(2), [Arc::new(1), Arc::new(2)]);
    let seat = |seat| Pass::Seat { seat, tenure: 0 };
    let clients = [(seat(0), 0), (Pass::Staff, 0), (seat(1), 1)].map(|(pass, token)| {
        let (guest, client) = guest(pass, 0);
        stage.room.enter(Guest { token: Some(tokens[token].clone()), ..guest });
        client
    });
    stage.room.revoke(&[1, 3]);
    let out = Some(Farewell::SignedOut);
    assert_eq!(clients.map(|client| client.farewell()), [out, out, None]);
    assert_eq!(tokens.each_ref().map(Arc::strong_count), [1, 2]);
}

#[test]
fn a_room_that_was_brought_back_greets_its_players_as_returning_with_its_notice() {
    let mut stage = Stage::open(Toy::default(), 2, seating(1), Some("From the last boss.".into()));
    let (ila, watcher) = (stage.sit(0), stage.watch());
    stage.run(4);
    let got = ila.got();
    assert!(matches!(got[0], Got::Welcome(Welcome { epoch: 2, is_return: true, .. })));
    assert!(got.contains(&Got::Said(None, "From the last boss.".into())));
    assert!(watcher.lines().is_empty());
}
