//! A fight in words: the log, warnings, and why something could not be done.

use std::collections::VecDeque;

use combat::{
    Tick, Ticks,
    fight::{Event, EventKind, Identity, Refusal},
};
use terms::Keyword;

use crate::Sight;

const LOG_LINES: usize = 7;
const WARNING_LASTS: Ticks = Ticks::seconds(5);
const REFUSAL_LASTS: Ticks = Ticks::seconds(2);

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// Tells two lines with the same words apart.
    pub serial: u32,
    pub tint: &'static str,
    pub words: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    pub title: String,
    pub advice: String,
}

#[derive(Default)]
pub struct Narration {
    pub log: VecDeque<Line>,
    warning: Option<(Warning, Tick)>,
    /// The boss's latest advice, to give again if the party falls.
    lesson: Option<Warning>,
    refusal: Option<(Refusal, Tick)>,
}

impl Narration {
    pub fn warning(&self, now: Tick) -> Option<Warning> {
        self.warning.clone().filter(|&(_, until)| now < until).map(|(warning, _)| warning)
    }

    pub fn refusal(&self, now: Tick) -> Option<&'static str> {
        self.refusal.filter(|&(_, until)| now < until).map(|(refusal, _)| refusal.label())
    }

    pub fn refuse(&mut self, refusal: Refusal, now: Tick) {
        self.refusal = Some((refusal, now + REFUSAL_LASTS));
    }

    pub fn hear(&mut self, sight: &Sight, event: &Event) {
        if let Some(mut warning) = warning(sight, event) {
            match event.kind {
                EventKind::CastStarted | EventKind::Cast => self.lesson = Some(warning.clone()),
                EventKind::BossDefeated => self.lesson = None,
                EventKind::Wiped => {
                    if let Some(Warning { title, advice }) = self.lesson.take() {
                        warning.advice = format!("Remember {title}. {advice}");
                    }
                }
                _ => {}
            }
            self.warning = Some((warning, event.tick + WARNING_LASTS));
        }
        if let EventKind::CastFailed(refusal) = event.kind
            && sight.is_me(event.source)
        {
            self.refuse(refusal, event.tick);
        }
        let is_mine = sight.is_me(event.source) || sight.is_me(event.target);
        let is_routine = matches!(event.kind, EventKind::Damage | EventKind::Heal);
        if let Some((tint, words)) = (is_mine || !is_routine).then(|| told(sight, event)).flatten()
        {
            let serial = self.log.back().map_or(0, |line| line.serial.wrapping_add(1));
            self.log.push_back(Line { serial, tint, words });
            if self.log.len() > LOG_LINES {
                self.log.pop_front();
            }
        }
    }
}

/// An event's tint and words, if it is one that a reader would care for.
pub fn told(sight: &Sight, event: &Event) -> Option<(&'static str, String)> {
    let (source, target) = (sight.name_of(event.source), sight.name_of(event.target));
    let (ability, amount) = (sight.ability_name(event.ability), event.effective + event.absorbed);
    let critical = if event.is_critical { ", critical" } else { "" };
    Some(match event.kind {
        EventKind::Damage => ("fight", format!("{ability} → {target}: −{amount}{critical}")),
        EventKind::Heal if amount > 0 => {
            ("fine", format!("{ability} → {target}: +{amount}{critical}"))
        }
        EventKind::Interrupted(cast) => {
            ("talk", format!("{source} interrupted {}", sight.ability_name(Some(cast))))
        }
        EventKind::Dispelled => {
            ("talk", format!("{source} dispelled {}", sight.content.auras[event.aura?].name))
        }
        EventKind::Died => ("life", format!("{target} fell")),
        EventKind::Raised => ("fine", format!("{target} rose again")),
        _ => return None,
    })
}

pub fn warning(sight: &Sight, event: &Event) -> Option<Warning> {
    let creature = |id| match sight.figure(id)?.identity {
        Identity::Creature(kind) => Some(&sight.content.creatures[kind]),
        Identity::Member(_) => None,
    };
    let name = sight.name_of(event.target);
    let (title, advice) = match event.kind {
        EventKind::CastStarted | EventKind::Cast => {
            let signature = creature(event.source?)?.signature.as_ref()?;
            let ability = &sight.content.abilities[signature.ability];
            let is_start = ability.is_instant() == (event.kind == EventKind::Cast);
            if event.ability != Some(signature.ability) || !is_start {
                return None;
            }
            (ability.name.clone(), signature.advice.as_str())
        }
        EventKind::PhaseBegan => {
            let index = usize::try_from(event.raw - 2).ok()?;
            (creature(event.target?)?.phases.get(index)?.name.clone(), "")
        }
        EventKind::Enraged => (format!("{name} is enraged"), "Finish it now."),
        EventKind::BossDefeated => (format!("{name} is beaten"), ""),
        EventKind::Wiped => {
            ("The party has fallen".to_owned(), "You will all be back in a moment.")
        }
        _ => return None,
    };
    Some(Warning { title, advice: advice.to_owned() })
}
