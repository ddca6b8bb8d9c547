use emberwake_sim::{Doing, Simulation};
use society::*;
use terms::*;

use crate::{content, found, life::assert_consistent, live};

const DEADLY: DeathRules =
    DeathRules { permanent_death: true, verified_death: false, memorials: true, lethality: 100 };

fn everyone(realm: &Simulation) -> Vec<ResidentId> {
    realm.society().residents().iter().filter(|it| !it.status.is_final()).map(|it| it.id).collect()
}

fn start() -> ZoneId {
    content().atlas.starting_zone(Faction::Hearthsworn).id
}

fn house(realm: &mut Simulation, who: &[ResidentId], storage: u8, safety: u8) {
    let draft = HomeDraft {
        name: "The Long House".into(),
        zone: start(),
        kind: HomeKind::Hall,
        capacity: 20,
        storage,
        safety,
    };
    let home = realm.society_mut().create_home(draft).unwrap();
    who.iter()
        .for_each(|&id| realm.society_mut().assign_home(home, id, [None, Some(true)]).unwrap());
}

/// Uses each of the owner's tools.
pub fn direct(realm: &mut Simulation) {
    let some = everyone(realm)[..4].to_vec();
    house(realm, &some, 30, 50);
    let society = realm.society_mut();
    society.set_death_rules(DEADLY).unwrap();
    society.set_ward(Warded { resident: some[0], ward: Ward::HealthFloor, floor: 40 }).unwrap();
    society.set_zone_quota(ZoneQuota { zone: start(), target: 4, cap: 8 }).unwrap();
    society
        .set_population_rules(PopulationRules {
            enabled: true,
            realm_cap: 30,
            ..Default::default()
        })
        .unwrap();
    society.note_encounters([some[1]]);
    let brief = Brief {
        experience: Experience::Festival,
        zone: start(),
        player: None,
        text: String::new(),
        is_published: false,
    };
    let direction = society.preview_direction(brief, 3).unwrap();
    society.start_direction(direction).unwrap();
}

#[test]
fn under_hardcore_each_death_brings_a_newcomer_of_that_faction() {
    let mut realm = found(3, 40);
    realm.society_mut().set_death_rules(DEADLY).unwrap();
    let events = live(&mut realm, RealmTime::DAY);

    let society = realm.society();
    let dead: Vec<_> = society.residents().iter().filter(|it| it.status == Status::Dead).collect();
    assert!(
        dead.len() > 5 && !events.iter().any(|it| matches!(it.happening, Happening::Fell { .. }))
    );
    for resident in dead {
        let newcomer =
            society.resident(resident.death.as_ref().unwrap().successor.unwrap()).unwrap();
        assert_eq!((newcomer.faction, realm.whereabouts(resident.id)), (resident.faction, None));
    }
    assert_eq!(everyone(&realm).len(), 40);
    assert_consistent(&realm);
}

#[test]
fn wards_and_the_need_for_a_witness_change_how_fights_end() {
    let outcomes = |ward, floor, verified_death| {
        let mut realm = found(3, 40);
        realm.society_mut().set_death_rules(DeathRules { verified_death, ..DEADLY }).unwrap();
        for resident in everyone(&realm) {
            realm.society_mut().set_ward(Warded { resident, ward, floor }).unwrap();
        }
        let events = live(&mut realm, 12 * RealmTime::HOUR);
        let any =
            |is_it: fn(&Happening) -> bool| events.iter().any(|event| is_it(&event.happening));
        let mut deaths = realm.society().residents().iter().filter_map(|it| it.death.as_ref());
        assert!(!verified_death || deaths.all(|death| death.is_verified));
        [
            any(|it| matches!(it, Happening::Died { .. })),
            any(|it| matches!(it, Happening::Fell { .. })),
            any(|it| matches!(it, Happening::FightWon { close: true, .. })),
        ]
    };

    assert_eq!(outcomes(Ward::Mortal, 0, true), [true, true, true]);
    assert_eq!(outcomes(Ward::Protected, 0, false), [false, true, true]);
    assert_eq!(outcomes(Ward::Immortal, 0, false), [false, false, true]);
    assert_eq!(outcomes(Ward::HealthFloor, 10, false), [false, false, true]);
    assert_eq!(outcomes(Ward::HealthFloor, 99, false), [false, false, false]);
}

#[test]
fn occupants_sleep_at_home_and_put_their_spoils_away_there() {
    let mut realm = found(4, 20);
    let occupants = everyone(&realm);
    realm.run_headless(8 * RealmTime::HOUR);
    house(&mut realm, &occupants, 100, 0);
    realm.run_headless(10 * RealmTime::HOUR);

    let (town, mut sleeps, mut stored) = (content().atlas.zone(start()).unwrap().town, 0, false);
    for _ in 0..24 {
        realm.run_headless(RealmTime::HOUR);
        for id in &occupants {
            if let Doing::Asleep(at) = realm.whereabouts(*id).unwrap().doing {
                assert_eq!(at, town);
                sleeps += 1;
            }
        }
        stored |= realm
            .all_records()
            .any(|it| String::from_utf8_lossy(&it.data).contains("\"stored\":5"));
    }
    assert!(sleeps > 80 && stored, "{sleeps}");
}

#[test]
fn a_safe_home_spares_its_occupants_fights_in_its_zone() {
    let fights = |safety| {
        let mut realm = found(4, 20);
        let occupants = everyone(&realm);
        house(&mut realm, &occupants, 0, safety);
        realm
            .society_mut()
            .set_zone_quota(ZoneQuota { zone: start(), target: 20, cap: 20 })
            .unwrap();
        realm
            .society_mut()
            .set_population_rules(PopulationRules { enabled: true, ..Default::default() })
            .unwrap();
        let fighting = |_| {
            realm.run_headless(30);
            occupants.iter().filter(|id| realm.whereabouts(**id).unwrap().in_combat()).count()
        };
        (0..2_880).map(fighting).sum::<usize>()
    };
    assert!(fights(100) * 10 < fights(0) * 9, "{} {}", fights(100), fights(0));
}

#[test]
fn a_zone_fills_to_its_target_and_the_realm_keeps_to_its_cap() {
    let mut realm = found(5, 60);
    let zone = start();
    realm.society_mut().set_zone_quota(ZoneQuota { zone, target: 25, cap: 25 }).unwrap();
    realm
        .society_mut()
        .set_population_rules(PopulationRules {
            enabled: true,
            realm_cap: 45,
            ..Default::default()
        })
        .unwrap();
    realm.run_headless(3 * RealmTime::HOUR);

    for _ in 0..24 {
        realm.run_headless(RealmTime::HOUR);
        let about: Vec<_> =
            everyone(&realm).into_iter().filter_map(|id| realm.whereabouts(id)).collect();
        let there = about.iter().filter(|body| body.zone == zone).count();
        assert!(about.len() == 45 && (22..=28).contains(&there), "{there} of {}", about.len());
    }
    assert_consistent(&realm);
}
