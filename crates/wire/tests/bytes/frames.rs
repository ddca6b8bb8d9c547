//! Scripts and stored replays depend on all of these. Add to them, and change none.

use combat::{
    Heading, Tick,
    content::AbilityId,
    fight::{ActorId, Aim, Intent, Refusal},
};
use emberwake_wire::{
    Garbled, decode, encode,
    fight::{Command, Input, Mark},
    room::*,
};
use terms::{Class, Cloak, Difficulty, Keyword, School};

macro_rules! assert_pinned {
    ($($value:expr => $bytes:expr,)+) => {$(
        let bytes: &[u8] = &$bytes;
        assert_eq!((&encode(&$value)[..], decode(bytes)), (bytes, Ok($value)));
    )+};
}

#[test]
fn a_clients_frames_keep_their_bytes() {
    assert_pinned! {
        ToRoom::Input { number: 300, at: 5, body: &[9, 8] } => [0, 0xac, 2, 5, 2, 9, 8],
        ToRoom::Ping(7) => [1, 7],
        ToRoom::Chat("hi") => [2, 2, b'h', b'i'],
        ToRoom::Pause(true) => [3, 1],
        ToRoom::AskReady => [4],
        ToRoom::Ready(false) => [5, 0],
    }
    assert_eq!(decode::<ToRoom>(&[4, 0]), Err(Garbled));
}

#[test]
fn a_rooms_frames_keep_their_bytes() {
    let welcome =
        Welcome { epoch: 2, seat: Some(4), applied: 9, is_return: true, step_micros: 50_000 };
    let update = Update { applied: 3, echo: Some(7), refused: Some(2), body: &[9] };
    let (attendance, readiness) = (Attendance::Away, Some(Readiness::Ready));
    let seats = vec![Seated { name: "I".into(), attendance, readiness }];
    let roster = Roster { seats, standing: Standing::Saving, watchers: 6 };
    assert_pinned! {
        FromRoom::Welcome(welcome) => [0, 2, 1, 4, 9, 1, 0xd0, 0x86, 3],
        FromRoom::Roster(roster.clone()) => [1, 1, 1, b'I', 2, 1, 1, 3, 6],
        FromRoom::Update(update) => [2, 3, 1, 7, 1, 2, 1, 9],
        FromRoom::Said { seat: None, text: "hi" } => [3, 0, 2, b'h', b'i'],
        FromRoom::Alive => [4],
        [Attendance::Ai, Attendance::Present] => [0, 1],
        [Readiness::Asked, Readiness::NotReady] => [0, 2],
        [Standing::Running, Standing::Waiting, Standing::Paused] => [0, 1, 2],
    }
}

#[test]
fn a_dungeons_inputs_keep_their_bytes() {
    let walk = Intent::Move { heading: Some(Heading::SOUTH), facing: None, at: Tick(9) };
    let cast = Intent::Cast { ability: AbilityId(7), aim: Aim::Actor(ActorId(2)) };
    assert_pinned! {
        Input::Intent(walk) => [0, 0, 1, 64, 0, 9],
        Input::Intent(cast) => [0, 3, 7, 1, 2],
        Input::Mark(Mark::Star, Some(ActorId(8))) => [1, 2, 1, 8],
        Input::Order(Command::Wait) => [2, 3],
        Input::Vote(5) => [3, 5],
    }
}

#[test]
fn farewells_keep_their_codes() {
    let keys = "reload ended replaced removed signed_out not_found crowded busy too_large too_fast \
                too_slow silent unavailable";
    for (code, key) in (4_000..).zip(keys.split(' ')) {
        let farewell = Farewell::from_code(code).unwrap();
        let is_passing = code >= 4_008;
        assert_eq!((farewell.key(), farewell.code()), (key, code));
        assert_eq!(farewell.is_passing(), is_passing, "{key}");
    }
    assert_eq!([1_000, 3_999, 4_999].map(Farewell::from_code), [None; 3]);
}

#[test]
fn the_lists_that_replays_hold_by_place_only_grow_at_their_ends() {
    fn assert_starts<K: Keyword>(expected: &str) {
        let keys = Vec::from_iter(K::ALL.iter().map(|word| word.key())).join(" ");
        assert!(keys.starts_with(expected), "{keys}");
    }
    assert_starts::<Class>(
        "bulwark barrowguard lanternkeeper mossmender brinespeaker gloamknife rimeweaver wayhunter",
    );
    assert_starts::<Cloak>("none ember wine gold moss brine violet snow");
    assert_starts::<Difficulty>("normal heroic");
    assert_starts::<School>("arcane fire frost holy nature physical shadow");
    assert_starts::<Command>("lead follow attack wait");
    assert_starts::<Refusal>(
        "cooldown cost range too_close sight facing not_behind moving controlled locked_school \
         wrong_target dead_target busy dead unknown_ability not_stealthed too_healthy in_combat \
         not_floor no_summon too_far_ahead no_seat",
    );
    // The seats come after the marks in a row, so there can be no more of these.
    assert_starts::<Mark>("flame moon star cross");
    assert_eq!(Mark::ALL.len(), 4);
}
