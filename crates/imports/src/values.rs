//! JSON as people save it, and numbers as people type them.

use std::ops::RangeInclusive;

use api::Refusal;
use serde_json::Value;

/// `what` begins a sentence, and `field` is the command's.
pub fn read_json(text: &str, what: &str, field: &str) -> Result<Value, Refusal> {
    let refuse = |cause: String| Refusal::invalid(field, format!("{what} {cause}."));
    if text.contains('\0') {
        return Err(refuse("is saved as UTF-16, or is not text. Save it as UTF-8".to_owned()));
    } else if text.trim_start_matches('\u{feff}').trim().is_empty() {
        return Err(refuse("is empty".to_owned()));
    }
    serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|error| refuse(format!("is not valid JSON: {error}")))
}

/// A key in any letter case.
pub fn get<'a>(object: &'a Value, key: &str) -> &'a Value {
    let mut all = object.as_object().into_iter().flatten();
    object
        .get(key)
        .or_else(|| all.find(|(name, _)| name.trim().eq_ignore_ascii_case(key)).map(|it| it.1))
        .unwrap_or(&Value::Null)
}

/// Blank for a null.
pub fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Number(_) | Value::Bool(_) => value.to_string(),
        _ => String::new(),
    }
}

/// Reads `30 ft.`, `+5`, `2,15`, `1,200` and `10+2`, but no formula.
pub fn number(text: &str) -> Option<f64> {
    let mut text = text.trim().replace('−', "-");
    if text
        .split_once(',')
        .is_some_and(|it| it.1.bytes().take_while(u8::is_ascii_digit).count() == 3)
    {
        text.retain(|it| it != ',');
    }
    if ["@{", "[[", "?{"].iter().any(|it| text.contains(it)) {
        return None;
    }
    let end =
        text.find(|it: char| !it.is_ascii_digit() && !"+-., ".contains(it)).unwrap_or(text.len());
    let is_dice = text[end..]
        .strip_prefix(['d', 'D'])
        .is_some_and(|it| it.starts_with(|it: char| it.is_ascii_digit()));
    let sum = text[..end]
        .trim_end_matches([' ', ',', '+', '-'])
        .replace(',', ".")
        .replace("+ ", "+")
        .replace("- ", "-")
        .replace('-', "+-");
    let mut terms = sum.split('+').map(str::trim).filter(|it| !it.is_empty()).peekable();
    terms.peek().filter(|_| !is_dice)?;
    terms.map(|it| it.parse::<f64>().ok()).sum()
}

#[derive(Default)]
pub struct Warnings {
    pub all: Vec<String>,
    /// Goes before each.
    pub subject: String,
}

impl Warnings {
    pub fn add(&mut self, words: impl AsRef<str>) {
        self.all.push(format!("{}{}", self.subject, words.as_ref()));
    }

    /// Rounded down and brought within `range`. What is missing or no number is `fallback`.
    pub fn whole(
        &mut self,
        what: &str,
        written: &str,
        range: RangeInclusive<i32>,
        fallback: i32,
    ) -> i32 {
        let Some(value) = number(written).map(|it| it.floor() as i32) else {
            let cause = if written.is_empty() {
                "is missing".to_owned()
            } else {
                format!("is “{}”, which is no number", cut(written, 40))
            };
            self.add(format!("{what} {cause}, so it is {fallback}."));
            return fallback;
        };
        let kept = value.clamp(*range.start(), *range.end());
        if kept != value {
            self.add(format!("{what} is {value}, which is out of range, so it is {kept}."));
        }
        kept
    }

    /// One line, or with `most` above a name's length, any text.
    pub fn words(&mut self, what: &str, written: &str, most: usize) -> String {
        let keeps =
            |it: char| !it.is_control() || it == '\n' && most > table::Sheet::NAME_CHARACTERS;
        let tidy = String::from_iter(
            written.replace("\r\n", "\n").chars().map(|it| if keeps(it) { it } else { ' ' }),
        );
        if tidy.trim().chars().count() > most {
            self.add(format!("{what} is cut to {most} characters."));
        }
        cut(tidy.trim(), most)
    }
}

pub fn cut(text: &str, characters: usize) -> String {
    text.chars().take(characters).collect()
}
