//! Waits and pings. A wait sleeps on its seat's bell, and holds no connection to the store meanwhile.

use std::{collections::HashMap, time::Duration};

use api::{
    AgentId, Code, Refusal, SeatState,
    commands::{Outcome, Ping, RunTerms, Wait},
    views::Inbox,
};
use parking_lot::Mutex;
use terms::name_key;
use tokio::time::{Instant, timeout_at};

use super::{Sitting, budget::Prospect, mail::first_of};
use crate::{
    Realm,
    access::Actor,
    store::{Delivery, Signal},
    text,
};

const USUAL_SECONDS: u32 = 120;
const MOST_SECONDS: u32 = 600;
const WAITS_OF_ONE: usize = 4;
/// Each holds one of the main listener's connections.
const WAITS_OF_ALL: usize = 600;
const LOOK_EVERY: Duration = Duration::from_secs(1);
const PING_WITHIN: Duration = Duration::from_secs(3);
/// A call that would otherwise write nothing renews the lease only this often.
const RENEW_EVERY: Duration = Duration::from_secs(5 * 60);

/// How many each agent has under way.
#[derive(Default)]
pub struct Waits(Mutex<HashMap<AgentId, usize>>);

struct Waiting<'a>(&'a Waits, AgentId);

impl Waits {
    fn enter(&self, agent: AgentId) -> Result<Waiting<'_>, Refusal> {
        let mut counts = self.0.lock();
        if counts.get(&agent) >= Some(&WAITS_OF_ONE)
            || counts.values().sum::<usize>() >= WAITS_OF_ALL
        {
            let message = format!(
                "The limit is {WAITS_OF_ONE} waits at once for an agent, and {WAITS_OF_ALL} in all."
            );
            return Err(Refusal::new(Code::Busy, message));
        }
        *counts.entry(agent).or_default() += 1;
        Ok(Waiting(self, agent))
    }

    pub fn agents(&self) -> Vec<AgentId> {
        self.0.lock().keys().copied().collect()
    }
}

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        let mut counts = self.0.0.lock();
        match counts.get_mut(&self.1) {
            Some(count @ 2..) => *count -= 1,
            _ => drop(counts.remove(&self.1)),
        }
    }
}

impl Realm {
    /// What another process changed has rung no bell in this one.
    pub(crate) async fn keep_ringing(&self) {
        let mut summons = self.store.signals.listen(Signal::Agents);
        let (mut seen, mut before) = (0, HashMap::new());
        loop {
            summons.within(LOOK_EVERY).await;
            // A failure of the store is told elsewhere, and made good by a later look.
            let _: Result<(), crate::StoreError> = async {
                let mut reader = self.store.read().await?;
                let revision = reader.agents_revision().await?;
                if revision != seen {
                    let now = reader.seat_revisions().await?;
                    self.store.bells.ring_those(|seat| {
                        now.get(seat).is_none_or(|it| before.get(seat) != Some(it))
                    });
                    (seen, before) = (revision, now);
                }
                Ok(())
            }
            .await;
        }
    }

    /// On any node.
    pub(super) fn is_listening(&self, agent: AgentId) -> bool {
        self.waits.0.lock().contains_key(&agent)
            || self.node.as_ref().is_some_and(|node| node.hears_elsewhere(agent))
    }

    /// For a call that only reads. It writes if the lease is due for renewal, or a ping for an answer.
    pub(super) async fn attend(&self, actor: &Actor) -> Result<Sitting, Refusal> {
        let now = self.clock.now();
        let sitting = Sitting::of(&mut self.store.read().await?, actor, now).await?;
        let tenure = &sitting.holder.tenure;
        if now.since(tenure.renewed_at) < RENEW_EVERY && tenure.pings == tenure.pings_answered {
            return Ok(sitting);
        }
        let mut writer = self.store.write().await?;
        let mut sitting = Sitting::of(&mut writer, actor, now).await?;
        let tenure = &mut sitting.holder.tenure;
        if std::mem::replace(&mut tenure.pings_answered, tenure.pings) != tenure.pings {
            writer.ring(sitting.resident.id).await?;
        }
        sitting.renew(&mut writer).await?;
        writer.commit().await?;
        Ok(sitting)
    }

    pub(super) async fn wait(
        &self,
        actor: &Actor,
        Wait { seconds, for_run }: Wait,
    ) -> Result<Outcome, Refusal> {
        let seconds = text::within("seconds", seconds.unwrap_or(USUAL_SECONDS), 0..=MOST_SECONDS)?;
        let (deadline, agent) = (
            Instant::now() + Duration::from_secs(seconds.into()),
            self.attend(actor).await?.holder.agent,
        );
        let (_waiting, mut bell) =
            (self.waits.enter(agent.id)?, self.store.bells.listen(agent.resident));
        loop {
            let inbox = Box::pin(self.arrivals(actor, for_run.as_ref())).await?;
            if !inbox.messages.is_empty() || timeout_at(deadline, bell.changed()).await.is_err() {
                return Ok(Outcome { inbox: Some(inbox), ..Outcome::default() });
            }
        }
    }

    async fn arrivals(
        &self,
        actor: &Actor,
        terms: Option<&RunTerms>,
    ) -> Result<Box<Inbox>, Refusal> {
        let (sitting, mut reader) = (self.attend(actor).await?, self.store.read().await?);
        let (calling, quiet): (Vec<_>, Vec<_>) =
            sitting.unread(&mut reader).await?.into_iter().partition(Delivery::is_calling);
        let mut inbox = first_of(calling);
        inbox.more += quiet.len() as u32;
        if let Some(terms) = terms
            && let Prospect::Held(held) = sitting.prospect(&mut reader, terms).await?
        {
            inbox.more += std::mem::take(&mut inbox.messages).len() as u32;
            inbox.held = held;
        }
        Ok(inbox)
    }

    pub(super) async fn ping(&self, actor: &Actor, Ping { to }: Ping) -> Result<Outcome, Refusal> {
        let answer = |answered| Ok(Outcome { answered: Some(answered), ..Outcome::default() });
        let (mut writer, now) = (self.store.write().await?, self.clock.now());
        let mut sitting = Sitting::of(&mut writer, actor, now).await?;
        sitting.renew(&mut writer).await?;
        let found = |name: String| {
            self.steward.as_ref()?.resident_named(&name_key(name.trim())).map(|it| it.0)
        };
        let seat = to
            .map(|name| found(name).ok_or_else(|| crate::text::no_resident_named("to")))
            .transpose()?;
        let Some(seat) = seat.filter(|&seat| seat != sitting.resident.id) else {
            writer.commit().await?;
            return answer(true);
        };
        let Some(mut other) =
            writer.holder(seat).await?.filter(|it| it.state(now) == SeatState::Active)
        else {
            writer.commit().await?;
            return answer(false);
        };
        other.tenure.pings += 1;
        writer.save_holder(&other).await?;
        writer.ring(seat).await?;
        let (mut bell, deadline) = (self.store.bells.listen(seat), Instant::now() + PING_WITHIN);
        writer.commit().await?;
        while timeout_at(deadline, bell.changed()).await.is_ok() {
            let holder = self.store.read().await?.holder(seat).await?;
            if holder.is_some_and(|it| it.tenure.pings_answered >= other.tenure.pings) {
                return answer(true);
            }
        }
        answer(false)
    }
}
