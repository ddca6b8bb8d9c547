//! The spells, monsters and ready-made characters that are shipped.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::{Deserialize, de::DeserializeOwned};
use terms::{Class, CombatRole};

use crate::{Power, Sheet};

pub struct Library {
    pub spells: Vec<Power>,
    /// By key.
    pub sheets: BTreeMap<String, Sheet>,
}

pub static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Spells {
        spells: Vec<Power>,
    }
    let Spells { spells } = read(include_str!("../../../content/table/spells.toml"));
    let mut sheets: BTreeMap<_, _> = read(include_str!("../../../content/table/monsters.toml"));
    sheets.append(&mut read(include_str!("../../../content/table/characters.toml")));
    Library { spells, sheets }
});

fn read<T: DeserializeOwned>(text: &str) -> T {
    toml::from_str(&terms::plain_text(text)).expect("a test reads all that is shipped")
}

impl Library {
    pub fn spell(&self, name: &str) -> Option<&Power> {
        self.spells.iter().find(|it| it.name.eq_ignore_ascii_case(name.trim()))
    }

    /// What a resident plays at the table.
    pub fn sheet_for(&self, class: Class, name: &str) -> Sheet {
        let key = match (class.role(), class) {
            (CombatRole::Tank, _) => "shield-bearer",
            (CombatRole::Healer, _) => "lamp-priest",
            (_, Class::Rimeweaver) => "hedge-wizard",
            _ => "road-scout",
        };
        Sheet { name: name.to_owned(), ..self.sheets[key].clone() }
    }
}
