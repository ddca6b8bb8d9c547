//! A response body that is made once and sent many times, compressed at most once per encoding.

use std::io::Write;

use axum::{body::Body, response::Response};
use bytes::Bytes;
use http::{
    HeaderMap, HeaderValue, StatusCode,
    header::{
        ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_TYPE, ETAG, IF_NONE_MATCH, VARY,
    },
};
use sha2::{Digest, Sha256};
use tokio::sync::OnceCell;

pub const BINARY: &str = "application/octet-stream";
pub const HTML: &str = "text/html; charset=utf-8";
pub const JSON: &str = "application/json";
pub const PNG: &str = "image/png";
pub const SVG: &str = "image/svg+xml";

const WORTH_COMPRESSING: usize = 1024;
/// Room for the headers that guards add later.
const HEADER_CAPACITY: usize = 16;

#[derive(Clone, Copy)]
pub enum Keep {
    Never,
    /// A copy may be kept, but must be checked by its ETag before each use.
    Revalidate,
    /// The URL has a content hash in it.
    Forever,
}

pub struct Prepared {
    content_type: HeaderValue,
    etag: HeaderValue,
    compressible: bool,
    plain: Bytes,
    #[cfg(target_os = "linux")]
    demand_for_plain: super::sendfile::Demand,
    brotli: OnceCell<Bytes>,
    gzip: OnceCell<Bytes>,
}

pub fn content_hash(bytes: &[u8]) -> String {
    hex::encode(&Sha256::digest(bytes)[..8])
}

impl Prepared {
    pub fn new(content_type: &'static str, body: impl Into<Bytes>) -> Self {
        let plain: Bytes = body.into();
        Self {
            content_type: HeaderValue::from_static(content_type),
            // Weak, since it stands for every encoding.
            etag: HeaderValue::try_from(format!("W/\"{}\"", content_hash(&plain)))
                .expect("hex is a valid header"),
            compressible: content_type != PNG && plain.len() >= WORTH_COMPRESSING,
            plain,
            #[cfg(target_os = "linux")]
            demand_for_plain: super::sendfile::Demand::default(),
            brotli: OnceCell::new(),
            gzip: OnceCell::new(),
        }
    }

    pub fn precompressed(self, brotli: Bytes, gzip: Bytes) -> Self {
        Self { brotli: brotli.into(), gzip: gzip.into(), ..self }
    }

    pub async fn respond(&self, request: &HeaderMap, keep: Keep) -> Response {
        let mut headers = HeaderMap::with_capacity(HEADER_CAPACITY);
        let policy = match keep {
            Keep::Never => const { HeaderValue::from_static("no-store") },
            Keep::Revalidate => const { HeaderValue::from_static("no-cache") },
            Keep::Forever => {
                const { HeaderValue::from_static("public, max-age=31536000, immutable") }
            }
        };
        headers.insert(CACHE_CONTROL, policy);
        headers.insert(ETAG, self.etag.clone());
        headers.insert(VARY, const { HeaderValue::from_static("accept-encoding") });

        let mut response = Response::new(Body::empty());
        if self.is_held(request) {
            *response.status_mut() = StatusCode::NOT_MODIFIED;
        } else {
            let (encoding, body) = self.encoded_for(request).await;
            headers.insert(CONTENT_TYPE, self.content_type.clone());
            if let Some(encoding) = encoding {
                headers.insert(CONTENT_ENCODING, HeaderValue::from_static(encoding));
            }
            *response.body_mut() = body.into();
        }
        *response.headers_mut() = headers;
        response
    }

    fn is_held(&self, request: &HeaderMap) -> bool {
        let held = request.get(IF_NONE_MATCH).and_then(|tags| tags.to_str().ok());
        held.is_some_and(|tags| {
            let own = &self.etag.as_bytes()[2..];
            tags.split(',').any(|tag| tag.trim().trim_start_matches("W/").as_bytes() == own)
        })
    }

    async fn encoded_for(&self, request: &HeaderMap) -> (Option<&'static str>, Bytes) {
        let offered = request
            .get(ACCEPT_ENCODING)
            .and_then(|list| list.to_str().ok())
            .filter(|_| self.compressible);
        let (name, cell, compress): (_, _, Compress) = match offered {
            Some(list) if accepts(list, "br") => ("br", &self.brotli, brotli),
            Some(list) if accepts(list, "gzip") => ("gzip", &self.gzip, gzip),
            _ => {
                #[cfg(target_os = "linux")]
                self.demand_for_plain.note_send(&self.plain);
                return (None, self.plain.clone());
            }
        };
        let compressed = cell.get_or_try_init(async || {
            let plain = self.plain.clone();
            tokio::task::spawn_blocking(move || compress(&plain)).await?.map(Bytes::from)
        });
        compressed
            .await
            .map_or_else(|_| (None, self.plain.clone()), |body| (Some(name), body.clone()))
    }
}

fn accepts(list: &str, encoding: &str) -> bool {
    list.split(',').any(|offer| {
        let (name, weight) = offer.split_once(';').unwrap_or((offer, ""));
        let is_ruled_out = weight
            .trim()
            .strip_prefix("q=")
            .is_some_and(|q| q.bytes().all(|b| b == b'0' || b == b'.'));
        name.trim().eq_ignore_ascii_case(encoding) && !is_ruled_out
    })
}

type Compress = fn(&[u8]) -> std::io::Result<Vec<u8>>;

fn brotli(plain: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut writer = brotli::CompressorWriter::new(Vec::new(), 1 << 14, 5, 19);
    writer.write_all(plain)?;
    Ok(writer.into_inner())
}

fn gzip(plain: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut writer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::new(5));
    writer.write_all(plain)?;
    writer.finish()
}

#[cfg(test)]
mod tests {
    use super::accepts;

    #[test]
    fn an_encoding_with_no_weight_is_not_offered() {
        assert!(accepts("gzip, deflate, br;q=0.5", "br"));
        assert!(!accepts("gzip, br;q=0.0", "br"));
        assert!(!accepts("zebra", "br"));
    }
}
