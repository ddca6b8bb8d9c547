//! Commands about hosts, alerts, retention and backups.

use crate::{HostId, Secret, WebhookFormat, WebhookId};

fields! {
    /// Finished commands, routine feed entries and samples are deleted once they are this old.
    pub struct SetRetention {
        /// From 3 to 30.
        pub days: u32,
    }

    /// Whatever is left out stays as it is.
    pub struct SetBackupSchedule {
        /// Up to 720; 0 turns scheduled backups off.
        pub every_hours: Option<u32>,
        /// From 1 to 100.
        pub keep: Option<u32>,
    }

    /// Writes a backup into the server's backup folder.
    pub struct BackUpNow {}

    /// Answers with a token that can send this host's reports, and do nothing else.
    pub struct AddHost { pub name: String }

    /// Revokes its token and takes it off the page.
    pub struct RemoveHost { pub host: HostId }

    pub struct AddWebhook {
        /// It is never shown again, since it usually holds a key.
        pub url: Secret,
        /// Plain JSON if left out.
        pub format: Option<WebhookFormat>,
        pub label: Option<String>,
    }

    pub struct RemoveWebhook { pub webhook: WebhookId }

    /// Sends a message now, and is refused with the cause if the receiver does not take it.
    pub struct TestWebhook { pub webhook: WebhookId }
}
