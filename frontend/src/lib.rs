//! The WebAssembly entry point.

#![cfg(target_arch = "wasm32")]
#![recursion_limit = "256"]

use wasm_bindgen::prelude::*;

/// Brings the page that the server rendered to life.
///
/// # Errors
///
/// If the page holds no boot, or one that this client cannot read.
#[wasm_bindgen]
pub fn hydrate() -> Result<(), JsError> {
    console_error_panic_hook::set_once();
    app::hydrate().map_err(JsError::new)
}
