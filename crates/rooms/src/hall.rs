//! The threads that beat the rooms.
//!
//! A thread wakes once a beat, and reads and writes its rooms' sockets itself, without blocking. So
//! a frame costs one system call and no wake-up, and a thread with no rooms costs nothing.

use std::{
    collections::BTreeMap,
    num::NonZeroU32,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread::{self, JoinHandle},
    time::Instant,
};

use wire::room::Farewell;

use crate::{BEAT, Guest, Parcel, Room, Seating};

/// Beats between parcels. All of a thread's rooms send theirs together, to share a commit.
const PARCELS_EVERY: u64 = 20;
/// A thread that falls further behind than this lets the time go.
const MOST_LATE_BEATS: u32 = 5;

/// What a room can be told.
pub enum Word {
    Open(Box<Room>),
    Enter(Guest),
    Seat(Seating),
    /// Those who signed in with any of these are put out.
    Revoke(Vec<u32>),
    DismissVisitors,
    /// It is written down once more, and then closed.
    Close(Farewell),
}

pub enum News {
    Parcels(Vec<Parcel>),
    /// The room is no more. Unless its run has ended, it can be brought back from its ledger.
    Closed {
        room: u32,
        epoch: u32,
        has_failed: bool,
    },
}

type Herald = Arc<dyn Fn(News) + Send + Sync>;

pub struct Hall {
    doors: Vec<Sender<Option<(u32, Word)>>>,
    pace: Arc<AtomicU32>,
}

impl Hall {
    pub fn start(
        threads: usize,
        herald: impl Fn(News) + Send + Sync + 'static,
    ) -> std::io::Result<(Self, Vec<JoinHandle<()>>)> {
        let (herald, pace): (Herald, _) = (Arc::new(herald), Arc::new(AtomicU32::new(1)));
        let (mut doors, mut handles) = (Vec::new(), Vec::new());
        for _ in 0..threads.max(1) {
            let (door, words) = mpsc::channel();
            let (rooms, parcels) = (BTreeMap::new(), Vec::new());
            let wing = Wing { rooms, parcels, herald: herald.clone(), pace: pace.clone() };
            handles
                .push(thread::Builder::new().name("rooms".into()).spawn(move || wing.run(&words))?);
            doors.push(door);
        }
        Ok((Self { doors, pace }, handles))
    }

    /// Runs every game this many times as fast as it should go.
    pub fn set_pace(&self, pace: NonZeroU32) {
        self.pace.store(pace.get(), Ordering::Relaxed);
    }

    pub fn tell(&self, room: u32, word: Word) {
        // A stopped thread drops the word, and with it any socket.
        _ = self.doors[room as usize % self.doors.len()].send(Some((room, word)));
    }

    /// Each thread writes its rooms down, closes them and ends.
    pub fn stop(&self) {
        self.doors.iter().for_each(|door| _ = door.send(None));
    }
}

/// One thread's rooms.
struct Wing {
    rooms: BTreeMap<u32, Box<Room>>,
    parcels: Vec<Parcel>,
    herald: Herald,
    pace: Arc<AtomicU32>,
}

impl Wing {
    fn run(mut self, words: &Receiver<Option<(u32, Word)>>) {
        let (mut due, mut beats) = (Instant::now(), 0);
        loop {
            let word = match due.checked_duration_since(Instant::now()) {
                _ if self.rooms.is_empty() => words.recv().map_err(RecvTimeoutError::from),
                wait => words.recv_timeout(wait.unwrap_or_default()),
            };
            match word {
                Ok(Some((room, word))) => self.hear(room, word),
                Ok(None) | Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => {}
            }
            if Instant::now() >= due {
                let pace = self.pace.load(Ordering::Relaxed);
                beats += 1;
                self.beat(pace, beats % PARCELS_EVERY == 0);
                let is_late = due.elapsed() > BEAT * MOST_LATE_BEATS;
                due = if is_late { Instant::now() } else { due } + BEAT / pace;
            }
            self.settle();
        }
        for room in Vec::from_iter(self.rooms.keys().copied()) {
            self.hear(room, Word::Close(Farewell::Unavailable));
        }
        self.settle();
    }

    fn hear(&mut self, id: u32, word: Word) {
        let pace = self.pace.load(Ordering::Relaxed);
        match (word, self.rooms.get_mut(&id)) {
            (Word::Open(mut room), _) => {
                room.set_pace(pace);
                self.rooms.insert(id, room);
            }
            (Word::Enter(mut guest), None) => guest.link.close(Farewell::Unavailable),
            (_, None) => {}
            (word, Some(room)) => guard(room, |room| match word {
                Word::Open(_) => {}
                Word::Enter(guest) => room.enter(guest),
                Word::Seat(seating) => room.seat(seating),
                Word::Revoke(tokens) => room.revoke(&tokens),
                Word::DismissVisitors => room.dismiss_visitors(),
                Word::Close(farewell) => self.parcels.push(room.close(farewell)),
            }),
        }
    }

    fn beat(&mut self, pace: u32, wants_parcels: bool) {
        for room in self.rooms.values_mut() {
            room.set_pace(pace);
            guard(room, |room| self.parcels.extend(room.beat(wants_parcels)));
        }
    }

    fn settle(&mut self) {
        if !self.parcels.is_empty() {
            (self.herald)(News::Parcels(std::mem::take(&mut self.parcels)));
        }
        for (room, closed) in self.rooms.extract_if(.., |_, room| room.is_closed()) {
            let (epoch, has_failed) = (closed.epoch(), closed.has_failed());
            (self.herald)(News::Closed { room, epoch, has_failed });
        }
    }
}

/// One room's failure touches no other.
fn guard(room: &mut Room, work: impl FnOnce(&mut Room)) {
    if catch_unwind(AssertUnwindSafe(|| work(room))).is_err() {
        room.fail();
    }
}
