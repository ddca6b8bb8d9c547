//! Runs for the tests to start from, and the ways to look at one.

use std::sync::{Arc, LazyLock};

use combat::{Seed, companion::Skill, content::ContentPack};
pub use combat::{Tick, fight::*};
pub use emberwake_delve::*;
pub use rooms::{Audience, Ending, Extent, Rules};
pub use terms::{Class, Cloak, Difficulty, Keyword};
pub use wire::fight::*;

pub static BUILT_IN: LazyLock<Arc<ContentPack>> =
    LazyLock::new(|| ContentPack::built_in().unwrap());

pub const PARTY: [Class; 5] =
    [Class::Bulwark, Class::Lanternkeeper, Class::Gloamknife, Class::Rimeweaver, Class::Wayhunter];
pub const TANK: u8 = 0;
pub const HEALER: u8 = 1;
/// In steps.
pub const SECOND: u32 = 20;

pub fn plan(boss: Option<u8>) -> Plan {
    Plan {
        dungeon: "core:drowned-bell".into(),
        difficulty: Difficulty::Normal,
        boss,
        seed: Seed::numbered(3, 0),
        skill: Skill::BEST,
        allows_votes: true,
        allows_ai: true,
        wipes_allowed: None,
        level: None,
        staging: Default::default(),
    }
}

pub fn companion(class: Class) -> Brief {
    Brief {
        tenure: 0,
        class,
        cloak: Cloak::None,
        is_human: false,
        aggression: 50,
        loadout: None,
        look: Default::default(),
    }
}

pub fn player(class: Class, tenure: u32) -> Brief {
    Brief { tenure, is_human: true, cloak: Cloak::Moss, ..companion(class) }
}

pub fn start(plan: Plan) -> Delve {
    Delve::start(&BUILT_IN, plan, &PARTY.map(companion), 0).unwrap()
}

pub fn wait(delve: &mut Delve, steps: u32) {
    (0..steps).for_each(|_| delve.step());
}

#[track_caller]
pub fn wait_until(delve: &mut Delve, is_so: impl Fn(&Delve) -> bool) {
    while !is_so(delve) {
        assert!(delve.now() < 30 * 60 * SECOND, "it never came to that");
        delve.step();
    }
}

pub fn wait_for_a_fight(delve: &mut Delve) {
    wait_until(delve, |delve| delve.fight().progress().in_combat);
}

pub fn finish(delve: &mut Delve) -> Ending {
    wait_until(delve, |delve| delve.ending().is_some());
    delve.ending().unwrap()
}

pub fn give(delve: &mut Delve, seat: u8, input: Input) -> Result<(), Refusal> {
    delve.obey(seat, &wire::encode(&input)).map_err(|code| Refusal::ALL[usize::from(code)])
}

pub fn shown(delve: &mut Delve, audience: Audience, extent: Extent) -> Vec<u8> {
    let mut body = Vec::new();
    delve.show(audience, extent, &mut body);
    body
}

/// As a watcher is shown it.
pub fn party(delve: &mut Delve) -> Party {
    let mut decoder = Decoder::default();
    decoder.decode(&shown(delve, Audience::Watchers, Extent::Whole)).unwrap();
    decoder.picture().unwrap().party.clone()
}

pub fn member(delve: &Delve, seat: u8) -> &Actor {
    delve.fight().member(Seat(seat)).unwrap()
}
