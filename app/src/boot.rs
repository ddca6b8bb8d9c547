//! What the server hands a page: all that it renders from, and all that the client hydrates from.

use api::{
    Refusal,
    views::{RealmHeader, Viewer},
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edition {
    Dashboard,
    Visitor,
    /// For players, with nothing of staff's.
    Play,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Boot {
    pub edition: Edition,
    /// Goes before every path: empty, or like `/realm/visitor`.
    pub base: String,
    /// A hash of the client, styles and art, which the URLs of those carry.
    pub build: String,
    /// Where visitors find the realm. Given to the dashboard and its preview only.
    pub visitor_url: Option<String>,
    /// The base path of the dashboard that this is a preview within.
    #[serde(default)]
    pub dashboard_url: Option<String>,
    /// Where people play, if not on this listener. It is like `base`, or an address in full.
    #[serde(default)]
    pub play_url: Option<String>,
    /// This listener's host and base path, if it is the one that serves parts.
    #[serde(default)]
    pub gallery_host: Option<String>,
    pub opening: Opening,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opening {
    Live(Live),
    /// Signing in and first set-up have no snapshot.
    Entrance {
        realm: RealmHeader,
    },
    Refused {
        refusal: Refusal,
        realm: Option<RealmHeader>,
        viewer: Option<Viewer>,
    },
}

/// A page's state at one cursor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Live {
    pub cursor: String,
    /// An [`api::views::Snapshot`], kept as JSON because deltas apply to that.
    pub snapshot: Value,
}
