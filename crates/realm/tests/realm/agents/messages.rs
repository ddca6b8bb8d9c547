use api::{Author, Code};
use serde_json::json;
use terms::{ProposalState, ResidentId};
use testbed::{Database, on_both_databases};

use super::texts;
use crate::scene::Scene;

on_both_databases!(
    a_whisper_wakes_the_agent_whose_answer_is_labelled_remembered_and_erasable,
    the_rules_answer_for_an_agent_that_is_not_active,
    two_agents_that_always_answer_each_other_fall_silent_at_the_hop_limit,
    a_broadcast_wakes_nobody_and_a_room_marks_nothing_read_before_its_quorum,
    an_inbox_gives_twenty_at_a_time_and_holds_two_hundred,
    a_wait_answers_a_ping_and_goes_on_waiting,
    old_messages_are_pruned_unless_they_are_still_held,
    a_message_past_the_hop_limit_says_so_and_mutes_nobody,
    a_new_holder_hears_of_the_free_tasks_of_its_rooms,
);

async fn a_whisper_wakes_the_agent_whose_answer_is_labelled_remembered_and_erasable(
    database: &Database,
) {
    let scene = Scene::with(database, 2).await;
    let (agent, other, [ada]) =
        (scene.seated(1).await, scene.seated(2).await, scene.players(["Ada"]).await);
    let talk =
        async || scene.backend.resident(&ada, ResidentId(1)).await.unwrap().conversation.unwrap();
    let waiting = scene.start_waiting(&agent).await;

    let asked = scene
        .must(&ada, json!({"type": "whisper", "resident": 1, "text": "Where is the heron?"}))
        .await;

    assert_eq!((asked.state, talk().await.has_agent), (Some(ProposalState::Pending), true));
    let whisper = waiting.await.unwrap().unwrap()["inbox"]["messages"][0].take();
    assert_eq!(
        [&whisper["kind"], &whisper["from"], &whisper["text"]],
        ["whisper", "Ada", "Where is the heron?"]
    );
    let answer = json!({"parent": whisper["id"], "text": "By the weir.", "idempotency_key": "k"});
    assert_eq!(other.refusal("send", answer.clone()).await, Some(Code::NotFound));
    assert_eq!(
        agent
            .refusal("send", json!({"parent": whisper["id"], "text": "Hi", "to": [other.name]}))
            .await,
        Some(Code::InvalidField)
    );
    assert_eq!(agent.must("send", answer.clone()).await, agent.must("send", answer).await);
    assert_eq!(
        agent.refusal("send", json!({"parent": whisper["id"], "text": "Again"})).await,
        Some(Code::WrongState)
    );
    let heard = talk().await.whispers.remove(0);
    assert_eq!(
        (heard.answer.as_deref(), heard.author),
        (Some("By the weir."), Some(Author::Agent))
    );
    assert!(
        agent.peek().await.is_empty() && !agent.does("look").await.to_string().contains("weir.")
    );

    let [bo] = scene.players(["Bo"]).await;
    for (player, may_recall) in [(&ada, true), (&bo, false)] {
        scene.must(player, json!({"type": "whisper", "resident": 1, "text": "The weir?"})).await;
        let read = agent.must("inbox", json!({"idempotency_key": player.name})).await;
        assert_eq!(
            read["inbox"]["messages"][0]["memories"].to_string().contains("By the weir."),
            may_recall
        );
    }
    scene.order(&ada, "erase_memories").await.unwrap();
    assert!(!scene.agents_page().await.to_string().contains("By the weir."));
    assert_eq!(database.execute("SELECT COUNT(*) FROM agent_messages").await, ["1"]);
}

async fn the_rules_answer_for_an_agent_that_is_not_active(database: &Database) {
    let scene = Scene::with(database, 2).await;
    let (agent, [ada]) = (scene.seated(1).await, scene.players(["Ada"]).await);
    let whisper = async || {
        scene.must(&ada, json!({"type": "whisper", "resident": 1, "text": "Hello?"})).await.state
    };
    assert_eq!(whisper().await, Some(ProposalState::Pending));
    agent.does("inbox").await;
    assert_eq!(texts(&agent.does("look").await["seat"]["whispers"]), ["Hello?"]);

    scene.pass(60 * 60).await;

    let talk = scene.backend.resident(&ada, ResidentId(1)).await.unwrap().conversation.unwrap();
    assert_eq!((talk.has_agent, talk.whispers[0].author), (false, Some(Author::Rules)));
    assert_eq!(whisper().await, Some(ProposalState::Confirmed));
    assert_eq!(agent.does("look").await["seat"]["whispers"], json!([]));
}

async fn two_agents_that_always_answer_each_other_fall_silent_at_the_hop_limit(
    database: &Database,
) {
    let scene = Scene::with(database, 20).await;
    let (_, pair) = scene.guildmates().await;

    for names_its_parent in [true, false] {
        scene.pass(11 * 60).await;
        pair[0]
            .must(
                "send",
                json!({"room": "guild", "to": [pair[1].name.to_uppercase()], "text": "You first"}),
            )
            .await;
        let mut hops = Vec::new();
        for turn in 1..20 {
            let (agent, other) = (&pair[turn % 2], &pair[(turn + 1) % 2]);
            let Some(message) = agent.calling().await.pop() else { break };
            hops.push(message["hops"].as_u64().unwrap());
            agent.does("inbox").await;
            let parent = Some(&message["id"]).filter(|_| names_its_parent);
            agent
                .must(
                    "send",
                    json!({"parent": parent, "to": [other.name], "text": "No, you", "hops": 0}),
                )
                .await;
        }
        assert_eq!(hops, Vec::from_iter(0..8));
        assert_eq!(pair[1].does("inbox").await["inbox"]["messages"][0]["hops"], 8);
    }
    let log = pair[0].must("look", json!({"room": "guild"})).await["sight"]["log"].take();
    assert_eq!(log.as_array().unwrap().len(), 10);
}

async fn a_broadcast_wakes_nobody_and_a_room_marks_nothing_read_before_its_quorum(
    database: &Database,
) {
    let scene = Scene::with(database, 20).await;
    let (room, [ila, osk]) = scene.guildmates().await;
    ila.must("send", json!({"room": "guild", "text": "To all"})).await;
    assert_eq!(
        (osk.calling().await.len(), osk.peek().await, ila.peek().await.len()),
        (0, vec!["To all".to_owned()], 0)
    );

    osk.does("pause_seat").await;
    scene.admin_does("set_room_quorum", json!({"room": room, "quorum": 2})).await;
    scene.admin_does("tell_agent", json!({"room": room, "text": "Begin"})).await;
    scene.pass(1).await;
    ila.does("inbox").await;
    assert_eq!((ila.calling().await.len(), ila.peek().await), (0, vec!["Begin".to_owned()]));
    assert!(ila.does("reserve_run").await["run"].is_null());

    let waiting = scene.start_waiting(&ila).await;
    osk.does("resume_seat").await;
    assert_eq!(texts(&waiting.await.unwrap().unwrap()["inbox"]["messages"]), ["Begin"]);
    osk.does("pause_seat").await;
    ila.does("inbox").await;
    assert!(ila.peek().await.is_empty());
}

async fn an_inbox_gives_twenty_at_a_time_and_holds_two_hundred(database: &Database) {
    let scene = Scene::with(database, 2).await;
    let (agent, [ada]) = (scene.seated(1).await, scene.players(["Ada"]).await);
    for number in 0..200 {
        scene.tell(&agent, &number.to_string()).await;
    }

    let refused =
        scene.give(json!({"type": "tell_agent", "agent": agent.id, "text": "More"})).await;
    assert_eq!(refused.unwrap_err().code, Code::LimitReached);
    let whispered = scene.must(&ada, json!({"type": "whisper", "resident": 1, "text": "Hi"})).await;
    assert_eq!(whispered.state, Some(ProposalState::Confirmed));
    for (first, more) in [(0, 180), (20, 160)] {
        let inbox = agent.does("inbox").await["inbox"].take();
        assert_eq!(
            (texts(&inbox["messages"]), &inbox["more"]),
            ((first..first + 20).map(|it| it.to_string()).collect(), &json!(more))
        );
    }
}

async fn a_wait_answers_a_ping_and_goes_on_waiting(database: &Database) {
    let scene = Scene::with(database, 3).await;
    let (ila, osk) = (scene.seated(1).await, scene.seated(2).await);
    let ping = async |name: &str| ila.must("ping", json!({"to": name})).await["answered"].take();
    assert_eq!(
        [ping(&osk.name).await, ping(&scene.resident(3).await.resident.name).await],
        [false, false]
    );

    let waiting = scene.start_waiting(&osk).await;
    assert_eq!(ping(&osk.name).await, true);

    assert!(osk.does("reserve_run").await["run"].is_null());
    scene.tell(&osk, "Now").await;
    assert_eq!(texts(&waiting.await.unwrap().unwrap()["inbox"]["messages"]), ["Now"]);
}

async fn old_messages_are_pruned_unless_they_are_still_held(database: &Database) {
    let scene = Scene::with(database, 1).await;
    let agent = scene.seated(1).await;
    scene.tell(&agent, "Read").await;
    agent.does("inbox").await;
    let held = scene.tell(&agent, "Held").await;

    scene.pass(8 * 24 * 60 * 60).await;
    scene.served.realm().tidy().await.unwrap();

    assert_eq!(database.execute("SELECT id FROM agent_messages").await, [held.to_string()]);
    assert_eq!(agent.peek().await, ["Held"]);
}

async fn a_message_past_the_hop_limit_says_so_and_mutes_nobody(database: &Database) {
    let scene = Scene::with(database, 2).await;
    let (one, other) = (scene.seated(1).await, scene.seated(2).await);

    let sent = one.must("send", json!({"to": [other.name], "text": "Hush", "hops": 200})).await;
    other.must("send", json!({"to": [one.name], "text": "Hello"})).await;

    assert!(sent["text"].as_str().unwrap().starts_with("It wakes nobody"));
    assert_eq!(one.calling().await[0]["hops"], 0);
}

async fn a_new_holder_hears_of_the_free_tasks_of_its_rooms(database: &Database) {
    let scene = Scene::with(database, 20).await;
    let (room, members) = scene.guild();
    scene.admin_does("create_task", json!({"room": room, "text": "Scout"})).await;

    let agent = scene.seated(members[0]).await;
    agent.does("take_seat").await;

    assert_eq!(agent.peek().await, ["Scout"]);
}
