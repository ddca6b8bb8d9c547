//! Commands about models, and about whispers.

use terms::ResidentId;

use crate::{ProviderKind, Secret};

fields! {
    /// Whatever is left out stays as it is. A `url` turns the provider on.
    #[derive(Default)]
    pub struct SetModelProvider {
        /// Such as `http://127.0.0.1:11434` for Ollama, or one ending in `/v1`. It is never shown again.
        pub url: Option<Secret>,
        /// With a new `url`, Ollama's own API if that has no path, and otherwise OpenAI's.
        pub kind: Option<ProviderKind>,
        pub model: Option<String>,
        /// Blank removes it, and so does a `url` on another host or port.
        pub api_key: Option<Secret>,
        pub enabled: Option<bool>,
    }

    /// Forgets its address and its key.
    pub struct RemoveModelProvider {}

    /// Lists its models and makes one small call, which counts against the budget. It is refused
    /// with the cause if that fails.
    pub struct TestModelProvider {}

    /// Whatever is left out stays as it is. A blank model means the provider's.
    #[derive(Default)]
    pub struct SetModelRouting {
        pub resident_model: Option<String>,
        /// From 1 to 50.
        pub resident_memories: Option<u32>,
        /// From 64 to 2,048.
        pub resident_tokens: Option<u32>,
        pub hero_model: Option<String>,
        /// From 1 to 100.
        pub hero_memories: Option<u32>,
        /// From 64 to 4,096.
        pub hero_tokens: Option<u32>,
        /// Whether the background tier uses the residents' model, and not the rules.
        pub background: Option<bool>,
        /// These three are what a model is asked without anyone asking for it.
        pub decisions: Option<bool>,
        pub talk: Option<bool>,
        pub reflections: Option<bool>,
    }

    /// Whatever is left out stays as it is.
    pub struct SetModelBudget {
        /// From 1 to 10,000, retries included.
        pub calls_per_hour: Option<u32>,
        /// From 1,000 to 1,000,000,000, prompts and replies together.
        pub tokens_per_day: Option<u32>,
        /// From 1 to 16.
        pub concurrency: Option<u32>,
        /// From 1 to 300.
        pub timeout_seconds: Option<u32>,
    }

    /// The answer appears in the `conversation` of that resident, for the sender alone.
    pub struct Whisper {
        pub resident: ResidentId,
        pub text: String,
    }

    /// The sender's whispers, and every memory of their characters and all trust in them.
    pub struct EraseMemories {
        /// Every resident if left out.
        pub resident: Option<ResidentId>,
    }
}
