//! Reads content files, and says where a bad one is wrong.
//!
//! It must not assume a clean save: a byte-order mark and CRLF line ends are ordinary. Refusing
//! unknown keys is up to the type that is read, with `#[serde(deny_unknown_fields)]`.

use std::fmt;

use serde::de::DeserializeOwned;

/// What is wrong with a content file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ContentError {
    pub file: String,
    /// Counting from 1. Absent when the fault lies between entries, not on one line.
    pub line: Option<usize>,
    pub cause: String,
}

impl ContentError {
    /// A fault found by checking a file that parsed.
    pub fn new(file: &str, cause: impl Into<String>) -> Self {
        Self { file: file.to_owned(), line: None, cause: cause.into() }
    }
}

impl fmt::Display for ContentError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "{}, line {line}: {}", self.file, self.cause),
            None => write!(formatter, "{}: {}", self.file, self.cause),
        }
    }
}

/// Reads the TOML in `text`. `file_name` is only for the error.
pub fn parse<T: DeserializeOwned>(file_name: &str, text: &str) -> Result<T, ContentError> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let line_at = |offset| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
    toml::from_str(&text).map_err(|error| ContentError {
        line: error.span().map(|span| line_at(span.start)),
        ..ContentError::new(file_name, error.message())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Inn {
        name: String,
        beds: u8,
    }

    #[test]
    fn a_byte_order_mark_and_crlf_read_like_a_clean_file() {
        let clean = "name = '''The\nEel'''\nbeds = 4\n";
        let saved = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        assert_eq!(parse::<Inn>("inn.toml", &saved).unwrap(), parse("inn.toml", clean).unwrap());
    }

    #[test]
    fn an_error_names_the_file_the_line_and_the_cause() {
        let error = parse::<Inn>("inn.toml", "name = 'Éel'\r\nbeds = 4\r\nbaths = 1").unwrap_err();
        assert!(
            error.to_string().starts_with("inn.toml, line 3: unknown field `baths`"),
            "{error}"
        );
    }
}
