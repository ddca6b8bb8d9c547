//! A sheet, and how its creature stands, in words.

use api::views::{CodexNote, SheetView};
use terms::Keyword;

use crate::{Ability, ActionCost, CreatureId, Damage, Power, Sheet, State};

fn note(name: &str, text: impl Into<String>) -> CodexNote {
    CodexNote { name: name.to_owned(), text: text.into() }
}

fn listed(words: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(words).join(", ")
}

fn notes<const N: usize>(all: [(&str, String); N]) -> Vec<CodexNote> {
    all.into_iter().filter(|it| !it.1.is_empty()).map(|(name, text)| note(name, text)).collect()
}

fn keys<K: Keyword>(list: &[K]) -> String {
    listed(list.iter().map(|it| it.key().to_owned()))
}

fn bonuses<'a, K: Keyword>(all: impl IntoIterator<Item = (&'a K, &'a i8)>) -> String {
    listed(all.into_iter().map(|(key, bonus)| format!("{} {bonus:+}", key.label())))
}

impl Sheet {
    pub fn about(&self) -> String {
        let rank = match self.level {
            0 => format!("challenge {}", self.challenge.trim()),
            level => format!("level {level}"),
        };
        format!("{}, {rank}", format!("{} {}", self.size.label(), self.kind).trim())
    }
}

pub fn describe(sheet: &Sheet) -> SheetView {
    let score = |&it: &Ability| {
        note(
            &it.label()[..3],
            format!("{} ({:+})", sheet.abilities[it as usize], sheet.modifier(it)),
        )
    };
    let mundane = |list| {
        keys(list)
            + if sheet.yields_to_magic && list.iter().any(|it: &crate::DamageType| it.is_physical())
            {
                " (weapons only if not magical)"
            } else {
                ""
            }
    };
    let swings =
        if sheet.attacks > 1 { format!("{} attacks", sheet.attacks) } else { String::new() };
    let facts = notes([
        ("Armour class", sheet.armor_class.to_string()),
        ("Hit points", sheet.hit_points.to_string()),
        ("Speed", format!("{} ft", sheet.speed)),
        ("Saves", bonuses(&sheet.saves)),
        ("Skills", bonuses(&sheet.skills)),
        ("Resists", mundane(&sheet.resistances)),
        ("Immune to", mundane(&sheet.immunities)),
        ("Vulnerable to", keys(&sheet.vulnerabilities)),
        ("Cannot be", keys(&sheet.condition_immunities)),
        (
            "Multiattack",
            if sheet.multiattack.is_empty() { swings } else { sheet.multiattack.join(", ") },
        ),
    ]);
    let traits = sheet.traits.iter().map(|it| note(&it.name, &it.text));
    let powers = sheet
        .all_powers()
        .into_iter()
        .map(|it| note(&it.name, format!("{} {}", summary(sheet, &it), it.text).trim()));
    SheetView {
        name: sheet.name.clone(),
        about: sheet.about(),
        scores: Ability::ALL.iter().map(score).collect(),
        facts,
        entries: traits.chain(powers).collect(),
    }
}

/// What the rules do with it.
pub(super) fn summary(sheet: &Sheet, power: &Power) -> String {
    let bonus = power.ability.map_or(0, |it| sheet.modifier(it));
    let harm = |parts: &[Damage], bonus: i32| {
        let part = |(index, it): (usize, &Damage)| {
            format!(
                "{} {}",
                it.dice.clone().plus(if index == 0 { bonus } else { 0 }),
                it.kind.key()
            )
        };
        Vec::from_iter(parts.iter().enumerate().map(part)).join(" and ")
    };
    let feet = |what: &str, feet: u16| (feet > 0).then(|| format!("{what} {feet} ft"));
    let parts = [
        power
            .level
            .map(|level| if level == 0 { "cantrip".to_owned() } else { format!("level {level}") }),
        (power.cost != ActionCost::Action).then(|| power.cost.label().to_lowercase()),
        (power.cost == ActionCost::Legendary && power.legendary_cost > 1)
            .then(|| format!("costs {}", power.legendary_cost)),
        power.recharge.map(|least| format!("recharges on {least}+")),
        power.per_day.map(|uses| format!("{uses} a day")),
        power.concentration.then(|| "concentration".to_owned()),
        power.light.then(|| "light".to_owned()),
        power.attack.map(|bonus| format!("{bonus:+} to hit")),
        feet("reach", power.reach),
        feet("range", power.range),
        feet("long range", power.long_range).filter(|_| power.long_range > power.range),
        power.area.map(|it| format!("{} ft {}", it.feet, it.shape.key())),
        (power.targets > 1).then(|| format!("{} targets", power.targets)),
        Some(harm(&power.damage, bonus)),
        power.escape_dc.map(|dc| format!("grapples (escape DC {dc})")),
        power.save.as_ref().map(|it| format!("DC {} {} save", it.dc, it.ability.label())),
        power
            .save
            .as_ref()
            .map(|it| harm(&it.damage, 0) + if it.half { " (half on a success)" } else { "" }),
        power.condition.map(|it| it.key().to_owned()),
        power.healing.clone().map(|dice| format!("heals {}", dice.plus(bonus))),
        power.temporary.as_ref().map(|dice| format!("{dice} temporary hit points")),
        (!power.cures.is_empty()).then(|| format!("ends being {}", keys(&power.cures))),
        (!power.is_automated()).then(|| "the GM rules on its effect".to_owned()),
    ];
    let mut words = listed(parts.into_iter().flatten().filter(|it| !it.is_empty())) + ".";
    words[..1].make_ascii_uppercase();
    words
}

pub(super) fn standing(state: &State, id: CreatureId, is_gm: bool) -> Vec<CodexNote> {
    let (piece, sheet) = (&state.pieces[&id], &state.sheets[&id]);
    let (fighting, when) =
        (&piece.fighting, |holds: bool, words: String| if holds { words } else { String::new() });
    let left = fighting.turn.as_ref().map(|turn| {
        let swings = format!(
            "{} more attack{}",
            turn.swings.len(),
            if turn.swings.len() == 1 { "" } else { "s" }
        );
        let parts = [
            (true, format!("{} ft", piece.feet_left(sheet))),
            (!turn.has_acted, "an action".to_owned()),
            (!turn.swings.is_empty(), swings),
            (!turn.has_used_bonus, "a bonus action".to_owned()),
        ];
        listed(parts.into_iter().filter(|it| it.0).map(|it| it.1))
    });
    let slots = (1..).zip(sheet.slots.iter().zip(piece.slots_spent));
    let slot = |(level, (all, spent)): (u8, (&u8, u8))| {
        format!("level {level}: {} of {all}", all.saturating_sub(spent))
    };
    let temporary = when(piece.temporary > 0, format!(", and {} temporary", piece.temporary));
    let inspiration =
        piece.inspired_for.map_or("Unspent".to_owned(), |it| format!("For the next {}", it.key()));
    let helped = fighting.helps.filter(|&it| is_gm || !state.is_veiled(it));
    notes([
        (
            "Hit points",
            format!("{} of {}{temporary}", piece.hit_points, piece.most_hit_points(sheet)),
        ),
        ("Armour class", piece.armor_class(sheet).to_string()),
        ("Left this turn", left.unwrap_or_default()),
        (
            "Reaction",
            when(
                state.combat.is_some(),
                if fighting.has_reacted { "Spent" } else { "Ready" }.to_owned(),
            ),
        ),
        (
            "Readied",
            fighting.readied.clone().unwrap_or_default()
                + if fighting.is_triggered { " (now!)" } else { "" },
        ),
        ("Helping against", helped.map(|it| state.name(it)).unwrap_or_default()),
        ("Concentrating on", piece.concentration.clone().unwrap_or_default()),
        (
            "Death saves",
            when(
                piece.is_dying(),
                format!("{} made, {} failed", piece.death_saves[0], piece.death_saves[1]),
            ),
        ),
        ("Inspiration", when(piece.is_inspired, inspiration)),
        (
            "Next roll",
            piece
                .edge
                .map(|(kind, edge)| format!("{}: {}", kind.label(), edge.key()))
                .unwrap_or_default(),
        ),
        ("Exhaustion", when(piece.exhaustion > 0, piece.exhaustion.to_string())),
        ("Slots", listed(slots.map(slot))),
        (
            "Hit dice",
            when(piece.is_resting, sheet.level.saturating_sub(piece.hit_dice_spent).to_string()),
        ),
        (
            "Legendary actions",
            when(
                sheet.legendary_actions > 0,
                sheet.legendary_actions.saturating_sub(fighting.legendary_spent).to_string(),
            ),
        ),
    ])
}
