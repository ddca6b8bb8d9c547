//! A client's guess at its own actor, made by the very rules that the server runs.
//!
//! It is a fight rebuilt from a view, with no dice and only one actor awake. Without dice the rules
//! leave out damage, healing and chance, so nobody dies in it and everyone else stands still.

use std::sync::Arc;

use super::{Figure, View};
use crate::{
    Tick,
    content::{ContentPack, Scale, Stat, Stats},
    fight::{Actor, ActorId, Fight, HeldAura, Intent, Mind, Origin, Refusal, Seat, State},
};

pub struct Prediction {
    fight: Fight,
    seat: Seat,
}

impl Prediction {
    /// `None` for a watcher's view. `content` must be the pack that the view's fight runs on.
    pub fn from_view(content: Arc<ContentPack>, view: &View) -> Option<Self> {
        let own = view.own.as_ref()?;
        let id = ActorId::from(own.seat);
        let mut gap = stand_in(view.figure(id)?);
        (gap.is_gone, gap.health) = (true, 0);
        let mut actors = vec![gap; view.figures.iter().map(|figure| figure.id.slot() + 1).max()?];
        for figure in &view.figures {
            actors[figure.id.slot()] = stand_in(figure);
        }
        actors[id.slot()].base = own.base;
        for (held, &timers) in actors[id.slot()].auras.iter_mut().zip(&own.aura_timers) {
            (held.next_pulse, held.proc_ready_at) = timers;
        }
        let state = State {
            dungeon: view.dungeon,
            difficulty: view.difficulty,
            scale: Scale { health: 0, power: 0 },
            now: view.tick,
            seats: actors
                .iter()
                .take_while(|actor| actor.role().is_some() && !actor.is_gone)
                .count() as u8,
            actors,
            awake: vec![id],
            packs: Vec::new(),
            arena: None,
            patches: Vec::new(),
            progress: view.progress,
            dice: None,
            last_death: Tick(0),
            triggers_this_tick: 0,
            log: Vec::new(),
        };
        let mut fight = Fight::of(content, state);
        fight.rules().take_stock(id);
        // Only now, since taking stock treats a stealth that was already on as new.
        fight.state.actors[id.slot()].hands = own.hands.clone();
        Some(Self { fight, seat: own.seat })
    }

    /// From a view, with the intents that it does not show yet, each with the tick it was given at.
    pub fn replay(
        content: Arc<ContentPack>,
        view: &View,
        unacknowledged: &[(Tick, Intent)],
        until: Tick,
    ) -> Option<Self> {
        let mut prediction = Self::from_view(content, view)?;
        for &(given, intent) in unacknowledged {
            prediction.run_until(given);
            // The server will refuse it too, and say so.
            _ = prediction.submit(intent);
        }
        prediction.run_until(until);
        Some(prediction)
    }

    pub fn submit(&mut self, intent: Intent) -> Result<(), Refusal> {
        self.fight.submit(self.seat, intent)
    }

    pub fn run_until(&mut self, tick: Tick) {
        while self.fight.now() < tick {
            self.fight.step();
        }
    }

    pub fn now(&self) -> Tick {
        self.fight.now()
    }

    /// The player's own, as foreseen.
    pub fn actor(&self) -> &Actor {
        &self.fight.state[ActorId::from(self.seat)]
    }
}

fn stand_in(figure: &Figure) -> Actor {
    let stats = Stats::default().with(Stat::Health, figure.most_health);
    let held = |shown: &super::ShownAura| HeldAura {
        aura: shown.aura,
        stacks: shown.stacks,
        charges: shown.charges,
        absorb: shown.absorb,
        gained: shown.gained,
        ends: shown.ends,
        next_pulse: Tick::NEVER,
        proc_ready_at: Tick(0),
        origin: Origin::bare(shown.source.unwrap_or(figure.id), 0),
    };
    Actor {
        owner: figure.owner,
        facing: figure.facing,
        bulk: figure.bulk,
        health: figure.health,
        target: figure.target,
        cast: figure.cast,
        auras: figure.auras.iter().map(held).collect(),
        pools: figure.pools.clone(),
        mind: (figure.phase > 0)
            .then(|| Box::new(Mind { is_evading: figure.is_evading, ..Mind::default() })),
        ..Actor::new(figure.id, figure.identity, figure.side, figure.position, stats)
    }
}
