//! Pools, runes, combo points and health, as things to spend and get back.

use serde::{Deserialize, Serialize};

use super::{Actor, ActorId, EventKind, Origin, Rules};
use crate::{
    Thousandths, Tick, Ticks,
    content::{ContentPack, Cost, PoolId, PoolRules, Reservoir, Rune, Stat},
    units::percent_of,
};

const MOST_COMBO: u8 = 5;
const RUNE_RECHARGE: Ticks = Ticks::seconds(10);
const RESTING_FILLS_IN: Ticks = Ticks::seconds(15);
const RUNE_KINDS: [Rune; 6] =
    [Rune::Bone, Rune::Bone, Rune::Salt, Rune::Salt, Rune::Ash, Rune::Ash];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pool {
    pub reservoir: Reservoir,
    pub held: Thousandths,
    /// The spirit share of its regeneration is off up to and including this tick.
    pub paused_until: Tick,
}

impl Pool {
    pub(crate) fn fresh(reservoir: Reservoir, rules: &PoolRules) -> Self {
        let held = if rules.decay.0 > 0 { 0 } else { reservoir.size.into() };
        Self { reservoir, held: Thousandths::whole(held), paused_until: Tick(0) }
    }

    pub fn amount(&self) -> i32 {
        self.held.0 / 1_000
    }

    pub fn percent(&self) -> i32 {
        self.held.0 / 10 / i32::from(self.reservoir.size.max(1))
    }

    fn add(&mut self, thousandths: i32) {
        self.held.0 = self
            .held
            .0
            .saturating_add(thousandths)
            .clamp(0, i32::from(self.reservoir.size) * 1_000);
    }
}

/// Two each of bone, salt and ash, in that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Runes {
    pub ready_at: [Tick; 6],
    /// A wild rune pays for any kind, once.
    pub is_wild: [bool; 6],
}

impl Runes {
    pub fn spent(&self, now: Tick) -> usize {
        self.ready_at.iter().filter(|&&at| at > now).count()
    }

    /// Wild runes are kept for what no plain one can pay.
    fn after_paying(mut self, cost: &[Rune], now: Tick) -> Option<Self> {
        for &kind in cost {
            let mut ready = (0..6).filter(|&slot| self.ready_at[slot] <= now);
            let plain = ready.clone().find(|&slot| !self.is_wild[slot] && RUNE_KINDS[slot] == kind);
            let slot = plain.or_else(|| ready.find(|&slot| self.is_wild[slot]))?;
            (self.ready_at[slot], self.is_wild[slot]) = (now + RUNE_RECHARGE, false);
        }
        Some(self)
    }
}

impl Actor {
    pub fn pool(&self, id: PoolId) -> Option<&Pool> {
        self.pools.iter().find(|pool| pool.reservoir.pool == id)
    }

    /// What `cost` takes from a pool of this actor's.
    pub fn price(&self, cost: &Cost, pool: &Pool) -> Thousandths {
        let share = i64::from(pool.reservoir.size) * i64::from(cost.percent.0) / 100;
        Thousandths(percent_of(
            i32::from(cost.amount) * 1_000 + share as i32,
            100 + self.stats[Stat::Cost],
        ))
    }

    /// In whole points. Mana is whichever pool pauses when it is spent.
    pub(super) fn mana_price(&self, content: &ContentPack, cost: &Cost) -> Option<i32> {
        let pool = cost.pool.filter(|&id| content.pools[id].pause > Ticks::ZERO)?;
        Some((self.price(cost, self.pool(pool)?).0 + 500) / 1_000)
    }

    pub fn can_pay(&self, cost: &Cost, now: Tick) -> bool {
        cost.pool
            .is_none_or(|id| self.pool(id).is_some_and(|pool| pool.held >= self.price(cost, pool)))
            && (cost.health == 0
                || self.health > percent_of(self.most_health(), cost.health.into()))
            && (cost.runes.is_empty()
                || self
                    .hands
                    .runes
                    .is_some_and(|runes| runes.after_paying(&cost.runes, now).is_some()))
    }
}

impl Rules<'_> {
    /// Returns the combo points that it took.
    pub fn pay(&mut self, id: ActorId, cost: &Cost) -> u8 {
        let (now, content) = (self.now(), self.content);
        let actor = &mut self[id];
        if let Some(index) =
            actor.pools.iter().position(|pool| Some(pool.reservoir.pool) == cost.pool)
        {
            let price = actor.price(cost, &actor.pools[index]);
            let pool = &mut actor.pools[index];
            pool.add(-price.0);
            if price.0 > 0 {
                pool.paused_until = now + content.pools[pool.reservoir.pool].pause;
            }
        }
        actor.health -= percent_of(actor.most_health(), cost.health.into());
        actor.hands.runes =
            actor.hands.runes.map(|runes| runes.after_paying(&cost.runes, now).unwrap_or(runes));
        actor.hands.combo.take_if(|_| cost.combo).map_or(0, |(_, points)| points)
    }

    pub fn regenerate(&mut self, id: ActorId) {
        let (now, in_combat, content) = (self.now(), self.state.progress.in_combat, self.content);
        let actor = &mut self[id];
        // This tick's part of a whole that is spread over `span`, with no remainder lost.
        let part = |whole: i32, span: Ticks| {
            let until = |tick: u32| i64::from(whole) * i64::from(tick) / i64::from(span.0);
            (until(now.0 % span.0 + 1) - until(now.0 % span.0)) as i32
        };
        for pool in &mut actor.pools {
            let Reservoir { size, regeneration, spirit, .. } = pool.reservoir;
            let mut rate =
                regeneration.0.saturating_sub(if now <= pool.paused_until { spirit.0 } else { 0 });
            if !in_combat {
                let decay = content.pools[pool.reservoir.pool].decay.0;
                rate = rate.saturating_sub(decay);
                if actor.hands.is_resting && decay == 0 {
                    pool.add(part(i32::from(size) * 1_000, RESTING_FILLS_IN));
                }
            }
            pool.add(part(rate, Ticks::seconds(1)));
        }
        // A summon cannot be told to rest, so it does whenever there is no fight.
        if actor.hands.is_resting || actor.mind.is_some() && !in_combat {
            actor.health = (actor.health + part(actor.most_health(), RESTING_FILLS_IN))
                .min(actor.most_health());
        }
    }

    pub fn restore(
        &mut self,
        origin: &Origin,
        id: ActorId,
        kind: PoolId,
        amount: u16,
        percent: u8,
    ) {
        let Some(pool) = self[id].pools.iter_mut().find(|pool| pool.reservoir.pool == kind) else {
            return;
        };
        let (given, before) = (
            i32::from(amount) * 1_000 + i32::from(pool.reservoir.size) * 10 * i32::from(percent),
            pool.held.0,
        );
        pool.add(given);
        let gained = pool.held.0 - before;
        self.tell_of(EventKind::Restored(Some(kind)), origin, id)
            .amounts(given / 1_000, gained / 1_000);
    }

    pub fn ready_runes(&mut self, origin: &Origin, id: ActorId, count: u8, is_wild: bool) {
        let now = self.now();
        let Some(runes) = &mut self[id].hands.runes else { return };
        let readied = runes.spent(now).min(count.into());
        for _ in 0..readied {
            let slot = (0..6).max_by_key(|&slot| runes.ready_at[slot]).unwrap_or(0);
            (runes.ready_at[slot], runes.is_wild[slot]) = (now, is_wild);
        }
        self.tell_of(EventKind::Restored(None), origin, id).amounts(count.into(), readied as i32);
    }

    pub fn add_combo(&mut self, origin: &Origin, target: ActorId, points: u8) {
        let before = self[origin.source].combo_on(target);
        let after = before.saturating_add(points).min(MOST_COMBO);
        self[origin.source].hands.combo = Some((target, after));
        self.tell_of(EventKind::ComboGained, origin, target)
            .amounts(points.into(), (after - before).into());
    }
}
