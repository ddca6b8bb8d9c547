//! What enemies, pets and totems decide. They act through the same casting and walking as anyone.

use serde::{Deserialize, Serialize};
use terms::{Difficulty, Point};

use super::{Actor, ActorId, Aim, EventKind, Identity, Known, Rules, Side, SummonOrder};
use crate::{
    Heading, Length, Tick, Ticks,
    content::{Ability, AbilityId, ContentPack, Creature, CreatureId, Move, Stat, Stats, Victim},
    dice::Roll,
    units::percent_of,
};

/// A creature decides this often, and keeps to it in between.
const THINK_EVERY: u32 = 4;
/// It comes this much nearer than its attack needs, so that a step back does not lose it.
const CLOSER_BY: Length = Length::metres(2);
const HEEL: Length = Length::metres(3);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Mind {
    pub is_boss: bool,
    /// The index of an enemy's pack.
    pub pack: Option<u16>,
    /// When it was pulled or summoned.
    pub engaged_at: Option<Tick>,
    pub is_evading: bool,
    /// From 1.
    pub phase: u8,
    pub order: SummonOrder,
    pub summoned_by: Option<AbilityId>,
    pub expires: Option<Tick>,
    pub(crate) home: Point,
    /// Where it is going, while a wall is in the way.
    pub(crate) detour: Option<Point>,
    pub(crate) threat: Vec<(ActorId, i64)>,
    pub(crate) taunted: Option<(ActorId, Tick)>,
    /// When each move is next due.
    pub(crate) due: Vec<Tick>,
    pub(crate) is_enraged: bool,
}

impl Actor {
    /// `scale` has the health and power that the creature's own are percentages of.
    pub(super) fn of_creature(
        content: &ContentPack,
        id: ActorId,
        kind: CreatureId,
        side: Side,
        position: Point,
        scale: (i32, i32),
    ) -> Self {
        let creature = &content.creatures[kind];
        let mut stats = Stats::default()
            .with(Stat::Health, percent_of(scale.0, creature.health.into()))
            .with(Stat::Power, percent_of(scale.1, creature.power))
            .with(Stat::Steadiness, if creature.is_boss() { 100 } else { 0 });
        for (&stat, &points) in &creature.stats {
            stats[stat] += i32::from(points);
        }
        let mut actor = Self::new(id, Identity::Creature(kind), side, position, stats);
        (actor.bulk, actor.passives, actor.hands.attack) =
            (creature.bulk, creature.passives.clone(), creature.attack);
        actor.hands.known = creature
            .moves
            .iter()
            .map(|step| Known { ability: step.ability, rank: 1, ready_at: Tick(0) })
            .collect();
        let due = vec![Tick::NEVER; creature.moves.len()];
        actor.mind = Some(Box::new(Mind {
            is_boss: creature.is_boss(),
            phase: 1,
            home: position,
            due,
            ..Mind::default()
        }));
        actor
    }
}

impl<'a> Rules<'a> {
    fn creature_of(&self, id: ActorId) -> Option<&'a Creature> {
        let content = self.content;
        self[id].creature().map(|kind| &content.creatures[kind])
    }

    /// Starts the timers of the moves that come with a phase.
    pub fn enter_phase(&mut self, id: ActorId, phase: u8) {
        let (now, is_heroic) = (self.now(), self.state.difficulty == Difficulty::Heroic);
        let (Some(creature), Some(mind)) = (self.creature_of(id), &mut self[id].mind) else {
            return;
        };
        mind.phase = phase;
        for (due, step) in mind.due.iter_mut().zip(&creature.moves) {
            if step.phase == phase && (is_heroic || !step.heroic_only) {
                *due = now + step.first;
            }
        }
    }

    pub fn think(&mut self, id: ActorId) {
        let actor = &self[id];
        let Some(mind) = &actor.mind else { return };
        if !(self.now().0 + id.slot() as u32).is_multiple_of(THINK_EVERY) {
            // Around walls it steers at every step, or it would overshoot a narrow door.
            if let Some(goal) = mind.detour.filter(|_| actor.hands.heading.is_some()) {
                self.steer(id, goal);
            }
            return;
        }
        if mind.is_evading {
            return self.go_to(id, mind.home, Length(150));
        }
        let target = match actor.side {
            Side::Enemy => self.choose_victim(actor, mind),
            Side::Party => self.quarry(actor, mind),
        };
        let (is_staying, owner) =
            (mind.order == SummonOrder::Stay, actor.owner.filter(|_| actor.side == Side::Party));
        (self[id].target, self[id].hands.is_attacking) = (target, target.is_some());
        let Some(creature) = self.creature_of(id) else { return };
        self.pass_milestones(id, creature);
        if self[id].cast.is_some() || self[id].condition.is_helpless() || !self[id].is_alive() {
            return;
        }
        self[id].hands.heading = None;
        if self.use_move(id, creature) && self[id].cast.is_some() {
            return;
        }
        match (self[id].target, owner) {
            (Some(target), _) => self.engage(id, target, creature, is_staying),
            (None, Some(owner)) if !is_staying => self.go_to(id, self[owner].position, HEEL),
            (None, _) => {}
        }
    }

    fn go_to(&mut self, id: ActorId, goal: Point, near_enough: Length) {
        if near_enough.spans(self[id].position, goal) {
            self[id].hands.heading = None;
        } else {
            self.steer(id, goal);
        }
    }

    fn engage(&mut self, id: ActorId, target: ActorId, creature: &Creature, is_staying: bool) {
        let (actor, other) = (&self[id], &self[target]);
        let reach =
            creature.attack.map_or(Ability::MELEE, |attack| self.content.abilities[attack].range);
        let near = Length((reach.0 - CLOSER_BY.0).max(reach.0 / 2));
        if is_staying
            || actor.stride().0 == 0
            || actor.is_within(near, other) && self.map.is_clear(actor.position, other.position)
        {
            self.turn_to(id, target);
        } else {
            self.steer(id, other.position);
        }
    }

    fn turn_to(&mut self, id: ActorId, other: ActorId) {
        if let Some(facing) = Heading::between(self[id].position, self[other].position) {
            self[id].facing = facing;
        }
    }

    fn pass_milestones(&mut self, id: ActorId, creature: &Creature) {
        let Some(mind) = &self[id].mind else { return };
        let (phase, fought) =
            (mind.phase, mind.engaged_at.map_or(Ticks::ZERO, |at| self.now().since(at)));
        let origin = super::Origin::bare(id, self[id].stats[Stat::Power]);
        if let Some(enrage) =
            creature.enrage.filter(|enrage| !mind.is_enraged && fought >= enrage.after)
        {
            self[id].mind.iter_mut().for_each(|mind| mind.is_enraged = true);
            self.tell(EventKind::Enraged, None, Some(id));
            self.apply_aura(&origin, id, enrage.aura);
        }
        if let Some(next) = creature
            .phases
            .get(usize::from(phase) - 1)
            .filter(|next| self[id].health_percent() <= next.below.into())
        {
            self.enter_phase(id, phase + 1);
            self.tell(EventKind::PhaseBegan, None, Some(id)).raw = i32::from(phase) + 1;
            if let Some(ability) = next.trigger {
                self.trigger(&origin, ability, self[id].target);
            }
        }
    }

    /// At most one at a time, however many are ready and however quick they are.
    fn use_move(&mut self, id: ActorId, creature: &Creature) -> bool {
        let now = self.now();
        for (index, step) in creature.moves.iter().enumerate() {
            let (actor, ability) = (&self[id], &self.content.abilities[step.ability]);
            if actor.mind.as_ref().is_none_or(|mind| mind.due[index] > now)
                || actor.ready_at(&actor.hands.known[index], ability) > now
            {
                continue;
            }
            let Some(victim) = self.victim_of(id, step, ability) else { continue };
            self.turn_to(id, victim);
            if self.begin_cast(id, step.ability, Aim::Actor(victim)).is_ok() {
                self[id].mind.iter_mut().for_each(|mind| mind.due[index] = now + step.every);
                return true;
            }
        }
        false
    }

    fn victim_of(&mut self, id: ActorId, step: &Move, ability: &Ability) -> Option<ActorId> {
        let actor = &self[id];
        let in_reach = |other: &&Actor| {
            other.is_alive()
                && self.state.check_aim(self.map, actor, ability, Aim::Actor(other.id)).is_ok()
        };
        let foes = || {
            self.state
                .awake()
                .filter(|other| {
                    other.side != actor.side
                        && (other.mind.is_none() || other.is_engaged())
                        && other.is_seen_by(actor.side)
                })
                .filter(in_reach)
        };
        match step.at {
            Victim::Target => actor.target,
            Victim::Oneself => {
                Some(id).filter(|_| actor.side == Side::Party || actor.target.is_some())
            }
            Victim::Owner => actor.owner,
            Victim::Farthest => foes()
                .max_by_key(|other| other.position.distance_squared(actor.position))
                .map(|other| other.id),
            Victim::Weakest => {
                let hurt = self
                    .state
                    .awake()
                    .filter(|other| other.side == actor.side && other.health < other.most_health());
                hurt.filter(in_reach)
                    .min_by_key(|other| other.health_percent())
                    .map(|other| other.id)
            }
            Victim::Random => {
                let (others, target): (Vec<_>, _) = (
                    foes()
                        .map(|other| other.id)
                        .filter(|&other| Some(other) != actor.target)
                        .collect(),
                    actor.target,
                );
                if others.is_empty() {
                    target
                } else {
                    self.state.dice.as_mut()?.pick(Roll::Victim, &others)
                }
            }
        }
    }
}
