//! One effect of a spell, as an effect or an aura here. The numbers are the game's effect and aura types.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{
    key_of, seconds,
    spell::{Effect, Spell},
};

/// What a plain attack spell of a few seconds does here, in percent of its caster's power.
const USUAL_POWER: f64 = 150.0;
const MOST_POWER: f64 = 1_000.0;
/// A weapon's blow, likewise.
const WEAPON_POWER: f64 = 85.0;
const DISPELS: [&str; 4] = ["magic", "curse", "disease", "poison"];

/// Or why it cannot be expressed.
pub type Expressed = Result<Value, String>;

pub struct Scale<'a> {
    pub spell: &'a Spell,
    /// The level that its amounts are meant for.
    pub level: u32,
    /// The spells that a trigger may name.
    pub usable: &'a BTreeSet<u32>,
}

pub fn dispel_kind(number: u32) -> Option<&'static str> {
    DISPELS.get(number.checked_sub(1)? as usize).copied()
}

impl Effect {
    pub fn is_aura(&self) -> bool {
        matches!(self.kind, 6 | 27 | 35 | 65)
    }

    pub fn is_for_the_party(&self) -> bool {
        matches!(self.kind, 35 | 65)
    }

    pub fn is_periodic(&self) -> bool {
        self.is_aura() && matches!(self.aura, 3 | 8 | 23)
    }

    pub fn triggered(&self) -> Option<u32> {
        let triggers =
            matches!(self.kind, 32 | 64) || self.is_aura() && matches!(self.aura, 23 | 42);
        triggers.then_some(self.trigger)
    }
}

impl Scale<'_> {
    /// The game's amounts grow with the level, and here they follow the caster's power. So each is taken as a
    /// share of what a plain attack spell of its level does there.
    fn power(&self, points: f64) -> f64 {
        let level = f64::from(self.level.clamp(1, 83));
        (USUAL_POWER * points / (12.0 + 5.0 * level + level * level / 10.0)).round().min(MOST_POWER)
    }

    fn amount(&self, effect: &Effect) -> Expressed {
        if effect.points <= 0.0 {
            return Err(
                "its amount is not above 0, so the game's own code must decide it".to_owned()
            );
        }
        let spread = (100.0 * effect.swing / effect.points).min(100.0) as u8;
        let mut amount = json!({"power": self.power(effect.points).max(1.0) as u16});
        for (key, value) in
            [("spread", spread.into()), ("per_combo", self.power(effect.per_combo) as u16)]
        {
            if value > 0 {
                amount[key] = json!(value);
            }
        }
        Ok(amount)
    }

    fn trigger(&self, effect: &Effect) -> Result<String, String> {
        let lacking = || {
            format!("it triggers spell {}, which is missing or cannot be expressed", effect.trigger)
        };
        self.usable.contains(&effect.trigger).then(|| key_of(effect.trigger)).ok_or_else(lacking)
    }

    fn lasting(&self) -> Result<f64, String> {
        (self.spell.duration > 0)
            .then(|| seconds(self.spell.duration))
            .ok_or("it has no duration".to_owned())
    }

    pub fn direct(&self, effect: &Effect) -> Expressed {
        let percent = effect.points.clamp(1.0, 100.0) as u8;
        let blow = |power: f64| json!({"damage": {"power": power.clamp(1.0, MOST_POWER) as u16}});
        Ok(match effect.kind {
            2 => json!({"damage": self.amount(effect)?}),
            10 => json!({"heal": self.amount(effect)?}),
            17 | 58 | 121 => blow(WEAPON_POWER + self.power(effect.points)),
            31 => blow(WEAPON_POWER * effect.points / 100.0),
            32 | 64 => json!({"trigger": self.trigger(effect)?}),
            29 => json!({"leap": effect.radius.clamp(5.0, 60.0).round()}),
            38 => {
                let kind = dispel_kind(effect.misc.cast_unsigned());
                json!({"dispel": [kind.ok_or("it dispels a kind that does not exist here")?]})
            }
            63 => json!({"threat": self.amount(effect)?}),
            67 => json!({"heal": {"health": 100}}),
            68 => json!({"interrupt": self.lasting()?}),
            80 => json!({"combo": percent.min(5)}),
            96 => json!("charge"),
            98 => json!({"knockback": (f64::from(effect.misc) / 10.0).clamp(2.0, 30.0).round()}),
            114 => json!({"taunt": self.lasting()?}),
            136 => json!({"heal": {"health": percent}}),
            3 | 77 => return Err("it is a script of the game's".to_owned()),
            other => return Err(format!("effect type {other} has no like here")),
        })
    }

    /// What a periodic aura does each time.
    pub fn pulse(&self, effect: &Effect) -> Expressed {
        Ok(match effect.aura {
            _ if effect.period <= 0 => return Err("it is periodic, and has no period".to_owned()),
            3 => json!({"damage": self.amount(effect)?}),
            8 => json!({"heal": self.amount(effect)?}),
            _ => json!({"trigger": self.trigger(effect)?}),
        })
    }

    /// The keys that make the aura what it is.
    pub fn aura(&self, effect: &Effect) -> Expressed {
        let points = effect.points.clamp(-99.0, 1_000.0) as i16;
        let control =
            |kind: &str| self.lasting().map(|_| json!({"control": kind, "harmful": true}));
        let modifier = |stat: &str| Ok(json!({"modifiers": {stat: points}}));
        match effect.aura {
            _ if effect.is_periodic() => Ok(
                json!({"periodic": {"every": seconds(effect.period), "effects": [self.pulse(effect)?]}}),
            ),
            5 => control("sleep"),
            7 => control("fear"),
            12 => control("stun"),
            26 => control("root"),
            27 => control("silence"),
            33 if points < 0 => control("slow").map(|mut aura| {
                aura["modifiers"] = json!({"speed": points});
                aura
            }),
            16 => Ok(json!({"stealth": true})),
            31 => modifier("speed"),
            42 => self.proc(effect),
            65 | 138 => modifier("haste"),
            69 => Ok(json!({"absorb": self.amount(effect)?})),
            79 => modifier("damage"),
            87 => modifier("damage_taken"),
            118 => modifier("healing_taken"),
            136 => modifier("healing"),
            4 => Err("it is a script of the game's".to_owned()),
            other => Err(format!("aura type {other} has no like here")),
        }
    }

    fn proc(&self, effect: &Effect) -> Expressed {
        let Spell { proc_flags, proc_chance, proc_charges, .. } = *self.spell;
        let occasions =
            [(0x1_1154, "hit"), (0x12_22a8, "struck"), (0x4400, "heal"), (0x4_0000, "pulse")];
        let (_, on) = occasions
            .into_iter()
            .find(|(flags, _)| proc_flags & flags != 0)
            .ok_or("nothing that sets it off exists here")?;
        let chance = if proc_chance == 0 { 100 } else { proc_chance.min(100) };
        let proc = json!({"on": on, "chance": chance, "trigger": self.trigger(effect)?});
        Ok(json!({"proc": proc, "charges": Some(proc_charges.min(255)).filter(|&it| it > 0)}))
    }

    /// Whether [`Self::power`] has cut its amount down.
    pub fn is_clamped(&self, effect: &Effect) -> bool {
        self.power(effect.points) >= MOST_POWER
    }
}
