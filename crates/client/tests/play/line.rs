//! A real room and a real client, at either end of a line that is slow in made-up time.

use std::{
    collections::VecDeque,
    net::Ipv4Addr,
    sync::{Arc, Mutex},
};

use api::{Heard, Link};
use bytes::Bytes;
use combat::{Seed, companion::Skill, content::ContentPack};
use delve::{Brief, Delve, Plan};
use emberwake_client::{
    Game,
    source::{Online, Source},
};
use rooms::{Film, Guest, Opening, Pass, Room, Seating, Sitter};
use terms::{Class, Cloak, Difficulty};
use wire::room::Farewell;

pub const SEAT: u8 = 1;
pub const NAMES: [&str; 5] = ["Bren", "Wren", "Corr", "Ila", "Tace"];
const FRAME_MILLIS: u32 = 16;

#[derive(Default)]
struct Wire {
    now: u32,
    /// Each way: the least delay, and how much more it may be.
    delay: (u32, u32),
    /// Each frame with the time at which it arrives. None overtakes another.
    up: VecDeque<(u32, Bytes)>,
    down: VecDeque<(u32, Bytes)>,
    sent: u64,
}

impl Wire {
    fn arrival(&mut self) -> u32 {
        self.sent += 1;
        let jitter = Seed::numbered(1, self.sent).derive("jitter") % u64::from(self.delay.1 + 1);
        self.now + self.delay.0 + jitter as u32
    }
}

struct End(Arc<Mutex<Wire>>);

impl Link for End {
    fn receive(&mut self) -> Heard {
        let wire = &mut *self.0.lock().unwrap();
        let frame = wire.up.pop_front_if(|(at, _)| *at <= wire.now);
        frame.map_or(Heard::Nothing, |(_, frame)| Heard::Frame(frame))
    }

    fn send(&mut self, frame: Bytes) {
        let mut wire = self.0.lock().unwrap();
        let at = wire.arrival();
        wire.down.push_back((at, frame));
    }

    fn flush(&mut self) {}

    fn close(&mut self, _: Farewell) {}
}

pub struct Line {
    room: Room,
    wire: Arc<Mutex<Wire>>,
    now: u32,
    played_to: u32,
    pub film: Vec<Film>,
}

impl Line {
    /// A Lanternkeeper and four companions before the first boss, with a round trip of 200 ms.
    pub fn open() -> (Self, Game) {
        let content = ContentPack::built_in().unwrap();
        let plan = Plan {
            dungeon: "drowned-bell".into(),
            difficulty: Difficulty::Normal,
            boss: Some(1),
            seed: Seed::numbered(0, 1),
            skill: Skill::BEST,
            allows_votes: true,
            allows_ai: true,
            wipes_allowed: None,
            level: None,
            staging: Default::default(),
        };
        use Class::*;
        let briefs =
            [Bulwark, Lanternkeeper, Gloamknife, Rimeweaver, Wayhunter].map(|class| Brief {
                loadout: None,
                look: Default::default(),
                tenure: 0,
                class,
                cloak: Cloak::None,
                is_human: class == Lanternkeeper,
                aggression: 50,
            });
        let sitter = |(brief, name): (&Brief, &str)| Sitter {
            name: name.into(),
            is_human: brief.is_human,
            brief: wire::encode(brief),
            ..Sitter::default()
        };
        let seating =
            Seating { sitters: briefs.iter().zip(NAMES).map(sitter).collect(), is_public: true };
        let rules = Box::new(Delve::start(&content, plan, &briefs, 0).unwrap());
        let room = Room::open(Opening { id: 1, epoch: 1, rules, seating, notice: None });
        let mut line = Self { room, wire: Arc::default(), now: 0, played_to: 0, film: Vec::new() };
        let mut source = Source::from(Online::new(content));
        line.connect();
        line.run_room(400);
        line.deliver(&mut source);
        source.pass(400.0);
        line.played_to = line.now;
        (line, Game::new(source).ok().unwrap())
    }

    pub fn connect(&mut self) {
        self.wire =
            Arc::new(Mutex::new(Wire { now: self.now, delay: (80, 40), ..Wire::default() }));
        let (pass, link) = (Pass::Seat { seat: SEAT, tenure: 0 }, Box::new(End(self.wire.clone())));
        self.room.enter(Guest { pass, address: Ipv4Addr::LOCALHOST.into(), token: None, link });
    }

    /// The client sleeps through this.
    pub fn run_room(&mut self, millis: u32) {
        for _ in 0..millis {
            self.now += 1;
            self.wire.lock().unwrap().now = self.now;
            let is_due = |every| self.now.is_multiple_of(every);
            if let Some(parcel) = is_due(50).then(|| self.room.beat(is_due(1_000))).flatten() {
                parcel.receipt.sign();
                self.film.extend(parcel.film);
            }
        }
    }

    fn deliver(&mut self, source: &mut Source) {
        let wire = &mut *self.wire.lock().unwrap();
        while let Some((at, frame)) = wire.down.pop_front_if(|(at, _)| *at <= wire.now) {
            let after = f64::from(at) - f64::from(self.played_to);
            source.as_room_mut().unwrap().receive(&frame, after).unwrap();
        }
    }

    pub fn frame(&mut self, game: &mut Game) {
        for frame in game.source.as_room_mut().unwrap().take_outgoing() {
            let mut wire = self.wire.lock().unwrap();
            let at = wire.arrival();
            wire.up.push_back((at, frame.into()));
        }
        self.run_room(FRAME_MILLIS);
        self.deliver(&mut game.source);
        game.advance(f64::from(self.now - std::mem::replace(&mut self.played_to, self.now)));
    }

    pub fn play(&mut self, game: &mut Game, millis: u32) {
        (0..millis / FRAME_MILLIS).for_each(|_| self.frame(game));
    }

    /// Ends the run, and returns its replay.
    pub fn close(mut self) -> Vec<u8> {
        self.film.extend(self.room.close(Farewell::Ended).film);
        let parts = std::collections::BTreeMap::from_iter(
            self.film.into_iter().map(|it| (it.place, it.data)),
        );
        wire::replay::file(&Vec::from_iter(parts.into_values()))
    }
}
