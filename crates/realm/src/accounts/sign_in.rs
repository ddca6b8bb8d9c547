//! Signing in and out, and making the first admin.

use std::time::Duration;

use api::{Caller, Code, Refusal, Role, Secret, commands::CommandName};
use terms::{Keyword, WallTime};

use super::secrets;
use crate::{
    Realm,
    access::Actor,
    store::{Account, NewToken, Writer},
};

const SIGN_IN_LASTS: Duration = Duration::from_secs(30 * 24 * 60 * 60);
const MOST_SIGN_INS: i64 = 20;

impl Realm {
    /// The secret of a link that makes the first admin, unless there is one. It voids earlier links.
    pub async fn issue_setup_link(&self) -> Result<Option<Secret>, Refusal> {
        let mut writer = self.store.write().await?;
        let link =
            (writer.count_active_admins().await? == 0).then(secrets::generate).transpose()?;
        // A node that joins leaves the link that the first one printed alone.
        if link.is_none() || self.host.as_ref().is_none_or(|door| door.is_open()) {
            writer.clear_setup_links().await?;
        }
        if let Some(link) = &link {
            writer.insert_setup_link(&secrets::hash(link)).await?;
        }
        writer.commit().await?;
        Ok(link)
    }

    pub(crate) async fn open_sign_in(
        &self,
        caller: &Caller,
        name: &str,
        password: &Secret,
    ) -> Result<Secret, Refusal> {
        let wrong = || {
            Refusal::new(Code::WrongCredentials, "That name and password do not match an account.")
        };
        self.throttle.guess(caller.address, name)?;
        let account = self.store.read().await?.account_named(name).await?;
        let hash = account.as_ref().map(|account| account.password_hash.as_str());
        let matches = self.passwords.verify(password, hash).await?;
        let checked = account.filter(|_| matches).ok_or_else(wrong)?;

        // The password may have changed, or the account been disabled, while the hash ran.
        let mut writer = self.store.write().await?;
        let account = writer.account(checked.id).await?;
        let account = account.filter(|now| now.password_hash == checked.password_hash);
        let ban = writer.player(checked.id).await?.and_then(|player| player.ban);
        if let Some(reason) = ban.filter(|_| account.is_some()) {
            return Err(Refusal::new(
                Code::Forbidden,
                format!("This account is banned: “{reason}”."),
            ));
        }
        let account = account.filter(|account| !account.disabled);
        let token =
            issue_sign_in(&mut writer, &account.ok_or_else(wrong)?, caller, self.clock.now())
                .await?;
        writer.commit().await?;
        Ok(token)
    }

    pub(crate) async fn close_sign_in(&self, actor: &Actor) -> Result<(), Refusal> {
        let mut writer = self.store.write().await?;
        writer.delete_token(actor.token().ok_or_else(Refusal::unauthenticated)?).await?;
        writer.note_play_changed().await?;
        writer.commit().await?;
        self.update_rooms().await;
        Ok(())
    }

    pub(crate) async fn spend_setup_link(
        &self,
        caller: &Caller,
        link: &Secret,
        name: &str,
        password: &Secret,
    ) -> Result<Secret, Refusal> {
        let spent = || {
            let message = "This link has been used or replaced. Sign in, or use the link that the server printed last.";
            Refusal::new(Code::Forbidden, message)
        };
        let link = secrets::hash(link);
        let is_current = self.store.read().await?.has_setup_link(&link).await?;
        if !is_current || caller.listener.ceiling() < Role::Admin {
            return Err(self
                .deny_stranger(caller, Some(CommandName::CreateAccount), spent())
                .await);
        }
        let hash = self.passwords.hash("password", password).await?;

        let now = self.clock.now();
        let mut writer = self.store.write().await?;
        if !writer.has_setup_link(&link).await? || writer.count_active_admins().await? > 0 {
            return Err(spent());
        }
        let account = super::create(&mut writer, name, Role::Admin, &hash, now).await?;
        let done = (CommandName::CreateAccount, "Became the first admin, by the set-up link.");
        self.welcome(writer, &account, caller, done).await
    }
}

pub(super) async fn issue_sign_in(
    writer: &mut Writer,
    account: &Account,
    caller: &Caller,
    now: WallTime,
) -> Result<Secret, Refusal> {
    let secret = secrets::generate()?;
    writer.end_sign_ins(account.id, MOST_SIGN_INS - 1).await?;
    let token = NewToken {
        account: account.id,
        listener: Some(caller.listener),
        hash: secrets::hash(&secret),
        label: &format!("{} from {}", caller.listener.label(), caller.address),
        created_at: now,
        expires_at: Some(now + SIGN_IN_LASTS),
    };
    writer.insert_token(token).await?;
    Ok(secret)
}
