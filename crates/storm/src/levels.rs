//! What a level of a climb holds.

use std::fmt;

use api::{
    Code, Refusal,
    commands::Rehearsal,
    limits::STORM_LEVELS,
    storm::{BossStatus, StormBoss, StormConfig, StormMode},
    views::{BossName, CodexNote},
};
use combat::{
    Seed,
    content::DungeonId,
    fight::{Bearer, Staging},
};
use terms::{Keyword, LEVEL_CAP, PARTY_SIZE};

use crate::{CROWNED, FED, LINKED, Storm, checking::under, sites, strength::storm_strength};

pub const CHECKPOINT_EVERY: u32 = 5;
/// For a whole climb. Each wipe spends one.
pub const RESURRECTIONS: u32 = 3;
/// The levels at which one more affix arrives.
const AFFIXES_AT: [u32; 5] = [3, 7, 11, 16, 21];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Party {
    /// Its highest character's, at which all of it fights.
    pub level: u8,
    pub size: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub number: u32,
    pub party: Party,
    pub boss: BossName,
    pub dungeon: DungeonId,
    pub staging: Staging,
    pub is_milestone: bool,
    pub affixes: Vec<CodexNote>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hindrance {
    StormOff,
    ModeOff(StormMode),
    NoBoss { mode: StormMode, level: u32, size: u8 },
}

impl fmt::Display for Hindrance {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |mode: StormMode| mode.label().to_lowercase();
        match *self {
            Self::StormOff => write!(out, "The Storm is switched off."),
            Self::ModeOff(mode) => write!(
                out,
                "The Storm's {} mode is switched off, and your party's level calls for it.",
                name(mode)
            ),
            Self::NoBoss { mode, level, size } => {
                write!(
                    out,
                    "No boss is ready for a party of {size} at level {level} of the Storm's {} mode.",
                    name(mode)
                )
            }
        }
    }
}

impl From<Hindrance> for Refusal {
    fn from(hindrance: Hindrance) -> Self {
        Self::new(Code::WrongState, hindrance.to_string())
    }
}

/// The levels from which someone may start, given their highest checkpoint.
pub fn starts(checkpoint: u32) -> impl DoubleEndedIterator<Item = u32> {
    (0..=checkpoint / CHECKPOINT_EVERY).map(|count| count * CHECKPOINT_EVERY + 1)
}

impl Storm {
    /// The same seed gives the same climb. `last` is the boss of the level before, which is not drawn again if another of its kind fits.
    pub fn draw(
        &self,
        config: &StormConfig,
        seed: Seed,
        number: u32,
        party: Party,
        last: Option<&str>,
    ) -> Result<Level, Hindrance> {
        let (mode, switches) = (StormMode::at(party.level), config.switches);
        if !switches.storm {
            return Err(Hindrance::StormOff);
        } else if !switches.allow(mode) {
            return Err(Hindrance::ModeOff(mode));
        }
        let fits = |boss: &&StormBoss| {
            boss.status == BossStatus::Ready
                && boss.modes.contains(&mode)
                && boss.first_level <= number
                && (boss.least_party..=boss.most_party).contains(&party.size)
        };
        let mut pool = Vec::from_iter(config.bosses.iter().filter(fits));
        pool.sort_by_cached_key(|boss| {
            let is_out_of_turn =
                switches.milestones && boss.milestone != number.is_multiple_of(CHECKPOINT_EVERY);
            (
                is_out_of_turn,
                Some(&*boss.id) == last,
                seed.derive(&format!("boss {number} {}", boss.id)),
            )
        });
        let staged =
            pool.into_iter().find_map(|boss| self.level(config, boss, seed, number, party).ok());
        staged.ok_or(Hindrance::NoBoss { mode, level: number, size: party.size })
    }

    /// For a game master, whatever the Storm's own switch and the modes' say.
    pub fn rehearse(
        &self,
        config: &StormConfig,
        id: &str,
        with: Rehearsal,
        seed: Seed,
    ) -> Result<Level, Refusal> {
        let lair = self.lair(id.trim()).ok_or_else(|| Refusal::not_found("boss").at("boss"))?;
        let id = self.content().creatures.id(lair.boss);
        let mut boss = config
            .bosses
            .iter()
            .find(|it| it.id == id)
            .cloned()
            .ok_or_else(|| Refusal::not_found("boss").at("boss"))?;
        if with.status.unwrap_or(boss.status) == BossStatus::NotReady {
            let words = format!(
                "{} is marked not ready. Mark it as needing testing first.",
                self.name_of(id)
            );
            return Err(Refusal::new(Code::WrongState, words).at("boss"));
        }
        let party = Party {
            level: with.character_level.unwrap_or(LEVEL_CAP),
            size: with.size.unwrap_or(boss.most_party),
        };
        let number = with.level.unwrap_or(boss.first_level);
        let ranges = [
            ("level", number, *STORM_LEVELS.end()),
            ("character_level", party.level.into(), LEVEL_CAP.into()),
            ("size", party.size.into(), PARTY_SIZE as u32),
        ];
        if let Some((field, _, most)) =
            ranges.into_iter().find(|&(_, value, most)| !(1..=most).contains(&value))
        {
            let words = format!("The {} must be from 1 to {most}.", field.replace('_', " "));
            return Err(Refusal::invalid(&format!("with.{field}"), words));
        }
        let mut spawns = with.spawns.unwrap_or_else(|| config.spawns.clone());
        self.admit_spawns(&mut spawns).map_err(|refusal| under("with", refusal))?;
        boss.stage = with.stage.unwrap_or(boss.stage);
        self.admit_stage(Some(lair), &mut boss.stage, &spawns)
            .map_err(|refusal| under("with.stage", refusal))?;
        self.level(
            &StormConfig {
                switches: with.switches.unwrap_or(config.switches),
                bosses: Vec::new(),
                spawns,
            },
            &boss,
            seed,
            number,
            party,
        )
    }

    fn level(
        &self,
        config: &StormConfig,
        boss: &StormBoss,
        seed: Seed,
        number: u32,
        party: Party,
    ) -> Result<Level, Refusal> {
        let (content, switches) = (self.content(), config.switches);
        let lair = self.lair(&boss.id).ok_or_else(|| Refusal::not_found("boss"))?;
        let stage = boss.stage.over(&self.inherited(&config.spawns, lair));
        let mut arena = self.arena(lair, &stage)?;
        if !switches.links {
            (arena.links, arena.kills_required) = (Vec::new(), 0);
        }
        arena.auras = self.affixes().collect();
        arena.auras.sort_by_cached_key(|(_, aura)| seed.derive(&format!("affix {aura}")));
        arena
            .auras
            .truncate(AFFIXES_AT.iter().filter(|&&at| switches.affixes && at <= number).count());
        let is_milestone = switches.milestones && number.is_multiple_of(CHECKPOINT_EVERY);
        arena.auras.extend(is_milestone.then(|| (Bearer::Boss, CROWNED.to_owned())));
        let affixes = arena.auras.iter().filter_map(|it| self.describe(it)).collect();
        arena
            .auras
            .extend([(Bearer::LinkedBoss, FED.to_owned()), (Bearer::Links, LINKED.to_owned())]);

        let mut staging = self.staging_of(&config.spawns, lair.dungeon);
        staging.moved.extend(stage.boss.map(|at| (arena.boss_pack, sites::point(at))));
        let staging = Staging {
            strength: storm_strength(&content.dungeons[lair.dungeon], party.level, number),
            entrance: stage.spawn.map(sites::point),
            facing: sites::heading(stage.facing.unwrap_or(0)),
            arena: Some(arena),
            ..staging
        };
        let boss =
            BossName { creature: boss.id.clone(), name: content.creatures[lair.boss].name.clone() };
        Ok(Level { number, party, boss, dungeon: lair.dungeon, staging, is_milestone, affixes })
    }
}
