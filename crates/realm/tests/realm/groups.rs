use api::Code;
use serde_json::json;
use testbed::{Database, on_both_databases};

use crate::scene::{Scene, code};

on_both_databases!(
    an_invitation_goes_by_any_case_of_a_name_and_can_be_declined,
    inviting_oneself_again_or_someone_grouped_is_refused,
    of_two_who_accept_the_last_place_at_once_one_gets_it,
    invitations_and_links_last_ten_minutes,
    only_the_leader_decides_and_the_longest_standing_member_follows_them,
    a_plan_changes_by_parts_and_must_make_sense,
);

async fn an_invitation_goes_by_any_case_of_a_name_and_can_be_declined(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let [ada, bo, zoe] = scene.players(["Ada", "Bo", "Zoë"]).await;
    let decline = async |who, id: u64| {
        code(scene.give_as(who, json!({"type": "decline_invitation", "invitation": id})).await)
    };
    let seen = scene.backend.play_changed(u64::MAX).await;

    let declined = scene.invite(&ada, "ZOË").await.unwrap();

    assert!(scene.backend.play_changed(u64::MAX).await > seen, "pages are told");
    assert_eq!(scene.lobby(&ada).await.group.invited, ["Zoë"]);
    assert_eq!(scene.lobby(&zoe).await.invitations[0].from, "Ada");
    assert_eq!(scene.viewer(&zoe).await.invitations, 1);
    assert_eq!(code(scene.accept(&bo, declined).await), Some(Code::NotFound));
    assert_eq!(decline(&*bo, declined).await, Some(Code::NotFound));
    assert_eq!(decline(&*zoe, declined).await, None);
    assert_eq!(code(scene.accept(&zoe, declined).await), Some(Code::NotFound));

    let from_ada = scene.invite(&ada, "zoë-ACCOUNT").await.unwrap();
    let from_bo = scene.invite(&bo, "zoë").await.unwrap();
    scene.accept(&zoe, from_ada).await.unwrap();
    assert_eq!(scene.members(&zoe).await, ["Ada", "Zoë"]);
    assert!(scene.lobby(&bo).await.group.invited.is_empty(), "accepting one voids the others");
    scene.order(&zoe, "leave_group").await.unwrap();
    assert_eq!(code(scene.accept(&zoe, from_bo).await), Some(Code::NotFound));
}

async fn inviting_oneself_again_or_someone_grouped_is_refused(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let [ada, bo, cy, di] = scene.players(["Ada", "Bo", "Cy", "Di"]).await;
    scene.gather(&ada, &[&bo]).await;
    scene.invite(&ada, "Cy").await.unwrap();
    scene.launch(&di).await;

    for (host, name, expected, words) in [
        (&ada, "ada", Code::InvalidField, "That is you"),
        (&ada, "Ada-account", Code::InvalidField, "That is you"),
        (&ada, "Nobody", Code::NotFound, "no such player"),
        (&ada, "B\0o", Code::NotFound, "no such player"),
        (&ada, "Bo", Code::WrongState, "in your group already"),
        (&bo, "cy", Code::WrongState, "invited already"),
        (&cy, "Bo", Code::WrongState, "already in a group"),
        (&ada, "Di", Code::WrongState, "already in a group"),
    ] {
        let refusal = scene.invite(host, name).await.unwrap_err();
        assert_eq!((refusal.code, refusal.field.as_deref()), (expected, Some("name")), "{name}");
        assert!(refusal.message.contains(words), "{refusal}");
    }
    let link = scene.group_link(&cy).await;
    for grouped in [&bo, &cy, &di] {
        assert_eq!(code(scene.follow(grouped, &link).await), Some(Code::WrongState));
    }
    assert_eq!(code(scene.order(&cy, "accept_invitation").await), Some(Code::InvalidField));
    for _ in 1..8 {
        scene.group_link(&cy).await;
    }
    assert_eq!(code(scene.order(&cy, "create_group_link").await), Some(Code::LimitReached));
}

async fn of_two_who_accept_the_last_place_at_once_one_gets_it(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let [ada, bo, cy, di, ed, fay] = scene.players(["Ada", "Bo", "Cy", "Di", "Ed", "Fay"]).await;
    scene.gather(&ada, &[&bo, &cy, &di]).await;
    let (by_name, link) = (scene.invite(&ada, "Ed").await.unwrap(), scene.group_link(&ada).await);

    let (one, other) = tokio::join!(scene.accept(&ed, by_name), scene.follow(&fay, &link));

    let mut answers = [code(one), code(other)];
    answers.sort();
    assert_eq!(answers, [None, Some(Code::LimitReached)]);
    assert_eq!(scene.members(&ada).await.len(), 5);
    assert_eq!(code(scene.invite(&ada, "Owner").await), Some(Code::LimitReached));
    assert_eq!(code(scene.order(&ada, "create_group_link").await), Some(Code::LimitReached));
}

async fn invitations_and_links_last_ten_minutes(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let [ada, bo] = scene.players(["Ada", "Bo"]).await;
    let (lapsed, link) = (scene.invite(&ada, "Bo").await.unwrap(), scene.group_link(&ada).await);
    let still_open = async || {
        let lobby = scene.lobby_by(&bo, Some(link.clone())).await;
        (lobby.invitations.len(), lobby.link.unwrap().leader.is_some())
    };

    scene.pass(9 * 60).await;
    assert_eq!(still_open().await, (1, true));
    scene.pass(60).await;
    assert_eq!(still_open().await, (0, false));

    assert_eq!(code(scene.accept(&bo, lapsed).await), Some(Code::NotFound));
    assert_eq!(code(scene.follow(&bo, &link).await), Some(Code::NotFound));
    let again = scene.invite(&ada, "Bo").await.unwrap();
    scene.served.realm().tidy().await.unwrap();
    assert!(database.dump(|table| table == "links").await.is_empty());
    scene.accept(&bo, again).await.unwrap();
}

async fn only_the_leader_decides_and_the_longest_standing_member_follows_them(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let [ada, bo, cy] = scene.players(["Ada", "Bo", "Cy"]).await;
    scene.gather(&ada, &[&cy, &bo]).await;
    let remove = |player: u32| json!({"type": "remove_from_group", "player": player});
    for name in ["launch_run", "reset_run", "plan_run"] {
        assert_eq!(code(scene.order(&cy, name).await), Some(Code::Forbidden), "{name}");
    }
    assert_eq!(code(scene.give_as(&cy, remove(bo.id)).await), Some(Code::Forbidden));
    assert_eq!(code(scene.give_as(&ada, remove(ada.id)).await), Some(Code::NotFound));
    assert_eq!(code(scene.order(&ada, "reset_run").await), Some(Code::WrongState));

    scene.order(&ada, "leave_group").await.unwrap();
    scene.gather(&bo, &[&ada]).await;

    let scene = scene.restart(database).await;
    assert_eq!(scene.members(&ada).await, ["Cy", "Bo", "Ada"]);
    let link = scene.group_link(&bo).await;
    scene.must(&cy, remove(bo.id)).await;
    assert_eq!(scene.lobby(&bo).await.notice.unwrap(), "Cy removed you from the group.");
    assert_eq!(code(scene.follow(&bo, &link).await), Some(Code::NotFound));
    scene.order(&bo, "dismiss_notice").await.unwrap();
    assert_eq!(scene.lobby(&bo).await.notice, None);
    for last in [&cy, &ada] {
        scene.order(last, "leave_group").await.unwrap();
    }
    assert_eq!(code(scene.order(&ada, "leave_group").await), Some(Code::WrongState));
    assert!(database.dump(|table| table == "play_groups").await.is_empty());
}

async fn a_plan_changes_by_parts_and_must_make_sense(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let [ada, bo] = scene.players(["Ada", "Bo"]).await;
    scene.gather(&ada, &[&bo]).await;
    let plan = async || scene.lobby(&bo).await.group.plan;
    let usual = plan().await;

    for (change, field) in [
        (json!({"size": 0}), "size"),
        (json!({"size": 1}), "size"),
        (json!({"size": 6}), "size"),
        (json!({"boss": 99}), "boss"),
        (json!({"dungeon": "nowhere"}), "dungeon"),
        (json!({"policy": "beginner", "difficulty": "heroic"}), "difficulty"),
    ] {
        assert_eq!(scene.plan(&ada, change).await.unwrap_err().field.unwrap(), field);
    }
    assert_eq!(plan().await, usual);

    scene.plan(&ada, json!({"size": 3})).await.unwrap();
    for forgetting in [json!({"boss": 0}), json!({"dungeon": usual.dungeon})] {
        scene.plan(&ada, json!({"boss": 2})).await.unwrap();
        assert_eq!(plan().await.boss, Some(2));
        scene.plan(&ada, forgetting).await.unwrap();
        assert_eq!((plan().await.boss, plan().await.size), (None, 3));
    }
}
