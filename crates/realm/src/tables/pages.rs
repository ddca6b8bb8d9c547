//! The list of tables, one table, its files, and the bestiary, for one viewer.

use std::sync::Arc;

use api::{
    Refusal, TableFile,
    views::{BestiaryPage, ChosenSheet, TableCard, TablePage, TableRole, TablesPage},
};
use serde_json::json;
use table::Table;
use terms::TableId;

use super::{Seat, bestiary, controls, seating::picture_kind};
use crate::{Realm, access::Actor};

const ENTRIES_SHOWN: usize = 60;
const REPLAY_FORMAT: u32 = 1;

pub struct TablePages<'a> {
    pub realm: &'a Realm,
    pub actor: &'a Actor,
}

impl TablePages<'_> {
    async fn open(&self, id: TableId) -> Result<(Seat, Arc<Table>), Refusal> {
        let (mut held, mut reader) =
            (self.realm.ledgers.hold(id).await, self.realm.store.read().await?);
        let seat = Seat::of(&mut reader, id, self.actor.account()).await?;
        held.catch_up(&mut reader, &seat.row).await?;
        held.seat_agents(&mut reader, self.realm.clock.now()).await?;
        Ok((seat, held.ledger.clone()))
    }

    pub async fn list(&self) -> Result<TablesPage, Refusal> {
        let tables = self.realm.store.read().await?.tables_of(self.actor.viewer()?.id).await?;
        Ok(TablesPage {
            tables,
            controls: Vec::from_iter(self.actor.role().is_staff().then(controls::new_table)),
        })
    }

    pub async fn table(
        &self,
        id: TableId,
        creature: Option<u32>,
        before: Option<u32>,
    ) -> Result<TablePage, Refusal> {
        let (seat, ledger) = self.open(id).await?;
        let (players, is_gm) = (seat.players(), seat.role == TableRole::Gm);
        let mut view = ledger.view(seat.viewer(), &players, creature, before);
        let spotlight = if is_gm { ledger.spotlight(&players) } else { Vec::new() };
        // The next order would otherwise have to copy it.
        drop(ledger);
        let may_add = is_gm
            || seat.role == TableRole::Player
                && view.tokens.iter().all(|it| !it.is_own || it.is_down);
        let sheets = match may_add {
            true => {
                bestiary::list(&mut self.realm.store.read().await?, Some(seat.account), is_gm)
                    .await?
            }
            false => Vec::new(),
        };
        view.controls.extend(controls::at_a_table(&seat, &sheets));
        let setting = seat.row.setting;
        Ok(TablePage {
            card: TableCard { id, name: setting.name, role: seat.role },
            is_paused: setting.is_paused,
            ambience: setting.ambience,
            picture: setting.has_picture.then_some(setting.pictures),
            people: seat.guests,
            view,
            spotlight,
            form: is_gm.then(table::sheet_form),
        })
    }

    /// Its media type, and its bytes.
    pub async fn file(
        &self,
        id: TableId,
        file: TableFile,
    ) -> Result<(&'static str, Vec<u8>), Refusal> {
        let (seat, ledger) = self.open(id).await?;
        if file == TableFile::Picture {
            let picture = self.realm.store.read().await?.table_picture(id).await?;
            return picture
                .and_then(|it| Some((picture_kind(&it)?, it)))
                .ok_or_else(|| Refusal::not_found("picture"));
        }
        let write = move || {
            let frames = ledger.replay(seat.viewer(), &seat.players());
            serde_json::to_vec(
                &json!({"format": REPLAY_FORMAT, "table": seat.row.setting.name, "seen_as": seat.role, "frames": frames}),
            )
        };
        let written = tokio::task::spawn_blocking(write).await.ok().and_then(Result::ok);
        Ok(("application/json", written.ok_or_else(Refusal::internal)?))
    }

    pub async fn bestiary(&self, search: &str, key: Option<&str>) -> Result<BestiaryPage, Refusal> {
        let (reader, account, is_staff) = (
            &mut self.realm.store.read().await?,
            self.actor.account(),
            self.actor.role().is_staff(),
        );
        let all = bestiary::list(reader, account, is_staff).await?.into_iter().map(|it| it.0);
        let mut entries = Vec::from_iter(all.filter(|it| bestiary::matches(it, search)));
        let matches = entries.len() as u32;
        entries.truncate(ENTRIES_SHOWN);
        let mut chosen = None;
        for key in key.into_iter().chain(entries.first().map(|it| &*it.key)) {
            if let (Ok((id, sheet)), None) =
                (bestiary::find(reader, account, is_staff, key).await, &chosen)
            {
                chosen = Some(Box::new(ChosenSheet {
                    id,
                    view: table::describe(&sheet),
                    source: json!(sheet),
                }));
            }
        }
        let tables = reader.tables_of(self.actor.viewer()?.id).await?;
        let controls = Vec::from_iter(is_staff.then(|| controls::encounter_builder(&tables)));
        Ok(BestiaryPage { entries, matches, chosen, controls, is_staff, form: table::sheet_form() })
    }
}
