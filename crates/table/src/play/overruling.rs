//! The GM's word on one creature.

use std::sync::Arc;

use api::{AccountId, Refusal};
use terms::Keyword;

use super::{Done, Play, require};
use crate::{
    CreatureId, DamageType, Edge, Overrule, RollKind, Sheet, TableSide,
    grid::Footprint,
    state::{Effect, Turn},
};

const DEADLY_EXHAUSTION: u8 = 6;

impl Play<'_> {
    pub(super) fn overrule(&mut self, id: CreatureId, ruling: &Overrule) -> Done {
        if *ruling == Overrule::default() {
            return Err(Refusal::invalid("order", "Say what is to change."));
        }
        // Hiding comes first and revealing last, so that nothing else in the same breath is seen.
        if ruling.hidden == Some(true) {
            self.piece(id).is_hidden = true;
            self.confide(id, "is hidden");
        }
        self.overrule_body(id, ruling)?;
        self.overrule_standing(id, ruling)?;
        if ruling.hidden == Some(false) && std::mem::take(&mut self.piece(id).is_hidden) {
            self.say(&[id], "is revealed");
        }
        Ok(())
    }

    fn overrule_body(&mut self, id: CreatureId, ruling: &Overrule) -> Done {
        let sheet = self.sheet(id);
        if let Some(level) = ruling.exhaustion {
            if level > DEADLY_EXHAUSTION {
                return Err(Refusal::invalid(
                    "order.exhaustion",
                    format!("Exhaustion is from 0 to {DEADLY_EXHAUSTION}."),
                ));
            }
            let piece = self.piece(id);
            piece.exhaustion = level;
            piece.hit_points = piece.hit_points.min(piece.most_hit_points(&sheet));
            self.confide(id, &format!("has exhaustion {level}"));
            if level == DEADLY_EXHAUSTION {
                self.die(id);
            }
        }
        let most = self.state.pieces[&id].most_hit_points(&sheet);
        match ruling.hit_points {
            None => {}
            Some(points) if points > most => {
                return Err(Refusal::invalid(
                    "order.hit_points",
                    format!("It has at most {most} hit points. Edit its sheet for more."),
                ));
            }
            Some(0) if sheet.level == 0 => self.die(id),
            Some(0) => self.fall(id),
            Some(points) => {
                let piece = self.piece(id);
                let was_down = piece.hit_points == 0;
                (piece.hit_points, piece.is_dead, piece.is_stable, piece.death_saves) =
                    (points, false, false, [0; 2]);
                self.confide(id, &format!("has {points} hit points"));
                if was_down {
                    self.say(&[id], "comes round");
                }
            }
        }
        if let Some(points) = ruling.temporary {
            self.piece(id).temporary = points;
            self.confide(id, &format!("has {points} temporary hit points"));
        }
        if let Some(dice) = &ruling.damage {
            let amount = dice.roll(self.roller, id, 1).max(0);
            self.hurt(
                id,
                &[(ruling.damage_type.unwrap_or(DamageType::Force), amount)],
                false,
                false,
            );
        }
        if let Some(dice) = &ruling.healing {
            let amount = dice.roll(self.roller, id, 1);
            self.heal(id, amount);
        }
        self.lift(id, |it| Some(it.condition) == ruling.remove_condition);
        if let Some(condition) = ruling.add_condition {
            self.piece(id).effects.retain(|it| *it != Effect::plain(condition));
            self.piece(id).effects.push(Effect::plain(condition));
            self.say(&[id], &format!("is {}", condition.key()));
        }
        Ok(())
    }

    fn overrule_standing(&mut self, id: CreatureId, ruling: &Overrule) -> Done {
        if let Some(at) = ruling.square {
            self.on_the_map(at)?;
            self.on_the_map(at.map(|it| it + self.sheet(id).size.span() - 1))?;
            let is_open = Footprint { at, ..self.state.footprint(id) }
                .squares()
                .all(|it| self.state.grid.is_open(it));
            require(is_open, "There is no room on that square.")?;
            self.piece(id).at = at;
            self.say_unless_arranging(id, "is moved by the GM");
        }
        if let Some(total) = ruling.initiative {
            require(self.state.combat.is_some(), "Initiative is rolled when combat begins.")?;
            let has_marker = self.state.combat.is_some_and(|it| it.marker == Some(id));
            let fighting = &mut self.piece(id).fighting;
            fighting.former_place =
                fighting.former_place.take().or(fighting.initiative.clone()).filter(|_| has_marker);
            self.set_initiative(id, total);
            self.say_amount(&[id], &format!("now has initiative {total}"), "has a new initiative");
        }
        if let Some(is_surprised) = ruling.surprised {
            require(
                !is_surprised || self.is_yet_to_act(id),
                "Surprise is for the first round, before the creature's turn has ended.",
            )?;
            self.piece(id).fighting.is_surprised = is_surprised;
            self.note_for_gm(format!(
                "{} is {}surprised.",
                self.state.name(id),
                if is_surprised { "" } else { "not " }
            ));
        }
        if let Some(is_inspired) = ruling.inspired {
            (self.piece(id).is_inspired, self.piece(id).inspired_for) = (is_inspired, None);
            self.say(&[id], if is_inspired { "gains inspiration" } else { "loses inspiration" });
        }
        if let Some(edge) = ruling.edge {
            let kind = ruling.edge_on.unwrap_or(RollKind::Attack);
            self.piece(id).edge = (edge != Edge::Even).then_some((kind, edge));
            self.confide(
                id,
                &format!("has this on its next {}: {}", kind.key(), edge.label().to_lowercase()),
            );
        }
        if let Some(side) = ruling.side {
            self.piece(id).is_foe = side == TableSide::Foe;
            self.confide(id, &format!("sides with {}", side.label().to_lowercase()));
        }
        if let Some(owner) = ruling.owner {
            let piece = self.piece(id);
            piece.owner = (owner > 0).then_some(AccountId(owner));
            piece.plays_itself &= owner == 0;
            self.confide(id, if owner > 0 { "is given to a player" } else { "is the GM's" });
        }
        if let Some(plays_itself) = ruling.plays_itself {
            self.piece(id).plays_itself = plays_itself;
            self.confide(id, if plays_itself { "plays itself" } else { "waits for orders" });
        }
        if ruling.refresh {
            let piece = self.piece(id);
            (
                piece.uses_spent,
                piece.slots_spent,
                piece.fighting.has_reacted,
                piece.fighting.legendary_spent,
            ) = Default::default();
            piece.fighting.turn.iter_mut().for_each(|turn| *turn = Turn::default());
            self.confide(id, "has its actions and powers back");
        }
        Ok(())
    }

    fn is_yet_to_act(&self, id: CreatureId) -> bool {
        let Some(combat) = self.state.combat else { return true };
        let is_to_come = || {
            self.state
                .order()
                .into_iter()
                .skip_while(|&it| Some(it) != combat.marker)
                .any(|it| it == id)
        };
        combat.round <= 1 && (self.state.pieces[&id].fighting.turn.is_some() || is_to_come())
    }

    pub(super) fn rewrite(&mut self, id: CreatureId, sheet: &Sheet) -> Done {
        sheet.check()?;
        let (before, at) = (self.sheet(id), self.state.pieces[&id].at);
        require(
            self.state.grid.holds(at.map(|it| it + sheet.size.span() - 1)),
            "At that size it would hang over the map's edge.",
        )?;
        self.state.sheets.insert(id, Arc::new(sheet.clone()));
        let piece = self.piece(id);
        let is_whole = piece.hit_points == piece.most_hit_points(&before);
        piece.hit_points =
            if is_whole { u16::MAX } else { piece.hit_points }.min(piece.most_hit_points(sheet));
        piece.number *= u16::from(before.name == sheet.name);
        self.confide(id, "has a new sheet");
        Ok(())
    }

    pub(super) fn remove(&mut self, id: CreatureId) {
        self.end_concentration(id);
        _ = self.let_go(id);
        self.say_unless_arranging(id, "leaves the table");
        if self.is_arranging(id) {
            self.give_up_number(id);
        }
        self.piece(id).is_dead = true;
        self.move_marker_if_stuck();
        self.state.pieces.remove(&id);
        self.state.sheets.remove(&id);
        for piece in self.state.pieces.values_mut() {
            piece.effects.iter_mut().for_each(|effect| _ = effect.source.take_if(|it| *it == id));
            piece.fighting.helps.take_if(|it| *it == id);
        }
    }
}
