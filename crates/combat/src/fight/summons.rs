//! Pets, totems and a boss's adds: their coming, their orders and their going.

use super::{Actor, ActorId, EventKind, Mind, Origin, Refusal, Rules, Side, SummonOrder};
use crate::{
    Length, Ticks,
    content::{Creature, CreatureId, Stat},
};

/// For each side. A summoning past this brings nobody.
const MOST_SUMMONS: usize = 24;

impl Rules<'_> {
    pub fn summon(
        &mut self,
        origin: &Origin,
        at: ActorId,
        kind: CreatureId,
        count: u8,
        lasts: Option<Ticks>,
        distance: Length,
    ) {
        let (now, content) = (self.now(), self.content);
        // A summon's summons are its owner's, so that nothing is ever more than one step from its root.
        let owner = self[origin.source].owner.unwrap_or(origin.source);
        let (side, pack) = (self[owner].side, self[owner].pack());
        if !self[owner].is_alive() || side == Side::Enemy && !self[owner].is_engaged() {
            return;
        }
        if let Some(group) = content.creatures[kind].group {
            self.dismiss_summons(owner, |other| other.group == Some(group));
        }
        let scale = match side {
            Side::Party => (self[owner].base[Stat::Health], origin.power),
            Side::Enemy => (self.state.scale.health.into(), self.state.scale.power.into()),
        };
        let present = self
            .state
            .awake()
            .filter(|actor| actor.side == side && actor.owner.is_some() && actor.is_alive())
            .count();
        for place in (0..count).take(MOST_SUMMONS.saturating_sub(present)) {
            let (centre, around) = (
                self[at].position,
                self[at]
                    .facing
                    .turned(64)
                    .turned((256 * usize::from(place) / usize::from(count)) as u8),
            );
            let position = self.map.reach(centre, around.step(centre, distance.max(Length(150))));
            let free = self
                .state
                .actors
                .iter()
                .find(|actor| actor.is_gone)
                .map(|actor| actor.id.successor());
            let Some(id) = free.or(Some(ActorId(self.state.actors.len() as u32))
                .filter(|id| id.slot() == self.state.actors.len()))
            else {
                return;
            };
            let mut actor = Actor::of_creature(content, id, kind, side, position, scale);
            actor.owner = Some(owner);
            if let Some(mind) = &mut actor.mind {
                (mind.pack, mind.summoned_by, mind.expires) =
                    (pack, origin.ability, lasts.map(|lasts| now + lasts));
            }
            match self.state.actors.get_mut(id.slot()) {
                Some(slot) => *slot = actor,
                None => self.state.actors.push(actor),
            }
            self.apply_passives(id);
            self.tell_of(EventKind::Summoned, origin, id);
            self.wake(id, None);
            if side == Side::Enemy {
                self.share_party_auras(id);
            }
        }
    }

    pub fn dismiss_summons(&mut self, owner: ActorId, which: impl Fn(&Creature) -> bool) {
        self.each_awake(|rules, id| {
            let summon = &rules[id];
            if summon.owner == Some(owner)
                && summon.creature().is_some_and(|kind| which(&rules.content.creatures[kind]))
            {
                rules.dismiss(id);
            }
        });
    }

    fn dismiss(&mut self, id: ActorId) {
        if self[id].is_alive() {
            self.tell(EventKind::Dismissed, self[id].owner, Some(id));
            self.lay_down(id);
        }
    }

    /// Frees the slots of summons that have died or run out, leaving no reference to them anywhere.
    pub fn clear_away_summons(&mut self) {
        let now = self.now();
        let is_over = |actor: &&Actor| {
            actor.owner.is_some()
                && (!actor.is_alive()
                    || actor
                        .mind
                        .as_ref()
                        .is_some_and(|mind| mind.expires.is_some_and(|at| at <= now)))
        };
        loop {
            let Some((id, owner)) = self
                .state
                .awake()
                .find(is_over)
                .and_then(|summon| Some((summon.id, summon.owner?)))
            else {
                return;
            };
            self.dismiss(id);
            self.each_awake(|rules, other| rules.lose_track(other, id));
            self.state.awake.retain(|&other| other != id);
            self[id].is_gone = true;
            // What it left behind carries on, as its owner's.
            let (actors, patches) = (&mut self.state.actors, &mut self.state.patches);
            let auras = actors.iter_mut().flat_map(|actor| {
                actor.lends_threat.take_if(|(to, _)| *to == id);
                actor.auras.iter_mut().map(|held| &mut held.origin)
            });
            for origin in auras
                .chain(patches.iter_mut().map(|patch| &mut patch.origin))
                .filter(|origin| origin.source == id)
            {
                origin.source = owner;
            }
        }
    }

    pub fn order_summons(&mut self, owner: ActorId, order: SummonOrder) -> Result<(), Refusal> {
        if let SummonOrder::Attack(target) = order {
            let target = self.state.seen_by(self[owner].side, target)?;
            if target.side == self[owner].side {
                return Err(Refusal::WrongTarget);
            }
            if !target.is_alive() {
                return Err(Refusal::DeadTarget);
            }
        }
        let summons = self
            .state
            .actors
            .iter_mut()
            .filter(|actor| actor.owner == Some(owner) && actor.is_alive());
        let ordered =
            summons.filter_map(|actor| actor.mind.as_mut()).map(|mind| mind.order = order).count();
        if ordered == 0 { Err(Refusal::NoSummon) } else { Ok(()) }
    }

    /// Whom a party's summon is after. It pulls nothing unless it is told to.
    pub fn quarry(&self, summon: &Actor, mind: &Mind) -> Option<ActorId> {
        let standing = |id: ActorId| {
            self.state
                .seen_by(summon.side, id)
                .ok()
                .filter(|foe| foe.side != summon.side && foe.is_alive() && !foe.is_evading())
        };
        let is_fair_game = |foe: &&Actor| {
            foe.is_engaged()
                && foe.is_seen_by(summon.side)
                && !foe.condition.is_under(crate::content::Control::Sleep)
        };
        let assisting = || {
            let owners = self[summon.owner?].target.and_then(standing).filter(is_fair_game);
            owners.or_else(|| {
                self.state
                    .awake()
                    .filter(is_fair_game)
                    .min_by_key(|foe| foe.position.distance_squared(summon.position))
            })
        };
        match mind.order {
            SummonOrder::Follow => None,
            SummonOrder::Attack(foe) => standing(foe).or_else(assisting),
            SummonOrder::Assist | SummonOrder::Stay => assisting(),
        }
        .map(|foe| foe.id)
    }
}
