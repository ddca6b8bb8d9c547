//! How things stand on the table. It is stored as JSON, so a new field needs a default.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use api::AccountId;
use serde::{Deserialize, Serialize};
use terms::ResidentId;

use crate::{Ability, Condition, Edge, Grid, RollKind, Sheet, Square, grid::Footprint};

/// Drawn at random, so that none tells of another.
pub type CreatureId = u32;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    pub(crate) grid: Arc<Grid>,
    pub pieces: BTreeMap<CreatureId, Piece>,
    /// One for each piece. Apart from them, so that a wound does not store a sheet again.
    pub sheets: BTreeMap<CreatureId, Arc<Sheet>>,
    pub combat: Option<Combat>,
    /// The residents whose agents take their turns just now. No step records or undoes it.
    pub seated: BTreeSet<ResidentId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Combat {
    pub round: u32,
    /// Whose turn everyone is told that it is. It passes over the veiled, who act alongside.
    pub marker: Option<CreatureId>,
    /// How many times the marker has moved.
    pub turns: u32,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Most fields are at their default most of the time, and are then not stored.
macro_rules! sparse {
    ($(pub struct $name:ident { $($(#[$meta:meta])* pub $field:ident: $type:ty,)+ })+) => {$(
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        pub struct $name {
            $($(#[$meta])* #[serde(skip_serializing_if = "is_default")] pub $field: $type,)+
        }
    )+};
}

sparse! {
    pub struct Piece {
        pub at: Square,
        pub is_foe: bool,
        pub owner: Option<AccountId>,
        pub resident: Option<ResidentId>,
        pub is_hidden: bool,
        pub plays_itself: bool,
        /// Among those of its name. It is 0 until it is first seen, or a gap would give it away.
        pub number: u16,
        /// Tells it from the others for the GM until then.
        pub letter: u16,
        pub hit_points: u16,
        pub temporary: u16,
        pub is_dead: bool,
        pub is_stable: bool,
        /// Successes and failures.
        pub death_saves: [u8; 2],
        pub effects: Vec<Effect>,
        pub exhaustion: u8,
        /// The spell.
        pub concentration: Option<String>,
        pub is_inspired: bool,
        /// The kind of roll that the inspiration is to be spent on.
        pub inspired_for: Option<RollKind>,
        /// The GM's word on its next roll of one kind.
        pub edge: Option<(RollKind, Edge)>,
        pub slots_spent: [u8; 9],
        /// By the power's name.
        pub uses_spent: BTreeMap<String, u8>,
        pub hit_dice_spent: u8,
        pub is_resting: bool,
        pub spares_fleers: bool,
        pub fighting: Fighting,
    }

    pub struct Fighting {
        pub initiative: Option<Initiative>,
        /// Where the order goes on from, if the GM changed its initiative during its turn.
        pub former_place: Option<Initiative>,
        pub turn: Option<Turn>,
        pub is_surprised: bool,
        pub is_delaying: bool,
        pub has_reacted: bool,
        pub is_dodging: bool,
        /// Against whom.
        pub helps: Option<CreatureId>,
        /// The trigger.
        pub readied: Option<String>,
        /// The GM has ruled that the trigger has come.
        pub is_triggered: bool,
        pub legendary_spent: u8,
        /// The turn in which it took its last.
        pub legendary_in: Option<u32>,
    }

    pub struct Turn {
        pub feet_moved: u16,
        pub dashes: u16,
        pub has_acted: bool,
        pub has_used_bonus: bool,
        /// What is left of the Attack action or a multiattack. `None` is any weapon.
        pub swings: Vec<Option<String>>,
        /// The light weapons that the Attack action used.
        pub light_weapons: Vec<String>,
        pub has_disengaged: bool,
        pub has_made_death_save: bool,
        /// A spell as a bonus action, and one above a cantrip as an action: a turn cannot have both.
        pub spells: [bool; 2],
    }

    pub struct Initiative {
        pub total: i16,
        pub dexterity: u8,
        pub name: String,
        /// Someone who resumes after a delay has the rest of another's, and this higher.
        pub behind: u32,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub condition: Condition,
    pub source: Option<CreatureId>,
    /// It ends with its source's concentration.
    pub is_held: bool,
    pub rounds: Option<u16>,
    pub save_ends: Option<(Ability, u8)>,
    pub escape_dc: Option<u8>,
}

impl Effect {
    pub fn plain(condition: Condition) -> Self {
        Self {
            condition,
            source: None,
            is_held: false,
            rounds: None,
            save_ends: None,
            escape_dc: None,
        }
    }
}

impl Piece {
    /// The resident that it is, unless the GM or a player has taken it in hand.
    pub fn left_to(&self) -> Option<ResidentId> {
        self.resident.filter(|_| self.plays_itself)
    }

    pub fn is_dying(&self) -> bool {
        self.hit_points == 0 && !self.is_dead && !self.is_stable
    }

    pub fn has(&self, condition: Condition) -> bool {
        self.effects.iter().any(|it| it.condition == condition)
            || condition == Condition::Unconscious && self.hit_points == 0
    }

    pub fn has_any(&self, conditions: &[Condition]) -> bool {
        conditions.iter().any(|&it| self.has(it))
    }

    pub fn is_incapacitated(&self) -> bool {
        self.is_dead || self.has_any(&Condition::INCAPACITATING)
    }

    pub fn most_hit_points(&self, sheet: &Sheet) -> u16 {
        (sheet.hit_points / if self.exhaustion >= 4 { 2 } else { 1 }).max(1)
    }

    pub fn armor_class(&self, sheet: &Sheet) -> i32 {
        i32::from(sheet.armor_class) + 2 * i32::from(self.has(Condition::Shielded))
    }

    pub fn speed(&self, sheet: &Sheet) -> u16 {
        let is_held = self.has_any(&Condition::HELPLESS)
            || self.has_any(&[Condition::Grappled, Condition::Restrained]);
        match self.exhaustion {
            _ if is_held => 0,
            0 | 1 => sheet.speed,
            2..=4 => sheet.speed / 2,
            _ => 0,
        }
    }

    pub fn feet_left(&self, sheet: &Sheet) -> u16 {
        let left =
            |turn: &Turn| (self.speed(sheet) * (1 + turn.dashes)).saturating_sub(turn.feet_moved);
        self.fighting.turn.as_ref().map_or(0, left)
    }

    /// Dodging lapses for someone who cannot move.
    pub(crate) fn is_dodging(&self, sheet: &Sheet) -> bool {
        self.fighting.is_dodging && !self.is_incapacitated() && self.speed(sheet) > 0
    }

    pub(crate) fn sources_of(
        &self,
        condition: Condition,
    ) -> impl Iterator<Item = Option<CreatureId>> {
        self.effects.iter().filter(move |it| it.condition == condition).map(|it| it.source)
    }
}

impl State {
    pub(crate) fn footprint(&self, id: CreatureId) -> Footprint {
        Footprint { at: self.pieces[&id].at, span: self.sheets[&id].size.span() }
    }

    pub(crate) fn feet_between(&self, one: CreatureId, other: CreatureId) -> u16 {
        self.footprint(one).feet_to(self.footprint(other))
    }

    pub(crate) fn sees(&self, one: CreatureId, other: CreatureId) -> bool {
        self.grid.sees(self.footprint(one), self.footprint(other))
    }

    /// Hidden, or nobody's and wholly in fog. No rule lets such a creature change what others can do or see.
    pub fn is_veiled(&self, id: CreatureId) -> bool {
        let piece = &self.pieces[&id];
        piece.is_hidden
            || piece.owner.is_none()
                && self.footprint(id).squares().all(|it| self.grid.is_fogged(it))
    }

    /// Those who are alive and not veiled.
    pub(crate) fn in_play(&self) -> impl Iterator<Item = (CreatureId, &Piece)> {
        self.pieces
            .iter()
            .filter(|&(&id, piece)| !piece.is_dead && !self.is_veiled(id))
            .map(|(&id, piece)| (id, piece))
    }

    pub fn name(&self, id: CreatureId) -> String {
        let (name, piece) = (&self.sheets[&id].name, &self.pieces[&id]);
        match (piece.number, piece.letter) {
            (0, 0) | (1, _) => name.clone(),
            (0, letter @ ..26) => format!("{name} {}", char::from(b'A' + letter as u8)),
            (0, letter) => format!("{name} Z{}", letter - 25),
            (number, _) => format!("{name} {number}"),
        }
    }

    /// The first to act first. Anyone with no initiative comes last.
    pub fn order(&self) -> Vec<CreatureId> {
        let mut keys = Vec::from_iter(
            self.pieces.iter().map(|(&id, it)| (Initiative::place(&it.fighting.initiative), id)),
        );
        keys.sort_unstable();
        keys.into_iter().map(|(_, id)| id).collect()
    }
}

impl Initiative {
    /// Lower is earlier.
    pub(crate) fn place(of: &Option<Self>) -> impl Ord {
        Reverse(of.as_ref().map(|it| (it.total, it.dexterity, Reverse((&it.name, it.behind)))))
    }
}
