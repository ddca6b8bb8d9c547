//! The pages: one set of Leptos components for every edition.

#![recursion_limit = "256"]

pub mod boot;
pub mod writes;

#[cfg(feature = "ssr")]
mod document;
#[cfg(feature = "ssr")]
pub use document::render;
