use combat::{
    Heading,
    content::{ContentPack, built_in_sources},
};

use crate::stage::*;

const NORTH: Intent = Intent::Move { heading: Some(Heading::NORTH), facing: None, at: Tick(0) };

fn labels(delve: &mut Delve) -> Vec<bool> {
    party(delve).seats.iter().map(|place| place.is_ai).collect()
}

fn moves_within(delve: &mut Delve, seat: u8, steps: u32) -> bool {
    let before = member(delve, seat).position;
    wait(delve, steps);
    member(delve, seat).position != before
}

#[test]
fn a_companion_plays_a_dropped_seat_labelled_as_ai_and_lets_go_when_its_player_returns() {
    let mut delve = start(plan(None));
    delve.assign(TANK, &wire::encode(&player(Class::Bulwark, 1)));
    delve.attend(TANK, true);
    assert!(!moves_within(&mut delve, TANK, 5 * SECOND));
    assert_eq!(labels(&mut delve), [false, true, true, true, true]);

    delve.attend(TANK, false);
    assert!(moves_within(&mut delve, TANK, SECOND) && member(&delve, TANK).is_walking());
    assert_eq!(labels(&mut delve), [true; 5]);
    delve.attend(TANK, true);
    assert!(!moves_within(&mut delve, TANK, SECOND));
}

#[test]
fn with_humans_only_nobody_plays_a_dropped_seat_and_it_stops_walking() {
    let mut delve = start(Plan { allows_ai: false, ..plan(None) });
    delve.attend(TANK, true);
    give(&mut delve, TANK, Input::Intent(NORTH)).unwrap();
    assert!(moves_within(&mut delve, TANK, 2));
    delve.attend(TANK, false);
    assert!((0..5).all(|seat| !moves_within(&mut delve, seat, 5 * SECOND)));
    assert_eq!(labels(&mut delve), [false; 5]);
}

#[test]
fn an_intent_moves_its_own_seat_and_one_that_is_refused_changes_nothing() {
    let mut delve = start(Plan { allows_ai: false, ..plan(None) });
    give(&mut delve, 3, Input::Intent(NORTH)).unwrap();
    let walkers = delve.fight().members().iter().map(Actor::is_walking);
    assert_eq!(Vec::from_iter(walkers), [false, false, false, true, false]);

    let before = delve.checkpoint().0;
    let ability = BUILT_IN.abilities.find("rime-lance").unwrap();
    let anothers = Input::Intent(Intent::Cast { ability, aim: Aim::Current });
    assert_eq!(give(&mut delve, TANK, anothers), Err(Refusal::Unknown));
    for input in [Input::Intent(NORTH), Input::Vote(1), Input::Order(Command::Wait)] {
        assert_eq!(give(&mut delve, 5, input), Err(Refusal::NoSeat));
    }
    for garbage in [&[][..], &[9], &[3], &[3, 1, 0], &[1, 4, 0], &[0xff; 40]] {
        assert!(delve.obey(TANK, garbage).is_err());
        delve.assign(TANK, garbage);
    }
    delve.assign(TANK, &wire::encode(&companion(Class::Bulwark)));
    delve.assign(5, &wire::encode(&player(Class::Bulwark, 1)));
    assert!(delve.checkpoint().0 == before);
}

#[test]
fn the_middle_vote_sets_the_skill_and_leaves_with_its_voter() {
    let mut delve = start(plan(None));
    assert_eq!(party(&mut delve).skill, 5);
    for (seat, vote, skill) in [(0, 1, 1), (1, 4, 4), (2, 2, 2), (0, 3, 3)] {
        give(&mut delve, seat, Input::Vote(vote)).unwrap();
        let party = party(&mut delve);
        assert_eq!((party.skill, party.seats[usize::from(seat)].vote), (skill, Some(vote)));
    }
    assert!([0, 6].into_iter().all(|vote| give(&mut delve, 3, Input::Vote(vote)).is_err()));
    delve.assign(0, &wire::encode(&player(Class::Bulwark, 1)));
    assert_eq!(party(&mut delve).skill, 4);
}

#[test]
fn a_vote_changes_how_the_companions_play_unless_the_room_takes_none() {
    let digest = |allows_votes, vote| {
        let mut delve = start(Plan { allows_votes, ..plan(Some(1)) });
        assert_eq!(give(&mut delve, 0, Input::Vote(vote)).is_ok(), allows_votes);
        wait(&mut delve, 30 * SECOND);
        delve.fight().digest()
    };
    assert_ne!(digest(true, 1), digest(true, 5));
    assert_eq!(digest(false, 1), digest(true, 5));
}

#[test]
fn companions_follow_whoever_says_so_and_wait_while_that_player_is_away() {
    let mut delve = start(plan(Some(2)));
    delve.attend(HEALER, true);
    give(&mut delve, HEALER, Input::Order(Command::Follow)).unwrap();
    assert!(!moves_within(&mut delve, TANK, 2 * SECOND));
    give(&mut delve, HEALER, Input::Intent(NORTH)).unwrap();
    assert!(moves_within(&mut delve, TANK, 4 * SECOND));
    assert_eq!(party(&mut delve).command, Command::Follow);
    delve.attend(HEALER, false);
    wait(&mut delve, SECOND);
    assert!(!moves_within(&mut delve, TANK, 5 * SECOND));
    give(&mut delve, 2, Input::Order(Command::Lead)).unwrap();
    assert!(moves_within(&mut delve, TANK, 2 * SECOND));
}

#[test]
fn someone_bears_one_mark_at_most_and_a_mark_can_be_taken_off() {
    let (mut delve, [one, other]) = (start(plan(None)), [5, 6].map(|id| Some(ActorId(id))));
    for (mark, bearer, marks) in [
        (Mark::Flame, one, [one, None, None, None]),
        (Mark::Moon, other, [one, other, None, None]),
        (Mark::Cross, one, [None, other, None, one]),
        (Mark::Moon, None, [None, None, None, one]),
    ] {
        give(&mut delve, 0, Input::Mark(mark, bearer)).unwrap();
        assert_eq!(party(&mut delve).marks, marks);
    }
}

#[test]
fn a_mark_neither_finds_a_hidden_enemy_nor_follows_one_into_hiding() {
    // As it ships, the mantis seldom lives long enough to hide again.
    let mut sources = built_in_sources();
    for source in &mut sources {
        source.text = source.text.replace("Mantis\"\nhealth = 140", "Mantis\"\nhealth = 1400");
    }
    let content = ContentPack::load(&sources).unwrap();
    let plan = Plan { dungeon: "core:hollow-orchard".into(), ..plan(None) };
    let mut delve = Delve::start(&content, plan, &PARTY.map(companion), 1).unwrap();
    let id = delve.fight().actors().find(|actor| !actor.is_seen_by(Side::Party)).unwrap().id;
    let is_seen = |delve: &Delve| delve.fight().actor(id).unwrap().is_seen_by(Side::Party);
    let mark = |delve: &mut Delve, id| give(delve, 0, Input::Mark(Mark::Flame, Some(id)));
    assert_eq!([id, ActorId(999)].map(|id| mark(&mut delve, id)), [Err(Refusal::WrongTarget); 2]);

    wait_until(&mut delve, is_seen);
    mark(&mut delve, id).unwrap();
    wait_until(&mut delve, |delve| !is_seen(delve));
    assert_eq!(party(&mut delve).marks, [None; 4]);
    wait_until(&mut delve, is_seen);
    assert_eq!(party(&mut delve).mark_on(id), Some(Mark::Flame));
}

#[test]
fn a_friend_of_any_class_can_take_the_seat_of_any_other_in_the_middle_of_a_boss() {
    for &last in Class::ALL {
        let briefs = [PARTY[0], PARTY[1], last, PARTY[3], PARTY[4]].map(companion);
        let mut delve = Delve::start(&BUILT_IN, plan(Some(3)), &briefs, 0).unwrap();
        wait_for_a_fight(&mut delve);
        wait(&mut delve, 15 * SECOND);
        let checkpoint = delve.checkpoint().0;
        for &next in Class::ALL {
            let mut delve = Delve::restore(&BUILT_IN, &checkpoint).unwrap();
            let mut decoder = Decoder::default();
            decoder.decode(&shown(&mut delve, Audience::Seat(2), Extent::Whole)).unwrap();
            delve.assign(2, &wire::encode(&player(next, 1)));
            assert_eq!(member(&delve, 2).identity, Identity::Member(next));
            let mut casts = 0;
            for _ in 0..75 {
                let body = shown(&mut delve, Audience::Seat(2), Extent::Changes);
                let is_theirs =
                    |it: &Event| it.kind == EventKind::Cast && it.source == Some(ActorId(2));
                casts += decoder.decode(&body).unwrap().into_iter().filter(is_theirs).count();
                assert_eq!(decoder.picture().unwrap().view, delve.fight().view(Some(Seat(2))));
                wait(&mut delve, 4);
            }
            assert!(casts > 0, "{next:?} did nothing after {last:?}");
            let Place { tenure, cloak, .. } = decoder.picture().unwrap().party.seats[2];
            assert_eq!((tenure, cloak), (1, Cloak::Moss));
        }
    }
}

#[test]
fn companions_set_off_once_every_player_has_stirred_or_one_orders_it_or_after_30_s() {
    let mustering = || {
        let mut delve = start(plan(None));
        [HEALER, 2].into_iter().for_each(|seat| delve.attend(seat, true));
        give(&mut delve, HEALER, Input::Intent(NORTH)).unwrap();
        assert!(!moves_within(&mut delve, TANK, 28 * SECOND));
        delve
    };
    for (seat, input) in [(2, Input::Intent(NORTH)), (HEALER, Input::Order(Command::Lead))] {
        let mut delve = mustering();
        give(&mut delve, seat, input).unwrap();
        assert!(moves_within(&mut delve, TANK, SECOND));
    }
    assert!(moves_within(&mut mustering(), TANK, 3 * SECOND));
}
