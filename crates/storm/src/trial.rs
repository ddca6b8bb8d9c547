//! Companions play one level many times.

use api::views::{Tallied, TrialReport};
use combat::{
    Seed, Ticks,
    companion::Style,
    fight::{Fight, Setup},
    trial::{Outcome, ROLES, Run, Summary},
};
use progress::Outfit;
use terms::{Class, CombatRole, Difficulty, Keyword};

use crate::{Level, Storm, companion_level};

const TIME_LIMIT: Ticks = Ticks::seconds(6 * 60);
const CAUSES_SHOWN: usize = 8;

/// In the order in which a party needs them.
pub fn roles() -> impl Iterator<Item = CombatRole> {
    ROLES.into_iter()
}

impl Storm {
    /// At ordinary skill and with no gear, lost at the first wipe. The seed picks the classes.
    pub fn play(&self, level: &Level, seed: Seed) -> Option<Outcome> {
        let (content, party) = (self.content(), level.party);
        let outfit = Outfit::bare(companion_level(&content.dungeons[level.dungeon], party.level));
        let member = |(seat, role): (usize, CombatRole)| {
            let fitting =
                Vec::from_iter(Class::ALL.iter().copied().filter(|class| class.role() == role));
            let class =
                fitting[(seed.derive(&format!("class {seat}")) % fitting.len() as u64) as usize];
            outfit.loadout(&self.book, class, party.level)
        };
        let party =
            roles().take(party.size.into()).enumerate().map(member).collect::<Option<_>>()?;
        let setup = Setup {
            dungeon: level.dungeon,
            difficulty: Difficulty::Normal,
            party,
            seed,
            first_pack: 0,
        };
        let fight = Fight::staged(content.clone(), &setup, &level.staging).ok()?;
        Some(Run::of(fight, Style::default(), seed).finish_within(TIME_LIMIT))
    }

    /// Always with the same seeds, so that two trials differ only by what was changed between them.
    pub fn trial(&self, level: &Level, runs: u32) -> Option<TrialReport> {
        let outcomes: Vec<_> = (0..runs)
            .map(|run| self.play(level, Seed::numbered(0, run.into())))
            .collect::<Option<_>>()?;
        let mut times = Vec::from_iter(
            outcomes.iter().filter(|it| it.is_won).map(|it| it.ticks as u32 / Ticks::PER_SECOND),
        );
        times.sort_unstable();
        let summary = Summary::from_iter(outcomes);
        let cause = |(&ability, &count): (_, &u64)| Tallied {
            what: self.content().abilities[ability].name.clone(),
            count: count as u32,
        };
        let mut deaths = Vec::from_iter(summary.killed_by.iter().map(cause));
        deaths.sort_by_key(|it| std::cmp::Reverse(it.count));
        deaths.truncate(CAUSES_SHOWN);
        let Level { number, party, affixes, .. } = level;
        let affixes = String::from_iter(affixes.iter().map(|affix| format!(", {}", affix.name)));
        Some(TrialReport {
            runs,
            wins: summary.wins as u32,
            timeouts: summary.stuck_at.values().sum::<u64>() as u32,
            seconds: times.get(times.len() / 2).copied(),
            deaths,
            conditions: format!(
                "Storm level {number}{affixes}. A party of {} at level {}, with ordinary skill and no gear.",
                party.size, party.level
            ),
        })
    }
}
