//! `emberwake monitor`.

use std::{path::PathBuf, time::Duration};

use api::{Code, HostReport, Refusal, RefusalBody, limits::BODY_BYTES};
use clap::Args;
use probe::{
    Machine, Probes,
    outbound::{SecretUrl, Unreached},
};
use realm::Clock;
use serde_json::json;
use tokio::time::MissedTickBehavior;

use super::{Failure, Output, probes, signals};

#[derive(Args)]
pub struct Flags {
    /// The address of the realm's dashboard
    #[arg(long, value_name = "URL")]
    url: String,
    /// What "Add host" on the Operations page gave
    #[arg(long, value_name = "TOKEN")]
    token: String,
    /// Seconds between reports, up to 120
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..=120))]
    every: u64,
    /// Send one report and exit, with 1 if it was not taken
    #[arg(long)]
    once: bool,
    #[command(flatten)]
    probes: probes::Flags,
    /// Any path on the disk to watch
    #[arg(long, value_name = "PATH", default_value = ".")]
    disk: PathBuf,
    /// A database's file or folder, to report its size
    #[arg(long, value_name = "PATH")]
    database_path: Option<PathBuf>,
    /// A log's file or folder, to report its size
    #[arg(long, value_name = "PATH")]
    log_path: Option<PathBuf>,
}

enum Untaken {
    Unreached(Unreached),
    Refused(Refusal),
}

pub async fn run(flags: Flags, output: Output) -> Result<(), Failure> {
    let url = probes::secret_url("--url", &flags.url)?.with_path("/api/v1/reports");
    let token = probes::token(&flags.token, "Operations")?;
    if let Err(cause) = flags.disk.metadata() {
        return Err(Failure::Usage(format!("--disk {}: {cause}.", flags.disk.display())));
    }
    for path in [&flags.database_path, &flags.log_path].into_iter().flatten() {
        if let Err(cause) = path.metadata() {
            tracing::warn!(path = %path.display(), %cause, "its size is left out until it can be read");
        }
    }
    let probes = Probes {
        disk: flags.disk,
        database: flags.database_path,
        logs: flags.log_path,
        ..flags.probes.read()?
    };
    let (mut machine, clock) = (Machine::new(probes), Clock::default());
    let mut timer = tokio::time::interval(Duration::from_secs(flags.every));
    timer.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let (mut has_reported, mut trouble) = (false, None);
    let reporting = async {
        loop {
            timer.tick().await;
            let report = machine.sample(|| clock.now()).await;
            let cause = match send(&url, token, &report).await {
                Ok(()) => None,

                Err(Untaken::Refused(refusal))
                    if !has_reported
                        && matches!(refusal.code, Code::NotFound | Code::MethodNotAllowed) =>
                {
                    return Err(Failure::Failed("That address takes no reports. Give --url the dashboard's address, not the visitors'.".to_owned()));
                }
                Err(Untaken::Refused(refusal))
                    if flags.once || refusal.code == Code::Unauthenticated =>
                {
                    return Err(refusal.into());
                }
                Err(Untaken::Refused(refusal)) => Some(refusal.message),
                Err(Untaken::Unreached(cause)) => {
                    Some(format!("Cannot report to {}. {cause}", url.site()))
                }
            };
            match &cause {
                Some(cause) if flags.once => return Err(Failure::Failed(cause.clone())),
                Some(cause) if trouble.as_ref() != Some(cause) => {
                    tracing::warn!(cause, "a report was not taken; trying on")
                }
                None if !has_reported => {
                    output.print(&json!(report), &format!("Reported to {}.", url.site()))
                }
                None if trouble.is_some() => tracing::info!("reports are taken again"),
                _ => {}
            }
            if flags.once {
                return Ok(());
            }
            has_reported |= cause.is_none();
            trouble = cause;
        }
    };
    signals::stopping()?.run_until_cancelled(reporting).await.unwrap_or(Ok(()))
}

async fn send(url: &SecretUrl, token: &str, report: &HostReport) -> Result<(), Untaken> {
    let mut response = url
        .post(|request| request.bearer_auth(token).json(report))
        .await
        .map_err(Untaken::Unreached)?;
    let (status, mut body) = (response.status().as_u16(), Vec::new());
    // A stranger's page at a mistyped address would answer 200.
    if status == 204 {
        return Ok(());
    }
    while body.len() < BODY_BYTES
        && let Ok(Some(chunk)) = response.chunk().await
    {
        body.extend(chunk);
    }
    let refusal =
        serde_json::from_slice(&body).map(|RefusalBody { error }| Untaken::Refused(error));
    Err(refusal.unwrap_or(Untaken::Unreached(Unreached::Status(status))))
}
