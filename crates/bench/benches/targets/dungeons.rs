//! How much faster than real time one core plays a dungeon, companions and all.

use std::time::{Duration, Instant};

use combat::{
    Seed, Ticks,
    content::ContentPack,
    trial::{Run, Trial},
};

use crate::{
    Result,
    report::{Report, Target},
};

const WINS: u32 = 100;

/// In this process, since only the runs that are won may count, and each needs its own time.
pub fn measure(report: &mut Report) -> Result<()> {
    let content = ContentPack::built_in()?;
    for (id, dungeon) in content.dungeons.iter() {
        let (mut wins, mut ticks, mut combat_ticks, mut took) = (0, 0, 0, Duration::ZERO);
        for run in 0..u64::from(10 * WINS) {
            let started = Instant::now();
            let outcome = Run::start(&content, &Trial::of(id), Seed::numbered(1, run))?.finish();
            if outcome.is_won {
                took += started.elapsed();
                (wins, ticks) = (wins + 1, ticks + outcome.ticks);
                combat_ticks += outcome.combat_ticks;
            }
            if wins == WINS {
                break;
            }
        }
        let played = ticks as f64 / f64::from(Ticks::PER_SECOND);
        let alongside = format!(
            "{wins} winning runs of {:.0} s, {:.0}% of it in combat",
            played / f64::from(wins),
            100.0 * combat_ticks as f64 / ticks as f64
        );
        report.row(
            &format!("Playing {} on one core", dungeon.name),
            (played / took.as_secs_f64(), "times real time"),
            Target::AtLeast(10_000.0),
            &alongside,
        );
    }
    Ok(())
}
