//! One spell as an ability with its auras, and a note of all that was left out.

use combat::content::Kind;
use serde_json::{Value, json};

use super::{
    aim::Aim,
    effects::{Expressed, Scale, dispel_kind},
    key_of, seconds,
    spell::{Effect, Spell},
};

/// By the bits of a school mask.
const SCHOOLS: [&str; 7] = ["physical", "holy", "fire", "nature", "frost", "shadow", "arcane"];

#[derive(Default)]
pub struct Draft {
    /// The ability, unless the spell is passive, and then its auras.
    pub entries: Vec<(Kind, String, Value)>,
    pub notes: Vec<String>,
}

fn is_any(value: &f64) -> bool {
    *value > 0.0
}

/// In percent of the class's own pool.
fn cost(spell: &Spell) -> Result<f64, String> {
    let points = f64::from(spell.cost);
    let percent = match spell.power_type {
        // A share of base mana, which is about a quarter of all that a caster has.
        0 if spell.cost_percent > 0 => f64::from(spell.cost_percent) / 4.0,
        0 => 25.0 * points / (100.0 + 45.0 * f64::from(spell.level)),
        // Rage and runic power are counted in tenths.
        1 | 6 => points / 10.0,
        2 | 3 => points,
        other => return Err(format!("its cost, of power type {other}, is left out")),
    };
    Ok((percent.min(100.0) * 10.0).round() / 10.0)
}

impl Draft {
    /// `pool` is what the class pays with.
    pub fn of(scale: &Scale<'_>, pool: Option<&str>) -> Self {
        let spell = scale.spell;
        let mut draft = Self { entries: Vec::new(), notes: spell.gaps.clone() };
        let aims = spell.effects.iter().filter_map(|effect| Aim::of(spell, effect));
        let aim = aims.into_iter().find(|aim| *aim != Aim::CASTER).unwrap_or(Aim::CASTER);
        let pulsing = spell.effects.iter().find(|it| it.is_periodic() && it.period > 0);
        let channel =
            pulsing.filter(|_| spell.is_channelled && spell.duration > 0 && !aim.acts_again());
        let (mut effects, mut on_self) = (Vec::new(), Vec::new());
        for effect in &spell.effects {
            let own = Aim::of(spell, effect).unwrap_or(aim.clone());
            let pulses_itself = effect.is_periodic() && (channel.is_some() || own.acts_again());
            let expressed = match effect {
                _ if own != aim && own != Aim::CASTER => {
                    Err("it reaches others than the spell's first effect does".to_owned())
                }
                _ if pulses_itself => scale.pulse(effect),
                _ if effect.is_aura() => draft.apply(scale, effect, &own),
                _ if spell.is_passive => Err("a passive spell can hold only auras".to_owned()),
                _ => scale.direct(effect),
            };
            let number = effect.number;
            match expressed {
                Ok(_) if scale.is_clamped(effect) => draft
                    .notes
                    .push(format!("effect {number} is cut to ten times the caster's power")),
                Err(ref cause) => draft.notes.push(format!("effect {number} is left out: {cause}")),
                Ok(_) => {}
            }
            if own == aim || pulses_itself { &mut effects } else { &mut on_self }.extend(expressed);
        }
        if spell.is_passive || effects.is_empty() && on_self.is_empty() {
            return draft;
        }

        let percent = cost(spell).map_err(|note| draft.notes.push(note)).ok().filter(is_any);
        if spell.range[1] > 60.0 || spell.duration.max(spell.cooldown) > 3_600_000 {
            draft.notes.push("ranges are cut to 60 m, and times to an hour".to_owned());
        }
        if spell.needs_item {
            draft.notes.push("the item that it needs is not asked for".to_owned());
        }
        if spell.is_channelled && channel.is_none() {
            draft.notes.push("it is not channelled here".to_owned());
        }
        let reach = if aim.shape == "cone" {
            spell.effects.iter().map(|it| it.radius).fold(0.0, f64::max)
        } else {
            spell.range[1]
        };
        let (reach, time) =
            (reach.clamp(5.0, 60.0).round(), |it: i64| (it > 0).then(|| seconds(it)));
        let pulses = |it: &Effect| (spell.duration / it.period.max(50)).clamp(1, 255);
        let ability = json!({
            "name": spell.name,
            "school": SCHOOLS.get(spell.school_mask.trailing_zeros() as usize),
            "target": aim.side,
            "shape": aim.shape,
            "range": reach,
            "least_range": Some(spell.range[0].min(reach).round()).filter(is_any),
            "cast": time(spell.cast).filter(|_| channel.is_none()),
            "channel": channel.map(|it| json!({"lasts": seconds(spell.duration), "pulses": pulses(it)})),
            "cooldown": time(spell.cooldown),
            "off_global": (!spell.has_global_cooldown && spell.cooldown > 0).then_some(true),
            "cost": pool.zip(percent).map(|(pool, percent)| json!({"pool": pool, "percent": percent})),
            "effects": effects,
            "on_self": Some(on_self).filter(|it| !it.is_empty()),
        });
        draft.entries.insert(0, (Kind::Ability, key_of(spell.id), ability));
        draft
    }

    /// Adds the effect's aura, and returns what applies it.
    fn apply(&mut self, scale: &Scale<'_>, effect: &Effect, aim: &Aim) -> Expressed {
        let (spell, mut aura) = (scale.spell, scale.aura(effect)?);
        if spell.duration == 0 && !spell.is_passive {
            return Err("it has no duration".to_owned());
        }
        // On the ground, it lasts until the ground next acts.
        let lasts = if aim.acts_again() { 1_000 } else { spell.duration };
        let is_harmful = aim.side == "hostile" || aura["harmful"] == true;
        for (key, value) in [
            ("name", json!(spell.name)),
            ("harmful", json!(is_harmful.then_some(true))),
            ("kind", json!(dispel_kind(spell.dispel))),
            ("lasts", json!((lasts > 0).then(|| seconds(lasts)))),
            ("stacks", json!(Some(spell.stacks.min(255)).filter(|&it| it > 1))),
            ("party", json!(effect.is_for_the_party().then_some(true))),
        ] {
            aura[key] = value;
        }
        let key = format!("{}-{}", key_of(spell.id), effect.number);
        self.entries.push((Kind::Aura, key.clone(), aura));
        Ok(json!({"apply": key}))
    }
}
