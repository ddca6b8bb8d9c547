//! Where to stand in a fight.

use terms::{CombatRole, Point};

use super::{Companion, Order, Outlook, Stance, hazards::Hazards};
use crate::{Heading, Length, fight::Actor};

const HEALING_DISTANCE: Length = Length::metres(28);
const SHOOTING_DISTANCE: Length = Length::metres(24);
/// Those who fight from afar keep at least this far off, out of the way of the melee.
const STANDOFF: Length = Length::metres(10);
/// And this far from each other, so that what is aimed at one does not take two.
const ELBOW_ROOM: Length = Length::metres(5);
const AT_SPOT: Length = Length(70);

impl Companion {
    pub(super) fn take_position(&mut self, outlook: &Outlook<'_>) -> Stance {
        let (hazards, here) = (Hazards::seen_in(outlook), outlook.me.position);
        if let Some((centre, radius)) = hazards.huddle.filter(|&(centre, _)| hazards.spare(centre))
        {
            return if Length(radius.0 / 2).spans(here, centre) {
                Stance::Hold
            } else {
                Stance::Hurry(centre)
            };
        }
        if !hazards.spare(here) {
            let anchor = outlook.focus.map_or(here, |focus| focus.position);
            self.refuge = self
                .refuge
                .filter(|&refuge| hazards.spare(refuge))
                .or_else(|| hazards.refuge(anchor));
            return self.refuge.map_or(Stance::Stand, Stance::Hurry);
        }
        self.refuge = None;
        if self.order == Order::Wait {
            return Stance::Hold;
        }
        let wanted = match (outlook.role, outlook.focus) {
            (CombatRole::Healer, _) => outlook.healers_place(),
            (_, None) => Stance::Stand,
            (CombatRole::Tank, Some(focus)) => outlook.tanks_place(focus, &hazards),
            (_, Some(focus)) if outlook.fights_at_close_quarters() => {
                outlook.flank(focus, &hazards)
            }
            (_, Some(focus)) => outlook.shooting_place(focus),
        };
        match wanted {
            Stance::Approach(goal) | Stance::Hurry(goal) if !hazards.is_empty() => {
                outlook.skirt(goal, &hazards).map_or(Stance::Hold, |way| wanted.toward(way))
            }
            _ => wanted,
        }
    }
}

impl Stance {
    fn toward(self, goal: Point) -> Self {
        if matches!(self, Self::Hurry(_)) { Self::Hurry(goal) } else { Self::Approach(goal) }
    }
}

impl Outlook<'_> {
    fn commands(&self, other: &Actor, range: Length) -> bool {
        self.me.is_within(range, other) && self.map.is_clear(self.me.position, other.position)
    }

    /// The next safe point on the way to `goal`, going round a hazard if the goal itself is safe.
    fn skirt(&self, goal: Point, hazards: &Hazards<'_>) -> Option<Point> {
        let here = self.me.position;
        let straight = Heading::between(here, self.map.next_stop(here, goal)?)?;
        let turns: &[u8] = if hazards.spare(goal) { &[0, 32, 224, 60, 196] } else { &[0] };
        let stride = Length((here.distance(goal) as i32).min(160));
        turns
            .iter()
            .map(|&turn| straight.turned(turn).step(here, stride))
            .find(|&step| hazards.spare(step) && self.map.is_clear(here, step))
    }

    fn healers_place(&self) -> Stance {
        let members = self.fight.members().iter().filter(|member| member.is_alive());
        let neediest = members.min_by_key(|member| {
            member.health_percent() - if member.role() == Some(CombatRole::Tank) { 20 } else { 0 }
        });
        match (neediest, self.focus) {
            (Some(patient), _) if !self.commands(patient, HEALING_DISTANCE) => {
                Stance::Hurry(patient.position)
            }
            (_, Some(focus)) if neediest.is_some_and(|patient| patient.health_percent() > 85) => {
                self.shooting_place(focus)
            }
            _ => Stance::Stand,
        }
    }

    fn tanks_place(&self, focus: &Actor, hazards: &Hazards<'_>) -> Stance {
        let here = self.me.position;
        if let Some((centre, radius)) = hazards.boon.filter(|_| focus.target == Some(self.me.id)) {
            // The enemy follows at arm's length, so the tank has to go that much past the edge.
            let far = radius + focus.bulk + focus.bulk + Length::metres(6);
            let spots = (0..16).map(|spoke| Heading(spoke * 16).step(centre, far));
            let open = spots.filter(|&spot| self.map.is_clear(centre, spot) && hazards.spare(spot));
            return open
                .min_by_key(|spot| spot.distance_squared(here))
                .filter(|&spot| !AT_SPOT.spans(here, spot))
                .map_or(Stance::Stand, Stance::Hurry);
        }
        // What has been pulled is left to come, so that the fight stays away from the next pack.
        let is_coming = focus.target == Some(self.me.id) && focus.is_walking() && !focus.is_boss();
        if is_coming || self.commands(focus, Length::metres(4)) {
            Stance::Stand
        } else {
            Stance::Approach(focus.position)
        }
    }

    /// Behind the foe, or failing that anywhere safe within reach.
    fn flank(&self, focus: &Actor, hazards: &Hazards<'_>) -> Stance {
        let (here, is_facing_me) = (self.me.position, focus.target == Some(self.me.id));
        let around = |turn: u8| {
            self.map.reach(
                focus.position,
                focus.facing.turned(turn).step(focus.position, focus.bulk + Length(250)),
            )
        };
        let is_behind = !focus.facing.faces(focus.position, here);
        let in_reach = self.commands(focus, Length(450));
        if in_reach && (is_behind || is_facing_me || focus.cast.is_some()) {
            return Stance::Stand;
        }
        let turns: &[u8] =
            if in_reach { &[128, 96, 160] } else { &[128, 96, 160, 64, 192, 32, 224] };
        let spot = turns.iter().map(|&turn| around(turn)).find(|&spot| hazards.spare(spot));
        spot.filter(|&spot| !AT_SPOT.spans(here, spot)).map_or(Stance::Stand, Stance::Approach)
    }

    fn shooting_place(&self, focus: &Actor) -> Stance {
        let here = self.me.position;
        if !self.commands(focus, self.reach().min(SHOOTING_DISTANCE)) {
            return Stance::Approach(focus.position);
        }
        let is_chased = self
            .attackers_of(self.me)
            .any(|foe| foe.is_walking() || foe.is_within(STANDOFF, self.me));
        if is_chased {
            return Stance::Stand;
        }
        if !self.me.is_within(STANDOFF, focus) {
            return self.elbow_room(focus).map_or(Stance::Stand, Stance::Hurry);
        }
        let away = Heading::between(focus.position, here).unwrap_or_default();
        let spots = [0, 32, 224].map(|turn| {
            away.turned(turn).step(focus.position, STANDOFF + focus.bulk + Length::metres(2))
        });
        spots
            .into_iter()
            .find(|&spot| self.map.is_clear(focus.position, spot))
            .map_or(Stance::Stand, Stance::Approach)
    }

    /// Of two who stand together, the later seat steps aside, between casts.
    fn elbow_room(&self, focus: &Actor) -> Option<Point> {
        let here = self.me.position;
        let crowds = |spot: Point| {
            let mut earlier =
                self.fight.members().iter().take_while(|other| other.id != self.me.id);
            earlier.find(|other| other.is_alive() && ELBOW_ROOM.spans(other.position, spot))
        };
        let neighbour = crowds(here).filter(|_| self.me.cast.is_none())?;
        let away = Heading::between(neighbour.position, here).unwrap_or(self.me.facing.turned(64));
        let is_good = |&spot: &Point| {
            self.map.is_clear(here, spot)
                && crowds(spot).is_none()
                && !(STANDOFF + focus.bulk).spans(focus.position, spot)
                && SHOOTING_DISTANCE.spans(focus.position, spot)
                && self.map.is_clear(focus.position, spot)
        };
        let step = |turn: u8| away.turned(turn).step(here, ELBOW_ROOM + Length::metres(1));
        [0, 32, 224, 64, 192].into_iter().map(step).find(is_good)
    }
}
