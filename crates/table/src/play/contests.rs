//! Grappling, shoving and getting free. A tie changes nothing.

use super::{Done, Play, Price, movement::Terrain, refuse, require};
use crate::{Condition, CreatureId, Skill, state::Effect};

impl Play<'_> {
    fn best_defence(&self, id: CreatureId) -> Skill {
        let bonus = |skill| self.state.sheets[&id].skill_bonus(skill);
        if bonus(Skill::Acrobatics) > bonus(Skill::Athletics) {
            Skill::Acrobatics
        } else {
            Skill::Athletics
        }
    }

    fn overpowers(&mut self, id: CreatureId, target: CreatureId, verb: &str) -> Done<bool> {
        self.beside(id, target)?;
        self.may_harm(id, &[target])?;
        require(
            self.sheet(target).size as u8 <= self.sheet(id).size as u8 + 1,
            "The target may be at most one size larger.",
        )?;
        self.pay(id, Price::Swing)?;
        self.come_out(id, &[target]);
        let words = format!("tries to {verb} {}", self.name(target));
        self.say(&[id, target], &words);
        let wins = self.state.pieces[&target].is_incapacitated()
            || self.check(id, Skill::Athletics, None)
                > self.check(target, self.best_defence(target), None);
        if !wins {
            self.say(&[target, id], "holds its ground");
        }
        Ok(wins)
    }

    pub(super) fn grapple(&mut self, id: CreatureId, target: CreatureId) -> Done {
        if self.overpowers(id, target, "grapple")? {
            self.afflict(target, Effect { source: Some(id), ..Effect::plain(Condition::Grappled) });
        }
        Ok(())
    }

    pub(super) fn shove(&mut self, id: CreatureId, target: CreatureId, push: bool) -> Done {
        if !self.overpowers(id, target, "shove")? {
            return Ok(());
        } else if !push {
            return {
                self.afflict(target, Effect::plain(Condition::Prone));
                Ok(())
            };
        }
        let ([from, to], at) = (
            [id, target].map(|it| self.state.footprint(it).centre()),
            self.state.pieces[&target].at,
        );
        let away = [0, 1].map(|axis| at[axis] + (to[axis] - from[axis]).signum() as i16);
        if away != at && Terrain::of(&self.state, target, true).is_free(away) {
            self.piece(target).at = away;
            self.say(&[target], "is pushed back");
        } else {
            self.say(&[target], "has nowhere to be pushed");
        }
        Ok(())
    }

    pub(super) fn escape(&mut self, id: CreatureId) -> Done {
        let hold = self.state.pieces[&id]
            .effects
            .iter()
            .find(|it| it.condition == Condition::Grappled)
            .cloned();
        let Some(Effect { source, escape_dc, .. }) = hold else {
            return refuse("It is not grappled.");
        };
        self.pay(id, Price::Action)?;
        let dc = escape_dc.or(source.is_none().then_some(10));
        let total = self.check(id, self.best_defence(id), dc);
        let is_free = match (dc, source) {
            (None, Some(holder)) => total > self.check(holder, Skill::Athletics, None),
            (dc, _) => total >= dc.unwrap_or(0).into(),
        };
        match source {
            _ if !is_free => self.say(&[id], "is still held"),
            Some(holder) => self.release(holder, id),
            None => self.lift(id, |it| it.condition == Condition::Grappled && it.source.is_none()),
        }
        Ok(())
    }

    pub(super) fn let_go(&mut self, id: CreatureId) -> Done {
        let held = Vec::from_iter(self.state.held_by(id));
        require(!held.is_empty(), "It holds nobody.")?;
        held.into_iter().for_each(|held| self.release(id, held));
        Ok(())
    }

    pub(super) fn release(&mut self, holder: CreatureId, held: CreatureId) {
        self.lift(held, |it| {
            it.source == Some(holder)
                && (it.condition == Condition::Grappled || it.escape_dc.is_some())
        });
    }
}
