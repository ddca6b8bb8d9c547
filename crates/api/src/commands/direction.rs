//! Commands for the director, the population planner, homes and death.

use terms::{DirectionId, Experience, HomeId, HomeKind, ResidentId, Ward, ZoneId};

fields! {
    /// Chooses a cast and changes nobody. It answers with the `id` to start, and replaces any earlier preview.
    pub struct PreviewDirection {
        pub experience: Experience,
        pub zone: ZoneId,
        /// A character's name. Never public.
        pub player: Option<String>,
        pub brief: Option<String>,
        /// How many to cast, from 1 to 20; 5 if left out.
        pub residents: Option<u8>,
        /// Whether visitors may read the brief. False if left out.
        pub publish: Option<bool>,
    }

    pub struct StartDirection { pub direction: DirectionId }

    /// Gives the cast their own goals back, or drops a preview.
    pub struct UndoDirection { pub direction: DirectionId }

    pub struct PublishDirection {
        pub direction: DirectionId,
        pub publish: bool,
    }

    /// Whatever is left out stays as it is.
    #[derive(Default)]
    pub struct SetPopulation {
        /// While it is off, a plan moves nobody.
        pub enabled: Option<bool>,
        /// Of realm time, from 1 to 60.
        pub every_minutes: Option<u8>,
        pub realm_cap: Option<u16>,
        pub hearthsworn_cap: Option<u16>,
        pub tidebound_cap: Option<u16>,
        /// From 1 to 200.
        pub foreground_cap: Option<u8>,
        pub background_cap: Option<u16>,
    }

    /// Whatever is left out stays as it is.
    pub struct SetZonePopulation {
        pub zone: ZoneId,
        /// From 0 to 100.
        pub target: Option<u8>,
        /// From 1 to 200.
        pub cap: Option<u8>,
    }

    pub struct PlanPopulation {}

    pub struct CreateHome {
        pub name: String,
        pub zone: ZoneId,
        pub kind: Option<HomeKind>,
        /// From 1 to 20.
        pub capacity: Option<u8>,
        /// This and the next are from 0 to 100.
        pub storage: Option<u8>,
        pub safety: Option<u8>,
    }

    /// Whatever is left out stays as it is.
    pub struct UpdateHome {
        pub home: HomeId,
        pub name: Option<String>,
        pub zone: Option<ZoneId>,
        pub kind: Option<HomeKind>,
        pub capacity: Option<u8>,
        pub storage: Option<u8>,
        pub safety: Option<u8>,
    }

    pub struct RemoveHome { pub home: HomeId }

    /// Whatever is left out stays as it is. Moving in means moving out of any other home.
    pub struct AssignHome {
        pub home: HomeId,
        pub resident: ResidentKey,
        pub owner: Option<bool>,
        pub occupant: Option<bool>,
    }

    /// Whatever is left out stays as it is.
    #[derive(Default)]
    pub struct SetHardcore {
        pub permanent_death: Option<bool>,
        /// Whether a death counts only if it is verified.
        pub verified_death: Option<bool>,
        pub memorials: Option<bool>,
        /// How many falls in a hundred are deaths, from 1.
        pub lethality: Option<u8>,
    }

    pub struct SetWard {
        pub resident: ResidentId,
        pub ward: Ward,
        /// For that ward: from 1 to 99, and 25 if left out.
        pub health_floor: Option<u8>,
    }
}

/// A resident's id, or their name.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "server", derive(serde::Deserialize, utoipa::ToSchema))]
#[serde(untagged)]
#[cfg_attr(feature = "server", serde(expecting = "give a resident's id or name"))]
pub enum ResidentKey {
    Id(ResidentId),
    Name(String),
}
