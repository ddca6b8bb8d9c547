//! The envelope of everything that is saved or sent: a format byte, then postcard.

use serde::{Serialize, de::DeserializeOwned};
use sha2::{Digest, Sha256};

/// Raise this with any change to a rule or to what is saved. The golden digests show when.
const FORMAT: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RestoreError {
    #[error("That was saved under other rules.")]
    OtherRules,
    #[error("That was saved with other content.")]
    OtherContent,
    #[error("That is cut short or damaged.")]
    Damaged,
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, vec![FORMAT]).expect("plain data always encodes")
}

/// Bytes left over are a fault: without that, a longer record would pass for its own first part.
pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, RestoreError> {
    let (value, rest) = decode_first(bytes)?;
    rest.is_empty().then_some(value).ok_or(RestoreError::Damaged)
}

fn decode_first<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, &[u8]), RestoreError> {
    match bytes.split_first() {
        Some((&FORMAT, rest)) => postcard::take_from_bytes(rest).map_err(|_| RestoreError::Damaged),
        Some(_) => Err(RestoreError::OtherRules),
        None => Err(RestoreError::Damaged),
    }
}

pub(crate) fn digest(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// Encodes `value` with the name of its content, and ends with a checksum.
pub(crate) fn seal(content: &str, value: &impl Serialize) -> Vec<u8> {
    let mut bytes = encode(&(content, value));
    bytes.extend(Sha256::digest(&bytes));
    bytes
}

/// The rules trust their own state's indices, so nothing is read until its checksum holds.
pub(crate) fn unseal<T: DeserializeOwned>(content: &str, bytes: &[u8]) -> Result<T, RestoreError> {
    let (sealed, checksum) = bytes.split_last_chunk::<32>().ok_or(RestoreError::Damaged)?;
    if Sha256::digest(sealed)[..] != *checksum {
        return Err(RestoreError::Damaged);
    }
    if decode_first::<String>(sealed)?.0 != content {
        return Err(RestoreError::OtherContent);
    }
    decode::<(String, T)>(sealed).map(|(_, value)| value)
}
