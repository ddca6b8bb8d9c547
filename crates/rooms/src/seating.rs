//! Who belongs in a room, and who has come to its door.

use std::{net::IpAddr, sync::Arc};

use api::Link;

/// The store's word on a room. The room follows it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Seating {
    pub sitters: Vec<Sitter>,
    pub is_public: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sitter {
    /// Rises with each new sitter, which is how a newcomer is told from a return.
    pub tenure: u32,
    pub name: String,
    /// What a visitor is told instead.
    pub public_name: String,
    pub is_human: bool,
    pub is_muted: bool,
    /// The seats whose chat they are not sent.
    pub blocks: Vec<u8>,
    /// Told to them alone, whenever it changes.
    pub news: String,
    /// For the rules.
    pub brief: Vec<u8>,
}

/// What someone has been let in as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Seat {
        seat: u8,
        tenure: u32,
    },
    Staff,
    /// These two may stay only while the room is public.
    SignedIn,
    Visitor,
}

pub struct Guest {
    pub pass: Pass,
    pub address: IpAddr,
    /// What they signed in with. Whoever let them in shares it, and so knows when they have gone.
    pub token: Option<Arc<u32>>,
    pub link: Box<dyn Link>,
}
