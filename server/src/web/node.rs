//! The listener to which other nodes pass the sockets of this one's rooms. It has no other route, and
//! lets in nobody whom the listener that they came by would not.

use std::sync::Arc;

use api::{Backend, Caller, Listener, PublicReader, Refusal, Via};
use axum::extract::{Request, State};
use terms::Keyword;

use super::{
    Address, Proxy, Service,
    dashboard::bearer,
    reply::{Refused, Reply},
    routes::Routes,
    sockets::{self, Verdict},
};

type Doors = (Arc<dyn Backend>, Arc<dyn PublicReader>);

pub fn node(backend: Arc<dyn Backend>, reader: Arc<dyn PublicReader>) -> Service {
    Routes::new()
        .get(sockets::SOCKET_PATH, socket)
        .with_state((backend, reader), |router| {
            router.fallback(async || Refused(Refusal::not_found("page")))
        })
        .serve_at(Address::default(), Arc::new(|| 0))
        .behind(Proxy::anyone())
}

async fn socket(State((backend, reader)): State<Doors>, request: Request) -> Reply {
    let (request, _) = request.into_parts();
    let listener =
        request.headers.get(sockets::LISTENER).and_then(|it| Listener::from_key(it.to_str().ok()?));
    let verdict = match listener {
        Some(listener) => {
            let (token, address) = (bearer(&request.headers), sockets::sender(&request)?);
            let caller = Caller { token, listener, via: Via::Api, address };
            Verdict::on_member(&*backend, caller, &request).await
        }
        None => Verdict::on_visitor(&*reader, &request).await,
    };
    sockets::answer(request, verdict.without_relay())
}
