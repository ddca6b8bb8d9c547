//! What must hold of each entry before a fight may trust it.

use terms::{Class, Keyword, LEVEL_CAP};

use super::references::Kind;
use crate::{
    Ticks,
    content::{
        Ability, AbilityId, Amount, Aura, AuraId, CORE, ClassId, ContentPack, Control, Creature,
        CreatureId, DungeonId, Effect, PoolId, Shape, Stat, Targeting,
    },
    fight::{MOST_ABILITIES, MOST_SPAWNS},
    map::MOST_SHAPES,
};

const LONGEST_NAME: usize = 60;
const LONGEST_TEXT: usize = 600;
const MOST_EFFECTS: usize = 12;
/// Navigation keeps the distance between every two.
const MOST_CORNERS: usize = 500;

type Checked = Result<(), String>;

fn require(holds: bool, otherwise: &str) -> Checked {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}

pub fn check(content: &ContentPack, kind: Kind, index: u16) -> Checked {
    match kind {
        Kind::Pool => words(&content.pools[PoolId(index)].name, ""),
        Kind::Aura => aura(&content.auras[AuraId(index)]),
        Kind::Ability => ability(&content.abilities[AbilityId(index)]),
        Kind::Creature => creature(content, &content.creatures[CreatureId(index)]),
        Kind::Class | Kind::Lesson => class(content, ClassId(index)),
        Kind::Dungeon => dungeon(content, DungeonId(index)),
    }
}

fn words(name: &str, text: &str) -> Checked {
    let fits = (1..=LONGEST_NAME).contains(&name.trim().chars().count());
    require(fits, &format!("give it a `name` of 1 to {LONGEST_NAME} characters"))?;
    require(
        text.chars().count() <= LONGEST_TEXT,
        &format!("a text may have at most {LONGEST_TEXT} characters"),
    )
}

fn percentages(values: impl IntoIterator<Item = u8>) -> Checked {
    require(values.into_iter().all(|value| value <= 100), "a percentage may be at most 100")
}

fn amount(amount: Amount) -> Checked {
    require(
        amount.of(100, 1, 100) > 0,
        "an amount needs `power`, `per_combo`, `health` or `flat`",
    )?;
    percentages([amount.spread])
}

fn effects<'a>(all: impl Iterator<Item = &'a Effect>) -> Checked {
    for (count, effect) in all.enumerate() {
        require(count < MOST_EFFECTS, &format!("it may have at most {MOST_EFFECTS} effects"))?;
        match effect {
            Effect::Damage(size) | Effect::Heal(size) | Effect::Threat(size) => amount(*size)?,
            Effect::Raise(percent) | Effect::Fade(percent) | Effect::Restore { percent, .. } => {
                percentages([*percent])?
            }
            Effect::Summon { count, .. } => {
                require((1..=8).contains(count), "it may summon 1 to 8 at once")?
            }
            _ => {}
        }
    }
    Ok(())
}

fn aura(aura: &Aura) -> Checked {
    words(&aura.name, "")?;
    effects(aura.all_effects())?;
    aura.absorb.map_or(Ok(()), amount)?;
    percentages([aura.redirect, aura.proc.map_or(0, |proc| proc.chance)])?;
    require(aura.lasts != Some(Ticks::ZERO), "`lasts` must be above 0, or left out")?;
    require(
        aura.periodic.as_ref().is_none_or(|periodic| periodic.every > Ticks::ZERO),
        "`every` must be above 0",
    )?;
    require(
        aura.control.is_none() || aura.harmful && aura.lasts.is_some(),
        "a `control` must be `harmful` and have `lasts`",
    )?;
    require(
        aura.control != Some(Control::Slow) || aura.modifier(Stat::Speed) < 0,
        "a slow needs a `speed` under 0 among its `modifiers`",
    )?;
    require(aura.on_expiry.is_empty() || aura.lasts.is_some(), "`on_expiry` needs `lasts`")
}

fn ability(ability: &Ability) -> Checked {
    words(&ability.name, "")?;
    effects(ability.all_effects())?;
    percentages([ability.cost.health, ability.below_health.unwrap_or(0)])?;
    require(ability.all_effects().next().is_some(), "give it `effects` or `on_self`")?;
    let in_order = ability.ranks.is_sorted_by(|one, next| one < next)
        && ability.ranks.iter().all(|level| (1..=LEVEL_CAP).contains(level));
    require(
        in_order && !ability.ranks.is_empty(),
        &format!("`ranks` must be rising levels from 1 to {LEVEL_CAP}"),
    )?;
    require(ability.least_range <= ability.range, "`least_range` is beyond `range`")?;
    if let Some(channel) = ability.channel {
        require(ability.cast == Ticks::ZERO, "it cannot have both `cast` and `channel`")?;
        require(
            (1..=channel.lasts.0).contains(&channel.pulses.into()),
            "a channel needs at least one pulse, and at most 20 a second",
        )?;
    }
    let cost = &ability.cost;
    require(
        cost.pool.is_some() || cost.amount == 0 && cost.percent.0 == 0,
        "its `cost` names no `pool`",
    )?;
    require(
        cost.percent.0 <= 100_000 && cost.runes.len() <= 6,
        "its `cost` is more than anyone can hold",
    )?;
    require(!cost.combo || ability.needs_target(), "combo points can be spent only on a target")?;
    let raises = ability.effects.iter().any(|effect| matches!(effect, Effect::Raise(_)));
    require(
        raises == (ability.target == Targeting::Fallen),
        "`raise` and `target = \"fallen\"` go together",
    )?;
    require(
        ability.shape == Shape::Unit || ability.target != Targeting::Oneself,
        "a `shape` needs a `target` other than \"self\", to say whom it reaches",
    )?;
    match ability.shape {
        Shape::Ground { lasts, every, .. } => {
            require(
                (lasts == Ticks::ZERO) == (every == Ticks::ZERO),
                "`lasts` and `every` go together",
            )?;
            require(every <= lasts, "`every` is longer than `lasts`, so it would never act")
        }
        Shape::Chain { targets, falloff, .. } => {
            percentages([falloff])?;
            require((1..=10).contains(&targets), "a chain has 1 to 10 `targets`")
        }
        _ => Ok(()),
    }
}

fn attack(content: &ContentPack, attack: Option<AbilityId>) -> Checked {
    let repeats = |attack: &Ability| {
        attack.is_instant()
            && attack.cooldown > Ticks::ZERO
            && attack.target == Targeting::Hostile
            && attack.needs_target()
    };
    require(
        attack.is_none_or(|id| repeats(&content.abilities[id])),
        "its `attack` must be instant, aimed at an enemy, and have a `cooldown`",
    )
}

fn creature(content: &ContentPack, creature: &Creature) -> Checked {
    words(&creature.name, &creature.about)?;
    attack(content, creature.attack)?;
    require(creature.health > 0, "`health` must be above 0")?;
    require((0..=10_000).contains(&creature.power), "`power` must be from 0 to 10000")?;
    require(
        creature.moves.len().max(creature.passives.len()) <= MOST_ABILITIES,
        &format!("it may have at most {MOST_ABILITIES} moves, and as many passives"),
    )?;
    require(
        !creature.stats.contains_key(&Stat::Health) && !creature.stats.contains_key(&Stat::Power),
        "`health` and `power` are keys of their own, and not among its `stats`",
    )?;
    let in_order = creature.phases.is_sorted_by(|one, next| one.below > next.below);
    require(
        in_order && creature.phases.iter().all(|phase| (1..100).contains(&phase.below)),
        "each phase's `below` must be from 1 to 99, and under the last",
    )?;
    creature.phases.iter().try_for_each(|phase| words(&phase.name, ""))?;
    for step in &creature.moves {
        require(
            (1..=creature.phases.len() + 1).contains(&step.phase.into()),
            "a move names a `phase` that it does not have",
        )?;
        let cost = &content.abilities[step.ability].cost;
        require(
            cost.pool.is_none() && cost.runes.is_empty() && !cost.combo,
            "a creature has no pools or runes to pay for a move with, and no combo points",
        )?;
    }
    let Some(signature) = &creature.signature else { return Ok(()) };
    words(&creature.name, &signature.advice)?;
    require(
        creature.moves.iter().any(|step| step.ability == signature.ability),
        "its `signature` is not one of its `moves`",
    )
}

fn class(content: &ContentPack, id: ClassId) -> Checked {
    let (sheet, key) = (
        &content.classes[id],
        content.classes.id(id).strip_prefix(CORE).and_then(|rest| rest.strip_prefix(':')),
    );
    require(
        key.and_then(Class::from_key).is_some(),
        "the classes are fixed; abilities, creatures, dungeons and lessons can be added",
    )?;
    words("a class", &sheet.about)?;
    attack(content, sheet.attack)?;
    require(
        sheet.abilities.len().max(sheet.passives.len()) <= MOST_ABILITIES,
        &format!("it may have at most {MOST_ABILITIES} abilities, and as many passives"),
    )?;
    for ability in sheet.abilities.iter().map(|&id| &content.abilities[id]) {
        let can_pay = ability.cost.pool.is_none_or(|pool| sheet.pools.contains(&pool))
            && (sheet.has_runes || ability.cost.runes.is_empty());
        require(can_pay, &format!("it has nothing to pay for {} with", ability.name))?;
    }
    Ok(())
}

fn dungeon(content: &ContentPack, id: DungeonId) -> Checked {
    let (dungeon, map) = (&content.dungeons[id], content.map(id));
    words(&dungeon.name, &dungeon.about)?;
    dungeon.rooms.iter().try_for_each(|room| words(&room.name, ""))?;
    require(
        (1..=LEVEL_CAP).contains(&dungeon.level),
        &format!("`level` must be from 1 to {LEVEL_CAP}"),
    )?;
    require(dungeon.normal.health.min(dungeon.heroic.health) > 0, "`health` must be above 0")?;
    require(
        dungeon.corridors.iter().all(|corridor| corridor.through.len() > 1 && corridor.width > 0),
        "a corridor needs two points or more, and a `width` above 0",
    )?;
    let legs = dungeon.corridors.iter().flat_map(|corridor| corridor.through.windows(2));
    require(
        legs.clone().all(|leg| leg[0][0] == leg[1][0] || leg[0][1] == leg[1][1]),
        "a corridor must run straight north, south, east or west between its points",
    )?;
    require(
        dungeon.rooms.len() + legs.count() + dungeon.pillars.len() <= MOST_SHAPES,
        &format!("it may have at most {MOST_SHAPES} rooms, legs of corridors and pillars in all"),
    )?;
    require(
        map.corners().count() <= MOST_CORNERS,
        &format!("its walls may have at most {MOST_CORNERS} corners to walk around"),
    )?;
    require(
        !dungeon.packs.is_empty() && dungeon.packs.iter().all(|pack| !pack.creatures.is_empty()),
        "it needs `packs`, each with `creatures`",
    )?;
    let spawns: usize =
        dungeon.packs.iter().map(|pack| pack.creatures.len() + pack.lurkers.len()).sum();
    require(spawns <= MOST_SPAWNS, &format!("it may have at most {MOST_SPAWNS} creatures"))?;
    require(map.is_floor(dungeon.entrance.point()), "its `entrance` is in a wall")?;
    let is_reachable = map.reachable_from(dungeon.entrance.point());
    for (number, pack) in (1..).zip(&dungeon.packs) {
        require(
            pack.lurkers.iter().all(|lurker| !lurker.spots.is_empty()),
            &format!("a lurker of pack {number} has no `spots`"),
        )?;
        let is_boss = |id: &CreatureId| content.creatures[*id].is_boss();
        require(
            pack.creatures.iter().filter(|id| is_boss(id)).count() <= 1
                && !pack.lurkers.iter().any(|lurker| is_boss(&lurker.creature)),
            &format!("pack {number} may have one boss, and not as a lurker"),
        )?;
        let spots = pack
            .lurkers
            .iter()
            .flat_map(|lurker| &lurker.spots)
            .chain(&pack.patrol)
            .chain([&pack.at]);
        for point in spots.map(|spot| spot.point()) {
            require(
                is_reachable(point),
                &format!(
                    "pack {number} uses [{}, {}], which cannot be reached from the entrance",
                    point.x / 100,
                    point.y / 100
                ),
            )?;
        }
    }
    Ok(())
}
