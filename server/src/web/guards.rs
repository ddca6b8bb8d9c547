//! What every listener does to every request and response, and how requests are read.

use std::net::IpAddr;

use api::{Code, Parameters, Refusal, Topic};
use axum::Router;
use http::{
    HeaderMap, HeaderName, HeaderValue, Method, Uri,
    header::{
        AUTHORIZATION, CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY,
        X_CONTENT_TYPE_OPTIONS, X_FRAME_OPTIONS,
    },
};
use terms::{ResidentId, RunId};
use tower_http::cors::CorsLayer;

use super::Origin;

/// Pages have no inline script, so there is no hash or nonce to get wrong.
const POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
     style-src-attr 'unsafe-inline'; img-src 'self' data:; connect-src 'self'; manifest-src 'self'; \
     frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
pub const X_ROBOTS_TAG: HeaderName = HeaderName::from_static("x-robots-tag");

/// The address that a request came from, by the word of any listed proxy.
#[derive(Clone, Copy)]
pub struct Peer(pub IpAddr);

pub fn secure(headers: &mut HeaderMap, indexing: bool) {
    let value = const {
        [
            HeaderValue::from_static(POLICY),
            HeaderValue::from_static("no-store"),
            HeaderValue::from_static("nosniff"),
            HeaderValue::from_static("DENY"),
            HeaderValue::from_static("no-referrer"),
        ]
    };
    let names = [
        CONTENT_SECURITY_POLICY,
        CACHE_CONTROL,
        X_CONTENT_TYPE_OPTIONS,
        X_FRAME_OPTIONS,
        REFERRER_POLICY,
    ];
    for (name, value) in names.into_iter().zip(value) {
        headers.entry(name).or_insert(value);
    }
    if !indexing {
        headers.insert(X_ROBOTS_TAG, const { HeaderValue::from_static("noindex, nofollow") });
    }
}

/// Cookies are never allowed across origins; a listed site must bring a token.
pub fn allow_origins<S: Clone + Send + Sync + 'static>(
    router: Router<S>,
    origins: &[Origin],
) -> Router<S> {
    if origins.is_empty() {
        return router;
    }
    let origins: Vec<HeaderValue> =
        origins.iter().filter_map(|origin| origin.0.parse().ok()).collect();
    let cors = CorsLayer::new().allow_origin(origins).allow_methods([Method::GET, Method::POST]);
    router.layer(cors.allow_headers([AUTHORIZATION, CONTENT_TYPE]))
}

pub fn wrong_method() -> Refusal {
    Refusal::new(Code::MethodNotAllowed, "This address does not take that method.")
}

pub fn parameters(uri: &Uri) -> Parameters<'_> {
    Parameters::parse(uri.query().unwrap_or_default())
}

/// The page that a request for a page's data names in `at`.
pub fn topic_at(uri: &Uri) -> Result<Topic, Refusal> {
    Topic::from_href(parameters(uri).get("at").unwrap_or("/"))
}

/// A browser that reconnects by itself sends a newer cursor than the one in its URL.
pub fn stream_cursor(uri: &Uri, headers: &HeaderMap) -> Option<String> {
    let resumed = headers.get("last-event-id").and_then(|id| id.to_str().ok());
    resumed.map(str::to_owned).or_else(|| parameters(uri).get("cursor").map(str::to_owned))
}

/// The id that follows `/residents/` in a path.
pub fn resident_id(uri: &Uri) -> Result<ResidentId, Refusal> {
    id_after("residents", uri).ok_or_else(|| Refusal::not_found("resident"))
}

pub fn run_id(uri: &Uri) -> Result<RunId, Refusal> {
    id_after("runs", uri).ok_or_else(|| Refusal::not_found("run"))
}

pub fn table_id(uri: &Uri) -> Result<terms::TableId, Refusal> {
    id_after("tables", uri).ok_or_else(|| Refusal::not_found("table"))
}

fn id_after<Id: std::str::FromStr>(folder: &str, uri: &Uri) -> Option<Id> {
    uri.path().split('/').skip_while(|segment| *segment != folder).nth(1)?.parse().ok()
}
