//! What someone takes into one run, and the loadout that a fight is given for it.

use combat::{
    content::{Loadout, Stat},
    percent_of,
};
use serde::{Deserialize, Serialize};
use terms::{Class, LEVEL_CAP, Look};

use crate::{
    Book, Item,
    talents::{Learned, RANKS_GAINED},
};

/// It is stored with the run as JSON, so a new field needs a default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Outfit {
    /// It decides abilities and ranks. Attributes follow the fight's level.
    pub level: u8,
    pub talents: Learned,
    pub worn: Vec<Item>,
    pub borrowed: Vec<String>,
    pub storm_abilities: Vec<String>,
}

/// A class's power at a level with nothing on. Health, and all that enemies have, keep pace with it.
pub fn strength_at(level: u16) -> u32 {
    4 * (u32::from(level) + 4)
}

impl Outfit {
    pub fn bare(level: u8) -> Self {
        Self { level, ..Self::default() }
    }

    pub fn look(&self) -> Look {
        Look::of(self.worn.iter().map(|item| (item.slot, item.rarity)))
    }

    /// Whatever the content no longer has is left out. `None` if it lacks the class.
    pub fn loadout(&self, book: &Book, class: Class, fight_level: u8) -> Option<Loadout> {
        let content = &book.content;
        let abilities = content.loadout(class, self.level)?.abilities;
        let mut loadout = Loadout { abilities, ..content.loadout(class, fight_level)? };
        let bare = loadout.stats;
        for talent in book.trees_of(class).iter().flat_map(|tree| &tree.talents) {
            let rank = talent.rank(&self.talents);
            if rank == 0 {
                continue;
            }
            for (&stat, &each) in &talent.stats {
                let points = i32::from(each) * i32::from(rank);
                // Rounded up, or a first rank could give nothing at a low level.
                loadout.stats[stat] +=
                    if is_amount(stat) { (bare[stat] * points + 99) / 100 } else { points };
            }
            let improved = talent.improves.as_ref().and_then(|id| content.abilities.find(id));
            let known = loadout.abilities.iter_mut().filter(|(id, _)| Some(*id) == improved);
            known.for_each(|(_, known)| *known += RANKS_GAINED * rank);
            loadout.passives.extend(talent.passive.as_ref().and_then(|id| content.auras.find(id)));
            loadout.abilities.extend(
                talent.grants.as_ref().and_then(|id| Some((content.abilities.find(id)?, 1))),
            );
        }
        for item in &self.worn {
            // Gear from above the fight's level is brought down to it.
            let [fight, own] =
                [fight_level.into(), item.level.min(LEVEL_CAP.into())].map(strength_at);
            let share = (100 * fight / own).min(100) as i32;
            for (&stat, &amount) in &item.stats {
                loadout.stats[stat] +=
                    if is_amount(stat) { percent_of(amount, share) } else { amount };
            }
        }
        self.add_borrowed(book, &mut loadout);
        let of_storm = self.storm_abilities.iter().filter_map(|id| content.abilities.find(id));
        loadout.abilities.extend(of_storm.map(|id| (id, 1)));
        Some(loadout)
    }

    /// At their first rank, with their class's pool if they need one that the borrower lacks.
    fn add_borrowed(&self, book: &Book, loadout: &mut Loadout) {
        let content = &book.content;
        for id in self.borrowed.iter().filter_map(|id| content.abilities.find(id)) {
            let Some(lender) =
                book.lender_of(id).and_then(|class| content.loadout(class, loadout.level))
            else {
                continue;
            };
            let is_lacking = |pool: &_| loadout.pools.iter().all(|held| held.pool != *pool);
            let lacking = content.abilities[id].cost.pool.filter(is_lacking);
            loadout.pools.extend(lender.pools.into_iter().filter(|it| Some(it.pool) == lacking));
            loadout.abilities.push((id, 1));
        }
    }
}

pub(crate) fn is_amount(stat: Stat) -> bool {
    matches!(stat, Stat::Health | Stat::Power)
}
