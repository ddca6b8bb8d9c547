//! Sentences whose names are links. They hold plain text only, never markup.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::ResidentId;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Span {
    pub text: String,
    /// Set when the text is this resident's name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resident: Option<ResidentId>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(transparent)]
pub struct Sentence(pub Vec<Span>);

impl Sentence {
    pub fn push_text(&mut self, text: &str) {
        match self.0.last_mut() {
            Some(last) if last.resident.is_none() => last.text.push_str(text),
            _ if text.is_empty() => {}
            _ => self.0.push(Span { text: text.to_owned(), resident: None }),
        }
    }

    pub fn push_resident(&mut self, id: ResidentId, name: &str) {
        self.0.push(Span { text: name.to_owned(), resident: Some(id) });
    }
}

impl From<String> for Sentence {
    fn from(text: String) -> Self {
        Self(vec![Span { text, resident: None }])
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|span| formatter.write_str(&span.text))
    }
}

/// One line of a conversation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Speech {
    pub speaker: Span,
    pub words: Sentence,
}
