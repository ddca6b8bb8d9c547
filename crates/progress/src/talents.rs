//! Talent trees, and what may be learned in them.

use std::collections::{BTreeMap, BTreeSet};

use api::{Code, Refusal};
use combat::content::{ContentPack, Stat};
use serde::Deserialize;
use terms::{Class, Keyword};

use crate::{Book, Sheet};

/// Each tier opens with this many more points in the tiers above it.
const POINTS_A_TIER: u8 = 5;
/// Ranks of an ability, for each rank of a talent that improves it.
pub const RANKS_GAINED: u8 = 2;

/// Ranks, by talent.
pub type Learned = BTreeMap<String, u8>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tree {
    pub name: String,
    pub talents: Vec<Talent>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Talent {
    pub id: String,
    pub name: String,
    pub tier: u8,
    #[serde(default = "one")]
    pub ranks: u8,
    /// At its full rank.
    pub needs: Option<String>,
    /// For each rank.
    #[serde(default)]
    pub stats: BTreeMap<Stat, i16>,
    pub improves: Option<String>,
    pub passive: Option<String>,
    pub grants: Option<String>,
}

fn one() -> u8 {
    1
}

impl Talent {
    pub fn rank(&self, learned: &Learned) -> u8 {
        learned.get(&self.id).map_or(0, |&rank| rank.min(self.ranks))
    }
}

impl Tree {
    /// In the tiers above `tier`.
    pub fn spent(&self, learned: &Learned, tier: u8) -> u8 {
        self.talents.iter().filter(|it| it.tier < tier).map(|it| it.rank(learned)).sum()
    }

    pub fn lock(&self, talent: &Talent, learned: &Learned) -> Option<String> {
        let points = POINTS_A_TIER * (talent.tier - 1);
        let needed = self.talents.iter().find(|it| Some(&it.id) == talent.needs.as_ref());
        if self.spent(learned, talent.tier) < points {
            return Some(format!("Needs {points} points in the tiers above."));
        }
        needed
            .filter(|it| it.rank(learned) < it.ranks)
            .map(|it| format!("Needs {} at its full rank.", it.name))
    }
}

pub fn check(content: &ContentPack, trees: &BTreeMap<Class, [Tree; 2]>) -> Result<(), String> {
    let mut ids = BTreeSet::new();
    for &class in Class::ALL {
        let both = trees.get(&class).ok_or_else(|| format!("{} has no trees", class.key()))?;
        let own = content.class(class).map_or(&[][..], |sheet| &sheet.abilities);
        for (tree, talent) in
            both.iter().flat_map(|tree| tree.talents.iter().map(move |it| (tree, it)))
        {
            let Talent { id, tier, ranks, needs, stats, improves, passive, grants, .. } = talent;
            let is_above =
                |needed: &String| tree.talents.iter().any(|it| it.id == *needed && it.tier < *tier);
            let is_own =
                |id: &String| content.abilities.find(id).is_some_and(|it| own.contains(&it));
            let faults = [
                (!ids.insert(id), "its id is used twice"),
                (
                    !(1..=6).contains(tier) || !(1..=5).contains(ranks),
                    "`tier` is from 1 to 6, and `ranks` from 1 to 5",
                ),
                (!needs.as_ref().is_none_or(is_above), "it `needs` no talent above it in its tree"),
                (!improves.as_ref().is_none_or(is_own), "it `improves` no ability of its class"),
                (
                    passive.as_ref().is_some_and(|id| content.auras.find(id).is_none()),
                    "its `passive` is no aura",
                ),
                (
                    grants.as_ref().is_some_and(|id| content.abilities.find(id).is_none()),
                    "it `grants` no ability",
                ),
                (
                    stats.is_empty()
                        && improves.as_ref().or(passive.as_ref()).or(grants.as_ref()).is_none(),
                    "it does nothing",
                ),
            ];
            if let Some((_, cause)) = faults.into_iter().find(|(is_so, _)| *is_so) {
                return Err(format!("{id}: {cause}"));
            }
        }
    }
    Ok(())
}

impl Sheet {
    /// One comes with each level. Those in a talent that is no more are free again.
    pub fn points(&self, book: &Book, class: Class) -> u8 {
        let spent: u8 =
            book.trees_of(class).iter().map(|tree| tree.spent(&self.talents, u8::MAX)).sum();
        (self.level - 1).saturating_sub(spent)
    }

    /// Raises it by one, to `wanted`. Returns its name.
    pub fn learn(
        &mut self,
        book: &Book,
        class: Class,
        id: &str,
        wanted: Option<u8>,
    ) -> Result<String, Refusal> {
        let mut all = book
            .trees_of(class)
            .iter()
            .flat_map(|tree| tree.talents.iter().map(move |it| (tree, it)));
        let found = all.find(|(_, talent)| talent.id.eq_ignore_ascii_case(id.trim()));
        let (tree, talent) = found.ok_or_else(|| Refusal::not_found("talent").at("talent"))?;
        let (rank, name) = (talent.rank(&self.talents), talent.name.clone());
        let refuse = |words: String| Err(Refusal::new(Code::WrongState, words).at("talent"));
        match wanted.unwrap_or(rank + 1) {
            wanted if (1..=rank).contains(&wanted) => return Ok(name),
            _ if rank == talent.ranks => return refuse(format!("{name} is at its full rank.")),
            wanted if wanted != rank + 1 => {
                return Err(Refusal::invalid("rank", format!("The next rank is {}.", rank + 1)));
            }
            _ if let Some(lock) = tree.lock(talent, &self.talents) => return refuse(lock),
            _ if self.points(book, class) == 0 => {
                return refuse("There is no point to spend. Each level brings one.".into());
            }
            _ => {}
        }
        self.talents.insert(talent.id.clone(), rank + 1);
        Ok(name)
    }

    pub fn reset_talents(&mut self) {
        self.talents.clear();
    }
}
