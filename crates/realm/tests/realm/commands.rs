use std::collections::BTreeSet;

use api::{
    Code, Topic, Via,
    commands::CommandName,
    views::{Page, Presence, Verdict},
};
use emberwake_realm::Clock;
use serde_json::json;
use terms::{GuildGoal, Keyword, ProposalState};
use testbed::{Database, on_both_databases};

use crate::{
    players::{PLAY_TABLES, TANK},
    scene::{self, PASSWORD, Scene, code, stranger},
};

on_both_databases!(
    a_used_key_with_another_password_is_a_mismatch,
    nobody_can_push_an_admins_writes_out_of_the_audit_log,
    every_command_is_carried_out_and_audited,
    a_name_is_authorised_before_its_fields_are_read_and_denials_are_audited,
    bad_input_gets_a_coded_refusal_and_changes_nothing,
    a_repeated_key_gives_the_first_answer_even_after_a_restart,
    nothing_is_shown_as_done_until_the_world_confirms_it,
    the_second_editor_of_a_recipe_gets_a_conflict_and_residents_keep_their_version,
    a_write_costs_what_changed,
    another_process_queues_its_command_for_the_server,
    with_no_server_the_command_line_takes_the_lease,
);

fn is_state(table: &str) -> bool {
    !["audit", "counters", "world_lease"].contains(&table)
        && !PLAY_TABLES.contains(&table)
        && !crate::nodes::NODE_TABLES.contains(&table)
}

/// What each one does is tested with its subject.
async fn give_every_command_of_play(scene: &Scene, database: &Database) {
    let (owner, [bo]) = (&scene.admin, scene.players(["Bo"]).await);
    let spare = scene.embody(owner.clone(), "Spare", TANK).await.character;
    let own = scene.embody(owner.clone(), "Oz", TANK).await.character;
    let invitation = scene.invite(&bo, "Oz").await.unwrap();
    scene.must(owner, json!({"type": "decline_invitation", "invitation": invitation})).await;
    scene.accept(owner, scene.invite(&bo, "Oz").await.unwrap()).await.unwrap();
    scene.order(owner, "leave_group").await.unwrap();
    scene.gather(owner, &[&bo]).await;
    scene.must(owner, json!({"type": "remove_from_group", "player": bo.id})).await;
    scene.plan(&bo, json!({"policy": "open"})).await.unwrap();
    let run = scene.launch(&bo).await;
    let cache = json!({"id": 1, "name": "Rod", "slot": "weapon", "rarity": "rare", "level": 30, "stats": {}});
    crate::progress::put_sheet(database, own, json!({"level": 30, "caches": [cache]})).await;
    for command in [
        json!({"type": "learn_talent", "character": own, "talent": "thick-planks"}),
        json!({"type": "reset_talents", "character": own}),
        json!({"type": "open_cache", "character": own, "cache": 1}),
        json!({"type": "equip_item", "character": own, "item": 1}),
        json!({"type": "unequip_item", "character": own, "item": 1}),
        json!({"type": "discard_item", "character": own, "item": 1}),
        json!({"type": "borrow_abilities", "character": own, "abilities": ["flare"]}),
        json!({"type": "choose_storm_abilities", "character": own, "abilities": ["lee-shore"]}),
        json!({"type": "set_ranked", "ranked": true}),
        json!({"type": "save_preference", "key": "muted", "value": "true"}),
        json!({"type": "publish_storm", "expected_revision": 0, "config": {}}),
        json!({"type": "restore_storm", "expected_revision": 1, "revision": 0}),
        json!({"type": "test_boss", "boss": "sexton-marl", "class": "bulwark"}),
        json!({"type": "try_boss", "boss": "sexton-marl", "with": {"size": 1, "level": 10_000}}),
        json!({"type": "choose_character", "character": own}),
        json!({"type": "delete_character", "character": spare}),
        json!({"type": "join_run", "run": run}),
        json!({"type": "kick_player", "player": bo.id, "reason": "Rude"}),
        json!({"type": "end_run", "run": run}),
        json!({"type": "create_group_link"}),
        json!({"type": "plan_run"}),
        json!({"type": "launch_run"}),
        json!({"type": "reset_run"}),
        json!({"type": "set_watchable", "watchable": true}),
        json!({"type": "block_player", "name": "Bo"}),
        json!({"type": "unblock_player", "player": bo.id}),
        json!({"type": "report_player", "name": "Bo", "reason": "Rude"}),
        json!({"type": "close_report", "report": 1}),
        json!({"type": "dismiss_notice"}),
        json!({"type": "mute_player", "player": bo.id, "minutes": 1, "reason": "Rude"}),
        json!({"type": "rename_character", "character": bo.character, "name": "Cy", "reason": "Rude"}),
        json!({"type": "create_reset_link", "player": bo.id}),
        json!({"type": "ban_player", "player": bo.id, "reason": "Rude"}),
        json!({"type": "unban_player", "player": bo.id}),
        json!({"type": "create_sign_up_link"}),
        json!({"type": "revoke_sign_up_links"}),
        json!({"type": "open_test_room"}),
    ] {
        scene.must(owner, command).await;
    }
}

async fn give_every_command_of_a_table(scene: &Scene) {
    let [gil] = scene.players(["Gil"]).await;
    let scores = ["strength", "dexterity", "constitution", "wisdom"]
        .map(|name| json!({"name": name, "current": 12}));
    let character = json!({"name": "Sela", "attribs": scores});
    let monsters = json!([{"model": "api_v2.creature", "pk": "eel", "fields": {
        "name": "Eel", "type": "beast", "size": "small", "challenge_rating": "0.250", "armor_class": 10, "hit_points": 5,
        "ability_score_strength": 10, "ability_score_dexterity": 10, "ability_score_constitution": 10,
        "ability_score_intelligence": 10, "ability_score_wisdom": 10, "ability_score_charisma": 10,
    }}]);
    let files = [("Creature.json", monsters), ("CreatureAction.json", json!([]))]
        .map(|(name, text)| json!({"name": name, "text": text.to_string()}));
    for command in [
        json!({"type": "create_table", "name": "Friday"}),
        json!({"type": "set_table", "table": 1, "name": "Saturday"}),
        json!({"type": "set_table_picture", "table": 1}),
        json!({"type": "invite_to_table", "table": 1, "name": "Gil"}),
        json!({"type": "leave_table", "table": 1, "player": gil.id}),
        json!({"type": "add_to_table", "table": 1, "sheet": "road-scout"}),
        json!({"type": "act_at_table", "table": 1, "order": {"type": "say", "text": "Hi"}}),
        json!({"type": "rewind_table", "table": 1, "to": 1}),
        json!({"type": "raise_safety_card", "table": 1}),
        json!({"type": "delete_table", "table": 1}),
        json!({"type": "save_sheet", "sheet": {"name": "Ila", "level": 1}}),
        json!({"type": "delete_sheet", "id": 1}),
        json!({"type": "import_character", "file": character.to_string()}),
        json!({"type": "import_monsters", "files": files}),
        json!({"type": "build_encounter", "levels": [3], "difficulty": "low", "count": 1}),
    ] {
        scene.must(&scene.admin, command).await;
    }
}

async fn give_every_command_about_agents(scene: &Scene, guild: terms::GuildId) {
    for command in [
        json!({"type": "create_agent", "name": "Quill", "resident": scene.residents()[0].name}),
        json!({"type": "update_agent", "agent": 1, "scope": ["tasks"]}),
        json!({"type": "stop_agent", "agent": 1}),
        json!({"type": "start_agent", "agent": 1}),
        json!({"type": "create_grant", "agent": 1, "runs": 1}),
        json!({"type": "revoke_grant", "grant": 1}),
        json!({"type": "set_agent_allowance", "runs": 0}),
        json!({"type": "create_task", "agent": 1, "text": "Dig"}),
        json!({"type": "cancel_task", "task": 1}),
        json!({"type": "tell_agent", "agent": 1, "text": "Hi"}),
        json!({"type": "set_room_quorum", "room": format!("guild:{guild}"), "quorum": 2}),
        json!({"type": "remove_agent", "agent": 1}),
    ] {
        scene.must(&scene.admin, command).await;
    }
}

async fn every_command_is_carried_out_and_audited(database: &Database) {
    let scene = Scene::with(database, 20).await;
    let Page::Community(community) =
        scene.public.page(&Topic::from_href("/community").unwrap()).await.unwrap().page
    else {
        panic!()
    };
    let memory = scene
        .give(json!({"type": "add_memory", "resident": 1, "text": "A debt."}))
        .await
        .unwrap()
        .id;
    let commands = [
        json!({"type": "create_resident", "name": "Ila", "spawn": false}),
        json!({"type": "update_resident", "resident": 21, "name": "O'Neil", "tier": "hero"}),
        json!({"type": "spawn_resident", "resident": 21}),
        json!({"type": "pause_resident", "resident": 21}),
        json!({"type": "resume_resident", "resident": 21}),
        json!({"type": "decide_now", "resident": 21}),
        json!({"type": "despawn_resident", "resident": 21}),
        json!({"type": "retire_resident", "resident": 21}),
        json!({"type": "remove_memory", "resident": 1, "memory": memory}),
        json!({"type": "adjust_relationship", "resident": 1, "other": 2, "trust": -40}),
        json!({"type": "create_recipe", "name": "Hermit"}),
        json!({"type": "update_recipe", "recipe": 1, "expected_version": 1, "curiosity": 3}),
        json!({"type": "apply_recipe", "recipe": 1}),
        json!({"type": "set_guild_goal", "guild": community.guilds[0].id, "goal": GuildGoal::ReachOtherMaps}),
        json!({"type": "set_community_switches", "guild_recruitment": false}),
        json!({"type": "set_realm_profile", "name": "Lowmoor", "community_link": "https://example.org/chat"}),
        json!({"type": "set_visitor_edition", "indexing": true}),
        json!({"type": "set_registration", "registration": "open"}),
        json!({"type": "create_account", "name": "Bren", "role": "player", "password": PASSWORD}),
        json!({"type": "set_account_role", "account": 2, "role": "gm"}),
        json!({"type": "reset_password", "account": 2, "password": PASSWORD}),
        json!({"type": "create_token", "account": 2}),
        json!({"type": "revoke_token", "id": 2}),
        json!({"type": "set_account_disabled", "account": 2, "disabled": true}),
        json!({"type": "delete_account", "account": 2}),
        json!({"type": "set_retention", "days": 30}),
        json!({"type": "set_backup_schedule", "every_hours": 6}),
        json!({"type": "add_host", "name": "Attic"}),
        json!({"type": "remove_host", "host": 2}),
        json!({"type": "add_webhook", "url": testbed::Receiver::start().url}),
        json!({"type": "test_webhook", "webhook": 1}),
        json!({"type": "remove_webhook", "webhook": 1}),
        json!({"type": "whisper", "resident": 1, "text": "Hi"}),
        json!({"type": "erase_memories"}),
        json!({"type": "preview_direction", "experience": "vigil", "zone": 1}),
        json!({"type": "start_direction", "direction": 1}),
        json!({"type": "publish_direction", "direction": 1, "publish": true}),
        json!({"type": "undo_direction", "direction": 1}),
        json!({"type": "set_population", "foreground_cap": 3}),
        json!({"type": "set_zone_population", "zone": 1, "target": 2}),
        json!({"type": "plan_population"}),
        json!({"type": "create_home", "name": "Eel House", "zone": 1}),
        json!({"type": "update_home", "home": 1, "kind": "inn"}),
        json!({"type": "assign_home", "home": 1, "resident": 1, "owner": true}),
        json!({"type": "remove_home", "home": 1}),
        json!({"type": "set_hardcore", "memorials": false}),
        json!({"type": "set_ward", "resident": 1, "ward": "immortal"}),
        json!({"type": "set_model_routing", "talk": false}),
        json!({"type": "set_model_budget", "concurrency": 1}),
        json!({"type": "set_model_provider", "url": testbed::ScriptedModel::start().url}),
        json!({"type": "test_model_provider"}),
        json!({"type": "remove_model_provider"}),
        json!({"type": "change_password", "current_password": PASSWORD, "new_password": PASSWORD}),
    ];
    scene.give(json!({"type": "back_up_now"})).await.unwrap();

    for command in commands {
        let before = database.dump(is_state).await;
        scene.give(command.clone()).await.unwrap_or_else(|refusal| panic!("{command}: {refusal}"));
        assert_ne!(database.dump(is_state).await, before, "{command} stored nothing");
        scene.served.advance(1).await.unwrap();
    }
    give_every_command_of_play(&scene, database).await;
    give_every_command_of_a_table(&scene).await;
    give_every_command_about_agents(&scene, community.guilds[0].id).await;
    scene.give_every_command_about_parts(database).await;

    let by_owner = scene
        .audit()
        .await
        .into_iter()
        .filter(|entry| entry.actor == "Owner" && entry.verdict == Verdict::Done);
    let audited: BTreeSet<_> = by_owner.filter_map(|entry| entry.command).collect();
    // These need a game server, and are given in its connector's tests.
    let of_a_game = [
        CommandName::SetGameControls,
        CommandName::TestGameConnection,
        CommandName::RunGameCommand,
    ];
    // A table's ledger is the record of these, and a row would say who raised the safety card.
    let steps = [
        CommandName::AddToTable,
        CommandName::ActAtTable,
        CommandName::RewindTable,
        CommandName::RaiseSafetyCard,
    ];
    // And the owner cannot delete the last admin.
    let left_out = [&of_a_game[..], &steps, &[CommandName::DeleteOwnAccount]].concat();
    let is_given = |name: &&CommandName| !left_out.contains(name) && !name.is_of_a_seat();
    let others = CommandName::ALL.iter().filter(is_given);
    assert_eq!(audited, others.map(|name| name.key().to_owned()).collect());
    let settings = scene.backend.settings(&scene.admin).await.unwrap();
    assert_eq!(
        (settings.profile.name.as_str(), settings.visitor_edition.indexing),
        ("Lowmoor", true)
    );
    assert_eq!(
        (settings.community.automatic_parties, settings.community.guild_recruitment),
        (true, false)
    );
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
