//! One room, a beat at a time: hear the sockets, apply what is due, step, write down, show.

mod door;
mod hearing;
mod showing;
mod talk;

use std::{collections::VecDeque, time::Duration};

use wire::room::{Farewell, Readiness, Standing};

use crate::{
    Ending, Guest, Parcel, Rules, Seating, Sitter,
    ledger::{Entry, Ledger},
};

/// A running room takes one step in each.
pub const BEAT: Duration = Duration::from_millis(50);
const BEATS_A_SECOND: u64 = 20;
/// In seconds, as are the next two. After this long, those who are here begin without the rest.
const WAITS_FOR_PLAYERS: u64 = 20;
const CLOSES_WHEN_EMPTY_FOR: u64 = 30 * 60;
/// A shorter wait for the store is not worth a word.
const SAVING_SHOWS_AFTER: u64 = 1;

pub struct Opening {
    pub id: u32,
    pub epoch: u32,
    pub rules: Box<dyn Rules>,
    pub seating: Seating,
    /// Told to each player who enters.
    pub notice: Option<String>,
}

pub struct Room {
    id: u32,
    epoch: u32,
    rules: Box<dyn Rules>,
    ledger: Ledger,
    seats: Vec<Seat>,
    watchers: Vec<Socket>,
    is_public: bool,
    notice: Option<String>,
    life: Life,
    is_paused: bool,
    /// Beats so far. Every other time here is one of these.
    beats: u64,
    pace: u64,
    /// While the players are gathering: when it will begin without them, once one has come.
    gathering: Option<Option<u64>>,
    occupied_at: u64,
    unhindered_at: u64,
    ready_check_ends: Option<u64>,
    shown: showing::Shown,
}

#[derive(Clone, Copy, PartialEq)]
enum Life {
    Open,
    /// Its ending is on the way to the store.
    Ending,
    Closed,
    Failed,
}

#[derive(Default)]
struct Seat {
    sitter: Sitter,
    socket: Option<Socket>,
    has_come: bool,
    /// The number of the last input that was queued, and of the last that was applied.
    received: u32,
    applied: u32,
    /// Each with its number and its step.
    queue: VecDeque<(u32, u32, Vec<u8>)>,
    refused: Option<u8>,
    readiness: Option<Readiness>,
    /// When their allowance of chat will be whole again.
    quiet_at: u64,
}

struct Socket {
    guest: Guest,
    has_roster: bool,
    /// It has had the whole view.
    is_up_to_date: bool,
    heard_at: u64,
    shown_at: u64,
    shown_applied: u32,
    echo: Option<u32>,
    /// How many more frames it may send now.
    allowance: u64,
}

impl Room {
    pub fn open(Opening { id, epoch, rules, seating, notice }: Opening) -> Self {
        let mut room = Self {
            id,
            epoch,
            ledger: Ledger::new(id, epoch, rules.now()),
            rules,
            seats: Vec::new(),
            watchers: Vec::new(),
            is_public: false,
            notice,
            life: Life::Open,
            is_paused: false,
            beats: 0,
            pace: 1,
            gathering: Some(None),
            occupied_at: 0,
            unhindered_at: 0,
            ready_check_ends: None,
            shown: showing::Shown::default(),
        };
        room.seat(seating);
        for seat in 0..room.seats.len() {
            room.seats[seat].has_come = epoch > 1;
            room.note(seat, Entry::Attend(false));
        }
        room
    }

    pub fn epoch(&self) -> u32 {
        self.epoch
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.life, Life::Closed | Life::Failed)
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.life == Life::Failed
    }

    pub(crate) fn set_pace(&mut self, pace: u32) {
        self.pace = pace.into();
    }

    /// Returns what must be stored now, and if `wants_parcel` whatever else is new.
    pub fn beat(&mut self, wants_parcel: bool) -> Option<Parcel> {
        if self.is_closed() {
            return None;
        }
        self.beats += 1;
        self.hear_everyone();
        self.keep_time();
        let was_withheld = std::mem::take(&mut self.shown.is_owed);
        let is_held = self.ledger.withholds() || self.ledger.is_behind(self.rules.now());
        let mut parcel = None;
        if !is_held && self.life == Life::Open {
            self.unhindered_at = self.beats;
            parcel = self.advance();
        }
        if self.ledger.withholds() {
            self.shown.is_owed = true;
            self.show_no_game();
        } else {
            self.show(was_withheld);
            if self.life == Life::Ending {
                self.turn_everyone_out(Farewell::Ended, Life::Closed);
            }
        }
        let is_routine = wants_parcel && self.life == Life::Open;
        parcel.or_else(|| is_routine.then(|| self.ledger.routine(&mut *self.rules)).flatten())
    }

    fn advance(&mut self) -> Option<Parcel> {
        let is_running = self.standing() == Standing::Running;
        self.apply_inputs(is_running);
        if is_running {
            self.rules.step();
        }
        let is_deserted = self.beats - self.occupied_at >= self.seconds(CLOSES_WHEN_EMPTY_FOR);
        let ending = self.rules.ending().or(is_deserted.then_some(Ending::Deserted));
        let milestones = self.rules.take_milestones();
        if ending.is_some() {
            self.life = Life::Ending;
        }
        (ending.is_some() || !milestones.is_empty())
            .then(|| self.ledger.turning_point(&mut *self.rules, milestones, ending))
    }

    /// While time stands still no step would ever come, so nothing is held back for one.
    fn apply_inputs(&mut self, is_running: bool) {
        let now = self.rules.now();
        for (index, seat) in (0..).zip(&mut self.seats) {
            while let Some((number, _, input)) =
                seat.queue.pop_front_if(|&mut (_, at, _)| at <= now || !is_running)
            {
                let answer = self.ledger.enter(&mut *self.rules, index, Entry::Input(input));
                (seat.applied, seat.refused) = (number, answer.err().or(seat.refused));
            }
        }
    }

    fn keep_time(&mut self) {
        let (here, expected) = (self.players().count(), self.humans().count());
        if here > 0 || expected == 0 {
            self.occupied_at = self.beats;
        }
        self.gathering = match self.gathering {
            _ if here == expected => None,
            _ if here == 0 => Some(None),
            Some(None) => Some(Some(self.beats + self.seconds(WAITS_FOR_PLAYERS))),
            Some(Some(until)) if self.beats >= until => None,
            unchanged => unchanged,
        };
        self.is_paused &= expected == 1 && here == 1;
        self.end_ready_check_if_due();
    }

    fn standing(&self) -> Standing {
        match self.gathering {
            _ if self.beats - self.unhindered_at > self.seconds(SAVING_SHOWS_AFTER) => {
                Standing::Saving
            }
            Some(_) => Standing::Waiting,
            None if self.is_paused => Standing::Paused,
            None => Standing::Running,
        }
    }

    /// Writes the game down once more.
    pub fn close(&mut self, farewell: Farewell) -> Parcel {
        // The store's word that the run is over can come before the beat that would show its end.
        if self.shown.is_owed && !self.ledger.withholds() {
            self.show(true);
        }
        self.turn_everyone_out(farewell, Life::Closed);
        self.ledger.turning_point(&mut *self.rules, Vec::new(), None)
    }

    /// The rules may be in any state, so they are not asked for anything.
    pub(crate) fn fail(&mut self) {
        let (room, epoch, beat) = (self.id, self.epoch, self.beats);
        tracing::error!(room, epoch, beat, "a room failed, and will start again from its ledger");
        self.turn_everyone_out(Farewell::Unavailable, Life::Failed);
    }

    /// For entries that the rules never refuse.
    fn note(&mut self, seat: usize, entry: Entry) {
        _ = self.ledger.enter(&mut *self.rules, seat as u8, entry);
    }

    fn seconds(&self, seconds: u64) -> u64 {
        seconds * BEATS_A_SECOND * self.pace
    }

    fn humans(&self) -> impl Iterator<Item = &Seat> {
        self.seats.iter().filter(|seat| seat.sitter.is_human)
    }

    fn players(&self) -> impl Iterator<Item = &Socket> {
        self.seats.iter().filter_map(|seat| seat.socket.as_ref())
    }
}
