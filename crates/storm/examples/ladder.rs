//! Prints how often companions with no gear clear each level of the Storm.
//!
//! Usage: ladder [RUNS]

use api::storm::StormConfig;
use combat::{Seed, content::ContentPack};
use emberwake_storm::{Party, Storm};

const LEVELS: [u32; 7] = [1, 3, 5, 8, 10, 15, 20];
const PARTIES: [(u8, u8); 8] =
    [(1, 5), (10, 5), (20, 5), (30, 5), (30, 4), (30, 3), (30, 2), (30, 1)];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let runs: u64 = std::env::args().nth(1).map_or(Ok(100), |runs| runs.parse())?;
    let storm = Storm::new(ContentPack::built_in()?)?;
    let config = storm.completed(StormConfig::default());
    println!(
        "| Characters' level | Party | {} |",
        LEVELS.map(|level| level.to_string()).join(" | ")
    );
    println!("|{}", "---|".repeat(2 + LEVELS.len()));
    for party in PARTIES.map(|(level, size)| Party { level, size }) {
        let share = |number| {
            let is_won = |&seed: &Seed| {
                let level = storm.draw(&config, seed, number, party, None);
                level.ok().and_then(|level| storm.play(&level, seed)).is_some_and(|it| it.is_won)
            };
            let wins = (0..runs).map(|run| Seed::numbered(1, run)).filter(is_won).count();
            format!("{}%", 100 * wins as u64 / runs)
        };
        println!("| {} | {} | {} |", party.level, party.size, LEVELS.map(share).join(" | "));
    }
    Ok(())
}
