//! The index of shared parts, and their files. These alone answer OPTIONS, are open to every site, and may be framed.

use std::sync::Arc;

use api::{Code, PublicReader, Refusal, Revision};
use axum::{
    extract::{Path, State, rejection::PathRejection},
    middleware,
    response::{IntoResponse, Response},
};
use bytes::Bytes;
use http::{
    HeaderMap, HeaderValue, StatusCode,
    header::{
        ACCESS_CONTROL_ALLOW_HEADERS, ACCESS_CONTROL_ALLOW_METHODS, ACCESS_CONTROL_ALLOW_ORIGIN,
        ALLOW, CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, X_FRAME_OPTIONS,
    },
};
use parts::INDEX_PATH;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::web::{
    Address,
    cache::{Cache, Workshop},
    guards,
    prepared::{BINARY, HTML, JSON, Keep, PNG, Prepared, SVG},
    reply::{Refused, Reply},
    routes::Routes,
};

pub const PAGES: [&str; 4] = ["/parts", "/parts/", "/parts/{part}", "/parts/{part}/"];
const FILE_PATH: &str = "/parts/{part}/{version}/{*file}";
/// Of all the files that are on their way to someone, since each is in memory until it is sent.
const SENDING_BYTES: usize = 128 << 20;
const CACHED_HOSTS: usize = 4;
/// It gives a preview an origin of its own, and so none of this site's cookies or storage.
const PREVIEW_POLICY: &str = "sandbox allow-scripts allow-pointer-lock";
/// An SVG could run a script too.
const FILE_POLICY: &str = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:";

struct Shelves {
    reader: Arc<dyn PublicReader>,
    address: Address,
    indexes: Cache<String, Revision>,
    workshop: Workshop,
    sending: Arc<Semaphore>,
}

type Site = State<Arc<Shelves>>;

struct Sending {
    data: Vec<u8>,
    _share: OwnedSemaphorePermit,
}

impl AsRef<[u8]> for Sending {
    fn as_ref(&self) -> &[u8] {
        &self.data
    }
}

pub fn routes(reader: Arc<dyn PublicReader>, address: Address) -> Routes {
    let site = Arc::new(Shelves {
        reader,
        address,
        indexes: Cache::new(CACHED_HOSTS),
        workshop: Workshop::default(),
        sending: Arc::new(Semaphore::new(SENDING_BYTES)),
    });
    let preflight = async || {
        let allowed =
            [(ACCESS_CONTROL_ALLOW_METHODS, "GET, HEAD"), (ACCESS_CONTROL_ALLOW_HEADERS, "*")];
        (StatusCode::NO_CONTENT, allowed)
    };
    let wrong_method = async || ([(ALLOW, "GET, HEAD, OPTIONS")], Refused(guards::wrong_method()));
    Routes::new()
        .get(INDEX_PATH, index)
        .options(INDEX_PATH, preflight)
        .get(FILE_PATH, file)
        .options(FILE_PATH, preflight)
        .with_state(site.clone(), |router| {
            router
                .method_not_allowed_fallback(wrong_method)
                .route_layer(middleware::map_response_with_state(site, open_up))
        })
}

async fn open_up(State(site): Site, mut response: Response) -> Response {
    let headers = response.headers_mut();
    let is_a_file = headers.contains_key(CONTENT_SECURITY_POLICY);
    guards::secure(headers, site.reader.allows_indexing());
    headers.insert(ACCESS_CONTROL_ALLOW_ORIGIN, HeaderValue::from_static("*"));
    if is_a_file {
        headers.remove(X_FRAME_OPTIONS);
    }
    response
}

async fn index(State(site): Site, headers: HeaderMap) -> Reply {
    let origin = site.address.origin_for(&headers);
    let make = async {
        let index = site.reader.parts_index(&origin, &site.address.base)?;
        Ok(Prepared::new(JSON, index.to_string()))
    };
    let index = site
        .indexes
        .get_or_make(origin.clone(), site.reader.revision(), || site.workshop.run(make));
    let mut response = index.await?.respond(&headers, Keep::Revalidate).await;
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("public, max-age=300"));
    Ok(response)
}

async fn file(State(site): Site, segments: Result<Path<[String; 3]>, PathRejection>) -> Reply {
    let Path([part, version, path]) = segments.map_err(|_| Refusal::not_found("file"))?;
    let data =
        site.workshop.run(site.reader.part_file(&part, &format!("{version}/{path}"))).await?;
    let busy = |_| {
        let message = format!(
            "The limit is {} MiB of parts being sent at once. Try again shortly.",
            SENDING_BYTES >> 20
        );
        Refusal::new(Code::Busy, message)
    };
    let share = site.sending.clone().try_acquire_many_owned(data.len() as u32).map_err(busy)?;
    let kind = content_type(&path);
    let headers = [
        (CONTENT_TYPE, kind),
        (CACHE_CONTROL, "public, max-age=31536000, immutable, no-transform"),
        (CONTENT_SECURITY_POLICY, if kind == HTML { PREVIEW_POLICY } else { FILE_POLICY }),
    ];
    Ok((headers, Bytes::from_owner(Sending { data, _share: share })).into_response())
}

fn content_type(path: &str) -> &'static str {
    match &*path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase() {
        "html" | "htm" => HTML,
        "js" | "mjs" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "toml" | "txt" | "md" => "text/plain; charset=utf-8",
        "json" => JSON,
        "svg" => SVG,
        "png" => PNG,
        "jpg" | "jpeg" => "image/jpeg",
        "webp" => "image/webp",
        "gif" => "image/gif",
        "glb" => "model/gltf-binary",
        "wasm" => "application/wasm",
        "ogg" => "audio/ogg",
        "mp3" => "audio/mpeg",
        "wav" => "audio/wav",
        _ => BINARY,
    }
}
