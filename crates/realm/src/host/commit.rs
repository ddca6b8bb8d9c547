//! One transaction: the fence, commands with their audit rows and results, changed state, the feed
//! and the public projection. Replies and broadcasts follow it.

use std::{sync::atomic::Ordering, time::Duration};

use api::{
    Code, Refusal,
    commands::{Command, Outcome, WorldCommand},
    views::GameFeed,
};
use sim::{Changes, RecordKind, Simulation};
use terms::WallTime;
use tokio::time::Instant;

use super::{COMMANDS_PER_COMMIT, Host, Order, World, directing, linking};
use crate::{
    StoreError, agents,
    commands::{
        Done, Halt, Ticket,
        queue::{PATIENCE, Queued},
    },
    feed::Narrators,
    library,
    minds::{self, Asking},
    play::{self, Launch},
    public::{
        publishing::{self, change},
        rows::{self, PulseRow, RealmRow},
    },
    store::{Audience, FeedRow, Lease, RecordChange, Shelf, Signal, Writer, blob},
};

/// While only the clock moves, it is saved on the first beat after this long.
const QUIET_FOR: Duration = Duration::from_millis(2_500);

const MUSTER_EVERY: Duration = Duration::from_secs(10);

type Answer = Result<Outcome, Refusal>;

/// The rows of one commit.
pub(super) struct Draft {
    private: Vec<RecordChange>,
    public: Vec<RecordChange>,
    public_feed: Vec<FeedRow>,
    staff_feed: Vec<FeedRow>,
}

impl Draft {
    pub async fn write(&self, writer: &mut Writer, now: WallTime) -> Result<(), StoreError> {
        writer.change_records(Shelf::Private, &self.private).await?;
        writer.change_records(Shelf::Public, &self.public).await?;
        writer.append_feed(Audience::Public, &self.public_feed, now).await?;
        writer.append_feed(Audience::Staff, &self.staff_feed, now).await
    }
}

impl Host {
    /// Carries out `orders` and whatever other processes have queued, and saves the world.
    pub(super) async fn commit(
        &self,
        lease: &Lease,
        world: &mut World,
        orders: Vec<Order>,
    ) -> Result<Vec<Answer>, StoreError> {
        let now = self.clock.now();
        let mut writer = self.store.write().await?;
        writer.renew(lease, &self.clock).await?;
        world.keep_time(now);
        let society = world.simulation.society_mut();
        play::consume_outcomes(&mut writer, society, &mut world.narrators.humans).await?;
        Box::pin(library::recipes::take_in(&mut writer, society)).await?;
        minds::deliver(&mut writer, &mut world.simulation, now).await?;
        Box::pin(world.oversight.keep(&mut writer, &mut world.simulation, now)).await?;
        let mut answers = Vec::new();
        for order in orders {
            answers.push(self.obey(world, order, &mut writer, now).await?);
        }
        let queued = writer.queued_commands(now.before(PATIENCE), COMMANDS_PER_COMMIT).await?;
        if queued.len() == COMMANDS_PER_COMMIT {
            writer.signal(Signal::World);
        }
        for (id, data) in queued {
            let answer = match queued_order(&data) {
                Ok(order) => self.obey(world, order, &mut writer, now).await?,
                Err(refusal) => Err(refusal),
            };
            writer.answer_queued(id, &answer).await?;
        }
        if self.is_time_to_muster(world) {
            world.mustered_at = Some(Instant::now());
            let (society, most) =
                (world.simulation.society_mut(), self.resident_runs.load(Ordering::Relaxed));
            if let Some(launch) =
                Launch::of_residents(&mut writer, society, &self.showcase.storm(), most).await?
            {
                launch.carry_out(&mut writer, society, &mut world.narrators.humans, now).await?;
            }
        }
        let mut asking = Asking { minds: &self.minds, writer: &mut writer, now };
        world.keep_time(now);
        linking::follow_up(world, &mut asking).await?;
        world.attention.wander(&mut asking, &world.simulation).await?;
        let changes = world.simulation.take_changes();
        self.save(writer, world, changes).await?;
        self.minds.wake_if_asked();
        Ok(answers)
    }

    fn is_time_to_muster(&self, world: &World) -> bool {
        self.resident_runs.load(Ordering::Relaxed) > 0
            && self.game.is_none()
            && world.mustered_at.is_none_or(|at| at.elapsed() >= MUSTER_EVERY)
    }

    async fn obey(
        &self,
        world: &mut World,
        Order { ticket, command }: Order,
        writer: &mut Writer,
        now: WallTime,
    ) -> Result<Answer, StoreError> {
        if let Some(answer) = ticket.earlier_answer(writer, now).await? {
            return Ok(answer);
        }
        let result = match command {
            Command::World(command) => {
                Box::pin(self.carry_out(world, &ticket, command, writer, now)).await
            }
            Command::Seat(command) => {
                Box::pin(agents::in_the_world(
                    &mut world.simulation,
                    ticket.actor(),
                    command,
                    writer,
                    now,
                ))
                .await
            }
            _ => {
                Err(Refusal::new(Code::InvalidRequest, "Only commands to the world are queued.")
                    .into())
            }
        };
        ticket.settle(writer, Halt::sort(result)?, now).await
    }

    async fn carry_out(
        &self,
        world: &mut World,
        ticket: &Ticket,
        command: WorldCommand,
        writer: &mut Writer,
        now: WallTime,
    ) -> Result<Done, Halt> {
        world.check_against_game(&command)?;
        let (simulation, actor) = (&mut world.simulation, ticket.actor());
        let mut asking = Asking { minds: &self.minds, writer, now };
        match command {
            WorldCommand::LaunchRun(_) => {
                let (society, names) = (simulation.society_mut(), &mut world.narrators.humans);
                let launch =
                    Launch::of_group(writer, society, &self.showcase.storm(), actor).await?;
                Ok(launch.carry_out(writer, society, names, now).await?)
            }
            WorldCommand::Whisper(whisper) => asking.whisper(simulation, actor, whisper).await,
            WorldCommand::EraseMemories(erase) => {
                minds::erase(writer, simulation.society_mut(), actor, erase.resident).await
            }
            WorldCommand::PreviewDirection(preview) => {
                directing::preview(writer, simulation.society_mut(), preview).await
            }
            WorldCommand::PublishDirection(publish) => {
                directing::publish(writer, simulation.society_mut(), publish).await
            }
            WorldCommand::DecideNow(ref order) => {
                let (resident, done) = (order.resident, world.apply(command)?);
                asking.decide_now(&world.simulation, resident).await?;
                Ok(done)
            }
            other => Ok(world.apply(other)?),
        }
    }

    /// Spares the disk a write when nothing has happened.
    pub(super) async fn commit_if_worthwhile(
        &self,
        lease: &Lease,
        world: &mut World,
    ) -> Result<(), StoreError> {
        let now = self.clock.now();
        let mut reader = self.store.read().await?;
        let has_work = self.is_time_to_muster(world)
            || world.simulation.linked().is_some_and(|linked| linked.has_heard())
            || !reader.queued_commands(now.before(PATIENCE), 1).await?.is_empty()
            || !reader.unconsumed_outcomes(1).await?.is_empty()
            || !reader.parts_awaiting_world().await?.is_empty()
            || world.attention.is_due(&self.minds, world.simulation.now(), now)
            || world.oversight.is_due(&mut reader, world.simulation.society(), now).await?
            || reader.has_deliveries(now).await?;
        drop(reader);
        if has_work {
            return self.commit(lease, world, Vec::new()).await.map(drop);
        }
        let changes = world.simulation.take_changes();
        // The clock's record is in every set of changes, so dropping this one loses nothing.
        let only_the_clock = changes.records.iter().all(|record| record.kind == RecordKind::Realm);
        if only_the_clock
            && changes.removed.is_empty()
            && changes.events.is_empty()
            && world.feed.is_none_or(|feed| Some(feed) == self.mirror.read().pulse.game)
            && world.saved_at.elapsed() < QUIET_FOR
        {
            return Ok(());
        }
        let mut writer = self.store.write().await?;
        writer.renew(lease, &self.clock).await?;
        self.save(writer, world, changes).await
    }

    async fn save(
        &self,
        mut writer: Writer,
        world: &mut World,
        changes: Changes,
    ) -> Result<(), StoreError> {
        let mut draft = self.draft(changes, &world.simulation, &mut world.narrators);
        let public_commit = self.add_settings_and_pulse(&mut draft, world);
        draft.write(&mut writer, self.clock.now()).await?;
        if let Some(number) = public_commit {
            writer.log_public_changes(number, &draft.public, &draft.public_feed).await?;
        }
        writer.commit().await?;
        world.saved_at = Instant::now();
        if self.vitals.set_fault(None) {
            tracing::info!("the store works again, and the world goes on from its last save");
        }
        self.mirror.apply(&draft.public, draft.public_feed)
    }

    pub(super) fn draft(
        &self,
        changes: Changes,
        simulation: &Simulation,
        narrators: &mut Narrators,
    ) -> Draft {
        let public = publishing::rows_changed_by(&changes, simulation, &self.mirror.read());
        let (public_feed, staff_feed) = narrators.entries(&changes.events, simulation);
        let written = changes.records.into_iter().map(|record| (record.key(), Some(record.data)));
        let all = written.chain(changes.removed.into_iter().map(|key| (key, None)));
        let private = all
            .map(|(key, data)| RecordChange { kind: key.kind.key(), id: key.id, data })
            .collect();
        Draft { private, public, public_feed, staff_feed }
    }

    /// Returns the commit's number, if it changes anything public.
    fn add_settings_and_pulse(&self, draft: &mut Draft, world: &mut World) -> Option<u64> {
        let (published, settings) = (self.mirror.read(), &world.settings);
        let version = published.realm.version;
        let realm = RealmRow {
            profile: settings.profile.clone(),
            edition: settings.edition.clone(),
            registration: settings.registration,
            version,
        };
        if realm != published.realm || version == 0 {
            draft.private.push(settings.record());
            draft.public.extend(change(
                rows::REALM,
                0,
                Some(RealmRow { version: version + 1, ..realm }),
                None,
            ));
        }

        let before = published.pulse;
        let unheard = GameFeed { saved_every_minutes: None, trouble: None };
        let pulse = PulseRow {
            epoch: settings.epoch,
            commit: before.commit,
            now: world.simulation.now(),
            speed: world.speed.take().unwrap_or(before.speed),
            observed_at: world.heard_at.take().unwrap_or(before.observed_at),
            game: world
                .simulation
                .linked()
                .map(|_| world.feed.take().or(before.game).unwrap_or(unheard)),
        };
        let is_public =
            pulse != before || !draft.public.is_empty() || !draft.public_feed.is_empty();
        let commit = is_public.then_some(before.commit + 1)?;
        draft.public.extend(change(rows::PULSE, 0, Some(PulseRow { commit, ..pulse }), None));
        Some(commit)
    }
}

/// It is authorised and parsed again here, like a command from any other door.
fn queued_order(data: &[u8]) -> Result<Order, Refusal> {
    let Queued { actor, body } = blob::from_json(data)?;
    Ticket::issue(&actor, body.as_bytes()).map(|(ticket, command)| Order { ticket, command })
}
