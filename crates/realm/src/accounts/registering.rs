//! Accounts that people make for themselves, and passwords that they reset by a link.

use api::{
    Caller, Code, Refusal, Registration, Role, Secret, commands::CommandName, views::Verdict,
};
use terms::{Keyword, WallTime};

use super::{commands::edit, secrets, sign_in::issue_sign_in};
use crate::{
    Realm,
    host::Settings,
    store::{Account, AuditRow, Reader, StoredLink, Writer},
};

impl Realm {
    pub(crate) async fn register(
        &self,
        caller: &Caller,
        invitation: Option<&Secret>,
        name: &str,
        password: &Secret,
    ) -> Result<Secret, Refusal> {
        self.throttle.guess(caller.address, name)?;
        let invitation = invitation.map(secrets::hash);
        let invitation = invitation.as_deref();
        // Once before the slow hash, and again with the writer.
        admit(&mut self.store.read().await?, invitation, self.clock.now()).await?;
        let hash = self.passwords.hash("password", password).await?;

        let (mut writer, now) = (self.store.write().await?, self.clock.now());
        if let Some((link, invitation)) = admit(&mut writer, invitation, now).await?.zip(invitation)
        {
            writer.save_link(invitation, &StoredLink { uses: link.uses - 1, ..link }).await?;
        }
        let account = super::create(&mut writer, name, Role::Player, &hash, now).await?;
        // Last, so that a name which is taken costs nothing.
        self.throttle.sign_up(caller.address)?;
        let done = (CommandName::CreateAccount, "Registered.");
        self.welcome(writer, &account, caller, done).await
    }

    pub(crate) async fn spend_reset_link(
        &self,
        caller: &Caller,
        link: &Secret,
        password: &Secret,
    ) -> Result<Secret, Refusal> {
        let spent = || {
            Refusal::new(
                Code::Forbidden,
                "This link has been used or has lapsed. Ask staff for another.",
            )
        };
        let link = secrets::hash(link);
        let found = self.store.read().await?.link(&link, self.clock.now()).await?;
        if found.is_none_or(|link| link.account.is_none()) {
            return Err(self
                .deny_stranger(caller, Some(CommandName::ResetPassword), spent())
                .await);
        }
        let hash = self.passwords.hash("password", password).await?;

        let (mut writer, now) = (self.store.write().await?, self.clock.now());
        let id = writer.link(&link, now).await?.and_then(|link| link.account).ok_or_else(spent)?;
        edit(&mut writer, id, now, |account| account.set_password(hash, now)).await?;
        let account = writer.account(id).await?.ok_or_else(spent)?;
        let done = (CommandName::ResetPassword, "Set a new password, by a link from staff.");
        self.welcome(writer, &account, caller, done).await
    }

    /// Audits what was done, signs the account in, and commits.
    pub(super) async fn welcome(
        &self,
        mut writer: Writer,
        account: &Account,
        caller: &Caller,
        (command, summary): (CommandName, &str),
    ) -> Result<Secret, Refusal> {
        let row = AuditRow {
            at: self.clock.now(),
            account: Some(account.id),
            actor: &account.name,
            by_admin: account.role == Role::Admin,
            via: caller.via,
            command: Some(command.key()),
            verdict: Verdict::Done,
            summary,
        };
        writer.insert_audit(row).await?;
        writer.note_play_changed().await?;
        let token = issue_sign_in(&mut writer, account, caller, self.clock.now()).await?;
        writer.commit().await?;
        self.update_rooms().await;
        Ok(token)
    }
}

/// The link that registering will use up, if it needs one.
async fn admit(
    reader: &mut Reader,
    invitation: Option<&str>,
    now: WallTime,
) -> Result<Option<StoredLink>, Refusal> {
    let refuse = |message| Err(Refusal::new(Code::Forbidden, message));
    match (Settings::read(reader).await?.unwrap_or_default().registration, invitation) {
        (Registration::Open, _) => Ok(None),
        (Registration::Closed, _) => refuse("This realm is not taking new players just now."),
        (Registration::Invitation, None) => {
            refuse("This realm is by invitation. Ask a player or the owner for a link.")
        }
        (Registration::Invitation, Some(hash)) => match reader.link(hash, now).await? {
            Some(link) if link.account.is_none() && link.uses > 0 => Ok(Some(link)),
            _ => refuse("This invitation has been used up or has lapsed. Ask for another."),
        },
    }
}
