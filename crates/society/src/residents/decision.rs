//! What a resident chose to do next, and why. The reason is for staff only.

use std::fmt;

use serde::{Deserialize, Serialize};
use terms::{Activity, GuildGoal, ProposalId, ProposalState, RealmTime, ResidentId, ZoneId};

use crate::Outcome;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decision {
    pub at: RealmTime,
    pub intent: Intent,
    pub reason: Reason,
    pub proposal: ProposalId,
    pub outcome: Outcome,
}

impl Decision {
    pub fn state(&self) -> ProposalState {
        self.outcome.state()
    }
}

/// The world chooses the quest, the road and the town.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    Pursue { activity: Activity, zone: ZoneId },
    Follow { leader: ResidentId },
    Sleep,
}

/// Whatever weighed most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Temperament(Activity),
    Need(Activity),
    Goal,
    GuildGoal(GuildGoal),
    Friend(ResidentId),
    PreferredZone,
    Homesick,
    LeadingParty,
    FollowingParty,
    LeavingParty,
    Bedtime,
    Posted,
    /// The model's own reason is in the resident's [`crate::Mind`].
    Counsel,
    Agent,
    AwaitingAgent,
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Activity::*;
        formatter.write_str(match self {
            Self::Temperament(Quest) => "They like a challenge more than anything else on offer.",
            Self::Temperament(Explore) => "They are curious by nature.",
            Self::Temperament(Trade) => "They have an eye for a bargain.",
            Self::Temperament(Rest) => "They are in no hurry.",
            Self::Temperament(Socialize) => "They enjoy company.",
            Self::Need(Quest) => "It has been too long since their last quest.",
            Self::Need(Explore) => "They have grown restless.",
            Self::Need(Trade) => "Their pack is full and their purse is light.",
            Self::Need(Rest) => "They are tired.",
            Self::Need(Socialize) => "They have been short of company.",
            Self::Goal => "It brings their goal closer.",
            Self::GuildGoal(GuildGoal::SharedQuests) => "Their guild wants quests finished.",
            Self::GuildGoal(GuildGoal::HelpInFights) => {
                "Their guild wants its members in the fight."
            }
            Self::GuildGoal(GuildGoal::ReachOtherMaps) => "Their guild wants other lands reached.",
            Self::Friend(_) => "Their closest friend is there.",
            Self::PreferredZone => "It is one of their favourite places.",
            Self::Homesick => "They miss home.",
            Self::LeadingParty => "Their party is looking to them for something to do.",
            Self::FollowingParty => "They are keeping with their party.",
            Self::LeavingParty => "They are ready to go their own way.",
            Self::Bedtime => "It is outside their waking hours.",
            Self::Posted => "The population planner wants them there.",
            Self::Counsel => "A model chose it.",
            Self::Agent => "Their agent chose it.",
            Self::AwaitingAgent => "Their agent has asked for nothing else.",
        })
    }
}
