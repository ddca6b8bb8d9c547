use api::storm::{BossStatus, MovedSpawn, Stage, StormBoss, StormConfig, changes};
use combat::content::{ContentPack, Source, built_in_sources};
use emberwake_storm::Storm;

use crate::{MARL, STORM, shipped};

fn absent(id: impl ToString) -> StormBoss {
    StormBoss { id: id.to_string(), ..StormBoss::default() }
}

fn moved(id: impl ToString, at: [i32; 2]) -> MovedSpawn {
    MovedSpawn { id: id.to_string(), at }
}

fn links(ids: &[&str]) -> Option<Vec<String>> {
    Some(ids.iter().map(|&id| id.to_owned()).collect())
}

#[test]
fn shipped_bosses_are_ready_with_whole_stages_and_a_new_one_needs_testing() {
    let config = shipped();
    assert_eq!((config.bosses.len(), STORM.admit(config.clone()).unwrap()), (12, config.clone()));
    assert!(
        config.bosses.iter().all(|it| it.status == BossStatus::Ready && it.stage.lacks().is_none())
    );

    let cellar = r#"
        [dungeons.cellar]
        name = "Cellar"
        about = ""
        level = 10
        normal = { health = 500, power = 60 }
        heroic = { health = 500, power = 60 }
        entrance = [4, 4]
        rooms = [{ name = "Cellar", at = [0, 0], size = [40, 10] }, { name = "Walled up", at = [0, 20], size = [9, 9] }]
        packs = [{ at = [30, 5], creatures = ["brine"] }]
        [creatures.brine]
        name = "Brine"
        health = 900
        signature = { ability = "strike", advice = "Duck." }
        moves = [{ ability = "strike", every = 3 }]"#;
    let sources =
        [built_in_sources(), vec![Source::read("own", "cellar.toml", cellar.as_bytes()).unwrap()]]
            .concat();
    let storm = Storm::new(ContentPack::load(&sources).unwrap()).unwrap();
    let mut config = storm.completed(config);
    assert_eq!(config.bosses[12], absent("own:brine"));
    config.bosses[12].stage.portal = Some([4, 24]);
    assert_eq!(
        storm.admit(config).unwrap_err().message,
        "Brine: The portal at [4, 24] is not on floor that can be reached."
    );
}

#[test]
fn promoting_a_boss_stores_the_stage_that_it_inherited() {
    let publish = |status| {
        let boss = StormBoss {
            status,
            stage: Stage { facing: Some(10), ..Stage::default() },
            ..absent(" Sexton-Marl")
        };
        let spawns = vec![moved("Drowned-Bell/03", [125, 20])];
        STORM.admit(StormConfig { bosses: vec![boss], spawns, ..StormConfig::default() }).unwrap()
    };
    assert_eq!(publish(BossStatus::NeedsTesting).bosses[0].stage.boss, None);

    let config = publish(BossStatus::Ready);
    let StormBoss { id, stage, .. } = &config.bosses[0];
    assert_eq!(
        (id.as_str(), stage.lacks(), stage.boss, stage.facing),
        (MARL, None, Some([125, 20]), Some(10))
    );
    assert_eq!((config.bosses.len(), config.spawns[0].id.as_str()), (12, "core:drowned-bell/3"));
}

#[test]
fn a_refusal_names_its_field() {
    type Fault = fn(&mut StormConfig);
    let faults: [(Fault, &str); 20] = [
        (|it| it.bosses.extend((0..9_989).map(absent)), "bosses"),
        (|it| it.bosses = (0..9_989).map(absent).collect(), "bosses"),
        (|it| it.spawns.extend((0..10_001).map(|id| moved(id, [0, 0]))), "spawns"),
        (|it| it.bosses.push(absent("é".repeat(257))), "bosses[12].id"),
        (|it| it.bosses.push(absent("SEXTON-MARL")), "bosses[12].id"),
        (
            |it| it.bosses.push(StormBoss { status: BossStatus::Ready, ..absent("own:gone") }),
            "bosses[12].stage.spawn",
        ),
        (|it| it.bosses[1].first_level = 0, "bosses[1].first_level"),
        (|it| it.bosses[0].least_party = 0, "bosses[0].least_party"),
        (|it| (it.bosses[0].least_party, it.bosses[0].most_party) = (3, 2), "bosses[0].most_party"),
        (|it| it.bosses[0].stage.spawn = Some([44, 5]), "bosses[0].stage.spawn"),
        (|it| it.bosses[0].stage.boss = Some([i32::MAX, i32::MIN]), "bosses[0].stage.boss"),
        (|it| it.bosses[0].stage.facing = Some(360), "bosses[0].stage.facing"),
        (|it| it.bosses[0].stage.kills_required = Some(4), "bosses[0].stage.kills_required"),
        (
            |it| {
                it.bosses[0].stage.links =
                    links(&["drowned-bell/1/1", "drowned-bell/1/2", "core:drowned-bell/01/1"])
            },
            "bosses[0].stage.links[2]",
        ),
        (
            |it| {
                it.bosses[0].stage.links =
                    links(&["drowned-bell/1/1", "drowned-bell/5/1", "drowned-bell/1/2"])
            },
            "bosses[0].stage.links[1]",
        ),
        (
            |it| {
                it.bosses[0].stage.links =
                    links(&["last-kiln/1/1", "drowned-bell/1/1", "drowned-bell/1/2"])
            },
            "bosses[0].stage.links[0]",
        ),
        (|it| it.spawns.push(moved("drowned-bell/entrance", [0, 0])), "spawns[0].at"),
        (|it| it.spawns.push(moved("drowned-bell/11", [48, 14])), "spawns[0].id"),
        (|it| it.spawns.push(moved("x".repeat(257), [48, 14])), "spawns[0].id"),
        (
            |it| {
                it.spawns
                    .extend(["drowned-bell/1", "core:drowned-bell/1"].map(|id| moved(id, [48, 14])))
            },
            "spawns[1].id",
        ),
    ];
    for (fault, field) in faults {
        let mut config = shipped();
        fault(&mut config);
        assert_eq!(STORM.admit(config).unwrap_err().field.unwrap(), format!("config.{field}"));
    }

    let mut fullest = shipped();
    fullest.bosses.extend((0..9_987).map(absent).chain([absent("é".repeat(256))]));
    fullest.spawns.extend((0..10_000).map(|id| moved(id, [0, 0])));
    assert_eq!(STORM.admit(fullest).unwrap().bosses.len(), 10_000);
}

#[test]
fn a_diff_has_a_line_for_each_value_that_changed() {
    let mut after = shipped();
    (after.switches.links, after.bosses[0].status, after.bosses[0].stage.spawn) =
        (false, BossStatus::NotReady, None);
    after.bosses[0].stage.links = links(&["core:drowned-bell/1/1"]);
    after.bosses.push(absent("own:brine"));
    after.spawns.push(moved("core:last-kiln/entrance", [80, 9]));

    assert_eq!(
        changes(&shipped(), &after, |id| STORM.name_of(id)),
        [
            "Links: on → off",
            "Sexton Marl, status: ready → not ready",
            "Sexton Marl, spawn: [48, 14] → inherited",
            "Sexton Marl, links: 2/1, 2/2, 2/3 → 1/1",
            "own:brine: added",
            "The Last Kiln, entrance: its own place → [80, 9]",
        ]
    );
}

#[test]
fn a_mistyped_id_of_what_is_shipped_is_refused() {
    for id in ["core:sexton_marl", "pew-crab"] {
        let config = StormConfig { bosses: vec![absent(id)], ..StormConfig::default() };
        assert_eq!(STORM.admit(config).unwrap_err().field.unwrap(), "config.bosses[0].id");
    }
    let spawns = vec![moved("core:drownd-bell/1", [5, 5])];
    let refusal = STORM.admit(StormConfig { spawns, ..StormConfig::default() }).unwrap_err();
    assert_eq!(refusal.field.unwrap(), "config.spawns[0].id");
}

#[test]
fn a_draft_laid_over_a_newer_boss_changes_only_what_it_changed() {
    let drafted = StormBoss { first_level: 4, ..absent("a") };
    let newer = StormBoss { milestone: true, ..absent("a") };
    let both = StormBoss { first_level: 4, ..newer.clone() };
    assert_eq!(newer.changed_as(&absent("a"), &drafted), both);
}
