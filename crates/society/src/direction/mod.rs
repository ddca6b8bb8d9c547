//! The owner's hand on the realm as a whole: stories, who is where, homes, and death.

mod director;
mod hardcore;
mod homes;
mod plan;
mod planner;
mod population;

pub use director::*;
pub use hardcore::*;
pub use homes::*;
pub use plan::*;
pub use population::*;
