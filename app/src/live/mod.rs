//! What the page shows now, and how it keeps up with the realm.

mod clock;
mod fetch;
mod follower;
mod session;
mod shown;
mod stream;

pub use fetch::fetch;
pub use follower::Follower;
pub use session::{Link, Session, session};
pub use shown::Shown;
