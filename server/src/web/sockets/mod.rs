//! Turns a request into a WebSocket, and hands that to a room.
//!
//! A browser cannot read why an upgrade was refused, so a refusal is told as a close code instead.

mod link;

use api::{Admission, Code, Link, Refusal};
use axum::{
    body::Body,
    response::{IntoResponse, Response},
};
use http::{
    HeaderValue, StatusCode,
    header::{CONNECTION, SEC_WEBSOCKET_ACCEPT, SEC_WEBSOCKET_KEY, SEC_WEBSOCKET_VERSION, UPGRADE},
    request::Parts,
};
use hyper::upgrade::OnUpgrade;
use link::SocketLink;
pub use link::open_sockets;
use tokio::sync::SemaphorePermit;
use wire::room::Farewell;

use super::{assets, guards, reply::Reply};

pub const SOCKET_PATH: &str = "/runs/{id}/socket";
pub const REPLAY_PATH: &str = "/runs/{id}/replay";

/// `place` is held for as long as the socket is open.
pub fn answer(
    mut request: Parts,
    admission: Result<Admission, Refusal>,
    place: Option<SemaphorePermit<'static>>,
) -> Reply {
    let (Some(accept), Some(upgrade)) =
        (accept_key(&request), request.extensions.remove::<OnUpgrade>())
    else {
        let message =
            "This address takes only a WebSocket. A proxy must pass on Upgrade and Connection.";
        return Err(admission.err().unwrap_or(Refusal::new(Code::InvalidRequest, message)).into());
    };
    // A script names no build, and keeps to the frames as they are documented.
    let is_outdated =
        guards::parameters(&request.uri).get("build").is_some_and(|it| it != assets::BUILD);
    let admission = admission.map_err(|refusal| farewell(refusal.code));
    let admission = if is_outdated { Err(Farewell::Reload) } else { admission };
    tokio::spawn(async move {
        // Whoever hangs up halfway is no error.
        let Some(mut link) = upgrade.await.ok().and_then(|it| SocketLink::of(it, place)) else {
            return;
        };
        match admission {
            Ok(admit) => admit(Box::new(link)),
            Err(farewell) => link.close(farewell),
        }
    });
    let headers = [
        (CONNECTION, HeaderValue::from_static("upgrade")),
        (UPGRADE, HeaderValue::from_static("websocket")),
        (SEC_WEBSOCKET_ACCEPT, accept),
    ];
    Ok::<Response, _>((StatusCode::SWITCHING_PROTOCOLS, headers, Body::empty()).into_response())
}

fn accept_key(request: &Parts) -> Option<HeaderValue> {
    let header = |name| request.headers.get(name).map(HeaderValue::as_bytes);
    let is_asked_for = header(UPGRADE)?.eq_ignore_ascii_case(b"websocket")
        && header(SEC_WEBSOCKET_VERSION)? == b"13";
    let key = header(SEC_WEBSOCKET_KEY).filter(|_| is_asked_for)?;
    tungstenite::handshake::derive_accept_key(key).try_into().ok()
}

fn farewell(code: Code) -> Farewell {
    match code {
        Code::Unauthenticated => Farewell::SignedOut,
        Code::WrongState => Farewell::Ended,
        Code::LimitReached => Farewell::Busy,
        code if code.is_passing() => Farewell::Unavailable,
        _ => Farewell::NotFound,
    }
}
