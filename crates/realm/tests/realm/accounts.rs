use std::time::Duration;

use api::{Caller, Code, Listener, Role, Secret, TokenKind};
use emberwake_realm::Clock;
use serde_json::json;
use terms::ResidentId;
use testbed::{Database, on_both_databases};

use crate::scene::{self, PASSWORD, Scene, code, holding, stranger};

on_both_databases!(
    a_name_is_taken_whatever_its_case_or_unicode_form,
    a_wrong_password_and_an_unknown_name_answer_alike,
    guessing_at_a_password_is_rate_limited,
    no_password_or_token_is_stored_as_it_is,
    a_sign_in_works_only_on_its_own_listener_and_a_listener_caps_authority,
    changing_a_password_or_disabling_ends_sign_ins,
    a_sign_in_expires_and_is_tidied_away,
    the_last_admin_stays_even_when_two_remove_each_other_at_once,
    the_setup_link_works_once_and_only_until_there_is_an_admin,
    someone_elses_token_answers_like_one_that_does_not_exist,
    a_role_from_the_future_gets_the_public_view,
);

async fn a_name_is_taken_whatever_its_case_or_unicode_form(database: &Database) {
    let scene = Scene::with(database, 0).await;
    scene.account("Zoë", "player").await;

    for name in ["ZOË", "Zoe\u{308}", " zoë ", "Ｚｏë"] {
        let create =
            json!({"type": "create_account", "name": name, "role": "gm", "password": PASSWORD});
        assert_eq!(code(scene.give(create).await), Some(Code::NameTaken), "{name}");
        let signed_in = scene.sign_in(name, PASSWORD).await.unwrap();
        assert_eq!(scene.backend.identify(&signed_in).await.unwrap().name, "Zoë");
    }
}

async fn a_wrong_password_and_an_unknown_name_answer_alike(database: &Database) {
    let scene = Scene::with(database, 0).await;

    let wrong = scene.sign_in("Owner", "not the password").await.unwrap_err();

    assert_eq!(wrong.code, Code::WrongCredentials);
    for name in ["Nobody", "a\0b", "'; DROP TABLE accounts; --"] {
        assert_eq!(scene.sign_in(name, PASSWORD).await.unwrap_err(), wrong);
    }
}

async fn guessing_at_a_password_is_rate_limited(database: &Database) {
    let scene = Scene::with(database, 0).await;

    let mut codes = Vec::new();
    for _ in 0..20 {
        codes.extend(code(scene.sign_in("owner", "a guess").await));
    }

    assert_eq!(codes[..10], [Code::WrongCredentials; 10]);
    assert!(codes[10..].contains(&Code::RateLimited));
    let elsewhere = Caller { address: [127, 0, 0, 2].into(), ..stranger() };
    assert!(scene.backend.sign_in(&elsewhere, "Owner", Secret::new(PASSWORD)).await.is_ok());
}

async fn no_password_or_token_is_stored_as_it_is(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let signed_in = scene.sign_in("Owner", PASSWORD).await.unwrap();
    let created =
        scene.give(json!({"type": "create_token", "idempotency_key": "k"})).await.unwrap();
    let misspelt = json!({"type": "reset_password", "account": PASSWORD, "password": PASSWORD});
    scene.give(misspelt).await.unwrap_err();

    let dump = format!("{:?}", database.dump(|_| true).await);

    assert!(dump.contains("$argon2id$"));
    for secret in [Secret::new(PASSWORD), signed_in.token.unwrap(), created.token.unwrap()] {
        assert!(!dump.contains(secret.expose()));
    }
}

async fn a_sign_in_works_only_on_its_own_listener_and_a_listener_caps_authority(
    database: &Database,
) {
    let scene = Scene::with(database, 0).await;
    let on_play = |caller: &Caller| Caller { listener: Listener::Play, ..caller.clone() };
    let signed_in = scene.sign_in("Owner", PASSWORD).await.unwrap();

    assert_eq!(
        code(scene.backend.identify(&on_play(&signed_in)).await),
        Some(Code::Unauthenticated)
    );
    assert_eq!(scene.backend.identify(&on_play(&scene.admin)).await.unwrap().role, Role::Player);
    let create = json!({"type": "create_resident", "name": "Ila"});
    assert_eq!(code(scene.give_as(&on_play(&scene.admin), create).await), Some(Code::Forbidden));
}

async fn changing_a_password_or_disabling_ends_sign_ins(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let token = scene.account("Bren", "gm").await;
    let is_in = async |caller: &Caller| scene.backend.identify(caller).await.is_ok();
    let change = |current: &str| json!({"type": "change_password", "current_password": current, "new_password": "a newer lantern"});

    let first = scene.sign_in("Bren", PASSWORD).await.unwrap();
    assert_eq!(
        scene.give_as(&first, change("a guess")).await.unwrap_err().field.unwrap(),
        "current_password"
    );
    assert!(is_in(&first).await);
    scene.give_as(&first, change(PASSWORD)).await.unwrap();
    assert!(!is_in(&first).await);
    assert!(scene.sign_in("Bren", PASSWORD).await.is_err());

    let second = scene.sign_in("Bren", "a newer lantern").await.unwrap();
    scene
        .give(json!({"type": "set_account_disabled", "account": 2, "disabled": true}))
        .await
        .unwrap();
    assert_eq!([is_in(&second).await, is_in(&token).await], [false, false]);
    assert!(scene.sign_in("Bren", "a newer lantern").await.is_err());
    scene
        .give(json!({"type": "set_account_disabled", "account": 2, "disabled": false}))
        .await
        .unwrap();
    assert_eq!([is_in(&second).await, is_in(&token).await], [false, true]);
}

async fn a_sign_in_expires_and_is_tidied_away(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let signed_in = scene.sign_in("Owner", PASSWORD).await.unwrap();
    scene.give(json!({"type": "set_community_switches", "idempotency_key": "k"})).await.unwrap();

    scene.clock.skip(Duration::from_secs(31 * 24 * 60 * 60));
    assert_eq!(code(scene.backend.identify(&signed_in).await), Some(Code::Unauthenticated));
    scene.served.realm().tidy().await.unwrap();

    assert_eq!(database.execute("SELECT kind FROM tokens").await, ["api"]);
    assert!(database.dump(|table| table == "command_results").await.is_empty());
}

async fn the_last_admin_stays_even_when_two_remove_each_other_at_once(database: &Database) {
    let scene = Scene::with(database, 0).await;
    for removal in [
        json!({"type": "set_account_role", "account": 1, "role": "gm"}),
        json!({"type": "set_account_disabled", "account": 1, "disabled": true}),
        json!({"type": "delete_account", "account": 1}),
    ] {
        assert_eq!(code(scene.give(removal).await), Some(Code::LastAdmin));
    }
    scene.account("Second", "admin").await;
    let other_process = scene::open(database, &scene.clock).await;

    let (one, other) = tokio::join!(
        scene.console(json!({"type": "delete_account", "account": 2})),
        other_process.give_from_console(br#"{"type": "delete_account", "account": 1}"#),
    );

    assert_eq!(
        [code(one), code(other)].into_iter().flatten().collect::<Vec<_>>(),
        [Code::LastAdmin]
    );
}

async fn the_setup_link_works_once_and_only_until_there_is_an_admin(database: &Database) {
    let served = scene::serve(database, &Clock::default(), 0).await.unwrap();
    let backend = served.backend();
    let spend = async |link: &Secret, password: &str| {
        backend.create_first_admin(&stranger(), link.clone(), "Owner", Secret::new(password)).await
    };
    let replaced = served.realm().issue_setup_link().await.unwrap().unwrap();
    let link = served.realm().issue_setup_link().await.unwrap().unwrap();

    assert_eq!(code(spend(&replaced, PASSWORD).await), Some(Code::Forbidden));
    assert_eq!(code(spend(&link, "short").await), Some(Code::InvalidField));
    let admin = holding(spend(&link, PASSWORD).await.unwrap());

    assert_eq!(backend.identify(&admin).await.unwrap().role, Role::Admin);
    assert_eq!(code(spend(&link, PASSWORD).await), Some(Code::Forbidden));
    assert_eq!(served.realm().issue_setup_link().await.unwrap(), None);
}

async fn someone_elses_token_answers_like_one_that_does_not_exist(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let player = scene.account("Bren", "player").await;
    let tokens = scene.backend.settings(&scene.admin).await.unwrap().tokens;
    let listed: Vec<_> = tokens
        .iter()
        .map(|token| (token.id.0, token.account_name.as_str(), token.kind, token.current))
        .collect();
    assert_eq!(listed, [(2, "Bren", TokenKind::Api, false), (1, "Owner", TokenKind::Api, true)]);

    for (command, field) in [("revoke_token", "id"), ("create_token", "account")] {
        let theirs = scene.give_as(&player, json!({"type": command, field: 1})).await.unwrap_err();
        let nobodys =
            scene.give_as(&player, json!({"type": command, field: 99})).await.unwrap_err();
        assert_eq!((theirs.code, &theirs), (Code::NotFound, &nobodys));
    }
    scene.give_as(&player, json!({"type": "revoke_token", "id": 2})).await.unwrap();
    assert_eq!(code(scene.backend.identify(&player).await), Some(Code::Unauthenticated));
}

async fn a_role_from_the_future_gets_the_public_view(database: &Database) {
    let scene = Scene::with(database, 2).await;
    assert!(scene.resident(1).await.staff.is_some());

    database.execute("UPDATE accounts SET role = 'archon'").await;

    let mut shown = scene.resident(1).await;
    assert_eq!(shown.conversation.take().unwrap().whispers, []);
    assert_eq!(shown, scene.public.resident(ResidentId(1)).await.unwrap());
}
