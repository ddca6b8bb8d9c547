//! Turns the ids that entries use for each other into indices, and keywords into lower case.

use std::collections::{BTreeMap, BTreeSet};

use terms::Keyword;
use toml::{Spanned, de::DeValue};

use super::{CORE, Fault};
use crate::content::shelf::INDEX_MARK;

const MOST_ENTRIES: usize = 20_000;
const LONGEST_ID: usize = 64;
/// The text under these is one of a fixed set of words, in any letter case.
const KEYWORD_KEYS: [&str; 16] = [
    "at",
    "control",
    "dispel",
    "effects",
    "free",
    "immune_schools",
    "immune_to",
    "kind",
    "on",
    "on_expiry",
    "on_self",
    "power_from",
    "runes",
    "school",
    "shape",
    "target",
];

terms::keywords! {
    pub enum Kind {
        Pool = "pools", "pool";
        Aura = "auras", "aura";
        Ability = "abilities", "ability";
        Creature = "creatures", "creature";
        Class = "classes", "class";
        Dungeon = "dungeons", "dungeon";
        Lesson = "lessons", "lesson";
    }
}

/// What the text under a key refers to. A group has no kind, since it is made by being named.
pub fn referent(key: &str) -> Option<Option<Kind>> {
    match key {
        "pool" | "pools" => Some(Some(Kind::Pool)),
        "aura" | "apply" | "remove" | "passives" => Some(Some(Kind::Aura)),
        "ability" | "abilities" | "attack" | "trigger" => Some(Some(Kind::Ability)),
        "creature" | "creatures" => Some(Some(Kind::Creature)),
        "group" => Some(None),
        _ => None,
    }
}

pub fn id_in(namespace: &str, key: &str) -> Result<String, String> {
    for part in [namespace, key] {
        let is_plain =
            part.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'));
        if !is_plain || !(1..=LONGEST_ID).contains(&part.len()) {
            return Err(format!(
                "`{part}` cannot be part of an id: use 1 to {LONGEST_ID} letters a to z, digits and hyphens"
            ));
        }
    }
    Ok(format!("{namespace}:{key}").to_ascii_lowercase())
}

#[derive(Default)]
pub struct Names {
    indices: BTreeMap<Option<Kind>, BTreeMap<String, u16>>,
    replaced: BTreeSet<(Kind, u16)>,
}

impl Names {
    pub fn declare(&mut self, kind: Kind, id: &str) -> Result<u16, String> {
        if self.index(Some(kind), id).is_some() {
            return Err(
                format!("there is already a {} called {id}", kind.label()).replace("a a", "an a")
            );
        }
        self.add(Some(kind), id)
    }

    /// Returns the index of the built-in entry whose place this takes.
    pub fn replace(&mut self, kind: Kind, id: &str) -> Result<u16, String> {
        if !matches!(kind, Kind::Aura | Kind::Ability | Kind::Class) {
            return Err("only a built-in class, ability or aura can be replaced".to_owned());
        }
        let missing = || format!("there is no {} called `{id}` to replace", kind.label());
        let index = self.index(Some(kind), id).ok_or_else(missing)?;
        let is_first = self.replaced.insert((kind, index));
        is_first.then_some(index).ok_or_else(|| format!("another file already replaces {id}"))
    }

    fn index(&self, kind: Option<Kind>, id: &str) -> Option<u16> {
        self.indices.get(&kind)?.get(id).copied()
    }

    fn add(&mut self, kind: Option<Kind>, id: &str) -> Result<u16, String> {
        let known = self.indices.entry(kind).or_default();
        if known.len() >= MOST_ENTRIES {
            return Err(format!("a pack holds at most {MOST_ENTRIES} entries of one kind"));
        }
        let next = known.len() as u16;
        Ok(*known.entry(id.to_owned()).or_insert(next))
    }

    /// `key` is the one that `value` stands under.
    pub fn resolve(
        &mut self,
        namespace: &str,
        key: Option<&str>,
        value: &mut Spanned<DeValue<'_>>,
    ) -> Result<(), Fault> {
        let offset = value.span().start;
        match (value.get_mut(), key.and_then(referent)) {
            (DeValue::Table(table), _) => table
                .iter_mut()
                .try_for_each(|(key, inner)| self.resolve(namespace, Some(key.get_ref()), inner)),
            (DeValue::Array(items), _) => {
                items.iter_mut().try_for_each(|item| self.resolve(namespace, key, item))
            }
            (DeValue::String(text), Some(kind)) => {
                let index = self.look_up(namespace, kind, text).map_err(|cause| (offset, cause))?;
                *text = format!("{INDEX_MARK}{index}").into();
                Ok(())
            }
            (DeValue::String(text), None) if text.contains(INDEX_MARK) => {
                Err((offset, "a text may not hold the character U+0000".to_owned()))
            }
            (DeValue::String(text), None) if key.is_some_and(|key| KEYWORD_KEYS.contains(&key)) => {
                text.to_mut().make_ascii_lowercase();
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// An id without a namespace is sought in the file's own, then in the built-in one.
    fn look_up(
        &mut self,
        namespace: &str,
        kind: Option<Kind>,
        written: &str,
    ) -> Result<u16, String> {
        let (named, key) =
            written.split_once(':').map_or((None, written), |(named, key)| (Some(named), key));
        let id = id_in(named.unwrap_or(namespace), key)?;
        let Some(sought) = kind else { return self.add(None, &id) };
        let built_in = id_in(named.unwrap_or(CORE), key)?;
        let index = self.index(kind, &id).or_else(|| self.index(kind, &built_in));
        index.ok_or_else(|| format!("there is no {} called `{written}`", sought.label()))
    }
}
