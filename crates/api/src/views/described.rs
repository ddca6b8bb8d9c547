//! Rows and controls that the server words, so that the client needs no code for each.

use serde_json::Value;
use terms::{Keyword, WallTime};

use super::Aim;

terms::keywords! {
    "server";

    pub enum FieldKind {
        Text = "text", "Text";
        Prose = "prose", "Prose";
        /// A file's text.
        Code = "code", "Code";
        Number = "number", "Number";
        /// Separated by commas, as is the next.
        Words = "words", "Words";
        Numbers = "numbers", "Numbers";
        Flag = "flag", "Flag";
        Choice = "choice", "Choice";
    }
}

views! {
    #[derive(Default)]
    pub struct DescribedRow {
        pub title: String,
        /// The page that its title leads to.
        pub href: Option<String>,
        /// Its key, and its label.
        pub state: Option<[String; 2]>,
        pub at: Option<WallTime>,
        pub facts: Vec<String>,
        /// Someone's own words.
        pub text: Option<String>,
        /// Runs that were charged, and how many may be.
        pub used: Option<[u32; 2]>,
        pub controls: Vec<Control>,
    }

    /// Something that the viewer can do. Fill `command` from the fields and the aim, and send it.
    pub struct Control {
        pub group: String,
        pub label: String,
        pub about: String,
        /// With no `type` it is an `act_at_table`. At a table, add `table` and the hand's `creature`.
        pub command: Value,
        pub fields: Vec<ControlField>,
        pub aim: Aim,
        pub most_targets: u8,
        /// Why it would be refused now.
        pub hindrance: Option<String>,
        /// To be confirmed first.
        pub warning: Option<String>,
    }

    pub struct ControlField {
        /// Its place in the command, with dots between the levels. One that is left blank is left out.
        pub key: String,
        pub label: String,
        pub kind: FieldKind,
        pub value: String,
        /// Each as JSON, and in words. A flag that has one sends that in place of `true`.
        pub options: Vec<[String; 2]>,
    }
}

impl Control {
    pub fn new(group: &str, label: &str, command: Value) -> Self {
        let (group, label, about) = (group.to_owned(), label.to_owned(), String::new());
        Self {
            group,
            label,
            about,
            command,
            fields: Vec::new(),
            aim: Aim::Nothing,
            most_targets: 1,
            hindrance: None,
            warning: None,
        }
    }

    pub fn about(self, words: &str) -> Self {
        Self { about: words.to_owned(), ..self }
    }

    pub fn aimed(self, aim: Aim) -> Self {
        Self { aim, ..self }
    }

    pub fn warning(self, words: &str) -> Self {
        Self { warning: Some(words.to_owned()), ..self }
    }

    pub fn with(self, fields: impl IntoIterator<Item = ControlField>) -> Self {
        Self { fields: fields.into_iter().collect(), ..self }
    }
}

impl ControlField {
    pub fn typed(key: &str, label: &str, kind: FieldKind, value: impl ToString) -> Self {
        Self {
            key: key.to_owned(),
            label: label.to_owned(),
            kind,
            value: value.to_string(),
            options: Vec::new(),
        }
    }

    pub fn of<K: Keyword>(key: &str, label: &str, choices: impl IntoIterator<Item = K>) -> Self {
        Self::choice(
            key,
            label,
            choices.into_iter().map(|it| (it.key().into(), it.label().to_owned())),
        )
    }

    pub fn any<K: Keyword>(key: &str, label: &str) -> Self {
        Self::of(key, label, K::ALL.iter().copied())
    }

    pub fn choice(
        key: &str,
        label: &str,
        options: impl IntoIterator<Item = (Value, String)>,
    ) -> Self {
        let options =
            options.into_iter().map(|(value, words)| [value.to_string(), words]).collect();
        Self { options, ..Self::typed(key, label, FieldKind::Choice, "") }
    }
}
