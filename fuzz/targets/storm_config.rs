//! The Storm's configuration: admitted, shown in the hub, drawn from and fought.

#![no_main]

use std::sync::LazyLock;

use api::storm::{MovedSpawn, StormConfig, changes};
use combat::{
    Seed,
    fight::{Fight, Setup},
};
use emberwake_fuzz::{
    fights::{self, BUILT_IN},
    target,
};
use storm::{Party, Storm};
use terms::{Class, Difficulty, LEVEL_CAP};

target!(read, seeds, text);

static STORM: LazyLock<Storm> =
    LazyLock::new(|| Storm::new(BUILT_IN.clone()).expect("what is built in loads"));

/// The first boss that it lists is fought, at its first level.
fn read(input: &[u8]) -> Option<()> {
    let given: StormConfig = serde_json::from_slice(input).ok()?;
    let first = given.bosses.first().cloned();
    let config = STORM.admit(given).ok()?;
    assert_eq!(STORM.admit(config.clone()).as_ref(), Ok(&config));
    STORM.hub_bosses(&config);
    changes(&STORM.completed(StormConfig::default()), &config, |id| STORM.name_of(id));
    let seed = Seed::numbered(0, 1);
    _ = STORM.draw(&config, seed, 1, Party { level: 1, size: 5 }, None);
    let level = STORM.rehearse(&config, &first?.id, Default::default(), seed).ok()?;
    let setup = Setup {
        dungeon: level.dungeon,
        difficulty: Difficulty::Normal,
        party: vec![BUILT_IN.loadout(Class::Bulwark, LEVEL_CAP)?],
        seed,
        first_pack: 0,
    };
    fights::play(Fight::staged(BUILT_IN.clone(), &setup, &level.staging).expect("a level stages"));
    Some(())
}

fn seeds() -> Vec<Vec<u8>> {
    let shipped = STORM.admit(STORM.completed(StormConfig::default())).expect("it is sound");
    let moved = ["entrance", "1"].map(|which| MovedSpawn {
        id: format!("core:drowned-bell/{which}"),
        at: shipped.bosses[0].stage.boss.expect("its stage is whole"),
    });
    let seed = |boss| {
        let config =
            StormConfig { bosses: vec![boss], spawns: moved.to_vec(), ..Default::default() };
        serde_json::to_vec(&config).expect("it is plain data")
    };
    shipped.bosses.iter().cloned().map(seed).collect()
}
