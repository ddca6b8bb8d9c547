//! Finds an entry of a relationship list, or its weakest, in a few cache lines.
//!
//! In a large realm nearly everyone met is a stranger, so each meeting searches the whole list and
//! then makes room in it. The list itself spans fifty lines.

use crate::{MAX_RELATIONSHIPS, prefetch::prefetch_lines};

/// As many weights as fill a cache line.
const RUN: usize = 16;
const RUNS: usize = MAX_RELATIONSHIPS.div_ceil(RUN);

/// Runs parallel to the list.
#[derive(Clone, Debug)]
pub(super) struct Index {
    /// A short stand-in for whom each entry is about. Two characters may share one.
    marks: [[u16; RUN]; RUNS],
    /// The least of each run of weights.
    lows: [u32; RUNS],
    weights: Vec<u32>,
}

impl Default for Index {
    fn default() -> Self {
        Self { marks: [[0; RUN]; RUNS], lows: [u32::MAX; RUNS], weights: Vec::new() }
    }
}

impl Index {
    /// `at` is an entry's place, or the next free one.
    pub fn set(&mut self, at: usize, mark: u16, weight: u32) {
        let run = at / RUN;
        self.marks[run][at % RUN] = mark;
        match self.weights.get_mut(at) {
            Some(known) => *known = weight,
            None => self.weights.push(weight),
        }
        self.lows[run] =
            self.weights[run * RUN..].iter().take(RUN).fold(u32::MAX, |low, &one| low.min(one));
    }

    pub fn find(&self, mark: u16, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        // Folded and not searched, so that a whole run is compared at once.
        let holds = |run: &[u16; RUN]| run.iter().fold(false, |found, &one| found | (one == mark));
        self.marks.iter().enumerate().filter(|(_, run)| holds(run)).find_map(|(number, run)| {
            let mut places = (number * RUN..self.weights.len()).zip(run);
            places.find(|&(at, &one)| one == mark && is_wanted(at)).map(|(at, _)| at)
        })
    }

    /// The first of those that weigh least.
    pub fn weakest(&self) -> Option<usize> {
        let (run, &low) = self.lows.iter().enumerate().min_by_key(|&(_, low)| low)?;
        (run * RUN..self.weights.len()).find(|&at| self.weights[at] == low)
    }

    pub fn prefetch(&self) {
        prefetch_lines(&self.marks, |run| run[0]);
        std::hint::black_box((self.lows[0], self.weights.len()));
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 32, ..ProptestConfig::default() })]

        #[test]
        fn it_answers_as_a_plain_search_would(
            changes in prop::collection::vec((0..4 * MAX_RELATIONSHIPS, 0..40u16, 0..50u32), 1..400),
        ) {
            let (mut index, mut list) = (Index::default(), Vec::new());
            for (at, mark, weight) in changes {
                let at = if at < list.len() { at } else { list.len() % MAX_RELATIONSHIPS };
                list.resize(list.len().max(at + 1), (0, 0));
                list[at] = (mark, weight);
                index.set(at, mark, weight);

                prop_assert_eq!(index.weakest(), (0..list.len()).min_by_key(|&at| list[at].1));
                let wanted = mark / 2;
                let found = (0..list.len()).find(|&at| list[at].0 == wanted && at % 2 == 1);
                prop_assert_eq!(index.find(wanted, |at| at % 2 == 1), found);
            }
        }
    }
}
