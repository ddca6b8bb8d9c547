//! A room, its store, and the clients that have come to it.

use std::net::IpAddr;

pub use api::Heard;
pub use emberwake_rooms::*;
pub use wire::room::*;

pub use crate::{socket::*, toy::*};

/// In beats.
pub const SECOND: u32 = 20;
const NAMES: [&str; 5] = ["Ila", "Bren", "Oss", "Tam", "Wyn"];

pub struct Stage {
    pub room: Room,
    pub seating: Seating,
    game: Shared,
    /// They never fall silent.
    pub clients: Vec<Client>,
    pub is_store_working: bool,
    pub unstored: Vec<Parcel>,
    pub stored: Vec<Parcel>,
    beats: u32,
}

/// Five seats, with the humans first.
pub fn seating(humans: usize) -> Seating {
    let sitter = |(seat, name): (usize, &str)| Sitter {
        name: name.to_owned(),
        public_name: if seat < humans { "A player" } else { name }.to_owned(),
        is_human: seat < humans,
        brief: name.into(),
        ..Sitter::default()
    };
    Seating { sitters: NAMES.into_iter().enumerate().map(sitter).collect(), is_public: true }
}

pub fn guest(pass: Pass, address: u8) -> (Guest, Client) {
    let (client, address) = (Client::default(), IpAddr::from([192, 0, 2, address]));
    (Guest { pass, address, token: None, link: Box::new(client.clone()) }, client)
}

impl Stage {
    pub fn empty(humans: usize) -> Self {
        Self::open(Toy::default(), 1, seating(humans), None)
    }

    pub fn open(toy: Toy, epoch: u32, seating: Seating, notice: Option<String>) -> Self {
        let (game, rules) = (toy.game.clone(), Box::new(toy));
        Self {
            room: Room::open(Opening { id: 1, epoch, rules, seating: seating.clone(), notice }),
            seating,
            game,
            clients: Vec::new(),
            is_store_working: true,
            unstored: Vec::new(),
            stored: Vec::new(),
            beats: 0,
        }
    }

    /// A second into the game, with nothing left to read.
    pub fn playing<const N: usize>() -> (Self, [Client; N]) {
        let mut stage = Self::empty(N);
        let players = std::array::from_fn(|seat| stage.sit(seat as u8));
        stage.settle();
        (stage, players)
    }

    pub fn settle(&mut self) {
        self.run(SECOND);
        self.clients.iter().for_each(|client| drop(client.got()));
    }

    pub fn enter(&mut self, pass: Pass, address: u8) -> Client {
        let (guest, client) = guest(pass, address);
        self.room.enter(guest);
        self.clients.push(client.clone());
        client
    }

    pub fn sit(&mut self, seat: u8) -> Client {
        let tenure = self.seating.sitters[usize::from(seat)].tenure;
        self.enter(Pass::Seat { seat, tenure }, seat)
    }

    pub fn watch(&mut self) -> Client {
        self.enter(Pass::Visitor, 100)
    }

    pub fn reseat(&mut self, change: impl FnOnce(&mut Seating)) {
        change(&mut self.seating);
        self.room.seat(self.seating.clone());
    }

    pub fn give_seat(&mut self, seat: usize, name: &str, is_human: bool) {
        self.reseat(|seating| {
            let (tenure, brief) = (seating.sitters[seat].tenure + 1, name.into());
            let (name, public_name) = (name.to_owned(), name.to_owned());
            seating.sitters[seat] =
                Sitter { tenure, name, public_name, is_human, brief, ..Sitter::default() };
        });
    }

    /// As a hall does, it asks for a parcel once a second.
    pub fn run(&mut self, beats: u32) {
        for _ in 0..beats {
            self.beats += 1;
            let is_second = self.beats.is_multiple_of(SECOND);
            for client in self.clients.iter().filter(|_| is_second) {
                client.cause(Heard::Frame(Default::default()));
            }
            self.unstored.extend(self.room.beat(is_second));
            while self.is_store_working && self.store_one() {}
        }
    }

    pub fn store_one(&mut self) -> bool {
        let Some(oldest) = self.unstored.first() else { return false };
        oldest.receipt.sign();
        self.stored.push(self.unstored.remove(0));
        true
    }

    /// From the last checkpoint that was stored.
    pub fn leaves(&self) -> Vec<Vec<u8>> {
        let first = self.stored.iter().rposition(|parcel| parcel.is_checkpoint).unwrap_or(0);
        self.stored[first..].iter().map(|parcel| parcel.leaf.clone()).collect()
    }

    pub fn game(&self) -> Game {
        self.game.get()
    }

    pub fn steps_in(&mut self, beats: u32) -> u32 {
        let before = self.game().now;
        self.run(beats);
        self.game().now - before
    }
}
