//! Checks what an operator typed. Text is kept as typed, apart from its ends and its line breaks.

use std::ops::RangeInclusive;

use crate::Rejection;

/// May be empty.
pub(crate) fn optional(field: &'static str, typed: &str, most: usize) -> Result<String, Rejection> {
    let text =
        typed.trim_start_matches('\u{feff}').trim().replace("\r\n", "\n").replace('\r', "\n");
    if text.chars().any(|c| c.is_control() && !matches!(c, '\n' | '\t')) {
        return Err(Rejection::ControlCharacter { field });
    }
    match text.chars().count() {
        found if found > most => Err(Rejection::TooLong { field, most, found }),
        _ => Ok(text),
    }
}

pub(crate) fn required(field: &'static str, typed: &str, most: usize) -> Result<String, Rejection> {
    Some(optional(field, typed, most)?)
        .filter(|text| !text.is_empty())
        .ok_or(Rejection::Empty { field })
}

pub(crate) fn one_line(field: &'static str, typed: &str, most: usize) -> Result<String, Rejection> {
    Some(required(field, typed, most)?)
        .filter(|text| !text.contains(char::is_control))
        .ok_or(Rejection::ControlCharacter { field })
}

pub(crate) fn in_range<N: PartialOrd + Copy + Into<i32>>(
    field: &'static str,
    number: N,
    range: RangeInclusive<N>,
) -> Result<N, Rejection> {
    let (least, most) = ((*range.start()).into(), (*range.end()).into());
    range.contains(&number).then_some(number).ok_or(Rejection::OutOfRange { field, least, most })
}
