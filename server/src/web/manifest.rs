//! What lets a browser install the realm as an app.

use api::views::RealmProfile;
use axum::response::{IntoResponse, Response};
use http::header::CONTENT_TYPE;
use serde_json::json;

use super::assets::BUILD;

pub const PATH: &str = "/manifest.webmanifest";
/// The dark theme's ground.
const COLOUR: &str = "#0d1119";

pub fn describe(realm: &RealmProfile, base: &str, start: &str) -> Response {
    let icon = format!("{base}/assets/{BUILD}/favicon.svg");
    let manifest = json!({
        "id": format!("{base}/"),
        "name": realm.name,
        "description": realm.description,
        "scope": format!("{base}/"),
        "start_url": format!("{base}{start}"),
        "display": "fullscreen",
        "background_color": COLOUR,
        "theme_color": COLOUR,
        "icons": [{ "src": icon, "sizes": "any", "type": "image/svg+xml" }],
    });
    ([(CONTENT_TYPE, "application/manifest+json")], manifest.to_string()).into_response()
}
