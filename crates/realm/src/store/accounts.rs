//! Accounts, and the one-time link that makes the first admin.

use api::{AccountId, Role};
use sqlx::{Row, any::AnyRow};
use terms::{Keyword, WallTime, name_key};

use super::{
    Reader, Result, Writer, rows,
    sql::{flag, time},
};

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
            password_set_at: time(row, "password_set_at")?,
            disabled: flag(row, "disabled")?,
            created_at: time(row, "created_at")?,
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
        self.first("SELECT * FROM accounts WHERE id = $1", values![id], Account::from_row).await
    }

    pub async fn account_named(&mut self, name: &str) -> Result<Option<Account>> {
        // No name has one, and PostgreSQL would refuse the query.
        if name.contains('\0') {
            return Ok(None);
        }
        let sql = "SELECT * FROM accounts WHERE name_key = $1";
        self.first(sql, values![&*name_key(name)], Account::from_row).await
    }

    pub async fn accounts(&mut self) -> Result<Vec<Account>> {
        self.all("SELECT * FROM accounts ORDER BY id", Vec::new(), Account::from_row).await
    }

    pub async fn count_accounts(&mut self) -> Result<u64> {
        self.count("SELECT COUNT(*) FROM accounts", Vec::new()).await
    }

    pub async fn count_active_admins(&mut self) -> Result<u64> {
        let sql = "SELECT COUNT(*) FROM accounts WHERE role = $1 AND disabled = 0";
        self.count(sql, values![Role::Admin.key()]).await
    }

    pub async fn has_setup_link(&mut self, hash: &str) -> Result<bool> {
        Ok(self.count("SELECT COUNT(*) FROM setup_links WHERE hash = $1", values![hash]).await? > 0)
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
        let id = AccountId(self.next_id("accounts").await? as u32);
        let sql = "INSERT INTO accounts (id, name, name_key, role, password_hash, disabled, created_at, password_set_at) \
                   VALUES ($1, $2, $3, $4, $5, 0, $6, $6)";
        self.execute(sql, values![id, name, &*name_key(name), role.key(), password_hash, now])
            .await?;
        Ok(Account {
            id,
            name: name.to_owned(),
            role,
            password_hash: password_hash.to_owned(),
            password_set_at: now,
            disabled: false,
            created_at: now,
        })
    }

    pub async fn update_account(&mut self, account: &Account) -> Result<()> {
        let sql = "UPDATE accounts SET role = $2, password_hash = $3, disabled = $4, password_set_at = $5 \
                   WHERE id = $1";
        let Account { id, role, ref password_hash, disabled, password_set_at, .. } = *account;
        self.execute(sql, values![id, role.key(), &**password_hash, disabled, password_set_at])
            .await
            .map(drop)
    }

    pub async fn delete_account(&mut self, id: AccountId) -> Result<()> {
        self.execute("DELETE FROM accounts WHERE id = $1", values![id]).await.map(drop)
    }

    pub async fn insert_setup_link(&mut self, hash: &str) -> Result<()> {
        self.execute("INSERT INTO setup_links (hash) VALUES ($1)", values![hash]).await.map(drop)
    }

    pub async fn clear_setup_links(&mut self) -> Result<()> {
        self.execute("DELETE FROM setup_links", Vec::new()).await.map(drop)
    }
}
