//! Everyone in the fight: walking, striking, casting, flinching and falling.

use std::f64::consts::FRAC_PI_2;

use combat::{
    content::Control,
    fight::{ActorId, Event, EventKind, Identity, Side},
    view::Figure,
};
use web_sys::HtmlCanvasElement;
use wire::fight::Mark;

use super::{
    Art,
    paint::{
        GOLD, GREEN, INK, PAPER, Paint, RED, Spot, angle, between, distance, metres, outward,
        school_colour, spot,
    },
};
use crate::{Game, Sight};

/// Within a cell, as shares of its side.
const FEET: f64 = 120.0 / 128.0;
const HIP: f64 = 88.0 / 128.0;
const SHOULDER: f64 = 62.0 / 128.0;

/// In seconds.
const STRIKE: f64 = 0.3;
const FLINCH: f64 = 0.2;
const FALL: f64 = 0.45;
const LONG_AGO: f64 = -1_000.0;

struct Puppet {
    id: ActorId,
    at: Spot,
    /// Metres walked, which sets the legs.
    walked: f64,
    is_walking: bool,
    faces_west: bool,
    struck_at: f64,
    hurt_at: f64,
    died_at: f64,
}

#[derive(Default)]
pub struct Figures {
    puppets: Vec<Puppet>,
    sprites: Vec<(Identity, HtmlCanvasElement)>,
}

/// The side of its cell, in metres.
pub fn height(sight: &Sight, figure: &Figure) -> f64 {
    match figure.identity {
        _ if sight.is_boss(figure) => 5.6 + metres(figure.bulk),
        Identity::Creature(_) if figure.owner.is_some() => 2.7,
        _ => 3.4 + metres(figure.bulk),
    }
}

impl Figures {
    pub fn forget_sprites(&mut self) {
        self.sprites.clear();
    }

    pub fn spot_of(&self, id: ActorId) -> Option<Spot> {
        self.puppets.iter().find(|puppet| puppet.id == id).map(|puppet| puppet.at)
    }

    /// Moves everyone to where they are at this frame, northernmost first.
    pub fn follow(&mut self, game: &Game, seconds: f64) {
        let sight = &game.sight;
        self.puppets.retain(|puppet| sight.view.figure(puppet.id).is_some());
        for figure in &sight.view.figures {
            let (from, to, share) = sight.stride_of(figure);
            let at = between(spot(from), spot(to), share);
            let index =
                self.puppets.iter().position(|puppet| puppet.id == figure.id).unwrap_or_else(
                    || {
                        let [struck_at, hurt_at, died_at] = [LONG_AGO; 3];
                        let (id, walked, is_walking, faces_west) = (figure.id, 0.0, false, false);
                        self.puppets.push(Puppet {
                            id,
                            at,
                            walked,
                            is_walking,
                            faces_west,
                            struck_at,
                            hurt_at,
                            died_at,
                        });
                        self.puppets.len() - 1
                    },
                );
            let puppet = &mut self.puppets[index];
            // A turn within a tick, or a correction, moves where the player is foreseen to be.
            let eases = sight.is_me(Some(figure.id)) && distance(puppet.at, at) < 20.0;
            let at = if eases { between(puppet.at, at, 1.0 - (-seconds * 30.0).exp()) } else { at };
            puppet.walked += distance(puppet.at, at);
            (puppet.at, puppet.is_walking) = (at, from != to);
            let east = angle(figure.facing).cos();
            puppet.faces_west = if east.abs() < 0.15 { puppet.faces_west } else { east < 0.0 };
        }
        self.puppets.sort_by(|one, other| one.at[1].total_cmp(&other.at[1]));
    }

    pub fn hear(&mut self, event: &Event, now: f64) {
        let is_blow = event.kind == EventKind::Damage && !event.is_periodic;
        for puppet in &mut self.puppets {
            let (is_source, is_target) =
                (event.source == Some(puppet.id), event.target == Some(puppet.id));
            if is_source
                && (is_blow || event.kind == EventKind::Cast)
                && now > puppet.struck_at + STRIKE
            {
                puppet.struck_at = now;
            }
            if is_target && is_blow && now > puppet.hurt_at + 3.0 * FLINCH {
                puppet.hurt_at = now;
            }
            if is_target && event.kind == EventKind::Died {
                puppet.died_at = now;
            }
        }
    }

    /// The nearest to the eye of those whose drawing is at `spot`. Dead enemies are passed over.
    pub fn under(&self, sight: &Sight, [x, y]: Spot) -> Option<ActorId> {
        let hits = self.puppets.iter().filter_map(|puppet| {
            let figure = sight
                .view
                .figure(puppet.id)
                .filter(|it| it.health > 0 || it.side == Side::Party)?;
            let tall = height(sight, figure);
            let miss = distance([x, y], [puppet.at[0], puppet.at[1] - tall * 0.4]) / tall;
            (miss < 0.5).then_some((miss, puppet.id))
        });
        hits.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, id)| id)
    }

    pub fn draw(
        &mut self,
        paint: &Paint,
        game: &Game,
        art: &Art,
        scale: f64,
        now: f64,
        shows: impl Fn(Spot) -> bool,
    ) {
        let sight = &game.sight;
        let shown = self.puppets.iter().filter(|puppet| shows(puppet.at));
        let mut shown: Vec<_> =
            shown.filter_map(|puppet| Some((puppet, sight.view.figure(puppet.id)?))).collect();
        // The dead lie under everyone, and a boss behind the rest, or it would hide those who fight it.
        shown.sort_by_key(|(_, figure)| (figure.health > 0, !sight.is_boss(figure)));
        for &(puppet, figure) in &shown {
            underfoot(paint, game, figure, puppet.at);
        }
        for &(puppet, figure) in &shown {
            let tall = height(sight, figure);
            if !self.sprites.iter().any(|(identity, _)| *identity == figure.identity) {
                let sprite = art.figure(figure.identity, (tall * scale).round());
                self.sprites.extend(sprite.map(|sprite| (figure.identity, sprite)));
            }
            if let Some((_, sprite)) =
                self.sprites.iter().find(|(identity, _)| *identity == figure.identity)
            {
                puppet.draw(paint, sight, figure, sprite, now);
            }
        }
        for &(puppet, figure) in shown.iter().filter(|(_, figure)| figure.health > 0) {
            overhead(paint, sight, figure, puppet.at);
        }
    }
}

impl Puppet {
    fn draw(
        &self,
        paint: &Paint,
        sight: &Sight,
        figure: &Figure,
        sprite: &HtmlCanvasElement,
        now: f64,
    ) {
        let (tall, is_dead) = (height(sight, figure), figure.health == 0);
        let since = |at: f64, lasts: f64| ((now - at) / lasts).clamp(0.0, 1.0);
        let (strike, flinch) = (since(self.struck_at, STRIKE), 1.0 - since(self.hurt_at, FLINCH));
        let fall = if is_dead { since(self.died_at, FALL).powi(2) } else { 0.0 };
        let step = if self.is_walking && !is_dead { (self.walked * 7.0 / tall).sin() } else { 0.0 };
        let breath = if is_dead { 0.0 } else { (now * 2.2 + f64::from(self.id.0)).sin() };
        let bob = -0.025 * step.abs() + 0.006 * breath + if figure.is_resting { 0.12 } else { 0.0 };
        let arm = match figure.cast {
            Some(_) => -0.55 + 0.08 * (now * 9.0).sin(),
            None if strike < 1.0 => -0.85 * (strike * std::f64::consts::TAU).sin(),
            None => 0.2 * step,
        };
        let is_hidden = figure.auras.iter().any(|held| sight.content.auras[held.aura].stealth);

        paint.save();
        paint.set_global_alpha(if is_hidden || figure.is_evading {
            0.45
        } else {
            1.0 - 0.5 * fall
        });
        _ = paint.translate(self.at[0], self.at[1]);
        _ = paint.scale(if self.faces_west { -tall } else { tall }, tall);
        _ = paint.rotate(
            -FRAC_PI_2 * fall - 0.12 * flinch + 0.1 * (strike * std::f64::consts::PI).sin(),
        );
        let cell = f64::from(sprite.height());
        let look = sight.place_of(figure.id).map(|place| place.look).unwrap_or_default();
        let layer = |index: u8, joint: f64, turn: f64, lift: f64| {
            paint.save();
            _ = paint.translate(0.0, joint - FEET + lift);
            _ = paint.rotate(turn);
            paint.copy(
                sprite,
                [f64::from(index) * cell, 0.0, cell, cell],
                [-0.5, -joint, 1.0, 1.0],
            );
            for ((_, corners), colour) in look.trims().filter(|((layer, _), _)| *layer == index) {
                let place =
                    |&[x, y]: &[u8; 2]| [f64::from(x) / 128.0 - 0.5, f64::from(y) / 128.0 - joint];
                let outline = corners.iter().chain(corners.first()).map(place);
                paint.path(outline).filled(colour, 1.0).stroked(INK, 1.0, 0.02);
            }
            paint.restore();
        };
        if let Some(colour) = sight.place_of(figure.id).and_then(|place| place.cloak.colour()) {
            let flare = if self.is_walking { 0.08 + 0.03 * step } else { 0.01 * breath };
            let hem = [[-0.16, -0.04 - 0.3 * flare], [-0.33 - flare, -0.09 - flare]];
            let cloak = [[0.04, -0.52 + bob], [0.02, -0.08], hem[0], hem[1], [-0.14, -0.51 + bob]];
            paint.path(cloak).filled(colour, 1.0).stroked(INK, 1.0, 0.015);
        }
        layer(0, HIP, 0.43 * step, 0.0);
        layer(1, HIP, -0.43 * step, 0.0);
        layer(2, HIP, 0.0, bob);
        layer(3, SHOULDER, arm, bob);
        if flinch > 0.0 && !is_dead {
            _ = paint.set_global_composite_operation("lighter");
            paint.set_global_alpha(0.5 * flinch);
            layer(2, HIP, 0.0, bob);
        }
        paint.restore();

        if let Some(cast) = figure.cast {
            let colour = school_colour(sight.content.abilities[cast.ability].school);
            let hand = [
                self.at[0] + tall * if self.faces_west { -0.26 } else { 0.26 },
                self.at[1] - tall * 0.72,
            ];
            let glow = tall * (0.07 + 0.015 * (now * 12.0).sin());
            paint
                .circle(hand, 2.2 * glow)
                .filled(colour, 0.25)
                .circle(hand, glow)
                .filled(colour, 0.9);
        }
    }
}

/// A shadow, and for the player, their target and their chosen friend a ring that points their way.
fn underfoot(paint: &Paint, game: &Game, figure: &Figure, at: Spot) {
    let (sight, id) = (&game.sight, Some(figure.id));
    let radius = 0.9 + metres(figure.bulk);
    if figure.health > 0 {
        paint.oval(at, radius, radius * 0.45).filled("#000", 0.35);
    }
    let colour = match figure.side {
        Side::Enemy if sight.target().map(|target| target.id) == id => RED,
        Side::Party if game.controls.friend == id => GREEN,
        _ if sight.is_me(id) => GOLD,
        _ if game.controls.hovered == id => PAPER,
        _ => return,
    };
    let (ring, facing) = (radius + 0.3, angle(figure.facing));
    paint.circle(at, ring).stroked(colour, 0.9, 0.12);
    let tip = [(-0.35, ring), (0.0, ring + 0.55), (0.35, ring)];
    paint.path(tip.map(|(turn, by)| outward(at, facing + turn / ring, by))).filled(colour, 0.9);
}

/// Its shape and its colour.
pub fn mark_glyph(mark: Mark) -> (&'static str, &'static str) {
    match mark {
        Mark::Flame => ("▲", "#f08a3c"),
        Mark::Moon => ("◐", "#8fc4f5"),
        Mark::Star => ("★", GOLD),
        Mark::Cross => ("✕", RED),
    }
}

fn overhead(paint: &Paint, sight: &Sight, figure: &Figure, at: Spot) {
    let top = at[1] - height(sight, figure) * FEET;
    let bar = |top: f64, share: f64, colour: &str| {
        paint.block(INK, [at[0] - 1.05, top - 0.05, 2.1, 0.32]);
        paint.block(colour, [at[0] - 1.0, top, 2.0 * share.clamp(0.0, 1.0), 0.22]);
    };
    if figure.is_engaged || figure.health < figure.most_health {
        let share = f64::from(figure.health) / f64::from(figure.most_health);
        bar(top - 0.2, share, if figure.side == Side::Enemy { RED } else { GREEN });
    }
    if let Some(cast) = figure.cast.filter(|_| figure.side == Side::Enemy) {
        let share = f64::from(sight.now().since(cast.started).0)
            / f64::from(cast.ends.since(cast.started).0.max(1));
        let ability = &sight.content.abilities[cast.ability];
        bar(top - 0.6, share, if ability.uninterruptible { "#979ca6" } else { GOLD });
    }
    if let Some(mark) = sight.party.mark_on(figure.id) {
        let (glyph, colour) = mark_glyph(mark);
        paint.words(glyph, [at[0], top - 1.3], 1.4, colour, 1.0);
    }
    let control = figure.auras.iter().find_map(|held| sight.content.auras[held.aura].control);
    let word = match control {
        Some(Control::Stun) => "Stunned",
        Some(Control::Root) => "Rooted",
        Some(Control::Fear) => "Fleeing",
        Some(Control::Sleep) => "Asleep",
        Some(Control::Silence) => "Silenced",
        Some(Control::Slow) | None => return,
    };
    paint.words(word, [at[0], top - 0.8], 0.6, PAPER, 1.0);
}
