//! What the feed is made of: typed records of what happened, worded elsewhere.
//!
//! Events are stored, so add variants and defaulted fields, and rename nothing.

use serde::{Deserialize, Serialize};
use terms::{
    CharacterId, EventId, EventKind, FoeId, GuildGoal, MapId, PartyId, QuestId, RealmTime,
    ResidentId, TownId, ZoneId,
};

use crate::{Action, Aim, Bond, Decline, Failure, GuildName, Recollection};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    pub id: EventId,
    pub at: RealmTime,
    pub zone: ZoneId,
    pub happening: Happening,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub trust_changes: Vec<TrustChange>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TrustChange {
    pub from: CharacterId,
    pub to: CharacterId,
    pub delta: i16,
    pub now: i8,
}

/// Lists of characters are never empty, and start with whoever led.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Happening {
    /// Entered the world for the first time.
    Arrived {
        who: CharacterId,
    },
    /// Came back after being despawned.
    Returned {
        who: CharacterId,
    },
    /// Was despawned.
    Departed {
        who: CharacterId,
    },
    Retired {
        who: CharacterId,
    },
    /// For good.
    Died {
        who: CharacterId,
        level: u8,
        foe: Option<FoeId>,
        killer: Option<CharacterId>,
    },
    LevelledUp {
        who: CharacterId,
        level: u8,
    },
    /// `goal` is the generated goal as the profile showed it, such as "Reach level 9".
    GoalAchieved {
        who: CharacterId,
        aim: Aim,
        goal: String,
    },
    /// Told instead of the ordinary event when nobody in the realm had done it before.
    RealmFirst {
        who: Vec<CharacterId>,
        feat: Feat,
    },

    /// Alone if `who` holds one character.
    QuestFinished {
        who: Vec<CharacterId>,
        quest: QuestId,
    },
    /// A victory worth telling, or one that changed trust.
    FightWon {
        who: Vec<CharacterId>,
        foe: FoeId,
        close: bool,
    },
    Rescued {
        rescuer: CharacterId,
        rescued: CharacterId,
        foe: FoeId,
    },
    /// Beaten, but not for good.
    Fell {
        who: CharacterId,
        foe: FoeId,
        wakes_at: TownId,
    },
    /// `deserter` ran from the fight.
    Abandoned {
        deserter: CharacterId,
        abandoned: CharacterId,
        foe: FoeId,
    },

    PartyFormed {
        party: PartyId,
        leader: CharacterId,
        companion: CharacterId,
    },
    PartyJoined {
        party: PartyId,
        who: CharacterId,
        companions: Vec<CharacterId>,
    },
    PartyLeft {
        party: PartyId,
        who: CharacterId,
        companions: Vec<CharacterId>,
    },
    /// The last two parted, after the party had lasted `minutes` and finished `quests`.
    PartyDisbanded {
        party: PartyId,
        who: Vec<CharacterId>,
        minutes: u32,
        quests: u32,
    },

    Conversation {
        speaker: CharacterId,
        listener: CharacterId,
        topic: Topic,
        mood: Mood,
        /// What they said in turn, if the words were fixed beforehand.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        lines: Vec<String>,
        /// By the rules, and not by a model.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        is_composed: bool,
    },
    Quarrel {
        instigator: CharacterId,
        other: CharacterId,
        cause: QuarrelCause,
    },
    /// `who` is the one who trusts the other least.
    RivalryDeclared {
        who: CharacterId,
        rival: CharacterId,
    },
    Reconciled {
        who: CharacterId,
        with: CharacterId,
    },
    /// `bond` is one of the three degrees of friendship.
    Friendship {
        who: CharacterId,
        with: CharacterId,
        bond: Bond,
    },

    GuildFounded {
        guild: GuildName,
        founder: CharacterId,
        goal: GuildGoal,
    },
    GuildJoined {
        guild: GuildName,
        who: CharacterId,
        recruiter: CharacterId,
    },
    /// A game reported it, without saying who recruited them.
    GuildEntered {
        guild: GuildName,
        who: CharacterId,
    },
    GuildLeft {
        guild: GuildName,
        who: CharacterId,
        cause: GuildExit,
    },
    GuildLeaderChanged {
        guild: GuildName,
        leader: CharacterId,
    },
    /// `who` are the members whose deed brought `progress` to a multiple of 20.
    GuildMilestone {
        guild: GuildName,
        goal: GuildGoal,
        progress: u32,
        who: Vec<CharacterId>,
    },
    GuildGoalChanged {
        guild: GuildName,
        goal: GuildGoal,
        leader: CharacterId,
    },
    GuildDissolved {
        guild: GuildName,
        last_member: CharacterId,
    },

    Crossed {
        who: Vec<CharacterId>,
        from: MapId,
        to: MapId,
    },
    /// Their own first sight of the zone.
    Discovered {
        who: Vec<CharacterId>,
        zone: ZoneId,
    },
    /// Into the event's zone, where they may have been before.
    Travelled {
        who: CharacterId,
    },
    Traded {
        who: CharacterId,
        town: TownId,
        ware: Ware,
        coins: u32,
        deal: Deal,
    },

    DungeonEntered {
        who: Vec<CharacterId>,
        dungeon: String,
    },
    BossBeaten {
        who: Vec<CharacterId>,
        dungeon: String,
        boss: String,
    },
    DungeonLeft {
        who: Vec<CharacterId>,
        dungeon: String,
        is_won: bool,
    },

    /// Staff only. `by` would not join the party or guild that `action` offered.
    Declined {
        action: Action,
        by: CharacterId,
        reason: Decline,
    },
    /// Staff only.
    Failed {
        action: Action,
        reason: Failure,
    },
    /// Staff only. The new figure is in the event's trust changes.
    TrustAdjusted {
        from: CharacterId,
        to: CharacterId,
    },
}

/// Something that only one company can be the first to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Feat {
    Quest(QuestId),
    Foe(FoeId),
    Level(u8),
    Zone(ZoneId),
}

/// Always something true, public, and about residents only.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    /// The speaker's memory of something done with the listener.
    Shared(Recollection),
    /// The speaker's memory of something that the listener had no part in.
    Own(Recollection),
    MutualFriend(ResidentId),
    /// The speaker's rival.
    Rival(ResidentId),
    /// The guild of both.
    GuildGoal {
        guild: GuildName,
        goal: GuildGoal,
        progress: u32,
    },
    /// They had never met.
    Introductions,
    /// The zone where they stand.
    Place(ZoneId),
}

/// Set by whichever of the two trusts the other less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mood {
    Cold,
    Wary,
    Polite,
    Friendly,
    Warm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum QuarrelCause {
    /// Companions, over the loot.
    Spoils,
    /// Companions, over which way to go.
    Route,
    /// They are of different factions.
    Factions,
    /// They are of different guilds.
    Guilds,
    /// The other once left the instigator in a fight.
    Abandonment,
    /// They already distrusted each other.
    OldGrudge,
    Prices,
    Boasting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GuildExit {
    /// They no longer trust the leader.
    FellOut,
    /// They and the leader have become strangers.
    Drifted,
    /// They are well liked, and want a guild of their own.
    Ambition,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ware {
    Pelts,
    Herbs,
    Ore,
    Salt,
    Cloth,
    LampOil,
    Charts,
    Relics,
}

/// How a sale went for the seller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deal {
    Poor,
    Fair,
    Windfall,
}

impl Event {
    pub fn kind(&self) -> EventKind {
        self.happening.kind()
    }

    /// Those who took part, foremost first. Someone who was only talked about is not among them.
    pub fn characters(&self) -> Vec<CharacterId> {
        self.happening.characters()
    }

    /// Confirmed, and among residents only.
    pub fn is_public(&self) -> bool {
        use Happening::*;
        let trusting = self.trust_changes.iter().flat_map(|change| [change.from, change.to]);
        !matches!(self.happening, Declined { .. } | Failed { .. } | TrustAdjusted { .. })
            && self.characters().into_iter().chain(trusting).all(|who| who.resident().is_some())
    }
}

impl Happening {
    pub fn kind(&self) -> EventKind {
        use Happening::*;
        match self {
            Arrived { .. } | Returned { .. } | Departed { .. } | Retired { .. } | Died { .. } => {
                EventKind::Life
            }
            LevelledUp { .. } | GoalAchieved { .. } => EventKind::Life,
            RealmFirst { feat, .. } => match feat {
                Feat::Quest(_) => EventKind::Quest,
                Feat::Foe(_) => EventKind::Fight,
                Feat::Level(_) => EventKind::Life,
                Feat::Zone(_) => EventKind::Travel,
            },
            QuestFinished { .. } => EventKind::Quest,
            FightWon { .. } | Rescued { .. } | Fell { .. } => EventKind::Fight,
            DungeonEntered { .. } | BossBeaten { .. } | DungeonLeft { .. } => EventKind::Fight,
            PartyFormed { .. } | PartyJoined { .. } | PartyLeft { .. } | PartyDisbanded { .. } => {
                EventKind::Party
            }
            Conversation { .. } => EventKind::Talk,
            Abandoned { .. } | Quarrel { .. } | RivalryDeclared { .. } => EventKind::Rivalry,
            Reconciled { .. } | Friendship { .. } | TrustAdjusted { .. } => EventKind::Friendship,
            GuildFounded { .. } | GuildJoined { .. } | GuildLeft { .. } => EventKind::Guild,
            GuildEntered { .. } | GuildMilestone { .. } | GuildGoalChanged { .. } => {
                EventKind::Guild
            }
            GuildLeaderChanged { .. } | GuildDissolved { .. } => EventKind::Guild,
            Crossed { .. } | Discovered { .. } | Travelled { .. } => EventKind::Travel,
            Traded { .. } => EventKind::Trade,
            Declined { action, .. } | Failed { action, .. } => action.kind(),
        }
    }

    pub fn characters(&self) -> Vec<CharacterId> {
        use Happening::*;
        match self {
            Arrived { who }
            | Returned { who }
            | Departed { who }
            | Retired { who }
            | LevelledUp { who, .. }
            | GoalAchieved { who, .. }
            | Fell { who, .. }
            | Traded { who, .. }
            | Travelled { who }
            | GuildEntered { who, .. }
            | GuildLeft { who, .. }
            | GuildFounded { founder: who, .. }
            | GuildLeaderChanged { leader: who, .. }
            | GuildGoalChanged { leader: who, .. }
            | GuildDissolved { last_member: who, .. } => vec![*who],
            Died { who, killer, .. } => [*who].into_iter().chain(*killer).collect(),
            RealmFirst { who, .. }
            | QuestFinished { who, .. }
            | FightWon { who, .. }
            | PartyDisbanded { who, .. }
            | GuildMilestone { who, .. }
            | DungeonEntered { who, .. }
            | BossBeaten { who, .. }
            | DungeonLeft { who, .. }
            | Crossed { who, .. }
            | Discovered { who, .. } => who.clone(),
            PartyJoined { who, companions, .. } | PartyLeft { who, companions, .. } => {
                [who].into_iter().chain(companions).copied().collect()
            }
            Rescued { rescuer: one, rescued: other, .. }
            | Abandoned { deserter: one, abandoned: other, .. }
            | PartyFormed { leader: one, companion: other, .. }
            | Conversation { speaker: one, listener: other, .. }
            | Quarrel { instigator: one, other, .. }
            | RivalryDeclared { who: one, rival: other }
            | Reconciled { who: one, with: other }
            | Friendship { who: one, with: other, .. }
            | GuildJoined { who: one, recruiter: other, .. }
            | TrustAdjusted { from: one, to: other } => vec![*one, *other],
            Declined { action, .. } | Failed { action, .. } => {
                action.residents().map(CharacterId::from).collect()
            }
        }
    }
}
