//! What the world's thread does about agents unasked: it follows who is active, and clears up after
//! lapsed leases, crashed runs and rooms that have ended.

use std::collections::BTreeMap;

use api::{AgentRunState, Scope, SeatState, TaskState};
use sim::Simulation;
use society::{Reins, Society};
use terms::{CharacterId, ResidentId, WallTime};

use super::{runs, seats, tasks};
use crate::{
    StoreError, minds,
    store::{Holder, Message, Reader, Room, Writer},
};

/// A resident, a room, or the one in the other.
type Place = (Option<ResidentId>, Option<Room>);

/// All that is needed to tell, without the store, that something is due.
#[derive(Default)]
pub struct Oversight {
    seen: u64,
    places: Vec<Place>,
    quorums: Vec<(Room, u32)>,
    next_lapse: Option<WallTime>,
}

fn members(society: &Society, room: Room) -> Option<Vec<ResidentId>> {
    let all: Vec<_> = match room {
        Room::Guild(id) => society.guild(id)?.members.clone(),
        Room::Party(id) => society.party(id)?.characters().collect(),
    };
    Some(all.into_iter().filter_map(CharacterId::resident).collect())
}

fn has_ended(society: &Society, (resident, room): Place) -> bool {
    match resident {
        Some(id) => society
            .resident(id)
            .is_none_or(|it| it.status.is_final() || room.is_some_and(|room| !room.has(it))),
        None => room.is_some_and(|room| members(society, room).is_none()),
    }
}

/// Or the room has ended.
fn is_met(society: &Society, (room, quorum): (Room, u32)) -> bool {
    let active =
        |all: Vec<ResidentId>| all.into_iter().filter(|&id| society.reins(id).is_some()).count();
    members(society, room).is_none_or(|all| active(all) >= quorum as usize)
}

impl Oversight {
    pub async fn is_due(
        &self,
        reader: &mut Reader,
        society: &Society,
        now: WallTime,
    ) -> Result<bool, StoreError> {
        Ok(self.next_lapse.is_some_and(|at| at <= now)
            || self.places.iter().any(|&place| has_ended(society, place))
            || self.quorums.iter().any(|&quorum| is_met(society, quorum))
            || reader.agents_revision().await? != self.seen)
    }

    pub async fn keep(
        &mut self,
        writer: &mut Writer,
        simulation: &mut Simulation,
        now: WallTime,
    ) -> Result<(), StoreError> {
        if !self.is_due(writer, simulation.society(), now).await? {
            return Ok(());
        }
        (self.places, self.next_lapse) = Default::default();
        let holders = self.follow_seats(writer, simulation.society_mut(), now).await?;
        self.follow_rooms(writer, simulation.society(), now).await?;
        for run in writer.open_agent_runs(None).await? {
            match run.ends_at {
                at if at <= now => runs::close(writer, run, AgentRunState::Crashed, now).await?,
                at => self.expect(at),
            }
        }
        for seat in writer.seats_owing_answers().await? {
            let whispers = match holders.get(&seat).is_some_and(|it| it.plays(Scope::Chat, now)) {
                true => writer.declined_whispers(seat).await?,
                false => writer.unanswered_whispers(seat).await?,
            };
            answer_by_rules(writer, simulation, seat, whispers).await?;
        }
        self.seen = writer.agents_revision().await?;
        Ok(())
    }

    fn expect(&mut self, at: WallTime) {
        self.next_lapse = Some(self.next_lapse.map_or(at, |next| next.min(at)));
    }

    async fn follow_seats(
        &mut self,
        writer: &mut Writer,
        society: &mut Society,
        now: WallTime,
    ) -> Result<BTreeMap<ResidentId, Holder>, StoreError> {
        let (mut holders, mut reins) = (BTreeMap::new(), BTreeMap::new());
        for holder in writer.holders().await? {
            let seat = holder.agent.resident;
            if has_ended(society, (Some(seat), holder.tenure.room)) {
                seats::give_up(writer, &holder.agent, now).await?;
                continue;
            }
            self.places.push((Some(seat), holder.tenure.room));
            if holder.state(now) == SeatState::Active {
                self.expect(holder.lease_ends_at());
                reins.insert(
                    seat,
                    Reins {
                        travel: holder.plays(Scope::Travel, now),
                        company: holder.plays(Scope::Party, now),
                    },
                );
            }
            holders.insert(seat, holder);
        }
        society.hand_over(reins);
        Ok(holders)
    }

    async fn follow_rooms(
        &mut self,
        writer: &mut Writer,
        society: &Society,
        now: WallTime,
    ) -> Result<(), StoreError> {
        for task in writer.open_tasks().await? {
            match (task.resident, task.room) {
                place if has_ended(society, place) => {
                    let cause = "Its room has ended, or whoever had it has left.";
                    tasks::announce(writer, task, (TaskState::Cancelled, cause), now).await?;
                }
                place => self.places.push(place),
            }
        }
        let met: Vec<_>;
        (met, self.quorums) =
            writer.quorums().await?.into_iter().partition(|&it| is_met(society, it));
        for (room, _) in met {
            writer.set_quorum(room, 0).await?;
            for member in members(society, room).unwrap_or_default() {
                writer.ring(member).await?;
            }
        }
        Ok(())
    }
}

async fn answer_by_rules(
    writer: &mut Writer,
    simulation: &mut Simulation,
    seat: ResidentId,
    whispers: Vec<Message>,
) -> Result<(), StoreError> {
    for message in whispers {
        if let Some(whisper) = message.whisper {
            minds::answer_for_agent(writer, simulation, (seat, whisper), None).await?;
        }
        writer.mark_answered(seat, message.id).await?;
    }
    Ok(())
}
