//! Accounts as players, whom each has blocked, and their reports.

use api::{
    AccountId, ReportId, Role,
    views::{PlayerName, ReportView},
};
use sqlx::{Row, any::AnyRow};
use terms::{RunId, WallTime};

use super::{
    Character, GroupId,
    characters::character,
    sql::{flag, reference, time},
};
use crate::store::{Reader, Result, Writer, rows};

const PLAYERS: &str = "SELECT accounts.id AS account, accounts.name AS account_name, role, disabled, \
     group_id, COALESCE(joined, 0) AS joined, COALESCE(watchable, 0) AS watchable, \
     COALESCE(ranked, 0) AS ranked, COALESCE(muted_until, 0) AS muted_until, ban, notice, \
     characters.id AS id, characters.name AS name, class, ancestry, cloak, level \
     FROM accounts LEFT JOIN players ON players.account = accounts.id \
     LEFT JOIN characters ON characters.id = players.character_id";

/// Every account is one, whether or not it has played.
#[derive(Clone)]
pub struct Player {
    pub account: AccountId,
    pub account_name: String,
    pub role: Role,
    pub disabled: bool,
    /// The chosen one.
    pub character: Option<Character>,
    pub group: Option<GroupId>,
    joined: i64,
    pub watchable: bool,
    /// On the public leaderboard. Only someone watchable is.
    pub ranked: bool,
    pub muted_until: WallTime,
    /// Its reason.
    pub ban: Option<String>,
    pub notice: Option<String>,
}

impl Player {
    /// What other players know them by. An account's name is half of a sign-in, so it is never that.
    pub fn name(&self) -> &str {
        self.character.as_ref().map_or("A newcomer", |character| &character.name)
    }
}

fn player(row: &AnyRow) -> Result<Player> {
    Ok(Player {
        account: AccountId(rows::number(row, "account")?),
        account_name: row.try_get("account_name")?,
        role: rows::keyword(row, "role").unwrap_or(Role::Player),
        disabled: flag(row, "disabled")?,
        character: reference(row, "id", drop)?.map(|()| character(row)).transpose()?,
        group: reference(row, "group_id", GroupId)?,
        joined: row.try_get("joined")?,
        watchable: flag(row, "watchable")?,
        ranked: flag(row, "ranked")?,
        muted_until: time(row, "muted_until")?,
        ban: row.try_get("ban")?,
        notice: row.try_get("notice")?,
    })
}

impl Reader {
    pub async fn player(&mut self, id: AccountId) -> Result<Option<Player>> {
        self.first(&format!("{PLAYERS} WHERE accounts.id = $1"), values![id], player).await
    }

    /// The newest first.
    pub async fn players(&mut self) -> Result<Vec<Player>> {
        self.all(&format!("{PLAYERS} ORDER BY accounts.id DESC"), Vec::new(), player).await
    }

    /// The longest-standing first, and that one leads.
    pub async fn members(&mut self, group: GroupId) -> Result<Vec<Player>> {
        let sql = format!("{PLAYERS} WHERE group_id = $1 ORDER BY players.joined");
        self.all(&sql, values![group], player).await
    }

    /// Their group's run and the count of their invitations, in one statement, since every page asks.
    pub async fn calls_for(
        &mut self,
        account: AccountId,
        now: WallTime,
    ) -> Result<(Option<RunId>, u32)> {
        let sql = "SELECT (SELECT runs.id FROM players JOIN runs ON state = 'live' AND runs.group_id = players.group_id \
                   WHERE account = $1) AS run, \
                   (SELECT COUNT(*) FROM invitations WHERE account = $1 AND expires_at > $2) AS invitations";
        let read =
            |row: &AnyRow| Ok((reference(row, "run", RunId)?, rows::number(row, "invitations")?));
        Ok(self.first(sql, values![account, now], read).await?.unwrap_or_default())
    }

    pub async fn blocked_by(&mut self, account: AccountId) -> Result<Vec<PlayerName>> {
        let sql = "SELECT blocked, name FROM blocks WHERE account = $1 ORDER BY blocked";
        self.all(sql, values![account], |row| {
            Ok(PlayerName {
                id: AccountId(rows::number(row, "blocked")?),
                name: row.try_get("name")?,
            })
        })
        .await
    }

    /// Whether the account has blocked any member of the group, or any of them has blocked it.
    pub async fn is_barred(&mut self, account: AccountId, group: GroupId) -> Result<bool> {
        let sql = "SELECT COUNT(*) FROM players JOIN blocks \
                   ON (blocks.account = players.account AND blocked = $1) \
                   OR (blocks.account = $1 AND blocked = players.account) WHERE group_id = $2";
        Ok(self.count(sql, values![account, group]).await? > 0)
    }

    /// The oldest first.
    pub async fn reports(&mut self, limit: u32) -> Result<Vec<ReportView>> {
        let sql = "SELECT player_reports.id, at, reason, one.name AS reporter, other.name AS reported \
                   FROM player_reports JOIN accounts one ON one.id = player_reports.reporter \
                   JOIN accounts other ON other.id = player_reports.reported ORDER BY player_reports.id LIMIT $1";
        self.all(sql, values![limit], |row| {
            Ok(ReportView {
                id: ReportId(rows::number(row, "id")?),
                at: time(row, "at")?,
                reporter: row.try_get("reporter")?,
                reported: row.try_get("reported")?,
                reason: row.try_get("reason")?,
            })
        })
        .await
    }

    pub async fn reasons_reported_by(&mut self, reporter: AccountId) -> Result<Vec<String>> {
        let sql = "SELECT reason FROM player_reports WHERE reporter = $1 ORDER BY id";
        self.all(sql, values![reporter], |row| Ok(row.try_get("reason")?)).await
    }

    pub async fn count_reports_by(&mut self, reporter: AccountId) -> Result<u64> {
        self.count("SELECT COUNT(*) FROM player_reports WHERE reporter = $1", values![reporter])
            .await
    }
}

impl Writer {
    pub async fn save_player(&mut self, player: &Player) -> Result<()> {
        let sql = "INSERT INTO players (account, character_id, group_id, joined, watchable, muted_until, ban, notice, ranked) \
                   VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (account) DO UPDATE SET character_id = $2, \
                   group_id = $3, joined = $4, watchable = $5, muted_until = $6, ban = $7, notice = $8, ranked = $9";
        let Player { account, group, joined, watchable, muted_until, .. } = *player;
        let character = player.character.as_ref().map(|character| character.id);
        let (ban, notice) = (player.ban.as_deref(), player.notice.as_deref());
        let values = values![
            account,
            character,
            group,
            joined,
            watchable,
            muted_until,
            ban,
            notice,
            player.ranked
        ];
        self.execute(sql, values).await.map(drop)
    }

    /// As its newest member.
    pub async fn put_in_group(&mut self, player: &mut Player, group: GroupId) -> Result<()> {
        (player.group, player.joined) = (Some(group), self.next_id("memberships").await?);
        self.save_player(player).await
    }

    pub async fn block(
        &mut self,
        account: AccountId,
        blocked: AccountId,
        name: &str,
    ) -> Result<()> {
        let sql = "INSERT INTO blocks (account, blocked, name) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        self.execute(sql, values![account, blocked, name]).await.map(drop)
    }

    /// Returns whether they were blocked.
    pub async fn unblock(&mut self, account: AccountId, blocked: AccountId) -> Result<bool> {
        self.execute(
            "DELETE FROM blocks WHERE account = $1 AND blocked = $2",
            values![account, blocked],
        )
        .await
    }

    pub async fn insert_report(
        &mut self,
        [reporter, reported]: [AccountId; 2],
        reason: &str,
        now: WallTime,
    ) -> Result<()> {
        let id = self.next_id("player_reports").await?;
        let sql = "INSERT INTO player_reports (id, at, reporter, reported, reason) VALUES ($1, $2, $3, $4, $5)";
        self.execute(sql, values![id, now, reporter, reported, reason]).await.map(drop)
    }

    /// Returns whether there was one.
    pub async fn delete_report(&mut self, id: ReportId) -> Result<bool> {
        self.execute("DELETE FROM player_reports WHERE id = $1", values![id]).await
    }
}
