//! The seam between a realm and whatever talks to its game server.

use std::{pin::Pin, time::Duration};

use terms::Diagnosis;

use crate::{Dispatch, Tidings};

pub type Pending<'a, T> = Pin<Box<dyn Future<Output = T> + Send + 'a>>;

/// No sentence that comes from it holds a password.
pub trait Connector: Send + Sync {
    /// Acknowledges, sends and then reads, in that order. The error says why it could not.
    fn exchange<'a>(
        &'a self,
        dispatch: &'a Dispatch,
        wants_census: bool,
    ) -> Pending<'a, Result<Tidings, String>>;

    /// Tries all that it needs, and changes nothing.
    fn diagnose(&self) -> Pending<'_, Vec<Diagnosis>>;

    /// Runs a game master's command, and returns what the game printed.
    fn run_command<'a>(&'a self, command: &'a str) -> Pending<'a, Result<String, ConsoleError>>;

    fn has_console(&self) -> bool;

    fn census_every(&self) -> Duration;

    /// How often the game saves a character who is online.
    fn save_interval(&self) -> Duration;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConsoleError {
    /// The game did not take the command, or may not have.
    Undelivered(String),
    /// What the game said was wrong with it.
    Fault(String),
}
