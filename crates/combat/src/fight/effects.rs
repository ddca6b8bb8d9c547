//! Carries an ability to those whom it reaches, and each effect to the rule for it.

use serde::{Deserialize, Serialize};
use terms::{Point, School};

use super::{ActorId, EventKind, Rules};
use crate::{
    Heading,
    content::{Ability, AbilityId, AuraId, ContentPack, Effect, Shape, Stat, Targeting},
    units::percent_of,
};

/// Where an effect comes from, and how strong it is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub source: ActorId,
    pub ability: Option<AbilityId>,
    pub aura: Option<AuraId>,
    pub school: School,
    /// As it was at the cast, with the rank counted in.
    pub power: i32,
    pub combo: u8,
    /// Percent of the full amount, after stacks, jumps and sharing.
    pub share: i32,
    pub point: Option<Point>,
    pub is_periodic: bool,
    /// How many triggers lie behind it.
    pub depth: u8,
}

impl Effect {
    /// Which side it is for, when an ability can be used on either. `None` is both.
    pub fn is_harmful(&self, content: &ContentPack) -> Option<bool> {
        use Effect::*;
        match self {
            Damage(_) | Interrupt(_) | Taunt(_) | Threat(_) | Combo(_) | Knockback(_) | Reveal => {
                Some(true)
            }
            Heal(_) | Raise(_) | Free(_) | Rescue { .. } | Fade(_) | LendThreat(_) => Some(false),
            Restore { .. } | Runes { .. } | Shorten { .. } => Some(false),
            Apply(aura) => Some(content.auras[*aura].harmful),
            Remove(_) | Dispel(_) | Summon { .. } | Charge | Leap(_) | Drag | Trigger(_) => None,
        }
    }

    /// Whether a client can know what it does to its own actor: it takes no roll, and nothing unseen.
    fn is_foreseeable(&self, content: &ContentPack) -> bool {
        match self {
            Self::Apply(aura) => !content.auras[*aura].harmful,
            Self::Remove(_)
            | Self::Free(_)
            | Self::Restore { .. }
            | Self::Runes { .. }
            | Self::Shorten { .. }
            | Self::Leap(_) => true,
            _ => false,
        }
    }
}

impl Origin {
    pub fn bare(source: ActorId, power: i32) -> Self {
        Self {
            source,
            ability: None,
            aura: None,
            school: School::Physical,
            power,
            combo: 0,
            share: 100,
            point: None,
            is_periodic: false,
            depth: 0,
        }
    }
}

impl Rules<'_> {
    pub fn origin(&self, source: ActorId, id: AbilityId, rank: u8) -> Origin {
        let ability = &self.content.abilities[id];
        let power = percent_of(self[source].stats[Stat::Power], ability.strength_at(rank));
        Origin { ability: Some(id), school: ability.school, ..Origin::bare(source, power) }
    }

    /// Applies an ability's `effects` to all in its shape.
    pub fn deliver(
        &mut self,
        origin: &Origin,
        ability: &Ability,
        target: Option<ActorId>,
        toward: Heading,
    ) {
        let user = &self[origin.source];
        let aimed_at = target.unwrap_or(user.id);
        let (mut share, mut kept) = (origin.share, 100);
        let reached: Vec<ActorId> = match ability.shape {
            Shape::Unit => return self.deliver_to_one(origin, ability, aimed_at),
            Shape::Ground { .. } => {
                return self.place_patch(origin, origin.point.unwrap_or(self[aimed_at].position));
            }
            Shape::Burst(radius) => self
                .around(user.side, ability.target, user.position, radius)
                .map(|actor| actor.id)
                .collect(),
            Shape::Circle { radius, spares_target, splits } => {
                let inside =
                    self.around(user.side, ability.target, self[aimed_at].position, radius);
                let inside: Vec<_> = inside
                    .map(|actor| actor.id)
                    .filter(|&id| !spares_target || id != aimed_at)
                    .collect();
                if splits {
                    share /= inside.len().max(1) as i32;
                }
                inside
            }
            Shape::Cone => self.in_cone(user, ability, toward),
            Shape::Chain { targets, jump, falloff } => {
                kept -= i32::from(falloff);
                self.chain(user.side, aimed_at, targets, jump)
            }
        };
        for id in reached {
            self.land(&Origin { share, ..*origin }, ability, id);
            share = percent_of(share, kept);
        }
    }

    fn deliver_to_one(&mut self, origin: &Origin, ability: &Ability, target: ActorId) {
        let is_hostile_magic =
            origin.school != School::Physical && self[target].side != self[origin.source].side;
        if is_hostile_magic && !self.is_prediction() && self.reflect(origin, target) {
            self.provoke(origin.source, target);
            return self.land(&Origin { source: target, ..*origin }, ability, origin.source);
        }
        self.land(origin, ability, target);
    }

    pub fn land(&mut self, origin: &Origin, ability: &Ability, target: ActorId) {
        let is_foe = self[target].side != self[origin.source].side;
        if is_foe && !self.is_prediction() {
            self.provoke(origin.source, target);
            if self[target].condition.shrugs_off(origin.school) {
                self.tell_of(EventKind::Immune, origin, target);
                return;
            }
        }
        for effect in &ability.effects {
            if ability.target != Targeting::Either
                || effect.is_harmful(self.content).is_none_or(|harms| harms == is_foe)
            {
                self.apply(origin, effect, target);
            }
        }
    }

    pub fn apply_all(&mut self, origin: &Origin, effects: &[Effect], target: ActorId) {
        for effect in effects {
            self.apply(origin, effect, target);
        }
    }

    fn apply(&mut self, origin: &Origin, effect: &Effect, target: ActorId) {
        let source = origin.source;
        let is_foreseen = matches!(effect, Effect::Charge | Effect::Combo(_))
            || target == source && effect.is_foreseeable(self.content);
        if self.is_prediction() && !is_foreseen
            || self[target].is_alive() == matches!(effect, Effect::Raise(_))
            || self[target].is_evading()
        {
            return;
        }
        match *effect {
            Effect::Damage(amount) => self.damage(origin, target, amount),
            Effect::Heal(amount) => self.heal(origin, target, amount),
            Effect::Raise(percent) => self.raise(Some(origin), target, percent.into()),
            Effect::Apply(aura) => self.apply_aura(origin, target, aura),
            Effect::Remove(aura) => self.remove_auras(target, |held, _| held.aura == aura),
            Effect::Dispel(ref kinds) => self.dispel(origin, target, kinds),
            Effect::Free(ref controls) => self.remove_auras(target, |_, aura| {
                aura.control.is_some_and(|control| controls.contains(&control))
            }),
            Effect::Interrupt(lock) => self.interrupt(origin, target, lock),
            Effect::Taunt(lasts) => self.taunt(origin, target, lasts),
            Effect::Rescue { foes, lasts } => self.rescue(origin, target, foes, lasts),
            Effect::Threat(amount) => {
                let threat = amount.of(origin.power, origin.combo, self[target].most_health());
                self.add_threat(target, source, threat);
                self.tell_of(EventKind::ThreatChanged, origin, target).raw = threat;
            }
            Effect::Fade(percent) => self.fade(origin, target, percent),
            Effect::LendThreat(lasts) => {
                self[source].lends_threat = Some((target, self.now() + lasts));
                self.tell_of(EventKind::ThreatChanged, origin, target);
            }
            Effect::Restore { pool, amount, percent } => {
                self.restore(origin, target, pool, amount, percent)
            }
            Effect::Runes { count, wild } => self.ready_runes(origin, target, count, wild),
            Effect::Combo(points) => self.add_combo(origin, target, points),
            Effect::Shorten { ability, by } => self.shorten_cooldown(origin, target, ability, by),
            Effect::Summon { creature, count, lasts, distance } => {
                self.summon(origin, target, creature, count, lasts, distance)
            }
            Effect::Charge if self[source].is_alive() => self.close_in(origin, source, target),
            Effect::Charge => {}
            Effect::Drag => self.close_in(origin, target, source),
            Effect::Leap(distance) => self.leap(origin, target, distance),
            Effect::Knockback(distance) => self.knock_back(origin, target, distance),
            Effect::Reveal => self.reveal(target),
            Effect::Trigger(ability) => self.trigger(origin, ability, Some(target)),
        }
    }
}
