//! The script's tables: commands and the retired go in, events and receipts come out.
//!
//! Rows are acknowledged one by one and never by a cursor, since the game's writes land out of order.

use std::collections::BTreeSet;

use linked::{Dispatch, Event, GameTime, Identity, Mail, News, Order, Receipt, Support};
use serde::Deserialize;
use terms::{Keyword, Verb};

use crate::{
    census::identity,
    database::{Connection, Row, Trouble, list, literal},
};

pub const PROTOCOL: u32 = 1;
/// The script says hello every 10 s.
pub const SILENT_AFTER: GameTime = 45;
const BATCH: usize = 500;
const PRUNED_AT_ONCE: usize = 1_000;
const A_DAY_AGO: &str = "UNIX_TIMESTAMP() - 86400";
const LARGEST_EVENT: usize = 1 << 20;

/// What this connection has already written.
#[derive(Default)]
pub struct Mailbox {
    sent: BTreeSet<String>,
    kept_out: Option<Vec<Identity>>,
}

#[derive(Deserialize)]
pub struct Hello {
    pub protocol: u32,
    #[serde(default)]
    pub lua: String,
    #[serde(default)]
    pub detection: String,
    #[serde(default)]
    verbs: Vec<String>,
    #[serde(default)]
    pub keeps_out: bool,
    #[serde(default)]
    pub dropped: u64,
}

impl Hello {
    pub fn verbs(&self) -> Vec<Verb> {
        self.verbs.iter().filter_map(|verb| Verb::from_key(verb)).collect()
    }

    /// `None` if it was said too long ago for the script to be running.
    pub fn support(&self, said_at: GameTime, now: GameTime) -> Option<Support> {
        (now.saturating_sub(said_at) <= SILENT_AFTER).then(|| Support {
            verbs: self.verbs(),
            lua: self.lua.clone(),
            detection: self.detection.clone(),
            keeps_out: self.keeps_out,
            dropped: self.dropped,
        })
    }
}

impl Mailbox {
    pub async fn send(
        &mut self,
        connection: &mut Connection,
        dispatch: &Dispatch,
        tidies: bool,
    ) -> Result<(), Trouble> {
        acknowledge(connection, dispatch).await?;
        let wanted: BTreeSet<_> =
            dispatch.orders.iter().map(|(order, _)| order.id.clone()).collect();
        if tidies || !self.sent.is_subset(&wanted) {
            let wanted = list(wanted.iter().map(|id| literal(id)), "''");
            let sql = format!(
                "UPDATE emberwake_commands SET expires_at = UNIX_TIMESTAMP() WHERE expires_at > UNIX_TIMESTAMP() AND id NOT IN ({wanted})"
            );
            connection.run(sql).await?;
        }
        let new = dispatch.orders.iter().filter(|(order, _)| !self.sent.contains(&order.id));
        let rows = list(new.map(|(order, left)| command_row(order, left.as_secs())), "");
        if !rows.is_empty() {
            let columns = "id, verb, guid, name, account, other_guid, other_name, target, text, issued_at, expires_at";
            connection
                .run(format!("INSERT IGNORE INTO emberwake_commands ({columns}) VALUES {rows}"))
                .await?;
        }
        self.sent = wanted;
        if tidies || self.kept_out.as_ref() != Some(&dispatch.kept_out) {
            keep_out(connection, &dispatch.kept_out).await?;
            self.kept_out = Some(dispatch.kept_out.clone());
        }
        if tidies {
            prune(connection).await?;
        }
        Ok(())
    }
}

fn command_row(Order { id, verb, who, other, target, text, .. }: &Order, seconds: u64) -> String {
    let (other_guid, other_name) = other.as_ref().map_or((0, ""), |it| (it.guid, it.name.as_str()));
    let [id, verb, name, other_name, text] =
        [id, verb.key(), &who.name, other_name, text].map(literal);
    let Identity { guid, account, .. } = who;
    format!(
        "({id},{verb},{guid},{name},{account},{other_guid},{other_name},{target},{text},UNIX_TIMESTAMP(),UNIX_TIMESTAMP() + {seconds})"
    )
}

async fn acknowledge(connection: &mut Connection, dispatch: &Dispatch) -> Result<(), Trouble> {
    let set = "SET acknowledged_at = UNIX_TIMESTAMP()";
    if !dispatch.events_taken.is_empty() {
        // A whisper is nobody else's business once it has been heard.
        let ids = list(&dispatch.events_taken, "");
        let sql = format!(
            "UPDATE emberwake_events {set}, body = IF(kind = 'whisper', '', body) WHERE id IN ({ids})"
        );
        connection.run(sql).await?;
    }
    if !dispatch.receipts_taken.is_empty() {
        let ids = list(dispatch.receipts_taken.iter().map(|id| literal(id)), "");
        connection.run(format!("UPDATE emberwake_receipts {set} WHERE command IN ({ids})")).await?;
    }
    Ok(())
}

async fn keep_out(connection: &mut Connection, wanted: &[Identity]) -> Result<(), Trouble> {
    let listed = connection
        .rows("SELECT guid, name, account FROM emberwake_retired".to_owned(), identity)
        .await?;
    let [listed, wanted] = [&listed[..], wanted].map(BTreeSet::from_iter);
    let stale = list(listed.difference(&wanted).map(|it| it.guid), "");
    if !stale.is_empty() {
        connection.run(format!("DELETE FROM emberwake_retired WHERE guid IN ({stale})")).await?;
    }
    let row = |it: &&Identity| format!("({},{},{})", it.guid, literal(&it.name), it.account);
    let rows = list(wanted.difference(&listed).map(row), "");
    if !rows.is_empty() {
        connection
            .run(format!(
                "INSERT IGNORE INTO emberwake_retired (guid, name, account) VALUES {rows}"
            ))
            .await?;
    }
    Ok(())
}

async fn prune(connection: &mut Connection) -> Result<(), Trouble> {
    for (table, column) in
        [("events", "acknowledged_at"), ("commands", "expires_at"), ("receipts", "acknowledged_at")]
    {
        let sql = format!(
            "DELETE FROM emberwake_{table} WHERE {column} < {A_DAY_AGO} LIMIT {PRUNED_AT_ONCE}"
        );
        connection.run(sql).await?;
    }
    Ok(())
}

/// The script's last word on itself, and when it was said.
pub async fn hello(connection: &mut Connection) -> Result<Option<(GameTime, Hello)>, Trouble> {
    let sql = "SELECT at, body FROM emberwake_events WHERE slot = 'hello'".to_owned();
    let read = |row: &Row| Ok(Some(row.number(0)?).zip(serde_json::from_str(&row.text(1)?).ok()));
    Ok(connection.rows(sql, read).await?.pop().flatten())
}

/// `None` if the script is of another protocol, whose rows are then left for a release that can read them.
pub async fn collect(connection: &mut Connection, now: GameTime) -> Result<Option<Mail>, Trouble> {
    let hello = hello(connection).await?;
    if hello.as_ref().is_some_and(|(_, hello)| hello.protocol != PROTOCOL) {
        return Ok(None);
    }
    let support = hello.and_then(|(at, hello)| hello.support(at, now));
    let sql = format!(
        "SELECT id, at, kind, LEFT(body, {LARGEST_EVENT}) FROM emberwake_events \
         WHERE acknowledged_at IS NULL AND kind <> 'hello' ORDER BY id LIMIT {BATCH}"
    );
    let events = connection.rows(sql, event).await?;
    let sql = format!(
        "SELECT command, outcome, at FROM emberwake_receipts \
         WHERE acknowledged_at IS NULL AND outcome <> 'claimed' ORDER BY at LIMIT {BATCH}"
    );
    let receipt =
        |row: &Row| Ok(Receipt { order: row.text(0)?, outcome: row.text(1)?, at: row.number(2)? });
    let receipts = connection.rows(sql, receipt).await?;
    Ok(Some(Mail {
        support,
        is_behind: events.len().max(receipts.len()) == BATCH,
        events,
        receipts,
    }))
}

/// One that cannot be read is still acknowledged, or it would hold up all the rest.
fn event(row: &Row) -> Result<Event, Trouble> {
    let (id, kind) = (row.number(0)?, row.text(2)?);
    let news = read_news(&kind, &row.text(3).unwrap_or_default());
    if news.is_none() {
        tracing::warn!(id, ?kind, "passed over an event of the game's that could not be read");
    }
    Ok(Event { id, at: row.number(1)?, news })
}

pub fn read_news(kind: &str, body: &str) -> Option<News> {
    let body: serde_json::Value = serde_json::from_str(body).ok()?;
    News::deserialize(serde_json::json!({ kind: body })).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hello_from_the_beginning_of_time_is_too_old() {
        let hello: Hello = serde_json::from_str(r#"{"protocol": 1}"#).unwrap();
        assert!(hello.support(1_000, 1_000 + SILENT_AFTER).is_some());
        assert_eq!(hello.support(GameTime::MIN, 1_000), None);
    }
}
