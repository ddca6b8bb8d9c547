use api::{
    Code, Topic,
    views::{PlayersPage, Restricted},
};
use serde_json::json;
use testbed::{Database, on_both_databases};
use wire::room::{Farewell, ToRoom};

use crate::{
    players::{Player, TANK},
    scene::{PASSWORD, Scene, code},
};

on_both_databases!(
    staff_act_only_on_a_lesser_role_and_with_a_reason,
    a_mute_and_a_new_name_reach_the_room,
    a_kick_or_a_ban_takes_the_seat_and_says_why,
    a_block_keeps_two_players_apart_and_silences_one,
    a_report_waits_for_staff_and_a_player_has_five_open,
);

async fn staff_page(scene: &Scene) -> PlayersPage {
    match scene.backend.page(&scene.admin, &Topic::Players).await.unwrap().restricted {
        Some(Restricted::Players(page)) => page,
        other => panic!("{other:?}"),
    }
}

async fn staff_act_only_on_a_lesser_role_and_with_a_reason(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let [ada] = scene.players(["Ada"]).await;
    let gm = scene.embody(scene.account("Keeper", "gm").await, "Kay", TANK).await;
    let owner = scene.embody(scene.admin.clone(), "Oz", TANK).await;
    let commands = |player: &Player, reason: &str| {
        [
            json!({"type": "mute_player", "player": player.id, "minutes": 5, "reason": reason}),
            json!({"type": "kick_player", "player": player.id, "reason": reason}),
            json!({"type": "ban_player", "player": player.id, "reason": reason}),
            json!({"type": "rename_character", "character": player.character, "name": "Ila", "reason": reason}),
        ]
    };

    for (actor, subject) in [(&ada, &gm), (&gm, &gm), (&gm, &owner), (&owner, &owner)] {
        let others = ["create_reset_link", "unban_player"]
            .map(|name| json!({"type": name, "player": subject.id}));
        for command in commands(subject, "Spite").into_iter().chain(others) {
            let answer = scene.give_as(actor, command.clone()).await;
            assert_eq!(code(answer), Some(Code::Forbidden), "{command}");
        }
    }
    for reason in [" ", "two\nlines", &"a".repeat(301)] {
        for command in commands(&ada, reason) {
            assert_eq!(scene.give_as(&gm, command).await.unwrap_err().field.unwrap(), "reason");
        }
    }
    assert_eq!(code(scene.backend.page(&ada, &Topic::Players).await), Some(Code::Forbidden));
    let listed = staff_page(&scene).await.players;
    let listed = listed.iter().map(|it| (&*it.characters[0].name, it.can_moderate));
    assert_eq!(Vec::from_iter(listed), [("Kay", true), ("Ada", true), ("Oz", false)]);
}

async fn a_mute_and_a_new_name_reach_the_room(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let [ada, bo] = scene.players(["Ada", "Bo"]).await;
    scene.gather(&ada, &[&bo]).await;
    let run = scene.launch(&ada).await;
    let (adas, bos) = (scene.enter(&ada, run).await.unwrap(), scene.enter(&bo, run).await.unwrap());
    let mute = |minutes: u32| json!({"type": "mute_player", "player": bo.id, "minutes": minutes, "reason": "Shouting"});
    let rename = |name: &str| json!({"type": "rename_character", "character": bo.character, "name": name, "reason": "Rude"});
    assert_eq!(code(scene.give(mute(43_201)).await), Some(Code::InvalidField));

    scene.give(mute(10)).await.unwrap();

    assert!(scene.lobby(&bo).await.notice.unwrap().contains("Shouting"));
    assert!(scene.audit().await[0].summary.contains("Shouting"));
    assert!(staff_page(&scene).await.players[0].muted_until.is_some());
    assert!(bos.is_still_open().await);
    bos.say(ToRoom::Chat("unheard"));
    bos.hears("Staff have muted you").await;
    // Nothing is written when a mute runs out.
    scene.pass(10 * 60).await;
    let is_heard = async || {
        bos.say(ToRoom::Chat("at last"));
        adas.has_heard("at last").then_some(())
    };
    testbed::eventually("the mute to run out", is_heard).await;
    assert!(!adas.has_heard("unheard"));

    assert_eq!(code(scene.give(rename("ADA")).await), Some(Code::NameTaken));
    scene.give(rename("Ila")).await.unwrap();
    assert_eq!(scene.lobby(&bo).await.notice.unwrap(), "Staff renamed Bo to Ila: “Rude”.");
    adas.until("the new name", |it| it.roster.seats.iter().any(|seat| seat.name == "Ila")).await;
}

async fn a_kick_or_a_ban_takes_the_seat_and_says_why(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let [ada, bo, cy] = scene.players(["Ada", "Bo", "Cy"]).await;
    scene.gather(&ada, &[&bo, &cy]).await;
    let run = scene.launch(&ada).await;
    let (adas, bos) = (scene.enter(&ada, run).await.unwrap(), scene.enter(&bo, run).await.unwrap());
    let kick = json!({"type": "kick_player", "player": bo.id, "reason": "Griefing"});
    let unban = json!({"type": "unban_player", "player": ada.id});
    scene.order(&scene.admin, "create_sign_up_link").await.unwrap();

    scene.give(kick.clone()).await.unwrap();
    assert_eq!(bos.farewell().await, Farewell::Removed);
    assert!(scene.lobby(&bo).await.notice.unwrap().contains("Griefing"));
    assert_eq!(code(scene.give(kick).await), Some(Code::WrongState));

    let link = scene.group_link(&ada).await;
    for player in [ada.id, bo.id] {
        let ban = json!({"type": "ban_player", "player": player, "reason": "Cheating"});
        scene.give(ban).await.unwrap();
    }
    assert!(matches!(adas.farewell().await, Farewell::SignedOut | Farewell::Removed));
    assert_eq!(scene.members(&cy).await, ["Cy"]);
    assert_eq!(code(scene.backend.identify(&ada).await), Some(Code::Unauthenticated));
    assert!(scene.sign_in("Ada-account", PASSWORD).await.unwrap_err().message.contains("Cheating"));
    assert_eq!(
        code(scene.sign_in("Ada-account", "a wrong guess").await),
        Some(Code::WrongCredentials)
    );
    // With it they could register again and walk back in. Staff's own links stay.
    assert_eq!(scene.lobby_by(&scene.admin, Some(link)).await.link.unwrap().leader, None);
    assert_eq!(staff_page(&scene).await.sign_up_links, 1);

    scene.give(unban.clone()).await.unwrap();
    scene.sign_in("Ada-account", PASSWORD).await.unwrap();
    assert_eq!(code(scene.give(unban).await), Some(Code::WrongState));
}

async fn a_block_keeps_two_players_apart_and_silences_one(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let [ada, bo, cy] = scene.players(["Ada", "Bo", "Cy"]).await;
    let block = json!({"type": "block_player", "name": "bo"});
    let unblock = json!({"type": "unblock_player", "player": bo.id});
    scene.invite(&bo, "Ada").await.unwrap();

    scene.must(&ada, block.clone()).await;

    let lobby = scene.lobby(&ada).await;
    assert_eq!((lobby.invitations.len(), &*lobby.blocked[0].name), (0, "Bo"));
    scene.gather(&cy, &[&ada]).await;
    assert_eq!(scene.invite(&bo, "Ada").await.unwrap_err().message, "Ada cannot be invited.");
    assert_eq!(code(scene.invite(&cy, "Bo").await), Some(Code::WrongState));
    assert_eq!(code(scene.follow(&bo, &scene.group_link(&cy).await).await), Some(Code::WrongState));
    scene.must(&ada, unblock.clone()).await;
    assert_eq!(code(scene.give_as(&ada, unblock).await), Some(Code::NotFound));

    scene.gather(&cy, &[&bo]).await;
    let run = scene.launch(&cy).await;
    let adas = scene.enter(&ada, run).await.unwrap();
    scene.must(&ada, block).await;
    let (bos, cys) = (scene.enter(&bo, run).await.unwrap(), scene.enter(&cy, run).await.unwrap());
    bos.say(ToRoom::Chat("unwelcome"));
    cys.hears("unwelcome").await;
    assert!(adas.is_still_open().await && !adas.has_heard("unwelcome"));
}

async fn a_report_waits_for_staff_and_a_player_has_five_open(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let [ada, _] = scene.players(["Ada", "Bo"]).await;
    let report = async |reason: &str| {
        let report = json!({"type": "report_player", "name": "BO", "reason": reason});
        code(scene.give_as(&ada, report).await)
    };
    assert_eq!(report("").await, Some(Code::InvalidField));
    for number in 1..=5 {
        assert_eq!(report(&format!("Insult {number}")).await, None);
    }
    assert_eq!(report("Another").await, Some(Code::LimitReached));

    let first = staff_page(&scene).await.reports.remove(0);

    assert_eq!(
        [first.reporter, first.reported, first.reason],
        ["Ada-account", "Bo-account", "Insult 1"]
    );
    let close = json!({"type": "close_report", "report": first.id});
    scene.give(close.clone()).await.unwrap();
    assert_eq!(code(scene.give(close).await), Some(Code::NotFound));
    assert_eq!(report("Another").await, None);
}
