use emberwake_sim::Simulation;
use society::{
    Dice, Intent, Lifecycle, NewResident, RecipeDraft, ResidentUpdate, Status, Switches,
};
use terms::{
    GuildGoal, GuildId, Keyword, ProposalState, RealmTime, RecipeId, ResidentId, WakingHours,
    ZoneId,
};

use crate::{found, life::assert_consistent, live};

/// Gives one command that depends only on the time. Returns whether it was accepted.
pub fn meddle(realm: &mut Simulation) -> bool {
    use Lifecycle::*;
    let mut dice = Dice::new(0, b"meddling", 0u32, realm.now());
    let society = realm.society_mut();
    let [id, other] =
        [(); 2].map(|()| ResidentId(1 + dice.below(society.residents().len() as u32)));
    let (recipe, hour) = (RecipeId(1 + dice.below(8)), dice.below(24) as u8);
    let outcome = match dice.below(40) {
        0 => society.request(id, Retire).map(drop),
        1 => society
            .create_resident(NewResident::named("Ila".repeat(1 + hour as usize % 8)))
            .map(drop),
        2..=3 => society.request(id, Despawn).map(drop),
        4..=6 => society.request(id, Pause).map(drop),
        7..=14 => society.request(id, Spawn).or_else(|_| society.request(id, Resume)).map(drop),
        15..=16 => society.add_memory(id, "A note", 5).map(drop),
        17 => society.remove_memory(id, terms::MemoryId(hour.into())),
        18..=20 => society.adjust_relationship(
            id,
            other.into(),
            dice.within(-100..=100) as i8,
            Some("Why"),
        ),
        21 => {
            let current = society.recipe(recipe).unwrap();
            let draft = RecipeDraft { description: hour.to_string(), ..current.latest.clone() };
            society.update_recipe(recipe, current.version, draft).map(drop)
        }
        22 => society.apply_recipe(recipe).map(drop),
        23 => {
            society.set_guild_goal(GuildId(1 + dice.below(3)), *dice.pick(GuildGoal::ALL).unwrap())
        }
        24 => {
            society.set_switches(Switches {
                automatic_parties: hour > 4,
                guild_recruitment: hour < 20,
            });
            Ok(())
        }
        25..=28 => {
            let waking_hours = Some(WakingHours { from: hour, until: (hour + 20) % 24 });
            society.update_resident(
                id,
                ResidentUpdate { waking_hours, recipe: Some(recipe), ..Default::default() },
            )
        }
        _ => society.decide_now(id),
    };
    outcome.is_ok()
}

#[test]
fn no_amount_of_meddling_breaks_the_realm_or_strands_anyone() {
    for seed in 0..6 {
        let mut realm = found(seed, 120);
        let mut accepted = 0;
        for _ in 0..3_000 {
            accepted += u32::from(meddle(&mut realm));
            realm.run_headless(7);
        }
        assert!(accepted > 1_000);
        assert_consistent(&realm);

        let left_alone = realm.now();
        realm.run_headless(9 * RealmTime::HOUR);
        for resident in realm.society().residents() {
            assert_eq!(resident.pending, None);
            let is_stranded = resident.decision.is_none_or(|decision| decision.at <= left_alone);
            assert!(resident.status != Status::Active || !is_stranded, "{resident:?}");
        }
    }
}

#[test]
fn a_command_is_pending_until_the_next_tick() {
    let (mut realm, id) = (found(1, 10), ResidentId(1));
    realm.society_mut().decide_now(id).unwrap();
    let state =
        |realm: &Simulation| realm.society().resident(id).unwrap().decision.unwrap().state();
    assert_eq!(state(&realm), ProposalState::Pending);
    realm.tick();
    assert_eq!(state(&realm), ProposalState::Confirmed);

    realm.society_mut().request(id, Lifecycle::Despawn).unwrap();
    assert!(realm.whereabouts(id).is_some());
    realm.tick();
    assert_eq!(realm.whereabouts(id), None);
}

#[test]
fn a_resident_goes_where_an_operators_goal_says() {
    let (mut realm, far) = (found(1, 0), ZoneId(6));
    let goal = Some(format!("Explore {}", realm.content().atlas.zone(far).unwrap().name));
    let id = realm
        .society_mut()
        .create_resident(NewResident { goal, ..NewResident::named("Ila") })
        .unwrap();
    realm.run_headless(3 * RealmTime::HOUR);
    let resident = realm.society().resident(id).unwrap();
    assert!(resident.visited.contains(&far));
    assert_ne!(resident.decision.unwrap().intent, Intent::Sleep);
}

#[test]
fn private_text_changes_nothing_that_happens() {
    let history = |memories: usize, note| {
        let mut realm = found(1, 30);
        for id in (1..30).map(ResidentId) {
            for _ in 0..memories {
                realm
                    .society_mut()
                    .add_memory(id, "Explore Limpet Sands with a friend", 10)
                    .unwrap();
            }
            realm.society_mut().adjust_relationship(id, ResidentId(30).into(), 9, note).unwrap();
        }
        (live(&mut realm, 12 * RealmTime::HOUR), realm.society().residents().to_vec())
    };
    assert!(history(0, None) == history(100, Some("Trade, and never rest")));
}
