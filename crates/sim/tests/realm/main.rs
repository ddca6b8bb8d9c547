//! Whole realms: founding, living, steering, saving and restoring.
#![cfg(test)]

mod content;
mod direction;
mod dungeons;
mod founding;
mod life;
mod linked_rows;
mod saving;
mod steering;

use std::sync::{Arc, LazyLock};

use emberwake_sim::{Content, Founding, Simulation};
use society::Event;

fn content() -> Arc<Content> {
    static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| Content::built_in().unwrap());
    CONTENT.clone()
}

fn found(seed: u64, residents: usize) -> Simulation {
    Simulation::found(content(), Founding { seed, residents }).unwrap()
}

fn live(realm: &mut Simulation, seconds: u64) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..seconds {
        realm.tick();
        events.extend(realm.drain_unsaved());
    }
    events
}
