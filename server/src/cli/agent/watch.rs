//! `emberwake agent watch`: holds a seat, and has the realm pay for a run before it starts one.

use std::{env, ffi::OsString, path::Path, sync::Arc, time::Duration};

use api::{
    AgentRunState, Code, Refusal,
    commands::{Command, ConfirmRun, Outcome, PauseSeat, ReserveRun, RunTerms, SettleRun, Wait},
    views::RunTicket,
};
use clap::Args;
use parking_lot::Mutex;
use serde_json::json;
use terms::Keyword;
use tokio::{task::JoinSet, time::Instant};

use super::{Seating, door::Door, performing::Performer};
use crate::cli::{Failure, Output, signals};

/// Short of the minute after which a proxy may give up.
const WAIT_SECONDS: u32 = 50;
const RETRY_AFTER: Duration = Duration::from_secs(2);
/// It doubles with each failure in a row, so that a broken command does not spend a grant in a moment.
const REST_AFTER_FAILURE: Duration = Duration::from_secs(5);
const MOST_DOUBLINGS: u32 = 6;

#[derive(Args)]
pub struct Flags {
    #[command(flatten)]
    seating: Seating,
    /// Deal with what has arrived, and exit, with 1 if a run did not succeed
    #[arg(long)]
    once: bool,
    /// Start no run that a grant does not pay for
    #[arg(long)]
    require_grant: bool,
    /// Start runs only for this sender: a name, or players, staff, agents or tables; may be repeated
    #[arg(long, value_name = "SENDER", value_delimiter = ',')]
    sender: Vec<String>,
    /// The most messages for one run
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=20))]
    batch: u32,
    /// It gets their ids in EMBERWAKE_MESSAGE_IDS, and each message as a line of JSON on standard input
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

#[derive(Default)]
struct Tally {
    runs: u32,
    failures: u32,
    failures_in_a_row: u32,
    rests_until: Option<Instant>,
    held: Option<String>,
}

struct Watcher {
    performer: Performer,
    terms: RunTerms,
    is_once: bool,
    tally: Mutex<Tally>,
}

/// Checked first, since a run that cannot start is charged like any other.
fn require_program(program: &Path) -> Result<(), Failure> {
    let is_at =
        |path: &Path| path.is_file() || path.with_extension(env::consts::EXE_EXTENSION).is_file();
    let is_found = match env::var_os("PATH") {
        _ if program.components().count() > 1 => is_at(program),
        folders => folders
            .is_none_or(|all| env::split_paths(&all).any(|folder| is_at(&folder.join(program)))),
    };
    is_found
        .then_some(())
        .ok_or_else(|| Failure::Usage(format!("There is no program {}.", program.display())))
}

pub async fn run(door: Door, flags: Flags, output: Output) -> Result<(), Failure> {
    require_program(flags.command[0].as_ref())?;
    let stop = signals::stopping()?;
    if let Some(seat) = door.give(flags.seating.command()).await?.seat {
        tracing::info!(resident = seat.resident, unread = seat.unread, "watching");
    }
    let watcher = Arc::new(Watcher {
        performer: Performer {
            door,
            words: flags.command,
            keeps_stdout: output.json,
            stop: stop.clone(),
        },
        terms: RunTerms {
            require_grant: Some(flags.require_grant),
            senders: Some(flags.sender).filter(|it| !it.is_empty()),
            most: Some(flags.batch),
        },
        is_once: flags.once,
        tally: Mutex::default(),
    });
    let mut runs = JoinSet::new();
    let watched = stop.run_until_cancelled(watcher.watch(&mut runs)).await;
    if watched != Some(Ok(())) {
        stop.cancel();
    }
    runs.join_all().await;
    match watched {
        // Or whispers would wait for it until its lease ran out.
        None => drop(watcher.performer.door.give(PauseSeat {}).await),
        Some(watched) => watched?,
    }
    let Tally { runs, failures, held, .. } = std::mem::take(&mut *watcher.tally.lock());
    let why = held.as_ref().map(|cause| format!(" Messages are held. {cause}")).unwrap_or_default();
    let text = format!("Runs: {runs}, of which {} succeeded.{why}", runs - failures);
    output.print(&json!({"runs": runs, "succeeded": runs - failures, "held": held}), &text);
    if flags.once && failures > 0 { Err(Failure::Printed) } else { Ok(()) }
}

impl Watcher {
    async fn watch(self: &Arc<Self>, runs: &mut JoinSet<()>) -> Result<(), Refusal> {
        loop {
            while runs.try_join_next().is_some() {}
            let rests_until = self.tally.lock().rests_until.take();
            match rests_until {
                Some(_) if self.is_once => return Ok(()),
                Some(then) => tokio::time::sleep_until(then).await,
                None => {}
            }
            let outcome = self.persist(ReserveRun { terms: Some(self.terms.clone()) }).await?;
            self.note_held(&outcome);
            if let Some(ticket) = outcome.run {
                runs.spawn(self.clone().see_through(*ticket));
            } else if !self.is_once {
                while self.wait().await? == 0 {}
            } else if runs.join_next().await.is_none() {
                return Ok(());
            }
        }
    }

    /// Returns how many messages could have a run.
    async fn wait(&self) -> Result<usize, Refusal> {
        let outcome = self
            .persist(Wait { seconds: Some(WAIT_SECONDS), for_run: Some(self.terms.clone()) })
            .await?;
        self.note_held(&outcome);
        Ok(outcome.inbox.map_or(0, |inbox| inbox.messages.len()))
    }

    fn note_held(&self, outcome: &Outcome) {
        let held = outcome.inbox.as_ref().and_then(|inbox| inbox.held.clone());
        if std::mem::replace(&mut self.tally.lock().held, held.clone()) != held
            && let Some(cause) = held.filter(|_| !self.is_once)
        {
            tracing::info!(cause, "messages are held");
        }
    }

    /// Through a restart of the server, say.
    async fn persist(&self, command: impl Into<Command>) -> Result<Outcome, Refusal> {
        let (command, mut has_complained) = (command.into(), false);
        loop {
            match self.performer.door.give(command.clone()).await {
                Err(refusal)
                    if refusal.code.is_passing()
                        && (!self.is_once || refusal.code == Code::RateLimited)
                        && !self.performer.stop.is_cancelled() =>
                {
                    if !std::mem::replace(&mut has_complained, true) {
                        tracing::warn!(%refusal, "trying on");
                    }
                    tokio::time::sleep(RETRY_AFTER).await;
                }
                answer => return answer,
            }
        }
    }

    async fn see_through(self: Arc<Self>, ticket: RunTicket) {
        let state = match self.persist(ConfirmRun { run: ticket.id }).await {
            Ok(_) => self.performer.perform(&ticket).await,
            Err(refusal) => {
                tracing::warn!(run = %ticket.id, %refusal, "it was not started");
                AgentRunState::Cancelled
            }
        };
        // Before it is settled, which frees its messages for another.
        self.tally.lock().count(state);
        tracing::info!(run = %ticket.id, messages = ticket.messages.len(), state = state.key(), "a run has ended");
        if let Err(refusal) = self.persist(SettleRun { run: ticket.id, state }).await
            && state != AgentRunState::Cancelled
        {
            tracing::warn!(run = %ticket.id, %refusal, "it could not be settled");
        }
    }
}

impl Tally {
    fn count(&mut self, state: AgentRunState) {
        self.runs += 1;
        if state == AgentRunState::Succeeded {
            self.failures_in_a_row = 0;
            return;
        }
        self.rests_until = Some(
            Instant::now() + REST_AFTER_FAILURE * (1 << self.failures_in_a_row.min(MOST_DOUBLINGS)),
        );
        self.failures += 1;
        self.failures_in_a_row += 1;
    }
}
