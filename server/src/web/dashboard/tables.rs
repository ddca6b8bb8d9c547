//! A table's picture and its replay, for those who sit at it.

use api::TableFile;
use axum::extract::State;
use http::{HeaderMap, Uri};

use super::{Asking, Site};
use crate::web::{
    guards,
    prepared::{Keep, Prepared},
    reply::Reply,
};

pub const PATHS: [&str; 2] = ["/tables/{id}/picture", "/tables/{id}/replay"];

pub async fn file(
    State(site): Site,
    Asking(caller): Asking,
    uri: Uri,
    headers: HeaderMap,
) -> Reply {
    let which =
        if uri.path().ends_with("picture") { TableFile::Picture } else { TableFile::Replay };
    let (kind, bytes) = site.backend.table_file(&caller, guards::table_id(&uri)?, which).await?;
    Ok(Prepared::new(kind, bytes).respond(&headers, Keep::Never).await)
}
