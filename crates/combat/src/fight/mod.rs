//! A fight: one dungeon run, from the entrance to the last boss.
//!
//! Intents are given between ticks and take effect at once; [`Fight::step`] then moves time on.
//! Players, companions, enemies, pets and totems are all [`Actor`]s, under the same rules.

mod actor;
mod auras;
mod casting;
mod control;
mod creatures;
mod effects;
mod encounters;
mod event;
mod ground;
mod health;
mod intent;
mod movement;
mod procs;
mod resources;
mod setup;
mod staging;
mod summons;
mod targeting;
mod threat;

use std::{
    ops::{Index, IndexMut},
    sync::Arc,
};

pub use actor::{Actor, ActorId, Cast, Hands, Identity, Known, Seat, Side};
pub use auras::HeldAura;
pub use control::Condition;
pub use creatures::Mind;
pub use encounters::{PackState, Progress};
pub use event::{Event, EventKind};
pub use ground::Patch;
pub use intent::{Aim, Intent, Refusal, SummonOrder};
pub use resources::{Pool, Runes};
use serde::{Deserialize, Serialize};
pub use setup::{Setup, SetupError};
pub use staging::{Arena, Bearer, Staging};
use terms::Difficulty;

pub(crate) use self::{effects::Origin, event::Logged, movement::STRIDE};
use crate::{
    RestoreError, Tick,
    content::{ContentPack, DungeonId, Scale},
    dice::Dice,
    map::Map,
    saving,
};

/// For one actor.
pub const MOST_ABILITIES: usize = 32;
/// In one dungeon, not counting summons.
pub const MOST_SPAWNS: usize = 400;

#[derive(Clone)]
pub struct Fight {
    content: Arc<ContentPack>,
    pub(crate) state: State,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct State {
    pub dungeon: DungeonId,
    pub difficulty: Difficulty,
    pub scale: Scale,
    pub now: Tick,
    /// By slot. The party's members come first, in the order of their seats.
    pub actors: Vec<Actor>,
    pub seats: u8,
    /// All who are stepped: the party, every summon, and the packs that have been pulled.
    pub awake: Vec<ActorId>,
    pub packs: Vec<encounters::PackRecord>,
    pub arena: Option<staging::ArenaState>,
    pub patches: Vec<Patch>,
    pub progress: Progress,
    /// Of a member.
    pub last_death: Tick,
    /// A prediction has none, and leaves out all that would need them.
    pub dice: Option<Dice>,
    pub triggers_this_tick: u16,
    #[serde(skip)]
    pub log: Vec<Logged>,
}

/// The rules at work on a fight. Its methods are spread over this folder, by subject.
pub(crate) struct Rules<'a> {
    pub content: &'a ContentPack,
    pub map: &'a Map,
    pub state: &'a mut State,
}

impl Fight {
    pub(crate) fn of(content: Arc<ContentPack>, state: State) -> Self {
        Self { content, state }
    }

    pub(crate) fn rules(&mut self) -> Rules<'_> {
        Rules {
            map: self.content.map(self.state.dungeon),
            content: &self.content,
            state: &mut self.state,
        }
    }

    /// A refused intent changes nothing.
    pub fn submit(&mut self, seat: Seat, intent: Intent) -> Result<(), Refusal> {
        let member = self.member(seat).ok_or(Refusal::NoSeat)?.id;
        self.rules().obey(member, intent)
    }

    /// Forgets the events so far, and runs one tick.
    pub fn step(&mut self) {
        self.state.log.clear();
        self.rules().tick();
    }

    pub fn content(&self) -> &Arc<ContentPack> {
        &self.content
    }

    pub fn map(&self) -> &Map {
        self.content.map(self.state.dungeon)
    }

    pub fn dungeon(&self) -> DungeonId {
        self.state.dungeon
    }

    pub fn now(&self) -> Tick {
        self.state.now
    }

    pub fn progress(&self) -> &Progress {
        &self.state.progress
    }

    /// Of the last step, and of the intents since. It includes what players must not see.
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.state.log.iter().map(|logged| &logged.event)
    }

    /// Hidden ones too. Players get [`Self::view`].
    pub fn actors(&self) -> impl Iterator<Item = &Actor> {
        self.state.actors.iter().filter(|actor| !actor.is_gone)
    }

    pub fn actor(&self, id: ActorId) -> Option<&Actor> {
        self.state.get(id)
    }

    pub fn members(&self) -> &[Actor] {
        self.state.members()
    }

    pub fn member(&self, seat: Seat) -> Option<&Actor> {
        self.members().get(usize::from(seat.0))
    }

    pub fn pack_state(&self, pack: usize) -> Option<PackState> {
        self.state.packs.get(pack).map(|record| record.state)
    }

    /// It holds the seed, so it is never for a player.
    pub fn save(&self) -> Vec<u8> {
        saving::seal(self.content.hash(), &self.state)
    }

    pub fn restore(content: Arc<ContentPack>, saved: &[u8]) -> Result<Self, RestoreError> {
        saving::unseal(content.hash(), saved).map(|state| Self { content, state })
    }

    pub fn digest(&self) -> String {
        saving::digest(&self.save())
    }
}

impl State {
    /// `None` for a summon that has gone, and for an id that never was.
    pub fn get(&self, id: ActorId) -> Option<&Actor> {
        self.actors.get(id.slot()).filter(|actor| actor.id == id && !actor.is_gone)
    }

    pub fn members(&self) -> &[Actor] {
        &self.actors[..usize::from(self.seats)]
    }

    pub fn awake(&self) -> impl Iterator<Item = &Actor> + Clone {
        self.awake.iter().map(|&id| &self[id])
    }
}

impl Index<ActorId> for State {
    type Output = Actor;

    fn index(&self, id: ActorId) -> &Actor {
        &self.actors[id.slot()]
    }
}

impl Index<ActorId> for Rules<'_> {
    type Output = Actor;

    fn index(&self, id: ActorId) -> &Actor {
        &self.state.actors[id.slot()]
    }
}

impl IndexMut<ActorId> for Rules<'_> {
    fn index_mut(&mut self, id: ActorId) -> &mut Actor {
        &mut self.state.actors[id.slot()]
    }
}

impl Rules<'_> {
    pub fn now(&self) -> Tick {
        self.state.now
    }

    pub fn is_prediction(&self) -> bool {
        self.state.dice.is_none()
    }

    /// Visits those who are awake now. None leaves the list before the end of a tick.
    fn each_awake(&mut self, mut visit: impl FnMut(&mut Self, ActorId)) {
        for index in 0..self.state.awake.len() {
            visit(self, self.state.awake[index]);
        }
    }

    pub fn tick(&mut self) {
        self.state.now.0 += 1;
        self.state.triggers_this_tick = 0;
        self.each_awake(Self::live);
        if !self.is_prediction() {
            self.pulse_patches();
            self.run_encounters();
            self.clear_away_summons();
        }
    }

    fn live(&mut self, id: ActorId) {
        if self[id].next_aura_at <= self.now() {
            self.run_auras(id);
        }
        if !self[id].is_alive() {
            return;
        }
        if self[id].mind.is_some() {
            self.think(id);
        }
        if self[id].side == Side::Party {
            self.regenerate(id);
        }
        self.walk(id);
        if self[id].cast.is_some() {
            self.continue_cast(id);
        }
        if self[id].hands.queued.is_some() {
            self.cast_queued(id);
        }
        if self[id].hands.is_attacking && self[id].hands.attack_ready_at <= self.now() {
            self.swing(id);
        }
    }
}
