//! The pages: one set of Leptos components for every edition.
//!
//! A page renders whole from one snapshot, on the server and again in the browser, and from then
//! on follows a stream of deltas. Nothing here decides who may see or do what: a page shows the
//! view that it was given, and a hidden control is only a courtesy.

#![recursion_limit = "256"]

pub mod boot;
mod browser;
mod components;
#[cfg(feature = "ssr")]
mod document;
mod game;
mod live;
mod pages;
mod reading;
mod route;
mod shell;
mod storage;
pub mod writes;

#[cfg(feature = "ssr")]
pub use document::render;
pub use shell::App;

/// Hydrates the document from the boot that `render` left in it.
#[cfg(feature = "hydrate")]
pub fn hydrate() -> Result<(), &'static str> {
    use leptos::prelude::*;

    let text = document().get_element_by_id("boot").and_then(|boot| boot.text_content());
    let json = text.and_then(|text| serde_json::from_str::<serde_json::Value>(&text).ok());
    let boot = json.and_then(|json| reading::read::<boot::Boot>(&json));
    let boot = boot.ok_or("The page has no boot that this client can read.")?;
    leptos::server_fn::client::set_server_url(boot.base.clone().leak());
    hydrate_body(move || view! { <App boot /> });
    Ok(())
}
