//! Reads who a request says it is from. Whether that is true is for the backend to find out.

use std::sync::Arc;

use api::{Caller, Refusal, Secret, Via};
use axum::extract::FromRequestParts;
use cookie::{Cookie, SameSite, time::Duration};
use http::{
    HeaderMap,
    header::{AUTHORIZATION, COOKIE, HOST},
    request::Parts,
};

use super::Dashboard;
use crate::web::{Address, guards::Peer, reply::Refused};

const COOKIE_LASTS: Duration = Duration::days(30);

/// A request's caller, by bearer token or else by cookie.
pub struct Asking(pub Caller);

impl FromRequestParts<Arc<Dashboard>> for Asking {
    type Rejection = Refused;

    async fn from_request_parts(
        request: &mut Parts,
        site: &Arc<Dashboard>,
    ) -> Result<Self, Refused> {
        let Peer(address) = *request.extensions.get().ok_or_else(Refusal::internal)?;
        let token = bearer(&request.headers).or_else(|| sign_in(&request.headers));
        Ok(Self(Caller { token, listener: site.listener, via: Via::Api, address }))
    }
}

pub fn bearer(headers: &HeaderMap) -> Option<Secret> {
    let (scheme, token) = headers.get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| Secret::new(token.trim()))
}

fn sign_in(headers: &HeaderMap) -> Option<Secret> {
    let name = cookie_name(headers);
    let lines =
        headers.get_all(COOKIE).into_iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
    let mut cookies = lines.flat_map(Cookie::split_parse).flatten();
    cookies.find(|cookie| cookie.name() == name).map(|cookie| Secret::new(cookie.value()))
}

/// The sign-in cookie, with no value yet. It is `Lax` so that a link to the dashboard opens signed
/// in; writes are POSTs, which that still keeps to this site.
pub fn blank_cookie(address: &Address, headers: &HeaderMap) -> Cookie<'static> {
    Cookie::build((cookie_name(headers), ""))
        .path(if address.base.is_empty() { "/".to_owned() } else { address.base.clone() })
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(address.is_secure(headers))
        .max_age(COOKIE_LASTS)
        .build()
}

/// Browsers share cookies across ports, so two realms on one machine need different names.
fn cookie_name(headers: &HeaderMap) -> String {
    let host = headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
    match host.rsplit_once(':').and_then(|(_, port)| port.parse::<u16>().ok()) {
        Some(port) => format!("emberwake_{port}"),
        None => "emberwake".to_owned(),
    }
}
