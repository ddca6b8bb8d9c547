//! The listeners and what they serve.

mod assets;
mod cache;
mod dashboard;
mod guards;
mod listener;
mod manifest;
mod node;
mod pages;
mod prepared;
mod preview;
mod proxies;
mod reply;
mod routes;
#[cfg(target_os = "linux")]
mod sendfile;
mod site;
mod sockets;
mod visitor;

use std::sync::Arc;

use api::{Backend, Listener, PublicReader};
pub(crate) use cache::Renditions;
pub use listener::{Listening, bind};
pub use node::node;
pub(crate) use prepared::content_hash;
pub use proxies::Proxy;
pub use routes::{Route, Service};
use sim::Content;
pub use site::{Address, Origin};
pub use sockets::open_sockets;
use tokio_util::sync::CancellationToken;
use visitor::Place;

/// Half of the main listener's connections, so that visitors there cannot shut its owner out.
const MOST_PREVIEW_STREAMS: usize = 512;

/// Says how many of something there are now.
pub type Count = Arc<dyn Fn() -> usize + Send + Sync>;

/// What every listener is set up with.
#[derive(Clone)]
pub struct Setup {
    pub content: Arc<Content>,
    /// Other sites whose scripts may call the JSON API.
    pub allowed_origins: Vec<Origin>,
    /// The names by which `/mcp` may be reached, besides loopback's.
    pub mcp_hosts: Vec<String>,
    pub most_visitor_streams: usize,
    /// Cancelled when the server stops, which ends every stream.
    pub closing: CancellationToken,
}

/// The visitor listener. It is given no backend, so it has nothing to write or peek with.
pub fn visitor(reader: Arc<dyn PublicReader>, address: Address, setup: &Setup) -> Service {
    let (routes, visitors) = visitor::routes(reader, address.clone(), setup, Place::OwnListener);
    routes.serve_at(address, visitors)
}

/// The main listener, with the visitor edition under `/visitor`.
pub fn main(
    backend: Arc<dyn Backend>,
    reader: Arc<dyn PublicReader>,
    address: Address,
    visitor_url: String,
    setup: &Setup,
) -> Service {
    with_sign_ins(Listener::Main, backend, reader, address, Some(visitor_url), setup)
}

/// The play listener: the players' pages and no staff's, with the visitor edition under `/visitor`.
pub fn play(
    backend: Arc<dyn Backend>,
    reader: Arc<dyn PublicReader>,
    address: Address,
    setup: &Setup,
) -> Service {
    with_sign_ins(Listener::Play, backend, reader, address, None, setup)
}

fn with_sign_ins(
    listener: Listener,
    backend: Arc<dyn Backend>,
    reader: Arc<dyn PublicReader>,
    address: Address,
    visitor_url: Option<String>,
    setup: &Setup,
) -> Service {
    let most_visitor_streams = setup.most_visitor_streams.min(MOST_PREVIEW_STREAMS);
    let nested = Setup { most_visitor_streams, ..setup.clone() };
    let place = visitor_url.clone().map_or(Place::BesidePlay, |visitor_url| Place::Preview {
        dashboard_url: address.base.clone(),
        visitor_url,
    });
    let (preview, visitors) =
        visitor::routes(reader.clone(), address.nested("/visitor"), &nested, place);
    dashboard::routes(listener, backend, reader, address.clone(), visitor_url, setup)
        .nest("/visitor", preview)
        .serve_at(address, visitors)
}
