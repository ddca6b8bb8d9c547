//! Triage: how badly each friend needs help.

use terms::CombatRole;

use super::Appraisal;
use crate::{
    Ticks,
    content::{Effect, Shape, Stat, Targeting},
    fight::Actor,
};

impl<'a> Appraisal<'a> {
    /// What a point of health on this friend is worth, in percent. It climbs steeply near death.
    fn urgency(&self, friend: &Actor, health: i32) -> i32 {
        let missing =
            100 - (i64::from(health) * 100 / i64::from(friend.most_health())).clamp(0, 100) as i32;
        let weight = match friend.role() {
            Some(CombatRole::Tank) => 130,
            Some(CombatRole::Healer) => 115,
            Some(CombatRole::Damage) => 100,
            None => 30,
        };
        (55 + missing + missing * missing / 22) * weight / 100
    }

    /// The damage that it can be seen to have coming in the next few seconds.
    pub(super) fn damage_coming(&self, friend: &'a Actor) -> i32 {
        let outlook = self.outlook;
        let blow = |effects: &[Effect], power: i32| -> i32 {
            effects
                .iter()
                .map(|effect| {
                    if let Effect::Damage(amount) = effect {
                        amount.of(power, 0, friend.most_health()).min(1_000_000)
                    } else {
                        0
                    }
                })
                .sum()
        };
        let mut coming = 0;
        for foe in &outlook.foes {
            let power = foe.stats[Stat::Power];
            if let Some(attack) = foe
                .hands
                .attack
                .filter(|_| foe.target == Some(friend.id) && !foe.condition.is_helpless())
            {
                coming += blow(&outlook.content.abilities[attack].effects, power) / 100
                    * (100 - friend.stats[Stat::Armour]);
            }
            let is_at_me = foe.cast.is_some_and(|cast| cast.target == Some(friend.id));
            if let Some(ability) = outlook
                .noticed_cast(foe)
                .filter(|ability| ability.target == Targeting::Hostile && ability.uninterruptible)
            {
                match (ability.shape, ability.channel) {
                    (Shape::Unit, _) if is_at_me => coming += blow(&ability.effects, power),
                    (Shape::Burst(_), Some(_)) => coming += 2 * blow(&ability.effects, power),
                    _ => {}
                }
            }
        }
        coming
    }

    /// What lingering heals will soon give it.
    fn healing_coming(&self, friend: &Actor) -> i32 {
        let (outlook, soon) = (self.outlook, Ticks::seconds(4));
        let healing = friend.auras.iter().filter_map(|held| {
            let periodic = outlook.content.auras[held.aura].periodic.as_ref()?;
            let Some(Effect::Heal(amount)) = periodic.effects.first() else { return None };
            let pulses = held.ends.since(outlook.now).min(soon).0 / periodic.every.0
                * u32::from(held.stacks);
            Some(
                amount.of(held.origin.power, 0, friend.most_health()).min(10_000)
                    * pulses.min(100) as i32,
            )
        });
        healing.sum()
    }

    pub(super) fn of_healing(&self, amount: i32, friend: &'a Actor) -> i32 {
        let health = self.outlook.health_of(friend);
        let mends_itself = !self.in_combat() && (friend.hands.is_resting || friend.mind.is_some());
        if health == friend.most_health() || mends_itself {
            return 0;
        }
        let expected = health + self.healing_coming(friend);
        let effective = amount.min(friend.most_health() - expected).max(0);
        self.points(effective) * self.urgency(friend, expected.min(health + amount / 2)) / 100
    }

    /// For help that arrives bit by bit, or waits for the next blow.
    pub(super) fn of_safeguard(&self, amount: i32, friend: &'a Actor) -> i32 {
        if !self.in_combat() {
            return 0;
        }
        let (health, coming) = (self.outlook.health_of(friend), self.damage_coming(friend));
        let useful = amount
            .min(
                friend.most_health() - health - self.healing_coming(friend)
                    + 3 * coming.min(100_000_000),
            )
            .max(0);
        self.points(useful) * self.urgency(friend, health - coming / 2).min(160) / 100
    }

    /// For turning aside this percentage of all damage for so many seconds.
    pub(super) fn of_protection(&self, percent: i32, seconds: i32, friend: &'a Actor) -> i32 {
        let coming = self.damage_coming(friend);
        let saved = self.points(coming).min(10_000) * seconds.min(self.seconds_left).clamp(2, 12)
            / 3
            * percent.min(100)
            / 100;
        saved * self.urgency(friend, self.outlook.health_of(friend) - coming) / 150
    }
}
