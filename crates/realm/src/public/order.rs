//! The orders that residents are listed in, and cursors into them.

use api::{Refusal, ResidentOrder};
use terms::ZoneId;
use world::atlas::Atlas;

use super::rows::ResidentRow;

pub struct Order {
    by: ResidentOrder,
    zones_by_name: Vec<ZoneId>,
}

impl Order {
    pub fn new(atlas: &Atlas, by: ResidentOrder) -> Self {
        let mut zones: Vec<_> = atlas.zones().collect();
        zones.sort_by_key(|zone| &zone.name);
        Self { by, zones_by_name: zones.iter().map(|zone| zone.id).collect() }
    }

    /// No two residents have the same place: names are unique, and break every tie.
    pub fn place<'row>(&self, row: &'row ResidentRow) -> (i64, &'row str) {
        let rank = match self.by {
            ResidentOrder::Name => 0,
            ResidentOrder::Level => -i64::from(row.level),
            ResidentOrder::Zone => {
                self.zones_by_name.iter().take_while(|zone| **zone != row.zone).count() as i64
            }
            ResidentOrder::Friends => -i64::from(row.friends),
            ResidentOrder::Newest => -i64::from(row.id.0),
        };
        (rank, &row.key)
    }

    /// It holds the place itself, so it stays good when that resident is renamed or moves on.
    pub fn cursor_after(&self, row: &ResidentRow) -> String {
        let (rank, key) = self.place(row);
        hex::encode(format!("{rank} {key}"))
    }

    pub fn read_cursor(cursor: &str) -> Result<(i64, String), Refusal> {
        let text = hex::decode(cursor).ok().and_then(|bytes| String::from_utf8(bytes).ok());
        let place = text.as_deref().and_then(|text| text.split_once(' '));
        let place = place.and_then(|(rank, key)| Some((rank.parse().ok()?, key.to_owned())));
        place.ok_or_else(|| {
            Refusal::invalid("cursor", "`cursor` must be the `next` of an earlier answer.")
        })
    }
}

/// What sorting by `key` would put at `skip..skip + take`, without sorting the rest.
pub fn sorted_part<T: Copy, Key: Ord>(
    rows: &mut [T],
    skip: usize,
    take: usize,
    key: impl Fn(T) -> Key,
) -> &[T] {
    let end = rows.len().min(skip + take);
    if end < rows.len() {
        rows.select_nth_unstable_by_key(end, |row| key(*row));
    }
    if (1..end).contains(&skip) {
        rows[..end].select_nth_unstable_by_key(skip, |row| key(*row));
    }
    let part = &mut rows[skip.min(end)..end];
    part.sort_unstable_by_key(|row| key(*row));
    part
}
