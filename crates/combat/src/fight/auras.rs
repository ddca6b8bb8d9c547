//! Gaining, keeping and losing auras.

use serde::{Deserialize, Serialize};

use super::{ActorId, Condition, EventKind, Origin, Rules, Side};
use crate::{
    Heading, Tick, Ticks,
    content::{AbilityId, Aura, AuraId, Control, DispelKind, Stat},
    units::percent_of,
};

/// On one actor. Past this the one that would end soonest makes room.
const MOST_AURAS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeldAura {
    pub aura: AuraId,
    pub stacks: u8,
    pub charges: u8,
    /// What it can still absorb.
    pub absorb: i32,
    /// When it was first applied. A refresh leaves this be.
    pub gained: Tick,
    pub ends: Tick,
    pub(crate) next_pulse: Tick,
    pub(crate) proc_ready_at: Tick,
    pub(crate) origin: Origin,
}

impl HeldAura {
    pub fn source(&self) -> ActorId {
        self.origin.source
    }

    pub fn ability(&self) -> Option<AbilityId> {
        self.origin.ability
    }

    /// What its own effects come from.
    fn acting(&self, is_periodic: bool) -> Origin {
        Origin {
            aura: Some(self.aura),
            share: percent_of(self.origin.share, 100 * i32::from(self.stacks)),
            is_periodic,
            ..self.origin
        }
    }
}

impl Rules<'_> {
    pub fn apply_passives(&mut self, id: ActorId) {
        for index in 0..self[id].passives.len() {
            self.apply_aura(
                &Origin::bare(id, self[id].stats[Stat::Power]),
                id,
                self[id].passives[index],
            );
        }
        self.apply_arena_auras(id);
    }

    pub fn apply_aura(&mut self, origin: &Origin, target: ActorId, id: AuraId) {
        if !self.content.auras[id].party || self.is_prediction() {
            return self.give_aura(origin, target, id, None);
        }
        let (side, pack) = (self[target].side, self[target].pack());
        let is_along = |other: &&super::Actor| {
            other.id != target
                && other.pack() == pack
                && other.is_alive()
                && (side == Side::Enemy || other.mind.is_none())
        };
        let others: Vec<ActorId> =
            self.state.awake().filter(is_along).map(|other| other.id).collect();
        for holder in [target].into_iter().chain(others) {
            self.give_aura(origin, holder, id, None);
        }
    }

    /// Gives one who was dead, asleep or not yet there what the rest of its party or pack keep up.
    pub fn share_party_auras(&mut self, id: ActorId) {
        let theirs = self
            .state
            .awake()
            .filter(|ally| ally.pack() == self[id].pack())
            .flat_map(|ally| ally.auras.iter().filter(|held| held.source() == ally.id));
        let shared: Vec<HeldAura> = theirs
            .filter(|held| held.source() != id && self.content.auras[held.aura].party)
            .copied()
            .collect();
        for held in shared {
            self.give_aura(&held.origin, id, held.aura, Some(held.ends));
        }
    }

    fn give_aura(&mut self, origin: &Origin, target: ActorId, id: AuraId, ends: Option<Tick>) {
        let (now, aura) = (self.now(), &self.content.auras[id]);
        let mut lasts = aura.lasts;
        if let Some((control, whole)) = aura.control.zip(lasts) {
            lasts = self.diminish(target, control, whole);
            if lasts.is_none() {
                self.tell_of(EventKind::Immune, origin, target).aura = Some(id);
                return;
            }
        }
        let is_same =
            |held: &HeldAura| held.aura == id && (aura.shared || held.source() == origin.source);
        self.remove_auras(target, |held, other| {
            aura.group.is_some() && other.group == aura.group && !is_same(held)
                || other.control.is_some_and(|control| aura.immune_to.contains(&control))
        });

        let bonus = self[origin.source].stats[Stat::Healing];
        let absorb = aura.absorb.map_or(0, |amount| {
            let whole = amount.of(origin.power, origin.combo, self[target].most_health());
            percent_of(percent_of(whole, origin.share), 100 + bonus)
        });
        let mut gained = HeldAura {
            aura: id,
            stacks: 1,
            charges: aura.charges,
            absorb,
            gained: now,
            ends: ends.or(lasts.map(|lasts| now + lasts)).unwrap_or(Tick::NEVER),
            next_pulse: aura.periodic.as_ref().map_or(Tick::NEVER, |periodic| now + periodic.every),
            proc_ready_at: now,
            origin: Origin { point: None, ..*origin },
        };
        let auras = &mut self[target].auras;
        if let Some(held) = auras.iter_mut().find(|held| is_same(held)) {
            let stacks = held.stacks.saturating_add(1).min(aura.stacks.max(1));
            gained = HeldAura {
                stacks,
                absorb: (held.absorb + absorb).min(percent_of(absorb, 100 * i32::from(stacks))),
                gained: held.gained,
                next_pulse: held.next_pulse,
                proc_ready_at: held.proc_ready_at,
                ..gained
            };
            *held = gained;
        } else {
            if let Some(soonest) = (0..auras.len())
                .filter(|_| auras.len() >= MOST_AURAS)
                .min_by_key(|&index| auras[index].ends)
            {
                self.drop_aura(target, soonest, EventKind::AuraLost, None);
            }
            self[target].auras.push(gained);
        }
        if aura.control == Some(Control::Fear) {
            let away = Heading::between(self[origin.source].position, self[target].position);
            self[target].hands.fleeing = away.unwrap_or(self[target].facing);
        }
        // Its giver's next swing would break it.
        if aura.control == Some(Control::Sleep) && self[origin.source].target == Some(target) {
            self[origin.source].hands.is_attacking = false;
        }
        self.take_stock(target);
        let event = self.tell_of(EventKind::AuraGained, origin, target);
        (event.aura, event.raw, event.effective) =
            (Some(id), lasts.unwrap_or(Ticks::ZERO).as_millis() as i32, gained.stacks.into());
    }

    pub fn remove_auras(&mut self, id: ActorId, is_to_go: impl Fn(&HeldAura, &Aura) -> bool) {
        while let Some(index) =
            self[id].auras.iter().position(|held| is_to_go(held, &self.content.auras[held.aura]))
        {
            self.drop_aura(id, index, EventKind::AuraLost, None);
        }
    }

    pub fn drop_aura(&mut self, id: ActorId, index: usize, how: EventKind, by: Option<&Origin>) {
        let held = self[id].auras.remove(index);
        self.tell_of(how, by.unwrap_or(&held.origin), id).aura = Some(held.aura);
        self.take_stock(id);
    }

    /// Takes the latest that it can.
    pub fn dispel(&mut self, origin: &Origin, id: ActorId, kinds: &[DispelKind]) {
        let is_friend = self[id].side == self[origin.source].side;
        let can_go = |aura: &Aura| {
            aura.harmful == is_friend && aura.kind.is_some_and(|kind| kinds.contains(&kind))
        };
        if let Some(index) =
            self[id].auras.iter().rposition(|held| can_go(&self.content.auras[held.aura]))
        {
            self.drop_aura(id, index, EventKind::Dispelled, Some(origin));
        }
    }

    pub fn reveal(&mut self, id: ActorId) {
        if self[id].condition.is_hidden {
            self.remove_auras(id, |_, aura| aura.stealth);
        }
    }

    /// Returns how much of `damage` the actor's shields took, oldest first.
    pub fn absorb(&mut self, id: ActorId, damage: i32) -> i32 {
        let mut left = damage;
        while let Some(index) =
            self[id].auras.iter().position(|held| held.absorb > 0).filter(|_| left > 0)
        {
            let held = &mut self[id].auras[index];
            let taken = left.min(held.absorb);
            (left, held.absorb) = (left - taken, held.absorb - taken);
            let (origin, is_spent) = (held.acting(false), held.absorb == 0);
            self.tell_of(EventKind::Absorbed, &origin, id).amounts(taken, taken);
            if is_spent {
                self.drop_aura(id, index, EventKind::AuraLost, None);
            }
        }
        damage - left
    }

    /// Who takes a share of this actor's damage, and what percentage.
    pub fn guardian_of(&self, id: ActorId) -> Option<(ActorId, u8)> {
        let auras = self[id].auras.iter().filter(|_| self[id].condition.is_guarded);
        auras
            .map(|held| (held.source(), self.content.auras[held.aura].redirect))
            .find(|&(source, percent)| percent > 0 && source != id && self[source].is_alive())
    }

    /// Pulses come before endings, so an aura's last pulse is not lost.
    pub fn run_auras(&mut self, id: ActorId) {
        let (now, content) = (self.now(), self.content);
        while let Some(held) = self[id].auras.iter_mut().find(|held| held.next_pulse <= now) {
            let Some(periodic) = &content.auras[held.aura].periodic else { break };
            held.next_pulse = now + periodic.every;
            let origin = held.acting(true);
            self.apply_all(&origin, &periodic.effects, id);
        }
        while let Some(index) = self[id].auras.iter().position(|held| held.ends <= now) {
            let held = self[id].auras[index];
            self.drop_aura(id, index, EventKind::AuraLost, None);
            self.apply_all(&held.acting(false), &content.auras[held.aura].on_expiry, id);
        }
        self[id].next_aura_at = next_due(&self[id].auras);
    }

    /// Works out again all that follows from an actor's auras.
    pub fn take_stock(&mut self, id: ActorId) {
        let content = self.content;
        let actor = &mut self[id];
        let (mut stats, mut condition) = (actor.base, Condition::default());
        for held in &actor.auras {
            let aura = &content.auras[held.aura];
            condition.include(aura);
            for (&stat, &points) in &aura.modifiers {
                let points = i32::from(points) * i32::from(held.stacks);
                let change = if matches!(stat, Stat::Health | Stat::Power) {
                    percent_of(actor.base[stat], points)
                } else {
                    points
                };
                stats[stat] = stats[stat].saturating_add(change);
            }
        }
        let stats = stats.bounded();
        if actor.is_alive() {
            // It goes as it came, or changing back and forth would heal.
            actor.health = (actor.health + stats[Stat::Health] - actor.most_health()).max(1);
        }
        let (was_hidden, side) = (actor.condition.is_hidden, actor.side);
        (actor.stats, actor.next_aura_at) = (stats, next_due(&actor.auras));
        let is_silenced = |cast: super::Cast| {
            condition.is_under(Control::Silence)
                && content.abilities[cast.ability].school != terms::School::Physical
        };
        if actor.cast.is_some_and(|cast| {
            !content.abilities[cast.ability].while_controlled
                && (condition.is_helpless() || is_silenced(cast))
        }) {
            self.end_cast(id, EventKind::CastCancelled);
        }
        if condition.is_hidden && !was_hidden {
            self.tell(EventKind::Hid, None, Some(id));
            self.each_awake(|rules, other| {
                if rules[other].side != side {
                    rules.lose_track(other, id);
                }
            });
            self[id].hands.is_attacking = false;
        }
        self[id].condition = condition;
        if was_hidden && !condition.is_hidden {
            self.tell(EventKind::Revealed, None, Some(id));
        }
    }

    /// Drops every way in which `id` has `other` in its sights.
    pub fn lose_track(&mut self, id: ActorId, other: ActorId) {
        let actor = &mut self[id];
        actor.target.take_if(|target| *target == other);
        actor.hands.combo.take_if(|(on, _)| *on == other);
        actor.hands.queued.take_if(|(_, aim)| *aim == super::Aim::Actor(other));
        if actor.cast.is_some_and(|cast| cast.target == Some(other)) {
            self.end_cast(id, EventKind::CastFailed(super::Refusal::WrongTarget));
        }
    }
}

fn next_due(auras: &[HeldAura]) -> Tick {
    auras.iter().map(|held| held.next_pulse.min(held.ends)).min().unwrap_or(Tick::NEVER)
}
