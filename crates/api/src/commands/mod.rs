//! Every write, as a type. On the wire a command is `{"type": "its_name", ...its fields}`.

/// Declares commands' fields. Unknown ones are refused, and an `Option` may be left out.
macro_rules! fields {
    ($($item:item)+) => {$(
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
        #[cfg_attr(feature = "server", derive(serde::Deserialize, utoipa::ToSchema), serde(deny_unknown_fields))]
        $item
    )+};
}

mod accounts;
#[cfg(feature = "server")]
mod envelope;
mod operations;
mod realm;
mod residents;

pub use accounts::*;
#[cfg(feature = "server")]
pub use envelope::Envelope;
pub use operations::*;
pub use realm::*;
pub use residents::*;
use serde::{Deserialize, Serialize};
use terms::ProposalState;

use crate::{Role, Secret};

/// The one table of commands: each one's name, its label, and the least role that may give it.
macro_rules! commands {
    ($($group:ident($family:ident) { $($command:ident = $key:literal, $label:literal, $role:ident;)+ })+) => {
        #[derive(Clone, Debug, PartialEq, Eq, Serialize)]
        #[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
        #[serde(untagged)]
        pub enum Command {
            $($group($family),)+
        }

        $(
            #[derive(Clone, Debug, PartialEq, Eq, Serialize)]
            #[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
            #[serde(tag = "type")]
            pub enum $family {
                $(#[serde(rename = $key)] $command($command),)+
            }

            $(impl From<$command> for Command {
                fn from(fields: $command) -> Self {
                    Self::$group($family::$command(fields))
                }
            })+
        )+

        terms::keywords! {
            "server";
            pub enum CommandName {
                $($($command = $key, $label;)+)+
            }
        }

        impl Command {
            pub fn name(&self) -> CommandName {
                match self {
                    $($(Self::$group($family::$command(_)) => CommandName::$command,)+)+
                }
            }
        }

        impl CommandName {
            pub fn least_role(self) -> Role {
                match self {
                    $($(Self::$command => Role::$role,)+)+
                }
            }

            #[cfg(feature = "server")]
            fn parse_fields(self, fields: serde_json::Value) -> Result<Command, crate::Refusal> {
                match self {
                    $($(Self::$command => envelope::parse_fields::<$command>(fields).map(Command::from),)+)+
                }
            }
        }
    };
}

commands! {
    World(WorldCommand) {
        CreateResident = "create_resident", "Create a resident", Admin;
        UpdateResident = "update_resident", "Edit a resident", Admin;
        SpawnResident = "spawn_resident", "Spawn a resident", Admin;
        PauseResident = "pause_resident", "Pause a resident", Admin;
        ResumeResident = "resume_resident", "Resume a resident", Admin;
        DespawnResident = "despawn_resident", "Despawn a resident", Admin;
        RetireResident = "retire_resident", "Retire a resident", Admin;
        DecideNow = "decide_now", "Make a resident decide", Admin;
        AddMemory = "add_memory", "Add a memory", Admin;
        RemoveMemory = "remove_memory", "Remove a memory", Admin;
        AdjustRelationship = "adjust_relationship", "Adjust a relationship", Admin;
        CreateRecipe = "create_recipe", "Create a recipe", Admin;
        UpdateRecipe = "update_recipe", "Edit a recipe", Admin;
        ApplyRecipe = "apply_recipe", "Update residents to a recipe", Admin;
        SetGuildGoal = "set_guild_goal", "Set a guild's goal", Admin;
        SetCommunitySwitches = "set_community_switches", "Set the community switches", Admin;
        SetRealmProfile = "set_realm_profile", "Describe the realm", Admin;
        SetVisitorEdition = "set_visitor_edition", "Set what visitors see", Admin;
    }
    Account(AccountCommand) {
        CreateAccount = "create_account", "Create an account", Admin;
        SetAccountRole = "set_account_role", "Change an account's role", Admin;
        SetAccountDisabled = "set_account_disabled", "Disable or enable an account", Admin;
        ResetPassword = "reset_password", "Reset a password", Admin;
        DeleteAccount = "delete_account", "Delete an account", Admin;
        ChangePassword = "change_password", "Change one's password", Player;
        CreateToken = "create_token", "Create an API token", Player;
        RevokeToken = "revoke_token", "Revoke a token", Player;
    }
    Operations(OperationsCommand) {
        SetRetention = "set_retention", "Set the retention", Admin;
        SetBackupSchedule = "set_backup_schedule", "Set the backup schedule", Admin;
        BackUpNow = "back_up_now", "Take a backup", Admin;
        AddHost = "add_host", "Add a host", Admin;
        RemoveHost = "remove_host", "Remove a host", Admin;
        AddWebhook = "add_webhook", "Add a webhook", Admin;
        RemoveWebhook = "remove_webhook", "Remove a webhook", Admin;
        TestWebhook = "test_webhook", "Test a webhook", Admin;
    }
}

/// The answer to a command that was carried out and stored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
pub struct Outcome {
    /// Of the thing that was created.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<u64>,
    /// Of the recipe that was saved.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<u32>,
    /// Shown this once, and never to a repeat of the command.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub token: Option<Secret>,
    /// `pending` when the world has yet to confirm what was asked of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub state: Option<ProposalState>,
}

impl Outcome {
    pub fn created(id: impl Into<u64>) -> Self {
        Self { id: Some(id.into()), ..Self::default() }
    }

    pub fn pending() -> Self {
        Self { state: Some(ProposalState::Pending), ..Self::default() }
    }
}
