#![expect(clippy::unwrap_used, reason = "a test's helpers fail it by panicking")]

use std::{fs, sync::Arc};

use combat::{
    Seed,
    content::{ContentPack, Effect, Shape, Source, built_in_sources},
    fight::{Aim, Event, EventKind, Fight, Intent, Seat, Setup},
};
use emberwake_imports::{SpellFiles, Spells};
use terms::{Class, Difficulty, Keyword};
use testbed::files::{self, *};

/// One foe, who stands beside the entrance and bites.
const YARD: &str = r#"
creatures.post = { name = "Post", health = 1000, power = 40, attack = "strike" }
[dungeons.yard]
name = "Yard"
about = ""
level = 1
normal = { health = 5000, power = 100 }
heroic = { health = 5000, power = 100 }
entrance = [10, 10]
rooms = [{ name = "Yard", at = [0, 0], size = [40, 20] }]
packs = [{ at = [16, 10], creatures = ["post"] }]
"#;

fn import(ids: &[u32], class: Class) -> Result<Spells, api::Refusal> {
    let folder = tempfile::tempdir().unwrap();
    files::write_spells(folder.path());
    SpellFiles::open(folder.path())?.import(ids, class, &ContentPack::built_in().unwrap())
}

fn loaded(spells: &Spells) -> Arc<ContentPack> {
    let source = |name, text: &str| Source::read("own", name, text.as_bytes()).unwrap();
    let own = vec![source("spells", &spells.content), source("yard", YARD)];
    ContentPack::load(&[built_in_sources(), own].concat()).unwrap()
}

/// What comes of it in the ten seconds after it is cast, by someone who has been bitten.
fn cast(content: &Arc<ContentPack>, spell: u32) -> Vec<Event> {
    let setup = Setup {
        dungeon: content.dungeons.find("own:yard").unwrap(),
        difficulty: Difficulty::Normal,
        party: vec![content.loadout(Class::Rimeweaver, 1).unwrap()],
        seed: Seed::numbered(0, 1),
        first_pack: 0,
    };
    let mut fight = Fight::new(content.clone(), &setup).unwrap();
    (0..100).for_each(|_| fight.step());
    let (caster, foe) = (fight.members()[0].id, fight.actors().last().unwrap().id);
    let ability = content.abilities.find(&format!("own:spell-{spell}")).unwrap();
    fight.submit(Seat(0), Intent::Target(Some(foe))).unwrap();
    fight.submit(Seat(0), Intent::Cast { ability, aim: Aim::Current }).unwrap();
    let mut events = Vec::new();
    for _ in 0..200 {
        events.extend(fight.events().copied());
        fight.step();
    }
    let is_of_it = |it: &Event| {
        it.source == Some(caster) && matches!(it.kind, EventKind::Damage | EventKind::Heal)
    };
    events.into_iter().filter(is_of_it).collect()
}

#[test]
fn a_heal_a_damage_over_time_and_a_triggered_spell_work_in_a_fight() {
    let spells = import(&[HEAL, DAMAGE_OVER_TIME, TRIGGERING], Class::Rimeweaver).unwrap();
    let content = loaded(&spells);
    assert_eq!(
        spells.summary(Class::Rimeweaver),
        "For the Rimeweaver: Warm Hands, Slow Rot, Spark, with 1 more that they trigger."
    );
    assert!(spells.warnings.is_empty(), "{:?}", spells.warnings);

    let [heal] = cast(&content, HEAL)[..] else { panic!("it heals once") };
    assert!(heal.kind == EventKind::Heal && heal.effective > 0 && heal.tick.0 >= 130, "{heal:?}");

    let pulses = cast(&content, DAMAGE_OVER_TIME);
    assert!(pulses.iter().all(|it| it.is_periodic && it.effective > 0));
    assert_eq!(
        Vec::from_iter(pulses.iter().map(|it| it.tick.0 - pulses[0].tick.0)),
        [0, 40, 80, 120]
    );

    let names = cast(&content, TRIGGERING)
        .into_iter()
        .map(|it| &content.abilities[it.ability.unwrap()].name);
    assert_eq!(
        Vec::from_iter(names),
        ["Spark", "Afterspark", "Spark", "Afterspark", "Spark"],
        "the cycle ends"
    );
}

#[test]
fn times_radii_and_ranges_come_from_their_own_files() {
    let content = loaded(&import(&[HEAL, BURST, CHANNELLED, PASSIVE], Class::Rimeweaver).unwrap());
    let ability =
        |id| &content.abilities[content.abilities.find(&format!("own:spell-{id}")).unwrap()];

    let (heal, burst, channel) =
        (ability(HEAL), ability(BURST), ability(CHANNELLED).channel.unwrap());
    assert_eq!((heal.cast.0, heal.range.0, heal.cost.percent.0), (30, 3_000, 3_000));
    assert!(matches!(heal.effects[..], [Effect::Heal(it)] if (it.power, it.spread) == (263, 10)));
    assert!(
        matches!(burst.shape, Shape::Burst(radius) if radius.0 == 1_000) && burst.cooldown.0 == 400
    );
    assert_eq!((channel.lasts.0, channel.pulses), (160, 4));
    let passive = content.class(Class::Rimeweaver).unwrap().passives.last().unwrap();
    assert_eq!(content.auras[*passive].name, "Keen");
}

#[test]
fn every_effect_that_is_left_out_is_listed() {
    assert_eq!(
        import(&[ODD], Class::Bulwark).unwrap().warnings,
        [
            "Odd Shove (105): effect 2 is left out: effect type 5 has no like here.",
            "Odd Shove (105): effect 3 is left out: it triggers spell 106, which is missing or cannot be expressed.",
            "Odd Shove (105): the item that it needs is not asked for.",
            "Mystery (106): effect 1 is left out: it is a script of the game's.",
            "Mystery (106): nothing of it is left.",
        ]
    );
    for (ids, cause) in [
        (vec![SCRIPTED], "None of them"),
        (vec![HEAL, 7], "no spell 7"),
        (Vec::from_iter(0..25), "has room for"),
    ] {
        assert!(import(&ids, Class::Bulwark).err().unwrap().message.contains(cause), "{cause}");
    }
}

#[test]
fn whatever_a_spell_holds_what_comes_of_it_loads() {
    let (folder, built_in) = (tempfile::tempdir().unwrap(), ContentPack::built_in().unwrap());
    files::write_spells(folder.path());
    let mut state = 7_u64;
    let mut pick = |from: &[u32]| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        from[(state >> 33) as usize % from.len()]
    };
    let odd = [0, 0, 1, 2, 3, 4, 5, 50, 2_000, 1 << 31, u32::MAX, u32::MAX - 40];
    let spell = |id| {
        let mut fields = Vec::from_iter((1..234).map(|field| (field, pick(&odd))));
        for slot in 0..3 {
            fields.push((
                71 + slot,
                pick(&[
                    0, 2, 6, 6, 6, 6, 10, 17, 27, 29, 31, 35, 38, 63, 64, 67, 68, 80, 96, 98, 114,
                    136,
                ]),
            ));
            fields.push((95 + slot, pick(&[3, 5, 8, 12, 16, 23, 31, 33, 42, 69, 79, 87])));
            fields.extend([86, 89].map(|field| {
                (field + slot, pick(&[0, 0, 1, 6, 6, 15, 16, 21, 22, 24, 25, 28, 45, 53]))
            }));
        }
        [fields, vec![(0, id), (40, pick(&[0, 3, 3]))]].concat()
    };
    fs::write(
        folder.path().join("Spell.dbc"),
        dbc(240, &Vec::from_iter((1..=240).map(spell)), b"\0a\xff\"\n"),
    )
    .unwrap();
    let files = SpellFiles::open(folder.path()).unwrap();

    for (ids, &class) in Vec::from_iter(1..=240).chunks(4).zip(Class::ALL.iter().cycle()) {
        match files.import(ids, class, &built_in) {
            Ok(spells) => drop(loaded(&spells)),
            Err(refusal) => assert!(refusal.message.starts_with("None of them"), "{refusal}"),
        }
    }
}

#[test]
fn a_damaged_or_foreign_file_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let below = folder.path().join("DBC");
    fs::create_dir(&below).unwrap();
    files::write_spells(&below);
    let (path, sound) = (below.join("spell.DBC"), fs::read(below.join("Spell.dbc")).unwrap());
    fs::remove_file(below.join("Spell.dbc")).unwrap();
    let opened = || SpellFiles::open(folder.path()).err().map(|it| it.message);
    assert!(opened().unwrap().starts_with("There is no Spell.dbc"));
    let with_word = |word: usize, value: u32| {
        [&sound[..word * 4], &value.to_le_bytes(), &sound[word * 4 + 4..]].concat()
    };

    for (data, cause) in [
        (sound[..11].to_vec(), "truncated: it has 11 bytes"),
        (sound[..sound.len() - 1].to_vec(), "truncated: its header claims"),
        (with_word(1, u32::MAX), "truncated: its header claims"),
        (with_word(4, u32::MAX), "truncated: its header claims"),
        (with_word(3, 4), "not 4 for each"),
        (with_word(0, u32::from_le_bytes(*b"WDB2")), "does not start with `WDBC`"),
        (dbc(173, &[], &[0]), "it has 173 fields"),
    ] {
        fs::write(&path, data).unwrap();
        let refusal = opened().unwrap();
        assert!(refusal.starts_with("Spell.dbc: ") && refusal.contains(cause), "{refusal}");
    }
    fs::write(&path, with_word(4, 256 << 20)).unwrap();
    fs::File::options().write(true).open(&path).unwrap().set_len(257 << 20).unwrap();
    assert!(opened().unwrap().contains("over the limit of 256 MiB"));
    fs::write(&path, sound).unwrap();
    assert_eq!(opened(), None);
}

#[test]
fn a_chain_of_triggers_is_followed_for_two_hundred_spells() {
    let folder = tempfile::tempdir().unwrap();
    files::write_spells(folder.path());
    let triggering_the_next = |id| vec![(0, id), (71, 64), (86, 6), (116, id + 1)];
    let chain = Vec::from_iter((1..=201).map(triggering_the_next));
    fs::write(folder.path().join("Spell.dbc"), dbc(234, &chain, &[0])).unwrap();
    let (files, content) =
        (SpellFiles::open(folder.path()).unwrap(), ContentPack::built_in().unwrap());

    let refusal = files.import(&[1], Class::Rimeweaver, &content).err().unwrap();

    assert!(refusal.message.contains("over the limit of 200 spells"), "{refusal}");
}
