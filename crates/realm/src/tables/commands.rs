//! Sends each command about a table or a sheet to what carries it out, in one transaction.

use std::ops::ControlFlow;

use api::{
    Refusal,
    commands::{Outcome, TableCommand},
};
use table::Seeded;
use terms::{TableId, WallTime};

use super::{Held, Seat};
use crate::{
    Realm,
    access::Actor,
    accounts::secrets,
    commands::{Done, Ticket},
    store::Writer,
};

pub(super) type Answer = Result<Done, Refusal>;

pub(super) struct Work<'a> {
    pub realm: &'a Realm,
    pub writer: &'a mut Writer,
    pub actor: &'a Actor,
    pub now: WallTime,
    pub held: &'a mut Held,
    /// What `held` is true of once this is committed.
    pub revision: Option<i64>,
    pub wants_narration: bool,
}

fn table_of(command: &TableCommand) -> Option<TableId> {
    use TableCommand as C;
    match command {
        C::ActAtTable(it) => Some(it.table),
        C::AddToTable(it) => Some(it.table),
        C::RewindTable(it) => Some(it.table),
        C::RaiseSafetyCard(it) => Some(it.table),
        C::SetTable(it) => Some(it.table),
        C::BuildEncounter(it) => it.table,
        _ => None,
    }
}

impl Realm {
    pub(crate) async fn change_table(
        &self,
        ticket: Ticket,
        command: TableCommand,
    ) -> Result<Outcome, Refusal> {
        let (table, mut unused) = (table_of(&command), Held::default());
        // An import is slow, so it is read before the store's one writer is taken.
        let (command, import) = super::bestiary::read_import(command).await?;
        let mut guard = match table {
            Some(id) => Some(self.ledgers.hold(id).await),
            None => None,
        };
        let mut writer = match self.begin(&ticket).await? {
            ControlFlow::Continue(writer) => writer,
            ControlFlow::Break(earlier) => return Ok(earlier),
        };
        let now = self.clock.now();
        let held = guard.as_deref_mut().unwrap_or(&mut unused);
        let mut work = Work {
            realm: self,
            writer: &mut writer,
            actor: ticket.actor(),
            now,
            held,
            revision: None,
            wants_narration: false,
        };
        let result = match import {
            Some(import) => Box::pin(work.import(import)).await,
            None => Box::pin(work.take(command)).await,
        };
        let Work { revision, wants_narration, .. } = work;
        let outcome = self.conclude(&ticket, writer, result).await?;
        held.revision = revision.or(held.revision);
        if let Some(id) =
            table.filter(|_| wants_narration && !std::mem::replace(&mut held.is_narrating, true))
        {
            self.narrate(id);
        }
        Ok(outcome)
    }
}

impl Work<'_> {
    async fn take(&mut self, command: TableCommand) -> Answer {
        use TableCommand as C;
        match command {
            C::CreateTable(create) => self.create(&create.name).await,
            C::DeleteTable(delete) => self.delete(delete.table).await,
            C::SetTable(set) => self.set(set).await,
            C::SetTablePicture(set) => self.set_picture(set).await,
            C::InviteToTable(invite) => self.invite(invite).await,
            C::LeaveTable(leave) => self.leave(leave).await,
            C::AddToTable(add) => self.add(add).await,
            C::ActAtTable(act) if self.actor.agent().is_some() => self.act_as_agent(act).await,
            C::ActAtTable(act) => self.act(act).await,
            C::RewindTable(rewind) => self.rewind(rewind).await,
            C::RaiseSafetyCard(raise) => self.raise_card(raise.table).await,
            C::SaveSheet(save) => self.save_sheet(save).await,
            C::DeleteSheet(delete) => self.delete_sheet(delete.id).await,
            C::BuildEncounter(build) => self.build_encounter(build).await,
            C::ImportCharacter(_) | C::ImportMonsters(_) => Err(Refusal::internal()),
        }
    }

    pub async fn seat(&mut self, id: TableId) -> Result<Seat, Refusal> {
        Seat::of(self.writer, id, self.actor.account()).await
    }
}

/// From the system's randomness, so that a rewind foretells nothing.
pub(super) fn fresh_dice() -> Result<Seeded, Refusal> {
    let mut seed = [0; 32];
    secrets::fill(&mut seed).map(|()| Seeded::new(seed))
}
