use std::time::Duration;

use api::Author;
use serde_json::json;
use testbed::{Database, Line, ScriptedModel, on_both_databases};

use crate::{minds::model_is_called, scene::Scene};

on_both_databases!(
    a_provider_that_fails_instantly_for_a_minute_is_called_within_the_budget,
    the_budget_survives_a_restart_and_comes_back_with_time,
    tokens_are_reserved_before_a_call_and_the_rest_given_back,
    whispers_go_first_and_no_more_calls_run_at_once_than_allowed,
);

async fn a_provider_that_fails_instantly_for_a_minute_is_called_within_the_budget(
    database: &Database,
) {
    let scene = Scene::with(database, 20).await;
    // With a large budget, it is the back-off and the breaker that hold the calls down.
    for (allowed, most) in [(3, 3), (10_000, 12)] {
        let model = scene.with_model().await;
        scene.clock.skip(Duration::from_secs(7_200));
        scene.set("set_model_budget", json!({"calls_per_hour": allowed})).await;
        scene
            .set("set_model_routing", json!({"decisions": true, "talk": true, "reflections": true}))
            .await;
        model.always(Line::Fails(500, None));

        for second in 0..60 {
            scene.whisper(&scene.admin, 1, &format!("Try {second}")).await;
            scene.pass(1).await;
        }
        scene.clock.skip(Duration::from_secs(100));
        scene.queue_empties().await;

        let calls = model.calls().len();
        assert!(
            (1..=most).contains(&calls) && scene.usage().await.calls_last_hour as usize == calls,
            "{calls}"
        );
        assert!(
            scene.whispers(&scene.admin, 1).await.iter().all(|it| it.author == Some(Author::Rules))
        );
    }
}

async fn the_budget_survives_a_restart_and_comes_back_with_time(database: &Database) {
    let scene = Scene::with(database, 1).await;
    let model = scene.with_model().await;
    scene.set("set_model_budget", json!({"calls_per_hour": 2})).await;
    model.once(Line::Fails(503, None));
    assert_eq!(scene.ask(&scene.admin, 1, "One, retried").await.author, Some(Author::Model));

    let scene = scene.restart(database).await;
    for (minutes, note) in [
        (0, Some("The hour's calls are used up.")),
        (58, Some("The hour's calls are used up.")),
        (4, None),
    ] {
        scene.clock.skip(Duration::from_secs(60 * minutes));
        assert_eq!(scene.ask(&scene.admin, 1, "More").await.note.as_deref(), note);
    }
    assert_eq!(model.calls().len(), 3);
    assert_eq!(scene.usage().await.charts[0].means.iter().flatten().sum::<u64>(), 3);
}

async fn tokens_are_reserved_before_a_call_and_the_rest_given_back(database: &Database) {
    let scene = Scene::with(database, 1).await;
    let model = scene.with_model().await;
    model.hold(true);
    scene.whisper(&scene.admin, 1, "One").await;
    model_is_called(&model, 1).await;
    let reserved = scene.usage().await.tokens_last_day;
    assert!(reserved > 1_000);
    scene.set("set_model_budget", json!({"tokens_per_day": reserved * 3 / 2})).await;

    assert_eq!(
        scene.ask(&scene.admin, 1, "Two").await.note.unwrap(),
        "The day's tokens are used up."
    );
    model.hold(false);
    scene.queue_empties().await;

    assert_eq!(scene.usage().await.tokens_last_day, ScriptedModel::TOKENS);
    assert_eq!(scene.ask(&scene.admin, 1, "Three").await.author, Some(Author::Model));
}

async fn whispers_go_first_and_no_more_calls_run_at_once_than_allowed(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let (ila, bren) =
        (scene.newcomer("Ila", "resident").await, scene.newcomer("Bren", "resident").await);
    let model = scene.with_model().await;
    scene.set("set_model_budget", json!({"concurrency": 1})).await;
    model.hold(true);
    scene.set("decide_now", json!({"resident": ila})).await;
    model_is_called(&model, 1).await;
    scene.set("decide_now", json!({"resident": bren})).await;
    scene.whisper(&scene.admin, ila, "Me first").await;
    scene.served.advance(600).await.unwrap();
    assert_eq!(
        (model.calls().len(), scene.usage().await.waiting),
        (1, 3),
        "the world goes on meanwhile"
    );

    model.hold(false);
    scene.queue_empties().await;

    let is_whisper =
        Vec::from_iter(model.calls().iter().map(|call| call.body.contains("Me first")));
    assert_eq!(is_whisper, [false, true, false]);
}
