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

const TOKENS: &str = "SELECT tokens.id, account, name, kind, label, tokens.created_at, expires_at \
    FROM tokens JOIN accounts ON accounts.id = tokens.account";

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
        self.first(sql, values![hash, listener.key(), now], |row| {
            Ok((TokenId(rows::number(row, "token")?), Account::from_row(row)?))
        })
        .await
    }

    pub async fn token(&mut self, id: TokenId) -> Result<Option<TokenView>> {
        self.first(&format!("{TOKENS} WHERE tokens.id = $1"), values![id], token_view).await
    }

    /// One account's unexpired tokens or everyone's, newest first.
    pub async fn tokens(
        &mut self,
        account: Option<AccountId>,
        now: WallTime,
        limit: usize,
    ) -> Result<Vec<TokenView>> {
        let sql = format!(
            "{TOKENS} WHERE account BETWEEN $1 AND $2 AND (expires_at IS NULL OR expires_at > $3) \
             ORDER BY tokens.id DESC LIMIT $4"
        );
        let (lowest, highest) = account.map_or((0, u32::MAX), |account| (account.0, account.0));
        self.all(&sql, values![lowest, highest, now, limit as i64], token_view).await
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

    pub async fn count_api_tokens(&mut self, account: AccountId) -> Result<u64> {
        let sql = "SELECT COUNT(*) FROM tokens WHERE account = $1 AND kind = $2";
        self.count(sql, values![account, TokenKind::Api.key()]).await
    }
}

impl Writer {
    pub async fn insert_token(&mut self, token: NewToken<'_>) -> Result<TokenId> {
        let id = TokenId(self.next_id("tokens").await? as u32);
        let NewToken { account, listener, hash, label, created_at, expires_at } = token;
        let kind = if listener.is_some() { TokenKind::SignIn } else { TokenKind::Api };
        let sql = "INSERT INTO tokens (id, account, kind, listener, hash, label, created_at, expires_at) \
                   VALUES ($1, $2, $3, $4, $5, $6, $7, $8)";
        let listener = listener.map(Keyword::key);
        let values =
            values![id, account, kind.key(), listener, &*hash, label, created_at, expires_at];
        self.execute(sql, values).await?;
        Ok(id)
    }

    pub async fn delete_token(&mut self, id: TokenId) -> Result<()> {
        self.execute("DELETE FROM tokens WHERE id = $1", values![id]).await.map(drop)
    }

    /// Ends all but the account's `keep` newest sign-ins.
    pub async fn end_sign_ins(&mut self, account: AccountId, keep: i64) -> Result<()> {
        let sql = "DELETE FROM tokens WHERE account = $1 AND kind = $2 AND id NOT IN \
                   (SELECT id FROM tokens WHERE account = $1 AND kind = $2 ORDER BY id DESC LIMIT $3)";
        self.execute(sql, values![account, TokenKind::SignIn.key(), keep]).await.map(drop)
    }

    pub async fn prune_tokens(&mut self, now: WallTime) -> Result<()> {
        self.execute("DELETE FROM tokens WHERE expires_at <= $1", values![now]).await.map(drop)
    }
}
