//! Parts: the gallery of those that are shared, the credits of added ones, and the admin's page of all.

mod credits;
mod gallery;
mod library;

pub use credits::credits;
pub use gallery::gallery;
pub use library::library;
