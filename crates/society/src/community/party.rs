//! Characters travelling together.

use serde::{Deserialize, Serialize};
use terms::{CharacterId, PartyId, QuestId, RealmTime};

use crate::Spot;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Party {
    pub id: PartyId,
    /// At least two, longest-standing first. The first leads.
    pub members: Vec<Member>,
    pub raid: bool,
    pub formed_at: RealmTime,
    /// Finished together.
    pub quests: u32,
    /// What members did in the last few minutes, to match with what the others do next.
    pub exploits: Vec<Exploit>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exploit {
    pub who: CharacterId,
    pub at: RealmTime,
    pub spot: Spot,
    pub target: Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Quest(QuestId),
    Enemy(u64),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub who: CharacterId,
    pub joined_at: RealmTime,
    /// Since when they have been seen away from every companion.
    pub apart_since: Option<RealmTime>,
    /// They have chosen to go their own way.
    pub parting: bool,
}

impl Party {
    pub fn leader(&self) -> CharacterId {
        self.members[0].who
    }

    pub fn characters(&self) -> impl Iterator<Item = CharacterId> + '_ {
        self.members.iter().map(|member| member.who)
    }

    pub fn has_human(&self) -> bool {
        self.characters().any(|who| who.resident().is_none())
    }
}
