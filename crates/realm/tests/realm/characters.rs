use api::Code;
use serde_json::json;
use testbed::{Database, on_both_databases};

use crate::{
    players::{HEALER, TANK},
    scene::{Scene, code},
};

on_both_databases!(
    a_character_is_its_owners_alone,
    a_name_is_taken_in_any_case_and_an_account_has_eight,
    a_character_fills_its_classes_role_and_is_fixed_during_a_run,
    deleting_a_character_or_its_account_erases_its_name_from_runs,
);

async fn a_character_is_its_owners_alone(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let [ada, bo] = scene.players(["Ada", "Bo"]).await;
    let create = json!({"type": "create_character", "name": "Ila", "class": TANK, "ancestry": "mothkin", "cloak": "wine"});
    let ila = scene.must(&ada, create).await.id;

    for other in [&*bo, &scene.admin] {
        for name in ["choose_character", "delete_character"] {
            let ask = async |id| scene.give_as(other, json!({"type": name, "character": id})).await;
            assert_eq!(code(ask(ila).await), Some(Code::NotFound));
            assert_eq!(ask(ila).await, ask(Some(99)).await);
        }
        assert!(!json!(scene.lobby(other).await).to_string().contains("Ila"));
    }

    let scene = scene.restart(database).await;
    let lobby = scene.lobby(&ada).await;
    assert_eq!(json!(lobby.chosen), json!(ila));
    assert_eq!(
        json!(lobby.characters[1]),
        json!({"id": ila, "name": "Ila", "class": TANK, "ancestry": "mothkin", "cloak": "wine", "level": 1, "look": 0, "waiting": [0, 0]})
    );
    scene.must(&ada, json!({"type": "delete_character", "character": ila})).await;
    assert_eq!(json!(scene.lobby(&ada).await.chosen), json!(ada.character));
}

async fn a_name_is_taken_in_any_case_and_an_account_has_eight(database: &Database) {
    let scene = Scene::with(database, 0).await;
    scene.player("Éowyn Straße", HEALER).await;
    let create = async |name: &str| {
        code(scene.give(json!({"type": "create_character", "name": name, "class": TANK})).await)
    };

    for name in ["éowyn straße", "ÉOWYN STRASSE", " E\u{301}owyn Straße "] {
        assert_eq!(create(name).await, Some(Code::NameTaken), "{name}");
    }
    for name in ["", "A", "<b>Ada</b>", "A\0da", &"a".repeat(25)] {
        assert_eq!(create(name).await, Some(Code::InvalidField), "{name}");
    }
    for name in ["O'Neil", "你好", "Cy", "Di", "Ed", "Fay", "Gus", "Hal"] {
        assert_eq!(create(name).await, None, "{name}");
    }
    assert_eq!(create("Ivy").await, Some(Code::LimitReached));
}

async fn a_character_fills_its_classes_role_and_is_fixed_during_a_run(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let ada = scene.player("Ada", HEALER).await;
    let choose = async |id: u64, role: &str| {
        let choose = json!({"type": "choose_character", "character": id, "role": role});
        code(scene.give_as(&ada, choose).await)
    };
    assert_eq!(choose(ada.character, "tank").await, Some(Code::InvalidField));
    assert_eq!(choose(ada.character, "healer").await, None);

    scene.launch(&ada).await;

    let ila = scene.embody(ada.caller.clone(), "Ila", TANK).await.character;
    assert_eq!(scene.members(&ada).await, ["Ada"]);
    assert_eq!(choose(ila, "tank").await, Some(Code::WrongState));
    let delete = json!({"type": "delete_character", "character": ada.character});
    assert_eq!(code(scene.give_as(&ada, delete).await), Some(Code::WrongState));
    scene.order(&ada, "reset_run").await.unwrap();
    assert_eq!(choose(ila, "tank").await, None);
}

async fn deleting_a_character_or_its_account_erases_its_name_from_runs(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let [ada, bo, cy] = scene.players(["Adalind", "Boromund", "Cyrielle"]).await;
    scene.gather(&ada, &[&bo, &cy]).await;
    let run = scene.launch(&ada).await;
    scene.enter(&bo, run).await.unwrap();
    scene.give(json!({"type": "delete_account", "account": bo.id})).await.unwrap();
    scene.order(&ada, "reset_run").await.unwrap();

    scene.must(&ada, json!({"type": "delete_character", "character": ada.character})).await;

    let card = scene.run_page(&cy, run).await.unwrap().card;
    let players = card.sitters.iter().filter(|sitter| !sitter.is_ai).map(|it| &it.name);
    assert_eq!(Vec::from_iter(players), ["A player", "A player", "Cyrielle"]);
    // The audit log names accounts, and keeps them.
    for row in database.dump(|table| !["audit", "accounts"].contains(&table)).await {
        assert!(!row.contains("Adalind") && !row.contains("Boromund"), "{row}");
    }
}
