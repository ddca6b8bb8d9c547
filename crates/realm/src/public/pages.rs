//! Puts together the pages that every edition shares.

use std::sync::Arc;

use api::{
    Code, FeedQuery, Paging, Refusal, ResidentQuery, Section, Topic,
    views::{
        CodexPage, CommunityPage, EventsPage, FeedEntry, List, OverviewPage, Page, ProfilePage,
        PublicRelationship, PublicResident, PublicSnapshot, RealmHeader, ResidentDetail,
        VisitorEdition,
    },
};
use sim::Content;
use terms::{EventId, Keyword, MapId, ResidentId};

use super::{
    FeedSource, Mirror, PublicTables, Showcase, maps::OVERVIEW_MARKERS, stories::Chapters,
};

const OVERVIEW_PARTIES: usize = 6;
const COMMUNITY_PARTIES: usize = 18;
const LATEST_ENTRIES: usize = 6;
const HISTORY_LENGTH: usize = 15;
const FEED_LENGTH: usize = 30;

/// Which sections a reader is shown.
pub struct Lens {
    pub sections: Vec<Section>,
    pub indexing: bool,
}

impl Lens {
    /// What the owner hides is hidden from visitors, not from someone who has signed in.
    pub fn signed_in() -> Self {
        Self { sections: Section::ALL.to_vec(), indexing: false }
    }

    /// Anyone may be able to register there, so it shows little more than the visitor edition.
    pub fn on_play_listener(edition: &VisitorEdition) -> Self {
        let is_shown = |section: &Section| match section {
            Section::Runs => true,
            Section::Operations => false,
            other => !edition.hidden_sections.contains(other),
        };
        Self { sections: Section::ALL.iter().copied().filter(is_shown).collect(), indexing: false }
    }

    pub fn shows(&self, section: Section) -> bool {
        self.sections.contains(&section)
    }

    pub fn require(&self, section: Section) -> Result<(), Refusal> {
        if self.shows(section) {
            return Ok(());
        }
        Err(Refusal::new(
            Code::Hidden,
            format!("The realm's owner is not showing {} to visitors.", section.label()),
        ))
    }
}

pub struct Pages {
    pub mirror: Arc<Mirror>,
    pub tables: PublicTables,
    pub content: Arc<Content>,
    pub showcase: Arc<Showcase>,
    chapters: Chapters,
}

impl Pages {
    pub fn new(
        mirror: Arc<Mirror>,
        tables: PublicTables,
        content: Arc<Content>,
        showcase: Arc<Showcase>,
    ) -> Self {
        Self { mirror, tables, content, showcase, chapters: Chapters::default() }
    }

    pub fn header(&self, lens: &Lens) -> RealmHeader {
        let projection = self.mirror.read();
        RealmHeader {
            profile: projection.realm.profile.clone(),
            now: projection.pulse.now,
            speed: projection.pulse.speed,
            observed_at: projection.pulse.observed_at,
            delayed: self.mirror.is_delayed(&projection.pulse),
            sections: lens.sections.clone(),
            indexing: lens.indexing,
            registration: projection.realm.registration,
            game: projection.pulse.game,
            shares_parts: self.shares_parts(),
        }
    }

    pub async fn page(
        &self,
        topic: &Topic,
        lens: &Lens,
        source: &impl FeedSource,
    ) -> Result<PublicSnapshot, Refusal> {
        topic.section().map_or(Ok(()), |section| lens.require(section))?;
        let (realm, atlas) = (self.header(lens), &self.content.atlas);
        let page = match topic {
            Topic::Overview { map } => Page::Overview(self.overview(*map, lens).await?),
            Topic::Residents { query, page } => {
                Page::Residents(self.mirror.read().residents_page(atlas, query, *page))
            }
            Topic::Profile { id, before } => {
                let query = FeedQuery { resident: Some(*id), ..FeedQuery::default() };
                let history = feed_if_shown(lens, source, &query, *before, HISTORY_LENGTH).await?;
                Page::Profile(Box::new(self.profile(*id, lens, history).await?))
            }
            Topic::World { map } => Page::World(self.mirror.read().world_page(atlas, *map)?),
            Topic::Community { guild, feed, before } => {
                let feed = feed_if_shown(lens, source, feed, *before, HISTORY_LENGTH).await?;
                let projection = self.mirror.read();
                let summary = projection.community_summary(atlas, COMMUNITY_PARTIES);
                Page::Community(CommunityPage {
                    summary,
                    guilds: projection.guild_cards(*guild),
                    graph: projection.trust_graph(*guild),
                    feed,
                })
            }
            Topic::Recipes => Page::Recipes(self.mirror.read().recipes_page()),
            Topic::Events { feed: query, before } => {
                let feed = source.list(query, paging(*before, FEED_LENGTH)).await?;
                Page::Events(EventsPage {
                    feed,
                    resident: query.resident.and_then(|id| self.mirror.read().mention(id)),
                })
            }
            Topic::Operations(history) => {
                Page::Operations(Box::new(self.operations(history, lens).await?))
            }
            Topic::Codex(entry) => {
                let mut page = codex::page(self.showcase.storm().content(), entry)?;
                if let CodexPage::Dungeon(dungeon) = &mut page {
                    dungeon.parts = self.parts_of(&dungeon.card.id);
                }
                Page::Codex(Box::new(page))
            }
            Topic::Gallery { part } => Page::Gallery(Box::new(self.gallery(part.as_deref())?)),
            Topic::Credits => Page::Credits(self.credits()),
            Topic::Practice(query) => {
                Page::Practice(Box::new(codex::practice(self.showcase.storm().content(), query)?))
            }
            Topic::Storm => Page::Storm(crate::play::scores::page(
                &self.showcase.storm(),
                self.tables.scores().await?,
            )),
            Topic::Runs => Page::Runs(self.runs().await?),
            Topic::Run { id, .. } => Page::Run(Box::new(self.run(*id).await?)),
            Topic::Memorials { page } => {
                Page::Memorials(self.mirror.read().memorials_page(atlas, *page))
            }
            Topic::Settings
            | Topic::Desk(_)
            | Topic::Character(_)
            | Topic::Tables
            | Topic::Table { .. }
            | Topic::Bestiary { .. }
            | Topic::Hub
            | Topic::Audit { .. }
            | Topic::Account
            | Topic::Play { .. }
            | Topic::Players => {
                return Err(Refusal::not_found("page"));
            }
        };
        Ok(PublicSnapshot { realm, page })
    }

    async fn overview(&self, map: Option<MapId>, lens: &Lens) -> Result<OverviewPage, Refusal> {
        let atlas = &self.content.atlas;
        let latest =
            feed_if_shown(lens, &self.tables, &FeedQuery::default(), None, LATEST_ENTRIES).await?;
        let mut stories = None;
        if lens.shows(Section::Events) {
            let top = self.mirror.read().top_stories();
            stories = Some(self.chapters.attach(&self.tables, top).await?);
        }
        let run = self.featured_run(lens).await?;
        let projection = self.mirror.read();
        Ok(OverviewPage {
            run,
            tales: if lens.shows(Section::Events) { projection.tales(atlas) } else { Vec::new() },
            factions: projection.faction_counts(self.content.world),
            map: lens
                .shows(Section::World)
                .then(|| projection.crowd_map(atlas, map, OVERVIEW_MARKERS))
                .transpose()?,
            community: lens
                .shows(Section::Community)
                .then(|| projection.community_summary(atlas, OVERVIEW_PARTIES)),
            stories,
            latest: latest.map(|latest| latest.items),
        })
    }

    async fn profile(
        &self,
        id: ResidentId,
        lens: &Lens,
        history: Option<List<FeedEntry>>,
    ) -> Result<ProfilePage, Refusal> {
        let relationships = self.relationships(id, lens).await?;
        let (projection, atlas) = (self.mirror.read(), &self.content.atlas);
        let row = projection.resident(id)?;
        let recipe = projection.recipes.get(&row.recipe).filter(|_| lens.shows(Section::Recipes));
        let party = row
            .party
            .filter(|_| lens.shows(Section::Community))
            .and_then(|party| projection.parties.get(&party));
        Ok(ProfilePage {
            resident: projection.public_resident(atlas, row),
            personality: recipe.map(|recipe| recipe.at_version(row.recipe_version).clone()),
            map: lens.shows(Section::World).then(|| projection.map_around(atlas, row)).flatten(),
            party: party.and_then(|party| projection.party(atlas, party)),
            relationships,
            history,
        })
    }

    async fn relationships(
        &self,
        id: ResidentId,
        lens: &Lens,
    ) -> Result<Option<Vec<PublicRelationship>>, Refusal> {
        if !lens.shows(Section::Community) {
            return Ok(None);
        }
        let rows = self.tables.relationships(id).await?;
        Ok(Some(self.mirror.read().relationships(&self.content.atlas, rows)))
    }

    pub fn residents(
        &self,
        query: &ResidentQuery,
        paging: &Paging<String>,
        lens: &Lens,
    ) -> Result<List<PublicResident>, Refusal> {
        lens.require(Section::Residents)?;
        self.mirror.read().resident_list(&self.content.atlas, query, paging)
    }

    pub async fn resident(&self, id: ResidentId, lens: &Lens) -> Result<ResidentDetail, Refusal> {
        lens.require(Section::Residents)?;
        let relationships = self.relationships(id, lens).await?;
        let projection = self.mirror.read();
        let row = projection.resident(id)?;
        let place = row.motion.clone().filter(|_| lens.shows(Section::World));
        Ok(ResidentDetail {
            resident: projection.public_resident(&self.content.atlas, row),
            place,
            relationships,
            conversation: None,
            staff: None,
        })
    }
}

fn paging(before: Option<EventId>, limit: usize) -> Paging {
    Paging { cursor: before.map(|id| id.0), limit }
}

async fn feed_if_shown(
    lens: &Lens,
    source: &impl FeedSource,
    query: &FeedQuery,
    before: Option<EventId>,
    limit: usize,
) -> Result<Option<List<FeedEntry>>, Refusal> {
    if !lens.shows(Section::Events) {
        return Ok(None);
    }
    Ok(Some(source.list(query, paging(before, limit)).await?))
}
