use api::{Code, HostReport};
use serde_json::json;
use testbed::{Database, on_both_databases};

use crate::scene::{DAY, Scene, code};

on_both_databases!(
    retention_is_seven_days_until_set_from_three_to_thirty,
    only_what_is_routine_and_old_is_pruned
);

async fn retention_is_seven_days_until_set_from_three_to_thirty(database: &Database) {
    let scene = Scene::with(database, 0).await;
    assert_eq!(scene.operations().await.admin.unwrap().settings.retention_days, 7);

    for (days, is_taken) in [
        (json!(3), true),
        (json!(30), true),
        (json!(2), false),
        (json!(31), false),
        (json!(-1), false),
        (json!("7"), false),
    ] {
        let answer = scene.give(json!({"type": "set_retention", "days": days})).await;
        assert_eq!(code(answer), (!is_taken).then_some(Code::InvalidField), "{days}");
    }

    let scene = scene.restart(database).await;
    assert_eq!(scene.operations().await.admin.unwrap().settings.retention_days, 30);
}

async fn only_what_is_routine_and_old_is_pruned(database: &Database) {
    let scene = Scene::with(database, 20).await;
    let count = async |rows: &str| {
        database.execute(&format!("SELECT COUNT(*) FROM {rows}")).await[0].parse::<u32>().unwrap()
    };
    let live_a_little = async |key: &str| {
        scene.served.advance(1_800).await.unwrap();
        let note = json!({"type": "adjust_relationship", "resident": 1, "other": 2, "trust": 9, "idempotency_key": key});
        scene.give(note).await.unwrap();
        scene.served.watch().sample(HostReport::default()).await.unwrap();
    };
    live_a_little("old").await;
    let last_old = scene.feed().await[0].id;
    let old = format!("public_feed WHERE notable = 0 AND id <= {last_old}");
    let (routine, notable) = (count(&old).await, "public_feed WHERE notable = 1");
    assert!(routine > 200, "more than one batch");
    scene.pass(7 * DAY - 600).await;
    scene.served.realm().tidy().await.unwrap();
    assert_eq!(count(&old).await, routine);
    live_a_little("new").await;
    scene.pass(1_200).await;
    scene.give(json!({"type": "pause_resident", "resident": 3})).await.unwrap();
    let kept = |table: &str| table.ends_with("records") || ["accounts", "audit"].contains(&table);
    let before = (
        database.dump(kept).await,
        count(notable).await,
        count(&format!("public_feed WHERE id > {last_old}")).await,
    );

    scene.served.realm().tidy().await.unwrap();

    assert_eq!(
        (
            database.dump(kept).await,
            count(notable).await,
            count(&format!("public_feed WHERE id > {last_old}")).await
        ),
        before
    );
    assert!(before.1 > 0 && before.2 > 0);
    assert_eq!(
        [
            count(&old).await,
            count(&format!("staff_feed WHERE notable = 0 AND id <= {last_old}")).await
        ],
        [0, 0]
    );
    for feed in ["public_feed", "staff_feed"] {
        assert_eq!(
            count(&format!("{feed}_cast WHERE entry NOT IN (SELECT id FROM {feed})")).await,
            0
        );
        assert_eq!(
            count(&format!(
                "{feed} WHERE id NOT IN (SELECT entry FROM {feed}_cast) AND kind = 'talk'"
            ))
            .await,
            0
        );
    }
    assert_eq!(database.execute("SELECT idempotency_key FROM command_results").await, ["new"]);
    let steps = async || {
        database.execute("SELECT step FROM public_samples WHERE source = 1 ORDER BY step").await
    };
    assert_eq!(steps().await, ["60", "900", "21600", "21600"]);
    scene.pass(31 * DAY).await;
    scene.served.realm().tidy().await.unwrap();
    assert_eq!(steps().await, [""; 0]);
}
