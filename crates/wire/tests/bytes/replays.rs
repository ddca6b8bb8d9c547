use combat::{content::ContentPack, fight::Identity, view::Figure};
use emberwake_wire::{
    fight::{Decoder, Picture, is_whole},
    replay::{self, Legend, Replay},
};

use crate::stage::*;

/// Each line is a part in hex. Neither it nor what is seen in it must ever be written again.
pub fn format_1() -> Vec<u8> {
    replay::file(&Vec::from_iter(include_str!("format-1.txt").lines().map(from_hex)))
}

fn describe_figure(figure: &Figure, content: &ContentPack) -> String {
    let name = match figure.identity {
        Identity::Member(class) => format!("{class:?}"),
        Identity::Creature(kind) => content.creatures[kind].name.clone(),
    };
    let Figure { position, facing, health, most_health, side, phase, is_engaged, .. } = figure;
    let mut line = format!("{name} ({side:?}, phase {phase}, engaged {is_engaged})");
    line += &format!(" at {} {} facing {}", position.x, position.y, facing.0);
    line += &format!(", {health}/{most_health}, on {:?}", figure.target.map(|id| id.0));
    for pool in &figure.pools {
        let name = &content.pools[pool.reservoir.pool].name;
        line += &format!(", {name} {}/{}", pool.held.0, pool.reservoir.size);
    }
    if let Some(cast) = figure.cast {
        let name = &content.abilities[cast.ability].name;
        line += &format!(", casts {name} {}..{}", cast.started.0, cast.ends.0);
    }
    for held in &figure.auras {
        let name = &content.auras[held.aura].name;
        line += &format!(", {name} x{} {}..{}", held.stacks, held.gained.0, held.ends.0);
    }
    line
}

fn describe_picture(Picture { view, party }: &Picture, content: &ContentPack) -> Vec<String> {
    let (dungeon, size) = (&content.dungeons[view.dungeon].name, content.map(view.dungeon).size());
    let mut lines = vec![format!("{dungeon} {size:?} {:?}, tick {}", view.difficulty, view.tick.0)];
    let marks = party.marks.map(|bearer| bearer.map(|id| id.0));
    lines.push(format!("{:?}, skill {}, marks {marks:?}", party.command, party.skill));
    let seats = party.seats.iter().map(|it| (it.tenure, it.is_ai, it.cloak, it.vote));
    lines.push(format!("{:?}", Vec::from_iter(seats)));
    let standing = view.figures.iter().filter(|figure| figure.health > 0);
    lines.extend(standing.map(|figure| describe_figure(figure, content)));
    for patch in &view.patches {
        let (name, centre) = (&content.abilities[patch.ability].name, patch.centre);
        lines.push(format!("{name} at {} {} until {}", centre.x, centre.y, patch.ends.0));
    }
    lines
}

/// Every event, and then the last picture.
fn describe(file: &[u8]) -> String {
    let Replay { legend, bodies } = Replay::read(file).unwrap();
    assert_eq!(bodies.iter().filter(|body| is_whole(body)).count(), 2);
    let (content, mut decoder, mut lines) = (legend.into_content(), Decoder::default(), Vec::new());
    for event in bodies.iter().flat_map(|body| decoder.decode(body).unwrap()) {
        let name = event.ability.map_or("-", |id| &content.abilities[id].name);
        let who = [event.source, event.target].map(|id| id.map_or(-1, |id| i64::from(id.0)));
        let amounts = [event.raw, event.effective, event.overheal, event.absorbed];
        lines.push(format!("{} {:?} {name} {who:?} {amounts:?}", event.tick.0, event.kind));
    }
    lines.extend(describe_picture(decoder.picture().unwrap(), &content));
    lines.join("\n") + "\n"
}

#[test]
fn a_replay_in_format_1_plays_with_no_rules_or_content() {
    assert_eq!(describe(&format_1()), include_str!("format-1-seen.txt"));
}

#[test]
fn a_replay_file_keeps_its_bytes_and_one_of_a_later_format_or_with_no_legend_is_refused() {
    let bodies = replay::bodies_part(vec![vec![7, 8]]);
    let no_legend = replay::file(std::slice::from_ref(&bodies));
    assert_eq!(no_legend, b"EMBERWAKE REPLAY\x01\x01\x06\x01\x01\x01\x02\x07\x08");
    assert!(Replay::read(&no_legend).is_err());

    let legend = replay::legend_part(&Replay::read(&format_1()).unwrap().legend);
    let mut parts = [legend, bodies];
    let mut later = replay::file(&parts);
    assert_eq!(Replay::read(&later).unwrap().bodies, [[7, 8]]);
    (later[16], parts[1][0]) = (2, 2);
    assert!(Replay::read(&later).is_err() && Replay::read(&replay::file(&parts)).is_err());
}

#[test]
fn a_legend_gives_back_the_looks_and_the_floor_of_every_dungeon() {
    for (id, _) in BUILT_IN.dungeons.iter() {
        let legend = Legend::of(&BUILT_IN, id);
        let shown = legend.clone().into_content();
        assert_eq!(Legend::of(&shown, id), legend);
        assert_eq!(shown.dungeons.find(BUILT_IN.dungeons.id(id)), Some(id));
        let [width, depth] = BUILT_IN.map(id).size();
        for tile in 0..width * depth {
            let point = terms::Point { x: tile % width * 100, y: tile / width * 100 };
            assert_eq!(shown.map(id).is_floor(point), BUILT_IN.map(id).is_floor(point));
        }
    }
}
