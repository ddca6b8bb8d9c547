//! Content and fights for the tests to start from.

use std::sync::{Arc, LazyLock};

use emberwake_combat::{
    Seed,
    content::{AbilityId, CORE, ContentPack, Loadout, Source},
    fight::{ActorId, Aim, Fight, Intent, Seat, Setup},
};
use proptest::{
    strategy::Strategy,
    test_runner::{Config, RngSeed, TestRunner},
};
use terms::{Class, ContentError, Difficulty};

pub const ME: Seat = Seat(0);
pub const KIT_TEXT: &str = include_str!("kit.toml");

pub static BUILT_IN: LazyLock<Arc<ContentPack>> = LazyLock::new(|| loaded(ContentPack::built_in()));
pub static KIT: LazyLock<Arc<ContentPack>> = LazyLock::new(|| kit_with(""));

pub fn loaded(result: Result<Arc<ContentPack>, ContentError>) -> Arc<ContentPack> {
    result.unwrap_or_else(|error| panic!("{error}"))
}

pub fn source(namespace: &str, name: &str, text: &str) -> Source {
    Source { namespace: namespace.to_owned(), name: name.to_owned(), text: text.to_owned() }
}

pub fn kit_with(more: &str) -> Arc<ContentPack> {
    loaded(ContentPack::load(&[
        source(CORE, "kit.toml", KIT_TEXT),
        source(CORE, "more.toml", more),
    ]))
}

pub fn ability(content: &ContentPack, id: &str) -> AbilityId {
    content.abilities.find(id).unwrap_or_else(|| panic!("there is no ability {id}"))
}

pub fn kit_member(content: &ContentPack) -> Loadout {
    content.loadout(Class::Rimeweaver, 1).expect("the kit has this class")
}

pub fn start(content: &Arc<ContentPack>, dungeon: &str, party: Vec<Loadout>, seed: u64) -> Fight {
    let setup = Setup {
        dungeon: content.dungeons.find(dungeon).expect("the content has the dungeon"),
        difficulty: Difficulty::Normal,
        party,
        seed: Seed::numbered(0, seed),
        first_pack: 0,
    };
    Fight::new(content.clone(), &setup).expect("the setup is sound")
}

/// Two of the kit's class, in one of its dungeons.
pub fn kit_fight(dungeon: &str, seed: u64) -> Fight {
    start(&KIT, dungeon, vec![kit_member(&KIT); 2], seed)
}

pub fn cast(fight: &Fight, id: &str, aim: Aim) -> Intent {
    Intent::Cast { ability: ability(fight.content(), id), aim }
}

/// The first actor that is this creature.
pub fn creature(fight: &Fight, id: &str) -> ActorId {
    let kind = fight.content().creatures.find(id).expect("the content has the creature");
    fight.actors().find(|actor| actor.creature() == Some(kind)).expect("it is in the fight").id
}

pub fn wait(fight: &mut Fight, ticks: u32) {
    (0..ticks).for_each(|_| fight.step());
}

/// A seeded property test. Unlike the macro, it lets the caller count what the cases met.
#[track_caller]
pub fn for_all<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 300,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(&strategy, |value| {
        test(value);
        Ok(())
    });
    result.unwrap_or_else(|error| panic!("{error}"));
}
