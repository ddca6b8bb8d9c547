//! All that changes a game, written down so that it can be brought back.
//!
//! A ledger is a run of leaves: a checkpoint, and then the entries since. Each starts with the format.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};

use serde::{Deserialize, Serialize};

use crate::{Ending, Film, Milestone, Rules};

const FORMAT: u8 = 1;
/// In steps.
const CHECKPOINT_EVERY: u32 = 600;
/// The most that a crash may take back: two seconds. A room stands still rather than risk more.
const MOST_UNSTORED: u32 = 40;
/// A room that stands still takes inputs too, and those must not pile up for ever.
const MOST_LEAVES: u32 = 64;

#[derive(Serialize, Deserialize)]
pub(crate) enum Entry {
    Input(Vec<u8>),
    Assign(Vec<u8>),
    Attend(bool),
}

#[derive(Serialize, Deserialize)]
enum Leaf {
    Checkpoint(Vec<u8>),
    /// Each with its step and its seat.
    Entries {
        entries: Vec<(u32, u8, Entry)>,
        until: u32,
    },
}

/// What a room wants stored, all or nothing.
pub struct Parcel {
    pub room: u32,
    pub epoch: u32,
    /// Orders the leaves of one epoch.
    pub serial: u32,
    pub leaf: Vec<u8>,
    /// The leaves before it are no longer needed.
    pub is_checkpoint: bool,
    pub film: Vec<Film>,
    pub milestones: Vec<Milestone>,
    pub ending: Option<Ending>,
    pub receipt: Receipt,
}

pub struct Receipt {
    serial: u32,
    step: u32,
    stored: Arc<Stored>,
}

#[derive(Default)]
struct Stored {
    serial: AtomicU32,
    step: AtomicU32,
}

impl Receipt {
    /// Call it once the parcel is committed, and in the order in which they came.
    pub fn sign(&self) {
        self.stored.step.store(self.step, Ordering::Release);
        self.stored.serial.store(self.serial, Ordering::Release);
    }
}

pub(crate) struct Ledger {
    room: u32,
    epoch: u32,
    entries: Vec<(u32, u8, Entry)>,
    serial: u32,
    /// The step of the last parcel.
    sent_at: u32,
    /// The serial and the step of the last checkpoint.
    checkpoint: Option<(u32, u32)>,
    /// Nothing may be shown until the parcel of this serial is stored.
    awaited: u32,
    stored: Arc<Stored>,
}

impl Ledger {
    pub fn new(room: u32, epoch: u32, now: u32) -> Self {
        let stored = Arc::new(Stored { serial: 0.into(), step: now.into() });
        let (entries, checkpoint) = (Vec::new(), None);
        Self { room, epoch, entries, serial: 0, sent_at: now, checkpoint, awaited: 0, stored }
    }

    /// Gives the rules an entry, and notes it unless they refuse it.
    pub fn enter(&mut self, rules: &mut dyn Rules, seat: u8, entry: Entry) -> Result<(), u8> {
        apply(rules, seat, &entry)?;
        self.entries.push((rules.now(), seat, entry));
        Ok(())
    }

    pub fn withholds(&self) -> bool {
        self.stored.serial.load(Ordering::Acquire) < self.awaited
    }

    pub fn is_behind(&self, now: u32) -> bool {
        now >= self.stored.step.load(Ordering::Acquire) + MOST_UNSTORED || self.is_backed_up()
    }

    fn is_backed_up(&self) -> bool {
        self.serial >= self.stored.serial.load(Ordering::Acquire) + MOST_LEAVES
    }

    /// What has happened since the last parcel, if anything has. A room that is behind needs this
    /// too, since only storing its last steps lets it go on.
    pub fn routine(&mut self, rules: &mut dyn Rules) -> Option<Parcel> {
        let now = rules.now();
        let is_due =
            |(serial, at)| now >= at + CHECKPOINT_EVERY || self.serial >= serial + MOST_LEAVES;
        let is_sent = now == self.sent_at && self.entries.is_empty() && self.checkpoint.is_some();
        if is_sent || self.is_backed_up() {
            return None;
        } else if self.checkpoint.is_none_or(is_due) {
            return Some(self.checkpoint(rules));
        }
        let leaf = Leaf::Entries { entries: std::mem::take(&mut self.entries), until: now };
        Some(self.wrap(&leaf, now))
    }

    /// A checkpoint that must be stored before the room shows anything more.
    pub fn turning_point(
        &mut self,
        rules: &mut dyn Rules,
        milestones: Vec<Milestone>,
        ending: Option<Ending>,
    ) -> Parcel {
        let parcel = Parcel { milestones, ending, ..self.checkpoint(rules) };
        self.awaited = parcel.serial;
        parcel
    }

    fn checkpoint(&mut self, rules: &mut dyn Rules) -> Parcel {
        let (state, film) = rules.checkpoint();
        self.entries.clear();
        let parcel = self.wrap(&Leaf::Checkpoint(state), rules.now());
        self.checkpoint = Some((parcel.serial, rules.now()));
        Parcel { is_checkpoint: true, film, ..parcel }
    }

    fn wrap(&mut self, leaf: &Leaf, now: u32) -> Parcel {
        (self.serial, self.sent_at) = (self.serial + 1, now);
        Parcel {
            room: self.room,
            epoch: self.epoch,
            serial: self.serial,
            leaf: wire::encode(&(FORMAT, leaf)),
            is_checkpoint: false,
            film: Vec::new(),
            milestones: Vec::new(),
            ending: None,
            receipt: Receipt { serial: self.serial, step: now, stored: self.stored.clone() },
        }
    }
}

fn apply(rules: &mut dyn Rules, seat: u8, entry: &Entry) -> Result<(), u8> {
    match entry {
        Entry::Input(input) => return rules.obey(seat, input),
        Entry::Assign(brief) => rules.assign(seat, brief),
        &Entry::Attend(is_present) => rules.attend(seat, is_present),
    }
    Ok(())
}

/// The game as of the last leaf. `None` if there is none, or if it or `restore` cannot be trusted
/// to give the same game.
pub fn recover<R: Rules>(
    leaves: &[Vec<u8>],
    restore: impl FnOnce(&[u8]) -> Option<R>,
) -> Option<R> {
    let mut leaves = leaves.iter().map(|leaf| match leaf.split_first() {
        Some((&FORMAT, leaf)) => wire::decode::<Leaf>(leaf).ok(),
        _ => None,
    });
    let Leaf::Checkpoint(state) = leaves.next()?? else { return None };
    let mut rules = restore(&state)?;
    // By then there would have been another checkpoint, and a damaged step could take hours to reach.
    let too_late = rules.now().saturating_add(CHECKPOINT_EVERY);
    let run_until = |rules: &mut R, step| {
        (step < too_late).then(|| (rules.now()..step).for_each(|_| rules.step()))
    };
    for leaf in leaves {
        let Leaf::Entries { entries, until } = leaf? else { return None };
        for (step, seat, entry) in entries {
            run_until(&mut rules, step)?;
            apply(&mut rules, seat, &entry).ok()?;
        }
        run_until(&mut rules, until)?;
    }
    Some(rules)
}
