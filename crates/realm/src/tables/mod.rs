//! Game masters' tables. An order is a command like any other, so it is stored before it is answered,
//! and a table's page is live like any other. Nothing runs between orders.

mod agents;
mod bestiary;
mod commands;
mod controls;
mod narrating;
mod pages;
mod playing;
mod seating;

use std::{num::NonZeroUsize, sync::Arc};

use api::{
    AccountId, Code, Refusal,
    views::{TableGuest, TableRole},
};
use lru::LruCache;
pub use pages::TablePages;
use table::{Names, Table, Viewer};
use terms::TableId;
use tokio::sync::{Mutex, OwnedMutexGuard};

use crate::{
    StoreError,
    store::{Reader, TableRow},
};

const TABLES_IN_MEMORY: NonZeroUsize = NonZeroUsize::new(32).unwrap();

/// Ledgers as they were last read. The store's revision says whether one is still true.
pub struct Ledgers(parking_lot::Mutex<LruCache<TableId, Arc<Mutex<Held>>>>);

#[derive(Default)]
struct Held {
    /// `None` while `ledger` may differ from the store.
    revision: Option<i64>,
    ledger: Arc<Table>,
    is_narrating: bool,
}

impl Default for Ledgers {
    fn default() -> Self {
        Self(LruCache::new(TABLES_IN_MEMORY).into())
    }
}

impl Ledgers {
    /// Take it before any connection to the store, which whoever holds it may be waiting for.
    async fn hold(&self, id: TableId) -> OwnedMutexGuard<Held> {
        let held = self.0.lock().get_or_insert(id, Arc::default).clone();
        held.lock_owned().await
    }
}

impl Held {
    async fn catch_up(&mut self, reader: &mut Reader, row: &TableRow) -> Result<(), StoreError> {
        if self.revision != Some(row.revision) {
            (self.ledger, self.revision) =
                (Arc::new(reader.table_ledger(row.id).await?), Some(row.revision));
        }
        Ok(())
    }

    /// Until the change is committed and `revision` set again, nobody will trust it.
    fn change(&mut self) -> &mut Table {
        self.revision = None;
        Arc::make_mut(&mut self.ledger)
    }
}

/// A table, and someone's place at it.
struct Seat {
    row: TableRow,
    guests: Vec<TableGuest>,
    account: AccountId,
    role: TableRole,
}

impl Seat {
    /// To anyone who has none, the table does not exist.
    async fn of(
        reader: &mut Reader,
        id: TableId,
        account: Option<AccountId>,
    ) -> Result<Self, Refusal> {
        let missing = || Refusal::not_found("table").at("table");
        let (row, account) = reader.table(id).await?.zip(account).ok_or_else(missing)?;
        let guests = reader.table_guests(id).await?;
        let role = (row.gm == account)
            .then_some(TableRole::Gm)
            .or_else(|| guests.iter().find(|it| it.id == account).map(|it| it.role));
        Ok(Self { role: role.ok_or_else(missing)?, row, guests, account })
    }

    fn viewer(&self) -> Viewer {
        match self.role {
            TableRole::Gm => Viewer::Gm,
            TableRole::Player => Viewer::Player(self.account),
            TableRole::Spectator => Viewer::Spectator,
        }
    }

    fn players(&self) -> Names {
        self.guests
            .iter()
            .filter(|it| it.role == TableRole::Player)
            .map(|it| (it.id, it.name.clone()))
            .collect()
    }

    fn require(&self, least: TableRole) -> Result<(), Refusal> {
        let words = if least == TableRole::Gm {
            "Only this table's GM can do that."
        } else {
            "A spectator only watches."
        };
        (self.role <= least).then_some(()).ok_or_else(|| Refusal::new(Code::Forbidden, words))
    }
}
