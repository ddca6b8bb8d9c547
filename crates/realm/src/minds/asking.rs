//! Puts a request in the queue, inside one of the world's commits.

use std::{sync::atomic::Ordering, time::Duration};

use api::WhisperId;
use minds::{Persona, Request};
use sim::Simulation;
use terms::{ResidentId, WallTime};

use super::Minds;
use crate::{
    StoreError,
    store::{Priority, Writer},
};

const MOST_WAITING: u64 = 256;
/// A request has time for the call ahead of it to time out, and this much more.
const TIME_TO_BE_TAKEN: Duration = Duration::from_secs(15);

pub struct Asking<'a> {
    pub minds: &'a Minds,
    pub writer: &'a mut Writer,
    pub now: WallTime,
}

impl Asking<'_> {
    /// Returns whether the queue had room.
    pub(super) async fn queue(
        &mut self,
        about: (ResidentId, Option<WhisperId>),
        priority: Priority,
        request: &Request,
    ) -> Result<bool, StoreError> {
        if self.writer.count_requests(Priority::Whisper).await? >= MOST_WAITING {
            return Ok(false);
        }
        let expires_at = self.now + self.minds.settings().timeout() + TIME_TO_BE_TAKEN;
        self.writer.insert_request(about, priority, request, expires_at).await?;
        self.minds.has_asked.store(true, Ordering::Relaxed);
        Ok(true)
    }

    /// The rules have just decided. If the resident has a model, its choice replaces theirs when it comes.
    pub async fn decide_now(
        &mut self,
        simulation: &Simulation,
        id: ResidentId,
    ) -> Result<(), StoreError> {
        let request = simulation.society().resident(id).and_then(|resident| {
            let route = self.minds.settings().route(resident.tier)?;
            Persona { simulation, resident, listener: None }.decision(&route, true)
        });
        if let Some(request) = request {
            self.queue((id, None), Priority::Asked, &request).await?;
        }
        Ok(())
    }
}
