//! Every d20: attacks, checks and saves, with all that gives advantage or takes it.

use api::Refusal;
use terms::Keyword;

use super::{Done, Play, require};
use crate::{
    Ability, Condition as C, CreatureId, Edge, Power, RollKind, Skill,
    sheet::{MAGIC_RESISTANCE, PACK_TACTICS},
};

#[derive(Clone, Copy)]
pub(super) struct Rolled {
    pub natural: u32,
    pub total: i32,
    edge: Edge,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Blow {
    Miss,
    Hit,
    Critical,
}

impl Play<'_> {
    /// What is meant for one roll is spent here, and so reaches no other.
    pub(super) fn d20(
        &mut self,
        id: CreatureId,
        kind: RollKind,
        bonus: i32,
        [helped, hindered]: [bool; 2],
    ) -> Rolled {
        let piece = self.piece(id);
        let (ruling, is_inspired) = (
            piece.edge.take_if(|it| it.0 == kind).map(|it| it.1),
            piece.inspired_for.take_if(|it| *it == kind).is_some(),
        );
        piece.is_inspired &= !is_inspired;
        let is_weary = piece.exhaustion >= if kind == RollKind::Check { 1 } else { 3 };
        let lucks = [(C::Blessed, 1), (C::Baned, -1)]
            .map(|(it, sign)| (kind != RollKind::Check && piece.has(it)).then_some(sign));
        let is_shaken = kind != RollKind::Save
            && (self.state.pieces[&id].has(C::Poisoned) || self.faces_its_fear(id));
        let edge = Edge::of(
            helped || is_inspired || ruling == Some(Edge::Advantage),
            hindered || is_weary || is_shaken || ruling == Some(Edge::Disadvantage),
        );
        if is_inspired {
            self.say(&[id], "spends inspiration");
        }
        let first = self.roller.roll(id, 20);
        let natural = match edge {
            Edge::Even => first,
            Edge::Advantage => first.max(self.roller.roll(id, 20)),
            Edge::Disadvantage => first.min(self.roller.roll(id, 20)),
        };
        let luck: i32 =
            lucks.into_iter().flatten().map(|sign| sign * self.roller.roll(id, 4) as i32).sum();
        Rolled { natural, total: natural as i32 + bonus + luck, edge }
    }

    fn faces_its_fear(&self, id: CreatureId) -> bool {
        let is_in_sight = |source| !self.state.is_veiled(source) && self.state.sees(id, source);
        self.state.pieces[&id]
            .sources_of(C::Frightened)
            .any(|source| source.is_none_or(is_in_sight))
    }

    pub(super) fn say_roll(
        &mut self,
        about: &[CreatureId],
        what: &str,
        rolled: Rolled,
        verdict: Option<&str>,
    ) {
        let edge = if rolled.edge == Edge::Even {
            String::new()
        } else {
            format!(", with {}", rolled.edge.key())
        };
        let [after_total, alone] =
            [", ", ": "].map(|joint| verdict.map(|it| format!("{joint}{it}")).unwrap_or_default());
        self.say_amount(
            about,
            &format!("{what}{edge}: {}{after_total}", rolled.total),
            &format!("{what}{edge}{alone}"),
        );
    }

    fn say_test(
        &mut self,
        id: CreatureId,
        (name, kind): (&str, &str),
        rolled: Rolled,
        dc: Option<u8>,
    ) -> bool {
        let passes = dc.map(|dc| rolled.total >= dc.into());
        let article = if name.starts_with(['A', 'I']) { "an" } else { "a" };
        let verdict = passes.map(|it| if it { "a success" } else { "a failure" });
        self.say_roll(&[id], &format!("makes {article} {name} {kind}"), rolled, verdict);
        passes == Some(true)
    }

    pub(super) fn save(
        &mut self,
        id: CreatureId,
        ability: Ability,
        dc: Option<u8>,
        is_magic: bool,
    ) -> bool {
        let (piece, sheet, is_nimble) =
            (&self.state.pieces[&id], self.sheet(id), ability == Ability::Dexterity);
        if (is_nimble || ability == Ability::Strength) && piece.has_any(&C::HELPLESS) {
            self.say(&[id], &format!("cannot make a {} save, and fails", ability.label()));
            return false;
        }
        let helped =
            is_nimble && piece.is_dodging(&sheet) || is_magic && sheet.has_trait(MAGIC_RESISTANCE);
        let rolled = self.d20(
            id,
            RollKind::Save,
            sheet.save_bonus(ability),
            [helped, is_nimble && piece.has(C::Restrained)],
        );
        self.say_test(id, (ability.label(), "save"), rolled, dc)
    }

    /// Returns its total.
    pub(super) fn check(&mut self, id: CreatureId, skill: Skill, dc: Option<u8>) -> i32 {
        let rolled = self.d20(id, RollKind::Check, self.sheet(id).skill_bonus(skill), [false; 2]);
        self.say_test(id, (skill.label(), "check"), rolled, dc);
        rolled.total
    }

    pub(super) fn plain_check(
        &mut self,
        id: CreatureId,
        skill: Option<Skill>,
        ability: Option<Ability>,
        dc: Option<u8>,
    ) -> Done {
        require(!self.state.pieces[&id].is_incapacitated(), "It is incapacitated.")?;
        match (skill, ability) {
            (Some(skill), _) => _ = self.check(id, skill, dc),
            (None, Some(ability)) => {
                let rolled =
                    self.d20(id, RollKind::Check, self.sheet(id).modifier(ability), [false; 2]);
                self.say_test(id, (ability.label(), "check"), rolled, dc);
            }
            (None, None) => {
                return Err(Refusal::invalid(
                    "order.skill",
                    "A check needs a skill or an ability.",
                ));
            }
        }
        Ok(())
    }

    pub(super) fn inspire(&mut self, id: CreatureId, on: RollKind) -> Done {
        require(self.state.pieces[&id].is_inspired, "It has no inspiration. The GM grants that.")?;
        self.piece(id).inspired_for = Some(on);
        self.confide(id, &format!("will spend inspiration on the next {}", on.key()));
        Ok(())
    }

    pub(super) fn attack(
        &mut self,
        id: CreatureId,
        target: CreatureId,
        power: &Power,
        was_unseen: bool,
    ) -> Blow {
        let state = &self.state;
        let (attacker, victim, feet) =
            (&state.pieces[&id], &state.pieces[&target], state.feet_between(id, target));
        let beside = |whom: CreatureId, is_foe: bool| {
            let is_able = |other, it: &crate::Piece| {
                other != id && other != whom && it.is_foe == is_foe && !it.is_incapacitated()
            };
            state
                .in_play()
                .any(|(other, it)| is_able(other, it) && state.feet_between(other, whom) <= 5)
        };
        let helper = state.in_play().find(|&(other, it)| {
            other != id && it.is_foe == attacker.is_foe && it.fighting.helps == Some(target)
        });
        let (helper, is_outlined) = (helper.map(|it| it.0), victim.has(C::Outlined));
        let helped = was_unseen
            || helper.is_some()
            || is_outlined
            || attacker.has(C::Invisible)
            || victim.has_any(&C::HELPLESS)
            || victim.has_any(&[C::Blinded, C::Restrained])
            || victim.has(C::Prone) && feet <= 5
            || state.sheets[&id].has_trait(PACK_TACTICS) && beside(target, attacker.is_foe);
        let hindered = attacker.has_any(&[C::Blinded, C::Prone, C::Restrained])
            || victim.has(C::Invisible) && !is_outlined
            || victim.has(C::Prone) && feet > 5
            || victim.is_dodging(&state.sheets[&target])
                && !was_unseen
                && !attacker.has(C::Invisible)
                && !victim.has(C::Blinded)
            || feet > power.reach && (feet > power.range || beside(id, !attacker.is_foe));
        let (armor, is_at_mercy) = (
            victim.armor_class(&state.sheets[&target]),
            feet <= 5 && victim.has_any(&[C::Paralyzed, C::Unconscious]),
        );
        helper.into_iter().for_each(|helper| self.piece(helper).fighting.helps = None);

        let rolled =
            self.d20(id, RollKind::Attack, power.attack.unwrap_or(0).into(), [helped, hindered]);
        let (blow, verdict) = match rolled.natural {
            natural if natural == 1 || natural < 20 && rolled.total < armor => {
                (Blow::Miss, "a miss")
            }
            natural if natural == 20 || is_at_mercy => (Blow::Critical, "a critical hit"),
            _ => (Blow::Hit, "a hit"),
        };
        let what = format!("attacks {} with {}", self.name(target), power.name);
        self.say_roll(&[id, target], &what, rolled, Some(verdict));
        blow
    }
}
