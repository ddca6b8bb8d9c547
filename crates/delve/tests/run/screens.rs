use std::collections::BTreeMap;

use wire::replay::{self, Replay};

use crate::stage::*;

#[test]
fn seats_watchers_and_the_replay_are_each_told_every_event_once() {
    let (mut delve, mut film) = (start(plan(Some(3))), BTreeMap::new());
    let mut screens = [(Some(HEALER), 1), (Some(4), 3), (None, 4)].map(|(seat, every)| {
        let (audience, mut decoder) =
            (seat.map_or(Audience::Watchers, Audience::Seat), Decoder::default());
        decoder.decode(&shown(&mut delve, audience, Extent::Whole)).unwrap();
        (seat, audience, every, decoder, Vec::new())
    });
    let mut happened = Vec::new();
    while delve.ending().is_none() {
        delve.step();
        happened.extend(told_since(delve.fight(), &mut 0));
        let (now, is_over) = (delve.now(), delve.ending().is_some());
        for (seat, audience, every, decoder, told) in &mut screens {
            if now % *every == 0 || is_over {
                let body = shown(&mut delve, *audience, Extent::Changes);
                told.extend(decoder.decode(&body).unwrap());
                assert_eq!(decoder.picture().unwrap().view, delve.fight().view(seat.map(Seat)));
            }
        }
        if now % 301 == 1 || is_over {
            film.extend(delve.checkpoint().1.into_iter().map(|part| (part.place, part.data)));
        }
    }
    assert!(screens.iter().all(|(.., told)| *told == happened) && happened.len() > 500);

    let replay = Replay::read(&replay::file(&Vec::from_iter(film.into_values()))).unwrap();
    let mut decoder = Decoder::default();
    let told = Vec::from_iter(replay.bodies.iter().flat_map(|body| decoder.decode(body).unwrap()));
    assert!(told == happened);
    assert_eq!(decoder.picture().unwrap().view, delve.fight().view(None));
}

#[test]
fn a_still_room_shows_nothing_until_something_changes_even_between_steps() {
    let mut delve = start(Plan { allows_ai: false, ..plan(Some(4)) });
    let has_news =
        |delve: &mut Delve| !shown(delve, Audience::Seat(0), Extent::AnyChanges).is_empty();
    assert!(has_news(&mut delve));
    wait(&mut delve, 5 * SECOND);
    assert!(!has_news(&mut delve));
    give(&mut delve, 3, Input::Vote(2)).unwrap();
    assert!(has_news(&mut delve) && !has_news(&mut delve));
}

#[test]
fn a_bosss_cast_is_urgent_and_most_steps_are_not() {
    let (mut delve, mut urgent) = (start(plan(Some(2))), 0);
    let verse = BUILT_IN.abilities.find("last-verse");
    while delve.ending().is_none() {
        delve.step();
        let is_warning = |it: &Event| it.kind == EventKind::CastStarted && it.ability == verse;
        assert!(delve.is_urgent() || !delve.fight().events().any(is_warning));
        urgent += u32::from(delve.is_urgent());
    }
    assert!((3..delve.now() / 20).contains(&urgent), "{urgent} of {}", delve.now());
}
