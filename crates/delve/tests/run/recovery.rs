use combat::{
    Heading,
    content::{ContentPack, built_in_sources},
};
use rooms::{Opening, Parcel, Room, Seating, Sitter, recover};
use wire::room::Farewell;

use crate::stage::*;

fn seating(briefs: [Brief; 5]) -> Seating {
    let sitter = |brief: Brief| Sitter {
        tenure: brief.tenure,
        brief: wire::encode(&brief),
        ..Sitter::default()
    };
    Seating { sitters: briefs.map(sitter).to_vec(), is_public: true }
}

fn recovered(parcels: &[Parcel]) -> Delve {
    let first = parcels.iter().rposition(|parcel| parcel.is_checkpoint).unwrap();
    let leaves = Vec::from_iter(parcels[first..].iter().map(|parcel| parcel.leaf.clone()));
    recover(&leaves, |checkpoint| Delve::restore(&BUILT_IN, checkpoint)).unwrap()
}

#[test]
fn a_rooms_ledger_gives_the_same_fight_and_the_same_part_of_the_replay() {
    // Before the pull, in the fight, and after a second checkpoint and a change of seats.
    for seconds in [2, 21, 47] {
        let (rules, mut briefs) = (Box::new(start(plan(Some(1)))), PARTY.map(companion));
        let opening =
            Opening { id: 1, epoch: 1, rules, seating: seating(briefs.clone()), notice: None };
        let (mut room, mut parcels) = (Room::open(opening), Vec::new());
        for beat in 1..=seconds * SECOND {
            if beat == 40 * SECOND + 3 {
                briefs[3] = Brief { tenure: 1, ..companion(Class::Mossmender) };
                room.seat(seating(briefs.clone()));
            }
            parcels.extend(room.beat(beat % SECOND == 0).inspect(|parcel| parcel.receipt.sign()));
        }
        assert!(!parcels.last().unwrap().is_checkpoint);
        let (mut again, last) = (recovered(&parcels), room.close(Farewell::Unavailable));
        let (film, mut live) = (last.film.clone(), recovered(&[last]));
        assert_eq!(
            (again.now(), again.fight().digest()),
            (seconds * SECOND, live.fight().digest())
        );
        assert!(again.checkpoint() == (live.checkpoint().0, film), "after {seconds} s");
    }
}

/// What a player might do at this step, if anything.
fn meddle(delve: &mut Delve) {
    let (now, seat) = (delve.now(), 3);
    let boss = delve.fight().actors().find(|actor| actor.is_boss()).map(|boss| boss.id);
    let ability = BUILT_IN.abilities.find("icicle").unwrap();
    let heading = Some(Heading(now as u8));
    let input = match now % 97 {
        0 => return delve.attend(seat, now % 2 == 0),
        11 => Input::Intent(Intent::Move { heading, facing: None, at: Tick(now + 9) }),
        23 => Input::Intent(Intent::Target(boss)),
        31 | 60 => Input::Intent(Intent::Cast { ability, aim: Aim::Current }),
        47 => Input::Mark(Mark::ALL[now as usize % 4], boss),
        71 => Input::Vote(4 + now as u8 % 2),
        _ => return,
    };
    _ = give(delve, seat, input);
}

#[test]
fn a_run_that_is_restored_again_and_again_has_the_future_of_one_that_never_stopped() {
    let (mut steady, mut stopped) = (start(plan(Some(1))), start(plan(Some(1))));
    while steady.ending().is_none() {
        for delve in [&mut steady, &mut stopped] {
            meddle(delve);
            delve.step();
        }
        assert_eq!(stopped.take_milestones(), steady.take_milestones());
        if steady.now() % 53 == 0 {
            let checkpoint = stopped.checkpoint();
            assert!(checkpoint == steady.checkpoint(), "at {}", steady.now());
            stopped = Delve::restore(&BUILT_IN, &checkpoint.0).unwrap();
        }
    }
    assert_eq!(stopped.ending(), Some(Ending::Won));
}

#[test]
fn a_checkpoint_of_other_content_or_another_format_or_cut_short_is_never_read() {
    let sound = start(plan(None)).checkpoint().0;
    assert!(Delve::restore(&BUILT_IN, &sound).is_some());

    let mut sources = built_in_sources();
    sources[0].text = sources[0].text.replace("\"Enraged\"", "\"Furious\"");
    assert!(Delve::restore(&ContentPack::load(&sources).unwrap(), &sound).is_none());
    for format in [sound[0] - 1, sound[0] + 1] {
        assert!(Delve::restore(&BUILT_IN, &[&[format], &sound[1..]].concat()).is_none());
    }
    assert!(Delve::restore(&BUILT_IN, &[&sound[..], &[0]].concat()).is_none());
    assert!((0..sound.len()).all(|length| Delve::restore(&BUILT_IN, &sound[..length]).is_none()));
}

#[test]
fn a_run_that_starts_again_goes_on_from_where_its_last_boss_stood() {
    let mut delve = Delve::start(&BUILT_IN, plan(None), &PARTY.map(companion), 3).unwrap();
    let dungeon = &BUILT_IN.dungeons[delve.fight().dungeon()];
    let (lair, _) = dungeon.bosses(&BUILT_IN).nth(2).unwrap();
    assert_eq!(member(&delve, 0).position, dungeon.packs[lair].at.point());
    let states = [lair, lair + 1].map(|pack| delve.fight().pack_state(pack).unwrap());
    assert_eq!(states, [PackState::Cleared, PackState::Asleep]);
    assert_eq!(finish(&mut delve), Ending::Won);
    assert_eq!(Vec::from_iter(delve.take_milestones().into_iter().map(|it| it.key)), ["boss-4"]);
}
