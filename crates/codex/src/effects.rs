//! Each effect as a clause, such as "heals a friend for 300".

use combat::content::{AbilityId, Amount, AuraId, ContentPack, CreatureId, Effect};
use terms::{Keyword, School};

use crate::words::{count, grouped, listed, metres, time};

/// Whose deeds are being told.
#[derive(Clone, Copy, PartialEq)]
pub enum Voice {
    Player,
    Summon,
    /// An enemy's summons take their health and power from the dungeon, and not from it.
    Enemy {
        /// `None` for an affix, which may be met in any dungeon.
        dungeon_health: Option<i32>,
        dungeon_power: i32,
    },
}

impl Voice {
    pub fn oneself(self) -> &'static str {
        if self == Self::Player { "you" } else { "itself" }
    }

    pub fn owning(self) -> &'static str {
        if self == Self::Player { "your" } else { "its" }
    }
}

/// Something that a clause names, and that needs a note of its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Named {
    Aura(AuraId),
    Ability(AbilityId),
    Creature(CreatureId),
}

#[derive(Clone, Copy)]
pub struct Teller<'a> {
    pub content: &'a ContentPack,
    pub voice: Voice,
    pub power: i32,
    pub school: School,
}

/// Those on whom effects land.
pub struct Object {
    pub words: String,
    /// What they are called from their second mention on.
    pub again: &'static str,
    pub is_foe: bool,
}

impl Object {
    fn mention(&mut self) -> String {
        std::mem::replace(&mut self.words, self.again.to_owned())
    }
}

impl<'a> Teller<'a> {
    pub fn of_player(content: &'a ContentPack, power: i32) -> Self {
        Self { content, voice: Voice::Player, power, school: School::Physical }
    }

    pub fn oneself(self) -> Object {
        Object { words: self.voice.oneself().into(), again: self.voice.oneself(), is_foe: false }
    }

    pub fn amount(self, amount: Amount) -> String {
        let plain = Amount { health: 0, ..amount }.of(self.power, 0, 0);
        let [least, most] = [-1, 1].map(|sign| {
            grouped((i64::from(plain) * (100 + sign * i64::from(amount.spread)) / 100) as i32)
        });
        let mut parts = Vec::new();
        if plain > 0 || amount.health == 0 {
            parts.push(if least == most { least } else { format!("{least}–{most}") });
        }
        parts.extend((amount.health > 0).then(|| format!("{}% of maximum health", amount.health)));
        let each = Amount { per_combo: amount.per_combo, ..Amount::default() }.of(self.power, 1, 0);
        let combo = (amount.per_combo > 0).then(|| format!(" (+{} a combo point)", grouped(each)));
        parts.join(" plus ") + &combo.unwrap_or_default()
    }

    pub fn clauses<'e>(
        self,
        effects: impl IntoIterator<Item = &'e Effect>,
        mut object: Object,
        named: &mut Vec<Named>,
    ) -> String {
        listed(effects.into_iter().map(|effect| self.clause(effect, &mut object, named)), "and")
    }

    fn clause(self, effect: &Effect, object: &mut Object, named: &mut Vec<Named>) -> String {
        let (content, is_foe) = (self.content, object.is_foe);
        let mut whom = || object.mention();
        match *effect {
            Effect::Damage(amount) => {
                format!("deals {} {} damage to {}", self.amount(amount), self.school.key(), whom())
            }
            Effect::Heal(amount) => format!("heals {} for {}", whom(), self.amount(amount)),
            Effect::Raise(percent) => format!("brings {} back with {percent}% health", whom()),
            Effect::Apply(id) => {
                named.push(Named::Aura(id));
                let aura = &content.auras[id];
                let holders = if aura.party { "the whole party".into() } else { whom() };
                format!("puts {} on {holders}", aura.name)
            }
            Effect::Remove(id) => format!("takes {} off {}", content.auras[id].name, whom()),
            Effect::Dispel(ref kinds) => format!(
                "takes one {} {} effect off {}",
                if is_foe { "helpful" } else { "harmful" },
                listed(kinds.iter().map(|kind| kind.label()), "or"),
                whom()
            ),
            Effect::Free(ref controls) => {
                let controls = listed(controls.iter().map(|control| control.label()), "or");
                format!("frees {} from any {controls}", whom())
            }
            Effect::Interrupt(lock) => {
                format!("interrupts {} (that school is locked for {})", whom(), time(lock))
            }
            Effect::Taunt(lasts) => format!("taunts {} for {}", whom(), time(lasts)),
            Effect::Rescue { foes, lasts } => {
                format!(
                    "taunts up to {} off {} for {}",
                    count(foes, "attacker"),
                    whom(),
                    time(lasts)
                )
            }
            Effect::Threat(amount) => {
                format!("builds {} threat with {}", self.amount(amount), whom())
            }
            Effect::Fade(percent) => format!("takes {percent}% of all threat off {}", whom()),
            Effect::LendThreat(lasts) => {
                format!("passes {} threat to {} for {}", self.voice.owning(), whom(), time(lasts))
            }
            Effect::Restore { pool, amount, percent } => {
                let flat = (amount > 0 || percent == 0).then(|| amount.to_string());
                let parts = flat.into_iter().chain((percent > 0).then(|| format!("{percent}%")));
                let pool = content.pools[pool].name.to_lowercase();
                format!("gives {} {} {pool}", whom(), listed(parts, "plus"))
            }
            Effect::Runes { count: runes, wild } => {
                format!(
                    "readies {}{}",
                    count(runes, "spent rune"),
                    if wild { " as wild" } else { "" }
                )
            }
            Effect::Combo(points) => format!("adds {}", count(points, "combo point")),
            Effect::Shorten { ability, by } => {
                let name = &content.abilities[ability].name;
                by.map_or(format!("readies {name}"), |by| {
                    format!("takes {} off the cooldown of {name}", time(by))
                })
            }
            Effect::Summon { creature, count, lasts, .. } => {
                named.push(Named::Creature(creature));
                format!(
                    "summons {}{}{}",
                    content.creatures[creature].name,
                    if count > 1 { format!(" ×\u{a0}{count}") } else { String::new() },
                    lasts.map(|lasts| format!(" for {}", time(lasts))).unwrap_or_default()
                )
            }
            Effect::Charge => format!("rushes to {}", whom()),
            Effect::Leap(distance) => format!("leaps up to {}", metres(distance)),
            Effect::Knockback(distance) => format!("throws {} back {}", whom(), metres(distance)),
            Effect::Drag => format!("drags in {}", whom()),
            Effect::Reveal => format!("reveals {}", whom()),
            Effect::Trigger(id) => {
                named.push(Named::Ability(id));
                format!("sets off {}", content.abilities[id].name)
            }
        }
    }
}
