//! Between them, the built-in classes and dungeons use every rule.

use std::collections::BTreeSet;

use emberwake_combat::content::{
    Ability, AbilityId, Aura, AuraId, Control, CreatureId, DispelKind, Effect, Occasion, Rune,
    Shape, Targeting,
};
use terms::{Keyword, School};

use crate::stage::BUILT_IN;

/// All that some classes or creatures can bring about, however indirectly.
#[derive(Default)]
struct Reach {
    abilities: BTreeSet<AbilityId>,
    auras: BTreeSet<AuraId>,
    creatures: BTreeSet<CreatureId>,
}

impl Reach {
    fn of_classes() -> Self {
        let mut reach = Self::default();
        for (_, sheet) in BUILT_IN.classes.iter() {
            sheet.abilities.iter().chain(&sheet.attack).for_each(|&id| reach.add_ability(id));
            sheet.passives.iter().for_each(|&id| reach.add_aura(id));
        }
        reach
    }

    fn and_dungeons(mut self) -> Self {
        for pack in BUILT_IN.dungeons.iter().flat_map(|(_, dungeon)| &dungeon.packs) {
            let lurkers = pack.lurkers.iter().map(|lurker| &lurker.creature);
            pack.creatures.iter().chain(lurkers).for_each(|&id| self.add_creature(id));
        }
        self
    }

    /// What talents and the Storm name, which they do in quotes.
    fn and_progress(mut self) -> Self {
        let sources = [
            include_str!("../../../../content/talents.toml"),
            include_str!("../../../../content/storm.toml"),
            include_str!("../../../storm/src/lib.rs"),
        ];
        let words = Vec::from_iter(sources.iter().flat_map(|it| it.split('"').skip(1).step_by(2)));
        words
            .iter()
            .filter_map(|id| BUILT_IN.abilities.find(id))
            .for_each(|id| self.add_ability(id));
        words.iter().filter_map(|id| BUILT_IN.auras.find(id)).for_each(|id| self.add_aura(id));
        self
    }

    fn add_ability(&mut self, id: AbilityId) {
        if self.abilities.insert(id) {
            BUILT_IN.abilities[id].all_effects().for_each(|effect| self.add_effect(effect));
        }
    }

    fn add_aura(&mut self, id: AuraId) {
        let aura = &BUILT_IN.auras[id];
        if self.auras.insert(id) {
            aura.all_effects().for_each(|effect| self.add_effect(effect));
            aura.proc.iter().filter_map(|proc| proc.trigger).for_each(|id| self.add_ability(id));
        }
    }

    fn add_creature(&mut self, id: CreatureId) {
        let creature = &BUILT_IN.creatures[id];
        if self.creatures.insert(id) {
            let moves = creature.moves.iter().map(|step| step.ability);
            let triggers = creature.phases.iter().filter_map(|phase| phase.trigger);
            moves.chain(triggers).chain(creature.attack).for_each(|id| self.add_ability(id));
            let enrage = creature.enrage.iter().map(|enrage| &enrage.aura);
            creature.passives.iter().chain(enrage).for_each(|&id| self.add_aura(id));
        }
    }

    fn add_effect(&mut self, effect: &Effect) {
        match *effect {
            Effect::Apply(id) => self.add_aura(id),
            Effect::Trigger(id) => self.add_ability(id),
            Effect::Summon { creature, .. } => self.add_creature(creature),
            _ => {}
        }
    }

    /// The names of the rules that nothing in reach uses.
    fn unused(&self) -> Vec<String> {
        let abilities: Vec<&Ability> =
            self.abilities.iter().map(|&id| &BUILT_IN.abilities[id]).collect();
        let auras: Vec<&Aura> = self.auras.iter().map(|&id| &BUILT_IN.auras[id]).collect();
        let effects: Vec<&Effect> = abilities
            .iter()
            .flat_map(|ability| ability.all_effects())
            .chain(auras.iter().flat_map(|aura| aura.all_effects()))
            .collect();
        let creatures: Vec<_> = self.creatures.iter().map(|&id| &BUILT_IN.creatures[id]).collect();
        let mut unused = Vec::new();

        macro_rules! rules {
            ($all:ident, $it:ident: $($name:literal => $is_used:expr,)+) => {$(
                if !$all.iter().any(|$it| $is_used) {
                    unused.push($name.to_owned());
                }
            )+};
        }
        // The match has no wildcard, so a new variant does not compile until it is listed.
        macro_rules! variants {
            ($kind:ident in $values:expr; $($variant:ident)+) => {
                let name = |value: &$kind| match value { $($kind::$variant { .. } => stringify!($variant),)+ };
                let used: Vec<_> = $values.map(name).collect();
                let missing = [$(stringify!($variant)),+].into_iter().filter(|name| !used.contains(name));
                unused.extend(missing.map(|name| format!("{}::{name}", stringify!($kind))));
            };
        }
        macro_rules! keywords {
            ($kind:ident in $values:expr) => {
                let used: Vec<$kind> = $values.collect();
                let missing = $kind::ALL.iter().filter(|word| !used.contains(word));
                unused.extend(missing.map(|word| format!("{}::{word:?}", stringify!($kind))));
            };
        }

        variants!(Effect in effects.iter().copied();
            Damage Heal Raise Apply Remove Dispel Free Interrupt Taunt Rescue Threat Fade LendThreat
            Restore Runes Combo Shorten Summon Charge Leap Knockback Drag Reveal Trigger);
        variants!(Shape in abilities.iter().map(|it| &it.shape); Unit Burst Circle Cone Chain Ground);
        keywords!(Targeting in abilities.iter().map(|it| it.target));
        keywords!(School in abilities.iter().map(|it| it.school));
        keywords!(Rune in abilities.iter().flat_map(|it| it.cost.runes.clone()));
        keywords!(Control in auras.iter().filter_map(|it| it.control));
        keywords!(Occasion in auras.iter().filter_map(|it| Some(it.proc?.on)));
        keywords!(DispelKind in effects.iter().flat_map(|it| match it {
            Effect::Dispel(kinds) => kinds.clone(),
            _ => Vec::new(),
        }));
        rules! { abilities, it:
            "an instant" => it.is_instant(),
            "a cast" => it.cast.0 > 0,
            "a channel" => it.channel.is_some(),
            "a cooldown" => it.cooldown.0 > 0,
            "a shared cooldown" => it.shares.is_some(),
            "off the global cooldown" => it.off_global,
            "a cast on the move" => it.while_moving && !it.is_instant(),
            "use while controlled" => it.while_controlled,
            "a cast that cannot be interrupted" => it.uninterruptible,
            "use out of combat only" => it.out_of_combat,
            "use from behind" => it.from_behind,
            "use from stealth" => it.from_stealth,
            "a least range" => it.least_range.0 > 0,
            "a target at low health" => it.below_health.is_some(),
            "a flat cost" => it.cost.amount > 0,
            "a cost in percent" => it.cost.percent.0 > 0,
            "a cost in health" => it.cost.health > 0,
            "a cost in combo points" => it.cost.combo,
            "a circle that splits" => matches!(it.shape, Shape::Circle { splits: true, .. }),
            "a circle that spares its target" => matches!(it.shape, Shape::Circle { spares_target: true, .. }),
            "warned ground" => matches!(it.shape, Shape::Ground { warning, .. } if warning.0 > 0),
            "lasting ground" => matches!(it.shape, Shape::Ground { lasts, .. } if lasts.0 > 0),
        }
        rules! { effects, it:
            "a cooldown reset" => matches!(it, Effect::Shorten { by: None, .. }),
            "a cooldown shortened" => matches!(it, Effect::Shorten { by: Some(_), .. }),
            "wild runes" => matches!(it, Effect::Runes { wild: true, .. }),
            "a summon that expires" => matches!(it, Effect::Summon { lasts: Some(_), .. }),
        }
        let pulses = |aura: &Aura, is_wanted: fn(&Effect) -> bool| {
            aura.periodic.iter().flat_map(|periodic| &periodic.effects).any(is_wanted)
        };
        rules! { auras, it:
            "a passive" => it.lasts.is_none() && !it.stealth,
            "periodic damage" => pulses(it, |effect| matches!(effect, Effect::Damage(_))),
            "periodic healing" => pulses(it, |effect| matches!(effect, Effect::Heal(_))),
            "effects on expiry" => !it.on_expiry.is_empty(),
            "an absorb" => it.absorb.is_some(),
            "modifiers" => !it.modifiers.is_empty(),
            "stacks" => it.stacks > 1,
            "a shared aura" => it.shared,
            "an exclusive group" => it.group.is_some() && auras.iter().filter(|other| other.group == it.group).count() > 1,
            "a party aura" => it.party,
            "an aura that can be dispelled" => it.kind.is_some(),
            "immunity to control" => !it.immune_to.is_empty(),
            "immunity to a school" => !it.immune_schools.is_empty(),
            "reflection" => it.reflects,
            "redirected damage" => it.redirect > 0,
            "stealth" => it.stealth,
            "a proc by chance" => it.proc.is_some_and(|proc| proc.chance < 100),
            "a proc with a cooldown" => it.proc.is_some_and(|proc| proc.cooldown.0 > 0),
            "a proc with charges" => it.proc.is_some() && it.charges > 0,
        }
        rules! { creatures, it:
            "a summon that replaces its group" => it.group.is_some(),
        }
        let is_spent = |pool| abilities.iter().any(|ability| ability.cost.pool == Some(pool));
        unused.extend(
            BUILT_IN
                .pools
                .iter()
                .filter(|&(id, _)| !is_spent(id))
                .map(|(_, pool)| pool.name.clone()),
        );
        unused
    }
}

/// Rules that only enemies have a use for.
const LEFT_TO_ENEMIES: &[&str] = &[
    "Effect::Trigger",
    "a cast that cannot be interrupted",
    "a circle that splits",
    "a circle that spares its target",
    "warned ground",
];
/// Rules that nothing built in uses.
const LEFT_TO_ADDED_CONTENT: &[&str] = &["Effect::Remove", "Occasion::Heal", "Occasion::Pulse"];

#[test]
fn between_them_the_classes_use_every_rule_but_those_left_to_others() {
    let mut unused = Reach::of_classes().unused();
    unused
        .retain(|rule| ![LEFT_TO_ENEMIES, LEFT_TO_ADDED_CONTENT].concat().contains(&rule.as_str()));
    assert_eq!(unused, [""; 0]);
}

#[test]
fn the_dungeons_use_the_rules_left_to_enemies() {
    let mut unused = Reach::of_classes().and_dungeons().unused();
    unused.retain(|rule| !LEFT_TO_ADDED_CONTENT.contains(&rule.as_str()));
    assert_eq!(unused, [""; 0]);
}

#[test]
fn every_ability_aura_and_creature_can_be_met() {
    let reach = Reach::of_classes().and_dungeons().and_progress();
    macro_rules! strays {
        ($shelf:ident) => {
            BUILT_IN
                .$shelf
                .iter()
                .filter(|(id, _)| !reach.$shelf.contains(id))
                .map(|(id, _)| BUILT_IN.$shelf.id(id))
        };
    }
    let strays: Vec<_> =
        strays!(abilities).chain(strays!(auras)).chain(strays!(creatures)).collect();
    assert_eq!(strays, [""; 0]);
}
