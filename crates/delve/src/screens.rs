//! A stream for each seat, one for the watchers, and one for the replay, all from one picture.

use std::{collections::VecDeque, sync::Arc};

use combat::{
    Tick,
    fight::{Event, Fight, Seat},
};
use rooms::{Audience, Extent, Film};
use terms::PARTY_SIZE;
use wire::{
    fight::{Encoder, Picture},
    replay::{self, Legend},
};

use crate::Crew;

/// In ticks, as is the next.
const FILMS_EVERY: u32 = 4;
/// Every stream that anyone follows is sent sooner than this.
const EVENTS_KEPT_FOR: u32 = 10;
const WATCHERS: usize = PARTY_SIZE;
const REPLAY: usize = PARTY_SIZE + 1;

#[derive(Default)]
struct Stream {
    encoder: Encoder,
    /// How many events there had been when it was last sent.
    told: u64,
}

#[derive(Default)]
pub struct Screens {
    streams: [Stream; PARTY_SIZE + 2],
    /// Of the fight as it is now, if anyone has asked.
    picture: Option<Arc<Picture>>,
    events: VecDeque<Event>,
    forgotten: u64,
    reel: Vec<Vec<u8>>,
    reel_began: Tick,
    finished: Vec<Film>,
}

impl Screens {
    pub fn new(fight: &Fight, crew: &Crew) -> Self {
        let mut screens = Self::default();
        screens.begin_reel(fight, crew);
        screens
    }

    pub fn add_legend(&mut self, fight: &Fight) {
        let data = replay::legend_part(&Legend::of(fight.content(), fight.dungeon()));
        self.finished.push(Film { place: 0, data });
    }

    pub fn forget_picture(&mut self) {
        self.picture = None;
    }

    pub fn tell(&mut self, event: Event) {
        self.events.push_back(event);
    }

    pub fn show(
        &mut self,
        fight: &Fight,
        crew: &Crew,
        audience: Audience,
        extent: Extent,
        out: &mut Vec<u8>,
    ) {
        let stream = match audience {
            Audience::Seat(seat) => usize::from(seat).min(PARTY_SIZE - 1),
            Audience::Watchers => WATCHERS,
        };
        self.encode(fight, crew, stream, extent, out);
    }

    fn encode(
        &mut self,
        fight: &Fight,
        crew: &Crew,
        index: usize,
        extent: Extent,
        out: &mut Vec<u8>,
    ) {
        let picture = self.picture.get_or_insert_with(|| {
            Arc::new(Picture { view: fight.view(None), party: crew.party(fight) })
        });
        let own = (index < PARTY_SIZE).then(|| fight.own(Seat(index as u8))).flatten();
        let Stream { encoder, told } = &mut self.streams[index];
        let all = self.forgotten + self.events.len() as u64;
        match extent {
            Extent::Whole => {
                encoder.start_again();
                *told = all;
            }
            Extent::AnyChanges if *told == all && !encoder.differs(picture, own.as_ref()) => return,
            Extent::Changes | Extent::AnyChanges => {}
        }
        let first = std::mem::replace(told, all).saturating_sub(self.forgotten) as usize;
        encoder.encode(picture, own, self.events.range(first..), out);
    }

    /// Call it after each step.
    pub fn film(&mut self, fight: &Fight, crew: &Crew) {
        let now = fight.now();
        if now.0.is_multiple_of(FILMS_EVERY) {
            self.shoot(fight, crew, Extent::AnyChanges);
        }
        while self.events.pop_front_if(|event| now.since(event.tick).0 > EVENTS_KEPT_FOR).is_some()
        {
            self.forgotten += 1;
        }
    }

    fn shoot(&mut self, fight: &Fight, crew: &Crew, extent: Extent) {
        let mut body = Vec::new();
        self.encode(fight, crew, REPLAY, extent, &mut body);
        self.reel.extend((!body.is_empty()).then_some(body));
    }

    fn begin_reel(&mut self, fight: &Fight, crew: &Crew) {
        self.reel_began = fight.now();
        self.shoot(fight, crew, Extent::Whole);
    }

    /// A restored run begins a reel at its checkpoint too, so it films the same parts again.
    pub fn cut_film(&mut self, fight: &Fight, crew: &Crew) -> Vec<Film> {
        self.shoot(fight, crew, Extent::Changes);
        let data = replay::bodies_part(std::mem::take(&mut self.reel));
        self.finished.push(Film { place: self.reel_began.0 + 1, data });
        self.begin_reel(fight, crew);
        std::mem::take(&mut self.finished)
    }
}
