//! What anyone may know of the owner's direction: published tales, and memorials.

use std::cmp::Reverse;

use api::views::{Memorial, MemorialsPage, Mention, Tale};
use terms::ResidentId;
use world::atlas::Atlas;

use super::{
    Projection,
    rows::{MemorialRow, ResidentRow, TaleRow},
    zone_name,
};

const PAGE_LENGTH: usize = 24;

impl Projection {
    pub fn mentions(&self, ids: &[ResidentId]) -> Vec<Mention> {
        ids.iter().filter_map(|id| self.mention(*id)).collect()
    }

    pub(super) fn tales(&self, atlas: &Atlas) -> Vec<Tale> {
        let tale = |TaleRow { id, experience, zone, brief, cast }: &TaleRow| Tale {
            id: *id,
            experience: *experience,
            zone: zone_name(atlas, *zone),
            brief: brief.clone(),
            cast: self.mentions(cast),
        };
        self.tales.values().rev().map(tale).collect()
    }

    pub(super) fn memorials_page(&self, atlas: &Atlas, page: u32) -> MemorialsPage {
        let all = self.residents.values();
        let mut dead: Vec<_> =
            all.filter_map(|row| Some((&**row, row.memorial.as_deref()?))).collect();
        let (total, pages) = (dead.len() as u32, dead.len().div_ceil(PAGE_LENGTH).max(1) as u32);
        let page = page.clamp(1, pages);
        dead.sort_unstable_by_key(|(row, memorial)| Reverse((memorial.at, row.id)));
        let memorial = |(row, memorial): (&ResidentRow, &MemorialRow)| Memorial {
            id: row.id,
            resident: row.mention(),
            ancestry: row.ancestry,
            game: row.build,
            level: memorial.level,
            at: memorial.at,
            zone: zone_name(atlas, memorial.zone),
            cause: memorial.cause.clone(),
            mourners: self.mentions(&memorial.mourners),
            successor: memorial.successor.and_then(|id| self.mention(id)),
        };
        let shown = dead.into_iter().skip((page as usize - 1) * PAGE_LENGTH).take(PAGE_LENGTH);
        MemorialsPage { memorials: shown.map(memorial).collect(), total, page, pages }
    }
}
