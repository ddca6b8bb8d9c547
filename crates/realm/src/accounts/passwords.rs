//! Argon2id, with a cap on how many hashes run and wait: each takes 19 MB and a core.

use std::sync::Arc;

use api::{Code, Refusal, Secret, limits::PASSWORD_CHARACTERS};
use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use tokio::sync::Semaphore;
use unicode_normalization::UnicodeNormalization;

const RUNNING: usize = 2;
const WAITING: usize = 30;

pub struct Passwords {
    running: Arc<Semaphore>,
    admitted: Semaphore,
}

impl Default for Passwords {
    fn default() -> Self {
        Self {
            running: Arc::new(Semaphore::new(RUNNING)),
            admitted: Semaphore::new(RUNNING + WAITING),
        }
    }
}

impl Passwords {
    /// Checks a new password, typed into `field`, and hashes it.
    pub async fn hash(&self, field: &str, password: &Secret) -> Result<String, Refusal> {
        let password = normalised(password);
        if !PASSWORD_CHARACTERS.contains(&password.chars().count()) {
            let (least, most) = PASSWORD_CHARACTERS.into_inner();
            return Err(Refusal::invalid(
                field,
                format!("A password needs {least} to {most} characters."),
            ));
        }
        let hashed = self.run(move || Argon2::default().hash_password(password.as_bytes())).await?;
        hashed.map(|hash| hash.to_string()).map_err(|_| Refusal::internal())
    }

    /// The same for the same password and salt, so that two can be compared as text.
    pub async fn hash_with_salt(
        &self,
        password: &Secret,
        salt: Vec<u8>,
    ) -> Result<String, Refusal> {
        let password = normalised(password);
        let hashed = self
            .run(move || Argon2::default().hash_password_with_salt(password.as_bytes(), &salt))
            .await?;
        hashed.map(|hash| hash.to_string()).map_err(|_| Refusal::internal())
    }

    /// With no hash to check against it takes just as long, so timing shows nobody who has an account.
    pub async fn verify(&self, password: &Secret, hash: Option<&str>) -> Result<bool, Refusal> {
        let password = normalised(password);
        let hash = hash.and_then(|hash| PasswordHash::new(hash).ok());
        self.run(move || match hash {
            Some(hash) => Argon2::default().verify_password(password.as_bytes(), &hash).is_ok(),
            None => {
                std::hint::black_box(Argon2::default().hash_password(password.as_bytes()).is_ok());
                false
            }
        })
        .await
    }

    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let _admitted = self.admitted.try_acquire().map_err(|_| {
            Refusal::new(
                Code::Busy,
                format!(
                    "{WAITING} passwords are already waiting to be checked. Try again shortly."
                ),
            )
        })?;
        // The thread keeps the permit, so a caller that hangs up frees no slot early.
        let running =
            self.running.clone().acquire_owned().await.map_err(|_| Refusal::internal())?;
        let hashing = tokio::task::spawn_blocking(move || {
            let _running = running;
            work()
        });
        hashing.await.map_err(|_| Refusal::internal())
    }
}

/// Keyboards differ in how they compose accents.
fn normalised(password: &Secret) -> String {
    password.expose().nfc().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_password_is_stored_as_argon2id_and_matches_in_either_unicode_form() {
        let passwords = Passwords::default();
        let hash = passwords.hash("password", &Secret::new("crème brûlée")).await.unwrap();

        assert!(hash.starts_with("$argon2id$"));
        assert!(
            passwords
                .verify(&Secret::new("cre\u{300}me bru\u{302}le\u{301}e"), Some(&hash))
                .await
                .unwrap()
        );
        assert!(!passwords.verify(&Secret::new("creme brulee"), Some(&hash)).await.unwrap());
    }

    #[tokio::test]
    async fn a_full_waiting_line_is_refused_at_once() {
        let passwords = Passwords::default();
        let _line = passwords.admitted.acquire_many((RUNNING + WAITING) as u32).await.unwrap();

        assert_eq!(
            passwords.verify(&Secret::new("anything"), None).await.unwrap_err().code,
            Code::Busy
        );
    }
}
