//! Words events for the feed, and sorts them by who may read them.

use api::views::{FeedEntry, Mention, TrustChange};
use chronicle::{NOTABLE, Names, Narrator, Telling};
use sim::Simulation;
use society::{Event, Happening, Society};
use terms::{CharacterId, GuildId, ProposalState, Span};

use crate::{public::zone_name, store::FeedRow};

/// Anything lighter is no chapter of a story, though it involves the same people.
const CHAPTER_WEIGHT: u8 = NOTABLE / 2;

struct SocietyNames<'a>(pub &'a Society);

impl Names for SocietyNames<'_> {
    fn character(&self, who: CharacterId) -> Option<String> {
        Some(self.0.resident(who.resident()?)?.name.to_string())
    }

    fn guild(&self, id: GuildId) -> Option<String> {
        Some(self.0.guild(id)?.name.clone())
    }
}

/// One for each audience, so that a private event leaves no trace in how public ones are worded.
#[derive(Default)]
pub struct Narrators {
    public: Narrator,
    staff: Narrator,
}

impl Narrators {
    /// The public entries, then those for staff only.
    pub fn entries(
        &mut self,
        events: &[Event],
        simulation: &Simulation,
    ) -> (Vec<FeedRow>, Vec<FeedRow>) {
        let tell = |event: &Event| {
            entry(
                event,
                simulation,
                if event.is_public() { &mut self.public } else { &mut self.staff },
            )
        };
        events.iter().map(tell).partition(|row| !row.entry.staff_only)
    }
}

fn entry(event: &Event, simulation: &Simulation, narrator: &mut Narrator) -> FeedRow {
    let (society, atlas) = (simulation.society(), &simulation.content().atlas);
    let names = SocietyNames(society);
    let Telling { sentence, talk, weight, pattern, thread } = narrator.tell(event, atlas, &names);
    let span = |who: CharacterId| Span {
        text: names.character(who).unwrap_or_else(|| "Someone".to_owned()),
        resident: who.resident(),
    };
    let trust = event.trust_changes.iter().map(|change| TrustChange {
        from: span(change.from),
        to: span(change.to),
        change: change.delta,
        trust: change.now,
    });
    let cast = event.characters().into_iter().filter_map(|who| society.resident(who.resident()?));
    let entry = FeedEntry {
        id: event.id,
        at: event.at,
        kind: event.kind(),
        sentence,
        talk,
        trust: trust.collect(),
        cast: cast
            .map(|who| Mention {
                id: who.id,
                name: who.name.to_string(),
                class: who.class,
                faction: who.faction,
            })
            .collect(),
        zone: Some(zone_name(atlas, event.zone)),
        story: thread.filter(|_| weight >= CHAPTER_WEIGHT),
        notable: weight >= NOTABLE,
        state: match event.happening {
            Happening::Declined { .. } => ProposalState::Declined,
            Happening::Failed { .. } => ProposalState::Failed,
            _ => ProposalState::Confirmed,
        },
        staff_only: !event.is_public(),
    };
    FeedRow { entry, weight, pattern }
}
