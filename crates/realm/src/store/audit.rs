//! The audit log.

use api::{
    AccountId, AuditId, AuditQuery, Paging, Via,
    views::{AuditEntry, List, Verdict},
};
use sqlx::Row;
use terms::{Keyword, WallTime};

use super::{Reader, Result, Writer, rows};

pub struct AuditRow<'a> {
    pub at: WallTime,
    pub account: Option<AccountId>,
    pub actor: &'a str,
    pub by_admin: bool,
    pub via: Via,
    pub command: Option<&'static str>,
    pub verdict: Verdict,
    pub summary: &'a str,
}

impl Reader {
    /// Latest first.
    pub async fn audit_log(
        &mut self,
        query: &AuditQuery,
        paging: Paging,
    ) -> Result<List<AuditEntry>> {
        let sql = match query.verdict {
            Some(_) => {
                "SELECT * FROM audit WHERE id < $1 AND verdict = $3 ORDER BY id DESC LIMIT $2"
            }
            None => "SELECT * FROM audit WHERE id < $1 ORDER BY id DESC LIMIT $2",
        };
        let statement =
            sqlx::query(sql).bind(rows::below(paging.cursor)).bind(paging.limit as i64 + 1);
        let statement = query
            .verdict
            .into_iter()
            .fold(statement, |statement, verdict| statement.bind(verdict.key()));
        let entries = statement.fetch_all(self.connection()).await?.into_iter().map(|row| {
            Ok(AuditEntry {
                id: AuditId(rows::number(&row, "id")?),
                at: WallTime(row.try_get("at")?),
                actor: row.try_get("actor")?,
                via: rows::keyword(&row, "via")?,
                command: row.try_get("command")?,
                verdict: rows::keyword(&row, "verdict")?,
                summary: row.try_get("summary")?,
            })
        });
        Ok(List::page(entries.collect::<Result<_>>()?, paging.limit, |entry| entry.id.0))
    }
}

impl Writer {
    pub async fn insert_audit(&mut self, row: AuditRow<'_>) -> Result<()> {
        let id = self.next_id("audit").await?;
        let sql = "INSERT INTO audit (id, at, account, actor, via, command, verdict, summary, by_admin) \
                   VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)";
        let AuditRow { at, account, actor, by_admin, via, command, verdict, summary } = row;
        // A refusal may quote what it was sent, and PostgreSQL's text cannot hold a NUL.
        let summary = summary.replace(char::is_control, " ");
        let values =
            values![id, at, account, actor, via.key(), command, verdict.key(), &*summary, by_admin];
        self.execute(sql, values).await.map(drop)
    }
}
