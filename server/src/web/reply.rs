//! Turning answers into responses.

use std::convert::Infallible;

use api::{Code, PublicReader, Refusal, RefusalBody};
use axum::{
    Json,
    body::Body,
    response::{IntoResponse, Response},
};
use bytes::Bytes;
use futures_util::{Stream, StreamExt};
use http::{
    HeaderName, HeaderValue, StatusCode,
    header::{CACHE_CONTROL, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE},
};

pub type Reply<T = Response> = Result<T, Refused>;

pub struct Refused(pub Refusal);

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Self {
        Self(refusal)
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        let code = self.0.code;
        let mut response = (status(code), Json(RefusalBody { error: self.0 })).into_response();
        let hint = match code {
            Code::Unauthenticated => Some((WWW_AUTHENTICATE, "Bearer")),
            Code::RateLimited | Code::Busy | Code::Unavailable => Some((RETRY_AFTER, "6")),
            _ => None,
        };
        response
            .headers_mut()
            .extend(hint.map(|(name, value)| (name, HeaderValue::from_static(value))));
        response
    }
}

pub fn status(code: Code) -> StatusCode {
    StatusCode::from_u16(code.status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
}

pub fn readiness(reader: &dyn PublicReader) -> Reply<&'static str> {
    reader.readiness()?;
    Ok("ok\n")
}

pub fn event_stream(events: impl Stream<Item = Bytes> + Send + 'static) -> Response {
    let headers = [
        (CONTENT_TYPE, "text/event-stream"),
        (CACHE_CONTROL, "no-store, no-transform"),
        // Or nginx would hold events back until its buffer fills.
        (HeaderName::from_static("x-accel-buffering"), "no"),
    ];
    (headers, Body::from_stream(events.map(Ok::<_, Infallible>))).into_response()
}
