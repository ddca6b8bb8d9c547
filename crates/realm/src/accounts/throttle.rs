//! Rate limits on guessing, and on being turned away.

use std::{net::IpAddr, num::NonZeroU32};

use api::{Code, Refusal};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use terms::name_key;

const GUESSES_PER_NAME: NonZeroU32 = NonZeroU32::new(10).unwrap();
const GUESSES_PER_ADDRESS: NonZeroU32 = NonZeroU32::new(60).unwrap();
const DENIALS_PER_ADDRESS: NonZeroU32 = NonZeroU32::new(300).unwrap();

/// All per minute. A name is limited per address, so that a stranger cannot lock its owner out.
pub struct Throttle {
    by_name: DefaultKeyedRateLimiter<(IpAddr, String)>,
    by_address: DefaultKeyedRateLimiter<IpAddr>,
    denials: DefaultKeyedRateLimiter<IpAddr>,
}

impl Default for Throttle {
    fn default() -> Self {
        Self {
            by_name: RateLimiter::keyed(Quota::per_minute(GUESSES_PER_NAME)),
            by_address: RateLimiter::keyed(Quota::per_minute(GUESSES_PER_ADDRESS)),
            denials: RateLimiter::keyed(Quota::per_minute(DENIALS_PER_ADDRESS)),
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

    /// Each denial costs a write to the audit log, so past this limit one is refused unrecorded.
    pub fn denial(&self, address: IpAddr) -> Result<(), Refusal> {
        self.denials
            .check_key(&address)
            .map_err(|_| too_many(DENIALS_PER_ADDRESS, "denied commands"))
    }

    pub fn forget_idle(&self) {
        self.by_name.retain_recent();
        self.by_address.retain_recent();
        self.denials.retain_recent();
    }
}

fn too_many(limit: NonZeroU32, what: &str) -> Refusal {
    Refusal::new(
        Code::RateLimited,
        format!("The limit is {limit} {what} a minute. Wait a little, then try again."),
    )
}
