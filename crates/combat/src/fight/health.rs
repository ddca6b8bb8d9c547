//! Damage, healing, death and coming back.

use terms::School;

use super::{ActorId, EventKind, Origin, Rules, Side};
use crate::{
    content::{Amount, Control, Occasion, Stat},
    dice::Roll,
    units::percent_of,
};

const CRITICAL_PERCENT: i32 = 150;

impl Rules<'_> {
    /// The amount after its source's bonus and the dice, and whether it was critical.
    fn roll(
        &mut self,
        origin: &Origin,
        target: ActorId,
        amount: Amount,
        bonus: Stat,
    ) -> (i32, bool) {
        let stats = &self[origin.source].stats;
        let (bonus, critical) =
            (stats[bonus], if origin.is_periodic { 0 } else { stats[Stat::Critical] });
        let whole = amount.of(origin.power, origin.combo, self[target].most_health());
        let mut rolled = percent_of(percent_of(whole, origin.share), 100 + bonus);
        let Some(dice) = &mut self.state.dice else { return (rolled, false) };
        if amount.spread > 0 {
            let spread = i32::from(amount.spread);
            rolled = percent_of(
                rolled,
                100 - spread + dice.below(Roll::Spread, 2 * spread as u32 + 1) as i32,
            );
        }
        let is_critical = dice.chance(Roll::Critical, critical);
        (if is_critical { percent_of(rolled, CRITICAL_PERCENT) } else { rolled }, is_critical)
    }

    pub fn damage(&mut self, origin: &Origin, target: ActorId, amount: Amount) {
        if self[target].condition.shrugs_off(origin.school) {
            self.tell_of(EventKind::Immune, origin, target);
            return;
        }
        let (rolled, is_critical) = self.roll(origin, target, amount, Stat::Damage);
        let stats = &self[target].stats;
        let ward =
            stats[if origin.school == School::Physical { Stat::Armour } else { Stat::Resistance }];
        let mut raw = percent_of(percent_of(rolled, 100 - ward), 100 + stats[Stat::DamageTaken]);
        // What a guardian takes is not passed on again.
        let guarded = self
            .guardian_of(target)
            .map(|(guardian, percent)| (guardian, percent_of(raw, percent.into())));
        raw -= guarded.map_or(0, |(_, share)| share);
        self.wound(origin, target, raw, is_critical);
        if let Some((guardian, share)) = guarded.filter(|&(guardian, _)| self[guardian].is_alive())
        {
            if self[guardian].condition.shrugs_off(origin.school) {
                self.tell_of(EventKind::Immune, origin, guardian);
            } else {
                self.wound(&Origin { is_periodic: true, ..*origin }, guardian, share, false);
            }
        }

        let (source, depth) = (origin.source, origin.depth);
        if origin.is_periodic {
            return self.run_procs(source, Occasion::Pulse, Some(target), depth);
        }
        self.run_procs(source, Occasion::Hit, Some(target), depth);
        if is_critical {
            self.run_procs(source, Occasion::Critical, Some(target), depth);
        }
        self.run_procs(target, Occasion::Struck, Some(source), depth);
    }

    fn wound(&mut self, origin: &Origin, id: ActorId, raw: i32, is_critical: bool) {
        self.reveal(id);
        let absorbed = self.absorb(id, raw);
        let effective = (raw - absorbed).min(self[id].health);
        self[id].health -= effective;
        self[id].hands.is_resting = false;
        let event = self.tell_of(EventKind::Damage, origin, id).amounts(raw - absorbed, effective);
        (event.raw, event.absorbed, event.is_critical) = (raw, absorbed, is_critical);
        self.add_threat(id, origin.source, effective + absorbed);
        if !self[id].is_alive() {
            return self.die(origin, id);
        }
        if self[id].condition.is_under(Control::Sleep) {
            self.remove_auras(id, |_, aura| aura.control == Some(Control::Sleep));
        }
        if effective > 0 && !origin.is_periodic {
            self.push_back(origin, id);
        }
    }

    pub fn heal(&mut self, origin: &Origin, id: ActorId, amount: Amount) {
        let (rolled, is_critical) = self.roll(origin, id, amount, Stat::Healing);
        let target = &mut self[id];
        let raw = percent_of(rolled, 100 + target.stats[Stat::HealingTaken]);
        let effective = raw.min(target.most_health() - target.health);
        target.health += effective;
        self.tell_of(EventKind::Heal, origin, id).amounts(raw, effective).is_critical = is_critical;
        self.add_healing_threat(origin.source, effective);
        let occasion = if origin.is_periodic { Occasion::Pulse } else { Occasion::Heal };
        self.run_procs(origin.source, occasion, Some(id), origin.depth);
        if is_critical {
            self.run_procs(origin.source, Occasion::Critical, Some(id), origin.depth);
        }
    }

    fn die(&mut self, origin: &Origin, id: ActorId) {
        self.end_cast(id, EventKind::CastCancelled);
        self.tell_of(EventKind::Died, origin, id);
        if self[id].mind.is_none() {
            self.state.last_death = self.now();
        }
        self.lay_down(id);
        self.dismiss_summons(id, |_| true);
        self.count_linked_kill(id);
    }

    /// Ends all that an actor is doing, has on it, and keeps up on others.
    pub fn lay_down(&mut self, id: ActorId) {
        let actor = &mut self[id];
        (actor.health, actor.cast, actor.lends_threat) = (0, None, None);
        let hands = &mut actor.hands;
        (hands.queued, hands.combo, hands.is_attacking, hands.is_resting) =
            (None, None, false, false);
        if actor.side == Side::Enemy {
            self.state.patches.retain(|patch| patch.origin.source != id);
        }
        self.remove_auras(id, |_, _| true);
        self.each_awake(|rules, other| {
            rules.remove_auras(other, |held, aura| {
                held.origin.source == id && (aura.party || aura.redirect > 0)
            });
            rules.forget_threat(other, id);
        });
    }

    pub fn raise(&mut self, origin: Option<&Origin>, id: ActorId, percent: i32) {
        if self[id].mind.is_some() {
            return;
        }
        self[id].health = 1;
        self.apply_passives(id);
        self.share_party_auras(id);
        let health = percent_of(self[id].most_health(), percent).max(1);
        self[id].health = health;
        self.tell(EventKind::Raised, origin.map(|origin| origin.source), Some(id))
            .amounts(health, health)
            .ability = origin.and_then(|origin| origin.ability);
        self.each_awake(|rules, enemy| rules.add_threat(enemy, id, 0));
    }
}
