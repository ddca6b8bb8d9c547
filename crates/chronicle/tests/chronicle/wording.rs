use std::{collections::BTreeSet, sync::LazyLock};

use emberwake_chronicle::{NOTABLE, Names, Telling, recall, tell, trust_note};
use society::{Event, Happening, Memory, Mood, PrivateText, Recollection, Topic, TrustCause};
use terms::{
    CharacterId, EventId, FoeId, HumanId, MemoryId, Merit, QuestId, RealmTime, ResidentId, Sentence,
};
use world::atlas::Atlas;

use crate::samples::{self, A, B, C, ELITE, FEN, Setting, UNKNOWN};

static ATLAS: LazyLock<Atlas> = LazyLock::new(|| Atlas::built_in().unwrap());

/// More than any section has patterns.
const TURNS: u64 = 40;

/// The names of `A`, `B` and anyone else. An empty one is unknown.
struct Called([&'static str; 3]);

const USUAL: Called = Called(["Ila", "Bren", "Oss"]);

impl Names for Called {
    fn character(&self, id: CharacterId) -> Option<String> {
        let name = self.0[[A, B].iter().position(|&known| known == id).unwrap_or(2)];
        (!name.is_empty()).then(|| name.to_owned())
    }
}

/// Every way in which a happening is told.
fn tellings(happening: &Happening, setting: Setting, names: &Called) -> Vec<Telling> {
    let event = |id| Event {
        id: EventId(id),
        at: RealmTime(0),
        zone: setting.zone,
        happening: happening.clone(),
        trust_changes: Vec::new(),
    };
    (0..TURNS).map(|id| tell(&event(id), &ATLAS, names)).collect()
}

fn first_telling(happening: Happening) -> Telling {
    tellings(&happening, FEN, &USUAL).remove(0)
}

fn memory(id: u32, what: Recollection) -> Memory {
    Memory { id: MemoryId(id), at: RealmTime(0), importance: 5, what }
}

/// A fact that was never given leaves a double space, or a space before a stop.
fn assert_well_formed(sentence: &Sentence) {
    let text = sentence.to_string();
    let starts_well = |part: &str| !part.starts_with(char::is_lowercase);
    assert!(text.split(". ").all(starts_well) && text.trim() == text, "{text}");
    assert!(text.ends_with(['.', '?', '!', '…']), "{text}");
    for flaw in ["  ", " .", " ,", " ?", "..", "{", "}", "_", "“”", " a a ", "the the", "the a "]
    {
        assert!(!text.to_lowercase().contains(flaw), "{text}");
    }
}

#[test]
fn everything_is_told_in_whole_sentences_even_when_nothing_in_it_is_known() {
    for (setting, names) in [(FEN, &USUAL), (ELITE, &USUAL), (UNKNOWN, &Called([""; 3]))] {
        for happening in samples::happenings(setting) {
            let is_talk =
                matches!(happening, Happening::Conversation { .. } | Happening::Quarrel { .. });
            for telling in tellings(&happening, setting, names) {
                assert_well_formed(&telling.sentence);
                telling.talk.iter().for_each(|line| assert_well_formed(&line.words));
                let lines = if is_talk { 2..=4 } else { 0..=0 };
                assert!(lines.contains(&telling.talk.len()), "{telling:?}");
            }
        }
        for what in samples::recollections(setting, C) {
            (0..6).for_each(|id| {
                assert_well_formed(&recall(&memory(id, what.clone()), &ATLAS, names))
            });
        }
    }
}

#[test]
fn every_sentence_links_to_whoever_acted_and_speakers_take_turns() {
    for happening in samples::happenings(FEN) {
        for Telling { sentence, talk, .. } in tellings(&happening, FEN, &USUAL) {
            assert!(sentence.0.iter().any(|span| span.resident == A.resident()), "{sentence}");
            let mut turns = talk.iter().zip([A, B].into_iter().cycle());
            assert!(turns.all(|(line, who)| line.speaker.resident == who.resident()), "{talk:?}");
        }
    }
}

#[test]
fn a_shared_quest_reads_as_a_sentence_with_its_names_as_links() {
    let telling = first_telling(Happening::QuestFinished { who: vec![A, B], quest: QuestId(302) });
    assert_eq!(telling.sentence.to_string(), "Ila and Bren finished The Drowned Bell together.");
    let links: Vec<_> = telling.sentence.0.iter().filter_map(|span| span.resident).collect();
    assert_eq!(links, [ResidentId(17), ResidentId(3)]);
}

#[test]
fn names_pass_through_untouched() {
    let odd = Called(["o'Neil {b}", "{a} <b>", "ßen"]);
    for happening in samples::happenings(FEN) {
        let usual = tellings(&happening, FEN, &USUAL);
        for (usual, telling) in usual.iter().zip(tellings(&happening, FEN, &odd)) {
            let renamed = USUAL.0.iter().zip(odd.0);
            let expected =
                renamed.fold(usual.sentence.to_string(), |s, (old, new)| s.replace(old, new));
            assert_eq!(telling.sentence.to_string(), expected);
        }
    }
}

#[test]
fn events_next_to_each_other_are_worded_differently() {
    let quest = Happening::QuestFinished { who: vec![A], quest: QuestId(302) };
    for run in tellings(&quest, FEN, &USUAL).windows(12) {
        assert_eq!(run.iter().map(|telling| telling.pattern).collect::<BTreeSet<_>>().len(), 12);
    }
}

#[test]
fn deaths_rivalries_and_rescues_are_notable_and_routine_is_not() {
    let weight = |happening| first_telling(happening).weight;
    assert!(weight(Happening::Died { who: A, level: 3, foe: None, killer: None }) >= NOTABLE);
    assert!(weight(Happening::RivalryDeclared { who: A, rival: B }) >= NOTABLE);
    assert!(weight(Happening::Rescued { rescuer: A, rescued: B, foe: FoeId(301) }) >= NOTABLE);
    assert!(weight(Happening::QuestFinished { who: vec![A, B], quest: QuestId(405) }) < NOTABLE);
    assert!(samples::staff_only().into_iter().all(|happening| weight(happening) == 0));
}

#[test]
fn a_pair_shares_one_thread_whoever_acts_and_a_human_is_in_none() {
    let thread = |who, rival| first_telling(Happening::RivalryDeclared { who, rival }).thread;
    assert_eq!(thread(A, B).as_deref(), Some("pair-3-17"));
    assert_eq!(thread(B, A).as_deref(), Some("pair-3-17"));
    assert_eq!(thread(A, CharacterId::Human(HumanId(3))), None);
}

#[test]
fn an_operators_memory_is_recalled_as_typed_and_never_talked_about() {
    let secret = Recollection::Operator(PrivateText("owes {a} a <marker>".into()).into());
    let recalled = recall(&memory(1, secret.clone()), &ATLAS, &USUAL);
    assert_eq!(recalled.to_string(), "owes {a} a <marker>");

    let topic = Topic::Own(secret);
    let chat = Happening::Conversation {
        speaker: A,
        listener: B,
        topic,
        mood: Mood::Warm,
        lines: Vec::new(),
        is_composed: false,
    };
    assert!(!format!("{:?}", tellings(&chat, FEN, &USUAL)).contains("marker"));
}

#[test]
fn a_given_name_of_the_realm_stands_alone_in_talk_and_any_other_name_stays_whole() {
    let spoken_of = |name| {
        let topic = Topic::Rival(ResidentId(5));
        let chat = Happening::Conversation {
            speaker: A,
            listener: B,
            topic,
            mood: Mood::Polite,
            lines: Vec::new(),
            is_composed: false,
        };
        tellings(&chat, FEN, &Called(["Ila", "Bren", name]))[0].talk[0].words.to_string()
    };
    assert_eq!(spoken_of("Bodo Quincebrook"), "If you see Bodo, you have not seen me.");
    assert_eq!(spoken_of("Old Tom"), "If you see Old Tom, you have not seen me.");
}

#[test]
fn a_boss_is_remembered_by_the_deed_and_its_title_has_a_capital_only_to_start_a_sentence() {
    let kept = memory(1, samples::boss_memory(B, Merit::KeptStanding));
    let recalled = recall(&kept, &ATLAS, &USUAL).to_string();
    assert_eq!(recalled, "Bren kept me standing through the Tidewarden.");

    let (dungeon, boss) = ("The Drowned Bell".into(), "The Tidewarden".into());
    let all = tellings(&Happening::BossBeaten { who: vec![A], dungeon, boss }, FEN, &USUAL);
    assert!(all.iter().any(|it| it.sentence.to_string() == "The Tidewarden has fallen to Ila."));
}

#[test]
fn a_trust_note_names_the_quest_or_foe_behind_it() {
    let note = |cause| trust_note(cause, &ATLAS);
    assert_eq!(note(TrustCause::SharedQuest(QuestId(302))), "Finished The Drowned Bell together");
    assert_eq!(note(TrustCause::RescuedBy(FoeId(304))), "Was saved from Mother Silt");
}
