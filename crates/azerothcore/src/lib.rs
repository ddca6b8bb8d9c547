//! The connector to an AzerothCore server: its database, its script and its console.
//!
//! It decides nothing about bots; that is for the `linked` crate. `docs/azerothcore.md` is its manual.

mod census;
mod console;
mod database;
mod diagnosis;
mod layout;
mod mailbox;
mod options;

use std::{collections::BTreeSet, time::Duration};

use database::{Connection, Trouble};
use layout::Layout;
use linked::{Connector, ConsoleError, Dispatch, Event, Guid, News, Pending, Tidings};
use mailbox::Mailbox;
pub use mailbox::{Hello, read_news};
pub use options::{ConsoleUrl, DatabaseUrl, Options};
use terms::Diagnosis;
use tokio::sync::Mutex;

/// The one file that goes into mod-ale's script folder.
pub const SCRIPT: &str = include_str!(concat!(env!("OUT_DIR"), "/emberwake.lua"));
/// The script's tables, for the characters database.
pub const SCHEMA: &str = include_str!("../bridge/emberwake.sql");

const PATIENCE: Duration = Duration::from_secs(15);
const NO_BOTS: &str = "The game has no bots just now, so the realm keeps its own as they were. \
                       Check --azerothcore-bot-prefix and the names of the databases.";

pub struct AzerothCore {
    options: Options,
    /// Taken out while in use, so that one that failed or was cut short is never used again.
    session: Mutex<Option<Session>>,
}

struct Session {
    connection: Connection,
    layout: Layout,
    mailbox: Mailbox,
    /// The bots of the last census.
    counted: BTreeSet<Guid>,
}

impl AzerothCore {
    pub fn new(options: Options) -> Self {
        Self { options, session: Mutex::default() }
    }

    async fn try_exchange(
        &self,
        dispatch: &Dispatch,
        wants_census: bool,
    ) -> Result<Tidings, Trouble> {
        let mut kept = self.session.lock().await;
        // The database closes a connection that it finds idle, and that is no outage.
        if let Some(mut session) = kept.take()
            && let Ok(tidings) = session.exchange(&self.options, dispatch, wants_census).await
        {
            *kept = Some(session);
            return Ok(tidings);
        }
        let connection = Connection::open(&self.options.database).await?;
        let mut session = Session {
            connection,
            layout: Layout::default(),
            mailbox: Mailbox::default(),
            counted: BTreeSet::new(),
        };
        let tidings = session.exchange(&self.options, dispatch, true).await?;
        *kept = Some(session);
        Ok(tidings)
    }
}

impl Session {
    async fn exchange(
        &mut self,
        options: &Options,
        dispatch: &Dispatch,
        wants_census: bool,
    ) -> Result<Tidings, Trouble> {
        let Self { connection, layout, mailbox, counted } = self;
        let now = connection.now().await?;
        let mut census = None;
        if wants_census {
            *layout = Layout::survey(connection, options).await?;
            census = Some(census::take(connection, layout, options).await?.0);
        }
        if dispatch.knows_bots && census.as_ref().is_some_and(|it| it.bots.is_empty()) {
            return Err(Trouble::Lacking(NO_BOTS.to_owned()));
        }
        let mut mail = None;
        if layout.mailbox.is_empty() {
            mailbox.send(connection, dispatch, wants_census).await?;
            mail = mailbox::collect(connection, now).await?;
        }
        census
            .iter()
            .for_each(|census| *counted = census.bots.iter().map(|it| it.who.guid).collect());
        // A bot can die before any census has found it, and the death must still count.
        let is_uncounted = |event: &Event| matches!(&event.news, Some(News::Death { bot, .. }) if !counted.contains(&bot.who.guid));
        if mail.iter().flat_map(|mail| &mail.events).any(is_uncounted) {
            let later = census::take(connection, layout, options).await?.0;
            census = Some(later).filter(|it| !it.bots.is_empty()).or(census);
        }
        Ok(Tidings { now, census, mail })
    }
}

impl Connector for AzerothCore {
    fn exchange<'a>(
        &'a self,
        dispatch: &'a Dispatch,
        wants_census: bool,
    ) -> Pending<'a, Result<Tidings, String>> {
        Box::pin(async move {
            let tried =
                tokio::time::timeout(PATIENCE, self.try_exchange(dispatch, wants_census)).await;
            tried.unwrap_or(Err(Trouble::Silent)).map_err(|it| it.in_words(&self.options.database))
        })
    }

    fn diagnose(&self) -> Pending<'_, Vec<Diagnosis>> {
        Box::pin(diagnosis::run(&self.options))
    }

    fn run_command<'a>(&'a self, command: &'a str) -> Pending<'a, Result<String, ConsoleError>> {
        Box::pin(console::run(self.options.console.as_ref(), command))
    }

    fn has_console(&self) -> bool {
        self.options.console.is_some()
    }

    fn census_every(&self) -> Duration {
        self.options.poll_every
    }

    fn save_interval(&self) -> Duration {
        self.options.save_interval
    }
}
