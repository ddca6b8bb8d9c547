//! Commands about accounts and their tokens.

use crate::{AccountId, Role, Secret, TokenId};

fields! {
    pub struct CreateAccount {
        pub name: String,
        pub role: Role,
        pub password: Secret,
    }

    pub struct SetAccountRole {
        pub account: AccountId,
        pub role: Role,
    }

    /// Disabling ends the account's sign-ins, and suspends its API tokens.
    pub struct SetAccountDisabled {
        pub account: AccountId,
        pub disabled: bool,
    }

    /// Ends the account's sign-ins.
    pub struct ResetPassword {
        pub account: AccountId,
        pub password: Secret,
    }

    pub struct DeleteAccount { pub account: AccountId }

    /// Ends all of the caller's sign-ins, this one included.
    pub struct ChangePassword {
        pub current_password: Secret,
        pub new_password: Secret,
    }

    pub struct CreateToken {
        /// The caller's own if left out. Only an admin may name another.
        pub account: Option<AccountId>,
        pub label: Option<String>,
    }

    /// Revokes an API token or ends a sign-in: one's own, or as an admin anyone's.
    pub struct RevokeToken { pub id: TokenId }

    /// With its characters, their belongings, and what residents remember of them.
    pub struct DeleteOwnAccount {
        pub password: Secret,
    }
}
