//! Plays the built-in content many times over, and checks each band in docs/combat.md.

use std::{fmt, ops::RangeInclusive, process::ExitCode, sync::Arc};

use emberwake_combat::{
    Seed, Ticks,
    companion::{Handicap, Skill, Style},
    content::{AbilityId, ContentPack, DungeonId, Effect},
    trial::{ClassTally, Run, Summary, Trial},
};
use rayon::prelude::*;
use terms::{Class, CombatRole, Difficulty, Keyword};

const FULL_SWEEP: u64 = 200;

struct Finding {
    what: String,
    figure: u64,
    band: RangeInclusive<u64>,
}

impl Finding {
    fn holds(&self) -> bool {
        self.band.contains(&self.figure)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (verdict, band) = (if self.holds() { "" } else { "OUT OF BAND" }, &self.band);
        write!(formatter, "{:<72}{:>4}  {band:?} {verdict}", self.what, self.figure)
    }
}

struct Sweep {
    content: Arc<ContentPack>,
    runs: u64,
    /// Points by which a band of percentages is widened, since few runs give a rough figure.
    slack: u64,
    findings: Vec<Finding>,
}

impl Sweep {
    fn run(runs: u64, slack: u64) -> Vec<Finding> {
        let content = ContentPack::built_in().expect("the built-in content is sound");
        let mut sweep = Self { content: content.clone(), runs, slack, findings: Vec::new() };
        for (dungeon, _) in content.dungeons.iter() {
            sweep.normal(dungeon);
            sweep.healers_at_heroic(dungeon);
            sweep.signatures(dungeon);
        }
        sweep.findings
    }

    fn play(&self, trial: &Trial) -> Summary {
        let play = |run| Run::start(&self.content, trial, Seed::numbered(1, run)).map(Run::finish);
        let outcomes: Result<Vec<_>, _> = (0..self.runs).into_par_iter().map(play).collect();
        outcomes.expect("a trial of built-in content starts").into_iter().collect()
    }

    fn wins(&self, trial: &Trial) -> u64 {
        self.play(trial).wins * 100 / self.runs
    }

    fn percentage(&mut self, what: String, figure: u64, band: RangeInclusive<u64>) {
        let band = band.start().saturating_sub(self.slack)..=band.end() + self.slack;
        self.findings.push(Finding { what, figure, band });
    }

    fn normal(&mut self, dungeon: DungeonId) {
        let (name, summary) =
            (self.content.dungeons[dungeon].name.clone(), self.play(&Trial::of(dungeon)));
        self.percentage(format!("{name}: wins, %"), summary.wins * 100 / self.runs, 70..=95);
        self.findings.push(Finding {
            what: format!("{name}: seconds to win"),
            figure: summary.winning_ticks / summary.wins.max(1) / u64::from(Ticks::PER_SECOND),
            band: 8 * 60..=15 * 60,
        });
        for &role in CombatRole::ALL {
            let wins = self.wins(&Trial { without: Some(role), ..Trial::of(dungeon) });
            self.percentage(format!("{name}: wins with no {}, %", role.key()), wins, 0..=19);
        }
        for &role in CombatRole::ALL {
            let classes = || summary.classes.iter().filter(|(class, _)| class.role() == role);
            let wins = lead(classes().map(|(_, tally)| tally.wins * 1_000 / tally.seats));
            let work = lead(classes().map(|(_, tally)| work_of(role, tally)));
            let what = format!("{name}: best {} class over worst", role.key());
            self.percentage(format!("{what} at its work, %"), work, 0..=25);
            if self.runs >= FULL_SWEEP {
                self.percentage(format!("{what} in wins, %"), wins, 0..=25);
            }
        }
    }

    /// The rest of the party plays its best in both, so the healer's choices are all that differs.
    fn healers_at_heroic(&mut self, dungeon: DungeonId) {
        let content = self.content.clone();
        let (name, level) = (&content.dungeons[dungeon].name, content.dungeons[dungeon].level);
        for &class in Class::ALL.iter().filter(|class| class.role() == CombatRole::Healer) {
            let trial = |handicap| Trial {
                difficulty: Difficulty::Heroic,
                style: Style { skill: Skill::BEST, handicap, ..Style::default() },
                with: vec![class],
                ..Trial::of(dungeon)
            };
            let what = format!("{name}, heroic: wins of a {}", class.label());
            self.percentage(format!("{what} who triages, %"), self.wins(&trial(None)), 61..=100);
            let known = content.loadout(class, level).expect("every class is built in").abilities;
            let heals = known.iter().map(|&(id, _)| id).filter(|&id| heals(&content, id));
            let best = heals.map(|id| self.wins(&trial(Some(Handicap::Repeats(id))))).max();
            let best = best.expect("a healer has a heal");
            self.percentage(format!("{what} who repeats one heal, %"), best, 0..=19);
        }
    }

    fn signatures(&mut self, dungeon: DungeonId) {
        let content = self.content.clone();
        for (pack, boss) in content.dungeons[dungeon].bosses(&content) {
            let boss = &content.creatures[boss];
            let ignored = boss.signature.as_ref().map(|signature| signature.ability);
            let [heeding, ignoring] = [None, ignored.map(Handicap::Ignores)].map(|handicap| {
                let style = Style { handicap, ..Style::default() };
                self.wins(&Trial { style, only_pack: Some(pack), ..Trial::of(dungeon) })
            });
            let what = format!("{}: wins ignoring its signature, % of {heeding}%", boss.name);
            self.percentage(what, ignoring * 100 / heeding.max(1), 0..=50);
        }
    }
}

/// For a tank, the damage that is left for a healer to mend. In hundredths, by the second.
fn work_of(role: CombatRole, tally: &ClassTally) -> u64 {
    tally.rate(match role {
        CombatRole::Tank => 100 * tally.damage_taken.saturating_sub(tally.healing),
        CombatRole::Healer => 100 * tally.healing,
        CombatRole::Damage => 100 * tally.damage,
    })
}

/// By how many percent the greatest exceeds the least.
fn lead(figures: impl Iterator<Item = u64>) -> u64 {
    let (least, most) =
        figures.fold((u64::MAX, 0), |(least, most), figure| (least.min(figure), most.max(figure)));
    (most - least) * 100 / least.max(1)
}

/// Whether it mends or shields: at once, over time, or through a summon.
fn heals(content: &ContentPack, ability: AbilityId) -> bool {
    let is_heal = |effect: &Effect| matches!(effect, Effect::Heal(_));
    content.abilities[ability].effects.iter().any(|effect| match *effect {
        Effect::Apply(aura) => {
            let aura = &content.auras[aura];
            aura.absorb.is_some() || aura.proc.is_some() || aura.all_effects().any(is_heal)
        }
        Effect::Summon { creature, .. } => {
            content.creatures[creature].moves.iter().any(|step| heals(content, step.ability))
        }
        _ => is_heal(effect),
    })
}

fn main() -> ExitCode {
    let runs = std::env::args().nth(1).map_or(Some(FULL_SWEEP), |runs| runs.parse().ok());
    let Some(runs) = runs.filter(|runs| (10..=100_000).contains(runs)) else {
        eprintln!("Give a number of runs from 10 to 100000, or nothing for {FULL_SWEEP}.");
        return ExitCode::from(2);
    };
    let findings = Sweep::run(runs, 0);
    findings.iter().for_each(|finding| println!("{finding}"));
    if findings.iter().all(Finding::holds) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

#[test]
fn a_small_sweep_is_near_every_band() {
    let findings = Sweep::run(16, 10);
    let out: Vec<_> = findings.iter().filter(|f| !f.holds()).map(Finding::to_string).collect();
    assert_eq!(out, [""; 0]);
    assert_eq!(findings.len(), 3 * (5 + 3 + 6 + 4));
}
