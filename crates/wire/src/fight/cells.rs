//! Everything in a picture is sent as a row of integers, and a row as its difference from the last.
//!
//! A row goes on in zeros for ever, so its length is never sent.

use combat::{Tick, fight::ActorId};
use serde::{Deserialize, Serialize};
use terms::{Keyword, Point};

use crate::Garbled;

/// The cells that one byte marks. Its top bit says that another follows.
const GROUP: usize = 7;
const MORE: u8 = 1 << GROUP;
const LONGEST_ROW: usize = 8 * 1024;

pub type Row = Vec<i32>;

pub fn put(out: &mut Vec<u8>, number: impl Serialize) {
    let mut bytes = [0; 10];
    let bytes = postcard::to_slice(&number, &mut bytes).expect("a number fits in ten bytes");
    out.extend_from_slice(bytes);
}

pub fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T, Garbled> {
    let (number, rest) = postcard::take_from_bytes(bytes).map_err(|_| Garbled)?;
    *bytes = rest;
    Ok(number)
}

/// For each group with a change, a byte of marks and then the differences. A byte with no marks
/// is followed by the number of groups to skip.
pub fn put_difference(out: &mut Vec<u8>, old: &[i32], new: &[i32]) {
    let cell = |row: &[i32], index| row.get(index).copied().unwrap_or(0);
    let (mut last_marks, mut next_group) = (None, 0);
    for index in 0..old.len().max(new.len()) {
        let difference = cell(new, index).wrapping_sub(cell(old, index));
        if difference == 0 {
            continue;
        }
        let group = index / GROUP;
        if group >= next_group {
            last_marks.into_iter().for_each(|at: usize| out[at] |= MORE);
            if group > next_group {
                out.push(MORE);
                put(out, (group - next_group) as u32);
            }
            (last_marks, next_group) = (Some(out.len()), group + 1);
            out.push(0);
        }
        last_marks.into_iter().for_each(|at| out[at] |= 1 << (index % GROUP));
        put(out, difference);
    }
    if last_marks.is_none() {
        out.push(0);
    }
}

pub fn take_difference(bytes: &mut &[u8], row: &mut Row) -> Result<(), Garbled> {
    let mut start = 0;
    while start < LONGEST_ROW {
        let marks: u8 = take(bytes)?;
        if marks == MORE {
            start += usize::from(take::<u16>(bytes)?) * GROUP;
            continue;
        }
        row.resize(row.len().max(start + GROUP), 0);
        for bit in (0..GROUP).filter(|bit| marks & 1 << bit != 0) {
            row[start + bit] = row[start + bit].wrapping_add(take(bytes)?);
        }
        if marks & MORE == 0 {
            return Ok(());
        }
        start += GROUP;
    }
    Err(Garbled)
}

/// Nobody is 0.
pub fn someone(id: Option<ActorId>) -> i32 {
    id.map_or(0, |id| id.0.wrapping_add(1) as i32)
}

pub fn entry(id: Option<impl Into<u16>>) -> i32 {
    id.map_or(0, |id| i32::from(id.into()) + 1)
}

/// Reads a row from its start.
pub struct Cells<'a>(std::slice::Iter<'a, i32>);

impl<'a> Cells<'a> {
    pub fn of(row: &'a [i32]) -> Self {
        Self(row.iter())
    }

    pub fn number(&mut self) -> i32 {
        self.0.next().copied().unwrap_or(0)
    }

    pub fn byte(&mut self) -> u8 {
        self.number() as u8
    }

    pub fn flag(&mut self) -> bool {
        self.number() != 0
    }

    pub fn tick(&mut self) -> Tick {
        Tick(self.number() as u32)
    }

    /// A tick that was written as a distance from another.
    pub fn after(&mut self, start: Tick) -> Tick {
        Tick(start.0.wrapping_add(self.number() as u32))
    }

    pub fn point(&mut self) -> Point {
        Point { x: self.number(), y: self.number() }
    }

    pub fn someone(&mut self) -> Option<ActorId> {
        (self.number() as u32).checked_sub(1).map(ActorId)
    }

    pub fn entry<Id: From<u16>>(&mut self) -> Option<Id> {
        (self.number() as u16).checked_sub(1).map(Id::from)
    }

    /// By its place in its list, which never changes.
    pub fn keyword<K: Keyword>(&mut self) -> Result<K, Garbled> {
        K::ALL.get(self.number() as usize).copied().ok_or(Garbled)
    }

    /// A count, and then that many items.
    pub fn list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T, Garbled>,
    ) -> Result<Vec<T>, Garbled> {
        let count = Some(self.number() as usize).filter(|&count| count < LONGEST_ROW);
        (0..count.ok_or(Garbled)?).map(|_| item(self)).collect()
    }
}

pub fn distance(start: Tick, end: Tick) -> i32 {
    end.0.wrapping_sub(start.0) as i32
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    fn rows() -> impl Strategy<Value = Row> {
        prop::collection::vec(prop_oneof![20 => Just(0), 1 => -3..3, 1 => any::<i32>()], 0..90)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 500, failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_difference_turns_the_old_row_into_the_new(mut old in rows(), mut new in rows()) {
            let mut bytes = Vec::new();
            put_difference(&mut bytes, &old, &new);
            let mut unread = &bytes[..];
            take_difference(&mut unread, &mut old).unwrap();
            old.resize(100, 0);
            new.resize(100, 0);
            prop_assert_eq!((old, unread.len()), (new, 0));
        }
    }
}
