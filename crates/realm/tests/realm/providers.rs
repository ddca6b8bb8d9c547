use std::time::Duration;

use api::{Author, CheckKind, Code, Health, ProviderKind, views::MemorySource};
use serde_json::json;
use testbed::{Database, Line, ScriptedModel, eventually, on_both_databases};

use crate::{
    minds::{KEY, model_is_called},
    scene::{Scene, code},
};

on_both_databases!(
    both_kinds_are_asked_in_their_own_way_and_list_their_models,
    the_router_picks_by_tier,
    a_key_is_never_shown_and_never_follows_the_address_to_another_server,
    after_a_403_health_names_the_cause_and_residents_carry_on,
    no_error_text_or_reasoning_is_ever_spoken_or_remembered,
    a_slow_provider_is_given_up_on_and_a_passing_failure_is_retried,
);

async fn both_kinds_are_asked_in_their_own_way_and_list_their_models(database: &Database) {
    let (scene, model) = (Scene::with(database, 0).await, ScriptedModel::start());
    let ila = scene.newcomer("Ila", "resident").await;
    assert_eq!(
        code(scene.order(&scene.admin, "test_model_provider").await),
        Some(Code::WrongState)
    );
    scene
        .set("set_model_routing", json!({"decisions": false, "talk": false, "reflections": false}))
        .await;

    for (path, kind, models, schema, limit) in [
        (
            "/v1/",
            ProviderKind::OpenAi,
            &["large", "small"][..],
            "/response_format/json_schema/schema",
            "/max_tokens",
        ),
        ("", ProviderKind::Ollama, &["small:latest"], "/format", "/options/num_predict"),
        (
            "/v1/chat/completions",
            ProviderKind::OpenAi,
            &["large", "small"],
            "/response_format/json_schema/schema",
            "/max_tokens",
        ),
    ] {
        scene
            .set(
                "set_model_provider",
                json!({"url": format!("{}{path}", model.url), "model": "small", "api_key": KEY}),
            )
            .await;
        scene.set("test_model_provider", json!({})).await;
        let (provider, decision) = (scene.provider().await, scene.decided(ila).await);

        assert_eq!(
            (provider.kind, provider.test.unwrap().models),
            (Some(kind), Vec::from_iter(models.iter().map(|it| it.to_string())))
        );
        let call = model.calls().pop().unwrap();
        let request = call.json();
        let offered =
            request.pointer(schema).unwrap()["properties"]["action"]["enum"].as_array().unwrap();
        assert_eq!(
            (decision.author, &json!(decision.action)),
            (Author::Model, offered.last().unwrap())
        );
        assert_eq!(
            (decision.reason.as_str(), decision.note.as_deref()),
            ("Scripted words.", Some("small"))
        );
        assert_eq!(scene.resident(ila).await.resident.goal, "Scripted words.");
        assert_eq!(
            (request.pointer(limit), &request["stream"]),
            (Some(&json!(512)), &json!(false))
        );
        assert!(call.head.contains(&format!("Bearer {KEY}")));
    }
    assert_eq!(scene.usage().await.tokens_last_day, 6 * ScriptedModel::TOKENS);

    model.once(Line::Answers(400, r#"{"error": "Use max_completion_tokens."}"#));
    assert_eq!(scene.decided(ila).await.author, Author::Model);
    assert_eq!(model.calls().pop().unwrap().json()["max_completion_tokens"], 512);
}

async fn the_router_picks_by_tier(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let model = scene.with_model().await;
    scene
        .set(
            "set_model_routing",
            json!({"hero_model": "large", "hero_tokens": 4_096, "resident_tokens": 64}),
        )
        .await;
    let asked = async |resident| {
        let is_voiced = scene.ask(&scene.admin, resident, "Hi").await.author == Some(Author::Model);
        let request = model.calls().pop().filter(|_| is_voiced)?.json();
        Some((request["model"].as_str()?.to_owned(), request["max_tokens"].as_u64()?))
    };
    let extra = scene.newcomer("Oss", "background").await;

    assert_eq!(asked(scene.newcomer("Ila", "hero").await).await, Some(("large".into(), 4_096)));
    assert_eq!(asked(scene.newcomer("Bren", "resident").await).await, Some(("small".into(), 64)));
    assert_eq!(asked(extra).await, None);
    scene.set("set_model_routing", json!({"background": true})).await;
    assert_eq!(asked(extra).await, Some(("small".into(), 64)));
    scene.set("set_model_provider", json!({"enabled": false})).await;
    assert_eq!(asked(extra).await, None);

    for (field, least, most) in [
        ("resident_memories", 1, 50),
        ("hero_memories", 1, 100),
        ("resident_tokens", 64, 2_048),
        ("hero_tokens", 64, 4_096),
    ] {
        for (value, is_valid) in
            [(least - 1, false), (least, true), (most, true), (most + 1, false)]
        {
            let answer = scene.give(json!({"type": "set_model_routing", field: value})).await;
            assert_eq!(answer.err().and_then(|it| it.field), (!is_valid).then(|| field.to_owned()));
        }
    }
}

async fn a_key_is_never_shown_and_never_follows_the_address_to_another_server(database: &Database) {
    let scene = Scene::with(database, 1).await;
    let (model, other) = (scene.with_model().await, ScriptedModel::start());
    model.always(Line::EchoesItsKey);

    assert_eq!(scene.ask(&scene.admin, 1, "Hi").await.author, Some(Author::Rules));
    for bad in [json!({"api_key": format!("{KEY} x")}), json!({"url": format!("ftp://{KEY}")})] {
        let mut command = json!({"type": "set_model_provider"});
        command.as_object_mut().unwrap().extend(bad.as_object().unwrap().clone());
        let refusal = scene.give(command).await.unwrap_err();
        assert!(refusal.code == Code::InvalidField && !refusal.message.contains(KEY));
    }
    let holding =
        Vec::from_iter(database.dump(|_| true).await.into_iter().filter(|row| row.contains(KEY)));
    assert!(matches!(&holding[..], [row] if row.starts_with("operations: models")), "{holding:?}");
    assert!(scene.prompts().await[0].reply.as_ref().unwrap().contains("Bearer (the key)"));

    scene.set("set_model_provider", json!({"url": format!("{}/v1", other.url)})).await;
    scene.ask(&scene.admin, 1, "Hi").await;
    assert!(!scene.provider().await.has_key && !other.calls()[0].head.contains(KEY));
}

async fn after_a_403_health_names_the_cause_and_residents_carry_on(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let (ila, model) = (scene.newcomer("Ila", "resident").await, scene.with_model().await);
    let health = async || {
        scene.served.watch().check(scene.served.model_traffic()());
        let operations = scene.operations().await;
        let check = operations
            .page
            .status
            .checks
            .into_iter()
            .find(|it| it.kind == CheckKind::ModelCalls)
            .unwrap();
        (
            check.health,
            operations
                .admin
                .unwrap()
                .findings
                .into_iter()
                .find(|it| it.id == check.id)
                .unwrap()
                .cause,
        )
    };
    model.always(Line::Fails(403, None));

    let (decision, whisper) = (scene.decided(ila).await, scene.ask(&scene.admin, ila, "Hi").await);

    assert_eq!((decision.author, whisper.author), (Author::Rules, Some(Author::Rules)));
    let (state, cause) = health().await;
    for told in
        [cause, decision.note.unwrap(), whisper.note.unwrap(), scene.provider().await.standing]
    {
        assert!(told.contains("forbids this key, or this model (status 403)"), "{told}");
    }
    assert_eq!((state, model.calls().len()), (Health::Degraded, 1));
    assert_eq!(
        code(scene.order(&scene.admin, "test_model_provider").await),
        Some(Code::Undelivered)
    );
    scene.served.advance(3_600).await.unwrap();
    assert!(scene.resident(ila).await.staff.unwrap().decision.unwrap().at > decision.at);

    model.always(Line::Obeys);
    scene.set("set_model_provider", json!({"api_key": "a-better-key"})).await;
    assert_eq!((health().await.0, scene.decided(ila).await.author), (Health::Fine, Author::Model));
}

async fn no_error_text_or_reasoning_is_ever_spoken_or_remembered(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let (ila, model) = (scene.newcomer("Ila", "resident").await, scene.with_model().await);
    let [ada] = scene.players(["Ada"]).await;
    let says = |words: &str| Line::Says(words.to_owned());

    for (line, spoken, cause) in [
        (Line::Fails(429, Some(30)), None, "status 429"),
        (says(" "), None, "was empty"),
        (says("I would sooner rest."), Some("I would sooner rest."), "not the JSON"),
        (Line::CutOff("{\"action\": \"HIDDEN"), None, "cut off"),
        (says("<think>HIDDEN</think>Hi"), Some("Hi"), "not the JSON"),
        (Line::CutOff("<think>HIDDEN"), None, "on reasoning"),
        (Line::Thinks("HIDDEN", "Hello"), Some("Hello"), "not the JSON"),
        (Line::Thinks("HIDDEN", ""), None, "on reasoning"),
        (Line::Answers(200, r#"{"error": {"message": "HIDDEN"}}"#), None, "not a chat reply"),
    ] {
        model.always(line.clone());
        scene.pass(60).await;
        let whisper = scene.ask(&ada, ila, "Hi").await;
        scene.pass(60).await;
        let decision = scene.decided(ila).await;

        assert_eq!(
            whisper.answer.as_deref().filter(|_| whisper.author == Some(Author::Model)),
            spoken,
            "{line:?}"
        );
        assert!(whisper.answer.is_some() && whisper.note.is_none(), "{whisper:?}");
        assert!(
            decision.author == Author::Rules && decision.note.as_ref().unwrap().contains(cause),
            "{decision:?}"
        );
        let kept = format!("{:?}{whisper:?}{:?}", scene.resident(ila).await, scene.feed().await);
        assert!(!kept.contains("HIDDEN") && !kept.contains(ScriptedModel::ERROR_TEXT), "{line:?}");
        assert!(!scene.memories_from(ila, MemorySource::Whisper).await[0].contains("429"));
    }
}

async fn a_slow_provider_is_given_up_on_and_a_passing_failure_is_retried(database: &Database) {
    let scene = Scene::with(database, 1).await;
    let model = scene.with_model().await;
    model.once(Line::Fails(503, None));
    assert_eq!(scene.ask(&scene.admin, 1, "Loading?").await.author, Some(Author::Model));
    assert_eq!(
        (scene.usage().await.calls_last_hour, scene.usage().await.tokens_last_day),
        (2, ScriptedModel::TOKENS)
    );

    model.once(Line::Fails(429, Some(600)));
    for (skipped, author, calls) in
        [(0, Author::Rules, 3), (500, Author::Rules, 3), (100, Author::Model, 4)]
    {
        scene.clock.skip(Duration::from_secs(skipped));
        assert_eq!(
            (scene.ask(&scene.admin, 1, "Now?").await.author, model.calls().len()),
            (Some(author), calls)
        );
    }

    model.hold(true);
    scene.set("set_model_budget", json!({"timeout_seconds": 1})).await;
    assert!(scene.ask(&scene.admin, 1, "Anyone?").await.note.unwrap().contains("in time"));

    // A lease lapses, and its request is answered by the rules, whatever has become of the call.
    scene.set("set_model_budget", json!({"timeout_seconds": 300})).await;
    let id = scene.whisper(&scene.admin, 1, "Still?").await;
    model_is_called(&model, 6).await;
    scene.clock.skip(Duration::from_secs(400));
    assert_eq!(scene.once_settled(&scene.admin, 1, id).await.author, Some(Author::Rules));
    model.hold(false);
    eventually("the late reply", async || scene.prompts().await.remove(0).reply).await;
    assert_eq!(scene.once_settled(&scene.admin, 1, id).await.author, Some(Author::Rules));
}
