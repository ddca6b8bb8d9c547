//! Passes proposals one way and reports the other, a second at a time.

use std::sync::Arc;

use linked::LinkedWorld;
use society::{Event, Report, Society, Tally};
use terms::{RealmTime, ResidentId};
use world::Whereabouts;

use crate::{Content, either::Either};

pub struct Simulation {
    content: Arc<Content>,
    pub(crate) society: Society,
    pub(crate) world: Either,
    /// Empty between ticks; kept for its capacity.
    reports: Vec<Report>,
}

impl Simulation {
    pub(crate) fn new(content: Arc<Content>, society: Society, world: Either) -> Self {
        Self { content, society, world, reports: Vec::new() }
    }

    /// One second of realm time. It answers whatever was proposed before it began.
    pub fn tick(&mut self) {
        self.step_to(self.now() + 1);
    }

    /// Ticks with nobody watching: events and changes are forgotten as they come, so only
    /// [`Simulation::all_records`] can save the result.
    pub fn run_headless(&mut self, seconds: u64) {
        for _ in 0..seconds {
            self.tick();
            self.drain_unsaved();
        }
    }

    pub(crate) fn step_to(&mut self, now: RealmTime) {
        let world = self.world.seam();
        for proposal in self.society.take_proposals() {
            world.submit(proposal);
        }
        world.advance(now, &self.society, &mut self.reports);
        self.society.prefetch_reports(&self.reports);
        self.society.advance(now, self.reports.drain(..));
        while let Some(dead) = self.society.take_vacancy() {
            self.welcome_newcomer(dead);
        }
    }

    /// Forgets what has changed, without encoding it, and hands over the new events.
    pub fn drain_unsaved(&mut self) -> std::vec::Drain<'_, Event> {
        self.world.forget_dirty();
        self.society.forget_dirty();
        self.society.drain_events()
    }

    pub fn now(&self) -> RealmTime {
        self.society.now()
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    pub fn society(&self) -> &Society {
        &self.society
    }

    /// For an operator's commands.
    pub fn society_mut(&mut self) -> &mut Society {
        &mut self.society
    }

    /// `None` for someone who is not in the world.
    pub fn whereabouts(&self, id: ResidentId) -> Option<Whereabouts> {
        self.world.whereabouts(id, &self.society)
    }

    /// `None` in the built-in world.
    pub fn linked(&self) -> Option<&LinkedWorld> {
        match &self.world {
            Either::Linked(world) => Some(world),
            Either::BuiltIn(_) => None,
        }
    }

    pub fn linked_mut(&mut self) -> Option<(&mut LinkedWorld, &mut Society)> {
        match &mut self.world {
            Either::Linked(world) => Some((world, &mut self.society)),
            Either::BuiltIn(_) => None,
        }
    }

    pub fn tally(&self) -> Tally {
        self.society.tally()
    }

    /// For benchmarks: brings everyone to 100 memories and up to 100 relationships.
    pub fn fill_memories(&mut self) {
        self.society.fill_for_benchmark();
    }
}
