//! Reads content files, and says where a bad one is wrong.
//!
//! It must not assume a clean save: a byte-order mark and CRLF line ends are ordinary. Refusing
//! unknown keys is up to the type that is read, with `#[serde(deny_unknown_fields)]`.

use serde::de::DeserializeOwned;
pub use terms::ContentError;

/// Reads the TOML in `text`. `file_name` is only for the error.
pub fn parse<T: DeserializeOwned>(file_name: &str, text: &str) -> Result<T, ContentError> {
    let text = terms::plain_text(text);
    toml::from_str(&text).map_err(|error| {
        ContentError::new(file_name, error.message()).at(&text, error.span().map(|span| span.start))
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
