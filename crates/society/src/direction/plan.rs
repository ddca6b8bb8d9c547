//! What the population planner chose, and why. It is for staff only.

use std::fmt;

use serde::{Deserialize, Serialize};
use terms::{RealmTime, ResidentId, ZoneId};

const EXAMPLES: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub at: RealmTime,
    pub trigger: Trigger,
    pub is_carried_out: bool,
    pub player_zones: Vec<ZoneId>,
    /// They think most often.
    pub foreground: Vec<(ResidentId, Standing)>,
    /// The first few who are sent somewhere or called back, and the zone that they will be in.
    pub moves: Vec<(ResidentId, Move, ZoneId)>,
    pub passed_over: Vec<PassedOver>,
    pub background: u32,
    pub benched: u32,
    pub zones: Vec<Headcount>,
    pub full_zones: Vec<ZoneId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    ZoneChange,
    Interaction,
    Timer,
    Button,
    Settings,
}

/// A resident's claim on a place, the strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    WithPlayer,
    NearPlayer,
    Directed,
    Hero,
    Ordinary,
    Background,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    ToTarget,
    FromCrowd,
    Recalled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Headcount {
    pub zone: ZoneId,
    pub present: u32,
    pub planned: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PassedOver {
    pub why: Obstacle,
    pub count: u32,
    pub examples: Vec<ResidentId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Obstacle {
    RealmCap,
    FactionCap,
    BackgroundCap,
    ZoneCap,
    ForegroundCap,
    WithPlayer,
    InDungeon,
    Paused,
    HasOrders,
    Asleep,
    TooLow,
    Despawned,
    NoClaim,
}

impl PassedOver {
    pub(super) fn new(why: Obstacle, everyone: impl ExactSizeIterator<Item = ResidentId>) -> Self {
        Self { why, count: everyone.len() as u32, examples: everyone.take(EXAMPLES).collect() }
    }
}

impl fmt::Display for Trigger {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::ZoneChange => "Players changed zone",
            Self::Interaction => "A player met a resident",
            Self::Timer => "The timer came round",
            Self::Button => "Someone asked for it",
            Self::Settings => "The settings changed",
        })
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::WithPlayer => "With a player",
            Self::NearPlayer => "Near a player",
            Self::Directed => "Cast by the director",
            Self::Hero => "A hero",
            Self::Ordinary => "A resident",
            Self::Background => "Of the background tier",
        })
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::RealmCap => "Benched: the realm is at its cap",
            Self::FactionCap => "Benched: their faction is at its cap",
            Self::BackgroundCap => "Benched: the background is at its cap",
            Self::ZoneCap => "Benched: every zone that suits them is at its cap",
            Self::ForegroundCap => "In the background: the foreground is at its cap",
            Self::NoClaim => "In the background: no hero, not cast, and near no player",
            Self::WithPlayer => "Not moved: a player is with them",
            Self::InDungeon => "Not moved: on a dungeon run",
            Self::Paused => "Not moved: paused",
            Self::HasOrders => "Not moved: they have a goal from you",
            Self::Asleep => "Not moved: asleep",
            Self::TooLow => "Not moved: the zone is above their level",
            Self::Despawned => "Left out: you despawned them",
        })
    }
}
