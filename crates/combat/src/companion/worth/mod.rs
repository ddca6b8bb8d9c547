//! What using an ability would be worth just now, from its effects alone.
//!
//! Worth is in points: 100 is damage equal to the companion's own power. The fixed figures here are
//! judgement, set so that the sweep in docs/combat.md holds.

mod auras;
mod needs;

use terms::CombatRole;

use super::{Handicap, Outlook, Stance};
use crate::{
    Length, Tick, Ticks,
    content::{Ability, Amount, CreatureId, DispelKind, Effect, PoolId, Shape, Stat, Targeting},
    fight::Actor,
};

const INTERRUPT: i32 = 1_500;
const DISPEL: i32 = 1_000;
const TAUNT: i32 = 900;
const RAISE: i32 = 1_800;
/// Enough to outweigh whatever else an ability does.
const BLUNDER: i32 = -3_000;
const DEEPEST: u8 = 3;

pub struct Appraisal<'a> {
    outlook: &'a Outlook<'a>,
    stance: Stance,
    power: i32,
    /// About how much longer the fight will last.
    seconds_left: i32,
    is_boss_fight: bool,
    /// The percentage left in its scarcest pool.
    reserves: i32,
}

/// One effect's circumstances.
#[derive(Clone, Copy)]
struct Use<'a> {
    target: &'a Actor,
    /// Percent of the plain amount, after rank, pulses and falloff.
    strength: i32,
    school: terms::School,
    depth: u8,
}

impl<'a> Appraisal<'a> {
    pub fn new(outlook: &'a Outlook<'a>, stance: Stance) -> Self {
        let power = outlook.me.stats[Stat::Power].max(1);
        let mut appraisal = Self {
            outlook,
            stance,
            power,
            seconds_left: 0,
            is_boss_fight: outlook.foes.iter().any(|foe| foe.is_boss()),
            reserves: outlook.reserves_of(outlook.me),
        };
        appraisal.seconds_left =
            outlook.foes.iter().map(|foe| appraisal.seconds_to_kill(foe)).sum::<i32>().min(600);
        appraisal
    }

    fn points(&self, amount: i32) -> i32 {
        (i64::from(amount) * 100 / i64::from(self.power)).min(1_000_000) as i32
    }

    /// Each member deals about half their power a second.
    fn seconds_to_kill(&self, foe: &Actor) -> i32 {
        self.points(foe.health) / (50 * self.outlook.fight.members().len() as i32)
    }

    fn in_combat(&self) -> bool {
        self.outlook.fight.progress().in_combat
    }

    /// What it gives up: resources that it may want later, and a long cooldown.
    pub fn price(&self, ability: &Ability) -> i32 {
        let (outlook, me, cost) = (self.outlook, self.outlook.me, &ability.cost);
        if matches!(outlook.style.handicap, Some(Handicap::Repeats(only)) if me.known(only).is_some())
        {
            return 0;
        }
        let spent = cost.pool.and_then(|id| me.pool(id)).map_or(0, |pool| {
            me.price(cost, pool).0 / i32::from(pool.reservoir.size.max(1))
                * self.rate_for(pool.reservoir.pool)
                / 100
        });
        let bled = i32::from(cost.health) * if me.health_percent() < 70 { 100 } else { 5 };
        let thrift = if self.is_boss_fight {
            3
        } else {
            9 - i32::from(outlook.style.aggression.min(100)) / 20
        };
        let wait = ability
            .cooldown
            .max(ability.shares.map_or(Ticks::ZERO, |shares| shares.cooldown))
            .whole_seconds();
        spent + bled + 15 * cost.runes.len() as i32 + if wait >= 40 { wait * thrift } else { 0 }
    }

    /// Points for a tenth of a pool. One that comes back quickly is cheap; a healer's grows dear.
    fn rate_for(&self, id: PoolId) -> i32 {
        let outlook = self.outlook;
        let Some(pool) = outlook.me.pool(id) else { return 0 };
        match (outlook.content.pools[id].pause > Ticks::ZERO, outlook.role) {
            (true, CombatRole::Healer) => 300 - 2 * pool.percent(),
            (true, _) => 140 - pool.percent(),
            (false, _) => 24 - pool.percent() / 5,
        }
    }

    pub fn of_ability(&self, ability: &Ability, rank: u8, target: &'a Actor, depth: u8) -> i32 {
        let (outlook, me) = (self.outlook, self.outlook.me);
        let is_premature =
            ability.cost.combo && me.combo_on(target.id) < 4 && self.seconds_to_kill(target) > 3;
        let breaks_cover = me.condition.is_hidden
            && !ability.from_stealth
            && (ability.target == Targeting::Hostile || target.side != me.side)
            && outlook.now.since(outlook.fight.progress().since) < Ticks::seconds(8);
        if is_premature || breaks_cover || depth > DEEPEST {
            return 0;
        }
        let pulses = match ability.shape {
            // Not everyone stays in it to the end.
            Shape::Ground { lasts, every, .. } if every > Ticks::ZERO => {
                (lasts.0.min(Ticks::PER_SECOND * self.seconds_left as u32) / every.0) as i32 * 70
            }
            _ => 100 * ability.channel.map_or(1, |channel| i32::from(channel.pulses)),
        };
        let single = Use {
            target,
            strength: (ability.strength_at(rank) * pulses / 100).min(10_000),
            school: ability.school,
            depth,
        };
        let on = |other: &'a Actor, share: i32| {
            let is_foe = other.side != me.side;
            let lands = |effect: &&Effect| {
                ability.target != Targeting::Either
                    || effect.is_harmful(outlook.content).is_none_or(|harms| harms == is_foe)
            };
            let each = Use { target: other, strength: single.strength * share / 100, ..single };
            ability
                .effects
                .iter()
                .filter(lands)
                .map(|effect| self.of_effect(effect, each))
                .sum::<i32>()
        };
        let side = if ability.target == Targeting::Hostile || target.side != me.side {
            &outlook.foes
        } else {
            &outlook.friends
        };
        let around = |centre: &Actor, radius: Length| {
            side.iter()
                .filter(|other| (radius + other.bulk).spans(centre.position, other.position))
                .map(|other| on(other, 100))
                .sum()
        };
        let reached = match ability.shape {
            Shape::Unit => on(target, 100),
            Shape::Burst(radius) => around(me, radius),
            Shape::Circle { radius, .. } | Shape::Ground { radius, .. } => around(target, radius),
            Shape::Cone => {
                let toward =
                    crate::Heading::between(me.position, target.position).unwrap_or(me.facing);
                side.iter()
                    .filter(|other| {
                        me.is_within(ability.range, other)
                            && toward.cone_holds(me.position, other.position)
                    })
                    .map(|other| on(other, 100))
                    .sum()
            }
            Shape::Chain { targets, jump, falloff } => {
                let near = side
                    .iter()
                    .filter(|other| other.id != target.id && target.is_within(jump, other));
                on(target, 100)
                    + near
                        .map(|other| on(other, 100 - i32::from(falloff)))
                        .filter(|&worth| worth != 0)
                        .take(usize::from(targets) - 1)
                        .sum::<i32>()
            }
        };
        if reached <= 0 && !ability.effects.is_empty() {
            return reached.max(BLUNDER);
        }
        let own = Use { target: me, strength: ability.strength_at(rank), ..single };
        (reached + ability.on_self.iter().map(|effect| self.of_effect(effect, own)).sum::<i32>())
            .min(100_000)
    }

    fn amount(&self, amount: Amount, used: Use<'_>) -> i32 {
        let combo = self.outlook.me.combo_on(used.target.id);
        (i64::from(amount.of(self.power, combo, used.target.most_health()))
            * i64::from(used.strength)
            / 100)
            .min(100_000_000) as i32
    }

    fn of_effect(&self, effect: &Effect, used: Use<'a>) -> i32 {
        let (outlook, me, target) = (self.outlook, self.outlook.me, used.target);
        let (is_tank, is_foe) = (outlook.role == CombatRole::Tank, target.side != me.side);
        let when = |holds: bool, worth: i32| if holds { worth } else { 0 };
        match *effect {
            Effect::Damage(amount) if is_foe => self.of_damage(self.amount(amount, used), used),
            Effect::Damage(amount) => -self.points(self.amount(amount, used)),
            Effect::Heal(amount) => {
                when(!is_foe, self.of_healing(self.amount(amount, used), target))
            }
            Effect::Raise(_) => when(
                !self.in_combat() || self.seconds_left > 15,
                RAISE + when(target.role() != Some(CombatRole::Damage), 700),
            ),
            Effect::Apply(aura) => self.of_applying(aura, used),
            Effect::Dispel(ref kinds) => when(self.has_to_dispel(target, kinds), DISPEL),
            Effect::Free(ref controls) => when(
                self.in_combat()
                    && controls.iter().any(|&control| target.condition.is_under(control)),
                500,
            ),
            Effect::Interrupt(_) => when(self.is_worth_interrupting(target), INTERRUPT),
            Effect::Taunt(_) => when(is_tank && self.is_loose(target), TAUNT),
            Effect::Rescue { foes, .. } => when(
                is_tank && target.id != me.id,
                TAUNT * 3 / 4
                    * outlook
                        .attackers_of(target)
                        .filter(|foe| self.is_loose(foe))
                        .take(foes.into())
                        .count() as i32,
            ),
            Effect::Threat(amount) => when(is_tank, self.points(self.amount(amount, used)) / 3),
            Effect::Fade(_) => when(
                outlook.tank.is_some_and(|tank| tank.id != target.id)
                    && outlook.attackers_of(target).next().is_some(),
                700,
            ),
            Effect::LendThreat(_) => when(
                target.role() == Some(CombatRole::Tank)
                    && target.id != me.id
                    && self.seconds_left > 10,
                250,
            ),
            Effect::Restore { pool, amount, percent } => {
                self.of_restoring(pool, amount, percent, used)
            }
            Effect::Runes { count, .. } => when(
                self.in_combat(),
                110 * target
                    .hands
                    .runes
                    .map_or(0, |runes| runes.spent(outlook.now))
                    .min(count.into()) as i32,
            ),
            Effect::Combo(points) => when(
                outlook.focus.is_some_and(|focus| focus.id == target.id),
                45 * i32::from(points.min(5 - me.combo_on(target.id))),
            ),
            Effect::Shorten { ability, by } => {
                let left = target
                    .known(ability)
                    .map_or(Ticks::ZERO, |known| known.ready_at.since(outlook.now));
                when(
                    self.seconds_left > 8,
                    12 * left.min(by.unwrap_or(left)).whole_seconds().min(40),
                )
            }
            Effect::Summon { creature, count, lasts, .. } => {
                self.of_summoning(creature, lasts, used.depth) * i32::from(count)
            }
            Effect::Charge if matches!(self.stance, Stance::Hold | Stance::Hurry(_)) => BLUNDER,
            Effect::Charge => when(
                outlook.fights_at_close_quarters()
                    && matches!(self.stance, Stance::Approach(_))
                    && outlook.focus.is_some_and(|focus| focus.id == target.id)
                    && !me.is_within(Length::metres(8), target),
                250,
            ),
            Effect::Leap(_) => when(outlook.would_leap(self.stance), 400),
            Effect::Knockback(_) => {
                if is_tank || target.is_boss() {
                    0
                } else if target.target == Some(me.id) {
                    300
                } else {
                    -60
                }
            }
            Effect::Drag => when(
                is_tank && is_foe && !target.is_boss() && !me.is_within(Length::metres(10), target),
                250,
            ),
            Effect::Trigger(ability) => {
                self.of_ability(&outlook.content.abilities[ability], 1, target, used.depth + 1)
                    * used.strength.min(1_000)
                    / 100
            }
            Effect::Remove(_) | Effect::Reveal => 0,
        }
    }

    fn of_damage(&self, amount: i32, used: Use<'a>) -> i32 {
        let (outlook, foe) = (self.outlook, used.target);
        if outlook.is_off_limits(foe) {
            return BLUNDER;
        }
        let is_focus = outlook.focus.is_some_and(|focus| focus.id == foe.id);
        let percent = match outlook.role {
            _ if foe.condition.shrugs_off(used.school) => 0,
            CombatRole::Healer => {
                10 + i32::from(outlook.style.aggression.min(100)) * self.reserves / 100
            }
            CombatRole::Tank if foe.target != Some(outlook.me.id) => 150,
            CombatRole::Tank => 100,
            CombatRole::Damage if is_focus => 100,
            CombatRole::Damage
                if outlook.focus.is_some_and(|focus| focus.owner.is_some())
                    && foe.owner.is_none() =>
            {
                25
            }
            CombatRole::Damage => 65,
        };
        self.points(amount.min(foe.health)) * (percent + if is_focus { 5 } else { 0 }) / 100
    }

    fn is_worth_interrupting(&self, foe: &Actor) -> bool {
        self.outlook.noticed_cast(foe).is_some_and(|ability| !ability.uninterruptible)
    }

    /// Whether it is after someone who should not be taking its blows.
    fn is_loose(&self, foe: &Actor) -> bool {
        let (outlook, mind) = (self.outlook, foe.mind.as_ref());
        let is_noticed = mind.is_some_and(|mind| {
            outlook.has_noticed(mind.summoned_by, mind.engaged_at.unwrap_or(Tick::NEVER))
        });
        is_noticed && outlook.has_noticed_loose && outlook.is_after_the_soft(foe)
    }

    fn has_to_dispel(&self, actor: &'a Actor, kinds: &[DispelKind]) -> bool {
        let (outlook, is_friend) = (self.outlook, actor.side == self.outlook.me.side);
        actor.auras.iter().any(|held| {
            let aura = &outlook.content.auras[held.aura];
            aura.harmful == is_friend
                && aura.kind.is_some_and(|kind| kinds.contains(&kind))
                && held.ends.since(outlook.now) > Ticks::seconds(1)
                && outlook.has_noticed(held.ability(), held.gained)
        })
    }

    fn of_restoring(&self, id: PoolId, amount: u16, percent: u8, used: Use<'_>) -> i32 {
        let Some(pool) = used.target.pool(id).filter(|_| self.in_combat() && self.seconds_left > 5)
        else {
            return 0;
        };
        let tenths = (i32::from(amount) * 1_000 / i32::from(pool.reservoir.size.max(1))
            + 10 * i32::from(percent))
        .min(1_000)
            * used.strength
            / 100;
        let room = 1_000 - 10 * pool.percent();
        let rate = if used.target.id == self.outlook.me.id { self.rate_for(id) * 2 } else { 100 };
        if room < tenths.min(500) { 0 } else { tenths.min(room) * rate / 100 }
    }

    /// Its work over its life, less that of any summon that it would replace.
    fn of_summoning(&self, kind: CreatureId, lasts: Option<Ticks>, depth: u8) -> i32 {
        let (outlook, creatures) = (self.outlook, &self.outlook.content.creatures);
        let mine = outlook
            .fight
            .state
            .awake()
            .filter(|actor| actor.owner == Some(outlook.me.id) && actor.is_alive());
        let mut rivals = mine.filter(|actor| {
            actor.creature().is_some_and(|other| {
                other == kind
                    || creatures[other].group.is_some()
                        && creatures[other].group == creatures[kind].group
            })
        });
        let replaced = match (rivals.next(), lasts) {
            (Some(rival), _) if rival.creature() == Some(kind) => return 0,
            (None, None) => return 800,
            (rival, _) => rival.and_then(|rival| {
                Some((
                    rival.creature()?,
                    rival.mind.as_ref()?.expires.unwrap_or(Tick::NEVER).since(outlook.now),
                ))
            }),
        };
        let work = |kind: CreatureId, lasts: Ticks| {
            let creature = &creatures[kind];
            let attack = creature.attack.map(|id| (id, outlook.content.abilities[id].cooldown));
            let deeds = creature.moves.iter().map(|step| (step.ability, step.every)).chain(attack);
            let worth = deeds.map(|(id, every)| {
                let ability = &outlook.content.abilities[id];
                let target = if ability.target == Targeting::Hostile {
                    outlook.focus
                } else {
                    outlook.friends.iter().copied().min_by_key(|friend| friend.health_percent())
                };
                let times = lasts.0.min(Ticks::PER_SECOND * self.seconds_left.min(60) as u32)
                    / every.0.max(Ticks::PER_SECOND);
                target.map_or(0, |target| self.of_ability(ability, 1, target, depth + 1).max(0))
                    * times as i32
                    / 100
                    * creature.power.min(200)
            });
            worth.fold(0, i32::saturating_add).min(100_000)
        };
        // Half as much again, so that two totems of a group do not keep taking each other's place.
        work(kind, lasts.unwrap_or(Ticks::seconds(60)))
            - replaced.map_or(0, |(rival, left)| work(rival, left) * 3 / 2 + 300)
    }
}
