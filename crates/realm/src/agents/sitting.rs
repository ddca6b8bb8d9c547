//! The check with which every call begins: that this agent holds its seat, now.

use api::{Code, Refusal, Scope, SeatState};
use sim::RecordKind;
use society::Resident;
use terms::{Keyword, ResidentId, WallTime};

use super::wrong_state;
use crate::{
    StoreError,
    access::Actor,
    commands::Halt,
    store::{Agent, Holder, Reader, Room, Writer},
};

pub struct Sitting {
    pub holder: Holder,
    pub resident: Resident,
    pub now: WallTime,
}

pub(super) async fn stored_resident(reader: &mut Reader, id: ResidentId) -> Result<Resident, Halt> {
    let resident = reader.decoded(RecordKind::Resident, id.0, sim::decode_resident).await?;
    Ok(resident.ok_or_else(|| Refusal::not_found("resident").at("resident"))?)
}

pub(super) async fn calling_agent(reader: &mut Reader, actor: &Actor) -> Result<Agent, Halt> {
    let id = actor.agent().ok_or_else(Refusal::unauthenticated)?;
    Ok(reader.agent(id).await?.ok_or_else(Refusal::unauthenticated)?)
}

/// The caller, unless it is stopped, and its resident, unless they are gone for good.
pub(super) async fn candidate(
    reader: &mut Reader,
    actor: &Actor,
) -> Result<(Agent, Resident), Halt> {
    let agent = calling_agent(reader, actor).await?;
    if agent.is_stopped {
        let message = "An admin has stopped this agent. Ask them to let it go on.";
        return Err(Refusal::new(Code::Forbidden, message).into());
    }
    match stored_resident(reader, agent.resident).await? {
        Resident { name, status, .. } if status.is_final() => {
            Err(wrong_state(format!("{name} is {}, and has no seat any more.", status.label())))
        }
        resident => Ok((agent, resident)),
    }
}

impl Sitting {
    /// One that is gone still holds its seat, and is active again once it is renewed.
    pub async fn of(reader: &mut Reader, actor: &Actor, now: WallTime) -> Result<Self, Halt> {
        let sitting = Self::even_if_paused(reader, actor, now).await?;
        if sitting.holder.tenure.is_paused {
            return Err(wrong_state("The seat is paused. Resume it first."));
        }
        Ok(sitting)
    }

    pub(super) async fn even_if_paused(
        reader: &mut Reader,
        actor: &Actor,
        now: WallTime,
    ) -> Result<Self, Halt> {
        let (agent, resident) = candidate(reader, actor).await?;
        let name = &resident.name;
        match reader.holder(resident.id).await? {
            None => Err(wrong_state(format!(
                "This agent does not hold the seat of {name}. Take it first."
            ))),
            Some(other) if other.agent.id != agent.id => {
                Err(wrong_state(format!("Another agent holds the seat of {name}.")))
            }
            Some(holder) if holder.tenure.room.is_some_and(|room| !room.has(&resident)) => {
                Err(wrong_state(format!(
                    "{name} is no longer in the room for which the seat was taken."
                )))
            }
            Some(holder) => Ok(Self { holder, resident, now }),
        }
    }

    pub fn require(&self, scope: Scope) -> Result<(), Refusal> {
        let message = || format!("This agent's scope lacks `{}`. Ask an admin.", scope.key());
        self.holder
            .agent
            .scope
            .contains(&scope)
            .then_some(())
            .ok_or_else(|| Refusal::new(Code::Forbidden, message()))
    }

    pub async fn renew(&mut self, writer: &mut Writer) -> Result<(), StoreError> {
        let was_gone = self.holder.state(self.now) == SeatState::Gone;
        self.holder.tenure.renewed_at = self.now;
        writer.save_holder(&self.holder).await?;
        writer.drop_unread_of_other_rooms(self.resident.id, Room::of(&self.resident)).await?;
        if was_gone {
            writer.ring(self.resident.id).await?;
        }
        Ok(())
    }
}
