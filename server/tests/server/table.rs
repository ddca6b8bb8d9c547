//! The table's command line, and a table under `kill -9`.

use std::fs;

use serde_json::json;

use crate::{
    program::{Server, emberwake, finish},
    site::at,
};

#[test]
fn the_budget_and_a_dry_run_need_no_realm_and_an_import_stores_its_sheet() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| {
        finish(emberwake(folder.path(), &["--json"]).args(arguments.split(' ')), "")
    };
    assert_eq!(
        run("table budget --levels 3,3,3").json(),
        json!({"low": 450, "moderate": 675, "high": 1_200})
    );
    assert_eq!(
        [run("table budget --levels 3,21").code, run("import character absent.json").code],
        [2, 1]
    );

    let attribs = ["strength", "dexterity", "constitution", "wisdom", "level", "ac", "hp"]
        .map(|name| json!({"name": name, "current": 12, "max": "40"}));
    fs::write(
        folder.path().join("a.json"),
        format!("\u{feff}{}", json!({"name": "Séla", "attribs": attribs})),
    )
    .unwrap();
    let mut report = run("import character a.json --dry-run").json();
    assert!(report["warnings"].take().to_string().contains("The speed is missing, so it is 30."));
    assert_eq!(
        report,
        json!({"name": "Séla", "level": 12, "hit_points_max": 40, "armor_class": 12, "speed": 30, "warnings": null})
    );
    let creature = json!([{"model": "api_v2.creature", "pk": "a", "fields": {"name": "Moth"}}]);
    fs::write(folder.path().join("CREATURE.JSON"), creature.to_string()).unwrap();
    assert_eq!(
        (
            run("import monsters . --dry-run").json()["monsters"].take(),
            folder.path().join("data").exists()
        ),
        (json!(1), false)
    );

    let imports = [0; 2].map(|_| run("import monsters .").json()["warnings"].to_string());
    assert_eq!(imports.map(|it| it.contains("is replaced")), [false, true]);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_answered_order_survives_kill_9() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path(), &["--residents", "0"]);
    let mut admin = server.first_admin().await;
    admin.give(json!({"type": "create_table", "name": "Friday"})).await;
    admin.give(json!({"type": "add_to_table", "table": 1, "sheet": "ash-hound", "count": 3})).await;
    admin
        .give(json!({"type": "act_at_table", "table": 1, "order": {"type": "begin_combat"}}))
        .await;
    let path = format!("/api/v1/page?{}", at("/tables/1"));
    let before = admin.json(&path).await["snapshot"]["restricted"].take();
    drop(server);

    let server = Server::start(folder.path(), &[]);
    admin.url = server.url("");
    assert_eq!(
        (&before["table"]["view"]["round"], &admin.json(&path).await["snapshot"]["restricted"]),
        (&json!(1), &before)
    );
}
