//! What has happened, in words.

use terms::{EventId, EventKind, ProposalState, RealmTime, Sentence, Span, Speech};

use super::{Mention, ZoneName};

views! {
    pub struct FeedEntry {
        pub id: EventId,
        pub at: RealmTime,
        pub kind: EventKind,
        /// Joined, the spans' `text` is the whole sentence.
        pub sentence: Sentence,
        pub talk: Vec<Speech>,
        /// The talk is in a model's words.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub voiced: bool,
        pub trust: Vec<TrustChange>,
        /// The residents involved.
        pub cast: Vec<Mention>,
        pub zone: Option<ZoneName>,
        /// Shared by the chapters of one story; the feed can be filtered by it.
        pub story: Option<String>,
        pub notable: bool,
        /// Only staff are shown anything but `confirmed`.
        pub state: ProposalState,
        pub staff_only: bool,
    }

    pub struct TrustChange {
        pub from: Span,
        pub to: Span,
        pub change: i16,
        /// Trust after the change.
        pub trust: i8,
    }

    pub struct Story {
        pub id: EventId,
        pub entry: FeedEntry,
        /// The chapters just before this one, latest first.
        pub earlier: Vec<Chapter>,
    }

    pub struct Chapter {
        pub id: EventId,
        pub at: RealmTime,
        pub sentence: Sentence,
    }
}
