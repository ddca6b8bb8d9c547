//! The steps so far, each with what it changed, and the way back through them.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use api::{AccountId, Refusal, views::LineKind};
use serde::{Deserialize, Serialize};
use terms::ResidentId;

use crate::{
    CreatureId, Order, Piece, Roller, Sender, Sheet, State, grid::GridPatch, play::Play,
    state::Combat,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    state: State,
    /// Each with the patch that undoes it.
    steps: Vec<(Step, Patch)>,
    /// How many steps there were before the first of those.
    forgotten: u32,
}

/// One order, or one turn of a creature that plays itself. It is stored as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub(crate) by: Sender,
    /// Seconds on the wall's clock.
    pub(crate) at: u64,
    /// The name of an agent's creature, as it was then.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) played: Option<String>,
    pub(crate) lines: Vec<Line>,
    pub(crate) patch: Patch,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Line {
    pub kind: LineKind,
    pub text: String,
    /// For spectators, if `text` has an amount.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bare: Option<String>,
    /// As things stood when it was said.
    pub audience: Audience,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Audience {
    All,
    Gm,
    GmAnd(AccountId),
}

/// `None` removes a piece or a sheet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Patch {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<GridPatch>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pieces: Vec<(CreatureId, Option<Piece>)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sheets: Vec<(CreatureId, Option<Arc<Sheet>>)>,
    /// Always as it is afterwards.
    pub combat: Option<Combat>,
}

fn differences<T: Clone + PartialEq>(
    before: &BTreeMap<CreatureId, T>,
    after: &BTreeMap<CreatureId, T>,
) -> Vec<(CreatureId, Option<T>)> {
    let gone = before.keys().filter(|id| !after.contains_key(id)).map(|&id| (id, None));
    let changed = after
        .iter()
        .filter(|&(id, it)| before.get(id) != Some(it))
        .map(|(&id, it)| (id, Some(it.clone())));
    gone.chain(changed).collect()
}

fn swap<T: Clone>(
    all: &mut BTreeMap<CreatureId, T>,
    changes: &[(CreatureId, Option<T>)],
) -> Vec<(CreatureId, Option<T>)> {
    let swap = |(id, new): &(CreatureId, Option<T>)| match new {
        Some(new) => (*id, all.insert(*id, new.clone())),
        None => (*id, all.remove(id)),
    };
    changes.iter().map(swap).collect()
}

impl Patch {
    fn between(before: &State, after: &State) -> Self {
        Self {
            grid: (before.grid != after.grid).then(|| before.grid.patch_to(&after.grid)),
            pieces: differences(&before.pieces, &after.pieces),
            sheets: differences(&before.sheets, &after.sheets),
            combat: after.combat,
        }
    }

    /// Returns the patch that undoes it.
    pub(crate) fn apply(&self, state: &mut State) -> Self {
        Self {
            grid: self.grid.as_ref().map(|patch| Arc::make_mut(&mut state.grid).apply(patch)),
            pieces: swap(&mut state.pieces, &self.pieces),
            sheets: swap(&mut state.sheets, &self.sheets),
            combat: std::mem::replace(&mut state.combat, self.combat),
        }
    }
}

impl Table {
    /// From stored steps, of which the first has this number. They count from 1.
    pub fn of(first: u32, steps: impl IntoIterator<Item = Step>) -> Self {
        let mut table = Self { forgotten: first.saturating_sub(1), ..Self::default() };
        steps.into_iter().for_each(|step| table.push(step));
        table
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn seat_agents(&mut self, residents: BTreeSet<ResidentId>) {
        self.state.seated = residents;
    }

    /// The number of the last step.
    pub fn latest(&self) -> u32 {
        self.forgotten + self.steps.len() as u32
    }

    /// The furthest that it can be rewound to.
    pub fn earliest(&self) -> u32 {
        self.forgotten + u32::from(self.forgotten > 0)
    }

    /// With their numbers.
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = (u32, &Step)> {
        self.steps
            .iter()
            .enumerate()
            .map(|(index, (step, _))| (self.forgotten + index as u32 + 1, step))
    }

    fn push(&mut self, step: Step) {
        let undo = step.patch.apply(&mut self.state);
        self.steps.push((step, undo));
    }

    fn take_step(
        &mut self,
        (by, at): (Sender, u64),
        roller: &mut dyn Roller,
        work: impl FnOnce(&mut Play<'_>) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let mut play = Play { state: self.state.clone(), lines: Vec::new(), roller, by };
        work(&mut play)?;
        play.settle();
        let patch = Patch::between(&self.state, &play.state);
        if !play.lines.is_empty() || play.state != self.state {
            let played = match by {
                Sender::Agent(me) => {
                    play.state.creature_of(me).map(|id| play.state.sheets[&id].name.clone())
                }
                _ => None,
            };
            self.push(Step { by, at, played, lines: play.lines, patch });
        }
        Ok(())
    }

    /// Adds a step for the order, and one for each turn that then plays itself. A refusal changes nothing.
    pub fn give(
        &mut self,
        (by, at): (Sender, u64),
        creature: Option<CreatureId>,
        order: &Order,
        roller: &mut dyn Roller,
    ) -> Result<(), Refusal> {
        self.take_step((by, at), roller, |play| play.obey(creature, order))?;
        // One turn each, so that a fight with no person in it still stops for the GM.
        let mut played = Vec::new();
        while let Some(id) = self
            .state
            .next_to_play_itself()
            .filter(|id| order.lets_others_play() && !played.contains(id))
        {
            played.push(id);
            self.take_step((Sender::Rules, at), roller, |play| {
                play.play_turn(id);
                Ok(())
            })?;
        }
        Ok(())
    }

    pub fn narrate(&mut self, at: u64, text: String) {
        let lines =
            vec![Line { kind: LineKind::Narration, text, bare: None, audience: Audience::All }];
        let patch = Patch { combat: self.state.combat, ..Patch::default() };
        self.push(Step { by: Sender::Rules, at, played: None, lines, patch });
    }

    /// Makes step `to` the last. What came after is gone.
    pub fn rewind(&mut self, to: u32) -> Result<(), Refusal> {
        let (earliest, latest) = (self.earliest(), self.latest());
        if !(earliest..=latest).contains(&to) {
            return Err(Refusal::invalid(
                "to",
                format!("It can be rewound to a step from {earliest} to {latest}."),
            ));
        }
        for (_, undo) in self.steps.drain((to - self.forgotten) as usize..).rev() {
            undo.apply(&mut self.state);
        }
        Ok(())
    }

    /// For the safety card. It is the last event that everyone saw, since undoing only a secret one would betray it.
    /// Talk since then is kept, as is the GM's secret work on other creatures and on the map.
    /// Returns the last step that is as it was.
    pub fn undo_last_event(&mut self) -> u32 {
        let is_event = |line: &Line| {
            line.audience == Audience::All
                && !matches!(line.kind, LineKind::Narration | LineKind::Talk)
        };
        let last = self.steps().rev().find(|(_, step)| step.lines.iter().any(is_event));
        let Some(number) = last.map(|it| it.0) else { return self.latest() };
        let since =
            Vec::from_iter(self.steps().skip_while(|it| it.0 < number).map(|it| it.1.clone()));
        _ = self.rewind(number - 1);
        let mut undone = BTreeSet::new();
        for (index, mut step) in since.into_iter().enumerate() {
            let Patch { pieces, sheets, .. } = &step.patch;
            let ids =
                Vec::from_iter(pieces.iter().map(|it| it.0).chain(sheets.iter().map(|it| it.0)));
            let is_sound = |piece: &Piece| {
                let mut others =
                    piece.effects.iter().filter_map(|it| it.source).chain(piece.fighting.helps);
                others.all(|id| self.state.pieces.contains_key(&id))
            };
            let stands_alone = ids.iter().all(|id| !undone.contains(id))
                && pieces.iter().all(|it| it.1.as_ref().is_some_and(is_sound));
            if index > 0 && step.by != Sender::Rules && stands_alone {
                step.patch.combat = self.state.combat;
                self.push(step);
            } else {
                undone.extend(ids);
            }
        }
        number - 1
    }

    /// Folds the oldest `count` steps into one that says nothing, which is then the first.
    pub fn forget(&mut self, count: usize) {
        let (mut then, count) = (State::default(), count.min(self.steps.len()));
        let Some(at) = self
            .steps
            .drain(..count)
            .map(|(step, _)| (step.patch.apply(&mut then), step.at).1)
            .last()
        else {
            return;
        };
        let patch = Patch::between(&State::default(), &then);
        self.steps.insert(
            0,
            (
                Step { by: Sender::Rules, at, played: None, lines: Vec::new(), patch },
                Patch::default(),
            ),
        );
        self.forgotten += count as u32 - 1;
    }
}
