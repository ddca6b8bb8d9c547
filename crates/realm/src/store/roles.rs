//! The PostgreSQL role that a visitors' replica runs under.

use sqlx::{AssertSqlSafe, Row};

use super::{Reader, Result, Writer, backup::public_tables};

/// What this connection's role may do, against what a replica should be able to.
pub struct Rights {
    /// Public tables that it cannot read, or that are not there.
    pub lacking: Vec<&'static str>,
    /// Tables that it can change, or that are private and it can read.
    pub excess: Vec<String>,
}

impl Reader {
    pub async fn rights(&mut self) -> Result<Rights> {
        let sql = "SELECT relname::text AS name, has_any_column_privilege(oid, 'SELECT')::int::bigint AS reads, \
                   has_table_privilege(oid, 'INSERT, UPDATE, DELETE, TRUNCATE')::int::bigint AS writes \
                   FROM pg_class WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace ORDER BY 1";
        let tables: Vec<(String, bool, bool)> = self
            .all(sql, Vec::new(), |row| {
                let flag = |column| super::sql::flag(row, column);
                Ok((row.try_get("name")?, flag("reads")?, flag("writes")?))
            })
            .await?;
        let can_read =
            |wanted: &&str| tables.iter().any(|(name, reads, _)| name == wanted && *reads);
        let lacking = public_tables().filter(|table| !can_read(table)).collect();
        let is_excess = |(name, reads, writes): &(String, bool, bool)| {
            *writes || *reads && public_tables().all(|table| table != name)
        };
        Ok(Rights {
            lacking,
            excess: tables.into_iter().filter(is_excess).map(|it| it.0).collect(),
        })
    }
}

impl Writer {
    /// Returns whether there is such a role.
    pub async fn grant_public_tables(&mut self, role: &str) -> Result<bool> {
        let sql = "SELECT quote_ident(rolname) FROM pg_roles WHERE rolname = $1";
        let quoted = self.first(sql, values![role], |row| Ok(row.try_get::<String, _>(0)?)).await?;
        let Some(role) = quoted else { return Ok(false) };
        let grant =
            format!("GRANT SELECT ON {} TO {role}", Vec::from_iter(public_tables()).join(", "));
        sqlx::raw_sql(AssertSqlSafe(grant)).execute(self.connection()).await?;
        Ok(true)
    }
}
