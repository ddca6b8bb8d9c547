//! What a player does with a character between runs, and the settings that follow their account.

use api::{
    Refusal,
    commands::{
        BorrowAbilities, ChooseStormAbilities, DiscardItem, EquipItem, LearnTalent, OpenCache,
        Outcome, SavePreference, UnequipItem,
    },
};
use progress::{Book, Sheet, Wearer};
use terms::{Class, HumanId};

use super::commands::{Answer, Turn, limit_reached, wrong_state};
use crate::{commands::Done, text};

/// Who wear anything of one character's.
pub const MOST_OUTFITTED: usize = 8;
const MOST_PREFERENCES: usize = 32;
const PREFERENCE_KEY_CHARACTERS: usize = 64;
const PREFERENCE_BYTES: usize = 4_000;

impl Turn<'_> {
    async fn edit_sheet(
        &mut self,
        id: HumanId,
        change: impl FnOnce(&mut Sheet, &Book, Class) -> Answer,
    ) -> Answer {
        let (_, character) = self.own_character(id).await?;
        let mut sheet = self.writer.sheet(id).await?;
        let done = change(&mut sheet, &self.storm.book, character.class)?;
        self.writer.save_sheet(id, &sheet).await?;
        Ok(done)
    }

    pub(super) async fn learn(
        &mut self,
        LearnTalent { character, talent, rank }: LearnTalent,
    ) -> Answer {
        self.edit_sheet(character, |sheet, book, class| {
            sheet
                .learn(book, class, &talent, rank)
                .map(|name| Done::new(format!("Learned {name}.")))
        })
        .await
    }

    pub(super) async fn equip(
        &mut self,
        EquipItem { character, item, companion }: EquipItem,
    ) -> Answer {
        let known = self.writer.acquaintances(character, u32::MAX).await?;
        self.edit_sheet(character, |sheet, _, _| {
            if companion.is_some_and(|id| known.iter().all(|it| it.resident != id)) {
                return Err(wrong_state("Beat a boss beside them first.").at("companion"));
            }
            let name = sheet.equip(item, Some(companion.map_or(Wearer::Own, Wearer::Companion)))?.name.clone();
            if sheet.outfitted().len() > MOST_OUTFITTED {
                return Err(limit_reached(format!("At most {MOST_OUTFITTED} companions can wear your things. Take some back first.")));
            }
            Ok(Done::new(format!("Equipped {name}.")))
        })
        .await
    }

    pub(super) async fn reset_talents(&mut self, character: HumanId) -> Answer {
        self.edit_sheet(character, |sheet, _, _| {
            sheet.reset_talents();
            Ok(Done::new("Reset a character's talents."))
        })
        .await
    }

    pub(super) async fn unequip(&mut self, UnequipItem { character, item }: UnequipItem) -> Answer {
        self.edit_sheet(character, |sheet, _, _| {
            sheet.equip(item, None).map(|it| Done::new(format!("Took off {}.", it.name)))
        })
        .await
    }

    pub(super) async fn discard(&mut self, DiscardItem { character, item }: DiscardItem) -> Answer {
        self.edit_sheet(character, |sheet, _, _| {
            sheet.discard(item).map(|it| Done::new(format!("Discarded {}.", it.name)))
        })
        .await
    }

    pub(super) async fn borrow(
        &mut self,
        BorrowAbilities { character, abilities }: BorrowAbilities,
    ) -> Answer {
        self.edit_sheet(character, |sheet, book, class| {
            sheet.borrow(book, class, &abilities).map(|()| Done::new("Chose what to borrow."))
        })
        .await
    }

    pub(super) async fn choose_storm_abilities(&mut self, choose: ChooseStormAbilities) -> Answer {
        self.edit_sheet(choose.character, |sheet, book, _| {
            sheet
                .choose_storm_abilities(book, &choose.abilities)
                .map(|()| Done::new("Chose Storm abilities."))
        })
        .await
    }

    pub(super) async fn open_cache(&mut self, OpenCache { character, cache }: OpenCache) -> Answer {
        self.edit_sheet(character, |sheet, _, _| {
            let item = sheet.open_cache(cache)?;
            let outcome = Outcome { text: Some(item.name.clone()), ..Outcome::created(item.id) };
            Ok(Done::new(format!("Found {} in a cache.", item.name)).with(outcome))
        })
        .await
    }

    pub(super) async fn save_preference(
        &mut self,
        SavePreference { key, value }: SavePreference,
    ) -> Answer {
        let (account, key) =
            (self.me().await?.account, text::line("key", &key, PREFERENCE_KEY_CHARACTERS)?);
        let kept = self.writer.preferences(account).await?;
        if key.is_empty() {
            return Err(Refusal::invalid("key", "A preference needs a key."));
        } else if value.len() > PREFERENCE_BYTES || value.contains('\0') {
            return Err(Refusal::invalid(
                "value",
                format!("A preference is text of at most {PREFERENCE_BYTES} bytes."),
            ));
        } else if kept.len() >= MOST_PREFERENCES && !kept.contains_key(&key) {
            return Err(limit_reached(format!(
                "An account has at most {MOST_PREFERENCES} preferences."
            )));
        }
        self.writer.save_preference(account, &key, &value).await?;
        Ok(Done::new("Saved a preference."))
    }
}
