//! Bots talk to each other aloud, and answer humans' whispers.

use api::views::MemorySource;
use serde_json::json;
use terms::EventKind;
use testbed::{Line, ScriptedModel};

use crate::scene::{GOLDSHIRE, Scene};

const AWKWARD: &str = r#"O'Ka"\]] 龙"#;

async fn with_a_human(bot: &str, human: &str) -> Scene {
    let scene = Scene::steering(&[bot]).await;
    scene.act(&format!("game.human{{name=[==[{human}]==], {GOLDSHIRE}}}")).await;
    scene.allow(&["whisper"]).await;
    scene
}

async fn whispers_remembered(scene: &Scene, name: &str) -> Vec<String> {
    let memories = scene.as_staff(name).await.staff.unwrap().memories;
    memories
        .iter()
        .filter(|it| it.source == MemorySource::Whisper)
        .map(|it| it.text.to_string())
        .collect()
}

#[tokio::test(flavor = "multi_thread")]
async fn the_feed_has_the_very_words_that_two_bots_said_and_they_do_not_go_on() {
    let scene = Scene::steering(&["Ila", "Bren"]).await;
    scene.must(json!({"type": "set_community_switches", "automatic_parties": false})).await;
    scene.allow(&["say", "whisper"]).await;

    let story = scene.until_told(EventKind::Talk).await;
    let told =
        story.talk.iter().map(|it| json!({"from": it.speaker.text, "text": it.words.to_string()}));
    assert_eq!(scene.said(), Vec::from_iter(told));
    assert!(story.talk.len() >= 2 && !story.voiced);

    scene.act("game.whisper('Ila', 'Bren', 'And another thing')").await;
    scene.said();
    scene.steps(12).await;
    assert_eq!(scene.said(), [json!(null); 0]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_whisper_is_answered_by_the_rules_and_remembered_once_the_answer_is_delivered() {
    let scene = with_a_human("Ila", "Maren").await;
    scene.act("game.whisper('Maren', 'Ila', 'Where are you going?')").await;
    scene.said();
    assert_eq!(whispers_remembered(&scene, "Ila").await.len(), 0);
    scene.steps(3).await;

    let said = scene.said();
    assert_eq!((said.len(), &said[0]["from"], &said[0]["to"]), (1, &json!("Ila"), &json!("Maren")));
    let remembered = whispers_remembered(&scene, "Ila").await;
    assert!(
        remembered.len() == 1 && remembered[0].contains("Where are you going?"),
        "{remembered:?}"
    );
    assert_eq!(scene.game.count("emberwake_events WHERE body LIKE '%going%'"), 0);
}

#[tokio::test(flavor = "multi_thread")]
async fn awkward_names_and_words_go_to_a_model_and_back_unchanged() {
    let (bot, human, answer) =
        (format!("B{AWKWARD}"), format!("H{AWKWARD}"), format!("Yes, {AWKWARD}, yes."));
    let (scene, model) = (with_a_human(&bot, &human).await, ScriptedModel::start());
    model.always(Line::Says(answer.clone()));
    scene.must(json!({"type": "set_model_routing", "decisions": false, "talk": false, "reflections": false})).await;
    scene.must(json!({"type": "set_model_provider", "url": format!("{}/v1", model.url), "model": "small"})).await;

    scene
        .act(&format!("game.whisper([==[{human}]==], [==[{bot}]==], [==[Is it {AWKWARD}?]==])"))
        .await;
    let reply = scene
        .until("an answer", async || scene.said().into_iter().find(|it| it["from"] == *bot))
        .await;

    assert_eq!(reply, json!({"from": bot, "to": human, "text": answer}));
    let messages = model.calls()[0].json()["messages"].clone();
    assert_eq!(messages[1]["content"], format!("Is it {AWKWARD}?"));
    let system = messages[0]["content"].as_str().unwrap();
    assert!(
        system.starts_with(&format!("{bot} is a level 10 Human Warrior of the Alliance"))
            && system.contains(&human)
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_whispered_bot_command_starts_no_conversation() {
    let scene = with_a_human("Ila", "Maren").await;
    for command in ["follow", "stay", "co +tank"] {
        scene.act(&format!("game.whisper('Maren', 'Ila', '{command}')")).await;
        scene.steps(3).await;
    }
    assert_eq!(
        scene.game.count("emberwake_commands")
            + scene.game.count("emberwake_events WHERE kind = 'whisper'"),
        0
    );
}
