//! Names that a game server tells us while a realm runs.

use std::{
    collections::BTreeMap,
    sync::{PoisonError, RwLock},
};

use terms::{FoeId, QuestId};

const MOST_NAMES: usize = 50_000;
const LONGEST_NAME: usize = 100;

#[derive(Debug, Default)]
pub(super) struct Glossary {
    pub foes: Names<FoeId>,
    pub quests: Names<QuestId>,
}

#[derive(Debug)]
pub(super) struct Names<Id>(RwLock<BTreeMap<Id, String>>);

impl<Id> Default for Names<Id> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<Id: Ord> Names<Id> {
    /// Whether anything changed. A blank name is ignored, as is a new id once the list is full.
    pub fn learn(&self, id: Id, name: &str) -> bool {
        let name: String = name.trim().chars().take(LONGEST_NAME).collect();
        let mut names = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let is_news = !name.is_empty()
            && names.get(&id).map_or(names.len() < MOST_NAMES, |known| *known != name);
        if is_news {
            names.insert(id, name);
        }
        is_news
    }

    pub fn get(&self, id: Id) -> Option<String> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).get(&id).cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::atlas::Atlas;

    #[test]
    fn clones_share_what_is_learnt_and_content_comes_first() {
        let atlas = Atlas::built_in().unwrap();
        let clone = atlas.clone();
        assert_eq!(clone.foe_name(FoeId(90_000)), None);
        assert!(atlas.learn_foe(FoeId(90_000), "Hogger"));
        assert!(!atlas.learn_foe(FoeId(90_000), "Hogger"));
        assert!(!atlas.learn_foe(FoeId(90_000), " "));
        assert_eq!(clone.foe_name(FoeId(90_000)).unwrap(), "Hogger");

        let quest = atlas.quests().next().unwrap();
        atlas.learn_quest(quest.id, "Another Title");
        assert_eq!(clone.quest_title(quest.id).unwrap(), quest.title);
    }

    #[test]
    fn a_full_list_still_takes_corrections_and_long_names_are_cut() {
        let names = Names::default();
        assert!((0..MOST_NAMES).all(|id| names.learn(id, "a wolf")));
        assert!(!names.learn(MOST_NAMES, "a boar"));
        assert!(names.learn(0, &"é".repeat(300)));
        assert_eq!(names.get(0).unwrap(), "é".repeat(LONGEST_NAME));
    }
}
