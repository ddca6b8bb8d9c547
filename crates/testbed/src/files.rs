//! Files that people bring, made up for tests: a part's content, GLB models, and a game client's spells.

use std::{fs, path::Path};

use serde_json::Value;

pub const CELLAR: &str = include_str!("../../../docs/examples/salt-cellar/content.toml");

pub fn glb(document: &Value, binary_bytes: u32) -> Vec<u8> {
    let mut json = document.to_string().into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');
    let length = json.len() as u32;
    let words = |all: &[u32]| Vec::from_iter(all.iter().flat_map(|word| word.to_le_bytes()));
    let head = [b"glTF", &words(&[2, 28 + length + binary_bytes, length])[..], b"JSON"].concat();
    [head, json, words(&[binary_bytes]), b"BIN\0".to_vec()].concat()
}

/// Each record is its fields that are not 0, by position.
pub fn dbc(fields: usize, records: &[Vec<(usize, u32)>], strings: &[u8]) -> Vec<u8> {
    let header = [records.len(), fields, fields * 4, strings.len()].map(|it| it as u32);
    let record = |given: &Vec<(usize, u32)>| {
        let mut all = vec![0; fields];
        given.iter().for_each(|&(field, value)| all[field] = value);
        all
    };
    let words = header.into_iter().chain(records.iter().flat_map(record));
    [b"WDBC", &Vec::from_iter(words.flat_map(u32::to_le_bytes))[..], strings].concat()
}

pub const HEAL: u32 = 101;
pub const DAMAGE_OVER_TIME: u32 = 102;
/// It triggers the next, which triggers it back.
pub const TRIGGERING: u32 = 103;
pub const TRIGGERED: u32 = 104;
/// Of its effects, only the first can be expressed.
pub const ODD: u32 = 105;
pub const SCRIPTED: u32 = 106;
pub const BURST: u32 = 107;
pub const PASSIVE: u32 = 108;
pub const CHANNELLED: u32 = 109;

/// Spell.dbc and the four files that it refers to. All of it is invented.
pub fn write_spells(folder: &Path) {
    // Each is its type, its least points, its target, and any further fields as the first effect has them.
    type Effect = (u32, u32, u32, Vec<(usize, u32)>);
    let periodic = |aura| vec![(95, aura), (98, 2_000)];
    type Spell = (u32, &'static str, Vec<(usize, u32)>, Vec<Effect>);
    let spells: [Spell; 9] = [
        (HEAL, "Warm Hands", vec![(28, 2), (204, 12), (225, 2)], vec![(10, 27, 21, vec![(74, 7)])]),
        (
            DAMAGE_OVER_TIME,
            "Slow Rot",
            vec![(40, 3), (2, 1), (225, 32)],
            vec![(6, 6, 6, periodic(3))],
        ),
        (
            TRIGGERING,
            "Spark",
            vec![(225, 4)],
            vec![(2, 12, 6, vec![]), (64, 0, 6, vec![(116, TRIGGERED)])],
        ),
        (
            TRIGGERED,
            "Afterspark",
            vec![(225, 4)],
            vec![(2, 3, 6, vec![]), (64, 0, 6, vec![(116, TRIGGERING)])],
        ),
        (
            ODD,
            "Odd Shove",
            vec![(68, 2), (69, 1)],
            vec![(2, 9, 6, vec![]), (5, 0, 6, vec![]), (64, 0, 6, vec![(116, SCRIPTED)])],
        ),
        (SCRIPTED, "Mystery", vec![], vec![(3, 0, 6, vec![])]),
        (
            BURST,
            "Cold Ring",
            vec![(40, 3), (29, 20_000)],
            vec![(6, 0, 22, vec![(89, 15), (92, 5), (95, 26)])],
        ),
        (PASSIVE, "Keen", vec![(4, 0x40)], vec![(6, 5, 1, vec![(95, 79)])]),
        (CHANNELLED, "Drain", vec![(5, 0x4), (40, 3)], vec![(6, 6, 6, periodic(3))]),
    ];
    let (mut strings, mut records) = (vec![0], Vec::new());
    for (id, name, own, effects) in spells {
        let mut fields = vec![
            (0, id),
            (39, 1),
            (46, 4),
            (68, u32::MAX),
            (206, 1_500),
            (136, strings.len() as u32),
        ];
        strings.extend(name.bytes().chain([0]));
        fields.extend(own);
        for (slot, (kind, points, target, more)) in effects.into_iter().enumerate() {
            let first = [(71, kind), (74, 1), (80, points.wrapping_sub(1)), (86, target)];
            fields
                .extend(first.into_iter().chain(more).map(|(field, value)| (field + slot, value)));
        }
        records.push(fields);
    }
    for (name, data) in [
        ("Spell.dbc", dbc(234, &records, &strings)),
        ("SpellCastTimes.dbc", dbc(4, &[vec![(0, 2), (1, 1_500)]], &[0])),
        ("SpellDuration.dbc", dbc(4, &[vec![(0, 3), (1, 8_000)]], &[0])),
        ("SpellRadius.dbc", dbc(4, &[vec![(0, 5), (1, 10_f32.to_bits())]], &[0])),
        (
            "SpellRange.dbc",
            dbc(40, &[vec![(0, 4), (3, 30_f32.to_bits()), (4, 30_f32.to_bits())]], &[0]),
        ),
    ] {
        fs::write(folder.join(name), data).expect("a test's folder can be written");
    }
}
