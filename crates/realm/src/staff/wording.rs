//! Decisions and proposals in plain words. They say what was asked, never that it happened.

use chronicle::Names;
use society::{Action, Intent};
use terms::{GuildId, ResidentId, Sentence};
use world::atlas::Atlas;

use crate::public::Projection;

pub fn intent(intent: Intent, atlas: &Atlas, names: &Projection) -> String {
    match intent {
        Intent::Pursue { activity, zone } => chronicle::pursuit(activity, zone, atlas),
        Intent::Follow { leader } => format!("Follow {}", name(names, leader)),
        Intent::Sleep => "Go to bed".to_owned(),
    }
}

pub fn proposal(action: &Action, atlas: &Atlas, names: &Projection) -> Sentence {
    let guild = |id: &GuildId| names.guild(*id).unwrap_or_else(|| "their guild".to_owned());
    let (asked, rest) = match action {
        Action::Lifecycle { change, .. } => {
            (format!(" is to be {}", change.past_participle()), String::new())
        }
        Action::Invite { party: None, .. } => (" asks ".to_owned(), " to form a party".to_owned()),
        Action::Invite { .. } => (" asks ".to_owned(), " to join their party".to_owned()),
        Action::Leave { .. } => (" means to leave their party".to_owned(), String::new()),
        Action::Recruit { guild: id, .. } => {
            (" asks ".to_owned(), format!(" to join {}", guild(id)))
        }
        Action::FoundGuild { .. } => (" means to found a guild".to_owned(), String::new()),
        Action::LeaveGuild { guild: id, .. } => {
            (format!(" means to leave {}", guild(id)), String::new())
        }
        Action::Act { intent: chosen, .. } => {
            (format!(" has decided: {}", intent(*chosen, atlas, names)), String::new())
        }
        Action::Talk { .. } => (" means to talk with ".to_owned(), String::new()),
    };
    let mut sentence = Sentence::default();
    sentence.push_resident(action.actor(), &name(names, action.actor()));
    sentence.push_text(&asked);
    if let Some(other) = action.counterpart() {
        sentence.push_resident(other, &name(names, other));
    }
    sentence.push_text(&format!("{rest}."));
    sentence
}

pub fn name(names: &Projection, id: ResidentId) -> String {
    names.character(id.into()).unwrap_or_else(|| "Someone".to_owned())
}
