use api::Code;
use serde_json::{Value, json};
use testbed::{Database, on_both_databases};
use tokio::task::JoinSet;

use super::{Agent, texts};
use crate::scene::Scene;

on_both_databases!(
    fifty_reservations_race_for_a_grant_of_five_and_five_run,
    with_no_grant_there_is_an_allowance_and_messages_over_it_are_held,
    a_crashed_run_stays_charged_and_its_messages_come_again,
    a_spent_or_revoked_grant_moves_its_task_to_waiting_and_says_so_once,
    only_the_listed_senders_start_runs,
    the_rules_answer_a_whisper_that_a_run_has_read_and_left,
    a_task_is_offered_once_however_its_grants_come_and_go,
    senders_who_may_not_start_a_run_cannot_shut_out_those_who_may,
);

impl Agent {
    async fn reserve(&self, terms: Value) -> Value {
        self.must("reserve_run", json!({"terms": terms})).await["run"].take()
    }

    /// Returns whether it got a run.
    async fn run_to(&self, state: &str) -> bool {
        let run = self.reserve(json!({})).await;
        if !run.is_null() {
            self.must("confirm_run", json!({"run": run["id"]})).await;
            self.must("settle_run", json!({"run": run["id"], "state": state})).await;
        }
        !run.is_null()
    }
}

async fn fifty_reservations_race_for_a_grant_of_five_and_five_run(database: &Database) {
    let scene = Scene::with(database, 2).await;
    let agent = scene.seated(1).await;
    scene.admin_does("create_grant", json!({"agent": agent.id, "runs": 5, "at_once": 16})).await;
    for number in 0..50 {
        scene.tell(&agent, &number.to_string()).await;
    }

    let race = |agent: Agent| async move { agent.reserve(json!({"most": 1})).await };
    let runs =
        JoinSet::from_iter(std::iter::repeat_n(agent.clone(), 50).map(race)).join_all().await;

    let mut taken = Vec::from_iter(
        runs.iter().filter(|it| !it.is_null()).flat_map(|it| texts(&it["messages"])),
    );
    taken.sort();
    assert_eq!(taken, ["0", "1", "2", "3", "4"]);
    assert_eq!(scene.agents_page().await["grants"][0]["used"], json!([5, 5]));
    assert_eq!(agent.does("look").await["seat"]["unread"], 45);
}

async fn with_no_grant_there_is_an_allowance_and_messages_over_it_are_held(database: &Database) {
    let scene = Scene::with(database, 2).await;
    let agent = scene.seated(1).await;
    scene.tell(&agent, "Again").await;
    assert!(agent.reserve(json!({"require_grant": true})).await.is_null());

    for _ in 0..10 {
        assert!(agent.run_to("failed").await);
    }

    let held = agent.must("wait", json!({"seconds": 0, "for_run": {}})).await["inbox"].take();
    assert_eq!((&held["messages"], &held["more"]), (&json!([]), &json!(1)));
    assert!(
        held["held"].as_str().unwrap().contains("10 runs in 24 hours")
            && !agent.run_to("failed").await
    );
    scene.admin_does("set_agent_allowance", json!({"runs": 11, "seconds": 7})).await;
    let run = agent.reserve(json!({})).await;
    assert_eq!(run["seconds"], 7);
    scene.tell(&agent, "Meanwhile").await;
    scene.admin_does("set_agent_allowance", json!({"runs": 12})).await;
    assert!(!agent.run_to("succeeded").await, "one at a time");
    scene.admin_does("set_agent_allowance", json!({"runs": 1})).await;
    scene.pass(24 * 60 * 60).await;
    assert!(agent.run_to("succeeded").await && agent.peek().await.is_empty());
}

async fn a_crashed_run_stays_charged_and_its_messages_come_again(database: &Database) {
    let scene = Scene::with(database, 2).await;
    let (agent, other) = (scene.seated(1).await, scene.seated(2).await);
    scene.admin_does("create_grant", json!({"agent": agent.id, "runs": 3, "seconds": 30})).await;
    scene.tell(&agent, "First").await;
    let run = json!({"run": agent.reserve(json!({})).await["id"]});
    scene.tell(&agent, "Second").await;
    assert_eq!(
        (agent.peek().await, agent.run_to("succeeded").await),
        (vec!["Second".to_owned()], false)
    );
    assert_eq!(other.refusal("confirm_run", run.clone()).await, Some(Code::NotFound));

    // Confirming it keeps it going, but not past its seconds and the time to report them.
    for _ in 0..4 {
        agent.must("confirm_run", run.clone()).await;
        scene.pass(13).await;
    }

    assert_eq!(agent.refusal("confirm_run", run).await, Some(Code::WrongState));
    assert_eq!(texts(&agent.reserve(json!({})).await["messages"]), ["First", "Second"]);
    scene.admin_does("stop_agent", json!({"agent": agent.id})).await;
    let page = scene.agents_page().await;
    assert_eq!(
        [&page["runs"][1]["state"][0], &page["runs"][0]["state"][0]],
        ["crashed", "cancelled"]
    );
    assert_eq!(page["grants"][0]["used"], json!([2, 3]));
}

async fn a_spent_or_revoked_grant_moves_its_task_to_waiting_and_says_so_once(database: &Database) {
    let scene = Scene::with(database, 2).await;
    let agent = scene.seated(1).await;
    let task = scene.admin_does("create_task", json!({"agent": agent.id, "text": "Dig"})).await;
    let grant = async || {
        scene.admin_does("create_grant", json!({"agent": agent.id, "runs": 1, "task": task})).await
    };
    let state = async || scene.agents_page().await["tasks"][0]["state"][0].take();

    let spent = grant().await;
    let run = agent.reserve(json!({})).await["id"].take();
    agent.must("take_task", json!({"task": task})).await;
    assert_eq!(state().await, "working", "its last run may yet finish it");
    agent.must("settle_run", json!({"run": run, "state": "succeeded"})).await;
    scene.admin_does("revoke_grant", json!({"grant": spent})).await;
    assert_eq!((state().await, agent.calling().await.len()), (json!("waiting"), 0));
    assert_eq!(
        texts(&agent.does("inbox").await["inbox"]["messages"]),
        ["Task 1 is waiting. Grant 1 is spent."]
    );

    let revoked = grant().await;
    let run = agent.reserve(json!({})).await;
    assert_eq!(
        (state().await, texts(&run["messages"])),
        (json!("working"), vec!["Dig".to_owned()])
    );
    scene.admin_does("revoke_grant", json!({"grant": revoked})).await;
    assert_eq!(
        agent.refusal("confirm_run", json!({"run": run["id"]})).await,
        Some(Code::WrongState)
    );
    assert_eq!(agent.peek().await, ["Dig", "Task 1 is waiting. Grant 2 is revoked."]);
    assert!(!agent.run_to("succeeded").await, "the allowance does not step in");

    scene.admin_does("create_grant", json!({"agent": agent.id, "runs": 5})).await;
    let run = agent.reserve(json!({})).await["id"].take();
    scene.admin_does("cancel_task", json!({"task": task})).await;
    agent.must("settle_run", json!({"run": run, "state": "failed"})).await;
    assert!(!agent.run_to("succeeded").await, "a closed task is not retried");
}

async fn only_the_listed_senders_start_runs(database: &Database) {
    let scene = Scene::with(database, 2).await;
    let agent = scene.agent(1, json!({"senders": ["staff", "ADA"]})).await;
    agent.does("take_seat").await;
    for player in scene.players(["Ada", "Staff"]).await {
        scene.must(&player, json!({"type": "whisper", "resident": 1, "text": player.name})).await;
    }
    scene.tell(&agent, "The admin").await;

    assert!(agent.reserve(json!({"senders": ["agents"]})).await.is_null());
    assert_eq!(texts(&agent.reserve(json!({})).await["messages"]), ["Ada", "The admin"]);
    assert_eq!(agent.peek().await, ["Staff"]);
}

async fn the_rules_answer_a_whisper_that_a_run_has_read_and_left(database: &Database) {
    let scene = Scene::with(database, 2).await;
    let agent = scene.seated(1).await;
    scene.give(json!({"type": "whisper", "resident": 1, "text": "Hi"})).await.unwrap();
    let author = async || {
        scene.pass(1).await;
        json!(scene.resident(1).await.conversation)["whispers"][0]["author"].take()
    };

    agent.run_to("failed").await;
    assert!(author().await.is_null());
    agent.run_to("succeeded").await;
    assert_eq!(author().await, "rules");
}

async fn a_task_is_offered_once_however_its_grants_come_and_go(database: &Database) {
    let scene = Scene::with(database, 2).await;
    let (agent, other) = (scene.seated(1).await, scene.agent(2, json!({"scope": ["chat"]})).await);
    let grant =
        async || scene.admin_does("create_grant", json!({"agent": agent.id, "runs": 5})).await;
    scene.admin_does("revoke_grant", json!({"grant": grant().await})).await;

    let task = scene.admin_does("create_task", json!({"agent": agent.id, "text": "Dig"})).await;
    assert_eq!(scene.agents_page().await["tasks"][0]["state"][0], "waiting");
    grant().await;
    assert_eq!(texts(&agent.reserve(json!({})).await["messages"]), ["Dig"]);

    for hopeless in [
        json!({"type": "create_task", "agent": other.id, "text": "Dig"}),
        json!({"type": "create_grant", "agent": other.id, "runs": 1, "task": task}),
    ] {
        assert_eq!(scene.give(hopeless).await.unwrap_err().code, Code::InvalidField);
    }
}

async fn senders_who_may_not_start_a_run_cannot_shut_out_those_who_may(database: &Database) {
    let scene = Scene::with(database, 2).await;
    let agent = scene.agent(1, json!({"senders": ["players"]})).await;
    agent.does("take_seat").await;
    for _ in 0..100 {
        scene.tell(&agent, "Noise").await;
    }

    let more = scene.give(json!({"type": "tell_agent", "agent": agent.id, "text": "More"})).await;
    assert_eq!(more.unwrap_err().code, Code::LimitReached);
    let [ada] = scene.players(["Ada"]).await;
    scene.must(&ada, json!({"type": "whisper", "resident": 1, "text": "Hi"})).await;
    assert_eq!(texts(&agent.reserve(json!({})).await["messages"]), ["Hi"]);
}
