use api::{
    Code, Via,
    views::{Presence, Verdict},
};
use emberwake_realm::Clock;
use serde_json::json;
use terms::ProposalState;
use testbed::{Database, on_both_databases};

use crate::{
    players::PLAY_TABLES,
    scene::{self, PASSWORD, Scene, code, stranger},
};

on_both_databases!(
    a_used_key_with_another_password_is_a_mismatch,
    nobody_can_push_an_admins_writes_out_of_the_audit_log,
    a_name_is_authorised_before_its_fields_are_read_and_denials_are_audited,
    bad_input_gets_a_coded_refusal_and_changes_nothing,
    a_repeated_key_gives_the_first_answer_even_after_a_restart,
    nothing_is_shown_as_done_until_the_world_confirms_it,
    the_second_editor_of_a_recipe_gets_a_conflict_and_residents_keep_their_version,
    a_write_costs_what_changed,
    another_process_queues_its_command_for_the_server,
    with_no_server_the_command_line_takes_the_lease,
);

pub fn is_state(table: &str) -> bool {
    !["audit", "counters", "world_lease"].contains(&table)
        && !PLAY_TABLES.contains(&table)
        && !crate::nodes::NODE_TABLES.contains(&table)
}

async fn a_name_is_authorised_before_its_fields_are_read_and_denials_are_audited(
    database: &Database,
) {
    let scene = Scene::with(database, 0).await;
    let gm = scene.account("Bren", "gm").await;
    let nonsense = json!({"type": "create_resident", "wings": 2});

    assert_eq!(
        code(scene.give_as(&stranger(), nonsense.clone()).await),
        Some(Code::Unauthenticated)
    );
    assert_eq!(code(scene.give_as(&gm, nonsense.clone()).await), Some(Code::Forbidden));
    assert_eq!(code(scene.give(nonsense).await), Some(Code::InvalidField));

    let audit = scene.audit().await;
    let latest: Vec<_> = audit[..3]
        .iter()
        .map(|entry| (entry.actor.as_str(), entry.verdict, entry.summary.as_str()))
        .collect();
    assert_eq!(
        latest,
        [
            ("Owner", Verdict::Refused, "Tried to create a resident. Invalid value."),
            ("Bren", Verdict::Denied, "Tried to create a resident. Not allowed."),
            ("Someone at 127.0.0.1", Verdict::Denied, "Tried to send a command. Not signed in."),
        ]
    );
}

async fn bad_input_gets_a_coded_refusal_and_changes_nothing(database: &Database) {
    let scene = Scene::with(database, 6).await;
    let taken = scene.residents()[0].name.to_uppercase();
    let before = database.dump(is_state).await;

    for (command, code, field) in [
        (json!({"type": "create_resident", "name": taken}), Code::NameTaken, Some("name")),
        (json!({"type": "create_resident", "name": "R2D2"}), Code::InvalidField, Some("name")),
        (
            json!({"type": "create_resident", "name": "Ila", "level": 31}),
            Code::InvalidField,
            Some("level"),
        ),
        (
            json!({"type": "create_resident", "name": "Ila", "class": "wizard"}),
            Code::InvalidField,
            Some("class"),
        ),
        (
            json!({"type": "create_resident", "name": "Ila", "preferred_zones": [999]}),
            Code::InvalidField,
            Some("preferred_zones"),
        ),
        (
            json!({"type": "update_resident", "resident": 1, "name": "Ila", "goal": "é".repeat(201)}),
            Code::InvalidField,
            Some("goal"),
        ),
        (
            json!({"type": "add_memory", "resident": 1, "text": "a\0b"}),
            Code::InvalidField,
            Some("text"),
        ),
        (json!({"type": "add_memory", "resident": 0, "text": "A debt."}), Code::NotFound, None),
        (json!({"type": "spawn_resident", "resident": 1}), Code::WrongState, None),
        (
            json!({"type": "adjust_relationship", "resident": 1, "other": 2, "trust": 101}),
            Code::InvalidField,
            Some("trust"),
        ),
        (
            json!({"type": "create_recipe", "name": "Idler", "activities": []}),
            Code::InvalidField,
            Some("activities"),
        ),
        (
            json!({"type": "set_guild_goal", "guild": 999, "goal": "shared_quests"}),
            Code::NotFound,
            None,
        ),
        (
            json!({"type": "set_realm_profile", "name": "Lowmoor", "community_link": "javascript:alert(1)"}),
            Code::InvalidField,
            Some("community_link"),
        ),
        (json!({"type": "set_realm_profile", "name": " "}), Code::InvalidField, Some("name")),
        (
            json!({"type": "set_visitor_edition", "enabled": false, "hidden_sections": ["attic"]}),
            Code::InvalidField,
            Some("hidden_sections"),
        ),
        (
            json!({"type": "create_account", "name": "<b>", "role": "gm", "password": PASSWORD}),
            Code::InvalidField,
            Some("name"),
        ),
        (
            json!({"type": "create_account", "name": "Bren", "role": "gm", "password": "short"}),
            Code::InvalidField,
            Some("password"),
        ),
        (json!({"type": "create_token", "label": "a\0b"}), Code::InvalidField, Some("label")),
    ] {
        let refusal = scene.give(command.clone()).await.unwrap_err();
        assert_eq!((refusal.code, refusal.field.as_deref()), (code, field), "{command}");
    }

    assert_eq!(database.dump(is_state).await, before);
}

async fn a_repeated_key_gives_the_first_answer_even_after_a_restart(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let create =
        |name: &str| json!({"type": "create_resident", "name": name, "idempotency_key": "once"});
    let token = json!({"type": "create_token", "idempotency_key": "token"});

    let (first, racing) = tokio::join!(scene.give(create("Ila")), scene.give(create("Ila")));
    let issued = scene.give(token.clone()).await.unwrap();
    let scene = scene.restart(database).await;

    assert_eq!((first.as_ref().unwrap().id, &racing), (Some(1), &first));
    assert_eq!(scene.give(create("Ila")).await, first);
    assert_eq!(code(scene.give(create("Bren")).await), Some(Code::IdempotencyMismatch));
    let repeated = scene.give(token).await.unwrap();
    assert_eq!((repeated.id, repeated.token), (issued.id, None));
    let another_admin = scene.account("Second", "admin").await;
    assert_eq!(scene.give_as(&another_admin, create("Bren")).await.unwrap().id, Some(2));
}

async fn nothing_is_shown_as_done_until_the_world_confirms_it(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let state = async |scene: &Scene| {
        let detail = scene.resident(1).await;
        (detail.resident.presence, detail.place.is_some(), detail.staff.unwrap().pending)
    };

    let created = scene.give(json!({"type": "create_resident", "name": "Ila"})).await.unwrap();
    let scene = scene.restart(database).await;

    assert_eq!(created.state, Some(ProposalState::Pending));
    assert_eq!(
        state(&scene).await,
        (Presence::Away, false, Some("Waiting to be spawned".to_owned()))
    );
    scene.served.advance(1).await.unwrap();
    assert_eq!(state(&scene).await, (Presence::Awake, true, None));
}

async fn the_second_editor_of_a_recipe_gets_a_conflict_and_residents_keep_their_version(
    database: &Database,
) {
    let scene = Scene::with(database, 0).await;
    scene.give(json!({"type": "create_resident", "name": "Ila", "recipe": 1})).await.unwrap();
    let original = scene.resident(1).await.resident.recipe.name;
    let edit = |name: &str| json!({"type": "update_recipe", "recipe": 1, "expected_version": 1, "name": name});
    let held = async || {
        let resident = scene.resident(1).await.resident;
        (resident.recipe.name, resident.recipe_version)
    };

    assert_eq!(scene.give(edit("First")).await.unwrap().version, Some(2));
    assert_eq!(code(scene.give(edit("Second")).await), Some(Code::Conflict));

    assert_eq!(held().await, (original, 1));
    scene.give(json!({"type": "apply_recipe", "recipe": 1})).await.unwrap();
    assert_eq!(held().await, ("First".to_owned(), 2));
}

async fn a_write_costs_what_changed(database: &Database) {
    let scene = Scene::with(database, 30).await;
    // A trigger marks each row that is written, even if it is written just the same.
    database.execute("ALTER TABLE records ADD COLUMN written BIGINT").await;
    let trigger = if database.is_sqlite() {
        "CREATE TRIGGER mark AFTER UPDATE OF data ON records BEGIN UPDATE records SET written = 1 WHERE rowid = NEW.rowid; END"
    } else {
        "CREATE FUNCTION mark() RETURNS trigger AS 'BEGIN NEW.written = 1; RETURN NEW; END' LANGUAGE plpgsql; \
         CREATE TRIGGER mark BEFORE UPDATE ON records FOR EACH ROW EXECUTE FUNCTION mark()"
    };
    database.execute(trigger).await;
    let revision = scene.public.revision();

    scene.give(json!({"type": "add_memory", "resident": 3, "text": "A debt."})).await.unwrap();

    let written =
        database.execute("SELECT kind, id FROM records WHERE written = 1 ORDER BY kind").await;
    assert_eq!(written, ["memories | 3", "realm | 0"]);
    assert_eq!(scene.public.revision(), revision);
}

async fn another_process_queues_its_command_for_the_server(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let console = scene::open(database, &scene.clock).await;
    let create = br#"{"type": "create_resident", "name": "Ila"}"#;

    assert_eq!(console.give_from_console(create).await.unwrap().id, Some(1));
    assert_eq!(code(console.give_from_console(create).await), Some(Code::NameTaken));

    assert_eq!(scene.resident(1).await.resident.name, "Ila");
    assert_eq!(scene.audit().await[0].via, Via::Console);
    assert_eq!(database.execute("SELECT fence FROM world_lease").await, ["1"]);
    assert!(database.dump(|table| table == "command_queue").await.is_empty());
}

async fn with_no_server_the_command_line_takes_the_lease(database: &Database) {
    let clock = Clock::default();
    let console = scene::open(database, &clock).await;
    let create = br#"{"type": "create_resident", "name": "Ila"}"#;
    assert_eq!(code(console.give_from_console(create).await), Some(Code::WrongState));
    scene::serve(database, &clock, 0).await.unwrap().stop().await.unwrap();

    assert_eq!(console.give_from_console(create).await.unwrap().id, Some(1));

    assert_eq!(Scene::with(database, 0).await.residents()[0].name, "Ila");
}

async fn a_used_key_with_another_password_is_a_mismatch(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let reset = |password: &str| json!({"type": "reset_password", "account": 1, "password": password, "idempotency_key": "k"});
    scene.give(reset("the first lantern")).await.unwrap();

    assert_eq!(code(scene.give(reset("the first lantern")).await), None);
    assert_eq!(
        code(scene.give(reset("the second lantern")).await),
        Some(Code::IdempotencyMismatch)
    );

    assert_eq!(scene.audit().await[0].verdict, Verdict::Refused);
    assert!(scene.sign_in("Owner", "the first lantern").await.is_ok());
}

async fn nobody_can_push_an_admins_writes_out_of_the_audit_log(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let flood = "WITH RECURSIVE ids (id) AS (SELECT 101 UNION ALL SELECT id + 1 FROM ids WHERE id < 100105) \
                 INSERT INTO audit (id, at, actor, by_admin, via, verdict, summary) \
                 SELECT id, 0, 'Bren', 0, 'api', 'done', '' FROM ids";
    database.execute(flood).await;

    scene.served.realm().tidy().await.unwrap();

    let kept = database
        .execute(
            "SELECT by_admin, COUNT(*), MIN(id) FROM audit GROUP BY by_admin ORDER BY by_admin",
        )
        .await;
    assert_eq!(kept, ["0 | 100000 | 106", "1 | 2 | 1"]);
}
