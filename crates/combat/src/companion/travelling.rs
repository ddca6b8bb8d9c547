//! Between fights: resting, keeping together, and leading on to the next pack.

use terms::{CombatRole, Point};

use super::{Companion, Order, Outlook, Stance};
use crate::{
    Length, Ticks,
    fight::{Actor, PackState, Side},
};

const FOLLOWS_WITHIN: Length = Length::metres(7);
/// Someone resting lets the guide get this far ahead.
const LINGERS_WITHIN: Length = Length::metres(16);
const GATHERED_WITHIN: Length = Length::metres(20);
/// A guide that cannot pull from here walks in.
const PULLS_FROM: Length = Length::metres(24);
/// A guide waits this long for wounds, but for the dead and the healer's mana as long as it takes.
const PATIENCE: Ticks = Ticks::seconds(30);

impl Companion {
    pub(super) fn travel(&mut self, outlook: &Outlook<'_>) -> Stance {
        self.refuge = None;
        if let Some(portal) = outlook.fight.progress().portal {
            let is_there = outlook.fight.is_in_portal(self.seat);
            return if is_there { Stance::Stand } else { Stance::Hurry(portal) };
        }
        let leader = match self.order {
            Order::Wait => None,
            Order::Follow(seat) | Order::Attack(seat) => outlook.fight.member(seat),
            Order::Lead => outlook.guide(),
        };
        let is_puller = outlook.guide().is_some_and(|guide| guide.id == outlook.me.id)
            || outlook.tank.is_none() && self.order != Order::Lead;
        match (outlook.focus, leader) {
            (Some(foe), _) if is_puller => Stance::Approach(foe.position),
            (None, _)
                if self.order == Order::Lead
                    && let Some((lair, None)) = outlook.next_pack() =>
            {
                Stance::Approach(lair)
            }
            (_, Some(leader)) if leader.id != outlook.me.id && !outlook.keeps_up_with(leader) => {
                Stance::Hurry(leader.position)
            }
            _ => Stance::Rest,
        }
    }
}

impl<'a> Outlook<'a> {
    /// The tank, even a fallen one, who is then waited for. Without one, the first who deals damage.
    pub fn guide(&self) -> Option<&'a Actor> {
        let rank = |member: &&Actor| {
            [Some(CombatRole::Tank), Some(CombatRole::Damage)]
                .iter()
                .position(|&role| role == member.role())
                .unwrap_or(2)
        };
        self.fight.members().iter().min_by_key(rank)
    }

    fn keeps_up_with(&self, leader: &Actor) -> bool {
        let slack = if self.me.hands.is_resting && !self.is_refreshed(self.me) {
            LINGERS_WITHIN
        } else {
            FOLLOWS_WITHIN
        };
        self.me.is_within(slack, leader) && self.map.is_clear(self.me.position, leader.position)
    }

    /// The least percentage in any pool that resting would fill.
    pub fn reserves_of(&self, actor: &Actor) -> i32 {
        let filled =
            actor.pools.iter().filter(|pool| self.content.pools[pool.reservoir.pool].decay.0 == 0);
        filled.map(|pool| pool.percent()).min().unwrap_or(100)
    }

    pub fn is_refreshed(&self, actor: &Actor) -> bool {
        actor.health == actor.most_health() && self.reserves_of(actor) >= 100
    }

    /// For the guide, once the party is fit to meet the next pack: where it is to be looked for, and
    /// the first of it that can be seen.
    pub fn next_pack(&self) -> Option<(Point, Option<&'a Actor>)> {
        let state = &self.fight.state;
        if state.progress.in_combat || self.guide()?.id != self.me.id {
            return None;
        }
        // In an arena it goes for the linked until enough are dead, and then for the boss alone.
        let is_wanted = |index: usize| {
            state.arena.as_ref().is_none_or(|arena| {
                let holds_link =
                    state.packs[index].members.iter().any(|id| arena.links.contains(id));
                let is_lair = index == usize::from(arena.boss_pack);
                if state.progress.kills_wanted > 0 { holds_link } else { is_lair }
            })
        };
        let mut packs = state.packs.iter().enumerate();
        let (_, pack) = packs
            .find(|&(index, pack)| pack.state != PackState::Cleared && is_wanted(index))
            .filter(|(_, pack)| pack.state == PackState::Asleep)?;
        let enemies = || pack.members.iter().map(|&id| &state[id]);
        let foe = enemies().find(|enemy| enemy.is_seen_by(Side::Party));
        // It sets off only when everyone is well rested, and then does not stop for a little less.
        let margin = if self.me.is_walking() { 15 } else { 0 };
        let wanted = if enemies().any(Actor::is_boss) {
            100
        } else {
            95 - i32::from(self.style.aggression.min(100)) / 2
        } - margin;
        let has_waited = self.now.since(state.progress.since) > PATIENCE;
        let is_fit = |member: &Actor| {
            let reserves = if member.role() == Some(CombatRole::Healer) {
                self.reserves_of(member)
            } else if has_waited {
                100
            } else {
                self.reserves_of(member) + 20
            };
            member.is_alive()
                && reserves >= wanted
                && (has_waited || member.health_percent() >= wanted)
        };
        let is_gathered = || {
            foe.is_some_and(|foe| !self.me.is_within(PULLS_FROM + Length::metres(6), foe))
                || has_waited
                || state.members().iter().all(|member| self.me.is_within(GATHERED_WITHIN, member))
        };
        (state.members().iter().all(is_fit) && is_gathered()).then_some((pack.at, foe))
    }

    pub fn is_near_pull(&self, foe: &Actor) -> bool {
        self.me.is_within(PULLS_FROM, foe)
    }
}
