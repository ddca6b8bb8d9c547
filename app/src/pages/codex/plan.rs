//! A dungeon's floor from above.

use api::views::{FloorPlan, PlanArea, PlanPack};
use leptos::prelude::*;

/// Metres around the floor.
pub const MARGIN: i32 = 3;

pub fn drawing(name: &str, plan: &FloorPlan) -> AnyView {
    let [width, depth] = plan.size.map(|side| side + 2 * MARGIN);
    let [entrance_x, entrance_y] = plan.entrance;
    let packs = String::from_iter(plan.packs.iter().map(dots));
    let bosses = (1..).zip(plan.packs.iter().filter(|pack| pack.is_boss)).map(|(number, pack)| {
        let [x, y] = pack.at.map(|metres| metres.to_string());
        view! {
            <g class="plan-boss">
                <circle cx=x.clone() cy=y.clone() r="4.5"></circle>
                <text x=x y=y>
                    {format!("{number}")}
                </text>
            </g>
        }
    });
    view! {
        <svg
            class="plan"
            viewBox=format!("-{MARGIN} -{MARGIN} {width} {depth}")
            role="img"
            aria-label=format!("A plan of {name}")
        >
            {ground(plan)}
            <path class="plan-entrance" d=format!("M{entrance_x} {entrance_y}m-2 0a2 2 0 1 0 0-.01")></path>
            <path class="plan-packs" d=packs></path>
            <g>{bosses.collect_view()}</g>
        </svg>
    }
    .into_any()
}

/// The floor, its pillars and its rooms' names.
pub fn ground(plan: &FloorPlan) -> AnyView {
    let floor = outline(&plan.floors);
    let rooms = plan.floors.iter().filter_map(|PlanArea { at, size, name }| {
        let x = (u16::from(at[0]) + u16::from(size[0]) / 2).to_string();
        let y = (u16::from(at[1]) + u16::from(size[1]) - 1).to_string();
        name.clone().map(|name| {
            view! {
                <text class="plan-room" x=x y=y>
                    {name}
                </text>
            }
        })
    });
    view! {
        <path class="plan-walls" d=floor.clone()></path>
        <path class="plan-floor" d=floor></path>
        <path class="plan-pillars" d=outline(&plan.pillars)></path>
        <g>{rooms.collect_view()}</g>
    }
    .into_any()
}

fn outline(areas: &[PlanArea]) -> String {
    let rectangle = |PlanArea { at: [x, y], size: [width, depth], .. }: &PlanArea| {
        format!("M{x} {y}h{width}v{depth}h-{width}z")
    };
    areas.iter().map(rectangle).collect()
}

/// One for each creature, in rows of two. A line of no length is drawn as its round cap.
fn dots(&PlanPack { at: [x, y], is_boss, size }: &PlanPack) -> String {
    let shown = if is_boss { 0 } else { size.min(8) as i32 };
    (0..shown).map(|dot| format!("M{} {}h0", x - 1 + dot % 2 * 3, y - 2 + dot / 2 * 3)).collect()
}
