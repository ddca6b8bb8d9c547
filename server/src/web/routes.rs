//! A router that knows its own routes, so that a test can call every one of them.

use std::net::IpAddr;

use axum::{
    Router,
    body::Body,
    handler::Handler,
    response::Response,
    routing::{get, options, post},
};
use http::{Method, Request, Uri};
use tower::ServiceExt;

use super::{Address, Count, Proxy, guards::Peer, proxies};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub method: Method,
    pub path: String,
}

/// The only way in which a route is mounted.
pub(super) struct Routes<S = ()> {
    router: Router<S>,
    list: Vec<Route>,
}

impl<S: Clone + Send + Sync + 'static> Routes<S> {
    pub fn new() -> Self {
        Self { router: Router::new(), list: Vec::new() }
    }

    pub fn get<T: 'static>(mut self, path: &str, handler: impl Handler<T, S>) -> Self {
        self.list.push(Route { method: Method::GET, path: path.to_owned() });
        Self { router: self.router.route(path, get(handler)), ..self }
    }

    pub fn get_each<T: 'static>(self, paths: &[&str], handler: impl Handler<T, S>) -> Self {
        paths.iter().fold(self, |routes, path| routes.get(path, handler.clone()))
    }

    pub fn post<T: 'static>(mut self, path: &str, handler: impl Handler<T, S>) -> Self {
        self.list.push(Route { method: Method::POST, path: path.to_owned() });
        Self { router: self.router.route(path, post(handler)), ..self }
    }

    pub fn options<T: 'static>(mut self, path: &str, handler: impl Handler<T, S>) -> Self {
        self.list.push(Route { method: Method::OPTIONS, path: path.to_owned() });
        Self { router: self.router.route(path, options(handler)), ..self }
    }

    pub fn merge(mut self, other: Routes) -> Self {
        self.list.extend(other.list);
        Self { router: self.router.merge(other.router.with_state(())), ..self }
    }

    /// `finish` adds fallbacks and layers.
    pub fn with_state(self, state: S, finish: impl FnOnce(Router<S>) -> Router<S>) -> Routes {
        Routes { router: finish(self.router).with_state(state), list: self.list }
    }
}

impl Routes {
    pub fn nest(mut self, prefix: &str, inner: Self) -> Self {
        self.list.extend(
            inner
                .list
                .into_iter()
                .map(|route| Route { path: format!("{prefix}{}", route.path), ..route }),
        );
        Self { router: self.router.nest_service(prefix, inner.router), ..self }
    }

    pub fn serve_at(self, address: Address, visitors: Count) -> Service {
        Service {
            router: self.router,
            routes: self.list,
            base: address.base,
            proxies: Vec::new(),
            visitors,
        }
    }
}

/// All that one listener answers.
pub struct Service {
    router: Router,
    routes: Vec<Route>,
    base: String,
    proxies: Vec<Proxy>,
    visitors: Count,
}

impl Service {
    pub fn routes(&self) -> &[Route] {
        &self.routes
    }

    /// Believes these proxies about where a request came from.
    #[must_use]
    pub fn behind(self, proxies: Vec<Proxy>) -> Self {
        Self { proxies, ..self }
    }

    /// The visitors' pages that are following the realm here.
    pub fn visitors(&self) -> Count {
        self.visitors.clone()
    }

    pub(super) async fn answer(&self, peer: IpAddr, mut request: Request<Body>) -> Response {
        let sender = if self.proxies.is_empty() {
            peer
        } else {
            proxies::sender(peer, request.headers(), &self.proxies)
        };
        request.extensions_mut().insert(Peer(sender));
        if let Some(uri) = self.without_base(request.uri()) {
            *request.uri_mut() = uri;
        }
        let Ok(response) = self.router.clone().oneshot(request).await;
        response
    }

    /// Some proxies strip the base path and some pass it on; both work.
    fn without_base(&self, uri: &Uri) -> Option<Uri> {
        let rest = uri
            .path_and_query()
            .filter(|_| !self.base.is_empty())?
            .as_str()
            .strip_prefix(&self.base)?;
        match rest.chars().next() {
            Some('/') => rest.parse().ok(),
            None | Some('?') => format!("/{rest}").parse().ok(),
            Some(_) => None,
        }
    }
}
