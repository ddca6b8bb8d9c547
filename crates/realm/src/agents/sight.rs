//! What an agent sees: its own resident's mind, less what only staff or one player may know, and the rest as anyone sees it.

use api::{
    Refusal, Scope, SeatState,
    commands::{Look, Outcome},
    views::{Attempt, Destination, Neighbour, RoomView, Sight, Surroundings},
};
use sim::RecordKind;
use society::{Relationships, Spot};
use terms::ResidentId;

use super::{Sitting, rooms};
use crate::{
    Realm,
    access::Actor,
    public::{Pages, Projection, rows::ResidentRow},
    staff::{decoded, wording},
    store::{Message, Reader, Room},
};

const MEMORIES_SEEN: usize = 20;
const OTHERS_SEEN: usize = 20;
const MEMBERS_SEEN: usize = 50;
const LOG_SEEN: u32 = 20;

impl Realm {
    pub(super) async fn look(
        &self,
        actor: &Actor,
        Look { table, room, before }: Look,
    ) -> Result<Outcome, Refusal> {
        let (sitting, mut seat) = (self.attend(actor).await?, None);
        let sight = match (table, room) {
            (Some(_), Some(_)) => {
                return Err(Refusal::invalid(
                    "room",
                    "Look at a `table` or at a `room`, not both.",
                ));
            }
            (Some(table), None) => {
                sitting.require(Scope::Table)?;
                self.table_for_agent(table, sitting.resident.id, before).await?
            }
            (None, Some(typed)) => {
                let room = rooms::own(&sitting.resident, &typed)?;
                let log = self
                    .store
                    .read()
                    .await?
                    .room_log(room, before.unwrap_or(u32::MAX), LOG_SEEN)
                    .await?;
                Sight::Log(log.into_iter().map(Message::view).collect())
            }
            (None, None) => {
                let mut reader = self.store.read().await?;
                seat = Some(sitting.summary(&mut reader).await?);
                Sight::World(Box::new(
                    sitting.surroundings(&mut reader, self.served_pages()?).await?,
                ))
            }
        };
        Ok(Outcome { seat, sight: Some(Box::new(sight)), ..Outcome::default() })
    }
}

impl Sitting {
    async fn surroundings(
        &self,
        reader: &mut Reader,
        pages: &Pages,
    ) -> Result<Surroundings, Refusal> {
        let (me, atlas) = (self.resident.id, &pages.content.atlas);
        let memories =
            decoded(reader, RecordKind::Memories, me.0.into(), sim::decode_memories).await?;
        let ties =
            decoded(reader, RecordKind::Relationships, me.0.into(), sim::decode_relationships)
                .await?;
        let request = match self.holder.tenure.request {
            Some(id) => reader.decoded(RecordKind::Proposal, id.0, sim::decode_proposal).await?,
            None => None,
        };
        let mut rooms = Vec::new();
        for room in Room::of(&self.resident).into_iter().flatten() {
            rooms.push(self.room(reader, pages, room).await?);
        }

        let names = &*pages.mirror.read();
        let (own, mut memories) = (names.resident(me)?, memories.newest_first());
        memories.retain(|it| it.what.is_public());
        let attempt = |what, outcome: society::Outcome| Attempt {
            what,
            state: outcome.state(),
            cause: outcome.reason(),
        };
        Ok(Surroundings {
            time: names.pulse.now.to_string(),
            you: names.public_resident(atlas, own),
            nature: names
                .recipes
                .get(&own.recipe)
                .map(|it| it.at_version(own.recipe_version).clone()),
            memories: memories
                .iter()
                .take(MEMORIES_SEEN)
                .map(|it| chronicle::recall(it, atlas, names).to_string())
                .collect(),
            last_decision: self
                .resident
                .decision
                .map(|it| attempt(wording::intent(it.intent, atlas, names), it.outcome)),
            last_request: request.map(|it| {
                attempt(wording::proposal(&it.action, atlas, names).to_string(), it.outcome)
            }),
            others: neighbours(names, own, &ties),
            rooms,
            zones: atlas
                .zones()
                .map(|it| Destination {
                    name: it.name.clone(),
                    levels: [*it.levels.start(), *it.levels.end()],
                })
                .collect(),
        })
    }

    async fn room(
        &self,
        reader: &mut Reader,
        pages: &Pages,
        room: Room,
    ) -> Result<RoomView, Refusal> {
        let (members, mut seated) = (
            rooms::members(reader, room).await?.unwrap_or_default(),
            rooms::seated(reader, room).await?,
        );
        seated.retain(|it| it.state(self.now) == SeatState::Active);
        let quorum = reader.quorums().await?.into_iter().find(|it| it.0 == room).map(|it| it.1);
        let names = &*pages.mirror.read();
        let name = |id: ResidentId| wording::name(names, id);
        Ok(RoomView {
            room: room.to_string(),
            name: rooms::title(room, names),
            members: members.into_iter().take(MEMBERS_SEEN).map(name).collect(),
            agents: seated.iter().map(|it| name(it.agent.resident)).collect(),
            quorum,
        })
    }
}

fn neighbours(names: &Projection, own: &ResidentRow, ties: &Relationships) -> Vec<Neighbour> {
    let spot = |row: &ResidentRow| {
        row.motion.as_ref().map(|it| Spot { map: it.map, point: it.position_at(names.pulse.now) })
    };
    let Some(here) = spot(own) else { return Vec::new() };
    let in_zone = names.residents.values().filter(|it| it.zone == own.zone && it.id != own.id);
    let mut others = Vec::from_iter(in_zone.filter_map(|it| Some((spot(it)?, it))));
    others.sort_by_key(|(there, _)| there.point.distance_squared(here.point));
    let led = |row: &ResidentRow| {
        names
            .guilds
            .get(&row.guild?)
            .filter(|it| it.leader == Some(row.id))
            .map(|it| it.name.clone())
    };
    let view = |(there, row): (Spot, &ResidentRow)| Neighbour {
        name: row.name.clone(),
        class: row.class,
        faction: row.faction,
        level: row.level,
        doing: row.doing.clone(),
        trust: ties.trust(row.id.into()),
        is_beside: there.is_near(here),
        leads_guild: led(row),
    };
    others.into_iter().take(OTHERS_SEEN).map(|(there, row)| view((there, row))).collect()
}
