//! Copies a piece of a realm into the files of a part, with all that it needs.

use std::collections::BTreeMap;

use combat::{
    content::{CORE, Kind, Source, built_in_sources},
    fight::Bearer,
};
use terms::{Class, Keyword};
use toml::{Table, Value};

use crate::{
    CONTENT_FILE, Entries, RECIPE_FILE, Recipe, Role, entries::visit_ids, texts::AFFIX_FILE,
};

const NAME_CHARACTERS: usize = 60;

/// Ids have their namespace.
#[derive(Clone)]
pub enum Piece {
    Dungeon(String),
    /// It brings its dungeon's floor, with nobody else on it.
    Boss {
        dungeon: String,
        pack: usize,
        name: String,
    },
    Class(Class),
    Affix {
        aura: String,
        on: Bearer,
    },
    Recipe(Recipe),
}

pub type Copied = BTreeMap<String, Vec<u8>>;

/// By kind and namespaced id.
struct Catalogue(BTreeMap<(Kind, String), Table>);

impl Catalogue {
    fn of(sources: impl IntoIterator<Item = Source>) -> Option<Self> {
        let mut all = BTreeMap::new();
        for source in sources {
            let entries = Entries::read(&source.text).ok()?.0.into_iter();
            let id = |key| format!("{}:{key}", source.namespace);
            all.extend(entries.map(|(kind, key, entry)| ((kind, id(key)), entry)));
        }
        Some(Self(all))
    }

    /// What `written` means in that namespace.
    fn resolve(&self, namespace: &str, kind: Kind, written: &str) -> String {
        let written = written.to_ascii_lowercase();
        match format!("{namespace}:{written}") {
            _ if written.contains(':') => written,
            own if self.0.contains_key(&(kind, own.clone())) => own,
            _ => format!("{CORE}:{written}"),
        }
    }

    /// A built-in key is kept, for its tiles. Any other could name an origin that is not shared.
    fn dungeon(&self, id: &str, entry: Table) -> Entries {
        let (namespace, key) = id.split_once(':').unwrap_or((CORE, id));
        let key = if namespace == CORE { key } else { "lair" };
        self.closure(Kind::Dungeon, &format!("{namespace}:{key}"), entry)
    }

    /// Built-in pools, and what other parts hold, are named and not copied.
    fn closure(&self, kind: Kind, id: &str, first: Table) -> Entries {
        let key_of = |id: &str| id.rsplit(':').next().unwrap_or(id).to_owned();
        let (mut found, mut copies) = (vec![(kind, id.to_owned(), key_of(id))], Entries::default());
        let mut first = Some(first);
        while let Some((kind, id, key)) = found.get(copies.0.len()).cloned() {
            let entry = first.take().or_else(|| self.0.get(&(kind, id.clone())).cloned());
            let (mut entry, namespace) = (entry.unwrap_or_default(), id.split(':').next());
            visit_ids(&mut entry, &mut |kind, written| {
                let Some(kind) = kind else { return *written = key_of(written) };
                let id = self.resolve(namespace.unwrap_or(CORE), kind, written);
                let is_shared = kind == Kind::Pool && id.split(':').next() == Some(CORE);
                if is_shared || !self.0.contains_key(&(kind, id.clone())) {
                    return *written = id;
                } else if let Some(known) = found.iter().find(|it| it.0 == kind && it.1 == id) {
                    return *written = known.2.clone();
                }
                *written = key_of(&id);
                while found.iter().any(|it| it.0 == kind && it.2 == *written) {
                    written.push_str("-2");
                }
                found.push((kind, id, written.clone()));
            });
            copies.0.push((kind, key, entry));
        }
        copies
    }
}

fn lair(mut dungeon: Table, pack: usize, boss: &str) -> Option<Table> {
    let packs = dungeon.get("packs")?.as_array()?.clone();
    let before = pack.checked_sub(1).and_then(|it| packs.get(it)?.get("at"));
    dungeon.extend(before.map(|at| ("entrance".to_owned(), at.clone())));
    let name: String = format!("Lair of {boss}").chars().take(NAME_CHARACTERS).collect();
    dungeon.insert("name".to_owned(), name.into());
    dungeon.insert("about".to_owned(), "".into());
    dungeon.insert("packs".to_owned(), Value::Array(vec![packs.get(pack)?.clone()]));
    Some(dungeon)
}

/// Its entries take the places of the built-in ones, so talents and key bindings go on working.
fn class(class: Class) -> Option<Entries> {
    let file = format!("classes/{}.toml", class.key());
    let source = built_in_sources().into_iter().find(|it| it.name == file)?;
    let mut entries = Entries::read(&source.text).ok()?;
    entries.0.retain(|it| matches!(it.0, Kind::Class | Kind::Ability | Kind::Aura));
    entries.0.sort_by_key(|it| std::cmp::Reverse(it.0));
    for (_, key, entry) in &mut entries.0 {
        *key = format!("{CORE}:{key}");
        visit_ids(entry, &mut |kind, id| {
            if kind.is_none() && !id.contains(':') {
                *id = format!("{CORE}:{id}");
            }
        });
    }
    Some(entries)
}

impl Piece {
    pub fn role(&self) -> Role {
        match self {
            Self::Dungeon(_) => Role::Dungeon,
            Self::Boss { .. } => Role::Boss,
            Self::Class(_) => Role::Class,
            Self::Affix { .. } => Role::Affix,
            Self::Recipe(_) => Role::Recipe,
        }
    }

    /// `home` is the content of the part that the piece is in, unless it is built in.
    pub fn copy(&self, home: Option<Source>) -> Option<Copied> {
        let catalogue = Catalogue::of(built_in_sources().into_iter().chain(home))?;
        let entry = |kind, id: &str| catalogue.0.get(&(kind, id.to_owned())).cloned();
        let mut files = Copied::new();
        let entries = match self {
            Self::Dungeon(id) => catalogue.dungeon(id, entry(Kind::Dungeon, id)?),
            Self::Boss { dungeon: id, pack, name } => {
                catalogue.dungeon(id, lair(entry(Kind::Dungeon, id)?, *pack, name)?)
            }
            Self::Class(which) => class(*which)?,
            Self::Affix { aura, on } => {
                let text =
                    format!("aura = \"{}\"\non = \"{}\"\n", aura.rsplit(':').next()?, on.key());
                files.insert(AFFIX_FILE.to_owned(), text.into_bytes());
                catalogue.closure(Kind::Aura, aura, entry(Kind::Aura, aura)?)
            }
            Self::Recipe(recipe) => {
                return Some(
                    [(RECIPE_FILE.to_owned(), toml::to_string(recipe).ok()?.into_bytes())].into(),
                );
            }
        };
        files.insert(CONTENT_FILE.to_owned(), entries.to_string().into_bytes());
        Some(files)
    }
}
