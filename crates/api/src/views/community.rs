//! Parties, guilds and trust among residents.

use terms::{Faction, GuildGoal, GuildId, PartyId, RealmTime, ResidentId};

use super::{GuildName, Mention, ZoneName};

views! {
    pub struct PublicParty {
        pub id: PartyId,
        /// The leader first.
        pub members: Vec<Mention>,
        pub since: RealmTime,
        /// Where the leader is, and what they are doing.
        pub zone: ZoneName,
        pub doing: String,
    }

    pub struct PublicGuild {
        pub id: GuildId,
        pub name: String,
        pub faction: Faction,
        pub leader: Option<Mention>,
        pub member_count: u32,
        /// A few of the members.
        pub members: Vec<Mention>,
        pub goal: GuildGoal,
        /// Deeds toward the goal since it was set. Every twentieth is a milestone.
        pub progress: u32,
    }

    /// The strongest ties among a bounded set of residents.
    pub struct TrustGraph {
        /// Ordered by faction, guild and id, so that a layout stays put.
        pub nodes: Vec<TrustNode>,
        pub ties: Vec<Tie>,
    }

    pub struct TrustNode {
        pub id: ResidentId,
        pub resident: Mention,
        pub guild: Option<GuildName>,
    }

    /// Directed: how far `from` trusts `to`.
    pub struct Tie {
        /// The same for as long as the tie lasts.
        pub id: u64,
        pub from: ResidentId,
        pub to: ResidentId,
        pub trust: i8,
    }
}
