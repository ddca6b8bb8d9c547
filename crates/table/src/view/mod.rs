//! The one projection. Live pages, the timeline, replays and narration are all made from it.

mod controls;
mod form;
mod replay;
mod sheets;

use std::collections::BTreeMap;

use api::{
    AccountId,
    views::{LineKind, TableHand, TableLine, TableToken, TableView},
};
pub use form::sheet_form;
pub use sheets::describe;
use terms::{Keyword, ResidentId};

use crate::{
    Condition, CreatureId, Piece, Sender, State, Step, Table,
    ledger::{Audience, Line},
};

const LINES_SHOWN: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Viewer {
    Gm,
    Player(AccountId),
    Spectator,
    Agent(ResidentId),
}

/// The players at the table.
pub type Names = BTreeMap<AccountId, String>;

impl Viewer {
    fn commands(self, piece: &Piece) -> bool {
        match self {
            Self::Gm => true,
            Self::Player(me) => Sender::Player(me).commands(piece),
            Self::Agent(me) => Sender::Agent(me).commands(piece),
            Self::Spectator => false,
        }
    }

    fn hears(self, line: &Line) -> bool {
        match line.audience {
            // It may tell amounts in any words.
            Audience::All if line.kind == LineKind::Narration => self != Self::Spectator,
            Audience::All => true,
            Audience::Gm => self == Self::Gm,
            Audience::GmAnd(player) => self == Self::Gm || self == Self::Player(player),
        }
    }
}

impl State {
    fn shows(&self, viewer: Viewer, id: CreatureId) -> bool {
        viewer.commands(&self.pieces[&id]) || !self.is_veiled(id)
    }

    pub(crate) fn token(&self, viewer: Viewer, id: CreatureId) -> Option<TableToken> {
        let (piece, sheet) =
            (self.pieces.get(&id).filter(|_| self.shows(viewer, id))?, &self.sheets[&id]);
        let is_own = viewer.commands(piece);
        let conditions = Condition::ALL
            .iter()
            .filter(|&&it| !piece.is_dead && piece.has(it))
            .map(|it| it.label());
        let marks = [
            (self.has_agent(piece), "Outside AI"),
            (piece.is_dead, "Dead"),
            (piece.is_stable && !piece.is_dead, "Stable"),
            (piece.concentration.is_some(), "Concentrating"),
            (piece.fighting.is_dodging, "Dodging"),
            (piece.fighting.is_delaying, "Delaying"),
            // Before combat, it would tell of an ambush.
            (
                piece.fighting.is_surprised && (viewer == Viewer::Gm || self.combat.is_some()),
                "Surprised",
            ),
        ];
        Some(TableToken {
            id,
            name: self.name(id),
            at: piece.at,
            span: sheet.size.span(),
            is_foe: piece.is_foe,
            is_own,
            is_ai: piece.resident.is_some(),
            is_hidden: self.is_veiled(id),
            is_down: piece.hit_points == 0,
            has_turn: piece.fighting.turn.is_some(),
            marks: marks
                .into_iter()
                .filter(|it| it.0)
                .map(|it| it.1)
                .chain(conditions)
                .map(str::to_owned)
                .collect(),
            hit_points: is_own.then(|| [piece.hit_points, piece.most_hit_points(sheet)]),
            initiative: piece
                .fighting
                .initiative
                .as_ref()
                .filter(|_| viewer != Viewer::Spectator)
                .map(|it| it.total),
        })
    }

    /// In the order of initiative, or else by name.
    pub(crate) fn tokens(&self, viewer: Viewer) -> Vec<TableToken> {
        let ids = if self.combat.is_some() {
            self.order()
        } else {
            self.pieces.keys().copied().collect()
        };
        let mut tokens = Vec::from_iter(ids.into_iter().filter_map(|id| self.token(viewer, id)));
        if self.combat.is_none() {
            tokens.sort_by(|one, other| (one.is_foe, &one.name).cmp(&(other.is_foe, &other.name)));
        }
        tokens
    }

    /// The ground, and the fog. Only the GM is told what lies under that.
    fn rows(&self, viewer: Viewer) -> [Vec<String>; 2] {
        let (grid, [width, height]) = (&self.grid, self.grid.size);
        let draw = |cell: &dyn Fn([i16; 2]) -> char| {
            Vec::from_iter((0..height).map(|y| String::from_iter((0..width).map(|x| cell([x, y])))))
        };
        [
            draw(&|at| {
                if viewer != Viewer::Gm && grid.is_fogged(at) {
                    '?'
                } else {
                    grid.ground(at).into()
                }
            }),
            draw(&|at| if grid.is_fogged(at) { '?' } else { '.' }),
        ]
    }
}

impl Step {
    /// Without their numbers, which depend on what the viewer has been told before.
    pub(crate) fn told(
        &self,
        viewer: Viewer,
        names: &Names,
    ) -> impl DoubleEndedIterator<Item = TableLine> {
        self.lines.iter().filter(move |line| viewer.hears(line)).map(move |line| {
            let speaker =
                matches!(line.kind, LineKind::Talk | LineKind::Roll).then(|| match self.by {
                    Sender::Player(id) => {
                        names.get(&id).map_or("A former player", String::as_str).to_owned()
                    }
                    Sender::Agent(_) => {
                        format!("{} (outside AI)", self.played.as_deref().unwrap_or("A resident"))
                    }
                    _ => "The GM".to_owned(),
                });
            let text = line
                .bare
                .as_ref()
                .filter(|_| viewer == Viewer::Spectator)
                .unwrap_or(&line.text)
                .clone();
            TableLine {
                id: 0,
                kind: line.kind,
                speaker,
                text,
                is_secret: line.audience != Audience::All,
                rewinds_to: None,
            }
        })
    }
}

impl Table {
    /// `chosen` asks for that creature's sheet and controls, and `before` for older lines.
    pub fn view(
        &self,
        viewer: Viewer,
        names: &Names,
        chosen: Option<CreatureId>,
        before: Option<u32>,
    ) -> TableView {
        let (state, tokens) = (self.state(), self.state().tokens(viewer));
        let [rows, fog] = state.rows(viewer);
        let turn = state.combat.and_then(|it| it.marker).filter(|&id| state.shows(viewer, id));
        let own = || tokens.iter().filter(|it| it.is_own);
        let first =
            |wanted: &dyn Fn(&TableToken) -> bool| own().find(|it| wanted(it)).map(|it| it.id);
        let hand = first(&|it| Some(it.id) == chosen)
            .or_else(|| first(&|it| Some(it.id) == turn))
            .or_else(|| first(&|it| !it.is_down))
            .or_else(|| first(&|_| true));
        TableView {
            rows,
            fog,
            round: state.combat.map(|it| it.round.max(1)),
            turn,
            hand: hand.map(|id| Box::new(self.hand(viewer, names, id))),
            controls: if viewer == Viewer::Gm {
                controls::for_the_table(state)
            } else {
                Vec::new()
            },
            lines: self.timeline(viewer, names, before),
            tokens,
        }
    }

    fn hand(&self, viewer: Viewer, names: &Names, id: CreatureId) -> TableHand {
        let (state, is_gm) = (self.state(), viewer == Viewer::Gm);
        let mut controls = controls::for_creature(state, id);
        controls.extend(
            is_gm.then(|| controls::for_overruling(state, id, names)).into_iter().flatten(),
        );
        let mut sheet = describe(&state.sheets[&id]);
        sheet.name = state.name(id);
        let source = is_gm.then(|| serde_json::to_value(&state.sheets[&id]).ok()).flatten();
        TableHand { id, standing: sheets::standing(state, id, is_gm), sheet, controls, source }
    }

    /// The latest first. They are numbered for this viewer, so a secret leaves no gap.
    fn timeline(&self, viewer: Viewer, names: &Names, before: Option<u32>) -> Vec<TableLine> {
        let heard =
            |step: &Step| step.lines.iter().filter(|line| viewer.hears(line)).count() as u32;
        let (mut last, mut lines) =
            (self.steps().map(|(_, step)| heard(step)).sum::<u32>(), Vec::new());
        for (number, step) in self.steps().rev() {
            let first = last - heard(step) + 1;
            if before.is_none_or(|before| first < before) {
                let numbered = (first..=last).rev().zip(step.told(viewer, names).rev());
                lines.extend(
                    numbered.filter(|(id, _)| before.is_none_or(|before| *id < before)).map(
                        |(id, line)| TableLine {
                            id,
                            rewinds_to: (viewer == Viewer::Gm && id == first).then_some(number - 1),
                            ..line
                        },
                    ),
                );
            }
            last = first - 1;
            if lines.len() >= LINES_SHOWN {
                break;
            }
        }
        lines.truncate(LINES_SHOWN);
        lines
    }
}
