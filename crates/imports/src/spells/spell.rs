//! A spell as a 3.3.5a client's files have it. Field positions are those of AzerothCore's `DBCStructure.h`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use api::Refusal;

use super::dbc::{Dbc, Record};

const SPELL_FIELDS: u64 = 234;
const NAME_CHARACTERS: usize = 60;
const PASSIVE: u32 = 0x40;
const CHANNELLED: u32 = 0x4 | 0x40;
/// The folders that extractors and servers keep them in.
const USUAL_FOLDERS: [&str; 2] = ["dbc", "DBFilesClient"];

pub struct SpellFiles {
    spells: Dbc,
    cast_times: Dbc,
    durations: Dbc,
    radii: Dbc,
    ranges: Dbc,
}

/// Times are in milliseconds.
pub struct Spell {
    pub id: u32,
    pub name: String,
    pub level: u32,
    pub school_mask: u32,
    pub dispel: u32,
    pub is_passive: bool,
    pub is_channelled: bool,
    pub has_global_cooldown: bool,
    pub cast: i64,
    pub cooldown: i64,
    /// Under 0 for one that never ends.
    pub duration: i64,
    /// The least, and the most.
    pub range: [f64; 2],
    pub power_type: i32,
    pub cost: u32,
    pub cost_percent: u32,
    pub needs_item: bool,
    pub stacks: u32,
    pub proc_flags: u32,
    pub proc_chance: u32,
    pub proc_charges: u32,
    pub effects: Vec<Effect>,
    /// Rows that it names and their files lack.
    pub gaps: Vec<String>,
}

pub struct Effect {
    /// From 1.
    pub number: usize,
    pub kind: u32,
    pub aura: u32,
    /// The mean, and how far a roll may be from it.
    pub points: f64,
    pub swing: f64,
    pub per_combo: f64,
    pub targets: [u32; 2],
    pub radius: f64,
    pub period: i64,
    pub chain: u32,
    pub misc: i32,
    pub trigger: u32,
}

fn entry_of(folder: &Path, name: &str) -> Option<PathBuf> {
    let mut entries = fs::read_dir(folder).ok()?.flatten();
    entries.find(|it| it.file_name().eq_ignore_ascii_case(name)).map(|it| it.path())
}

impl SpellFiles {
    pub fn open(folder: &Path) -> Result<Self, Refusal> {
        let refuse = |message: String| Refusal::invalid("folder", message);
        if let Err(error) = fs::read_dir(folder) {
            return Err(refuse(format!("Cannot read the folder {}: {error}.", folder.display())));
        }
        let open = |name: &str, least_fields| {
            let below =
                USUAL_FOLDERS.iter().filter_map(|it| entry_of(&entry_of(folder, it)?, name));
            let path = entry_of(folder, name).into_iter().chain(below).find(|it| it.is_file());
            let path =
                path.ok_or_else(|| refuse(format!("There is no {name} in {}.", folder.display())))?;
            Dbc::open(&path, least_fields).map_err(|cause| refuse(format!("{name}: {cause}.")))
        };
        Ok(Self {
            spells: open("Spell.dbc", SPELL_FIELDS)?,
            cast_times: open("SpellCastTimes.dbc", 2)?,
            durations: open("SpellDuration.dbc", 2)?,
            radii: open("SpellRadius.dbc", 2)?,
            ranges: open("SpellRange.dbc", 5)?,
        })
    }

    pub(super) fn spell(&self, id: u32) -> Option<Spell> {
        fn row<'a>(
            file: &'a Dbc,
            what: &str,
            id: u32,
            gaps: &mut Vec<String>,
        ) -> Option<Record<'a>> {
            let found = file.record(id);
            gaps.extend(
                (found.is_none() && id != 0)
                    .then(|| format!("its {what} is row {id}, which that file lacks")),
            );
            found
        }
        let (it, mut gaps) = (self.spells.record(id)?, Vec::new());
        let mut effects = Vec::new();
        for slot in (0..3).filter(|slot| it.number(71 + slot) != 0) {
            // The value is the base, plus a roll of one die with this many sides.
            let sides = f64::from(it.signed(74 + slot));
            let radius = row(&self.radii, "radius", it.number(92 + slot), &mut gaps);
            effects.push(Effect {
                number: slot + 1,
                kind: it.number(71 + slot),
                aura: it.number(95 + slot),
                points: f64::from(it.signed(80 + slot))
                    + if sides == 0.0 { 0.0 } else { (1.0 + sides) / 2.0 },
                swing: (sides - 1.0).max(0.0) / 2.0,
                per_combo: it.real(119 + slot),
                targets: [it.number(86 + slot), it.number(89 + slot)],
                radius: radius.map_or(0.0, |row| row.real(1)),
                period: it.number(98 + slot).into(),
                chain: it.number(104 + slot),
                misc: it.signed(110 + slot),
                trigger: it.number(116 + slot),
            });
        }
        let time = |row: Record<'_>| i64::from(row.signed(1));
        let range = row(&self.ranges, "range", it.number(46), &mut gaps);
        // A client fills in the name of its own language alone.
        let name =
            (136..152).map(|field| it.text(field, NAME_CHARACTERS)).find(|it| !it.is_empty());
        Some(Spell {
            id,
            name: name.unwrap_or_else(|| format!("Spell {id}")),
            level: it.number(39).max(it.number(38)),
            school_mask: it.number(225),
            dispel: it.number(2),
            is_passive: it.number(4) & PASSIVE != 0,
            is_channelled: it.number(5) & CHANNELLED != 0,
            has_global_cooldown: it.number(206) != 0,
            cast: row(&self.cast_times, "cast time", it.number(28), &mut gaps).map_or(0, time),
            cooldown: it.number(29).max(it.number(30)).into(),
            duration: row(&self.durations, "duration", it.number(40), &mut gaps).map_or(0, time),
            range: range.map_or([0.0; 2], |row| [row.real(1), row.real(3).max(row.real(4))]),
            power_type: it.signed(41),
            cost: it.number(42),
            cost_percent: it.number(204),
            needs_item: it.signed(68) >= 0 && (it.number(69) != 0 || it.number(70) != 0),
            stacks: it.number(49),
            proc_flags: it.number(34),
            proc_chance: it.number(35),
            proc_charges: it.number(36),
            effects,
            gaps,
        })
    }
}
