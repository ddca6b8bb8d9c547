//! A player's commands: characters, groups and runs.

use terms::{Ancestry, Class, Cloak, CombatRole, Difficulty, HumanId, RunId};

use crate::{AccountId, InvitationId, RoomPolicy, Secret};

fields! {
    /// It becomes the chosen one, unless the player is on a run.
    pub struct CreateCharacter {
        pub name: String,
        pub class: Class,
        pub ancestry: Option<Ancestry>,
        pub cloak: Option<Cloak>,
    }

    pub struct ChooseCharacter {
        pub character: HumanId,
        /// It must be one that the class can fill.
        pub role: Option<CombatRole>,
    }

    /// Its name is erased from every run that it was in.
    pub struct DeleteCharacter { pub character: HumanId }

    /// By the name of a character or of an account, in any case. It lasts 10 minutes.
    pub struct InviteToGroup { pub name: String }

    /// Answers with a `token` for `/play?invitation=`. It lasts 10 minutes, and lets up to four register.
    pub struct CreateGroupLink {}

    /// Give one of the two. If the group is on a run, the player takes a companion's place.
    pub struct AcceptInvitation {
        pub invitation: Option<InvitationId>,
        pub link: Option<Secret>,
    }

    pub struct DeclineInvitation { pub invitation: InvitationId }

    /// Joins the group of a run whose policy is `open`.
    pub struct JoinRun { pub run: RunId }

    pub struct LeaveGroup {}

    /// For the leader.
    pub struct RemoveFromGroup { pub player: AccountId }

    /// For the leader. Whatever is left out stays as it is.
    #[derive(Default)]
    pub struct PlanRun {
        pub dungeon: Option<String>,
        /// The only boss to fight, counting from 1; or 0 for the whole dungeon.
        pub boss: Option<u8>,
        pub difficulty: Option<Difficulty>,
        /// From 1 to 5.
        pub size: Option<u8>,
        /// Whether residents fill the open places.
        pub fill: Option<bool>,
        pub policy: Option<RoomPolicy>,
        /// Plans a climb of the Storm from this level: 1, or one past a checkpoint. A `dungeon` ends that.
        pub storm: Option<u32>,
    }

    /// For the leader. Answers with the run's `id`.
    pub struct LaunchRun {}

    /// For the leader: ends the group's run.
    pub struct ResetRun {}

    /// A run is public only while all its players allow it. Turning this off withdraws past runs too.
    pub struct SetWatchable { pub watchable: bool }

    /// They can no longer invite the caller or join them, and their chat is not shown.
    pub struct BlockPlayer { pub name: String }

    pub struct UnblockPlayer { pub player: AccountId }

    pub struct ReportPlayer {
        pub name: String,
        pub reason: String,
    }

    pub struct DismissNotice {}
}
