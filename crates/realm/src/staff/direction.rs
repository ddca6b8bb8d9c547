//! The pages of the director, the population planner, homes and hardcore.

use api::{
    Refusal,
    views::{
        DirectionView, DirectorPage, HardcoreView, HomeView, HomesPage, Householder, Lot, Noted,
        PassedOverView, PlanView, PopulationPage, Presence, WardView, ZoneName, ZonePopulation,
    },
};
use sim::{RecordKind, RestoreError};
use society::{
    Counsel, Death, DeathRules, Hardcore, Home, Move, Plan, Population, PopulationRules, Posting,
    Resident, Warded,
};
use terms::{CharacterId, ResidentId, Ward};
use world::atlas::Zone;

use super::{StaffDesk, unreadable, wording};
use crate::{
    feed::HumanNames,
    play::ties::{self, Everyone},
    public::{Projection, zone_name},
    store::{Reader, Shelf},
};

/// More than there can be of directions or of homes.
const ALL: usize = 1_000;
const NAMES_SUGGESTED: usize = 500;

type Decode<T> = fn(&[u8]) -> Result<T, RestoreError>;

/// The highest id first.
async fn all<T>(
    reader: &mut Reader,
    kind: RecordKind,
    decode: Decode<T>,
) -> Result<Vec<T>, Refusal> {
    let records = reader.records_of(Shelf::Private, kind.key(), ALL).await?;
    records.iter().map(|data| decode(data).map_err(unreadable)).collect()
}

async fn one<T>(
    reader: &mut Reader,
    kind: RecordKind,
    id: Option<u32>,
    decode: Decode<T>,
) -> Result<Option<T>, Refusal> {
    let Some(id) = id else { return Ok(None) };
    Ok(reader.decoded(kind, id, decode).await?)
}

async fn hardcore(reader: &mut Reader) -> Result<Hardcore, Refusal> {
    Ok(one(reader, RecordKind::Hardcore, Some(0), sim::decode_hardcore).await?.unwrap_or_default())
}

fn floor_of(warded: Warded) -> Option<u8> {
    (warded.ward == Ward::HealthFloor).then_some(warded.floor)
}

fn noted(projection: &Projection, id: ResidentId, note: String) -> Option<Noted> {
    Some(Noted { resident: projection.mention(id)?, note })
}

impl StaffDesk<'_> {
    pub(super) fn zones(&self) -> Vec<ZoneName> {
        let atlas = &self.pages.content.atlas;
        atlas.zones().map(|zone| zone_name(atlas, zone.id)).collect()
    }

    pub(super) async fn lot(
        &self,
        reader: &mut Reader,
        resident: &Resident,
    ) -> Result<Lot, Refusal> {
        let warded = hardcore(reader).await?.ward(resident.id);
        let home =
            one(reader, RecordKind::Home, resident.dwelling.map(|id| id.0), sim::decode_home)
                .await?;
        let direction = resident.goal.direction().map(|id| id.0);
        let direction =
            one(reader, RecordKind::Direction, direction, sim::decode_direction).await?;
        let mut humans = HumanNames::new();
        if let Some(CharacterId::Human(id)) = resident.death.as_ref().and_then(|death| death.killer)
        {
            humans.extend(ties::name_of(reader, id).await?.map(|name| (id, name)));
        }
        let (projection, atlas) = (&*self.pages.mirror.read(), &self.pages.content.atlas);
        let death = |death: &Death| {
            let cause = chronicle::cause_of_death(
                death.foe,
                death.killer,
                atlas,
                &Everyone(projection, &humans),
            );
            let proof = if death.is_verified { "Verified" } else { "Not verified" };
            let zone = zone_name(atlas, death.zone).name;
            format!("{cause} in {zone}, at level {}. {}. {proof}.", death.level, death.at)
        };
        Ok(Lot {
            ward: warded.ward,
            health_floor: floor_of(warded),
            home: home.map(|home| home.house.name),
            brief: direction.map(|direction| direction.brief.text).filter(|text| !text.is_empty()),
            posting: resident.posting.map(|posting| match posting {
                Posting::Zone(zone) => format!("Wanted in {}", zone_name(atlas, zone).name),
                Posting::Benched => "Benched until there is room".to_owned(),
            }),
            death: resident.death.as_deref().map(death),
            next_step: match resident.mind.as_ref().and_then(|mind| mind.next.as_ref()) {
                Some((_, Counsel::Given(advice))) => {
                    Some(wording::intent(advice.pursuit.into(), atlas, projection))
                }
                _ => None,
            },
        })
    }

    pub async fn hardcore(&self) -> Result<HardcoreView, Refusal> {
        let hardcore = hardcore(&mut self.store.read().await?).await?;
        let projection = self.pages.mirror.read();
        let game = self.game.map(|game| game.hardcore_preview(&hardcore, &projection));
        let Hardcore { rules, wards } = hardcore;
        let DeathRules { permanent_death, verified_death, memorials, lethality } = rules;
        let view = |it: Warded| {
            Some(WardView {
                resident: projection.mention(it.resident)?,
                ward: it.ward,
                health_floor: floor_of(it),
            })
        };
        let wards = wards.into_iter().filter_map(view).collect();
        Ok(HardcoreView { permanent_death, verified_death, memorials, lethality, wards, game })
    }

    pub async fn director(&self) -> Result<DirectorPage, Refusal> {
        let (reader, mut directions) = (&mut self.store.read().await?, Vec::new());
        for direction in all(reader, RecordKind::Direction, sim::decode_direction).await? {
            let player = match direction.brief.player {
                Some(id) => Some(
                    reader
                        .character(id)
                        .await?
                        .map_or("a deleted character".to_owned(), |it| it.name),
                ),
                None => None,
            };
            let (projection, cast) = (self.pages.mirror.read(), direction.cast.into_iter());
            directions.push(DirectionView {
                id: direction.id,
                at: direction.at,
                state: direction.state,
                experience: direction.brief.experience,
                zone: zone_name(&self.pages.content.atlas, direction.brief.zone),
                player,
                brief: direction.brief.text,
                published: direction.brief.is_published,
                goal: direction.goal,
                cast: cast
                    .filter_map(|it| noted(&projection, it.resident, it.before.text))
                    .collect(),
            });
        }
        Ok(DirectorPage { zones: self.zones(), directions })
    }

    pub async fn population(&self) -> Result<PopulationPage, Refusal> {
        let reader = &mut self.store.read().await?;
        let population: Population =
            one(reader, RecordKind::Population, Some(0), sim::decode_population)
                .await?
                .unwrap_or_default();
        let (projection, plan) = (self.pages.mirror.read(), population.plan.as_ref());
        let zone = |zone: &Zone| {
            let quota = population.quota(zone.id);
            let present = projection
                .residents
                .values()
                .filter(|it| it.zone == zone.id && it.presence.is_in_world());
            let headcount = plan.and_then(|plan| plan.zones.iter().find(|it| it.zone == zone.id));
            ZonePopulation {
                id: zone.id,
                name: zone.name.clone(),
                least_level: *zone.levels.start(),
                target: quota.target,
                cap: quota.cap,
                present: present.count() as u32,
                planned: headcount.map(|it| it.planned),
                has_players: plan.is_some_and(|plan| plan.player_zones.contains(&zone.id)),
            }
        };
        let PopulationRules {
            enabled,
            every_minutes,
            realm_cap,
            faction_caps,
            foreground_cap,
            background_cap,
        } = population.rules;
        Ok(PopulationPage {
            enabled,
            every_minutes,
            realm_cap,
            hearthsworn_cap: faction_caps[0],
            tidebound_cap: faction_caps[1],
            foreground_cap,
            background_cap,
            zones: self.pages.content.atlas.zones().map(zone).collect(),
            plan: plan.map(|plan| self.plan(plan, &projection)),
        })
    }

    fn plan(&self, plan: &Plan, projection: &Projection) -> PlanView {
        let moved = |&(id, why, zone): &(ResidentId, Move, _)| {
            let zone = zone_name(&self.pages.content.atlas, zone).name;
            let note = match why {
                Move::ToTarget => format!("To {zone}, which is short of its target"),
                Move::FromCrowd => format!("To {zone}, from a zone that is over its cap"),
                Move::Recalled => format!("Back from the bench, to {zone}"),
            };
            noted(projection, id, note)
        };
        let passed_over = plan.passed_over.iter().map(|it| PassedOverView {
            why: it.why.to_string(),
            count: it.count,
            examples: projection.mentions(&it.examples),
        });
        PlanView {
            at: plan.at,
            trigger: plan.trigger.to_string(),
            carried_out: plan.is_carried_out,
            background: plan.background,
            benched: plan.benched,
            foreground: (plan.foreground.iter())
                .filter_map(|(id, standing)| noted(projection, *id, standing.to_string()))
                .collect(),
            moves: plan.moves.iter().filter_map(moved).collect(),
            passed_over: passed_over.collect(),
        }
    }

    pub async fn homes(&self) -> Result<HomesPage, Refusal> {
        let homes = all(&mut self.store.read().await?, RecordKind::Home, sim::decode_home).await?;
        let projection = self.pages.mirror.read();
        let view = |Home { id, house, owners, occupants }| {
            let lodgers = occupants.iter().filter(|id| !owners.contains(id));
            let householder = |id: &ResidentId| {
                let (row, occupant) = (projection.resident(*id).ok()?, occupants.contains(id));
                let asleep_here =
                    occupant && row.presence == Presence::Asleep && row.zone == house.zone;
                Some(Householder {
                    resident: row.mention(),
                    owner: owners.contains(id),
                    occupant,
                    asleep_here,
                })
            };
            HomeView {
                id,
                household: owners.iter().chain(lodgers).filter_map(householder).collect(),
                zone: zone_name(&self.pages.content.atlas, house.zone),
                name: house.name,
                kind: house.kind,
                capacity: house.capacity,
                storage: house.storage,
                safety: house.safety,
            }
        };
        let living = projection.residents.values().filter(|row| !row.presence.is_final());
        let mut names: Vec<_> = living.take(NAMES_SUGGESTED).map(|row| row.name.clone()).collect();
        names.sort_unstable();
        Ok(HomesPage { homes: homes.into_iter().map(view).collect(), zones: self.zones(), names })
    }
}
