//! What a game server tells. Times are seconds by its database's clock, and ids are its own.

use serde::{Deserialize, Serialize};
use terms::{GameBuild, Verb};

pub type Guid = u32;
pub type GameTime = i64;

/// Some 35,000 years from now.
const LATEST: GameTime = 1 << 40;

#[derive(Clone, Debug)]
pub struct Tidings {
    pub now: GameTime,
    pub census: Option<Census>,
    /// `None` if the script's tables cannot be used, in which case nothing was acknowledged.
    pub mail: Option<Mail>,
}

impl Tidings {
    /// A row may hold any number. Brought within bounds, times can be added and taken from one another.
    pub(crate) fn with_bounded_times(mut self) -> Self {
        let bound = |time: &mut GameTime| *time = (*time).clamp(0, LATEST);
        bound(&mut self.now);
        if let Some(Mail { events, receipts, .. }) = &mut self.mail {
            events.iter_mut().for_each(|event| bound(&mut event.at));
            receipts.iter_mut().for_each(|receipt| bound(&mut receipt.at));
        }
        self
    }
}

/// What the game has saved.
#[derive(Clone, Debug, Default)]
pub struct Census {
    /// All of them, and no human.
    pub bots: Vec<SavedBot>,
    /// Those who are in a group.
    pub humans: Vec<Identity>,
    pub groups: Vec<Group>,
    pub guilds: Vec<Guild>,
}

/// A game reuses guids and names, so it takes all three to know a character.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Identity {
    pub guid: Guid,
    pub name: String,
    pub account: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub level: u8,
    pub map: u16,
    pub zone: u16,
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Debug)]
pub struct SavedBot {
    pub who: Identity,
    pub build: GameBuild,
    pub is_online: bool,
    pub standing: Standing,
}

#[derive(Clone, Debug)]
pub struct Group {
    pub id: u32,
    /// The leader first.
    pub members: Vec<Guid>,
    pub is_raid: bool,
}

#[derive(Clone, Debug)]
pub struct Guild {
    pub id: u32,
    pub name: String,
    pub founded_at: GameTime,
    pub leader: Guid,
    pub members: Vec<Guid>,
}

/// What the script has written.
#[derive(Clone, Debug, Default)]
pub struct Mail {
    /// `None` unless the script is running.
    pub support: Option<Support>,
    /// The oldest first.
    pub events: Vec<Event>,
    pub receipts: Vec<Receipt>,
    /// More is waiting.
    pub is_behind: bool,
}

/// What the script found that its server can do.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Support {
    pub lua: String,
    /// The function by which it tells bots from humans.
    pub detection: String,
    pub verbs: Vec<Verb>,
    pub keeps_out: bool,
    /// Events that its full queue has lost since it was loaded.
    pub dropped: u64,
}

#[derive(Clone, Debug)]
pub struct Event {
    pub id: u64,
    pub at: GameTime,
    /// `None` if it could not be read.
    pub news: Option<News>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum News {
    /// Every bot that was online during a sweep of `took` seconds.
    Roster {
        online: Vec<Guid>,
        took: u32,
    },
    Snapshot {
        bots: Vec<Sighting>,
    },
    Login {
        bot: Sighting,
    },
    Logout {
        bot: Sighting,
    },
    Level {
        bot: Sighting,
    },
    Zone {
        bot: Sighting,
    },
    Death {
        bot: Sighting,
        verified: bool,
        creature: Option<Creature>,
        killer: Option<Identity>,
    },
    Whisper {
        bot: Sighting,
        from: Identity,
        text: String,
    },
    Quest {
        who: Identity,
        map: u16,
        x: i32,
        y: i32,
        quest: u32,
        title: Option<String>,
    },
    /// All of `who` were grouped, and near.
    Kill {
        who: Vec<Identity>,
        creature: Creature,
    },
}

#[derive(Clone, Debug, Deserialize)]
pub struct Sighting {
    #[serde(flatten)]
    pub who: Identity,
    #[serde(flatten)]
    pub standing: Standing,
    pub alive: bool,
    pub combat: bool,
    /// In an instance, in flight, or under a human's control.
    pub busy: bool,
    /// The others of its group who are online.
    pub mates: Vec<Guid>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Creature {
    pub entry: u32,
    pub name: String,
    #[serde(default)]
    pub boss: bool,
}

#[derive(Clone, Debug)]
pub struct Receipt {
    pub order: String,
    pub outcome: String,
    pub at: GameTime,
}
