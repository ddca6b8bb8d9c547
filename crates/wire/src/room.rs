//! What any room and its clients say to each other: one value in postcard to a binary frame.
//!
//! Scripts depend on these layouts. Add variants at the end, and change none.

use serde::{Deserialize, Serialize};
use terms::Keyword;

/// Of a frame from a client.
pub const FRAME_BYTES: usize = 4 * 1024;
pub const CHAT_CHARACTERS: usize = 200;
/// A client that says nothing for five times as long is taken to be gone.
pub const PLAYER_PINGS_EVERY_MILLIS: u32 = 1_000;
pub const WATCHER_PINGS_EVERY_MILLIS: u32 = 4_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToRoom<'a> {
    /// `number` must be above every earlier one. The room holds it back until step `at`.
    Input {
        number: u32,
        at: u32,
        body: &'a [u8],
    },
    /// Any number, which comes back as an update's `echo`.
    Ping(u32),
    Chat(&'a str),
    Pause(bool),
    AskReady,
    Ready(bool),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FromRoom<'a> {
    Welcome(Welcome),
    Roster(Roster),
    #[serde(borrow)]
    Update(Update<'a>),
    /// Without a seat, it is the room that speaks.
    Said {
        seat: Option<u8>,
        text: &'a str,
    },
    /// Answers a ping that no update can.
    Alive,
}

/// Always first. A roster follows, and then an update with the whole view.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Welcome {
    /// Rises each time that the room is brought back from its ledger.
    pub epoch: u32,
    /// `None` for a watcher.
    pub seat: Option<u8>,
    /// Inputs go on from the number after this.
    pub applied: u32,
    /// Whether this same player has been in the seat before.
    pub is_return: bool,
    pub step_micros: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Update<'a> {
    /// The view shows every input up to this one. They are applied, and may not be stored yet.
    pub applied: u32,
    pub echo: Option<u32>,
    /// The rules' code for the last input that they refused since the update before.
    pub refused: Option<u8>,
    pub body: &'a [u8],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    pub seats: Vec<Seated>,
    pub standing: Standing,
    pub watchers: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seated {
    pub name: String,
    pub attendance: Attendance,
    /// During a ready check.
    pub readiness: Option<Readiness>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Attendance {
    Ai,
    Present,
    /// The seat is held for them.
    Away,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Readiness {
    Asked,
    Ready,
    NotReady,
}

/// Time moves only while a room is running.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    Running,
    /// For its players.
    #[default]
    Waiting,
    Paused,
    /// For the store, so that a crash could not take back more than it may.
    Saving,
}

terms::keywords! {
    /// Why a socket was closed. Its close code is 4000 and its place here, and the key is the reason.
    pub enum Farewell {
        Reload = "reload", "The realm has been updated. Reload the page; your seat is kept.";
        Ended = "ended", "The run is over.";
        Replaced = "replaced", "You have opened this run somewhere else.";
        Removed = "removed", "You no longer have a seat in this run.";
        SignedOut = "signed_out", "You have been signed out.";
        NotFound = "not_found", "There is no such run to watch.";
        Crowded = "crowded", "A room takes 12 sockets from one address, and 16 watchers who are signed in.";
        Busy = "busy", "The realm has its limit of 1,024 visitors watching. Try again shortly.";
        TooLarge = "too_large", "A frame is at most 4 KB.";
        TooFast = "too_fast", "The limit is 40 frames a second.";
        TooSlow = "too_slow", "The connection could not keep up.";
        Silent = "silent", "The connection fell silent.";
        Unavailable = "unavailable", "The room is not answering just now.";
    }
}

impl Farewell {
    const FIRST_CODE: u16 = 4_000;

    pub fn code(self) -> u16 {
        Self::FIRST_CODE + self as u16
    }

    pub fn from_code(code: u16) -> Option<Self> {
        Self::ALL.get(usize::from(code.checked_sub(Self::FIRST_CODE)?)).copied()
    }

    /// Whether connecting again may help.
    pub fn is_passing(self) -> bool {
        use Farewell::*;
        matches!(self, TooLarge | TooFast | TooSlow | Silent | Unavailable)
    }
}

impl Roster {
    /// How many people are here now.
    pub fn players(&self) -> usize {
        self.seats.iter().filter(|seat| seat.attendance == Attendance::Present).count()
    }

    /// Only a lone player may pause.
    pub fn is_lone(&self) -> bool {
        self.seats.iter().filter(|seat| seat.attendance != Attendance::Ai).count() == 1
    }
}
