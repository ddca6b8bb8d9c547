//! Decides how each part of the realm is doing, why, and what its owner should do about it.

use std::time::Duration;

use api::{
    CheckKind, Health, HostId, HostReport, ServiceState, duration_in_words, size_in_words,
    views::GameTrouble,
};
use terms::{Keyword, WallTime};

use super::Known;
use crate::{
    cluster::{Peer, Roll},
    host::{HUNG_AFTER, Signs},
    public::rows::PulseRow,
    store::{Fault, HostRow},
};

pub const STALE_AFTER: Duration = Duration::from_secs(180);
const UNOBSERVED_AFTER: Duration = Duration::from_secs(120);
const MOST_LAG: Duration = Duration::from_millis(250);
/// Half the time after which a proposal is given up on, in realm seconds.
const SLOW_RECEIPT: u64 = 60;
const MEMORY_PRESSURE: u64 = 1_024 << 20;
pub const DISK_LOW: u64 = 1_024 << 20;
pub const DISK_ALL_BUT_FULL: u64 = 64 << 20;

/// What a finding rests on, which decides how it counts towards an alert.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// It is found afresh at each check.
    Fresh,
    /// It counts once, however many checks see the same sample.
    Sample(i64),
    /// It is shown, and counts for nothing: it is out of date, or follows from another failure.
    Moot,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub kind: CheckKind,
    pub host: Option<(HostId, String)>,
    pub health: Health,
    pub cause: String,
    pub advice: Option<&'static str>,
    pub basis: Basis,
    /// The services that it is about, if it fails for some and not others.
    pub culprits: Vec<String>,
}

impl Finding {
    pub fn fine(kind: CheckKind, cause: impl Into<String>) -> Self {
        Self {
            kind,
            host: None,
            health: Health::Fine,
            cause: cause.into(),
            advice: None,
            basis: Basis::Fresh,
            culprits: Vec::new(),
        }
    }

    /// Raised alerts are stored under this, so kinds are added only at the end.
    pub fn id(&self) -> u64 {
        self.host.as_ref().map_or(0, |(host, _)| u64::from(host.0) * 100) + self.kind as u64
    }

    fn unless(self, is_failing: bool, health: Health, advice: &'static str) -> Self {
        if is_failing { Self { health, advice: Some(advice), ..self } } else { self }
    }

    fn failing(self, health: Health, advice: &'static str) -> Self {
        self.unless(true, health, advice)
    }
}

pub(super) fn run(known: &Known, signs: &Signs, pulse: &PulseRow, now: WallTime) -> Vec<Finding> {
    let mut findings = vec![
        store(signs),
        tick_loop(signs, now),
        pace(signs),
        observations(pulse, now),
        receipts(signs),
    ];
    // Each of those stops the ones after it, and the owner should hear of the cause alone.
    let consequences =
        findings.iter_mut().skip_while(|finding| finding.health != Health::Down).skip(1);
    consequences.for_each(|finding| finding.basis = Basis::Moot);
    findings.extend([model_calls(known), backups(known, now), storm(known)]);
    for host in known.hosts() {
        let about = |finding| Finding { host: Some((host.id, host.name.clone())), ..finding };
        findings.push(about(reporting(host, known.started_at, now)));
        if let Some((arrived, report)) = &host.report {
            let basis = if now.since(*arrived) > STALE_AFTER {
                Basis::Moot
            } else {
                Basis::Sample(report.at.0)
            };
            findings.extend(readings(report).map(|finding| Finding { basis, ..about(finding) }));
        }
    }
    findings
}

fn store(signs: &Signs) -> Finding {
    let finding = |cause| Finding::fine(CheckKind::Store, cause);
    match signs.fault {
        None => finding("The last save succeeded."),
        Some(Fault::DiskFull) => finding("The disk is full. The world is stopped, and commands are refused.")
            .failing(Health::Down, "Free some space on the database's disk. The realm then carries on by itself."),
        Some(Fault::Other) => finding("Saving fails. The world is stopped, and commands are refused.")
            .failing(Health::Down, "Read the server's log for the cause, and run emberwake doctor. The realm carries on by itself once the store works."),
    }
}

/// `None` for a server that is alone.
pub(super) fn nodes(roll: &Roll) -> Option<Finding> {
    let names = |peers: Vec<&Peer>| Vec::from_iter(peers.iter().map(|peer| peer.name.clone()));
    let silent = names(roll.0.iter().filter(|peer| peer.is_silent).collect());
    let unreachable = names(roll.unreachable().collect());
    let failing = |culprits: Vec<String>, cause: &str, advice| {
        let finding = Finding::fine(CheckKind::Nodes, format!("{cause}: {}.", culprits.join(", ")));
        Finding { culprits, ..finding.failing(Health::Degraded, advice) }
    };
    (roll.0.len() > 1).then(|| match () {
        () if !silent.is_empty() => failing(
            silent,
            "Not heard from",
            "Start it again, and read its log for the cause. The others have taken its work over.",
        ),
        () if !unreachable.is_empty() => failing(
            unreachable,
            "Out of reach of the nodes on other machines",
            "Give each node a --node-listen address on the private network.",
        ),
        () => Finding::fine(CheckKind::Nodes, format!("All {} are running.", roll.0.len())),
    })
}

fn storm(known: &Known) -> Finding {
    let [latest, sound] = known.storm_revisions;
    if latest == sound {
        return Finding::fine(CheckKind::Storm, "Its configuration is sound.");
    }
    Finding::fine(
        CheckKind::Storm,
        format!("Revision {latest} of its configuration is damaged, so revision {sound} serves."),
    )
    .failing(Health::Degraded, "Publish again from the Storm hub, and check the database's disk.")
}

fn tick_loop(signs: &Signs, now: WallTime) -> Finding {
    let silence = now.since(signs.heard_at);
    if silence <= HUNG_AFTER {
        return Finding::fine(CheckKind::TickLoop, "It comes round every second.");
    }
    Finding::fine(CheckKind::TickLoop, format!("It has not come round for {}.", duration_in_words(silence)))
        .failing(Health::Down, "Look for a program that holds a lock on the database. If there is none, restart the server.")
}

fn pace(signs: &Signs) -> Finding {
    let lag = signs.lag();
    if lag <= MOST_LAG {
        return Finding::fine(CheckKind::Pace, "The world keeps up with its speed.");
    }
    Finding::fine(
        CheckKind::Pace,
        format!("The world falls {} ms behind each second.", lag.as_millis()),
    )
    .failing(
        Health::Degraded,
        "Lower --speed, or give the server more of the processor and a faster disk.",
    )
}

fn observations(pulse: &PulseRow, now: WallTime) -> Finding {
    let silence = now.since(pulse.observed_at);
    let finding = |cause: String| Finding::fine(CheckKind::Observations, cause);
    if let Some(trouble) = pulse.game.and_then(|game| game.trouble) {
        let (cause, advice) = match trouble {
            GameTrouble::Unreachable => (
                "The game's database cannot be read.",
                "Test the connection under Settings. Pages show the last known state.",
            ),
            GameTrouble::Unsaved => (
                "Bots are online, but none has been saved for longer than the save interval.",
                "Check that the worldserver runs, and that --azerothcore-save-interval is its PlayerSaveInterval.",
            ),
        };
        finding(cause.to_owned()).failing(Health::Down, advice)
    } else if silence <= UNOBSERVED_AFTER {
        finding("The world was heard from in the last two minutes.".to_owned())
    } else if pulse.speed == 0 {
        finding("The world is stopped, since the speed is 0.".to_owned())
            .failing(Health::Degraded, "Start the server without --speed 0.")
    } else {
        finding(format!(
            "Nothing has been heard from the world for {}.",
            duration_in_words(silence)
        ))
        .failing(Health::Down, "Check that the world is running. Pages show its last known state.")
    }
}

fn receipts(signs: &Signs) -> Finding {
    let cause = match signs.pending_receipts {
        0 => "Nothing is waiting for the world's answer.".to_owned(),
        count => format!(
            "{count} waiting for the world's answer, the longest for {} s of realm time.",
            signs.longest_wait
        ),
    };
    let advice =
        "Check that the world is running. Whatever it does not answer in two minutes fails.";
    Finding::fine(CheckKind::Receipts, cause).unless(
        signs.longest_wait >= SLOW_RECEIPT,
        Health::Degraded,
        advice,
    )
}

fn model_calls(known: &Known) -> Finding {
    let (calls, failures) = known.model_lately;
    let cause = match calls {
        0 => "No model has been called.".to_owned(),
        1 => format!("The only call so far {}.", if failures == 0 { "worked" } else { "failed" }),
        _ => format!("{failures} of the latest {calls} calls failed."),
    };
    let cause = match known.traffic.model_fault.filter(|_| failures > 0) {
        Some(fault) => format!("{cause} {fault}"),
        None => cause,
    };
    let advice = "Check the provider under Models. Meanwhile, residents go by the rules.";
    let finding = Finding::fine(CheckKind::ModelCalls, cause).unless(
        2 * failures > calls,
        Health::Degraded,
        advice,
    );
    Finding { basis: Basis::Sample(known.traffic.model_calls.cast_signed()), ..finding }
}

fn backups(known: &Known, now: WallTime) -> Finding {
    let finding = |cause: String| Finding::fine(CheckKind::Backups, cause);
    let advice = "Make room, or choose another folder with --backup-dir. It is tried again every ten minutes.";
    let last = match known.last_backup_at {
        Some(at) => format!("The last was taken {} ago.", duration_in_words(now.since(at))),
        None => "None has been taken yet.".to_owned(),
    };
    let Some(due_at) = known.backup_due_at(now) else {
        return finding(format!("Scheduled backups are off. {last}"));
    };
    match &known.backup_failure {
        Some((_, cause)) => finding(format!("{cause} {last}")).failing(Health::Degraded, advice),
        None if now.since(due_at.max(known.started_at)) > super::backups::OVERDUE_AFTER => {
            finding(format!("A scheduled backup is overdue. {last}"))
                .failing(Health::Degraded, "Check that the backup folder can be reached.")
        }
        None => finding(last),
    }
}

fn reporting(host: &HostRow, started_at: WallTime, now: WallTime) -> Finding {
    let finding = |cause: String| Finding::fine(CheckKind::Reporting, cause);
    let is_own = host.id == HostId::OWN;
    let Some((arrived, _)) = host.report else {
        let waiting = finding("It has yet to report.".to_owned());
        let advice = "Start emberwake monitor there, with the token that was made for it.";
        return Finding { basis: Basis::Moot, ..waiting.unless(!is_own, Health::Degraded, advice) };
    };
    let silence = now.since(arrived);
    if silence <= STALE_AFTER {
        return finding("It has reported in the last three minutes.".to_owned());
    }
    let advice = if is_own {
        "Check that the realm's disk and store answer."
    } else {
        "Check that it is on, that emberwake monitor runs there, and that it can reach this server."
    };
    let stale = finding(format!("It has not reported for {}.", duration_in_words(silence)))
        .failing(Health::Down, advice);
    // It could not report while this server was down. And its own samples wait on the store.
    let is_excused = is_own || now.since(started_at) <= STALE_AFTER;
    Finding { basis: if is_excused { Basis::Moot } else { Basis::Fresh }, ..stale }
}

fn readings(report: &HostReport) -> impl Iterator<Item = Finding> {
    let is_pressed = report.memory_available_bytes < MEMORY_PRESSURE;
    let (pressure, available) = (
        if is_pressed { "Memory pressure: " } else { "" },
        size_in_words(report.memory_available_bytes),
    );
    let memory = Finding::fine(CheckKind::Memory, format!("{pressure}{available} is available."))
        .unless(is_pressed, Health::Degraded, "Close something, or add memory. On a small machine that runs nothing else, this is expected.");
    let disk = report.disk_free_bytes.map(|free| {
        let health = if free < DISK_ALL_BUT_FULL { Health::Down } else { Health::Degraded };
        Finding::fine(CheckKind::Disk, format!("{} is free.", size_in_words(free))).unless(
            free < DISK_LOW,
            health,
            "Free some space, shorten the retention, or keep fewer backups.",
        )
    });
    let model = report.model_reachable.map(|is_reachable| {
        let cause = if is_reachable {
            "The model's server answers."
        } else {
            "The model's server does not answer."
        };
        Finding::fine(CheckKind::Model, cause).unless(
            !is_reachable,
            Health::Down,
            "Start it, or correct --model-url.",
        )
    });
    let idle = || report.services.iter().filter(|service| service.state != ServiceState::Running);
    let services = (!report.services.is_empty()).then(|| {
        let states: Vec<_> =
            idle().map(|service| format!("{}: {}.", service.name, service.state.key())).collect();
        let cause =
            if states.is_empty() { "All are running.".to_owned() } else { states.join(" ") };
        let finding = Finding::fine(CheckKind::Services, cause).unless(
            !states.is_empty(),
            Health::Down,
            "Start it again, and read its own log for the cause.",
        );
        Finding { culprits: idle().map(|service| service.name.clone()).collect(), ..finding }
    });
    [Some(memory).filter(|_| report.memory_total_bytes > 0), disk, model, services]
        .into_iter()
        .flatten()
}
