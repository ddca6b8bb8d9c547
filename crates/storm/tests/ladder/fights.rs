use api::{
    commands::Rehearsal,
    storm::{MovedSpawn, Stage},
};
use combat::{
    Heading, Seed,
    companion::{Companion, Style},
    fight::{Actor, Bearer, EventKind, Fight, Seat, Setup, Side, Staging},
    trial::{ClassTally, Run, Summary},
};
use emberwake_storm::{Level, dungeon_strength};
use terms::{Class, Difficulty, Point};

use crate::{MARL, STORM, shipped};

const SEEDS: u64 = 24;

fn staged(boss: &str, level: u32, stage: Option<Stage>) -> Level {
    STORM
        .rehearse(
            &shipped(),
            boss,
            Rehearsal { level: Some(level), stage, ..Rehearsal::default() },
            Seed([0; 32]),
        )
        .unwrap()
}

fn begin(level: &Level, staging: &Staging) -> Run {
    let classes = [
        Class::Bulwark,
        Class::Lanternkeeper,
        Class::Gloamknife,
        Class::Rimeweaver,
        Class::Wayhunter,
    ];
    let (party, seed) =
        (classes.map(|it| STORM.content().loadout(it, 30).unwrap()).into(), Seed::numbered(5, 0));
    let setup = Setup {
        dungeon: level.dungeon,
        difficulty: Difficulty::Normal,
        party,
        seed,
        first_pack: 0,
    };
    Run::of(
        Fight::staged(STORM.content().clone(), &setup, staging).unwrap(),
        Style::default(),
        seed,
    )
}

fn bears(actor: &Actor, aura: &str) -> bool {
    actor.auras.iter().any(|held| Some(held.aura) == STORM.content().auras.find(aura))
}

/// The time taken, the time in combat, the damage that the party took, and that against the healing it got.
fn figures(level: &Level) -> [u64; 4] {
    let summary = Summary::from_iter(
        (0..SEEDS).map(|seed| STORM.play(level, Seed::numbered(6, seed)).unwrap()),
    );
    let total = |figure: fn(&ClassTally) -> u64| summary.classes.values().map(figure).sum::<u64>();
    let taken = total(|it| it.damage_taken);
    [
        summary.ticks,
        summary.combat_ticks,
        taken,
        1_000 * taken / total(|it| it.healing + it.overheal),
    ]
}

/// By how many percent the figure that rose most did.
fn rise(before: [u64; 4], after: [u64; 4]) -> i64 {
    (0..4).map(|index| (100 * after[index] / before[index]) as i64 - 100).max().unwrap()
}

#[test]
fn every_affix_and_the_crown_make_a_fight_measurably_longer_or_more_painful() {
    let plain = staged(MARL, 2, None);
    let before = figures(&plain);
    let rises = STORM.affixes().chain([(Bearer::Boss, "storm-crowned".to_owned())]).map(|affix| {
        let mut level = plain.clone();
        level.staging.arena.as_mut().unwrap().auras.push(affix.clone());
        (affix.1, rise(before, figures(&level)))
    });
    let rises = Vec::from_iter(rises);
    let mut idle = plain.clone();
    idle.staging.entrance.as_mut().unwrap().x += 100;
    assert!(rise(before, figures(&idle)) < 5, "chance alone moves nothing that far");
    assert!(rises.len() > 8 && rises.iter().all(|(_, percent)| *percent >= 5), "{rises:?}");
}

#[test]
fn a_boss_that_is_fought_while_linked_is_far_harder() {
    let beside_the_boss = |kills| {
        // The linked are far behind the boss, which a party that starts here wakes at once.
        let links = Some(vec!["drowned-bell/9/1".to_owned()]);
        figures(&staged(
            MARL,
            1,
            Some(Stage {
                spawn: Some([114, 18]),
                links,
                kills_required: Some(kills),
                ..Stage::default()
            }),
        ))
    };
    let percent = rise(beside_the_boss(0), beside_the_boss(1));
    assert!(percent >= 50, "{percent}");
}

#[test]
fn a_stage_places_everyone_and_two_kills_of_three_free_the_boss_whose_fall_opens_the_portal() {
    let links = Some(["1/1", "1/3", "9/2"].map(|it| format!("drowned-bell/{it}")).into());
    let stage = Stage {
        spawn: Some([10, 12]),
        facing: Some(180),
        boss: Some([124, 20]),
        portal: Some([104, 6]),
        links,
        kills_required: Some(2),
    };
    let level = staged(MARL, 1, Some(stage));
    let mut run = begin(&level, &level.staging);
    let enemies = |run: &Run| {
        Vec::from_iter(
            run.fight().actors().filter(|it| it.side == Side::Enemy && it.is_alive()).cloned(),
        )
    };
    let boss = |run: &Run| enemies(run).into_iter().find(Actor::is_boss).unwrap();
    let tank = run.fight().member(Seat(0)).unwrap();
    assert_eq!(
        (tank.position, tank.facing, boss(&run).position),
        ([1_000, 1_200].into(), Heading::SOUTH, [12_400, 2_000].into())
    );
    assert_eq!(
        (enemies(&run).len(), enemies(&run).iter().filter(|it| bears(it, "storm-linked")).count()),
        (4, 3)
    );

    for (wanted, is_fed) in [(2, true), (1, true), (0, false)] {
        while run.fight().progress().kills_wanted > wanted {
            run.step();
        }
        assert_eq!(bears(&boss(&run), "storm-fed"), is_fed);
    }
    assert!(
        enemies(&run).iter().all(|it| !bears(it, "storm-linked"))
            && run.fight().progress().portal.is_none()
    );
    while !run.is_over() {
        run.step();
    }
    assert_eq!(
        (run.fight().progress().portal, enemies(&run).len()),
        (Some([10_400, 600].into()), 0)
    );
    (0..200).for_each(|_| run.step());
    assert!(run.fight().is_in_portal(Seat(0)) && !run.fight().progress().in_combat);
}

#[test]
fn companions_can_win_every_shipped_stage_and_a_milestone_calls_heralds() {
    for boss in shipped().bosses {
        let report = STORM.trial(&staged(&boss.id, 1, None), 3).unwrap();
        assert!(
            report.wins >= 2 && report.seconds.is_some_and(|it| it > 30),
            "{}: {report:?}",
            boss.id
        );
    }
    let hopeless = STORM.trial(&staged(MARL, 10_000, None), 2).unwrap();
    assert!(
        hopeless.wins == 0 && hopeless.deaths.iter().map(|it| it.count).sum::<u32>() >= 10,
        "{hopeless:?}"
    );

    let milestone = staged(MARL, 5, None);
    let (mut run, herald) =
        (begin(&milestone, &milestone.staging), STORM.content().creatures.find("storm-herald"));
    let is_herald = |fight: &Fight| {
        fight.events().any(|it| {
            it.kind == EventKind::Summoned
                && it.target.and_then(|id| fight.actor(id)?.creature()) == herald
        })
    };
    while !is_herald(run.fight()) {
        assert!(!run.is_over());
        run.step();
    }
}

#[test]
fn an_ordinary_dungeon_is_played_with_its_spawns_moved_and_at_its_partys_level() {
    let level = staged(MARL, 1, None);
    let moved = |id: &str, at| MovedSpawn { id: format!("core:drowned-bell/{id}"), at };
    let staging = Staging {
        strength: dungeon_strength(&STORM.content().dungeons[level.dungeon], 30),
        ..STORM.staging_of(
            &[moved("entrance", [5, 9]), moved("1", [60, 14]), moved("2", [0, 0])],
            level.dungeon,
        )
    };
    let (run, usual) = (begin(&level, &staging), begin(&level, &Staging::default()));
    let places =
        |run: &Run| [0, 5, 8].map(|index| run.fight().actors().nth(index).unwrap().position);
    let health = |run: &Run| run.fight().actors().nth(5).unwrap().health;

    assert_eq!(
        places(&run),
        [[500, 900], [6_000, 1_400], [8_000, 1_400]].map(Point::from),
        "the last was moved into a wall"
    );
    assert_eq!(health(&run) * 10 / health(&usual), 26);
}

#[test]
fn a_boss_chases_whoever_stands_far_off_so_that_a_lost_fight_is_a_wipe() {
    let stage = Stage { links: Some(Vec::new()), kills_required: Some(0), ..Stage::default() };
    let (level, seed) = (staged(MARL, 400, Some(stage)), Seed::numbered(5, 0));
    let party =
        [Class::Bulwark, Class::Wayhunter].map(|it| STORM.content().loadout(it, 30).unwrap());
    let (dungeon, difficulty) = (level.dungeon, Difficulty::Normal);
    let setup = Setup { dungeon, difficulty, party: party.into(), seed, first_pack: 0 };
    let mut fight = Fight::staged(STORM.content().clone(), &setup, &level.staging).unwrap();
    let mut tank = Companion::new(Seat(0), Style::default(), 0);
    for _ in 0..4_000 {
        tank.play(&mut fight, &mut Vec::new());
        fight.step();
    }
    assert!(fight.progress().wipes > 0);
}
