//! The terms of models and of what they are asked.

terms::ids! {
    "server";
    WhisperId(u64);
    PromptId(u64);
}

terms::keywords! {
    "server";

    pub enum ProviderKind {
        Ollama = "ollama", "Ollama";
        OpenAi = "openai", "OpenAI-compatible";
    }

    /// What a model is called for.
    pub enum Purpose {
        Whisper = "whisper", "Whisper";
        Decision = "decision", "Decision";
        Talk = "talk", "Talk";
        Reflection = "reflection", "Reflection";
        Test = "test", "Test";
        Narration = "narration", "Narration";
    }

    /// Where a decision or an answer came from.
    pub enum Author {
        Rules = "rules", "The rules";
        Model = "model", "A model";
        Agent = "agent", "An outside AI";
    }
}
