//! Whom a power reaches.

use std::sync::Arc;

use api::Refusal;

use super::{Done, Play, refuse, require};
use crate::{
    Area, AreaShape, Brush, Condition, CreatureId, Power, Sender, Square, State, grid::Footprint,
};

impl State {
    /// With the veiled, whom an area catches like anyone.
    pub(super) fn caught(
        &self,
        id: CreatureId,
        power: &Power,
        Area { shape, feet }: Area,
        aim: Square,
    ) -> Vec<CreatureId> {
        let (user, squares) = (self.footprint(id), i64::from(feet / 5));
        let origin = if matches!(shape, AreaShape::Sphere | AreaShape::Cube) {
            Footprint::square(aim)
        } else {
            user
        };
        let from = origin.centre();
        let towards = |square: Square| {
            [0, 1].map(|axis| Footprint::square(square).centre()[axis] - from[axis])
        };
        let [aim_x, aim_y] = towards(aim);
        let covers = |square: Square| {
            let [x, y] = towards(square);
            let (ahead, aside) = (x * aim_x + y * aim_y, (x * aim_y - y * aim_x).abs());
            let is_near = user.feet_to(Footprint::square(square)) <= feet;
            match shape {
                AreaShape::Sphere => x * x + y * y <= 4 * squares * squares,
                // An even side has its extra square to the east and south.
                AreaShape::Cube => {
                    [x, y].iter().all(|it| (-(squares - 1) / 2..=squares / 2).contains(&(it / 2)))
                }
                AreaShape::Cone => is_near && ahead > 0 && 2 * aside <= ahead,
                AreaShape::Line => {
                    is_near && ahead > 0 && aside * aside <= aim_x * aim_x + aim_y * aim_y
                }
                AreaShape::Burst => is_near,
            }
        };
        let is_spared = |other: CreatureId| {
            let is_ally = self.pieces[&other].is_foe == self.pieces[&id].is_foe;
            self.pieces[&other].is_dead
                || other == id && origin == user && power.is_harmful()
                || power.spares_allies && is_ally
        };
        let is_hit = |square| covers(square) && self.grid.sees(origin, Footprint::square(square));
        self.pieces
            .keys()
            .copied()
            .filter(|&other| !is_spared(other) && self.footprint(other).squares().any(is_hit))
            .collect()
    }
}

impl Play<'_> {
    /// To a player, a veiled creature answers like one that does not exist.
    fn known(&self, target: CreatureId) -> Done {
        let is_known = |piece| self.by.commands(piece) || !self.state.is_veiled(target);
        let found = self.state.pieces.get(&target).filter(|it| is_known(it));
        require(
            !found.ok_or_else(|| Refusal::not_found("target").at("order.targets"))?.is_dead,
            "The target is dead.",
        )
    }

    fn reaches(&self, id: CreatureId, to: Footprint, most: u16) -> Done {
        let (from, feet) = (self.state.footprint(id), self.state.footprint(id).feet_to(to));
        if feet > most {
            return refuse(format!("That is {feet} ft away, and it reaches {most} ft."));
        }
        require(self.state.grid.sees(from, to), "Something solid is in the way.")
    }

    pub(super) fn beside(&self, id: CreatureId, target: CreatureId) -> Done {
        self.known(target)?;
        require(target != id, "Choose another creature.")?;
        self.reaches(id, self.state.footprint(target), 5)
    }

    pub(super) fn may_harm(&self, id: CreatureId, targets: &[CreatureId]) -> Done {
        require(
            self.state.combat.is_some() || self.by == Sender::Gm,
            "That is for combat, which the GM begins.",
        )?;
        let is_charmer =
            |source: CreatureId| targets.contains(&source) && !self.state.is_veiled(source);
        require(
            !self.state.pieces[&id].sources_of(Condition::Charmed).flatten().any(is_charmer),
            "It cannot harm its charmer.",
        )
    }

    pub(super) fn aim(
        &self,
        id: CreatureId,
        power: &Power,
        targets: &[CreatureId],
        square: Option<Square>,
    ) -> Done<Vec<CreatureId>> {
        let invalid = |field: &str, words: String| Err(Refusal::invalid(field, words));
        let chosen = match (power.area, square) {
            _ if !power.is_automated() => Vec::new(),
            (Some(area @ Area { shape: AreaShape::Burst, .. }), _) => {
                self.state.caught(id, power, area, [0; 2])
            }
            (Some(_), None) => {
                return invalid(
                    "order.square",
                    format!("{} needs a square to aim at.", power.name),
                );
            }
            (Some(area), Some(square)) => {
                self.on_the_map(square)?;
                if matches!(area.shape, AreaShape::Sphere | AreaShape::Cube) {
                    require(
                        self.by == Sender::Gm || !self.state.grid.is_fogged(square),
                        "The GM has not revealed that square.",
                    )?;
                    self.reaches(id, Footprint::square(square), power.farthest())?;
                }
                self.state.caught(id, power, area, square)
            }
            (None, _) if power.farthest() == 0 => vec![id],
            (None, _) if !(1..=power.targets.into()).contains(&targets.len()) => {
                return invalid(
                    "order.targets",
                    format!("{} takes from 1 to {} targets.", power.name, power.targets),
                );
            }
            (None, _) => {
                for (index, &target) in targets.iter().enumerate() {
                    self.known(target)?;
                    require(
                        power.repeats || !targets[..index].contains(&target),
                        "Name each target once.",
                    )?;
                    require(target != id || !power.is_harmful(), "Choose another creature.")?;
                    self.reaches(id, self.state.footprint(target), power.farthest())?;
                }
                targets.to_vec()
            }
        };
        if power.is_harmful() {
            self.may_harm(id, &chosen)?;
        }
        Ok(chosen)
    }

    /// A veiled creature that touches one whom others can see gives itself away. Returns whether it did.
    pub(super) fn come_out(&mut self, id: CreatureId, targets: &[CreatureId]) -> bool {
        let (state, owner) = (&self.state, self.state.pieces[&id].owner);
        let is_known = |it: &CreatureId| {
            !state.is_veiled(*it) || state.pieces[it].owner.is_some_and(|it| Some(it) != owner)
        };
        let is_given_away = state.is_veiled(id) && targets.iter().any(is_known);
        if is_given_away {
            self.piece(id).is_hidden = false;
            for square in self.state.footprint(id).squares() {
                if self.state.grid.is_fogged(square) {
                    Arc::make_mut(&mut self.state.grid).paint(square, Brush::Clear);
                }
            }
            self.say(&[id], "comes out of hiding");
        }
        is_given_away
    }
}
