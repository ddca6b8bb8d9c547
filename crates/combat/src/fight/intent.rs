//! What a seat may ask for. An intent names no amount, position or roll of its own.

use serde::{Deserialize, Serialize};
use terms::Point;

use super::{ActorId, EventKind, Rules};
use crate::{Heading, Tick, content::AbilityId};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Aim {
    /// The current target; for a helpful ability with no friend targeted, oneself.
    Current,
    Actor(ActorId),
    Point(Point),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum SummonOrder {
    /// Fight whoever its owner fights.
    #[default]
    Assist,
    Attack(ActorId),
    Follow,
    Stay,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Intent {
    /// It holds from tick `at`, or from the next if that has passed, until it is replaced. Without a
    /// heading it stops. Without a facing, the actor faces the way that it walks.
    Move {
        heading: Option<Heading>,
        facing: Option<Heading>,
        at: Tick,
    },
    /// Turns at once. The next step of a walk turns the actor again.
    Face(Heading),
    Target(Option<ActorId>),
    Cast {
        ability: AbilityId,
        aim: Aim,
    },
    /// Drops the cast that is under way or queued.
    Cancel,
    /// Starts or stops the repeating attack on the target.
    Attack(bool),
    Rest,
    Order(SummonOrder),
}

terms::keywords! {
    /// Why an intent was not carried out. The key is its code, and the label what a player is told.
    pub enum Refusal {
        Cooldown = "cooldown", "That is not ready yet.";
        Cost = "cost", "You cannot pay for that.";
        Range = "range", "That is too far away.";
        TooClose = "too_close", "That is too close.";
        Sight = "sight", "A wall is in the way.";
        Facing = "facing", "Turn to face your target.";
        NotBehind = "not_behind", "Get behind your target.";
        Moving = "moving", "Stand still for that.";
        Controlled = "controlled", "You cannot do that just now.";
        LockedSchool = "locked_school", "That school is locked after an interrupt.";
        WrongTarget = "wrong_target", "That needs another target.";
        DeadTarget = "dead_target", "Your target is dead.";
        Busy = "busy", "You are already casting.";
        Dead = "dead", "You are dead.";
        Unknown = "unknown_ability", "You do not know that.";
        NotStealthed = "not_stealthed", "You must be hidden for that.";
        TooHealthy = "too_healthy", "Your target is not hurt enough.";
        InCombat = "in_combat", "That cannot be done in a fight.";
        NotFloor = "not_floor", "Aim at the floor.";
        NoSummon = "no_summon", "You have no summon to order.";
        TooFarAhead = "too_far_ahead", "That move is too far in the future.";
        NoSeat = "no_seat", "You have no seat in this fight.";
    }
}

impl Rules<'_> {
    pub fn obey(&mut self, id: ActorId, intent: Intent) -> Result<(), Refusal> {
        let actor = &self[id];
        match intent {
            // The dead may look around, and let go of a key.
            Intent::Target(target) => {
                if let Some(target) = target {
                    self.state.seen_by(actor.side, target)?;
                }
                self[id].target = target;
            }
            Intent::Move { heading, facing, at } => self.plan_move(id, heading, facing, at)?,
            _ if !actor.is_alive() => return Err(Refusal::Dead),
            Intent::Cast { ability, aim } => self.cast_or_queue(id, ability, aim)?,
            Intent::Cancel => {
                self[id].hands.queued = None;
                self.end_cast(id, EventKind::CastCancelled);
            }
            Intent::Attack(is_on) => self[id].hands.is_attacking = is_on,
            Intent::Order(order) => self.order_summons(id, order)?,
            Intent::Face(_) | Intent::Rest if actor.condition.is_helpless() => {
                return Err(Refusal::Controlled);
            }
            Intent::Face(facing) => {
                let actor = &mut self[id];
                actor.facing = facing;
                actor.hands.held_facing.take_if(|_| actor.hands.heading.is_none());
            }
            Intent::Rest if self.state.progress.in_combat => return Err(Refusal::InCombat),
            Intent::Rest if actor.is_walking() => return Err(Refusal::Moving),
            Intent::Rest if actor.cast.is_some() => return Err(Refusal::Busy),
            Intent::Rest => self[id].hands.is_resting = true,
        }
        Ok(())
    }
}
