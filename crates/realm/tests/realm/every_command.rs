//! One realm is given each command that there is.

use std::collections::BTreeSet;

use api::{
    Topic,
    commands::CommandName,
    views::{Page, Verdict},
};
use serde_json::json;
use terms::{GuildGoal, Keyword};
use testbed::{Database, on_both_databases};

use crate::{
    commands::is_state,
    players::TANK,
    scene::{PASSWORD, Scene},
};

on_both_databases!(every_command_is_carried_out_and_audited);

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
