//! A party member or the target, as a healer needs to see them.

use combat::{
    Length, Tick, Ticks,
    content::{Aura, Effect, Stat},
    fight::{ActorId, Side},
    percent_of,
    view::{Figure, ShownAura},
};
use terms::{Class, Keyword};
use wire::{
    fight::Mark,
    room::{Attendance, Readiness},
};

use crate::{Sight, sight::class_of};

const MOST_CHIPS: usize = 4;
const HEALING_RANGE: Length = Length::metres(40);

/// Shares are in thousandths of its maximum health, and never add up to more than the whole.
#[derive(Clone, Debug, PartialEq)]
pub struct UnitFrame {
    pub id: ActorId,
    pub name: String,
    pub class: Option<Class>,
    pub tint: &'static str,
    pub is_ai: bool,
    /// A player whose seat is held for them.
    pub is_away: bool,
    pub readiness: Option<Readiness>,
    pub mark: Option<Mark>,
    pub health: u32,
    pub incoming: u32,
    /// A share too, but one that lies over the others.
    pub absorb: u32,
    pub missing: u32,
    pub most_health: u32,
    /// A percentage.
    pub mana: Option<u32>,
    pub has_aggro: bool,
    pub is_in_range: bool,
    pub is_chosen: bool,
    /// The player's own first, then what they can dispel, then what harms.
    pub auras: Vec<AuraChip>,
    pub cast: Option<CastBar>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct AuraChip {
    pub id: u64,
    pub name: String,
    pub seconds: Option<u32>,
    pub stacks: u8,
    pub is_harmful: bool,
    pub is_own: bool,
    pub can_dispel: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CastBar {
    pub name: String,
    pub tint: &'static str,
    /// In thousandths. A channel's runs down.
    pub done: u32,
    pub can_interrupt: bool,
}

pub fn of(sight: &Sight, figure: &Figure, chosen: Option<ActorId>) -> UnitFrame {
    let share = |amount: i32| {
        (i64::from(amount) * 1_000 / i64::from(figure.most_health.max(1))).clamp(0, 1_000) as u32
    };
    let (class, health) =
        (class_of(figure), share(figure.health).max(u32::from(figure.health > 0)));
    let mana = figure
        .pools
        .iter()
        .find(|pool| sight.content.pools[pool.reservoir.pool].pause > Ticks::ZERO);
    let mut auras: Vec<_> =
        figure.auras.iter().filter_map(|held| chip(sight, figure, held)).collect();
    auras.sort_by_key(|chip| (!chip.is_own, !chip.can_dispel, !chip.is_harmful));
    // However many of one's own there are, what can be dispelled stays in view.
    while auras.len() > MOST_CHIPS {
        auras.remove(auras.iter().rposition(|chip| !chip.can_dispel).unwrap_or(MOST_CHIPS));
    }
    let sitter = sight.sitters.get(figure.id.0 as usize);
    UnitFrame {
        id: figure.id,
        name: sight.name_of(Some(figure.id)).to_owned(),
        class,
        tint: class.map_or(if figure.side == Side::Enemy { "fight" } else { "fine" }, Keyword::key),
        is_ai: sight.place_of(figure.id).is_some_and(|place| place.is_ai),
        is_away: sitter.is_some_and(|sitter| sitter.attendance == Attendance::Away),
        readiness: sitter.and_then(|sitter| sitter.readiness),
        mark: sight.party.mark_on(figure.id),
        health,
        incoming: share(incoming(sight, figure)).min(1_000 - health),
        absorb: share(figure.auras.iter().map(|held| held.absorb).fold(0, i32::saturating_add)),
        missing: (figure.most_health - figure.health) as u32,
        most_health: figure.most_health as u32,
        mana: mana.map(|pool| pool.percent() as u32),
        has_aggro: sight.foes().any(|foe| foe.is_engaged && foe.target == Some(figure.id)),
        is_in_range: sight.can_reach(figure, HEALING_RANGE),
        is_chosen: chosen == Some(figure.id),
        auras,
        cast: cast_bar(sight, figure).filter(|_| class.is_none()),
    }
}

/// A view holds nobody's power, so this goes by what their class has at the dungeon's level.
fn incoming(sight: &Sight, figure: &Figure) -> i32 {
    let heals = sight.members().filter_map(|caster| {
        let cast = caster.cast.filter(|cast| cast.target == Some(figure.id))?;
        let (ability, level) = (&sight.content.abilities[cast.ability], sight.dungeon().level);
        let power = sight.content.loadout(class_of(caster)?, level)?.stats[Stat::Power];
        let power = percent_of(power, ability.strength_at(ability.rank_at(level)));
        ability.effects.iter().find_map(|effect| match effect {
            Effect::Heal(amount) => Some(amount.of(power, 0, figure.most_health)),
            _ => None,
        })
    });
    heals.fold(0, i32::saturating_add)
}

/// A friend's passives and stances, and what others keep up on an enemy, would crowd out the rest.
fn chip(sight: &Sight, figure: &Figure, held: &ShownAura) -> Option<AuraChip> {
    let (aura, ends) =
        (&sight.content.auras[held.aura], Some(held.ends).filter(|&at| at != Tick::NEVER));
    let is_shown = match figure.side {
        Side::Party => ends.is_some() || aura.harmful || aura.stealth,
        Side::Enemy => !aura.harmful || aura.control.is_some() || sight.is_me(held.source),
    };
    is_shown.then(|| AuraChip {
        id: u64::from(held.aura.0) << 32 | u64::from(held.source.map_or(u32::MAX, |id| id.0)),
        name: aura.name.clone(),
        seconds: ends.map(|at| at.since(sight.now()).0.div_ceil(Ticks::PER_SECOND)),
        stacks: held.stacks,
        is_harmful: aura.harmful,
        is_own: sight.is_me(held.source),
        can_dispel: aura.harmful == (figure.side == Side::Party) && can_dispel(sight, aura),
    })
}

fn can_dispel(sight: &Sight, aura: &Aura) -> bool {
    let mut effects = sight.slots().flat_map(|(.., ability)| &ability.effects);
    aura.kind.is_some_and(|kind| {
        effects.any(|effect| matches!(effect, Effect::Dispel(kinds) if kinds.contains(&kind)))
    })
}

pub fn cast_bar(sight: &Sight, figure: &Figure) -> Option<CastBar> {
    let cast = figure.cast?;
    let ability = &sight.content.abilities[cast.ability];
    let done = (sight.now().since(cast.started).0 * 1_000 / cast.ends.since(cast.started).0.max(1))
        .min(1_000);
    Some(CastBar {
        name: ability.name.clone(),
        tint: ability.school.key(),
        done: if ability.channel.is_some() { 1_000 - done } else { done },
        can_interrupt: figure.side == Side::Enemy && !ability.uninterruptible,
    })
}
