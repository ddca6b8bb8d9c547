//! Stored blobs: a format version, then the value.
//!
//! JSON lets a type gain defaulted fields with no new version. Long lists use postcard, which is
//! ten times smaller but needs a new version for any change but an added enum variant.

use serde::{Serialize, de::DeserializeOwned};

use super::{Result, StoreError};

const FORMAT: u8 = 1;

pub fn to_json(value: &impl Serialize) -> Vec<u8> {
    let mut blob = vec![FORMAT];
    serde_json::to_writer(&mut blob, value)
        .expect("stored types have text keys and cannot fail to serialise");
    blob
}

pub fn from_json<T: DeserializeOwned>(blob: &[u8]) -> Result<T> {
    serde_json::from_slice(body(blob)?).map_err(unreadable::<T>)
}

pub fn to_postcard(value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, vec![FORMAT])
        .expect("stored lists know their length and cannot fail to serialise")
}

pub fn from_postcard<T: DeserializeOwned>(blob: &[u8]) -> Result<T> {
    postcard::from_bytes(body(blob)?).map_err(unreadable::<T>)
}

fn body(blob: &[u8]) -> Result<&[u8]> {
    match blob.split_first() {
        Some((&FORMAT, body)) => Ok(body),
        Some((&format, _)) if format > FORMAT => Err(StoreError::Newer),
        _ => Err(StoreError::Unreadable("a record has no format version".to_owned())),
    }
}

fn unreadable<T>(error: impl std::fmt::Display) -> StoreError {
    StoreError::Unreadable(format!("{}: {error}", std::any::type_name::<T>()))
}
