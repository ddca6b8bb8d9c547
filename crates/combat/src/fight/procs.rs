//! Abilities that other things set off. Both the depth and the number in a tick are bounded, so no
//! content can keep a tick from ending.

use super::{ActorId, EventKind, Origin, Rules};
use crate::{
    Heading,
    content::{AbilityId, AuraId, Occasion, Shape, Stat, Targeting},
    dice::Roll,
};

const DEEPEST_TRIGGER: u8 = 4;
const MOST_TRIGGERS_A_TICK: u16 = 256;

impl Rules<'_> {
    /// `other` is whoever else took part in the occasion.
    pub fn run_procs(
        &mut self,
        holder: ActorId,
        occasion: Occasion,
        other: Option<ActorId>,
        depth: u8,
    ) {
        if !self[holder].condition.has_proc_on(occasion) || depth >= DEEPEST_TRIGGER {
            return;
        }
        let (now, content) = (self.now(), self.content);
        let mut fired: Vec<(AuraId, AbilityId, ActorId, i32)> = Vec::new();
        // From the end, so that a spent one can go without moving those still to come.
        for index in (0..self[holder].auras.len()).rev() {
            let held = self[holder].auras[index];
            let Some(proc) = content.auras[held.aura]
                .proc
                .filter(|proc| proc.on == occasion && held.proc_ready_at <= now)
            else {
                continue;
            };
            if !self
                .state
                .dice
                .as_mut()
                .map_or(proc.chance >= 100, |dice| dice.chance(Roll::Proc, proc.chance.into()))
            {
                continue;
            }
            self[holder].auras[index].proc_ready_at = now + proc.cooldown;
            self.use_charge(holder, index);
            fired.extend(
                proc.trigger.map(|ability| (held.aura, ability, held.source(), held.origin.power)),
            );
        }
        for (aura, ability, giver, power) in fired {
            let origin = Origin {
                aura: Some(aura),
                depth,
                ..Origin::bare(holder, self[holder].stats[Stat::Power])
            };
            if giver == holder {
                self.trigger(&origin, ability, other);
            } else {
                // What someone else put there works with their power and to their credit.
                let suits =
                    content.abilities[ability].target.suits(self[giver].side, self[holder].side);
                self.trigger(
                    &Origin { source: giver, power, ..origin },
                    ability,
                    if suits { Some(holder) } else { other },
                );
            }
        }
    }

    fn use_charge(&mut self, holder: ActorId, index: usize) {
        match self[holder].auras[index].charges {
            0 => {}
            1 => self.drop_aura(holder, index, EventKind::AuraLost, None),
            _ => self[holder].auras[index].charges -= 1,
        }
    }

    /// Whether `holder` sends this back.
    pub fn reflect(&mut self, origin: &Origin, holder: ActorId) -> bool {
        let Some(index) =
            self[holder].auras.iter().position(|held| self.content.auras[held.aura].reflects)
        else {
            return false;
        };
        self.tell_of(EventKind::Reflected, origin, holder);
        self.use_charge(holder, index);
        true
    }

    /// Uses an ability with no cast, cost, cooldown or range. If `offered` is of the wrong side, a
    /// helpful one goes to its user and a harmful one to its user's target.
    pub fn trigger(&mut self, cause: &Origin, id: AbilityId, offered: Option<ActorId>) {
        if cause.depth >= DEEPEST_TRIGGER || self.state.triggers_this_tick >= MOST_TRIGGERS_A_TICK {
            return;
        }
        self.state.triggers_this_tick += 1;
        let (ability, user) = (&self.content.abilities[id], &self[cause.source]);
        let suits = |&other: &ActorId| {
            ability.target != Targeting::Oneself
                && ability.target.suits(user.side, self[other].side)
        };
        let otherwise = if ability.target == Targeting::Hostile {
            user.target.filter(suits)
        } else {
            Some(user.id)
        };
        let target = offered.filter(suits).or(otherwise);
        if target.is_none() && !matches!(ability.shape, Shape::Burst(_)) {
            return;
        }
        let toward = target
            .filter(|_| ability.shape == Shape::Cone)
            .and_then(|target| Heading::between(user.position, self[target].position))
            .unwrap_or(user.facing);
        let origin = Origin {
            ability: Some(id),
            school: ability.school,
            share: 100,
            point: None,
            depth: cause.depth + 1,
            ..*cause
        };
        self.deliver(&origin, ability, target, toward);
        self.apply_all(&origin, &ability.on_self, origin.source);
    }
}
