//! A socket in memory, and what its client makes of the frames.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard},
};

use api::{Heard, Link};
use bytes::Bytes;
use wire::room::{Farewell, FromRoom, Roster, ToRoom, Update, Welcome};

use crate::toy::Sight;

#[derive(Clone, Debug, PartialEq)]
pub enum Got {
    Welcome(Welcome),
    Roster(Roster),
    Update(Seen),
    Said(Option<u8>, String),
    Alive,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seen {
    pub applied: u32,
    pub echo: Option<u32>,
    pub refused: Option<u8>,
    pub sight: Sight,
}

#[derive(Default)]
struct Pipe {
    to_room: VecDeque<Heard>,
    unflushed: Vec<Bytes>,
    arrived: Vec<Bytes>,
    farewell: Option<Farewell>,
}

/// Both ends of it.
#[derive(Clone, Default)]
pub struct Client(Arc<Mutex<Pipe>>);

impl Link for Client {
    fn receive(&mut self) -> Heard {
        self.pipe().to_room.pop_front().unwrap_or(Heard::Nothing)
    }

    fn send(&mut self, frame: Bytes) {
        assert_eq!(self.farewell(), None, "a closed socket was written to");
        self.pipe().unflushed.push(frame);
    }

    fn flush(&mut self) {
        let pipe = &mut *self.pipe();
        pipe.arrived.append(&mut pipe.unflushed);
    }

    fn close(&mut self, farewell: Farewell) {
        self.flush();
        self.pipe().farewell = Some(farewell);
    }
}

impl Client {
    fn pipe(&self) -> MutexGuard<'_, Pipe> {
        self.0.lock().unwrap()
    }

    pub fn cause(&self, heard: Heard) {
        self.pipe().to_room.push_back(heard);
    }

    pub fn say(&self, frame: ToRoom<'_>) {
        self.cause(Heard::Frame(wire::encode(&frame).into()));
    }

    /// For as soon as may be.
    pub fn input(&self, number: u32, body: &[u8]) {
        self.say(ToRoom::Input { number, at: 0, body });
    }

    pub fn farewell(&self) -> Option<Farewell> {
        self.pipe().farewell
    }

    pub fn frames(&self) -> Vec<Bytes> {
        std::mem::take(&mut self.pipe().arrived)
    }

    /// All that has come since it last looked. So it is with each of the methods below.
    pub fn got(&self) -> Vec<Got> {
        let read = |frame: &Bytes| match wire::decode(frame).unwrap() {
            FromRoom::Welcome(welcome) => Got::Welcome(welcome),
            FromRoom::Roster(roster) => Got::Roster(roster),
            FromRoom::Update(Update { applied, echo, refused, body }) => {
                Got::Update(Seen { applied, echo, refused, sight: wire::decode(body).unwrap() })
            }
            FromRoom::Said { seat, text } => Got::Said(seat, text.to_owned()),
            FromRoom::Alive => Got::Alive,
        };
        self.frames().iter().map(read).collect()
    }

    pub fn welcome(&self) -> Welcome {
        let Some(&Got::Welcome(welcome)) = self.got().first() else { panic!("no welcome") };
        welcome
    }

    pub fn updates(&self) -> Vec<Seen> {
        let update = |got| if let Got::Update(seen) = got { Some(seen) } else { None };
        self.got().into_iter().filter_map(update).collect()
    }

    /// The latest.
    pub fn roster(&self) -> Roster {
        let roster = |got| if let Got::Roster(roster) = got { Some(roster) } else { None };
        self.got().into_iter().rev().find_map(roster).expect("a roster has come")
    }

    /// A player's start with their seat.
    pub fn lines(&self) -> Vec<String> {
        let line = |got| match got {
            Got::Said(Some(seat), text) => Some(format!("{seat}: {text}")),
            Got::Said(None, text) => Some(text),
            _ => None,
        };
        self.got().into_iter().filter_map(line).collect()
    }
}
