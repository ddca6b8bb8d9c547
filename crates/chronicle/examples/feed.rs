//! Prints 100 entries in a row from one day of a new realm's public feed, and its top stories.
//!
//! `scripts/cargo run -p emberwake-chronicle --example feed -- [DAY] [SEED]`

use std::error::Error;

use emberwake_chronicle::{Candidate, NOTABLE, Narrator, top_stories};
use sim::{Content, Founding, Simulation};
use terms::RealmTime;

fn main() -> Result<(), Box<dyn Error>> {
    let argument = |position| std::env::args().nth(position).map_or(Ok(1), |text| text.parse());
    let (day, seed): (u64, u64) = (argument(1)?, argument(2)?);
    let content = Content::built_in()?;
    let mut realm = Simulation::found(content.clone(), Founding { seed, residents: 50 })?;
    realm.run_headless(day.saturating_sub(1) * RealmTime::DAY);

    let (mut narrator, mut feed) = (Narrator::default(), Vec::new());
    for _ in 0..6 * RealmTime::HOUR {
        realm.tick();
        let events: Vec<_> = realm.drain_unsaved().filter(|event| event.is_public()).collect();
        for event in events {
            feed.push((narrator.tell(&event, &content.atlas, realm.society()), event));
        }
    }

    for (telling, event) in &feed[feed.len().saturating_sub(100)..] {
        println!("{}  {}", event.at, telling.sentence);
        telling.talk.iter().for_each(|line| println!("    {}: {}", line.speaker.text, line.words));
    }
    let notable = feed.iter().filter(|(telling, _)| telling.weight >= NOTABLE).count();
    println!("\nTop stories of {} entries in six hours, {notable} of them notable:", feed.len());
    let candidates: Vec<_> = feed.iter().map(|(told, event)| Candidate::new(event, told)).collect();
    for index in top_stories(&candidates, realm.now(), 10) {
        println!("{}  {}", feed[index].1.at, feed[index].0.sentence);
    }
    Ok(())
}
