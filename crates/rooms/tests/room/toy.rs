//! A game in which players add numbers to a total.

use std::sync::{Arc, Mutex, MutexGuard};

use emberwake_rooms::{Audience, Ending, Extent, Film, Milestone, Rules};
use serde::{Deserialize, Serialize};

/// Each takes effect at the next step.
pub const BOSS: &[u8] = b"boss";
pub const WIN: &[u8] = b"win";
pub const PANIC: &[u8] = b"panic";
/// For anything but those and a single byte.
pub const REFUSAL: u8 = 7;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Game {
    pub now: u32,
    /// Each with its step and its seat.
    pub added: Vec<(u32, u8, u8)>,
    pub briefs: [Vec<u8>; 5],
    pub is_present: [bool; 5],
    /// For how many steps each seat was attended.
    pub played: [u32; 5],
    pub bosses: u8,
    is_won: bool,
    coming: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sight {
    pub is_whole: bool,
    pub seat: Option<u8>,
    pub now: u32,
    pub total: u32,
    pub bosses: u8,
}

#[derive(Default)]
pub struct Toy {
    pub game: Shared,
    /// The total and the bosses as each seat last saw them, and then the watchers.
    shown: [(u32, u8); 6],
    milestones: Vec<Milestone>,
}

/// So that a test can look at the game that a room owns.
#[derive(Clone, Default)]
pub struct Shared(Arc<Mutex<Game>>);

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Game> {
        self.0.lock().unwrap()
    }

    pub fn get(&self) -> Game {
        self.lock().clone()
    }
}

impl Toy {
    pub fn restore(saved: &[u8]) -> Option<Self> {
        let game = Shared(Arc::new(Mutex::new(wire::decode(saved).ok()?)));
        Some(Self { game, ..Self::default() })
    }
}

impl Rules for Toy {
    fn step(&mut self) {
        let game = &mut *self.game.lock();
        game.now += 1;
        game.played.iter_mut().zip(game.is_present).for_each(|(sum, is)| *sum += u32::from(is));
        let coming = std::mem::take(&mut game.coming);
        assert!(coming != PANIC, "the toy was asked to fail");
        if !coming.is_empty() {
            (game.bosses, game.is_won) = (game.bosses + 1, coming == WIN);
            self.milestones.push(Milestone { key: format!("boss-{}", game.bosses), data: coming });
        }
    }

    fn obey(&mut self, seat: u8, input: &[u8]) -> Result<(), u8> {
        let game = &mut *self.game.lock();
        match input {
            &[number] => game.added.push((game.now, seat, number)),
            BOSS | WIN | PANIC => game.coming = input.to_vec(),
            _ => return Err(REFUSAL),
        }
        Ok(())
    }

    fn assign(&mut self, seat: u8, brief: &[u8]) {
        self.game.lock().briefs[usize::from(seat)] = brief.to_vec();
    }

    fn attend(&mut self, seat: u8, is_present: bool) {
        self.game.lock().is_present[usize::from(seat)] = is_present;
    }

    fn now(&self) -> u32 {
        self.game.lock().now
    }

    fn show(&mut self, audience: Audience, extent: Extent, out: &mut Vec<u8>) {
        let seat = match audience {
            Audience::Seat(seat) => Some(seat),
            Audience::Watchers => None,
        };
        let Game { now, bosses, added, .. } = self.game.get();
        let total = added.iter().map(|&(.., number)| u32::from(number)).sum();
        let last = std::mem::replace(&mut self.shown[seat.map_or(5, usize::from)], (total, bosses));
        if extent != Extent::AnyChanges || last != (total, bosses) {
            let is_whole = extent == Extent::Whole;
            out.extend(wire::encode(&Sight { is_whole, seat, now, total, bosses }));
        }
    }

    fn is_urgent(&self) -> bool {
        false
    }

    fn take_milestones(&mut self) -> Vec<Milestone> {
        std::mem::take(&mut self.milestones)
    }

    fn ending(&self) -> Option<Ending> {
        self.game.lock().is_won.then_some(Ending::Won)
    }

    fn checkpoint(&mut self) -> (Vec<u8>, Vec<Film>) {
        (wire::encode(&*self.game.lock()), Vec::new())
    }
}
