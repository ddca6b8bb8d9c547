//! How a set of runs went, for a script and for a person.

use std::{cmp::Reverse, time::Duration};

use combat::{
    Ticks,
    content::{AbilityId, ContentPack, CreatureId},
    trial::{BossTally, Summary, Trial},
};
use serde_json::{Value, json};
use terms::Keyword;

use super::table::Table;

const KILLERS_LISTED: usize = 5;

pub struct Report<'a> {
    pub content: &'a ContentPack,
    pub trial: &'a Trial,
    pub summary: Summary,
    pub took: Duration,
}

fn seconds(ticks: u64) -> u64 {
    ticks / u64::from(Ticks::PER_SECOND)
}

/// The mean of `count` spans, if there were any.
fn mean_seconds(ticks: u64, count: u64) -> Option<u64> {
    ticks.checked_div(count).map(seconds)
}

fn clock(seconds: Option<u64>) -> String {
    seconds.map_or("-".to_owned(), |seconds| format!("{}:{:02}", seconds / 60, seconds % 60))
}

fn percent(part: u64, whole: u64) -> String {
    format!("{}%", (part * 100 + whole / 2) / whole.max(1))
}

impl Report<'_> {
    /// Those that were met, in the dungeon's order.
    fn bosses(&self) -> impl Iterator<Item = (CreatureId, &BossTally)> {
        let bosses = self.content.dungeons[self.trial.dungeon].bosses(self.content);
        bosses.filter_map(|(_, boss)| Some((boss, self.summary.bosses.get(&boss)?)))
    }

    /// The deadliest first.
    fn killers(&self) -> Vec<(AbilityId, u64)> {
        let mut killers = Vec::from_iter(self.summary.killed_by.clone());
        killers.sort_by_key(|&(_, deaths)| Reverse(deaths));
        killers
    }

    pub fn json(&self) -> Value {
        let (content, summary) = (self.content, &self.summary);
        let classes = summary.classes.iter().map(|(class, tally)| {
            json!({
                "class": class,
                "role": class.role(),
                "seats": tally.seats,
                "wins": tally.wins,
                "deaths": tally.deaths,
                "damage": tally.damage,
                "healing": tally.healing,
                "overheal": tally.overheal,
                "damage_taken": tally.damage_taken,
                "combat_seconds": seconds(tally.combat_ticks),
            })
        });
        let bosses = self.bosses().map(|(boss, tally)| {
            json!({
                "id": content.creatures.id(boss),
                "pulls": tally.pulls,
                "kills": tally.kills,
                "seconds_to_kill": mean_seconds(tally.ticks, tally.kills),
            })
        });
        let killers = self.killers().into_iter().map(|(ability, deaths)| {
            json!({ "ability": content.abilities.id(ability), "deaths": deaths })
        });
        json!({
            "dungeon": content.dungeons.id(self.trial.dungeon),
            "difficulty": self.trial.difficulty,
            "pack": content.hash(),
            "digest": summary.digest,
            "runs": summary.runs,
            "wins": summary.wins,
            "wipes": summary.wipes,
            "timeouts": summary.stuck_at.values().sum::<u64>(),
            "deaths": summary.deaths(),
            "simulated_seconds": seconds(summary.ticks),
            "combat_seconds": seconds(summary.combat_ticks),
            "seconds_to_win": mean_seconds(summary.winning_ticks, summary.wins),
            "classes": Vec::from_iter(classes),
            "bosses": Vec::from_iter(bosses),
            "killed_by": Vec::from_iter(killers),
        })
    }

    pub fn text(&self) -> String {
        let (trial, summary) = (self.trial, &self.summary);
        let played = seconds(summary.ticks);
        let killers =
            self.killers().into_iter().take(KILLERS_LISTED).map(|(ability, deaths)| {
                format!("{} {deaths}", self.content.abilities[ability].name)
            });
        let stuck =
            summary.stuck_at.iter().map(|(pack, runs)| format!("{runs} at pack {}", pack + 1));
        let lines = [
            (
                "wins",
                format!(
                    "{} of {} ({})",
                    summary.wins,
                    summary.runs,
                    percent(summary.wins, summary.runs)
                ),
            ),
            ("time to win", clock(mean_seconds(summary.winning_ticks, summary.wins))),
            ("in combat", percent(summary.combat_ticks, summary.ticks)),
            ("wipes", summary.wipes.to_string()),
            ("out of time", Vec::from_iter(stuck).join(", ")),
            ("deaths", summary.deaths().to_string()),
            ("killed by", Vec::from_iter(killers).join(", ")),
            ("simulated", format!("{played} s in {:.1} s", self.took.as_secs_f64())),
            ("digest", summary.digest.clone()),
        ];
        let lines = lines.iter().filter(|(_, figure)| !figure.is_empty());
        let lines = Vec::from_iter(lines.map(|(name, figure)| format!("{name:<13}{figure}")));
        format!(
            "{}, {}, skill {}\n\n{}\n\n{}\n\n{}",
            self.content.dungeons[trial.dungeon].name,
            trial.difficulty.key(),
            trial.style.skill.dial(),
            lines.join("\n"),
            self.by_class(),
            self.by_boss()
        )
    }

    /// Rates are by the second in combat.
    fn by_class(&self) -> Table {
        let mut table = Table::new(&[
            "class",
            "seats",
            "wins",
            "deaths",
            "damage/s",
            "healing/s",
            "overheal",
            "taken/s",
        ]);
        for (class, tally) in &self.summary.classes {
            table.row(&[
                &class.label(),
                &tally.seats,
                &percent(tally.wins, tally.seats),
                &tally.deaths,
                &tally.rate(tally.damage),
                &tally.rate(tally.healing),
                &percent(tally.overheal, tally.healing + tally.overheal),
                &tally.rate(tally.damage_taken),
            ]);
        }
        table
    }

    fn by_boss(&self) -> Table {
        let mut table = Table::new(&["boss", "pulls", "kills", "time to kill"]);
        for (boss, tally) in self.bosses() {
            let time = clock(mean_seconds(tally.ticks, tally.kills));
            table.row(&[&self.content.creatures[boss].name, &tally.pulls, &tally.kills, &time]);
        }
        table
    }
}
