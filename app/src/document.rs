//! The whole HTML document.

use crate::boot::Boot;

/// Renders the page at `href`, a path and query without the base path.
pub fn render(boot: &Boot, _href: &str, _origin: &str) -> String {
    let boot = serde_json::to_string(boot).unwrap_or_default().replace('<', "\\u003c");
    format!(
        "<!DOCTYPE html><html lang=\"en\"><head><title>Emberwake</title></head><body><script type=\"application/json\" id=\"boot\">{boot}</script></body></html>"
    )
}
