//! The seam between a society and whatever world it lives in.
//!
//! A world may report late, twice or out of order; the society must not assume otherwise.

use terms::{
    CharacterId, Faction, FoeId, MapId, Point, ProposalId, QuestId, RealmTime, ResidentId, TownId,
    ZoneId,
};

use crate::{Action, Deal, Fact, Failure, Proposal, Society, Ware};

pub trait World {
    fn capabilities(&self) -> Capabilities;

    /// Takes a proposal, which may be a repeat after a restart. Its receipt comes from a later
    /// [`World::advance`].
    fn submit(&mut self, proposal: Proposal);

    /// Moves on to `now`, and adds whatever there is to tell to `reports`.
    fn advance(&mut self, now: RealmTime, society: &Society, reports: &mut Vec<Report>);
}

/// A society proposes nothing that its world cannot do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Capabilities {
    /// The residents are the society's own, and not a game's: it can make, name, pause and house
    /// them, send them to a zone or into a dungeon, and knows all that they have ever done.
    pub own_residents: bool,
    /// Spawning, despawning and retiring.
    pub lifecycle: bool,
    /// Telling a resident what to do.
    pub activities: bool,
    pub talk: bool,
    pub parties: bool,
    pub recruiting: bool,
    /// Founding and leaving guilds.
    pub guild_life: bool,
    /// Quarrels, and the fading of unused trust.
    pub friction: bool,
}

impl Capabilities {
    pub const ALL: Self = Self {
        own_residents: true,
        lifecycle: true,
        activities: true,
        talk: true,
        parties: true,
        recruiting: true,
        guild_life: true,
        friction: true,
    };

    pub fn allow(self, action: &Action) -> bool {
        match action {
            Action::Lifecycle { .. } => self.lifecycle,
            Action::Act { .. } => self.activities,
            Action::Talk { .. } => self.talk,
            Action::Invite { .. } | Action::Leave { .. } => self.parties,
            Action::Recruit { .. } => self.recruiting,
            Action::FoundGuild { .. } | Action::LeaveGuild { .. } => self.guild_life,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Report {
    Receipt {
        proposal: ProposalId,
        result: Result<(), Failure>,
    },
    Observation(Observation),
    /// Everyone who was online.
    Roster {
        at: RealmTime,
        online: Vec<CharacterId>,
    },
    Login {
        at: RealmTime,
        who: CharacterId,
    },
    Logout {
        at: RealmTime,
        who: CharacterId,
    },
    /// The resident has nothing to do.
    Idle(ResidentId),
    Evidence(Evidence),
    /// All the members, leader first, of a group that the world made or changed by itself.
    Grouped {
        members: Vec<CharacterId>,
        raid: bool,
    },
    Fact(Fact),
    /// The words in which the world will have a pending chat spoken, if it had none.
    Worded {
        proposal: ProposalId,
        lines: Vec<String>,
    },
    /// The resident is in no group.
    Ungrouped(ResidentId),
    /// It counts however late it arrives, if [`Society::would_die`]. `verified` means that the
    /// world has more to go by than that they were found fallen.
    Death {
        who: ResidentId,
        foe: Option<FoeId>,
        killer: Option<CharacterId>,
        verified: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Observation {
    pub who: CharacterId,
    pub at: RealmTime,
    pub spot: Spot,
    pub faction: Faction,
    pub level: u8,
    pub in_combat: bool,
    /// Asleep, paused, fallen or at sea.
    pub occupied: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Spot {
    pub map: MapId,
    pub point: Point,
}

/// Something that was done. Each `id` counts once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evidence {
    pub id: u64,
    pub at: RealmTime,
    pub zone: ZoneId,
    /// Who did it, and where each stood.
    pub doers: Vec<(CharacterId, Spot)>,
    pub deed: Deed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    FinishedQuest(QuestId),
    /// `enemy` tells one creature from another of its kind. `named` is a foe that is one of a kind.
    WonFight {
        foe: FoeId,
        enemy: u64,
        named: bool,
        close: bool,
    },
    Rescued {
        whom: CharacterId,
        foe: FoeId,
    },
    Abandoned {
        whom: CharacterId,
        foe: FoeId,
    },
    Fell {
        foe: FoeId,
        wakes_at: TownId,
    },
    ReachedLevel(u8),
    /// The evidence's zone.
    EnteredZone,
    Crossed {
        from: MapId,
        to: MapId,
    },
    Traded {
        town: TownId,
        ware: Ware,
        coins: u32,
        deal: Deal,
    },
}
