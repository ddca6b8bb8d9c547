//! The world's thread, from its start to its stop: holding the world, or standing by to take it over.

use std::time::Duration;

use tokio::{
    sync::mpsc,
    time::{Instant, MissedTickBehavior},
};
use tokio_util::sync::CancellationToken;

use super::{BEAT, COMMANDS_PER_COMMIT, Host, Pace, StartError, World, door::Request};
use crate::{
    StoreError,
    store::{Fault, Lease, Signal},
};

const CONTEND_EVERY: Duration = Duration::from_millis(250);

pub struct Running {
    host: Host,
    /// `None` while another node holds the world.
    lease: Option<Lease>,
    world: Option<World>,
    pace: Pace,
    requests: mpsc::Receiver<Request>,
    /// The failure that was last logged, which a retry each second need not repeat.
    complaint: String,
    /// After a load has failed the lease is left to lapse, since another node may do better.
    rests_until: Instant,
}

impl Running {
    pub(super) fn new(
        host: Host,
        held: Option<(Lease, World)>,
        speed: u32,
        requests: mpsc::Receiver<Request>,
    ) -> Self {
        let (lease, world) = held.unzip();
        host.vitals.note_life(world.as_ref());
        let (pace, rests_until) = (Pace::new(speed), Instant::now());
        Self { host, lease, world, pace, requests, complaint: String::new(), rests_until }
    }

    /// Until `stop`; then it saves and gives the lease up. It fails only if it cannot do that, or if
    /// another process has taken a world that only one may serve.
    pub async fn run(mut self, stop: CancellationToken) -> Result<(), StartError> {
        let mut beat = tokio::time::interval_at(Instant::now() + BEAT, BEAT);
        beat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut summons = self.host.store.signals.listen(Signal::World);
        self.pace.restart();
        loop {
            let mut requests = Vec::new();
            let patience = if self.lease.is_none() { CONTEND_EVERY } else { Duration::MAX };
            // In no order, so that neither this node's commands nor the others' can starve the rest.
            let result = tokio::select! {
                () = stop.cancelled() => break,
                _ = beat.tick() => self.beat().await,
                () = summons.within(patience) => self.heed_summons().await,
                1.. = self.requests.recv_many(&mut requests, COMMANDS_PER_COMMIT) => self.answer(requests).await,
            };
            if let Err(error) = result {
                self.note_failure(&error);
                self.recover_from(error).await?;
            }
            self.host.vitals.note_life(self.world.as_ref());
        }
        let Some(lease) = self.lease else { return Ok(()) };
        if let Some(world) = &mut self.world {
            self.host.commit(&lease, world, Vec::new()).await?;
        }
        Ok(self.host.store.release_lease(lease).await?)
    }

    async fn heed_summons(&mut self) -> Result<(), StartError> {
        match (&self.lease, &mut self.world) {
            (Some(lease), Some(world)) => {
                self.host.commit_if_worthwhile(lease, world).await?;
                self.host.post_game(world);
            }
            (Some(_), None) => {}
            (None, _) => {
                self.lease = self.host.store.take_lease(&self.host.clock).await?;
                self.host.vitals.set_fault(None);
                if self.lease.is_some() {
                    tracing::info!("this node is taking the world over");
                    self.resume().await?;
                }
            }
        }
        Ok(())
    }

    async fn resume(&mut self) -> Result<(), StartError> {
        let is_rested = Instant::now() >= self.rests_until;
        let Some(lease) = self.lease.as_ref().filter(|_| is_rested) else { return Ok(()) };
        // Loading is costly, and of no use until the store takes a write.
        let mut writer = self.host.store.write().await?;
        writer.renew(lease, &self.host.clock).await?;
        writer.commit().await?;
        let _kept = self.host.store.keep_lease(lease, &self.host.clock);
        let loaded = self.host.load().await.and_then(|it| it.ok_or(StartError::NotFounded));
        if loaded.is_err() && self.host.store.is_shared() {
            self.rests_until = Instant::now() + Lease::TERM + Lease::RENEW_EVERY;
        }
        let mut world = loaded?;
        if self.host.vitals.tenure() != Some(lease.fence) {
            self.host.begin_tenure(lease, &mut world, self.pace.speed).await?;
        }
        self.world = Some(world);
        self.pace.restart();
        Ok(())
    }

    async fn beat(&mut self) -> Result<(), StartError> {
        let (Some(lease), Some(world)) = (&self.lease, &mut self.world) else {
            return self.resume().await;
        };
        world.keep_time(self.host.clock.now());
        let beat = self.pace.run(|| world.tick());
        self.host.vitals.note_beat(beat);
        if beat.ticks > 0 {
            world.note_ticks(self.pace.speed, self.host.clock.now());
        }
        Ok(self.host.commit_if_worthwhile(lease, world).await?)
    }

    /// A reply that is dropped tells its caller that the command was not saved.
    async fn answer(&mut self, requests: Vec<Request>) -> Result<(), StartError> {
        let (Some(lease), Some(world)) = (&self.lease, &mut self.world) else { return Ok(()) };
        let (mut orders, mut replies, mut advanced) = (Vec::new(), Vec::new(), Vec::new());
        let (mut dispatched, mut is_urgent) = (Vec::new(), false);
        world.keep_time(self.host.clock.now());
        for request in requests {
            is_urgent |= matches!(request, Request::Order(..) | Request::Advance(..));
            match request {
                Request::Dispatch(reply) => dispatched.push(reply),
                Request::Hear(tidings, reply) => {
                    self.host.hear(world, *tidings);
                    advanced.push(reply);
                }
                Request::Order(order, reply) => {
                    orders.push(*order);
                    replies.push(reply);
                }
                Request::Advance(seconds, reply) => {
                    (0..seconds).for_each(|_| world.tick());
                    world.note_ticks(self.pace.speed, self.host.clock.now());
                    advanced.push(reply);
                }
            }
        }
        let answers = match is_urgent {
            true => self.host.commit(lease, world, orders).await,
            false => self.host.commit_if_worthwhile(lease, world).await.map(|()| Vec::new()),
        };
        if answers.is_ok() {
            if is_urgent || !advanced.is_empty() {
                self.host.post_game(world);
            }
            let dispatch =
                || world.simulation.linked().map(|it| it.dispatch(self.host.clock.now()));
            dispatched
                .into_iter()
                .for_each(|reply| drop(reply.send(dispatch().unwrap_or_default())));
        }
        let answers = answers.map_err(StartError::from);
        // Before the replies go, so that whoever gets one finds the vitals up to date.
        let answers = answers.inspect_err(|error| self.note_failure(error))?;
        self.host.vitals.note_life(self.world.as_ref());
        replies.into_iter().zip(answers).for_each(|(reply, answer)| drop(reply.send(answer)));
        advanced.into_iter().for_each(|reply| reply.send(()).unwrap_or_default());
        Ok(())
    }

    fn is_ousted(&self, error: &StartError) -> bool {
        self.host.store.is_shared() && matches!(error, StartError::Store(StoreError::LeaseLost))
    }

    fn note_failure(&mut self, error: &StartError) {
        if self.is_ousted(error) {
            // At once, so that a command which is given again goes to the new holder.
            return self.host.vitals.set_tenure(None);
        }
        let fault = if let StartError::Store(error) = error { error.fault() } else { Fault::Other };
        let is_repeat = std::mem::replace(&mut self.complaint, error.to_string()) == self.complaint;
        if self.host.vitals.set_fault(Some(fault)) || !is_repeat {
            tracing::error!(%error, "the world is stopped until the store works again");
        }
    }

    async fn recover_from(&mut self, error: StartError) -> Result<(), StartError> {
        self.world = None;
        if self.is_ousted(&error) {
            tracing::warn!("another node has taken the world over, and this one stands by");
            self.lease = None;
        } else if matches!(error, StartError::Store(StoreError::LeaseLost)) {
            return Err(error);
        }
        Ok(())
    }
}
