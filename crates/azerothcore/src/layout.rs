//! Finds out what the database has, and what its user may do, by statements that touch no row.

use crate::{
    Options,
    database::{Connection, Trouble, identifier},
};

/// Each table of the characters database that must be read, with the columns.
const WATCHED: [(&str, &str); 5] = [
    ("characters", "guid account name race class level online map zone position_x position_y"),
    ("guild", "guildid name leaderguid"),
    ("guild_member", "guildid guid rank"),
    ("groups", "guid leaderGuid"),
    ("group_member", "guid memberGuid"),
];

/// The script's tables, with their columns and the rights that are needed beside SELECT.
const MAILBOX: [(&str, &str, &[&str]); 4] = [
    ("emberwake_events", "id slot serial kind at body acknowledged_at", &["UPDATE", "DELETE"]),
    (
        "emberwake_commands",
        "id verb guid name account other_guid other_name target text issued_at expires_at",
        &["INSERT", "UPDATE", "DELETE"],
    ),
    ("emberwake_receipts", "command outcome at acknowledged_at", &["UPDATE", "DELETE"]),
    ("emberwake_retired", "guid name account", &["INSERT", "DELETE"]),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gap {
    Table(String),
    Column(String, &'static str),
    /// A database does not tell someone with no rights to a table whether it exists.
    Right(String, &'static str),
}

impl Gap {
    pub fn in_words(&self, user: &str) -> String {
        match self {
            Self::Table(table) => format!("There is no table {table}."),
            Self::Column(table, column) => format!("The table {table} has no column {column}."),
            Self::Right(table, right) => format!("The user {user} needs {right} on {table}."),
        }
    }
}

pub fn in_words<'a>(gaps: impl IntoIterator<Item = &'a Gap>, options: &Options) -> String {
    Vec::from_iter(gaps.into_iter().map(|gap| gap.in_words(options.database.user()))).join(" ")
}

/// Each list is of what is missing.
#[derive(Debug, Default)]
pub struct Layout {
    pub watched: Vec<Gap>,
    pub accounts: Vec<Gap>,
    pub account_types: Vec<Gap>,
    pub mailbox: Vec<Gap>,
    pub has_delete_date: bool,
    pub has_group_type: bool,
    pub has_create_date: bool,
}

struct Surveyor<'a>(&'a mut Connection);

impl Surveyor<'_> {
    /// The database's number for why it will not run the statement.
    async fn objection(&mut self, sql: String) -> Result<Option<u16>, Trouble> {
        match self.0.run(sql).await {
            Ok(()) => Ok(None),
            Err(trouble) => match trouble.number() {
                number @ Some(1044 | 1049 | 1054 | 1142 | 1143 | 1146) => Ok(number),
                _ => Err(trouble),
            },
        }
    }

    async fn reading(
        &mut self,
        database: &str,
        table: &str,
        columns: &'static str,
    ) -> Result<Vec<Gap>, Trouble> {
        let (shown, table) = (
            format!("{database}.{table}"),
            format!("{}.{}", identifier(database), identifier(table)),
        );
        let select = |columns: &str| {
            format!(
                "SELECT {} FROM {table} LIMIT 0",
                Vec::from_iter(columns.split(' ').map(identifier)).join(",")
            )
        };
        Ok(match self.objection(select(columns)).await? {
            None => Vec::new(),
            Some(1049 | 1146) => vec![Gap::Table(shown)],
            Some(1054) => {
                let mut gaps = Vec::new();
                for column in columns.split(' ') {
                    if self.objection(select(column)).await?.is_some() {
                        gaps.push(Gap::Column(shown.clone(), column));
                    }
                }
                gaps
            }
            Some(_) => vec![Gap::Right(shown, "SELECT")],
        })
    }

    async fn mailbox(&mut self, database: &str) -> Result<Vec<Gap>, Trouble> {
        let mut gaps = Vec::new();
        for (table, columns, rights) in MAILBOX {
            let unread = self.reading(database, table, columns).await?;
            let column = columns.split(' ').next_back().unwrap_or_default();
            for &right in rights.iter().filter(|_| unread.is_empty()) {
                let sql = match right {
                    // Every column, since a strict server objects to any that is left without a value.
                    "INSERT" => {
                        let all = columns.replace(' ', ",");
                        format!("INSERT INTO {table} ({all}) SELECT {all} FROM {table} WHERE FALSE")
                    }
                    "UPDATE" => format!("UPDATE {table} SET {column} = 0 WHERE FALSE"),
                    _ => format!("DELETE FROM {table} WHERE FALSE"),
                };
                if self.objection(sql).await?.is_some() {
                    gaps.push(Gap::Right(format!("{database}.{table}"), right));
                }
            }
            gaps.extend(unread);
        }
        Ok(gaps)
    }
}

impl Layout {
    pub async fn survey(connection: &mut Connection, options: &Options) -> Result<Self, Trouble> {
        let (mut surveyor, own) = (Surveyor(connection), options.database.name());
        let mut watched = Vec::new();
        for (table, columns) in WATCHED {
            watched.extend(surveyor.reading(own, table, columns).await?);
        }
        Ok(Self {
            watched,
            accounts: surveyor.reading(&options.auth_database, "account", "id username").await?,
            account_types: surveyor
                .reading(&options.playerbots_database, "playerbots_account_type", "account_id")
                .await?,
            mailbox: surveyor.mailbox(own).await?,
            has_delete_date: surveyor.reading(own, "characters", "deleteDate").await?.is_empty(),
            has_group_type: surveyor.reading(own, "groups", "groupType").await?.is_empty(),
            has_create_date: surveyor.reading(own, "guild", "createdate").await?.is_empty(),
        })
    }

    /// Why the characters database cannot be read, if it cannot.
    pub fn unreadability(&self, options: &Options) -> Option<String> {
        let (gaps, name) = (in_words(&self.watched, options), options.database.name());
        let hint = format!(" Is {name} the characters database?");
        let hint = if self.watched.len() >= WATCHED.len() { &*hint } else { "" };
        (!self.watched.is_empty()).then(|| gaps + hint)
    }

    /// Why bots cannot be told from humans, if they cannot.
    pub fn blindness(&self, options: &Options) -> Option<String> {
        let gaps = in_words(self.account_types.iter().chain(&self.accounts), options);
        (!self.accounts.is_empty() && !self.account_types.is_empty()).then(|| format!(
            "Bots cannot be told from humans. {gaps} Either table will do; name their databases with --azerothcore-playerbots-database and --azerothcore-auth-database."
        ))
    }

    /// Whether none of the script's tables is to be seen, as when it was never installed.
    pub fn has_no_mailbox(&self) -> bool {
        let is_unseen = |gap: &&Gap| matches!(gap, Gap::Table(_) | Gap::Right(_, "SELECT"));
        self.mailbox.iter().filter(is_unseen).count() == MAILBOX.len()
    }
}
