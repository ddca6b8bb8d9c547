//! Takes requests from the queue, calls the provider, and stores the answers. It changes no resident.

use std::{sync::Arc, time::Duration};

use minds::{Fault, Prompt, Provider};
use tokio::task::{Id, JoinSet};

use super::{
    Minds,
    calls::{self, Landing, Reservation},
};
use crate::{StoreError, store::QueuedRequest};

const POLL_EVERY: Duration = Duration::from_secs(1);
const MOST_ATTEMPTS: u32 = 3;
/// If the provider may not be called for longer than this, the rules answer at once.
const PATIENCE: Duration = Duration::from_secs(5);
/// A lease outlasts its call by this much.
const LEASE_MARGIN: Duration = Duration::from_secs(10);
const THRIFT_LASTS: Duration = Duration::from_secs(60);

/// A call under way. It is no request's own, so it goes on whichever of them is withdrawn.
struct Flight {
    task: Id,
    prompt: Prompt,
    reservation: Reservation,
    waiting: Vec<QueuedRequest>,
}

struct Worker {
    minds: Arc<Minds>,
    flights: Vec<Flight>,
    calls: JoinSet<Landing>,
    has_started: bool,
}

enum Step {
    Wait,
    GiveUp(Fault),
    Join(usize),
    Call(Arc<Provider>),
}

impl Minds {
    /// Only the process that holds the world runs it.
    pub async fn work(self: Arc<Self>) {
        let mut worker =
            Worker { minds: self, flights: Vec::new(), calls: JoinSet::new(), has_started: false };
        let (mut landed, mut was_failing) = (None, false);
        loop {
            let result = worker.take_turn(landed.take()).await;
            if let (Err(error), false) =
                (&result, std::mem::replace(&mut was_failing, result.is_err()))
            {
                tracing::warn!(%error, "could not work through the requests to the model");
            }
            tokio::select! {
                Some(joined) = worker.calls.join_next_with_id() => match joined {
                    Ok(call) => landed = Some(call),
                    // Its requests are taken up again when their leases lapse.
                    Err(error) => worker.flights.retain(|flight| flight.task != error.id()),
                },
                _ = tokio::time::timeout(POLL_EVERY, worker.minds.wake.notified()) => {}
            }
        }
    }
}

impl Worker {
    async fn take_turn(&mut self, landed: Option<(Id, Landing)>) -> Result<(), StoreError> {
        if let Some((task, landing)) = landed
            && let Some(index) = self.flights.iter().position(|flight| flight.task == task)
        {
            let flight = self.flights.swap_remove(index);
            self.land(flight, landing).await?;
        }
        self.minds.refresh().await?;
        if !self.has_started {
            // Whoever held these also held the world, and so is gone.
            let mut writer = self.minds.store.write().await?;
            writer.release_all_requests().await?;
            writer.commit().await?;
            self.has_started = true;
        }
        let open = self.minds.store.read().await?.open_requests(self.minds.clock.now()).await?;
        for queued in open {
            self.take_up(queued).await?;
        }
        Ok(())
    }

    fn step_for(&self, queued: &QueuedRequest) -> Step {
        let (state, now) = (self.minds.state.lock(), self.minds.clock.now());
        let Some(provider) = state.provider.clone().filter(|_| state.settings.is_on()) else {
            return Step::GiveUp(Fault::Off);
        };
        if let Some(index) = self.flights.iter().position(|it| it.prompt == queued.request.prompt) {
            return Step::Join(index);
        }
        let at_once = if state.gate.is_tripped() { 1 } else { state.settings.budget.concurrency };
        // Where there is more than one line, one is kept free for whoever asks.
        let lines = if queued.priority.is_unasked() { (at_once - 1).max(1) } else { at_once };
        match state.gate.closed_until(now) {
            Some((until, fault)) if until.since(now) > PATIENCE => Step::GiveUp(fault),
            None if queued.attempts >= MOST_ATTEMPTS => Step::GiveUp(Fault::Expired),
            None if self.flights.len() < lines as usize => Step::Call(provider),
            _ => Step::Wait,
        }
    }

    async fn take_up(&mut self, mut queued: QueuedRequest) -> Result<(), StoreError> {
        let step = self.step_for(&queued);
        if matches!(step, Step::Wait) {
            return Ok(());
        }
        let mut writer = self.minds.store.write().await?;
        let (settings, now) = (self.minds.settings(), self.minds.clock.now());
        if !writer.lease_request(&mut queued, now + settings.timeout() + LEASE_MARGIN).await? {
            return Ok(());
        }
        let reserved = match step {
            Step::Wait => return Ok(()),
            Step::Join(index) => {
                writer.commit().await?;
                self.flights[index].waiting.push(queued);
                return Ok(());
            }
            Step::GiveUp(fault) => Err(fault),
            Step::Call(provider) => {
                let asked = (&queued.request, Some(&queued));
                let reserved = calls::reserve(&mut writer, settings.budget, asked, now).await?;
                if reserved.is_err() {
                    self.minds.state.lock().thrift_until = now + THRIFT_LASTS;
                }
                reserved.map(|reservation| (reservation, provider))
            }
        };
        if let Err(fault) = &reserved {
            writer.answer_request(&queued, None, &Err(fault.to_string())).await?;
        }
        writer.commit().await?;
        if let Ok((reservation, provider)) = reserved {
            let (prompt, sent) = (queued.request.prompt.clone(), queued.request.prompt.clone());
            let task = self.calls.spawn(async move { Landing::of(provider, &sent).await }).id();
            self.flights.push(Flight { task, prompt, reservation, waiting: vec![queued] });
        }
        Ok(())
    }

    async fn land(&self, flight: Flight, landing: Landing) -> Result<(), StoreError> {
        let read = |queued: &QueuedRequest| {
            landing.said().and_then(|said| queued.request.question.read(said))
        };
        let fault = flight.waiting.first().and_then(|first| read(first).err());
        self.minds.note(&landing, fault);
        let mut writer = self.minds.store.write().await?;
        flight.reservation.settle(&mut writer, &landing, fault).await?;
        for queued in &flight.waiting {
            match read(queued) {
                Err(fault) if fault.is_passing() && queued.attempts < MOST_ATTEMPTS => {
                    writer.release_request(queued).await?;
                }
                answer => {
                    let answer = answer.map_err(|fault| fault.to_string());
                    writer.answer_request(queued, Some(flight.reservation.prompt), &answer).await?;
                }
            }
        }
        writer.commit().await
    }
}
