//! The way to a served realm's commands.

use std::time::Duration;

use api::{
    Code, Refusal, RefusalBody,
    commands::{Command, Outcome, SeatCommand},
};
use probe::outbound::SecretUrl;

use crate::cli::{Failure, probes};

const PATIENCE: Duration = Duration::from_secs(15);
/// The longest that the server lets a wait last.
const LONGEST_WAIT: Duration = Duration::from_secs(600);

#[derive(Clone)]
pub struct Door {
    pub url: SecretUrl,
    pub token: String,
}

impl Door {
    pub fn at(url: &str, token: Option<&str>) -> Result<Self, Failure> {
        let missing = || {
            Failure::Usage("Give the agent's token in EMBERWAKE_TOKEN, or with --token.".to_owned())
        };
        let token = probes::token(token.ok_or_else(missing)?, "Agents")?.to_owned();
        // People paste the address that they gave an MCP client.
        Ok(Self { url: probes::secret_url("--url", url)?.without_ending("/mcp"), token })
    }

    /// A realm that cannot be reached is `unavailable`.
    pub async fn give(&self, command: impl Into<Command>) -> Result<Outcome, Refusal> {
        let command = command.into();
        let waited = match &command {
            Command::Seat(SeatCommand::Wait(wait)) => {
                wait.seconds.map_or(LONGEST_WAIT, |it| Duration::from_secs(it.into()))
            }
            _ => Duration::ZERO,
        };
        let unreached = |cause: &str| {
            Refusal::new(Code::Unavailable, format!("Cannot reach {}. {cause}", self.url.site()))
        };
        let url = self.url.with_path("/api/v1/commands");
        let response = url
            .post(|request| {
                request.bearer_auth(&self.token).json(&command).timeout(waited + PATIENCE)
            })
            .await;
        let response = response.map_err(|cause| unreached(&cause.to_string()))?;
        let (status, body) = (
            response.status(),
            response.bytes().await.map_err(|_| unreached("Its answer was cut short."))?,
        );
        match (serde_json::from_slice(&body), status.as_u16()) {
            (Ok(RefusalBody { error }), _) if error.code == Code::Unauthenticated => {
                let message = "That is no agent's token here. Check --token, and that --url is the dashboard's address.";
                Err(Refusal::new(error.code, message))
            }
            (Ok(RefusalBody { error }), _) => Err(error),
            (Err(_), 200) if let Ok(outcome) = serde_json::from_slice(&body) => Ok(outcome),
            (Err(_), status) => {
                Err(unreached(&format!("Something else answered, with status {status}.")))
            }
        }
    }
}
