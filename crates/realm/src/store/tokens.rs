//! Sign-ins and API tokens. Only their hashes are stored.

use std::collections::BTreeMap;

use api::{AccountId, Listener, Role, TokenId, TokenKind, views::TokenView};
use sqlx::{Row, any::AnyRow};
use terms::{Keyword, WallTime};

use super::{Account, Reader, Result, Writer, rows};

pub struct NewToken<'a> {
    pub account: AccountId,
    /// The listener that a sign-in is bound to. An API token has none.
    pub listener: Option<Listener>,
    pub hash: String,
    pub label: &'a str,
    pub created_at: WallTime,
    pub expires_at: Option<WallTime>,
}

macro_rules! select_tokens {
    ($rest:literal) => {
        concat!(
            "SELECT tokens.id, account, name, kind, label, tokens.created_at, expires_at ",
            "FROM tokens JOIN accounts ON accounts.id = tokens.account ",
            $rest
        )
    };
}

fn token_view(row: &AnyRow) -> Result<TokenView> {
    Ok(TokenView {
        id: TokenId(rows::number(row, "id")?),
        account: AccountId(rows::number(row, "account")?),
        account_name: row.try_get("name")?,
        kind: rows::keyword(row, "kind")?,
        label: row.try_get("label")?,
        created_at: WallTime(row.try_get("created_at")?),
        expires_at: row.try_get::<Option<i64>, _>("expires_at")?.map(WallTime),
        current: false,
    })
}

impl Reader {
    /// The enabled account that a token opens on this listener now.
    pub async fn token_holder(
        &mut self,
        hash: &str,
        listener: Listener,
        now: WallTime,
    ) -> Result<Option<(TokenId, Account)>> {
        let sql = "SELECT tokens.id AS token, accounts.* FROM tokens JOIN accounts ON accounts.id = tokens.account \
                   WHERE hash = $1 AND disabled = 0 AND (listener IS NULL OR listener = $2) \
                   AND (expires_at IS NULL OR expires_at > $3)";
        let query = sqlx::query(sql).bind(hash).bind(listener.key()).bind(now.0);
        let row = query.fetch_optional(self.connection()).await?;
        row.map(|row| Ok((TokenId(rows::number(&row, "token")?), Account::from_row(&row)?)))
            .transpose()
    }

    pub async fn token(&mut self, id: TokenId) -> Result<Option<TokenView>> {
        let query = sqlx::query(select_tokens!("WHERE tokens.id = $1")).bind(i64::from(id.0));
        query.fetch_optional(self.connection()).await?.as_ref().map(token_view).transpose()
    }

    /// One account's unexpired tokens or everyone's, newest first.
    pub async fn tokens(
        &mut self,
        account: Option<AccountId>,
        now: WallTime,
        limit: usize,
    ) -> Result<Vec<TokenView>> {
        let sql = select_tokens!(
            "WHERE account BETWEEN $1 AND $2 AND (expires_at IS NULL OR expires_at > $3) ORDER BY tokens.id DESC LIMIT $4"
        );
        let (lowest, highest) = account.map_or((0, u32::MAX), |account| (account.0, account.0));
        let query = sqlx::query(sql)
            .bind(i64::from(lowest))
            .bind(i64::from(highest))
            .bind(now.0)
            .bind(limit as i64);
        query.fetch_all(self.connection()).await?.iter().map(token_view).collect()
    }

    /// Of those that still open an account.
    pub async fn roles_of_tokens(
        &mut self,
        ids: impl Iterator<Item = TokenId>,
        now: WallTime,
    ) -> Result<BTreeMap<TokenId, Role>> {
        let list = Vec::from_iter(ids.map(|id| id.0.to_string())).join(", ");
        let sql = format!(
            "SELECT tokens.id, role FROM tokens JOIN accounts ON accounts.id = tokens.account \
             WHERE disabled = 0 AND (expires_at IS NULL OR expires_at > $1) AND tokens.id IN ({list})"
        );
        let query = sqlx::query(sqlx::AssertSqlSafe(sql)).persistent(false).bind(now.0);
        let read = |row| {
            let role = rows::keyword(row, "role").unwrap_or(Role::Player);
            Ok((TokenId(rows::number(row, "id")?), role))
        };
        let found = query.fetch_all(self.connection()).await?;
        found.iter().map(read).collect()
    }

    pub async fn count_api_tokens(&mut self, account: AccountId) -> Result<i64> {
        let query =
            sqlx::query_scalar("SELECT COUNT(*) FROM tokens WHERE account = $1 AND kind = $2");
        Ok(query
            .bind(i64::from(account.0))
            .bind(TokenKind::Api.key())
            .fetch_one(self.connection())
            .await?)
    }
}

impl Writer {
    pub async fn insert_token(&mut self, token: NewToken<'_>) -> Result<TokenId> {
        let id = self.next_id("tokens").await?;
        let kind = if token.listener.is_some() { TokenKind::SignIn } else { TokenKind::Api };
        let sql = "INSERT INTO tokens (id, account, kind, listener, hash, label, created_at, expires_at) \
                   VALUES ($1, $2, $3, $4, $5, $6, $7, $8) RETURNING id";
        let row = sqlx::query(sql)
            .bind(id)
            .bind(i64::from(token.account.0))
            .bind(kind.key())
            .bind(token.listener.map(|listener| listener.key().to_owned()))
            .bind(token.hash)
            .bind(token.label)
            .bind(token.created_at.0)
            .bind(token.expires_at.map(|time| time.0))
            .fetch_one(self.connection())
            .await?;
        Ok(TokenId(rows::number(&row, "id")?))
    }

    pub async fn delete_token(&mut self, id: TokenId) -> Result<()> {
        sqlx::query("DELETE FROM tokens WHERE id = $1")
            .bind(i64::from(id.0))
            .execute(self.connection())
            .await?;
        Ok(())
    }

    /// Ends all but the account's `keep` newest sign-ins.
    pub async fn end_sign_ins(&mut self, account: AccountId, keep: i64) -> Result<()> {
        let sql = "DELETE FROM tokens WHERE account = $1 AND kind = $2 AND id NOT IN \
                   (SELECT id FROM tokens WHERE account = $1 AND kind = $2 ORDER BY id DESC LIMIT $3)";
        let query =
            sqlx::query(sql).bind(i64::from(account.0)).bind(TokenKind::SignIn.key()).bind(keep);
        query.execute(self.connection()).await?;
        Ok(())
    }

    pub async fn prune_tokens(&mut self, now: WallTime) -> Result<()> {
        sqlx::query("DELETE FROM tokens WHERE expires_at <= $1")
            .bind(now.0)
            .execute(self.connection())
            .await?;
        Ok(())
    }
}
