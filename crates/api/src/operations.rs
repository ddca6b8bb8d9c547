//! The terms of operations, and what a host reports about itself.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use terms::WallTime;

terms::ids! {
    "server";
    HostId(u32);
    WebhookId(u32);
}

impl HostId {
    /// The machine that the server runs on.
    pub const OWN: Self = Self(1);
}

terms::keywords! {
    "server";

    /// Ordered from best to worst.
    #[derive(Default)]
    pub enum Health {
        #[default]
        Fine = "fine", "Fine";
        Degraded = "degraded", "Degraded";
        Down = "down", "Down";
    }

    pub enum CheckKind {
        Store = "store", "Store";
        TickLoop = "tick_loop", "Tick loop";
        Pace = "pace", "Pace";
        Observations = "observations", "Observations";
        Receipts = "receipts", "Receipts";
        ModelCalls = "model_calls", "Model calls";
        Backups = "backups", "Backups";
        Reporting = "reporting", "Reporting";
        Memory = "memory", "Memory";
        Disk = "disk", "Disk";
        Model = "model", "Model";
        Services = "services", "Services";
        Storm = "storm", "The Storm";
        Nodes = "nodes", "Nodes";
    }

    /// Something that is charted. Its key ends in its unit. Stored by position: add at the end.
    pub enum Gauge {
        Processor = "cpu_permille", "Processor";
        MemoryAvailable = "memory_available_bytes", "Available memory";
        DiskFree = "disk_free_bytes", "Free disk";
        DatabaseSize = "database_bytes", "Database size";
        LogSize = "log_bytes", "Log size";
        TickTime = "tick_microseconds", "Tick time";
        Lag = "lag_milliseconds", "Lag";
        Visitors = "visitors", "Visitors";
        Sockets = "sockets", "Sockets";
        ModelCalls = "model_calls", "Calls";
        ModelFailures = "model_failures", "Failed calls";
        ModelTokens = "model_tokens", "Tokens";
        ModelTime = "model_milliseconds", "Time to reply";
    }

    #[derive(Default)]
    pub enum HistorySpan {
        #[default]
        Hour = "hour", "Hour";
        Day = "day", "Day";
        Month = "month", "30 days";
    }

    pub enum ServiceState {
        Running = "running", "Running";
        Stopped = "stopped", "Stopped";
        Failed = "failed", "Failed";
    }

    #[derive(Default)]
    pub enum WebhookFormat {
        #[default]
        Json = "json", "Plain JSON";
        Discord = "discord", "Discord";
        Ntfy = "ntfy", "ntfy";
    }

    /// Why a backup in the server's folder was taken.
    pub enum BackupKind {
        Scheduled = "scheduled", "Scheduled";
        Requested = "requested", "Requested";
        BeforeUpgrade = "upgrade", "Before an upgrade";
        BeforeRestore = "restore", "Before a restore";
    }
}

impl Gauge {
    /// Whether trouble shows as a low reading, and not a high one.
    pub fn runs_out(self) -> bool {
        matches!(self, Self::MemoryAvailable | Self::DiskFree)
    }
}

impl HistorySpan {
    /// How much time one point of a chart covers.
    pub fn step(self) -> Duration {
        Duration::from_secs(match self {
            Self::Hour => 60,
            Self::Day => 15 * 60,
            Self::Month => 6 * 60 * 60,
        })
    }

    pub fn start_of_step(self, at: WallTime) -> WallTime {
        WallTime(at.0 - at.0.rem_euclid(self.step().as_millis() as i64))
    }

    pub fn points(self) -> u32 {
        match self {
            Self::Hour => 60,
            Self::Day => 96,
            Self::Month => 120,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Service {
    pub name: String,
    pub state: ServiceState,
}

/// One sample of a machine.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct HostReport {
    /// When it was taken, by the host's clock.
    pub at: WallTime,
    /// Of all cores together, from 0 to 1000.
    pub cpu_permille: u16,
    pub memory_available_bytes: u64,
    pub memory_total_bytes: u64,
    pub disk_free_bytes: Option<u64>,
    pub disk_total_bytes: Option<u64>,
    pub database_bytes: Option<u64>,
    pub log_bytes: Option<u64>,
    pub model_reachable: Option<bool>,
    #[serde(default)]
    pub services: Vec<Service>,
    #[serde(default)]
    pub note: String,
}

/// "512 bytes", "1.5 KB", "23 GB". Each unit is 1,024 of the last.
pub fn size_in_words(bytes: u64) -> String {
    let mut units = [("TB", 40), ("GB", 30), ("MB", 20), ("KB", 10)].into_iter();
    let Some((unit, shift)) = units.find(|(_, shift)| bytes >> shift > 0) else {
        return format!("{bytes} bytes");
    };
    match bytes.saturating_mul(10) >> shift {
        tenths @ ..1_000 => format!("{}.{} {unit}", tenths / 10, tenths % 10),
        tenths => format!("{} {unit}", tenths / 10),
    }
}

/// "45 s", "12 min", "5 h", "3 days".
pub fn duration_in_words(span: Duration) -> String {
    match span.as_secs() {
        seconds @ ..120 => format!("{seconds} s"),
        seconds @ ..7_200 => format!("{} min", seconds / 60),
        seconds @ ..172_800 => format!("{} h", seconds / 3_600),
        seconds => format!("{} days", seconds / 86_400),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_and_durations_take_the_largest_unit_that_says_enough() {
        let sizes = [1_023, 1_536, (1 << 30) - 1, 1 << 30, 250 << 30].map(size_in_words);
        assert_eq!(sizes, ["1023 bytes", "1.5 KB", "1023 MB", "1.0 GB", "250 GB"]);
        let spans = [119, 120, 7_200, 172_800].map(Duration::from_secs).map(duration_in_words);
        assert_eq!(spans, ["119 s", "2 min", "2 h", "2 days"]);
    }
}
