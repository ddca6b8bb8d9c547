//! Turns what is known into the two halves of the health page.
//!
//! This is the allowlist. Each report is taken apart in full, so a new field does not compile until
//! it is published or withheld.

use std::cmp::Reverse;

use api::{
    HostReport,
    views::{
        self, AdminOperations, Check, HostDetail, PublicHost, Readings, RealmGauges,
        StalledResident, Status, WebhookView,
    },
};
use terms::WallTime;

use super::{
    Known, Traffic, Watch,
    checks::{self, Finding, STALE_AFTER},
};
use crate::{
    host::HUNG_AFTER,
    public::zone_name,
    store::{HostRow, WebhookRow},
};

impl Watch {
    /// Runs the checks and shows the result, without counting it towards any alert.
    pub(super) fn post(&self, known: &mut Known) {
        let (now, signs) = (self.clock.now(), self.vitals.read());
        let (projection, atlas) = (self.pages.mirror.read(), &self.pages.content.atlas);
        let roll = self.roll();
        known.findings = checks::run(known, &signs, &projection.pulse, now);
        known.findings.extend(checks::nodes(&roll));
        if !self.vitals.holds_world() {
            return;
        }

        let Traffic { mut sockets, mut visitors, mut rooms, model_calls, model_failures, .. } =
            known.traffic;
        for peer in roll.others() {
            sockets += peer.report.sockets;
            visitors += peer.report.visitors;
            rooms += peer.rooms;
        }
        let hung_for = Some(now.since(signs.heard_at)).filter(|silence| *silence > HUNG_AFTER);
        let realm = RealmGauges {
            tick_microseconds: signs.tick_time().as_micros() as u64,
            lag_milliseconds: hung_for.unwrap_or(signs.lag()).as_millis() as u64,
            observed_at: projection.pulse.observed_at,
            pending_receipts: signs.pending_receipts as u32,
            rooms,
            sockets,
            visitors,
            model_calls,
            model_failures,
            last_backup_at: known.last_backup_at,
        };
        let stalled = signs.stalled.iter().filter_map(|&(id, since)| {
            let row = projection.residents.get(&id)?;
            let (resident, zone) = (projection.mention(id)?, zone_name(atlas, row.zone));
            Some(StalledResident { id, resident, presence: row.presence, zone, since })
        });
        let status = Status {
            health: known.findings.iter().map(|finding| finding.health).max().unwrap_or_default(),
            checked_at: now,
            realm,
            checks: known.findings.iter().map(public_check).collect(),
            hosts: known.hosts().map(|host| public_host(host, now)).collect(),
            stalled_count: signs.stalled_count as u32,
            stalled: stalled.collect(),
        };
        drop(projection);
        self.pages.mirror.post(status);
    }

    pub(crate) fn mirror(&self) -> &crate::public::Mirror {
        &self.pages.mirror
    }

    /// With the words of the node that holds the world, unless the store has failed for this one.
    pub(crate) fn for_admins(&self) -> AdminOperations {
        let (mut page, roll) = (self.as_seen_here(), self.roll());
        let is_following = !self.vitals.holds_world() && self.vitals.fault().is_none();
        if let Some(told) = roll.keeping().filter(|_| is_following) {
            (page.findings, page.hosts[0]) = (told.findings.clone(), told.machine.clone());
            page.backups.retain(|own| told.backups.iter().all(|it| it.file != own.file));
            page.backups.extend(told.backups.iter().cloned());
            page.backups.sort_by_key(|backup| Reverse(backup.at));
        }
        page
    }

    /// Its first host is this machine.
    pub(crate) fn as_seen_here(&self) -> AdminOperations {
        let (known, alarm) = (self.known.lock(), self.alarm.lock());
        let finding = |finding: &Finding| views::Finding {
            id: finding.id(),
            cause: finding.cause.clone(),
            advice: finding.advice.map(str::to_owned),
        };
        let host = |host: &HostRow| {
            let HostReport { note, services, .. } = host.report.clone().unwrap_or_default().1;
            HostDetail { id: host.id, name: host.name.clone(), note, services }
        };
        let webhook = |WebhookRow { id, label, format, url }: &WebhookRow| {
            let outbox = alarm.outboxes.get(id);
            WebhookView {
                id: *id,
                label: label.clone(),
                format: *format,
                site: url.site(),
                last_delivery: outbox.and_then(|outbox| outbox.last.clone()),
                waiting: outbox.map_or(0, |outbox| outbox.waiting.len() as u32),
            }
        };
        AdminOperations {
            findings: known.findings.iter().map(finding).collect(),
            hosts: known.hosts().map(host).collect(),
            alerts: alarm.log.iter().cloned().collect(),
            webhooks: known.webhooks.iter().map(webhook).collect(),
            backup_folder: self.store.location().backups().display().to_string(),
            backups: known.backups.clone(),
            settings: known.settings,
            nodes: self.roll().views(),
        }
    }
}

fn public_check(finding: &Finding) -> Check {
    let Finding { kind, host, health, cause: _, advice: _, basis: _, culprits: _ } = finding;
    Check { id: finding.id(), kind: *kind, host: host.as_ref().map(|(id, _)| *id), health: *health }
}

fn public_host(HostRow { id, name: _, report }: &HostRow, now: WallTime) -> PublicHost {
    let Some((arrived, report)) = report else {
        return PublicHost {
            id: *id,
            reported_at: None,
            stale: false,
            readings: None,
            services: Vec::new(),
        };
    };
    let HostReport {
        at: _,
        cpu_permille,
        memory_available_bytes,
        memory_total_bytes,
        disk_free_bytes,
        disk_total_bytes,
        database_bytes,
        log_bytes,
        model_reachable,
        ref services,
        note: _,
    } = *report;
    PublicHost {
        id: *id,
        reported_at: Some(*arrived),
        stale: now.since(*arrived) > STALE_AFTER,
        readings: Some(Readings {
            cpu_permille,
            memory_available_bytes,
            memory_total_bytes,
            disk_free_bytes,
            disk_total_bytes,
            database_bytes,
            log_bytes,
            model_reachable,
        }),
        services: services.iter().map(|service| service.state).collect(),
    }
}
