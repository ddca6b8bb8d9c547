//! Calls a provider. Nothing that it sends back leaves here with the key in it.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, SystemTime},
};

use api::{ProviderKind, Secret, limits::MODEL_NAME_CHARACTERS};
use probe::outbound::{SecretUrl, Unreached};
use reqwest::{Method, RequestBuilder, Response, header::RETRY_AFTER};
use serde_json::Value;

use crate::{Fault, Prompt, dialect, spoken};

const MOST_BYTES: usize = 2 << 20;
const MOST_MODELS: usize = 500;
const KEPT_CHARACTERS: usize = 16_000;
/// A shorter key is a placeholder for a local server, and would be found in ordinary words.
const LEAST_SECRET_BYTES: usize = 8;
/// OpenAI's newer models refuse the first, and most other servers know only that.
const LIMIT_NAMES: [&str; 2] = ["max_tokens", "max_completion_tokens"];

pub struct Provider {
    kind: ProviderKind,
    url: SecretUrl,
    key: Option<Secret>,
    timeout: Duration,
    wants_other_limit: AtomicBool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setback {
    pub fault: Fault,
    pub retry_after: Option<Duration>,
}

impl From<Fault> for Setback {
    fn from(fault: Fault) -> Self {
        Self { fault, retry_after: None }
    }
}

#[derive(Clone, Debug)]
pub struct Completion {
    /// With any reasoning, for an admin to inspect.
    pub raw: String,
    /// Whole, and without reasoning.
    pub said: Result<String, Fault>,
    pub tokens: u64,
}

impl Provider {
    pub fn new(kind: ProviderKind, url: SecretUrl, key: Option<Secret>, timeout: Duration) -> Self {
        Self { kind, url, key, timeout, wants_other_limit: AtomicBool::new(false) }
    }

    pub async fn complete(&self, prompt: &Prompt) -> Result<Completion, Setback> {
        let limit = LIMIT_NAMES[usize::from(self.wants_other_limit.load(Ordering::Relaxed))];
        let body = dialect::request(self.kind, prompt, limit);
        let path = dialect::paths(self.kind)[0];
        let reply = dialect::reply(self.kind, &self.ask(Method::POST, path, Some(&body)).await?)?;

        let said = match spoken::without_reasoning(&reply.content) {
            said if self.secret().is_some_and(|key| said.contains(key)) => Err(Fault::RepeatedKey),
            "" if reply.content.trim().is_empty() && reply.reasoning.trim().is_empty() => {
                Err(Fault::Empty)
            }
            "" => Err(Fault::OnlyReasoning),
            _ if reply.is_cut_off => Err(Fault::CutOff),
            said => Ok(said.to_owned()),
        };
        let raw = match reply.reasoning.as_str() {
            "" => reply.content,
            reasoning => format!("<think>{reasoning}</think>\n{}", reply.content),
        };
        let replied = (raw.len() as u64).min(prompt.most_tokens.into());
        let tokens = reply.tokens.unwrap_or(prompt.prompt_tokens_at_most() + replied);
        Ok(Completion {
            raw: spoken::cut(&self.redact(&raw), KEPT_CHARACTERS),
            said,
            tokens: tokens.min(u32::MAX.into()),
        })
    }

    pub async fn models(&self) -> Result<Vec<String>, Setback> {
        let body = self.ask(Method::GET, dialect::paths(self.kind)[1], None).await?;
        let mut models: Vec<_> = (dialect::models(self.kind, &body)?.iter())
            .map(|name| spoken::cut(&spoken::one_line(&self.redact(name)), MODEL_NAME_CHARACTERS))
            .collect();
        models.sort_unstable();
        models.dedup();
        models.truncate(MOST_MODELS);
        Ok(models)
    }

    fn secret(&self) -> Option<&str> {
        self.key.as_ref().map(Secret::expose).filter(|key| key.len() >= LEAST_SECRET_BYTES)
    }

    fn redact(&self, text: &str) -> String {
        self.secret().map_or_else(|| text.to_owned(), |key| text.replace(key, "(the key)"))
    }

    async fn ask(
        &self,
        method: Method,
        path: &str,
        body: Option<&Value>,
    ) -> Result<Value, Setback> {
        let fill = |mut request: RequestBuilder| {
            if let Some(key) = &self.key {
                request = request.bearer_auth(key.expose());
            }
            body.into_iter().fold(request.timeout(self.timeout), RequestBuilder::json)
        };
        let response =
            self.url.with_path(path).send(method, fill).await.map_err(|cause| match cause {
                Unreached::Silent => Fault::TimedOut,
                other => Fault::Unreached(other),
            })?;
        let (status, retry_after) = (response.status(), retry_after(&response));
        let bytes = read(response).await;
        if status.is_success() {
            let bytes = bytes?;
            let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
            return Ok(serde_json::from_slice(json).map_err(|_| Fault::Unreadable)?);
        }
        let names_the_other =
            String::from_utf8_lossy(&bytes.unwrap_or_default()).contains(LIMIT_NAMES[1]);
        // By what this call sent, since several may be refused at once.
        if status == 400
            && names_the_other
            && body.is_some_and(|it| it.get(LIMIT_NAMES[0]).is_some())
        {
            self.wants_other_limit.store(true, Ordering::Relaxed);
            return Err(Fault::OtherLimitName.into());
        }
        Err(Setback { fault: Fault::Status(status.as_u16()), retry_after })
    }
}

async fn read(mut response: Response) -> Result<Vec<u8>, Fault> {
    let broken = |error: reqwest::Error| match error.is_timeout() {
        true => Fault::TimedOut,
        false => Fault::Unreached(Unreached::HungUp),
    };
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(broken)? {
        bytes.extend_from_slice(&chunk);
        if bytes.len() > MOST_BYTES {
            return Err(Fault::Unreadable);
        }
    }
    Ok(bytes)
}

fn retry_after(response: &Response) -> Option<Duration> {
    wait_asked_for(response.headers().get(RETRY_AFTER)?.to_str().ok()?, SystemTime::now())
}

/// It is a number of seconds, or a date.
fn wait_asked_for(header: &str, now: SystemTime) -> Option<Duration> {
    match header.trim().parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => httpdate::parse_http_date(header.trim()).ok()?.duration_since(now).ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retry_after_is_read_as_seconds_or_as_a_date() {
        let seconds =
            |header| wait_asked_for(header, SystemTime::UNIX_EPOCH).map(|it| it.as_secs());
        assert_eq!(
            ["7", " 2.5", "Thu, 01 Jan 1970 00:02:00 GMT"].map(seconds),
            [7, 2, 120].map(Some)
        );
        assert_eq!(["-1", "soon", "NaN"].map(seconds), [None; 3]);
    }
}
