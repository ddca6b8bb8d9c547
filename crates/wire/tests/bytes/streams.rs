use std::{collections::BTreeSet, sync::Arc};

use combat::{
    Seed, Ticks,
    content::{ContentPack, built_in_sources},
    fight::{EventKind, Seat, Side},
    trial::{Run, Trial},
};
use emberwake_wire::{Garbled, fight::*};
use terms::{Cloak, Keyword};

use crate::stage::*;

fn any_party(picture: &Picture, below: &mut impl FnMut(usize) -> usize) -> Party {
    let figures = &picture.view.figures;
    let marks = std::array::from_fn(|_| figures.get(below(2 * figures.len())).map(|it| it.id));
    let (command, skill, seats) = (Command::ALL[below(4)], 1 + below(5) as u8, below(6));
    let place = |_| Place {
        tenure: below(300) as u32,
        is_ai: below(2) == 0,
        cloak: Cloak::ALL[below(Cloak::ALL.len())],
        vote: Some(below(6) as u8).filter(|&vote| vote > 0),
        look: terms::Look(below(1 << 15) as u16),
    };
    Party { seats: (0..seats).map(place).collect(), command, skill, marks }
}

#[test]
fn over_whole_runs_a_seat_and_a_watcher_read_exactly_the_view_and_the_events() {
    let mut kinds = BTreeSet::new();
    for (seed, dungeon) in (0..).zip(["drowned-bell", "hollow-orchard", "last-kiln"]) {
        let (mut run, mut below) = (run(dungeon, None, seed), dice(seed));
        let mut streams = [None, Some(Seat(seed as u8))]
            .map(|seat| (seat, Encoder::default(), Decoder::default(), Vec::new()));
        let mut party = Party::default();
        while !run.is_over() {
            let (told, fight) = (play(&mut run, below(6)), run.fight());
            if below(50) == 0 {
                party = any_party(&picture(fight), &mut below);
            }
            let shared = Arc::new(Picture { view: fight.view(None), party: party.clone() });
            kinds.extend(told.iter().map(|event| format!("{:?}", event.kind)[..4].to_owned()));
            for (seat, encoder, decoder, untold) in &mut streams {
                untold.extend_from_slice(&told);
                match below(400) {
                    0 => encoder.start_again(),
                    1..150 => continue,
                    _ => {}
                }
                let body = body(encoder, &shared, seat.and_then(|seat| fight.own(seat)), untold);
                assert_eq!(decoder.decode(&body), Ok(std::mem::take(untold)));
                let expected = Picture { view: fight.view(*seat), party: party.clone() };
                assert_eq!(decoder.picture(), Some(&expected));
            }
        }
        assert!(run.fight().progress().bosses_defeated > 0, "{dungeon}");
    }
    assert!(kinds.len() >= 9, "{kinds:?}");
}

#[test]
fn an_enemy_that_hides_and_returns_is_removed_and_then_whole() {
    // As it ships, the mantis seldom lives long enough to hide again.
    let mut sources = built_in_sources();
    for source in &mut sources {
        source.text = source.text.replace("Mantis\"\nhealth = 140", "Mantis\"\nhealth = 1400");
    }
    let content = ContentPack::load(&sources).unwrap();
    let orchard = Trial::of(content.dungeons.find("hollow-orchard").unwrap());
    let trial = Trial { only_pack: Some(3), ..orchard };
    let mut run = Run::start(&content, &trial, Seed::numbered(7, 1)).unwrap();
    let id = run.fight().actors().find(|actor| !actor.is_seen_by(Side::Party)).unwrap().id;
    let (mut encoder, mut decoder) = (Encoder::default(), Decoder::default());
    let mut sightings = Vec::new();
    while !run.is_over() {
        let (told, fight) = (play(&mut run, 1), run.fight());
        decoder.decode(&body(&mut encoder, &picture(fight), None, &told)).unwrap();
        let seen = decoder.picture().unwrap().view.figure(id);
        assert_eq!(seen, fight.view(None).figure(id));
        assert_eq!(seen.is_some(), fight.actor(id).unwrap().is_seen_by(Side::Party));
        sightings.push(seen.is_some());
    }
    sightings.dedup();
    assert!(sightings.starts_with(&[false, true, false, true]), "{sightings:?}");
}

#[test]
fn time_alone_is_no_difference_and_costs_three_bytes() {
    let (run, mut encoder) = (run("drowned-bell", None, 0), Encoder::default());
    let (first, own) = (picture(run.fight()), run.fight().own(Seat(0)));
    assert!(encoder.differs(&first, None));
    assert!(is_whole(&body(&mut encoder, &first, own.clone(), &[])));

    let changed = |change: fn(&mut Picture)| {
        let mut later = Picture::clone(&first);
        later.view.tick = later.view.tick + Ticks(4);
        change(&mut later);
        Arc::new(later)
    };
    let changes: [fn(&mut Picture); 3] = [
        |it| it.party.skill += 1,
        |it| it.view.progress.wipes += 1,
        |it| _ = it.view.figures.pop(),
    ];
    assert!(changes.into_iter().all(|change| encoder.differs(&changed(change), own.as_ref())));
    let later = changed(|_| {});
    assert!(encoder.differs(&later, None) && !encoder.differs(&later, own.as_ref()));
    assert_eq!(body(&mut encoder, &later, own, &[]), [1, 1, 8]);
}

#[test]
fn after_any_fault_there_is_no_picture_until_a_whole_one_comes() {
    let (picture, mut encoder) =
        (picture(run("drowned-bell", None, 0).fight()), Encoder::default());
    let [whole, delta] = [(); 2].map(|()| body(&mut encoder, &picture, None, &[]));
    let mut decoder = Decoder::default();
    assert_eq!((is_whole(&delta), decoder.decode(&delta)), (false, Err(Garbled)));
    for fault in [&[][..], &[0x80], &[9], &[1], &[1, 0, 0], &whole[..whole.len() - 1]] {
        decoder.decode(&whole).unwrap();
        assert_eq!(decoder.decode(fault), Err(Garbled), "{fault:?}");
        assert_eq!((decoder.picture().is_none(), decoder.decode(&delta)), (true, Err(Garbled)));
    }
}

#[test]
fn an_event_of_a_later_kind_is_passed_over() {
    let picture = picture(run("drowned-bell", None, 0).fight());
    let mut body = body(&mut Encoder::default(), &picture, None, &[]);
    // Two events with only a first cell: of code 15, which is not in use, and of code 12.
    body.extend([4, 1, 15 << 3, 4, 1, 12 << 3]);
    let told = Decoder::default().decode(&body).unwrap();
    assert_eq!(Vec::from_iter(told.iter().map(|event| event.kind)), [EventKind::Wiped]);
}

#[test]
fn each_event_is_told_once_and_only_a_cast_of_mana_has_a_price() {
    let (mut run, mut priced) = (run("drowned-bell", Some(2), 0), 0);
    let mana = BUILT_IN.pools.find("mana");
    while !run.is_over() {
        run.step();
        let mut seen = 0;
        for cast in told_since(run.fight(), &mut seen).filter(|it| it.kind == EventKind::Cast) {
            let cost = &BUILT_IN.abilities[cast.ability.unwrap()].cost;
            assert!(cast.raw == 0 || cost.pool == mana, "{cast:?}");
            priced += u32::from(cast.raw > 0);
        }
        assert_eq!(told_since(run.fight(), &mut seen).count(), 0);
    }
    assert!(priced > 10);
}
