//! Whole pages. A part that is `None` belongs to a section that the owner has hidden.

use terms::{Faction, RealmTime, WallTime, WorldKind};

use super::{
    AdminOperations, AgentsPage, AuditEntry, BestiaryPage, CharacterPage, CodexPage, Conversation,
    DescribedRow, DirectorPage, FeedEntry, GalleryPage, GameFeed, GamePage, GuildName,
    HardcoreView, HomesPage, HubPage, LibraryPage, List, MapView, MemorialsPage, Mention,
    ModelsPage, OperationsPage, Personality, PlayPage, PlayerTie, PlayersPage, PopulationPage,
    PracticePage, PromptView, PublicGuild, PublicParty, PublicRecipe, PublicRelationship,
    PublicResident, RealmProfile, RecipeName, RunCard, RunPage, RunsPage, Settings, StaffCommunity,
    StaffProfile, StormPage, Story, TablePage, TablesPage, Tale, TokenView, TrustGraph, UsagePage,
    Viewer, ZoneName, ZoneView,
};
use crate::{Registration, Section};

views! {
    /// All that a visitor's page shows. It has nowhere to put anything else.
    pub struct PublicSnapshot {
        pub realm: RealmHeader,
        pub page: Page,
    }

    /// All that any page shows.
    pub struct Snapshot {
        pub realm: RealmHeader,
        pub viewer: Option<Viewer>,
        /// The part that every edition has.
        pub page: Option<Page>,
        /// The part that depends on who is signed in.
        pub restricted: Option<Restricted>,
        /// On a profile, the viewer's whispers with that resident.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub conversation: Option<Conversation>,
    }

    pub struct RealmHeader {
        pub profile: RealmProfile,
        pub now: RealmTime,
        /// Realm seconds in a thousand wall seconds.
        pub speed: u32,
        /// When the world was last heard from.
        pub observed_at: WallTime,
        /// That was over 120 s ago, or `game` has trouble: what is shown is the last known state.
        pub delayed: bool,
        /// The sections that this caller may open.
        pub sections: Vec<Section>,
        /// Whether search engines may list this edition.
        pub indexing: bool,
        #[serde(default)]
        pub registration: Registration,
        /// Only in a realm that lives on a game server.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub game: Option<GameFeed>,
        /// Whether its gallery has anything in it.
        #[serde(default)]
        pub shares_parts: bool,
    }

    #[serde(rename_all = "snake_case")]
    pub enum Page {
        Overview(OverviewPage),
        Residents(ResidentsPage),
        Profile(Box<ProfilePage>),
        World(WorldPage),
        Community(CommunityPage),
        Recipes(Vec<PublicRecipe>),
        Events(EventsPage),
        Operations(Box<OperationsPage>),
        Codex(Box<CodexPage>),
        Practice(Box<PracticePage>),
        Runs(RunsPage),
        Run(Box<RunPage>),
        Memorials(MemorialsPage),
        Storm(StormPage),
        Gallery(Box<GalleryPage>),
        Credits(Vec<DescribedRow>),
    }

    #[serde(rename_all = "snake_case")]
    pub enum Restricted {
        Profile(StaffProfile),
        Community(StaffCommunity),
        Settings(Settings),
        Audit(List<AuditEntry>),
        /// The viewer's own sign-ins and API tokens.
        Account(Vec<TokenView>),
        Operations(AdminOperations),
        Play(Box<PlayPage>),
        Players(PlayersPage),
        /// How a resident stands with the viewer's own characters.
        Ties(Vec<PlayerTie>),
        Models(Box<ModelsPage>),
        Usage(UsagePage),
        Prompts(List<PromptView>),
        Director(DirectorPage),
        Population(PopulationPage),
        Homes(HomesPage),
        Hardcore(HardcoreView),
        Game(Box<GamePage>),
        Character(Box<CharacterPage>),
        Hub(Box<HubPage>),
        Tables(TablesPage),
        Table(Box<TablePage>),
        Bestiary(Box<BestiaryPage>),
        Agents(Box<AgentsPage>),
        Library(LibraryPage),
    }

    pub struct OverviewPage {
        pub factions: Vec<FactionCount>,
        pub map: Option<MapView>,
        pub community: Option<CommunitySummary>,
        /// The top ten, best first.
        pub stories: Option<Vec<Story>>,
        /// The last few things that happened, routine or not.
        pub latest: Option<Vec<FeedEntry>>,
        /// A public run that is under way, or else the last that ended.
        pub run: Option<Box<RunCard>>,
        /// The latest first.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub tales: Vec<Tale>,
    }

    pub struct FactionCount {
        pub faction: Faction,
        /// Neither retired nor dead.
        pub residents: u32,
        pub awake: u32,
    }

    pub struct CommunitySummary {
        pub party_count: u32,
        pub guild_count: u32,
        /// The newest few.
        pub parties: Vec<PublicParty>,
    }

    pub struct ResidentsPage {
        pub residents: Vec<PublicResident>,
        /// How many match the filters.
        pub total: u32,
        /// From 1; a page past the end gives the last.
        pub page: u32,
        pub pages: u32,
        pub zones: Vec<ZoneName>,
        pub guilds: Vec<GuildName>,
        pub recipes: Vec<RecipeName>,
    }

    pub struct ProfilePage {
        pub resident: PublicResident,
        pub personality: Option<Personality>,
        /// Their map, with only them and their companions on it.
        pub map: Option<MapView>,
        pub party: Option<PublicParty>,
        /// Most trusted first.
        pub relationships: Option<Vec<PublicRelationship>>,
        pub history: Option<List<FeedEntry>>,
    }

    pub struct WorldPage {
        pub map: MapView,
        pub zones: Vec<ZoneView>,
    }

    pub struct CommunityPage {
        pub summary: CommunitySummary,
        /// Largest first.
        pub guilds: Vec<PublicGuild>,
        pub graph: TrustGraph,
        pub feed: Option<List<FeedEntry>>,
    }

    pub struct EventsPage {
        pub feed: List<FeedEntry>,
        /// The resident that the feed is filtered by.
        pub resident: Option<Mention>,
    }
}

impl RealmHeader {
    pub fn world(&self) -> WorldKind {
        self.game.map_or(WorldKind::BuiltIn, |_| WorldKind::AzerothCore)
    }
}

impl From<PublicSnapshot> for Snapshot {
    fn from(PublicSnapshot { realm, page }: PublicSnapshot) -> Self {
        Self { realm, viewer: None, page: Some(page), restricted: None, conversation: None }
    }
}
