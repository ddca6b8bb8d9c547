use std::collections::{BTreeMap, BTreeSet};

use emberwake_sim::{Doing, Simulation};
use society::{Event, Happening};
use terms::{CharacterId, EventKind, Keyword, LEVEL_CAP, PARTY_SIZE, RealmTime};

use crate::{found, live};

const HOUR: u64 = RealmTime::HOUR;
const DAY: u64 = RealmTime::DAY;

macro_rules! assert_all_happen {
    ($events:expr, $context:expr; $($variant:ident),+) => {$(
        let happened = $events.iter().any(|event| matches!(event.happening, Happening::$variant { .. }));
        assert!(happened, "no {} {}", stringify!($variant), $context);
    )+};
}

fn assert_lively(events: &[Event], seconds: u64) {
    let public: Vec<_> = events.iter().filter(|event| event.is_public()).collect();
    let gap = seconds / public.len() as u64;
    assert!((10..=20).contains(&gap), "something happens every {gap} s");
    for &kind in EventKind::ALL {
        let share = 100 * public.iter().filter(|event| event.kind() == kind).count() / public.len();
        assert!(share < 40, "{share}% of the feed is {kind:?}");
    }
}

/// Parties and guilds list exactly those who say that they belong.
pub fn assert_consistent(realm: &Simulation) {
    let society = realm.society();
    for resident in society.residents() {
        let who = CharacterId::from(resident.id);
        let parties = society.parties().filter(|party| party.characters().any(|one| one == who));
        assert_eq!(
            parties.map(|party| party.id).collect::<Vec<_>>(),
            Vec::from_iter(resident.party)
        );
        let guilds = society.guilds().filter(|guild| guild.members.contains(&who));
        assert_eq!(
            guilds.map(|guild| guild.id).collect::<Vec<_>>(),
            Vec::from_iter(resident.guild)
        );
        assert!(realm.whereabouts(resident.id).is_none_or(|now| now.zone == resident.zone));
    }
    assert!(society.parties().all(|party| (2..=PARTY_SIZE).contains(&party.members.len())));
    assert!(society.guilds().all(|guild| guild.members.contains(&guild.leader)));
}

#[test]
fn the_first_six_hours_are_full_of_life_for_any_seed() {
    for seed in 0..40 {
        let (mut realm, mut events) = (found(seed, 50), Vec::new());
        while realm.now() < RealmTime(6 * HOUR) {
            events.extend(live(&mut realm, 300));
            let everyone =
                realm.society().residents().iter().filter_map(|one| realm.whereabouts(one.id));
            let walking: Vec<_> =
                everyone.filter(|now| now.travelling && now.following.is_none()).collect();
            assert!(walking.len() >= 3, "seed {seed}, {}", realm.now());
            assert_consistent(&realm);
        }
        assert_all_happen!(events, format!("with seed {seed}");
            QuestFinished, Conversation, PartyFormed, PartyJoined, PartyDisbanded, Declined, Quarrel,
            GuildJoined, LevelledUp, RealmFirst, Crossed, Discovered, Traded, FightWon, Rescued, Fell,
            Friendship, GoalAchieved);
        assert_lively(&events, 6 * HOUR);
    }
}

#[test]
fn after_30_days_it_is_still_varied_and_has_not_grown() {
    for seed in [1, 2] {
        let mut realm = found(seed, 50);
        let size =
            |realm: &Simulation| realm.all_records().map(|record| record.data.len()).sum::<usize>();
        realm.run_headless(20 * DAY);
        let size_at_20 = size(&realm);
        let late = live(&mut realm, 9 * DAY);
        let (mut last_day, mut maps) = (Vec::new(), BTreeMap::<_, usize>::new());
        for _ in 0..24 {
            last_day.extend(live(&mut realm, HOUR));
            for resident in realm.society().residents() {
                *maps.entry(realm.whereabouts(resident.id).unwrap().motion.map).or_default() += 1;
            }
        }
        assert_all_happen!(late, format!("in the last ten days with seed {seed}");
            GuildFounded, GuildJoined, GuildLeft, GuildMilestone, GuildGoalChanged, Abandoned, Reconciled);
        assert_all_happen!(last_day, format!("on day 30 with seed {seed}");
            PartyFormed, Friendship, RivalryDeclared, LevelledUp, Declined, GoalAchieved);
        assert_lively(&last_day, DAY);
        assert!(maps.len() == 3 && maps.values().all(|&hours| hours >= 3 * 24), "{maps:?}");

        let society = realm.society();
        let levels: Vec<_> = society.residents().iter().map(|one| one.level).collect();
        assert!(levels.iter().filter(|&&level| level == LEVEL_CAP).count() < 5);
        assert!(levels.iter().collect::<BTreeSet<_>>().len() >= 7, "{levels:?}");
        assert!(
            society.guilds().len() >= 4 && society.guilds().all(|guild| guild.members.len() <= 8)
        );
        let known =
            society.residents().iter().flat_map(|one| society.relationships(one.id).unwrap().all());
        let trust: Vec<_> = known.map(|one| one.trust).collect();
        assert!(trust.iter().filter(|&&trust| trust.abs() == 100).count() * 50 < trust.len());
        assert!(trust.iter().any(|&trust| trust >= 70) && trust.iter().any(|&trust| trust <= -20));
        assert!(size(&realm) * 10 < size_at_20 * 11);
        assert_consistent(&realm);
    }
}

#[test]
fn every_two_recipes_spend_their_days_differently() {
    let mut realm = found(3, 200);
    // For each recipe: how often they were seen at each thing, and last, how often they were seen.
    let mut seen = [[0i32; 8]; 8];
    for _ in 0..300 {
        realm.run_headless(300);
        for resident in realm.society().residents() {
            let (now, row) = (
                realm.whereabouts(resident.id).unwrap(),
                &mut seen[resident.recipe.id.0 as usize - 1],
            );
            let column = match now.doing {
                Doing::Asleep(_) => continue,
                Doing::Questing(_) | Doing::HandingIn(..) | Doing::Fighting(_) => 0,
                Doing::Exploring(_) | Doing::Crossing(_) => 1,
                Doing::Trading(_) => 2,
                Doing::Resting(_) => 3,
                Doing::Socializing(_) => 4,
                _ => 5,
            };
            row[column] += 1;
            row[6] += i32::from(resident.party.is_some());
            row[7] += 1;
        }
    }
    let shares = seen.map(|row| row.map(|count| 100 * count / row[7]));
    for (index, one) in shares.iter().enumerate() {
        for other in &shares[..index] {
            let widest = one.iter().zip(other).map(|(one, other)| one.abs_diff(*other)).max();
            assert!(widest >= Some(8), "{one:?} and {other:?} among {shares:?}");
        }
    }
}

#[test]
fn a_crowd_is_about_as_active_for_each_resident() {
    let per_thousand = |residents: usize| {
        let mut realm = found(1, residents);
        realm.run_headless(2 * HOUR);
        let tally = realm.tally();
        [tally.parties_formed, tally.conversations, tally.quests_completed]
            .map(|count| count * 1000 / residents as u64)
    };
    for (few, many) in per_thousand(500).into_iter().zip(per_thousand(5_000)) {
        assert!(few.abs_diff(many) * 4 < few, "{few} against {many}");
    }
}
