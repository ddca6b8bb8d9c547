//! The terms of accounts and access.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, de::Error};

terms::ids! {
    "server";
    AccountId(u32);
    TokenId(u32);
    AuditId(u64);
}

terms::keywords! {
    "server";

    /// Ordered by authority.
    pub enum Role {
        Player = "player", "Player";
        Gm = "gm", "Game master";
        Admin = "admin", "Admin";
    }

    pub enum TokenKind {
        SignIn = "sign_in", "Sign-in";
        Api = "api", "API token";
    }

    /// The door that a command came through.
    pub enum Via {
        Page = "page", "Dashboard";
        Api = "api", "API";
        Console = "console", "Command line";
        Game = "game", "The game";
        Mcp = "mcp", "MCP";
    }
}

impl Role {
    pub fn is_staff(self) -> bool {
        self >= Self::Gm
    }
}

/// A password or token. It never shows in `Debug` output or in a parse error.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema), schema(format = Password))]
#[serde(transparent)]
pub struct Secret(String);

impl Secret {
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Secret(..)")
    }
}

impl<'de> Deserialize<'de> for Secret {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self).map_err(|_| D::Error::custom("expected text"))
    }
}
