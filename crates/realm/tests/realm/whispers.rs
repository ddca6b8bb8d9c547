use api::{Author, Code, views::MemorySource::Whisper};
use serde_json::json;
use terms::{ProposalState, ResidentId};
use testbed::{Database, Line, on_both_databases};

use crate::{
    minds::{last_prompt, model_is_called},
    players::{CROWD, residents_in},
    scene::{Scene, code},
};

on_both_databases!(
    after_a_dungeon_the_answer_draws_on_the_run_with_or_without_a_model,
    nobodys_whispers_reach_anothers_conversation,
    a_whisper_is_text_of_any_script_within_its_limits,
    memory_and_trust_change_once_and_only_on_delivery_across_a_restart,
    whoever_leaves_while_the_reply_is_on_its_way_leaves_nothing_behind,
    identical_whispers_share_a_call_that_outlives_the_first,
    what_a_player_erases_or_deletes_is_in_no_table,
);

async fn trust(scene: &Scene, resident: u64) -> Vec<i8> {
    scene.resident(resident).await.staff.unwrap().players.iter().map(|tie| tie.trust).collect()
}

async fn after_a_dungeon_the_answer_draws_on_the_run_with_or_without_a_model(database: &Database) {
    let scene = Scene::with(database, CROWD).await;
    let [ada, bo] = scene.players(["Ada", "Bo"]).await;
    let run = scene.launch_at_a_boss(&ada).await;
    scene.win(&ada, run).await;
    scene.settle().await;
    let card = scene.card(run).await;
    let (resident, boss) = (residents_in(&card)[0], &card.bosses[0].name);
    let tells_of_it =
        |text: &str| text.contains(boss) && text.contains(&card.dungeon) && text.contains("Ada");

    let composed = scene.ask(&ada, resident, "Hello again!").await;
    assert!(
        composed.author == Some(Author::Rules) && tells_of_it(composed.answer.as_ref().unwrap()),
        "{composed:?}"
    );
    let goal = scene.resident(resident).await.resident.goal;
    assert!(scene.ask(&ada, resident, "What is your goal?").await.answer.unwrap().contains(&goal));
    assert!(
        !scene
            .ask(&bo, resident, &format!("Tell me of {boss}"))
            .await
            .answer
            .unwrap()
            .contains(boss)
    );

    let model = scene.with_model().await;
    scene.set("set_model_routing", json!({"resident_memories": 2, "hero_memories": 2})).await;
    let voiced = scene.ask(&ada, resident, "How did we do?").await;
    assert_eq!(
        (voiced.author, voiced.answer.as_deref()),
        (Some(Author::Model), Some("Scripted words."))
    );
    let briefing = model.calls()[0].json()["messages"][0]["content"].to_string();
    assert!(tells_of_it(&briefing) && briefing.matches("\\n- ").count() == 2, "{briefing}");
    assert!(last_prompt(&model).contains("Hello again!"));
}

async fn nobodys_whispers_reach_anothers_conversation(database: &Database) {
    let scene = Scene::with(database, 2).await;
    let ([ada, bo], gm) = (scene.players(["Ada", "Bo"]).await, scene.account("Gem", "gm").await);
    let model = scene.with_model().await;
    model.always(Line::Echoes);
    scene
        .set("add_memory", json!({"resident": 1, "text": "SECRET-operator", "importance": 10}))
        .await;
    for text in ["SECRET-ada", "two", "three", "four", "five", "six"] {
        scene.ask(&ada, 1, text).await;
    }
    assert!(
        last_prompt(&model).contains("Ada whispered"),
        "it is recalled once it is no longer repeated"
    );
    assert!(
        !last_prompt(&model).contains("SECRET-operator")
            && !last_prompt(&model).contains("account")
    );

    let answer = scene.ask(&bo, 1, "What did Ada whisper?").await.answer.unwrap();
    assert!(!answer.contains("SECRET") && !last_prompt(&model).contains("SECRET"), "{answer}");
    scene.ask(&scene.admin, 1, "What did Ada whisper?").await;
    assert!(
        last_prompt(&model).contains("SECRET-operator")
            && !last_prompt(&model).contains("SECRET-ada")
    );

    for other in [&*bo, &gm] {
        let shown = scene.backend.resident(other, ResidentId(1)).await.unwrap();
        assert!(!format!("{shown:?}").contains("SECRET-ada"));
    }
    assert!(format!("{:?}", scene.prompts().await).contains("SECRET-ada"));
    assert!(!format!("{:?}{:?}", scene.audit().await, scene.feed().await).contains("SECRET"));
}

async fn a_whisper_is_text_of_any_script_within_its_limits(database: &Database) {
    let scene = Scene::with(database, 2).await;
    let ([ada], model) = (scene.players(["Ada"]).await, scene.with_model().await);
    let longest = "你好".repeat(250);
    for text in ["你好", &longest] {
        model.once(Line::Says(text.to_owned()));
        let whisper = scene.ask(&ada, 1, text).await;
        assert_eq!((whisper.text.as_str(), whisper.answer.as_deref()), (text, Some(text)));
        assert_eq!(
            model.calls().last().unwrap().json()["messages"].as_array().unwrap().last().unwrap()["content"],
            text
        );
        assert!(scene.memories_from(1, Whisper).await[0].matches(text).count() == 2);
    }
    model.once(Line::Says(longest.repeat(2)));
    let whisper = scene.ask(&ada, 1, "\u{feff} one\r\ntwo\tthree ").await;
    assert_eq!(
        (whisper.text.as_str(), whisper.answer.unwrap().chars().count()),
        ("one\ntwo three", 600)
    );

    scene.set("despawn_resident", json!({"resident": 2})).await;
    scene.settle().await;
    let send = async |resident: u32, text: &str| {
        code(
            scene
                .give_as(&ada, json!({"type": "whisper", "resident": resident, "text": text}))
                .await,
        )
    };
    for text in [&format!("{longest}你"), " ", "a\0b"] {
        assert_eq!(send(1, text).await, Some(Code::InvalidField));
    }
    assert_eq!(
        [send(2, "Hi").await, send(3, "Hi").await],
        [Some(Code::WrongState), Some(Code::NotFound)]
    );
    assert_eq!(scene.whispers(&ada, 1).await.len(), 3);
    let mut codes = Vec::new();
    for _ in 0..20 {
        codes.push(send(1, "Hi").await);
    }
    assert!(codes.contains(&Some(Code::RateLimited)));
}

async fn memory_and_trust_change_once_and_only_on_delivery_across_a_restart(database: &Database) {
    let scene = Scene::with(database, 1).await;
    let ([ada], model) = (scene.players(["Ada"]).await, scene.with_model().await);
    model.hold(true);
    let command = json!({"type": "whisper", "resident": 1, "text": "Hi", "idempotency_key": "k"});
    let outcome = scene.must(&ada, command.clone()).await;
    assert_eq!(
        (outcome.state, scene.must(&ada, command).await.id),
        (Some(ProposalState::Pending), outcome.id)
    );
    model_is_called(&model, 1).await;
    scene.served.advance(60).await.unwrap();
    assert_eq!((scene.memories_from(1, Whisper).await.len(), trust(&scene, 1).await), (0, vec![]));

    let scene = scene.restart(database).await;
    model_is_called(&model, 2).await;
    model.hold(false);

    assert_eq!(scene.once_settled(&ada, 1, outcome.id.unwrap()).await.author, Some(Author::Model));
    let scene = scene.restart(database).await;
    assert_eq!((scene.memories_from(1, Whisper).await.len(), trust(&scene, 1).await), (1, vec![1]));
    assert_eq!(scene.usage().await.calls_last_hour, 2, "the lost call is paid for");
}

async fn whoever_leaves_while_the_reply_is_on_its_way_leaves_nothing_behind(database: &Database) {
    let scene = Scene::with(database, 3).await;
    let ([ada, bo, cy], model) =
        (scene.players(["Ada", "Bo", "Cy"]).await, scene.with_model().await);
    scene.set("set_model_budget", json!({"concurrency": 4})).await;
    model.hold(true);
    let to_despawned = scene.whisper(&ada, 1, "One").await;
    let to_retired = scene.whisper(&ada, 2, "Two").await;
    scene.whisper(&bo, 3, "Three").await;
    scene.whisper(&cy, 3, "Four").await;
    model_is_called(&model, 4).await;

    scene.set("despawn_resident", json!({"resident": 1})).await;
    scene.set("retire_resident", json!({"resident": 2})).await;
    scene.set("delete_account", json!({"account": bo.id})).await;
    scene.set("ban_player", json!({"player": cy.id, "reason": "Rude"})).await;
    scene.settle().await;
    model.hold(false);
    scene.queue_empties().await;

    for (resident, id) in [(1, to_despawned), (2, to_retired)] {
        let whisper = scene.once_settled(&ada, resident, id).await;
        assert_eq!((whisper.state, whisper.answer), (ProposalState::Failed, None));
        assert_eq!(whisper.note.unwrap(), "They left before they could answer.");
    }
    for resident in 1..=3 {
        assert_eq!(
            (scene.memories_from(resident, Whisper).await.len(), trust(&scene, resident).await),
            (0, vec![])
        );
    }
    assert_eq!(
        Vec::from_iter(scene.prompts().await.iter().map(|it| it.state)),
        [ProposalState::Failed; 3]
    );
}

async fn identical_whispers_share_a_call_that_outlives_the_first(database: &Database) {
    let scene = Scene::with(database, 1).await;
    let (first, second) =
        (scene.account("One", "player").await, scene.account("Two", "player").await);
    let model = scene.with_model().await;
    model.hold(true);
    scene.whisper(&first, 1, "Hi").await;
    model_is_called(&model, 1).await;
    let id = scene.whisper(&second, 1, "Hi").await;
    // This one is taken up after the second, so that one has joined by the time of its call.
    scene.whisper(&scene.admin, 1, "Something else").await;
    model_is_called(&model, 2).await;

    scene.order(&first, "erase_memories").await.unwrap();
    model.hold(false);

    assert_eq!(scene.once_settled(&second, 1, id).await.author, Some(Author::Model));
    assert_eq!((model.calls().len(), scene.whispers(&first, 1).await.len()), (2, 0));
}

async fn what_a_player_erases_or_deletes_is_in_no_table(database: &Database) {
    let scene = Scene::with(database, 2).await;
    let ([ada, bo, cy], _model) =
        (scene.players(["Ada", "Bo", "Cy"]).await, scene.with_model().await);
    for (player, resident, text) in
        [(&ada, 1, "MARK-1"), (&ada, 2, "MARK-2"), (&bo, 1, "MARK-3"), (&cy, 1, "MARK-4")]
    {
        scene.ask(player, resident, text).await;
    }

    for (caller, command, left) in [
        (&*ada, json!({"type": "erase_memories", "resident": 1}), [false, true, true, true]),
        (&ada, json!({"type": "erase_memories"}), [false, false, true, true]),
        (
            &bo,
            json!({"type": "delete_character", "character": bo.character}),
            [false, false, false, true],
        ),
        (&scene.admin, json!({"type": "delete_account", "account": cy.id}), [false; 4]),
    ] {
        scene.must(caller, command).await;
        scene.served.advance(0).await.unwrap();
        let stored = String::from_iter(database.dump(|_| true).await);
        assert_eq!([1, 2, 3, 4].map(|mark| stored.contains(&format!("MARK-{mark}"))), left);
    }
    assert_eq!((trust(&scene, 2).await, scene.usage().await.calls_last_hour), (vec![], 4));
}
