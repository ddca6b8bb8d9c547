//! What each member of a party takes into a run.

use delve::Brief;
use progress::{Outfit, Sheet, Wearer};
use storm::{Storm, companion_level};
use terms::Look;

use crate::{
    StoreError,
    store::{Reader, Run, Sitter},
};

/// The highest character's, at which all of a party fights. `None` if it has no character.
pub async fn party_level(reader: &mut Reader, party: &[Sitter]) -> Result<Option<u8>, StoreError> {
    let mut highest = None;
    for id in party.iter().filter_map(|sitter| sitter.character) {
        highest = highest.max(reader.character(id).await?.map(|character| character.level));
    }
    Ok(highest)
}

/// Players get what their sheets have now, and a resident what the first of them to give it anything has.
pub async fn dress(reader: &mut Reader, storm: &Storm, run: &mut Run) -> Result<(), StoreError> {
    let (mut sheets, bare) = (Vec::<Sheet>::new(), run.bare_outfit(storm).unwrap_or_default());
    for sitter in &mut run.sitters {
        let Some(character) = sitter.character else { continue };
        let sheet = sheets.push_mut(reader.sheet(character).await?);
        sitter.outfit = Some(sheet.outfit(run.facts.climb.is_some()));
    }
    for sitter in &mut run.sitters {
        let Some(resident) = sitter.resident else { continue };
        let mut gifts = sheets
            .iter()
            .map(|sheet| Vec::from_iter(sheet.worn_by(Wearer::Companion(resident)).cloned()));
        sitter.outfit =
            gifts.find(|worn| !worn.is_empty()).map(|worn| Outfit { worn, ..bare.clone() });
    }
    Ok(())
}

impl Sitter {
    pub fn look(&self) -> Look {
        self.outfit.as_ref().map(Outfit::look).unwrap_or_default()
    }
}

impl Run {
    /// A companion's. `None` in a run that is played at its dungeon's own level.
    fn bare_outfit(&self, storm: &Storm) -> Option<Outfit> {
        let (plan, dungeons) = (&self.facts.plan, &storm.content().dungeons);
        Some(Outfit::bare(companion_level(&dungeons[dungeons.find(&plan.dungeon)?], plan.level?)))
    }

    pub fn brief(&self, storm: &Storm, sitter: &Sitter) -> Brief {
        let Sitter { tenure, class, cloak, is_human, aggression, .. } = *sitter;
        let outfit = sitter.outfit.clone().or_else(|| self.bare_outfit(storm));
        let loadout = outfit
            .zip(self.facts.plan.level)
            .and_then(|(it, level)| it.loadout(&storm.book, class, level));
        Brief { tenure, class, cloak, is_human, aggression, loadout, look: sitter.look() }
    }
}
