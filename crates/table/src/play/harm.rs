//! Damage, healing, conditions, concentration and dying.

use api::views::LineKind;
use terms::Keyword;

use super::{Done, Play, Price, require};
use crate::{Ability, Condition, CreatureId, DamageType, RollKind, Skill, state::Effect};

const DEATH_DC: u8 = 10;

impl Play<'_> {
    /// Halved and rounded down, and then doubled.
    fn felt(&self, id: CreatureId, (kind, amount): (DamageType, i32), is_magic: bool) -> i32 {
        let (sheet, is_stone) =
            (&self.state.sheets[&id], self.state.pieces[&id].has(Condition::Petrified));
        let holds = |list: &[DamageType]| {
            list.contains(&kind) && !(is_magic && sheet.yields_to_magic && kind.is_physical())
        };
        let amount = if holds(&sheet.immunities) || is_stone && kind == DamageType::Poison {
            0
        } else {
            amount
        };
        let amount = if holds(&sheet.resistances) || is_stone { amount / 2 } else { amount };
        if sheet.vulnerabilities.contains(&kind) { amount * 2 } else { amount }
    }

    pub(super) fn hurt(
        &mut self,
        id: CreatureId,
        parts: &[(DamageType, i32)],
        is_magic: bool,
        is_critical: bool,
    ) {
        if parts.is_empty() || self.state.pieces[&id].is_dead {
            return;
        }
        let felt =
            Vec::from_iter(parts.iter().map(|&part| (part.0.key(), self.felt(id, part, is_magic))));
        let amounts = Vec::from_iter(felt.iter().map(|(kind, amount)| format!("{amount} {kind}")))
            .join(" and ");
        let total = felt.iter().map(|it| it.1).sum::<i32>().clamp(0, u16::MAX.into()) as u16;
        self.say_amount(
            &[id],
            &format!("takes {amounts} damage"),
            if total > 0 { "takes damage" } else { "takes no damage" },
        );
        if total == 0 {
            return;
        }
        let (sheet, piece) = (self.sheet(id), self.piece(id));
        let (through, before, most) = (
            total.saturating_sub(piece.temporary),
            piece.hit_points,
            piece.most_hit_points(&sheet),
        );
        (piece.temporary, piece.hit_points) =
            (piece.temporary.saturating_sub(total), before.saturating_sub(through));
        if piece.hit_points > 0 {
            let dc = (total / 2).clamp(10, u8::MAX.into()) as u8;
            if piece.concentration.is_some()
                && !self.save(id, Ability::Constitution, Some(dc), false)
            {
                self.end_concentration(id);
            }
        } else if sheet.level == 0 || through - before >= most {
            self.die(id);
        } else if before > 0 {
            self.fall(id);
        } else {
            piece.is_stable = false;
            self.fail_death_saves(id, 1 + u8::from(is_critical));
        }
    }

    pub(super) fn fall(&mut self, id: CreatureId) {
        let piece = self.piece(id);
        (piece.hit_points, piece.is_dead, piece.is_stable, piece.death_saves) =
            (0, false, false, [0; 2]);
        // Only a turn that begins at 0 hit points has one.
        piece.fighting.turn.iter_mut().for_each(|turn| turn.has_made_death_save = true);
        if !piece.has(Condition::Prone) {
            piece.effects.push(Effect::plain(Condition::Prone));
        }
        self.record(LineKind::Grave, &[id], "falls unconscious", None);
        self.end_concentration(id);
    }

    pub(super) fn die(&mut self, id: CreatureId) {
        let piece = self.piece(id);
        (piece.hit_points, piece.temporary, piece.is_dead, piece.fighting.turn) =
            (0, 0, true, None);
        piece.effects.clear();
        self.record(LineKind::Grave, &[id], "dies", None);
        self.end_concentration(id);
    }

    fn fail_death_saves(&mut self, id: CreatureId, count: u8) {
        self.piece(id).death_saves[1] += count;
        if self.state.pieces[&id].death_saves[1] >= 3 {
            self.die(id);
        }
    }

    fn steady(&mut self, id: CreatureId) {
        let piece = self.piece(id);
        (piece.is_stable, piece.death_saves) = (true, [0; 2]);
        self.say(&[id], "is stable");
    }

    pub(super) fn death_save(&mut self, id: CreatureId) -> Done {
        let (is_fighting, piece) = (self.state.combat.is_some(), self.piece(id));
        require(piece.is_dying(), "It is not dying.")?;
        let is_due = piece
            .fighting
            .turn
            .as_mut()
            .is_some_and(|turn| !std::mem::replace(&mut turn.has_made_death_save, true));
        require(is_due || !is_fighting, "It makes one death save in each of its turns.")?;
        let rolled = self.d20(id, RollKind::Save, 0, [false; 2]);
        let passes = rolled.natural > 1 && rolled.total >= DEATH_DC.into();
        self.say_roll(
            &[id],
            "makes a death save",
            rolled,
            Some(if passes { "a success" } else { "a failure" }),
        );
        match rolled.natural {
            20 => self.heal(id, 1),
            natural if !passes => self.fail_death_saves(id, if natural == 1 { 2 } else { 1 }),
            _ if self.state.pieces[&id].death_saves[0] == 2 => self.steady(id),
            _ => self.piece(id).death_saves[0] += 1,
        }
        Ok(())
    }

    pub(super) fn stabilise(&mut self, id: CreatureId, target: CreatureId) -> Done {
        self.beside(id, target)?;
        require(self.state.pieces[&target].is_dying(), "The target is not dying.")?;
        self.pay(id, Price::Action)?;
        self.come_out(id, &[target]);
        if self.check(id, Skill::Medicine, Some(DEATH_DC)) >= DEATH_DC.into() {
            self.steady(target);
        }
        Ok(())
    }

    /// It names what was rolled, since what was missing would tell of hit points.
    pub(super) fn heal(&mut self, id: CreatureId, amount: i32) {
        let (sheet, amount, piece) =
            (self.sheet(id), amount.clamp(0, u16::MAX.into()) as u16, self.piece(id));
        if piece.is_dead {
            return;
        }
        piece.hit_points =
            piece.hit_points.saturating_add(amount).min(piece.most_hit_points(&sheet));
        if piece.hit_points > 0 {
            (piece.is_stable, piece.death_saves) = (false, [0; 2]);
        }
        self.say_amount(
            &[id],
            &format!("regains {amount} hit point{}", if amount == 1 { "" } else { "s" }),
            "regains hit points",
        );
    }

    /// Temporary points never add up.
    pub(super) fn fortify(&mut self, id: CreatureId, amount: i32) {
        let piece = self.piece(id);
        piece.temporary = piece.temporary.max(amount.clamp(0, u16::MAX.into()) as u16);
        self.say_amount(
            &[id],
            &format!("gains {amount} temporary hit points"),
            "gains temporary hit points",
        );
    }

    pub(super) fn afflict(&mut self, id: CreatureId, effect: Effect) {
        let condition = effect.condition;
        if self.sheet(id).condition_immunities.contains(&condition) {
            return self.say(&[id], &format!("cannot be {}", condition.key()));
        }
        let effects = &mut self.piece(id).effects;
        effects.retain(|it| (it.condition, it.source) != (condition, effect.source));
        effects.push(effect);
        self.say(&[id], &format!("is {}", condition.key()));
        if condition == Condition::Unconscious && !self.state.pieces[&id].has(Condition::Prone) {
            self.afflict(id, Effect::plain(Condition::Prone));
        }
    }

    pub(super) fn lift(&mut self, id: CreatureId, ends: impl Fn(&Effect) -> bool) {
        let mut ended = Vec::from_iter(
            self.piece(id).effects.extract_if(.., |it| ends(it)).map(|it| it.condition),
        );
        ended.dedup();
        for condition in ended {
            if !self.state.pieces[&id].has(condition) {
                self.say(&[id], &format!("is no longer {}", condition.key()));
            }
        }
    }

    pub(super) fn end_concentration(&mut self, id: CreatureId) {
        let Some(spell) = self.piece(id).concentration.take() else { return };
        self.say(&[id], &format!("loses concentration on {spell}"));
        for other in Vec::from_iter(self.state.pieces.keys().copied()) {
            self.lift(other, |it| it.is_held && it.source == Some(id));
        }
    }
}
