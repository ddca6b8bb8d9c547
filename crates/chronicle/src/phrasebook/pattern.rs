//! Text with placeholders. It is split once, on load, so nothing put into it is ever read as one.

use serde::{
    Deserialize,
    de::value::{Error, StrDeserializer},
};

use super::Slot;

#[derive(Debug)]
pub enum Piece {
    Text(String),
    Slot(Slot),
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern {
    /// Made from the text, so it outlasts the adding and reordering of patterns.
    pub id: u32,
    pub pieces: Vec<Piece>,
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let literal = |part: &str| match part.contains('}') {
            true => Err(format!("a brace is never opened in {text:?}")),
            false => Ok(Piece::Text(part.to_owned())),
        };
        let mut pieces = Vec::new();
        let mut rest = text.as_str();
        while let Some((before, opened)) = rest.split_once('{') {
            let (name, after) = opened
                .split_once('}')
                .ok_or_else(|| format!("a brace is never closed in {text:?}"))?;
            let slot = Slot::deserialize(StrDeserializer::<Error>::new(name))
                .map_err(|_| format!("there is no placeholder called {{{name}}}"))?;
            pieces.extend([literal(before)?, Piece::Slot(slot)]);
            rest = after;
        }
        pieces.push(literal(rest)?);
        Ok(Self { id: fnv1a(&text), pieces })
    }
}

impl Pattern {
    pub fn is_question(&self) -> bool {
        matches!(self.pieces.last(), Some(Piece::Text(text)) if text.ends_with('?'))
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Slot(slot) => Some(*slot),
            Piece::Text(_) => None,
        })
    }
}

/// The standard library's hashers may change between releases, and these ids are stored.
fn fnv1a(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
