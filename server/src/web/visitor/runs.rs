//! A public run's socket and its replay.

use api::{Code, Refusal, Revision, Topic};
use axum::extract::{Request, State};
use http::{HeaderMap, Uri};
use tokio::sync::Semaphore;
use wire::room::Farewell;

use super::Site;
use crate::web::{
    guards::{self, Peer},
    prepared::{BINARY, Keep, Prepared},
    reply::Reply,
    sockets,
};

/// For all listeners together, since the rooms' threads serve them all.
static WATCHERS: Semaphore = Semaphore::const_new(1_024);

pub async fn socket(State(site): Site, request: Request) -> Reply {
    let (request, _) = request.into_parts();
    let Peer(address) = *request.extensions.get().ok_or_else(Refusal::internal)?;
    let place = WATCHERS.try_acquire().ok();
    let admission = match guards::run_id(&request.uri) {
        Ok(_) if place.is_none() => {
            Err(Refusal::new(Code::LimitReached, terms::Keyword::label(Farewell::Busy)))
        }
        Ok(run) => site.workshop.run(site.reader.watch_room(run, address)).await,
        Err(refusal) => Err(refusal),
    };
    sockets::answer(request, admission, place)
}

pub async fn replay(State(site): Site, uri: Uri, headers: HeaderMap) -> Reply {
    let (run, attempt) = (guards::run_id(&uri)?, guards::parameters(&uri).number("attempt")?);
    // A copy in memory is served only while the run is still on show.
    site.workshop.run(site.reader.page(&Topic::run(run, false))).await?;
    let stamp = Revision { commit: 0, delayed: false, ..site.reader.revision() };
    let read = || {
        site.studio
            .run(async { Ok(Prepared::new(BINARY, site.reader.replay(run, attempt).await?)) })
    };
    Ok(site
        .replays
        .get_or_make((run, attempt), stamp, read)
        .await?
        .respond(&headers, Keep::Revalidate)
        .await)
}
