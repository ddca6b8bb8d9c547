//! What a page shows, as read from its URL.
//!
//! Two URLs that mean the same page give equal topics, so a topic is also the key under which a
//! page is cached and streamed.

mod codex;
mod desk;
mod parameters;
mod practice;
mod queries;

pub use codex::CodexEntry;
pub use desk::DeskTopic;
use parameters::Href;
pub use parameters::{Paging, Parameters};
pub use practice::PracticeQuery;
pub use queries::{AuditQuery, FeedQuery, HistoryQuery, ResidentOrder, ResidentQuery};
use terms::{EventId, GuildId, HumanId, MapId, ResidentId, RunId, TableId};

use crate::{AuditId, Refusal, Secret, limits::SEARCH_CHARACTERS};

terms::keywords! {
    "server";

    /// A part of the visitor edition that the owner can hide, wherever it would appear.
    pub enum Section {
        Residents = "residents", "Residents";
        World = "world", "World";
        Community = "community", "Community";
        Recipes = "recipes", "Recipes";
        Events = "events", "Events";
        Operations = "operations", "Operations";
        Codex = "codex", "Codex";
        Practice = "practice", "Practice";
        Runs = "runs", "Runs";
        Memorials = "memorials", "Memorials";
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Topic {
    Overview {
        map: Option<MapId>,
    },
    /// `page` counts from 1.
    Residents {
        query: ResidentQuery,
        page: u32,
    },
    Profile {
        id: ResidentId,
        before: Option<EventId>,
    },
    World {
        map: Option<MapId>,
    },
    /// `guild` narrows the trust graph to one guild.
    Community {
        guild: Option<GuildId>,
        feed: FeedQuery,
        before: Option<EventId>,
    },
    Recipes,
    Events {
        feed: FeedQuery,
        before: Option<EventId>,
    },
    Operations(HistoryQuery),
    Settings,
    Audit {
        query: AuditQuery,
        before: Option<AuditId>,
    },
    /// The signed-in person's own password and tokens.
    Account,
    Codex(CodexEntry),
    Practice(PracticeQuery),
    Runs,
    /// With `watch`, the fight or its replay opens at once. Without an `attempt`, it is the last.
    Run {
        id: RunId,
        watch: bool,
        attempt: Option<u32>,
    },
    /// The signed-in person's characters and group. `invitation` is the secret of a group's link.
    Play {
        invitation: Option<Secret>,
    },
    Players,
    /// `page` counts from 1.
    Memorials {
        page: u32,
    },
    /// A page of the owner's, for admins only.
    Desk(DeskTopic),
    /// One of the signed-in person's characters.
    Character(HumanId),
    /// The Storm's leaderboard.
    Storm,
    /// The game master's hub for the Storm.
    Hub,
    Tables,
    /// `creature` is the one whose sheet and controls are shown, and `before` a line of the timeline.
    Table {
        id: TableId,
        creature: Option<u32>,
        before: Option<u32>,
    },
    Bestiary {
        q: String,
        sheet: Option<String>,
    },
    /// The parts that the realm shares, or one of them.
    Gallery {
        part: Option<String>,
    },
    Credits,
}

impl Topic {
    /// Reads a path, without the base path, and its query. Unknown parameters are ignored.
    pub fn parse(path: &str, query: &str) -> Result<Self, Refusal> {
        let given = Parameters::parse(query);
        Ok(match path.strip_suffix('/').unwrap_or(path) {
            "" => Self::Overview { map: given.number("map")? },
            "/residents" => Self::Residents {
                query: ResidentQuery::read(&given)?,
                page: given.number("page")?.unwrap_or(1).max(1),
            },
            "/world" => Self::World { map: given.number("map")? },
            "/community" => Self::Community {
                guild: given.number("guild")?,
                feed: FeedQuery::read(&given)?,
                before: given.number("before")?,
            },
            "/recipes" => Self::Recipes,
            "/events" => {
                Self::Events { feed: FeedQuery::read(&given)?, before: given.number("before")? }
            }
            "/operations" => Self::Operations(HistoryQuery::read(&given)?),
            "/settings" => Self::Settings,
            "/audit" => {
                Self::Audit { query: AuditQuery::read(&given)?, before: given.number("before")? }
            }
            "/account" => Self::Account,
            "/practice" => Self::Practice(PracticeQuery::read(&given)?),
            "/play" => Self::Play { invitation: given.secret("invitation")? },
            "/players" => Self::Players,
            "/memorials" => Self::Memorials { page: given.number("page")?.unwrap_or(1).max(1) },
            other if let Some(desk) = DeskTopic::read(other, &given)? => Self::Desk(desk),
            "/storm" => Self::Storm,
            "/hub" => Self::Hub,
            "/credits" => Self::Credits,
            "/parts" => Self::Gallery { part: None },
            other if let Some(id) = other.strip_prefix("/parts/") => {
                let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-';
                if id.len() > SEARCH_CHARACTERS || !id.bytes().all(is_plain) {
                    return Err(Refusal::not_found("part"));
                }
                Self::Gallery { part: Some(id.to_ascii_lowercase()) }
            }
            "/tables" => Self::Tables,
            other if let Some(id) = other.strip_prefix("/tables/") => Self::Table {
                id: id.parse().map_err(|_| Refusal::not_found("table"))?,
                creature: given.number("creature")?,
                before: given.number("before")?,
            },
            "/bestiary" => Self::Bestiary {
                q: given.text("q")?.unwrap_or_default(),
                sheet: given.text("sheet")?,
            },
            other if let Some(id) = other.strip_prefix("/characters/") => {
                Self::Character(id.parse().map_err(|_| Refusal::not_found("character"))?)
            }
            "/runs" => Self::Runs,
            other if let Some(id) = other.strip_prefix("/runs/") => Self::Run {
                id: id.parse().map_err(|_| Refusal::not_found("run"))?,
                watch: given.flag("watch")?,
                attempt: given.number("attempt")?,
            },
            "/codex" => Self::Codex(CodexEntry::Contents),
            other if let Some(entry) = other.strip_prefix("/codex/") => {
                Self::Codex(CodexEntry::read(entry, &given)?)
            }
            other => {
                let id =
                    other.strip_prefix("/residents/").ok_or_else(|| Refusal::not_found("page"))?;
                let id = id.parse().map_err(|_| Refusal::not_found("resident"))?;
                Self::Profile { id, before: given.number("before")? }
            }
        })
    }

    pub fn run(id: RunId, watch: bool) -> Self {
        Self::Run { id, watch, attempt: None }
    }

    /// Reads what [`Self::href`] wrote.
    pub fn from_href(href: &str) -> Result<Self, Refusal> {
        let (path, query) = href.split_once('?').unwrap_or((href, ""));
        Self::parse(path, query)
    }

    /// The page's path and query, without the base path.
    pub fn href(&self) -> String {
        match self {
            Self::Overview { map } => Href::new("/").with("map", *map),
            Self::Residents { query, page } => query
                .write(Href::new("/residents"))
                .with("page", Some(page).filter(|page| **page > 1)),
            Self::Profile { id, before } => {
                Href::new(&format!("/residents/{id}")).with("before", *before)
            }
            Self::World { map } => Href::new("/world").with("map", *map),
            Self::Community { guild, feed, before } => {
                feed.write(Href::new("/community").with("guild", *guild)).with("before", *before)
            }
            Self::Recipes => Href::new("/recipes"),
            Self::Events { feed, before } => {
                feed.write(Href::new("/events")).with("before", *before)
            }
            Self::Operations(history) => history.write(Href::new("/operations")),
            Self::Settings => Href::new("/settings"),
            Self::Audit { query, before } => {
                query.write(Href::new("/audit")).with("before", *before)
            }
            Self::Account => Href::new("/account"),
            Self::Codex(entry) => entry.href(),
            Self::Practice(query) => query.href(),
            Self::Runs => Href::new("/runs"),
            Self::Run { id, watch, attempt } => Href::new(&format!("/runs/{id}"))
                .with("attempt", *attempt)
                .with("watch", watch.then_some(true)),
            Self::Play { invitation } => {
                Href::new("/play").with("invitation", invitation.as_ref().map(Secret::expose))
            }
            Self::Players => Href::new("/players"),
            Self::Memorials { page } => {
                Href::new("/memorials").with("page", Some(page).filter(|page| **page > 1))
            }
            Self::Desk(desk) => desk.href(),
            Self::Character(id) => Href::new(&format!("/characters/{id}")),
            Self::Storm => Href::new("/storm"),
            Self::Hub => Href::new("/hub"),
            Self::Credits => Href::new("/credits"),
            Self::Gallery { part: None } => Href::new("/parts/"),
            Self::Gallery { part: Some(id) } => Href::new(&format!("/parts/{id}/")),
            Self::Tables => Href::new("/tables"),
            Self::Table { id, creature, before } => Href::new(&format!("/tables/{id}"))
                .with("creature", *creature)
                .with("before", *before),
            Self::Bestiary { q, sheet } => Href::new("/bestiary")
                .with("q", Some(q).filter(|it| !it.is_empty()))
                .with("sheet", sheet.as_ref()),
        }
        .finish()
    }

    /// The section whose hiding hides the whole page.
    pub fn section(&self) -> Option<Section> {
        match self {
            Self::Residents { .. } | Self::Profile { .. } => Some(Section::Residents),
            Self::World { .. } => Some(Section::World),
            Self::Community { .. } => Some(Section::Community),
            Self::Recipes => Some(Section::Recipes),
            Self::Events { .. } => Some(Section::Events),
            Self::Operations(_) => Some(Section::Operations),
            Self::Codex(_) => Some(Section::Codex),
            Self::Practice(_) => Some(Section::Practice),
            Self::Runs | Self::Run { .. } | Self::Storm => Some(Section::Runs),
            Self::Overview { .. } | Self::Settings | Self::Audit { .. } | Self::Account => None,
            Self::Tables | Self::Table { .. } | Self::Bestiary { .. } => None,
            Self::Gallery { .. } | Self::Credits => None,
            Self::Memorials { .. } => Some(Section::Memorials),
            Self::Play { .. } | Self::Players | Self::Desk(_) | Self::Character(_) | Self::Hub => {
                None
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Code;

    #[test]
    fn every_page_reads_back_from_its_own_link() {
        for href in [
            "/",
            "/?map=2",
            "/residents?q=O%27Neil+%26+co&faction=tidebound&class=bulwark&zone=3&guild=1&recipe=2&tier=hero&presence=asleep&sort=level&page=4",
            "/residents/7?before=90",
            "/world?map=3",
            "/community?guild=2&kind=talk&before=5",
            "/recipes",
            "/events?kind=rivalry&resident=3&story=pair-3-9&notable=true",
            "/operations",
            "/operations?span=day&host=2&back=3",
            "/settings",
            "/audit?verdict=denied&before=12",
            "/account",
            "/practice",
            "/practice?dungeon=last-kiln&class=bulwark&boss=2&difficulty=heroic&start=true",
            "/play",
            "/play?invitation=ewk_12",
            "/players",
            "/memorials?page=2",
            "/agents?page=2",
            "/library?part=3",
            "/parts/",
            "/parts/salt-cellar/",
            "/credits",
            "/models",
            "/usage?span=day",
            "/prompts?before=9",
            "/director",
            "/population",
            "/homes",
            "/game",
            "/characters/3",
            "/storm",
            "/hub",
            "/tables",
            "/tables/2?creature=77&before=30",
            "/bestiary?q=bog+widow&sheet=4",
            "/runs",
            "/runs/4?attempt=1&watch=true",
            "/codex",
            "/codex/classes/bulwark",
            "/codex/classes/wayhunter?level=7",
            "/codex/dungeons/last-kiln",
            "/codex/dungeons/own:cellar?difficulty=heroic",
        ] {
            assert_eq!(Topic::from_href(href).unwrap().href(), href);
        }
    }

    #[test]
    fn order_blanks_defaults_and_strangers_make_no_new_topic() {
        let plain = Topic::from_href("/residents?q=ila&class=bulwark");
        let noisy = Topic::from_href(
            "/residents/?utm_source=x&class=Bulwark&zone=&page=1&sort=name&q=+ila",
        );
        assert_eq!(plain, noisy);
        let noisy = Topic::from_href("/codex/dungeons/Core:Last-Kiln/?difficulty=Normal");
        assert_eq!(noisy.unwrap().href(), "/codex/dungeons/last-kiln");
    }

    #[test]
    fn a_bad_filter_is_refused_by_name() {
        let refusal = Topic::from_href("/residents?class=wizard").unwrap_err();
        assert_eq!((refusal.code, refusal.field.as_deref()), (Code::InvalidField, Some("class")));
        assert!(refusal.message.contains("rimeweaver"));
        assert_eq!(Topic::from_href("/events?story=a%00b").unwrap_err().code, Code::InvalidField);
        for query in ["q=a%00b", "sheet=a%00b", &format!("q={}", "a+".repeat(SEARCH_CHARACTERS))] {
            assert_eq!(Topic::parse("/bestiary", query).unwrap_err().code, Code::InvalidField);
        }
        for level in ["0", "31", "ten"] {
            let refusal = Topic::from_href(&format!("/codex/classes/bulwark?level={level}"));
            assert_eq!(
                refusal.unwrap_err().message,
                "`level` must be a whole number from 1 to 30."
            );
        }
        for href in ["/codex/classes/wizard", "/codex/dungeons/a%20b", "/codex/spells"] {
            assert_eq!(Topic::from_href(href).unwrap_err().code, Code::NotFound);
        }
        assert_eq!(Topic::from_href("/residents/ila").unwrap_err().code, Code::NotFound);
    }
}
