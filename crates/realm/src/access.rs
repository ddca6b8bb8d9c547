//! Who is acting, and what they may do.
//!
//! An [`Actor`] is made only from a token found in the store, or for the command line, which has
//! the store itself. A [`Permit`] is made only here, and nothing is written without one.

use api::{
    AccountId, Caller, Code, Refusal, Role, TokenId, Via, commands::CommandName, views::Viewer,
};
use serde::{Deserialize, Serialize};
use terms::{Keyword, WallTime};

use crate::{accounts::secrets, store::Store};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Actor {
    /// The command line has no account.
    account: Option<(AccountId, TokenId)>,
    password_set_at: WallTime,
    name: String,
    role: Role,
    via: Via,
}

impl Actor {
    pub async fn identify(store: &Store, caller: &Caller, now: WallTime) -> Result<Self, Refusal> {
        let hash = secrets::hash(caller.token.as_ref().ok_or_else(Refusal::unauthenticated)?);
        let holder = store.read().await?.token_holder(&hash, caller.listener, now).await?;
        let (token, account) = holder.ok_or_else(Refusal::unauthenticated)?;
        let role = account.role.min(caller.listener.ceiling());
        Ok(Self {
            account: Some((account.id, token)),
            password_set_at: account.password_set_at,
            name: account.name,
            role,
            via: caller.via,
        })
    }

    pub fn console() -> Self {
        Self {
            account: None,
            password_set_at: WallTime::default(),
            name: "The server's operator".to_owned(),
            role: Role::Admin,
            via: Via::Console,
        }
    }

    pub fn account(&self) -> Option<AccountId> {
        self.account.map(|(account, _)| account)
    }

    pub fn token(&self) -> Option<TokenId> {
        self.account.map(|(_, token)| token)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn role(&self) -> Role {
        self.role
    }

    pub fn via(&self) -> Via {
        self.via
    }

    pub fn viewer(&self) -> Result<Viewer, Refusal> {
        let id = self.account().ok_or_else(Refusal::unauthenticated)?;
        Ok(Viewer {
            preferences: Default::default(),
            id,
            name: self.name.clone(),
            role: self.role,
            password_set_at: self.password_set_at,
            run: None,
            invitations: 0,
        })
    }

    pub fn require(&self, role: Role) -> Result<(), Refusal> {
        if self.role >= role {
            return Ok(());
        }
        let message = format!("This needs the {} role. Ask an admin.", role.label().to_lowercase());
        Err(Refusal::new(Code::Forbidden, message))
    }

    pub fn authorise(&self, command: CommandName) -> Result<Permit, Refusal> {
        self.require(command.least_role())?;
        Ok(Permit { actor: self.clone(), command })
    }
}

/// Proof that an actor may give a command of one name.
#[derive(Clone, Debug)]
pub struct Permit {
    actor: Actor,
    command: CommandName,
}

impl Permit {
    pub fn actor(&self) -> &Actor {
        &self.actor
    }

    pub fn command(&self) -> CommandName {
        self.command
    }
}
