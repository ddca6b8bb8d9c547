//! Checks on short text and numbers that people type.

use std::ops::RangeInclusive;

use api::{Code, Refusal};

/// Trimmed, on one line, and no longer than `most` characters.
pub fn line(field: &str, typed: &str, most: usize) -> Result<String, Refusal> {
    if typed.trim().contains('\n') {
        return Err(Refusal::invalid(field, "This must be one line of text."));
    }
    paragraph(field, typed, most)
}

pub fn no_resident_named(field: &str) -> Refusal {
    Refusal::new(Code::NotFound, "There is no such resident. Give their full name.").at(field)
}

/// Why someone did something to someone else.
pub fn reason(typed: &str) -> Result<String, Refusal> {
    match line("reason", typed, api::limits::REASON_CHARACTERS)? {
        reason if reason.is_empty() => Err(Refusal::invalid("reason", "Give a reason.")),
        reason => Ok(reason),
    }
}

/// As [`line`], but line breaks of any system are kept, as `\n`.
pub fn paragraph(field: &str, typed: &str, most: usize) -> Result<String, Refusal> {
    let text = typed.trim().replace("\r\n", "\n");
    if text.contains(|c: char| c.is_control() && c != '\n') {
        return Err(Refusal::invalid(
            field,
            "This holds a tab or another control character. Remove it.",
        ));
    }
    match text.chars().count() {
        length if length > most => Err(Refusal::invalid(
            field,
            format!("This is {length} characters long, and the most is {most}."),
        )),
        _ => Ok(text),
    }
}

pub fn within(field: &str, value: u32, range: RangeInclusive<u32>) -> Result<u32, Refusal> {
    let refuse = || {
        Refusal::invalid(field, format!("This must be from {} to {}.", range.start(), range.end()))
    };
    range.contains(&value).then_some(value).ok_or_else(refuse)
}

pub fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}
