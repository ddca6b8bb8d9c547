//! What only staff see.

use terms::{MemoryId, ProposalId, ProposalState, RealmTime, ResidentId, Sentence, Verb, Ward};

use super::{Mention, PartyObstacles, PlayerTie, RecipeName, ZoneName};
use crate::Author;

terms::keywords! {
    "server";

    pub enum MemorySource {
        Experience = "experience", "Lived";
        Operator = "operator", "Added by an admin";
        Whisper = "whisper", "Whisper";
        Reflection = "reflection", "Reflection";
    }
}

views! {
    pub struct StaffResident {
        pub decision: Option<DecisionView>,
        /// A spawn, pause or the like that the world has yet to confirm, in words.
        pub pending: Option<String>,
        /// Latest first.
        pub memories: Vec<MemoryView>,
        pub private_notes: Vec<PrivateNote>,
        pub players: Vec<PlayerTie>,
        pub lot: Box<Lot>,
    }

    /// What the owner's tools have made of a resident.
    pub struct Lot {
        pub ward: Ward,
        pub health_floor: Option<u8>,
        /// The name of the home in which they sleep.
        pub home: Option<String>,
        /// Of the direction that they follow.
        pub brief: Option<String>,
        /// What the population planner has asked of them, in words.
        pub posting: Option<String>,
        /// In words, with the killer's name.
        pub death: Option<String>,
        /// What a model has chosen for them to do next, in words.
        pub next_step: Option<String>,
    }

    pub struct DecisionView {
        pub at: RealmTime,
        pub action: String,
        pub reason: String,
        pub state: ProposalState,
        pub author: Author,
        /// The model's name; or why the rules decided, although a model was asked.
        pub note: Option<String>,
    }

    pub struct MemoryView {
        pub id: MemoryId,
        pub at: RealmTime,
        pub text: Sentence,
        /// From 1 to 10.
        pub importance: u8,
        pub source: MemorySource,
        /// What a reflection rests on.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub cites: Vec<Sentence>,
    }

    /// The note on a relationship's last change, where visitors get none.
    pub struct PrivateNote {
        /// The other resident's id.
        pub id: ResidentId,
        pub note: Sentence,
    }

    /// What a form about a resident can choose from.
    pub struct ResidentChoices {
        pub zones: Vec<ZoneName>,
        pub recipes: Vec<RecipeName>,
    }

    pub struct StaffProfile {
        pub resident: StaffResident,
        pub choices: ResidentChoices,
        /// The latest version of the resident's recipe, which may be newer than theirs.
        pub latest_recipe_version: u32,
        /// On a game server, what its script can do and may.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub verbs: Option<Vec<Verb>>,
    }

    pub struct Switches {
        pub automatic_parties: bool,
        pub guild_recruitment: bool,
    }

    pub struct StaffCommunity {
        pub switches: Switches,
        /// Latest first.
        pub proposals: Vec<ProposalView>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub obstacles: Option<PartyObstacles>,
    }

    pub struct ProposalView {
        pub id: ProposalId,
        pub at: RealmTime,
        pub resident: Option<Mention>,
        pub sentence: Sentence,
        pub state: ProposalState,
        /// Why it was declined or failed.
        pub reason: Option<String>,
    }
}
