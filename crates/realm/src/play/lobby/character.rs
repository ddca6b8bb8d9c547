//! A character's own page.

use std::collections::BTreeSet;

use api::{
    Refusal,
    views::{CharacterPage, CharacterView, Mention, WearerView},
};
use progress::Sheet;
use terms::{Cloak, HumanId};

use super::{COMPANIONS_SHOWN, Lobby};
use crate::store::Character;

impl Lobby<'_> {
    pub(super) fn character_view(&self, sheet: &Sheet, character: Character) -> CharacterView {
        let Character { id, name, class, ancestry, cloak, level, account: _ } = character;
        let waiting = [
            sheet.points(&self.pages.showcase.storm().book, class).into(),
            sheet.caches.len() as u32,
        ];
        CharacterView { id, name, class, ancestry, cloak, level, look: sheet.look(), waiting }
    }

    pub async fn character(&self, id: HumanId) -> Result<CharacterPage, Refusal> {
        let reader = &mut self.store.read().await?;
        let character =
            reader.character(id).await?.filter(|it| Some(it.account) == self.actor.account());
        let character = character.ok_or_else(|| Refusal::not_found("character"))?;
        let (sheet, known) =
            (reader.sheet(id).await?, reader.acquaintances(id, COMPANIONS_SHOWN).await?);
        let residents =
            BTreeSet::from_iter(known.iter().map(|it| it.resident).chain(sheet.outfitted()));
        let wearer = |Mention { id, name, class, .. }| WearerView {
            resident: Some(id),
            name,
            class,
            cloak: Cloak::None,
            worn: Vec::new(),
        };
        let companions = residents
            .into_iter()
            .filter_map(|id| self.pages.mirror.read().mention(id))
            .map(wearer)
            .collect();
        sheet
            .page(
                &self.pages.showcase.storm().book,
                self.character_view(&sheet, character),
                companions,
            )
            .ok_or_else(Refusal::internal)
    }
}
