//! The visitor edition. It holds a [`PublicReader`] and nothing else of the realm, mounts no write,
//! and never looks at a cookie or a token.

mod json;
mod parts;
mod runs;

use std::{sync::Arc, time::Duration};

use api::{PublicReader, Refusal, Revision, Topic, views::Snapshot};
use app::boot::Edition;
use axum::{
    extract::{Request, State},
    response::{IntoResponse, Response},
};
use http::{HeaderMap, HeaderValue, Method, Uri, header::ALLOW};
use sim::Content;
use terms::RunId;
use tower::util::MapResponseLayer;
use tower_http::validate_request::ValidateRequestHeaderLayer;

use super::{
    Address, Count, Setup, assets,
    cache::{Cache, Workshop},
    guards, manifest,
    pages::{self, Renderer},
    prepared::Keep,
    preview,
    reply::{self, Refused, Reply},
    routes::Routes,
    sockets,
};
use crate::live::{Hub, Source};

const CACHED_ANSWERS: usize = 128;
const CACHED_REPLAYS: usize = 4;
const CACHED_PREVIEWS: usize = 32;
/// A picture is slow to draw, so it is kept for this many commits: about a minute.
const PREVIEW_COMMITS: u64 = 60;

struct Visitors {
    reader: Arc<dyn PublicReader>,
    content: Arc<Content>,
    hub: Arc<Hub<PublicPages>>,
    renderer: Renderer,
    workshop: Arc<Workshop>,
    answers: Cache<json::Question, Revision>,
    previews: Cache<Topic, Revision>,
    replays: Cache<(RunId, Option<u32>), Revision>,
    /// Apart from the pages' workshop, so that slow drawing never holds a page up.
    studio: Workshop,
}

type Site = State<Arc<Visitors>>;

struct PublicPages {
    reader: Arc<dyn PublicReader>,
    workshop: Arc<Workshop>,
}

impl Source for PublicPages {
    type Key = Topic;

    const RECHECK: Option<Duration> = None;

    fn is_front_page(topic: &Topic) -> bool {
        match topic {
            Topic::Overview { .. } | Topic::World { .. } => true,
            Topic::Profile { .. } => false,
            other => !other.href().contains('?'),
        }
    }

    async fn load(&self, topic: &Topic) -> Result<Snapshot, Refusal> {
        self.workshop.run(self.reader.page(topic)).await.map(Snapshot::from)
    }
}

/// Beside sign-ins it serves no parts, since those are strangers' files.
#[derive(PartialEq)]
pub enum Place {
    OwnListener,
    BesidePlay,
    Preview { dashboard_url: String, visitor_url: String },
}

/// The routes, and how many streams are open on them.
pub fn routes(
    reader: Arc<dyn PublicReader>,
    address: Address,
    setup: &Setup,
    place: Place,
) -> (Routes, Count) {
    let serves_parts = place == Place::OwnListener;
    let (dashboard_url, visitor_url) = match place {
        Place::Preview { dashboard_url, visitor_url } => (Some(dashboard_url), Some(visitor_url)),
        Place::OwnListener | Place::BesidePlay => (None, None),
    };
    let shelves = serves_parts.then(|| parts::routes(reader.clone(), address.clone()));
    let workshop = Arc::new(Workshop::default());
    let source = PublicPages { reader: reader.clone(), workshop: workshop.clone() };
    let site = Arc::new(Visitors {
        hub: Hub::start(source, reader.clone(), setup.most_visitor_streams, setup.closing.clone()),
        reader,
        content: setup.content.clone(),
        renderer: Renderer {
            edition: Edition::Visitor,
            address,
            visitor_url,
            dashboard_url,
            serves_parts,
        },
        workshop,
        answers: Cache::new(CACHED_ANSWERS),
        previews: Cache::new(CACHED_PREVIEWS),
        replays: Cache::new(CACHED_REPLAYS),
        studio: Workshop::default(),
    });
    let hub = site.hub.clone();
    let routes = Routes::new()
        .get("/healthz", async |State(site): Site| reply::readiness(&*site.reader))
        .get_each(&pages::SHARED_PATHS, page)
        .get_each(if serves_parts { &parts::PAGES } else { &[] }, page)
        .get_each(&preview::PATHS, picture)
        .get("/robots.txt", robots)
        .get(manifest::PATH, manifest)
        .get(sockets::SOCKET_PATH, runs::socket)
        .get(sockets::REPLAY_PATH, runs::replay)
        .get("/api/v1/page", json::page)
        .get("/api/v1/stream", json::stream)
        .get("/api/v1/residents", json::residents)
        .get("/api/v1/residents/{id}", json::resident)
        .get("/api/v1/feed", json::feed)
        .get("/api/v1/operations", json::operations)
        .merge(assets::routes(setup.content.clone(), site.reader.clone()))
        .with_state(site.clone(), |router| {
            // Unlike axum's own middleware, these box nothing for each request.
            let secure = MapResponseLayer::new(move |mut response: Response| {
                guards::secure(response.headers_mut(), site.reader.allows_indexing());
                response
            });
            guards::allow_origins(router.fallback(not_found), &setup.allowed_origins)
                .layer((secure, ValidateRequestHeaderLayer::custom(read_only)))
        });
    (shelves.into_iter().fold(routes, Routes::merge), Arc::new(move || hub.open_streams()))
}

fn read_only(request: &mut Request) -> Result<(), Response> {
    if matches!(*request.method(), Method::GET | Method::HEAD) {
        return Ok(());
    }
    let allowed = [(ALLOW, HeaderValue::from_static("GET, HEAD"))];
    Err((allowed, Refused(guards::wrong_method())).into_response())
}

async fn page(State(site): Site, request: Request) -> Reply {
    let (request, _) = request.into_parts();
    let rendered = async {
        let topic = pages::topic(&request.uri)?;
        let frame = site.hub.frame(&topic).await?;
        let origin = || site.renderer.address.origin_for(&request.headers);
        let render = || site.workshop.run(site.renderer.live(&topic, frame.clone(), origin()));
        frame.renditions.get_or_make(Some(origin()), (), render).await
    };
    match rendered.await {
        Ok(page) => Ok(page.respond(&request.headers, Keep::Revalidate).await),
        Err(refusal) => Box::pin(refuse(&site, refusal, &request.uri, &request.headers)).await,
    }
}

async fn not_found(State(site): Site, uri: Uri, headers: HeaderMap) -> Reply {
    let refusal = Refusal::not_found("page");
    if pages::wants_page(&uri, &headers) {
        refuse(&site, refusal, &uri, &headers).await
    } else {
        Err(refusal.into())
    }
}

async fn refuse(site: &Visitors, refusal: Refusal, uri: &Uri, headers: &HeaderMap) -> Reply {
    Ok(site
        .workshop
        .run(site.renderer.refused(refusal, (site.reader.header().ok(), None), uri, headers))
        .await?)
}

async fn picture(State(site): Site, uri: Uri, headers: HeaderMap) -> Reply {
    let topic = preview::topic(&uri)?;
    let revision = site.reader.revision();
    let stamp = Revision { commit: revision.commit / PREVIEW_COMMITS, checks: 0, ..revision };
    let draw = || {
        site.studio.run(async {
            let snapshot = site.reader.page(&topic).await?;
            preview::draw(site.content.clone(), &snapshot.realm, &snapshot.page).await
        })
    };
    Ok(site
        .previews
        .get_or_make(topic.clone(), stamp, draw)
        .await?
        .respond(&headers, Keep::Revalidate)
        .await)
}

async fn manifest(State(site): Site) -> Reply {
    Ok(manifest::describe(&site.reader.header()?.profile, &site.renderer.address.base, "/"))
}

async fn robots(State(site): Site) -> &'static str {
    if site.reader.allows_indexing() {
        "User-agent: *\nAllow: /\n"
    } else {
        "User-agent: *\nDisallow: /\n"
    }
}
