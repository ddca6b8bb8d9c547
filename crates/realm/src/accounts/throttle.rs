//! Rate limits on guessing, registering, launching, whispering, and commands from anyone but an admin.

use std::{net::IpAddr, num::NonZeroU32, time::Duration};

use api::{AccountId, AgentId, Code, Refusal, Role, commands::CommandName};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use terms::name_key;

const GUESSES_PER_NAME: NonZeroU32 = NonZeroU32::new(10).unwrap();
const GUESSES_PER_ADDRESS: NonZeroU32 = NonZeroU32::new(60).unwrap();
const COMMANDS_PER_ADDRESS: NonZeroU32 = NonZeroU32::new(300).unwrap();
const LAUNCHES_PER_ACCOUNT: NonZeroU32 = NonZeroU32::new(6).unwrap();
const WHISPERS_PER_ACCOUNT: NonZeroU32 = NonZeroU32::new(10).unwrap();
const ERASURES_PER_ACCOUNT: NonZeroU32 = NonZeroU32::new(6).unwrap();
const ENCOUNTERS_PER_ACCOUNT: NonZeroU32 = NonZeroU32::new(20).unwrap();
const UPLOADS_PER_ACCOUNT: NonZeroU32 = NonZeroU32::new(20).unwrap();
const CALLS_PER_AGENT: NonZeroU32 = NonZeroU32::new(600).unwrap();
const MESSAGES_PER_AGENT: NonZeroU32 = NonZeroU32::new(60).unwrap();
const SIGN_UPS_AN_HOUR: NonZeroU32 = NonZeroU32::new(10).unwrap();
const FORGET_EVERY: Duration = Duration::from_secs(10 * 60);

/// All but sign-ups are per minute. A name is limited per address, so that a stranger cannot lock its owner out.
pub struct Throttle {
    by_name: DefaultKeyedRateLimiter<(IpAddr, String)>,
    by_address: DefaultKeyedRateLimiter<IpAddr>,
    commands: DefaultKeyedRateLimiter<IpAddr>,
    launches: DefaultKeyedRateLimiter<AccountId>,
    whispers: DefaultKeyedRateLimiter<AccountId>,
    erasures: DefaultKeyedRateLimiter<AccountId>,
    encounters: DefaultKeyedRateLimiter<AccountId>,
    uploads: DefaultKeyedRateLimiter<AccountId>,
    calls: DefaultKeyedRateLimiter<AgentId>,
    messages: DefaultKeyedRateLimiter<AgentId>,
    sign_ups: DefaultKeyedRateLimiter<IpAddr>,
}

impl Default for Throttle {
    fn default() -> Self {
        Self {
            by_name: RateLimiter::keyed(Quota::per_minute(GUESSES_PER_NAME)),
            by_address: RateLimiter::keyed(Quota::per_minute(GUESSES_PER_ADDRESS)),
            commands: RateLimiter::keyed(Quota::per_minute(COMMANDS_PER_ADDRESS)),
            launches: RateLimiter::keyed(Quota::per_minute(LAUNCHES_PER_ACCOUNT)),
            whispers: RateLimiter::keyed(Quota::per_minute(WHISPERS_PER_ACCOUNT)),
            erasures: RateLimiter::keyed(Quota::per_minute(ERASURES_PER_ACCOUNT)),
            encounters: RateLimiter::keyed(Quota::per_minute(ENCOUNTERS_PER_ACCOUNT)),
            uploads: RateLimiter::keyed(Quota::per_minute(UPLOADS_PER_ACCOUNT)),
            calls: RateLimiter::keyed(Quota::per_minute(CALLS_PER_AGENT)),
            messages: RateLimiter::keyed(Quota::per_minute(MESSAGES_PER_AGENT)),
            sign_ups: RateLimiter::keyed(Quota::per_hour(SIGN_UPS_AN_HOUR)),
        }
    }
}

impl Throttle {
    pub fn guess(&self, address: IpAddr, name: &str) -> Result<(), Refusal> {
        self.by_address
            .check_key(&address)
            .map_err(|_| too_many(GUESSES_PER_ADDRESS, "attempts from one address"))?;
        let name = name_key(&name.chars().take(64).collect::<String>());
        self.by_name
            .check_key(&(address, name))
            .map_err(|_| too_many(GUESSES_PER_NAME, "attempts at one account"))
    }

    /// Each costs a write to the audit log, so past this limit one is refused unrecorded.
    pub fn command(&self, address: IpAddr) -> Result<(), Refusal> {
        self.commands
            .check_key(&address)
            .map_err(|_| too_many(COMMANDS_PER_ADDRESS, "commands from anyone but an admin"))
    }

    /// By the agent and not by its address, which many may share.
    pub fn call(&self, agent: AgentId) -> Result<(), Refusal> {
        self.calls.check_key(&agent).map_err(|_| too_many(CALLS_PER_AGENT, "calls from an agent"))
    }

    pub fn message(&self, agent: AgentId) -> Result<(), Refusal> {
        self.messages
            .check_key(&agent)
            .map_err(|_| too_many(MESSAGES_PER_AGENT, "messages and acts from an agent"))
    }

    /// For the commands that cost more than a write.
    pub fn costly(
        &self,
        command: CommandName,
        account: AccountId,
        role: Role,
    ) -> Result<(), Refusal> {
        let (limiter, limit, what) = match command {
            CommandName::LaunchRun => (&self.launches, LAUNCHES_PER_ACCOUNT, "launches"),
            CommandName::BuildEncounter => (&self.encounters, ENCOUNTERS_PER_ACCOUNT, "encounters"),
            _ if role == Role::Admin => return Ok(()),
            CommandName::ImportCharacter
            | CommandName::ImportMonsters
            | CommandName::SetTablePicture => {
                (&self.uploads, UPLOADS_PER_ACCOUNT, "imports and pictures")
            }
            CommandName::Whisper => (&self.whispers, WHISPERS_PER_ACCOUNT, "whispers"),
            CommandName::EraseMemories => (&self.erasures, ERASURES_PER_ACCOUNT, "erasures"),
            _ => return Ok(()),
        };
        limiter.check_key(&account).map_err(|_| too_many(limit, what))
    }

    pub fn sign_up(&self, address: IpAddr) -> Result<(), Refusal> {
        let message = format!(
            "The limit is {SIGN_UPS_AN_HOUR} new accounts an hour from one address. Try again later."
        );
        self.sign_ups.check_key(&address).map_err(|_| Refusal::new(Code::RateLimited, message))
    }

    pub async fn keep_forgetting(&self) {
        loop {
            tokio::time::sleep(FORGET_EVERY).await;
            self.forget_idle();
        }
    }

    fn forget_idle(&self) {
        self.launches.retain_recent();
        self.whispers.retain_recent();
        self.erasures.retain_recent();
        self.encounters.retain_recent();
        self.uploads.retain_recent();
        self.calls.retain_recent();
        self.messages.retain_recent();
        self.sign_ups.retain_recent();
        self.by_name.retain_recent();
        self.by_address.retain_recent();
        self.commands.retain_recent();
    }
}

fn too_many(limit: NonZeroU32, what: &str) -> Refusal {
    Refusal::new(
        Code::RateLimited,
        format!("The limit is {limit} {what} a minute. Wait a little, then try again."),
    )
}
