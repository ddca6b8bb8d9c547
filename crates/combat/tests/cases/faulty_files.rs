//! A faulty content file is refused with its name, line and cause.

use emberwake_combat::content::{CORE, ContentPack};

use crate::stage::{KIT_TEXT, kit_with, source};

const ABILITY: &str = "[abilities.x]\nname = 'X'\neffects = [{ damage = { flat = 1 } }]\n";
const AURA: &str = "[auras.x]\nname = 'X'\n";
const CREATURE: &str = "[creatures.x]\nname = 'X'\nhealth = 1\n";
const CLASS: &str = "[classes.bulwark]\nabout = ''\nattributes = {}\npower_from = 'might'\npools = []\nabilities = []\n";
const DUNGEON: &str = "[dungeons.x]
name = 'X'
about = ''
level = 1
normal = { health = 1, power = 1 }
heroic = { health = 1, power = 1 }
entrance = [1, 1]
rooms = [{ name = 'Hall', at = [0, 0], size = [9, 9] }, { name = 'Vault', at = [20, 0], size = [9, 9] }]
packs = [{ at = [5, 5], creatures = ['post'] }]
";

/// `line` counts from the start of `text`, which is put in a second file below two other lines.
#[track_caller]
fn refused(text: &str, line: usize, cause: &str) {
    let sources = [
        source(CORE, "kit.toml", KIT_TEXT),
        source(CORE, "mine.toml", &format!("# Mine\n\n{text}")),
    ];
    let Err(error) = ContentPack::load(&sources) else { panic!("this loaded:\n{text}") };
    assert!(error.cause.contains(cause), "{error}\n{text}");
    assert_eq!((error.file.as_str(), error.line), ("mine.toml", Some(line + 2)), "{error}\n{text}");
}

/// Each case's lines take the place of the entry's with the same keys. The fault is at the heading.
#[track_caller]
fn each_refused(entry: &str, cases: &[(&str, &str)]) {
    let key = |line: &str| line.split(' ').next().map(str::to_owned);
    for (lines, cause) in cases {
        let kept = entry.lines().filter(|old| lines.lines().all(|new| key(new) != key(old)));
        refused(&kept.chain(lines.lines()).collect::<Vec<_>>().join("\n"), 1, cause);
    }
}

fn many(key: &str, item: &str, count: usize) -> String {
    format!("{key} = [{}]", vec![item; count].join(", "))
}

#[test]
fn the_entries_that_these_tests_spoil_are_sound() {
    let content = kit_with(&[ABILITY, AURA, CREATURE, CLASS, DUNGEON].concat());
    assert!(content.dungeons.find("x").is_some());
}

#[test]
fn a_fault_reads_as_file_line_and_cause() {
    let text = "[auras.x]\nname = 'X'\nproc = { on = 'hit', trigger = 'zap' }";
    let error = ContentPack::load(&[source(CORE, "mine.toml", text)]).unwrap_err();
    assert_eq!(error.to_string(), "mine.toml, line 3: there is no ability called `zap`");
}

#[test]
fn bad_syntax_is_placed() {
    refused(&format!("{AURA}lasts = "), 3, "string");
    refused(&format!("{AURA}lasts = 1,5"), 3, "unexpected");
    refused("[auras.x]\nname = 'X", 2, "string");
    refused("[auras.x\nname = 'X'", 1, "]");
    refused(&format!("{AURA}name = 'Y'"), 3, "duplicate key");
    refused(&format!("{AURA}lasts = {}", "[".repeat(10_000)), 3, "recurs");
}

#[test]
fn an_unknown_or_missing_key_is_named() {
    refused(&format!("{ABILITY}cooldwon = 3"), 4, "unknown field `cooldwon`");
    refused(&format!("{ABILITY}cost = {{ mana = 3 }}"), 4, "unknown field `mana`");
    refused(
        &format!("{ABILITY}on_self = [\n  'reveal',\n  {{ explode = 1 }},\n]"),
        6,
        "unknown choice `explode`",
    );
    refused(&format!("{ABILITY}shape = {{ chain = {{ hops = 2 }} }}"), 4, "hops");
    refused(&format!("{AURA}modifiers = {{ luck = 1 }}"), 3, "`luck`");
    refused(&format!("{AURA}\n[spells.y]"), 4, "`spells` has no place here");
    refused("version = 2", 1, "`version` has no place here");
    refused("[creatures.x]\nname = 'X'", 1, "missing field `health`");
}

#[test]
fn a_value_of_the_wrong_kind_or_size_is_placed() {
    for (line, cause) in [
        ("cooldown = '3'", "a number of seconds from 0 to 3600"),
        ("cooldown = -1", "a number of seconds"),
        ("cooldown = 3601", "a number of seconds"),
        ("cooldown = nan", "a number of seconds"),
        ("range = inf", "a number of metres from 0 to 400"),
        ("rank_bonus = 256", "256"),
        ("school = 'water'", "unknown choice `water`, expected one of `arcane`"),
        ("off_global = 'yes'", "expected a boolean"),
    ] {
        refused(&format!("{ABILITY}{line}"), 4, cause);
    }
}

#[test]
fn an_unknown_reference_is_named_with_its_kind() {
    refused(&format!("{ABILITY}cost = {{ pool = 'ink' }}"), 4, "no pool called `ink`");
    refused(&format!("{ABILITY}on_self = [{{ apply = 'bolt' }}]"), 4, "no aura called `bolt`");
    refused(
        &format!("{ABILITY}on_self = [{{ summon = {{ creature = 'imp' }} }}]"),
        4,
        "no creature called `imp`",
    );
    refused(&format!("{CREATURE}attack = 'other:claw'"), 4, "no ability called `other:claw`");
    refused(
        &format!("{CREATURE}passives = [\n  'hidden',\n  'hiden',\n]"),
        6,
        "no aura called `hiden`",
    );
}

#[test]
fn a_number_never_passes_for_a_reference() {
    refused(&format!("{CREATURE}attack = 0"), 4, "expected an id");
    refused(&format!("{CREATURE}attack = '0'"), 4, "no ability called `0`");
    // A table may be written as a list of its values, where no key says that one is an id.
    refused(&format!("{CREATURE}enrage = [10, '999']"), 4, "expected an id");
    refused(&format!("{CREATURE}enrage = [10, \"\\u0000999\"]"), 4, "U+0000");
}

#[test]
fn an_id_must_be_plain_and_new() {
    refused("[auras.hidden]\nname = 'X'", 1, "there is already an aura called core:hidden");
    refused("[pools.MANA]\nname = 'X'", 1, "there is already a pool called core:mana");
    refused(&format!("{AURA}[auras.X]\nname = 'X'"), 3, "already an aura");
    refused(&format!("{AURA}{AURA}"), 3, "duplicate key");
    refused("[auras.'two words']\nname = 'X'", 1, "`two words` cannot be part of an id");
    refused("[auras.'other:x']\nname = 'X'", 1, "cannot be part of an id");
    refused(&format!("[auras.{}]\nname = 'X'", "x".repeat(65)), 1, "1 to 64");
}

#[test]
fn names_and_texts_are_checked() {
    for entry in ["[pools.x]\n", AURA, ABILITY, CREATURE, DUNGEON] {
        let long = format!("name = '{}'", "é".repeat(61));
        each_refused(entry, &[("name = ' '", "core:x: give it a `name`"), (&long, "1 to 60")]);
    }
    for entry in [CREATURE, CLASS, DUNGEON] {
        each_refused(entry, &[(&format!("about = '{}'", "x".repeat(601)), "at most 600")]);
    }
}

#[test]
fn effects_are_checked_wherever_they_stand() {
    for (effect, cause) in [
        ("{ damage = {} }", "an amount needs"),
        ("{ heal = { flat = 1, spread = 101 } }", "at most 100"),
        ("{ fade = 101 }", "at most 100"),
        ("{ restore = { pool = 'mana', percent = 101 } }", "at most 100"),
        ("{ summon = { creature = 'post', count = 0 } }", "1 to 8"),
        ("{ summon = { creature = 'post', count = 9 } }", "1 to 8"),
        (&["'reveal'"; 13].join(", "), "at most 12 effects"),
    ] {
        for key in ["effects", "on_self"] {
            each_refused(ABILITY, &[(&format!("{key} = [{effect}]"), cause)]);
        }
        let periodic = format!("periodic = {{ every = 1, effects = [{effect}] }}");
        each_refused(
            AURA,
            &[(&periodic, cause), (&format!("lasts = 1\non_expiry = [{effect}]"), cause)],
        );
    }
}

#[test]
fn auras_are_checked() {
    each_refused(
        AURA,
        &[
            ("redirect = 101", "at most 100"),
            ("proc = { on = 'hit', chance = 101 }", "at most 100"),
            ("absorb = {}", "an amount needs"),
            ("lasts = 0", "`lasts` must be above 0"),
            ("periodic = { every = 0, effects = [] }", "`every` must be above 0"),
            ("control = 'stun'\nlasts = 1", "must be `harmful`"),
            ("control = 'stun'\nharmful = true", "have `lasts`"),
            ("control = 'slow'\nharmful = true\nlasts = 1", "a slow needs a `speed`"),
            ("on_expiry = ['reveal']", "`on_expiry` needs `lasts`"),
        ],
    );
}

#[test]
fn abilities_are_checked() {
    each_refused(
        ABILITY,
        &[
            ("effects = []", "give it `effects` or `on_self`"),
            ("below_health = 101", "at most 100"),
            ("ranks = []", "`ranks` must be rising"),
            ("ranks = [3, 3]", "`ranks` must be rising"),
            ("ranks = [31]", "from 1 to 30"),
            ("least_range = 6", "`least_range` is beyond `range`"),
            ("cast = 1\nchannel = { lasts = 1, pulses = 1 }", "both `cast` and `channel`"),
            ("channel = { lasts = 1, pulses = 0 }", "at least one pulse"),
            ("channel = { lasts = 1, pulses = 21 }", "at most 20 a second"),
            ("cost = { health = 101 }", "at most 100"),
            ("cost = { amount = 1 }", "names no `pool`"),
            ("cost = { pool = 'mana', percent = 101 }", "more than anyone can hold"),
            (&many("cost.runes", "'ash'", 7), "more than anyone can hold"),
            ("target = 'self'\ncost = { combo = true }", "only on a target"),
            ("target = 'fallen'", "go together"),
            ("effects = [{ raise = 50 }]", "go together"),
            ("target = 'self'\nshape = 'cone'", "a `shape` needs a `target`"),
            ("shape = { ground = { lasts = 3 } }", "`lasts` and `every` go together"),
            ("shape = { ground = { lasts = 3, every = 4 } }", "it would never act"),
            ("shape = { chain = { targets = 11 } }", "1 to 10 `targets`"),
            ("shape = { chain = { falloff = 101 } }", "at most 100"),
        ],
    );
}

#[test]
fn creatures_are_checked() {
    each_refused(
        CREATURE,
        &[
            ("health = 0", "`health` must be above 0"),
            ("power = -1", "`power` must be from 0"),
            ("power = 10001", "`power` must be from 0"),
            ("attack = 'bolt'", "its `attack` must be instant"),
            ("attack = 'jab'", "have a `cooldown`"),
            ("attack = 'vanish'", "aimed at an enemy"),
            (&many("moves", "{ ability = 'jab', every = 1 }", 33), "at most 32 moves"),
            (&many("passives", "'hidden'", 33), "as many passives"),
            ("phases = [{ name = 'A', below = 100 }]", "from 1 to 99"),
            ("phases = [{ name = 'A', below = 30 }, { name = 'B', below = 60 }]", "under the last"),
            ("phases = [{ name = '', below = 30 }]", "give it a `name`"),
            (
                "moves = [{ ability = 'jab', every = 1, phase = 2 }]",
                "a `phase` that it does not have",
            ),
            ("moves = [{ ability = 'bolt', every = 1 }]", "no pools or runes"),
            ("signature = { ability = 'jab', advice = '' }", "not one of its `moves`"),
        ],
    );
}

#[test]
fn classes_are_checked() {
    refused(&CLASS.replace("bulwark", "bard"), 1, "the classes are fixed");
    each_refused(
        CLASS,
        &[
            ("attack = 'bolt'", "its `attack` must be instant"),
            (&many("abilities", "'jab'", 33), "at most 32 abilities"),
            (&many("passives", "'hidden'", 33), "as many passives"),
            ("abilities = ['bolt']", "nothing to pay for Bolt with"),
            ("abilities = ['rune-cut']", "nothing to pay for Rune Cut with"),
        ],
    );
}

#[test]
fn dungeons_are_checked() {
    let pack = |more: &str| format!("packs = [{{ at = [5, 5], creatures = ['post'], {more} }}]");
    let pillar =
        |at| format!("{{ at = [{}, {}], size = [1, 1] }}", 8 + at % 14 * 4, 8 + at / 14 * 4);
    let forest = format!(
        "rooms = [{{ name = 'Hall', at = [0, 0], size = [70, 70] }}]\npillars = [{}]",
        (0..126).map(pillar).collect::<Vec<_>>().join(", "),
    );
    each_refused(
        DUNGEON,
        &[
            ("level = 0", "`level` must be from 1 to 30"),
            ("rooms = [{ name = '', at = [0, 0], size = [9, 9] }]", "give it a `name`"),
            ("corridors = [{ through = [[1, 1], [5, 5]] }]", "must run straight"),
            ("corridors = [{ through = [[1, 1]] }]", "two points or more"),
            ("corridors = [{ through = [[1, 1], [1, 5]], width = 0 }]", "`width` above 0"),
            (&many("pillars", "{ at = [8, 8], size = [1, 1] }", 199), "at most 200 rooms"),
            (&forest, "at most 500 corners"),
            ("packs = []", "it needs `packs`"),
            ("packs = [{ at = [5, 5], creatures = [] }]", "each with `creatures`"),
            (&many("packs", "{ at = [5, 5], creatures = ['post'] }", 401), "at most 400 creatures"),
            ("entrance = [15, 1]", "its `entrance` is in a wall"),
            ("rooms = []", "its `entrance` is in a wall"),
            (
                "packs = [{ at = [25, 5], creatures = ['post'] }]",
                "pack 1 uses [25, 5], which cannot be reached",
            ),
            (&pack("patrol = [[300, 5]]"), "pack 1 uses [300, 5]"),
            (
                &pack("lurkers = [{ creature = 'lurker', spots = [[15, 5]] }]"),
                "pack 1 uses [15, 5]",
            ),
            (
                &pack("lurkers = [{ creature = 'lurker', spots = [] }]"),
                "a lurker of pack 1 has no `spots`",
            ),
        ],
    );
}

#[test]
fn a_fault_is_told_without_the_names_of_rusts_types() {
    refused(&format!("{ABILITY}shape = 'ground'"), 4, "write this as `{ NAME = { … } }`");
    refused(&format!("{ABILITY}shape = 'burst'"), 4, "write this as `{ NAME = … }`");
    refused(&format!("{ABILITY}rank_bonus = 256"), 4, "a whole number from 0 to 255");
}

#[test]
fn what_would_load_and_then_not_work_is_refused() {
    each_refused(CREATURE, &[("stats = { health = 100 }", "keys of their own")]);
    each_refused(DUNGEON, &[("heroic = { health = 0, power = 1 }", "`health` must be above 0")]);
    let finisher = format!("{CREATURE}moves = [{{ ability = 'x', every = 1 }}]\n");
    refused(&format!("{finisher}{ABILITY}cost = {{ combo = true }}"), 1, "no combo points");
    let boss = format!("{finisher}signature = {{ ability = 'x', advice = '' }}\n{ABILITY}");
    for pack in ["['x', 'x']", "['post'], lurkers = [{ creature = 'x', spots = [[5, 5]] }]"] {
        refused(&(DUNGEON.replace("['post']", pack) + &boss), 1, "pack 1 may have one boss");
    }
}
