//! What staff see of players.

use terms::{HumanId, WallTime};

use crate::{AccountId, ReportId};

views! {
    pub struct PlayersPage {
        /// The newest first.
        pub players: Vec<PlayerView>,
        /// Those that are open, the oldest first.
        pub reports: Vec<ReportView>,
        pub sign_up_links: u32,
    }

    pub struct PlayerView {
        pub id: AccountId,
        pub name: String,
        /// Only their names: the rest of a character is its owner's.
        pub characters: Vec<CharacterName>,
        pub muted_until: Option<WallTime>,
        /// Its reason.
        pub ban: Option<String>,
        /// Whether the viewer's role is above theirs.
        pub can_moderate: bool,
    }

    pub struct CharacterName {
        pub id: HumanId,
        pub name: String,
    }

    pub struct ReportView {
        pub id: ReportId,
        pub at: WallTime,
        /// Both are names of accounts.
        pub reporter: String,
        pub reported: String,
        pub reason: String,
    }
}
