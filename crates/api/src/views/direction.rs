//! The director, the population planner, homes and death. Only tales and memorials are public.

use terms::{
    Ancestry, DirectionId, DirectionState, Experience, GameBuild, HomeId, HomeKind, RealmTime,
    ResidentId, Ward, ZoneId,
};

use super::{Mention, ZoneName};

views! {
    /// A direction that is under way, and whose brief the owner has published.
    pub struct Tale {
        pub id: DirectionId,
        pub experience: Experience,
        pub zone: ZoneName,
        pub brief: String,
        pub cast: Vec<Mention>,
    }

    pub struct MemorialsPage {
        /// The latest first.
        pub memorials: Vec<Memorial>,
        pub total: u32,
        /// From 1; a page past the end gives the last.
        pub page: u32,
        pub pages: u32,
    }

    pub struct Memorial {
        pub id: ResidentId,
        pub resident: Mention,
        pub ancestry: Ancestry,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub game: Option<GameBuild>,
        pub level: u8,
        pub at: RealmTime,
        pub zone: ZoneName,
        /// It never names a player.
        pub cause: String,
        pub mourners: Vec<Mention>,
        /// The newcomer who took their place.
        pub successor: Option<Mention>,
    }

    pub struct HardcoreView {
        pub permanent_death: bool,
        pub verified_death: bool,
        pub memorials: bool,
        pub lethality: u8,
        pub wards: Vec<WardView>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub game: Option<super::HardcorePreview>,
    }

    pub struct WardView {
        pub resident: Mention,
        pub ward: Ward,
        pub health_floor: Option<u8>,
    }

    pub struct DirectorPage {
        pub zones: Vec<ZoneName>,
        /// The latest first.
        pub directions: Vec<DirectionView>,
    }

    pub struct DirectionView {
        pub id: DirectionId,
        pub at: RealmTime,
        pub state: DirectionState,
        pub experience: Experience,
        pub zone: ZoneName,
        pub player: Option<String>,
        pub brief: String,
        pub published: bool,
        /// What the cast's profiles show.
        pub goal: String,
        /// Each with the goal that they had.
        pub cast: Vec<Noted>,
    }

    /// A resident, and a few words about them.
    pub struct Noted {
        pub resident: Mention,
        pub note: String,
    }

    pub struct PopulationPage {
        pub enabled: bool,
        pub every_minutes: u8,
        pub realm_cap: u16,
        pub hearthsworn_cap: u16,
        pub tidebound_cap: u16,
        pub foreground_cap: u8,
        pub background_cap: u16,
        pub zones: Vec<ZonePopulation>,
        pub plan: Option<PlanView>,
    }

    pub struct ZonePopulation {
        pub id: ZoneId,
        pub name: String,
        pub least_level: u8,
        pub target: u8,
        pub cap: u8,
        pub present: u32,
        /// By the last plan.
        pub planned: Option<u32>,
        pub has_players: bool,
    }

    pub struct PlanView {
        pub at: RealmTime,
        pub trigger: String,
        pub carried_out: bool,
        pub background: u32,
        pub benched: u32,
        pub foreground: Vec<Noted>,
        pub moves: Vec<Noted>,
        pub passed_over: Vec<PassedOverView>,
    }

    pub struct PassedOverView {
        pub why: String,
        pub count: u32,
        pub examples: Vec<Mention>,
    }

    pub struct HomesPage {
        pub homes: Vec<HomeView>,
        pub zones: Vec<ZoneName>,
        /// Some living residents' names, for a form to suggest.
        pub names: Vec<String>,
    }

    pub struct HomeView {
        pub id: HomeId,
        pub name: String,
        pub zone: ZoneName,
        pub kind: HomeKind,
        pub capacity: u8,
        pub storage: u8,
        pub safety: u8,
        pub household: Vec<Householder>,
    }

    pub struct Householder {
        pub resident: Mention,
        pub owner: bool,
        pub occupant: bool,
        pub asleep_here: bool,
    }
}
