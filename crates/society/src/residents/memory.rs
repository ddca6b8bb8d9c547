//! What a resident remembers, and what they forget first.
//!
//! Talk draws only on the short list of recent public memories. That list is kept apart, so that
//! what an operator adds or a human does can never show in it, or even push something out of it.

use std::{cmp::Ordering, collections::BinaryHeap};

use serde::{Deserialize, Serialize};
use terms::{CharacterId, FoeId, MapId, MemoryId, Merit, QuestId, RealmTime, TownId, ZoneId};

use crate::{
    Bond, Feat, GuildName, QuarrelCause, Reflection, Ware, Whisper, prefetch::prefetch_lines,
};

pub const MAX_MEMORIES: usize = 100;
const RECENT_MEMORIES: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Memory {
    pub id: MemoryId,
    pub at: RealmTime,
    /// From 1 to 10.
    pub importance: u8,
    pub what: Recollection,
}

/// An operator's words. Never public.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PrivateText(pub String);

/// From the point of view of whoever remembers. Stored by position: add variants at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Recollection {
    Operator(Box<PrivateText>),
    Arrived {
        zone: ZoneId,
    },
    LevelledUp {
        level: u8,
    },
    RealmFirst {
        feat: Feat,
    },
    Quest {
        quest: QuestId,
    },
    SharedQuest {
        quest: QuestId,
        with: CharacterId,
    },
    Slew {
        foe: FoeId,
    },
    SharedFight {
        foe: FoeId,
        with: CharacterId,
    },
    Rescued {
        whom: CharacterId,
        foe: FoeId,
    },
    RescuedBy {
        whom: CharacterId,
        foe: FoeId,
    },
    Fell {
        foe: FoeId,
    },
    Abandoned {
        whom: CharacterId,
        foe: FoeId,
    },
    AbandonedBy {
        whom: CharacterId,
        foe: FoeId,
    },
    Party {
        with: CharacterId,
    },
    Quarrel {
        with: CharacterId,
        cause: QuarrelCause,
    },
    Rivalry {
        with: CharacterId,
    },
    Reconciled {
        with: CharacterId,
    },
    Friendship {
        with: CharacterId,
        bond: Bond,
    },
    /// A friend died or retired.
    Lost {
        friend: CharacterId,
    },
    FoundedGuild(Box<GuildName>),
    JoinedGuild(Box<GuildName>),
    LeftGuild(Box<GuildName>),
    Discovered {
        zone: ZoneId,
    },
    Crossed {
        to: MapId,
    },
    Traded {
        town: TownId,
        ware: Ware,
    },
    Boss(Box<BossMemory>),
    Run(Box<RunMemory>),
    Whisper(Box<Whisper>),
    Reflection(Box<Reflection>),
}

/// How the last visit to a dungeon with a player ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunMemory {
    pub dungeon: String,
    pub with: CharacterId,
    pub is_won: bool,
}

/// A dungeon's boss that was beaten, and what one of the party did for whoever remembers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BossMemory {
    pub boss: String,
    pub with: CharacterId,
    pub merit: Merit,
}

impl Recollection {
    /// The other character in it.
    pub fn companion(&self) -> Option<CharacterId> {
        use Recollection::*;
        match self {
            SharedQuest { with, .. }
            | SharedFight { with, .. }
            | Party { with }
            | Quarrel { with, .. }
            | Rivalry { with }
            | Reconciled { with }
            | Friendship { with, .. }
            | Rescued { whom: with, .. }
            | RescuedBy { whom: with, .. }
            | Abandoned { whom: with, .. }
            | AbandonedBy { whom: with, .. }
            | Lost { friend: with } => Some(*with),
            Boss(memory) => Some(memory.with),
            Run(memory) => Some(memory.with),
            _ => None,
        }
    }

    pub fn is_from_operator(&self) -> bool {
        matches!(self, Self::Operator(_))
    }

    pub fn is_public(&self) -> bool {
        !matches!(self, Self::Operator(_) | Self::Whisper(_))
            && !matches!(self.companion(), Some(CharacterId::Human(_)))
    }

    pub fn is_reflection(&self) -> bool {
        matches!(self, Self::Reflection(_))
    }

    pub fn usual_importance(&self) -> u8 {
        use Recollection::*;
        match self {
            Quest { .. } | Traded { .. } | Crossed { .. } => 2,
            Party { .. } | SharedFight { .. } => 3,
            SharedQuest { .. } | Quarrel { .. } | Fell { .. } | Slew { .. } => 4,
            Operator(_) | LevelledUp { .. } | Discovered { .. } | Abandoned { .. } => 5,
            Rescued { .. } | RescuedBy { .. } | AbandonedBy { .. } | Friendship { .. } => 5,
            Rivalry { .. } | Reconciled { .. } | JoinedGuild(_) | LeftGuild(_) => 6,
            // Players are rare, and come back to see whether they are remembered.
            Boss(memory) if memory.with.resident().is_none() => 7,
            Boss(_) => 4,
            Whisper(_) => 6,
            Run(_) | Reflection(_) => 7,
            FoundedGuild(_) | RealmFirst { .. } => 8,
            Arrived { .. } | Lost { .. } => 9,
        }
    }
}

/// Orders memories so that the next to be forgotten is the greatest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
struct Forgettable(Memory);

impl Ord for Forgettable {
    fn cmp(&self, other: &Self) -> Ordering {
        let hold =
            |Self(memory): &Self| (memory.what.is_from_operator(), memory.importance, memory.id);
        hold(other).cmp(&hold(self))
    }
}

impl PartialOrd for Forgettable {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// One resident's memories.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Memories {
    last_id: u32,
    kept: BinaryHeap<Forgettable>,
    recent: Vec<Recollection>,
}

impl Memories {
    pub fn len(&self) -> usize {
        self.kept.len()
    }

    pub fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    pub fn newest_first(&self) -> Vec<&Memory> {
        let mut memories: Vec<_> = self.iter().collect();
        memories.sort_unstable_by_key(|memory| std::cmp::Reverse(memory.id));
        memories
    }

    /// In no meaningful order.
    pub fn iter(&self) -> impl Iterator<Item = &Memory> + Clone {
        self.kept.iter().map(|kept| &kept.0)
    }

    /// Keeps only the newest few of a kind, which must not be one that is talked of. Returns
    /// whether any went.
    pub(crate) fn keep_newest(&mut self, most: usize, of: impl Fn(&Recollection) -> bool) -> bool {
        let of_the_kind = self.iter().filter(|memory| of(&memory.what));
        let mut ids: Vec<_> = of_the_kind.map(|memory| memory.id).collect();
        ids.sort_unstable();
        ids.truncate(ids.len().saturating_sub(most));
        if !ids.is_empty() {
            self.kept.retain(|kept| !ids.contains(&kept.0.id));
        }
        !ids.is_empty()
    }

    /// What they might bring up in talk, oldest first.
    pub fn recent(&self) -> &[Recollection] {
        &self.recent
    }

    /// The recent list, and the top of the heap that a new memory sinks through.
    pub(crate) fn prefetch_addition(&self) {
        prefetch_lines(&self.recent, std::mem::discriminant);
        let heap = self.kept.as_slice();
        prefetch_lines(&heap[..heap.len().min(15)], |kept| kept.0.importance);
    }

    /// Makes room by forgetting the least important, and of those the oldest. Returns `None` if
    /// every place holds an operator's memory.
    pub fn add(&mut self, at: RealmTime, importance: u8, what: Recollection) -> Option<MemoryId> {
        if what.is_public() && !what.is_reflection() {
            if self.recent.len() == RECENT_MEMORIES {
                self.recent.remove(0);
            }
            self.recent.push(what.clone());
        }
        let id = MemoryId(self.last_id + 1);
        let memory = Forgettable(Memory { id, at, importance, what });
        if self.kept.len() < MAX_MEMORIES {
            if self.kept.len() == self.kept.capacity() {
                self.kept.reserve_exact(20.min(MAX_MEMORIES - self.kept.len()));
            }
            self.kept.push(memory);
        } else {
            *self.kept.peek_mut().filter(|least| !least.0.what.is_from_operator())? = memory;
        }
        self.last_id = id.0;
        Some(id)
    }

    /// Returns whether there was such a memory.
    pub fn remove(&mut self, id: MemoryId) -> bool {
        let Some(Forgettable(memory)) = self.kept.iter().find(|kept| kept.0.id == id) else {
            return false;
        };
        self.recent.retain(|recent| *recent != memory.what);
        self.kept.retain(|kept| kept.0.id != id);
        true
    }
}
