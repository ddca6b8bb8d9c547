//! Accounts, and the one-time link that makes the first admin.

use api::{AccountId, Role};
use sqlx::{Row, any::AnyRow};
use terms::{Keyword, WallTime, name_key};

use super::{Reader, Result, Writer, rows};

#[derive(Clone)]
pub struct Account {
    pub id: AccountId,
    pub name: String,
    pub role: Role,
    pub password_hash: String,
    pub password_set_at: WallTime,
    pub disabled: bool,
    pub created_at: WallTime,
}

impl Account {
    pub(super) fn from_row(row: &AnyRow) -> Result<Self> {
        Ok(Self {
            id: AccountId(rows::number(row, "id")?),
            name: row.try_get("name")?,
            // A role that this version does not know gets the least.
            role: rows::keyword(row, "role").unwrap_or(Role::Player),
            password_hash: row.try_get("password_hash")?,
            password_set_at: WallTime(row.try_get("password_set_at")?),
            disabled: rows::number::<i64>(row, "disabled")? != 0,
            created_at: WallTime(row.try_get("created_at")?),
        })
    }

    pub fn set_password(&mut self, hash: String, now: WallTime) {
        (self.password_hash, self.password_set_at) = (hash, now);
    }

    pub fn is_active_admin(&self) -> bool {
        self.role == Role::Admin && !self.disabled
    }
}

impl Reader {
    pub async fn account(&mut self, id: AccountId) -> Result<Option<Account>> {
        let query = sqlx::query("SELECT * FROM accounts WHERE id = $1").bind(i64::from(id.0));
        query.fetch_optional(self.connection()).await?.as_ref().map(Account::from_row).transpose()
    }

    pub async fn account_named(&mut self, name: &str) -> Result<Option<Account>> {
        // No name has one, and PostgreSQL would refuse the query.
        if name.contains('\0') {
            return Ok(None);
        }
        let query = sqlx::query("SELECT * FROM accounts WHERE name_key = $1").bind(name_key(name));
        query.fetch_optional(self.connection()).await?.as_ref().map(Account::from_row).transpose()
    }

    pub async fn accounts(&mut self) -> Result<Vec<Account>> {
        let rows =
            sqlx::query("SELECT * FROM accounts ORDER BY id").fetch_all(self.connection()).await?;
        rows.iter().map(Account::from_row).collect()
    }

    pub async fn count_accounts(&mut self) -> Result<i64> {
        Ok(sqlx::query_scalar("SELECT COUNT(*) FROM accounts").fetch_one(self.connection()).await?)
    }

    pub async fn count_active_admins(&mut self) -> Result<i64> {
        let query =
            sqlx::query_scalar("SELECT COUNT(*) FROM accounts WHERE role = $1 AND disabled = 0");
        Ok(query.bind(Role::Admin.key()).fetch_one(self.connection()).await?)
    }

    pub async fn has_setup_link(&mut self, hash: &str) -> Result<bool> {
        let query = sqlx::query("SELECT hash FROM setup_links WHERE hash = $1").bind(hash);
        Ok(query.fetch_optional(self.connection()).await?.is_some())
    }
}

impl Writer {
    pub async fn insert_account(
        &mut self,
        name: &str,
        role: Role,
        password_hash: &str,
        now: WallTime,
    ) -> Result<Account> {
        let id = self.next_id("accounts").await?;
        let sql = "INSERT INTO accounts (id, name, name_key, role, password_hash, disabled, created_at, password_set_at) \
                   VALUES ($1, $2, $3, $4, $5, 0, $6, $6) RETURNING *";
        let query = sqlx::query(sql).bind(id).bind(name).bind(name_key(name)).bind(role.key());
        Account::from_row(
            &query.bind(password_hash).bind(now.0).fetch_one(self.connection()).await?,
        )
    }

    pub async fn update_account(&mut self, account: &Account) -> Result<()> {
        sqlx::query(
            "UPDATE accounts SET role = $1, password_hash = $2, disabled = $3, password_set_at = $5 WHERE id = $4",
        )
        .bind(account.role.key())
        .bind(&account.password_hash)
        .bind(i64::from(account.disabled))
        .bind(i64::from(account.id.0))
.bind(account.password_set_at.0)
        .execute(self.connection())
        .await?;
        Ok(())
    }

    pub async fn delete_account(&mut self, id: AccountId) -> Result<()> {
        sqlx::query("DELETE FROM accounts WHERE id = $1")
            .bind(i64::from(id.0))
            .execute(self.connection())
            .await?;
        Ok(())
    }

    pub async fn insert_setup_link(&mut self, hash: &str) -> Result<()> {
        self.execute("INSERT INTO setup_links (hash) VALUES ($1)", values![hash]).await.map(drop)
    }

    pub async fn clear_setup_links(&mut self) -> Result<()> {
        self.execute("DELETE FROM setup_links", Vec::new()).await.map(drop)
    }
}
