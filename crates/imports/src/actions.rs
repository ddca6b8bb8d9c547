//! A monster's action, read from its text. Open5e's own columns lack the bonuses and have the wrong damage types.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use table::{Area, AreaShape, Condition, Damage, Power, SavingThrow, Sheet};
use terms::Keyword;

use crate::values::Warnings;

/// Finds a pattern in text that is in lower case.
macro_rules! pattern {
    ($pattern:literal) => {{
        static PATTERN: LazyLock<Regex> =
            LazyLock::new(|| Regex::new($pattern).expect("it is a sound pattern"));
        &*PATTERN
    }};
}

const COUNTS: [&str; 8] = ["one", "two", "three", "four", "five", "six", "seven", "eight"];
const USUAL_RANGE: u16 = 30;

fn plain(text: &str) -> String {
    text.to_lowercase()
        .replace("ft.", "ft")
        .replace("feet", "ft")
        .replace(['−', '–'], "-")
        .replace(['*', '_'], "")
        .replace('\n', " ")
}

fn feet(found: Option<Captures<'_>>) -> Option<u16> {
    let feet: i32 = found?.iter().skip(1).flatten().next()?.as_str().parse().ok()?;
    Some(feet.min(*Sheet::FEET.end()) as u16)
}

/// The first, and then each of another type that "plus" or "and" adds to it.
fn damage(text: &str) -> Vec<Damage> {
    let mut parts = Vec::<Damage>::new();
    for found in pattern!(
        r"(plus |and )?([0-9]+)(?: ?\(([0-9]+d[0-9]+(?: ?[+-] ?[0-9]+)?)\))? ([a-z]+) damage"
    )
    .captures_iter(text)
    {
        let dice = found.get(3).map_or(&found[2], |it| it.as_str()).parse().ok();
        let Some((dice, kind)) = dice.zip(Keyword::from_key(&found[4])) else { continue };
        if parts.is_empty()
            || found.get(1).is_some() && parts.len() < 3 && parts.iter().all(|it| it.kind != kind)
        {
            parts.push(Damage { dice, kind });
        }
    }
    parts
}

fn condition(text: &str) -> Option<Condition> {
    let mut all = pattern!(
        r"\b(?:be|becomes?|is|and|falls?) (?:be |become |is |also |magically |knocked )*([a-z]+)"
    )
    .captures_iter(text);
    all.find_map(|it| {
        Condition::from_key(&it[1])
            .filter(|it| !matches!(it, Condition::Grappled | Condition::Incapacitated))
    })
}

fn area(text: &str) -> Option<Area> {
    let shapes = [
        (AreaShape::Cone, pattern!(r"([0-9]+)[- ]?(?:foot|ft)[- ]cone")),
        (
            AreaShape::Line,
            pattern!(r"([0-9]+)[- ]?(?:foot|ft)[- ]line|line (?:of [a-z]+ )?that is ([0-9]+) ft"),
        ),
        (
            AreaShape::Sphere,
            pattern!(
                r"([0-9]+)[- ]?(?:foot|ft)[- ]radius.* (?:point|centered)|within ([0-9]+) ft of that point"
            ),
        ),
        (
            AreaShape::Burst,
            pattern!(
                r"(?:each|any|every|all) [^.]*?within ([0-9]+) ft|([0-9]+)[- ]?(?:foot|ft)[- ]radius"
            ),
        ),
    ];
    shapes
        .into_iter()
        .find_map(|(shape, pattern)| Some(Area { shape, feet: feet(pattern.captures(text))? }))
}

/// Returns whether the text says more than the rules will do.
pub fn read(power: &mut Power, warnings: &mut Warnings) -> bool {
    let text = plain(&power.text);
    let mut sentences = Vec::from_iter(text.split(". ").map(str::trim).filter(|it| !it.is_empty()));
    // One to keep down what it has swallowed is the monster's own.
    let is_its_own =
        |end: usize| text[end..].split(". ").next().is_some_and(|it| it.contains("regurgitate"));
    let saved_at = pattern!(r"dc ([0-9]{1,2}) ([a-z]+) saving throw")
        .captures(&text)
        .filter(|it| it.get(0).is_some_and(|it| !is_its_own(it.end())));
    let before_save =
        &text[..saved_at.as_ref().and_then(|it| it.get(0)).map_or(text.len(), |it| it.start())];
    if let Some(found) =
        pattern!(r"(weapon|spell) attack:? ?([+-]) ?([0-9]{1,2}) to hit").captures(before_save)
    {
        read_attack(power, &found, before_save, warnings);
        sentences.retain(|it| {
            !it.contains(" to hit")
                && (!it.starts_with("hit:") || power.damage.is_empty())
                && !it.contains("escape dc")
        });
    }
    if let Some((found, ability)) =
        saved_at.and_then(|it| Keyword::from_key(&it[2]).map(|ability| (it, ability)))
    {
        let rest = &text[before_save.len()..];
        let mut told = rest.split(". ");
        let outcome = [told.next(), told.next().filter(|it| it.starts_with("on a fail"))]
            .map(Option::unwrap_or_default)
            .join(". ");
        let save = SavingThrow {
            ability,
            dc: found[1].parse().unwrap_or(10),
            damage: damage(&outcome),
            half: pattern!(r"half as much|half the|half damage").is_match(rest),
            repeats: pattern!(r"repeats? the saving throw").is_match(rest),
        };
        let inflicted = condition(&outcome);
        if !save.damage.is_empty() || inflicted.is_some() {
            let spans = [
                ("next turn", 1),
                ("for 1 minute", 10),
                ("for 10 minutes", 100),
                ("for 1 hour", 600),
            ];
            power.rounds = spans
                .into_iter()
                .find(|it| inflicted.is_some() && outcome.contains(it.0))
                .map(|it| it.1);
            (power.save, power.condition) = (Some(save), inflicted);
            sentences.retain(|it| {
                !it.contains("saving throw")
                    && !it.starts_with("on a fail")
                    && !it.contains("-foot ")
            });
            if power.attack.is_none() {
                aim_save(power, before_save, warnings);
            }
        }
    }
    !sentences.is_empty()
}

fn read_attack(power: &mut Power, found: &Captures<'_>, text: &str, warnings: &mut Warnings) {
    let bonus = warnings.whole(
        &format!("{}'s bonus", power.name),
        &format!("{}{}", &found[2], &found[3]),
        Sheet::BONUSES,
        0,
    );
    (power.attack, power.magical) = (Some(bonus as i8), &found[1] == "spell");
    let (head, hit) = text.split_once("hit:").unwrap_or((text, ""));
    power.reach = feet(pattern!(r"reach ([0-9]+)").captures(head)).unwrap_or(0);
    power.range = feet(pattern!(r"ranged? ([0-9]+)").captures(head)).unwrap_or(0);
    power.long_range =
        feet(pattern!(r"ranged? [0-9]+(?: ft)? ?/ ?([0-9]+)").captures(head)).unwrap_or(0);
    if power.reach + power.range == 0 {
        power.reach = 5;
        warnings.add(format!("{} has no reach, so it has 5 ft.", power.name));
    }
    let first = hit.split(". ").next().unwrap_or_default();
    power.damage = if first.trim_start().starts_with(|it: char| it.is_ascii_digit()) {
        damage(first)
    } else {
        Vec::new()
    };
    power.escape_dc = feet(pattern!(r"escape dc ([0-9]{1,2})").captures(hit))
        .filter(|_| !hit.contains("instead of"))
        .map(|it| it as u8);
    power.condition =
        (power.escape_dc.is_some() && hit.contains("restrained")).then_some(Condition::Restrained);
}

fn aim_save(power: &mut Power, text: &str, warnings: &mut Warnings) {
    power.area = area(text);
    power.spares_allies = power.area.is_some() && text.contains("choice");
    if power.area.is_none_or(|it| it.shape == AreaShape::Sphere) {
        power.range = feet(pattern!(r"within ([0-9]+) ft").captures(text))
            .filter(|&it| it > 0)
            .unwrap_or_else(|| {
                warnings.add(format!("{} names no range, so it has {USUAL_RANGE} ft.", power.name));
                USUAL_RANGE
            });
    }
}

/// Whether `words` begin with the power's name, in the singular or the plural.
fn begins_with(words: &str, power: &Power) -> bool {
    words.starts_with(
        plain(&power.name).split(" (").next().unwrap_or_default().trim_end_matches('s'),
    )
}

/// For a legendary action that only says "makes a tail attack" or "uses its Gaze".
pub fn borrowed<'a>(text: &str, powers: &'a [Power]) -> Option<&'a Power> {
    let text = plain(text);
    let found = pattern!(r"(?:makes (?:a|an|one)|uses its) (?:attack with its )?").find(&text)?;
    powers.iter().find(|it| it.is_automated() && begins_with(&text[found.end()..], it))
}

/// Of several choices, the first is taken.
pub fn read_multiattack(sheet: &mut Sheet, text: &str, warnings: &mut Warnings) {
    let text = plain(text);
    let count = |word: &str| COUNTS.iter().position(|it| *it == word).map(|it| it + 1);
    let named = |at: usize| {
        sheet
            .powers
            .iter()
            .find(|it| it.is_automated() && begins_with(&text[at..], it))
            .map(|it| it.name.clone())
    };
    let Some(found) = pattern!(r"makes? (?:either )?([a-z]+)[^.]*")
        .captures(&text)
        .and_then(|it| Some((it.get(0)?, count(&it[1])?)))
    else {
        return warnings.add("Its Multiattack could not be read, so it makes one attack.");
    };
    let (sentence, total) = (found.0, found.1);
    let start = sentence.as_str().find([':', '-']).unwrap_or(0) + sentence.start();
    let first_choice = text[start..sentence.end()].split(" or ").next().unwrap_or_default();
    let mut swings = Vec::new();
    let each = pattern!(
        r"\b(one|two|three|four|five|six|seven|eight) (?:melee |ranged )?(?:attacks? )?(?:with (?:its|his|her) |to )?"
    );
    for found in each.captures_iter(first_choice) {
        let name = found.get(0).and_then(|it| named(start + it.end()));
        swings.extend(name.into_iter().flat_map(|name| vec![name; count(&found[1]).unwrap_or(1)]));
    }
    if swings.len() < total || swings.len() > COUNTS.len() {
        sheet.attacks = total as u8;
        return warnings.add(format!("Its Multiattack is taken as any {total} attacks."));
    }
    let others = Vec::from_iter(
        pattern!(r"uses? its ")
            .find_iter(&text)
            .filter(|_| !text.contains("in place of") && !text.contains("instead"))
            .filter_map(|it| named(it.end()))
            .take(1),
    );
    sheet.multiattack = [others, swings].concat();
    if text.contains(" or ")
        || text.contains("can also")
        || text.contains("place")
        || text.contains("form")
    {
        warnings.add(format!(
            "Of its Multiattack's choices, it has the first: {}.",
            sheet.multiattack.join(", ")
        ));
    }
}
