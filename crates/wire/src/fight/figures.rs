//! A figure as a row. Replays hold these, so cells may only be added at the end.
//!
//! What changes most comes first, where one byte marks all of it.

use combat::{
    Heading, Length, Thousandths,
    content::{AuraId, CreatureId, PoolId, Reservoir},
    fight::{ActorId, Cast, Identity, Pool, Side},
    view::{Figure, ShownAura},
};

use super::cells::{Cells, Row, distance, entry, someone};
use crate::Garbled;

const CAST_CELLS: usize = 12;

pub fn write(figure: &Figure, row: &mut Row) {
    let &Figure {
        id: _,
        identity,
        side,
        owner,
        position,
        facing,
        bulk,
        health,
        most_health,
        target,
        cast,
        ref auras,
        ref pools,
        is_engaged,
        is_evading,
        is_resting,
        phase,
    } = figure;
    row.extend([position.x, position.y, facing.0.into(), health, someone(target)]);
    row.push(pools.len() as i32);
    for &Pool { reservoir, held, paused_until } in pools {
        let Reservoir { pool, size, regeneration, spirit } = reservoir;
        row.extend([held.0, paused_until.0 as i32, pool.0.into(), size.into()]);
        row.extend([regeneration.0, spirit.0]);
    }
    row.extend(cast.map_or([0; CAST_CELLS], cast_cells));
    let (is_creature, kind) = match identity {
        Identity::Member(class) => (false, class as i32),
        Identity::Creature(kind) => (true, kind.0.into()),
    };
    row.extend([is_creature.into(), kind, (side == Side::Enemy).into(), someone(owner), bulk.0]);
    row.extend([most_health, is_engaged.into(), is_evading.into(), is_resting.into()]);
    row.extend([phase.into(), auras.len() as i32]);
    for &ShownAura { aura, source, stacks, charges, absorb, gained, ends } in auras {
        row.extend([aura.0.into(), someone(source), stacks.into(), charges.into(), absorb]);
        row.extend([gained.0 as i32, ends.0 as i32]);
    }
}

fn cast_cells(cast: Cast) -> [i32; CAST_CELLS] {
    let Cast {
        ability,
        target,
        point,
        toward,
        started,
        ends,
        unhurried_end,
        pulses,
        pushbacks,
        combo,
    } = cast;
    let spot = point.unwrap_or_default();
    [
        entry(Some(ability)),
        started.0 as i32,
        distance(started, ends),
        distance(ends, unhurried_end),
        someone(target),
        toward.0.into(),
        pulses.into(),
        pushbacks.into(),
        combo.into(),
        point.is_some().into(),
        spot.x,
        spot.y,
    ]
}

/// Fields are evaluated in the order in which they are written, which here is the row's.
pub fn read(id: ActorId, row: &[i32]) -> Result<Figure, Garbled> {
    let cells = &mut Cells::of(row);
    Ok(Figure {
        id,
        position: cells.point(),
        facing: Heading(cells.byte()),
        health: cells.number(),
        target: cells.someone(),
        pools: cells.list(|cells| Ok(read_pool(cells)))?,
        cast: read_cast(cells),
        identity: match cells.flag() {
            true => Identity::Creature(CreatureId(cells.number() as u16)),
            false => Identity::Member(cells.keyword()?),
        },
        side: if cells.flag() { Side::Enemy } else { Side::Party },
        owner: cells.someone(),
        bulk: Length(cells.number()),
        most_health: cells.number(),
        is_engaged: cells.flag(),
        is_evading: cells.flag(),
        is_resting: cells.flag(),
        phase: cells.byte(),
        auras: cells.list(|cells| Ok(read_aura(cells)))?,
    })
}

fn read_pool(cells: &mut Cells<'_>) -> Pool {
    Pool {
        held: Thousandths(cells.number()),
        paused_until: cells.tick(),
        reservoir: Reservoir {
            pool: PoolId(cells.number() as u16),
            size: cells.number() as u16,
            regeneration: Thousandths(cells.number()),
            spirit: Thousandths(cells.number()),
        },
    }
}

fn read_cast(cells: &mut Cells<'_>) -> Option<Cast> {
    let (ability, started) = (cells.entry(), cells.tick());
    let ends = cells.after(started);
    Some(Cast {
        started,
        ends,
        unhurried_end: cells.after(ends),
        target: cells.someone(),
        toward: Heading(cells.byte()),
        pulses: cells.byte(),
        pushbacks: cells.byte(),
        combo: cells.byte(),
        point: cells.flag().then_some(cells.point()),
        ability: ability?,
    })
}

fn read_aura(cells: &mut Cells<'_>) -> ShownAura {
    ShownAura {
        aura: AuraId(cells.number() as u16),
        source: cells.someone(),
        stacks: cells.byte(),
        charges: cells.byte(),
        absorb: cells.number(),
        gained: cells.tick(),
        ends: cells.tick(),
    }
}
