//! Ranks memories by relevance, importance and recency, each worth up to one.

use std::collections::BTreeSet;

use society::Memory;
use terms::{RealmTime, name_key};

/// What is left of a memory's recency after an hour.
const RECENCY_KEPT: f64 = 0.99;
/// So that "quests" and "questing" find "quest".
const ENDINGS: [&str; 3] = ["ing", "ed", "s"];
const FILLERS: &str = "the and you your for with that this what how was were are did does have has had \
    not but who why when where about from they them there our any can will would tell remember";

pub struct Recalled<'a> {
    pub memory: &'a Memory,
    pub text: String,
    /// Whoever is asking is in it.
    pub is_shared: bool,
    /// How many of the query's words it has.
    pub matches: usize,
}

pub fn stems(text: &str) -> BTreeSet<String> {
    let (folded, mut stems) = (name_key(text), BTreeSet::new());
    for word in folded.split(|c: char| !c.is_alphanumeric()) {
        // Scripts from here up are written without spaces, so each character stands for a word.
        if word.contains(|c| c >= '\u{2e80}') {
            stems.extend(word.chars().map(String::from));
        } else if word.chars().count() > 2 && !FILLERS.split_whitespace().any(|it| it == word) {
            let stem = ENDINGS.iter().find_map(|ending| word.strip_suffix(ending));
            stems.insert(stem.filter(|stem| stem.len() > 2).unwrap_or(word).to_owned());
        }
    }
    stems
}

/// The best first. Half of relevance is having been there, if anyone asking was.
pub fn rank<'a>(mut memories: Vec<Recalled<'a>>, query: &str, now: RealmTime) -> Vec<Recalled<'a>> {
    let wanted = stems(query);
    memories.iter_mut().for_each(|it| it.matches = stems(&it.text).intersection(&wanted).count());
    let most_matches = memories.iter().map(|it| it.matches).max().unwrap_or(0).max(1);
    let sharing = if memories.iter().any(|it| it.is_shared) { 0.5 } else { 0.0 };
    let score = |it: &Recalled| {
        let relevance = (1.0 - sharing) * it.matches as f64 / most_matches as f64
            + sharing * f64::from(u8::from(it.is_shared));
        let hours = now.since(it.memory.at) as f64 / RealmTime::HOUR as f64;
        relevance + f64::from(it.memory.importance) / 10.0 + RECENCY_KEPT.powf(hours)
    };
    memories.sort_by(|one, other| {
        score(other).total_cmp(&score(one)).then(other.memory.id.cmp(&one.memory.id))
    });
    memories
}

#[cfg(test)]
mod tests {
    use society::Recollection;
    use terms::MemoryId;

    use super::*;

    /// Each is its text, its importance and its age in hours.
    fn best(query: &str, memories: &[(&str, u8, u64)]) -> String {
        let now = RealmTime(1_000 * RealmTime::HOUR);
        let kept: Vec<_> = (memories.iter().zip(1..))
            .map(|(&(_, importance, hours), id)| Memory {
                id: MemoryId(id),
                at: RealmTime(now.0 - hours * RealmTime::HOUR),
                importance,
                what: Recollection::LevelledUp { level: 2 },
            })
            .collect();
        let recalled = kept.iter().zip(memories).map(|(memory, (text, ..))| Recalled {
            memory,
            text: text.to_string(),
            is_shared: false,
            matches: 0,
        });
        rank(recalled.collect(), query, now).remove(0).text
    }

    #[test]
    fn relevance_outweighs_a_little_importance_and_a_few_days() {
        let memories =
            [("Slew a bog wight.", 4, 48), ("Sold salt in 盐港.", 2, 0), ("Joined a guild.", 6, 0)];
        assert_eq!(best("Tell me about the WIGHTS", &memories), "Slew a bog wight.");
        assert_eq!(best("盐港怎么样", &memories), "Sold salt in 盐港.");
        assert!(stems("Hello again").is_disjoint(&stems("Stood against it")));
        assert_eq!(best("How are you?", &memories), "Joined a guild.");
    }

    #[test]
    fn recency_loses_a_hundredth_an_hour() {
        // 0.99 to the 10th is just over 0.9, and to the 11th just under.
        assert_eq!(best("", &[("old", 6, 10), ("new", 5, 0)]), "old");
        assert_eq!(best("", &[("old", 6, 11), ("new", 5, 0)]), "new");
    }
}
