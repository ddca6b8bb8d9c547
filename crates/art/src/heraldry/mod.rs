//! Residents' crests and guilds' banners.
//!
//! The id chooses shape, division and tinctures; the rim is always the faction's colour and a
//! crest's emblem always its class's, on a field dark enough for every one of them.

mod charges;

use terms::{Class, Faction, GuildId, ResidentId};

use crate::palette::{GROUND, INK, class_colour, faction_colour};
use charges::{GUILD_CHARGES, class_emblem};

const SHIELDS: [&str; 5] = [
    "M5 4h54v30c0 17-12 28-27 35C17 62 5 51 5 34z",
    "M5 4h54v38a27 26 0 0 1-54 0z",
    "M32 3q12 7 27 5c2 30-6 49-27 61C11 57 3 38 5 8q15 2 27-5z",
    "M13 4h38l8 8v37L32 69 5 49V12z",
    "M4 9l8-6q10 6 20 1 10 5 20-1l8 6c-7 13 1 22-1 35-2 14-19 16-27 25C24 60 7 58 5 44 3 31 11 22 4 9z",
];

const CLOTHS: [&str; 4] = [
    "M8 8h32v61L24 57 8 69z",
    "M8 8h32v47L24 70 8 55z",
    "M8 8h32v60l-8-8-8 10-8-10-8 8z",
    "M8 8h32v45a16 16 0 0 1-32 0z",
];

/// The part of a 64 by 72 field that takes the second tincture.
const DIVISIONS: [&str; 11] = [
    "M32 0h32v72H32z",
    "M0 36h64v36H0z",
    "M0 0l64 72H0z",
    "M32 0h32v34H0v38h32z",
    "M0 58l32-32 32 32v14H0z",
    "M0 0l64 68V0L0 68z",
    "M0 14h64v12H0zM0 38h64v12H0zM0 62h64v10H0z",
    "M21 0h22v72H21z",
    "M0 40q8-8 16 0t16 0 16 0 16 0v32H0z",
    "M32 34V0h32zh32v38zv38H0zH0V0z",
    "M32 0l32 35-32 37L0 35z",
];

const DEEP_TINCTURES: [&str; 7] =
    ["#1b2a4d", "#42161f", "#16362a", "#2f1d47", "#1c1f27", "#12353f", "#3a2616"];
const BRIGHT_TINCTURES: [&str; 6] =
    ["#7a2a2e", "#2a4c86", "#285c3e", "#583777", "#74501c", "#454c5a"];

/// A shield in a 64 by 72 view box, legible from 24 pixels.
pub fn crest_svg(resident: ResidentId, class: Class, faction: Faction) -> String {
    standalone(64, &crest(resident, class, faction))
}

pub(crate) fn crest(resident: ResidentId, class: Class, faction: Faction) -> String {
    format!(
        r#"{}<g transform="translate(32 34) scale(1.08)">{}</g>"#,
        field("shield", &SHIELDS, resident.0, faction, 0),
        class_emblem(class).draw(class_colour(class)),
    )
}

/// A class's own emblem on a roundel, in a 64 by 64 view box.
pub fn emblem_svg(class: Class) -> String {
    let colour = class_colour(class);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-32 -32 64 64"><circle r="30.5" fill="{GROUND}" stroke="{colour}" stroke-width="1.6"/><circle r="27" fill="{colour}" opacity=".14"/><g transform="scale(1.12)">{}</g></svg>"#,
        class_emblem(class).draw(colour),
    )
}

/// A hanging banner in a 48 by 72 view box.
pub fn banner_svg(guild: GuildId, faction: Faction) -> String {
    let rim = faction_colour(faction);
    let pole = "M4 8h40M12 8l12-6 12 6";
    let banner = format!(
        r#"{}<path d="{pole}" fill="none" stroke="{rim}" stroke-width="1.4" stroke-linejoin="round"/><path d="M4 8h40" stroke="{GROUND}" stroke-width="5.4" stroke-linecap="round"/><path d="M4 8h40" stroke="{rim}" stroke-width="3.4" stroke-linecap="round"/><g transform="translate(24 33) scale(.76)">{}</g>"#,
        field("cloth", &CLOTHS, guild.0, faction, -8),
        pick(&GUILD_CHARGES, guild.0, 1).draw(INK),
    );
    standalone(48, &banner)
}

fn standalone(width: u8, content: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} 72">{content}</svg>"#)
}

/// The clip's id names its shape, so any number of these can share one document.
fn field(kind: &str, shapes: &[&str], id: u32, faction: Faction, shift: i32) -> String {
    let clip = id as usize % shapes.len();
    let shape = shapes[clip];
    format!(
        r##"<clipPath id="{kind}{clip}"><path d="{shape}"/></clipPath><path d="{shape}" fill="{}"/><g clip-path="url(#{kind}{clip})"><g transform="translate({shift})"><path d="{}" fill="{}"/><path d="M0 0h32v72H0z" fill="#fff" opacity=".05"/></g></g><g fill="none" stroke-linejoin="round"><path d="{shape}" stroke="{GROUND}" stroke-width="4.6"/><path d="{shape}" stroke="{}" stroke-width="2.4"/></g>"##,
        pick(&DEEP_TINCTURES, id, 3),
        pick(&DIVISIONS, id, 4),
        pick(&BRIGHT_TINCTURES, id, 5),
        faction_colour(faction),
    )
}

/// The lists' lengths share no factor, so a crest's field comes round only every 2,310 ids.
fn pick<T>(choices: &[T], id: u32, stride: usize) -> &T {
    &choices[id as usize % choices.len() * stride % choices.len()]
}
