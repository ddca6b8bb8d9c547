//! A real room before a boss, whose two players send what an input says.
//!
//! An input's first piece chooses the first player's class. Each later one starts with a byte of
//! flags, whose other bits count the beats to wait after it.

use std::{net::Ipv4Addr, sync::mpsc};

use api::{Heard, Link};
use combat::{
    Heading, Seed, Tick,
    companion::Skill,
    fight::{ActorId, Aim, Intent, SummonOrder},
};
use delve::{Brief, Delve, Plan};
use rooms::{Guest, Opening, Pass, Room, Seating, Sitter};
use terms::{Class, Cloak, Difficulty, Keyword, LEVEL_CAP, Point};
use wire::{
    fight::{Command, Decoder, Input, Mark},
    room::{Farewell, FromRoom, ToRoom},
};

use crate::{fights::BUILT_IN, joined, pieces};

const FROM_SECOND_SEAT: u8 = 0x80;
/// Otherwise the piece is only an input's body, and is wrapped in a sound frame.
const WHOLE_FRAME: u8 = 0x40;
const BEATS: u8 = 0x1f;
const MOST_PIECES: usize = 60;

struct Socket {
    frames: mpsc::Receiver<Vec<u8>>,
    decoder: Decoder,
}

impl Link for Socket {
    fn receive(&mut self) -> Heard {
        self.frames.try_recv().map_or(Heard::Nothing, |frame| Heard::Frame(frame.into()))
    }

    fn send(&mut self, frame: bytes::Bytes) {
        if let FromRoom::Update(update) = wire::decode(&frame).expect("a room's frame can be read")
        {
            self.decoder.decode(update.body).expect("a room's update can be read");
        }
    }

    fn flush(&mut self) {}

    fn close(&mut self, _: Farewell) {}
}

fn open(class: Class) -> Room {
    let plan = Plan {
        dungeon: "core:drowned-bell".into(),
        difficulty: Difficulty::Normal,
        boss: Some(1),
        seed: Seed::numbered(0, 1),
        skill: Skill::BEST,
        allows_votes: true,
        allows_ai: true,
        wipes_allowed: Some(1),
        level: None,
        staging: Default::default(),
    };
    let brief = |(class, is_human)| Brief {
        tenure: 0,
        class,
        cloak: Cloak::None,
        is_human,
        aggression: 50,
        loadout: BUILT_IN.loadout(class, LEVEL_CAP).filter(|_| is_human),
        look: Default::default(),
    };
    let briefs = [(class, true), (Class::Lanternkeeper, true), (Class::Bulwark, false)].map(brief);
    let sitter = |brief: &Brief| Sitter {
        is_human: brief.is_human,
        brief: wire::encode(brief),
        ..Sitter::default()
    };
    let seating = Seating { sitters: briefs.iter().map(sitter).collect(), is_public: true };
    let rules = Box::new(Delve::start(&BUILT_IN, plan, &briefs, 0).expect("the plan is sound"));
    Room::open(Opening { id: 1, epoch: 1, rules, seating, notice: None })
}

/// Returns the ledger since its last checkpoint, and the checkpoint that the room closed with.
pub fn play(input: &[u8]) -> Option<(Vec<Vec<u8>>, Vec<u8>)> {
    let mut pieces = pieces(input).filter_map(<[u8]>::split_first);
    let mut room = open(*Class::ALL.get(usize::from(*pieces.next()?.0))?);
    let players = [0, 1].map(|seat| {
        let (player, frames) = mpsc::channel();
        let link = Box::new(Socket { frames, decoder: Decoder::default() });
        let (pass, address) = (Pass::Seat { seat, tenure: 0 }, Ipv4Addr::LOCALHOST.into());
        room.enter(Guest { pass, address, token: None, link });
        player
    });
    let mut leaves = Vec::new();
    for (number, (&flags, body)) in (1..).zip(pieces.take(MOST_PIECES)) {
        let frame = match flags & WHOLE_FRAME {
            0 => wire::encode(&ToRoom::Input { number, at: 0, body }),
            _ => body.to_vec(),
        };
        // The other player keeps from falling silent.
        let sender = usize::from(flags & FROM_SECOND_SEAT != 0);
        _ = (players[sender].send(frame), players[1 - sender].send(Vec::new()));
        for parcel in (0..=flags & BEATS).rev().filter_map(|left| room.beat(left == 0)) {
            parcel.receipt.sign();
            leaves.retain(|_| !parcel.is_checkpoint);
            leaves.push(parcel.leaf);
        }
    }
    Some((leaves, room.close(Farewell::Ended).leaf))
}

/// Every kind of frame, and then each of the class's abilities.
pub fn seed(class: Class) -> Vec<u8> {
    let frames = [
        ToRoom::Chat("Ready?"),
        ToRoom::AskReady,
        ToRoom::Ready(true),
        ToRoom::Ping(7),
        ToRoom::Pause(true),
        ToRoom::Input { number: 1, at: 9, body: &wire::encode(&Input::Order(Command::Lead)) },
    ]
    .map(|frame| wire::encode(&(WHOLE_FRAME | 2, frame)));
    let dungeon = BUILT_IN.dungeons.iter().next().expect("there is a dungeon").1;
    let (pack, _) = dungeon.bosses(&BUILT_IN).next().expect("it has a boss");
    let (lair, before) = (dungeon.packs[pack].at.point(), dungeon.packs[pack - 1].at.point());
    let enemies = dungeon.packs[..pack].iter().map(|it| it.creatures.len() + it.lurkers.len());
    let boss = ActorId(3 + enemies.sum::<usize>() as u32);
    let intents = [
        Intent::Rest,
        Intent::Move { heading: Heading::between(before, lair), facing: None, at: Tick(0) },
        Intent::Target(Some(boss)),
        Intent::Attack(true),
        Intent::Order(SummonOrder::Attack(boss)),
        Intent::Cancel,
        Intent::Move { heading: None, facing: Some(Heading(64)), at: Tick(0) },
    ];
    let cast = |&ability| {
        let near = Point { x: (lair.x + before.x) / 2, y: (lair.y + before.y) / 2 };
        [Aim::Current, Aim::Point(near)].map(|aim| Intent::Cast { ability, aim })
    };
    let casts = BUILT_IN.class(class).into_iter().flat_map(|sheet| &sheet.abilities).flat_map(cast);
    let inputs = intents.into_iter().chain(casts).map(Input::Intent);
    let inputs = inputs.chain([Input::Mark(Mark::Moon, Some(boss)), Input::Vote(2)]);
    let bodies = inputs.map(|input| wire::encode(&(15_u8, input)));
    joined([vec![class as u8]].into_iter().chain(frames).chain(bodies))
}
