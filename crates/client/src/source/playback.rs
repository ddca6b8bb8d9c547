//! A replay, played from any moment. It runs no rules.

use std::sync::Arc;

use combat::{
    Tick,
    content::{ContentPack, DungeonId},
    fight::ActorId,
};
use wire::{
    fight::{Decoder, Party, is_whole},
    replay::Replay,
    room::{Attendance, Seated},
};

use super::{Moment, News, TICK_MILLIS};
use crate::{
    Sight,
    record::{Record, Report},
};

/// In ticks: how far apart its pictures are.
const DELAY: f64 = 4.0;
/// In milliseconds. A tab that was hidden goes on from where it was.
const LONGEST_CATCH_UP: f64 = 500.0;

/// Who sat in a seat for one tenure. A replay itself names nobody.
#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub seat: u8,
    pub tenure: u32,
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reel {
    pub at: Tick,
    pub length: Tick,
    /// 0 while it is paused.
    pub speed: u8,
}

pub struct Playback {
    names: Vec<Name>,
    bodies: Vec<(Tick, Vec<u8>)>,
    /// The index of each whole body, and the meters up to it.
    keyframes: Vec<(usize, Record)>,
    /// As of its end.
    finish: (Sight, Record),
    decoder: Decoder,
    next: usize,
    /// In ticks.
    time: f64,
    speed: u8,
    has_changed: bool,
}

impl Playback {
    /// Goes through it once, for its length and its report. `None` if it cannot be read.
    pub fn open(file: &[u8], names: Vec<Name>) -> Option<Self> {
        let replay = Replay::read(file).ok()?;
        let content = replay.legend.into_content();
        let (mut decoder, mut record) = (Decoder::default(), Record::default());
        let (mut bodies, mut keyframes, mut last) = (Vec::new(), Vec::new(), None::<Sight>);
        for body in replay.bodies {
            keyframes.extend(is_whole(&body).then(|| (bodies.len(), record.clone())));
            let events = decoder.decode(&body).ok()?;
            let picture = decoder.picture()?;
            bodies.push((picture.view.tick, body));
            let sight = last
                .get_or_insert_with(|| Sight::new(content.clone(), Vec::new(), picture.clone()));
            sight.sitters = seated(&names, &picture.party);
            sight.observe(picture.clone());
            events.iter().for_each(|event| record.count(sight, event));
        }
        let time = f64::from(bodies.first()?.0.0);
        let (finish, decoder) = ((last?, record), Decoder::default());
        Some(Self {
            names,
            bodies,
            keyframes,
            finish,
            decoder,
            next: 0,
            time,
            speed: 1,
            has_changed: false,
        })
    }

    pub fn dungeon(&self) -> DungeonId {
        self.finish.0.view.dungeon
    }

    /// Of the whole run, with the abilities of one seat.
    pub fn report(&self, seat: u8) -> Report {
        self.finish.1.report(&self.finish.0, Some(ActorId(seat.into())))
    }

    pub fn reel(&self) -> Reel {
        Reel { at: Tick(self.time as u32), length: self.finish.0.view.tick, speed: self.speed }
    }

    pub fn set_speed(&mut self, speed: u8) {
        (self.speed, self.has_changed) = (speed, true);
    }

    /// The news goes on from the keyframe before. Returns the meters as they were there.
    pub(crate) fn wind_to(&mut self, to: Tick) -> Record {
        let to = to.min(self.reel().length);
        let passed = self.keyframes.iter().rfind(|&&(index, _)| self.bodies[index].0 <= to);
        let (index, record) = passed.or(self.keyframes.first()).cloned().unwrap_or_default();
        (self.next, self.time) = (index, f64::from(to.max(self.bodies[index].0).0));
        record
    }

    pub fn content(&self) -> &Arc<ContentPack> {
        &self.finish.0.content
    }

    pub(super) fn pass(&mut self, millis: f64) {
        let length = f64::from(self.reel().length.0);
        self.time += millis.clamp(0.0, LONGEST_CATCH_UP) * f64::from(self.speed) / TICK_MILLIS;
        if self.time >= length && self.speed > 0 {
            self.set_speed(0);
        }
        self.time = self.time.min(length);
    }

    pub(super) fn next_news(&mut self) -> Option<News> {
        let (_, body) =
            self.bodies.get(self.next).filter(|(tick, _)| f64::from(tick.0) <= self.time)?;
        self.next += 1;
        Some(News {
            events: self.decoder.decode(body).ok()?,
            picture: self.decoder.picture()?.clone(),
        })
    }

    pub(super) fn moment(&self) -> Moment {
        Moment { ahead: self.time, behind: self.time - DELAY }
    }

    pub(super) fn sitters(&self, party: &Party) -> Vec<Seated> {
        seated(&self.names, party)
    }

    pub(super) fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }
}

fn seated(names: &[Name], party: &Party) -> Vec<Seated> {
    let seats = (0..).zip(&party.seats).map(|(seat, place)| {
        let name = names.iter().find(|name| (name.seat, name.tenure) == (seat, place.tenure));
        Seated {
            name: name.map_or("Someone", |name| &name.name).to_owned(),
            attendance: if place.is_ai { Attendance::Ai } else { Attendance::Present },
            readiness: None,
        }
    });
    seats.collect()
}
