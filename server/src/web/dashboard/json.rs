//! The JSON routes and the event stream, in the caller's view.
//!
//! The caller is identified before the query is read, so a stranger always gets the same answer.

use api::{
    AuditQuery, Caller, FeedQuery, HistoryQuery, Paging, RefusalBody, ResidentQuery,
    views::{
        AuditEntry, FeedEntry, List, Operations, PublicResident, PublishedStorm, ResidentDetail,
        Settings, Viewer,
    },
};
use axum::{
    Json,
    extract::{FromRequestParts, State},
};
use http::{HeaderMap, Uri, request::Parts};
use std::sync::Arc;

use super::{Dashboard, PageKey, Site, caller::Asking, openapi::PagingParameters};
use crate::web::{
    guards,
    prepared::{JSON, Keep, Prepared},
    reply::{self, Refused, Reply},
};

pub struct SignedIn(Caller, Viewer);

impl FromRequestParts<Arc<Dashboard>> for SignedIn {
    type Rejection = Refused;

    async fn from_request_parts(request: &mut Parts, site: &Arc<Dashboard>) -> Reply<Self> {
        let Asking(caller) = Asking::from_request_parts(request, site).await?;
        let viewer = site.backend.identify(&caller).await?;
        Ok(Self(caller, viewer))
    }
}

pub async fn page(
    State(site): Site,
    SignedIn(caller, viewer): SignedIn,
    uri: Uri,
    headers: HeaderMap,
) -> Reply {
    let frame = site.hub.frame(&PageKey::new(caller, &viewer, guards::topic_at(&uri)?)).await?;
    Ok(Prepared::new(JSON, frame.live_json()).respond(&headers, Keep::Never).await)
}

pub async fn stream(
    State(site): Site,
    SignedIn(caller, viewer): SignedIn,
    uri: Uri,
    headers: HeaderMap,
) -> Reply {
    let key = PageKey::new(caller, &viewer, guards::topic_at(&uri)?);
    Ok(reply::event_stream(site.hub.follow(key, guards::stream_cursor(&uri, &headers)).await?))
}

/// List residents
#[utoipa::path(get, path = "/api/v1/residents", params(ResidentQuery, PagingParameters), responses(
    (status = 200, description = "Those that match", body = List<PublicResident>),
    (status = "default", description = "Refused", body = RefusalBody),
))]
pub async fn residents(
    State(site): Site,
    SignedIn(caller, _): SignedIn,
    uri: Uri,
) -> Reply<Json<List<PublicResident>>> {
    let given = guards::parameters(&uri);
    Ok(Json(
        site.backend
            .residents(&caller, &ResidentQuery::read(&given)?, &Paging::read(&given)?)
            .await?,
    ))
}

/// Read one resident
#[utoipa::path(get, path = "/api/v1/residents/{id}", params(("id" = u32, Path)), responses(
    (status = 200, description = "Staff also get the decision and memories", body = ResidentDetail),
    (status = "default", description = "Refused", body = RefusalBody),
))]
pub async fn resident(
    State(site): Site,
    SignedIn(caller, _): SignedIn,
    uri: Uri,
) -> Reply<Json<ResidentDetail>> {
    Ok(Json(site.backend.resident(&caller, guards::resident_id(&uri)?).await?))
}

/// Read the feed
#[utoipa::path(get, path = "/api/v1/feed", params(FeedQuery, PagingParameters), responses(
    (status = 200, description = "Latest first", body = List<FeedEntry>),
    (status = "default", description = "Refused", body = RefusalBody),
))]
pub async fn feed(
    State(site): Site,
    SignedIn(caller, _): SignedIn,
    uri: Uri,
) -> Reply<Json<List<FeedEntry>>> {
    let given = guards::parameters(&uri);
    Ok(Json(site.backend.feed(&caller, &FeedQuery::read(&given)?, Paging::read(&given)?).await?))
}

/// Read the realm's health
#[utoipa::path(get, path = "/api/v1/operations", params(HistoryQuery), responses(
    (status = 200, description = "Admins also get causes, names, alerts and backups", body = Operations),
    (status = "default", description = "Refused", body = RefusalBody),
))]
pub async fn operations(
    State(site): Site,
    SignedIn(caller, _): SignedIn,
    uri: Uri,
) -> Reply<Json<Operations>> {
    Ok(Json(
        site.backend.operations(&caller, &HistoryQuery::read(&guards::parameters(&uri))?).await?,
    ))
}

/// Read the settings, accounts and tokens
#[utoipa::path(get, path = "/api/v1/settings", responses(
    (status = 200, description = "For admins only", body = Settings),
    (status = "default", description = "Refused", body = RefusalBody),
))]
pub async fn settings(State(site): Site, SignedIn(caller, _): SignedIn) -> Reply<Json<Settings>> {
    Ok(Json(site.backend.settings(&caller).await?))
}

/// Read the Storm's configuration
#[utoipa::path(get, path = "/api/v1/storm", responses(
    (status = 200, description = "For game masters and admins", body = PublishedStorm),
    (status = "default", description = "Refused", body = RefusalBody),
))]
pub async fn storm(
    State(site): Site,
    SignedIn(caller, _): SignedIn,
) -> Reply<Json<PublishedStorm>> {
    Ok(Json(site.backend.storm(&caller).await?))
}

/// Export your own data
#[utoipa::path(get, path = "/api/v1/export", responses(
    (status = 200, description = "The caller's account, characters, runs and whispers, and what residents remember of them", body = Object),
    (status = "default", description = "Refused", body = RefusalBody),
))]
pub async fn export(
    State(site): Site,
    SignedIn(caller, _): SignedIn,
) -> Reply<Json<serde_json::Value>> {
    Ok(Json(site.backend.export(&caller).await?))
}

/// Read the audit log
#[utoipa::path(get, path = "/api/v1/audit", params(AuditQuery, PagingParameters), responses(
    (status = 200, description = "Latest first; for admins only", body = List<AuditEntry>),
    (status = "default", description = "Refused", body = RefusalBody),
))]
pub async fn audit(
    State(site): Site,
    SignedIn(caller, _): SignedIn,
    uri: Uri,
) -> Reply<Json<List<AuditEntry>>> {
    let given = guards::parameters(&uri);
    Ok(Json(site.backend.audit(&caller, &AuditQuery::read(&given)?, Paging::read(&given)?).await?))
}
