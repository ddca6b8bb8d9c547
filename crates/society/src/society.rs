//! The state of a society, how it is read, and the two calls that drive it.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};
use terms::{
    CharacterId, DirectionId, EventId, GuildId, HomeId, PartyId, ProposalId, RealmTime, RecipeId,
    ResidentId, ZoneId,
};

use crate::{
    Capabilities, Common, Dice, Direction, Dirty, Event, Feat, Guild, Happening, Hardcore, Home,
    Ledger, Memories, Part, Party, Population, Presence, Proposal, ROUND, Readiness, Recipe,
    RecipeDraft, Recollection, Reins, Relationships, Report, Resident, Setting, TrustChange,
};

pub struct Society {
    pub(crate) setting: Arc<Setting>,
    pub(crate) capabilities: Capabilities,
    pub(crate) common: Common,
    // These three, and `recipes`, are indexed by id less one.
    pub(crate) residents: Vec<Resident>,
    pub(crate) memories: Vec<Memories>,
    pub(crate) relationships: Vec<Relationships>,
    pub(crate) recipes: Vec<Recipe>,
    pub(crate) parties: BTreeMap<PartyId, Party>,
    pub(crate) guilds: BTreeMap<GuildId, Guild>,
    pub(crate) pending: BTreeMap<ProposalId, Proposal>,
    pub(crate) settled: BTreeMap<ProposalId, Proposal>,
    pub(crate) firsts: BTreeSet<Feat>,
    pub(crate) ledger: Ledger,
    pub(crate) directions: BTreeMap<DirectionId, Direction>,
    pub(crate) homes: BTreeMap<HomeId, Home>,
    pub(crate) population: Population,
    pub(crate) hardcore: Hardcore,

    // The rest is never saved.
    pub(crate) name_keys: BTreeSet<String>,
    pub(crate) presence: Presence,
    pub(crate) reins: BTreeMap<ResidentId, Reins>,
    /// By id less one; `None` where it is out of date.
    pub(crate) readiness: Vec<Option<Readiness>>,
    /// Proposals up to this one have been handed out.
    pub(crate) sent: ProposalId,
    pub(crate) events: Vec<Event>,
    /// Those who have died since a newcomer was last asked for.
    pub(crate) vacancies: Vec<ResidentId>,
    pub(crate) dirty: Dirty<Part>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Switches {
    /// While it is off nobody is invited, but parties that have drifted apart still end.
    pub automatic_parties: bool,
    pub guild_recruitment: bool,
}

impl Default for Switches {
    fn default() -> Self {
        Self { automatic_parties: true, guild_recruitment: true }
    }
}

/// Counts since the realm was founded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    pub parties_formed: u64,
    pub invitations_declined: u64,
    pub guild_recruits: u64,
    pub conversations: u64,
    /// One for each resident who finished.
    pub quests_completed: u64,
}

/// Ids count from 1, so 0 wraps to an index that nothing has.
pub(crate) fn slot(id: u32) -> usize {
    id.wrapping_sub(1) as usize
}

impl Society {
    /// With no residents and no recipes, at the start of the first day.
    pub fn new(setting: Arc<Setting>, capabilities: Capabilities, seed: u64) -> Self {
        Self {
            setting,
            capabilities,
            common: Common { seed, ..Common::default() },
            residents: Vec::new(),
            memories: Vec::new(),
            relationships: Vec::new(),
            recipes: Vec::new(),
            parties: BTreeMap::new(),
            guilds: BTreeMap::new(),
            pending: BTreeMap::new(),
            settled: BTreeMap::new(),
            firsts: BTreeSet::new(),
            ledger: Ledger::default(),
            directions: BTreeMap::new(),
            homes: BTreeMap::new(),
            population: Population::default(),
            hardcore: Hardcore::default(),
            name_keys: BTreeSet::new(),
            presence: Presence::default(),
            reins: BTreeMap::new(),
            readiness: Vec::new(),
            sent: ProposalId(0),
            events: Vec::new(),
            vacancies: Vec::new(),
            dirty: Dirty::default(),
        }
    }

    /// Moves on to `now`, takes in what the world reported, and runs the scheduler if it is due.
    pub fn advance(&mut self, now: RealmTime, reports: impl IntoIterator<Item = Report>) {
        let round_is_due = now.0 / ROUND > self.common.now.0 / ROUND;
        self.common.now = self.common.now.max(now);
        for report in reports {
            self.hear(report);
        }
        if round_is_due {
            self.run_round();
        }
    }

    /// The pending proposals that have not been taken yet; after a restore, all of them.
    pub fn take_proposals(&mut self) -> impl Iterator<Item = Proposal> {
        let sent = std::mem::replace(&mut self.sent, ProposalId(self.common.last_proposal));
        self.pending.range(ProposalId(sent.0 + 1)..).map(|(_, proposal)| proposal.clone())
    }

    pub fn drain_events(&mut self) -> std::vec::Drain<'_, Event> {
        self.events.drain(..)
    }

    fn hear(&mut self, report: Report) {
        match report {
            Report::Receipt { proposal, result } => self.settle(proposal, result),
            Report::Observation(seen) => self.presence.observe(seen, self.common.now),
            Report::Roster { at, online } => self.take_roster(at, &online),
            Report::Login { at, who } => self.take_login(at, who, true),
            Report::Logout { at, who } => self.take_login(at, who, false),
            Report::Idle(resident) => self.decide(resident),
            Report::Evidence(evidence) => self.weigh(evidence),
            Report::Grouped { members, raid } => self.mirror_group(&members, raid),
            Report::Fact(fact) => self.mirror(fact),
            Report::Worded { proposal, lines } => self.word_chat(proposal, lines),
            Report::Ungrouped(resident) => self.leave_party(resident),
            Report::Death { who, foe, killer, verified } => self.die(who, foe, killer, verified),
        }
    }

    pub fn now(&self) -> RealmTime {
        self.common.now
    }

    pub fn seed(&self) -> u64 {
        self.common.seed
    }

    pub fn capabilities(&self) -> Capabilities {
        self.capabilities
    }

    /// A game server can do more while its script runs.
    pub fn set_capabilities(&mut self, capabilities: Capabilities) {
        if std::mem::replace(&mut self.capabilities, capabilities) != capabilities {
            self.readiness.clear();
        }
    }

    pub fn switches(&self) -> Switches {
        self.common.switches
    }

    pub fn tally(&self) -> Tally {
        self.common.tally
    }

    /// In order of id, the retired and the dead included.
    pub fn residents(&self) -> &[Resident] {
        &self.residents
    }

    pub fn resident(&self, id: ResidentId) -> Option<&Resident> {
        self.residents.get(slot(id.0))
    }

    pub fn memories(&self, id: ResidentId) -> Option<&Memories> {
        self.memories.get(slot(id.0))
    }

    pub fn relationships(&self, id: ResidentId) -> Option<&Relationships> {
        self.relationships.get(slot(id.0))
    }

    /// 0 for strangers.
    pub fn trust(&self, from: ResidentId, to: impl Into<CharacterId>) -> i8 {
        self.relationships(from).map_or(0, |relationships| relationships.trust(to.into()))
    }

    pub fn recipes(&self) -> &[Recipe] {
        &self.recipes
    }

    pub fn recipe(&self, id: RecipeId) -> Option<&Recipe> {
        self.recipes.get(slot(id.0))
    }

    /// The version of their recipe that a resident of this society has.
    pub fn personality(&self, resident: &Resident) -> &RecipeDraft {
        let recipe = &self.recipes[slot(resident.recipe.id.0)];
        recipe.at_version(resident.recipe.version).unwrap_or(&recipe.latest)
    }

    pub fn parties(&self) -> impl ExactSizeIterator<Item = &Party> {
        self.parties.values()
    }

    pub fn party(&self, id: PartyId) -> Option<&Party> {
        self.parties.get(&id)
    }

    pub fn guilds(&self) -> impl ExactSizeIterator<Item = &Guild> {
        self.guilds.values()
    }

    pub fn guild(&self, id: GuildId) -> Option<&Guild> {
        self.guilds.get(&id)
    }

    /// Those that are listed, routine ones aside: the settled, then the pending, each oldest first.
    pub fn proposals(&self) -> impl DoubleEndedIterator<Item = &Proposal> {
        let all = self.settled.values().chain(self.pending.values());
        all.filter(|proposal| !proposal.action.is_routine())
    }

    /// Those that the world has yet to answer, oldest first.
    pub fn pending_proposals(&self) -> impl ExactSizeIterator<Item = &Proposal> {
        self.pending.values()
    }

    pub fn proposal(&self, id: ProposalId) -> Option<&Proposal> {
        self.pending.get(&id).or_else(|| self.settled.get(&id))
    }

    /// For an id that came from this society's own state.
    pub(crate) fn at(&self, id: ResidentId) -> &Resident {
        &self.residents[slot(id.0)]
    }

    pub(crate) fn edit(&mut self, id: ResidentId) -> &mut Resident {
        self.dirty.mark(Part::Resident(id));
        if let Some(readiness) = self.readiness.get_mut(slot(id.0)) {
            *readiness = None;
        }
        &mut self.residents[slot(id.0)]
    }

    /// The resident, unless the character is a human, unknown, retired or dead.
    pub(crate) fn living(&self, who: CharacterId) -> Option<&Resident> {
        self.resident(who.resident()?).filter(|resident| !resident.status.is_final())
    }

    pub(crate) fn dice(&self, purpose: &[u8; 8], subject: impl Into<u64>) -> Dice {
        Dice::new(self.common.seed, purpose, subject, self.common.now)
    }

    pub(crate) fn remember(&mut self, who: CharacterId, what: Recollection) {
        if let Some(id) = self.living(who).map(|resident| resident.id) {
            self.memories[slot(id.0)].add(self.common.now, what.usual_importance(), what);
            self.dirty.mark(Part::Memories(id));
        }
    }

    pub(crate) fn keep_newest(
        &mut self,
        id: ResidentId,
        most: usize,
        of: impl Fn(&Recollection) -> bool,
    ) {
        if self.memories.get_mut(slot(id.0)).is_some_and(|memories| memories.keep_newest(most, of))
        {
            self.dirty.mark(Part::Memories(id));
        }
    }

    pub(crate) fn tell(&mut self, zone: ZoneId, happening: Happening) {
        self.record(zone, happening, Vec::new());
    }

    pub(crate) fn record(
        &mut self,
        zone: ZoneId,
        happening: Happening,
        trust_changes: Vec<TrustChange>,
    ) {
        self.common.last_event += 1;
        let (id, at) = (EventId(self.common.last_event), self.common.now);
        self.events.push(Event { id, at, zone, happening, trust_changes });
    }
}
