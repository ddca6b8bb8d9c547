//! What passes in a moment: bolts, impacts, blasts and floating numbers. And what lies on the floor.

use std::f64::consts::TAU;

use combat::{
    Heading,
    content::Shape,
    fight::{ActorId, Event, EventKind},
};
use terms::School;

use super::{
    figures::{Figures, height},
    paint::{
        GOLD, GREEN, PAPER, Paint, RED, Spot, between, distance, metres, outward, school_colour,
    },
};
use crate::{
    Sight,
    markings::{Marking, Meaning},
};

const MOST_AT_ONCE: usize = 80;
/// In seconds.
const FLIGHT: f64 = 0.22;
const IMPACT: f64 = 0.4;
const FLOAT: f64 = 1.1;

enum Kind {
    Bolt { from: Spot },
    Impact,
    Blast { radius: f64, toward: Option<Heading> },
    Number { words: String, colour: &'static str, size: f64 },
}

struct Flash {
    kind: Kind,
    at: Spot,
    school: School,
    begins: f64,
    lasts: f64,
}

#[derive(Default)]
pub struct Effects {
    flashes: Vec<Flash>,
    /// Turns numbers left and right, so that they do not cover each other.
    numbers: u32,
}

impl Effects {
    /// Where motion is unwelcome, only the numbers are shown.
    pub fn hear(
        &mut self,
        sight: &Sight,
        figures: &Figures,
        event: &Event,
        now: f64,
        is_calm: bool,
    ) {
        let Some(ability) = event.ability.map(|id| &sight.content.abilities[id]) else { return };
        let chest = |id: Option<ActorId>| {
            let [x, y] = figures.spot_of(id?)?;
            Some([x, y - 0.45 * height(sight, sight.figure(id?)?)])
        };
        let number = self.number(sight, event).zip(chest(event.target));
        let drift = f64::from(self.numbers % 3) * 0.9 - 0.9;
        let mut add = |kind, at, wait: f64, lasts| {
            if self.flashes.len() < MOST_AT_ONCE {
                self.flashes.push(Flash {
                    kind,
                    at,
                    school: ability.school,
                    begins: now + wait,
                    lasts,
                });
            }
        };
        if let Some((number, [x, y])) = number {
            add(number, [x + drift, y - 1.0], 0.0, FLOAT);
        }
        match (event.kind, chest(event.target)) {
            _ if is_calm || event.is_periodic && ability.channel.is_none() => {}
            (
                EventKind::Damage | EventKind::Heal | EventKind::Dispelled | EventKind::Raised,
                Some(at),
            ) => {
                let is_thrown = matches!(
                    ability.shape,
                    Shape::Unit | Shape::Chain { .. } | Shape::Circle { .. }
                );
                let from =
                    chest(event.source).filter(|&from| is_thrown && distance(from, at) > 7.0);
                from.into_iter().for_each(|from| add(Kind::Bolt { from }, at, 0.0, FLIGHT));
                add(Kind::Impact, at, if from.is_some() { FLIGHT } else { 0.0 }, IMPACT);
            }
            (EventKind::Cast, _) => {
                let facing =
                    event.source.and_then(|id| sight.figure(id)).map(|caster| caster.facing);
                let (centre, radius, toward) = match ability.shape {
                    Shape::Burst(radius) => (event.source, radius, None),
                    Shape::Circle { radius, .. } => (event.target, radius, None),
                    Shape::Cone => (event.source, ability.range, facing),
                    _ => return,
                };
                if let Some(at) = centre.and_then(|id| figures.spot_of(id)) {
                    add(Kind::Blast { radius: metres(radius).min(24.0), toward }, at, 0.0, IMPACT);
                }
            }
            _ => {}
        }
    }

    /// Only what the player did or suffered, so that the middle of the screen stays clear.
    fn number(&mut self, sight: &Sight, event: &Event) -> Option<Kind> {
        // A watcher is shown those of the first seat, which is the tank's.
        let own = Some(sight.me().map_or(ActorId(0), |me| me.id));
        let (is_by_me, is_on_me) = (sight.credited(event.source) == own, event.target == own);
        let amount = event.effective + event.absorbed;
        let (words, colour) = match event.kind {
            _ if !is_by_me && !is_on_me => return None,
            EventKind::Damage if is_on_me => (format!("−{amount}"), RED),
            EventKind::Damage => (amount.to_string(), if event.is_critical { GOLD } else { PAPER }),
            EventKind::Heal if amount > 0 => (format!("+{amount}"), GREEN),
            EventKind::Interrupted(_) => ("Interrupted".to_owned(), GOLD),
            EventKind::Dispelled => ("Dispelled".to_owned(), GOLD),
            EventKind::Immune => ("Immune".to_owned(), PAPER),
            _ => return None,
        };
        self.numbers = self.numbers.wrapping_add(1);
        let size = if event.is_critical {
            1.3
        } else if event.is_periodic {
            0.7
        } else {
            0.95
        };
        Some(Kind::Number { words, colour, size })
    }

    pub fn draw(&mut self, paint: &Paint, now: f64, is_calm: bool) {
        self.flashes.retain(|flash| now < flash.begins + flash.lasts);
        for flash in self.flashes.iter().filter(|flash| now >= flash.begins) {
            let (age, colour) = ((now - flash.begins) / flash.lasts, school_colour(flash.school));
            match flash.kind {
                Kind::Bolt { from } => {
                    let (head, tail) = (
                        between(from, flash.at, age),
                        between(from, flash.at, (age - 0.2).max(0.0)),
                    );
                    if flash.school == School::Physical {
                        paint.path([tail, head]).stroked(colour, 0.9, 0.1);
                    } else {
                        paint.path([tail, head]).stroked(colour, 0.4, 0.3);
                        mote(paint, flash.school, head, 0.45, now * 9.0, 1.0);
                    }
                }
                Kind::Impact => impact(paint, flash.school, flash.at, age),
                Kind::Blast { radius, toward } => {
                    let area = paint.area(flash.at, radius * age.sqrt(), toward);
                    area.filled(colour, 0.14 * (1.0 - age)).stroked(
                        colour,
                        0.8 * (1.0 - age),
                        0.25,
                    );
                }
                Kind::Number { ref words, colour, size } => {
                    let rise = if is_calm { 0.0 } else { 1.8 * age };
                    paint.words(
                        words,
                        [flash.at[0], flash.at[1] - rise],
                        size,
                        colour,
                        3.0 * (1.0 - age),
                    );
                }
            }
        }
    }
}

/// Each school has a shape of its own, so that colour is not all that tells them apart.
fn mote(paint: &Paint, school: School, at: Spot, size: f64, turn: f64, opacity: f64) {
    let colour = school_colour(school);
    let star = |points: u32, waist: f64| {
        paint.path((0..2 * points).map(|corner| {
            let reach = if corner % 2 == 0 { size } else { size * waist };
            outward(at, turn + f64::from(corner) * TAU / f64::from(2 * points), reach)
        }))
    };
    let shape = match school {
        School::Arcane => star(2, 0.6),
        School::Frost => star(6, 0.35),
        School::Holy => star(4, 0.25),
        School::Nature => star(3, 0.55),
        School::Physical => star(2, 0.12),
        School::Fire => {
            let flame = [[0.0, -1.3], [0.6, 0.0], [0.35, 0.6], [-0.35, 0.6], [-0.6, 0.0]];
            paint.path(flame.map(|[x, y]| [at[0] + x * size, at[1] + y * size]))
        }
        School::Shadow => {
            paint.circle(at, size * 0.7).filled("#1a1026", opacity).stroked(
                colour,
                opacity,
                size * 0.3,
            );
            return;
        }
    };
    shape.filled(colour, opacity);
}

fn impact(paint: &Paint, school: School, at: Spot, age: f64) {
    if school == School::Physical {
        return mote(paint, school, at, 1.3, at[0] * 5.0 + age, 1.0 - age);
    }
    for index in 0..5 {
        let way = f64::from(index) * TAU / 5.0 + at[0];
        // Shadow closes in, fire and light rise, leaves sink, and the rest fly apart.
        let (reach, rise) = match school {
            School::Shadow => (1.5 * (1.0 - age), 0.0),
            School::Fire | School::Holy => (0.7, 1.6 * age),
            School::Nature => (1.1 * age + 0.3, -0.8 * age),
            _ => (1.6 * age, 0.0),
        };
        let [x, y] = outward(at, way, reach);
        mote(paint, school, [x, y - rise], 0.36, way + 3.0 * age, 1.0 - age * age);
    }
}

/// A warning fills from its middle, and reaches its edge as it strikes. `tick` has a fraction.
pub fn draw_marking(paint: &Paint, marking: &Marking, centre: Spot, tick: f64) {
    let (from, strikes, radius) =
        (f64::from(marking.from.0), f64::from(marking.strikes.0), metres(marking.radius));
    let (colour, strength, word) = match marking.meaning {
        Meaning::Danger => (RED, 1.0, ""),
        Meaning::Gather => (GOLD, 1.0, "Gather"),
        Meaning::Boon => ("#c6d94a", 0.8, "Lead it out"),
        Meaning::Ours(school) => (school_colour(school), 0.3, ""),
    };
    let edge = paint.area(centre, radius, marking.toward);
    edge.filled(colour, strength * if tick < strikes { 0.16 } else { 0.38 })
        .stroked(colour, strength, 0.16);
    if tick < strikes {
        let filled = radius * (tick - from) / (strikes - from).max(1.0);
        paint.area(centre, filled, marking.toward).filled(colour, 0.28 * strength);
    }
    if !word.is_empty() {
        paint.words(word, [centre[0], centre[1] + radius + 0.9], 0.8, colour, 1.0);
    }
}
