//! The live map.

use terms::{Class, Faction, GameBuild, MapId, Motion, PartyId, ResidentId, ZoneId};

use super::Presence;

views! {
    pub struct MapView {
        pub id: MapId,
        pub name: String,
        pub width: u32,
        pub height: u32,
        /// Every map of the realm, this one included.
        pub maps: Vec<MapTab>,
        /// On a crowded map these are only some of the `residents` that its tab counts.
        pub markers: Vec<Marker>,
    }

    pub struct MapTab {
        pub id: MapId,
        pub name: String,
        pub residents: u32,
    }

    pub struct Marker {
        pub id: ResidentId,
        pub name: String,
        pub class: Class,
        pub faction: Faction,
        pub level: u8,
        pub presence: Presence,
        pub fighting: bool,
        pub doing: String,
        pub party: Option<PartyId>,
        pub motion: Motion,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub game: Option<GameBuild>,
    }

    pub struct ZoneView {
        pub id: ZoneId,
        pub name: String,
        pub description: String,
        pub town: String,
        pub lowest_level: u8,
        pub highest_level: u8,
        /// From 0 to 100.
        pub danger: u8,
        pub residents: u32,
    }
}
