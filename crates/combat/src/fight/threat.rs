//! Whom each enemy hates most.

use super::{Actor, ActorId, EventKind, Mind, Origin, Rules, Side};
use crate::{
    Ticks,
    content::{Ability, Stat},
};

const TURNS_IN_MELEE_PERCENT: i64 = 110;
const TURNS_AT_RANGE_PERCENT: i64 = 130;
/// So that a percentage of it never overflows.
const MOST_THREAT: i64 = i64::MAX / 1_000;

impl Actor {
    /// An enemy that is in the fight.
    pub fn is_engaged(&self) -> bool {
        self.side == Side::Enemy
            && self.is_alive()
            && self.mind.as_ref().is_some_and(|mind| mind.engaged_at.is_some() && !mind.is_evading)
    }

    pub fn threat_of(&self, id: ActorId) -> i64 {
        self.mind
            .iter()
            .flat_map(|mind| &mind.threat)
            .find(|(who, _)| *who == id)
            .map_or(0, |&(_, threat)| threat)
    }
}

impl Mind {
    fn threat_mut(&mut self, id: ActorId) -> &mut i64 {
        let index = self.threat.iter().position(|(who, _)| *who == id).unwrap_or_else(|| {
            self.threat.push((id, 0));
            self.threat.len() - 1
        });
        &mut self.threat[index].1
    }
}

impl Rules<'_> {
    fn engaged_mind(&mut self, id: ActorId) -> Option<&mut Mind> {
        let enemy = &mut self[id];
        if enemy.is_engaged() { enemy.mind.as_deref_mut() } else { None }
    }

    pub fn add_threat(&mut self, enemy: ActorId, source: ActorId, amount: i32) {
        let owner = &self[self[source].owner.unwrap_or(source)];
        let lent =
            owner.lends_threat.filter(|&(to, until)| until > self.now() && self[to].is_alive());
        let credited = lent.map_or(owner.id, |(to, _)| self[to].owner.unwrap_or(to));
        if owner.side == Side::Party && self[credited].is_alive() {
            let amount =
                i64::from(amount) * i64::from(100 + self[source].stats[Stat::Threat]) / 100;
            if let Some(mind) = self.engaged_mind(enemy) {
                let threat = mind.threat_mut(credited);
                *threat = (*threat + amount).min(MOST_THREAT);
            }
        }
    }

    pub fn add_healing_threat(&mut self, healer: ActorId, effective: i32) {
        let engaged = self.state.awake().filter(|actor| actor.is_engaged()).count() as i32;
        if engaged > 0 && effective > 0 {
            self.each_awake(|rules, enemy| {
                if rules[enemy].side == Side::Enemy {
                    rules.add_threat(enemy, healer, effective / 2 / engaged);
                }
            });
        }
    }

    pub fn forget_threat(&mut self, enemy: ActorId, id: ActorId) {
        if let Some(mind) = &mut self[enemy].mind {
            mind.threat.retain(|(who, _)| *who != id);
            mind.taunted.take_if(|(by, _)| *by == id);
        }
    }

    pub fn fade(&mut self, origin: &Origin, id: ActorId, percent: u8) {
        self.each_awake(|rules, enemy| {
            if let Some(threat) = rules.engaged_mind(enemy).map(|mind| mind.threat_mut(id)) {
                *threat -= *threat * i64::from(percent) / 100;
            }
        });
        self.tell_of(EventKind::ThreatChanged, origin, id).raw = -i32::from(percent);
    }

    /// The taunter also draws level with the most hated, so that the enemy stays afterwards.
    pub fn taunt(&mut self, origin: &Origin, enemy: ActorId, whole: Ticks) {
        let (taunter, now) = (origin.source, self.now());
        if !self[enemy].is_engaged() || !self[taunter].is_alive() {
            return;
        }
        let Some(lasts) = self.diminish_taunt(enemy, whole) else {
            self.tell_of(EventKind::Immune, origin, enemy);
            return;
        };
        let credited = self[taunter].owner.unwrap_or(taunter);
        if let Some(mind) = self.engaged_mind(enemy) {
            *mind.threat_mut(credited) =
                mind.threat.iter().map(|&(_, threat)| threat).max().unwrap_or(0);
            mind.taunted = Some((taunter, now + lasts));
        }
        self[enemy].target = Some(taunter);
        self.tell_of(EventKind::Taunted, origin, enemy).raw = lasts.as_millis() as i32;
    }

    pub fn rescue(&mut self, origin: &Origin, ally: ActorId, most: u8, lasts: Ticks) {
        let attackers =
            self.state.awake().filter(|enemy| enemy.is_engaged() && enemy.target == Some(ally));
        for enemy in attackers.take(most.into()).map(|enemy| enemy.id).collect::<Vec<_>>() {
            self.taunt(origin, enemy, lasts);
        }
    }

    /// `None` if there is nobody left whom it can see.
    pub fn choose_victim(&self, enemy: &Actor, mind: &Mind) -> Option<ActorId> {
        let can_attack = |id: ActorId| self[id].is_alive() && self[id].is_seen_by(enemy.side);
        if let Some((taunter, _)) =
            mind.taunted.filter(|&(by, until)| until > self.now() && can_attack(by))
        {
            return Some(taunter);
        }
        let hated = mind.threat.iter().rev().filter(|(id, _)| can_attack(*id));
        let current = hated.clone().find(|(id, _)| Some(*id) == enemy.target);
        let outdoes = |&&(id, threat): &&(ActorId, i64)| {
            let margin = || {
                if enemy.is_within(Ability::MELEE, &self[id]) {
                    TURNS_IN_MELEE_PERCENT
                } else {
                    TURNS_AT_RANGE_PERCENT
                }
            };
            current.is_none_or(|&(_, held)| threat > held && threat * 100 > held * margin())
        };
        hated.filter(outdoes).max_by_key(|(_, threat)| threat).or(current).map(|&(id, _)| id)
    }
}
