//! A creature that plays itself: it heals the fallen, or closes with the nearest enemy and hits it
//! as hard as it can. It gives the same orders as a person, and knows nothing of the veiled.

use std::cmp::Reverse;

use terms::ResidentId;

use super::{Play, Price, movement::Terrain};
use crate::{AreaShape, Condition, CreatureId, Order, Power, Square, State};

/// More than any turn holds, so that no fault can make one endless.
const MOST_DEEDS: usize = 12;

impl State {
    /// One who is veiled lies in wait for the GM.
    pub(crate) fn next_to_play_itself(&self) -> Option<CreatureId> {
        let marker = self.combat?.marker;
        let due = self.in_play().filter(|(_, it)| it.plays_itself && it.fighting.turn.is_some());
        let due = due.filter(|(_, it)| !self.has_agent(it));
        due.map(|it| it.0).min_by_key(|&id| Some(id) == marker)
    }

    pub(crate) fn has_agent(&self, piece: &crate::Piece) -> bool {
        piece.left_to().is_some_and(|resident| self.seated.contains(&resident))
    }

    /// The one that a resident's agent would play: whichever has a turn, or else one that lives.
    pub fn creature_of(&self, resident: ResidentId) -> Option<CreatureId> {
        let own = self.pieces.iter().filter(|(_, it)| it.left_to() == Some(resident));
        own.max_by_key(|(_, it)| (it.fighting.turn.is_some(), !it.is_dead)).map(|it| *it.0)
    }

    /// Tells this turn of theirs from any other.
    pub fn turn_of(&self, resident: ResidentId) -> Option<u32> {
        let own = self.creature_of(resident).filter(|&id| !self.is_veiled(id))?;
        self.pieces[&own].fighting.turn.as_ref().and(self.combat).map(|combat| combat.turns)
    }

    fn usable(&self, id: CreatureId, powers: &[Power]) -> Vec<Power> {
        let is_usable = |it: &&Power| {
            it.cost <= crate::ActionCost::Bonus
                && self.pieces[&id].lacks(&self.sheets[&id], it).is_none()
                && self.after_paying(id, Price::Power(it)).is_ok()
        };
        powers.iter().filter(is_usable).cloned().collect()
    }

    fn nearest(
        &self,
        id: CreatureId,
        wanted: impl Fn(&crate::Piece) -> bool,
    ) -> Option<CreatureId> {
        let others = self.in_play().filter(|&(other, it)| other != id && wanted(it));
        others
            .min_by_key(|&(other, it)| (self.feet_between(id, other), it.hit_points))
            .map(|it| it.0)
    }
}

impl Play<'_> {
    pub fn play_turn(&mut self, id: CreatureId) {
        if self.state.pieces[&id].has(Condition::Prone) {
            self.attempt(id, &Order::Stand {});
        }
        let (powers, is_foe) = (self.sheet(id).all_powers(), self.state.pieces[&id].is_foe);
        for _ in 0..MOST_DEEDS {
            let usable = self.state.usable(id, &powers);
            let fallen = self.state.nearest(id, |it| it.is_foe == is_foe && it.hit_points == 0);
            let enemy = self.state.nearest(id, |it| it.is_foe != is_foe && it.hit_points > 0);
            let cures = Vec::from_iter(
                usable
                    .iter()
                    .filter(|it| it.healing.is_some() && it.farthest() > 0)
                    .map(|it| (i32::from(it.farthest()), it)),
            );
            let harms = Vec::from_iter(
                usable
                    .iter()
                    .filter(|it| it.is_harmful())
                    .filter_map(|it| Some((self.worth(id, it, enemy?)?, it))),
            );
            let has_acted = [(fallen, cures), (enemy, harms)]
                .into_iter()
                .any(|(target, ways)| target.is_some_and(|it| self.try_best(id, it, ways)));
            if !has_acted {
                if let Some(enemy) = enemy
                    .filter(|&it| self.state.feet_between(id, it) > 5 || !self.state.sees(id, it))
                {
                    self.close_in(id, enemy);
                }
                break;
            }
        }
        _ = self.finish_turn(id);
    }

    /// `None` for an area that would catch a friend.
    fn worth(&self, id: CreatureId, power: &Power, enemy: CreatureId) -> Option<i32> {
        let (state, sheet) = (&self.state, &self.state.sheets[&id]);
        let swings = if sheet.multiattack.iter().any(|it| it.eq_ignore_ascii_case(&power.name)) {
            sheet.multiattack.len()
        } else {
            1
        };
        let bonus = power.ability.map_or(0, |it| sheet.modifier(it));
        let each = (power.mean_damage() + bonus).max(1)
            * if power.repeats { power.targets.into() } else { swings as i32 };
        let Some(area) = power.area else {
            let is_crowded =
                power.reach == 0 && power.attack.is_some() && state.feet_between(id, enemy) <= 5;
            return Some(if is_crowded { each } else { 2 * each });
        };
        let caught = Vec::from_iter(
            state
                .caught(id, power, area, state.pieces[&enemy].at)
                .into_iter()
                .filter(|&it| !state.is_veiled(it)),
        );
        let is_clean = caught.iter().all(|it| state.pieces[it].is_foe != state.pieces[&id].is_foe);
        (is_clean && !caught.is_empty()).then_some(2 * each * caught.len() as i32)
    }

    fn try_best(
        &mut self,
        id: CreatureId,
        target: CreatureId,
        mut ways: Vec<(i32, &Power)>,
    ) -> bool {
        ways.sort_by_key(|it| Reverse(it.0));
        ways.into_iter().any(|(_, power)| {
            let reach = match power.area {
                Some(area) if !matches!(area.shape, AreaShape::Sphere | AreaShape::Cube) => {
                    area.feet
                }
                _ => power.reach.max(power.range),
            };
            let is_far = self.state.feet_between(id, target)
                > reach.saturating_add(self.state.pieces[&id].feet_left(&self.sheet(id)));
            let Some(way) = (!is_far).then(|| self.way_to(id, target, reach)).flatten() else {
                return false;
            };
            let targets = vec![target; if power.repeats { power.targets.into() } else { 1 }];
            (way.is_empty() || self.follow(id, &way).is_ok())
                && self.attempt(
                    id,
                    &Order::used(&power.name, &targets, Some(self.state.pieces[&target].at)),
                )
        })
    }

    fn way_to(&self, id: CreatureId, target: CreatureId, reach: u16) -> Option<Vec<(Square, u16)>> {
        let (terrain, goal) = (Terrain::of(&self.state, id, true), self.state.footprint(target));
        terrain.way(self.state.pieces[&id].at, (goal, reach), |at| {
            self.state.grid.sees(terrain.at(at), goal)
        })
    }

    /// As far as it can, with a dash if it has done nothing else.
    fn close_in(&mut self, id: CreatureId, enemy: CreatureId) {
        let Some(mut way) = self.way_to(id, enemy, 5) else { return };
        if self.state.pieces[&id].speed(&self.sheet(id)) == 0 || !self.attempt(id, &Order::Dash {})
        {
            return;
        }
        let (terrain, left) =
            (Terrain::of(&self.state, id, true), self.state.pieces[&id].feet_left(&self.sheet(id)));
        while way.last().is_some_and(|last| !terrain.is_free(last.0))
            || way.iter().map(|it| it.1).sum::<u16>() > left
        {
            way.pop();
        }
        _ = self.follow(id, &way);
    }

    /// Its orders are refused before they change anything.
    fn attempt(&mut self, id: CreatureId, order: &Order) -> bool {
        self.act(id, order).is_ok()
    }
}
