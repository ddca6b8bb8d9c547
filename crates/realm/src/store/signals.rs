//! How a node hears, by PostgreSQL's LISTEN and NOTIFY, that another has written, and that the
//! database itself is gone.
//!
//! A signal only says what to look at, and everyone looks on a timer too, so one that is lost costs
//! only time. It carries no data, since any role may listen.

use std::time::{Duration, Instant};

use parking_lot::Mutex;
use sqlx::{
    AssertSqlSafe,
    postgres::{PgListener, PgPoolOptions},
};
use terms::Keyword;
use tokio::{sync::watch, time::timeout};

use super::{Result, Store, StoreError, Writer};

const CHANNEL: &str = "emberwake";
const RETRY_EVERY: Duration = Duration::from_millis(250);
const PING_EVERY: Duration = Duration::from_secs(2);
const ANSWER_WITHIN: Duration = Duration::from_secs(5);
/// A write that waited this long may have kept others from renewing their leases.
const LONG_WAIT: Duration = Duration::from_secs(2);
/// Longer than any holder of a lease goes between renewals.
const STEADY_AFTER: Duration = Duration::from_millis(3_500);

terms::keywords! {
    pub enum Signal {
        Public = "public", "The public tables have changed";
        Play = "play", "Runs, groups or accounts have changed";
        Agents = "agents", "A seat has news";
        Operations = "operations", "Hosts, webhooks or their settings have changed";
        World = "world", "A command is queued, or the world has no holder";
        Answer = "answer", "A queued command is answered";
    }
}

#[derive(Default)]
pub struct Signals {
    raised: [watch::Sender<()>; Signal::ALL.len()],
    cut_off: watch::Sender<bool>,
    stumbled_at: Mutex<Option<Instant>>,
}

/// One listener's place in a signal.
pub struct Summons(watch::Receiver<()>);

impl Summons {
    /// Until the signal has come since the last time, or for `most`.
    pub async fn within(&mut self, most: Duration) {
        _ = timeout(most, self.0.changed()).await;
    }
}

impl Signals {
    /// Do this before reading the store, or a change in between is missed.
    pub fn listen(&self, signal: Signal) -> Summons {
        Summons(self.raised[signal as usize].subscribe())
    }

    pub fn is_cut_off(&self) -> bool {
        *self.cut_off.borrow()
    }

    /// A pool would keep its caller waiting for a database that is known to be gone.
    pub(super) async fn unless_cut_off<T>(&self, work: impl Future<Output = T>) -> Result<T> {
        let mut cut_off = self.cut_off.subscribe();
        tokio::select! {
            biased;
            _ = cut_off.wait_for(|is| *is) => Err(StoreError::CutOff),
            done = work => Ok(done),
        }
    }

    /// For the store's one writer. `None` if that was in vain.
    pub(super) fn note_wait(&self, wait: Option<Duration>) {
        if wait.is_none_or(|wait| wait > LONG_WAIT) {
            *self.stumbled_at.lock() = Some(Instant::now());
        }
    }

    /// Whether everyone who is alive has lately been able to write. If not, a lapsed lease proves nothing.
    pub(super) fn is_steady(&self) -> bool {
        self.stumbled_at.lock().is_none_or(|at| at.elapsed() > STEADY_AFTER)
    }

    /// Returns whether that is news. Everyone then looks again.
    fn set_cut_off(&self, is_cut_off: bool) -> bool {
        let is_news =
            self.cut_off.send_if_modified(|was| std::mem::replace(was, is_cut_off) != is_cut_off);
        if is_news {
            self.note_wait(None);
            self.raised.iter().for_each(|signal| signal.send_replace(()));
        }
        is_news
    }
}

impl Store {
    pub(crate) async fn keep_listening(self) {
        loop {
            if let Err(error) = self.hear_signals().await {
                tracing::debug!(%error, "the database's signals have stopped");
            }
            match timeout(ANSWER_WITHIN, self.location.connect()).await {
                Ok(Err(error)) if !is_outage(&error) => self.note_reach(None),
                Ok(Ok(_)) => self.note_reach(None),
                Ok(Err(error)) => self.note_reach(Some(error)),
                Err(_) => self.note_reach(Some(StoreError::CutOff)),
            }
            tokio::time::sleep(RETRY_EVERY).await;
        }
    }

    fn note_reach(&self, outage: Option<StoreError>) {
        match (self.signals.set_cut_off(outage.is_some()), outage) {
            (true, Some(error)) => tracing::error!(%error, "the database is gone"),
            (true, None) => tracing::info!("the database answers again"),
            (false, _) => {}
        }
    }

    /// Until the connection is lost.
    async fn hear_signals(&self) -> sqlx::Result<()> {
        if self.signals.is_cut_off() {
            return Ok(());
        }
        let pool = PgPoolOptions::new()
            .max_connections(1)
            .acquire_timeout(LONG_WAIT)
            .connect_lazy(self.location.url())?;
        let mut listener = PgListener::connect_with(&pool).await?;
        listener.eager_reconnect(false);
        listener.listen(CHANNEL).await?;
        loop {
            match timeout(PING_EVERY, listener.try_recv()).await {
                Ok(heard) => {
                    let Some(heard) = heard? else { return Ok(()) };
                    if let Some(signal) = Signal::from_key(heard.payload()) {
                        self.signals.raised[signal as usize].send_replace(());
                    }
                }
                Err(_) => {
                    let ping = sqlx::raw_sql("SELECT 1").execute(&mut listener);
                    let Ok(answer) = timeout(ANSWER_WITHIN, ping).await else { return Ok(()) };
                    answer?;
                }
            }
        }
    }
}

/// A database that turns one more connection away may still serve those that it has.
fn is_outage(error: &StoreError) -> bool {
    const STARTING_OR_STOPPING: &str = "57P";
    error.database_code().is_none_or(|code| code.starts_with(STARTING_OR_STOPPING))
}

impl Writer {
    /// Tells every node, once this is committed.
    pub fn signal(&mut self, signal: Signal) {
        if let Some(signals) = self.signals.as_mut().filter(|all| !all.contains(&signal)) {
            signals.push(signal);
        }
    }

    pub(super) async fn send_signals(&mut self) -> Result<()> {
        let notify = |signal: &Signal| format!("NOTIFY {CHANNEL}, '{}';", signal.key());
        let sql: String = self.signals.iter().flatten().map(notify).collect();
        if !sql.is_empty() {
            sqlx::raw_sql(AssertSqlSafe(sql)).execute(self.connection()).await?;
        }
        Ok(())
    }
}
