//! What a society must know of its world's geography, and the words it makes names and goals from.

use std::ops::RangeInclusive;

use serde::Deserialize;
use terms::{Faction, MapId, ZoneId};

#[derive(Clone, Debug)]
pub struct Setting {
    /// Never empty.
    pub zones: Vec<ZoneFacts>,
    pub phrases: Phrasebook,
    pub level_cap: u8,
}

#[derive(Clone, Debug)]
pub struct ZoneFacts {
    pub id: ZoneId,
    pub map: MapId,
    pub name: String,
    pub levels: RangeInclusive<u8>,
    pub start_of: Option<Faction>,
    /// The journey to each zone, in the order of [`Setting::zones`].
    pub minutes_to: Vec<u16>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Phrasebook {
    /// A guild's name is an opening, a space and an ending.
    pub guild_openings: Vec<String>,
    pub guild_endings: Vec<String>,
    pub goals: GoalPhrases,
}

/// In each phrase, `{}` stands for the level, the zone's name or the count.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GoalPhrases {
    pub level: Vec<String>,
    pub visit: Vec<String>,
    pub quests: Vec<String>,
    pub trades: Vec<String>,
    pub conversations: Vec<String>,
    pub friendship: Vec<String>,
}

impl Setting {
    pub fn zone(&self, id: ZoneId) -> Option<&ZoneFacts> {
        self.zones.iter().find(|zone| zone.id == id)
    }

    /// The longest that there is, if either is unknown.
    pub(crate) fn minutes(&self, from: ZoneId, to: ZoneId) -> u16 {
        let to = self.zones.iter().position(|zone| zone.id == to);
        self.zone(from).zip(to).map_or(u16::MAX, |(from, to)| from.minutes_to[to])
    }
}
