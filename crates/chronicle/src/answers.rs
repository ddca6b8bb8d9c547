//! Composes a resident's answer to a whisper, for when no model does. It says only what is so.

use society::{Memory, Recollection};
use terms::{CharacterId, Merit};
use world::atlas::Atlas;

use crate::{
    Narrator,
    cast::{Cast, Names},
    memories,
    phrasebook::{Section, Slot},
};

/// What the answer is about.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Memory(&'a Memory),
    Goal(&'a str),
    /// As [`crate::doing`] words it.
    Doing(&'a str),
}

pub struct Answering<'a> {
    /// The whisperer's character, if they have one.
    pub listener: Option<CharacterId>,
    pub trust: i8,
    /// How many answers they have had, so that the next is not the same. The first greets them.
    pub turn: u64,
    pub subjects: Vec<Subject<'a>>,
}

pub fn answer(answering: &Answering, atlas: &Atlas, names: &impl Names) -> String {
    let Answering { listener, trust, turn, ref subjects } = *answering;
    let name = listener.and_then(|who| names.character(who));
    let mut cast = Cast::new(atlas, names);
    match &name {
        Some(name) => cast.verbatim(Slot::B, name),
        None => cast.text(Slot::B, "stranger"),
    };
    let greeting = match trust {
        ..0 => Section::GreetCold,
        0..=1 => Section::GreetStranger,
        2..20 => Section::GreetKnown,
        20.. => Section::GreetFriend,
    };
    let mut sentences = Vec::from_iter((turn == 0).then(|| say(&cast, greeting, turn)));
    sentences
        .extend(subjects.iter().filter_map(|subject| about(cast.clone(), *subject, answering)));
    sentences.join(" ")
}

fn say(cast: &Cast, section: Section, turn: u64) -> String {
    cast.speech(Narrator::default().pattern(cast, section, turn)).to_string()
}

fn about(mut cast: Cast, subject: Subject, answering: &Answering) -> Option<String> {
    let section = match subject {
        Subject::Goal(goal) => {
            cast.verbatim(Slot::Aim, goal.trim_end_matches('.'));
            Section::AnswerGoal
        }
        Subject::Doing(doing) => {
            cast.verbatim(Slot::Subject, doing);
            Section::AnswerDoing
        }
        Subject::Memory(memory) => {
            let told = memories::stage(&mut cast, &memory.what)?;
            let is_shared =
                memory.what.companion().is_some_and(|it| Some(it) == answering.listener);
            match &memory.what {
                Recollection::Run(run) if run.is_won => Section::AnswerWon,
                Recollection::Run(_) => Section::AnswerLost,
                Recollection::Boss(boss) if is_shared => match boss.merit {
                    Merit::Beside => Section::AnswerBeside,
                    Merit::StruckHardest => Section::AnswerStruckHardest,
                    Merit::HeldTheLine => Section::AnswerHeldTheLine,
                    Merit::KeptStanding => Section::AnswerKeptStanding,
                    Merit::Raised => Section::AnswerRaised,
                },
                _ => {
                    let section = if is_shared { told.to_companion } else { told.to_others };
                    let openings = section.wordings().talk.iter().map(|lines| &lines[..1]);
                    let opening = Narrator::default().choose(&cast, openings, answering.turn);
                    return Some(cast.speech(opening.first()?).to_string());
                }
            }
        }
    };
    Some(say(&cast, section, answering.turn))
}
