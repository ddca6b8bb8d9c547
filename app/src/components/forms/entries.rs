//! What was typed into a form. The server judges the values; this only gives them their types.

use std::str::FromStr;

use api::{Refusal, Secret};
use terms::Keyword;
use web_sys::{FormData, HtmlFormElement};

pub struct Entries(Vec<(String, String)>);

impl Entries {
    pub(super) fn of(form: &HtmlFormElement) -> Self {
        let pairs = FormData::new_with_form(form).map(|data| js_sys::Array::from(&data));
        let pair = |pair| {
            let pair = js_sys::Array::from(&pair);
            Some((pair.get(0).as_string()?, pair.get(1).as_string()?))
        };
        Self(pairs.unwrap_or_default().iter().filter_map(pair).collect())
    }

    pub(super) fn query(&self) -> String {
        form_urlencoded::Serializer::new(String::new()).extend_pairs(&self.0).finish()
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn text(&self, name: &str) -> String {
        self.all(name).next().unwrap_or_default().to_owned()
    }

    /// `None` if it was left blank.
    pub fn filled(&self, name: &str) -> Option<String> {
        Some(self.text(name)).filter(|text| !text.trim().is_empty())
    }

    /// `None` if it is as it was, so that saving does not undo someone else's change to it.
    pub fn changed(&self, name: &str, before: &str) -> Option<String> {
        Some(self.text(name)).filter(|text| text != before)
    }

    pub fn secret(&self, name: &str) -> Secret {
        Secret::new(self.text(name))
    }

    /// A new password, which is typed twice. The second field is named `repeat`.
    pub fn repeated_secret(&self, name: &str) -> Result<Secret, Refusal> {
        if self.text(name) != self.text("repeat") {
            return Err(Refusal::invalid("repeat", "The two passwords differ. Type them again."));
        }
        Ok(self.secret(name))
    }

    pub fn keyword<K: Keyword>(&self, name: &str) -> Option<K> {
        K::from_key(&self.text(name))
    }

    pub fn keywords<K: Keyword>(&self, name: &str) -> Vec<K> {
        self.all(name).filter_map(K::from_key).collect()
    }

    pub fn number(&self, name: &str) -> Result<u32, Refusal> {
        self.chosen(name).ok_or_else(|| Refusal::invalid(name, "Type a whole number."))
    }

    /// One that is too large for `T` becomes `most`, for the server to refuse with its range.
    pub fn number_up_to<T: TryFrom<u32>>(&self, name: &str, most: T) -> Result<Option<T>, Refusal> {
        Ok(Some(self.number(name)?.try_into().unwrap_or(most)))
    }

    /// The value of a list or slider, which cannot be mistyped.
    pub fn chosen<T: FromStr>(&self, name: &str) -> Option<T> {
        self.text(name).trim().parse().ok()
    }
}
