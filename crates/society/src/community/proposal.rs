//! What the society asks of its world, and how that ended.

use serde::{Deserialize, Serialize};
use terms::{EventKind, GuildId, PartyId, ProposalId, ProposalState, RealmTime, ResidentId};
use thiserror::Error;

use crate::{GuildExit, Intent, Lifecycle, Mood, QuarrelCause, Topic};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proposal {
    pub id: ProposalId,
    pub at: RealmTime,
    pub action: Action,
    pub outcome: Outcome,
    pub settled_at: Option<RealmTime>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Lifecycle {
        resident: ResidentId,
        change: Lifecycle,
    },
    /// Into the inviter's `party`, or into a new one.
    Invite {
        inviter: ResidentId,
        invitee: ResidentId,
        party: Option<PartyId>,
    },
    Leave {
        resident: ResidentId,
        party: PartyId,
    },
    Recruit {
        leader: ResidentId,
        candidate: ResidentId,
        guild: GuildId,
    },
    FoundGuild {
        founder: ResidentId,
    },
    LeaveGuild {
        resident: ResidentId,
        guild: GuildId,
        cause: GuildExit,
    },
    Act {
        resident: ResidentId,
        intent: Intent,
    },
    Talk {
        speaker: ResidentId,
        listener: ResidentId,
        talk: Talk,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Talk {
    Chat { topic: Topic, mood: Mood },
    Quarrel(QuarrelCause),
    Amends,
    Voiced(Box<VoicedChat>),
}

/// A chat whose words are fixed. They take turns, the speaker first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct VoicedChat {
    pub topic: Topic,
    pub mood: Mood,
    pub lines: Vec<String>,
    /// The words are the rules', and not a model's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_composed: bool,
}

impl Action {
    /// Whoever acts.
    pub fn actor(&self) -> ResidentId {
        match *self {
            Self::Lifecycle { resident: actor, .. }
            | Self::Invite { inviter: actor, .. }
            | Self::Leave { resident: actor, .. }
            | Self::Recruit { leader: actor, .. }
            | Self::FoundGuild { founder: actor }
            | Self::LeaveGuild { resident: actor, .. }
            | Self::Act { resident: actor, .. }
            | Self::Talk { speaker: actor, .. } => actor,
        }
    }

    /// Whoever is invited, recruited or spoken to.
    pub fn counterpart(&self) -> Option<ResidentId> {
        match *self {
            Self::Invite { invitee: other, .. }
            | Self::Recruit { candidate: other, .. }
            | Self::Talk { listener: other, .. } => Some(other),
            _ => None,
        }
    }

    pub fn residents(&self) -> impl Iterator<Item = ResidentId> + use<> {
        [self.actor()].into_iter().chain(self.counterpart())
    }

    /// Routine proposals are too many to list, and are forgotten once settled.
    pub fn is_routine(&self) -> bool {
        match self {
            Self::Talk { talk, .. } => !matches!(talk, Talk::Voiced(chat) if !chat.is_composed),
            other => matches!(other, Self::Act { .. }),
        }
    }

    pub fn kind(&self) -> EventKind {
        match self {
            Self::Lifecycle { .. } | Self::Act { .. } => EventKind::Life,
            Self::Invite { .. } | Self::Leave { .. } => EventKind::Party,
            Self::Recruit { .. } | Self::FoundGuild { .. } | Self::LeaveGuild { .. } => {
                EventKind::Guild
            }
            Self::Talk { .. } => EventKind::Talk,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Pending,
    Confirmed,
    /// By the action's counterpart.
    Declined(Decline),
    Failed(Failure),
}

impl Outcome {
    pub fn state(self) -> ProposalState {
        match self {
            Self::Pending => ProposalState::Pending,
            Self::Confirmed => ProposalState::Confirmed,
            Self::Declined(_) => ProposalState::Declined,
            Self::Failed(_) => ProposalState::Failed,
        }
    }

    /// A sentence on why it was declined or failed.
    pub fn reason(self) -> Option<String> {
        match self {
            Self::Pending | Self::Confirmed => None,
            Self::Declined(reason) => Some(reason.to_string()),
            Self::Failed(reason) => Some(reason.to_string()),
        }
    }
}

/// Why a resident said no.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Error)]
#[serde(rename_all = "snake_case")]
pub enum Decline {
    #[error("They distrust the one who asked.")]
    Distrust,
    #[error("They keep to themselves, and hardly know the one who asked.")]
    Reserved,
    #[error("They care for neither quests nor exploring.")]
    Uninterested,
}

/// Why the world did not carry a proposal out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Error)]
#[serde(rename_all = "snake_case")]
pub enum Failure {
    #[error("One of them was no longer in the world.")]
    Offline,
    #[error("One of them was asleep, paused or otherwise occupied.")]
    Unavailable,
    #[error("One of them was in a fight.")]
    InCombat,
    #[error("They are of different factions.")]
    OtherFaction,
    #[error("They were more than 10 levels apart.")]
    LevelGap,
    #[error("They were too far apart.")]
    TooFar,
    #[error("They had found their companions again.")]
    Reunited,
    #[error("The party was full.")]
    PartyFull,
    #[error("The party had changed in the meantime.")]
    PartyChanged,
    #[error("The party is a raid, or has a human or an offline member.")]
    PartyProtected,
    #[error("The guild had changed in the meantime.")]
    GuildChanged,
    #[error("They already belong to a guild.")]
    AlreadyInGuild,
    #[error("No road leads there.")]
    NoRoute,
    #[error("This world cannot do that.")]
    Unsupported,
    #[error("The world did not answer in time.")]
    Expired,
    #[error("It was only shown: the owner has not allowed that.")]
    Withheld,
    #[error("Too many commands were already waiting for the game.")]
    Busy,
    #[error("The game's character was not the bot that was meant.")]
    WrongCharacter,
    #[error("One of them lay dead.")]
    Fallen,
    #[error("The game's script was reloaded meanwhile.")]
    Interrupted,
    #[error("The game took the command, but nothing came of it.")]
    NoEffect,
}
