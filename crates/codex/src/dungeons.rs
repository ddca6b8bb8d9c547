//! A dungeon at a difficulty, as a party of five meets it.

use api::views::{
    CodexAbility, CodexCreature, CodexNote, DungeonCard, DungeonPage, FloorPlan, PlanArea, PlanPack,
};
use combat::{
    content::{
        Area, ContentPack, Creature, CreatureId, Dungeon, DungeonId, Move, Scale, Spot, Victim,
    },
    percent_of,
};
use terms::{Difficulty, PARTY_SIZE, School};

use crate::{
    auras::modifiers,
    effects::{Named, Teller, Voice},
    words::{grouped, sentences, time},
};

pub fn card(content: &ContentPack, id: DungeonId) -> DungeonCard {
    let dungeon = &content.dungeons[id];
    DungeonCard {
        id: content.dungeons.id(id).to_owned(),
        name: dungeon.name.clone(),
        about: dungeon.about.clone(),
        level: dungeon.level,
        bosses: dungeon.bosses(content).map(|(_, id)| content.creatures[id].name.clone()).collect(),
        plan: plan(content, dungeon, content.map(id).size()),
    }
}

pub fn page(content: &ContentPack, id: DungeonId, difficulty: Difficulty) -> DungeonPage {
    let dungeon = &content.dungeons[id];
    let scale = dungeon.scale(difficulty, PARTY_SIZE);
    let entry = |id| creature(content, &content.creatures[id], scale, difficulty);
    let mut others: Vec<CreatureId> = Vec::new();
    for pack in &dungeon.packs {
        let lurkers = pack.lurkers.iter().map(|lurker| lurker.creature);
        for id in pack.creatures.iter().copied().chain(lurkers) {
            if pack.boss(content) != Some(id) && !others.contains(&id) {
                others.push(id);
            }
        }
    }
    DungeonPage {
        card: card(content, id),
        difficulty,
        bosses: dungeon.bosses(content).map(|(_, id)| entry(id)).collect(),
        others: others.into_iter().map(entry).collect(),
        parts: Vec::new(),
    }
}

pub fn plan(content: &ContentPack, dungeon: &Dungeon, size: [i32; 2]) -> FloorPlan {
    let drawn = |Area { at, size }, name| PlanArea { at, size, name };
    let metres = |spot: Spot| [spot.0.0 / 100, spot.1.0 / 100];
    let legs = dungeon.corridors.iter().flat_map(|corridor| corridor.legs());
    let rooms = dungeon.rooms.iter().map(|room| drawn(room.area(), Some(room.name.clone())));
    let packs = dungeon.packs.iter().map(|pack| PlanPack {
        at: metres(pack.at),
        is_boss: pack.boss(content).is_some(),
        size: pack.creatures.len() as u32,
    });
    FloorPlan {
        size,
        floors: legs.map(|leg| drawn(leg, None)).chain(rooms).collect(),
        pillars: dungeon.pillars.iter().map(|&pillar| drawn(pillar, None)).collect(),
        entrance: metres(dungeon.entrance),
        packs: packs.collect(),
    }
}

fn creature(
    content: &ContentPack,
    creature: &Creature,
    scale: Scale,
    difficulty: Difficulty,
) -> CodexCreature {
    let dungeon_power = scale.power.into();
    let teller = Teller {
        content,
        voice: Voice::Enemy { dungeon_health: Some(scale.health.into()), dungeon_power },
        power: percent_of(dungeon_power, creature.power),
        school: School::Physical,
    };
    let attack = creature.attack.map(|id| CodexAbility {
        standing: Some("Repeats by itself".into()),
        ..teller.entry(&content.abilities[id], Some(Victim::Target))
    });
    let signature = creature.signature.as_ref();
    let mut moves: Vec<&Move> = creature.moves.iter().collect();
    moves.retain(|step| !step.heroic_only || difficulty == Difficulty::Heroic);
    moves.sort_by_key(|step| Some(step.ability) != signature.map(|signature| signature.ability));
    let moves = moves.into_iter().map(|step| CodexAbility {
        standing: Some(schedule(creature, step)),
        ..teller.entry(&content.abilities[step.ability], Some(step.at))
    });
    let mut traits = teller.notes(creature.passives.iter().copied().map(Named::Aura).collect());
    traits.extend(milestones(teller, creature));
    CodexCreature {
        name: creature.name.clone(),
        about: creature.about.clone(),
        health: grouped(percent_of(scale.health.into(), creature.health.into())) + " health",
        stats: modifiers(&creature.stats),
        signature: signature.map(|signature| CodexNote {
            name: content.abilities[signature.ability].name.clone(),
            text: signature.advice.clone(),
        }),
        abilities: moves.chain(attack).collect(),
        traits,
    }
}

fn schedule(creature: &Creature, step: &Move) -> String {
    let phase = usize::from(step.phase).checked_sub(2).and_then(|index| creature.phases.get(index));
    format!(
        "Every {}{}{}",
        time(step.every),
        phase.map(|phase| format!(", from {}% health", phase.below)).unwrap_or_default(),
        if step.heroic_only { ", at heroic only" } else { "" }
    )
}

/// Its phases, and its enrage.
fn milestones(teller: Teller<'_>, creature: &Creature) -> Vec<CodexNote> {
    let phases = (2..).zip(&creature.phases).flat_map(|(number, phase)| {
        let opening = phase.trigger.map(|id| &teller.content.abilities[id].name);
        let opening = opening.map(|name| format!(", with {name}")).unwrap_or_default();
        let text =
            sentences([format!("phase {number} begins at {}% health{opening}", phase.below)]);
        let is_a_move = |&id: &_| creature.moves.iter().any(|step| step.ability == id);
        let named = phase.trigger.filter(|id| !is_a_move(id)).map(Named::Ability);
        let notes = teller.notes(named.into_iter().collect());
        [CodexNote { name: phase.name.clone(), text }].into_iter().chain(notes)
    });
    let enrage = creature.enrage.map(|enrage| {
        let aura = &teller.content.auras[enrage.aura];
        let text = format!("After {}: {}", time(enrage.after), teller.aura(aura, &mut Vec::new()));
        CodexNote { name: aura.name.clone(), text }
    });
    phases.chain(enrage).collect()
}
