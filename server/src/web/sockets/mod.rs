//! Turns a request into a WebSocket, and hands that to a room.
//!
//! A browser cannot read why an upgrade was refused, so a refusal is told as a close code instead.

mod link;
mod relay;

use api::{Admission, Backend, Caller, Code, Link, PublicReader, Refusal};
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
pub use relay::LISTENER;
use relay::Relay;
use terms::Keyword;
use tokio::sync::{Semaphore, SemaphorePermit};
use wire::room::Farewell;

use super::{
    assets,
    guards::{self, Peer},
    reply::Reply,
};

pub const SOCKET_PATH: &str = "/runs/{id}/socket";
pub const REPLAY_PATH: &str = "/runs/{id}/replay";

/// For all listeners together, since the rooms' threads serve them all.
static WATCHERS: Semaphore = Semaphore::const_new(1_024);

/// What a request for a socket came to.
pub struct Verdict {
    admission: Result<Admission, Refusal>,
    caller: Option<Caller>,
    /// Held for as long as the socket is open.
    place: Option<SemaphorePermit<'static>>,
}

impl Verdict {
    pub async fn on_member(backend: &dyn Backend, caller: Caller, request: &Parts) -> Self {
        let admission = async {
            let seat = guards::parameters(&request.uri).number("seat")?;
            backend.enter_room(&caller, guards::run_id(&request.uri)?, seat).await
        };
        Self { admission: admission.await, caller: Some(caller), place: None }
    }

    pub async fn on_visitor(reader: &dyn PublicReader, request: &Parts) -> Self {
        let place = WATCHERS.try_acquire().ok();
        let admission = async {
            let run = guards::run_id(&request.uri)?;
            place
                .as_ref()
                .ok_or_else(|| Refusal::new(Code::LimitReached, Farewell::Busy.label()))?;
            reader.watch_room(run, sender(request)?).await
        };
        Self { admission: admission.await, caller: None, place }
    }

    /// For a socket that has been passed on once, and must not go round in a circle.
    pub fn without_relay(self) -> Self {
        let here = |admission: Admission| Admission::Here(Box::new(|link| admission.enter(link)));
        Self { admission: self.admission.map(here), ..self }
    }
}

impl From<Refusal> for Verdict {
    fn from(refusal: Refusal) -> Self {
        Self { admission: Err(refusal), caller: None, place: None }
    }
}

pub fn sender(request: &Parts) -> Result<std::net::IpAddr, Refusal> {
    request.extensions.get().map(|&Peer(address)| address).ok_or_else(Refusal::internal)
}

pub fn answer(mut request: Parts, Verdict { admission, caller, place }: Verdict) -> Reply {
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
    let relay = match &admission {
        Ok(Admission::Elsewhere(node)) => {
            Some(Relay::to(node.clone(), &request, caller.as_ref(), sender(&request)?))
        }
        _ => None,
    };
    tokio::spawn(async move {
        // Whoever hangs up halfway is no error.
        let Ok(socket) = upgrade.await else { return };
        if let Some(relay) = relay
            && let Some(node) = relay.open().await
        {
            return relay::splice(socket, node).await;
        }
        let Some(mut link) = SocketLink::of(socket, place) else { return };
        match admission {
            Ok(admission) => admission.enter(Box::new(link)),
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
