//! The realm under test: where it is, and the two commands that it is given.

use api::{Code, RefusalBody, limits::BODY_BYTES};
use probe::outbound::{SecretUrl, Unreached};
use serde_json::{Value, json};
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use url::Url;

use super::{Failure, socket::Socket};
use crate::cli::probes;

/// The realm takes commands one at a time, so more would only wait there, and might time out.
const COMMANDS_AT_ONCE: usize = 4;
const NOT_THE_DASHBOARD: &str = "Give --url the address of the realm's dashboard.";

pub struct Target {
    url: SecretUrl,
    token: String,
    commands: Semaphore,
}

impl Target {
    pub fn new(url: &str, token: &str) -> Result<Self, Failure> {
        let url = probes::secret_url("--url", url)?;
        if !url.expose().starts_with("http:") {
            let message = "--url: the load test does not speak https. Give it the http:// address that the realm itself listens on.";
            return Err(Failure::Usage(message.to_owned()));
        }
        let token = token.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}').to_owned();
        if token.is_empty() || !token.chars().all(|c| c.is_ascii_graphic()) {
            let message = "--token is not a token. Make one with `emberwake token create NAME`.";
            return Err(Failure::Usage(message.to_owned()));
        }
        Ok(Self { url, token, commands: Semaphore::new(COMMANDS_AT_ONCE) })
    }

    /// The new run's id, or `None` if the trial stopped before it was asked for.
    pub async fn open_room(&self, stop: &CancellationToken) -> Result<Option<u64>, Failure> {
        let turn = stop.run_until_cancelled(self.commands.acquire()).await;
        let Some(_turn) = turn.filter(|_| !stop.is_cancelled()) else { return Ok(None) };
        let answer = self.give(&json!({ "type": "open_test_room" })).await;
        let run = answer.and_then(|it| it["id"].as_u64().ok_or_else(|| self.stranger(200)));
        // Before the turn passes on, so that a wrong token is not tried once for each room.
        run.inspect_err(|_| stop.cancel()).map(Some)
    }

    pub async fn end_run(&self, run: u64) {
        let _turn = self.commands.acquire().await;
        match self.give(&json!({ "type": "end_run", "run": run })).await {
            Ok(_) => {}
            // The boss fell just now.
            Err(Failure::Refused(refusal)) if refusal.code == Code::WrongState => {}
            Err(_) => tracing::warn!(run, "a test room is left to close by itself"),
        }
    }

    pub async fn take_seat(&self, run: u64, seat: u8) -> Result<Socket, String> {
        let address = self.url.with_path(&format!("/runs/{run}/socket"));
        let mut url = Url::parse(&address.expose().replacen("http", "ws", 1))
            .map_err(|error| error.to_string())?;
        url.set_query(Some(&format!("seat={seat}")));
        Socket::connect(&url, &self.token).await
    }

    async fn give(&self, command: &Value) -> Result<Value, Failure> {
        let url = self.url.with_path("/api/v1/commands");
        let sent = url.post(|request| request.bearer_auth(&self.token).json(command)).await;
        let mut response = sent.map_err(|cause| {
            Failure::Failed(format!("Cannot reach {}. {cause}", self.url.site()))
        })?;
        let (status, mut body) = (response.status().as_u16(), Vec::new());
        while body.len() < BODY_BYTES
            && let Ok(Some(chunk)) = response.chunk().await
        {
            body.extend(chunk);
        }
        if status == 200 {
            return serde_json::from_slice(&body).map_err(|_| self.stranger(status));
        }
        let RefusalBody { error: mut refusal } =
            serde_json::from_slice(&body).map_err(|_| self.stranger(status))?;
        let advice = match refusal.code {
            Code::Unauthenticated => {
                "The realm does not know that token. Make one for an admin with `emberwake token create NAME`."
            }
            Code::Forbidden => {
                "A load test needs an admin's token, and the dashboard's address rather than the players'."
            }
            Code::NotFound | Code::MethodNotAllowed => return Err(self.stranger(status)),
            _ => return Err(refusal.into()),
        };
        advice.clone_into(&mut refusal.message);
        Err(refusal.into())
    }

    fn stranger(&self, status: u16) -> Failure {
        let (site, answer) = (self.url.site(), Unreached::Status(status));
        Failure::Failed(format!("{site} takes no commands there. {answer} {NOT_THE_DASHBOARD}"))
    }
}
