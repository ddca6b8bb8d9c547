//! Commands about the game server that a realm lives on.

use terms::Verb;

fields! {
    /// Whatever is left out stays as it is. What is not allowed is only shown.
    #[derive(Default)]
    pub struct SetGameControls {
        pub allow: Option<Vec<Verb>>,
        pub forbid: Option<Vec<Verb>>,
        /// While it is true the script does nothing to any bot, whatever is allowed.
        pub stopped: Option<bool>,
    }

    /// Refused, with the cause, if the realm cannot watch the game.
    pub struct TestGameConnection {}

    /// Without `confirmation` it is a dry run, which answers with the `text` that would be sent and an `id`.
    pub struct RunGameCommand {
        pub command: String,
        /// The `id` of one's own dry run of this command. It works once, within five minutes.
        pub confirmation: Option<u64>,
    }
}
