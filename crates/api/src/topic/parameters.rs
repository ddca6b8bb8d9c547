//! Reading and writing query strings.

use std::{borrow::Cow, fmt::Display, ops::RangeInclusive, str::FromStr};

use terms::Keyword;

use crate::{Refusal, Secret, limits};

/// A query string's parameters. A blank one counts as absent, since that is what a form sends.
pub struct Parameters<'a>(Vec<(Cow<'a, str>, Cow<'a, str>)>);

impl<'a> Parameters<'a> {
    pub fn parse(query: &'a str) -> Self {
        Self(form_urlencoded::parse(query.as_bytes()).collect())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        let (_, value) = self.0.iter().find(|(key, _)| key == name)?;
        Some(value.trim()).filter(|value| !value.is_empty())
    }

    pub(super) fn text(&self, name: &str) -> Result<Option<String>, Refusal> {
        let most = limits::SEARCH_CHARACTERS;
        self.read(
            name,
            |text| {
                (text.chars().count() <= most && !text.contains(char::is_control))
                    .then(|| text.to_owned())
            },
            || format!("one line of at most {most} characters"),
        )
    }

    pub(super) fn secret(&self, name: &str) -> Result<Option<Secret>, Refusal> {
        let is_plain = |text: &str| text.len() <= 100 && !text.contains(char::is_control);
        let secret = |text: &str| is_plain(text).then(|| Secret::new(text));
        self.read(name, secret, || "as it was in the link".to_owned())
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, Refusal> {
        self.read(name, |text| text.parse().ok(), || "a whole number".to_owned())
    }

    pub(super) fn number_within<T: FromStr + PartialOrd + Display>(
        &self,
        name: &str,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>, Refusal> {
        self.read(
            name,
            |text| text.parse().ok().filter(|number| range.contains(number)),
            || format!("a whole number from {} to {}", range.start(), range.end()),
        )
    }

    pub(super) fn flag(&self, name: &str) -> Result<bool, Refusal> {
        Ok(self
            .read(name, |text| text.parse().ok(), || "true or false".to_owned())?
            .unwrap_or(false))
    }

    pub(super) fn keyword<T: Keyword>(&self, name: &str) -> Result<Option<T>, Refusal> {
        let keys = || T::ALL.iter().map(|choice| choice.key()).collect::<Vec<_>>().join(", ");
        self.read(name, T::from_key, || format!("one of {}", keys()))
    }

    fn read<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> Option<T>,
        expected: impl FnOnce() -> String,
    ) -> Result<Option<T>, Refusal> {
        let refuse = || Refusal::invalid(name, format!("`{name}` must be {}.", expected()));
        self.get(name).map(|text| parse(text).ok_or_else(refuse)).transpose()
    }
}

/// Which part of a list is wanted. Where a list is in order of id, its cursor is the last id seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Paging<Cursor = u64> {
    pub cursor: Option<Cursor>,
    pub limit: usize,
}

impl Paging {
    pub const DEFAULT_LIMIT: usize = 50;
}

impl<Cursor: FromStr> Paging<Cursor> {
    pub fn read(given: &Parameters<'_>) -> Result<Self, Refusal> {
        let limit = given.number_within("limit", 1..=limits::LIST_LENGTH)?;
        let cursor = given.read(
            "cursor",
            |text| text.parse().ok(),
            || "the `next` of an earlier answer".to_owned(),
        )?;
        Ok(Self { cursor, limit: limit.unwrap_or(Paging::DEFAULT_LIMIT) })
    }
}

pub(super) struct Href(String);

impl Href {
    pub fn new(path: &str) -> Self {
        Self(path.to_owned())
    }

    pub fn with(mut self, name: &str, value: Option<impl Display>) -> Self {
        if let Some(value) = value {
            self.push(name, &value.to_string());
        }
        self
    }

    pub fn with_keyword(self, name: &str, value: Option<impl Keyword>) -> Self {
        self.with(name, value.map(Keyword::key))
    }

    pub fn finish(self) -> String {
        self.0
    }

    fn push(&mut self, name: &str, value: &str) {
        self.0.push(if self.0.contains('?') { '&' } else { '?' });
        self.0.push_str(name);
        self.0.push('=');
        self.0.extend(form_urlencoded::byte_serialize(value.as_bytes()));
    }
}
