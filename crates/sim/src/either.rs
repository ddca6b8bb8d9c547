//! The two worlds that a society can live in.

use linked::{Key, LinkedWorld};
use society::{Society, World};
use terms::ResidentId;
use world::{BuiltInWorld, Whereabouts};

use crate::{Record, RecordKey, RecordKind, saving::record};

pub(crate) enum Either {
    BuiltIn(BuiltInWorld),
    Linked(Box<LinkedWorld>),
}

/// What of a world is to be saved.
pub(crate) enum Unsaved {
    Body(ResidentId),
    Linked(Key),
}

impl Either {
    pub fn seam(&mut self) -> &mut dyn World {
        match self {
            Self::BuiltIn(world) => world,
            Self::Linked(world) => world.as_mut(),
        }
    }

    pub fn whereabouts(&self, id: ResidentId, society: &Society) -> Option<Whereabouts> {
        match self {
            Self::BuiltIn(world) => world.whereabouts(id),
            Self::Linked(world) => world.whereabouts(id, society),
        }
    }

    pub fn take_dirty(&mut self) -> Vec<Unsaved> {
        match self {
            Self::BuiltIn(world) => world.take_dirty().into_iter().map(Unsaved::Body).collect(),
            Self::Linked(world) => world.take_dirty().into_iter().map(Unsaved::Linked).collect(),
        }
    }

    pub fn forget_dirty(&mut self) {
        match self {
            Self::BuiltIn(world) => world.forget_dirty(),
            Self::Linked(world) => drop(world.take_dirty()),
        }
    }

    pub fn everything(&self) -> Vec<Unsaved> {
        match self {
            Self::BuiltIn(world) => world.bodies().map(|body| Unsaved::Body(body.id)).collect(),
            Self::Linked(world) => world.all_keys().into_iter().map(Unsaved::Linked).collect(),
        }
    }

    pub fn encode(&self, part: Unsaved) -> Option<Result<Record, RecordKey>> {
        match (self, part) {
            (Self::BuiltIn(world), Unsaved::Body(id)) => {
                Some(record(RecordKind::Body, id.0, world.body(id)))
            }
            (Self::Linked(world), Unsaved::Linked(key)) => {
                Some(record(RecordKind::Linked, key.number(), world.entry(key).as_ref()))
            }
            _ => None,
        }
    }

    /// A linked world keeps its own count.
    pub fn last_evidence(&self) -> u64 {
        match self {
            Self::BuiltIn(world) => world.last_evidence(),
            Self::Linked(_) => 0,
        }
    }
}
