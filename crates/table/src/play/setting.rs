//! The map, who is put on it, and rests.

use std::sync::Arc;

use api::{Code, Refusal};
use terms::Keyword;

use super::{Done, Play, refuse, require};
use crate::{
    Ability, Arrival, Brush, Condition, CreatureId, Grid, Piece, Sender, Square, grid::Footprint,
};

const MOST_CREATURES: usize = 100;
/// The stream that ids are drawn from, which is no creature's.
const NOBODY: CreatureId = 0;

impl Play<'_> {
    pub(super) fn paint(&mut self, brush: Brush, from: Square, to: Square) -> Done {
        self.on_the_map(from)?;
        self.on_the_map(to)?;
        let between = |axis: usize| from[axis].min(to[axis])..=from[axis].max(to[axis]);
        let grid = Arc::make_mut(&mut self.state.grid);
        between(1).for_each(|y| between(0).for_each(|x| grid.paint([x, y], brush)));
        self.note_for_gm(format!("The GM paints the map: {}.", brush.label().to_lowercase()));
        Ok(())
    }

    pub(super) fn resize(&mut self, size: [i16; 2]) -> Done {
        let (least, most) = Grid::SIDES.into_inner();
        if let Some((field, _)) = ["order.width", "order.height"]
            .into_iter()
            .zip(size)
            .find(|it| !Grid::SIDES.contains(&it.1))
        {
            return Err(Refusal::invalid(
                field,
                format!("A side is from {least} to {most} squares."),
            ));
        }
        Arc::make_mut(&mut self.state.grid).size = size;
        let is_on_it = |&id: &CreatureId| {
            self.state.footprint(id).squares().all(|it| self.state.grid.holds(it))
        };
        require(
            self.state.pieces.keys().all(is_on_it),
            "A creature would be off the map. Move it first.",
        )?;
        self.note_for_gm(format!("The map is {} by {}.", size[0], size[1]));
        Ok(())
    }

    /// `mover` is left out of account, and so are the veiled unless there is no mover.
    pub(super) fn free_square_near(
        &self,
        near: Square,
        span: i16,
        mover: Option<CreatureId>,
    ) -> Option<Square> {
        let state = &self.state;
        let is_in_the_way = |id: &CreatureId| {
            mover.is_none_or(|it| it != *id && !state.is_veiled(*id)) && !state.pieces[id].is_dead
        };
        let others = Vec::from_iter(
            state.pieces.keys().filter(|id| is_in_the_way(id)).map(|&id| state.footprint(id)),
        );
        let fits = |&at: &Square| {
            let place = Footprint { at, span };
            let is_known = |square| self.by == Sender::Gm || !state.grid.is_fogged(square);
            place.squares().all(|it| state.grid.is_open(it) && is_known(it))
                && others.iter().all(|&other| place.feet_to(other) > 0)
        };
        let mut squares = Vec::from_iter(state.grid.squares());
        squares.sort_by_key(|at| (at[0] - near[0]).pow(2) + (at[1] - near[1]).pow(2));
        squares.into_iter().find(fits)
    }

    pub(super) fn add(&mut self, arrival: &Arrival) -> Done {
        let &Arrival { ref sheets, near, is_hidden, plays_itself, owner, resident } = arrival;
        if let Sender::Player(me) = self.by {
            let is_own =
                sheets.len() == 1 && sheets[0].level > 0 && owner == Some(me) && !is_hidden;
            require(
                is_own && self.state.combat.is_none(),
                "A player brings one character, outside combat.",
            )?;
            require(
                self.state.pieces.values().all(|it| it.owner != owner || it.is_dead),
                "You have a character here. The GM can give you more.",
            )?;
        }
        // A player has as much room again, or a refusal would tell how many are hidden.
        let room = if self.by == Sender::Gm { MOST_CREATURES } else { 2 * MOST_CREATURES };
        if self.state.pieces.len() + sheets.len() > room {
            return Err(Refusal::new(
                Code::LimitReached,
                format!("A table holds at most {MOST_CREATURES} creatures."),
            ));
        }
        near.map_or(Ok(()), |near| self.on_the_map(near))?;
        for sheet in sheets {
            sheet.check()?;
            let (is_foe, [width, height]) =
                (sheet.level == 0 && owner.is_none(), self.state.grid.size);
            let near = near.unwrap_or([width * if is_foe { 3 } else { 1 } / 4, height / 2]);
            let Some(at) =
                self.free_square_near(near, sheet.size.span(), (!is_hidden).then_some(NOBODY))
            else {
                return refuse(format!("There is no room on the map for {}.", sheet.name));
            };
            let mut id = self.roller.roll(NOBODY, 1 << 30);
            while self.state.pieces.contains_key(&id) {
                id += 1;
            }
            let namesakes = self.state.sheets.iter().filter(|(_, it)| it.name == sheet.name);
            let letter = namesakes
                .map(|(other, _)| self.state.pieces[other].letter.saturating_add(1))
                .max()
                .unwrap_or(0);
            let piece = Piece {
                at,
                is_foe,
                owner,
                resident,
                is_hidden,
                plays_itself,
                letter,
                hit_points: sheet.hit_points,
                ..Piece::default()
            };
            self.state.pieces.insert(id, piece);
            self.state.sheets.insert(id, Arc::new(sheet.clone()));
            self.confide(id, "is put on the table");
            if self.state.combat.is_some() {
                self.roll_initiative(id);
            }
        }
        Ok(())
    }

    pub(super) fn rest(&mut self, is_long: bool) -> Done {
        require(self.state.combat.is_none(), "End the combat first.")?;
        self.say(
            &[],
            if is_long { "The party takes a long rest" } else { "The party takes a short rest" },
        );
        let resting =
            self.state.pieces.iter().filter(|(_, it)| !it.is_foe && !it.is_dead && !it.is_dying());
        for id in Vec::from_iter(resting.map(|it| *it.0)) {
            self.end_concentration(id);
            self.lift(id, |it| it.rounds.is_some() || it.save_ends.is_some());
            let (sheet, piece) = (self.sheet(id), self.piece(id));
            piece.uses_spent.retain(|name, _| {
                !is_long && sheet.powers.iter().any(|it| it.name == *name && it.per_day.is_some())
            });
            piece.is_resting = !is_long;
            // A long rest does nothing more for someone who began it with no hit points.
            if piece.hit_points == 0 {
                self.heal(id, 1);
            } else if is_long {
                (piece.exhaustion, piece.temporary, piece.slots_spent) =
                    (piece.exhaustion.saturating_sub(1), 0, [0; 9]);
                piece.hit_dice_spent =
                    piece.hit_dice_spent.saturating_sub((sheet.level / 2).max(1));
                piece.hit_points = piece.most_hit_points(&sheet);
                piece.effects.retain(|it| it.condition != Condition::Prone);
            }
        }
        Ok(())
    }

    pub(super) fn spend_hit_die(&mut self, id: CreatureId) -> Done {
        let (sheet, piece) = (self.sheet(id), self.piece(id));
        require(
            piece.is_resting && !piece.is_dead,
            "Hit dice are spent after a short rest, which the GM calls.",
        )?;
        require(piece.hit_dice_spent < sheet.level, "It has no hit die left.")?;
        piece.hit_dice_spent += 1;
        let amount = self.roller.roll(id, sheet.hit_die.into()) as i32
            + sheet.modifier(Ability::Constitution);
        self.say(&[id], "spends a hit die");
        self.heal(id, amount);
        Ok(())
    }
}
