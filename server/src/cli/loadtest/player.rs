//! A scripted player, who knows only what its seat is shown and gives one intent each turn.
//!
//! It plays just well enough to keep a fight going. A companion would need the whole fight.

use std::{sync::Arc, time::Duration};

use combat::{
    Heading, Length,
    content::{Ability, ContentPack, Effect, Shape, Targeting},
    fight::{Actor, Aim, Identity, Intent, Side},
    view::{Figure, Prediction, View},
};
use terms::{CombatRole, Point};

pub const TURN: Duration = Duration::from_millis(200);
/// In turns, as are the next two. It sidesteps for a part of each round, and stands for the rest.
const ROUND: u32 = 40;
const SIDESTEPS_FOR: u32 = 21;
const TURNS_BACK_EVERY: u32 = 3;
/// Two turns' walk.
const LOOKS_AHEAD: Length = Length(280);
const FARTHEST: Length = Length::metres(20);
const HEALS_BELOW_PERCENT: i32 = 80;

pub struct Player {
    content: Arc<ContentPack>,
    turns: u32,
    /// It goes through what it knows in order, from here.
    next_ability: usize,
}

impl Player {
    pub fn new(content: Arc<ContentPack>) -> Self {
        Self { content, turns: 0, next_ability: 0 }
    }

    /// With nothing better to do it clears its target, which even the dead may.
    pub fn choose(&mut self, view: &View) -> Intent {
        self.turns += 1;
        self.fight(view).unwrap_or(Intent::Target(None))
    }

    fn fight(&mut self, view: &View) -> Option<Intent> {
        let mut prediction = Prediction::from_view(self.content.clone(), view)?;
        let me = prediction.actor();
        let foe = self.foe(view, me.position)?;
        let facing = Heading::between(me.position, foe.position).unwrap_or(me.facing);
        let heading = self.course(view, me, foe, facing).filter(|_| me.is_alive());
        let walk = Intent::Move { heading, facing: Some(facing), at: view.tick };
        Some(if me.target != Some(foe.id) {
            Intent::Target(Some(foe.id))
        } else if !me.is_alive()
            || heading.is_some() != me.hands.heading.is_some()
            || danger_at(view, me.position).is_some()
        {
            walk
        } else {
            self.cast(view, &mut prediction, foe).unwrap_or(walk)
        })
    }

    /// The nearest enemy that is fighting, or else the first boss.
    fn foe<'a>(&self, view: &'a View, from: Point) -> Option<&'a Figure> {
        let living = || view.figures.iter().filter(|it| it.side == Side::Enemy && it.health > 0);
        let fighting = living().filter(|foe| foe.is_engaged);
        fighting.min_by_key(|foe| foe.position.distance_squared(from)).or_else(|| {
            let (_, boss) = self.content.dungeons[view.dungeon].bosses(&self.content).next()?;
            living().find(|foe| foe.identity == Identity::Creature(boss))
        })
    }

    fn course(&self, view: &View, me: &Actor, foe: &Figure, facing: Heading) -> Option<Heading> {
        if let Some(centre) = danger_at(view, me.position) {
            return Heading::between(centre, me.position).or(Some(facing.turned(64)));
        }
        let map = self.content.map(view.dungeon);
        let range = me.hands.attack.map_or(FARTHEST, |id| self.content.abilities[id].range);
        let is_in_reach = range.min(FARTHEST).spans(me.position, foe.position)
            && map.is_clear(me.position, foe.position);
        // Each seat is at a different point of its round.
        let beat = (self.turns + me.id.0 * ROUND / 5) % ROUND;
        let heading = if !is_in_reach {
            Heading::between(me.position, map.next_stop(me.position, foe.position)?)
        } else {
            let side = if (beat / TURNS_BACK_EVERY).is_multiple_of(2) { 64 } else { 192 };
            (beat < SIDESTEPS_FOR && me.cast.is_none()).then(|| facing.turned(side))
        };
        heading.filter(|way| danger_at(view, way.step(me.position, LOOKS_AHEAD)).is_none())
    }

    /// The next thing that it knows, has a use for, and expects the rules to allow.
    fn cast(&mut self, view: &View, prediction: &mut Prediction, foe: &Figure) -> Option<Intent> {
        let count = prediction.actor().hands.known.len();
        for index in (0..count).map(|offset| (self.next_ability + offset) % count) {
            let me = prediction.actor();
            let known = me.hands.known[index];
            let ability = &self.content.abilities[known.ability];
            if me.cast.is_none()
                && me.ready_at(&known, ability) <= view.tick
                && let Some(aim) = aim(view, me, ability, foe)
                && let intent = (Intent::Cast { ability: known.ability, aim })
                && prediction.submit(intent).is_ok()
            {
                self.next_ability = index + 1;
                return Some(intent);
            }
        }
        None
    }
}

/// The centre of a hostile patch of ground that covers `point`.
fn danger_at(view: &View, point: Point) -> Option<Point> {
    let mut hostile = view.patches.iter().filter(|patch| patch.side == Side::Enemy);
    hostile.find(|it| (it.radius + Length(50)).spans(it.centre, point)).map(|it| it.centre)
}

/// `None` if this is no time for the ability. The tank pulls, and the healer only heals.
fn aim(view: &View, me: &Actor, ability: &Ability, foe: &Figure) -> Option<Aim> {
    let members = || view.figures.iter().filter(|it| matches!(it.identity, Identity::Member(_)));
    let percent = |member: &&Figure| member.health * 100 / member.most_health.max(1);
    let hurt = members().filter(|it| it.health > 0 && percent(it) < HEALS_BELOW_PERCENT);
    let is_aside = |effect: &Effect| matches!(effect, Effect::Leap(_) | Effect::Dispel(_));
    let mark = match (me.role()?, ability.target) {
        _ if ability.all_effects().any(is_aside) => None,
        (_, Targeting::Fallen) => members().find(|member| member.health == 0),
        (CombatRole::Healer, Targeting::Hostile) => None,
        (CombatRole::Healer, _) | (_, Targeting::Friendly) => hurt.min_by_key(percent),
        (role, _) => (view.progress.in_combat || role == CombatRole::Tank).then_some(foe),
    }?;
    Some(match ability.shape {
        Shape::Ground { .. } => Aim::Point(mark.position),
        _ if ability.needs_target() => Aim::Actor(mark.id),
        _ => Aim::Current,
    })
}

#[cfg(test)]
mod tests {
    use combat::{
        Seed,
        fight::{Fight, Seat, Setup},
    };
    use terms::{Class::*, Difficulty};

    use super::*;

    #[test]
    fn five_of_them_kill_the_first_boss_while_moving_about_half_the_time() {
        let content = ContentPack::built_in().unwrap();
        let (id, dungeon) = content.dungeons.iter().min_by_key(|(_, it)| it.level).unwrap();
        let party = [Bulwark, Mossmender, Wayhunter, Gloamknife, Rimeweaver];
        let setup = Setup {
            dungeon: id,
            difficulty: Difficulty::Normal,
            party: party.map(|class| content.loadout(class, dungeon.level).unwrap()).into(),
            seed: Seed([1; 32]),
            first_pack: dungeon.bosses(&content).next().unwrap().0,
        };
        let mut fight = Fight::new(content.clone(), &setup).unwrap();
        let mut players = party.map(|_| Player::new(content.clone()));
        let (before, mut turns, mut walking) = (fight.progress().bosses_defeated, 0, 0);
        while fight.progress().bosses_defeated == before {
            for (seat, player) in (0..).map(Seat).zip(&mut players) {
                let intent = player.choose(&fight.view(Some(seat)));
                _ = fight.submit(seat, intent);
                walking += u32::from(fight.member(seat).unwrap().is_walking());
                turns += 1;
            }
            (0..4).for_each(|_| fight.step());
            assert!(fight.progress().wipes == 0 && fight.now().0 < 20 * 180);
        }
        assert!((40..=60).contains(&(walking * 100 / turns)), "{walking} of {turns}");
    }
}
