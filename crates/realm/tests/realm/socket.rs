//! The client's end of a socket in memory.

use std::{collections::VecDeque, sync::Arc};

use api::{Admission, Heard, Link};
use parking_lot::Mutex;
use testbed::eventually;
use tokio_util::bytes::Bytes;
use wire::{
    fight::{Decoder, Picture},
    room::{Farewell, FromRoom, Roster, ToRoom, Welcome},
};

/// Often enough that no room takes a player or a watcher for gone.
const PINGS_EVERY: u32 = 16;

/// All that the room has sent.
#[derive(Default)]
pub struct Received {
    pub welcome: Option<Welcome>,
    pub roster: Roster,
    pub picture: Option<Picture>,
    /// The step of the first picture.
    pub first_step: Option<u32>,
    pub said: Vec<String>,
    pub farewell: Option<Farewell>,
    decoder: Decoder,
    outbox: VecDeque<Vec<u8>>,
    polls: u32,
}

#[derive(Clone, Default)]
pub struct Socket(Arc<Mutex<Received>>);

impl Socket {
    /// Waits for the whole view, or else a farewell.
    pub async fn through(admission: Admission) -> Self {
        let socket = Self::default();
        admission.enter(Box::new(socket.clone()));
        let is_answered = |it: &Received| it.picture.is_some() || it.farewell.is_some();
        socket.until("the room's answer", is_answered).await;
        socket
    }

    pub fn say(&self, message: ToRoom<'_>) {
        self.0.lock().outbox.push_back(wire::encode(&message));
    }

    pub fn read<T>(&self, read: impl FnOnce(&Received) -> T) -> T {
        read(&self.0.lock())
    }

    pub async fn until(&self, what: &str, holds: impl Fn(&Received) -> bool) {
        eventually(what, async || self.read(&holds).then_some(())).await;
    }

    pub fn has_heard(&self, words: &str) -> bool {
        self.read(|it| it.said.iter().any(|line| line.contains(words)))
    }

    pub async fn hears(&self, words: &str) {
        eventually(words, async || self.has_heard(words).then_some(())).await;
    }

    pub async fn farewell(&self) -> Farewell {
        eventually("the socket to close", async || self.read(|it| it.farewell)).await
    }

    /// A few beats from now, by when the room has dealt with what it was told before.
    pub async fn is_still_open(&self) -> bool {
        let polls = self.read(|it| it.polls);
        self.until("a few beats", |it| it.polls >= polls + 3 || it.farewell.is_some()).await;
        self.read(|it| it.farewell.is_none())
    }

    pub fn welcome(&self) -> Welcome {
        self.read(|it| it.welcome.unwrap())
    }

    pub fn names(&self) -> Vec<String> {
        self.read(|it| it.roster.seats.iter().map(|seat| seat.name.clone()).collect())
    }
}

impl Received {
    pub fn step(&self) -> u32 {
        self.picture.as_ref().map_or(0, |picture| picture.view.tick.0)
    }

    pub fn bosses_defeated(&self) -> u8 {
        self.picture.as_ref().map_or(0, |picture| picture.view.progress.bosses_defeated)
    }
}

impl Link for Socket {
    fn receive(&mut self) -> Heard {
        let received = &mut *self.0.lock();
        received.polls += 1;
        let ping = received.polls.is_multiple_of(PINGS_EVERY).then_some(ToRoom::Ping(0));
        let frame = received.outbox.pop_front().or(ping.map(|ping| wire::encode(&ping)));
        frame.map_or(Heard::Nothing, |frame| Heard::Frame(frame.into()))
    }

    fn send(&mut self, frame: Bytes) {
        let received = &mut *self.0.lock();
        match wire::decode(&frame).unwrap() {
            FromRoom::Welcome(welcome) => received.welcome = Some(welcome),
            FromRoom::Roster(roster) => received.roster = roster,
            FromRoom::Update(update) => {
                received.decoder.decode(update.body).unwrap();
                received.picture = received.decoder.picture().cloned();
                received.first_step = received.first_step.or(Some(received.step()));
            }
            FromRoom::Said { text, .. } => received.said.push(text.to_owned()),
            FromRoom::Alive => {}
        }
    }

    fn flush(&mut self) {}

    fn close(&mut self, farewell: Farewell) {
        self.0.lock().farewell = Some(farewell);
    }
}
