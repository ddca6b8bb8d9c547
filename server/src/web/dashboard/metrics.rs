//! The health page as Prometheus text. It holds what the token's account would see there.

use api::{
    Caller, Health, HistoryQuery, Refusal, ServiceState,
    views::{Operations, PublicHost, Readings, Status},
};
use axum::{extract::State, response::IntoResponse};
use http::{HeaderMap, header::CONTENT_TYPE};
use prometheus::{CounterVec, GaugeVec, Opts, Registry, Result, TextEncoder};
use terms::{Keyword, WallTime};

use super::{
    Site,
    caller::{self, Asking},
};
use crate::web::reply::Reply;

pub async fn serve(State(site): Site, Asking(caller): Asking, headers: HeaderMap) -> Reply {
    let caller = Caller { token: caller::bearer(&headers), ..caller };
    let operations = site.backend.operations(&caller, &HistoryQuery::default()).await?;
    let text = encode(&operations).map_err(|error| {
        tracing::error!(%error, "could not encode the metrics");
        Refusal::internal()
    })?;
    Ok(([(CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text).into_response())
}

struct Metrics(Registry);

impl Metrics {
    fn gauges(&self, name: &str, help: &str, labels: &[&str]) -> Result<GaugeVec> {
        let gauges = GaugeVec::new(Opts::new(name, help), labels)?;
        self.0.register(Box::new(gauges.clone())).map(|()| gauges)
    }
}

fn encode(Operations { page, admin }: &Operations) -> Result<String> {
    let metrics = Metrics(Registry::new_custom(Some("emberwake".to_owned()), None)?);
    add_realm(&metrics, &page.status)?;
    add_hosts(&metrics, &page.status.hosts)?;
    let names = metrics.gauges("host_info", "A host's name.", &["host", "name"])?;
    let services =
        metrics.gauges("service_running", "1 if the service is running.", &["host", "service"])?;
    for host in admin.iter().flat_map(|admin| &admin.hosts) {
        let id = host.id.to_string();
        names.with_label_values(&[&id, &host.name]).set(1.0);
        for service in &host.services {
            services
                .with_label_values(&[&id, &service.name])
                .set((service.state == ServiceState::Running).into());
        }
    }
    TextEncoder::new().encode_to_string(&metrics.0.gather())
}

fn add_realm(metrics: &Metrics, status: &Status) -> Result<()> {
    let (realm, unlabelled) = (&status.realm, &[""; 0]);
    for (name, help, value) in [
        ("health", "The worst check: 0 fine, 1 degraded, 2 down.", Some(level(status.health))),
        ("check_timestamp_seconds", "When the checks last ran.", Some(seconds(status.checked_at))),
        (
            "tick_seconds",
            "The mean time that a tick took in the last minute.",
            Some(realm.tick_microseconds as f64 / 1e6),
        ),
        (
            "lag_seconds",
            "How far the world falls behind each second.",
            Some(realm.lag_milliseconds as f64 / 1e3),
        ),
        (
            "observation_timestamp_seconds",
            "When the world was last heard from.",
            Some(seconds(realm.observed_at)),
        ),
        (
            "pending_receipts",
            "Proposals that the world has yet to answer.",
            Some(realm.pending_receipts.into()),
        ),
        ("rooms", "Open rooms.", Some(realm.rooms.into())),
        ("sockets", "Open connections.", Some(realm.sockets.into())),
        ("visitors", "Visitors' pages that are following the realm.", Some(realm.visitors.into())),
        ("stalled_residents", "Residents who may be stalled.", Some(status.stalled_count.into())),
        (
            "backup_timestamp_seconds",
            "When the last backup was taken.",
            realm.last_backup_at.map(seconds),
        ),
    ] {
        if let Some(value) = value {
            metrics.gauges(name, help, &[])?.with_label_values(unlabelled).set(value);
        }
    }
    for (name, help, count) in [
        ("model_calls_total", "Calls to a model.", realm.model_calls),
        ("model_failures_total", "Calls to a model that failed.", realm.model_failures),
    ] {
        let counter = CounterVec::new(Opts::new(name, help), &[])?;
        counter.with_label_values(unlabelled).inc_by(count as f64);
        metrics.0.register(Box::new(counter))?;
    }
    let checks = metrics.gauges("check", "0 fine, 1 degraded, 2 down.", &["check", "host"])?;
    for check in &status.checks {
        let host = check.host.map(|host| host.to_string()).unwrap_or_default();
        checks.with_label_values(&[check.kind.key(), &host]).set(level(check.health));
    }
    Ok(())
}

fn add_hosts(metrics: &Metrics, hosts: &[PublicHost]) -> Result<()> {
    type Read = fn(&PublicHost, &Readings) -> Option<f64>;
    let readings: [(&str, &str, Read); 10] = [
        ("report_timestamp_seconds", "When it last reported.", |host, _| {
            host.reported_at.map(seconds)
        }),
        ("stale", "1 if that was over 180 s ago.", |host, _| Some(host.stale.into())),
        ("cpu_ratio", "The share of all cores in use.", |_, of| {
            Some(f64::from(of.cpu_permille) / 1e3)
        }),
        ("memory_available_bytes", "Available memory.", |_, of| {
            Some(of.memory_available_bytes as f64)
        }),
        ("memory_total_bytes", "All memory.", |_, of| Some(of.memory_total_bytes as f64)),
        ("disk_free_bytes", "Free disk.", |_, of| Some(of.disk_free_bytes? as f64)),
        ("disk_total_bytes", "The disk's size.", |_, of| Some(of.disk_total_bytes? as f64)),
        ("database_bytes", "The database's size.", |_, of| Some(of.database_bytes? as f64)),
        ("log_bytes", "The logs' size.", |_, of| Some(of.log_bytes? as f64)),
        ("model_reachable", "1 if its model server answers.", |_, of| {
            of.model_reachable.map(f64::from)
        }),
    ];
    for (name, help, read) in readings {
        let gauges = metrics.gauges(&format!("host_{name}"), help, &["host"])?;
        for host in hosts {
            if let Some(value) = host.readings.as_ref().and_then(|readings| read(host, readings)) {
                gauges.with_label_values(&[host.id.to_string()]).set(value);
            }
        }
    }
    Ok(())
}

fn level(health: Health) -> f64 {
    f64::from(health as u8)
}

fn seconds(at: WallTime) -> f64 {
    at.0 as f64 / 1e3
}
