//! Turns what a player does into intents: whom an ability is for, and which way to walk and face.

use combat::{
    Heading, Length,
    content::{Ability, AbilityId, Effect, Shape, Targeting},
    fight::{ActorId, Aim, Intent, Side},
    view::Figure,
};
use terms::Point;

use crate::{Sight, bindings::Command};

const TARGETS_WITHIN: Length = Length::metres(45);
/// A stick counts as centred up to this share of its reach.
const DEAD_ZONE: f64 = 0.25;
/// A held facing is renewed when it is this many 256ths of a turn out.
const FACING_SLACK: u8 = 16;

/// What was last used. Only a mouse can point while it is not pressed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Device {
    #[default]
    Mouse,
    Touch,
    Pad,
}

#[derive(Default)]
pub struct Controls {
    pub device: Device,
    /// Under the mouse, as a frame or as a figure.
    pub hovered: Option<ActorId>,
    /// Whom helpful abilities are for. It is apart from the target, so healing keeps the enemy.
    pub friend: Option<ActorId>,
    pub pointer: Option<Point>,
    /// A ground ability that waits for its spot.
    pub aiming: Option<AbilityId>,
    pub stick: [f64; 2],
    pub held: Vec<Command>,
}

impl Controls {
    /// What to send so that the actor walks as the keys or stick say, and faces the enemy it fights.
    pub fn steer(&self, sight: &Sight) -> Option<Intent> {
        let me = sight.me()?;
        let along = |back, forth| {
            f64::from(u8::from(self.held.contains(&forth)))
                - f64::from(u8::from(self.held.contains(&back)))
        };
        let x = self.stick[0] + along(Command::West, Command::East);
        let y = self.stick[1] + along(Command::North, Command::South);
        let way = Point { x: (x * 1_000.0) as i32, y: (y * 1_000.0) as i32 };
        let heading = Heading::between(Point::default(), way).filter(|_| x.hypot(y) > DEAD_ZONE);

        let foe = sight.target().filter(|foe| foe.is_engaged);
        let facing = foe.and_then(|foe| Heading::between(me.position, foe.position));
        let is_near = |one: Heading, other: Heading| {
            one.0.wrapping_sub(other.0).min(other.0.wrapping_sub(one.0)) <= FACING_SLACK
        };
        let can_turn = me.is_alive() && !me.condition.is_helpless();
        let is_turned = match (facing, heading) {
            (None, _) => me.hands.held_facing.is_none(),
            (Some(facing), Some(_)) => {
                me.hands.held_facing.is_some_and(|held| is_near(held, facing))
            }
            (Some(facing), None) => {
                !can_turn || is_near(me.hands.held_facing.unwrap_or(me.facing), facing)
            }
        };
        (heading != me.hands.heading || !is_turned).then_some(Intent::Move {
            heading,
            facing,
            at: sight.now(),
        })
    }

    /// With a mouse, a ground ability first shows its reticle, and goes off when it is asked for again.
    pub fn use_ability(&mut self, sight: &Sight, id: AbilityId) -> Vec<Intent> {
        let ability = &sight.content.abilities[id];
        let was_aiming = self.aiming.take() == Some(id);
        let is_ground = matches!(ability.shape, Shape::Ground { .. });
        let leaps = ability.all_effects().any(|effect| matches!(effect, Effect::Leap(_)));
        let pointer = self.pointer.filter(|_| was_aiming || self.device == Device::Mouse);
        if is_ground && pointer.is_some() && !was_aiming {
            self.aiming = Some(id);
            return Vec::new();
        }
        if let Some(point) = pointer.filter(|_| is_ground || leaps) {
            return vec![Intent::Cast { ability: id, aim: Aim::Point(point) }];
        }
        let mark = self.mark(sight, ability).filter(|_| is_ground || ability.needs_target());
        let mut intents = Vec::new();
        if let Some((foe, me)) = mark.filter(|mark| mark.side == Side::Enemy).zip(sight.me()) {
            let has_foe = sight.target().is_some_and(|target| is_foe(&target));
            intents.extend((!has_foe).then_some(Intent::Target(Some(foe.id))));
            intents.extend(Heading::between(me.position, foe.position).map(Intent::Face));
        }
        let aim = mark.map_or(Aim::Current, |mark| Aim::Actor(mark.id));
        intents.push(Intent::Cast { ability: id, aim });
        intents
    }

    /// Mouseover, then the chosen friend or the target, then oneself or the nearest enemy.
    pub fn mark<'a>(&self, sight: &'a Sight, ability: &Ability) -> Option<&'a Figure> {
        let [hovered, friend] = [self.hovered, self.friend].map(|id| sight.view.figure(id?));
        let (target, me) = (sight.target(), sight.view.figure(sight.me()?.id));
        let first = |choices: [Option<&'a Figure>; 4], suits: fn(&&Figure) -> bool| {
            choices.into_iter().flatten().find(suits)
        };
        match ability.target {
            Targeting::Oneself => me,
            Targeting::Friendly => first([hovered, friend, target, me], is_friend),
            Targeting::Either => first([hovered, friend, target, me], |figure| figure.health > 0),
            Targeting::Hostile => first([hovered, target, None, None], is_foe)
                .or_else(|| foes_in_view(sight).first().copied()),
            Targeting::Fallen => {
                let mut fallen = [hovered, friend].into_iter().flatten().chain(sight.members());
                fallen.find(|figure| figure.side == Side::Party && figure.health == 0)
            }
        }
    }

    /// Choosing an enemy, or the same friend again, lets go of the friend.
    pub fn choose(&mut self, figure: &Figure) -> Option<Intent> {
        let is_enemy = figure.side == Side::Enemy;
        self.friend = Some(figure.id).filter(|&id| !is_enemy && self.friend != Some(id));
        is_enemy.then_some(Intent::Target(Some(figure.id)))
    }

    pub fn next_friend(&mut self, sight: &Sight) {
        self.friend = after(self.friend, &Vec::from_iter(sight.members()));
    }

    pub fn next_enemy(&mut self, sight: &Sight) -> Option<Intent> {
        self.friend = None;
        after(sight.me()?.target, &foes_in_view(sight)).map(|id| Intent::Target(Some(id)))
    }

    /// In a fight, a player whose target is dead or gone takes up the nearest who is in it.
    pub fn retarget(&self, sight: &Sight) -> Option<Intent> {
        if !sight.view.progress.in_combat || sight.target().is_some_and(|target| target.health > 0)
        {
            return None;
        }
        let next = foes_in_view(sight).into_iter().find(|foe| foe.is_engaged)?;
        Some(Intent::Target(Some(next.id)))
    }
}

fn is_friend(figure: &&Figure) -> bool {
    figure.side == Side::Party && figure.health > 0
}

fn is_foe(figure: &&Figure) -> bool {
    figure.side == Side::Enemy && figure.health > 0 && !figure.is_evading
}

/// Nearest first. In a fight only those who are in it, so that no key pulls a second pack.
fn foes_in_view(sight: &Sight) -> Vec<&Figure> {
    let in_combat = sight.view.progress.in_combat;
    let foes = sight.foes().filter(|foe| foe.is_engaged == in_combat && is_foe(foe));
    let mut foes: Vec<_> = foes.filter(|foe| sight.can_reach(foe, TARGETS_WITHIN)).collect();
    foes.sort_by_key(|foe| sight.me().map(|me| me.position.distance_squared(foe.position)));
    foes
}

fn after(current: Option<ActorId>, figures: &[&Figure]) -> Option<ActorId> {
    let index = figures.iter().position(|figure| Some(figure.id) == current);
    figures.get(index.map_or(0, |index| (index + 1) % figures.len())).map(|figure| figure.id)
}
