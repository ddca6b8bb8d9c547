//! How the rest of a server reaches the world's thread.

use std::sync::Arc;

use api::{
    Code, Refusal,
    commands::{Command, Outcome},
};
use linked::{Dispatch, Tidings};
use tokio::sync::{mpsc, oneshot};

use super::{Order, Vitals};
use crate::{commands::Ticket, store::Fault};

const WAITING_COMMANDS: usize = 1_024;

pub(super) enum Request {
    Order(Box<Order>, oneshot::Sender<Result<Outcome, Refusal>>),
    Advance(u64, oneshot::Sender<()>),
    Hear(Box<Result<Tidings, String>>, oneshot::Sender<()>),
    Dispatch(oneshot::Sender<Dispatch>),
}

/// The way in to a running host.
pub struct Door(mpsc::Sender<Request>, Arc<Vitals>);

impl Door {
    pub(super) fn new(vitals: Arc<Vitals>) -> (Self, mpsc::Receiver<Request>) {
        let (door, requests) = mpsc::channel(WAITING_COMMANDS);
        (Self(door, vitals), requests)
    }

    /// Whether this process holds the world. If not, nothing that is asked here is carried out.
    pub fn is_open(&self) -> bool {
        self.1.holds_world()
    }

    /// Answers once the command is stored.
    pub async fn submit(&self, ticket: Ticket, command: Command) -> Result<Outcome, Refusal> {
        let (reply, answer) = oneshot::channel();
        self.0.try_send(Request::Order(Box::new(Order { ticket, command }), reply)).map_err(
            |error| match error {
                mpsc::error::TrySendError::Full(_) => Refusal::new(
                    Code::Busy,
                    format!("{WAITING_COMMANDS} commands are already waiting. Try again shortly."),
                ),
                mpsc::error::TrySendError::Closed(_) => self.unsaved(),
            },
        )?;
        answer.await.map_err(|_| self.unsaved())?
    }

    pub async fn advance(&self, seconds: u64) -> Result<(), Refusal> {
        self.ask(|reply| Request::Advance(seconds, reply)).await
    }

    /// Returns once they are stored.
    pub async fn hear(&self, tidings: Result<Tidings, String>) -> Result<(), Refusal> {
        self.ask(|reply| Request::Hear(Box::new(tidings), reply)).await
    }

    pub async fn dispatch(&self) -> Result<Dispatch, Refusal> {
        self.ask(Request::Dispatch).await
    }

    async fn ask<T>(
        &self,
        request: impl FnOnce(oneshot::Sender<T>) -> Request,
    ) -> Result<T, Refusal> {
        let (reply, answer) = oneshot::channel();
        self.0.send(request(reply)).await.map_err(|_| self.unsaved())?;
        answer.await.map_err(|_| self.unsaved())
    }

    fn unsaved(&self) -> Refusal {
        if self.1.fault() == Some(Fault::DiskFull) {
            return Fault::DiskFull.into();
        }
        let message =
            "The realm cannot save just now, so the command was not confirmed. Try again shortly.";
        Refusal::new(Code::Unavailable, message)
    }
}
