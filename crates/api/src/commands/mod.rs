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
mod agents;
mod direction;
#[cfg(feature = "server")]
mod envelope;
mod game;
mod minds;
mod moderation;
mod operations;
#[cfg(feature = "server")]
mod parts;
mod play;
mod progress;
mod realm;
mod residents;
#[cfg(feature = "server")]
mod seats;
mod storm;
mod table;

pub use accounts::*;
#[cfg(feature = "server")]
pub use agents::*;
pub use direction::*;
#[cfg(feature = "server")]
pub use envelope::{Envelope, parse_field};
pub use game::*;
pub use minds::*;
pub use moderation::*;
pub use operations::*;
#[cfg(feature = "server")]
pub use parts::*;
pub use play::*;
pub use progress::*;
pub use realm::*;
pub use residents::*;
#[cfg(feature = "server")]
pub use seats::*;
use serde::{Deserialize, Serialize};
pub use storm::*;
pub use table::*;
use terms::ProposalState;

use crate::{Role, Secret};

/// The one table of commands: each one's name, its label, and the least role that may give it.
///
/// A family that no page sends by its types is built for the server alone, to spare the client.
macro_rules! commands {
    ($($group:ident($family:ident) cfg $built:tt { $($command:ident = $key:literal, $label:literal, $role:ident;)+ })+) => {
        #[derive(Clone, Debug, PartialEq, Eq, Serialize)]
        #[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
        #[serde(untagged)]
        pub enum Command {
            $(#[cfg $built] $group($family),)+
        }

        $(
            #[cfg $built]
            #[derive(Clone, Debug, PartialEq, Eq, Serialize)]
            #[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
            #[serde(tag = "type")]
            pub enum $family {
                $(#[serde(rename = $key)] $command($command),)+
            }

            $(#[cfg $built] impl From<$command> for Command {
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
                    $($(#[cfg $built] Self::$group($family::$command(_)) => CommandName::$command,)+)+
                }
            }
        }

        impl CommandName {
            pub fn least_role(self) -> Role {
                match self {
                    $($(Self::$command => Role::$role,)+)+
                }
            }

            /// An agent gives these and no others, and nobody else gives them.
            pub fn is_of_a_seat(self) -> bool {
                match self {
                    $($(Self::$command)|+ => stringify!($group) == "Seat",)+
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
    World(WorldCommand) cfg(true) {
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
        SetRegistration = "set_registration", "Set who may register", Admin;
        LaunchRun = "launch_run", "Launch a run", Player;
        Whisper = "whisper", "Whisper to a resident", Player;
        EraseMemories = "erase_memories", "Erase what residents remember", Player;
        PreviewDirection = "preview_direction", "Preview a direction", Admin;
        StartDirection = "start_direction", "Start a direction", Admin;
        UndoDirection = "undo_direction", "Undo a direction", Admin;
        PublishDirection = "publish_direction", "Publish or withhold a brief", Admin;
        SetPopulation = "set_population", "Set the population's caps", Admin;
        SetZonePopulation = "set_zone_population", "Set a zone's target and cap", Admin;
        PlanPopulation = "plan_population", "Plan the population", Admin;
        CreateHome = "create_home", "Create a home", Admin;
        UpdateHome = "update_home", "Edit a home", Admin;
        RemoveHome = "remove_home", "Remove a home", Admin;
        AssignHome = "assign_home", "Assign a home", Admin;
        SetHardcore = "set_hardcore", "Set the rules of death", Admin;
        SetWard = "set_ward", "Ward a resident", Admin;
        SetGameControls = "set_game_controls", "Set what the game's script may do", Admin;
    }
    Game(GameCommand) cfg(true) {
        TestGameConnection = "test_game_connection", "Test the game connection", Admin;
        RunGameCommand = "run_game_command", "Run a command in the game", Admin;
    }
    Model(ModelCommand) cfg(true) {
        SetModelProvider = "set_model_provider", "Set the model provider", Admin;
        RemoveModelProvider = "remove_model_provider", "Remove the model provider", Admin;
        TestModelProvider = "test_model_provider", "Test the model provider", Admin;
        SetModelRouting = "set_model_routing", "Set who uses which model", Admin;
        SetModelBudget = "set_model_budget", "Set the models' budget", Admin;
    }
    Account(AccountCommand) cfg(true) {
        CreateAccount = "create_account", "Create an account", Admin;
        SetAccountRole = "set_account_role", "Change an account's role", Admin;
        SetAccountDisabled = "set_account_disabled", "Disable or enable an account", Admin;
        ResetPassword = "reset_password", "Reset a password", Admin;
        DeleteAccount = "delete_account", "Delete an account", Admin;
        ChangePassword = "change_password", "Change one's password", Player;
        DeleteOwnAccount = "delete_own_account", "Delete one's own account", Player;
        CreateToken = "create_token", "Create an API token", Player;
        RevokeToken = "revoke_token", "Revoke a token", Player;
    }
    Operations(OperationsCommand) cfg(true) {
        SetRetention = "set_retention", "Set the retention", Admin;
        SetBackupSchedule = "set_backup_schedule", "Set the backup schedule", Admin;
        BackUpNow = "back_up_now", "Take a backup", Admin;
        AddHost = "add_host", "Add a host", Admin;
        RemoveHost = "remove_host", "Remove a host", Admin;
        AddWebhook = "add_webhook", "Add a webhook", Admin;
        RemoveWebhook = "remove_webhook", "Remove a webhook", Admin;
        TestWebhook = "test_webhook", "Test a webhook", Admin;
    }
    Play(PlayCommand) cfg(true) {
        CreateCharacter = "create_character", "Create a character", Player;
        ChooseCharacter = "choose_character", "Choose a character", Player;
        DeleteCharacter = "delete_character", "Delete a character", Player;
        InviteToGroup = "invite_to_group", "Invite a player", Player;
        CreateGroupLink = "create_group_link", "Create a link to a group", Player;
        AcceptInvitation = "accept_invitation", "Accept an invitation", Player;
        DeclineInvitation = "decline_invitation", "Decline an invitation", Player;
        JoinRun = "join_run", "Join an open run", Player;
        LeaveGroup = "leave_group", "Leave a group", Player;
        RemoveFromGroup = "remove_from_group", "Remove a member", Player;
        PlanRun = "plan_run", "Plan a run", Player;
        ResetRun = "reset_run", "Reset a run", Player;
        SetWatchable = "set_watchable", "Set who may watch", Player;
        BlockPlayer = "block_player", "Block a player", Player;
        UnblockPlayer = "unblock_player", "Unblock a player", Player;
        ReportPlayer = "report_player", "Report a player", Player;
        DismissNotice = "dismiss_notice", "Dismiss a notice", Player;
        MutePlayer = "mute_player", "Mute a player", Gm;
        KickPlayer = "kick_player", "Kick a player", Gm;
        BanPlayer = "ban_player", "Ban a player", Gm;
        UnbanPlayer = "unban_player", "Lift a ban", Gm;
        RenameCharacter = "rename_character", "Rename a character", Gm;
        CloseReport = "close_report", "Close a report", Gm;
        CreateResetLink = "create_reset_link", "Create a password-reset link", Gm;
        CreateSignUpLink = "create_sign_up_link", "Create a sign-up link", Gm;
        RevokeSignUpLinks = "revoke_sign_up_links", "Revoke the sign-up links", Gm;
        EndRun = "end_run", "End a run", Gm;
        OpenTestRoom = "open_test_room", "Open a test room", Admin;
        LearnTalent = "learn_talent", "Learn a talent", Player;
        ResetTalents = "reset_talents", "Reset talents", Player;
        EquipItem = "equip_item", "Equip an item", Player;
        UnequipItem = "unequip_item", "Take an item off", Player;
        DiscardItem = "discard_item", "Discard an item", Player;
        OpenCache = "open_cache", "Open a cache", Player;
        BorrowAbilities = "borrow_abilities", "Borrow abilities", Player;
        ChooseStormAbilities = "choose_storm_abilities", "Choose Storm abilities", Player;
        SetRanked = "set_ranked", "Join or leave the leaderboard", Player;
        SavePreference = "save_preference", "Save a preference", Player;
        PublishStorm = "publish_storm", "Publish the Storm", Gm;
        RestoreStorm = "restore_storm", "Go back to a revision of the Storm", Gm;
        TestBoss = "test_boss", "Test a boss", Gm;
    }
    Table(TableCommand) cfg(true) {
        CreateTable = "create_table", "Create a table", Gm;
        DeleteTable = "delete_table", "Delete a table", Player;
        SetTable = "set_table", "Change a table's setting", Player;
        SetTablePicture = "set_table_picture", "Set a table's picture", Player;
        InviteToTable = "invite_to_table", "Invite someone to a table", Player;
        LeaveTable = "leave_table", "Leave a table", Player;
        AddToTable = "add_to_table", "Put creatures on a table", Player;
        ActAtTable = "act_at_table", "Act at a table", Player;
        RewindTable = "rewind_table", "Rewind a table", Player;
        RaiseSafetyCard = "raise_safety_card", "Raise the safety card", Player;
        SaveSheet = "save_sheet", "Save a sheet", Player;
        DeleteSheet = "delete_sheet", "Delete a sheet", Player;
        ImportCharacter = "import_character", "Import a character", Player;
        ImportMonsters = "import_monsters", "Import monsters", Gm;
        BuildEncounter = "build_encounter", "Build an encounter", Gm;
    }
    Trial(TrialCommand) cfg(true) {
        TryBoss = "try_boss", "Have companions try a boss", Gm;
    }
    Agent(AgentCommand) cfg(feature = "server") {
        CreateAgent = "create_agent", "Create an agent", Admin;
        UpdateAgent = "update_agent", "Edit an agent", Admin;
        StopAgent = "stop_agent", "Stop an agent", Admin;
        StartAgent = "start_agent", "Let an agent go on", Admin;
        RemoveAgent = "remove_agent", "Remove an agent", Admin;
        CreateGrant = "create_grant", "Grant runs", Admin;
        RevokeGrant = "revoke_grant", "Revoke a grant", Admin;
        SetAgentAllowance = "set_agent_allowance", "Set the allowance", Admin;
        CreateTask = "create_task", "Create a task", Admin;
        CancelTask = "cancel_task", "Cancel a task", Admin;
        TellAgent = "tell_agent", "Write to an agent", Admin;
        SetRoomQuorum = "set_room_quorum", "Set a quorum", Admin;
    }
    Part(PartCommand) cfg(feature = "server") {
        AddPart = "add_part", "Add a part", Admin;
        UpdatePart = "update_part", "Update a part", Admin;
        RemovePart = "remove_part", "Remove a part", Admin;
        PackPart = "pack_part", "Pack a part", Admin;
        CopyToPart = "copy_to_part", "Copy a piece to a part", Admin;
        WritePart = "write_part", "Write a part", Admin;
        SharePart = "share_part", "Share or withdraw a part", Admin;
        UsePart = "use_part", "Switch a part on or off", Admin;
        ImportSpells = "import_spells", "Import spells", Admin;
    }
    Seat(SeatCommand) cfg(feature = "server") {
        TakeSeat = "take_seat", "Take a seat", Player;
        PauseSeat = "pause_seat", "Pause a seat", Player;
        ResumeSeat = "resume_seat", "Resume a seat", Player;
        LeaveSeat = "leave_seat", "Leave a seat", Player;
        Look = "look", "Look", Player;
        ReadInbox = "inbox", "Read an inbox", Player;
        SendMessage = "send", "Send a message", Player;
        Act = "act", "Act", Player;
        TakeTask = "take_task", "Take a task", Player;
        FinishTask = "finish_task", "Finish a task", Player;
        Ping = "ping", "Ping", Player;
        Wait = "wait", "Wait", Player;
        ReserveRun = "reserve_run", "Reserve a run", Player;
        ConfirmRun = "confirm_run", "Confirm a run", Player;
        SettleRun = "settle_run", "Settle a run", Player;
    }
}

impl CommandName {
    /// Those that may be larger than other commands.
    pub const LARGE: [Self; 6] = [
        Self::PackPart,
        Self::WritePart,
        Self::PublishStorm,
        Self::SetTablePicture,
        Self::ImportCharacter,
        Self::ImportMonsters,
    ];

    /// A seat's other answers may hold a player's whisper, which must go when they erase it, and so are never kept.
    pub fn takes_idempotency_key(self) -> bool {
        !self.is_of_a_seat()
            || matches!(self, Self::SendMessage | Self::Act | Self::TakeTask | Self::FinishTask)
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
    /// What the game's console printed or in a dry run would be sent, what a cache held, an encounter, or what became of a part.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trial: Option<Box<crate::views::TrialReport>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub import: Option<Box<crate::views::ImportReport>>,
    /// These five are for an agent.
    #[cfg(feature = "server")]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<Box<crate::views::SeatSummary>>,
    #[cfg(feature = "server")]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sight: Option<Box<crate::views::Sight>>,
    #[cfg(feature = "server")]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub inbox: Option<Box<crate::views::Inbox>>,
    #[cfg(feature = "server")]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run: Option<Box<crate::views::RunTicket>>,
    #[cfg(feature = "server")]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answered: Option<bool>,
}

impl Outcome {
    pub fn created(id: impl Into<u64>) -> Self {
        Self { id: Some(id.into()), ..Self::default() }
    }

    pub fn pending() -> Self {
        Self { state: Some(ProposalState::Pending), ..Self::default() }
    }
}
