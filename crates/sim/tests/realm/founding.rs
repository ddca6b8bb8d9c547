use std::collections::BTreeSet;

use emberwake_sim::{Founding, Simulation};
use society::{MAX_RESIDENTS, NewResident, Rejection, Status};
use terms::{Faction, RealmTime};

use crate::{content, found, live};

#[test]
fn a_realm_starts_with_even_factions_a_few_guilds_and_every_recipe() {
    let realm = found(1, 50);
    let residents = realm.society().residents();
    assert_eq!(realm.now(), RealmTime(0));
    assert_eq!(residents.iter().filter(|one| one.faction == Faction::Hearthsworn).count(), 25);
    assert!(
        residents
            .iter()
            .all(|one| one.status == Status::Active && realm.whereabouts(one.id).is_some())
    );
    assert_eq!(realm.society().guilds().len(), 4);
    assert_eq!(residents.iter().map(|one| one.recipe.id).collect::<BTreeSet<_>>().len(), 8);
    let words = residents.iter().flat_map(|one| one.name.as_str().split(' '));
    assert_eq!(words.collect::<BTreeSet<_>>().len(), 100);
}

#[test]
fn the_realm_is_never_asleep() {
    let realm = found(1, 50);
    for hour in (0..24).map(|hour| RealmTime(hour * RealmTime::HOUR)) {
        let awake =
            realm.society().residents().iter().filter(|one| one.waking_hours.contains(hour));
        assert!((28..=42).contains(&awake.count()), "at {hour}");
    }
}

#[test]
fn a_realm_of_none_or_one_lives_and_takes_newcomers() {
    for residents in [0, 1] {
        let mut realm = found(1, residents);
        live(&mut realm, RealmTime::DAY);
        let id = realm.society_mut().create_resident(NewResident::named("O'Neil")).unwrap();
        let events = live(&mut realm, 4 * RealmTime::HOUR);
        assert!(events.iter().filter(|event| event.characters().contains(&id.into())).count() > 1);
    }
}

#[test]
fn there_are_names_for_50_000_residents_and_no_room_for_more() {
    let mut realm = found(1, MAX_RESIDENTS);
    let refusal = realm.society_mut().create_resident(NewResident::named("O'Neil"));
    assert_eq!(refusal, Err(Rejection::RealmFull { what: "residents", most: 50_000 }));
    let too_many = Simulation::found(content(), Founding { seed: 1, residents: MAX_RESIDENTS + 1 });
    assert_eq!(too_many.err().unwrap().to_string(), "The residents must be from 0 to 50000.");
}

#[test]
fn the_seed_alone_decides_the_realm() {
    let digest = |seed| {
        let mut realm = found(seed, 30);
        realm.run_headless(2 * RealmTime::HOUR);
        realm.digest()
    };
    assert_eq!(digest(5), digest(5));
    assert_ne!(digest(5), digest(6));
}

#[test]
fn filling_memories_leaves_residents_as_active() {
    let [mut plain, mut full] = [found(1, 200), found(1, 200)];
    full.fill_memories();
    for resident in full.society().residents() {
        assert_eq!(full.society().memories(resident.id).unwrap().len(), 100);
        assert_eq!(full.society().relationships(resident.id).unwrap().all().len(), 100);
    }
    let [usual, filled] =
        [&mut plain, &mut full].map(|realm| live(realm, 6 * RealmTime::HOUR).len());
    assert!(filled * 10 > usual * 9, "{filled} events against {usual}");
}
