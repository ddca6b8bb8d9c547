//! The first gamepad, in the standard layout. Browsers send no events for one, so it is polled.

use js_sys::{Array, Function, Reflect};
use wasm_bindgen::JsCast;
use web_sys::GamepadButton;

pub const MENU_BUTTON: &str = "Pad Start";
/// The triggers have no name, since they are held with the others, as Shift is.
const BUTTONS: [&str; 16] = [
    "Pad A",
    "Pad B",
    "Pad X",
    "Pad Y",
    "Pad LB",
    "Pad RB",
    "",
    "",
    "Pad Back",
    MENU_BUTTON,
    "Pad L3",
    "Pad R3",
    "Pad Up",
    "Pad Down",
    "Pad Left",
    "Pad Right",
];
const TRIGGERS: [(usize, &str); 2] = [(6, "LT+"), (7, "RT+")];
const DRIFT: f64 = 0.2;

#[derive(Default)]
pub struct Gamepad {
    down: [bool; 16],
    stick: [f64; 2],
}

#[derive(Default)]
pub struct Change {
    /// The left stick, if it has moved.
    pub stick: Option<[f64; 2]>,
    pub pressed: Vec<String>,
    pub released: Vec<&'static str>,
}

impl Gamepad {
    /// One that is unplugged lets go of everything.
    pub fn poll(&mut self) -> Change {
        let (down, stick) = read().unwrap_or_default();
        let held: String =
            TRIGGERS.iter().filter(|&&(index, _)| down[index]).map(|&(_, name)| name).collect();
        let changed = |is_down: bool| {
            let buttons = BUTTONS.into_iter().zip(down).zip(self.down);
            let buttons = buttons.filter(move |&((name, now), before)| {
                !name.is_empty() && now == is_down && now != before
            });
            buttons.map(|((name, _), _)| name)
        };
        let change = Change {
            stick: (stick != self.stick).then_some(stick),
            pressed: changed(true).map(|name| format!("{held}{name}")).collect(),
            released: changed(false).collect(),
        };
        (self.down, self.stick) = (down, stick);
        change
    }
}

fn read() -> Option<([bool; 16], [f64; 2])> {
    // Some browsers leave the function out of a page that is not served over HTTPS.
    let navigator = web_sys::window()?.navigator();
    let list: Function = Reflect::get(&navigator, &"getGamepads".into()).ok()?.dyn_into().ok()?;
    let pads: Array = list.call0(&navigator).ok()?.unchecked_into();
    let pad: web_sys::Gamepad = pads.iter().find(|pad| pad.is_object())?.unchecked_into();
    let (buttons, axes) = (pad.buttons(), pad.axes());
    let down = std::array::from_fn(|index| {
        let button = buttons.get(index as u32);
        button.is_object() && button.unchecked_into::<GamepadButton>().pressed()
    });
    let [x, y] = [0, 1].map(|axis| axes.get(axis).as_f64().unwrap_or(0.0));
    Some((down, if x.hypot(y) > DRIFT { [x, y] } else { [0.0; 2] }))
}
