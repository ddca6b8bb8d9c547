//! The facts of one record, in words, ready to be put into a pattern.
//!
//! It must not assume that an id is known: records outlive people, and may come from another
//! world's atlas. What is unknown gets a vague word, or is left unsaid.

use society::{Feat, Society};
use terms::{CharacterId, FoeId, GuildId, MapId, QuestId, Sentence, Span, TownId, ZoneId};
use world::atlas::Atlas;

use crate::{
    familiar::given_name,
    phrasebook::{Pattern, Piece, Slot},
    words,
};

/// What people and guilds are called. `None` becomes "someone" or "a guild".
pub trait Names {
    fn character(&self, id: CharacterId) -> Option<String>;

    /// Asked only for staff-only happenings; every other carries its guild's name.
    fn guild(&self, _id: GuildId) -> Option<String> {
        None
    }
}

/// A society knows its residents and guilds by name, but no human.
impl Names for Society {
    fn character(&self, id: CharacterId) -> Option<String> {
        Some(self.resident(id.resident()?)?.name.to_string())
    }

    fn guild(&self, id: GuildId) -> Option<String> {
        Some(Society::guild(self, id)?.name.clone())
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Voice {
    Narration,
    Speech,
    Fragment,
}

#[derive(Clone)]
struct Fact {
    slot: Slot,
    words: Sentence,
    /// Somebody's own spelling, which keeps its case even at the start of a sentence.
    verbatim: bool,
}

#[derive(Clone)]
pub struct Cast<'a> {
    pub atlas: &'a Atlas,
    names: &'a dyn Names,
    /// A later fact replaces an earlier one for the same slot.
    facts: Vec<Fact>,
}

impl<'a> Cast<'a> {
    pub fn new(atlas: &'a Atlas, names: &'a dyn Names) -> Self {
        Self { atlas, names, facts: Vec::new() }
    }

    fn put(&mut self, slot: Slot, words: Sentence, verbatim: bool) -> &mut Self {
        self.facts.push(Fact { slot, words, verbatim });
        self
    }

    pub fn text(&mut self, slot: Slot, text: impl ToString) -> &mut Self {
        self.put(slot, text.to_string().into(), false)
    }

    pub fn maybe(&mut self, slot: Slot, text: Option<impl ToString>) -> &mut Self {
        match text {
            Some(text) => self.text(slot, text),
            None => self,
        }
    }

    pub fn verbatim(&mut self, slot: Slot, text: &str) -> &mut Self {
        self.put(slot, text.to_owned().into(), true)
    }

    pub fn phrase(&mut self, slot: Slot, words: Sentence) -> &mut Self {
        self.put(slot, words, true)
    }

    pub fn name(&self, who: CharacterId) -> Option<Span> {
        Some(Span { text: self.names.character(who)?, resident: who.resident() })
    }

    pub fn person(&mut self, slot: Slot, who: CharacterId) -> &mut Self {
        self.people(slot, &[who])
    }

    fn people(&mut self, slot: Slot, people: &[CharacterId]) -> &mut Self {
        let mut list = Sentence::default();
        let mut opens_with_a_name = false;
        for (index, &who) in people.iter().enumerate() {
            if index > 0 {
                list.push_text(if index + 1 == people.len() { " and " } else { ", " });
            }
            let name = self.name(who);
            opens_with_a_name |= index == 0 && name.is_some();
            append(&mut list, &name.unwrap_or(Span { text: "someone".into(), resident: None }));
        }
        self.put(slot, list, opens_with_a_name)
    }

    /// Everyone who took part, foremost first.
    pub fn company(&mut self, people: &[CharacterId]) -> &mut Self {
        for (slot, &who) in [Slot::A, Slot::B].into_iter().zip(people) {
            self.person(slot, who);
        }
        self.people(Slot::Who, people)
            .people(Slot::Others, people.get(1..).unwrap_or_default())
            .text(Slot::Count, words::number(people.len() as u32))
    }

    pub fn zone(&mut self, id: ZoneId) -> &mut Self {
        self.facts.retain(|fact| fact.slot != Slot::View);
        let zone = self.atlas.zone(id);
        self.text(Slot::Zone, zone.map_or("the wilds", |zone| &zone.name))
            .maybe(Slot::View, zone.map(|zone| &zone.description).filter(|it| !it.is_empty()))
    }

    pub fn town(&mut self, id: TownId) -> &mut Self {
        self.text(Slot::Town, self.atlas.town(id).map_or("town", |town| &town.name))
    }

    pub fn map(&mut self, slot: Slot, id: MapId) -> &mut Self {
        self.text(slot, self.atlas.map(id).map_or("another land", |map| &map.name))
    }

    pub fn foe(&mut self, id: FoeId) -> &mut Self {
        let foe = self.atlas.foe(id);
        let one = words::foe(self.atlas, id);
        let kind = one.strip_prefix("a ").or(one.strip_prefix("an "));
        self.text(Slot::Foe, &one)
            .text(Slot::ThatFoe, kind.map_or(one.clone(), |kind| format!("that {kind}")))
            .maybe(Slot::Foes, foe.filter(|foe| !foe.elite).map(|foe| &foe.many))
            .maybe(Slot::Elite, foe.filter(|foe| foe.elite).map(|foe| &foe.one))
    }

    /// "The Tidewarden" is a title, and loses its capital within a sentence.
    pub fn boss(&mut self, name: &str) -> &mut Self {
        let name = name.strip_prefix("The ").map_or(name.to_owned(), |rest| format!("the {rest}"));
        self.text(Slot::Foe, &name).text(Slot::ThatFoe, name)
    }

    pub fn quest(&mut self, id: QuestId) -> &mut Self {
        if let Some(quest) = self.atlas.quest(id) {
            let site = self.atlas.place(quest.site);
            self.foe(quest.foe).maybe(Slot::Site, site.map(|site| &site.name));
        }
        self.text(Slot::Quest, words::quest(self.atlas, id))
    }

    pub fn guild(&mut self, id: GuildId) -> &mut Self {
        match self.names.guild(id) {
            Some(name) => self.verbatim(Slot::Guild, &name),
            None => self.text(Slot::Guild, "a guild"),
        }
    }

    pub fn feat(&mut self, feat: Feat) -> &mut Self {
        match feat {
            Feat::Quest(quest) => self.quest(quest).deed("finish", Slot::Quest),
            Feat::Foe(foe) => self.foe(foe).deed("defeat", Slot::Foe),
            Feat::Level(level) => self.text(Slot::Level, level).deed("reach level", Slot::Level),
            Feat::Zone(zone) => self.zone(zone).deed("set foot in", Slot::Zone),
        }
    }

    fn deed(&mut self, verb: &str, object: Slot) -> &mut Self {
        let deed = self.fact(object).map(|object| format!("{verb} {}", object.words));
        self.maybe(Slot::Feat, deed)
    }

    fn fact(&self, slot: Slot) -> Option<&Fact> {
        self.facts.iter().rfind(|fact| fact.slot == slot)
    }

    pub fn knows(&self, slot: Slot) -> bool {
        self.fact(slot).is_some()
    }

    pub fn sentence(&self, pattern: &Pattern) -> Sentence {
        self.fill(pattern, Voice::Narration)
    }

    pub fn speech(&self, pattern: &Pattern) -> Sentence {
        self.fill(pattern, Voice::Speech)
    }

    /// For use inside another sentence.
    pub fn fragment(&self, pattern: &Pattern) -> Sentence {
        self.fill(pattern, Voice::Fragment)
    }

    fn fill(&self, pattern: &Pattern, voice: Voice) -> Sentence {
        let mut at_start = voice != Voice::Fragment;
        let mut sentence = Sentence::default();
        for piece in &pattern.pieces {
            match piece {
                Piece::Text(text) if text.is_empty() => {}
                Piece::Text(text) => {
                    sentence.push_text(text);
                    at_start = [". ", "? ", "! "].iter().any(|stop| text.ends_with(stop));
                }
                Piece::Slot(slot) => {
                    let Some(fact) = self.fact(*slot) else { continue };
                    for span in &fact.words.0 {
                        let opens = std::mem::take(&mut at_start);
                        let named = |id| sentence.0.iter().any(|said| said.resident == Some(id));
                        match span.resident {
                            Some(id) if voice == Voice::Speech || named(id) => {
                                sentence.push_resident(id, given_name(&span.text));
                            }
                            _ if opens && !fact.verbatim => {
                                sentence.push_text(&words::capitalised(&span.text));
                            }
                            _ => append(&mut sentence, span),
                        }
                    }
                }
            }
        }
        sentence
    }
}

fn append(sentence: &mut Sentence, span: &Span) {
    match span.resident {
        Some(id) => sentence.push_resident(id, &span.text),
        None => sentence.push_text(&span.text),
    }
}
