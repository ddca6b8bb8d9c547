//! One connection to the game's database, and what can go wrong with it, in words.
//!
//! Statements are sent as text, since their lists vary in length. Text goes into one only as hex.

use std::{fmt::Display, io, time::Duration};

use sqlx::{
    AssertSqlSafe, ConnectOptions, Row as _,
    mysql::{MySqlConnection, MySqlDatabaseError, MySqlRow},
};

use crate::DatabaseUrl;

const TIME_TO_CONNECT: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub enum Trouble {
    Silent,
    Driver(sqlx::Error),
    /// A sentence on what the database lacks.
    Lacking(String),
}

impl From<sqlx::Error> for Trouble {
    fn from(error: sqlx::Error) -> Self {
        Self::Driver(error)
    }
}

impl Trouble {
    /// The server's own number for it.
    pub fn number(&self) -> Option<u16> {
        let Self::Driver(error) = self else { return None };
        Some(error.as_database_error()?.try_downcast_ref::<MySqlDatabaseError>()?.number())
    }

    pub fn in_words(&self, url: &DatabaseUrl) -> String {
        let (site, user, name) = (url.site(), url.user(), url.name());
        match (self, self.number()) {
            (Self::Lacking(sentence), _) => sentence.clone(),
            (Self::Silent, _) => format!(
                "The database at {site} did not answer in time. Check the address, and any firewall."
            ),
            (_, Some(1045 | 1698)) => format!(
                "The database at {site} refused the user {user}. Check the password, and that the user may connect from this machine."
            ),
            (_, Some(3118 | 4151)) => format!("The user {user} is locked at {site}. Unlock it."),
            (_, Some(1130)) => format!(
                "The database at {site} takes no connections from this machine. Create the user {user} for its address."
            ),
            (_, Some(1044)) => format!(
                "The user {user} has no rights in {name}, or there is no such database. Grant SELECT on its tables."
            ),
            (_, Some(1049)) => format!(
                "There is no database {name} at {site}. End the address with the name of the characters database."
            ),
            (_, Some(1040 | 1203 | 1226)) => {
                format!("The database at {site} has no connection to spare for {user}.")
            }
            (_, Some(number)) => format!("The database at {site} answered with error {number}."),
            (Self::Driver(sqlx::Error::Io(error)), _) => match error.kind() {
                io::ErrorKind::ConnectionRefused => format!(
                    "Nothing is listening at {site}. Start the database, or correct the address."
                ),
                io::ErrorKind::UnexpectedEof
                | io::ErrorKind::ConnectionReset
                | io::ErrorKind::BrokenPipe => format!("The database at {site} hung up."),
                _ => format!("There is no way to {site}: {error}."),
            },
            (Self::Driver(sqlx::Error::Tls(_)), _) => format!(
                "No secure connection could be made to {site}. Check its certificate, or end the address with ?ssl-mode=disabled."
            ),
            (Self::Driver(error), _) => {
                tracing::debug!(%error, "the game's database could not be understood");
                format!("What answers at {site} does not speak as an AzerothCore database does.")
            }
        }
    }
}

pub struct Connection(MySqlConnection);

pub struct Row(MySqlRow);

impl Row {
    pub fn number<T: TryFrom<i64>>(&self, column: usize) -> Result<T, Trouble> {
        let number: i64 = self.0.try_get_unchecked(column)?;
        let wild = |_| {
            Trouble::Lacking(format!("The database holds {number} where the game never would."))
        };
        T::try_from(number).map_err(wild)
    }

    pub fn bytes(&self, column: usize) -> Result<&[u8], Trouble> {
        Ok(self.0.try_get_unchecked(column)?)
    }

    pub fn text(&self, column: usize) -> Result<String, Trouble> {
        Ok(String::from_utf8_lossy(self.bytes(column)?).into_owned())
    }
}

impl Connection {
    pub async fn open(url: &DatabaseUrl) -> Result<Self, Trouble> {
        let opened = tokio::time::timeout(TIME_TO_CONNECT, url.0.connect()).await;
        Ok(Self(opened.map_err(|_| Trouble::Silent)??))
    }

    pub async fn run(&mut self, sql: String) -> Result<(), Trouble> {
        self.rows(sql, |_| Ok(())).await.map(drop)
    }

    pub async fn rows<T>(
        &mut self,
        sql: String,
        read: impl Fn(&Row) -> Result<T, Trouble>,
    ) -> Result<Vec<T>, Trouble> {
        let rows =
            sqlx::Executor::fetch_all(&mut self.0, sqlx::raw_sql(AssertSqlSafe(sql))).await?;
        rows.into_iter().map(|row| read(&Row(row))).collect()
    }

    /// The script goes by this clock too, so the two machines' own need not agree.
    pub async fn now(&mut self) -> Result<i64, Trouble> {
        let times = self.rows("SELECT UNIX_TIMESTAMP()".to_owned(), |row| row.number(0)).await?;
        times.first().copied().ok_or(Trouble::Silent)
    }
}

pub fn literal(text: &str) -> String {
    format!("X'{}'", hex::encode(text))
}

pub fn identifier(name: &str) -> String {
    format!("`{}`", name.replace('`', "``"))
}

/// For `IN (…)`, which cannot be empty: `none` must match no row.
pub fn list(items: impl IntoIterator<Item = impl Display>, none: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    if items.is_empty() { none.to_owned() } else { items.join(",") }
}
