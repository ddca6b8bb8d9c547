//! What only one player sees: their characters, their group, and who remembers them.

use terms::{Ancestry, Class, Cloak, Difficulty, HumanId, Look, RunId, Sentence, WallTime};

use super::{BossName, Mention, RunCard, StormOffer};
use crate::{AccountId, InvitationId, RoomPolicy};

views! {
    pub struct PlayPage {
        pub characters: Vec<CharacterView>,
        pub chosen: Option<HumanId>,
        pub watchable: bool,
        pub ranked: bool,
        /// The last thing that staff or a leader did to this player, and why.
        pub notice: Option<String>,
        pub group: GroupView,
        pub invitations: Vec<InvitationView>,
        /// About the link that the page was opened with.
        pub link: Option<LinkView>,
        pub dungeons: Vec<DungeonChoice>,
        pub storm: StormOffer,
        pub open_runs: Vec<RunCard>,
        pub past_runs: Vec<RunCard>,
        /// Of the chosen character, the most trusted first.
        pub companions: Vec<CompanionView>,
        pub blocked: Vec<PlayerName>,
    }

    pub struct CharacterView {
        pub id: HumanId,
        pub name: String,
        pub class: Class,
        pub ancestry: Ancestry,
        pub cloak: Cloak,
        pub level: u8,
        pub look: Look,
        /// Talent points to spend, and caches to open.
        pub waiting: [u32; 2],
    }

    /// Someone alone is a group of one.
    pub struct GroupView {
        /// The leader first.
        pub members: Vec<MemberView>,
        /// Those who have yet to answer.
        pub invited: Vec<String>,
        pub plan: RunPlan,
        pub run: Option<RunId>,
    }

    pub struct MemberView {
        pub id: AccountId,
        pub name: String,
        /// `None` until they have a character.
        pub class: Option<Class>,
        pub cloak: Cloak,
        pub look: Look,
    }

    pub struct RunPlan {
        /// Its namespaced id.
        pub dungeon: String,
        /// The only boss to fight, counting from 1.
        pub boss: Option<u8>,
        pub difficulty: Difficulty,
        pub size: u8,
        pub fill: bool,
        pub policy: RoomPolicy,
        /// The level from which to climb the Storm, in place of the dungeon.
        #[serde(default)]
        pub storm: Option<u32>,
    }

    pub struct InvitationView {
        pub id: InvitationId,
        pub from: String,
        pub expires_at: WallTime,
    }

    pub struct LinkView {
        /// The leader of the group that it leads to. `None` if it is no longer good.
        pub leader: Option<String>,
    }

    pub struct DungeonChoice {
        pub key: String,
        pub name: String,
        pub level: u8,
        pub bosses: Vec<BossName>,
    }

    /// A resident, from the character's side.
    pub struct CompanionView {
        pub resident: Mention,
        pub trust: i8,
        pub memory: Sentence,
    }

    /// A character, from a resident's side.
    pub struct PlayerTie {
        pub id: HumanId,
        pub name: String,
        pub trust: i8,
        /// The latest first.
        pub memories: Vec<Sentence>,
    }

    pub struct PlayerName {
        pub id: AccountId,
        pub name: String,
    }
}
