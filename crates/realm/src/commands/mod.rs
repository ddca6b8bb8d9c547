//! The one door for writes: every command is authorised, parsed, applied and audited from here.
//!
//! The order matters. The name is authorised before any field is read, so someone who may not give
//! a command learns nothing from how it would have been refused.

mod halt;
pub mod queue;
mod ticket;

use std::{net::IpAddr, ops::ControlFlow};

use api::{
    AccountId, Caller, Refusal, Role, Via,
    commands::{Command, CommandName, Envelope, Outcome},
    views::Verdict,
};
pub use halt::{Halt, refusal};
use terms::Keyword;
pub use ticket::{Done, Ticket};

use crate::{
    Realm,
    access::Actor,
    host::Door,
    store::{AuditRow, Writer},
};

impl Realm {
    /// `address` is where it came from, if that was over the network.
    pub(crate) async fn give(
        &self,
        actor: &Actor,
        address: Option<IpAddr>,
        body: &[u8],
    ) -> Result<Outcome, Refusal> {
        if let Some(agent) = actor.agent() {
            self.throttle.call(agent)?;
        } else if let Some(address) = address.filter(|_| actor.role() < Role::Admin) {
            self.throttle.command(address)?;
        }
        let (ticket, command) = match Ticket::issue(actor, body) {
            Ok(issued) => issued,
            Err(refusal) => {
                let name = Envelope::open(body).ok().map(|envelope| envelope.name);
                return Err(self.turn_away(actor.into(), name, refusal).await);
            }
        };
        if let (CommandName::ChangePassword | CommandName::DeleteOwnAccount, Some(address)) =
            (command.name(), address)
        {
            self.throttle.guess(address, actor.name())?;
        }
        if let Some(account) = actor.account() {
            self.throttle.costly(command.name(), account, actor.role())?;
        }
        let concerns_rooms =
            matches!(command, Command::Account(_) | Command::Play(_) | Command::Table(_))
                || matches!(
                    command.name(),
                    CommandName::LaunchRun | CommandName::SetVisitorEdition
                );
        let answer = match command {
            Command::Play(command) => self.change_play(ticket, command).await,
            Command::Account(command) => self.change_accounts(ticket, command).await,
            Command::Operations(command) => self.change_operations(ticket, command).await,
            Command::Model(command) => self.change_models(ticket, command).await,
            Command::Table(command) => self.change_table(ticket, command).await,
            Command::Trial(command) => self.run_trial(ticket, command).await,
            Command::Game(command) => self.command_game(ticket, command).await,
            Command::Agent(command) => Box::pin(self.change_agents(ticket, command)).await,
            Command::Part(command) => Box::pin(self.change_parts(ticket, command)).await,
            Command::Seat(command) => Box::pin(self.serve_seat(ticket, command, body)).await,
            Command::World(_) => self.tell_world(ticket, command, body).await,
        };
        if concerns_rooms && answer.is_ok() {
            self.update_rooms().await;
        }
        answer
    }

    /// `body` is the same command as it came, for when another process holds the world.
    pub(crate) async fn tell_world(
        &self,
        ticket: Ticket,
        command: Command,
        body: &[u8],
    ) -> Result<Outcome, Refusal> {
        match self.world_door() {
            Some(door) => door.submit(ticket, command).await,
            None => self.queue_for_world(ticket.actor(), body).await,
        }
    }

    /// `None` unless this process holds the world.
    pub(crate) fn world_door(&self) -> Option<&Door> {
        self.host.as_ref().filter(|door| door.is_open())
    }

    /// The store's writer, unless the command's key has been used: then what to answer instead.
    pub(crate) async fn begin(
        &self,
        ticket: &Ticket,
    ) -> Result<ControlFlow<Outcome, Writer>, Refusal> {
        let mut writer = self.store.write().await?;
        let Some(answer) = ticket.earlier_answer(&mut writer, self.clock.now()).await? else {
            return Ok(ControlFlow::Continue(writer));
        };
        writer.commit().await?;
        answer.map(ControlFlow::Break)
    }

    /// For a command that is slow, and so must let the store's one writer go while it works.
    pub(crate) async fn answer_given_before(
        &self,
        ticket: &Ticket,
    ) -> Result<Option<Outcome>, Refusal> {
        Ok(self.begin(ticket).await?.break_value())
    }

    /// Stores a command's change with its audit row, or after a refusal the audit row alone.
    pub(crate) async fn conclude(
        &self,
        ticket: &Ticket,
        mut writer: Writer,
        result: Result<Done, Refusal>,
    ) -> Result<Outcome, Refusal> {
        if result.is_ok() {
            writer.note_play_changed().await?;
        } else {
            drop(writer);
            writer = self.store.write().await?;
        }
        let answer = ticket.settle(&mut writer, result, self.clock.now()).await?;
        writer.commit().await?;
        answer
    }

    /// For a command that let the writer go. A repeat may have finished meanwhile, on any node.
    pub(crate) async fn conclude_slow(
        &self,
        ticket: &Ticket,
        result: Result<Done, Refusal>,
    ) -> Result<Outcome, Refusal> {
        match self.begin(ticket).await? {
            ControlFlow::Continue(writer) => self.conclude(ticket, writer, result).await,
            ControlFlow::Break(earlier) => Ok(earlier),
        }
    }

    /// Audits a write from someone who is not signed in, and returns what to answer.
    pub(crate) async fn deny_stranger(
        &self,
        caller: &Caller,
        name: Option<CommandName>,
        refusal: Refusal,
    ) -> Refusal {
        if let Err(throttled) = self.throttle.command(caller.address) {
            return throttled;
        }
        let actor = format!("Someone at {}", caller.address);
        let who = Sender { account: None, name: &actor, is_admin: false, via: caller.via };
        self.turn_away(who, name, refusal).await
    }

    /// Audits a command that never got as far as a ticket, and returns what to answer.
    async fn turn_away(
        &self,
        who: Sender<'_>,
        name: Option<CommandName>,
        refusal: Refusal,
    ) -> Refusal {
        let is_denial = matches!(refusal.code.status(), 401 | 403);
        let row = AuditRow {
            at: self.clock.now(),
            account: who.account,
            actor: who.name,
            by_admin: who.is_admin,
            via: who.via,
            command: name.map(Keyword::key),
            verdict: if is_denial { Verdict::Denied } else { Verdict::Refused },
            summary: &ticket::attempt(name, &refusal),
        };
        let recorded = async {
            let mut writer = self.store.write().await?;
            writer.insert_audit(row).await?;
            writer.commit().await
        };
        recorded.await.map_or_else(Refusal::from, |()| refusal)
    }
}

struct Sender<'a> {
    account: Option<AccountId>,
    name: &'a str,
    is_admin: bool,
    via: Via,
}

impl<'a> From<&'a Actor> for Sender<'a> {
    fn from(actor: &'a Actor) -> Self {
        Self {
            account: actor.account(),
            name: actor.name(),
            is_admin: actor.role() == Role::Admin,
            via: actor.via(),
        }
    }
}
