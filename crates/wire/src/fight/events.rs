//! The events that a client is told, each as a row. Replays hold these, so no code is ever reused.

use combat::{
    Tick,
    content::AbilityId,
    fight::{Event, EventKind, Fight, Refusal},
};
use terms::Keyword;

use super::cells::{Cells, Row, distance, entry, someone};

/// By their codes. Whatever else happened shows in the figures.
const TOLD: [EventKind; 15] = [
    EventKind::Damage,
    EventKind::Heal,
    EventKind::Cast,
    EventKind::CastStarted,
    EventKind::Absorbed,
    EventKind::Died,
    EventKind::Raised,
    EventKind::Dispelled,
    EventKind::Immune,
    EventKind::PhaseBegan,
    EventKind::Enraged,
    EventKind::BossDefeated,
    EventKind::Wiped,
    EventKind::Interrupted(AbilityId(0)),
    EventKind::CastFailed(Refusal::Busy),
];

fn code(kind: EventKind) -> Option<usize> {
    TOLD.iter().position(|told| std::mem::discriminant(told) == std::mem::discriminant(&kind))
}

/// Of the fight's present events, those worth telling after the first `seen`, which it moves on.
pub fn told_since(fight: &Fight, seen: &mut usize) -> impl Iterator<Item = Event> {
    let unseen = fight.seen_events().skip(*seen).inspect(|_| *seen += 1);
    unseen.filter(|event| code(event.kind).is_some())
}

pub fn write(event: &Event, now: Tick, row: &mut Row) {
    let &Event {
        tick,
        kind,
        source,
        target,
        ability,
        aura,
        raw,
        effective,
        overheal,
        absorbed,
        ..
    } = event;
    let code = code(kind).unwrap_or(TOLD.len()) as i32;
    let detail = match kind {
        EventKind::Interrupted(cast) => cast.0.into(),
        EventKind::CastFailed(refusal) => refusal as i32,
        _ => 0,
    };
    row.push(code << 2 | i32::from(event.is_critical) << 1 | i32::from(event.is_periodic));
    row.extend([distance(tick, now), someone(source), someone(target), entry(ability), effective]);
    let rest = raw.wrapping_sub(effective).wrapping_sub(overheal).wrapping_sub(absorbed);
    row.extend([overheal, absorbed, rest, entry(aura), detail]);
}

/// `None` for a kind that this version does not know.
pub fn read(row: &[i32], now: Tick) -> Option<Event> {
    let cells = &mut Cells::of(row);
    let code = cells.number();
    let mut event = Event {
        kind: *TOLD.get(code as usize >> 2)?,
        is_critical: code & 2 != 0,
        is_periodic: code & 1 != 0,
        tick: Tick(now.0.wrapping_sub(cells.number() as u32)),
        source: cells.someone(),
        target: cells.someone(),
        ability: cells.entry(),
        effective: cells.number(),
        overheal: cells.number(),
        absorbed: cells.number(),
        raw: cells.number(),
        aura: cells.entry(),
    };
    let parts = [event.effective, event.overheal, event.absorbed];
    event.raw = parts.into_iter().fold(event.raw, i32::wrapping_add);
    match (&mut event.kind, cells.number()) {
        (EventKind::Interrupted(cast), detail) => *cast = AbilityId(detail as u16),
        (EventKind::CastFailed(refusal), detail) => {
            *refusal = *Refusal::ALL.get(detail as usize)?
        }
        _ => {}
    }
    Some(event)
}
