//! Carries what is saved to the game, and what the game says to the world. No tick waits for it.

use std::time::Duration;

use api::Refusal;
use tokio::time::Instant;

use super::Game;
use crate::{host::Door, public::Mirror};

const MAIL_EVERY: Duration = Duration::from_secs(1);
const RETRY_AFTER: Duration = Duration::from_secs(3);

/// How a poll found the game.
#[derive(Clone, Copy, PartialEq)]
enum Found {
    Unreachable,
    Watched,
    /// The script's tables are there.
    Silent,
    Steered,
}

impl Game {
    /// Returns whether more is waiting, too.
    async fn poll(&self, door: &Door, wants_census: bool) -> Result<(Found, bool), Refusal> {
        let _alone = self.polling.lock().await;
        let tidings = self.connector.exchange(&door.dispatch().await?, wants_census).await;
        let found = match tidings.as_ref().map(|tidings| tidings.mail.as_ref()) {
            Err(_) => (Found::Unreachable, false),
            Ok(None) => (Found::Watched, false),
            Ok(Some(mail)) if mail.support.is_none() => (Found::Silent, mail.is_behind),
            Ok(Some(mail)) => (Found::Steered, mail.is_behind),
        };
        door.hear(tidings).await.map(|()| found)
    }

    /// Takes a census, and everything that is waiting.
    pub async fn catch_up(&self, door: &Door) -> Result<(), Refusal> {
        let mut wants_census = true;
        while self.poll(door, std::mem::take(&mut wants_census)).await?.1 {}
        Ok(())
    }

    pub async fn keep_polling(&self, door: &Door, mirror: &Mirror) {
        let (mut census_at, mut before) = (Instant::now(), None);
        loop {
            let wants_census = Instant::now() >= census_at;
            if wants_census {
                census_at = Instant::now() + self.connector.census_every();
            }
            let Ok((found, is_behind)) = self.poll(door, wants_census).await else {
                // The store has failed, which is told elsewhere. The game keeps what was not saved.
                tokio::time::sleep(RETRY_AFTER).await;
                continue;
            };
            if before.replace(found) != Some(found) {
                drop(self.test(mirror).await);
            }
            match found {
                _ if is_behind => {}
                Found::Watched => tokio::time::sleep_until(census_at).await,
                Found::Unreachable => tokio::time::sleep(RETRY_AFTER).await,
                Found::Silent | Found::Steered => tokio::time::sleep(MAIL_EVERY).await,
            }
        }
    }
}
