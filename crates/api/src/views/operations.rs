//! The health page. Its public half has numbers and states only: no text but residents' names.

use terms::{RealmTime, ResidentId, WallTime};

use super::{Mention, Presence, ZoneName};
use crate::{
    BackupKind, CheckKind, Gauge, Health, HistorySpan, HostId, Service, ServiceState,
    WebhookFormat, WebhookId,
};

views! {
    pub struct Operations {
        #[serde(flatten)]
        pub page: OperationsPage,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub admin: Option<AdminOperations>,
    }

    pub struct OperationsPage {
        #[serde(flatten)]
        pub status: Status,
        pub history: History,
    }

    /// How things stood at the last check.
    #[derive(Default)]
    pub struct Status {
        /// The worst of the checks.
        pub health: Health,
        pub checked_at: WallTime,
        pub realm: RealmGauges,
        pub checks: Vec<Check>,
        pub hosts: Vec<PublicHost>,
        pub stalled_count: u32,
        /// Those who have stood longest.
        pub stalled: Vec<StalledResident>,
    }

    #[derive(Default)]
    pub struct RealmGauges {
        /// The mean of the last minute.
        pub tick_microseconds: u64,
        /// How far behind its speed the world falls each second.
        pub lag_milliseconds: u64,
        pub observed_at: WallTime,
        pub pending_receipts: u32,
        pub rooms: u32,
        /// Open connections, on every listener.
        pub sockets: u32,
        /// Visitors' pages that are following the realm.
        pub visitors: u32,
        /// Since the server started.
        pub model_calls: u64,
        pub model_failures: u64,
        pub last_backup_at: Option<WallTime>,
    }

    pub struct Check {
        pub id: u64,
        pub kind: CheckKind,
        /// Null for a check on the realm itself.
        pub host: Option<HostId>,
        pub health: Health,
    }

    pub struct PublicHost {
        pub id: HostId,
        /// When the last report arrived.
        pub reported_at: Option<WallTime>,
        /// That was over 180 s ago: the readings are the last known.
        pub stale: bool,
        pub readings: Option<Readings>,
        pub services: Vec<ServiceState>,
    }

    pub struct Readings {
        pub cpu_permille: u16,
        pub memory_available_bytes: u64,
        pub memory_total_bytes: u64,
        pub disk_free_bytes: Option<u64>,
        pub disk_total_bytes: Option<u64>,
        pub database_bytes: Option<u64>,
        pub log_bytes: Option<u64>,
        pub model_reachable: Option<bool>,
    }

    pub struct StalledResident {
        pub id: ResidentId,
        pub resident: Mention,
        pub presence: Presence,
        pub zone: ZoneName,
        pub since: RealmTime,
    }

    pub struct History {
        pub span: HistorySpan,
        pub host: HostId,
        /// When the first point begins.
        pub from: WallTime,
        pub step_seconds: u32,
        /// Whether samples are kept from before `from`.
        pub has_earlier: bool,
        pub charts: Vec<Chart>,
    }

    /// A point is null where nothing was reported.
    pub struct Chart {
        pub id: u32,
        pub gauge: Gauge,
        pub means: Vec<Option<u64>>,
        /// The lowest reading of what can run out, and the highest of anything else.
        pub extremes: Vec<Option<u64>>,
    }

    pub struct AdminOperations {
        /// One for each check, under its id.
        pub findings: Vec<Finding>,
        pub hosts: Vec<HostDetail>,
        /// Latest first.
        pub alerts: Vec<Alert>,
        pub webhooks: Vec<WebhookView>,
        pub backup_folder: String,
        /// Latest first.
        pub backups: Vec<BackupView>,
        pub settings: OperationsSettings,
        /// The servers that share the realm's PostgreSQL, the oldest first.
        pub nodes: Vec<NodeView>,
    }

    pub struct NodeView {
        pub name: String,
        pub version: String,
        /// Its lease has lapsed.
        pub silent: bool,
        pub holds_world: bool,
        pub rooms: u32,
        pub sockets: u32,
        pub visitors: u32,
    }

    pub struct Finding {
        pub id: u64,
        pub cause: String,
        /// What to do about it. Null while all is well.
        pub advice: Option<String>,
    }

    pub struct HostDetail {
        pub id: HostId,
        pub name: String,
        pub note: String,
        pub services: Vec<Service>,
    }

    pub struct Alert {
        pub id: u64,
        pub at: WallTime,
        pub check: CheckKind,
        pub host: Option<String>,
        /// `fine` when it clears an earlier alert.
        pub health: Health,
        pub cause: String,
        pub advice: Option<String>,
    }

    pub struct WebhookView {
        pub id: WebhookId,
        pub label: String,
        pub format: WebhookFormat,
        /// Enough of the address to know it by. The rest may be a key, and is never shown.
        pub site: String,
        pub last_delivery: Option<Delivery>,
        /// Alerts that it has yet to take.
        pub waiting: u32,
    }

    pub struct Delivery {
        pub at: WallTime,
        pub failure: Option<String>,
    }

    pub struct BackupView {
        pub file: String,
        pub kind: BackupKind,
        pub at: WallTime,
        pub bytes: u64,
    }

    #[derive(Copy)]
    #[serde(default)]
    pub struct OperationsSettings {
        pub retention_days: u32,
        /// 0 when scheduled backups are off.
        pub backup_every_hours: u32,
        pub backups_kept: u32,
    }
}

impl Default for OperationsSettings {
    fn default() -> Self {
        Self { retention_days: 7, backup_every_hours: 24, backups_kept: 7 }
    }
}
