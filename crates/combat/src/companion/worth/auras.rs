//! What an aura would be worth on someone.

use terms::{CombatRole, School};

use super::{Appraisal, BLUNDER, INTERRUPT, Stance, Use};
use crate::{
    Length, Ticks,
    content::{Aura, AuraId, Control, Effect, Stat, Targeting},
    fight::{Actor, HeldAura},
};

/// An aura that lasts this long is kept up at all times.
const STANDING: Ticks = Ticks::seconds(300);

impl<'a> Appraisal<'a> {
    pub(super) fn of_applying(&self, id: AuraId, used: Use<'a>) -> i32 {
        let (outlook, target) = (self.outlook, used.target);
        let aura = &outlook.content.auras[id];
        let is_same =
            |held: &&HeldAura| held.aura == id && (aura.shared || held.source() == outlook.me.id);
        if let Some(held) = target.auras.iter().find(is_same) {
            let is_ending = held.ends.since(outlook.now)
                <= Ticks(aura.lasts.map_or(0, |lasts| lasts.0 / 5).min(60));
            if held.stacks >= aura.stacks && (!is_ending || !aura.on_expiry.is_empty()) {
                return 0;
            }
        }
        let rival = aura.group.and_then(|group| {
            target
                .auras
                .iter()
                .map(|held| (held.aura, &outlook.content.auras[held.aura]))
                .find(|&(other, held)| other != id && held.group == Some(group))
        });
        let holders =
            if aura.party { &outlook.friends[..] } else { std::slice::from_ref(&used.target) };
        let on_all = |aura: &Aura| {
            holders.iter().map(|&target| self.of_aura(aura, Use { target, ..used })).sum::<i32>()
        };
        on_all(aura) - rival.map_or(0, |(_, rival)| on_all(rival) * 5 / 4)
    }

    fn of_aura(&self, aura: &Aura, used: Use<'a>) -> i32 {
        let (outlook, target) = (self.outlook, used.target);
        let is_foe = target.side != outlook.me.side;
        if aura.lasts.is_none_or(|lasts| lasts >= STANDING) && !is_foe {
            return self.of_standing(aura);
        }
        let life = if is_foe {
            self.seconds_to_kill(target).max(self.seconds_left / 2)
        } else {
            self.seconds_left
        };
        let seconds = aura.lasts.map_or(60, Ticks::whole_seconds).min(life).min(60);
        let lingering = |effect: &Effect, times: i32| {
            let used = Use {
                strength: (used.strength * times).min(10_000),
                depth: used.depth + 1,
                ..used
            };
            match effect {
                Effect::Heal(amount) => self.of_safeguard(self.amount(*amount, used), target),
                _ if used.depth > super::DEEPEST => 0,
                _ => self.of_effect(effect, used),
            }
        };
        let pulses = aura.periodic.iter().flat_map(|periodic| {
            periodic.effects.iter().map(|effect| {
                lingering(effect, seconds * Ticks::PER_SECOND as i32 / periodic.every.0 as i32)
            })
        });
        let mut worth: i32 =
            pulses.chain(aura.on_expiry.iter().map(|effect| lingering(effect, 1) / 2)).sum();
        worth += aura
            .modifiers
            .iter()
            .map(|(&stat, &points)| {
                self.of_modifier(
                    stat,
                    points.into(),
                    if aura.charges > 0 { seconds.min(3) } else { seconds },
                    target,
                )
            })
            .sum::<i32>();
        worth +=
            aura.absorb.map_or(0, |amount| self.of_safeguard(self.amount(amount, used), target));
        worth += aura.control.map_or(0, |control| self.of_control(control, seconds, target));
        if let Some(trigger) = aura.proc.and_then(|proc| proc.trigger) {
            let ability = &outlook.content.abilities[trigger];
            let times = if aura.charges > 0 { i32::from(aura.charges) } else { seconds / 3 };
            let is_struck = outlook.attackers_of(target).next().is_some();
            worth += match (ability.target, ability.effects.first()) {
                (Targeting::Hostile, _) => {
                    outlook
                        .focus
                        .map_or(0, |focus| self.of_ability(ability, 1, focus, used.depth + 1))
                        * times
                }
                (_, Some(heal @ Effect::Heal(_))) if is_struck => lingering(heal, times),
                _ => 0,
            };
        }
        if !is_foe {
            worth += self.of_wards(aura, seconds, target);
        }
        worth.clamp(BLUNDER, 100_000)
    }

    /// Stances and the like: good at any time, and better when they suit what is being fought.
    fn of_standing(&self, aura: &Aura) -> i32 {
        let outlook = self.outlook;
        if aura.stealth {
            let opens = outlook
                .me
                .hands
                .known
                .iter()
                .any(|known| outlook.content.abilities[known.ability].from_stealth);
            return if opens && !self.in_combat() && outlook.tank.is_some() { 100 } else { 0 };
        }
        let suits = |stat: Stat| {
            if self.is_boss_fight {
                stat == Stat::Resistance
            } else {
                self.in_combat() && stat == Stat::Armour
            }
        };
        100 + aura.modifiers.keys().filter(|&&stat| suits(stat)).count() as i32 * 100
    }

    fn of_wards(&self, aura: &Aura, seconds: i32, friend: &'a Actor) -> i32 {
        let (outlook, me) = (self.outlook, self.outlook.me);
        let mut percent = if aura.immune_schools.contains(&School::Physical)
            && friend.role() != Some(CombatRole::Tank)
        {
            100
        } else {
            0
        };
        if aura.redirect > 0 && friend.id != me.id && me.health_percent() > 50 {
            percent += i32::from(aura.redirect);
        }
        let meets_magic = |foe: &&Actor| {
            let is_stopped = |school| {
                aura.immune_schools.contains(&school) || aura.reflects && school != School::Physical
            };
            foe.cast.is_some_and(|cast| cast.target == Some(friend.id))
                && outlook.noticed_cast(foe).is_some_and(|ability| {
                    is_stopped(ability.school)
                        && (!aura.reflects || ability.shape == crate::content::Shape::Unit)
                })
        };
        let frees = self.in_combat()
            && aura.immune_to.iter().any(|&control| friend.condition.is_under(control));
        (if percent > 0 { self.of_protection(percent, seconds, friend) } else { 0 })
            + 600
                * (outlook.foes.iter().filter(|foe| meets_magic(foe)).take(1).count() as i32
                    + i32::from(frees))
    }

    fn of_modifier(&self, stat: Stat, points: i32, seconds: i32, target: &'a Actor) -> i32 {
        let outlook = self.outlook;
        let over_time = points * seconds;
        if target.side != outlook.me.side {
            let is_focus = outlook.focus.is_some_and(|focus| focus.id == target.id);
            return match stat {
                Stat::DamageTaken if is_focus => over_time * 2,
                Stat::Armour | Stat::Resistance if is_focus => -over_time,
                Stat::Damage | Stat::Power | Stat::Haste => -over_time / 2,
                _ => 0,
            };
        }
        let is_healer = target.role() == Some(CombatRole::Healer);
        let hurt = || {
            outlook
                .fight
                .members()
                .iter()
                .filter(|member| member.is_alive())
                .map(|member| 100 - member.health_percent())
                .sum::<i32>()
        };
        match stat {
            Stat::Haste | Stat::Healing | Stat::Critical | Stat::Power if is_healer => {
                over_time * hurt() / 80
            }
            Stat::Haste | Stat::Damage | Stat::Critical | Stat::Power
                if target.role() == Some(CombatRole::Damage) =>
            {
                over_time
            }
            Stat::Haste | Stat::Damage | Stat::Critical | Stat::Power => over_time / 3,
            Stat::DamageTaken => self.of_protection(-points, seconds, target),
            Stat::Armour | Stat::Health | Stat::HealingTaken => {
                self.of_protection(points, seconds, target)
            }
            Stat::Resistance => self.of_protection(points / 2, seconds, target),
            Stat::Cost => -over_time * (100 - self.reserves) / 80,
            Stat::Speed
                if matches!(self.stance, Stance::Hurry(_))
                    && self.in_combat()
                    && target.id == outlook.me.id =>
            {
                5 * points
            }
            _ => 0,
        }
    }

    fn of_control(&self, control: Control, seconds: i32, foe: &'a Actor) -> i32 {
        let outlook = self.outlook;
        if foe.side == outlook.me.side
            || foe.is_boss()
            || !foe.is_engaged()
            || foe.condition.is_helpless()
            || foe.condition.is_under(control)
        {
            return 0;
        }
        let victim = foe.target.and_then(|id| outlook.fight.actor(id));
        let hunts_the_soft = victim.is_some_and(|victim| victim.role() != Some(CombatRole::Tank));
        let cast = outlook.noticed_cast(foe);
        match control {
            Control::Stun if cast.is_some() => INTERRUPT * 2 / 3,
            Control::Silence if cast.is_some_and(|ability| ability.school != School::Physical) => {
                INTERRUPT * 2 / 3
            }
            Control::Stun => 40 * seconds,
            Control::Fear if hunts_the_soft => 100 * seconds,
            Control::Sleep => {
                let is_bleeding = foe
                    .auras
                    .iter()
                    .any(|held| outlook.content.auras[held.aura].periodic.is_some());
                let is_apart =
                    outlook.tank.is_some_and(|tank| !tank.is_within(Length::metres(10), foe));
                if outlook.foes.len() >= 3
                    && is_apart
                    && !is_bleeding
                    && outlook.focus.is_some_and(|focus| focus.id != foe.id)
                {
                    50 * seconds
                } else {
                    0
                }
            }
            Control::Root | Control::Slow if hunts_the_soft && foe.is_walking() => 60 * seconds,
            _ => 0,
        }
    }
}
