//! All that a character has earned and chosen.

use std::collections::{BTreeSet, VecDeque};

use api::{
    Code, Refusal,
    limits::{ITEMS, STORM_ABILITIES},
};
use serde::{Deserialize, Serialize};
use terms::{Look, PARTY_SIZE, ResidentId};

use crate::{Book, Item, Outfit, Reward, Wearer, talents::Learned};

/// It is stored as JSON, so a new field needs a default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sheet {
    pub level: u8,
    /// Towards the next level.
    pub experience: u32,
    pub(crate) talents: Learned,
    pub items: Vec<Item>,
    /// Each is rolled as it is earned, and only shown when it is opened.
    pub caches: Vec<Item>,
    pub(crate) last_item: u32,
    pub meter: u32,
    pub(crate) borrowed: Vec<String>,
    pub(crate) storm_abilities: Vec<String>,
    /// The highest milestone beaten, by the size of the party less one.
    pub checkpoints: [u32; PARTY_SIZE],
    /// The latest first.
    pub rewards: VecDeque<Reward>,
}

impl Default for Sheet {
    fn default() -> Self {
        Self {
            level: 1,
            experience: 0,
            talents: Learned::new(),
            items: Vec::new(),
            caches: Vec::new(),
            last_item: 0,
            meter: 0,
            borrowed: Vec::new(),
            storm_abilities: Vec::new(),
            checkpoints: [0; PARTY_SIZE],
            rewards: VecDeque::new(),
        }
    }
}

impl Sheet {
    pub fn worn_by(&self, wearer: Wearer) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(move |item| item.wearer == Some(wearer))
    }

    pub fn look(&self) -> Look {
        Look::of(self.worn_by(Wearer::Own).map(|item| (item.slot, item.rarity)))
    }

    /// Those who wear anything of this character's.
    pub fn outfitted(&self) -> BTreeSet<ResidentId> {
        let residents = self.items.iter().filter_map(|item| match item.wearer? {
            Wearer::Companion(resident) => Some(resident),
            Wearer::Own => None,
        });
        residents.collect()
    }

    pub fn outfit(&self, is_for_storm: bool) -> Outfit {
        Outfit {
            level: self.level,
            talents: self.talents.clone(),
            worn: self.worn_by(Wearer::Own).cloned().collect(),
            borrowed: self.borrowed.clone(),
            storm_abilities: if is_for_storm { self.storm_abilities.clone() } else { Vec::new() },
        }
    }

    fn place_of(&self, item: u32) -> Result<usize, Refusal> {
        self.items
            .iter()
            .position(|it| it.id == item)
            .ok_or_else(|| Refusal::not_found("item").at("item"))
    }

    /// Without a wearer it goes back to the bag, as does whatever it replaces.
    pub fn equip(&mut self, item: u32, wearer: Option<Wearer>) -> Result<&Item, Refusal> {
        let place = self.place_of(item)?;
        let slot = self.items[place].slot;
        let replaced = self.items.iter_mut().filter(|it| it.slot == slot && it.wearer == wearer);
        replaced.for_each(|it| it.wearer = None);
        self.items[place].wearer = wearer;
        Ok(&self.items[place])
    }

    pub fn discard(&mut self, item: u32) -> Result<Item, Refusal> {
        self.place_of(item).map(|place| self.items.remove(place))
    }

    pub fn open_cache(&mut self, cache: u32) -> Result<&Item, Refusal> {
        let place = self.caches.iter().position(|it| it.id == cache);
        let place = place.ok_or_else(|| Refusal::not_found("cache").at("cache"))?;
        if self.items.len() >= ITEMS {
            let words = format!("A character has at most {ITEMS} items. Discard one first.");
            return Err(Refusal::new(Code::LimitReached, words));
        }
        Ok(self.items.push_mut(self.caches.remove(place)))
    }

    pub fn choose_storm_abilities(&mut self, book: &Book, ids: &[String]) -> Result<(), Refusal> {
        let chosen = book.chosen(ids, STORM_ABILITIES)?;
        if !chosen.iter().all(|id| book.storm_abilities.contains(id)) {
            return Err(Refusal::invalid("abilities", "Choose among the Storm's own abilities."));
        }
        self.storm_abilities = book.ids(&chosen);
        Ok(())
    }
}
