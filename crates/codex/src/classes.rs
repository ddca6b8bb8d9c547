//! A class at a level, with no gear.

use api::views::{ClassCard, ClassPage, CodexAbility, CodexNote};
use combat::{
    Ticks,
    content::{Ability, AbilityId, Attribute, ContentPack, Loadout, Reservoir, Stat},
    percent_of,
};
use terms::{Class, Keyword};

use crate::{
    effects::{Named, Teller},
    words::{capitalised, decimal, grouped, sentences, time},
};

const RUNES: &str = "Two each of bone, salt and ash. A spent rune is ready again after 10\u{a0}s, \
                     and a wild one pays for any kind.";
const COMBO: &str = "Up to five, on one enemy. They start over on another.";

pub fn card(content: &ContentPack, class: Class) -> Option<ClassCard> {
    let sheet = content.class(class)?;
    Some(ClassCard { class, about: sheet.about.clone(), abilities: sheet.abilities.len() as u32 })
}

pub fn page(content: &ContentPack, class: Class, level: u8) -> Option<ClassPage> {
    let (sheet, loadout) = (content.class(class)?, content.loadout(class, level)?);
    let power = loadout.stats[Stat::Power];
    let teller = Teller::of_player(content, power);
    let mut abilities: Vec<_> = sheet.abilities.iter().map(|&id| &content.abilities[id]).collect();
    abilities.sort_by_key(|ability| ability.ranks.first().copied());

    let mut resources: Vec<_> = loadout.pools.iter().map(|pool| resource(content, pool)).collect();
    resources.extend(sheet.has_runes.then(|| note("Runes", RUNES.into())));
    let has_combo = abilities.iter().any(|ability| ability.cost.combo);
    resources.extend(has_combo.then(|| note("Combo points", COMBO.into())));

    let attack = sheet.attack.map(|id| CodexAbility {
        standing: Some("Repeats by itself".into()),
        ..teller.entry(&content.abilities[id], None)
    });
    let learned = abilities.into_iter().map(|ability| ranked(teller, ability, level));
    let attribute = |&attribute: &Attribute| {
        note(attribute.label(), grouped(sheet.attribute(attribute, level)))
    };
    Some(ClassPage {
        card: card(content, class)?,
        level,
        attributes: Attribute::ALL.iter().map(attribute).collect(),
        stats: stats(&loadout),
        resources,
        passives: teller.notes(sheet.passives.iter().copied().map(Named::Aura).collect()),
        abilities: attack.into_iter().chain(learned).collect(),
    })
}

fn note(name: &str, text: String) -> CodexNote {
    CodexNote { name: name.to_owned(), text }
}

/// One that is not yet learned is shown at its first rank.
fn ranked(teller: Teller<'_>, ability: &Ability, level: u8) -> CodexAbility {
    let (rank, ranks) = (ability.rank_at(level), ability.ranks.len());
    let standing = match (rank, ability.ranks.get(usize::from(rank))) {
        (0, Some(first)) => format!("Learned at level {first}"),
        (_, Some(next)) => format!("Rank {rank} of {ranks}, the next at level {next}"),
        (1, None) => format!("From level {}", ability.ranks[0]),
        (_, None) => format!("Rank {rank} of {ranks}, from level {}", ability.ranks[0]),
    };
    let teller = Teller { power: percent_of(teller.power, ability.strength_at(rank)), ..teller };
    CodexAbility { standing: Some(standing), is_usable: rank > 0, ..teller.entry(ability, None) }
}

/// All that a character can use, at the power and the ranks that they really have.
pub fn abilities_of(content: &ContentPack, loadout: &Loadout) -> Vec<CodexAbility> {
    let entry = |(id, rank): (AbilityId, u8)| {
        let ability = &content.abilities[id];
        let power = percent_of(loadout.stats[Stat::Power], ability.strength_at(rank));
        let teller = Teller::of_player(content, power);
        let standing = if Some(id) == loadout.attack {
            "Repeats by itself".to_owned()
        } else {
            format!("Rank {rank}")
        };
        CodexAbility { standing: Some(standing), ..teller.entry(ability, None) }
    };
    loadout
        .attack
        .map(|id| (id, 1))
        .into_iter()
        .chain(loadout.abilities.iter().copied())
        .map(entry)
        .collect()
}

pub fn stats(loadout: &Loadout) -> Vec<CodexNote> {
    let held = Stat::ALL.iter().map(|&stat| (stat, loadout.stats[stat]));
    let written = held.filter(|&(_, value)| value != 0).map(|(stat, value)| {
        let text = match stat {
            Stat::Health | Stat::Power => grouped(value),
            Stat::Critical | Stat::Armour | Stat::Resistance | Stat::Steadiness => {
                format!("{value}%")
            }
            _ => format!("{}%", 100 + value),
        };
        note(&capitalised(stat.label()), text)
    });
    written.collect()
}

fn resource(content: &ContentPack, reservoir: &Reservoir) -> CodexNote {
    let rules = &content.pools[reservoir.pool];
    let pauses = reservoir.spirit.0 > 0 && rules.pause > Ticks::ZERO;
    let clauses = [
        Some(format!("holds {}", grouped(reservoir.size.into()))),
        (reservoir.regeneration.0 > 0)
            .then(|| format!("gains {} a second", decimal(reservoir.regeneration))),
        pauses.then(|| {
            let (share, pause) = (decimal(reservoir.spirit), time(rules.pause));
            format!("of that, {share} stops for {pause} after any is spent")
        }),
        (rules.decay.0 > 0).then(|| {
            format!("starts empty, and loses {} a second out of combat", decimal(rules.decay))
        }),
    ];
    note(&rules.name, sentences(clauses.into_iter().flatten()))
}
