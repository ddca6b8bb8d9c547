//! A dungeon's floor, with markers to drag, or to nudge with the arrow keys or with buttons.

use api::{
    storm::Metres,
    views::{FloorPlan, PlanArea},
};
use icondata_lu as lu;
use leptos::{prelude::*, svg};
use web_sys::{Element, KeyboardEvent, PointerEvent};

use crate::{
    components::{Icon, forms::Button},
    pages::codex::plan::{MARGIN, ground},
};

const STEPS: [(&str, &str, Metres); 4] = [
    ("ArrowLeft", "west", [-1, 0]),
    ("ArrowUp", "north", [0, -1]),
    ("ArrowDown", "south", [0, 1]),
    ("ArrowRight", "east", [1, 0]),
];
/// Metres, with Shift held.
const LONG_STEP: i32 = 5;

#[derive(Clone)]
pub struct Marker {
    pub name: String,
    pub class: &'static str,
    pub letter: String,
    pub at: Signal<Metres>,
    pub put: Callback<Metres>,
    /// For a marker that only shows a direction, and may be over a wall: turns it by so many steps.
    pub turn: Option<Callback<i32>>,
}

fn is_floor(plan: &FloorPlan, point: Metres) -> bool {
    let holds = |PlanArea { at, size, .. }: &PlanArea| {
        (0..2).all(|axis| (0..i32::from(size[axis])).contains(&(point[axis] - i32::from(at[axis]))))
    };
    plan.floors.iter().any(holds) && !plan.pillars.iter().any(holds)
}

/// `under` is drawn beneath the markers. With `own`, the chosen marker can be put there.
pub fn board(
    name: &str,
    plan: FloorPlan,
    markers: Vec<Marker>,
    under: AnyView,
    own: Option<Metres>,
) -> AnyView {
    let (frame, floor) = (plan.size.map(|side| side + 2 * MARGIN), ground(&plan));
    let (canvas, chosen, is_blocked) =
        (NodeRef::<svg::Svg>::new(), RwSignal::new(0), RwSignal::new(false));
    let (plan, markers) = (StoredValue::new(plan), StoredValue::new(markers));
    let marker = move |index: usize| markers.read_value()[index].clone();
    let put = move |to: Metres| {
        let Marker { put, turn, .. } = marker(chosen.get_untracked());
        let is_good = turn.is_some() || is_floor(&plan.read_value(), to);
        is_blocked.set(!is_good);
        is_good.then(|| put.run(to));
    };
    let nudge = move |[east, south]: Metres| match marker(chosen.get_untracked()) {
        Marker { turn: Some(turn), .. } => turn.run(east + south),
        Marker { at, .. } => put(at.with_untracked(|[x, y]| [x + east, y + south])),
    };
    let draw = move |index: usize| {
        let Marker { name, class, letter, at, .. } = marker(index);
        let choose = move || (chosen.set(index), is_blocked.set(false)).0;
        let grab = move |event: PointerEvent| {
            choose();
            _ = event_target::<Element>(&event).set_pointer_capture(event.pointer_id());
        };
        let drag = move |event: PointerEvent| {
            let is_held = event_target::<Element>(&event).has_pointer_capture(event.pointer_id());
            let Some(bounds) =
                canvas.get_untracked().filter(|_| is_held).map(|it| it.get_bounding_client_rect())
            else {
                return;
            };
            let metres = |pixels: f64| {
                (pixels * f64::from(frame[0]) / bounds.width()).round() as i32 - MARGIN
            };
            put([
                f64::from(event.client_x()) - bounds.left(),
                f64::from(event.client_y()) - bounds.top(),
            ]
            .map(metres));
        };
        let press = move |event: KeyboardEvent| {
            let Some((.., step)) = STEPS.into_iter().find(|(key, ..)| *key == event.key()) else {
                return;
            };
            event.prevent_default();
            nudge(step.map(|it| it * if event.shift_key() { LONG_STEP } else { 1 }));
        };
        let place = move || at.with(|[x, y]| format!("translate({x} {y})"));
        view! {
            <g class=format!("marker {class}") transform=place tabindex="0" role="button" aria-label=name aria-pressed=move || (chosen.get() == index).to_string()
                on:focus=move |_| choose() on:pointerdown=grab on:pointermove=drag on:keydown=press>
                <circle r="3.4"></circle>
                <text>{letter}</text>
            </g>
        }
    };
    let standing = move || {
        let Marker { name, at, turn, .. } = marker(chosen.get());
        let place = at
            .with(|[x, y]| if turn.is_some() { String::new() } else { format!(" at [{x}, {y}]") });
        format!(
            "{name}{place}.{}",
            if is_blocked.get() { " It can only go on the floor." } else { "" }
        )
    };
    let glyphs = [lu::LuArrowLeft, lu::LuArrowUp, lu::LuArrowDown, lu::LuArrowRight];
    let button = move |((_, way, step), glyph): ((&str, &str, Metres), _)| {
        view! { <button type="button" class="button small" aria-label=format!("Nudge {way}") on:click=move |_| nudge(step)><Icon glyph /></button> }
    };
    view! {
        <div class="board">
            <svg node_ref=canvas class="plan" viewBox=format!("-{MARGIN} -{MARGIN} {} {}", frame[0], frame[1]) role="group" aria-label=format!("A plan of {name}")>
                {floor}
                {under}
                {(0..markers.read_value().len()).map(draw).collect_view()}
            </svg>
            <div class="toolbar">
                <span class="grown" role="status">{standing}</span>
                {STEPS.into_iter().zip(glyphs).map(button).collect_view()}
                {own.map(|own| view! { <Button label="Put it where I stand" look="small" press=move || put(own) /> })}
            </div>
        </div>
    }
    .into_any()
}
