//! The action bar.

use combat::{
    Ticks,
    content::{Ability, ContentPack, Effect, Shape, Stat, Targeting},
};
use terms::School;

use crate::{Device, Game, bindings::Command};

const GLOBAL_COOLDOWN: Ticks = Ticks::millis(1_500);

/// What an ability is chiefly for, which chooses its icon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Strike,
    Sweep,
    Heal,
    HealMany,
    Mend,
    Guard,
    Dispel,
    Interrupt,
    Taunt,
    Raise,
    Control,
    Afflict,
    Empower,
    Restore,
    Summon,
    Move,
    Hide,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    pub index: u8,
    pub name: String,
    pub school: School,
    pub purpose: Purpose,
    /// For the device in use.
    pub chord: String,
    /// The percentage of its cooldown that is left.
    pub waiting: u8,
    /// Of a wait longer than the global cooldown.
    pub seconds: Option<u32>,
    pub can_pay: bool,
    pub is_in_range: bool,
    /// It can be dragged to a spot.
    pub is_placed: bool,
    pub is_aiming: bool,
}

pub fn all(game: &Game) -> Vec<Slot> {
    let (sight, controls) = (&game.sight, &game.controls);
    let slots = sight.slots().filter_map(|(index, id, ability)| {
        let me = sight.me()?;
        let left = me.ready_at(me.known(id)?, ability).since(sight.now());
        let is_own = left > GLOBAL_COOLDOWN || me.known(id)?.ready_at > me.hands.global_ready_at;
        let shared = ability.shares.map_or(Ticks::ZERO, |shares| shares.cooldown);
        let whole = if is_own { ability.cooldown.max(shared) } else { GLOBAL_COOLDOWN };
        let mark = controls.mark(sight, ability).filter(|_| ability.needs_target());
        let suits = |chord: &&str| {
            controls.device != Device::Touch
                && chord.contains("Pad ") == (controls.device == Device::Pad)
        };
        Some(Slot {
            index,
            name: ability.name.clone(),
            school: ability.school,
            purpose: purpose(&sight.content, ability),
            chord: game
                .bindings
                .chords(Command::Slot(index))
                .find(suits)
                .unwrap_or_default()
                .replace("Pad ", ""),
            waiting: (left.0 * 100).div_ceil(whole.max(left).0.max(1)) as u8,
            seconds: (left > GLOBAL_COOLDOWN).then(|| left.0.div_ceil(Ticks::PER_SECOND)),
            can_pay: me.can_pay(&ability.cost, sight.now())
                && (!ability.cost.combo || mark.is_some_and(|mark| me.combo_on(mark.id) > 0)),
            is_in_range: mark.is_none_or(|mark| sight.can_reach(mark, ability.range)),
            is_placed: matches!(ability.shape, Shape::Ground { .. }),
            is_aiming: controls.aiming == Some(id),
        })
    });
    slots.collect()
}

fn purpose(content: &ContentPack, ability: &Ability) -> Purpose {
    let is_many = ability.shape != Shape::Unit;
    match ability.all_effects().next() {
        Some(Effect::Damage(_)) if is_many => Purpose::Sweep,
        Some(Effect::Heal(_)) if is_many => Purpose::HealMany,
        Some(Effect::Heal(_)) => Purpose::Heal,
        Some(Effect::Raise(_)) => Purpose::Raise,
        Some(Effect::Dispel(_) | Effect::Free(_) | Effect::Remove(_)) => Purpose::Dispel,
        Some(Effect::Interrupt(_)) => Purpose::Interrupt,
        Some(Effect::Taunt(_) | Effect::Rescue { .. } | Effect::Drag) => Purpose::Taunt,
        Some(Effect::Restore { .. } | Effect::Runes { .. }) => Purpose::Restore,
        Some(Effect::Summon { .. }) => Purpose::Summon,
        Some(Effect::Charge | Effect::Leap(_)) => Purpose::Move,
        Some(Effect::Fade(_) | Effect::LendThreat(_)) => Purpose::Hide,
        Some(Effect::Reveal) => Purpose::Sweep,
        Some(&Effect::Apply(id)) => {
            let aura = &content.auras[id];
            let guards = aura.absorb.is_some()
                || aura.reflects
                || !aura.immune_schools.is_empty()
                || aura.modifier(Stat::DamageTaken) < 0
                || aura.modifier(Stat::Health) > 0;
            match aura.all_effects().next() {
                _ if aura.control.is_some() => Purpose::Control,
                _ if ability.target == Targeting::Hostile => Purpose::Afflict,
                _ if aura.stealth => Purpose::Hide,
                _ if guards => Purpose::Guard,
                Some(Effect::Heal(_)) => Purpose::Mend,
                Some(Effect::Restore { .. }) => Purpose::Restore,
                _ => Purpose::Empower,
            }
        }
        _ => Purpose::Strike,
    }
}
