//! Takes in what other machines report.
//!
//! A host's token is in no table that accounts are looked up in, so it opens nothing else. Accepted
//! reports are not audited, since each host sends one a minute; a wrong token is.

use std::time::Duration;

use api::{
    Caller, Code, Gauge, HostReport, Refusal, duration_in_words,
    limits::{LABEL_CHARACTERS, NOTE_CHARACTERS, SERVICES_PER_HOST},
};
use terms::WallTime;

use crate::{
    Realm,
    accounts::secrets,
    store::{HostRow, Reader, Source},
    text,
};

const CLOCK_TOLERANCE: Duration = Duration::from_secs(180);
/// The largest whole number that every reader of JSON keeps exactly.
const MOST_BYTES: u64 = 1 << 53;

impl Realm {
    pub(crate) async fn admit_reporter(&self, caller: &Caller) -> Result<(), Refusal> {
        let host = reporter(&mut self.store.read().await?, caller).await;
        match host {
            Err(refusal) if refusal.code == Code::Unauthenticated => {
                Err(self.deny_stranger(caller, None, refusal).await)
            }
            other => other.map(drop),
        }
    }

    pub(crate) async fn take_report(&self, caller: &Caller, body: &[u8]) -> Result<(), Refusal> {
        self.throttle.command(caller.address)?;
        let now = self.clock.now();
        let mut writer = self.store.write().await?;
        let host = reporter(&mut writer, caller).await?;
        let report = checked(HostReport::parse(body)?, now)?;
        match host.report {
            Some((_, last)) if last == report => return Ok(()),
            Some((_, last)) if last.at >= report.at => {
                let message = "This host has already sent a newer report. Is its token in use on two machines?";
                return Err(Refusal::new(Code::Conflict, message).at("at"));
            }
            _ => {}
        }
        writer.set_report(host.id, &report, now).await?;
        writer.add_sample(Source::Host(host.id), now, &gauges(&report)).await?;
        writer.signal(crate::store::Signal::Operations);
        writer.commit().await?;
        self.refresh_watch().await;
        Ok(())
    }
}

async fn reporter(reader: &mut Reader, caller: &Caller) -> Result<HostRow, Refusal> {
    let unknown = || {
        let message = "That is no host's token. Add a host on the Operations page, and use the token that it gives.";
        Refusal::new(Code::Unauthenticated, message)
    };
    reader
        .host_holding(&secrets::hash(caller.token.as_ref().ok_or_else(unknown)?))
        .await?
        .ok_or_else(unknown)
}

fn checked(mut report: HostReport, now: WallTime) -> Result<HostReport, Refusal> {
    let off = now.since(report.at).max(report.at.since(now));
    if off > CLOCK_TOLERANCE {
        let message = format!(
            "The report is dated {} from now, and the most is {} s. Set both machines' clocks.",
            duration_in_words(off),
            CLOCK_TOLERANCE.as_secs()
        );
        return Err(Refusal::invalid("at", message));
    }
    let bounds = [
        ("cpu_permille", Some(report.cpu_permille.into()), 1_000),
        ("memory_total_bytes", Some(report.memory_total_bytes), MOST_BYTES),
        ("memory_available_bytes", Some(report.memory_available_bytes), report.memory_total_bytes),
        ("disk_total_bytes", report.disk_total_bytes, MOST_BYTES),
        ("disk_free_bytes", report.disk_free_bytes, report.disk_total_bytes.unwrap_or(MOST_BYTES)),
        ("database_bytes", report.database_bytes, MOST_BYTES),
        ("log_bytes", report.log_bytes, MOST_BYTES),
        ("services", Some(report.services.len() as u64), SERVICES_PER_HOST as u64),
    ];
    if let Some((field, _, most)) = bounds.into_iter().find(|(_, value, most)| *value > Some(*most))
    {
        return Err(Refusal::invalid(field, format!("`{field}` is at most {most}.")));
    }
    report.note = text::paragraph("note", &report.note, NOTE_CHARACTERS)?;
    for service in &mut report.services {
        service.name = text::line("services", &service.name, LABEL_CHARACTERS)?;
    }
    Ok(report)
}

pub(super) fn gauges(report: &HostReport) -> Vec<(Gauge, u64)> {
    let gauges = [
        (Gauge::Processor, Some(report.cpu_permille.into())),
        (Gauge::MemoryAvailable, Some(report.memory_available_bytes)),
        (Gauge::DiskFree, report.disk_free_bytes),
        (Gauge::DatabaseSize, report.database_bytes),
        (Gauge::LogSize, report.log_bytes),
    ];
    gauges.into_iter().filter_map(|(gauge, value)| Some((gauge, value?))).collect()
}
