use api::{Caller, Code, Listener, Via};
use serde_json::json;
use testbed::{Database, on_both_databases};

use super::Agent;
use crate::scene::{Scene, code, open};

on_both_databases!(
    a_seat_has_one_holder_who_keeps_it_until_leaving_or_a_takeover,
    a_stopped_or_replaced_agents_next_call_fails_and_so_does_its_wait,
    a_token_reaches_only_its_seat_and_its_scope,
    a_seat_taken_for_a_room_ends_with_it_and_one_for_the_retired_too,
    resuming_lists_what_is_open_also_after_a_restart,
);

const MINUTE: u64 = 60;

async fn a_seat_has_one_holder_who_keeps_it_until_leaving_or_a_takeover(database: &Database) {
    let scene = Scene::with(database, 2).await;
    let (first, second) = (scene.seated(1).await, scene.agent(1, json!({})).await);
    let displace = async |agent: &Agent, takeover| {
        agent.refusal("take_seat", json!({"takeover": takeover})).await
    };
    let state = async || scene.agents_page().await["agents"][1]["state"][0].take();

    assert_eq!(second.refusal("look", json!({})).await, Some(Code::WrongState));
    scene.pass(59 * MINUTE).await;
    assert_eq!(displace(&second, true).await, Some(Code::Conflict));
    scene.pass(MINUTE).await;
    assert_eq!(
        (state().await, displace(&second, false).await),
        (json!("gone"), Some(Code::Conflict))
    );
    first.does("look").await;
    assert_eq!(
        (state().await, displace(&second, true).await),
        (json!("active"), Some(Code::Conflict))
    );

    first.does("pause_seat").await;
    assert_eq!(first.refusal("look", json!({})).await, Some(Code::WrongState));
    assert_eq!(
        (displace(&second, false).await, displace(&second, true).await),
        (Some(Code::Conflict), None)
    );
    assert_eq!(first.refusal("resume_seat", json!({})).await, Some(Code::WrongState));
    assert_eq!(first.refusal("leave_seat", json!({})).await, Some(Code::WrongState));
    second.does("leave_seat").await;
    assert_eq!(displace(&first, false).await, None);
}

async fn a_stopped_or_replaced_agents_next_call_fails_and_so_does_its_wait(database: &Database) {
    let scene = Scene::with(database, 2).await;
    let (first, second) = (scene.seated(1).await, scene.agent(1, json!({})).await);

    // As by the command line, whose process rings no bell in the server's.
    let waiting = scene.start_waiting(&first).await;
    let stop = json!({"type": "stop_agent", "agent": first.id}).to_string();
    open(database, &scene.clock).await.give_from_console(stop.as_bytes()).await.unwrap();
    assert_eq!(code(waiting.await.unwrap()), Some(Code::Forbidden));
    first.does("leave_seat").await;
    for name in ["take_seat", "resume_seat", "look", "ping"] {
        assert_eq!(first.refusal(name, json!({})).await, Some(Code::Forbidden), "{name}");
    }

    scene.admin_does("start_agent", json!({"agent": first.id})).await;
    first.does("take_seat").await;
    let waiting = scene.start_waiting(&first).await;
    scene.pass(61 * MINUTE).await;
    // Its wait may have renewed the lease on being woken.
    while second.call("take_seat", json!({"takeover": true})).await.is_err() {
        scene.clock.skip(std::time::Duration::from_secs(61 * MINUTE));
    }
    assert_eq!(code(waiting.await.unwrap()), Some(Code::WrongState));
    assert_eq!(first.refusal("inbox", json!({})).await, Some(Code::WrongState));

    let waiting = scene.start_waiting(&second).await;
    scene.admin_does("remove_agent", json!({"agent": second.id})).await;
    assert_eq!(code(waiting.await.unwrap()), Some(Code::Unauthenticated));
}

async fn a_token_reaches_only_its_seat_and_its_scope(database: &Database) {
    let scene = Scene::with(database, 2).await;
    let agent = scene.agent(1, json!({"scope": []})).await;
    agent.does("take_seat").await;
    scene
        .admin_does(
            "add_memory",
            json!({"resident": 1, "text": "Only staff know", "importance": 10}),
        )
        .await;

    let seen = agent.does("look").await;
    assert_eq!(
        (&seen["seat"]["scope"], &seen["sight"]["world"]["you"]["name"]),
        (&json!(["look"]), &json!(agent.name))
    );
    assert!(
        seen["sight"]["world"]["memories"][0].is_string()
            && !seen.to_string().contains("Only staff")
    );
    for (name, fields) in [
        ("send", json!({"text": "Hi", "room": "guild"})),
        ("act", json!({"action": "rest"})),
        ("act", json!({"action": "leave_party"})),
        ("act", json!({"action": "table", "table": 1, "order": {}})),
        ("look", json!({"table": 1})),
        ("take_task", json!({"task": 1})),
        ("whisper", json!({"resident": 2, "text": "Hi"})),
        ("create_token", json!({})),
    ] {
        assert_eq!(agent.refusal(name, fields).await, Some(Code::Forbidden), "{name}");
    }
    assert_eq!(code(scene.order(&scene.admin, "look").await), Some(Code::Forbidden));
    assert_eq!(code(scene.backend.identify(&agent).await), Some(Code::Unauthenticated));
    for elsewhere in [
        Caller { listener: Listener::Play, ..(*agent).clone() },
        Caller { via: Via::Page, ..(*agent).clone() },
    ] {
        assert_eq!(code(scene.order(&elsewhere, "look").await), Some(Code::Unauthenticated));
    }
    assert!(
        !format!("{:?}", database.dump(|_| true).await)
            .contains(agent.token.as_ref().unwrap().expose())
    );
}

async fn a_seat_taken_for_a_room_ends_with_it_and_one_for_the_retired_too(database: &Database) {
    let scene = Scene::with(database, 2).await;
    let (agent, host) = scene.in_a_party().await;
    let room = agent.must("take_seat", json!({"room": "party"})).await["seat"]["room"].take();
    let task = scene.admin_does("create_task", json!({"room": room, "text": "Scout"})).await;
    agent.must("send", json!({"room": room, "text": "Of the old party"})).await;

    agent.must("act", json!({"action": "leave_party"})).await;
    scene.pass(1).await;
    assert_eq!(agent.refusal("look", json!({})).await, Some(Code::WrongState));
    assert_eq!(agent.does("take_seat").await["seat"]["unread"], 0);
    assert_eq!(scene.agents_page().await["tasks"][0]["state"][0], "cancelled");
    for (name, fields) in [
        ("look", json!({"room": room})),
        ("take_task", json!({"task": task})),
        ("send", json!({"room": room, "text": "Hi"})),
    ] {
        assert_eq!(agent.refusal(name, fields).await, Some(Code::NotFound), "{name}");
    }

    let other = scene.seated(host).await;
    let waiting = scene.start_waiting(&other).await;
    scene.admin_does("retire_resident", json!({"resident": host})).await;
    scene.pass(1).await;
    assert_eq!(code(waiting.await.unwrap()), Some(Code::WrongState));
    assert_eq!(scene.agents_page().await["agents"][0]["state"][1], "Not seated");
}

async fn resuming_lists_what_is_open_also_after_a_restart(database: &Database) {
    let scene = Scene::with(database, 2).await;
    let agent = scene.seated(1).await;
    agent.does("pause_seat").await;
    scene.tell(&agent, "Are you there?").await;
    scene.admin_does("create_task", json!({"agent": agent.id, "text": "Count the eels"})).await;

    let scene = scene.restart(database).await;
    let seat = json!(scene.order(&agent, "resume_seat").await.unwrap().seat);

    assert_eq!(
        (&seat["state"], &seat["unread"], &seat["tasks"][0]["text"]),
        (&json!("active"), &json!(2), &json!("Count the eels"))
    );
}
