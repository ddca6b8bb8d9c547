//! Staff's commands about players. Each works only on someone of a lesser role, who is told the reason.

use terms::{HumanId, RunId};

use crate::{AccountId, ReportId};

fields! {
    pub struct MutePlayer {
        pub player: AccountId,
        /// Up to 30 days; 0 lifts it.
        pub minutes: u32,
        pub reason: String,
    }

    /// Puts them out of their group and its room.
    pub struct KickPlayer {
        pub player: AccountId,
        pub reason: String,
    }

    /// Disables the account.
    pub struct BanPlayer {
        pub player: AccountId,
        pub reason: String,
    }

    pub struct UnbanPlayer { pub player: AccountId }

    pub struct RenameCharacter {
        pub character: HumanId,
        pub name: String,
        pub reason: String,
    }

    pub struct CloseReport { pub report: ReportId }

    /// Answers with a `token` for `/reset?link=`. It works once, within a day.
    pub struct CreateResetLink { pub player: AccountId }

    /// Answers with a `token` for `/register?invitation=`. It lasts a week.
    pub struct CreateSignUpLink {
        /// 1 if left out, and at most 100.
        pub uses: Option<u32>,
    }

    pub struct RevokeSignUpLinks {}

    pub struct EndRun { pub run: RunId }

    /// Opens a private room at a boss, whose five seats are all the caller's. Nothing comes of it.
    pub struct OpenTestRoom {}
}
