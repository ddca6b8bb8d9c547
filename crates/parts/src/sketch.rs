//! A picture for a part that brings none: a dungeon's floor, or a recipe's traits. It quotes no text of the part's.

use combat::content::{Area, Corridor, Kind, Room};
use serde::{Deserialize, de::IntoDeserializer};
use terms::Traits;

use crate::Texts;

const NIGHT: &str = "#10151f";
const STONE: &str = "#39465c";
const EMBER: &str = "#f08a3c";
const PALE: &str = "#d9d2c2";

#[derive(Deserialize)]
struct Floor {
    entrance: [f32; 2],
    rooms: Vec<Room>,
    #[serde(default)]
    corridors: Vec<Corridor>,
    #[serde(default)]
    pillars: Vec<Area>,
    packs: Vec<Pack>,
}

#[derive(Deserialize)]
struct Pack {
    at: [f32; 2],
    creatures: Vec<String>,
}

pub fn of(texts: &Texts) -> Option<String> {
    let entries = texts.entries().ok()?;
    let Some((_, dungeon)) = entries.of(Kind::Dungeon).next() else {
        return texts.recipe.as_ref().map(|recipe| traits(recipe.traits));
    };
    let is_boss = |id: &String| {
        entries.of(Kind::Creature).any(|(key, it)| key == id && it.contains_key("signature"))
    };
    Some(floor(&Floor::deserialize(dungeon.clone().into_deserializer()).ok()?, is_boss))
}

/// Sixteen by nine, around a drawing of that size.
fn framed([width, height]: [f32; 2], drawing: &str) -> String {
    let across = (width * 1.15).max(height * 1.2 * 16.0 / 9.0).max(16.0).round();
    let down = (across * 9.0 / 16.0).round();
    let (left, top) = ((width - across) / 2.0, (height - down) / 2.0);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {across} {down}"><rect x="{left}" y="{top}" width="{across}" height="{down}" fill="{NIGHT}"/>{drawing}</svg>"#
    )
}

fn floor(floor: &Floor, is_boss: impl Fn(&String) -> bool) -> String {
    let legs = floor.corridors.iter().flat_map(Corridor::legs);
    let areas = Vec::from_iter(floor.rooms.iter().map(Room::area).chain(legs));
    let extent = |axis: usize| {
        areas.iter().map(|it| f32::from(it.at[axis]) + f32::from(it.size[axis])).fold(0.0, f32::max)
    };
    let block = |fill| {
        move |&Area { at: [x, y], size: [width, height] }: &Area| {
            format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"/>"#)
        }
    };
    let pack = |Pack { at: [x, y], creatures }: &Pack| {
        let (radius, fill) =
            if creatures.iter().any(&is_boss) { (3.5, EMBER) } else { (1.5, PALE) };
        format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>"#)
    };
    let [x, y] = floor.entrance;
    let shapes = (areas.iter().map(block(STONE)))
        .chain(floor.pillars.iter().map(block(NIGHT)))
        .chain(floor.packs.iter().map(pack))
        .chain([format!(r#"<circle cx="{x}" cy="{y}" r="2.2" fill="none" stroke="{PALE}"/>"#)]);
    framed([extent(0), extent(1)], &String::from_iter(shapes))
}

fn traits(Traits { sociability, aggression, curiosity, economy }: Traits) -> String {
    let all = [
        ("Sociability", sociability, "#e89ac0"),
        ("Aggression", aggression, "#ef7d7d"),
        ("Curiosity", curiosity, "#4fc4b4"),
        ("Economy", economy, "#d2a66c"),
    ];
    let bar = |(row, (label, value, fill)): (u8, (&str, u8, &str))| {
        let (y, value) = (row * 18 + 4, value.min(100));
        format!(
            r#"<text y="{}" font-family="sans-serif" font-size="7" fill="{PALE}">{label}</text><rect x="44" y="{y}" width="100" height="5" rx="2.5" fill="{STONE}"/><rect x="44" y="{y}" width="{value}" height="5" rx="2.5" fill="{fill}"/>"#,
            y + 5
        )
    };
    framed([144.0, 67.0], &String::from_iter((0..).zip(all).map(bar)))
}
