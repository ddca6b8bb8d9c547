//! Words events for the feed, and sorts them by who may read them.

use std::collections::BTreeMap;

use api::views::{FeedEntry, Mention, TrustChange};
use chronicle::{NOTABLE, Names, Narrator, Telling};
use sim::Simulation;
use society::{Event, Happening};
use terms::{CharacterId, GuildId, HumanId, ProposalState, Span};

use crate::{public::zone_name, store::FeedRow};

/// Anything lighter is no chapter of a story, though it involves the same people.
const CHAPTER_WEIGHT: u8 = NOTABLE / 2;

/// What players' characters are called. No event with one in it is public.
pub type HumanNames = BTreeMap<HumanId, String>;

struct SocietyNames<'a>(&'a Simulation, &'a HumanNames);

impl Names for SocietyNames<'_> {
    fn character(&self, who: CharacterId) -> Option<String> {
        match who {
            CharacterId::Resident(id) => Some(self.0.society().resident(id)?.name.to_string()),
            CharacterId::Human(id) => {
                let in_game = || Some(self.0.linked()?.stranger(id)?.who.name.clone());
                self.1.get(&id).cloned().or_else(in_game)
            }
        }
    }

    fn guild(&self, id: GuildId) -> Option<String> {
        Some(self.0.society().guild(id)?.name.clone())
    }
}

/// One for each audience, so that a private event leaves no trace in how public ones are worded.
#[derive(Default)]
pub struct Narrators {
    public: Narrator,
    staff: Narrator,
    /// Of those in the events that are still to be told.
    pub humans: HumanNames,
}

impl Narrators {
    /// The public entries, then those for staff only.
    pub fn entries(
        &mut self,
        events: &[Event],
        simulation: &Simulation,
    ) -> (Vec<FeedRow>, Vec<FeedRow>) {
        let humans = std::mem::take(&mut self.humans);
        let tell = |event: &Event| {
            entry(
                event,
                simulation,
                &humans,
                if event.is_public() { &mut self.public } else { &mut self.staff },
            )
        };
        events.iter().map(tell).partition(|row| !row.entry.staff_only)
    }
}

fn entry(
    event: &Event,
    simulation: &Simulation,
    humans: &HumanNames,
    narrator: &mut Narrator,
) -> FeedRow {
    let (society, atlas) = (simulation.society(), &simulation.content().atlas);
    let names = SocietyNames(simulation, humans);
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
        voiced: matches!(&event.happening, Happening::Conversation { lines, is_composed: false, .. } if !lines.is_empty()),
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
