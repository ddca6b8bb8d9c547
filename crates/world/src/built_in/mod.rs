//! Gives residents bodies, and carries out what the society proposes.
//!
//! Nothing is stepped: each body wakes from a timer when what it is doing ends. The society is
//! read, never changed; it learns everything from reports.

mod body;
mod company;
mod delivery;
mod errands;
mod fights;
mod sightings;
mod travel;
mod whereabouts;

use std::{collections::BTreeMap, sync::Arc};

use society::{
    Capabilities, Deed, Dice, Dirty, Evidence, Home, Inconsistency, PREFETCH_BATCH, Proposal,
    ROUND, Report, Society, Status, World, ZoneFacts, prefetch, prefetch_lines,
};
use terms::{RealmTime, ResidentId};

use crate::atlas::{Atlas, Place, PlaceId, Zone};
pub use body::Body;
use body::{Phase, USUAL_SPEED};
use sightings::Sighting;
pub use whereabouts::{Doing, Whereabouts};

pub struct BuiltInWorld {
    atlas: Arc<Atlas>,
    /// By id less one. `None` before the first spawn and after retirement or death.
    bodies: Vec<Option<Body>>,
    last_evidence: u64,
    now: RealmTime,
    /// Who wakes in each second. An entry whose time is no longer its body's is skipped.
    timers: BTreeMap<RealmTime, Vec<ResidentId>>,
    /// By id less one; `None` where the body has changed since.
    sightings: Vec<Option<Sighting>>,
    /// Whose bodies have changed in this tick.
    unsighted: Vec<ResidentId>,
    inbox: Vec<Proposal>,
    dirty: Dirty<ResidentId>,
}

/// The world at work on one tick.
struct Tick<'a> {
    world: &'a mut BuiltInWorld,
    atlas: &'a Atlas,
    society: &'a Society,
    reports: &'a mut Vec<Report>,
    now: RealmTime,
}

/// What the society needs to know of an atlas.
pub fn zone_facts(atlas: &Atlas) -> Vec<ZoneFacts> {
    let minutes = |from: &Zone, to: &Zone| {
        let distance = atlas.distance(from.town.into(), to.town.into()).unwrap_or_default();
        (distance / u64::from(USUAL_SPEED)) as u16
    };
    let facts = atlas.zones().map(|zone| ZoneFacts {
        id: zone.id,
        map: zone.map,
        name: zone.name.clone(),
        levels: zone.levels.clone(),
        start_of: zone.start_of,
        minutes_to: atlas.zones().map(|other| minutes(zone, other)).collect(),
    });
    facts.collect()
}

fn slot(id: ResidentId) -> usize {
    id.0.wrapping_sub(1) as usize
}

impl BuiltInWorld {
    pub fn new(atlas: Arc<Atlas>) -> Self {
        Self {
            atlas,
            bodies: Vec::new(),
            last_evidence: 0,
            now: RealmTime(0),
            timers: BTreeMap::new(),
            sightings: Vec::new(),
            unsighted: Vec::new(),
            inbox: Vec::new(),
            dirty: Dirty::default(),
        }
    }

    pub fn restore(
        atlas: Arc<Atlas>,
        society: &Society,
        last_evidence: u64,
        bodies: Vec<Body>,
    ) -> Result<Self, Inconsistency> {
        let damaged = |id: ResidentId| Inconsistency(format!("the body of resident {id}"));
        let mut world = Self { last_evidence, now: society.now(), ..Self::new(atlas) };
        world.bodies.resize_with(society.residents().len(), || None);
        for body in bodies {
            let id = body.id;
            if let Some(at) = body.wakes_at {
                world.timers.entry(at).or_default().push(id);
            }
            *world.bodies.get_mut(slot(id)).ok_or(damaged(id))? = Some(body);
        }
        for resident in society.residents() {
            let sound = match world.body(resident.id) {
                None => !matches!(resident.status, Status::Active | Status::Paused),
                Some(body) => {
                    let mut company = body.followers.iter().chain(&body.leader);
                    body.fits(&world.atlas) && company.all(|&id| world.body(id).is_some())
                }
            };
            if !sound {
                return Err(damaged(resident.id));
            }
        }
        Ok(world)
    }

    pub fn body(&self, id: ResidentId) -> Option<&Body> {
        self.bodies.get(slot(id))?.as_ref()
    }

    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.bodies.iter().flatten()
    }

    /// Saved, so that no id is used twice.
    pub fn last_evidence(&self) -> u64 {
        self.last_evidence
    }

    /// Whose bodies changed, appeared or went since the last call.
    pub fn take_dirty(&mut self) -> Vec<ResidentId> {
        self.dirty.take()
    }

    pub fn forget_dirty(&mut self) {
        self.dirty.clear();
    }

    fn prefetch_bodies<Ids: Iterator<Item = ResidentId>>(&self, ids: impl Fn() -> Ids) {
        let bodies = || ids().filter_map(|id| self.body(id));
        prefetch(
            bodies()
                .map(|body| (body.wakes_at, body.motion.started, body.level, body.followers.len())),
        );
        prefetch(ids().map(|id| self.sightings.get(slot(id)).map(Option::is_some)));
        bodies().for_each(|body| prefetch_lines(&body.motion.route, |point| point.x));
    }

    fn is_due(&self, now: RealmTime) -> bool {
        self.timers.first_key_value().is_some_and(|(&at, _)| at <= now)
    }
}

impl World for BuiltInWorld {
    fn capabilities(&self) -> Capabilities {
        Capabilities::ALL
    }

    fn submit(&mut self, proposal: Proposal) {
        self.inbox.push(proposal);
    }

    fn advance(&mut self, now: RealmTime, society: &Society, reports: &mut Vec<Report>) {
        let round_is_due = now.0 / ROUND > self.now.0 / ROUND;
        self.now = now;
        if !self.inbox.is_empty() || self.is_due(now) {
            let atlas = Arc::clone(&self.atlas);
            Tick { world: self, atlas: &atlas, society, reports, now }.run();
            self.foresee(if round_is_due { now } else { RealmTime(now.0.next_multiple_of(ROUND)) });
        }
        if round_is_due {
            self.report_everyone(reports);
        }
    }
}

impl<'a> Tick<'a> {
    fn run(&mut self) {
        for batch in std::mem::take(&mut self.world.inbox).chunks(PREFETCH_BATCH) {
            let named = || batch.iter().flat_map(|proposal| proposal.action.residents());
            self.world.prefetch_bodies(named);
            self.society.prefetch_residents(named());
            for proposal in batch {
                let result = self.deliver(&proposal.action);
                self.reports.push(Report::Receipt { proposal: proposal.id, result });
            }
        }
        while self.world.is_due(self.now)
            && let Some((at, mut due)) = self.world.timers.pop_first()
        {
            due.sort_unstable();
            self.world.prefetch_bodies(|| due.iter().copied());
            let leaders = || due.iter().filter_map(|&id| self.world.body(id));
            self.world
                .prefetch_bodies(|| leaders().flat_map(|body| body.followers.iter().copied()));
            self.society.prefetch_residents(due.iter().copied());
            for id in due {
                if self.world.body(id).is_some_and(|body| body.wakes_at == Some(at)) {
                    self.wake(id);
                }
            }
        }
    }

    fn body(&self, id: ResidentId) -> &Body {
        self.world.body(id).expect("timers and companies name only those who have bodies")
    }

    fn edit(&mut self, id: ResidentId) -> &mut Body {
        self.world.dirty.mark(id);
        if self.world.sightings.get_mut(slot(id)).and_then(Option::take).is_some() {
            self.world.unsighted.push(id);
        }
        let body = self.world.bodies[slot(id)].as_mut();
        body.expect("timers and companies name only those who have bodies")
    }

    fn place(&self, id: PlaceId) -> &'a Place {
        self.atlas
            .place(id)
            .expect("a body's places come from the atlas, or are checked against it")
    }

    fn zone_of(&self, id: ResidentId) -> &'a Zone {
        let zone = self.atlas.zone(self.body(id).zone);
        zone.expect("a body's zone comes from the atlas, or is checked against it")
    }

    fn home_of(&self, id: ResidentId) -> Option<&'a Home> {
        self.society.dwelling(self.society.resident(id)?)
    }

    fn dice(&self, purpose: &[u8; 8], id: ResidentId) -> Dice {
        Dice::new(self.society.seed(), purpose, id.0, self.now)
    }

    fn set_timer(&mut self, id: ResidentId, at: RealmTime) {
        let at = at.max(self.now + 1);
        self.edit(id).wakes_at = Some(at);
        self.world.timers.entry(at).or_default().push(id);
    }

    /// Starts a phase for someone and their followers.
    fn begin(&mut self, id: ResidentId, phase: Phase, until: RealmTime) {
        self.edit(id).phase = phase;
        self.set_timer(id, until);
        self.lead(id);
    }

    fn testify(&mut self, doers: &[ResidentId], deed: Deed) {
        self.world.last_evidence += 1;
        self.reports.push(Report::Evidence(Evidence {
            id: self.world.last_evidence,
            at: self.now,
            zone: self.body(doers[0]).zone,
            doers: doers.iter().map(|&id| (id.into(), self.body(id).spot(self.now))).collect(),
            deed,
        }));
    }
}
