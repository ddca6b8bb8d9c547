//! A dungeon's share of the frames: inputs one way, and the other a stream of pictures and events.

mod cells;
mod events;
mod figures;
mod stream;
mod surroundings;

use combat::{
    companion::Order,
    fight::{ActorId, Intent, Seat},
    view::View,
};
pub use events::told_since;
use serde::{Deserialize, Serialize};
pub use stream::{Decoder, Encoder, is_whole};
use terms::{Cloak, Keyword, Look};

/// The body of a room's input. It names no actor of the sender's: the socket's seat decides that.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    Intent(Intent),
    /// Puts a mark on someone, or with nobody takes it off.
    Mark(Mark, Option<ActorId>),
    Order(Command),
    /// For the companions' skill, from 1 to 5.
    Vote(u8),
}

terms::keywords! {
    pub enum Mark {
        Flame = "flame", "Flame";
        Moon = "moon", "Moon";
        Star = "star", "Star";
        Cross = "cross", "Cross";
    }

    /// What a player tells the companions.
    #[derive(Default)]
    pub enum Command {
        #[default]
        Lead = "lead", "Lead the way";
        Follow = "follow", "Follow me";
        Attack = "attack", "Attack my target";
        Wait = "wait", "Wait here";
    }
}

impl Command {
    pub fn from_seat(self, seat: Seat) -> Order {
        match self {
            Self::Lead => Order::Lead,
            Self::Follow => Order::Follow(seat),
            Self::Attack => Order::Attack(seat),
            Self::Wait => Order::Wait,
        }
    }
}

/// All that is shown of one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub view: View,
    pub party: Party,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Party {
    pub seats: Vec<Place>,
    pub command: Command,
    /// The companions', from 1 to 5.
    pub skill: u8,
    /// Who bears each of [`Mark::ALL`].
    pub marks: [Option<ActorId>; Mark::ALL.len()],
}

/// A seat, with nothing that says who is in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// How many have sat here before.
    pub tenure: u32,
    /// Also while a companion stands in for a player.
    pub is_ai: bool,
    pub cloak: Cloak,
    pub vote: Option<u8>,
    pub look: Look,
}

impl Party {
    pub fn mark_on(&self, id: ActorId) -> Option<Mark> {
        self.marks.iter().position(|&bearer| bearer == Some(id)).map(|index| Mark::ALL[index])
    }
}
