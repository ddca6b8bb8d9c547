//! Settings, accounts and the audit log.

use std::collections::BTreeMap;

use terms::{RunId, WallTime};

use super::{ProviderView, Switches};
use crate::{AccountId, AuditId, Role, Section, TokenId, TokenKind, Via};

terms::keywords! {
    "server";

    pub enum Verdict {
        Done = "done", "Done";
        /// Allowed, but not valid or not possible.
        Refused = "refused", "Refused";
        /// Not allowed.
        Denied = "denied", "Denied";
    }
}

views! {
    /// Who is signed in.
    pub struct Viewer {
        pub id: AccountId,
        pub name: String,
        /// The lesser of the account's role and the listener's ceiling.
        pub role: Role,
        /// A stream ends when this changes, even one that an API token opened.
        pub password_set_at: WallTime,
        /// With a page: the run in which they have a seat, and how many invitations await them.
        #[serde(default)]
        pub run: Option<RunId>,
        #[serde(default)]
        pub invitations: u32,
        /// With a page that can open a fight.
        #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
        pub preferences: BTreeMap<String, String>,
    }

    pub struct RealmProfile {
        pub name: String,
        pub description: String,
        pub community_link: Option<String>,
    }

    pub struct VisitorEdition {
        pub enabled: bool,
        pub indexing: bool,
        pub hidden_sections: Vec<Section>,
    }

    pub struct Settings {
        pub profile: RealmProfile,
        pub visitor_edition: VisitorEdition,
        pub community: Switches,
        pub accounts: Vec<AccountView>,
        pub tokens: Vec<TokenView>,
        pub model_provider: Box<ProviderView>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub game: Option<super::GameConnection>,
    }

    pub struct AccountView {
        pub id: AccountId,
        pub name: String,
        pub role: Role,
        pub disabled: bool,
        pub created_at: WallTime,
    }

    pub struct TokenView {
        pub id: TokenId,
        pub account: AccountId,
        pub account_name: String,
        pub kind: TokenKind,
        pub label: String,
        pub created_at: WallTime,
        pub expires_at: Option<WallTime>,
        /// Whether this request was made with it.
        pub current: bool,
    }

    pub struct AuditEntry {
        pub id: AuditId,
        pub at: WallTime,
        /// An account's name at the time, or who else it was.
        pub actor: String,
        pub via: Via,
        /// The command's `type`, if it got as far as being read.
        pub command: Option<String>,
        pub verdict: Verdict,
        pub summary: String,
    }
}

impl RealmProfile {
    /// Until the owner gives it another.
    pub const FIRST_NAME: &str = "Emberwake";
}
