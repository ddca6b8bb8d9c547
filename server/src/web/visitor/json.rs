//! The JSON routes and the event stream, as visitors get them.

use api::{FeedQuery, HistoryQuery, Paging, Refusal, ResidentQuery};
use axum::extract::{Request, State};
use http::{HeaderMap, Uri};
use serde::Serialize;
use terms::ResidentId;

use super::{Site, Visitors};
use crate::web::{
    guards,
    prepared::{JSON, Keep, Prepared},
    reply::{self, Reply},
};

/// A request with its query normalised: the key under which its answer is cached.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Question {
    Residents(ResidentQuery, Paging<String>),
    Resident(ResidentId),
    Feed(FeedQuery, Paging),
    Operations(HistoryQuery),
}

pub async fn page(State(site): Site, uri: Uri, headers: HeaderMap) -> Reply {
    let frame = site.hub.frame(&guards::topic_at(&uri)?).await?;
    let json = frame
        .renditions
        .get_or_make(None, (), async || Ok(Prepared::new(JSON, frame.live_json())))
        .await?;
    Ok(json.respond(&headers, Keep::Revalidate).await)
}

pub async fn stream(State(site): Site, uri: Uri, headers: HeaderMap) -> Reply {
    Ok(reply::event_stream(
        site.hub.follow(guards::topic_at(&uri)?, guards::stream_cursor(&uri, &headers)).await?,
    ))
}

pub async fn residents(State(site): Site, request: Request) -> Reply {
    let (request, _) = request.into_parts();
    let given = guards::parameters(&request.uri);
    answer(
        &site,
        Question::Residents(ResidentQuery::read(&given)?, Paging::read(&given)?),
        &request.headers,
    )
    .await
}

pub async fn resident(State(site): Site, uri: Uri, headers: HeaderMap) -> Reply {
    answer(&site, Question::Resident(guards::resident_id(&uri)?), &headers).await
}

pub async fn feed(State(site): Site, uri: Uri, headers: HeaderMap) -> Reply {
    let given = guards::parameters(&uri);
    answer(&site, Question::Feed(FeedQuery::read(&given)?, Paging::read(&given)?), &headers).await
}

pub async fn operations(State(site): Site, uri: Uri, headers: HeaderMap) -> Reply {
    answer(&site, Question::Operations(HistoryQuery::read(&guards::parameters(&uri))?), &headers)
        .await
}

async fn answer(site: &Visitors, question: Question, headers: &HeaderMap) -> Reply {
    let ask = || {
        site.workshop.run(async {
            match &question {
                Question::Residents(query, paging) => {
                    encode(&site.reader.residents(query, paging)?)
                }
                Question::Resident(id) => encode(&site.reader.resident(*id).await?),
                Question::Feed(query, paging) => encode(&site.reader.feed(query, *paging).await?),
                Question::Operations(history) => encode(&site.reader.operations(history).await?),
            }
        })
    };
    let answer = site.answers.get_or_make(question.clone(), site.reader.revision(), ask).await?;
    Ok(answer.respond(headers, Keep::Revalidate).await)
}

fn encode(view: &impl Serialize) -> Result<Prepared, Refusal> {
    Ok(Prepared::new(JSON, serde_json::to_vec(view).map_err(|_| Refusal::internal())?))
}
