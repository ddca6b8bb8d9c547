//! Character names, and what makes two names the same.

use std::fmt;

use caseless::Caseless;
use serde::{Deserialize, Serialize};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// 2 to 24 letters of any script, with single spaces, apostrophes or hyphens between them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Name(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameError {
    Length,
    Character(char),
    Punctuation,
}

impl fmt::Display for NameError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length => formatter.write_str("A name needs at least 2 letters and at most 24 characters."),
            Self::Character(found) => write!(
                formatter,
                "A name may hold letters, spaces, apostrophes and hyphens, but not {found:?}."
            ),
            Self::Punctuation => formatter.write_str(
                "A name starts with a letter, and has no two spaces, apostrophes or hyphens in a row.",
            ),
        }
    }
}

impl std::error::Error for NameError {}

impl Name {
    pub const MAX_CHARACTERS: usize = 24;

    pub fn parse(typed: &str) -> Result<Self, NameError> {
        let name: String = typed.trim().nfc().collect();
        let is_letter = |c: char| (c.is_alphabetic() || is_combining_mark(c)) && !is_invisible(c);
        if let Some(found) =
            name.chars().find(|&c| !is_letter(c) && !is_separator(c) && !is_joiner(c))
        {
            return Err(NameError::Character(found));
        }
        let characters: Vec<char> = name.chars().collect();
        let letters = characters.iter().filter(|c| c.is_alphabetic()).count();
        if letters < 2 || characters.len() > Self::MAX_CHARACTERS {
            return Err(NameError::Length);
        }
        let doubled = characters.windows(2).any(|pair| is_separator(pair[0]) && pair[0] == pair[1]);
        if doubled || !name.starts_with(char::is_alphabetic) {
            return Err(NameError::Punctuation);
        }
        Ok(Self(name))
    }

    /// A name that another world gave, which is kept as it is there, whatever it is made of.
    pub fn foreign(name: &str) -> Self {
        Self(name.chars().filter(|c| !c.is_control()).take(2 * Self::MAX_CHARACTERS).collect())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn key(&self) -> String {
        name_key(&self.0)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// The form in which names are compared: the same whatever their case, width or Unicode form.
pub fn name_key(name: &str) -> String {
    let folded = name.trim().nfd().default_case_fold().nfkd().default_case_fold().nfkc();
    folded
        .filter(|&c| !is_invisible(c) && !is_joiner(c))
        .map(|c| if matches!(c, '’' | 'ʼ') { '\'' } else { c })
        .collect()
}

fn is_separator(c: char) -> bool {
    matches!(c, ' ' | '\'' | '’' | '-')
}

/// Persian and Indic spelling need these between letters.
fn is_joiner(c: char) -> bool {
    matches!(c, '\u{200c}' | '\u{200d}')
}

/// Fillers and variation selectors: Unicode calls them letters or marks, but they draw nothing.
fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}'
        | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{ffa0}' | '\u{e0100}'..='\u{e01ef}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_of_any_script_are_kept_as_typed() {
        for name in [
            "O'Neil",
            "O’Neil",
            "Anne-Marie du Lac",
            "你好",
            "लक्ष्मी",
            "Þóra",
            "علی\u{200c}رضا",
            "Ярослава",
        ] {
            assert_eq!(Name::parse(name).unwrap().as_str(), name);
        }
    }

    #[test]
    fn a_bad_name_is_refused_with_its_cause() {
        assert_eq!(Name::parse("A"), Err(NameError::Length));
        assert_eq!(Name::parse("A-"), Err(NameError::Length));
        assert_eq!(Name::parse(&"é".repeat(25)), Err(NameError::Length));
        assert_eq!(Name::parse("R2D2"), Err(NameError::Character('2')));
        assert_eq!(Name::parse("Ila\u{3164}"), Err(NameError::Character('\u{3164}')));
        assert_eq!(Name::parse("-Ila"), Err(NameError::Punctuation));
        assert_eq!(Name::parse("Ila  Bren"), Err(NameError::Punctuation));
    }

    #[test]
    fn case_width_and_composition_do_not_make_a_new_name() {
        for (one, other) in [
            ("ILA", "ila"),
            ("I\u{200c}la", "Ila"),
            ("Zoë", "Zoe\u{308}"),
            ("Ｉｌａ", "Ila"),
            ("Strauß", "STRAUSS"),
            ("O’Neil", "o'neil"),
            ("ΟΔΥΣΣΕΥΣ", "οδυσσευς"),
        ] {
            assert_eq!(name_key(one), name_key(other));
        }
        assert_ne!(name_key("Zoë"), name_key("Zoe"));
    }
}
