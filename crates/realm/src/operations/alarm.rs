//! Decides when a failing check becomes an alert and when that clears, and what each webhook is
//! still owed. It is saved, so that a restart neither repeats an alert nor forgets to clear it.

use std::{
    collections::{BTreeMap, VecDeque},
    time::Duration,
};

use api::{
    CheckKind, Health, HostId, WebhookId,
    views::{Alert, Delivery},
};
use serde::{Deserialize, Serialize};
use terms::{Keyword, WallTime};

use super::checks::{Basis, Finding};

const FAILURES_TO_RAISE: u32 = 3;
const SUCCESSES_TO_CLEAR: u32 = 2;
const ALERTS_KEPT: usize = 50;
const CULPRITS_KEPT: usize = 64;
const FIRST_RETRY: Duration = Duration::from_secs(5);
const LONGEST_RETRY: Duration = Duration::from_secs(10 * 60);
const GIVE_UP_AFTER: Duration = Duration::from_secs(24 * 60 * 60);
/// Either stops the other in the end, so whichever is raised first speaks for both.
const STOPPAGES: [CheckKind; 2] = [CheckKind::Store, CheckKind::TickLoop];

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Alarm {
    /// By the check's id.
    raised: BTreeMap<u64, Raised>,
    /// Latest first.
    pub log: VecDeque<Alert>,
    pub outboxes: BTreeMap<WebhookId, Outbox>,
    /// How many findings in a row have gone against the check's state, and what the last was.
    #[serde(skip)]
    streaks: BTreeMap<u64, (u32, Basis, bool)>,
}

/// The worst that the owner has been told of a check since it was last clear.
#[derive(Clone, Serialize, Deserialize)]
struct Raised {
    kind: CheckKind,
    host: Option<(HostId, String)>,
    health: Health,
    culprits: Vec<String>,
}

impl Raised {
    fn covers(&self, finding: &Finding) -> bool {
        finding.health <= self.health
            && finding.culprits.iter().all(|one| self.culprits.contains(one))
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Outbox {
    /// Oldest first.
    pub waiting: VecDeque<Alert>,
    pub last: Option<Delivery>,
    #[serde(skip)]
    retry: Option<(WallTime, Duration)>,
}

impl Alarm {
    /// Until `is_sampled`, the server's own machine has no findings, and that means nothing.
    pub fn hear(
        &mut self,
        findings: &[Finding],
        is_sampled: bool,
        webhooks: &[WebhookId],
        now: WallTime,
    ) {
        let is_found = |id: u64| findings.iter().any(|finding| finding.id() == id);
        let gone = self.raised.iter().filter(|(id, Raised { host, .. })| {
            !is_found(**id)
                && (is_sampled || host.as_ref().is_none_or(|(host, _)| *host != HostId::OWN))
        });
        let gone: Vec<_> = gone
            .map(|(_, Raised { kind, host, .. })| Finding {
                host: host.clone(),
                ..Finding::fine(*kind, "It is no longer checked.")
            })
            .collect();
        self.streaks.retain(|id, _| is_found(*id) || self.raised.contains_key(id));
        self.outboxes.retain(|id, _| webhooks.contains(id));
        for finding in findings.iter().chain(&gone) {
            if self.tips(finding) {
                self.sound(finding, webhooks, now);
            }
        }
    }

    /// Counts a finding, and says whether it is now news: a failure, a worse one, or a recovery.
    fn tips(&mut self, finding: &Finding) -> bool {
        let (id, is_failing) = (finding.id(), finding.health != Health::Fine);
        let is_news = match self.raised.get(&id) {
            Some(raised) => !is_failing || !raised.covers(finding),
            None if STOPPAGES.contains(&finding.kind) => {
                is_failing && !self.raised.values().any(|raised| STOPPAGES.contains(&raised.kind))
            }
            None => is_failing,
        };
        let (streak, basis, was_failing) =
            self.streaks.entry(id).or_insert((0, Basis::Moot, is_failing));
        let is_repeat = std::mem::replace(basis, finding.basis) == finding.basis
            && finding.basis != Basis::Fresh;
        if std::mem::replace(was_failing, is_failing) != is_failing {
            *streak = 0;
        }
        if finding.basis == Basis::Moot || !is_news {
            *streak = 0;
        } else if !is_repeat {
            *streak += 1;
        }
        let is_enough = *streak >= if is_failing { FAILURES_TO_RAISE } else { SUCCESSES_TO_CLEAR };
        if is_enough {
            *streak = 0;
        }
        is_enough
    }

    fn sound(&mut self, finding: &Finding, webhooks: &[WebhookId], now: WallTime) {
        let alert = Alert {
            // From the time, so that none is used twice though the log could not be saved.
            id: self.log.front().map_or(0, |last| last.id + 1).max(now.0.cast_unsigned()),
            at: now,
            check: finding.kind,
            host: finding.host.as_ref().map(|(_, name)| name.clone()),
            health: finding.health,
            cause: finding.cause.clone(),
            advice: finding.advice.map(str::to_owned),
        };
        let (check, host, cause) = (alert.check.key(), alert.host.as_deref(), alert.cause.as_str());
        let earlier = self.raised.remove(&finding.id());
        if finding.health == Health::Fine {
            tracing::info!(check, host, cause, "an alert has cleared");
        } else {
            tracing::warn!(check, host, cause, health = alert.health.key(), "an alert is raised");
            let Finding { kind, host, mut health, mut culprits, .. } = finding.clone();
            if let Some(earlier) = earlier {
                health = health.max(earlier.health);
                culprits.extend(
                    earlier.culprits.into_iter().filter(|one| !finding.culprits.contains(one)),
                );
                culprits.truncate(CULPRITS_KEPT);
            }
            self.raised.insert(finding.id(), Raised { kind, host, health, culprits });
        }
        for &webhook in webhooks {
            let waiting = &mut self.outboxes.entry(webhook).or_default().waiting;
            waiting.drain(..(waiting.len() + 1).saturating_sub(ALERTS_KEPT));
            waiting.push_back(alert.clone());
        }
        self.log.truncate(ALERTS_KEPT - 1);
        self.log.push_front(alert);
    }
}

impl Outbox {
    /// Always the oldest, so that nothing clears before it was raised.
    pub fn due(&mut self, now: WallTime) -> Option<Alert> {
        self.waiting.retain(|alert| now.since(alert.at) < GIVE_UP_AFTER);
        self.waiting.front().filter(|_| self.retry.is_none_or(|(at, _)| at <= now)).cloned()
    }

    pub fn settle(&mut self, alert: u64, delivery: Delivery, try_again: bool) {
        if try_again {
            let wait = self.retry.map_or(FIRST_RETRY, |(_, waited)| LONGEST_RETRY.min(2 * waited));
            self.retry = Some((delivery.at + wait, wait));
        } else {
            self.waiting.retain(|waiting| waiting.id != alert);
            self.retry = None;
        }
        self.last = Some(delivery);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finding(kind: CheckKind, letter: char, basis: Basis) -> Finding {
        let health = if letter == 'x' { Health::Down } else { Health::Fine };
        Finding { health, basis, ..Finding::fine(kind, "") }
    }

    /// Each check is `x` for a failure or `.` for a success, and gives `!` if raised or `c` if cleared.
    fn alerts(checks: &str, findings: impl Fn(usize, char) -> Vec<Finding>) -> String {
        let mut alarm = Alarm::default();
        let round = |(index, letter)| {
            let before = alarm.log.len();
            alarm.hear(&findings(index, letter), true, &[], WallTime(0));
            match (alarm.log.len() - before, alarm.log.front().map(|alert| alert.health)) {
                (0, _) => ' ',
                (1, Some(Health::Fine)) => 'c',
                (1, _) => '!',
                _ => '?',
            }
        };
        checks.chars().enumerate().map(round).collect()
    }

    #[test]
    fn three_failures_in_a_row_raise_once_and_two_successes_clear_once() {
        let fresh = |_, letter| vec![finding(CheckKind::Pace, letter, Basis::Fresh)];
        assert_eq!(alerts("xx.xxxxx.x....xxx", fresh), "     !     c    !");
    }

    #[test]
    fn a_raised_alert_hides_nothing_worse_and_repeats_nothing_told() {
        let worsening = |_, letter| {
            let health = match letter {
                '.' => Health::Fine,
                'd' => Health::Degraded,
                _ => Health::Down,
            };
            let culprits = Vec::from_iter(matches!(letter, 'a' | 'b').then(|| letter.to_string()));
            vec![Finding { health, culprits, ..Finding::fine(CheckKind::Disk, "") }]
        };
        assert_eq!(alerts("dddxx.xxxdddxxx..", worsening), "  !     !       c");
        assert_eq!(alerts("aaabbbaaabbb..", worsening), "  !  !       c");
    }

    #[test]
    fn one_sample_counts_once_however_often_it_is_checked() {
        let sampled = |index, letter| {
            vec![finding(CheckKind::Memory, letter, Basis::Sample(index as i64 / 3))]
        };
        assert_eq!(alerts("xxxxxxxxx......", sampled), "      !     c  ");
    }

    #[test]
    fn a_store_that_fails_behind_a_hung_loop_is_not_a_second_alert() {
        let both = |index, letter| {
            let store =
                finding(CheckKind::Store, if index < 3 { '.' } else { letter }, Basis::Fresh);
            vec![store, finding(CheckKind::TickLoop, letter, Basis::Fresh)]
        };
        assert_eq!(alerts("xxxxxxxx...", both), "  !      c ");
    }

    #[test]
    fn a_check_that_is_taken_away_clears() {
        let removed = |_, letter| {
            Vec::from_iter((letter == 'x').then(|| finding(CheckKind::Disk, 'x', Basis::Fresh)))
        };
        assert_eq!(alerts("xxx....", removed), "  ! c  ");
    }
}
