//! Squares of five feet: what is on them, and what can be seen across them.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::Brush;

/// From the top left.
pub type Square = [i16; 2];

pub(crate) const FLOOR: u8 = b'.';
pub(crate) const WALL: u8 = b'#';
pub(crate) const SHUT_DOOR: u8 = b'+';
pub(crate) const OPEN_DOOR: u8 = b'/';
pub(crate) const ROUGH: u8 = b'~';
/// Added to any of those.
const FOG: u8 = 0x80;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    pub(crate) size: [i16; 2],
    /// Always [`Self::SIDES`]' most in each row, so that a resize loses nothing.
    cells: Vec<u8>,
}

/// The squares that a creature takes up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Footprint {
    pub at: Square,
    pub span: i16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GridPatch {
    size: [i16; 2],
    cells: Vec<(u16, u8)>,
}

impl Default for Grid {
    fn default() -> Self {
        Self {
            size: [20, 14],
            cells: vec![FLOOR; (Self::SIDES.end() * Self::SIDES.end()) as usize],
        }
    }
}

impl Grid {
    pub const SIDES: RangeInclusive<i16> = 4..=60;

    pub(crate) fn holds(&self, square: Square) -> bool {
        (0..2).all(|axis| (0..self.size[axis]).contains(&square[axis]))
    }

    fn index([x, y]: Square) -> usize {
        (y * Self::SIDES.end() + x) as usize
    }

    fn cell(&self, square: Square) -> u8 {
        if self.holds(square) { self.cells[Self::index(square)] } else { WALL }
    }

    pub(crate) fn ground(&self, square: Square) -> u8 {
        self.cell(square) & !FOG
    }

    pub(crate) fn is_fogged(&self, square: Square) -> bool {
        self.cell(square) & FOG != 0
    }

    pub(crate) fn is_open(&self, square: Square) -> bool {
        !matches!(self.ground(square), WALL | SHUT_DOOR)
    }

    pub(crate) fn set_ground(&mut self, square: Square, ground: u8) {
        let cell = &mut self.cells[Self::index(square)];
        *cell = *cell & FOG | ground;
    }

    pub(crate) fn paint(&mut self, square: Square, brush: Brush) {
        match brush {
            Brush::Floor => self.set_ground(square, FLOOR),
            Brush::Wall => self.set_ground(square, WALL),
            Brush::Door => self.set_ground(square, SHUT_DOOR),
            Brush::Rough => self.set_ground(square, ROUGH),
            Brush::Fog => self.cells[Self::index(square)] |= FOG,
            Brush::Clear => self.cells[Self::index(square)] &= !FOG,
        }
    }

    pub(crate) fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let [width, height] = self.size;
        (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
    }

    /// A line between two centres. Where it runs along an edge or through a corner, either side will do.
    pub(crate) fn is_clear(&self, from: Square, to: Square) -> bool {
        let [from, to] = [from, to].map(|it| it.map(i32::from));
        let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs());
        let along = |step: i32, lean: i32| {
            [0, 1].map(|axis| {
                (from[axis]
                    + (2 * (to[axis] - from[axis]) * step + steps - lean).div_euclid(2 * steps))
                    as i16
            })
        };
        let is_passable = |[x, y]: Square, [next_x, next_y]: Square| {
            x == next_x || y == next_y || self.is_open([x, next_y]) || self.is_open([next_x, y])
        };
        [0, 1].into_iter().any(|lean| {
            (1..=steps).all(|step| {
                (step == steps || self.is_open(along(step, lean)))
                    && is_passable(along(step - 1, lean), along(step, lean))
            })
        })
    }

    pub(crate) fn sees(&self, one: Footprint, other: Footprint) -> bool {
        one.squares().any(|from| other.squares().any(|to| self.is_clear(from, to)))
    }

    pub(crate) fn patch_to(&self, after: &Self) -> GridPatch {
        let changed =
            (0..).zip(self.cells.iter().zip(&after.cells)).filter(|(_, (was, is))| was != is);
        GridPatch {
            size: after.size,
            cells: changed.map(|(index, (_, &is))| (index, is)).collect(),
        }
    }

    /// Returns the patch that undoes it.
    pub(crate) fn apply(&mut self, patch: &GridPatch) -> GridPatch {
        let swap = |&(index, cell): &(u16, u8)| {
            Some((index, std::mem::replace(self.cells.get_mut(usize::from(index))?, cell)))
        };
        let cells = patch.cells.iter().filter_map(swap).collect();
        GridPatch { size: std::mem::replace(&mut self.size, patch.size), cells }
    }
}

impl Footprint {
    pub fn square(at: Square) -> Self {
        Self { at, span: 1 }
    }

    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.span)
            .flat_map(move |y| (0..self.span).map(move |x| [self.at[0] + x, self.at[1] + y]))
    }

    /// 0 if they overlap, and 5 if they touch. A diagonal counts as one square.
    pub fn feet_to(self, other: Self) -> u16 {
        let gap = |axis: usize| {
            (other.at[axis] - (self.at[axis] + self.span - 1))
                .max(self.at[axis] - (other.at[axis] + other.span - 1))
        };
        5 * gap(0).max(gap(1)).max(0) as u16
    }

    /// In half squares.
    pub fn centre(self) -> [i64; 2] {
        self.at.map(|it| i64::from(2 * it + self.span))
    }
}
