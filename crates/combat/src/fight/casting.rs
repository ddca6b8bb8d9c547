//! From asking for an ability to its taking effect: cooldowns, cast times, channels and the queue.

use super::{
    Actor, ActorId, Aim, Cast, EventKind, Known, Origin, Refusal, Rules, State, targeting::Mark,
};
use crate::{
    Heading, Tick, Ticks,
    content::{Ability, AbilityId, Control, Effect, Occasion, Shape, Stat},
    map::Map,
};

const GLOBAL_COOLDOWN: Ticks = Ticks::millis(1_500);
const LEAST_GLOBAL_COOLDOWN: Ticks = Ticks::seconds(1);
const QUEUE_WINDOW: Ticks = Ticks::millis(400);
const PUSHBACK: Ticks = Ticks::millis(500);
const MOST_PUSHBACKS: u8 = 2;

impl Actor {
    pub fn hastened(&self, time: Ticks) -> Ticks {
        let pace = (100 + self.stats[Stat::Haste]) as u32;
        Ticks(((time.0 * 100 + pace / 2) / pace).max(time.0.min(1)))
    }

    /// When its own, its shared and the global cooldown will all have passed.
    pub fn ready_at(&self, known: &Known, ability: &Ability) -> Tick {
        let shared = ability.shares.and_then(|shares| {
            self.hands.shared_ready_at.iter().find(|(group, _)| *group == shares.group)
        });
        let global = if ability.off_global { Tick(0) } else { self.hands.global_ready_at };
        known.ready_at.max(global).max(shared.map_or(Tick(0), |&(_, at)| at))
    }
}

impl Ability {
    /// Whether it can be used in the middle of another cast, and leave that be.
    pub(crate) fn slips_in(&self) -> bool {
        self.off_global && self.is_instant()
    }
}

impl State {
    /// All that bars an ability, whatever it is aimed at and apart from cooldowns and walking.
    pub fn check_able(&self, user: &Actor, ability: &Ability) -> Result<(), Refusal> {
        let is_silenced =
            user.condition.is_under(Control::Silence) && ability.school != terms::School::Physical;
        let is_tethered = || {
            user.condition.is_under(Control::Root)
                && ability
                    .all_effects()
                    .any(|effect| matches!(effect, Effect::Charge | Effect::Leap(_)))
        };
        if !ability.while_controlled
            && (user.condition.is_helpless() || is_silenced || is_tethered())
        {
            Err(Refusal::Controlled)
        } else if user.hands.locked_until[ability.school as usize] > self.now {
            Err(Refusal::LockedSchool)
        } else if ability.out_of_combat && self.progress.in_combat {
            Err(Refusal::InCombat)
        } else if ability.from_stealth && !user.condition.is_hidden {
            Err(Refusal::NotStealthed)
        } else if !user.can_pay(&ability.cost, self.now) {
            Err(Refusal::Cost)
        } else {
            Ok(())
        }
    }

    /// Whether an aim would do, if the user faced it.
    pub fn check_aim(
        &self,
        map: &Map,
        user: &Actor,
        ability: &Ability,
        aim: Aim,
    ) -> Result<Mark, Refusal> {
        let mark = self.mark(user, ability, aim)?;
        self.check_reach(map, user, ability, mark)?;
        self.check_opening(user, ability, mark)?;
        Ok(mark)
    }
}

impl Rules<'_> {
    pub fn cast_or_queue(
        &mut self,
        id: ActorId,
        ability_id: AbilityId,
        aim: Aim,
    ) -> Result<(), Refusal> {
        let (actor, now) = (&self[id], self.now());
        let known = actor.known(ability_id).ok_or(Refusal::Unknown)?;
        let ability = &self.content.abilities[ability_id];
        let ready_at = actor.ready_at(known, ability);
        let free_at = actor
            .cast
            .filter(|_| !ability.slips_in())
            .map_or(now, |cast| cast.ends.max(now + Ticks(1)));
        match ready_at.max(free_at).since(now) {
            Ticks::ZERO => self.begin_cast(id, ability_id, aim),
            wait if wait <= QUEUE_WINDOW => {
                // The target is the one meant now, whoever is targeted by then.
                let mark = self.state.mark(actor, ability, aim)?;
                let spot = mark.point.filter(|_| aim == Aim::Current);
                let meant = mark.target.map(Aim::Actor).or(spot.map(Aim::Point));
                self[id].hands.queued = Some((ability_id, meant.unwrap_or(aim)));
                Ok(())
            }
            _ if actor.condition.is_helpless() && !ability.while_controlled => {
                Err(Refusal::Controlled)
            }
            _ if free_at.since(now) > QUEUE_WINDOW => Err(Refusal::Busy),
            _ => Err(Refusal::Cooldown),
        }
    }

    pub fn cast_queued(&mut self, id: ActorId) {
        let Some((ability, aim)) = self[id].hands.queued.take() else { return };
        match self.cast_or_queue(id, ability, aim) {
            // It was in time when it was asked for, and the cast before it was pushed back.
            Err(Refusal::Busy) => self[id].hands.queued = Some((ability, aim)),
            Err(refusal) => {
                self.tell(EventKind::CastFailed(refusal), Some(id), None).ability = Some(ability)
            }
            Ok(()) => {}
        }
    }

    /// The caller has seen to cooldowns.
    pub fn begin_cast(
        &mut self,
        id: ActorId,
        ability_id: AbilityId,
        aim: Aim,
    ) -> Result<(), Refusal> {
        let (actor, now, ability) = (&self[id], self.now(), &self.content.abilities[ability_id]);
        self.state.check_able(actor, ability)?;
        let mark = self.state.check_aim(self.map, actor, ability, aim)?;
        self.state.check_facing(actor, ability, mark)?;
        if actor.is_walking() && !ability.is_instant() && !ability.while_moving {
            return Err(Refusal::Moving);
        }
        let target = mark.target.map(|target| &self[target]);
        let foe = target.filter(|target| target.side != actor.side).map(|foe| foe.id);
        let aimed = target
            .filter(|_| ability.shape == Shape::Cone)
            .and_then(|target| Heading::between(actor.position, target.position));
        let ends =
            now + actor.hastened(ability.channel.map_or(ability.cast, |channel| channel.lasts));
        let mut cast = Cast {
            ability: ability_id,
            target: mark.target,
            point: mark.point,
            toward: aimed.unwrap_or(actor.facing),
            started: now,
            ends,
            unhurried_end: ends,
            pulses: 0,
            pushbacks: 0,
            combo: 0,
        };

        let actor = &mut self[id];
        (actor.hands.is_resting, actor.facing) = (false, cast.toward);
        if !ability.off_global {
            actor.hands.global_ready_at =
                now + actor.hastened(GLOBAL_COOLDOWN).max(LEAST_GLOBAL_COOLDOWN);
            actor.hands.queued = None;
        }
        if foe.is_some() && actor.mind.is_none() {
            actor.target = actor.target.or(foe);
            actor.hands.is_attacking |= actor.target == foe;
        }
        if ability.is_instant() {
            self.complete(id, cast);
            return Ok(());
        }
        self.tell(EventKind::CastStarted, Some(id), mark.target).ability = Some(ability_id);
        if ability.channel.is_some() {
            cast.combo = self.commit(id, &cast);
            let origin = self.origin_of(id, &cast);
            self.apply_all(&origin, &ability.on_self, id);
        }
        let can_go_on = ability.while_controlled || !self[id].condition.is_helpless();
        self[id].cast = Some(cast).filter(|_| self[id].is_alive() && can_go_on);
        Ok(())
    }

    pub fn continue_cast(&mut self, id: ActorId) {
        let Some(mut cast) = self[id].cast else { return };
        let (now, ability) = (self.now(), &self.content.abilities[cast.ability]);
        let is_due = match ability.channel {
            Some(channel) => {
                now.since(cast.started).0 * u32::from(channel.pulses)
                    >= cast.unhurried_end.since(cast.started).0 * (u32::from(cast.pulses) + 1)
            }
            None => now >= cast.ends,
        };
        if is_due {
            // A cone goes where it was pointed, whatever has become of its target.
            let mark = Mark {
                target: cast.target.filter(|_| ability.shape != Shape::Cone),
                point: cast.point,
            };
            let can_pay = ability.channel.is_some()
                || self[id].can_pay(&ability.cost, now)
                    && (!ability.cost.combo
                        || cast.target.is_some_and(|target| self[id].combo_on(target) > 0));
            if let Err(refusal) = self
                .state
                .check_reach(self.map, &self[id], ability, mark)
                .and(can_pay.then_some(()).ok_or(Refusal::Cost))
            {
                return self.end_cast(id, EventKind::CastFailed(refusal));
            }
            if ability.channel.is_none() {
                self[id].cast = None;
                return self.complete(id, cast);
            }
            cast.pulses += 1;
            self[id].cast = Some(cast);
            let origin = Origin { is_periodic: true, ..self.origin_of(id, &cast) };
            self.deliver(&origin, ability, cast.target, cast.toward);
        }
        self[id].cast.take_if(|cast| now >= cast.ends);
    }

    fn complete(&mut self, id: ActorId, mut cast: Cast) {
        let ability = &self.content.abilities[cast.ability];
        cast.combo = self.commit(id, &cast);
        let origin = self.origin_of(id, &cast);
        self.deliver(&origin, ability, cast.target, cast.toward);
        self.apply_all(&origin, &ability.on_self, id);
    }

    /// Pays, and starts the cooldowns. Returns the combo points spent.
    fn commit(&mut self, id: ActorId, cast: &Cast) -> u8 {
        let (now, ability) = (self.now(), &self.content.abilities[cast.ability]);
        let mana = self[id].mana_price(self.content, &ability.cost).unwrap_or(0);
        let combo = self.pay(id, &ability.cost);
        let hands = &mut self[id].hands;
        if let Some(known) = hands.known.iter_mut().find(|known| known.ability == cast.ability) {
            known.ready_at = now + ability.cooldown;
        }
        if let Some(shares) = ability.shares {
            hands.shared_ready_at.retain(|(group, _)| *group != shares.group);
            hands.shared_ready_at.push((shares.group, now + shares.cooldown));
        }
        if ability.target == crate::content::Targeting::Hostile
            || cast.target.is_some_and(|target| self[target].side != self[id].side)
        {
            self.reveal(id);
        }
        let told = self.tell(EventKind::Cast, Some(id), cast.target);
        (told.ability, told.raw) = (Some(cast.ability), mana);
        if !ability.off_global {
            self.run_procs(id, Occasion::Cast, cast.target, 0);
        }
        combo
    }

    fn origin_of(&self, id: ActorId, cast: &Cast) -> Origin {
        let rank = self[id].known(cast.ability).map_or(1, |known| known.rank);
        Origin { combo: cast.combo, point: cast.point, ..self.origin(id, cast.ability, rank) }
    }

    pub fn end_cast(&mut self, id: ActorId, how: EventKind) {
        if let Some(cast) = self[id].cast.take() {
            self.tell(how, Some(id), None).ability = Some(cast.ability);
        }
    }

    /// The repeating attack. It waits while its user casts or hides, or is out of reach.
    pub fn swing(&mut self, id: ActorId) {
        let actor = &self[id];
        let (Some(attack), Some(target)) = (actor.hands.attack, actor.target) else { return };
        let is_biding = actor.condition.is_hidden && actor.mind.is_none();
        if actor.cast.is_some()
            || actor.condition.is_helpless()
            || is_biding
            || self.is_prediction()
        {
            return;
        }
        let (ability, mark) =
            (&self.content.abilities[attack], Mark { target: Some(target), point: None });
        match self
            .state
            .check_reach(self.map, actor, ability, mark)
            .and_then(|()| self.state.check_facing(actor, ability, mark))
        {
            Err(Refusal::DeadTarget) => self[id].hands.is_attacking = false,
            Err(_) => {}
            Ok(()) => {
                self[id].hands.attack_ready_at = self.now() + self[id].hastened(ability.cooldown);
                self.reveal(id);
                let origin = self.origin(id, attack, 1);
                self.deliver(&origin, ability, Some(target), self[id].facing);
                self.apply_all(&origin, &ability.on_self, id);
            }
        }
    }

    pub fn push_back(&mut self, origin: &Origin, id: ActorId) {
        let (now, content, share) =
            (self.now(), self.content, (100 - self[id].stats[Stat::Steadiness]) as u32);
        let Some(cast) =
            self[id].cast.as_mut().filter(|cast| cast.pushbacks < MOST_PUSHBACKS && share > 0)
        else {
            return;
        };
        cast.pushbacks += 1;
        let is_channel = content.abilities[cast.ability].channel.is_some();
        let whole = if is_channel {
            cast.unhurried_end.since(cast.started).as_millis() / 4
        } else {
            PUSHBACK.as_millis()
        };
        let lost = Ticks::millis(whole * share / 100);
        cast.ends = if is_channel { (cast.ends - lost).max(now) } else { cast.ends + lost };
        self.tell_of(EventKind::PushedBack, origin, id).raw = lost.as_millis() as i32;
    }

    pub fn interrupt(&mut self, origin: &Origin, id: ActorId, lock: Ticks) {
        let Some(cast) = self[id].cast else { return };
        let ability = &self.content.abilities[cast.ability];
        if ability.uninterruptible {
            self.tell_of(EventKind::Immune, origin, id);
            return;
        }
        let until = self.now() + lock;
        let locked = &mut self[id].hands.locked_until[ability.school as usize];
        *locked = until.max(*locked);
        self[id].cast = None;
        self.tell_of(EventKind::Interrupted(cast.ability), origin, id).raw =
            lock.as_millis() as i32;
    }

    /// Both its own and the one that it shares.
    pub fn shorten_cooldown(
        &mut self,
        origin: &Origin,
        id: ActorId,
        ability: AbilityId,
        by: Option<Ticks>,
    ) {
        let (now, shares) = (self.now(), self.content.abilities[ability].shares);
        let hands = &mut self[id].hands;
        let Some(known) = hands.known.iter_mut().find(|known| known.ability == ability) else {
            return;
        };
        let shared = hands
            .shared_ready_at
            .iter_mut()
            .find(|(group, _)| shares.is_some_and(|shares| shares.group == *group));
        let mut saved = Ticks::ZERO;
        for ready_at in [&mut known.ready_at].into_iter().chain(shared.map(|(_, at)| at)) {
            let cut = ready_at.since(now).min(by.unwrap_or(Ticks(u32::MAX)));
            (*ready_at, saved) = (*ready_at - cut, saved.max(cut));
        }
        if saved > Ticks::ZERO {
            self.tell_of(EventKind::CooldownShortened(ability), origin, id).raw =
                saved.as_millis() as i32;
        }
    }
}
