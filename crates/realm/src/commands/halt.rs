//! How a command to the world stops short.

use api::{Code, Refusal};
use society::{Rejection, RejectionKind};

use crate::StoreError;

/// A refusal has changed nothing, and is the command's answer. A failure of the store is no answer:
/// it must fail the whole commit, which other commands share.
pub enum Halt {
    Refused(Refusal),
    Store(StoreError),
}

impl Halt {
    pub fn sort<T>(result: Result<T, Self>) -> Result<Result<T, Refusal>, StoreError> {
        match result {
            Ok(done) => Ok(Ok(done)),
            Err(Self::Refused(refusal)) => Ok(Err(refusal)),
            Err(Self::Store(error)) => Err(error),
        }
    }
}

impl From<Refusal> for Halt {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Rejection> for Halt {
    fn from(rejection: Rejection) -> Self {
        Self::Refused(refusal(rejection))
    }
}

impl From<StoreError> for Halt {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}

pub fn refusal(rejection: Rejection) -> Refusal {
    let code = match (&rejection, rejection.kind()) {
        (Rejection::NameTaken(_), _) => Code::NameTaken,
        (Rejection::VersionConflict { .. }, _) => Code::Conflict,
        (_, RejectionKind::Conflict) => Code::WrongState,
        (_, RejectionKind::Invalid) => Code::InvalidField,
        (_, RejectionKind::NotFound) => Code::NotFound,
        (_, RejectionKind::Limit) => Code::LimitReached,
    };
    Refusal { code, message: rejection.to_string(), field: rejection.field().map(str::to_owned) }
}

impl From<Halt> for Refusal {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Refused(refusal) => refusal,
            Halt::Store(error) => error.into(),
        }
    }
}
