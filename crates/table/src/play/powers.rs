//! Using a weapon, a spell or a monster's action.

use api::Refusal;

use super::{Done, Play, Price, refuse, require, rolls::Blow};
use crate::{
    ActionCost, Condition, CreatureId, Damage, DamageType, Piece, Power, Sheet, Square,
    state::Effect,
};

impl Piece {
    /// The levels of slot that are left for a spell of `level`, lowest first.
    pub(crate) fn slots_for(&self, sheet: &Sheet, level: u8) -> Vec<u8> {
        let left = (1..)
            .zip(sheet.slots.iter().zip(self.slots_spent))
            .filter(|&(_, (&all, spent))| spent < all);
        left.map(|(slot, _)| slot).filter(|&slot| slot >= level).collect()
    }

    /// Why it cannot be used at all, whoever's turn it is.
    pub(crate) fn lacks(&self, sheet: &Sheet, power: &Power) -> Option<&'static str> {
        let spent = self.uses_spent.get(&power.name).copied().unwrap_or(0);
        let lacks = [
            (power.recharge.is_some() && spent > 0, "It has not recharged."),
            (power.per_day.is_some_and(|most| spent >= most), "It is spent until a long rest."),
            (
                power
                    .level
                    .is_some_and(|level| level > 0 && self.slots_for(sheet, level).is_empty()),
                "No slot is left for it.",
            ),
        ];
        lacks.into_iter().find(|it| it.0).map(|it| it.1)
    }

    fn spend_use(&mut self, power: &Power) {
        if power.recharge.or(power.per_day).is_some() {
            *self.uses_spent.entry(power.name.clone()).or_default() += 1;
        }
    }
}

impl Play<'_> {
    fn power_named(&self, id: CreatureId, name: &str) -> Done<Power> {
        let found = self
            .sheet(id)
            .all_powers()
            .into_iter()
            .find(|it| it.name.eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| Refusal::not_found("power").at("order.power"))
    }

    pub(super) fn use_power(
        &mut self,
        id: CreatureId,
        name: &str,
        targets: &[CreatureId],
        square: Option<Square>,
        slot: Option<u8>,
    ) -> Done {
        let (mut power, sheet) = (self.power_named(id, name)?, self.sheet(id));
        if let Some(lack) = self.state.pieces[&id].lacks(&sheet, &power) {
            return refuse(lack);
        }
        let level = power.level.filter(|&level| level > 0);
        let slots =
            level.map(|level| self.state.pieces[&id].slots_for(&sheet, level)).unwrap_or_default();
        let slot = level.and(slot).or(slots.first().copied());
        require(
            slot.is_none_or(|it| slots.contains(&it)),
            "It has no such slot left for that spell.",
        )?;
        let above = slot.unwrap_or(0) - level.unwrap_or(0);
        power.add_dice((above * power.extra_dice).into());
        power.targets += above * power.extra_targets;

        self.state.after_paying(id, Price::Power(&power))?;
        let targets = self.aim(id, &power, targets, square)?;
        self.pay(id, Price::Power(&power))?;
        let piece = self.piece(id);
        slot.into_iter().for_each(|slot| piece.slots_spent[usize::from(slot) - 1] += 1);
        piece.spend_use(&power);
        let was_unseen = self.come_out(id, &targets);
        if !power.is_weapon() {
            let verb = if power.level.is_some() { "casts" } else { "uses" };
            let manner =
                if power.cost == ActionCost::Legendary { " as a legendary action" } else { "" };
            self.say(&[id], &format!("{verb} {}{manner}", power.name));
        }
        if !power.is_automated() {
            self.confide(
                id,
                &format!("leaves this to the GM: {}", power.text.trim_end_matches('.')),
            );
        }
        if power.concentration {
            self.end_concentration(id);
            self.piece(id).concentration = Some(power.name.clone());
        }
        self.resolve(id, &power, &targets, was_unseen);
        Ok(())
    }

    pub(super) fn strike_off_hand(
        &mut self,
        id: CreatureId,
        name: &str,
        target: CreatureId,
    ) -> Done {
        let mut power = self.power_named(id, name)?;
        self.pay(id, Price::OffHand(&power))?;
        let targets = self.aim(id, &power, &[target], None)?;
        self.piece(id).spend_use(&power);
        power.ability.take_if(|&mut it| self.state.sheets[&id].modifier(it) > 0);
        power.name += " in the off hand";
        let was_unseen = self.come_out(id, &targets);
        self.resolve(id, &power, &targets, was_unseen);
        Ok(())
    }

    fn roll_damage(
        &mut self,
        id: CreatureId,
        parts: &[Damage],
        bonus: i32,
        times: i32,
    ) -> Vec<(DamageType, i32)> {
        let bonuses = [bonus].into_iter().chain(std::iter::repeat(0));
        parts
            .iter()
            .zip(bonuses)
            .map(|(part, bonus)| {
                (part.kind, (part.dice.roll(self.roller, id, times) + bonus).max(0))
            })
            .collect()
    }

    pub(super) fn resolve(
        &mut self,
        id: CreatureId,
        power: &Power,
        targets: &[CreatureId],
        mut was_unseen: bool,
    ) {
        let bonus = power.ability.map_or(0, |it| self.sheet(id).modifier(it));
        // Rolled once for all, and before anyone is looked at, so that a veiled target changes nothing for the rest.
        let mut shared = power
            .save
            .as_ref()
            .filter(|_| power.attack.is_none())
            .map(|it| self.roll_damage(id, &it.damage, 0, 1));
        let healing = power.healing.as_ref().map(|dice| dice.roll(self.roller, id, 1) + bonus);
        let temporary = power.temporary.as_ref().map(|dice| dice.roll(self.roller, id, 1));
        let mut certain = power
            .area
            .filter(|_| power.attack.is_none())
            .map(|_| self.roll_damage(id, &power.damage, bonus, 1));
        for &target in targets {
            if self.state.pieces[&target].is_dead {
                continue;
            }
            let blow = if power.attack.is_some() {
                self.attack(id, target, power, std::mem::take(&mut was_unseen))
            } else {
                Blow::Hit
            };
            if blow == Blow::Miss {
                continue;
            }
            let times = if blow == Blow::Critical { 2 } else { 1 };
            let mut damage = certain
                .as_mut()
                .map_or_else(|| self.roll_damage(id, &power.damage, bonus, times), |it| it.clone());
            let mut is_afflicted = true;
            if let Some(save) = &power.save {
                is_afflicted = !self.save(target, save.ability, Some(save.dc), power.magical);
                let rolled = shared
                    .as_mut()
                    .map_or_else(|| self.roll_damage(id, &save.damage, 0, 1), |it| it.clone());
                let share = |(kind, amount): (DamageType, i32)| {
                    (kind, if is_afflicted { amount } else { amount / 2 })
                };
                damage.extend(rolled.into_iter().filter(|_| is_afflicted || save.half).map(share));
            }
            self.hurt(target, &damage, power.magical, blow == Blow::Critical);
            if self.state.pieces[&target].is_dead {
                continue;
            }
            healing.into_iter().for_each(|amount| self.heal(target, amount));
            temporary.into_iter().for_each(|amount| self.fortify(target, amount));
            self.lift(target, |it| power.cures.contains(&it.condition));
            if let Some(escape_dc) = power.escape_dc {
                self.afflict(
                    target,
                    Effect {
                        source: Some(id),
                        escape_dc: Some(escape_dc),
                        ..Effect::plain(Condition::Grappled)
                    },
                );
            }
            let is_kept_up = !power.concentration || self.state.pieces[&id].concentration.is_some();
            if let Some(condition) = power.condition.filter(|_| is_afflicted && is_kept_up) {
                let save_ends =
                    power.save.as_ref().filter(|it| it.repeats).map(|it| (it.ability, it.dc));
                let is_held = power.concentration && condition != Condition::Prone;
                // What comes with a grapple goes with it.
                let escape_dc = power.escape_dc.filter(|_| power.save.is_none());
                self.afflict(
                    target,
                    Effect {
                        condition,
                        source: Some(id),
                        is_held,
                        rounds: power.rounds,
                        save_ends,
                        escape_dc,
                    },
                );
            }
        }
    }
}
