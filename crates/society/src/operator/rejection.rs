//! Why an operator's command was refused. A refused command changes nothing.

use terms::{DirectionId, GuildId, HomeId, MemoryId, NameError, RecipeId, ResidentId, ZoneId};
use thiserror::Error;

use crate::{Lifecycle, MAX_MEMORIES, Status};

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum Rejection {
    #[error(transparent)]
    Name(#[from] NameError),
    #[error("The name {0} is taken. Choose another.")]
    NameTaken(String),
    #[error("The {field} cannot be empty.")]
    Empty { field: &'static str },
    #[error("Keep the {field} to {most} characters; it has {found}.")]
    TooLong { field: &'static str, most: usize, found: usize },
    #[error("Remove the control characters from the {field}.")]
    ControlCharacter { field: &'static str },
    #[error("The {} must be from {least} to {most}.", field.replace('_', " "))]
    OutOfRange { field: &'static str, least: i32, most: i32 },
    #[error("Give at most {most} {}.", field.replace('_', " "))]
    TooMany { field: &'static str, most: usize },
    #[error("The {0} is not a faction of this realm.")]
    ForeignFaction(&'static str),
    #[error("Allow at least one activity.")]
    NoActivities,
    #[error("A resident cannot have a relationship with themselves. Choose someone else.")]
    SelfRelationship,
    #[error("The target cannot be above the zone's cap of {0}.")]
    TargetOverCap(u8),
    #[error("{0} live there. Move someone out first, or keep room for them all.")]
    TooSmall(usize),

    #[error("There is no resident {0}.")]
    UnknownResident(ResidentId),
    #[error("There is no recipe {0}.")]
    UnknownRecipe(RecipeId),
    #[error("There is no guild {0}. It may have dissolved.")]
    UnknownGuild(GuildId),
    #[error("There is no memory {0}. It may have been forgotten already.")]
    UnknownMemory(MemoryId),
    #[error("There is no home {0}. It may have been removed.")]
    UnknownHome(HomeId),
    #[error("There is no direction {0}. A newer preview may have replaced it.")]
    UnknownDirection(DirectionId),
    #[error("There is no zone {zone}. Choose one from the map.")]
    UnknownZone { field: &'static str, zone: ZoneId },

    #[error("{name} is {}, which is final.", status.label())]
    Final { name: String, status: Status },
    #[error("{name} is {}, and so cannot be {}.", status.label(), change.past_participle())]
    WrongStatus { name: String, status: Status, change: Lifecycle },
    #[error("{name} is {}. Only an active resident can decide.", status.label())]
    NotActive { name: String, status: Status },
    #[error("{0} is on a dungeon run. Try again when it is over.")]
    InDungeon(String),
    #[error("{name} is still being {}. Try again in a moment.", change.past_participle())]
    StillPending { name: String, change: Lifecycle },
    #[error(
        "Someone else saved version {current} of this recipe while you edited version {expected}. \
         Look at their changes, then save again."
    )]
    VersionConflict { expected: u32, current: u32 },
    #[error(
        "All {MAX_MEMORIES} of this resident's memories were added by operators. Remove one first."
    )]
    MemoriesFull,
    #[error("The realm already has {most} {what}, which is its limit.")]
    RealmFull { what: &'static str, most: usize },
    #[error("{0} is away from the realm, and cannot hear you. Try again when they are back.")]
    OutOfEarshot(String),
    #[error("{0} is full. Raise its capacity, or move someone out.")]
    HomeFull(String),
    #[error("Nobody is free to take part there. Try a gentler zone or another experience.")]
    NoCast,
    #[error("That direction {0}.")]
    DirectionIs(&'static str),
    #[error("This realm's world cannot do that.")]
    Unsupported,
}

/// The sort of refusal, for choosing a code and a status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RejectionKind {
    Invalid,
    NotFound,
    Conflict,
    Limit,
}

impl Rejection {
    pub fn kind(&self) -> RejectionKind {
        use Rejection::*;
        match self {
            Name(_) | Empty { .. } | TooLong { .. } | ControlCharacter { .. } => {
                RejectionKind::Invalid
            }
            OutOfRange { .. } | TooMany { .. } | NoActivities | ForeignFaction(_) => {
                RejectionKind::Invalid
            }
            SelfRelationship | UnknownZone { .. } => RejectionKind::Invalid,
            TargetOverCap(_) | TooSmall(_) => RejectionKind::Invalid,
            UnknownHome(_) | UnknownDirection(_) => RejectionKind::NotFound,
            OutOfEarshot(_) | NoCast | DirectionIs(_) => RejectionKind::Conflict,
            UnknownResident(_) | UnknownRecipe(_) | UnknownGuild(_) | UnknownMemory(_) => {
                RejectionKind::NotFound
            }
            NameTaken(_) | InDungeon(_) | Final { .. } | WrongStatus { .. } | NotActive { .. } => {
                RejectionKind::Conflict
            }
            StillPending { .. } | VersionConflict { .. } | Unsupported => RejectionKind::Conflict,
            MemoriesFull | HomeFull(_) | RealmFull { .. } => RejectionKind::Limit,
        }
    }

    /// The input at fault, if it is one input.
    pub fn field(&self) -> Option<&'static str> {
        use Rejection::*;
        match self {
            Name(_) | NameTaken(_) => Some("name"),
            Empty { field }
            | TooLong { field, .. }
            | ControlCharacter { field }
            | OutOfRange { field, .. }
            | TooMany { field, .. }
            | UnknownZone { field, .. } => Some(field),
            NoActivities => Some("activities"),
            ForeignFaction(_) => Some("faction"),
            SelfRelationship => Some("other"),
            UnknownRecipe(_) => Some("recipe"),
            TargetOverCap(_) => Some("target"),
            TooSmall(_) => Some("capacity"),
            _ => None,
        }
    }
}
