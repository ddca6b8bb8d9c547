//! All that one viewer saw, from the first step that is kept.

use std::collections::{BTreeMap, BTreeSet};

use api::views::{TableLine, TableToken};
use serde::Serialize;

use super::{Names, Viewer};
use crate::{CreatureId, Sender, State, Table};

/// What changed for the viewer in one step. A step that changed nothing for them has none.
#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Frame {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<TableLine>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tokens: Vec<TableToken>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gone: Vec<CreatureId>,
    /// The ground and the fog, if either changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map: Option<[Vec<String>; 2]>,
}

impl Table {
    /// Of the GM's silent work outside combat, others are shown only the outcome: the walls were
    /// drawn before the fog, and the ambush was placed before it was hidden.
    pub fn replay(&self, viewer: Viewer, names: &Names) -> Vec<Frame> {
        let (mut state, mut shown, mut count) = (State::default(), BTreeMap::new(), 0);
        let (mut map, mut touched, mut is_redrawn) = (None, BTreeSet::new(), true);
        let mut frames = Vec::new();
        for (number, step) in self.steps() {
            let undo = step.patch.apply(&mut state);
            is_redrawn |= undo.grid.is_some();
            touched
                .extend(undo.pieces.iter().map(|it| it.0).chain(undo.sheets.iter().map(|it| it.0)));
            let touches_all =
                undo.grid.is_some() || undo.combat.is_some() != state.combat.is_some();
            touched.extend(state.pieces.keys().filter(|_| touches_all));
            let numbered = |line| TableLine { id: (count += 1, count).1, ..line };
            let mut frame = Frame {
                lines: step.told(viewer, names).map(numbered).collect(),
                ..Frame::default()
            };
            let is_preparation =
                step.by == Sender::Gm && state.combat.is_none() && frame.lines.is_empty();
            if is_preparation && number < self.latest() {
                continue;
            }
            for id in std::mem::take(&mut touched) {
                match state.token(viewer, id) {
                    Some(token) if shown.insert(id, token.clone()).as_ref() != Some(&token) => {
                        frame.tokens.push(token)
                    }
                    Some(_) => {}
                    None => frame.gone.extend(shown.remove(&id).map(|_| id)),
                }
            }
            let now = std::mem::take(&mut is_redrawn).then(|| state.rows(viewer));
            if now.is_some() && now != map {
                (frame.map, map) = (now.clone(), now);
            }
            frames.extend(Some(frame).filter(|it| *it != Frame::default()));
        }
        frames
    }
}
