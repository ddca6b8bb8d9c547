//! Every built-in ability does something, and companions find a use for every class's.

use std::{
    collections::BTreeSet,
    fmt::Write,
    sync::{Arc, LazyLock},
};

use emberwake_combat::{
    Heading, Seed, Thousandths,
    content::{
        AbilityId, ContentPack, Control, DispelKind, Effect, Reservoir, Stat, Stats,
        built_in_sources,
    },
    fight::{ActorId, Aim, Event, EventKind, Fight, Intent, Seat},
    trial::{Run, Trial},
};
use terms::{Class, CombatRole, Difficulty, Keyword};

use crate::stage::{BUILT_IN, ME, ability, cast, creature, loaded, source, start, wait};

const AIDE: Seat = Seat(1);
const CORPSE: Seat = Seat(2);

static LABORATORY: LazyLock<Arc<ContentPack>> = LazyLock::new(|| {
    let mut text = include_str!("laboratory.toml").to_owned();
    let mut add = |id: String, target: &str, aura: String| {
        let ability = format!(
            "target = '{target}'\nrange = 50\noff_global = true\neffects = [{{ apply = '{id}' }}]"
        );
        _ = write!(
            text,
            "[auras.{id}]\nname = 'A'\nlasts = 60\n{aura}\n[abilities.{id}]\nname = 'A'\n{ability}\n"
        );
    };
    for key in Control::ALL.iter().map(|control| control.key()) {
        add(
            key.into(),
            "friendly",
            format!("harmful = true\ncontrol = '{key}'\nmodifiers = {{ speed = -1 }}"),
        );
    }
    for key in DispelKind::ALL.iter().map(|kind| kind.key()) {
        add(format!("{key}-bane"), "friendly", format!("harmful = true\nkind = '{key}'"));
        add(format!("{key}-boon"), "hostile", format!("kind = '{key}'"));
    }
    let mut sources = built_in_sources();
    sources.push(source("lab", "laboratory.toml", &text));
    loaded(ContentPack::load(&sources))
});

/// The first seat knows `id` and whatever cooldown that shortens, and pays nothing from any pool.
fn begin(id: AbilityId) -> Fight {
    let content = &*LABORATORY;
    let mut member = content.loadout(Class::Bulwark, 1).expect("the class is built in");
    member.stats =
        Stats::default().with(Stat::Health, 10_000).with(Stat::Power, 100).with(Stat::Cost, -100);
    (member.attack, member.passives, member.has_runes) = (None, Vec::new(), true);
    let reservoir = |(pool, _)| Reservoir {
        pool,
        size: 100,
        regeneration: Thousandths(0),
        spirit: Thousandths(0),
    };
    member.pools = content.pools.iter().map(reservoir).collect();
    let props = content
        .abilities
        .iter()
        .map(|(id, _)| id)
        .filter(|&id| content.abilities.id(id).starts_with("lab:"));
    member.abilities = props.chain([id]).chain(shortened_by(id)).map(|id| (id, 1)).collect();
    start(content, "lab:laboratory", vec![member; 3], 0)
}

fn shortened_by(id: AbilityId) -> impl Iterator<Item = AbilityId> {
    LABORATORY.abilities[id].all_effects().filter_map(|effect| match effect {
        Effect::Shorten { ability, .. } => Some(*ability),
        _ => None,
    })
}

fn prop(fight: &mut Fight, seat: Seat, id: &str, target: ActorId) {
    let [from, to] = [seat.into(), target].map(|id| fight.actor(id).expect("it is there").position);
    // Someone who cannot turn is beyond the prop's help as well.
    _ = fight.submit(seat, Intent::Face(Heading::between(from, to).unwrap_or_default()));
    _ = fight.submit(seat, cast(fight, &format!("lab:{id}"), Aim::Actor(target)));
}

/// Sets a scene in which the ability has all that it could need, then says if it did anything.
fn has_effect(id: AbilityId, strides: u32, aim: Option<Seat>) -> bool {
    let (mut fight, ability) = (begin(id), &LABORATORY.abilities[id]);
    let foe = creature(&fight, "lab:subject");
    let target = aim.map_or(foe, ActorId::from);
    if !ability.out_of_combat {
        for id in ["provoke", "soften"] {
            prop(&mut fight, AIDE, id, foe);
        }
        DispelKind::ALL
            .iter()
            .for_each(|kind| prop(&mut fight, AIDE, &format!("{}-boon", kind.key()), foe));
        prop(&mut fight, ME, "mark", foe);
    }
    for friend in [ME, AIDE].map(ActorId::from) {
        prop(&mut fight, AIDE, "wound", friend);
        DispelKind::ALL
            .iter()
            .for_each(|kind| prop(&mut fight, AIDE, &format!("{}-bane", kind.key()), friend));
    }
    prop(&mut fight, AIDE, "slay", CORPSE.into());
    if ability.from_stealth || ability.out_of_combat {
        prop(&mut fight, ME, "hide", ME.into());
    }
    for (heading, ticks) in [(Some(Heading::EAST), strides), (None, 4)] {
        _ = fight.submit(ME, Intent::Move { heading, facing: None, at: fight.now() });
        wait(&mut fight, ticks);
    }
    let [from, to] = [ME.into(), target].map(|id| fight.actor(id).expect("it is there").position);
    _ = fight.submit(ME, Intent::Face(Heading::between(from, to).unwrap_or_default()));
    for ability in shortened_by(id).filter(|&other| other != id) {
        for aim in [Aim::Actor(foe), Aim::Current] {
            _ = fight.submit(ME, Intent::Cast { ability, aim });
        }
        wait(&mut fight, 70);
    }
    let freed = ability.all_effects().find_map(|effect| match effect {
        Effect::Free(controls) => controls.first(),
        _ => None,
    });
    let bond = freed.and_then(|control| {
        prop(&mut fight, AIDE, control.key(), target);
        LABORATORY.auras.find(&format!("lab:{}", control.key()))
    });

    let mut own = vec![id];
    own.extend(ability.all_effects().filter_map(|effect| match effect {
        Effect::Trigger(ability) => Some(*ability),
        _ => None,
    }));
    let is_effect = |event: &Event| match event.kind {
        EventKind::Cast
        | EventKind::CastStarted
        | EventKind::CastCancelled
        | EventKind::CastFailed(_)
        | EventKind::GroundPlaced
        | EventKind::Immune => false,
        EventKind::AuraLost => event.aura == bond,
        EventKind::Damage | EventKind::Heal if event.effective == 0 => false,
        _ => event.ability.is_some_and(|id| own.contains(&id)),
    };
    fight.submit(ME, Intent::Cast { ability: id, aim: Aim::Actor(target) }).is_ok()
        && (0..600).any(|_| {
            let has_acted = fight.events().any(is_effect);
            fight.step();
            has_acted
        })
}

#[test]
fn every_ability_has_an_effect_that_shows_in_the_events() {
    // At the entrance, at middle range, and just behind the enemy.
    let works = |id| {
        [0, 23, 51].into_iter().any(|strides| {
            [None, Some(AIDE), Some(ME), Some(CORPSE)]
                .into_iter()
                .any(|aim| has_effect(id, strides, aim))
        })
    };
    let idle = BUILT_IN.abilities.iter().filter(|&(id, _)| !works(id));
    assert_eq!(idle.map(|(id, _)| BUILT_IN.abilities.id(id)).collect::<Vec<_>>(), [""; 0]);
    // This one only reveals, and nobody is hidden.
    assert!(!works(ability(&LABORATORY, "lab:drone")));
}

#[test]
fn companions_use_every_ability_of_every_class_in_real_runs() {
    let mut unused = BTreeSet::new();
    for &class in Class::ALL {
        unused.extend(BUILT_IN.class(class).unwrap().abilities.iter().map(|&id| (class, id)));
    }
    // The highest first, where every ability is known.
    let mut dungeons: Vec<_> = BUILT_IN.dungeons.iter().collect();
    dungeons.sort_by_key(|(_, dungeon)| u8::MAX - dungeon.level);
    for (run, &(dungeon, _)) in (0..36).zip(dungeons.iter().cycle()) {
        let wanted: BTreeSet<Class> = unused.iter().map(|&(class, _)| class).collect();
        if wanted.is_empty() {
            break;
        }
        let mut with = Vec::from_iter(wanted);
        let turn = run % with.len();
        with.rotate_left(turn);
        let trial = Trial {
            difficulty: Difficulty::ALL[run % 2],
            with,
            // Some abilities are for when a healer is set upon, which a tank mostly prevents.
            without: (run % 4 == 3).then_some(CombatRole::Tank),
            wipes_allowed: 1,
            ..Trial::of(dungeon)
        };
        let seed = Seed::numbered(6, run as u64);
        let (party, mut run) = (trial.party(seed), Run::start(&BUILT_IN, &trial, seed).unwrap());
        while !run.is_over() {
            run.step();
            for event in run.fight().events().filter(|event| event.kind == EventKind::Cast) {
                let class = event.source.and_then(|id| party.get(id.0 as usize).copied());
                if let Some(used) = class.zip(event.ability) {
                    unused.remove(&used);
                }
            }
        }
    }
    assert_eq!(
        unused.iter().map(|&(_, id)| BUILT_IN.abilities.id(id)).collect::<Vec<_>>(),
        [""; 0]
    );
}
