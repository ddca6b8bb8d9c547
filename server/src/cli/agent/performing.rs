//! One run of a watcher's command. No message's text is ever among its arguments or in its environment.

use std::{ffi::OsString, io, process::Stdio, time::Duration};

use api::{AgentRunId, AgentRunState, commands::ConfirmRun, views::RunTicket};
use serde_json::json;
use tokio::{io::AsyncWriteExt, process::Command};
use tokio_util::sync::CancellationToken;

use super::{door::Door, group::Group};

/// Which also renews the seat's lease, and is how a revocation is noticed.
const CONFIRM_EVERY: Duration = Duration::from_secs(3);

pub struct Performer {
    pub door: Door,
    pub words: Vec<OsString>,
    /// Then the command's output goes to stderr.
    pub keeps_stdout: bool,
    pub stop: CancellationToken,
}

impl Performer {
    pub async fn perform(&self, ticket: &RunTicket) -> AgentRunState {
        let mut group = match Group::start(&mut self.command(ticket)) {
            Ok(group) => group,
            Err(cause) => {
                tracing::error!(%cause, "the command could not be started");
                return AgentRunState::Failed;
            }
        };
        let lines = String::from_iter(ticket.messages.iter().map(|it| format!("{}\n", json!(it))));
        if let Some(mut input) = group.command.stdin.take() {
            // A command need not read it.
            tokio::spawn(async move { input.write_all(lines.as_bytes()).await });
        }
        let state = tokio::select! {
            status = group.command.wait() => match status {
                Ok(status) if status.success() => AgentRunState::Succeeded,
                _ => AgentRunState::Failed,
            },
            () = tokio::time::sleep(Duration::from_secs(ticket.seconds.into())) => AgentRunState::TimedOut,
            () = self.until_refused(ticket.id) => AgentRunState::Cancelled,
            () = self.stop.cancelled() => AgentRunState::Cancelled,
        };
        group.end().await;
        state
    }

    fn command(&self, ticket: &RunTicket) -> Command {
        let ids = Vec::from_iter(ticket.messages.iter().map(|it| it.id.to_string()));
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).stdin(Stdio::piped()).envs([
            ("EMBERWAKE_URL", self.door.url.expose().to_owned()),
            ("EMBERWAKE_TOKEN", self.door.token.clone()),
            ("EMBERWAKE_RUN_ID", ticket.id.to_string()),
            ("EMBERWAKE_MESSAGE_IDS", ids.join(" ")),
            ("EMBERWAKE_TASK_ID", ticket.task.map(|id| id.to_string()).unwrap_or_default()),
        ]);
        if self.keeps_stdout {
            command.stdout(io::stderr());
        }
        command
    }

    async fn until_refused(&self, run: AgentRunId) {
        loop {
            tokio::time::sleep(CONFIRM_EVERY).await;
            if let Err(refusal) = self.door.give(ConfirmRun { run }).await
                && !refusal.code.is_passing()
            {
                return tracing::warn!(%run, %refusal, "ending the command");
            }
        }
    }
}
