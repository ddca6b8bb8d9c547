//! Groups, and invitations to them by name.

use api::{AccountId, InvitationId, views::RunPlan};
use sqlx::{Row, any::AnyRow};
use terms::WallTime;

use super::sql::{data, time};
use crate::store::{Reader, Result, Writer, blob, rows};

#[derive(Clone, Copy, PartialEq)]
pub struct GroupId(pub u32);

pub struct Invitation {
    pub id: InvitationId,
    pub group: GroupId,
    pub account: AccountId,
    /// The names that it was sent from and to.
    pub inviter: String,
    pub invitee: String,
    pub expires_at: WallTime,
}

fn invitation(row: &AnyRow) -> Result<Invitation> {
    Ok(Invitation {
        id: InvitationId(rows::number(row, "id")?),
        group: GroupId(rows::number(row, "group_id")?),
        account: AccountId(rows::number(row, "account")?),
        inviter: row.try_get("inviter")?,
        invitee: row.try_get("invitee")?,
        expires_at: time(row, "expires_at")?,
    })
}

impl Reader {
    pub async fn plan_of(&mut self, group: GroupId) -> Result<Option<RunPlan>> {
        let sql = "SELECT data FROM play_groups WHERE id = $1";
        self.first(sql, values![group], |row| blob::from_json(&data(row)?)).await
    }

    pub async fn invitations_to(
        &mut self,
        account: AccountId,
        now: WallTime,
    ) -> Result<Vec<Invitation>> {
        let sql = "SELECT * FROM invitations WHERE account = $1 AND expires_at > $2 ORDER BY id";
        self.all(sql, values![account, now], invitation).await
    }

    pub async fn invitations_from(
        &mut self,
        group: GroupId,
        now: WallTime,
    ) -> Result<Vec<Invitation>> {
        let sql = "SELECT * FROM invitations WHERE group_id = $1 AND expires_at > $2 ORDER BY id";
        self.all(sql, values![group, now], invitation).await
    }
}

impl Writer {
    pub async fn insert_group(&mut self, plan: &RunPlan) -> Result<GroupId> {
        let id = GroupId(self.next_id("play_groups").await? as u32);
        self.save_plan(id, plan).await?;
        Ok(id)
    }

    pub async fn save_plan(&mut self, group: GroupId, plan: &RunPlan) -> Result<()> {
        let sql = "INSERT INTO play_groups (id, data) VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET data = $2";
        self.execute(sql, values![group, blob::to_json(plan)]).await.map(drop)
    }

    /// Its invitations and links go with it.
    pub async fn delete_group(&mut self, group: GroupId) -> Result<()> {
        self.execute("DELETE FROM play_groups WHERE id = $1", values![group]).await.map(drop)
    }

    /// Its id is made here. It takes the place of one that has lapsed.
    pub async fn insert_invitation(&mut self, new: Invitation) -> Result<InvitationId> {
        let id = InvitationId(self.next_id("invitations").await? as u32);
        let Invitation { group, account, inviter, invitee, expires_at, id: _ } = new;
        let sql = "INSERT INTO invitations (id, group_id, account, inviter, invitee, expires_at) \
                   VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (group_id, account) \
                   DO UPDATE SET id = $1, inviter = $4, invitee = $5, expires_at = $6";
        self.execute(sql, values![id, group, account, &*inviter, &*invitee, expires_at]).await?;
        Ok(id)
    }

    pub async fn delete_invitation(&mut self, id: InvitationId) -> Result<()> {
        self.execute("DELETE FROM invitations WHERE id = $1", values![id]).await.map(drop)
    }

    pub async fn void_invitations_to(&mut self, account: AccountId) -> Result<()> {
        self.execute("DELETE FROM invitations WHERE account = $1", values![account]).await.map(drop)
    }

    /// And links.
    pub async fn prune_invitations(&mut self, now: WallTime) -> Result<()> {
        self.execute("DELETE FROM invitations WHERE expires_at <= $1", values![now]).await?;
        self.execute("DELETE FROM links WHERE expires_at <= $1", values![now]).await.map(drop)
    }
}
