use std::collections::BTreeMap;

use api::{Author, Purpose, views::MemorySource};
use serde_json::json;
use testbed::{Database, on_both_databases};

use crate::{players::CROWD, scene::Scene};

on_both_databases!(
    left_alone_residents_decide_talk_and_reflect_through_a_model_on_public_memories,
    residents_near_a_player_think_most_and_leave_a_quarter_of_the_budget,
);

/// One thought's worth of wall time, and a minute of the realm's.
async fn think(scene: &Scene) {
    scene.clock.skip(std::time::Duration::from_secs(41));
    scene.served.advance(60).await.unwrap();
    scene.queue_empties().await;
}

async fn left_alone_residents_decide_talk_and_reflect_through_a_model_on_public_memories(
    database: &Database,
) {
    let scene = Scene::with(database, CROWD).await;
    let ([ada], model) = (scene.players(["Hush-Hero"]).await, scene.with_model().await);
    for resident in 1..=CROWD as u64 {
        scene
            .set("add_memory", json!({"resident": resident, "text": "HUSH", "importance": 10}))
            .await;
        scene.whisper(if resident < 10 { &ada } else { &scene.admin }, resident, "HUSH").await;
    }
    scene.queue_empties().await;
    let whispered = model.calls().len();
    scene
        .set("set_model_routing", json!({"decisions": true, "talk": true, "reflections": true}))
        .await;
    scene.set("set_model_budget", json!({"calls_per_hour": 1_000})).await;

    let mut seen = [false; 3];
    for _ in 0..120 {
        think(&scene).await;
        let everyone = Vec::from_iter(scene.everyone().await.into_iter().filter_map(|it| it.staff));
        let mut memories = everyone.iter().flat_map(|it| &it.memories);
        seen[0] |= everyone
            .iter()
            .any(|it| it.decision.as_ref().is_some_and(|it| it.author == Author::Model));
        seen[1] |= memories.any(|it| {
            it.source == MemorySource::Reflection
                && it.text.to_string() == "Scripted words."
                && it.cites.len() == 1
        });
        seen[2] |= scene.feed().await.iter().any(|it| {
            it.voiced
                && !it.staff_only
                && it.talk.len() == 2
                && it.talk[1].words.to_string() == "Scripted words."
        });
        if seen == [true; 3] {
            break;
        }
    }

    assert_eq!(seen, [true; 3]);
    assert!(
        model.calls()[whispered..].iter().all(|call| !call.body.to_uppercase().contains("HUSH"))
    );
}

async fn residents_near_a_player_think_most_and_leave_a_quarter_of_the_budget(database: &Database) {
    let scene = Scene::with(database, CROWD).await;
    let ila = scene.newcomer("Ila", "resident").await;
    let model = scene.with_model().await;
    scene.set("set_population", json!({"foreground_cap": 1})).await;
    scene.set("set_model_routing", json!({"reflections": true, "decisions": true})).await;

    for round in 0..16 {
        if round % 4 == 0 {
            scene.ask(&scene.admin, ila, "Hi").await;
        }
        scene.served.advance(120).await.unwrap();
        think(&scene).await;
    }
    let mut thoughts = BTreeMap::<u64, u32>::new();
    for call in scene.prompts().await.into_iter().filter(|call| call.purpose != Purpose::Whisper) {
        *thoughts.entry(call.resident.unwrap().id.0.into()).or_default() += 1;
    }
    let own = thoughts.remove(&ila).unwrap();
    assert!(
        own > 1 && thoughts.len() > 5 && thoughts.values().all(|others| *others < own),
        "{own} {thoughts:?}"
    );

    let spent = model.calls().len();
    scene.set("set_model_budget", json!({"calls_per_hour": spent + 2})).await;
    for _ in 0..10 {
        think(&scene).await;
    }
    assert_eq!(model.calls().len(), spent);
    assert_eq!(scene.ask(&scene.admin, ila, "And me?").await.author, Some(Author::Model));
}
