//! What a boss gives. The caller sees to it that each kill is granted once.

use api::limits::ITEMS;
use combat::Seed;
use serde::{Deserialize, Serialize};
use terms::{Keyword, LEVEL_CAP, RunId};

use crate::{Book, Item, Sheet, items::Odds};

const FULL_METER: u32 = 100;
const MOST_CACHES: usize = 200;
const REWARDS_KEPT: usize = 12;
const HIGHEST_ITEM: u32 = 1_000;
const USUAL_ODDS: Odds = [45, 35, 17, 3];
const BETTER_ODDS: Odds = [0, 50, 40, 10];
const CACHE_ODDS: Odds = [0, 0, 75, 25];

pub struct Kill<'a> {
    pub run: RunId,
    pub boss: &'a str,
    /// The run's own, which nobody knows.
    pub seed: Seed,
    /// Tells this character's share of this kill from every other under that seed.
    pub occasion: String,
    /// Heroic, or a milestone.
    pub is_hard: bool,
    /// The level of the Storm.
    pub storm: Option<u32>,
    /// The size of the party, if it earns a checkpoint.
    pub checkpoint_for: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reward {
    pub run: RunId,
    pub words: String,
}

/// To go from `level` to the next. `None` at the cap.
pub fn experience_for(level: u8) -> Option<u32> {
    (level < LEVEL_CAP).then(|| 50 * (u32::from(level) + 1))
}

impl Sheet {
    pub fn grant(&mut self, book: &Book, kill: &Kill<'_>) {
        let mut gains = self.gain_experience(kill);
        let depth = kill.storm.filter(|_| self.level == LEVEL_CAP).unwrap_or(0);
        let level = (u32::from(self.level) + depth).min(HIGHEST_ITEM) as u16;
        let roll = |what: &str, odds| {
            book.words.roll(kill.seed, &format!("{} {what}", kill.occasion), level, odds)
        };

        let item = self.numbered(roll("drop", if kill.is_hard { BETTER_ODDS } else { USUAL_ODDS }));
        if self.items.len() < ITEMS {
            gains.push(format!("{} ({})", item.name, item.rarity.label().to_lowercase()));
            self.items.push(item);
        } else if self.caches.len() < MOST_CACHES {
            gains.push("a cache, since the bag is full".to_owned());
            self.caches.push(item);
        } else {
            gains.push(format!("no item, since the bag is full and {MOST_CACHES} caches wait"));
        }
        if let Some(storm) = kill.storm {
            let filled = (20 + 2 * storm.min(15)) * if kill.is_hard { 2 } else { 1 };
            self.meter = (self.meter + filled).min(2 * FULL_METER);
            if self.meter >= FULL_METER && self.caches.len() < MOST_CACHES {
                self.meter -= FULL_METER;
                let cache = self.numbered(roll("cache", CACHE_ODDS));
                self.caches.push(cache);
                gains.push("a Storm cache".to_owned());
            }
            let held =
                kill.checkpoint_for.and_then(|size| self.checkpoints.get_mut(size.checked_sub(1)?));
            if let Some(held) = held.filter(|held| **held < storm) {
                *held = storm;
                gains.push(format!("a checkpoint at level {storm}"));
            }
        }
        self.rewards.truncate(REWARDS_KEPT - 1);
        self.rewards.push_front(Reward {
            run: kill.run,
            words: format!("{}: {}.", kill.boss, gains.join(", ")),
        });
    }

    /// It goes by the character's own level, so being carried by a friend is no short cut.
    fn gain_experience(&mut self, kill: &Kill<'_>) -> Vec<String> {
        let (before, percent) =
            (self.level, 100 + 25 * u32::from(kill.is_hard) + 3 * kill.storm.unwrap_or(0).min(25));
        let Some(_) = experience_for(before) else { return Vec::new() };
        let gained = (150 + 15 * u32::from(before)) * percent / 100;
        self.experience += gained;
        while let Some(needed) =
            experience_for(self.level).filter(|&needed| needed <= self.experience)
        {
            (self.level, self.experience) = (self.level + 1, self.experience - needed);
        }
        if self.level == LEVEL_CAP {
            self.experience = 0;
        }
        let level = (self.level > before).then(|| format!("level {}", self.level));
        [format!("{gained} experience")].into_iter().chain(level).collect()
    }

    fn numbered(&mut self, item: Item) -> Item {
        self.last_item += 1;
        Item { id: self.last_item, ..item }
    }
}
