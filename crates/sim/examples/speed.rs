//! Measures a realm with full memories, in CPU time: running it, saving it and restoring it.
//!
//! `cargo run --release -p emberwake-sim --example speed -- RESIDENTS HOURS`

use std::error::Error;

use cpu_time::ProcessTime;
use emberwake_sim::{Content, Founding, Simulation};
use terms::RealmTime;

fn timed<T>(what: &str, work: impl FnOnce() -> T) -> T {
    let started = ProcessTime::now();
    let result = work();
    println!("{what}: {:.3} s", started.elapsed().as_secs_f64());
    result
}

fn main() -> Result<(), Box<dyn Error>> {
    let numbers: Vec<u64> =
        std::env::args().skip(1).map(|text| text.parse()).collect::<Result<_, _>>()?;
    let [residents, hours] = numbers[..] else { return Err("give RESIDENTS HOURS".into()) };
    let content = Content::built_in()?;
    let founding = Founding { seed: 1, residents: residents as usize };
    let mut realm = timed("found", || Simulation::found(content.clone(), founding))?;
    timed("fill", || realm.fill_memories());
    timed("run", || realm.run_headless(hours * RealmTime::HOUR));
    println!("{:?}", realm.tally());

    let mut written = 0;
    timed("a minute, saved every 5 s", || {
        for _ in 0..12 {
            (0..5).for_each(|_| realm.tick());
            written +=
                realm.take_changes().records.iter().map(|record| record.data.len()).sum::<usize>();
        }
    });
    let records: Vec<_> = timed("encode", || realm.all_records().collect());
    let size: usize = records.iter().map(|record| record.data.len()).sum();
    println!("{} kB in all, {} kB in each save", size / 1000, written / 12_000);
    let digest = timed("digest", || realm.digest());
    drop(realm);
    let restored = timed("restore", || Simulation::restore(content, records))?;
    assert_eq!(restored.digest(), digest);
    Ok(())
}
