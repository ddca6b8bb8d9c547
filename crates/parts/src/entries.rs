//! A content file's entries as they are written, for listing, copying and writing them.

use std::{collections::BTreeSet, fmt};

use api::Refusal;
use combat::content::{CORE, Kind, referent};
use terms::Keyword;
use toml::{Table, Value};

use crate::{CONTENT_FILE, texts::parse};

/// Each with its kind and its key.
#[derive(Clone, Default)]
pub struct Entries(pub Vec<(Kind, String, Table)>);

/// Calls `visit` with each id in it, and that id's kind, which a group lacks.
pub(crate) fn visit_ids(table: &mut Table, visit: &mut impl FnMut(Option<Kind>, &mut String)) {
    fn under(key: &str, value: &mut Value, visit: &mut impl FnMut(Option<Kind>, &mut String)) {
        match value {
            Value::Table(table) => visit_ids(table, visit),
            Value::Array(items) => items.iter_mut().for_each(|item| under(key, item, visit)),
            Value::String(id) => referent(key).into_iter().for_each(|kind| visit(kind, id)),
            _ => {}
        }
    }
    table.iter_mut().for_each(|(key, value)| under(key, value, visit));
}

impl Entries {
    /// It passes over what has no place there, which loading it refuses.
    pub fn read(text: &str) -> Result<Self, Refusal> {
        let mut all = Vec::new();
        for (heading, entries) in parse::<Table>(CONTENT_FILE, text)? {
            let (Some(kind), Value::Table(entries)) = (Kind::from_key(&heading), entries) else {
                continue;
            };
            for (key, entry) in entries {
                if let Value::Table(entry) = entry {
                    all.push((kind, key.to_ascii_lowercase(), entry));
                }
            }
        }
        Ok(Self(all))
    }

    pub fn of(&self, kind: Kind) -> impl Iterator<Item = (&str, &Table)> {
        self.0.iter().filter(move |it| it.0 == kind).map(|(_, key, entry)| (&**key, entry))
    }

    /// Those that it names, but for the built-in one.
    pub fn namespaces(mut self) -> BTreeSet<String> {
        let mut all = BTreeSet::new();
        for (.., entry) in &mut self.0 {
            visit_ids(entry, &mut |kind, id| {
                all.extend(kind.and(id.split_once(':')).map(|it| it.0.to_ascii_lowercase()));
            });
        }
        all.remove(CORE);
        all
    }

    /// What it holds, such as "2 creatures".
    pub fn in_words(&self) -> Vec<String> {
        let is_replacement = |key: &str| key.contains(':');
        let counted = |kind: Kind| match self.of(kind).filter(|it| !is_replacement(it.0)).count() {
            0 => None,
            1 => Some(format!("1 {}", kind.label())),
            count => Some(format!("{count} {}", kind.key())),
        };
        let replaced = self.0.iter().filter(|it| is_replacement(&it.1)).count();
        [Kind::Dungeon, Kind::Creature, Kind::Ability, Kind::Aura]
            .into_iter()
            .filter_map(counted)
            .chain(self.of(Kind::Lesson).map(|(class, _)| format!("lessons for the {class}")))
            .chain((replaced > 0).then(|| format!("replaces {replaced} built-in entries")))
            .collect()
    }
}

/// As people write it: the name first, and one line to a key or to an item of a long list.
impl fmt::Display for Entries {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, (kind, key, entry)) in self.0.iter().enumerate() {
            let key = if key.contains(':') { format!("\"{key}\"") } else { key.clone() };
            writeln!(formatter, "{}[{}.{key}]", if index == 0 { "" } else { "\n" }, kind.key())?;
            let mut fields = Vec::from_iter(entry);
            fields.sort_by_key(|(key, _)| (*key != "name", *key != "about"));
            for (key, value) in fields {
                match value.as_array().filter(|_| value.to_string().len() > 100) {
                    Some(items) => {
                        let lines = String::from_iter(items.iter().map(|it| format!("  {it},\n")));
                        writeln!(formatter, "{key} = [\n{lines}]")?;
                    }
                    None => writeln!(formatter, "{key} = {value}")?,
                }
            }
        }
        Ok(())
    }
}
