//! Links for registering, for joining a group and for resetting a password. Only hashes are stored.

use api::AccountId;
use terms::WallTime;

use super::{
    GroupId,
    sql::{reference, time},
};
use crate::store::{Reader, Result, Writer, rows};

pub struct StoredLink {
    /// Whose password it resets. Such a link does nothing else.
    pub account: Option<AccountId>,
    pub group: Option<GroupId>,
    /// How many more may register with it.
    pub uses: u32,
    pub expires_at: WallTime,
}

impl Reader {
    pub async fn link(&mut self, hash: &str, now: WallTime) -> Result<Option<StoredLink>> {
        let sql = "SELECT * FROM links WHERE hash = $1 AND expires_at > $2";
        self.first(sql, values![hash, now], |row| {
            Ok(StoredLink {
                account: reference(row, "account", AccountId)?,
                group: reference(row, "group_id", GroupId)?,
                uses: rows::number(row, "uses")?,
                expires_at: time(row, "expires_at")?,
            })
        })
        .await
    }

    /// Those of a group, or without one, staff's links for registering.
    pub async fn count_links(&mut self, group: Option<GroupId>, now: WallTime) -> Result<u64> {
        let sql = "SELECT COUNT(*) FROM links WHERE account IS NULL AND COALESCE(group_id, 0) = $1 \
                   AND expires_at > $2 AND (uses > 0 OR group_id IS NOT NULL)";
        self.count(sql, values![group.unwrap_or(GroupId(0)), now]).await
    }
}

impl Writer {
    pub async fn save_link(&mut self, hash: &str, link: &StoredLink) -> Result<()> {
        let sql = "INSERT INTO links (hash, account, group_id, uses, expires_at) VALUES ($1, $2, $3, $4, $5) \
                   ON CONFLICT (hash) DO UPDATE SET uses = $4";
        let StoredLink { account, group, uses, expires_at } = *link;
        self.execute(sql, values![hash, account, group, uses, expires_at]).await.map(drop)
    }

    pub async fn void_reset_links(&mut self, account: AccountId) -> Result<()> {
        self.execute("DELETE FROM links WHERE account = $1", values![account]).await.map(drop)
    }

    /// Those of a group, or without one, staff's links for registering.
    pub async fn void_links(&mut self, group: Option<GroupId>) -> Result<()> {
        let sql = "DELETE FROM links WHERE account IS NULL AND COALESCE(group_id, 0) = $1";
        self.execute(sql, values![group.unwrap_or(GroupId(0))]).await.map(drop)
    }
}
