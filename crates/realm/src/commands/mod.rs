//! The one door for writes: every command is authorised, parsed, applied and audited from here.
//!
//! The order matters. The name is authorised before any field is read, so someone who may not give
//! a command learns nothing from how it would have been refused.

pub mod queue;
mod ticket;

use std::net::IpAddr;

use api::{
    Caller, Refusal, Role,
    commands::{Command, CommandName, Envelope, Outcome},
    views::Verdict,
};
use terms::Keyword;
pub use ticket::{Done, Ticket};

use crate::{Realm, access::Actor, store::AuditRow};

impl Realm {
    /// `address` is where it came from, if that was over the network.
    pub(crate) async fn give(
        &self,
        actor: &Actor,
        address: Option<IpAddr>,
        body: &[u8],
    ) -> Result<Outcome, Refusal> {
        let (ticket, command) = match Ticket::issue(actor, body) {
            Ok(issued) => issued,
            Err(refusal) => {
                let name = Envelope::open(body).ok().map(|envelope| envelope.name);
                return Err(self.turn_away(actor, address, name, refusal).await);
            }
        };
        if let (CommandName::ChangePassword, Some(address)) = (command.name(), address) {
            self.throttle.guess(address, actor.name())?;
        }
        match (command, &self.host) {
            (Command::Account(command), _) => self.change_accounts(&ticket, command).await,
            (Command::World(command), Some(host)) => host.submit(ticket, command).await,
            (Command::World(_), None) => self.queue_for_world(actor, body).await,
        }
    }

    /// Audits a command that never got as far as a ticket, and returns what to answer.
    async fn turn_away(
        &self,
        actor: &Actor,
        address: Option<IpAddr>,
        name: Option<CommandName>,
        refusal: Refusal,
    ) -> Refusal {
        let address = address.filter(|_| actor.role() < Role::Admin);
        let who = Sender { account: actor.account(), name: actor.name(), via: actor.via() };
        self.audit_refusal(who, address, name, refusal).await
    }

    /// Audits a write from someone who is not signed in, and returns what to answer.
    pub(crate) async fn deny_stranger(
        &self,
        caller: &Caller,
        name: Option<CommandName>,
        refusal: Refusal,
    ) -> Refusal {
        let who = Sender {
            account: None,
            name: &format!("Someone at {}", caller.address),
            via: caller.via,
        };
        self.audit_refusal(who, Some(caller.address), name, refusal).await
    }

    async fn audit_refusal(
        &self,
        who: Sender<'_>,
        throttled: Option<IpAddr>,
        name: Option<CommandName>,
        refusal: Refusal,
    ) -> Refusal {
        let recorded = async {
            throttled.map_or(Ok(()), |address| self.throttle.denial(address))?;
            let row = AuditRow {
                at: self.clock.now(),
                account: who.account,
                actor: who.name,
                via: who.via,
                command: name.map(Keyword::key),
                verdict: if matches!(refusal.code.status(), 401 | 403) {
                    Verdict::Denied
                } else {
                    Verdict::Refused
                },
                summary: &ticket::attempt(name, &refusal),
            };
            let mut writer = self.store.write().await?;
            writer.insert_audit(row).await?;
            Ok(writer.commit().await?)
        };
        recorded.await.err().unwrap_or(refusal)
    }
}

struct Sender<'a> {
    account: Option<api::AccountId>,
    name: &'a str,
    via: api::Via,
}
