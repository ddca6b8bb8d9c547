//! An event as a reader gets it: a sentence, any talk, how much it matters and which story it is in.

use society::{Event, Happening};
use terms::{CharacterId, Sentence, Speech};
use world::atlas::Atlas;

use crate::{
    Narrator,
    cast::{Cast, Names},
    happenings,
    phrasebook::Slot,
    talk,
};

/// The least weight of an event that is worth keeping as a story.
pub const NOTABLE: u8 = 40;

/// Anything to do with a named foe is that much more of a story.
const ELITE_WEIGHT: u8 = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Telling {
    pub sentence: Sentence,
    /// Two to four lines for a conversation or a quarrel; otherwise none.
    pub talk: Vec<Speech>,
    /// From 0 to 100. Staff-only happenings weigh nothing.
    pub weight: u8,
    /// The same for sentences made from the same pattern, in any release.
    pub pattern: u32,
    /// Shared by the chapters of one story: "pair-3-17", "resident-5", "guild-2". Safe in a URL.
    pub thread: Option<String>,
}

/// Tells one event by itself, always in the same words.
pub fn tell(event: &Event, atlas: &Atlas, names: &impl Names) -> Telling {
    Narrator::default().tell(event, atlas, names)
}

impl Narrator {
    /// Tells the next event of a feed.
    pub fn tell(&mut self, event: &Event, atlas: &Atlas, names: &impl Names) -> Telling {
        let people = event.characters();
        let mut cast = Cast::new(atlas, names);
        cast.zone(event.zone).company(&people);

        let section = happenings::stage(&mut cast, &event.happening);
        let talk = talk::compose(self, &mut cast, section, event);
        let pattern = self.pattern(&cast, section, event.id.0);
        let bonus = if cast.knows(Slot::Elite) { ELITE_WEIGHT } else { 0 };
        Telling {
            sentence: cast.sentence(pattern),
            talk,
            weight: (section.wordings().weight + bonus).min(100),
            pattern: pattern.id,
            thread: thread(&event.happening, &people),
        }
    }
}

/// A thread that involves a human has no key, since a key would give their id away.
fn thread(happening: &Happening, people: &[CharacterId]) -> Option<String> {
    use Happening::*;
    match happening {
        Declined { .. } | Failed { .. } | TrustAdjusted { .. } => None,
        GuildFounded { guild, .. }
        | GuildJoined { guild, .. }
        | GuildEntered { guild, .. }
        | GuildLeft { guild, .. }
        | GuildLeaderChanged { guild, .. }
        | GuildMilestone { guild, .. }
        | GuildGoalChanged { guild, .. }
        | GuildDissolved { guild, .. } => Some(format!("guild-{}", guild.id)),
        Died { who, .. } => Some(format!("resident-{}", who.resident()?)),
        _ => match people {
            [one, other] => {
                let (one, other) = (one.resident()?, other.resident()?);
                Some(format!("pair-{}-{}", one.min(other), one.max(other)))
            }
            _ => Some(format!("resident-{}", people.first()?.resident()?)),
        },
    }
}
