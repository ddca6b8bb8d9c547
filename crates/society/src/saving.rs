//! The parts in which a society is saved, and which of them have changed.
//!
//! Encoding them is the caller's business. Who is online and where is not among them: the world
//! says that again before the next round.

use std::{collections::BTreeSet, sync::Arc};

use serde::{Deserialize, Serialize};
use terms::{DirectionId, GuildId, HomeId, PartyId, ProposalId, RealmTime, RecipeId, ResidentId};

use crate::{
    Capabilities, Direction, Feat, Guild, Hardcore, Home, Ledger, Memories, Page, Party,
    Population, Proposal, Recipe, Relationships, Resident, Setting, Society, Switches, Tally,
    society::slot,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Resident(ResidentId),
    Memories(ResidentId),
    Relationships(ResidentId),
    Recipe(RecipeId),
    Party(PartyId),
    Guild(GuildId),
    /// Never a routine one; see [`Society::routine_proposals`].
    Proposal(ProposalId),
    LedgerPage(u64),
    Firsts,
    Direction(DirectionId),
    Home(HomeId),
    Population,
    Hardcore,
}

/// The clock, counters and switches. It changes with every tick, so it is never marked.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Common {
    pub(crate) seed: u64,
    pub(crate) now: RealmTime,
    pub(crate) roster_at: Option<RealmTime>,
    pub switches: Switches,
    pub(crate) tally: Tally,
    pub(crate) last_event: u64,
    pub(crate) last_proposal: u64,
    pub(crate) last_party: u32,
    pub(crate) last_guild: u32,
    pub(crate) last_direction: u32,
    pub(crate) last_home: u32,
}

/// A set that is cheap to add to.
#[derive(Debug)]
pub struct Dirty<T> {
    marks: Vec<T>,
    distinct: usize,
}

impl<T> Default for Dirty<T> {
    fn default() -> Self {
        Self { marks: Vec::new(), distinct: 0 }
    }
}

impl<T: Ord> Dirty<T> {
    pub fn mark(&mut self, changed: T) {
        self.marks.push(changed);
        if self.marks.len() > 2 * self.distinct + (1 << 16) {
            self.compact();
        }
    }

    /// Sorted, each once.
    pub fn take(&mut self) -> Vec<T> {
        self.compact();
        std::mem::take(self).marks
    }

    pub fn clear(&mut self) {
        self.marks.clear();
        self.distinct = 0;
    }

    fn compact(&mut self) {
        self.marks.sort_unstable();
        self.marks.dedup();
        self.distinct = self.marks.len();
    }
}

/// Everything that was saved, in any order.
#[derive(Debug, Default)]
pub struct Saved {
    pub common: Common,
    pub residents: Vec<Resident>,
    pub memories: Vec<(ResidentId, Memories)>,
    pub relationships: Vec<(ResidentId, Relationships)>,
    pub recipes: Vec<Recipe>,
    pub parties: Vec<Party>,
    pub guilds: Vec<Guild>,
    /// Listed and routine alike.
    pub proposals: Vec<Proposal>,
    pub ledger: Vec<(u64, Page)>,
    pub firsts: BTreeSet<Feat>,
    pub directions: Vec<Direction>,
    pub homes: Vec<Home>,
    pub population: Population,
    pub hardcore: Hardcore,
}

/// Saved parts that do not fit together.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is missing or damaged")]
pub struct Inconsistency(pub String);

fn require(holds: bool, what: impl FnOnce() -> String) -> Result<(), Inconsistency> {
    if holds { Ok(()) } else { Err(Inconsistency(what())) }
}

/// Puts `items` in order of id, and checks that they are exactly the ids from 1 to `count`.
fn dense<T>(
    mut items: Vec<T>,
    count: usize,
    what: &str,
    id: impl Fn(&T) -> u32,
) -> Result<Vec<T>, Inconsistency> {
    items.sort_by_cached_key(&id);
    for index in 0..count.max(items.len()) {
        let fits = index < count && items.get(index).is_some_and(|item| slot(id(item)) == index);
        require(fits, || format!("{what} {}", index + 1))?;
    }
    Ok(items)
}

impl Society {
    pub fn restore(
        setting: Arc<Setting>,
        capabilities: Capabilities,
        saved: Saved,
    ) -> Result<Self, Inconsistency> {
        let count = saved.residents.len().max(saved.memories.len());
        let residents = dense(saved.residents, count, "resident", |resident| resident.id.0)?;
        let memories = dense(saved.memories, count, "the memory list of resident", |(id, _)| id.0)?;
        let relationships =
            dense(saved.relationships, count, "the relationship list of resident", |(id, _)| id.0)?;
        let recipe_count = saved.recipes.len();
        let (pending, settled) = (saved.proposals.into_iter())
            .map(|proposal| (proposal.id, proposal))
            .partition(|(_, proposal)| proposal.settled_at.is_none());
        let mut society = Self {
            common: saved.common,
            name_keys: residents.iter().map(|resident| resident.name.key()).collect(),
            residents,
            memories: memories.into_iter().map(|(_, list)| list).collect(),
            relationships: relationships.into_iter().map(|(_, list)| list).collect(),
            recipes: dense(saved.recipes, recipe_count, "recipe", |recipe| recipe.id.0)?,
            parties: saved.parties.into_iter().map(|party| (party.id, party)).collect(),
            guilds: saved.guilds.into_iter().map(|guild| (guild.id, guild)).collect(),
            pending,
            settled,
            firsts: saved.firsts,
            ledger: Ledger::restore(saved.ledger),
            directions: saved.directions.into_iter().map(|it| (it.id, it)).collect(),
            homes: saved.homes.into_iter().map(|home| (home.id, home)).collect(),
            population: saved.population,
            hardcore: saved.hardcore,
            ..Self::new(setting, capabilities, 0)
        };
        society.presence.make_room(count);
        society.check_references()?;
        Ok(society)
    }

    fn check_references(&self) -> Result<(), Inconsistency> {
        for Resident { recipe, party, guild, dwelling, .. } in &self.residents {
            let version = self.recipe(recipe.id).and_then(|found| found.at_version(recipe.version));
            require(version.is_some(), || format!("recipe {}", recipe.id))?;
            if let Some(id) = party {
                let party = self.party(*id).filter(|party| party.members.len() >= 2);
                require(party.is_some(), || format!("party {id}"))?;
            }
            if let Some(id) = guild {
                require(self.guild(*id).is_some(), || format!("guild {id}"))?;
            }
            if let Some(id) = dwelling {
                require(self.home(*id).is_some(), || format!("home {id}"))?;
            }
        }
        let members = (self.parties().flat_map(Party::characters))
            .chain(self.guilds().flat_map(|guild| guild.members.iter().copied()))
            .filter_map(|who| who.resident());
        members
            .chain(self.homes.values().flat_map(|home| home.occupants.iter().copied()))
            .chain(self.directions.values().flat_map(|it| it.cast.iter().map(|role| role.resident)))
            .chain(self.pending.values().flat_map(|proposal| proposal.action.residents()))
            .try_for_each(|id| require(self.resident(id).is_some(), || format!("resident {id}")))
    }

    /// The parts that changed, appeared or went since the last call.
    pub fn take_dirty(&mut self) -> Vec<Part> {
        self.dirty.take()
    }

    pub fn forget_dirty(&mut self) {
        self.dirty.clear();
    }

    pub fn all_parts(&self) -> Vec<Part> {
        let of_resident = |id| [Part::Resident(id), Part::Memories(id), Part::Relationships(id)];
        (self.residents.iter().flat_map(|resident| of_resident(resident.id)))
            .chain(self.recipes.iter().map(|recipe| Part::Recipe(recipe.id)))
            .chain(self.parties.keys().copied().map(Part::Party))
            .chain(self.guilds.keys().copied().map(Part::Guild))
            .chain(self.proposals().map(|proposal| Part::Proposal(proposal.id)))
            .chain(self.ledger.page_numbers().map(Part::LedgerPage))
            .chain(self.directions.keys().copied().map(Part::Direction))
            .chain(self.homes.keys().copied().map(Part::Home))
            .chain((self.population != Population::default()).then_some(Part::Population))
            .chain((self.hardcore != Hardcore::default()).then_some(Part::Hardcore))
            .chain([Part::Firsts])
            .collect()
    }

    pub fn common(&self) -> &Common {
        &self.common
    }

    /// Those still pending. They last a moment, so they are best saved along with [`Common`].
    pub fn routine_proposals(&self) -> impl Iterator<Item = &Proposal> {
        self.pending.values().filter(|proposal| proposal.action.is_routine())
    }

    pub fn ledger_page(&self, number: u64) -> Option<&Page> {
        self.ledger.page(number)
    }

    pub fn firsts(&self) -> &BTreeSet<Feat> {
        &self.firsts
    }
}
