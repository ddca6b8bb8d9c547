//! Invitations to a group, by name and by link.

use std::time::Duration;

use api::{
    InvitationId, Refusal,
    commands::{AcceptInvitation, Outcome},
};
use terms::PARTY_SIZE;

use super::commands::{Answer, Turn, limit_reached, wrong_state};
use crate::{
    accounts::secrets,
    commands::Done,
    store::{Invitation, StoredLink},
};

const LASTS: Duration = Duration::from_secs(10 * 60);
/// Of each kind, for one group.
const MOST_OPEN: usize = 8;

impl Turn<'_> {
    pub(super) async fn invite(&mut self, typed: &str) -> Answer {
        let (mut me, (other, name)) = (self.me().await?, self.player_named(typed).await?);
        let group = self.group_of(&mut me).await?;
        let open = self.writer.invitations_from(group, self.now).await?;
        let refuse = |cause: &str| Err(wrong_state(format!("{name} {cause}.")).at("name"));
        // A block answers like a ban, so that it does not give itself away.
        if other.disabled || self.writer.is_barred(other.account, group).await? {
            return refuse("cannot be invited");
        } else if other.group == Some(group) {
            return refuse("is in your group already");
        } else if self.is_grouped(&other).await? {
            return refuse("is already in a group");
        } else if open.iter().any(|invitation| invitation.account == other.account) {
            return refuse("has been invited already");
        } else if open.len() >= MOST_OPEN {
            return Err(limit_reached(format!(
                "A group has at most {MOST_OPEN} invitations open."
            )));
        }
        self.require_room_in(group).await?;
        let invitation = Invitation {
            id: InvitationId(0),
            group,
            account: other.account,
            inviter: me.name().to_owned(),
            invitee: name,
            expires_at: self.now + LASTS,
        };
        let id = self.writer.insert_invitation(invitation).await?;
        Ok(Done::new(format!("Invited {} to a group.", other.account_name))
            .with(Outcome::created(id.0)))
    }

    pub(super) async fn create_group_link(&mut self) -> Answer {
        let mut me = self.me().await?;
        let group = self.group_of(&mut me).await?;
        self.require_room_in(group).await?;
        if self.writer.count_links(Some(group), self.now).await? >= MOST_OPEN as u64 {
            return Err(limit_reached(format!(
                "A group has at most {MOST_OPEN} links open. Use one of those."
            )));
        }
        let (uses, expires_at) = (PARTY_SIZE as u32 - 1, self.now + LASTS);
        let link = StoredLink { account: None, group: Some(group), uses, expires_at };
        self.issue_link(&link, "Created a link to a group.".to_owned()).await
    }

    pub(super) async fn issue_link(&mut self, link: &StoredLink, summary: String) -> Answer {
        let secret = secrets::generate()?;
        self.writer.save_link(&secrets::hash(&secret), link).await?;
        Ok(Done::new(summary).with(Outcome { token: Some(secret), ..Outcome::default() }))
    }

    pub(super) async fn accept(&mut self, accept: AcceptInvitation) -> Answer {
        let group = match (accept.invitation, accept.link) {
            (Some(id), None) => self.own_invitation(id).await?.group,
            (None, Some(link)) => {
                let link = self.writer.link(&secrets::hash(&link), self.now).await?;
                link.and_then(|link| link.group).ok_or_else(|| lapsed("link"))?
            }
            _ => return Err(Refusal::invalid("invitation", "Give either `invitation` or `link`.")),
        };
        self.join(group).await
    }

    pub(super) async fn decline(&mut self, id: InvitationId) -> Answer {
        self.own_invitation(id).await?;
        self.writer.delete_invitation(id).await?;
        Ok(Done::new("Declined an invitation."))
    }

    async fn own_invitation(&mut self, id: InvitationId) -> Result<Invitation, Refusal> {
        let me = self.me().await?;
        let own = self.writer.invitations_to(me.account, self.now).await?;
        own.into_iter().find(|invitation| invitation.id == id).ok_or_else(|| lapsed("invitation"))
    }
}

fn lapsed(field: &str) -> Refusal {
    let message = "That invitation is no longer open. They last 10 minutes; ask for another.";
    Refusal::new(api::Code::NotFound, message).at(field)
}
