//! Words an alert for each kind of receiver, and delivers it.

use api::{
    Health, WebhookFormat,
    views::{Alert, Delivery},
};
use futures_util::future::join_all;
use probe::outbound::Unreached;
use serde_json::json;
use terms::Keyword;

use super::Watch;
use crate::store::WebhookRow;

/// Discord takes 2,000, and escaping may double a text.
const MOST_CHARACTERS: usize = 950;

impl Watch {
    /// Sends each webhook what it is owed. One that fails is tried again later.
    pub async fn deliver(&self) {
        if self.tenure().is_none() {
            return;
        }
        let webhooks = self.known.lock().webhooks.clone();
        join_all(webhooks.iter().map(|webhook| self.empty_outbox(webhook))).await;
    }

    async fn empty_outbox(&self, webhook: &WebhookRow) {
        let due = || self.alarm.lock().outboxes.get_mut(&webhook.id)?.due(self.clock.now());
        while let Some(alert) = due() {
            let realm = self.pages.mirror.read().realm.profile.name.clone();
            let failure = send(webhook, &realm, Some(&alert)).await.err();
            if let Some(cause) = failure {
                tracing::warn!(webhook = webhook.label, %cause, "an alert was not delivered");
            }
            let may_pass = match failure {
                Some(Unreached::Status(status)) => matches!(status, 408 | 429 | 500..),
                other => other.is_some(),
            };
            let delivery =
                Delivery { at: self.clock.now(), failure: failure.map(|cause| cause.to_string()) };
            self.alarm
                .lock()
                .outboxes
                .entry(webhook.id)
                .or_default()
                .settle(alert.id, delivery, may_pass);
            self.sync_soon.notify_one();
        }
    }
}

/// With no alert, it sends a test.
pub async fn send(
    webhook: &WebhookRow,
    realm: &str,
    alert: Option<&Alert>,
) -> Result<(), Unreached> {
    let text = inert(&words(realm, alert));
    let health = alert.map(|alert| alert.health);
    let response = webhook.url.post(|request| match webhook.format {
        WebhookFormat::Json => {
            let event = health
                .map_or("test", |health| if health == Health::Fine { "cleared" } else { "raised" });
            request.json(&json!({ "event": event, "realm": realm, "text": text, "alert": alert }))
        }
        WebhookFormat::Discord => request.json(
            &json!({ "content": without_markdown(&text), "allowed_mentions": { "parse": [] } }),
        ),
        WebhookFormat::Ntfy => {
            let (priority, tag) = match health {
                Some(Health::Down) => ("high", "rotating_light"),
                Some(Health::Degraded) => ("default", "warning"),
                Some(Health::Fine) | None => ("low", "white_check_mark"),
            };
            // No header has anyone's text in it.
            let title = alert.map_or("Test".to_owned(), |alert| {
                format!("{}: {}", alert.check.label(), alert.health.key())
            });
            let request =
                request.header("title", title).header("priority", priority).header("tags", tag);
            request.header("content-type", "text/plain; charset=utf-8").body(text)
        }
    });
    let status = response.await?.status();
    if status.is_success() { Ok(()) } else { Err(Unreached::Status(status.as_u16())) }
}

fn words(realm: &str, alert: Option<&Alert>) -> String {
    let Some(Alert { check, host, health, cause, advice, .. }) = alert else {
        return format!("{realm}: this is a test. Alerts will arrive here.");
    };
    let place = host.as_ref().map_or(String::new(), |host| format!(" on {host}"));
    let state = if *health == Health::Fine { "fine again" } else { health.key() };
    let text = format!(
        "{realm}: {}{place} is {state}. {cause} {}",
        check.label(),
        advice.as_deref().unwrap_or_default()
    );
    text.trim_end().chars().take(MOST_CHARACTERS).collect()
}

/// A zero-width space breaks `@everyone` and `<!channel>` in any chat, and reads the same.
fn inert(text: &str) -> String {
    text.replace('@', "@\u{200b}").replace('<', "<\u{200b}")
}

fn without_markdown(text: &str) -> String {
    let escape = |c| r"\*_~`|>#[]".contains(c).then_some('\\').into_iter().chain([c]);
    text.chars().flat_map(escape).collect()
}
