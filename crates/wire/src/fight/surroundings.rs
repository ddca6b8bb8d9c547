//! All of a picture but its figures, as rows. Replays hold the first two, so cells may only be
//! added at their ends.

use combat::{
    Length,
    content::{AbilityId, DungeonId},
    fight::{Progress, Side},
    view::{Own, ShownPatch, View},
};
use terms::Look;

use super::{
    Party, Picture, Place,
    cells::{Cells, Row, distance, someone},
};
use crate::Garbled;

pub fn write_heading(Picture { view, party }: &Picture, row: &mut Row) {
    let Progress {
        in_combat,
        since,
        checkpoint,
        bosses_defeated,
        wipes,
        wiped_at,
        is_won,
        kills_wanted,
        portal,
    } = view.progress;
    row.extend([view.tick.0 as i32, in_combat.into(), since.0 as i32, checkpoint.x, checkpoint.y]);
    row.extend([bosses_defeated.into(), wipes as i32, wiped_at.is_some().into()]);
    row.extend([wiped_at.map_or(0, |at| at.0 as i32), is_won.into()]);
    row.extend([view.dungeon.0.into(), view.difficulty as i32]);
    let Party { seats, command, skill, marks } = party;
    row.extend([*command as i32, (*skill).into()]);
    row.extend(marks.map(someone));
    row.push(seats.len() as i32);
    for &Place { tenure, is_ai, cloak, vote, look: _ } in seats {
        row.extend([tenure as i32, is_ai.into(), cloak as i32, vote.unwrap_or(0).into()]);
    }
    let opening = portal.unwrap_or_default();
    row.extend([kills_wanted.into(), portal.is_some().into(), opening.x, opening.y]);
    row.extend(seats.iter().map(|place| i32::from(place.look.0)));
}

/// With no figures, patches or own share yet.
pub fn read_heading(row: &[i32]) -> Result<Picture, Garbled> {
    let cells = &mut Cells::of(row);
    let mut view = View {
        tick: cells.tick(),
        progress: Progress {
            in_combat: cells.flag(),
            since: cells.tick(),
            checkpoint: cells.point(),
            bosses_defeated: cells.byte(),
            wipes: cells.number() as u32,
            wiped_at: cells.flag().then_some(cells.tick()),
            is_won: cells.flag(),
            ..Progress::default()
        },
        dungeon: DungeonId(cells.number() as u16),
        difficulty: cells.keyword()?,
        figures: Vec::new(),
        patches: Vec::new(),
        own: None,
    };
    let place = |cells: &mut Cells<'_>| {
        Ok(Place {
            tenure: cells.number() as u32,
            is_ai: cells.flag(),
            cloak: cells.keyword()?,
            vote: Some(cells.byte()).filter(|&vote| vote > 0),
            look: Look::default(),
        })
    };
    let mut party = Party {
        command: cells.keyword()?,
        skill: cells.byte(),
        marks: std::array::from_fn(|_| cells.someone()),
        seats: cells.list(place)?,
    };
    view.progress.kills_wanted = cells.number() as u16;
    view.progress.portal = cells.flag().then_some(cells.point());
    party.seats.iter_mut().for_each(|place| place.look = Look(cells.number() as u16));
    Ok(Picture { view, party })
}

pub fn write_patches(patches: &[ShownPatch], row: &mut Row) {
    row.push(patches.len() as i32);
    for &ShownPatch { ability, side, centre, radius, placed, strikes, ends } in patches {
        row.extend([placed.0 as i32, distance(placed, strikes), distance(placed, ends)]);
        row.extend([ability.0.into(), (side == Side::Enemy).into(), centre.x, centre.y, radius.0]);
    }
}

pub fn read_patches(row: &[i32]) -> Result<Vec<ShownPatch>, Garbled> {
    Cells::of(row).list(|cells| {
        let placed = cells.tick();
        Ok(ShownPatch {
            placed,
            strikes: cells.after(placed),
            ends: cells.after(placed),
            ability: AbilityId(cells.number() as u16),
            side: if cells.flag() { Side::Enemy } else { Side::Party },
            centre: cells.point(),
            radius: Length(cells.number()),
        })
    })
}

/// Only a live seat is sent this, so it may follow the rules' own layout, a byte to a cell.
pub fn write_own(own: Option<&Own>, row: &mut Row) {
    let bytes = own.map(crate::encode).unwrap_or_default();
    row.push(bytes.len() as i32);
    row.extend(bytes.into_iter().map(|byte| i32::from(byte as i8)));
}

pub fn read_own(row: &[i32]) -> Result<Option<Own>, Garbled> {
    let bytes = Cells::of(row).list(|cells| Ok(cells.byte()))?;
    (!bytes.is_empty()).then(|| crate::decode(&bytes)).transpose()
}
