//! An ability: what it takes, whom it reaches, and notes on all that it names.

use api::views::{CodexAbility, CodexNote};
use combat::{
    Ticks,
    content::{Ability, Cost, Creature, Effect, Shape, Targeting, Victim},
    percent_of,
};
use terms::Keyword;

use crate::{
    effects::{Named, Object, Teller, Voice},
    words::{capitalised, decimal, grouped, listed, metres, sentences, time},
};

/// For one ability. Content may chain triggers without end.
const MOST_NOTES: usize = 8;

impl Teller<'_> {
    /// `victim` is whom a creature aims it at.
    pub fn entry(self, ability: &Ability, victim: Option<Victim>) -> CodexAbility {
        let (teller, mut named) = (Self { school: ability.school, ..self }, Vec::new());
        CodexAbility {
            name: ability.name.clone(),
            school: ability.school,
            standing: None,
            is_usable: true,
            facts: self.facts(ability),
            text: teller.deed(ability, victim, &mut named),
            notes: teller.notes(named),
        }
    }

    /// Each note may name more, which then follow it.
    pub fn notes(self, mut named: Vec<Named>) -> Vec<CodexNote> {
        let (content, mut notes, mut next) = (self.content, Vec::new(), 0);
        let mut tellers = vec![self; named.len()];
        while let Some(&thing) = named.get(next).filter(|_| notes.len() < MOST_NOTES) {
            let (mut teller, is_new) = (tellers[next], !named[..next].contains(&thing));
            next += 1;
            if !is_new {
                continue;
            }
            let (name, text) = match thing {
                Named::Aura(id) => {
                    (&content.auras[id].name, teller.aura(&content.auras[id], &mut named))
                }
                Named::Ability(id) => {
                    let ability = &content.abilities[id];
                    teller.school = ability.school;
                    (&ability.name, teller.deed(ability, None, &mut named))
                }
                Named::Creature(id) => {
                    let creature = &content.creatures[id];
                    teller = teller.for_summon(creature);
                    (&creature.name, teller.habits(creature, &mut named))
                }
            };
            tellers.resize(named.len(), teller);
            notes.push(CodexNote { name: name.clone(), text });
        }
        notes
    }

    fn for_summon(self, creature: &Creature) -> Self {
        let (voice, power) = match self.voice {
            Voice::Enemy { dungeon_power, .. } => (self.voice, dungeon_power),
            Voice::Player | Voice::Summon => (Voice::Summon, self.power),
        };
        Self { voice, power: percent_of(power, creature.power), ..self }
    }

    fn habits(self, creature: &Creature, named: &mut Vec<Named>) -> String {
        let abilities = &self.content.abilities;
        let attack = creature.attack.map(|id| (id, abilities[id].cooldown, Ticks::ZERO, None));
        let moves =
            creature.moves.iter().map(|step| (step.ability, step.every, step.first, Some(step.at)));
        let habits = attack.into_iter().chain(moves).map(|(id, every, first, victim)| {
            let teller = Self { school: abilities[id].school, ..self };
            let deed = teller.deed(&abilities[id], victim, named);
            let wait = (first > Ticks::ZERO).then(|| format!(" after the first {}", time(first)));
            format!("Every {}{}: {deed}", time(every), wait.unwrap_or_default())
        });
        let health = match self.voice {
            Voice::Enemy { dungeon_health: None, .. } => {
                format!("has {}% of an ordinary enemy's health", creature.health)
            }
            Voice::Enemy { dungeon_health: Some(dungeon_health), .. } => {
                format!(
                    "has {} health",
                    grouped(percent_of(dungeon_health, creature.health.into()))
                )
            }
            _ => format!("has {}% of your health", creature.health),
        };
        let kin = self.content.creatures.iter().map(|(_, other)| other);
        let rivals = kin.filter(|other| {
            other.group.is_some() && other.group == creature.group && *other != creature
        });
        let rivals = listed(rivals.map(|rival| rival.name.as_str()), "or");
        let replaces = if rivals.is_empty() { rivals } else { format!("replaces {rivals}") };
        [sentences([health, replaces])].into_iter().chain(habits).collect::<Vec<_>>().join(" ")
    }

    fn deed(self, ability: &Ability, victim: Option<Victim>, named: &mut Vec<Named>) -> String {
        let sides: &[bool] = match ability.target {
            Targeting::Hostile => &[true],
            Targeting::Either => &[false, true],
            _ => &[false],
        };
        let on_each_side = sides.iter().map(|&is_foe| {
            let lands = |effect: &&Effect| {
                sides.len() == 1
                    || effect.is_harmful(self.content).is_none_or(|harms| harms == is_foe)
            };
            self.clauses(
                ability.effects.iter().filter(lands),
                self.reached(ability, victim, is_foe),
                named,
            )
        });
        let done: Vec<_> = on_each_side.filter(|clauses| !clauses.is_empty()).collect();
        let sharing = match ability.shape {
            Shape::Circle { splits: true, .. } => "they share the amount equally".to_owned(),
            Shape::Chain { jump, falloff, .. } => {
                let loss = (falloff > 0).then(|| format!(", and is {falloff}% weaker"));
                format!("each jump goes up to {}{}", metres(jump), loss.unwrap_or_default())
            }
            _ => String::new(),
        };
        let own = self.clauses(&ability.on_self, self.oneself(), named);
        sentences([timing(ability) + &done.join(", or "), sharing, own])
    }

    fn reached(self, ability: &Ability, victim: Option<Victim>, is_foe: bool) -> Object {
        let (one, many) = match (matches!(self.voice, Voice::Enemy { .. }), is_foe) {
            (true, true) => ("its victim", "everyone"),
            (true, false) => ("an ally", "itself and its allies"),
            (false, true) => ("an enemy", "enemies"),
            (false, false) if ability.target == Targeting::Fallen => {
                ("a fallen friend", "the fallen")
            }
            (false, false) => ("a friend", "friends"),
        };
        let one = victim.map_or(one, Keyword::label);
        let words = match ability.shape {
            _ if ability.target == Targeting::Oneself => return self.oneself(),
            Shape::Unit => one.to_owned(),
            Shape::Burst(radius) => format!("{many} in sight within {}", metres(radius)),
            Shape::Circle { radius, spares_target, .. } => {
                let others = if spares_target { " else" } else { "" };
                format!("{many}{others} within {} of {one}", metres(radius))
            }
            Shape::Cone => {
                format!(
                    "{many} in a 90° cone towards {}",
                    victim.map_or("your target", Keyword::label)
                )
            }
            Shape::Chain { targets, .. } => {
                format!("{one} and up to {} more", targets.saturating_sub(1))
            }
            Shape::Ground { radius, .. } => {
                let spot = match victim {
                    Some(Victim::Oneself) => "the spot under it".to_owned(),
                    Some(_) => format!("the spot under {one}"),
                    None => "a chosen spot".to_owned(),
                };
                format!("{many} within {} of {spot}", metres(radius))
            }
        };
        Object { words, again: "them", is_foe }
    }

    fn facts(self, ability: &Ability) -> Vec<String> {
        let casting = match (ability.channel, ability.cast) {
            (Some(_), _) => "Channelled".to_owned(),
            (None, Ticks::ZERO) => "Instant".to_owned(),
            (None, cast) => format!("{} cast", time(cast)),
        };
        let has_range = ability.needs_target() || matches!(ability.shape, Shape::Ground { .. });
        let range = match (ability.least_range.0, ability.range) {
            (0, Ability::MELEE) => "Melee".to_owned(),
            (0, range) => metres(range),
            (_, range) => format!("{} to {}", metres(ability.least_range), metres(range)),
        };
        let is_players = self.voice == Voice::Player;
        let remarks = [
            (ability.from_behind, "From behind"),
            (ability.from_stealth, "From stealth"),
            (ability.out_of_combat, "Out of combat"),
            (ability.while_moving, "While moving"),
            (ability.while_controlled, "Even while controlled"),
            (ability.off_global && is_players, "Off the global cooldown"),
            (ability.uninterruptible, "Cannot be interrupted"),
            (
                !ability.uninterruptible && !ability.is_instant() && !is_players,
                "Can be interrupted",
            ),
        ];
        let mut facts = self.costs(&ability.cost);
        facts.push(casting);
        facts.extend(has_range.then_some(range));
        facts.extend(
            (ability.cooldown > Ticks::ZERO)
                .then(|| format!("{} cooldown", time(ability.cooldown))),
        );
        facts.extend(ability.shares.map(|shares| {
            let all = self.content.abilities.iter().map(|(_, other)| other);
            let sharers = all.filter(|other| {
                other.shares.is_some_and(|theirs| theirs.group == shares.group) && *other != ability
            });
            let sharers = listed(sharers.map(|other| other.name.as_str()), "and");
            format!(
                "Holds back {} for {}",
                if sharers.is_empty() { &ability.name } else { &sharers },
                time(shares.cooldown)
            )
        }));
        facts.extend(
            ability.below_health.map(|percent| format!("Target at {percent}% health or less")),
        );
        facts
            .extend(remarks.into_iter().filter(|&(holds, _)| holds).map(|(_, words)| words.into()));
        facts
    }

    fn costs(self, cost: &Cost) -> Vec<String> {
        let pool = cost.pool.map(|pool| {
            let flat = (cost.amount > 0 || cost.percent.0 == 0).then(|| cost.amount.to_string());
            let share = (cost.percent.0 > 0).then(|| format!("{}%", decimal(cost.percent)));
            let name = self.content.pools[pool].name.to_lowercase();
            format!("{} {name}", listed(flat.into_iter().chain(share), "plus"))
        });
        let runes = cost.runes.first().map(|_| {
            let kinds = listed(cost.runes.iter().map(|rune| rune.key()), "and");
            format!("{} rune{}", capitalised(&kinds), if cost.runes.len() > 1 { "s" } else { "" })
        });
        let health = (cost.health > 0).then(|| format!("{}% health", cost.health));
        let combo = cost.combo.then(|| "All combo points".to_owned());
        [pool, runes, health, combo].into_iter().flatten().collect()
    }
}

/// What comes before the effects of an ability that acts late, or more than once.
fn timing(ability: &Ability) -> String {
    let mut words = String::new();
    if let Some(channel) = ability.channel {
        words +=
            &format!("pulses {} times in {}, and each time ", channel.pulses, time(channel.lasts));
    }
    if let Shape::Ground { warning, lasts, every, .. } = ability.shape {
        if warning > Ticks::ZERO {
            words += &format!("after a warning of {}, ", time(warning));
        }
        if lasts > Ticks::ZERO {
            words += &format!("every {} for {}, ", time(every), time(lasts));
        }
    }
    words
}
