//! `emberwake dungeon sim`.

use std::time::Instant;

use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
    value_parser,
};
use combat::{
    Seed,
    companion::{Skill, Style},
    content::{ContentPack, DungeonId},
    trial::{Run, Summary, Trial},
};
use rayon::prelude::*;
use terms::{Class, CombatRole, Difficulty, Keyword};

use super::{ContentFlags, Failure, OWN, Output, report::Report};
use crate::cli::output;

#[derive(Args)]
pub struct Flags {
    /// As `dungeon list` gives it; the part before the colon may be left out
    id: String,
    /// How many times to play it, each with a party and rolls of its own
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u64).range(1..=100_000))]
    runs: u64,
    /// The same seed always gives the same runs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Give this role's seats to the others
    #[arg(long, value_name = "ROLE", ignore_case = true, value_parser = keyword::<CombatRole>())]
    without: Option<CombatRole>,
    /// A class that every party must have; repeat it for more
    #[arg(long, value_name = "CLASS", ignore_case = true, value_parser = keyword::<Class>())]
    with: Vec<Class>,
    /// How hard the dungeon is
    #[arg(long, default_value = "normal", ignore_case = true, value_parser = keyword::<Difficulty>())]
    difficulty: Difficulty,
    /// How well the companions play, from 1 to 5
    #[arg(long, value_name = "N", default_value = "3", value_parser = value_parser!(u8).try_map(Skill::try_from))]
    skill: Skill,
    /// How boldly they play, from 0 to 100
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = value_parser!(u8).range(..=100))]
    aggression: u8,
    /// Fight only this boss, counting from 1
    #[arg(long, value_name = "N")]
    boss: Option<usize>,
    /// How many wipes a run may come back from
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u32).range(..=100))]
    wipes: u32,
    /// How many runs to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..))]
    threads: Option<u8>,
    #[command(flatten)]
    content: ContentFlags,
}

fn keyword<T: Keyword>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::ALL.iter().map(|choice| choice.key()))
        .try_map(|key| T::from_key(&key).ok_or("not one of the choices"))
}

impl Flags {
    fn dungeon(&self, content: &ContentPack) -> Result<DungeonId, String> {
        let dungeons = &content.dungeons;
        let found =
            dungeons.find(&format!("{OWN}:{}", self.id)).or_else(|| dungeons.find(&self.id));
        found.ok_or_else(|| {
            let known = Vec::from_iter(dungeons.iter().map(|(id, _)| dungeons.id(id))).join(", ");
            format!("There is no dungeon called `{}`. They are: {known}.", self.id)
        })
    }

    fn trial(&self, content: &ContentPack) -> Result<Trial, String> {
        let dungeon = self.dungeon(content)?;
        let bosses: Vec<_> = content.dungeons[dungeon].bosses(content).collect();
        let pack_of = |number: usize| {
            let boss = number.checked_sub(1).and_then(|index| bosses.get(index));
            boss.map(|&(pack, _)| pack).ok_or(format!(
                "There is no boss {number}; this dungeon has {}, counted from 1.",
                bosses.len()
            ))
        };
        let trial = Trial {
            dungeon,
            difficulty: self.difficulty,
            style: Style { skill: self.skill, aggression: self.aggression, handicap: None },
            without: self.without,
            with: self.with.clone(),
            only_pack: self.boss.map(pack_of).transpose()?,
            wipes_allowed: self.wipes,
        };
        match trial.unseated() {
            Some(class) => Err(format!(
                "The party has no seat left for the {} that --with names.",
                class.label()
            )),
            None => Ok(trial),
        }
    }
}

pub fn run(flags: &Flags, output: Output) -> Result<(), Failure> {
    let content = flags.content.load()?;
    let trial = flags.trial(&content).map_err(Failure::Usage)?;
    let failed = |error: &dyn std::error::Error| Failure::Failed(error.to_string());
    let threads = rayon::ThreadPoolBuilder::new().num_threads(flags.threads.unwrap_or(0).into());
    let threads = threads.build().map_err(|error| failed(&error))?;

    let (started, progress) = (Instant::now(), output::progress("Playing", flags.runs));
    let play = |run| {
        let outcome =
            Run::start(&content, &trial, Seed::numbered(flags.seed, run)).map(Run::finish);
        progress.inc(1);
        outcome
    };
    let outcomes: Result<Vec<_>, _> =
        threads.install(|| (0..flags.runs).into_par_iter().map(play).collect());
    drop(progress);

    let summary: Summary = outcomes.map_err(|error| failed(&error))?.into_iter().collect();
    let report = Report { content: &content, trial: &trial, summary, took: started.elapsed() };
    output.print(&report.json(), &report.text());
    Ok(())
}
