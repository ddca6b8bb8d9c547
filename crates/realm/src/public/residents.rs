//! Residents and recipes, from rows to views.

use std::collections::BTreeSet;

use api::{
    Paging, Refusal, ResidentQuery,
    views::{
        GuildName, List, Mention, PublicRecipe, PublicRelationship, PublicResident, RecipeName,
        ResidentsPage, ZoneName,
    },
};
use terms::{CharacterId, GuildId, RecipeId, ResidentId, ZoneId, name_key};
use world::atlas::Atlas;

use super::{
    Projection,
    order::{Order, sorted_part},
    rows::{RelationshipRow, ResidentRow},
};

const PAGE_LENGTH: usize = 25;
const GUILD_CHOICES: usize = 100;
const RECIPE_EXAMPLES: usize = 6;

pub fn zone_name(atlas: &Atlas, id: ZoneId) -> ZoneName {
    ZoneName { id, name: atlas.zone(id).map_or("Parts unknown", |zone| &zone.name).to_owned() }
}

impl ResidentRow {
    pub fn mention(&self) -> Mention {
        Mention { id: self.id, name: self.name.clone(), class: self.class, faction: self.faction }
    }
}

impl chronicle::Names for Projection {
    fn character(&self, who: CharacterId) -> Option<String> {
        Some(self.residents.get(&who.resident()?)?.name.clone())
    }

    fn guild(&self, id: GuildId) -> Option<String> {
        Some(self.guilds.get(&id)?.name.clone())
    }
}

impl Projection {
    pub fn resident(&self, id: ResidentId) -> Result<&ResidentRow, Refusal> {
        self.residents.get(&id).map(Box::as_ref).ok_or_else(|| Refusal::not_found("resident"))
    }

    pub fn mention(&self, id: ResidentId) -> Option<Mention> {
        self.residents.get(&id).map(|resident| resident.mention())
    }

    pub(super) fn guild_name(&self, id: Option<GuildId>) -> Option<GuildName> {
        self.guilds.get(&id?).map(|guild| GuildName { id: guild.id, name: guild.name.clone() })
    }

    fn recipe_name(&self, id: RecipeId, version: u32) -> RecipeName {
        RecipeName {
            id,
            name: self
                .recipes
                .get(&id)
                .map(|recipe| recipe.at_version(version).name.clone())
                .unwrap_or_default(),
        }
    }

    pub fn recipe_names(&self) -> Vec<RecipeName> {
        self.recipes
            .values()
            .map(|recipe| self.recipe_name(recipe.id, recipe.latest.version))
            .collect()
    }

    pub fn public_resident(&self, atlas: &Atlas, row: &ResidentRow) -> PublicResident {
        PublicResident {
            id: row.id,
            name: row.name.clone(),
            ancestry: row.ancestry,
            class: row.class,
            faction: row.faction,
            level: row.level,
            tier: row.tier,
            presence: row.presence,
            zone: zone_name(atlas, row.zone),
            home_zone: zone_name(atlas, row.home_zone),
            doing: row.doing.clone(),
            goal: row.goal.clone(),
            guild: self.guild_name(row.guild),
            recipe: self.recipe_name(row.recipe, row.recipe_version),
            recipe_version: row.recipe_version,
            waking_hours: row.waking_hours,
            game: row.build,
            preferred_zones: row
                .preferred_zones
                .iter()
                .map(|zone| zone_name(atlas, *zone))
                .collect(),
        }
    }

    pub(super) fn relationships(
        &self,
        atlas: &Atlas,
        mut rows: Vec<RelationshipRow>,
    ) -> Vec<PublicRelationship> {
        rows.sort_by_key(|row| (-i16::from(row.trust), row.other));
        let view = |row: RelationshipRow| {
            let note = row.cause.map(|cause| chronicle::trust_note(cause, atlas).into());
            Some(PublicRelationship {
                id: row.other,
                other: self.mention(row.other)?,
                trust: row.trust,
                note,
            })
        };
        rows.into_iter().filter_map(view).collect()
    }

    fn matching(&self, query: &ResidentQuery) -> Vec<&ResidentRow> {
        let ResidentQuery {
            q,
            faction,
            class,
            game_class,
            zone,
            guild,
            recipe,
            tier,
            presence,
            sort: _,
        } = query;
        let part = q.as_deref().map(name_key);
        let matches = |row: &&ResidentRow| {
            faction.is_none_or(|faction| row.faction == faction)
                && class.is_none_or(|class| row.class == class)
                && game_class.is_none_or(|class| row.build.is_some_and(|it| it.class == class))
                && zone.is_none_or(|zone| row.zone == zone)
                && guild.is_none_or(|guild| row.guild == Some(guild))
                && recipe.is_none_or(|recipe| row.recipe == recipe)
                && tier.is_none_or(|tier| row.tier == tier)
                && presence.is_none_or(|presence| row.presence == presence)
                && part.as_ref().is_none_or(|part| row.key.contains(part))
        };
        self.residents.values().map(Box::as_ref).filter(matches).collect()
    }

    pub(super) fn resident_list(
        &self,
        atlas: &Atlas,
        query: &ResidentQuery,
        paging: &Paging<String>,
    ) -> Result<List<PublicResident>, Refusal> {
        let order = Order::new(atlas, query.sort);
        let mut rows = self.matching(query);
        if let Some(cursor) = &paging.cursor {
            let (rank, key) = Order::read_cursor(cursor)?;
            rows.retain(|row| order.place(row) > (rank, &key));
        }
        let has_more = rows.len() > paging.limit;
        let shown = sorted_part(&mut rows, 0, paging.limit, |row| order.place(row));
        Ok(List {
            items: shown.iter().map(|row| self.public_resident(atlas, row)).collect(),
            next: shown.last().filter(|_| has_more).map(|row| order.cursor_after(row)),
        })
    }

    pub(super) fn residents_page(
        &self,
        atlas: &Atlas,
        query: &ResidentQuery,
        page: u32,
    ) -> ResidentsPage {
        let mut rows = self.matching(query);
        let (total, pages) = (rows.len() as u32, rows.len().div_ceil(PAGE_LENGTH).max(1) as u32);
        let page = page.clamp(1, pages);
        let (order, skip) = (Order::new(atlas, query.sort), (page as usize - 1) * PAGE_LENGTH);
        let shown = sorted_part(&mut rows, skip, PAGE_LENGTH, |row| order.place(row));
        let guilds = self
            .largest_guilds(GUILD_CHOICES, query.guild)
            .into_iter()
            .filter_map(|guild| self.guild_name(Some(guild.id)));
        let mut guilds: Vec<_> = guilds.collect();
        guilds.sort_by(|one, other| one.name.cmp(&other.name));
        ResidentsPage {
            residents: shown.iter().map(|row| self.public_resident(atlas, row)).collect(),
            total,
            page,
            pages,
            zones: self.zone_choices(atlas, query.zone),
            guilds,
            recipes: self.recipe_names(),
        }
    }

    /// A game has far too many to list, so its are those with someone in them, by name.
    fn zone_choices(&self, atlas: &Atlas, chosen: Option<ZoneId>) -> Vec<ZoneName> {
        if self.pulse.game.is_none() {
            return atlas.zones().map(|zone| zone_name(atlas, zone.id)).collect();
        }
        let peopled: BTreeSet<_> =
            self.residents.values().map(|row| row.zone).chain(chosen).collect();
        let mut zones: Vec<_> = peopled.into_iter().map(|id| zone_name(atlas, id)).collect();
        zones.sort_by_cached_key(|zone| zone.name.trim_start_matches("the ").to_lowercase());
        zones
    }

    pub(super) fn recipes_page(&self) -> Vec<PublicRecipe> {
        let unused = |row: &super::rows::RecipeRow| PublicRecipe {
            id: row.id,
            latest: row.latest.clone(),
            residents: 0,
            outdated: 0,
            examples: Vec::new(),
        };
        let mut recipes: Vec<_> = self.recipes.values().map(unused).collect();
        for resident in self.residents.values().filter(|resident| !resident.presence.is_final()) {
            let Ok(index) = recipes.binary_search_by_key(&resident.recipe, |recipe| recipe.id)
            else {
                continue;
            };
            let recipe = &mut recipes[index];
            recipe.residents += 1;
            recipe.outdated += u32::from(resident.recipe_version != recipe.latest.version);
            if recipe.examples.len() < RECIPE_EXAMPLES {
                recipe.examples.push(resident.mention());
            }
        }
        recipes
    }
}
