//! A realm with a year behind it, against the same realm on its first day.

use std::time::Instant;

use crate::{
    Result,
    history::{self, Past, RESIDENTS},
    program::Server,
    report::{Report, Target, median},
};

const YEAR: u32 = 365;
/// The longest, and so the most history that a realm can have.
const RETENTION: u32 = 30;
const SETTLED_BY: u32 = 60;
const LOADS: usize = 101;
const PAGES: [&str; 10] = [
    "/",
    "/residents",
    "/residents/7",
    "/community",
    "/events",
    "/events?resident=7",
    "/events?notable=true",
    // Trade is never notable, so only an index spares this page the whole of a resident's history.
    "/events?resident=7&kind=trade&notable=true",
    "/operations",
    "/operations?span=month",
];

struct Subject {
    server: Server,
    past: Past,
    _folder: tempfile::TempDir,
}

impl Subject {
    fn after(days: u32) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let past = tokio::runtime::Runtime::new()?.block_on(history::live(
            folder.path(),
            days,
            RETENTION,
            &[SETTLED_BY, YEAR],
        ))?;
        Ok(Self { server: Server::start(folder.path(), RESIDENTS)?, past, _folder: folder })
    }

    /// As an admin, whose pages are never cached.
    fn milliseconds(&self, page: &str) -> Result<f64> {
        let started = Instant::now();
        self.server.as_admin(&self.past.token, page, None)?;
        Ok(started.elapsed().as_secs_f64() * 1e3)
    }

    fn still_has(&self, days_ago: usize) -> Result<bool> {
        let id = self.past.days[self.past.days.len() - 1 - days_ago].routine_entry;
        Ok(self.server.json(&format!("/api/v1/feed?limit=1&cursor={}", id + 1))?["items"][0]["id"]
            == id)
    }
}

pub fn measure(report: &mut Report) -> Result<()> {
    let (old, young) = (Subject::after(YEAR)?, Subject::after(1)?);
    let day = |number: u32| &old.past.days[number as usize - 1];
    let whole = |number| day(number).store_bytes as f64 / 1e6;
    let prunable =
        |number| day(number).prunable_bytes.map(|bytes| bytes as f64 / 1e6).ok_or("not weighed");
    let (settled, last) = (prunable(SETTLED_BY)?, prunable(YEAR)?);
    let alongside = format!(
        "{last:.0} against {settled:.0} MB; with them {:.0} against {:.0} MB, or {:.2} MB a day",
        whole(YEAR),
        whole(SETTLED_BY),
        (whole(YEAR) - whole(SETTLED_BY)) / f64::from(YEAR - SETTLED_BY)
    );
    let what = "The store without its notable entries, day 365 against day 60";
    report.row(what, (last / settled, "times"), Target::AtMost(1.05), &alongside);

    compare(
        report,
        "With a year of history, the page that slows most",
        [&young, &old],
        &PAGES,
        LOADS,
    )?;

    old.server.as_admin(
        &old.past.token,
        "/api/v1/commands",
        Some(r#"{"type": "set_retention", "days": 3}"#),
    )?;
    compare(report, "The same while 27 days are pruned", [&young, &old], &PAGES, LOADS / 5)?;
    if old.still_has(RETENTION as usize - 1)? || !old.still_has(4)? {
        return Err("The pruning did not span the measurement.".into());
    }
    Ok(())
}

/// The two take turns, so that a machine whose speed drifts treats both alike.
fn compare(
    report: &mut Report,
    what: &str,
    subjects: [&Subject; 2],
    pages: &[&str],
    loads: usize,
) -> Result<()> {
    let mut medians = Vec::new();
    for page in pages {
        let mut times = [Vec::new(), Vec::new()];
        for turn in 0..2 * loads {
            times[turn % 2].push(subjects[turn % 2].milliseconds(page)?);
        }
        medians.push((page, times.map(median)));
    }
    let [first_young, first_old] = medians[0].1;
    let ratio = |[young, old]: &[f64; 2]| old / young;
    let (page, worst) = medians
        .iter()
        .max_by(|one, other| ratio(&one.1).total_cmp(&ratio(&other.1)))
        .ok_or("no pages")?;
    let alongside = format!(
        "`{page}`, {:.1} against {:.1} ms; the overview {first_old:.1} against {first_young:.1} ms",
        worst[1], worst[0]
    );
    report.row(what, (ratio(worst), "times"), Target::AtMost(1.5), &alongside);
    Ok(())
}
