//! The routes of the two listeners that take sign-ins. Each hands the request's caller to the backend, which decides.

mod caller;
mod json;
mod mcp;
mod metrics;
mod openapi;
mod runs;
mod tables;
mod writes;

use std::{sync::Arc, time::Duration};

use api::{
    Backend, Caller, Code, Listener, PublicReader, Refusal, Topic,
    views::{Snapshot, Viewer},
};
use app::boot::Edition;
use axum::{
    extract::State,
    middleware,
    response::{IntoResponse, Redirect, Response},
};
use caller::Asking;
use http::{HeaderMap, Uri};
use sim::Content;
use terms::WallTime;

pub(super) use self::caller::bearer;
use super::{
    Address, Origin, Setup, assets,
    cache::Workshop,
    guards, manifest,
    pages::{self, Renderer},
    prepared::Keep,
    preview,
    reply::{self, Refused, Reply},
    routes::Routes,
    sockets,
};
use crate::live::{Hub, Source};

const MOST_STREAMS: usize = 256;
const OWN_PATHS: [&str; 6] =
    ["/account", "/play", "/characters/{id}", "/tables", "/tables/{id}", "/bestiary"];
const STAFF_PATHS: [&str; 13] = [
    "/settings",
    "/audit",
    "/players",
    "/models",
    "/usage",
    "/prompts",
    "/director",
    "/population",
    "/homes",
    "/game",
    "/agents",
    "/library",
    "/hub",
];
const ENTRANCE_PATHS: [&str; 3] = ["/sign-in", "/register", "/reset"];

struct Dashboard {
    listener: Listener,
    backend: Arc<dyn Backend>,
    reader: Arc<dyn PublicReader>,
    content: Arc<Content>,
    hub: Arc<Hub<SignedInPages>>,
    renderer: Renderer,
    allowed_origins: Vec<Origin>,
    mcp: mcp::Settings,
    studio: Workshop,
}

impl Dashboard {
    /// One run may be private, and then signing in is the way to it.
    fn shows_visitors(&self, topic: &Topic) -> bool {
        self.reader.header().is_ok_and(|realm| match topic {
            Topic::Overview { .. } | Topic::Credits => true,
            Topic::Run { .. } => false,
            other => other.section().is_some_and(|section| realm.sections.contains(&section)),
        })
    }
}

type Site = State<Arc<Dashboard>>;

/// One caller's page, for as long as their password stays the same.
#[derive(Clone, PartialEq, Eq, Hash)]
struct PageKey {
    caller: Caller,
    password_set_at: WallTime,
    topic: Topic,
}

impl PageKey {
    fn new(caller: Caller, viewer: &Viewer, topic: Topic) -> Self {
        Self { caller, password_set_at: viewer.password_set_at, topic }
    }
}

struct SignedInPages(Arc<dyn Backend>);

impl Source for SignedInPages {
    type Key = PageKey;

    /// Each load checks the token again, so a revocation ends a stream within a second.
    const RECHECK: Option<Duration> = Some(Duration::from_millis(750));

    async fn changed(&self, seen: u64) -> u64 {
        self.0.play_changed(seen).await
    }

    async fn load(&self, key: &PageKey) -> Result<Snapshot, Refusal> {
        let snapshot = self.0.page(&key.caller, &key.topic).await?;
        let is_current = snapshot
            .viewer
            .as_ref()
            .is_some_and(|viewer| viewer.password_set_at == key.password_set_at);
        if is_current { Ok(snapshot) } else { Err(Refusal::unauthenticated()) }
    }
}

pub fn routes(
    listener: Listener,
    backend: Arc<dyn Backend>,
    revisions: Arc<dyn PublicReader>,
    address: Address,
    visitor_url: Option<String>,
    setup: &Setup,
) -> Routes {
    let (edition, routes) = match listener {
        Listener::Main => (Edition::Dashboard, staff_routes()),
        Listener::Play => (Edition::Play, Routes::new()),
    };
    let site = Arc::new(Dashboard {
        listener,
        hub: Hub::start(
            SignedInPages(backend.clone()),
            revisions.clone(),
            MOST_STREAMS,
            setup.closing.clone(),
        ),
        backend,
        reader: revisions.clone(),
        content: setup.content.clone(),
        renderer: Renderer {
            edition,
            address,
            visitor_url,
            dashboard_url: None,
            serves_parts: false,
        },
        allowed_origins: setup.allowed_origins.clone(),
        mcp: mcp::settings(setup),
        studio: Workshop::default(),
    });
    writes::for_everyone(routes)
        .get_each(&pages::SHARED_PATHS, page)
        .get_each(&OWN_PATHS, page)
        .get_each(&ENTRANCE_PATHS, entrance)
        .get("/healthz", move || std::future::ready(reply::readiness(&*revisions)))
        .get("/robots.txt", async || "User-agent: *\nDisallow: /\n")
        .get(manifest::PATH, manifest)
        .get(sockets::SOCKET_PATH, runs::socket)
        .get(sockets::REPLAY_PATH, runs::replay)
        .get_each(&tables::PATHS, tables::file)
        .get("/api/v1/export", json::export)
        .get("/api/v1/page", json::page)
        .get("/api/v1/stream", json::stream)
        .merge(assets::routes(setup.content.clone(), site.reader.clone()))
        .with_state(site, |router| {
            let router = router
                .fallback(not_found)
                .method_not_allowed_fallback(async || Refused(guards::wrong_method()));
            guards::allow_origins(router, &setup.allowed_origins)
                .layer(middleware::map_response(secure))
        })
}

/// All that the main listener has and the play listener lacks.
fn staff_routes() -> Routes<Arc<Dashboard>> {
    writes::for_staff(Routes::new())
        .get_each(&STAFF_PATHS, page)
        .get("/setup", entrance)
        .get_each(&preview::PATHS, picture)
        .post("/mcp", mcp::serve)
        .get("/metrics", metrics::serve)
        .get("/api/v1/residents", json::residents)
        .get("/api/v1/residents/{id}", json::resident)
        .get("/api/v1/feed", json::feed)
        .get("/api/v1/operations", json::operations)
        .get("/api/v1/settings", json::settings)
        .get("/api/v1/storm", json::storm)
        .get("/api/v1/audit", json::audit)
        .get("/api/v1/openapi.json", openapi::document)
}

async fn manifest(State(site): Site) -> Response {
    manifest::describe(&site.backend.header().profile, &site.renderer.address.base, "/play")
}

async fn secure(mut response: Response) -> Response {
    guards::secure(response.headers_mut(), false);
    response
}

async fn page(State(site): Site, Asking(caller): Asking, uri: Uri, headers: HeaderMap) -> Reply {
    let viewer = match site.backend.identify(&caller).await {
        Err(refusal) if refusal.code == Code::Unauthenticated => {
            return Ok(turn_stranger_away(&site, &uri));
        }
        other => other,
    };
    let rendered = async {
        let key =
            PageKey::new(caller, viewer.as_ref().map_err(Refusal::clone)?, pages::topic(&uri)?);
        let frame = site.hub.frame(&key).await?;
        site.renderer.live(&key.topic, frame, site.renderer.address.origin_for(&headers)).await
    };
    Ok(match rendered.await {
        Ok(page) => page.respond(&headers, Keep::Never).await,
        Err(refusal) => {
            site.renderer
                .refused(refusal, (Some(site.backend.header()), viewer.ok()), &uri, &headers)
                .await?
        }
    })
}

/// On the play listener, a stranger gets the visitor's edition of any page that has one.
fn turn_stranger_away(site: &Dashboard, from: &Uri) -> Response {
    let (topic, base) = (pages::topic(from).ok(), &site.renderer.address.base);
    let href = topic.as_ref().map_or_else(|| "/".to_owned(), Topic::href);
    let next: String = form_urlencoded::byte_serialize(href.as_bytes()).collect();
    let to = match topic {
        Some(Topic::Play { invitation: Some(_) }) => format!("{base}/register?next={next}"),
        Some(topic) if site.listener == Listener::Play && site.shows_visitors(&topic) => {
            format!("{base}/visitor{href}")
        }
        _ if href == "/" => format!("{base}/sign-in"),
        _ => format!("{base}/sign-in?next={next}"),
    };
    Redirect::to(&to).into_response()
}

async fn entrance(State(site): Site, uri: Uri, headers: HeaderMap) -> Reply {
    site.renderer.entrance(site.backend.header(), &uri, &headers).await
}

async fn not_found(
    State(site): Site,
    Asking(caller): Asking,
    uri: Uri,
    headers: HeaderMap,
) -> Reply {
    let refusal = Refusal::not_found("page");
    if !pages::wants_page(&uri, &headers) {
        return Err(refusal.into());
    }
    let viewer = site.backend.identify(&caller).await.ok();
    let realm = viewer.as_ref().map(|_| site.backend.header());
    Ok(site.renderer.refused(refusal, (realm, viewer), &uri, &headers).await?)
}

async fn picture(State(site): Site, Asking(caller): Asking, uri: Uri, headers: HeaderMap) -> Reply {
    site.backend.identify(&caller).await?;
    let snapshot = site.backend.page(&caller, &preview::topic(&uri)?).await?;
    let page = snapshot.page.ok_or_else(Refusal::internal)?;
    let picture =
        site.studio.run(preview::draw(site.content.clone(), &snapshot.realm, &page)).await?;
    Ok(picture.respond(&headers, Keep::Never).await)
}
