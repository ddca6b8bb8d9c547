use std::net::Ipv4Addr;

use api::{Caller, Code, Listener, Refusal, Role, Secret};
use serde_json::{Value, json};
use testbed::{Database, on_both_databases};

use crate::{
    players::HEALER,
    scene::{DAY, PASSWORD, Scene, code, holding, stranger},
};

on_both_databases!(
    registering_is_by_invitation_until_the_owner_opens_or_closes_it,
    a_sign_up_link_lasts_for_its_uses_a_week_and_until_revoked,
    a_link_to_a_group_survives_registering,
    an_address_makes_ten_accounts_an_hour,
    a_reset_link_works_once_and_for_nothing_else,
    nothing_made_on_the_play_listener_has_more_authority_elsewhere,
);

const NEW_PASSWORD: &str = "another lantern, another fog";

async fn register(scene: &Scene, link: Option<&Secret>, name: &str) -> Result<Caller, Refusal> {
    let password = Secret::new(PASSWORD);
    scene.backend.register(&stranger(), link.cloned(), name, password).await.map(holding)
}

async fn set_registration(scene: &Scene, registration: &str) {
    scene.give(json!({"type": "set_registration", "registration": registration})).await.unwrap();
}

async fn link_from(scene: &Scene, command: Value) -> Secret {
    scene.give(command).await.unwrap().token.unwrap()
}

async fn sign_up_link(scene: &Scene, uses: u32) -> Secret {
    link_from(scene, json!({"type": "create_sign_up_link", "uses": uses})).await
}

async fn registering_is_by_invitation_until_the_owner_opens_or_closes_it(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let (link, guess) = (sign_up_link(&scene, 1).await, Secret::new("a guess"));
    for link in [None, Some(&guess)] {
        assert_eq!(code(register(&scene, link, "Ada").await), Some(Code::Forbidden));
    }

    set_registration(&scene, "open").await;
    let ada = register(&scene, None, "Ada").await.unwrap();
    assert_eq!(scene.backend.identify(&ada).await.unwrap().role, Role::Player);
    assert_eq!(scene.audit().await[0].summary, "Registered.");
    assert_eq!(code(register(&scene, None, "ADA").await), Some(Code::NameTaken));
    register(&scene, Some(&link), "Bo").await.unwrap();

    set_registration(&scene, "closed").await;
    let scene = scene.restart(database).await;
    assert_eq!(code(register(&scene, Some(&link), "Cy").await), Some(Code::Forbidden));
    scene.sign_in("Ada", PASSWORD).await.unwrap();

    // It was not needed while the realm was open, and so was not spent.
    set_registration(&scene, "invitation").await;
    register(&scene, Some(&link), "Cy").await.unwrap();
}

async fn a_sign_up_link_lasts_for_its_uses_a_week_and_until_revoked(database: &Database) {
    let scene = Scene::with(database, 0).await;
    for uses in [0, 101] {
        let answer = scene.give(json!({"type": "create_sign_up_link", "uses": uses})).await;
        assert_eq!(code(answer), Some(Code::InvalidField));
    }
    let link = sign_up_link(&scene, 1).await;
    assert!(database.dump(|_| true).await.iter().all(|row| !row.contains(link.expose())));
    assert_eq!(code(register(&scene, Some(&link), "owner").await), Some(Code::NameTaken));
    let (one, other) =
        tokio::join!(register(&scene, Some(&link), "Ada"), register(&scene, Some(&link), "Bo"));
    let mut answers = [code(one), code(other)];
    answers.sort();
    assert_eq!(answers, [None, Some(Code::Forbidden)]);

    let link = sign_up_link(&scene, 5).await;
    scene.pass(7 * DAY - 600).await;
    register(&scene, Some(&link), "Cy").await.unwrap();
    scene.pass(600).await;
    assert_eq!(code(register(&scene, Some(&link), "Di").await), Some(Code::Forbidden));

    let (link, of_a_group) = (sign_up_link(&scene, 5).await, scene.group_link(&scene.admin).await);
    scene.order(&scene.admin, "revoke_sign_up_links").await.unwrap();
    assert_eq!(code(register(&scene, Some(&link), "Di").await), Some(Code::Forbidden));
    register(&scene, Some(&of_a_group), "Di").await.unwrap();
}

async fn a_link_to_a_group_survives_registering(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let [ada] = scene.players(["Ada"]).await;
    let link = scene.group_link(&ada).await;
    for name in ["one", "two", "three"] {
        register(&scene, Some(&link), name).await.unwrap();
    }

    let last = register(&scene, Some(&link), "four").await.unwrap();

    assert_eq!(code(register(&scene, Some(&link), "five").await), Some(Code::Forbidden));
    let shown = async || scene.lobby_by(&last, Some(link.clone())).await.link;
    assert_eq!(shown().await.unwrap().leader.as_deref(), Some("Ada"));
    assert_eq!(code(scene.follow(&last, &link).await), Some(Code::WrongState), "no character yet");
    scene.embody(last.clone(), "Bo", HEALER).await;
    scene.follow(&last, &link).await.unwrap();
    assert_eq!(scene.members(&ada).await, ["Ada", "Bo"]);
    assert_eq!(shown().await, None);
}

async fn an_address_makes_ten_accounts_an_hour(database: &Database) {
    let scene = Scene::with(database, 0).await;
    set_registration(&scene, "open").await;
    assert_eq!(code(register(&scene, None, "Owner").await), Some(Code::NameTaken));
    for number in 0..10 {
        register(&scene, None, &format!("Player {number}")).await.unwrap();
    }

    assert_eq!(code(register(&scene, None, "Late").await), Some(Code::RateLimited));

    let elsewhere = Caller { address: Ipv4Addr::new(127, 0, 0, 2).into(), ..stranger() };
    scene.backend.register(&elsewhere, None, "Late", Secret::new(PASSWORD)).await.unwrap();
}

async fn a_reset_link_works_once_and_for_nothing_else(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let [ada] = scene.players(["Ada"]).await;
    let issue =
        async || link_from(&scene, json!({"type": "create_reset_link", "player": ada.id})).await;
    let reset = async |link: &Secret, password: &str| {
        scene.backend.reset_password(&stranger(), link.clone(), Secret::new(password)).await
    };
    let signed_in = scene.sign_in("Ada-account", PASSWORD).await.unwrap();
    let (replaced, link) = (issue().await, issue().await);
    for wrong in [replaced, sign_up_link(&scene, 1).await, scene.group_link(&ada).await] {
        assert_eq!(code(reset(&wrong, NEW_PASSWORD).await), Some(Code::Forbidden));
    }
    assert_eq!(code(register(&scene, Some(&link), "Bo").await), Some(Code::Forbidden));
    assert_eq!(code(reset(&link, "short").await), Some(Code::InvalidField));

    let anew = holding(reset(&link, NEW_PASSWORD).await.unwrap());

    assert_eq!(scene.backend.identify(&anew).await.unwrap().id.0, ada.id);
    assert_eq!(code(scene.backend.identify(&signed_in).await), Some(Code::Unauthenticated));
    assert_eq!(code(reset(&link, PASSWORD).await), Some(Code::Forbidden));
    scene.sign_in("Ada-account", NEW_PASSWORD).await.unwrap();

    let lapsed = issue().await;
    scene.pass(DAY).await;
    assert_eq!(code(reset(&lapsed, PASSWORD).await), Some(Code::Forbidden));
    // Or whoever issued it would get the new role.
    let outranked = issue().await;
    scene
        .give(json!({"type": "set_account_role", "account": ada.id, "role": "admin"}))
        .await
        .unwrap();
    assert_eq!(code(reset(&outranked, PASSWORD).await), Some(Code::Forbidden));
}

async fn nothing_made_on_the_play_listener_has_more_authority_elsewhere(database: &Database) {
    let scene = Scene::with(database, 0).await;
    scene.account("Ada", "player").await;
    let playing = async |name| {
        let caller = Caller { listener: Listener::Play, ..stranger() };
        let token = scene.backend.sign_in(&caller, name, Secret::new(PASSWORD)).await.unwrap();
        Caller { token: Some(token), ..caller }
    };
    let owner = playing("Owner").await;

    assert_eq!(scene.backend.identify(&owner).await.unwrap().role, Role::Player);
    assert_eq!(code(scene.order(&owner, "create_token").await), Some(Code::Forbidden));
    let on_main = Caller { listener: Listener::Main, ..owner };
    assert_eq!(code(scene.backend.identify(&on_main).await), Some(Code::Unauthenticated));
    scene.order(&playing("Ada").await, "create_token").await.unwrap();
}
