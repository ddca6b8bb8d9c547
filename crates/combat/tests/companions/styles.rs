use emberwake_combat::{
    Seed,
    companion::{Skill, Style},
    content::{ContentPack, Source, built_in_sources},
    fight::EventKind,
    trial::{Run, Summary, Trial},
};
use rayon::prelude::*;
use terms::{Class, CombatRole};

use crate::yard::*;

fn play(sources: &[Source], style: Style, runs: u64) -> Summary {
    let content = ContentPack::load(sources).unwrap();
    let trial = Trial { style, ..Trial::of(content.dungeons.find("drowned-bell").unwrap()) };
    let play = |run| Run::start(&content, &trial, Seed::numbered(2, run)).unwrap().finish();
    (0..runs).into_par_iter().map(play).collect::<Vec<_>>().into_iter().collect()
}

fn at_skill(dial: u8) -> Style {
    Style { skill: Skill::try_from(dial).unwrap(), ..Style::default() }
}

#[test]
fn the_skill_dial_sets_how_soon_a_companion_answers() {
    for (dial, reaction) in (1..).zip([1_100, 850, 600, 400, 250]) {
        let mut yard = Yard::new(&["chanter"]);
        yard.companions.iter_mut().for_each(|companion| companion.style = at_skill(dial));
        yard.until(|yard| yard.actor(FOE).cast.is_some());

        let took = yard.until(|yard| yard.actor(FOE).cast.is_none());

        assert!((reaction..=reaction + 200).contains(&took), "{took} ms at skill {dial}");
        assert_eq!(yard.events(|event| matches!(event.kind, EventKind::Interrupted(_))).len(), 1);
    }
    assert!(Skill::try_from(0).is_err() && Skill::try_from(6).is_err());
}

#[test]
fn more_skill_means_fewer_deaths() {
    let [poor, ordinary, best] = [1, 3, 5].map(|dial| play(&built_in_sources(), at_skill(dial), 8));
    let deaths = |summary: &Summary| summary.deaths() * 1_000_000 / summary.combat_ticks;
    assert!(deaths(&poor) > deaths(&ordinary) && deaths(&ordinary) > deaths(&best));
    assert!(poor.wins < ordinary.wins && ordinary.wins <= best.wins);
}

#[test]
fn the_bold_rest_less_and_their_healers_attack_more() {
    let [meek, bold] = [0, 100]
        .map(|aggression| play(&built_in_sources(), Style { aggression, ..at_skill(5) }, 6));
    let resting =
        |summary: &Summary| (summary.ticks - summary.combat_ticks) * 1_000 / summary.ticks;
    let healers_damage = |summary: &Summary| -> u64 {
        let is_healer = |(class, _): &(&Class, _)| class.role() == CombatRole::Healer;
        summary.classes.iter().filter(is_healer).map(|(_, tally)| tally.damage).sum()
    };
    assert!(resting(&bold) < resting(&meek), "{} and {}", resting(&bold), resting(&meek));
    assert!(healers_damage(&bold) > 2 * healers_damage(&meek));
}

#[test]
fn with_every_name_changed_they_play_just_the_same() {
    let mut renamed = built_in_sources();
    let content = ContentPack::built_in().unwrap();
    for source in &mut renamed {
        for (id, ability) in content.abilities.iter() {
            let key = content.abilities.id(id).trim_start_matches("core:");
            source.text = source
                .text
                .replace(&format!("name = \"{}\"", ability.name), "name = \"Nameless\"")
                .replace(&format!(".{key}]"), &format!(".x{}]", id.0))
                .replace(&format!("\"{key}\""), &format!("\"x{}\"", id.0));
        }
    }

    let [plain, nameless] =
        [built_in_sources(), renamed].map(|sources| play(&sources, at_skill(3), 2));

    assert_ne!(plain.digest, nameless.digest);
    assert_eq!((plain.ticks, plain.classes), (nameless.ticks, nameless.classes));
}
