//! Decides who is online, and where each was last seen.
//!
//! Reports may come late or out of order. Being seen never makes anyone online.

use std::collections::BTreeMap;

use terms::{CharacterId, HumanId, RealmTime, ResidentId};

use crate::{Observation, Society, society::slot};

/// A report further than this from now is ignored.
pub(super) const CLOCK_TOLERANCE: u64 = 120;
/// The scheduler uses observations younger than this.
const FRESH: u64 = 90;

#[derive(Clone, Debug, Default)]
struct Attendance {
    online: bool,
    /// The time of their last login or logout.
    changed_at: RealmTime,
    seen: Option<Observation>,
}

#[derive(Debug, Default)]
pub(crate) struct Presence {
    residents: Vec<Attendance>,
    humans: BTreeMap<HumanId, Attendance>,
}

fn is_timely(at: RealmTime, now: RealmTime) -> bool {
    at.0.abs_diff(now.0) <= CLOCK_TOLERANCE
}

impl Attendance {
    fn fresh(&self, now: RealmTime) -> Option<&Observation> {
        self.seen.as_ref().filter(|seen| self.online && now.since(seen.at) < FRESH)
    }
}

impl Presence {
    pub fn make_room(&mut self, residents: usize) {
        self.residents.resize_with(residents, Attendance::default);
    }

    fn get(&self, who: CharacterId) -> Option<&Attendance> {
        match who {
            CharacterId::Resident(id) => self.residents.get(slot(id.0)),
            CharacterId::Human(id) => self.humans.get(&id),
        }
    }

    fn entry(&mut self, who: CharacterId) -> Option<&mut Attendance> {
        match who {
            CharacterId::Resident(id) => self.residents.get_mut(slot(id.0)),
            CharacterId::Human(id) => Some(self.humans.entry(id).or_default()),
        }
    }

    pub fn observe(&mut self, seen: Observation, now: RealmTime) {
        if is_timely(seen.at, now)
            && let Some(attendance) = self.entry(seen.who)
            && attendance.seen.is_none_or(|last| last.at <= seen.at)
        {
            attendance.seen = Some(seen);
        }
    }

    /// A recent observation of someone who is online.
    pub fn fresh(&self, who: CharacterId, now: RealmTime) -> Option<&Observation> {
        self.get(who)?.fresh(now)
    }

    /// In order of id.
    pub fn fresh_residents(
        &self,
        now: RealmTime,
    ) -> impl Iterator<Item = (ResidentId, &Observation)> {
        let numbered = (1..).map(ResidentId).zip(&self.residents);
        numbered.filter_map(move |(id, attendance)| Some((id, attendance.fresh(now)?)))
    }
}

impl Society {
    /// After a restore nobody is, until the world's next roster.
    pub fn is_online(&self, who: CharacterId) -> bool {
        self.presence.get(who).is_some_and(|attendance| attendance.online)
    }

    pub fn last_seen(&self, who: CharacterId) -> Option<&Observation> {
        self.presence.get(who)?.seen.as_ref()
    }

    pub(crate) fn take_roster(&mut self, at: RealmTime, online: &[CharacterId]) {
        if !is_timely(at, self.now()) || Some(at) < self.common.roster_at {
            return;
        }
        self.common.roster_at = Some(at);
        let presence = &mut self.presence;
        for attendance in presence.residents.iter_mut().chain(presence.humans.values_mut()) {
            attendance.online &= attendance.changed_at > at;
        }
        for &who in online {
            if let Some(attendance) = presence.entry(who) {
                attendance.online |= attendance.changed_at <= at;
            }
        }
        presence.humans.retain(|_, attendance| attendance.online || attendance.changed_at > at);
    }

    pub(crate) fn take_login(&mut self, at: RealmTime, who: CharacterId, online: bool) {
        if is_timely(at, self.now())
            && Some(at) > self.common.roster_at
            && let Some(attendance) = self.presence.entry(who)
            && attendance.changed_at <= at
        {
            attendance.online = online;
            attendance.changed_at = at;
        }
    }
}
