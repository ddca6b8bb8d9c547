//! The pages: one set of Leptos components for every edition.
