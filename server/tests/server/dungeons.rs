//! `emberwake dungeon`, and the content pack that clients fetch.

use std::{fs, path::Path};

use combat::content::ContentPack;
use serde_json::{Value, json};
use testbed::files::CELLAR;

use crate::{
    program::{Finished, emberwake, finish},
    site::{Site, at, header},
};

fn dungeon(folder: &Path, arguments: &str) -> Finished {
    finish(emberwake(folder, &["dungeon"]).args(arguments.split(' ')), "")
}

fn simulated(arguments: &str) -> Value {
    let folder = tempfile::tempdir().unwrap();
    let report = dungeon(folder.path(), &format!("sim {arguments} --json")).json();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0, "it needs no realm");
    report
}

#[test]
fn every_listed_dungeon_can_be_played_by_its_id() {
    let listed = dungeon(Path::new("."), "list --json").json();

    assert_eq!(listed.as_array().unwrap().len(), 3);
    for entry in listed.as_array().unwrap() {
        let report =
            simulated(&format!("{} --runs 2 --skill 5 --wipes 2", entry["id"].as_str().unwrap()));
        assert_eq!((&report["runs"], &report["wins"]), (&json!(2), &json!(2)), "{report}");
        assert!((2 * 480..=2 * 1_200).contains(&report["simulated_seconds"].as_u64().unwrap()));
        let ids = |bosses: &Value| {
            Vec::from_iter(bosses.as_array().unwrap().iter().map(|boss| boss["id"].clone()))
        };
        assert_eq!(ids(&report["bosses"]), ids(&entry["bosses"]));
    }
}

#[test]
fn a_seed_gives_the_same_report_on_any_number_of_threads() {
    let report = simulated("drowned-bell --runs 5 --seed 7 --threads 1");

    assert_eq!(simulated("Core:Drowned-Bell --runs 5 --seed 7 --threads 3"), report);
    assert_ne!(simulated("drowned-bell --runs 5 --seed 8")["digest"], report["digest"]);
    let classes = report["classes"].as_array().unwrap();
    let total = |key: &str| classes.iter().map(|class| class[key].as_u64().unwrap()).sum::<u64>();
    assert_eq!((total("seats"), json!(total("deaths"))), (25, report["deaths"].clone()));
    assert!(total("damage") > total("healing") && total("healing") > 0);
}

#[test]
fn the_flags_choose_the_party_and_the_fight() {
    let report = simulated(
        "last-kiln --runs 3 --without Healer --with bulwark --boss 2 --difficulty heroic --wipes 1",
    );

    let classes = report["classes"].as_array().unwrap();
    assert!(
        classes.iter().all(|class| class["role"] != "healer" && class["class"] != "barrowguard")
    );
    assert_eq!((&report["wins"], &report["wipes"]), (&json!(0), &json!(6)));
    assert_eq!(
        report["bosses"],
        json!([{"id": "core:master-celadon", "pulls": 6, "kills": 0, "seconds_to_kill": null}])
    );
}

#[test]
fn a_person_gets_tables_and_a_plain_message_for_wrong_usage() {
    let printed = dungeon(Path::new("."), "sim drowned-bell --runs 2 --with mossmender").stdout;
    for words in
        ["The Drowned Bell, normal, skill 3", "of 2 (", "healing/s", "Mossmender", "Sexton Marl"]
    {
        assert!(printed.contains(words), "{printed}");
    }

    for (arguments, message) in [
        ("sim cellar", "They are: core:drowned-bell, "),
        ("sim drowned-bell --runs 0", "1..=100000"),
        ("sim drowned-bell --skill 6", "skill runs from 1 to 5"),
        ("sim drowned-bell --without bard", "tank, healer, damage"),
        ("sim drowned-bell --boss 0", "this dungeon has 4"),
        ("sim drowned-bell --without tank --with bulwark", "no seat left for the Bulwark"),
        ("sim drowned-bell --with mossmender --with mossmender", "no seat left for the Mossmender"),
    ] {
        let finished = dungeon(Path::new("."), arguments);
        assert_eq!((finished.code, finished.stdout.as_str()), (2, ""), "{arguments}");
        assert!(finished.stderr.contains(message), "{}", finished.stderr);
    }
}

#[test]
fn the_manuals_dungeon_can_be_won_however_its_file_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let play = |path: &str| {
        dungeon(folder.path(), &format!("sim salt-cellar --runs 4 --json --content {path}")).json()
    };
    fs::write(folder.path().join("cellar.toml"), CELLAR).unwrap();
    let mine = folder.path().join("mine");
    fs::create_dir(&mine).unwrap();
    fs::write(mine.join("CELLAR.TOML"), format!("\u{feff}{}", CELLAR.replace('\n', "\r\n")))
        .unwrap();
    fs::write(mine.join("._CELLAR.TOML"), [0, 5, 22, 7]).unwrap();

    let report = play("cellar.toml");

    assert_eq!((&report["dungeon"], &report["wins"]), (&json!("own:salt-cellar"), &json!(4)));
    assert_eq!(play("mine"), report);
}

#[test]
fn a_run_that_cannot_end_says_where_it_stuck() {
    let folder = tempfile::tempdir().unwrap();
    let endless = CELLAR.replace(r#"["old-brine"]"#, r#"["rock"]"#)
        + "[creatures.rock]\nname = 'Rock'\nhealth = 65535\nstats = { armour = 90, resistance = 90 }\n";
    fs::write(folder.path().join("cellar.toml"), endless).unwrap();
    let play = |more: &str| {
        dungeon(folder.path(), &format!("sim salt-cellar --runs 1 --content cellar.toml{more}"))
    };

    assert!(play("").stdout.contains("out of time  1 at pack 2"));
    let report = play(" --json").json();
    assert_eq!((&report["timeouts"], &report["simulated_seconds"]), (&json!(1), &json!(45 * 60)));
}

#[test]
fn a_faulty_file_is_refused_with_its_name_line_and_cause() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("bad.toml"),
        "[creatures.rat]\nname = \"Rat\"\nattack = \"nibble\"\n",
    )
    .unwrap();
    fs::create_dir(folder.path().join("empty")).unwrap();

    for (path, message) in [
        ("bad.toml", "bad.toml, line 3: there is no ability called `nibble`"),
        ("empty", "empty: it holds no .toml file"),
        ("absent.toml", "absent.toml: No such file"),
    ] {
        let finished = dungeon(folder.path(), &format!("list --content {path}"));
        assert_eq!(finished.code, 1);
        assert!(finished.stderr.contains(message), "{}", finished.stderr);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_client_fetches_the_pack_by_the_hash_that_the_codex_names() {
    let site = Site::with(0).await;
    let page = site.visitor.json(&format!("/api/v1/page?{}", at("/codex"))).await;
    let hash = page["snapshot"]["page"]["codex"]["contents"]["pack"].as_str().unwrap();

    let response = site.visitor.get(&format!("/packs/{hash}")).await;

    assert!(header(&response, "cache-control").contains("immutable"));
    let pack = ContentPack::from_bytes(hash, &response.bytes().await.unwrap()).unwrap();
    assert!(pack.dungeons.find("last-kiln").is_some());
    assert_eq!(site.visitor.get(&format!("/packs/{}", "0".repeat(64))).await.status(), 404);
}
