//! How characters stand with each other.

use std::ops::RangeInclusive;

pub const PARTY_SIZE: usize = 5;
pub const TRUST_RANGE: RangeInclusive<i8> = -100..=100;
/// A guild passes a milestone each time its progress reaches a multiple of this.
pub const MILESTONE_EVERY: u32 = 20;

crate::keywords! {
    "openapi";

    pub enum GuildGoal {
        SharedQuests = "shared_quests", "Finish quests together";
        HelpInFights = "help_in_fights", "Stand by each other in fights";
        ReachOtherMaps = "reach_other_maps", "Reach other lands";
    }

    /// Where something that was asked of the world stands.
    pub enum ProposalState {
        Pending = "pending", "Pending";
        Confirmed = "confirmed", "Confirmed";
        Declined = "declined", "Declined";
        Failed = "failed", "Failed";
    }

    /// The headings under which the feed can be filtered.
    pub enum EventKind {
        Party = "party", "Parties";
        Guild = "guild", "Guilds";
        Talk = "talk", "Talk";
        Quest = "quest", "Quests";
        Fight = "fight", "Fights";
        Friendship = "friendship", "Friendships";
        Rivalry = "rivalry", "Rivalries";
        Travel = "travel", "Travel";
        Trade = "trade", "Trade";
        Life = "life", "Lives";
    }
}
