//! Tokens and set-up links. They are long and random, so a fast hash is enough to store them.

use api::{Refusal, Secret};
use sha2::{Digest, Sha256};

/// The prefix lets a secret scanner recognise one.
pub fn generate() -> Result<Secret, Refusal> {
    let mut bytes = [0; 32];
    fill(&mut bytes)?;
    Ok(Secret::new(format!("ewk_{}", hex::encode(bytes))))
}

pub fn fill(bytes: &mut [u8]) -> Result<(), Refusal> {
    getrandom::fill(bytes).map_err(|error| {
        tracing::error!(%error, "the system has no randomness to give");
        Refusal::internal()
    })
}

pub fn hash(secret: &Secret) -> String {
    hex::encode(Sha256::digest(secret.expose()))
}
