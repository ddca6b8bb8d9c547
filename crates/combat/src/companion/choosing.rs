//! Picks the best thing to cast, and turns a companion's plans into intents.

use terms::{CombatRole, Point};

use super::{Companion, Handicap, Outlook, Stance, worth::Appraisal};
use crate::{
    Heading, Length, Tick, Ticks,
    content::{Ability, AbilityId, Effect, Shape, Targeting},
    fight::{Actor, Aim, Intent, Known, STRIDE, SummonOrder},
};

/// Worth is compared for this much time spent.
const BEAT: Ticks = Ticks::millis(1_500);
/// What a caster gives up its own cast for.
const URGENT: i32 = 900;

#[derive(Clone, Copy)]
struct Choice {
    ability: AbilityId,
    aim: Aim,
    face: Option<Point>,
    score: i32,
}

impl Companion {
    /// Returns when it will next have something to do.
    pub(super) fn act(
        &self,
        outlook: &Outlook<'_>,
        stance: Stance,
        intents: &mut Vec<Intent>,
    ) -> Tick {
        let (me, now) = (outlook.me, outlook.now);
        let choice = outlook.choose(stance);
        let chosen = choice.map(|choice| &outlook.content.abilities[choice.ability]);
        let ties_down = |ability: &Ability| !ability.is_instant() && !ability.while_moving;
        let is_casting = chosen.is_some_and(ties_down)
            || me.cast.is_some_and(|cast| ties_down(&outlook.content.abilities[cast.ability]));
        let goal = match stance {
            Stance::Hurry(goal) => Some(goal),
            Stance::Approach(goal) if !is_casting => Some(goal),
            _ => None,
        };
        let stop = goal.and_then(|goal| outlook.map.next_stop(me.position, goal));
        let heading = stop.and_then(|stop| Heading::between(me.position, stop));
        if heading != me.hands.heading {
            intents.push(Intent::Move { heading, facing: None, at: now });
        }
        outlook.keep_attacking(heading.is_none(), intents);

        match choice.zip(chosen) {
            Some((Choice { ability, aim, face, .. }, chosen)) => {
                intents.extend((me.cast.is_some() && !chosen.slips_in()).then_some(Intent::Cancel));
                intents.extend(
                    face.and_then(|point| Heading::between(me.position, point)).map(Intent::Face),
                );
                intents.push(Intent::Cast { ability, aim });
            }
            None if stance == Stance::Rest
                && me.cast.is_none()
                && !me.hands.is_resting
                && !outlook.is_refreshed(me) =>
            {
                intents.push(Intent::Rest)
            }
            None if outlook.should_abandon_cast() => intents.push(Intent::Cancel),
            None => {}
        }
        let arrives = stop.map_or(Tick::NEVER, |stop| {
            now + Ticks((me.position.distance(stop) / STRIDE.0 as u64) as u32)
        });
        let is_free = me.cast.map_or(Tick(0), |cast| cast.ends).max(me.hands.global_ready_at);
        if is_free > now { arrives.min(is_free) } else { arrives }
    }
}

impl<'a> Outlook<'a> {
    /// Those who deal damage give the tank a moment with a new pack.
    fn holds_back(&self) -> bool {
        let (progress, wait) = (
            self.fight.progress(),
            Ticks::millis(30 * u32::from(100 - self.style.aggression.min(100))),
        );
        let leads = self.guide().is_some_and(|guide| guide.id == self.me.id);
        !leads
            && self.tank.is_some()
            && (!progress.in_combat || self.now.since(progress.since) < wait)
    }

    fn keep_attacking(&self, is_standing: bool, intents: &mut Vec<Intent>) {
        let (me, focus) = (self.me, self.focus.filter(|focus| focus.is_engaged()));
        if let Some(focus) = focus {
            intents.extend((me.target != Some(focus.id)).then_some(Intent::Target(Some(focus.id))));
            if is_standing && !me.facing.cone_holds(me.position, focus.position) {
                intents.extend(Heading::between(me.position, focus.position).map(Intent::Face));
            }
        }
        let is_off_limits = focus.is_some_and(|focus| self.is_off_limits(focus));
        let attacks = focus.is_some() && !is_off_limits && !self.holds_back();
        intents.extend((me.hands.is_attacking != attacks).then_some(Intent::Attack(attacks)));
        let order = if is_off_limits { SummonOrder::Follow } else { SummonOrder::Assist };
        let mut pets = self
            .friends
            .iter()
            .filter(|friend| friend.owner == Some(me.id))
            .filter_map(|pet| pet.mind.as_ref());
        intents.extend(pets.any(|mind| mind.order != order).then_some(Intent::Order(order)));
    }

    fn should_abandon_cast(&self) -> bool {
        let target = self.me.cast.and_then(|cast| self.fight.actor(cast.target?));
        target.is_some_and(|target| {
            target.side != self.me.side && (!target.is_alive() || self.is_off_limits(target))
        })
    }

    fn choose(&self, stance: Stance) -> Option<Choice> {
        let (me, state) = (self.me, &self.fight.state);
        let only = match self.style.handicap {
            Some(Handicap::Repeats(only)) => me.known(only).map(|_| only),
            _ => None,
        };
        let (is_busy, is_hurrying) = (me.cast.is_some(), matches!(stance, Stance::Hurry(_)));
        let mut appraisal = None;
        let mut best: Option<Choice> = None;
        for known in me.hands.known.iter().filter(|known| {
            known.ready_at <= self.now && only.is_none_or(|only| only == known.ability)
        }) {
            let ability = &self.content.abilities[known.ability];
            if me.ready_at(known, ability) > self.now
                || is_hurrying && !ability.is_instant() && !ability.while_moving
            {
                continue;
            }
            let interrupts_itself = is_busy && !ability.slips_in();
            if interrupts_itself && !ability.is_instant() || state.check_able(me, ability).is_err()
            {
                continue;
            }
            let appraisal = appraisal.get_or_insert_with(|| Appraisal::new(self, stance));
            let floor =
                best.map_or(0, |best| best.score).max(if interrupts_itself { URGENT } else { 0 });
            best = self.best_use(appraisal, known, ability, stance, floor).or(best);
        }
        best
    }

    /// The best aim for an ability, if any scores over `floor`.
    fn best_use(
        &self,
        appraisal: &Appraisal<'_>,
        known: &Known,
        ability: &'a Ability,
        stance: Stance,
        mut floor: i32,
    ) -> Option<Choice> {
        let (me, members) = (self.me, self.fight.members());
        let pull = self.focus.filter(|focus| {
            !focus.is_engaged() && self.is_near_pull(focus) && matches!(ability.shape, Shape::Unit)
        });
        let may_attack = !self.holds_back() || self.role != CombatRole::Damage && pull.is_none();
        let foes = self.foes.iter().copied().chain(pull).filter(|_| {
            may_attack && matches!(ability.target, Targeting::Hostile | Targeting::Either)
        });
        let friends = self
            .friends
            .iter()
            .copied()
            .filter(|_| matches!(ability.target, Targeting::Friendly | Targeting::Either));
        let fallen = members
            .iter()
            .filter(|member| ability.target == Targeting::Fallen && !member.is_alive());
        let is_unaimed =
            ability.target == Targeting::Oneself || matches!(ability.shape, Shape::Burst(_));
        let others = foes.chain(friends).chain(fallen).filter(|_| !is_unaimed);

        let busy_for = if ability.slips_in() {
            BEAT
        } else {
            me.hastened(ability.channel.map_or(ability.cast, |channel| channel.lasts)).max(BEAT)
        };
        let (mut price, mut best) = (None, None);
        for target in others.chain(is_unaimed.then_some(me)) {
            let worth = appraisal.of_ability(ability, known.rank, target, 0);
            if worth <= 0 {
                continue;
            }
            let error = i32::from(self.style.skill.misjudgement());
            let judged = worth
                * (100 - error
                    + (self.whim(self.now.0 / BEAT.0, known.ability.0.into())
                        % (2 * error as u32 + 1)) as i32)
                / 100;
            let score = (judged - *price.get_or_insert_with(|| appraisal.price(ability)))
                * BEAT.0 as i32
                / busy_for.0 as i32;
            let aim = self.aim_at(ability, target, stance);
            if score > floor && self.fight.state.check_aim(self.map, me, ability, aim).is_ok() {
                let face = (target.side != me.side).then_some(target.position);
                (best, floor) = (Some(Choice { ability: known.ability, aim, face, score }), score);
            }
        }
        best
    }

    fn aim_at(&self, ability: &Ability, target: &Actor, stance: Stance) -> Aim {
        match stance {
            Stance::Hurry(goal) | Stance::Approach(goal)
                if !ability.needs_target()
                    && ability.all_effects().any(|effect| matches!(effect, Effect::Leap(_))) =>
            {
                Aim::Point(goal)
            }
            _ => Aim::Actor(target.id),
        }
    }

    /// Whether a leap would save real time on the way to where it is going.
    pub fn would_leap(&self, stance: Stance) -> bool {
        let is_far = |goal| {
            !Length::metres(5).spans(self.me.position, goal)
                && self.map.is_clear(self.me.position, goal)
        };
        self.fight.progress().in_combat && matches!(stance, Stance::Hurry(goal) if is_far(goal))
    }
}
