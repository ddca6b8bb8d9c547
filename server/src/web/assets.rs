//! The client, styles, drawn art and combat content. All of it follows from the URL alone, so none
//! of it is secret.

use std::sync::{Arc, LazyLock};

use api::{PublicReader, Refusal};
use axum::{
    extract::{Path, State, rejection::PathRejection},
    response::Response,
};
use bytes::Bytes;
use http::{HeaderMap, HeaderValue, header::CONTENT_SECURITY_POLICY};
use sim::Content;
use terms::{Keyword, MapId};

use super::{
    cache::{Cache, off_thread},
    prepared::{BINARY, Keep, PNG, Prepared, SVG},
    reply::Reply,
    routes::Routes,
};

struct Embedded {
    name: &'static str,
    plain: &'static [u8],
    brotli: &'static [u8],
    gzip: &'static [u8],
}

include!(concat!(env!("OUT_DIR"), "/assets.rs"));

static ASSETS: LazyLock<Vec<(&str, Prepared)>> = LazyLock::new(|| {
    let prepare = |file: &Embedded| {
        Prepared::new(content_type(file.name), file.plain)
            .precompressed(Bytes::from(file.brotli), Bytes::from(file.gzip))
    };
    EMBEDDED.iter().map(|file| (file.name, prepare(file))).collect()
});
static MAPS: LazyLock<Cache<MapId, ()>> = LazyLock::new(|| Cache::new(16));

const CACHED_PACKS: usize = 4;

type Segments<T> = Result<Path<T>, PathRejection>;

struct Packs {
    reader: Arc<dyn PublicReader>,
    prepared: Cache<String, ()>,
}

pub fn routes(content: Arc<Content>, reader: Arc<dyn PublicReader>) -> Routes {
    let packs = Arc::new(Packs { reader, prepared: Cache::new(CACHED_PACKS) });
    Routes::new()
        .get("/assets/{build}/{*name}", asset)
        .get("/art/{build}/maps/{map}", map)
        .get("/art/{build}/crests/{resident}/{class}/{faction}", crest)
        .get("/art/{build}/banners/{guild}/{faction}", banner)
        .get("/art/{build}/emblems/{emblem}", emblem)
        .merge(Routes::new().get("/packs/{hash}", pack).with_state(packs, |router| router))
        .with_state(content, |router| router)
}

async fn asset(segments: Segments<(String, String)>, headers: HeaderMap) -> Reply {
    let Path((build, name)) = segments.map_err(|_| missing())?;
    let (_, asset) =
        ASSETS.iter().find(|(known, _)| *known == name && build == BUILD).ok_or_else(missing)?;
    Ok(asset.respond(&headers, Keep::Forever).await)
}

async fn map(
    State(content): State<Arc<Content>>,
    segments: Segments<(String, String)>,
    headers: HeaderMap,
) -> Reply {
    let Path((build, map)) = segments.map_err(|_| missing())?;
    let map =
        stem(&map).and_then(|id| id.parse().ok()).filter(|id| content.atlas.map(*id).is_some());
    let map = map.ok_or_else(missing)?;
    let draw =
        move || Ok(Prepared::new(SVG, art::map_svg(&content.atlas, map).ok_or_else(missing)?));
    Ok(picture(&*MAPS.get_or_make(map, (), || off_thread(draw)).await?, &build, &headers).await)
}

async fn crest(segments: Segments<(String, String, String, String)>, headers: HeaderMap) -> Reply {
    let Path((build, resident, class, faction)) = segments.map_err(|_| missing())?;
    let draw = || {
        Some(art::crest_svg(
            resident.parse().ok()?,
            Keyword::from_key(&class)?,
            Keyword::from_key(stem(&faction)?)?,
        ))
    };
    Ok(picture(&Prepared::new(SVG, draw().ok_or_else(missing)?), &build, &headers).await)
}

async fn banner(segments: Segments<(String, String, String)>, headers: HeaderMap) -> Reply {
    let Path((build, guild, faction)) = segments.map_err(|_| missing())?;
    let draw = || Some(art::banner_svg(guild.parse().ok()?, Keyword::from_key(stem(&faction)?)?));
    Ok(picture(&Prepared::new(SVG, draw().ok_or_else(missing)?), &build, &headers).await)
}

async fn emblem(segments: Segments<(String, String)>, headers: HeaderMap) -> Reply {
    let Path((build, class)) = segments.map_err(|_| missing())?;
    let class = stem(&class).and_then(Keyword::from_key).ok_or_else(missing)?;
    Ok(picture(&Prepared::new(SVG, art::emblem_svg(class)), &build, &headers).await)
}

async fn pack(
    State(packs): State<Arc<Packs>>,
    hash: Segments<String>,
    headers: HeaderMap,
) -> Reply {
    let Path(hash) = hash.map_err(|_| missing())?;
    let bytes = packs.reader.pack(&hash).await?;
    let pack =
        packs.prepared.get_or_make(hash, (), async || Ok(Prepared::new(BINARY, bytes))).await?;
    Ok(pack.respond(&headers, Keep::Forever).await)
}

/// A page that stayed open through an upgrade still gets its pictures, but may not keep them.
async fn picture(svg: &Prepared, build: &str, request: &HeaderMap) -> Response {
    let mut response =
        svg.respond(request, if build == BUILD { Keep::Forever } else { Keep::Revalidate }).await;
    let policy = HeaderValue::from_static(
        "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
    );
    response.headers_mut().insert(CONTENT_SECURITY_POLICY, policy);
    response
}

fn stem(file: &str) -> Option<&str> {
    file.strip_suffix(".svg")
}

fn missing() -> Refusal {
    Refusal::not_found("file")
}

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("wasm") => "application/wasm",
        Some("svg") => SVG,
        Some("png") => PNG,
        _ => BINARY,
    }
}
