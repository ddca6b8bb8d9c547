//! Composes what two residents say: the topic gives the words, and the mood how far they get.

use society::{Event, Happening, Mood, QuarrelCause, Topic};
use terms::{CharacterId, Span, Speech, ZoneId};

use crate::{
    Narrator,
    cast::Cast,
    memories,
    phrasebook::{Pattern, Section, Slot},
    words,
};

const MOST_LINES: usize = 4;

pub fn section_of_conversation(topic: &Topic, mood: Mood) -> Section {
    match (topic, mood) {
        (Topic::Introductions, _) => Section::Introductions,
        (_, Mood::Cold) => Section::MoodCold,
        (_, Mood::Wary) => Section::MoodWary,
        (_, Mood::Polite) => Section::MoodPolite,
        (_, Mood::Friendly) => Section::MoodFriendly,
        (_, Mood::Warm) => Section::MoodWarm,
    }
}

pub fn section_of_quarrel(cause: QuarrelCause) -> Section {
    match cause {
        QuarrelCause::Spoils => Section::QuarrelSpoils,
        QuarrelCause::Route => Section::QuarrelRoute,
        QuarrelCause::Factions => Section::QuarrelFactions,
        QuarrelCause::Guilds => Section::QuarrelGuilds,
        QuarrelCause::Abandonment => Section::QuarrelAbandonment,
        QuarrelCause::OldGrudge => Section::QuarrelGrudge,
        QuarrelCause::Prices => Section::QuarrelPrices,
        QuarrelCause::Boasting => Section::QuarrelBoasting,
    }
}

/// The lines of an event told by `section`. A conversation also gives `cast` its subject.
pub fn compose(
    narrator: &mut Narrator,
    cast: &mut Cast,
    section: Section,
    event: &Event,
) -> Vec<Speech> {
    let composed = compose_by_rules(narrator, cast, section, event);
    match &event.happening {
        Happening::Conversation { speaker, listener, lines, .. } if !lines.is_empty() => {
            let speech = |(line, who): (&String, CharacterId)| Speech {
                speaker: speaker_of(cast, who),
                words: line.clone().into(),
            };
            lines.iter().zip([*speaker, *listener].into_iter().cycle()).map(speech).collect()
        }
        _ => composed,
    }
}

fn compose_by_rules(
    narrator: &mut Narrator,
    cast: &mut Cast,
    section: Section,
    event: &Event,
) -> Vec<Speech> {
    let turn = event.id.0;
    let (voices, topic, mood) = match &event.happening {
        Happening::Conversation { speaker, listener, topic, mood, .. } => {
            ([*speaker, *listener], topic, *mood)
        }
        Happening::Quarrel { instigator, other, .. } => {
            return speak(
                cast,
                [*instigator, *other],
                narrator.choose(cast, exchanges(section), turn),
            );
        }
        _ => return Vec::new(),
    };
    if section == Section::Introductions {
        return speak(cast, voices, narrator.choose(cast, exchanges(section), turn));
    }

    // The topic may be about another zone than the one where they stand, so it has its own cast.
    let mut about = cast.clone();
    let topic = stage_topic(&mut about, topic, voices[1], event);
    cast.phrase(Slot::Subject, about.fragment(narrator.pattern(&about, topic, stirred(turn, 1))));

    let is_cut_short = matches!(mood, Mood::Cold | Mood::Wary);
    let lines = if is_cut_short {
        // A brush-off answers a remark, not a question.
        let openings = exchanges(topic).map(|lines| &lines[..1]);
        narrator.choose(&about, openings.filter(|opening| !opening[0].is_question()), turn)
    } else {
        narrator.choose(&about, exchanges(topic), turn)
    };
    let has_last_words = is_cut_short || (lines.len() < MOST_LINES && stirred(turn, 2) % 4 == 1);
    let endings = exchanges(section).filter(|_| has_last_words);
    let last_words = narrator.choose(cast, endings, stirred(turn, 3));

    let mut talk = speak(&about, voices, lines);
    let next = lines.len() % 2;
    talk.extend(speak(cast, [voices[next], voices[1 - next]], last_words));
    talk
}

fn exchanges(section: Section) -> impl Iterator<Item = &'static [Pattern]> {
    section.wordings().talk.iter().map(Vec::as_slice)
}

fn stage_topic(cast: &mut Cast, topic: &Topic, listener: CharacterId, event: &Event) -> Section {
    let (here, turn) = (event.zone, stirred(event.id.0, 4));
    match topic {
        Topic::Shared(memory) | Topic::Own(memory) => match memories::stage(cast, memory) {
            Some(told) if memory.companion() == Some(listener) => told.to_companion,
            Some(told) => told.to_others,
            // An operator's words are never repeated.
            None => stage_place(cast, here, turn),
        },
        Topic::MutualFriend(friend) => {
            cast.person(Slot::C, (*friend).into());
            Section::AboutFriend
        }
        Topic::Rival(rival) => {
            cast.person(Slot::C, (*rival).into());
            Section::AboutRival
        }
        Topic::GuildGoal { guild, goal, progress } => {
            cast.verbatim(Slot::Guild, &guild.name)
                .text(Slot::Goal, words::goal(*goal))
                .maybe(Slot::Tally, (*progress > 2).then(|| words::tally(*goal, *progress)));
            Section::AboutGuild
        }
        Topic::Place(zone) => stage_place(cast, *zone, turn),
        Topic::Introductions => stage_place(cast, here, turn),
    }
}

/// A zone, with its town and the site and foe of one of its quests.
fn stage_place(cast: &mut Cast, id: ZoneId, turn: u64) -> Section {
    if let Some(zone) = cast.atlas.zone(id).filter(|zone| !zone.quests.is_empty()) {
        cast.town(zone.town).quest(zone.quests[turn as usize % zone.quests.len()]);
    }
    cast.zone(id);
    Section::AboutPlace
}

fn speaker_of(cast: &Cast, who: CharacterId) -> Span {
    cast.name(who).unwrap_or(Span { text: "Someone".into(), resident: None })
}

fn speak(cast: &Cast, voices: [CharacterId; 2], lines: &[Pattern]) -> Vec<Speech> {
    let speech = |(line, &who): (&Pattern, &CharacterId)| Speech {
        speaker: speaker_of(cast, who),
        words: cast.speech(line),
    };
    lines.iter().zip(voices.iter().cycle()).map(speech).collect()
}

/// A number that bears no relation to `turn`, so that an event's choices do not move in step.
fn stirred(turn: u64, choice: u64) -> u64 {
    let mixed = (turn ^ (choice << 56)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ (mixed >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32
}
