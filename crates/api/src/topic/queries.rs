//! The filters that pages and the JSON API share.

use terms::{Class, EventKind, Faction, GameClass, GuildId, RecipeId, ResidentId, Tier, ZoneId};

use super::{Href, Parameters};
use crate::{
    HistorySpan, HostId, Refusal,
    views::{Presence, Verdict},
};

terms::keywords! {
    "server";

    #[derive(Default)]
    pub enum ResidentOrder {
        #[default]
        Name = "name", "Name";
        Level = "level", "Highest level";
        Zone = "zone", "Zone";
        Friends = "friends", "Most friends";
        Newest = "newest", "Newest";
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "server", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct ResidentQuery {
    /// Part of a name, in any case.
    pub q: Option<String>,
    pub faction: Option<Faction>,
    pub class: Option<Class>,
    /// A bot's class in its game.
    pub game_class: Option<GameClass>,
    pub zone: Option<ZoneId>,
    pub guild: Option<GuildId>,
    pub recipe: Option<RecipeId>,
    pub tier: Option<Tier>,
    pub presence: Option<Presence>,
    #[cfg_attr(feature = "server", param(required = false))]
    pub sort: ResidentOrder,
}

impl ResidentQuery {
    pub fn read(given: &Parameters<'_>) -> Result<Self, Refusal> {
        Ok(Self {
            q: given.text("q")?,
            faction: given.keyword("faction")?,
            class: given.keyword("class")?,
            game_class: given.keyword("game_class")?,
            zone: given.number("zone")?,
            guild: given.number("guild")?,
            recipe: given.number("recipe")?,
            tier: given.keyword("tier")?,
            presence: given.keyword("presence")?,
            sort: given.keyword("sort")?.unwrap_or_default(),
        })
    }

    pub(super) fn write(&self, href: Href) -> Href {
        href.with("q", self.q.as_ref())
            .with_keyword("faction", self.faction)
            .with_keyword("class", self.class)
            .with_keyword("game_class", self.game_class)
            .with("zone", self.zone)
            .with("guild", self.guild)
            .with("recipe", self.recipe)
            .with_keyword("tier", self.tier)
            .with_keyword("presence", self.presence)
            .with_keyword("sort", Some(self.sort).filter(|sort| *sort != ResidentOrder::default()))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "server", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct FeedQuery {
    pub kind: Option<EventKind>,
    /// Only entries that involve this resident.
    pub resident: Option<ResidentId>,
    /// Only the chapters of one story, by an entry's `story`.
    pub story: Option<String>,
    /// Only entries that rank above routine.
    #[cfg_attr(feature = "server", param(required = false))]
    pub notable: bool,
}

impl FeedQuery {
    pub fn read(given: &Parameters<'_>) -> Result<Self, Refusal> {
        Ok(Self {
            kind: given.keyword("kind")?,
            resident: given.number("resident")?,
            story: given.text("story")?,
            notable: given.flag("notable")?,
        })
    }

    pub(super) fn write(&self, href: Href) -> Href {
        href.with_keyword("kind", self.kind)
            .with("resident", self.resident)
            .with("story", self.story.as_ref())
            .with("notable", self.notable.then_some(true))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "server", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct AuditQuery {
    pub verdict: Option<Verdict>,
}

impl AuditQuery {
    pub fn read(given: &Parameters<'_>) -> Result<Self, Refusal> {
        Ok(Self { verdict: given.keyword("verdict")? })
    }

    pub(super) fn write(&self, href: Href) -> Href {
        href.with_keyword("verdict", self.verdict)
    }
}

/// Which charts the health page shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "server", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct HistoryQuery {
    #[cfg_attr(feature = "server", param(required = false))]
    pub span: HistorySpan,
    /// The server's own machine if left out.
    pub host: Option<HostId>,
    /// How many spans before the latest.
    #[cfg_attr(feature = "server", param(required = false))]
    pub back: u16,
}

impl HistoryQuery {
    pub fn read(given: &Parameters<'_>) -> Result<Self, Refusal> {
        Ok(Self {
            span: given.keyword("span")?.unwrap_or_default(),
            host: given.number("host")?.filter(|host| *host != HostId::OWN),
            back: given.number("back")?.unwrap_or(0),
        })
    }

    pub(super) fn write(&self, href: Href) -> Href {
        href.with_keyword("span", Some(self.span).filter(|span| *span != HistorySpan::default()))
            .with("host", self.host)
            .with("back", Some(self.back).filter(|back| *back > 0))
    }
}
