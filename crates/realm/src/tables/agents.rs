//! A resident at a table, played by an outside agent: what it sees, what it orders, and how it is told of its turn.

use std::{collections::BTreeSet, sync::Arc};

use api::{
    MessageKind, Refusal, Scope, SenderKind,
    commands::{ActAtTable, parse_field},
    views::{Sight, TableRole},
};
use table::{Order, Sender, Viewer};
use terms::{ResidentId, TableId, WallTime};

use super::{
    Held,
    commands::{Answer, Work},
};
use crate::{
    Realm, StoreError,
    agents::{Sitting, post},
    store::{Message, Reader, Signature, TableResident, TableRow},
};

impl Held {
    /// Tells the ledger which of its residents wait for an agent.
    pub(super) async fn seat_agents(
        &mut self,
        reader: &mut Reader,
        now: WallTime,
    ) -> Result<(), StoreError> {
        let mut seated = BTreeSet::new();
        for resident in self.residents() {
            if reader.holder(resident).await?.is_some_and(|it| it.plays(Scope::Table, now)) {
                seated.insert(resident);
            }
        }
        if self.ledger.state().seated != seated {
            Arc::make_mut(&mut self.ledger).seat_agents(seated);
        }
        Ok(())
    }

    fn residents(&self) -> BTreeSet<ResidentId> {
        self.ledger.state().pieces.values().filter_map(|it| it.left_to()).collect()
    }

    /// To an agent whose resident does not play there, the table does not exist.
    async fn open_for(
        &mut self,
        reader: &mut Reader,
        id: TableId,
        resident: ResidentId,
    ) -> Result<(TableRow, u32), Refusal> {
        let missing = || Refusal::not_found("table").at("table");
        let row = reader.table(id).await?.ok_or_else(missing)?;
        self.catch_up(reader, &row).await?;
        Ok((row, self.ledger.state().creature_of(resident).ok_or_else(missing)?))
    }
}

impl Realm {
    pub(crate) async fn table_for_agent(
        &self,
        id: TableId,
        resident: ResidentId,
        before: Option<u32>,
    ) -> Result<Sight, Refusal> {
        let (mut held, mut reader) = (self.ledgers.hold(id).await, self.store.read().await?);
        let (row, creature) = held.open_for(&mut reader, id, resident).await?;
        held.seat_agents(&mut reader, self.clock.now()).await?;
        let guests = reader.table_guests(id).await?.into_iter();
        let players =
            guests.filter(|it| it.role == TableRole::Player).map(|it| (it.id, it.name)).collect();
        let view =
            Box::new(held.ledger.view(Viewer::Agent(resident), &players, Some(creature), before));
        Ok(Sight::Table { name: row.setting.name, is_paused: row.setting.is_paused, view })
    }
}

impl Work<'_> {
    pub(super) async fn act_as_agent(
        &mut self,
        ActAtTable { table, order, .. }: ActAtTable,
    ) -> Answer {
        let mut sitting = Sitting::of(self.writer, self.actor, self.now).await?;
        sitting.require(Scope::Table)?;
        let (row, creature) = self.held.open_for(self.writer, table, sitting.resident.id).await?;
        let order: Order = parse_field("order", order)?;
        if matches!(order, Order::Say { .. } | Order::Ready { .. }) {
            sitting.require(Scope::Chat)?;
        }
        sitting.renew(self.writer).await?;
        self.give_as(Sender::Agent(sitting.resident.id), row, Some(creature), order).await
    }

    /// Tells each agent once of a turn that has come, and takes back word of one that has passed.
    pub(super) async fn call_agents(&mut self, row: &TableRow) -> Result<(), StoreError> {
        self.held.seat_agents(self.writer, self.now).await?;
        let (known, present) = (self.writer.table_residents(row.id).await?, self.held.residents());
        let state = self.held.ledger.state();
        for resident in &present | &BTreeSet::from_iter(known.iter().map(|it| it.resident)) {
            let before = known.iter().find(|it| it.resident == resident);
            let told = before.and_then(|it| it.told);
            let turn = state
                .turn_of(resident)
                .filter(|_| state.seated.contains(&resident) && !row.setting.is_paused);
            if before.is_some() && present.contains(&resident) && told.map(|it| it.0) == turn {
                continue;
            }
            if let Some((_, message)) = told {
                self.writer.mark_read(resident, message).await?;
            }
            let mut entry = TableResident { table: row.id, resident, told: None };
            if let Some(turn) = turn {
                let from = Signature {
                    kind: SenderKind::Table,
                    name: row.setting.name.clone(),
                    resident: None,
                };
                let text = format!(
                    "It is your turn at table {}. Look at it, act, and end your turn.",
                    row.id
                );
                let message = Message {
                    table: Some(row.id),
                    to: vec![(resident, "You".to_owned())],
                    ..Message::new(MessageKind::Turn, from, text, self.now)
                };
                entry.told = Some((turn, post(self.writer, message, &[(resident, true)]).await?));
            }
            match present.contains(&resident) {
                true => self.writer.save_table_resident(&entry).await?,
                false => self.writer.delete_table_resident(&entry).await?,
            }
        }
        Ok(())
    }
}
