//! The adapters for writes: the JSON API, hosts' reports and the pages' server functions.
//!
//! Each identifies the caller before a byte of the body is read.

use std::{sync::Arc, time::Duration};

use api::{
    Caller, Code, HostReport, Refusal, RefusalBody, Via,
    commands::{Command, CommandName, Outcome},
    limits::{BODY_BYTES, LARGE_BODY_BYTES, PLAYERS_LARGE_BODY_BYTES, REPORT_BYTES},
};
use app::writes::{
    CreateFirstAdmin, Register, RunCommand, SignIn, SignOut, UseResetLink, WriteRequest,
};
use axum::{
    Json,
    body::Body,
    extract::{Request, State},
    response::IntoResponse,
};
use bytes::Bytes;
use http::{
    HeaderMap, StatusCode,
    header::{ACCEPT, ORIGIN},
};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use leptos::{prelude::provide_context, server_fn::ServerFn};
use terms::Keyword;

use super::{
    Dashboard, Site,
    caller::{self, Asking},
};
use crate::web::{Origin, reply::Reply, routes::Routes};

const BODY_WITHIN: Duration = Duration::from_secs(10);

/// An allowlist: a server function that is not named here is not mounted.
pub fn for_everyone(routes: Routes<Arc<Dashboard>>) -> Routes<Arc<Dashboard>> {
    routes
        .post("/api/v1/commands", command)
        .post(RunCommand::PATH, signed_in_function)
        .post(SignOut::PATH, signed_in_function)
        .post(SignIn::PATH, open_function)
        .post(Register::PATH, open_function)
        .post(UseResetLink::PATH, open_function)
}

pub fn for_staff(routes: Routes<Arc<Dashboard>>) -> Routes<Arc<Dashboard>> {
    routes.post("/api/v1/reports", report).post(CreateFirstAdmin::PATH, open_function)
}

/// Give a command
///
/// An answer means that the change is stored. Repeating a command with the same `idempotency_key`
/// within the retention gives the first answer again, and changes nothing.
#[utoipa::path(post, path = "/api/v1/commands", request_body = Command, responses(
    (status = 200, description = "Carried out and stored", body = Outcome),
    (status = "default", description = "Refused", body = RefusalBody),
))]
pub async fn command(
    State(site): Site,
    Asking(caller): Asking,
    request: Request,
) -> Reply<Json<Outcome>> {
    let (request, body) = request.into_parts();
    // A cookie would let another site write on a signed-in admin's behalf.
    let caller = Caller { token: caller::bearer(&request.headers), ..caller };
    check_origin(&site, &caller, &request.headers, &site.allowed_origins).await?;
    let most = admit(&site, &caller).await?;
    Ok(Json(site.backend.execute(&caller, &read(body, most).await?).await?))
}

/// Report a host's health
///
/// It takes the token that `add_host` gave, and no other. The body is at most 4 KB.
#[utoipa::path(post, path = "/api/v1/reports", request_body = HostReport, responses(
    (status = 204, description = "Stored"),
    (status = "default", description = "Refused", body = RefusalBody),
))]
pub async fn report(
    State(site): Site,
    Asking(caller): Asking,
    request: Request,
) -> Reply<StatusCode> {
    let (request, body) = request.into_parts();
    let caller = Caller { token: caller::bearer(&request.headers), ..caller };
    site.backend.admit_reporter(&caller).await?;
    site.backend.report(&caller, &read(body, REPORT_BYTES).await?).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn signed_in_function(State(site): Site, Asking(caller): Asking, request: Request) -> Reply {
    let caller = Caller { via: Via::Page, ..caller };
    check_origin(&site, &caller, request.headers(), &[]).await?;
    let most = admit(&site, &caller).await?;
    call(&site, caller, request, most).await
}

async fn open_function(State(site): Site, Asking(caller): Asking, request: Request) -> Reply {
    let caller = Caller { token: None, via: Via::Page, ..caller };
    check_origin(&site, &caller, request.headers(), &[]).await?;
    call(&site, caller, request, BODY_BYTES).await
}

/// Returns how large a body they may send.
async fn admit(site: &Dashboard, caller: &Caller) -> Result<usize, Refusal> {
    let role = site.backend.admit_writer(caller).await?;
    Ok(if role.is_staff() { LARGE_BODY_BYTES } else { PLAYERS_LARGE_BODY_BYTES })
}

async fn call(site: &Dashboard, caller: Caller, request: Request, most: usize) -> Reply {
    let (mut request, body) = request.into_parts();
    let body = Body::from(read(body, most).await?);
    // Leptos would answer a request that accepts HTML with a redirect, its error in the URL.
    request.headers.remove(ACCEPT);
    let cookie = caller::blank_cookie(&site.renderer.address, &request.headers);
    let context = WriteRequest { backend: site.backend.clone(), caller, cookie };
    let provide = move || provide_context(context.clone());
    Ok(leptos_axum::handle_server_fns_with_context(provide, Request::from_parts(request, body))
        .await
        .into_response())
}

pub(super) async fn check_origin(
    site: &Dashboard,
    caller: &Caller,
    headers: &HeaderMap,
    others: &[Origin],
) -> Result<(), Refusal> {
    let fetched_from = headers.get("sec-fetch-site");
    let is_allowed = match headers.get(ORIGIN).map(|origin| origin.to_str().unwrap_or_default()) {
        // The browser's own word, which also holds behind a proxy that rewrites `Host`.
        _ if fetched_from.is_some_and(|site| site == "same-origin") => true,
        Some(origin) => {
            site.renderer.address.is_own(origin, headers)
                || others.iter().any(|other| other.0 == origin)
        }
        None => fetched_from.is_none_or(|site| site == "none"),
    };
    if is_allowed {
        return Ok(());
    }
    let message = "This request came from another site. List that site with --allow-origin, or set --public-url.";
    Err(site.backend.deny(caller, Refusal::new(Code::CrossOrigin, message)).await)
}

/// Any other large body is refused for its size, before its form is looked at.
fn may_be_large(body: &[u8]) -> bool {
    str::from_utf8(body)
        .is_ok_and(|text| CommandName::LARGE.iter().any(|it| text.contains(it.key())))
}

pub(super) async fn read(body: Body, most: usize) -> Result<Bytes, Refusal> {
    let too_large =
        |most| Refusal::new(Code::TooLarge, format!("A request's body is at most {most} bytes."));
    match tokio::time::timeout(BODY_WITHIN, Limited::new(body, most).collect()).await {
        Ok(Ok(collected)) => Some(collected.to_bytes())
            .filter(|body| body.len() <= BODY_BYTES || may_be_large(body))
            .ok_or_else(|| too_large(BODY_BYTES)),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large(most)),
        Ok(Err(_)) => Err(Refusal::new(
            Code::InvalidRequest,
            "The request's body was cut short. Send it again.",
        )),
        Err(_) => Err(Refusal::new(
            Code::TimedOut,
            format!("A request's body must arrive within {} s.", BODY_WITHIN.as_secs()),
        )),
    }
}
