//! Renders the Leptos pages, the same way for every edition.

use std::sync::Arc;

use api::{
    Refusal, Topic,
    views::{RealmHeader, Viewer},
};
use app::boot::{Boot, Edition, Live, Opening};
use axum::response::Response;
use http::{HeaderMap, Uri, header::ACCEPT};

use super::{
    Address, assets,
    cache::off_thread,
    prepared::{HTML, Keep, Prepared},
    reply::{self, Reply},
};
use crate::live::Frame;

/// The pages that both editions have.
pub const SHARED_PATHS: [&str; 17] = [
    "/",
    "/residents",
    "/residents/{id}",
    "/world",
    "/community",
    "/recipes",
    "/events",
    "/memorials",
    "/operations",
    "/runs",
    "/runs/{id}",
    "/storm",
    "/practice",
    "/credits",
    "/codex",
    "/codex/classes/{class}",
    "/codex/dungeons/{dungeon}",
];

pub struct Renderer {
    pub edition: Edition,
    pub address: Address,
    pub visitor_url: Option<String>,
    pub dashboard_url: Option<String>,
    pub serves_parts: bool,
}

impl Renderer {
    pub async fn live(
        &self,
        topic: &Topic,
        frame: Arc<Frame>,
        origin: String,
    ) -> Result<Prepared, Refusal> {
        let opening = move || {
            Ok(Opening::Live(Live { cursor: frame.cursor.clone(), snapshot: frame.snapshot()? }))
        };
        self.render(topic.href(), origin, opening).await
    }

    pub async fn entrance(&self, realm: RealmHeader, uri: &Uri, request: &HeaderMap) -> Reply {
        let page = self
            .render(href(uri), self.address.origin_for(request), || Ok(Opening::Entrance { realm }))
            .await?;
        Ok(page.respond(request, Keep::Never).await)
    }

    /// A refusal as a page, with its status.
    pub async fn refused(
        &self,
        refusal: Refusal,
        (realm, viewer): (Option<RealmHeader>, Option<Viewer>),
        uri: &Uri,
        request: &HeaderMap,
    ) -> Result<Response, Refusal> {
        let status = reply::status(refusal.code);
        let opening = || Ok(Opening::Refused { refusal, realm, viewer });
        let page = self.render(href(uri), self.address.origin_for(request), opening).await?;
        let mut response = page.respond(&HeaderMap::new(), Keep::Never).await;
        *response.status_mut() = status;
        Ok(response)
    }

    async fn render(
        &self,
        href: String,
        origin: String,
        opening: impl FnOnce() -> Result<Opening, Refusal> + Send + 'static,
    ) -> Result<Prepared, Refusal> {
        let (edition, base, visitor_url) =
            (self.edition, self.address.base.clone(), self.visitor_url.clone());
        let (play_url, dashboard_url) = (self.address.play_url.clone(), self.dashboard_url.clone());
        let host = origin.split_once("://").filter(|_| self.serves_parts);
        let gallery_host = host.map(|(_, host)| format!("{host}{base}"));
        off_thread(move || {
            let boot = Boot {
                edition,
                base,
                build: assets::BUILD.to_owned(),
                visitor_url,
                dashboard_url,
                play_url,
                gallery_host,
                opening: opening()?,
            };
            Ok(Prepared::new(HTML, app::render(&boot, &href, &origin)))
        })
        .await
    }
}

pub fn topic(uri: &Uri) -> Result<Topic, Refusal> {
    Topic::parse(uri.path(), uri.query().unwrap_or_default())
}

/// Whether a person in a browser, and not a script, asked for an address that does not exist.
pub fn wants_page(uri: &Uri, request: &HeaderMap) -> bool {
    let accepted = request.get(ACCEPT).and_then(|types| types.to_str().ok()).unwrap_or_default();
    accepted.contains("text/html") && !uri.path().starts_with("/api/")
}

fn href(uri: &Uri) -> String {
    uri.path_and_query().map_or("/", |href| href.as_str()).to_owned()
}
