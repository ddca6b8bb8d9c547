//! Outside AIs that play residents. docs/agents.md has the rules.
//!
//! An agent's call is a command like any other. Those that need the society go to the world's thread,
//! where a refusal is not rolled back, and so each of them checks everything before it writes
//! anything but the lease.

mod acting;
mod administration;
mod budget;
mod controls;
mod granting;
mod mail;
mod oversight;
mod page;
mod rooms;
mod runs;
mod seats;
mod sending;
mod sight;
mod sitting;
mod tasks;
mod waiting;

use std::ops::ControlFlow;

use api::{
    Code, Refusal,
    commands::{Act, ActAtTable, Command, Deed, Outcome, SeatCommand, TableCommand},
};
pub use mail::{pass_on, post};
pub use oversight::Oversight;
use sim::Simulation;
pub use sitting::Sitting;
use terms::WallTime;
pub use waiting::Waits;

use crate::{
    Realm,
    access::Actor,
    commands::{Done, Halt, Ticket},
    public::Pages,
    store::Writer,
};

type Answer = Result<Done, Halt>;

fn wrong_state(message: impl Into<String>) -> Halt {
    Refusal::new(Code::WrongState, message).into()
}

fn required<T>(field: &str, value: Option<T>) -> Result<T, Refusal> {
    value.ok_or_else(|| Refusal::invalid(field, format!("`{field}` is required for that action.")))
}

impl Realm {
    pub(crate) async fn serve_seat(
        &self,
        ticket: Ticket,
        command: SeatCommand,
        body: &[u8],
    ) -> Result<Outcome, Refusal> {
        use SeatCommand as C;
        let actor = ticket.actor();
        match command {
            C::Look(look) => self.look(actor, look).await,
            C::Wait(wait) => self.wait(actor, wait).await,
            C::Ping(ping) => self.ping(actor, ping).await,
            C::Act(Act { action: Deed::Table, table, order, .. }) => {
                let act = ActAtTable {
                    table: required("table", table)?,
                    creature: None,
                    order: required("order", order)?,
                };
                self.change_table(ticket, TableCommand::ActAtTable(act)).await
            }
            C::SendMessage(_) | C::Act(_) => {
                self.throttle.message(actor.agent().ok_or_else(Refusal::internal)?)?;
                self.tell_world(ticket, Command::Seat(command), body).await
            }
            _ => {
                let mut writer = match self.begin(&ticket).await? {
                    ControlFlow::Continue(writer) => writer,
                    ControlFlow::Break(earlier) => return Ok(earlier),
                };
                let now = self.clock.now();
                let result = Box::pin(in_the_store(actor, command, &mut writer, now)).await;
                self.conclude(&ticket, writer, result.map_err(Refusal::from)).await
            }
        }
    }

    fn served_pages(&self) -> Result<&Pages, Refusal> {
        self.steward.as_ref().map(|steward| steward.pages()).ok_or_else(Refusal::internal)
    }
}

async fn in_the_store(
    actor: &Actor,
    command: SeatCommand,
    writer: &mut Writer,
    now: WallTime,
) -> Answer {
    use SeatCommand as C;
    let command = match command {
        C::TakeSeat(take) => return seats::take(writer, actor, take, now).await,
        C::ResumeSeat(_) => return seats::resume(writer, actor, now).await,
        C::LeaveSeat(_) => return seats::leave(writer, actor, now).await,
        other => other,
    };
    let mut sitting = Sitting::of(writer, actor, now).await?;
    sitting.renew(writer).await?;
    match command {
        C::PauseSeat(_) => sitting.pause(writer).await,
        C::ReadInbox(read) => sitting.read_inbox(writer, read.peek == Some(true)).await,
        C::TakeTask(take) => sitting.take_task(writer, take.task).await,
        C::FinishTask(finish) => sitting.finish_task(writer, finish).await,
        C::ReserveRun(reserve) => {
            sitting.reserve_run(writer, reserve.terms.unwrap_or_default()).await
        }
        C::ConfirmRun(confirm) => sitting.confirm_run(writer, confirm.run).await,
        C::SettleRun(settle) => sitting.settle_run(writer, settle).await,
        _ => Err(Refusal::internal().into()),
    }
}

pub async fn in_the_world(
    simulation: &mut Simulation,
    actor: &Actor,
    command: SeatCommand,
    writer: &mut Writer,
    now: WallTime,
) -> Answer {
    let mut sitting = Sitting::of(writer, actor, now).await?;
    // Orders earlier in this commit may have changed them.
    if let Some(resident) = simulation.society().resident(sitting.resident.id) {
        sitting.resident = resident.clone();
    }
    sitting.renew(writer).await?;
    match command {
        SeatCommand::SendMessage(send) => sitting.send(writer, simulation, send).await,
        SeatCommand::Act(act) => sitting.act(writer, simulation, act).await,
        _ => Err(Refusal::internal().into()),
    }
}
