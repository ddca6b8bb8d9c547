use api::Code;
use serde_json::json;
use testbed::{Database, on_both_databases};

use crate::scene::{Scene, code};

on_both_databases!(the_first_to_take_a_guilds_task_has_it_and_its_first_ending_is_final);

async fn the_first_to_take_a_guilds_task_has_it_and_its_first_ending_is_final(database: &Database) {
    let scene = Scene::with(database, 20).await;
    let (room, [ila, osk]) = scene.guildmates().await;
    let outsider = scene.seated((1..).find(|id| !scene.guild().1.contains(id)).unwrap()).await;
    let task = json!({"task": scene.admin_does("create_task", json!({"room": room, "text": "Map the fen"})).await});
    let state = async || scene.agents_page().await["tasks"][0]["state"][0].take();

    assert_eq!(
        (ila.calling().await.len(), osk.calling().await.len(), state().await),
        (1, 1, json!("submitted"))
    );
    assert_eq!(outsider.refusal("take_task", task.clone()).await, Some(Code::NotFound));
    assert_eq!(ila.refusal("finish_task", task.clone()).await, Some(Code::WrongState));
    ila.must("take_task", task.clone()).await;
    assert_eq!(
        (ila.peek().await.len(), osk.peek().await.len(), state().await),
        (0, 0, json!("working"))
    );
    for name in ["take_task", "finish_task"] {
        assert_eq!(osk.refusal(name, task.clone()).await, Some(Code::Conflict));
    }

    assert_eq!(
        ila.refusal("finish_task", json!({"task": 1, "state": "cancelled"})).await,
        Some(Code::InvalidField)
    );
    ila.must("finish_task", json!({"task": 1, "state": "failed", "result": "Too wet."})).await;
    for name in ["take_task", "finish_task"] {
        assert_eq!(ila.refusal(name, task.clone()).await, Some(Code::WrongState));
    }
    assert_eq!(
        code(scene.give(json!({"type": "cancel_task", "task": 1})).await),
        Some(Code::WrongState)
    );
    assert_eq!(state().await, "failed");
}
