//! Opens a command in two steps, so that its name is authorised before its fields are parsed.

use std::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, Error, MapAccess, Visitor},
};
use serde_json::{Map, Value};
use serde_path_to_error::Segment;
use terms::Keyword;

use super::{Command, CommandName};
use crate::{Code, Refusal, limits};

/// A command whose name is known and whose fields are still unread.
pub struct Envelope {
    pub name: CommandName,
    fields: Map<String, Value>,
}

impl Envelope {
    pub fn open(body: &[u8]) -> Result<Self, Refusal> {
        if body.len() > limits::BODY_BYTES
            && let Ok(large) = Self::within(body, limits::LARGE_BODY_BYTES)
            && CommandName::LARGE.contains(&large.name)
        {
            return Ok(large);
        }
        Self::within(body, limits::BODY_BYTES)
    }

    fn within(body: &[u8], most: usize) -> Result<Self, Refusal> {
        let mut fields = read_object(body, "command", most)?;
        let Some(Value::String(name)) = fields.remove("type") else {
            let message = "A command needs a `type` that names it.";
            return Err(Refusal::new(Code::InvalidRequest, message).at("type"));
        };
        let name = CommandName::from_key(&name).ok_or_else(|| {
            let message = "There is no command of that `type`. /api/v1/openapi.json lists them.";
            Refusal::new(Code::UnknownCommand, message).at("type")
        })?;
        Ok(Self { name, fields })
    }

    /// The command, and its idempotency key if it has one.
    pub fn parse(mut self) -> Result<(Command, Option<String>), Refusal> {
        let most = limits::IDEMPOTENCY_KEY_CHARACTERS;
        let key = match self.fields.remove("idempotency_key") {
            None | Some(Value::Null) => None,
            Some(Value::String(key))
                if (1..=most).contains(&key.chars().count()) && !key.contains(char::is_control) =>
            {
                Some(key)
            }
            Some(_) => {
                let message =
                    format!("`idempotency_key` must be one line of 1 to {most} characters.");
                return Err(Refusal::invalid("idempotency_key", message));
            }
        };
        Ok((self.name.parse_fields(Value::Object(self.fields))?, key))
    }
}

impl crate::HostReport {
    /// It is refused in the same words as a command would be.
    pub fn parse(body: &[u8]) -> Result<Self, Refusal> {
        parse_fields(Value::Object(read_object(body, "report", limits::REPORT_BYTES)?))
    }
}

fn read_object(body: &[u8], what: &str, most: usize) -> Result<Map<String, Value>, Refusal> {
    let malformed =
        |fault: &str| Refusal::new(Code::InvalidRequest, format!("The {what} {fault}."));
    if body.len() > most {
        return Err(Refusal::new(Code::TooLarge, format!("A {what} is at most {most} bytes.")));
    }
    if body.starts_with(b"\xff\xfe") || body.starts_with(b"\xfe\xff") {
        return Err(malformed("is saved as UTF-16. Save it as UTF-8"));
    }
    let text =
        str::from_utf8(body).map_err(|_| malformed("is not UTF-8 text. Save it as UTF-8"))?;
    let Fields(fields) =
        serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
            malformed(&format!("is not valid JSON: {}", cut(&error.to_string(), 200)))
        })?;
    Ok(fields)
}

/// An object that names no field twice. A plain map would quietly keep the last.
#[derive(Default)]
struct Fields(Map<String, Value>);

impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Fields {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some((name, value)) = entries.next_entry::<String, Value>()? {
            if self.0.insert(name.clone(), value).is_some() {
                return Err(A::Error::custom(format_args!("`{name}` is given twice")));
            }
        }
        Ok(self)
    }
}

/// For a field whose type is another crate's. It is refused in the same words as any other.
pub fn parse_field<T: DeserializeOwned>(name: &str, value: Value) -> Result<T, Refusal> {
    parse_fields(value).map_err(|refusal| {
        let field =
            refusal.field.as_ref().map_or(name.to_owned(), |inner| format!("{name}.{inner}"));
        refusal.at(&field)
    })
}

pub(super) fn parse_fields<T: DeserializeOwned>(fields: Value) -> Result<T, Refusal> {
    serde_path_to_error::deserialize(fields).map_err(|error| {
        let cause = plain_words(&error.inner().to_string());
        let missing = cause.strip_prefix("missing field `").map(|rest| rest.trim_end_matches('`'));
        // A field that holds objects is followed all the way down.
        let is_nested = error.path().iter().skip(1).any(|it| matches!(it, Segment::Map { .. }));
        let path = match error.path().iter().next() {
            Some(_) if is_nested => Some(cut(&error.path().to_string(), 120)),
            first => first.map(|segment| cut(&segment.to_string(), 40)),
        };
        match (path, missing) {
            (None, Some(field)) => Refusal::invalid(field, format!("`{field}` is required.")),
            (Some(field), _) => {
                Refusal::invalid(&field, format!("`{field}` is not valid: {}.", cut(&cause, 400)))
            }
            (None, None) => Refusal::new(Code::InvalidField, format!("{}.", cut(&cause, 400))),
        }
    })
}

/// Serde names Rust's types; a script's author knows JSON's.
fn plain_words(cause: &str) -> String {
    let Some((found, expected)) = cause.rsplit_once(", expected ") else {
        return cause.to_owned();
    };
    let expected = match expected {
        "u8" | "i8" | "u16" | "i16" | "i32" | "u32" | "u64" | "i64" => {
            "a whole number within its range"
        }
        "string or map" => "text",
        "a sequence" => "a list",
        other if other.starts_with("struct ") => "an object",
        other => other,
    };
    format!("{found}, expected {expected}")
}

fn cut(text: &str, characters: usize) -> String {
    text.chars().take(characters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::commands::CreateResident;

    fn parse(body: &str) -> Result<(Command, Option<String>), Refusal> {
        Envelope::open(body.as_bytes())?.parse()
    }

    #[test]
    fn a_command_reads_back_from_what_a_page_sends() {
        let command = Command::from(CreateResident { name: "Ila".into(), ..Default::default() });
        assert_eq!(parse(&serde_json::to_string(&command).unwrap()), Ok((command, None)));
    }

    #[test]
    fn a_byte_order_mark_and_windows_line_ends_read_like_a_clean_file() {
        let clean =
            parse(r#"{"type": "decide_now", "resident": 3, "idempotency_key": "k"}"#).unwrap();
        let saved = parse(
            "\u{feff}{\r\n\"type\": \"decide_now\",\r\n\"resident\": 3, \"idempotency_key\": \"k\"}\r\n",
        );
        assert_eq!(saved, Ok(clean));
    }

    #[test]
    fn a_refusal_names_the_field_at_fault() {
        for (body, code, field) in [
            ("{", Code::InvalidRequest, None),
            ("[]", Code::InvalidRequest, None),
            (r#"{"type": "decide_now", "resident": 1, "resident": 2}"#, Code::InvalidRequest, None),
            ("{}", Code::InvalidRequest, Some("type")),
            (r#"{"type": "fly"}"#, Code::UnknownCommand, Some("type")),
            (r#"{"type": "create_resident"}"#, Code::InvalidField, Some("name")),
            (
                r#"{"type": "create_resident", "name": "Ila", "wings": 2}"#,
                Code::InvalidField,
                Some("wings"),
            ),
            (
                r#"{"type": "create_resident", "name": "Ila", "level": 999}"#,
                Code::InvalidField,
                Some("level"),
            ),
            (
                r#"{"type": "decide_now", "resident": 1, "idempotency_key": 7}"#,
                Code::InvalidField,
                Some("idempotency_key"),
            ),
        ] {
            let refusal = parse(body).unwrap_err();
            assert_eq!((refusal.code, refusal.field.as_deref()), (code, field), "{body}");
        }
    }

    #[test]
    fn a_password_of_the_wrong_type_is_not_repeated() {
        let refusal =
            parse(r#"{"type": "reset_password", "account": 1, "password": 90210421}"#).unwrap_err();
        assert_eq!(refusal.message, "`password` is not valid: expected text.");
    }
}
