//! What is true of every fight at every moment, checked as a test plays it.

use std::collections::BTreeSet;

use emberwake_combat::{
    fight::{Actor, ActorId, Aim, Event, EventKind, Fight, Intent, Refusal, Seat, Side},
    view::View,
};
use terms::Point;

use crate::whims::Whim;

pub struct Watched {
    pub fight: Fight,
    /// Every event of the ticks that have ended.
    pub history: Vec<Event>,
    /// As they were before the last step.
    corpses: Vec<(ActorId, Point)>,
    hidden: BTreeSet<ActorId>,
}

pub fn hidden_in(fight: &Fight) -> BTreeSet<ActorId> {
    fight.actors().filter(|actor| !actor.is_seen_by(Side::Party)).map(|actor| actor.id).collect()
}

fn named_in(view: &View) -> Vec<ActorId> {
    let mut named = Vec::new();
    for figure in &view.figures {
        let aimed_at = figure.cast.and_then(|cast| cast.target);
        named
            .extend([Some(figure.id), figure.owner, figure.target, aimed_at].into_iter().flatten());
        named.extend(figure.auras.iter().filter_map(|aura| aura.source));
    }
    if let Some(own) = &view.own {
        named.extend(own.hands.combo.map(|(on, _)| on));
        if let Some((_, Aim::Actor(id))) = own.hands.queued {
            named.push(id);
        }
    }
    named
}

impl Watched {
    pub fn new(fight: Fight) -> Self {
        let mut watched = Self { fight, history: vec![], corpses: vec![], hidden: BTreeSet::new() };
        watched.take_note();
        watched
    }

    fn take_note(&mut self) {
        let dead = self.fight.actors().filter(|actor| !actor.is_alive());
        self.corpses = dead.map(|actor| (actor.id, actor.position)).collect();
        self.hidden = hidden_in(&self.fight);
    }

    pub fn submit(&mut self, seat: Seat, intent: Intent) -> Result<(), Refusal> {
        let is_dead = self.fight.member(seat).is_some_and(|member| !member.is_alive());
        let answer = self.fight.submit(seat, intent);
        if is_dead && !matches!(intent, Intent::Move { .. } | Intent::Target(_)) {
            assert_eq!(answer, Err(Refusal::Dead), "{intent:?}");
        }
        self.check(seat);
        answer
    }

    pub fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.history.extend(self.fight.events());
            self.take_note();
            self.fight.step();
            self.check(Seat((self.fight.now().0 as usize % self.fight.members().len()) as u8));
        }
    }

    pub fn play(&mut self, whims: &[Whim]) {
        for whim in whims {
            _ = self.submit(whim.seat, whim.intent(&self.fight));
            self.wait(whim.pause);
        }
    }

    pub fn count(&self, is_wanted: impl Fn(&Event) -> bool) -> usize {
        self.history.iter().chain(self.fight.events()).filter(|event| is_wanted(event)).count()
    }

    fn check(&self, seat: Seat) {
        self.fight.actors().for_each(|actor| self.check_actor(actor));
        self.check_the_dead();
        self.check_secrets(seat);
    }

    fn check_actor(&self, actor: &Actor) {
        assert!((0..=actor.most_health()).contains(&actor.health), "health: {actor:?}");
        for pool in &actor.pools {
            let size = i32::from(pool.reservoir.size) * 1_000;
            assert!((0..=size).contains(&pool.held.0), "a pool: {actor:?}");
        }
        assert!(actor.hands.combo.is_none_or(|(_, points)| points <= 5), "combo: {actor:?}");
        assert!(self.fight.map().is_floor(actor.position), "in a wall: {actor:?}");
        let is_idle = actor.cast.is_none() && actor.hands.queued.is_none();
        assert!(actor.is_alive() || is_idle, "dead and casting: {actor:?}");
    }

    fn check_the_dead(&self) {
        let mut dead = self.corpses.clone();
        let mut fallen = Vec::new();
        for event in self.fight.events() {
            match event.kind {
                EventKind::Died | EventKind::Dismissed => fallen.extend(event.target),
                EventKind::Raised | EventKind::Reset => {
                    dead.retain(|&(id, _)| Some(id) != event.target);
                    fallen.retain(|&id| Some(id) != event.target);
                }
                EventKind::Cast | EventKind::CastStarted => {
                    let mut all = dead.iter().map(|(id, _)| id).chain(&fallen);
                    assert!(all.all(|&id| Some(id) != event.source), "by the dead: {event:?}");
                }
                _ => {}
            }
        }
        for (id, position) in dead {
            // A summon's corpse is cleared away.
            let Some(corpse) = self.fight.actor(id) else { continue };
            assert_eq!((corpse.health, corpse.position), (0, position), "stirred: {corpse:?}");
        }
    }

    fn check_secrets(&self, seat: Seat) {
        let hidden = hidden_in(&self.fight);
        if hidden.is_empty() {
            return;
        }
        for id in named_in(&self.fight.view(Some(seat))) {
            assert!(!hidden.contains(&id), "the view of {seat:?} names {id:?}, who is hidden");
        }
        for &id in hidden.intersection(&self.hidden) {
            let shows =
                |event: &Event| event.kind == EventKind::Revealed && event.target == Some(id);
            let naming = self
                .fight
                .seen_events()
                .find(|event| [event.source, event.target].contains(&Some(id)));
            assert!(
                naming.is_none() || self.fight.events().any(shows),
                "{naming:?} names the hidden"
            );
        }
    }
}
