//! The state of a linked world, and the calls that drive it.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use serde::{Deserialize, Serialize};
use society::{Capabilities, Dirty, Proposal, ROUND, Report, Society, Status, World, ZoneFacts};
use terms::{HumanId, MapId, RealmTime, ResidentId, Verb, WallTime};
use world::atlas::Atlas;

use crate::{
    Controls, Fall, GameTime, Guid, Heard, Key, Mail, Noted, Stranger, Support, Tidings,
    bots::{Bot, tell},
    census::KnownGuild,
    orders::Waiting,
};

/// A bot is given something new to do this often.
const ACTIVITY_LASTS: u64 = 30 * RealmTime::MINUTE;

/// What is saved that belongs to no one character.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Link {
    pub(crate) controls: Controls,
    pub(crate) has_census: bool,
    pub(crate) events_taken: Vec<u64>,
    pub(crate) receipts_taken: Vec<String>,
    /// The oldest first.
    pub(crate) waiting: Vec<Waiting>,
    /// A death from before hardcore was turned on is not for good, however late it is told.
    pub(crate) mortal_since: Option<WallTime>,
    pub(crate) last_order: u64,
    pub(crate) last_evidence: u64,
    pub(crate) last_guild: u32,
}

#[derive(Default)]
pub struct LinkedWorld {
    pub(crate) atlas: Arc<Atlas>,
    pub(crate) link: Link,
    /// By id less one.
    pub(crate) bots: Vec<Bot>,
    pub(crate) strangers: Vec<Stranger>,
    /// By the game's id.
    pub(crate) guilds: BTreeMap<u32, KnownGuild>,

    // The rest is never saved.
    pub(crate) by_guid: BTreeMap<Guid, ResidentId>,
    pub(crate) stranger_by_guid: BTreeMap<Guid, HumanId>,
    pub(crate) support: Option<Support>,
    pub(crate) epoch: u32,
    pub(crate) wall: WallTime,
    pub(crate) game_time: GameTime,
    /// When a row was last seen to have changed.
    pub(crate) saved_at: WallTime,
    pub(crate) heard_at: BTreeMap<ResidentId, GameTime>,
    pub(crate) unsettled: BTreeMap<ResidentId, GameTime>,
    pub(crate) submitted: Vec<Proposal>,
    pub(crate) noted: Vec<Noted>,
    pub(crate) last_noted: u64,
    pub(crate) falls: VecDeque<Fall>,
    pub(crate) heard: Heard,
    pub(crate) dirty: Dirty<Key>,
}

/// Nobody is sent anywhere, so no journey has a length.
pub fn zone_facts(atlas: &Atlas) -> Vec<ZoneFacts> {
    let facts = atlas.zones().map(|zone| ZoneFacts {
        id: zone.id,
        map: atlas.map(zone.map).map_or(MapId(0), |map| map.id),
        name: zone.name.clone(),
        levels: zone.levels.clone(),
        start_of: None,
        minutes_to: vec![0; atlas.zones().len()],
    });
    facts.collect()
}

impl LinkedWorld {
    pub fn new(atlas: Arc<Atlas>) -> Self {
        let mut world = Self { atlas, ..Self::default() };
        world.dirty.mark(Key::Link);
        world
    }

    pub(crate) fn edit_link(&mut self) -> &mut Link {
        self.dirty.mark(Key::Link);
        &mut self.link
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = ResidentId> + use<> {
        (1..=self.bots.len() as u32).map(ResidentId)
    }

    /// Call it before anything else, and then often: orders and deaths are dated by it.
    pub fn keep_time(&mut self, epoch: u32, now: WallTime, society: &Society) {
        if self.wall == WallTime::default() {
            self.saved_at = now;
        }
        (self.epoch, self.wall) = (epoch, now);
        let is_mortal = society.hardcore().rules.permanent_death;
        if is_mortal != self.link.mortal_since.is_some() {
            self.edit_link().mortal_since = is_mortal.then_some(now);
        }
    }

    pub fn hear(&mut self, tidings: Tidings, society: &mut Society) {
        let Tidings { now, census, mail } = tidings.with_bounded_times();
        if now < self.game_time {
            self.heard_at.clear();
        }
        self.game_time = now;
        let has_mail = mail.is_some();
        let Mail { support, events, receipts, is_behind: _ } = mail.unwrap_or_default();
        self.support = support;
        society.set_capabilities(self.capabilities());
        if self.support.is_some() {
            self.saved_at = self.wall;
        }
        self.unsettle();
        if let Some(census) = census {
            self.take_census(census, self.support.is_some() || !events.is_empty(), society);
        }
        let taken: (Vec<_>, Vec<_>) = (
            events.iter().map(|it| it.id).collect(),
            receipts.iter().map(|it| it.order.clone()).collect(),
        );
        if has_mail && (&taken.0, &taken.1) != (&self.link.events_taken, &self.link.receipts_taken)
        {
            let link = self.edit_link();
            (link.events_taken, link.receipts_taken) = taken;
        }
        // Before the receipts, so that a bot who has just joined a party knows where its leader is.
        events.into_iter().for_each(|event| self.take_event(event, society));
        receipts.into_iter().for_each(|receipt| self.take_receipt(receipt, society));
        tell(society, [self.roster(society)]);
    }

    /// Nothing is proposed to a game that cannot be reached.
    pub fn lose_touch(&mut self, society: &mut Society) {
        self.support = None;
        society.set_capabilities(self.capabilities());
    }

    pub fn take_heard(&mut self) -> Heard {
        std::mem::take(&mut self.heard)
    }

    pub fn has_heard(&self) -> bool {
        let Heard { whispers, dead, mistaken } = &self.heard;
        !(whispers.is_empty() && dead.is_empty() && mistaken.is_empty())
    }

    /// `None` unless the script is running.
    pub fn support(&self) -> Option<&Support> {
        self.support.as_ref()
    }

    /// When the game last gave a sign of life. `None` while no bot is online to give one.
    pub fn alive_at(&self) -> Option<WallTime> {
        self.bots.iter().any(|bot| bot.is_online).then_some(self.saved_at)
    }

    fn roster(&self, society: &Society) -> Report {
        let active = society.residents().iter().filter(|it| it.status == Status::Active);
        Report::Roster { at: society.now(), online: active.map(|it| it.id.into()).collect() }
    }
}

impl World for LinkedWorld {
    /// What the script could do, allowed or not, so that the owner sees what would be done.
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            lifecycle: self.supports(Verb::Login) || self.supports(Verb::Logout),
            activities: self.supports(Verb::Activity),
            talk: self.supports(Verb::Say),
            parties: self.supports(Verb::Party),
            recruiting: self.supports(Verb::Recruit),
            ..Capabilities::default()
        }
    }

    fn submit(&mut self, proposal: Proposal) {
        self.submitted.push(proposal);
    }

    fn advance(&mut self, now: RealmTime, society: &Society, reports: &mut Vec<Report>) {
        for proposal in std::mem::take(&mut self.submitted) {
            self.take_proposal(proposal, society, reports);
        }
        if now.0.is_multiple_of(ROUND) {
            self.forget_unanswered(now);
        }
        if self.supports(Verb::Activity) {
            let due = self.bots.iter().skip((now.0 % ACTIVITY_LASTS) as usize);
            let free =
                due.step_by(ACTIVITY_LASTS as usize).filter(|it| it.is_online && !it.is_escorted());
            reports.extend(free.map(|bot| Report::Idle(bot.id)));
        }
    }
}
