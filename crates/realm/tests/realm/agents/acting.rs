use api::{Author, Code, Topic};
use serde_json::{Value, json};
use testbed::{Database, on_both_databases};

use super::Agent;
use crate::scene::Scene;

on_both_databases!(
    a_resident_goes_where_the_agent_says_and_stays_until_the_rules_have_them_back,
    a_resident_in_a_zone_that_is_too_hard_may_rest_there_but_not_quest,
    an_agent_takes_its_residents_turn_at_a_table_and_sees_no_secret,
);

impl Scene {
    /// An agent, and the resident whom it has joined.
    pub(super) async fn in_a_party(&self) -> (Agent, u32) {
        self.admin_does("set_community_switches", json!({"automatic_parties": false})).await;
        let recipe =
            self.admin_does("create_recipe", json!({"name": "Friendly", "sociability": 90})).await;
        let mut pair = Vec::new();
        for name in ["Ila", "Osk"] {
            let new = json!({"name": name, "recipe": recipe, "zone": 1, "level": 5, "faction": "hearthsworn", "waking_hours": {"from": 0, "until": 0}});
            pair.push(self.seated(self.admin_does("create_resident", new).await as u32).await);
        }
        self.pass(1).await;
        for agent in &pair {
            agent.must("act", json!({"action": "socialize"})).await;
        }
        self.served.advance(30 * 60).await.unwrap();
        let around = pair[0].does("look").await["sight"]["world"]["others"].take();
        assert!(
            around
                .as_array()
                .unwrap()
                .iter()
                .any(|it| it["name"] == "Osk" && it["is_beside"] == true),
            "{around}"
        );
        pair[0].must("act", json!({"action": "join_party", "with": "osk"})).await;
        self.pass(1).await;
        assert_eq!(
            pair[0].does("look").await["sight"]["world"]["last_request"]["state"],
            "confirmed"
        );
        self.admin_does("remove_agent", json!({"agent": pair[1].id})).await;
        (pair[0].clone(), pair[1].resident)
    }
}

async fn a_resident_goes_where_the_agent_says_and_stays_until_the_rules_have_them_back(
    database: &Database,
) {
    let scene = Scene::with(database, 0).await;
    let new =
        json!({"name": "Ila", "zone": 1, "level": 30, "waking_hours": {"from": 0, "until": 0}});
    let agent = scene.seated(scene.admin_does("create_resident", new).await as u32).await;
    scene.pass(1).await;
    let seen = async || agent.does("look").await["sight"]["world"].take();
    let zone = seen().await["zones"][1]["name"].take();
    let decision = async || scene.resident(1).await.staff.unwrap().decision.unwrap();

    assert_eq!(
        agent.refusal("act", json!({"action": "trade", "zone": "Atlantis"})).await,
        Some(Code::InvalidField)
    );
    assert_eq!(
        agent.must("act", json!({"action": "trade", "zone": zone})).await["state"],
        "pending"
    );
    assert_eq!(
        (seen().await["last_decision"]["state"].take(), decision().await.author),
        (json!("pending"), Author::Agent)
    );
    scene.served.advance(3 * 60 * 60).await.unwrap();
    assert_eq!(seen().await["you"]["zone"]["name"], zone);
    assert_eq!(decision().await.reason, "Their agent has asked for nothing else.");

    agent.does("pause_seat").await;
    scene.pass(1).await;
    scene.served.advance(60 * 60).await.unwrap();
    assert!(!decision().await.reason.contains("agent"));
}

async fn a_resident_in_a_zone_that_is_too_hard_may_rest_there_but_not_quest(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let new =
        json!({"name": "Ila", "zone": 15, "level": 1, "waking_hours": {"from": 0, "until": 0}});
    let agent = scene.seated(scene.admin_does("create_resident", new).await as u32).await;
    scene.pass(1).await;

    assert_eq!(agent.refusal("act", json!({"action": "quest"})).await, Some(Code::WrongState));
    assert_eq!(agent.must("act", json!({"action": "rest"})).await["state"], "pending");
}

async fn an_agent_takes_its_residents_turn_at_a_table_and_sees_no_secret(database: &Database) {
    let scene = Scene::with(database, 2).await;
    let resident = scene.residents()[0].id.0;
    let (agent, other, [ada]) = (
        scene.seated(resident).await,
        scene.seated(3 - resident).await,
        scene.players(["Ada"]).await,
    );
    scene.lay_table(&scene.admin, &ada).await;
    let at_table = |order| json!({"action": "table", "table": 1, "order": order});
    let page = async |who| {
        json!(
            scene
                .backend
                .page(who, &Topic::from_href("/tables/1").unwrap())
                .await
                .unwrap()
                .restricted
        )["table"]["view"]
            .take()
    };
    let gm_orders = async |creature: Value, kind| {
        scene
            .admin_does(
                "act_at_table",
                json!({"table": 1, "creature": creature, "order": {"type": kind}}),
            )
            .await
    };
    let reach_its_turn = async || {
        let view = page(&ada).await;
        if view["turn"] == view["hand"]["id"] {
            gm_orders(view["turn"].clone(), "end_turn").await;
        }
    };

    gm_orders(Value::Null, "begin_combat").await;
    reach_its_turn().await;
    let called = agent.calling().await;
    assert_eq!(
        (called.len(), &called[0]["kind"], &called[0]["table"]),
        (1, &json!("turn"), &json!(1))
    );
    let seen = agent.must("look", json!({"table": 1})).await["sight"]["table"]["view"].take();
    assert!(seen["turn"] == seen["hand"]["id"] && !seen.to_string().contains("Stalker"));
    assert_eq!(other.refusal("look", json!({"table": 1})).await, Some(Code::NotFound));
    assert_eq!(
        other.refusal("act", at_table(json!({"type": "end_turn"}))).await,
        Some(Code::NotFound)
    );
    assert_eq!(
        agent.refusal("act", at_table(json!({"type": "end_combat"}))).await,
        Some(Code::Forbidden)
    );
    let tokens = page(&scene.admin).await["tokens"].take();
    let hidden = tokens.as_array().unwrap().iter().find(|it| it["is_hidden"] == true).unwrap();
    let grapple = async |target: &Value| {
        agent.call("act", at_table(json!({"type": "grapple", "target": target}))).await.unwrap_err()
    };
    assert_eq!(grapple(&hidden["id"]).await, grapple(&json!(0)).await);

    for order in [
        json!({"type": "dodge"}),
        json!({"type": "say", "text": "Behind you!"}),
        json!({"type": "end_turn"}),
    ] {
        agent.must("act", at_table(order)).await;
    }
    let view = page(&ada).await;
    let said =
        view["lines"].as_array().unwrap().iter().find(|it| it["text"] == "Behind you!").unwrap();
    assert_eq!(said["speaker"], format!("{} (outside AI)", agent.name));
    assert!(view["tokens"].to_string().contains("Outside AI") && agent.peek().await.is_empty());

    scene.admin_does("stop_agent", json!({"agent": agent.id})).await;
    reach_its_turn().await;
    let after = page(&ada).await;
    assert!(
        after["turn"] == view["turn"] && after["round"] != view["round"],
        "the rules took its turn"
    );
}
