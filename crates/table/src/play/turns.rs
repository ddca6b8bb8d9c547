//! Initiative, turns, and the actions that only set something up for later.

use api::{Refusal, views::LineKind};

use super::{Done, Play, Price, require};
use crate::{
    Ability, CreatureId,
    state::{Combat, Fighting, Initiative, Turn},
};

const TRIGGER_CHARACTERS: usize = 200;

impl Play<'_> {
    pub(super) fn begin_combat(&mut self) -> Done {
        require(self.state.combat.is_none(), "Combat has begun already.")?;
        require(
            self.state.pieces.values().any(|it| !it.is_dead),
            "Put a creature on the table first.",
        )?;
        self.state.combat = Some(Combat { round: 0, marker: None, turns: 0 });
        self.say(&[], "Combat begins");
        for id in Vec::from_iter(self.state.pieces.keys().copied()) {
            self.piece(id).is_resting = false;
            self.roll_initiative(id);
        }
        self.move_marker();
        Ok(())
    }

    pub(super) fn end_combat(&mut self) -> Done {
        require(self.state.combat.take().is_some(), "There is no combat to end.")?;
        self.state.pieces.values_mut().for_each(|piece| piece.fighting = Fighting::default());
        self.say(&[], "Combat ends");
        Ok(())
    }

    pub(super) fn roll_initiative(&mut self, id: CreatureId) {
        let sheet = self.sheet(id);
        let bonus = sheet.initiative.map_or(sheet.modifier(Ability::Dexterity), i32::from);
        let total = (self.roller.roll(id, 20) as i32 + bonus) as i16;
        self.set_initiative(id, total);
        if !self.state.pieces[&id].is_dead {
            self.say_amount(&[id], &format!("rolls initiative: {total}"), "rolls initiative");
        }
    }

    pub(super) fn set_initiative(&mut self, id: CreatureId, total: i16) {
        let (dexterity, name) =
            (self.sheet(id).abilities[Ability::Dexterity as usize], self.name(id).to_lowercase());
        self.piece(id).fighting.initiative = Some(Initiative { total, dexterity, name, behind: 0 });
    }

    fn takes_turns(&self, id: CreatureId) -> bool {
        let piece = &self.state.pieces[&id];
        !piece.is_dead && !piece.fighting.is_delaying
    }

    fn is_anyone_in_play(&self) -> bool {
        self.state.in_play().any(|(id, _)| self.takes_turns(id))
    }

    /// On to the next creature that everyone can see. Each veiled one that it passes is given its
    /// turn alongside, so that nobody waits for a creature they do not know of.
    pub(super) fn move_marker(&mut self) {
        let Some(mut combat) = self.state.combat else { return };
        let order = self.state.order();
        let left = combat.marker.map(|id| {
            let fighting = &mut self.piece(id).fighting;
            (fighting.former_place.take().or(fighting.initiative.clone()), id)
        });
        let is_later = |&id: &CreatureId| {
            let place = (Initiative::place(&self.state.pieces[&id].fighting.initiative), id);
            left.as_ref().is_some_and(|(from, marker)| {
                id != *marker && place > (Initiative::place(from), *marker)
            })
        };
        let start = order.iter().position(is_later).unwrap_or(order.len());
        (combat.marker, combat.turns) = (None, combat.turns + 1);
        if self.is_anyone_in_play() {
            for index in start..=start + order.len() {
                if index == order.len() {
                    combat.round += 1;
                    self.record(LineKind::Turn, &[], &format!("Round {}", combat.round), None);
                }
                let id = order[index % order.len()];
                if self.takes_turns(id) {
                    self.open_turn(id);
                    if !self.state.is_veiled(id) {
                        combat.marker = Some(id);
                        break;
                    }
                }
            }
        }
        self.state.combat = Some(combat);
    }

    /// For when whoever has it has died or been hidden, or someone has come to an empty order.
    pub(super) fn move_marker_if_stuck(&mut self) {
        let Some(Combat { marker, .. }) = self.state.combat else { return };
        let is_lost = |id| !self.takes_turns(id) || self.state.is_veiled(id);
        if marker.map_or(self.is_anyone_in_play(), is_lost) {
            self.move_marker();
        }
        // With nobody to be seen the rounds stand still, and the veiled have turn after turn.
        if !self.is_anyone_in_play() {
            for id in self.state.order() {
                if self.takes_turns(id) && self.state.pieces[&id].fighting.turn.is_none() {
                    self.open_turn(id);
                }
            }
        }
    }

    fn open_turn(&mut self, id: CreatureId) {
        self.close_turn(id);
        let Fighting { initiative, is_surprised, legendary_in, .. } =
            std::mem::take(&mut self.piece(id).fighting);
        self.piece(id).fighting = Fighting {
            initiative,
            is_surprised,
            legendary_in,
            turn: Some(Turn::default()),
            ..Fighting::default()
        };
        self.record(
            LineKind::Turn,
            &[id],
            if is_surprised { "has the turn, and is surprised" } else { "has the turn" },
            None,
        );
        for power in &self.sheet(id).powers {
            let Some(least) = power
                .recharge
                .filter(|_| self.state.pieces[&id].uses_spent.contains_key(&power.name))
            else {
                continue;
            };
            let is_back = self.roller.roll(id, 6) >= least.into();
            if is_back {
                self.piece(id).uses_spent.remove(&power.name);
            }
            self.confide(
                id,
                &format!(
                    "{} {}",
                    if is_back { "recharges" } else { "does not recharge" },
                    power.name
                ),
            );
        }
    }

    fn close_turn(&mut self, id: CreatureId) {
        if self.state.pieces[&id].fighting.turn.is_none() {
            return;
        }
        _ = self.death_save(id);
        let fighting = &mut self.piece(id).fighting;
        (fighting.turn, fighting.is_surprised) = (None, false);
        for mut effect in std::mem::take(&mut self.piece(id).effects) {
            effect.rounds = effect.rounds.map(|it| it.saturating_sub(1));
            self.piece(id).effects.push(effect);
        }
        for effect in self.state.pieces[&id].effects.clone() {
            let shakes_it_off = |(ability, dc)| self.save(id, ability, Some(dc), effect.is_held);
            if effect.rounds == Some(0) || effect.save_ends.is_some_and(shakes_it_off) {
                self.lift(id, |it| *it == effect);
                effect
                    .source
                    .filter(|_| effect.is_held)
                    .into_iter()
                    .for_each(|it| self.end_spent_spell(it, id));
            }
        }
    }

    /// Once it holds nobody but the veiled, who must not be what keeps it going or ends it.
    fn end_spent_spell(&mut self, caster: CreatureId, freed: CreatureId) {
        let counts = |id| !self.state.is_veiled(id) || self.state.is_veiled(caster);
        let mut pieces = self.state.pieces.iter().filter(|it| counts(*it.0));
        let holds = pieces
            .any(|(_, it)| it.effects.iter().any(|it| it.is_held && it.source == Some(caster)));
        if counts(freed) && !holds {
            self.end_concentration(caster);
        }
    }

    pub(super) fn finish_turn(&mut self, id: CreatureId) -> Done {
        require(self.state.pieces[&id].fighting.turn.is_some(), "It is not its turn.")?;
        self.close_turn(id);
        if self.state.combat.is_some_and(|it| it.marker == Some(id)) {
            self.move_marker();
        } else {
            self.say(&[id], "ends its turn");
        }
        Ok(())
    }

    pub(super) fn delay(&mut self, id: CreatureId) -> Done {
        self.state.after_paying(id, Price::Stance)?;
        let fighting = &mut self.piece(id).fighting;
        require(
            fighting.turn.take() == Some(Turn::default()),
            "It can delay only before it has moved or acted.",
        )?;
        fighting.is_delaying = true;
        self.say(&[id], "delays");
        Ok(())
    }

    /// It acts next, and keeps that place.
    pub(super) fn resume(&mut self, id: CreatureId) -> Done {
        require(std::mem::take(&mut self.piece(id).fighting.is_delaying), "It is not delaying.")?;
        let marker = self.state.combat.and_then(|it| it.marker);
        if let Some(ahead) =
            marker.and_then(|marker| self.state.pieces[&marker].fighting.initiative.clone())
        {
            self.piece(id).fighting.initiative =
                Some(Initiative { behind: ahead.behind + 1, ..ahead });
        }
        self.say(&[id], "will act next");
        Ok(())
    }

    pub(super) fn take_stance(
        &mut self,
        id: CreatureId,
        words: &str,
        change: impl FnOnce(&mut Fighting),
    ) -> Done {
        self.pay(id, Price::Stance)?;
        change(&mut self.piece(id).fighting);
        self.say(&[id], words);
        Ok(())
    }

    pub(super) fn help(&mut self, id: CreatureId, target: CreatureId) -> Done {
        self.beside(id, target)?;
        require(
            self.state.pieces[&target].is_foe != self.state.pieces[&id].is_foe,
            "Choose the enemy that an ally is to attack.",
        )?;
        self.pay(id, Price::Stance)?;
        self.come_out(id, &[target]);
        self.piece(id).fighting.helps = Some(target);
        let words = format!("distracts {} for an ally", self.name(target));
        self.say(&[id, target], &words);
        Ok(())
    }

    pub(super) fn ready(&mut self, id: CreatureId, trigger: &str) -> Done {
        let trigger = trigger.trim();
        if !(1..=TRIGGER_CHARACTERS).contains(&trigger.chars().count())
            || trigger.contains(char::is_control)
        {
            return Err(Refusal::invalid(
                "order.trigger",
                format!(
                    "Describe the trigger in one line of 1 to {TRIGGER_CHARACTERS} characters."
                ),
            ));
        }
        self.take_stance(id, "readies an action", |it| it.readied = Some(trigger.to_owned()))?;
        self.confide(id, &format!("waits for this: {}", trigger.trim_end_matches('.')));
        Ok(())
    }

    pub(super) fn trigger(&mut self, id: CreatureId) -> Done {
        require(self.state.pieces[&id].fighting.readied.is_some(), "It has readied nothing.")?;
        self.state.after_paying(id, Price::Reaction)?;
        self.piece(id).fighting.is_triggered = true;
        self.say(&[id], "may take the readied action");
        Ok(())
    }
}
