//! What a file teaches one of the classes, besides what that class has.

use serde::Deserialize;

use crate::content::{AbilityId, AuraId, ClassId, Shelves};

/// Of a class, so that a fighter still has room for talents and for what they borrow.
pub const MOST_TAUGHT: usize = 24;
const MOST_PASSIVES: usize = 16;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lesson {
    abilities: Vec<AbilityId>,
    passives: Vec<AuraId>,
}

fn add<Id: PartialEq>(known: &mut Vec<Id>, taught: Vec<Id>) -> usize {
    for id in taught {
        if !known.contains(&id) {
            known.push(id);
        }
    }
    known.len()
}

impl Lesson {
    /// Its `id` ends with the class's.
    pub fn teach(self, shelves: &mut Shelves, id: &str) -> Result<ClassId, String> {
        let key = id.rsplit(':').next().unwrap_or(id);
        let class =
            shelves.classes.find(key).ok_or_else(|| format!("there is no class called `{key}`"))?;
        let sheet = &mut shelves.classes[class];
        let fits = add(&mut sheet.abilities, self.abilities) <= MOST_TAUGHT
            && add(&mut sheet.passives, self.passives) <= MOST_PASSIVES;
        fits.then_some(class).ok_or_else(|| {
            format!("with its lessons, a class may have at most {MOST_TAUGHT} abilities and {MOST_PASSIVES} passives")
        })
    }
}
