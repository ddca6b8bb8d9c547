//! All that one viewer saw, from the first step that is kept.

use std::collections::BTreeMap;

use api::views::{TableLine, TableToken};
use serde::Serialize;

use super::{Names, Viewer};
use crate::{CreatureId, State, Table};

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
    pub fn replay(&self, viewer: Viewer, names: &Names) -> Vec<Frame> {
        let (mut state, mut shown, mut count) = (State::default(), BTreeMap::new(), 0);
        let mut map = state.rows(viewer);
        let mut frames = vec![Frame { map: Some(map.clone()), ..Frame::default() }];
        for (_, step) in self.steps() {
            let undo = step.patch.apply(&mut state);
            let numbered = |line| TableLine { id: (count += 1, count).1, ..line };
            let mut frame = Frame {
                lines: step.told(viewer, names).map(numbered).collect(),
                ..Frame::default()
            };
            let touches_all =
                undo.grid.is_some() || undo.combat.is_some() != state.combat.is_some();
            let mut ids = Vec::from_iter(
                undo.pieces.iter().map(|it| it.0).chain(undo.sheets.iter().map(|it| it.0)),
            );
            ids.extend(state.pieces.keys().filter(|_| touches_all));
            ids.sort_unstable();
            for id in ids {
                match state.token(viewer, id) {
                    Some(token) if shown.insert(id, token.clone()).as_ref() != Some(&token) => {
                        frame.tokens.push(token)
                    }
                    Some(_) => {}
                    None => frame.gone.extend(shown.remove(&id).map(|_| id)),
                }
            }
            if let Some(now) = undo.grid.map(|_| state.rows(viewer)).filter(|now| *now != map) {
                (frame.map, map) = (Some(now.clone()), now);
            }
            frames.extend(Some(frame).filter(|it| *it != Frame::default()));
        }
        frames
    }
}
