//! Where a fight comes from: this machine, a room, or a replay.

mod clock;
mod foresight;
mod online;
mod playback;
mod practice;

use std::sync::Arc;

use combat::{
    Ticks,
    content::ContentPack,
    fight::{Actor, Event, Refusal},
};
pub use online::{ChatLine, Online, RoomStatus};
pub use playback::{Name, Playback, Reel};
pub use practice::{Plan, Practice};
use wire::{
    fight::{Input, Party, Picture},
    room::Seated,
};

pub use crate::sight::Moment;

const TICK_MILLIS: f64 = Ticks(1).as_millis() as f64;

/// A picture, and what has happened since the one before.
pub struct News {
    pub picture: Picture,
    pub events: Vec<Event>,
}

pub enum Source {
    Practice(Box<Practice>),
    Room(Box<Online>),
    Replay(Box<Playback>),
}

impl From<Practice> for Source {
    fn from(practice: Practice) -> Self {
        Self::Practice(Box::new(practice))
    }
}

impl From<Online> for Source {
    fn from(online: Online) -> Self {
        Self::Room(Box::new(online))
    }
}

impl From<Playback> for Source {
    fn from(playback: Playback) -> Self {
        Self::Replay(Box::new(playback))
    }
}

/// Calls the method of that name which each kind has.
macro_rules! whichever {
    ($source:ident . $method:ident ($($argument:expr),*)) => {
        match $source {
            Self::Practice(it) => it.$method($($argument),*),
            Self::Room(it) => it.$method($($argument),*),
            Self::Replay(it) => it.$method($($argument),*),
        }
    };
}

impl Source {
    pub fn as_room(&self) -> Option<&Online> {
        if let Self::Room(room) = self { Some(room) } else { None }
    }

    pub fn as_room_mut(&mut self) -> Option<&mut Online> {
        if let Self::Room(room) = self { Some(room) } else { None }
    }

    pub fn content(&self) -> &Arc<ContentPack> {
        whichever!(self.content())
    }

    pub fn pass(&mut self, millis: f64) {
        whichever!(self.pass(millis));
    }

    pub(crate) fn next_news(&mut self) -> Option<News> {
        whichever!(self.next_news())
    }

    pub(crate) fn moment(&self) -> Moment {
        whichever!(self.moment())
    }

    pub(crate) fn sitters(&self, party: &Party) -> Vec<Seated> {
        whichever!(self.sitters(party))
    }

    /// The player's actor at the later time of the moment.
    pub(crate) fn own(&self) -> Option<&Actor> {
        match self {
            Self::Practice(practice) => practice.own(),
            Self::Room(room) => room.own(),
            Self::Replay(_) => None,
        }
    }

    pub(crate) fn give(&mut self, input: Input) -> Result<(), Refusal> {
        match self {
            Self::Practice(practice) => practice.give(input),
            Self::Room(room) => room.give(input),
            Self::Replay(_) => Err(Refusal::NoSeat),
        }
    }

    /// Whether anything has changed that no picture shows.
    pub(crate) fn take_change(&mut self) -> bool {
        match self {
            Self::Practice(_) => false,
            Self::Room(room) => room.take_change(),
            Self::Replay(playback) => playback.take_change(),
        }
    }

    /// One that the room made and the prediction did not foresee.
    pub(crate) fn take_refusal(&mut self) -> Option<Refusal> {
        self.as_room_mut()?.take_refusal()
    }
}
