//! Whom an effect reaches. The numbers are the game's implicit targets.

use serde_json::{Value, json};

use super::{
    seconds,
    spell::{Effect, Spell},
};

pub const PERSISTENT_AREA: u32 = 27;
const USUAL_RADIUS: f64 = 8.0;

#[derive(Clone, PartialEq)]
pub struct Aim {
    /// As an ability's `target`.
    pub side: &'static str,
    /// As its `shape`, or null.
    pub shape: Value,
}

impl Aim {
    pub const CASTER: Self = Self { side: "self", shape: Value::Null };

    /// `None` if it names nobody by itself.
    pub fn of(spell: &Spell, effect: &Effect) -> Option<Self> {
        let radius =
            if effect.radius > 0.0 { effect.radius.clamp(1.0, 60.0).round() } else { USUAL_RADIUS };
        let side = |target| match target {
            6 | 15 | 16 | 24 | 28 | 53 | 54 | 104 => Some("hostile"),
            20 | 21 | 29 | 30 | 31 | 33 | 34 | 35 | 37 | 45 | 56 | 57 => Some("friendly"),
            25 | 63 => Some("either"),
            _ => None,
        };
        let [first, second] = effect.targets;
        let Some(side) = side(second).or(side(first)) else {
            return (first == 1).then_some(Self::CASTER);
        };
        let has = |targets: &[u32]| targets.contains(&first) || targets.contains(&second);
        let shape = if effect.kind == PERSISTENT_AREA && spell.duration > 0 {
            let every = if effect.period > 0 { effect.period } else { 1_000 }.min(spell.duration);
            json!({"ground": {"radius": radius, "lasts": seconds(spell.duration), "every": seconds(every)}})
        } else if has(&[24, 54, 104]) {
            json!("cone")
        } else if has(&[18, 20, 22, 56]) || matches!(first, 15 | 30 | 33) {
            json!({"burst": radius})
        } else if matches!(first, 16 | 28 | 29 | 31) {
            json!({"ground": {"radius": radius}})
        } else if has(&[16, 31, 34, 37]) {
            json!({"circle": {"radius": radius}})
        } else if effect.chain > 1 {
            json!({"chain": {"targets": effect.chain.min(10)}})
        } else {
            Value::Null
        };
        Some(Self { side, shape })
    }

    pub fn acts_again(&self) -> bool {
        !self.shape["ground"]["every"].is_null()
    }
}
