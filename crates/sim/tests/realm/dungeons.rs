use emberwake_sim::Simulation;
use society::{BossDeed, Happening, Recollection, Status, Topic};
use terms::{CharacterId, CombatRole, HumanId, Merit, RealmTime, ResidentId};

use crate::{content, found, life::assert_consistent, live};

const BELL: &str = "The Drowned Bell";
const HUMAN: CharacterId = CharacterId::Human(HumanId(1));

/// A leader and up to four more, as a launch gathers them.
fn gather(realm: &Simulation) -> Vec<CharacterId> {
    use CombatRole::*;
    let society = realm.society();
    let mut party = vec![society.dungeon_leader().unwrap().id.into()];
    for role in [Tank, Healer, Damage, Damage] {
        party.extend(society.companion_for(role, &party).map(|it| CharacterId::from(it.id)));
    }
    party
}

fn residents(party: &[CharacterId]) -> impl Iterator<Item = ResidentId> {
    party.iter().filter_map(|who| who.resident())
}

fn restored(realm: &Simulation) -> Simulation {
    let again = Simulation::restore(content(), realm.all_records()).unwrap();
    assert_eq!(again.digest(), realm.digest());
    again
}

fn beat_boss(realm: &mut Simulation, party: &[CharacterId]) {
    let deed = |&to| BossDeed { by: party[0], to, merit: Merit::KeptStanding };
    let deeds = Vec::from_iter(party[1..].iter().map(deed));
    realm.society_mut().beat_boss(party.to_vec(), BELL, "The Tidewarden", &deeds);
}

#[test]
fn companions_leave_the_map_and_come_back_to_their_lives_wherever_the_realm_is_restored() {
    let mut realm = found(1, 40);
    realm.run_headless(RealmTime::HOUR);
    // The shortest runs are over before the world has heard of them.
    for seconds in [0, 1, 2, 600].repeat(8) {
        let party = gather(&realm);
        realm.society_mut().enter_dungeon(party.clone(), BELL);
        realm = restored(&realm);
        let mut events = live(&mut realm, seconds);
        assert!(residents(&party).all(|id| realm.whereabouts(id).is_some() == (seconds == 0)));
        assert_consistent(&realm);
        beat_boss(&mut realm, &party);
        realm = restored(&realm);
        realm.society_mut().leave_dungeon(party.clone(), BELL, true);
        realm = restored(&realm);

        let left_at = realm.now();
        events.extend(live(&mut realm, 300));
        for id in residents(&party) {
            let resident = realm.society().resident(id).unwrap();
            assert_eq!((resident.status, resident.delve), (Status::Active, None));
            assert!(realm.whereabouts(id).is_some() && resident.decision.unwrap().at > left_at);
        }
        let is_parting = |it: &Happening| matches!(it, Happening::Departed { .. });
        assert!(!events.iter().any(|event| is_parting(&event.happening)));
        assert_consistent(&realm);
    }
}

#[test]
fn residents_talk_of_their_own_bosses_and_never_of_a_player() {
    let mut realm = found(2, 40);
    realm.run_headless(RealmTime::HOUR);
    let mut spoken_of = Vec::new();
    for _ in 0..6 {
        let everyone = realm.society().residents().iter().map(|it| CharacterId::from(it.id));
        let everyone = Vec::from_iter(everyone);
        beat_boss(&mut realm, &everyone);
        beat_boss(&mut realm, &[&[HUMAN], &everyone[..]].concat());
        for event in live(&mut realm, RealmTime::HOUR).into_iter().filter(|it| it.is_public()) {
            if let Happening::Conversation { topic, .. } = event.happening
                && let Topic::Own(Recollection::Boss(it)) | Topic::Shared(Recollection::Boss(it)) =
                    topic
            {
                spoken_of.push(it.with);
            }
        }
    }
    assert!(!spoken_of.is_empty() && !spoken_of.contains(&HUMAN), "{spoken_of:?}");
}
