//! Carries out commands about accounts and tokens.

use std::ops::ControlFlow;

use api::{
    AccountId, Code, Refusal, Role, Secret, TokenId, TokenKind,
    commands::{AccountCommand, CreateToken, Outcome},
    limits::TOKEN_LABEL_CHARACTERS,
};
use terms::{Keyword, WallTime};

use super::secrets;
use crate::{
    Realm,
    access::Actor,
    commands::{Done, Ticket},
    play,
    store::{Account, NewToken, Writer},
    text,
};

const MOST_API_TOKENS: u64 = 100;

impl Realm {
    pub(crate) async fn change_accounts(
        &self,
        mut ticket: Ticket,
        command: AccountCommand,
    ) -> Result<Outcome, Refusal> {
        if let Some((_, password)) = new_password(&command) {
            ticket.cover_password(&self.passwords, password).await?;
        }
        let actor = ticket.actor();
        // Hashing is slow, so it happens before the store's one writer is taken.
        let hash = self.new_password_hash(actor, &command).await;

        let mut writer = match self.begin(&ticket).await? {
            ControlFlow::Continue(writer) => writer,
            ControlFlow::Break(earlier) => return Ok(earlier),
        };
        let now = self.clock.now();
        let result = match hash {
            Ok(hash) => apply(&mut writer, actor, command, hash, now).await,
            Err(refusal) => Err(refusal),
        };
        self.conclude(&ticket, writer, result).await
    }

    /// Empty for a command that sets no password.
    async fn new_password_hash(
        &self,
        actor: &Actor,
        command: &AccountCommand,
    ) -> Result<String, Refusal> {
        let proof = match command {
            AccountCommand::ChangePassword(change) => {
                Some(("current_password", &change.current_password))
            }
            AccountCommand::DeleteOwnAccount(delete) => Some(("password", &delete.password)),
            _ => None,
        };
        if let Some((field, password)) = proof {
            let account = self.store.read().await?.account(own_account(actor)?).await?;
            let hash = account.as_ref().map(|account| account.password_hash.as_str());
            if !self.passwords.verify(password, hash).await? {
                return Err(Refusal::invalid(field, "That is not your current password."));
            }
        }
        match new_password(command) {
            Some((field, password)) => self.passwords.hash(field, password).await,
            None => Ok(String::new()),
        }
    }
}

/// The password that a command sets, and the field that it is in.
fn new_password(command: &AccountCommand) -> Option<(&'static str, &Secret)> {
    match command {
        AccountCommand::CreateAccount(create) => Some(("password", &create.password)),
        AccountCommand::ResetPassword(reset) => Some(("password", &reset.password)),
        AccountCommand::ChangePassword(change) => Some(("new_password", &change.new_password)),
        _ => None,
    }
}

async fn apply(
    writer: &mut Writer,
    actor: &Actor,
    command: AccountCommand,
    hash: String,
    now: WallTime,
) -> Result<Done, Refusal> {
    Ok(match command {
        AccountCommand::CreateAccount(create) => {
            let account = super::create(writer, &create.name, create.role, &hash, now).await?;
            let summary =
                format!("Created the {} account {}.", role_name(account.role), account.name);
            Done::new(summary).with(Outcome::created(account.id.0))
        }
        AccountCommand::SetAccountRole(set) => {
            let name = edit(writer, set.account, now, |account| account.role = set.role).await?;
            Done::new(format!("Gave {name} the {} role.", role_name(set.role)))
        }
        AccountCommand::SetAccountDisabled(set) => {
            let name =
                edit(writer, set.account, now, |account| account.disabled = set.disabled).await?;
            Done::new(format!(
                "{} the account {name}.",
                if set.disabled { "Disabled" } else { "Enabled" }
            ))
        }
        AccountCommand::ResetPassword(reset) => {
            let name =
                edit(writer, reset.account, now, |account| account.set_password(hash, now)).await?;
            Done::new(format!("Reset the password of {name}."))
        }
        AccountCommand::ChangePassword(_) => {
            edit(writer, own_account(actor)?, now, |account| account.set_password(hash, now))
                .await?;
            Done::new("Changed their own password.")
        }
        AccountCommand::DeleteAccount(deletion) => delete(writer, deletion.account, now).await?,
        AccountCommand::DeleteOwnAccount(_) => delete(writer, own_account(actor)?, now).await?,
        AccountCommand::CreateToken(create) => create_token(writer, actor, create, now).await?,
        AccountCommand::RevokeToken(revoke) => revoke_token(writer, actor, revoke.id).await?,
    })
}

async fn delete(writer: &mut Writer, id: AccountId, now: WallTime) -> Result<Done, Refusal> {
    let name = edit(writer, id, now, |account| account.disabled = true).await?;
    writer.delete_account(id).await?;
    writer.queue_erasure(id, None).await?;
    crate::play::scores::refresh_for(writer, id).await?;
    Ok(Done::new(format!("Deleted the account {name}.")))
}

/// Makes a change with all that follows from it, and returns the account's name.
pub async fn edit(
    writer: &mut Writer,
    id: AccountId,
    now: WallTime,
    change: impl FnOnce(&mut Account),
) -> Result<String, Refusal> {
    let before = writer.account(id).await?.ok_or_else(no_such_account)?;
    let mut after = before.clone();
    change(&mut after);
    if before.is_active_admin()
        && !after.is_active_admin()
        && writer.count_active_admins().await? == 1
    {
        let message =
            format!("{} is the last admin. Make someone else an admin first.", before.name);
        return Err(Refusal::new(Code::LastAdmin, message));
    }
    if after.disabled || after.password_hash != before.password_hash {
        writer.end_sign_ins(id, 0).await?;
    }
    if after.disabled || after.role != before.role || after.password_hash != before.password_hash {
        writer.void_reset_links(id).await?;
    }
    writer.update_account(&after).await?;
    play::follow_account(writer, id, now).await?;
    Ok(after.name)
}

async fn create_token(
    writer: &mut Writer,
    actor: &Actor,
    create: CreateToken,
    now: WallTime,
) -> Result<Done, Refusal> {
    let id = create.account.map_or_else(|| own_account(actor), Ok)?;
    let account =
        writer.account(id).await?.filter(|_| may_manage(actor, id)).ok_or_else(no_such_account)?;
    // A token is good on every listener, so it would lift its maker above this one's ceiling.
    if account.role > actor.role() {
        let message = "Staff create their API tokens on the dashboard.";
        return Err(Refusal::new(Code::Forbidden, message));
    }
    if account.disabled {
        return Err(Refusal::new(
            Code::WrongState,
            format!("The account {} is disabled. Enable it first.", account.name),
        ));
    }
    if writer.count_api_tokens(id).await? >= MOST_API_TOKENS {
        let message =
            format!("An account has at most {MOST_API_TOKENS} API tokens. Revoke one first.");
        return Err(Refusal::new(Code::LimitReached, message));
    }
    let label =
        text::line("label", create.label.as_deref().unwrap_or_default(), TOKEN_LABEL_CHARACTERS)?;
    let label = if label.is_empty() { "Unlabelled" } else { &label };
    let secret = secrets::generate()?;
    let token = NewToken {
        account: id,
        listener: None,
        hash: secrets::hash(&secret),
        label,
        created_at: now,
        expires_at: None,
    };
    let outcome =
        Outcome { token: Some(secret), ..Outcome::created(writer.insert_token(token).await?.0) };
    Ok(Done::new(format!("Created the API token “{label}” for {}.", account.name)).with(outcome))
}

async fn revoke_token(writer: &mut Writer, actor: &Actor, id: TokenId) -> Result<Done, Refusal> {
    let token = writer.token(id).await?.filter(|token| may_manage(actor, token.account));
    let token = token.ok_or_else(|| Refusal::not_found("token").at("id"))?;
    writer.delete_token(id).await?;
    Ok(Done::new(match token.kind {
        TokenKind::Api => {
            format!("Revoked the API token “{}” of {}.", token.label, token.account_name)
        }
        TokenKind::SignIn => format!("Ended a sign-in of {}.", token.account_name),
    }))
}

fn may_manage(actor: &Actor, account: AccountId) -> bool {
    actor.role() == Role::Admin || actor.account() == Some(account)
}

fn own_account(actor: &Actor) -> Result<AccountId, Refusal> {
    actor.account().ok_or_else(|| {
        Refusal::invalid("account", "The command line has no account of its own. Name one.")
    })
}

fn no_such_account() -> Refusal {
    Refusal::not_found("account").at("account")
}

fn role_name(role: Role) -> String {
    role.label().to_lowercase()
}
