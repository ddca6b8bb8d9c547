//! A run's socket and its replay, for someone who has signed in.

use api::Via;
use axum::extract::{Request, State};
use http::{HeaderMap, Uri};

use super::{Site, caller::Asking, writes::check_origin};
use crate::web::{
    guards,
    prepared::{BINARY, Keep, Prepared},
    reply::Reply,
    sockets::{self, Verdict},
};

pub async fn socket(State(site): Site, Asking(caller): Asking, request: Request) -> Reply {
    let (request, _) = request.into_parts();
    // A browser sends its cookies with a socket that any site opens.
    check_origin(&site, &api::Caller { via: Via::Page, ..caller.clone() }, &request.headers, &[])
        .await?;
    let verdict = Verdict::on_member(&*site.backend, caller, &request).await;
    sockets::answer(request, verdict)
}

pub async fn replay(
    State(site): Site,
    Asking(caller): Asking,
    uri: Uri,
    headers: HeaderMap,
) -> Reply {
    let attempt = guards::parameters(&uri).number("attempt")?;
    let file = site.backend.replay(&caller, guards::run_id(&uri)?, attempt).await?;
    Ok(Prepared::new(BINARY, file).respond(&headers, Keep::Never).await)
}
