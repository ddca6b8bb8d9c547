//! The one way in which anything says no.

use std::fmt;

use serde::{Deserialize, Serialize};

terms::keywords! {
    "server";

    pub enum Code {
        InvalidRequest = "invalid_request", "Not understood";
        UnknownCommand = "unknown_command", "No such command";
        InvalidField = "invalid_field", "Invalid value";
        Unauthenticated = "unauthenticated", "Not signed in";
        WrongCredentials = "wrong_credentials", "Wrong name or password";
        Forbidden = "forbidden", "Not allowed";
        CrossOrigin = "cross_origin", "Sent from another site";
        NotFound = "not_found", "Not found";
        Hidden = "hidden", "Not on show";
        MethodNotAllowed = "method_not_allowed", "Method not allowed";
        TimedOut = "timed_out", "Took too long";
        NameTaken = "name_taken", "Name taken";
        Conflict = "conflict", "Changed by someone else";
        WrongState = "wrong_state", "Not possible now";
        LimitReached = "limit_reached", "Limit reached";
        LastAdmin = "last_admin", "Last admin";
        IdempotencyMismatch = "idempotency_mismatch", "Key already used";
        TooLarge = "too_large", "Too large";
        RateLimited = "rate_limited", "Too many attempts";
        Internal = "internal", "Something went wrong";
        Undelivered = "undelivered", "Not delivered";
        Busy = "busy", "Busy";
        Unavailable = "unavailable", "Unavailable";
    }
}

impl Code {
    pub fn status(self) -> u16 {
        match self {
            Self::InvalidRequest | Self::UnknownCommand => 400,
            Self::Unauthenticated | Self::WrongCredentials => 401,
            Self::Forbidden | Self::CrossOrigin => 403,
            Self::NotFound | Self::Hidden => 404,
            Self::MethodNotAllowed => 405,
            Self::TimedOut => 408,
            Self::NameTaken
            | Self::Conflict
            | Self::WrongState
            | Self::LimitReached
            | Self::LastAdmin
            | Self::IdempotencyMismatch => 409,
            Self::TooLarge => 413,
            Self::InvalidField => 422,
            Self::RateLimited => 429,
            Self::Internal => 500,
            Self::Undelivered => 502,
            Self::Busy | Self::Unavailable => 503,
        }
    }

    /// Whether the same request may succeed later with nothing changed.
    pub fn is_passing(self) -> bool {
        matches!(self, Self::RateLimited | Self::Internal | Self::Busy | Self::Unavailable)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Refusal {
    pub code: Code,
    /// A sentence that a person can act on. Never internal error text.
    pub message: String,
    /// The field at fault, so that a form can show the message beside it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
}

/// A refusal as the body of a response.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct RefusalBody {
    pub error: Refusal,
}

impl Refusal {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), field: None }
    }

    #[must_use]
    pub fn at(self, field: &str) -> Self {
        Self { field: Some(field.to_owned()), ..self }
    }

    pub fn invalid(field: &str, message: impl Into<String>) -> Self {
        Self::new(Code::InvalidField, message).at(field)
    }

    pub fn not_found(thing: &str) -> Self {
        Self::new(Code::NotFound, format!("There is no such {thing}."))
    }

    pub fn unauthenticated() -> Self {
        Self::new(
            Code::Unauthenticated,
            "Sign in, or send a valid token as `Authorization: Bearer`.",
        )
    }

    pub fn internal() -> Self {
        Self::new(Code::Internal, "Something went wrong on the server. Its log has the cause.")
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}
