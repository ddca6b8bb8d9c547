//! Being stunned, rooted and the like, and how repeats wear off.

use serde::{Deserialize, Serialize};
use terms::School;

use super::{ActorId, Rules};
use crate::{
    Tick, Ticks,
    content::{Aura, Control, Occasion},
};

const FORGOTTEN_AFTER: Ticks = Ticks::seconds(15);
const LONGEST_ON_A_BOSS: Ticks = Ticks::seconds(3);
/// In ten-thousandths, for the first, second and third time. After that comes immunity.
const CONTROL_SHARES: [u64; 3] = [10_000, 5_000, 2_500];
const TAUNT_SHARES: [u64; 3] = [10_000, 6_500, 4_225];

/// What an actor's auras add up to, apart from stats. The sets are bits, by variant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Condition {
    controls: u8,
    immune_controls: u8,
    immune_schools: u8,
    procs: u8,
    pub is_hidden: bool,
    pub is_guarded: bool,
}

impl Condition {
    pub(super) fn include(&mut self, aura: &Aura) {
        self.controls |= aura.control.map_or(0, |control| 1 << control as u8);
        self.immune_controls |=
            aura.immune_to.iter().fold(0, |set, &control| set | 1 << control as u8);
        self.immune_schools |=
            aura.immune_schools.iter().fold(0, |set, &school| set | 1 << school as u8);
        self.procs |= aura.proc.map_or(0, |proc| 1 << proc.on as u8);
        self.is_hidden |= aura.stealth;
        self.is_guarded |= aura.redirect > 0;
    }

    pub fn is_under(self, control: Control) -> bool {
        self.controls & 1 << control as u8 != 0
    }

    /// It can do nothing of its own will.
    pub fn is_helpless(self) -> bool {
        self.is_under(Control::Stun)
            || self.is_under(Control::Fear)
            || self.is_under(Control::Sleep)
    }

    /// It cannot leave its spot.
    pub fn is_pinned(self) -> bool {
        self.is_under(Control::Stun)
            || self.is_under(Control::Root)
            || self.is_under(Control::Sleep)
    }

    pub fn shrugs_off(self, school: School) -> bool {
        self.immune_schools & 1 << school as u8 != 0
    }

    pub fn has_proc_on(self, occasion: Occasion) -> bool {
        self.procs & 1 << occasion as u8 != 0
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    times: u8,
    forgotten_at: Tick,
}

/// How often each control, and a taunt, has landed lately.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Repeats {
    controls: [Tally; 6],
    taunts: Tally,
}

impl Tally {
    /// `None` is immunity, which does not put off the forgetting.
    fn count(&mut self, whole: Ticks, shares: [u64; 3], now: Tick) -> Option<Ticks> {
        if now >= self.forgotten_at {
            self.times = 0;
        }
        let share = shares.get(usize::from(self.times))?;
        let lasts = Ticks::millis((u64::from(whole.as_millis()) * share).div_ceil(10_000) as u32);
        (self.times, self.forgotten_at) = (self.times + 1, now + FORGOTTEN_AFTER);
        Some(lasts)
    }
}

impl Rules<'_> {
    /// How long a control lasts on this actor now, if at all.
    pub fn diminish(&mut self, id: ActorId, control: Control, whole: Ticks) -> Option<Ticks> {
        let now = self.now();
        let actor = &mut self[id];
        if actor.condition.immune_controls & 1 << control as u8 != 0 {
            return None;
        }
        let whole = if actor.is_boss() { whole.min(LONGEST_ON_A_BOSS) } else { whole };
        actor.repeats.controls[control as usize].count(whole, CONTROL_SHARES, now)
    }

    pub fn diminish_taunt(&mut self, id: ActorId, whole: Ticks) -> Option<Ticks> {
        let now = self.now();
        if self[id].is_boss() {
            self[id].repeats.taunts.count(whole.min(LONGEST_ON_A_BOSS), TAUNT_SHARES, now)
        } else {
            Some(whole)
        }
    }
}
