//! Keeps watch over a served realm: samples, checks, alerts and scheduled backups.
//!
//! A check reads only memory, and each job that touches the store or the network is a task of its
//! own. So the owner is still told when it is the store or the world's thread that has stopped.
//!
//! Of several nodes, only the one that holds the world samples, alerts, backs up and posts the status.

mod alarm;
mod backups;
mod checks;
mod commands;
mod reports;
mod status;
mod webhooks;

use std::{sync::Arc, time::Duration};

use alarm::Alarm;
use api::{
    Gauge, HostId, HostReport,
    views::{BackupView, OperationsSettings},
};
pub use backups::{back_up, restore};
use checks::Finding;
pub use checks::{DISK_ALL_BUT_FULL, DISK_LOW};
use parking_lot::Mutex;
use probe::Machine;
use terms::WallTime;
use tokio::{
    sync::Notify,
    time::{Instant, MissedTickBehavior},
};
use tokio_util::sync::CancellationToken;

use crate::{
    Clock, StoreError,
    cluster::{Node, Roll},
    host::Vitals,
    public::Pages,
    spawn_until,
    store::{Fence, HostRow, Notice, Signal, Source, Store, WebhookRow, Writer, blob},
};

const SAMPLE_EVERY: Duration = Duration::from_secs(60);
const DELIVER_EVERY: Duration = Duration::from_secs(1);
const FIRST_SAMPLE_WITHIN: Duration = Duration::from_secs(1);
const ALARM: &str = "alarm";
const LAST_BACKUP: &str = "last_backup";

/// What the rest of the server is doing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    pub sockets: u32,
    pub visitors: u32,
    pub rooms: u32,
    /// Since the server started.
    pub model_calls: u64,
    pub model_failures: u64,
    /// Of the last call that failed.
    pub model_fault: Option<::minds::Fault>,
    /// Counts changes of provider. Calls to an earlier one say nothing about this one.
    pub model_providers: u32,
}

pub struct Watching {
    pub machine: Machine,
    pub check_every: Duration,
    pub traffic: Box<dyn Fn() -> Traffic + Send + Sync>,
}

/// All that a check goes by, besides the world's own vitals.
struct Known {
    started_at: WallTime,
    own: HostRow,
    others: Vec<HostRow>,
    webhooks: Vec<WebhookRow>,
    settings: OperationsSettings,
    /// The latest, and the latest that is not damaged.
    storm_revisions: [u64; 2],
    /// All that the folder holds, which may include another realm's.
    backups: Vec<BackupView>,
    backup_ending: Option<String>,
    /// Wherever it was written to.
    last_backup_at: Option<WallTime>,
    backup_failure: Option<(WallTime, String)>,
    traffic: Traffic,
    /// How many calls there were, and how many failed, in the last interval that had any.
    model_lately: (u64, u64),
    findings: Vec<Finding>,
}

impl Known {
    fn hosts(&self) -> impl Iterator<Item = &HostRow> {
        [&self.own].into_iter().chain(&self.others)
    }
}

/// [`crate::Served::keep_watch`] calls each of its public methods on a timer.
pub struct Watch {
    store: Store,
    clock: Clock,
    pages: Arc<Pages>,
    vitals: Arc<Vitals>,
    node: Option<Arc<Node>>,
    /// The tenure of the world under which the alarm was last loaded. Under any other, it is a copy.
    alarm_tenure: Mutex<Option<Fence>>,
    known: Mutex<Known>,
    alarm: Mutex<Alarm>,
    /// The alarm as the store has it. It is held through a sync, so that no older one ends last.
    synced: tokio::sync::Mutex<Vec<u8>>,
    sync_soon: Notify,
}

impl Watch {
    pub(crate) async fn open(
        store: Store,
        clock: Clock,
        pages: Arc<Pages>,
        vitals: Arc<Vitals>,
        node: Option<Arc<Node>>,
    ) -> Result<Self, StoreError> {
        let name = probe::host_name().unwrap_or_else(|| "This server".to_owned());
        let known = Known {
            started_at: clock.now(),
            own: HostRow { id: HostId::OWN, name, report: None },
            others: Vec::new(),
            webhooks: Vec::new(),
            settings: OperationsSettings::default(),
            storm_revisions: [0; 2],
            backups: Vec::new(),
            backup_ending: None,
            last_backup_at: None,
            backup_failure: None,
            traffic: Traffic::default(),
            model_lately: (0, 0),
            findings: Vec::new(),
        };
        let watch = Self {
            store,
            clock,
            pages,
            vitals,
            node,
            alarm_tenure: Mutex::default(),
            known: Mutex::new(known),
            synced: Default::default(),
            alarm: Mutex::default(),
            sync_soon: Notify::new(),
        };
        watch.refresh().await?;
        Ok(watch)
    }

    /// Returns once the first sample is in, unless that is slow.
    pub(crate) async fn keep(self: &Arc<Self>, watching: Watching, stop: &CancellationToken) {
        let Watching { mut machine, check_every, traffic } = watching;
        let (sampled, mut has_sample) = tokio::sync::watch::channel(false);
        let (watch, mut timer) = (self.clone(), every(Duration::ZERO, SAMPLE_EVERY));
        spawn_until(stop, async move {
            loop {
                timer.tick().await;
                let report = machine.sample(|| watch.clock.now()).await;
                watch.complain("store a sample", watch.sample(report).await);
                sampled.send_replace(true);
            }
        });
        let (watch, mut summons) = (self.clone(), self.store.signals.listen(Signal::Operations));
        spawn_until(stop, async move {
            loop {
                tokio::select! {
                    () = watch.sync_soon.notified() => {}
                    () = summons.within(Duration::MAX) => {}
                }
                watch.complain("read the hosts and webhooks", watch.refresh().await);
            }
        });
        self.repeat(check_every, stop, move |watch| {
            watch.check(traffic());
            watch.sync_soon.notify_one();
            std::future::ready(())
        });
        self.repeat(DELIVER_EVERY, stop, |watch| async move { watch.deliver().await });
        self.repeat(SAMPLE_EVERY, stop, |watch| async move { watch.back_up_if_due().await });
        let _ = tokio::time::timeout(FIRST_SAMPLE_WITHIN, has_sample.wait_for(|has| *has)).await;
    }

    fn repeat<Done: Future<Output = ()> + Send>(
        self: &Arc<Self>,
        period: Duration,
        stop: &CancellationToken,
        job: impl Fn(Arc<Self>) -> Done + Send + 'static,
    ) {
        let (watch, mut timer) = (self.clone(), every(period, period));
        spawn_until(stop, async move {
            loop {
                timer.tick().await;
                job(watch.clone()).await;
            }
        });
    }

    /// The fence under which this process keeps watch for the realm, if it does.
    fn tenure(&self) -> Option<Fence> {
        self.vitals.tenure().filter(|&fence| *self.alarm_tenure.lock() == Some(fence))
    }

    async fn fenced_writer(&self, fence: Fence) -> Result<Writer, StoreError> {
        let mut writer = self.store.write().await?;
        if self.store.is_shared() {
            writer.require_fence(fence).await?;
        }
        Ok(writer)
    }

    fn roll(&self) -> Arc<Roll> {
        self.node.as_ref().map(|node| node.roll()).unwrap_or_default()
    }

    pub(crate) fn own_traffic(&self) -> Traffic {
        self.known.lock().traffic
    }

    /// For when this process has just gained the world.
    pub(crate) fn sync_soon(&self) {
        self.sync_soon.notify_one();
    }

    /// Takes in a sample of the server's own machine, and charts the realm beside it.
    pub async fn sample(&self, mut report: HostReport) -> Result<(), StoreError> {
        let now = self.clock.now();
        // First without the store, in case that is what never answers.
        report.database_bytes =
            self.known.lock().own.report.as_ref().and_then(|(_, last)| last.database_bytes);
        self.known.lock().own.report = Some((now, report.clone()));
        report.database_bytes = Some(self.store.bytes().await?);
        self.known.lock().own.report = Some((now, report.clone()));

        let Some(fence) = self.tenure() else { return Ok(()) };
        let realm = self.pages.mirror.status().realm;
        let gauges = [
            (Gauge::TickTime, realm.tick_microseconds),
            (Gauge::Lag, realm.lag_milliseconds),
            (Gauge::Visitors, realm.visitors.into()),
            (Gauge::Sockets, realm.sockets.into()),
        ];
        let mut writer = self.fenced_writer(fence).await?;
        writer.add_sample(Source::Host(HostId::OWN), now, &reports::gauges(&report)).await?;
        // Before the first tick there is no tick time, which is not the same as one of 0.
        let gauges = &gauges[usize::from(realm.tick_microseconds == 0)..];
        writer.add_sample(Source::Realm, now, gauges).await?;
        writer.commit().await?;
        self.post(&mut self.known.lock());
        Ok(())
    }

    /// One round of checks, which counts towards raising and clearing alerts.
    pub fn check(&self, traffic: Traffic) {
        let known = &mut *self.known.lock();
        let before = std::mem::replace(&mut known.traffic, traffic);
        if traffic.model_providers != before.model_providers {
            known.model_lately = (0, 0);
        }
        let is_this_providers = traffic.model_failures == before.model_failures
            || traffic.model_fault.is_some()
            || traffic.model_providers == before.model_providers;
        if traffic.model_calls > before.model_calls && is_this_providers {
            let failures = traffic.model_failures.saturating_sub(before.model_failures);
            known.model_lately = (traffic.model_calls - before.model_calls, failures);
        }
        self.post(known);
        if self.tenure().is_none() {
            return;
        }
        let webhooks: Vec<_> = known.webhooks.iter().map(|webhook| webhook.id).collect();
        let is_sampled = known.own.report.is_some();
        self.alarm.lock().hear(&known.findings, is_sampled, &webhooks, self.clock.now());
    }

    /// Reads what commands and reports have stored, from any process, and saves the alarm.
    pub async fn refresh(&self) -> Result<(), StoreError> {
        let mut synced = self.synced.lock().await;
        let location = self.store.location().clone();
        let backups =
            tokio::task::spawn_blocking(move || location.list_backups()).await.unwrap_or_default();
        let mut reader = self.store.read().await?;
        let (others, webhooks) = (reader.hosts().await?, reader.webhooks().await?);
        let settings = reader.operations_settings().await?;
        let named_backup_at: Option<WallTime> = reader.named(LAST_BACKUP).await?;
        let (backup_ending, storm) = (reader.backup_ending().await?, reader.storm().await?);
        if self.tenure().is_none() {
            let tenure = self.vitals.tenure();
            let alarm: Alarm = reader.named(ALARM).await?;
            *synced = blob::to_json(&alarm);
            (*self.alarm.lock(), *self.alarm_tenure.lock()) = (alarm, tenure);
        }
        drop(reader);
        {
            let known = &mut *self.known.lock();
            (known.backup_ending, known.storm_revisions) =
                (backup_ending, [storm.latest, storm.sound]);
            let latest = backups.iter().find(|backup| known.is_own(backup));
            known.last_backup_at = named_backup_at.max(latest.map(|latest| latest.at));
            (known.others, known.webhooks, known.settings, known.backups) =
                (others, webhooks, settings, backups);
            self.post(known);
        }

        let Some(fence) = self.tenure() else { return Ok(()) };
        let alarm = self.alarm.lock().clone();
        let encoded = blob::to_json(&alarm);
        if encoded != *synced || self.store.is_shared() {
            let mut writer = self.fenced_writer(fence).await?;
            if encoded != *synced {
                writer.set_named(ALARM, &alarm).await?;
            }
            writer.post_notice(Notice::Status, &self.pages.mirror.status()).await?;
            writer.commit().await?;
            *synced = encoded;
        }
        Ok(())
    }

    /// While the store is known to be failing, the log has already said so.
    pub(crate) fn complain(&self, doing: &str, result: Result<(), StoreError>) {
        let is_news =
            |error: &StoreError| !matches!(error, StoreError::CutOff | StoreError::LeaseLost);
        if let (Some(error), None) = (result.err().filter(is_news), self.vitals.fault()) {
            tracing::warn!(%error, "could not {doing}");
        }
    }
}

fn every(first: Duration, period: Duration) -> tokio::time::Interval {
    let mut timer = tokio::time::interval_at(Instant::now() + first, period);
    timer.set_missed_tick_behavior(MissedTickBehavior::Delay);
    timer
}
