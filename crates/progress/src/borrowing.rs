//! Abilities of a second class, at the level cap.

use api::{Code, Refusal, limits::BORROWED_ABILITIES};
use combat::content::{AbilityId, Effect};
use terms::{Class, Keyword, LEVEL_CAP};

use crate::{Book, Sheet};

impl Book {
    /// Those that work without the rest of their class: no runes, combo points, stealth, or pool
    /// that only its other abilities fill.
    pub(crate) fn lent_by(&self, class: Class) -> impl Iterator<Item = AbilityId> {
        let content = &self.content;
        let all = content.class(class).into_iter().flat_map(|sheet| &sheet.abilities).copied();
        all.filter(move |&id| {
            let (ability, cost) = (&content.abilities[id], &content.abilities[id].cost);
            let only_refills = ability
                .all_effects()
                .all(|it| matches!(it, Effect::Runes { .. } | Effect::Restore { .. }));
            cost.runes.is_empty()
                && !(cost.combo || ability.from_stealth || only_refills)
                && cost.pool.is_none_or(|pool| content.pools[pool].decay.0 == 0)
        })
    }

    pub(crate) fn lender_of(&self, id: AbilityId) -> Option<Class> {
        Class::ALL.iter().copied().find(|&class| self.lent_by(class).any(|lent| lent == id))
    }

    pub(crate) fn chosen(&self, ids: &[String], most: usize) -> Result<Vec<AbilityId>, Refusal> {
        if ids.len() > most {
            return Err(Refusal::invalid(
                "abilities",
                format!("Choose at most {most}. Put one back first."),
            ));
        }
        let mut chosen = Vec::new();
        for id in ids {
            match self.content.abilities.find(id.trim()) {
                None => return Err(Refusal::not_found("ability").at("abilities")),
                Some(id) if chosen.contains(&id) => {
                    return Err(Refusal::invalid("abilities", "Name each ability once."));
                }
                Some(id) => chosen.push(id),
            }
        }
        Ok(chosen)
    }

    pub(crate) fn ids(&self, abilities: &[AbilityId]) -> Vec<String> {
        abilities.iter().map(|&id| self.content.abilities.id(id).to_owned()).collect()
    }
}

impl Sheet {
    pub fn borrow(&mut self, book: &Book, class: Class, ids: &[String]) -> Result<(), Refusal> {
        if self.level < LEVEL_CAP {
            return Err(Refusal::new(
                Code::WrongState,
                format!("Borrowing begins at level {LEVEL_CAP}."),
            ));
        }
        let chosen = book.chosen(ids, BORROWED_ABILITIES)?;
        let lenders = Vec::from_iter(
            chosen.iter().map(|&id| book.lender_of(id).filter(|&lender| lender != class)),
        );
        if let Some(index) = lenders.iter().position(Option::is_none) {
            let name = &book.content.abilities[chosen[index]].name;
            return Err(Refusal::invalid("abilities", format!("No other class lends {name}.")));
        } else if lenders.iter().any(|lender| *lender != lenders[0]) {
            return Err(Refusal::invalid("abilities", "Borrow from one class only."));
        }
        self.borrowed = book.ids(&chosen);
        Ok(())
    }
}
