//! Models, what they cost and what they were asked, all for admins; and one person's whispers.

use terms::{ProposalState, WallTime};

use super::{Chart, Mention};
use crate::{Author, Health, HistorySpan, PromptId, ProviderKind, Purpose, WhisperId};

views! {
    pub struct ModelsPage {
        pub provider: ProviderView,
        pub routing: Routing,
        pub budget: Budget,
    }

    pub struct ProviderView {
        /// Null while there is no provider.
        pub kind: Option<ProviderKind>,
        /// The end of its host's name. The rest of the address may hold a key.
        pub site: String,
        pub model: String,
        pub has_key: bool,
        pub enabled: bool,
        /// Null while no model is in use.
        pub health: Option<Health>,
        /// How it is doing, in a sentence.
        pub standing: String,
        pub test: Option<ProviderTest>,
    }

    pub struct ProviderTest {
        pub at: WallTime,
        pub passed: bool,
        pub verdict: String,
        /// Those on offer.
        pub models: Vec<String>,
    }

    pub struct Route {
        /// Blank for the provider's.
        pub model: String,
        pub memories: u32,
        /// The most that a reply may take.
        pub tokens: u32,
    }

    #[serde(default)]
    pub struct Routing {
        pub residents: Route,
        pub heroes: Route,
        pub background: bool,
        pub decisions: bool,
        pub talk: bool,
        pub reflections: bool,
    }

    #[derive(Copy)]
    #[serde(default)]
    pub struct Budget {
        pub calls_per_hour: u32,
        pub tokens_per_day: u32,
        pub concurrency: u32,
        pub timeout_seconds: u32,
    }

    pub struct UsagePage {
        pub budget: Budget,
        pub calls_last_hour: u32,
        /// With what is reserved for calls under way.
        pub tokens_last_day: u64,
        /// Requests that are queued or being answered.
        pub waiting: u32,
        pub span: HistorySpan,
        /// When the charts' first point begins.
        pub from: WallTime,
        pub charts: Vec<Chart>,
        /// Over the same time.
        pub purposes: Vec<PurposeUsage>,
    }

    pub struct PurposeUsage {
        pub purpose: Purpose,
        pub calls: u64,
        pub failures: u64,
        pub tokens: u64,
    }

    /// One call.
    pub struct PromptView {
        pub id: PromptId,
        pub at: WallTime,
        pub purpose: Purpose,
        pub resident: Option<Mention>,
        pub model: String,
        pub messages: Vec<PromptMessage>,
        /// As it came, with any reasoning. Null if none did.
        pub reply: Option<String>,
        pub state: ProposalState,
        /// What came of it, in a sentence.
        pub outcome: String,
        pub tokens: u64,
        pub milliseconds: u64,
    }

    #[derive(Hash)]
    pub struct PromptMessage {
        /// `system`, `user` or `assistant`.
        pub role: String,
        pub content: String,
    }

    /// The viewer's own, with one resident.
    pub struct Conversation {
        /// The character that they whisper as, if they have one.
        pub speaker: Option<String>,
        /// An outside AI plays the resident now, and would read a whisper.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub has_agent: bool,
        /// The oldest first.
        pub whispers: Vec<WhisperView>,
    }

    pub struct WhisperView {
        pub id: WhisperId,
        pub text: String,
        pub state: ProposalState,
        pub answer: Option<String>,
        pub author: Option<Author>,
        /// Why there is no answer; or, for admins, why it is not a model's.
        pub note: Option<String>,
    }
}

impl Default for Routing {
    fn default() -> Self {
        Self {
            residents: Route { model: String::new(), memories: 12, tokens: 512 },
            heroes: Route { model: String::new(), memories: 24, tokens: 1_024 },
            background: false,
            decisions: true,
            talk: true,
            reflections: true,
        }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self { calls_per_hour: 120, tokens_per_day: 2_000_000, concurrency: 2, timeout_seconds: 60 }
    }
}
