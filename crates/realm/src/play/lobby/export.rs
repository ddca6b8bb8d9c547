//! All that the realm holds of one player, as a file for them to keep.

use std::collections::BTreeSet;

use api::Refusal;
use serde_json::{Value, json};

use super::Lobby;
use crate::{
    play::commands::player_of,
    store::{Character, Run, RunFilter},
};

const FORMAT: u32 = 1;
/// Who are asked what they remember.
const MOST_RESIDENTS: usize = 500;

impl Lobby<'_> {
    pub async fn export(&self) -> Result<Value, Refusal> {
        let mut reader = self.store.read().await?;
        let me = player_of(&mut reader, self.actor).await?;
        let (mut characters, mut residents) = (Vec::new(), BTreeSet::new());
        for Character { id, name, class, ancestry, cloak, .. } in
            reader.characters(Some(me.account)).await?
        {
            let known = reader.acquaintances(id, u32::MAX).await?;
            residents.extend(known.iter().map(|it| it.resident));
            let companions = Vec::from_iter(known.iter().map(
                |it| json!({"resident": it.resident, "trust": it.trust, "last_boss": it.boss}),
            ));
            let sheet = reader.sheet(id).await?;
            let mut progress = json!(sheet);
            progress["caches"] =
                sheet.caches.iter().map(|it| json!({"id": it.id, "level": it.level})).collect();
            characters.push(json!({
                "id": id, "name": name, "class": class, "ancestry": ancestry, "cloak": cloak,
                "progress": progress, "companions": companions,
            }));
        }
        let whispers = reader.whispers_of(me.account).await?;
        residents.extend(whispers.iter().map(|(resident, _)| *resident));
        let whispers = whispers.into_iter().map(|(resident, it)| json!({"resident": resident, "text": it.text, "answer": it.answer.map(|it| it.1)}));
        let mut sheets = Vec::new();
        for listed in reader.listed_sheets(Some(me.account), false).await? {
            sheets.extend(reader.table_sheet(listed.id).await?);
        }
        let mut export = json!({
            "format": FORMAT,
            "exported_at": self.now,
            "account": {"id": me.account, "name": me.account_name, "role": me.role, "watchable": me.watchable, "ranked": me.ranked, "notice": me.notice},
            "preferences": reader.preferences(me.account).await?,
            "characters": characters,
            "runs": Vec::from_iter(reader.runs(RunFilter::EndedOf(me.account), u32::MAX).await?.iter().map(Run::card)),
            "whispers": Vec::from_iter(whispers),
            "table_sheets": sheets,
            "blocked": reader.blocked_by(me.account).await?,
            "reports": reader.reasons_reported_by(me.account).await?,
        });
        drop(reader);
        let mut remembered = Vec::new();
        for resident in residents.into_iter().take(MOST_RESIDENTS) {
            for tie in self.ties(resident).await? {
                let memories = Vec::from_iter(tie.memories.iter().map(ToString::to_string));
                remembered.push(json!({"resident": resident, "character": tie.id, "trust": tie.trust, "memories": memories}));
            }
        }
        export["remembered"] = remembered.into();
        Ok(export)
    }
}
