//! The owner's pages for directing residents: stories, who is where, and homes.

mod director;
mod homes;
mod plan;
mod population;

pub use director::director;
pub use homes::homes;
pub use population::population;
