//! Why a model was of no use. These are the only words for it: a provider's own may quote a key.

use probe::outbound::Unreached;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("The provider could not be reached. {0}")]
    Unreached(Unreached),
    #[error("The provider did not answer in time.")]
    TimedOut,
    #[error("The provider {} (status {}).", meaning(*.0), .0)]
    Status(u16),
    #[error(
        "The provider wants its token limit under another name, and will get it so from now on."
    )]
    OtherLimitName,
    #[error("The provider's answer was not a chat reply. Check its address and its kind.")]
    Unreadable,

    #[error("The model's reply was empty.")]
    Empty,
    #[error("The model spent its whole reply on reasoning. Raise its token limit.")]
    OnlyReasoning,
    #[error("The model's reply was cut off. Raise its token limit.")]
    CutOff,
    #[error("The model's reply was not the JSON that was asked for.")]
    NotAsAsked,
    #[error("The model's reply was data, and not speech.")]
    NotSpeech,
    #[error("The model chose something that was not on offer.")]
    NotOnOffer,
    #[error("The provider's reply held the key, and was thrown away.")]
    RepeatedKey,

    #[error("The hour's calls are used up.")]
    NoCallsLeft,
    #[error("The day's tokens are used up.")]
    NoTokensLeft,
    #[error("Too many requests were waiting for the model.")]
    QueueFull,
    #[error("The request waited too long for its turn.")]
    Expired,
    #[error("The provider was turned off.")]
    Off,
}

fn meaning(status: u16) -> &'static str {
    match status {
        300..=399 => "points to another address, which is not followed",
        401 => "did not accept the key",
        402 => "wants to be paid",
        403 => "forbids this key, or this model",
        404 => "has no such model, or no API at that address",
        429 => "is limiting the rate of calls, or the quota is spent",
        503 => "is loading its model, or is overloaded",
        500.. => "failed",
        _ => "turned the request down",
    }
}

impl Fault {
    /// Whether the same request may well succeed in a moment.
    pub fn is_passing(self) -> bool {
        match self {
            Self::Status(status) => matches!(status, 408 | 429 | 500..),
            other => matches!(other, Self::Unreached(_) | Self::OtherLimitName),
        }
    }

    /// Whether it says something about the provider, and not just about one reply.
    pub(crate) fn is_the_providers(self) -> bool {
        matches!(self, Self::Unreached(_) | Self::TimedOut | Self::Status(_) | Self::Unreadable)
    }

    /// Whether the provider may have done the work, and may charge for it.
    pub fn may_have_cost(self) -> bool {
        matches!(self, Self::TimedOut | Self::Unreadable | Self::Unreached(Unreached::HungUp))
    }
}
