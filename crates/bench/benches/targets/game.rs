//! What one poll of a game server costs, from the first query to the realm's commit.

use std::{fs, ops::ControlFlow, sync::Arc, time::Instant};

use azerothcore::{AzerothCore, Options, SCHEMA, SCRIPT};
use realm::{Clock, Hosting, Location, Realm};
use sim::Founding;
use testbed::{Database, Game};

use crate::{
    Result,
    report::{Report, Target, median},
};

const BOTS: u32 = 2_000;
const POLLS: usize = 31;

pub fn measure(report: &mut Report) -> Result<()> {
    let export = tempfile::tempdir()?;
    fs::write(export.path().join("emberwake.lua"), SCRIPT)?;
    fs::write(export.path().join("emberwake.sql"), SCHEMA)?;
    let runtime = tokio::runtime::Runtime::new()?;
    let mut row = |what: &str, game: Game, between: &str| -> Result<()> {
        let times = runtime.block_on(poll(&game, between))?;
        let slowest = format!("the slowest {:.0} ms", times.iter().copied().fold(0.0, f64::max));
        report.row(what, (median(times), "ms"), Target::AtMost(100.0), &slowest);
        Ok(())
    };
    let saving = "game.run(10); game.save(); game.run(1)";
    row("A poll of 2,000 bots, all newly saved", Game::plain(), saving)?;
    let scripted = Game::with_script(export.path(), "luajit", "random");
    row("The same, with 10 s of the script's events", scripted, saving)
}

/// In milliseconds. `between` is what the game does before each.
async fn poll(game: &Game, between: &str) -> Result<Vec<f64>> {
    game.lua(&format!("game.crowd({BOTS}, 1); game.run(40)"));
    let database = Database::sqlite();
    let hosting = Hosting {
        founding: Founding { seed: 1, residents: 0 },
        full_memories: false,
        speed: 0,
        on_founding: Box::new(|_, _| ControlFlow::Continue(())),
    };
    let connector = AzerothCore::new(Options::new(game.url().parse()?));
    let realm = Realm::open(Location::from_url(&database.url)?, Clock::default()).await?;
    let served = realm.linked_by(Arc::new(connector)).serve(hosting).await?;
    served.poll_game().await?;
    let mut times = Vec::new();
    for _ in 0..POLLS {
        game.lua(between);
        served.advance(10).await?;
        let started = Instant::now();
        served.poll_game().await?;
        times.push(started.elapsed().as_secs_f64() * 1e3);
        // A poll that fails is quick, and returns no error.
        if served.public_reader().header()?.game.is_none_or(|feed| feed.trouble.is_some()) {
            return Err("The game could not be read.".into());
        }
    }
    served.stop().await?;
    Ok(times)
}
