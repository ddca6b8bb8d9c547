//! Finds a few residents near each resident, at a cost that no crowd can raise.

use terms::ResidentId;

use crate::{NEAR, Observation};

pub(super) const MAX_NEIGHBOURS: usize = 8;
/// How many residents of one cell are looked at.
const LOOKS_PER_CELL: usize = 12;
/// Twice the reach, so that everyone in reach is in one of four cells.
const CELL: i32 = 2 * NEAR as i32;

/// Sightings of residents, sorted into hashed grid cells.
pub(super) struct Crowd {
    seen: Vec<(ResidentId, Observation)>,
    /// Indexes into `seen`, bucket by bucket.
    order: Vec<u32>,
    /// Where each bucket starts in `order`, and then where the last one ends.
    starts: Vec<u32>,
}

fn bucket(seen: &Observation, shift: [i32; 2], buckets: usize) -> usize {
    let cell = |at: i32, by: i32| at.saturating_add(by).div_euclid(CELL) as u32 as u64;
    let (x, y) = (cell(seen.spot.point.x, shift[0]), cell(seen.spot.point.y, shift[1]));
    let key = x ^ (y << 24) ^ (u64::from(seen.spot.map.0) << 48);
    (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize & (buckets - 1)
}

impl Crowd {
    pub fn new(seen: Vec<(ResidentId, Observation)>) -> Self {
        let buckets = (2 * seen.len()).next_power_of_two();
        let mut starts = vec![0; buckets + 1];
        for (_, one) in &seen {
            starts[bucket(one, [0, 0], buckets)] += 1;
        }
        for index in 1..=buckets {
            starts[index] += starts[index - 1];
        }
        let mut order = vec![0; seen.len()];
        for (index, (_, one)) in seen.iter().enumerate().rev() {
            let start = &mut starts[bucket(one, [0, 0], buckets)];
            *start -= 1;
            order[*start as usize] = index as u32;
        }
        Self { seen, order, starts }
    }

    pub fn everyone(&self) -> &[(ResidentId, Observation)] {
        &self.seen
    }

    /// Replaces `found` with indexes into [`Crowd::everyone`]. `roll` varies whom a crowd yields.
    pub fn around(&self, centre: &Observation, roll: usize, found: &mut Vec<usize>) {
        const REACH: i32 = NEAR as i32;
        found.clear();
        let mut buckets = [[-REACH, -REACH], [REACH, -REACH], [-REACH, REACH], [REACH, REACH]]
            .map(|shift| bucket(centre, shift, self.starts.len() - 1));
        buckets.rotate_left(roll % 4);
        for (visited, &bucket) in buckets.iter().enumerate() {
            let cell = &self.order[self.starts[bucket] as usize..self.starts[bucket + 1] as usize];
            if cell.is_empty() || buckets[..visited].contains(&bucket) {
                continue;
            }
            let (before, after) = cell.split_at(roll / 4 % cell.len());
            for &index in after.iter().chain(before).take(LOOKS_PER_CELL) {
                let (_, other) = &self.seen[index as usize];
                if other.who != centre.who && other.spot.is_near(centre.spot) {
                    found.push(index as usize);
                    if found.len() == MAX_NEIGHBOURS {
                        return;
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};
    use terms::{Faction, MapId, RealmTime};

    use super::*;
    use crate::Spot;

    fn crowd(points: impl IntoIterator<Item = [i32; 2]>) -> Crowd {
        let seen = points.into_iter().zip(1..).map(|(point, id)| {
            let observation = Observation {
                who: ResidentId(id).into(),
                at: RealmTime(0),
                spot: Spot { map: MapId(1), point: point.into() },
                faction: Faction::Hearthsworn,
                level: 1,
                in_combat: false,
                occupied: false,
            };
            (ResidentId(id), observation)
        });
        Crowd::new(seen.collect())
    }

    #[test]
    fn at_most_eight_neighbours_are_considered_and_not_always_the_same() {
        let crowd = crowd([[10, 10]; 500]);
        let (mut first, mut second) = (Vec::new(), Vec::new());
        crowd.around(&crowd.everyone()[0].1, 0, &mut first);
        crowd.around(&crowd.everyone()[0].1, 999, &mut second);
        assert_eq!((first.len(), second.len()), (8, 8));
        assert_ne!(first, second);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn in_a_small_gathering_exactly_those_in_reach_are_found(
            points in prop::collection::vec([-80..80, -80..80], 1..9),
            roll in 0..1000usize,
        ) {
            let crowd = crowd(points.clone());
            let centre = &crowd.everyone()[0].1;
            let mut found = Vec::new();
            crowd.around(centre, roll, &mut found);
            found.sort_unstable();
            let in_reach = |&index: &usize| centre.spot.point.is_within(35, points[index].into());
            prop_assert_eq!(found, (1..points.len()).filter(in_reach).collect::<Vec<_>>());
        }
    }
}
