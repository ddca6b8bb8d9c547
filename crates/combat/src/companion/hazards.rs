//! Where not to stand, as read from what enemies are doing.

use arrayvec::ArrayVec;
use terms::Point;

use super::Outlook;
use crate::{
    Heading, Length,
    content::{Ability, Effect, Shape, Targeting},
    fight::{Actor, Side},
};

/// It keeps this much clear of an edge.
const MARGIN: Length = Length(80);
/// A burst wider than this is hidden from, not outrun.
const OUTRUNNABLE: Length = Length::metres(20);

#[derive(Clone, Copy)]
enum Hazard {
    Circle(Point, Length),
    Cone(Point, Heading, Length),
    /// Everywhere in sight of a point.
    Glare(Point),
}

pub struct Hazards<'a> {
    outlook: &'a Outlook<'a>,
    all: ArrayVec<Hazard, 24>,
    /// Someone about to take a blow that is shared out, and how near counts.
    pub huddle: Option<(Point, Length)>,
    /// Ground that does the enemy good.
    pub boon: Option<(Point, Length)>,
}

impl<'a> Hazards<'a> {
    pub fn seen_in(outlook: &'a Outlook<'a>) -> Self {
        let mut hazards = Self { outlook, all: ArrayVec::new(), huddle: None, boon: None };
        for patch in outlook.fight.state.patches.iter().rev().filter(|patch| {
            patch.side == Side::Enemy && outlook.has_noticed(Some(patch.ability), patch.placed)
        }) {
            if outlook.content.abilities[patch.ability].target == Targeting::Friendly {
                let holds_a_foe = outlook.foes.iter().any(|foe| {
                    (patch.radius + foe.bulk + MARGIN).spans(patch.centre, foe.position)
                });
                hazards.boon = hazards.boon.or(holds_a_foe.then_some((patch.centre, patch.radius)));
            } else {
                hazards.add(Hazard::Circle(patch.centre, patch.radius));
            }
        }
        for foe in &outlook.foes {
            if let Some(ability) =
                outlook.noticed_cast(foe).filter(|ability| ability.target == Targeting::Hostile)
            {
                hazards.read_cast(foe, ability);
            }
        }
        for carrier in outlook.fight.members() {
            hazards.read_burdens(carrier);
        }
        hazards
    }

    fn add(&mut self, hazard: Hazard) {
        _ = self.all.try_push(hazard);
    }

    fn read_cast(&mut self, foe: &Actor, ability: &Ability) {
        let Some(cast) = foe.cast else { return };
        let aimed_at = cast.target.and_then(|id| self.outlook.fight.actor(id));
        match (ability.shape, aimed_at) {
            (Shape::Burst(radius), _) if radius <= OUTRUNNABLE => {
                self.add(Hazard::Circle(foe.position, radius))
            }
            (Shape::Burst(_), _) if ability.channel.is_none() && ability.uninterruptible => {
                self.add(Hazard::Glare(foe.position))
            }
            (Shape::Cone, _) => {
                self.add(Hazard::Cone(foe.position, cast.toward, ability.range + foe.bulk))
            }
            (Shape::Circle { radius, splits: true, .. }, Some(target)) => {
                self.huddle = Some((target.position, radius))
            }
            (Shape::Circle { radius, .. }, Some(target)) => self.keep_apart(target, radius),
            _ => {}
        }
    }

    /// An aura that will lash out at those around its holder.
    fn read_burdens(&mut self, carrier: &'a Actor) {
        let (outlook, content) = (self.outlook, self.outlook.content);
        for held in carrier.auras.iter().filter(|held| {
            content.auras[held.aura].harmful && outlook.has_noticed(held.ability(), held.gained)
        }) {
            for effect in content.auras[held.aura].all_effects() {
                if let Effect::Trigger(ability) = effect
                    && let Shape::Circle { radius, .. } = content.abilities[*ability].shape
                {
                    self.keep_apart(carrier, radius);
                }
            }
        }
    }

    /// A tank stays with the enemy, and lets the others move.
    fn keep_apart(&mut self, carrier: &Actor, radius: Length) {
        let outlook = self.outlook;
        if outlook.role == terms::CombatRole::Tank {
            return;
        }
        if carrier.id != outlook.me.id {
            return self.add(Hazard::Circle(carrier.position, radius));
        }
        for other in outlook
            .fight
            .members()
            .iter()
            .filter(|other| other.id != carrier.id && other.is_alive())
        {
            self.add(Hazard::Circle(other.position, radius));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn spare(&self, point: Point) -> bool {
        !self.all.iter().any(|&hazard| match hazard {
            Hazard::Circle(centre, radius) => (radius + MARGIN).spans(centre, point),
            Hazard::Cone(apex, toward, range) => {
                let apex = toward.reversed().step(apex, MARGIN);
                (range + MARGIN + MARGIN).spans(apex, point) && toward.cone_holds(apex, point)
            }
            Hazard::Glare(source) => {
                let beside = Heading::between(source, point).unwrap_or_default().turned(64);
                [point, beside.step(point, Length(40)), beside.reversed().step(point, Length(40))]
                    .into_iter()
                    .any(|near| self.outlook.map.is_clear(source, near))
            }
        })
    }

    /// The nearest safe spot, and of equally near ones the closest to `anchor`.
    pub fn refuge(&self, anchor: Point) -> Option<Point> {
        let (from, map) = (self.outlook.me.position, self.outlook.map);
        let must_hide = self.all.iter().any(|hazard| matches!(hazard, Hazard::Glare(_)));
        let spokes: u8 = if must_hide { 32 } else { 16 };
        (1..=14).find_map(|ring| {
            let spots = (0..spokes)
                .map(|spoke| Heading(spoke * (128 / spokes) * 2).step(from, Length(150 * ring)));
            let open = spots.filter(|&spot| {
                map.is_floor(spot) && self.spare(spot) && (must_hide || map.is_clear(from, spot))
            });
            open.min_by_key(|spot| spot.distance_squared(anchor))
        })
    }
}
