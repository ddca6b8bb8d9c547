//! How one configuration differs from another, a line for each value.

use std::collections::{BTreeMap, BTreeSet};

use terms::Keyword;

use super::{Metres, Stage, StormBoss, StormConfig, StormSwitches};

const INHERITED: &str = "inherited";

/// `name_of` gives the name of a boss or a spawn for its id.
pub fn changes(
    before: &StormConfig,
    after: &StormConfig,
    name_of: impl Fn(&str) -> String,
) -> Vec<String> {
    let mut lines = Vec::new();
    let states = before.switches.states().into_iter().zip(after.switches.states());
    for (label, (was, is)) in StormSwitches::LABELS.into_iter().zip(states) {
        lines.extend((was != is).then(|| format!("{label}: {} → {}", state(was), state(is))));
    }
    let bosses = [before, after].map(|it| it.bosses.iter().map(|boss| (&*boss.id, boss)).collect());
    for (id, both) in differing(bosses) {
        let [Some(was), Some(is)] = both else {
            lines.push(format!(
                "{}: {}",
                name_of(id),
                if both[0].is_some() { "removed" } else { "added" }
            ));
            continue;
        };
        for ((label, was), (_, is)) in values(was).into_iter().zip(values(is)) {
            lines.extend((was != is).then(|| format!("{}, {label}: {was} → {is}", name_of(id))));
        }
    }
    let spawns =
        [before, after].map(|it| it.spawns.iter().map(|spawn| (&*spawn.id, spawn.at)).collect());
    for (id, both) in differing(spawns) {
        let [was, is] = both.map(|at| at.map_or("its own place".to_owned(), point));
        lines.push(format!("{}: {was} → {is}", name_of(id)));
    }
    lines
}

fn differing<T: Copy + PartialEq>(both: [BTreeMap<&str, T>; 2]) -> Vec<(&str, [Option<T>; 2])> {
    let ids: BTreeSet<_> = both.iter().flat_map(BTreeMap::keys).copied().collect();
    let pairs = ids.into_iter().map(|id| (id, both.each_ref().map(|all| all.get(id).copied())));
    pairs.filter(|(_, [was, is])| was != is).collect()
}

fn state(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

fn point([x, y]: Metres) -> String {
    format!("[{x}, {y}]")
}

fn listed<'a>(words: impl Iterator<Item = &'a str>) -> String {
    Some(Vec::from_iter(words).join(", "))
        .filter(|it| !it.is_empty())
        .unwrap_or_else(|| "none".to_owned())
}

fn values(boss: &StormBoss) -> [(&'static str, String); 11] {
    let StormBoss { id: _, status, modes, milestone, first_level, least_party, most_party, stage } =
        boss;
    let Stage { spawn, facing, boss, portal, links, kills_required } = stage;
    let part = |value: Option<String>| value.unwrap_or_else(|| INHERITED.to_owned());
    // All of a stage's links are in one dungeon.
    let short = |links: &Vec<String>| {
        listed(links.iter().map(|id| id.split_once('/').map_or(&**id, |it| it.1)))
    };
    [
        ("status", status.label().to_lowercase()),
        ("modes", listed(modes.iter().map(|mode| mode.label())).to_lowercase()),
        ("milestone", state(*milestone).to_owned()),
        ("first level", first_level.to_string()),
        ("party", format!("{least_party}–{most_party}")),
        ("spawn", part(spawn.map(point))),
        ("facing", part(facing.map(|degrees| format!("{degrees}°")))),
        ("place", part(boss.map(point))),
        ("portal", part(portal.map(point))),
        ("links", part(links.as_ref().map(short))),
        ("kills required", part(kills_required.map(|kills| kills.to_string()))),
    ]
}
