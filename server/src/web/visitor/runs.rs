//! A public run's socket and its replay.

use api::{Revision, Topic};
use axum::extract::{Request, State};
use http::{HeaderMap, Uri};

use super::Site;
use crate::web::{
    guards,
    prepared::{BINARY, Keep, Prepared},
    reply::Reply,
    sockets::{self, Verdict},
};

pub async fn socket(State(site): Site, request: Request) -> Reply {
    let (request, _) = request.into_parts();
    let judge = async { Ok(Verdict::on_visitor(&*site.reader, &request).await) };
    let verdict = site.workshop.run(judge).await.unwrap_or_else(Verdict::from);
    sockets::answer(request, verdict)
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
