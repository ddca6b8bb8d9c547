use crate::stage::*;

/// The same numbers for the same seed, each below the bound that it is asked for.
fn dice(mut state: u64) -> impl FnMut(u32) -> u32 {
    move |bound| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as u32 % bound
    }
}

#[test]
fn nothing_of_a_milestone_is_shown_until_its_receipt_is_signed() {
    let (mut stage, [ila, _]) = Stage::playing();
    let watcher = stage.watch();
    stage.settle();
    stage.is_store_working = false;
    ila.input(1, BOSS);
    stage.run(1);
    assert!(stage.unstored[0].is_checkpoint && stage.unstored[0].milestones[0].key == "boss-1");

    let clients = [ila, watcher, stage.sit(1), stage.watch()];
    clients[0].say(ToRoom::Ping(1));
    assert_eq!(stage.steps_in(3 * SECOND), 0);
    for client in &clients {
        let got = client.got();
        assert!(!got.iter().any(|got| matches!(got, Got::Update(_))), "{got:?}");
        assert!(got.iter().filter(|got| matches!(got, Got::Roster(_))).count() <= 3, "{got:?}");
    }
    stage.store_one();
    stage.run(1);
    assert_eq!(clients.map(|client| client.updates()[0].sight.bosses), [1; 4]);
}

#[test]
fn a_player_who_waits_for_the_store_is_told_so_and_their_pings_are_answered() {
    let (mut stage, [ila]) = Stage::playing();
    stage.is_store_working = false;
    ila.input(1, BOSS);
    ila.say(ToRoom::Ping(1));
    stage.run(SECOND);
    assert_eq!(ila.got(), [Got::Alive]);
    stage.run(2);
    assert_eq!(ila.roster().standing, Standing::Saving);
    stage.store_one();
    assert_eq!((stage.steps_in(1), ila.roster().standing), (1, Standing::Running));
}

#[test]
fn an_ending_is_stored_then_shown_and_then_the_room_closes() {
    // The store's word that the run is over may reach the room before its next beat does.
    for is_told_first in [false, true] {
        let (mut stage, [ila]) = Stage::playing();
        stage.is_store_working = false;
        ila.input(1, WIN);
        stage.run(SECOND);
        assert_eq!(Vec::from_iter(stage.unstored.iter().map(|it| it.ending)), [Some(Ending::Won)]);
        assert_eq!((ila.updates(), ila.farewell()), (vec![], None));
        stage.store_one();
        if is_told_first {
            stage.room.close(Farewell::Ended);
        }
        stage.run(1);
        assert_eq!((ila.updates()[0].sight.bosses, ila.farewell()), (1, Some(Farewell::Ended)));
        assert!(stage.room.is_closed());
        assert_eq!(stage.sit(0).farewell(), Some(Farewell::Unavailable));
    }
}

#[test]
fn a_room_that_is_closed_shows_nothing_unstored_and_writes_down_all_of_its_game() {
    let (mut stage, [ila]) = Stage::playing();
    stage.is_store_working = false;
    ila.input(1, BOSS);
    stage.run(1);
    let last = stage.room.close(Farewell::Unavailable);
    assert_eq!((ila.updates(), ila.farewell()), (vec![], Some(Farewell::Unavailable)));
    assert_eq!(recover(&[last.leaf], Toy::restore).unwrap().game.get(), stage.game());
}

#[test]
fn a_room_stands_still_when_two_seconds_are_unstored_and_then_goes_on() {
    let (mut stage, [ila]) = Stage::playing();
    stage.is_store_working = false;
    assert_eq!(stage.steps_in(10 * SECOND), 2 * SECOND);
    assert_eq!((ila.roster().standing, stage.unstored.len()), (Standing::Saving, 2));
    ila.input(1, &[1]);
    stage.run(SECOND);
    assert_eq!(stage.game().added, []);
    stage.is_store_working = true;
    stage.run(2);
    assert_eq!((stage.steps_in(5 * SECOND), stage.game().added.len()), (5 * SECOND, 1));
}

#[test]
fn a_fitful_store_never_loses_more_than_two_seconds_or_stops_a_room_for_good() {
    for seed in 0..60 {
        let (mut stage, mut below) = (Stage::empty(0), dice(seed));
        stage.run(SECOND);
        stage.is_store_working = false;
        for _ in 0..40 {
            stage.run(below(3 * SECOND));
            let recovered = recover(&stage.leaves(), Toy::restore).unwrap();
            assert!(stage.game().now - recovered.now() <= 2 * SECOND, "seed {seed}");
            stage.store_one();
        }
        stage.is_store_working = true;
        stage.run(2 * SECOND);
        assert_eq!(stage.steps_in(5 * SECOND), 5 * SECOND, "seed {seed}");
    }
}

#[test]
fn a_room_whose_last_steps_were_never_asked_for_offers_them_while_it_stands_still() {
    let mut stage = Stage::empty(0);
    assert!((0..3 * SECOND).all(|_| stage.room.beat(false).is_none()));
    stage.run(SECOND);
    assert_eq!(stage.steps_in(SECOND), SECOND);
}

#[test]
fn parcels_do_not_pile_up_while_the_store_is_down() {
    let (mut stage, [mut ila]) = Stage::playing();
    stage.is_store_working = false;
    for _ in 0..200 {
        ila.cause(Heard::Gone);
        stage.run(SECOND);
        ila = stage.sit(0);
    }
    assert_eq!(stage.unstored.len(), 64);
}

#[test]
fn the_leaves_bring_back_the_very_game_that_was_live() {
    let (mut stage, mut players) = Stage::playing::<3>();
    let (mut below, mut checked) = (dice(1), 0);
    for number in 1..4_000 {
        let (seat, at) = (below(3) as usize, stage.game().now + below(8));
        match below(300) {
            0 => players[seat].input(number, BOSS),
            1..3 => stage.give_seat(4, &format!("Hand {number}"), false),
            3..6 if seat > 0 => players[seat].cause(Heard::Gone),
            6..15 => players[seat] = stage.sit(seat as u8),
            15..30 => players[seat].input(number, b"refused"),
            30..90 => players[seat].say(ToRoom::Input { number, at, body: &[number as u8] }),
            _ => {}
        }
        let parcels = stage.stored.len();
        stage.run(1);
        if stage.stored.len() > parcels {
            let leaves = stage.leaves();
            assert_eq!(recover(&leaves, Toy::restore).unwrap().game.get(), stage.game());
            assert!(leaves.len() <= 31, "a checkpoint comes every thirty seconds");
            checked += 1;
        }
    }
    assert!(checked >= 200 && stage.game().bosses > 2 && stage.game().added.len() > 300);
}

#[test]
fn a_ledger_that_cannot_be_trusted_gives_no_game() {
    let (mut stage, _) = Stage::playing::<1>();
    stage.run(2 * SECOND);
    let sound = stage.leaves();
    assert!(recover(&sound, Toy::restore).is_some());
    assert!(recover::<Toy>(&sound, |_| None).is_none());
    let spoilers: [fn(&mut Vec<Vec<u8>>); 7] = [
        |leaves| leaves.clear(),
        |leaves| drop(leaves.remove(0)),
        |leaves| leaves.push(leaves[0].clone()),
        |leaves| leaves[0][0] = 2,
        |leaves| leaves[2][0] = 2,
        |leaves| _ = leaves[1].pop(),
        // No entries, until a step long after the next checkpoint.
        |leaves| leaves.push(wire::encode(&([1_u8, 1, 0], 10_000_u32))),
    ];
    for (index, spoil) in spoilers.into_iter().enumerate() {
        let mut leaves = sound.clone();
        spoil(&mut leaves);
        assert!(recover(&leaves, Toy::restore).is_none(), "spoiler {index}");
    }
}
