//! What the codex says, of the built-in content and of content made up here.

#![expect(clippy::unwrap_used, reason = "a test's helpers fail it by panicking")]

use api::{
    CodexEntry,
    views::{ClassPage, CodexAbility, CodexNote, CodexPage, DungeonPage},
};
use combat::{
    Seed,
    content::{ContentPack, Source, built_in_sources},
    fight::{Aim, EventKind, Fight, Intent, Seat, Setup},
};
use terms::{Class, Difficulty, Keyword};

const CELLAR: &str = r#"
[dungeons.cellar]
name = "The <b>Cellar"
about = ""
level = 1
normal = { health = 1000, power = 100 }
heroic = { health = 3000, power = 200 }
entrance = [2, 2]
rooms = [{ name = "Cellar", at = [0, 0], size = [40, 20] }]
packs = [{ at = [30, 10], creatures = ["rat-king"], lurkers = [{ creature = "rat", spots = [[17, 13]] }] }]

[creatures.rat-king]
name = "Rat King"
health = 250
power = 50
signature = { ability = "cave-in", advice = "Move." }
phases = [{ name = "Cornered", below = 30 }]
enrage = { after = 120, aura = "enraged" }
moves = [
  { ability = "squeak", every = 20, at = "self", phase = 2 },
  { ability = "cave-in", every = 7.5, at = "random" },
  { ability = "echo", every = 9, heroic_only = true },
]

[creatures.rat]
name = "Rat"
health = 10
attack = "strike"
passives = ["lurking"]

[abilities.cave-in]
name = "Cave-In"
range = 50
shape = { ground = { radius = 4, warning = 2.5 } }
effects = [{ damage = { power = 400, spread = 10 } }, { apply = "reeling" }]

[abilities.squeak]
name = "Squeak"
target = "self"
cast = 2
effects = [{ summon = { creature = "rat", count = 3 } }]

[abilities.echo]
name = "Echo"
effects = [{ trigger = "echo" }]
"#;

fn class_page(content: &ContentPack, class: Class, level: u8) -> ClassPage {
    match emberwake_codex::page(content, &CodexEntry::Class { class, level }).unwrap() {
        CodexPage::Class(page) => page,
        other => panic!("{other:?}"),
    }
}

fn dungeon_page(content: &ContentPack, id: &str, difficulty: Difficulty) -> DungeonPage {
    match emberwake_codex::page(content, &CodexEntry::dungeon(id, difficulty)).unwrap() {
        CodexPage::Dungeon(page) => page,
        other => panic!("{other:?}"),
    }
}

fn cellar(difficulty: Difficulty) -> DungeonPage {
    let mut sources = built_in_sources();
    sources.push(Source::read("own", "cellar.toml", CELLAR.as_bytes()).unwrap());
    dungeon_page(&ContentPack::load(&sources).unwrap(), "own:cellar", difficulty)
}

fn noted(note: &CodexNote) -> String {
    format!("{}: {}", note.name, note.text).replace('\u{a0}', " ")
}

fn told(ability: &CodexAbility) -> Vec<String> {
    let head = [ability.standing.clone().unwrap(), ability.facts.join("; "), ability.text.clone()];
    let head = head.map(|words| words.replace('\u{a0}', " "));
    head.into_iter().chain(ability.notes.iter().map(noted)).collect()
}

#[test]
fn a_boss_is_told_from_its_file_with_its_signature_first() {
    let boss = cellar(Difficulty::Normal).bosses.remove(0);

    assert_eq!(boss.health, "2,500 health");
    assert_eq!(boss.signature.as_ref().map(noted).unwrap(), "Cave-In: Move.");
    assert_eq!(
        boss.abilities.iter().map(told).collect::<Vec<_>>(),
        [
            [
                "Every 7.5 s",
                "Instant; 50 m",
                "After a warning of 2.5 s, deals 180–220 physical damage to everyone within 4 m of \
                 the spot under anyone but its target and puts Reeling on them.",
                "Reeling: Stuns. Lasts 2 s.",
            ],
            [
                "Every 20 s, from 30% health",
                "2 s cast; Can be interrupted",
                "Summons Rat × 3.",
                "Rat: Has 100 health. Every 2 s: Deals 72–97 physical damage to its victim.",
            ],
        ]
    );
    assert_eq!(
        boss.traits.iter().map(noted).collect::<Vec<_>>(),
        [
            "Cornered: Phase 2 begins at 30% health.",
            "Enraged: After 2 min: +50% haste and +200% damage dealt.",
        ]
    );
}

#[test]
fn heroic_has_its_own_numbers_and_moves_and_an_endless_trigger_is_told_once() {
    let boss = cellar(Difficulty::Heroic).bosses.remove(0);

    assert_eq!(boss.health, "7,500 health");
    assert!(boss.abilities[0].text.contains("360–440"));
    assert_eq!(
        told(&boss.abilities[2]),
        ["Every 9 s, at heroic only", "Instant; Melee", "Sets off Echo.", "Echo: Sets off Echo."]
    );
}

#[test]
fn a_lurker_is_described_and_not_drawn() {
    let page = cellar(Difficulty::Normal);

    assert_eq!(page.others[0].name, "Rat");
    let drawn: Vec<_> = page.card.plan.packs.iter().map(|pack| (pack.at, pack.size)).collect();
    assert_eq!(drawn, [([30, 10], 1)]);
}

#[test]
fn the_number_in_the_codex_is_the_one_that_a_fight_deals() {
    let content = ContentPack::built_in().unwrap();
    let ability = content.abilities.find("two-edged-light").unwrap();
    for level in [1, 17, 18, 30] {
        let mut loadout = content.loadout(Class::Lanternkeeper, level).unwrap();
        loadout.stats[combat::content::Stat::Critical] = 0;
        let setup = Setup {
            dungeon: content.dungeons.find("drowned-bell").unwrap(),
            difficulty: Difficulty::Normal,
            party: vec![loadout],
            seed: Seed::numbered(0, 0),
            first_pack: 0,
        };
        let mut fight = Fight::new(content.clone(), &setup).unwrap();
        fight.submit(Seat(0), Intent::Cast { ability, aim: Aim::Current }).unwrap();
        let healed = fight.events().find(|event| event.kind == EventKind::Heal).unwrap().raw;

        let page = class_page(&content, Class::Lanternkeeper, level);
        let entry = page.abilities.iter().find(|entry| entry.name == "Two-Edged Light").unwrap();

        assert!(
            entry.text.starts_with(&format!("Heals a friend for {healed}, or deals")),
            "{entry:?}"
        );
    }
}

#[test]
fn what_one_ability_does_to_another_is_said() {
    let content = ContentPack::built_in().unwrap();
    for (class, name, words) in [
        (Class::Brinespeaker, "Well Cairn", "Replaces Spring Cairn."),
        (Class::Lanternkeeper, "Ward Lamp", "Replaces Hearth Lamp."),
        (Class::Bulwark, "Dig In", "Holds back Deep Breath for 10 s"),
    ] {
        let page = class_page(&content, class, 30);
        let said = told(page.abilities.iter().find(|entry| entry.name == name).unwrap()).join(" ");
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn every_built_in_class_and_creature_is_there_in_whole_sentences() {
    let content = ContentPack::built_in().unwrap();
    let contents = emberwake_codex::contents(&content);
    let mut abilities = Vec::new();
    for card in &contents.classes {
        let page = class_page(&content, card.class, 1);
        let usable = page.abilities.iter().filter(|ability| ability.is_usable).count();
        assert_eq!(usable, 5 + usize::from(content.class(card.class).unwrap().attack.is_some()));
        abilities.extend(page.abilities);
    }
    for card in &contents.dungeons {
        let page = dungeon_page(&content, &card.id, Difficulty::Heroic);
        assert!(page.bosses.iter().all(|boss| boss.signature.is_some()) && page.bosses.len() == 4);
        abilities.extend(page.bosses.into_iter().chain(page.others).flat_map(|one| one.abilities));
    }

    assert_eq!((contents.classes.len(), contents.dungeons.len()), (Class::ALL.len(), 3));
    for ability in &abilities {
        for text in ability.notes.iter().map(|note| &note.text).chain([&ability.text]) {
            let is_sentence = !text.starts_with(char::is_lowercase) && text.ends_with('.');
            assert!(is_sentence && !text.contains("  ") && !text.contains("core:"), "{text}");
        }
    }
}
