//! Who is acting, and what they may do.
//!
//! An [`Actor`] is made only from a token found in the store, or for the command line, which has
//! the store itself. A [`Permit`] is made only here, and nothing is written without one.

use api::{
    AccountId, AgentId, Caller, Code, Listener, Refusal, Role, TokenId, Via, commands::CommandName,
    views::Viewer,
};
use serde::{Deserialize, Serialize};
use terms::{Keyword, WallTime};

use crate::{accounts::secrets, store::Store};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Actor {
    /// The command line has no account, and nor has an agent.
    account: Option<(AccountId, TokenId)>,
    #[serde(default)]
    agent: Option<AgentId>,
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
            agent: None,
            password_set_at: account.password_set_at,
            name: account.name,
            role,
            via: caller.via,
        })
    }

    /// An agent's token is known only to the main listener's commands and to MCP.
    pub async fn identify_agent(store: &Store, caller: &Caller) -> Result<Self, Refusal> {
        let is_its_door =
            caller.listener == Listener::Main && matches!(caller.via, Via::Api | Via::Mcp);
        let token =
            caller.token.as_ref().filter(|_| is_its_door).ok_or_else(Refusal::unauthenticated)?;
        let agent = store.read().await?.agent_holding(&secrets::hash(token)).await?;
        let agent = agent.ok_or_else(Refusal::unauthenticated)?;
        Ok(Self {
            account: None,
            agent: Some(agent.id),
            password_set_at: WallTime::default(),
            name: format!("{} (agent)", agent.name),
            role: Role::Player,
            via: caller.via,
        })
    }

    pub fn console() -> Self {
        Self {
            account: None,
            agent: None,
            password_set_at: WallTime::default(),
            name: "The server's operator".to_owned(),
            role: Role::Admin,
            via: Via::Console,
        }
    }

    pub fn account(&self) -> Option<AccountId> {
        self.account.map(|(account, _)| account)
    }

    pub fn agent(&self) -> Option<AgentId> {
        self.agent
    }

    /// Whose idempotency keys are theirs: an account's id, an agent's below 0, and 0 for the command line.
    pub fn key_scope(&self) -> i64 {
        let agent = self.agent.map_or(0, |agent| -i64::from(agent.0));
        self.account().map_or(agent, |account| account.0.into())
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
        if command.is_of_a_seat() != self.agent.is_some() {
            let message = match self.agent {
                Some(_) => "An agent's token is good for its seat alone.",
                None => "This needs an agent's token. An admin creates one under Agents.",
            };
            return Err(Refusal::new(Code::Forbidden, message));
        }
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
