//! Content that loads may hold any numbers at all, and a fight on it must still hold together.
//!
//! Tests are built with overflow checks, so an overflow is a panic here.

use std::{cell::Cell, sync::Arc};

use emberwake_combat::{
    Seed,
    content::{CORE, ContentPack, Stat},
    fight::{Aim, EventKind, Seat},
    trial::{Run, Trial},
    view::Prediction,
};
use proptest::{collection::vec, prelude::*};
use terms::{Class, Keyword, LEVEL_CAP};

use crate::{
    invariants::Watched,
    stage::{ME, ability, cast, creature, for_all, kit_member, kit_with, loaded, source, start},
    whims::whims,
};

const TEXT: &str = include_str!("extremes.toml");

/// The most, the least, and a usual value.
const VALUES: [(&str, [&str; 3]); 10] = [
    ("BYTE", ["255", "0", "3"]),
    ("WORD", ["65535", "0", "50"]),
    ("SOME", ["65535", "1", "500"]),
    ("POINTS", ["32767", "-32768", "0"]),
    ("PERCENT", ["100", "0", "10"]),
    ("POWER", ["10000", "0", "100"]),
    ("RATE", ["10000", "0", "5"]),
    ("TIME", ["3600", "0", "1"]),
    ("SPAN", ["3600", "0.001", "1"]),
    ("METRES", ["400", "0", "20"]),
];

/// `choose` gives an index into the values of each word that it is asked about.
fn filled(text: &str, mut choose: impl FnMut(&str) -> usize) -> Arc<ContentPack> {
    let stats: Vec<_> = Stat::ALL.iter().map(|stat| format!("{} = POINTS", stat.key())).collect();
    let amount = "{ power = WORD, per_combo = WORD, health = BYTE, flat = SOME, spread = PERCENT }";
    let mut text =
        text.replace("STATS", &format!("{{ {} }}", stats.join(", "))).replace("AMOUNT", amount);
    // A creature's health and power have keys of their own.
    text = text.replace("TRAITS", &format!("{{ {} }}", stats[2..].join(", ")));
    for (word, values) in VALUES {
        let mut parts = text.split(word);
        let first = parts.next().unwrap_or_default().to_owned();
        text = parts.fold(first, |text, part| text + values[choose(word)] + part);
    }
    loaded(ContentPack::load(&[source(CORE, "extremes.toml", &text)]))
}

fn begin(content: &Arc<ContentPack>) -> Watched {
    let party = [Class::Bulwark, Class::Bulwark, Class::Mossmender];
    let party = party.iter().filter_map(|&class| content.loadout(class, LEVEL_CAP)).collect();
    Watched::new(start(content, "hall", party, 0))
}

#[test]
fn every_number_at_its_most_or_at_its_least_can_be_played() {
    let hurried = |word: &str| usize::from(matches!(word, "TIME" | "SPAN"));
    let vast = TEXT
        .replace(
            "size = [30, 30] }",
            "size = [255, 255] }, { name = 'Far', at = [255, 255], size = [255, 255] }",
        )
        .replace(
            "packs =",
            "corridors = [{ through = [[0, 255], [255, 255]], width = 255 }]\npacks =",
        )
        .replace("[[1, 29]]", "[[400, 400]]");
    for content in [filled(&vast, |_| 0), filled(&vast, |_| 1), filled(&vast, hurried)] {
        for_all(4, whims(3, 0..3, 150..200), |whims| {
            let mut watched = begin(&content);
            watched.play(&whims);
            assert!(watched.count(|event| event.kind == EventKind::Cast) > 0);
        });
    }
}

#[test]
fn any_mixture_of_extremes_can_be_played_and_predicted() {
    let blows = Cell::new(0);
    for_all(40, (vec(0..3usize, 300), whims(3, 0..3, 100..150)), |(choices, whims)| {
        let mut choices = choices.into_iter().cycle();
        let content = filled(TEXT, |_| choices.next().unwrap());
        let mut watched = begin(&content);
        let mut guess = Prediction::from_view(content, &watched.fight.view(Some(ME))).unwrap();
        for whim in &whims {
            _ = guess.submit(whim.intent(&watched.fight));
            watched.play(&[*whim]);
            guess.run_until(watched.fight.now());
        }
        blows.set(blows.get() + watched.count(|event| event.kind == EventKind::Damage));
    });
    assert!(blows.get() > 400, "{blows:?}");
}

#[test]
fn companions_can_play_extremes() {
    // Every class gets the first one's sheet, since a run draws its own party.
    let sheet =
        TEXT.split("\n\n").find_map(|entry| entry.strip_prefix("[classes.bulwark]")).unwrap();
    let others =
        Class::ALL.iter().filter(|class| !matches!(class, Class::Bulwark | Class::Mossmender));
    let text = others
        .fold(TEXT.to_owned(), |text, class| format!("{text}\n[classes.{}]{sheet}", class.key()));
    let casts = Cell::new(0);
    let choices = prop_oneof![1 => Just(vec![0]), 1 => Just(vec![1]), 8 => vec(0..3usize, 500)];
    for_all(30, choices, |choices| {
        let mut choices = choices.into_iter().cycle();
        let content = filled(&text, |_| choices.next().unwrap());
        let trial = Trial::of(content.dungeons.find("hall").unwrap());
        let mut run = Run::start(&content, &trial, Seed::numbered(5, 0)).unwrap();
        for _ in 0..150 {
            run.step();
            let by_members =
                run.fight().events().filter(|event| event.source.is_some_and(|id| id.0 < 5));
            casts.set(
                casts.get() + by_members.filter(|event| event.kind == EventKind::Cast).count(),
            );
        }
    });
    assert!(casts.get() > 30, "{casts:?}");
}

#[test]
fn threat_piled_up_as_fast_as_the_rules_allow_does_not_overflow() {
    let effects = ["{ threat = { power = 65535 } }"; 8].join(", ");
    let again = ["{ trigger = 'goad' }"; 4].join(", ");
    let content = kit_with(&format!(
        "[abilities.goad]\nname = 'Goad'\nrange = 30\noff_global = true\neffects = [{effects}, {again}]"
    ));
    let mut member = kit_member(&content);
    member.stats = member.stats.with(Stat::Power, i32::MAX).with(Stat::Threat, i32::MAX);
    member.abilities = vec![(ability(&content, "goad"), 1)];
    let mut fight = start(&content, "yard", vec![member; 2], 0);
    let post = creature(&fight, "post");
    // The second seat passes the first, but not by enough to turn the post.
    for seat in [[ME; 3_500].as_slice(), &[Seat(1); 3_600]].concat() {
        fight.submit(seat, cast(&fight, "goad", Aim::Actor(post))).unwrap();
        fight.step();
    }
    assert_eq!(fight.actor(post).unwrap().target, Some(ME.into()));
}
