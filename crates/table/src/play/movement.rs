//! Walking, with the opportunity attacks that it draws; standing up; and doors.

use std::{collections::BTreeMap, sync::Arc};

use api::Refusal;
use pathfinding::prelude::astar;

use super::{Done, Play, Price, refuse, require};
use crate::{
    Condition, CreatureId, Power, Sender, Square, State,
    grid::{Footprint, OPEN_DOOR, ROUGH, SHUT_DOOR},
    state::Effect,
};

const WAYS: [Square; 8] = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]];
/// A step's cost is its feet in these, and one more for a diagonal, so that the straighter way is taken.
const GRAIN: u32 = 1_000;

/// The table as one creature finds it. The veiled are not in its way, or a refusal would betray them.
pub(super) struct Terrain<'a> {
    state: &'a State,
    span: i16,
    /// With whether they bar the way, or only slow it.
    taken: BTreeMap<Square, bool>,
    shuns_fog: bool,
    /// Crawling and dragging.
    burden: u32,
    feared: Vec<Footprint>,
}

impl<'a> Terrain<'a> {
    pub fn of(state: &'a State, id: CreatureId, shuns_fog: bool) -> Self {
        let (piece, size) = (&state.pieces[&id], state.sheets[&id].size);
        let mut taken = BTreeMap::new();
        for (other, it) in state.in_play().filter(|&(other, _)| other != id) {
            let bars = it.is_foe != piece.is_foe
                && (state.sheets[&other].size as u8).abs_diff(size as u8) < 2;
            taken.extend(state.footprint(other).squares().map(|square| (square, bars)));
        }
        let drags = state.held_by(id).any(|held| state.sheets[&held].size as u8 + 2 > size as u8);
        let feared =
            piece.sources_of(Condition::Frightened).flatten().filter(|&it| !state.is_veiled(it));
        Self {
            state,
            span: size.span(),
            taken,
            shuns_fog,
            burden: 5 * (u32::from(piece.has(Condition::Prone)) + u32::from(drags)),
            feared: feared.map(|it| state.footprint(it)).collect(),
        }
    }

    pub fn at(&self, at: Square) -> Footprint {
        Footprint { at, span: self.span }
    }

    fn is_open(&self, at: Square) -> bool {
        let grid = &self.state.grid;
        self.at(at).squares().all(|it| grid.is_open(it) && !(self.shuns_fog && grid.is_fogged(it)))
    }

    pub fn is_free(&self, at: Square) -> bool {
        self.is_open(at) && self.at(at).squares().all(|it| !self.taken.contains_key(&it))
    }

    fn feet(&self, from: Square, to: Square) -> Option<u32> {
        let cuts_a_corner = from[0] != to[0]
            && from[1] != to[1]
            && !(self.is_open([from[0], to[1]]) && self.is_open([to[0], from[1]]));
        let is_nearer =
            |fear: &Footprint| self.at(to).feet_to(*fear) < self.at(from).feet_to(*fear);
        if !self.is_open(to) || cuts_a_corner || self.feared.iter().any(is_nearer) {
            return None;
        }
        let mut is_slow = false;
        for square in self.at(to).squares() {
            is_slow |= match self.taken.get(&square) {
                Some(true) => return None,
                Some(false) => true,
                None => self.state.grid.ground(square) == ROUGH,
            };
        }
        Some(5 + 5 * u32::from(is_slow) + self.burden)
    }

    /// To the nearest free square within `feet` of `goal` that `suits`: each square after the first, with its feet.
    pub fn way(
        &self,
        from: Square,
        (goal, feet): (Footprint, u16),
        suits: impl Fn(Square) -> bool,
    ) -> Option<Vec<(Square, u16)>> {
        let next = |&at: &Square| {
            WAYS.into_iter().filter_map(move |[x, y]| {
                let to = [at[0] + x, at[1] + y];
                Some((to, self.feet(at, to)? * GRAIN + u32::from(x != 0 && y != 0)))
            })
        };
        let left = |&at: &Square| u32::from(self.at(at).feet_to(goal).saturating_sub(feet)) * GRAIN;
        let (path, _) = astar(&from, next, left, |at| {
            left(at) == 0 && (*at == from || self.is_free(*at)) && suits(*at)
        })?;
        path.windows(2).map(|pair| Some((pair[1], self.feet(pair[0], pair[1])? as u16))).collect()
    }
}

impl State {
    pub(crate) fn held_by(&self, id: CreatureId) -> impl Iterator<Item = CreatureId> {
        let is_held = move |piece: &crate::Piece| {
            piece.sources_of(Condition::Grappled).any(|it| it == Some(id))
        };
        self.pieces.iter().filter(move |(_, piece)| is_held(piece)).map(|(&held, _)| held)
    }

    /// Its hardest that it can always use.
    pub(crate) fn melee_weapon(&self, id: CreatureId) -> Option<Power> {
        let powers = self.sheets[&id].all_powers().into_iter();
        let is_usable =
            |it: &Power| it.is_weapon() && it.reach > 0 && it.recharge.or(it.per_day).is_none();
        powers.filter(is_usable).rev().max_by_key(Power::mean_damage)
    }
}

impl Play<'_> {
    pub(super) fn walk(&mut self, id: CreatureId, to: Square) -> Done {
        self.on_the_map(to)?;
        self.state.after_paying(id, Price::Feet(0))?;
        let (from, terrain) =
            (self.state.pieces[&id].at, Terrain::of(&self.state, id, self.by.is_guest()));
        require(
            !(terrain.shuns_fog && self.state.grid.is_fogged(to)),
            "The GM has not revealed that square.",
        )?;
        require(to != from, "It is there already.")?;
        require(terrain.is_free(to), "There is no room on that square.")?;
        let Some(way) = terrain.way(from, (Footprint::square(to), 0), |at| at == to) else {
            return refuse("There is no way there.");
        };
        self.follow(id, &way)
    }

    /// It pays for the whole way, even if an opportunity attack stops it.
    pub(super) fn follow(&mut self, id: CreatureId, way: &[(Square, u16)]) -> Done {
        self.pay(id, Price::Feet(way.iter().map(|it| it.1).fold(0, u16::saturating_add)))?;
        let (was_seen, mut feet) = (!self.state.is_veiled(id), 0);
        let held = Vec::from_iter(self.state.held_by(id));
        for &(to, cost) in way {
            self.draw_attacks(id, to, &held);
            if self.state.pieces[&id].is_dead || self.state.pieces[&id].speed(&self.sheet(id)) == 0
            {
                break;
            }
            let from = std::mem::replace(&mut self.piece(id).at, to);
            feet += cost;
            for &held in &held {
                let beside = self.free_square_near(from, self.sheet(held).size.span(), Some(held));
                beside.into_iter().for_each(|at| self.piece(held).at = at);
            }
        }
        // Those who watch a creature come out of the fog learn nothing of how far it came.
        if self.is_arranging(id) {
            self.confide(id, "moves");
        } else if !was_seen && !self.state.is_veiled(id) {
            self.say(&[id], "comes into view");
        } else if feet > 0 {
            self.say_amount(&[id], &format!("moves {feet} ft"), "moves");
        }
        Ok(())
    }

    fn draw_attacks(&mut self, id: CreatureId, to: Square, dragged: &[CreatureId]) {
        let (mover, here) = (&self.state.pieces[&id], self.state.footprint(id));
        let is_safe = mover.fighting.turn.as_ref().is_some_and(|it| it.has_disengaged)
            || mover.has(Condition::Invisible);
        if is_safe || self.state.combat.is_none() || self.state.is_veiled(id) {
            return;
        }
        let is_left = |other: CreatureId, reach: u16| {
            let there = self.state.footprint(other);
            here.feet_to(there) <= reach && Footprint { at: to, ..here }.feet_to(there) > reach
        };
        let is_watching = |&(other, it): &(CreatureId, &crate::Piece)| {
            it.is_foe != mover.is_foe
                && !it.spares_fleers
                && !it.has(Condition::Blinded)
                && !dragged.contains(&other)
                && here.feet_to(self.state.footprint(other)) <= self.longest_reach(other)
                && !it.sources_of(Condition::Charmed).any(|it| it == Some(id))
                && self.state.sees(other, id)
        };
        let armed = self
            .state
            .in_play()
            .filter(is_watching)
            .filter_map(|(other, _)| Some((other, self.state.melee_weapon(other)?)));
        for (other, weapon) in
            Vec::from_iter(armed.filter(|(other, weapon)| is_left(*other, weapon.reach)))
        {
            if self.state.pieces[&id].hit_points > 0 && self.pay(other, Price::Reaction).is_ok() {
                self.say(&[other], "takes an opportunity attack");
                self.resolve(other, &weapon, &[id], false);
            }
        }
    }

    pub(super) fn stand(&mut self, id: CreatureId) -> Done {
        require(self.state.pieces[&id].has(Condition::Prone), "It is not prone.")?;
        self.pay(id, Price::Feet(self.state.pieces[&id].speed(&self.sheet(id)) / 2))?;
        self.piece(id).effects.retain(|it| it.condition != Condition::Prone);
        self.say(&[id], "stands up");
        Ok(())
    }

    pub(super) fn drop_prone(&mut self, id: CreatureId) -> Done {
        require(!self.state.pieces[&id].has(Condition::Prone), "It is prone already.")?;
        self.pay(id, Price::Free)?;
        self.afflict(id, Effect::plain(Condition::Prone));
        Ok(())
    }

    pub(super) fn work_door(&mut self, creature: Option<CreatureId>, square: Square) -> Done {
        self.on_the_map(square)?;
        let (ground, is_fogged) =
            (self.state.grid.ground(square), self.state.grid.is_fogged(square));
        let is_known = self.by == Sender::Gm || !is_fogged;
        require(is_known && matches!(ground, OPEN_DOOR | SHUT_DOOR), "There is no door there.")?;
        if self.by != Sender::Gm {
            let id = self.own(creature)?;
            require(
                self.state.footprint(id).feet_to(Footprint::square(square)) <= 5,
                "It must be beside the door.",
            )?;
            require(!self.state.pieces[&id].is_incapacitated(), "It is incapacitated.")?;
            self.pay(id, Price::Free)?;
        }
        let is_in_it = |(id, _)| self.state.footprint(id).feet_to(Footprint::square(square)) == 0;
        require(
            ground == SHUT_DOOR || !self.state.in_play().any(is_in_it),
            "Someone is in the doorway.",
        )?;
        let (ground, words) = if ground == SHUT_DOOR {
            (OPEN_DOOR, "A door opens")
        } else {
            (SHUT_DOOR, "A door shuts")
        };
        Arc::make_mut(&mut self.state.grid).set_ground(square, ground);
        if is_fogged {
            self.note_for_gm(format!("{words} in the fog."))
        } else {
            self.say(&[], words)
        };
        Ok(())
    }

    pub(super) fn on_the_map(&self, square: Square) -> Done {
        let words = || Refusal::invalid("order.square", "That square is not on the map.");
        self.state.grid.holds(square).then_some(()).ok_or_else(words)
    }
}
