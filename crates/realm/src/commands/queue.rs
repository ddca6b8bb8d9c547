//! How a process that does not hold the world gives it a command: through the store.

use std::time::Duration;

use api::{Code, Refusal, commands::Outcome};
use serde::{Deserialize, Serialize};
use tokio::time::Instant;

use crate::{
    Realm,
    access::Actor,
    host,
    store::{Signal, blob},
};

/// A queued command that is older than this is never carried out.
pub const PATIENCE: Duration = Duration::from_secs(30);
const POLL_EVERY: Duration = Duration::from_millis(100);

#[derive(Serialize, Deserialize)]
pub struct Queued {
    pub actor: Actor,
    pub body: String,
}

impl Realm {
    pub(super) async fn queue_for_world(
        &self,
        actor: &Actor,
        body: &[u8],
    ) -> Result<Outcome, Refusal> {
        let queued =
            Queued { actor: actor.clone(), body: String::from_utf8_lossy(body).into_owned() };
        let mut writer = self.store.write().await?;
        let id = writer.queue_command(blob::to_json(&queued), self.clock.now()).await?;
        writer.commit().await?;

        let waited = self.await_answer(id).await;

        // Taking the writer settles it: either the command has been answered, or now it never will be.
        let mut writer = self.store.write().await?;
        let answer = writer.queued_answer(id).await?;
        writer.remove_queued(id).await?;
        writer.commit().await?;
        self.catch_up().await;
        answer.unwrap_or_else(|| {
            waited?;
            let message = format!(
                "The server did not take the command within {} s. Nothing was changed.",
                PATIENCE.as_secs()
            );
            Err(Refusal::new(Code::Unavailable, message))
        })
    }

    async fn await_answer(&self, id: i64) -> Result<(), Refusal> {
        let deadline = Instant::now() + PATIENCE;
        let mut answers = self.store.signals.listen(Signal::Answer);
        while Instant::now() < deadline {
            let answered = self.store.read().await?.queued_answer(id).await?.is_some();
            if answered {
                break;
            }
            // A server's own thread takes a world that nobody holds.
            if self.host.is_none()
                && let Some(lease) = self.store.take_lease(&self.clock).await?
            {
                host::answer_queue_alone(self, lease).await?;
            } else {
                answers.within(POLL_EVERY).await;
            }
        }
        Ok(())
    }
}
