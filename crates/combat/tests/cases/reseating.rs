//! A seat that changes hands in the middle of a fight.

use emberwake_combat::{
    Seed,
    companion::{Companion, Style},
    content::{AbilityId, Loadout},
    fight::{ActorId, Fight, Identity, Seat, Setup, SetupError},
};
use terms::{Class, Difficulty, Keyword};

use crate::{invariants::Watched, stage::BUILT_IN};

const SEAT: Seat = Seat(2);
const ID: ActorId = ActorId(2);

fn loadout(class: Class) -> Loadout {
    BUILT_IN.loadout(class, 30).expect("every class has a sheet")
}

fn before_the_last_boss(party: &[Class]) -> Watched {
    before_a_pack("last-kiln", |packs| packs - 1, party)
}

fn before_a_pack(dungeon: &str, which: fn(usize) -> usize, party: &[Class]) -> Watched {
    let dungeon = BUILT_IN.dungeons.find(dungeon).expect("it ships");
    let setup = Setup {
        dungeon,
        difficulty: Difficulty::Normal,
        party: party.iter().copied().map(loadout).collect(),
        seed: Seed::numbered(2, 0),
        first_pack: which(BUILT_IN.dungeons[dungeon].packs.len()),
    };
    Watched::new(Fight::new(BUILT_IN.clone(), &setup).expect("the setup is sound"))
}

/// Companions play every seat, until it is so.
fn play_until(watched: &mut Watched, is_so: impl Fn(&Fight) -> bool) {
    let companion = |seat| Companion::new(Seat(seat), Style::default(), seat.into());
    let mut companions = Vec::from_iter((0..watched.fight.members().len() as u8).map(companion));
    while !is_so(&watched.fight) {
        assert!(watched.fight.now().0 < 6_000, "it never came to that");
        for companion in &mut companions {
            let mut intents = Vec::new();
            companion.decide(&watched.fight, &mut intents);
            intents.into_iter().for_each(|intent| _ = watched.submit(companion.seat(), intent));
        }
        watched.wait(1);
    }
}

fn has_fought_for(ticks: u32) -> impl Fn(&Fight) -> bool {
    move |fight| fight.progress().in_combat && fight.now().since(fight.progress().since).0 >= ticks
}

#[test]
fn any_class_takes_over_from_any_other_as_hurt_as_it_was_and_with_nothing_else_of_it() {
    let (mut summons, mut wounds) = (0, 0);
    for &last in Class::ALL {
        let party =
            [Class::Bulwark, Class::Brinespeaker, last, Class::Rimeweaver, Class::Wayhunter];
        let mut before = before_the_last_boss(&party);
        play_until(&mut before, has_fought_for(400));
        let was = &before.fight.members()[2];
        summons += before.fight.actors().filter(|actor| actor.owner == Some(ID)).count();
        wounds += u32::from(was.health_percent() < 100);
        for &next in Class::ALL {
            let mut fight = before.fight.clone();
            fight.reseat(SEAT, &loadout(next)).unwrap();
            let is = &fight.members()[2];
            assert_eq!((is.identity, is.position), (Identity::Member(next), was.position));
            assert_eq!(is.health_percent(), was.health_percent(), "{last:?} to {next:?}");
            for actor in fight.actors() {
                assert!(actor.owner != Some(ID) || !actor.is_alive());
                let mut theirs = actor.auras.iter().filter(|held| held.source() == ID);
                assert!(theirs.all(|held| loadout(next).passives.contains(&held.aura)));
                assert_eq!(
                    actor.threat_of(ID),
                    before.fight.actor(actor.id).unwrap().threat_of(ID)
                );
            }
            let until = fight.now().0 + 160;
            play_until(&mut Watched::new(fight), |fight| fight.now().0 >= until);
        }
    }
    assert!(summons > 0 && wounds > 0, "{summons} summons, {wounds} wounds");
}

#[test]
fn changing_seats_neither_fills_a_spent_pool_nor_raises_the_dead() {
    let mut watched = before_the_last_boss(&[Class::Rimeweaver; 5]);
    let mana = |fight: &Fight| fight.members()[2].pools[0].percent();
    play_until(&mut watched, |fight| mana(fight) < 98);
    let mut fight = watched.fight.clone();
    fight.reseat(SEAT, &loadout(Class::Mossmender)).unwrap();
    assert_eq!(mana(&fight), mana(&watched.fight));

    play_until(&mut watched, |fight| !fight.members()[2].is_alive());
    watched.fight.reseat(SEAT, &loadout(Class::Lanternkeeper)).unwrap();
    let corpse = &watched.fight.members()[2];
    assert_eq!((corpse.health, corpse.auras.len()), (0, 0));
    play_until(&mut watched, |fight| fight.members()[2].is_alive());
}

#[test]
fn a_newcomer_faces_the_same_way_and_bears_what_enemies_put_on_the_seat() {
    let mut watched = before_a_pack("drowned-bell", |_| 0, &[Class::Bulwark; 3]);
    let curses = |fight: &Fight, seat: usize| {
        let auras = fight.members()[seat].auras.iter().filter(|held| held.source().0 >= 3);
        Vec::from_iter(auras.map(|held| (held.aura, held.ends)))
    };
    let cursed = |fight: &Fight| (0..3).find(|&seat| !curses(fight, seat).is_empty());
    play_until(&mut watched, |fight| cursed(fight).is_some());
    let (before, mut after) = (&watched.fight, watched.fight.clone());
    let seat = cursed(before).unwrap();

    after.reseat(Seat(seat as u8), &loadout(Class::Wayhunter)).unwrap();

    assert_eq!(curses(&after, seat), curses(before, seat));
    assert_eq!(after.members()[seat].facing, before.members()[seat].facing);
}

#[test]
fn a_refused_change_of_seats_changes_nothing() {
    let mut fight = before_the_last_boss(&[Class::Bulwark; 3]).fight;
    let (before, sound) = (fight.save(), loadout(Class::Wayhunter));
    let unknown = Loadout { attack: Some(AbilityId(u16::MAX)), ..sound.clone() };
    assert_eq!(fight.reseat(Seat(3), &sound), Err(SetupError::PartySize));
    assert_eq!(fight.reseat(SEAT, &unknown), Err(SetupError::NotInContent));
    assert!(fight.save() == before);
}
