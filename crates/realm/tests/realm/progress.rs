//! What a character earns, how that reaches a fight, and a player's own data.

use api::{
    Code, Topic,
    views::{CharacterPage, Restricted},
};
use combat::content::Stat;
use serde_json::{Value, json};
use terms::{HumanId, Look};
use testbed::{Database, on_both_databases};

use crate::{
    players::{CROWD, Player, residents_in},
    scene::{PASSWORD, Scene, code},
};

on_both_databases!(
    a_kill_rewards_its_players_once_and_the_next_fight_has_what_they_chose,
    a_player_exports_their_data_and_deletes_it_with_their_password,
);

impl Scene {
    pub async fn sheet(&self, player: &Player) -> CharacterPage {
        let page =
            self.backend.page(player, &Topic::Character(HumanId(player.character as u32))).await;
        let Some(Restricted::Character(page)) = page.unwrap().restricted else { panic!() };
        *page
    }
}

/// In place of hours of play.
pub async fn put_sheet(database: &Database, character: u64, sheet: Value) {
    let hex = String::from_iter(format!("\u{1}{sheet}").bytes().map(|byte| format!("{byte:02x}")));
    let data =
        if database.is_sqlite() { format!("x'{hex}'") } else { format!("decode('{hex}', 'hex')") };
    database
        .execute(&format!("INSERT INTO sheets (character_id, data) VALUES ({character}, {data})"))
        .await;
    database
        .execute(&format!(
            "UPDATE characters SET level = {} WHERE id = {character}",
            sheet["level"]
        ))
        .await;
}

async fn a_kill_rewards_its_players_once_and_the_next_fight_has_what_they_chose(
    database: &Database,
) {
    let scene = Scene::with(database, CROWD).await;
    let [ada, bo] = scene.players(["Ada", "Bo"]).await;
    let blade = json!({"id": 9, "name": "Test Blade", "slot": "weapon", "rarity": "fabled", "level": 1, "stats": {"power": 7}});
    put_sheet(database, ada.character, json!({"level": 1, "items": [blade], "last_item": 9})).await;
    scene.gather(&ada, &[&bo]).await;
    let run = scene.launch_at_a_boss(&ada).await;
    let socket = scene.win(&ada, run).await;
    let power = |socket: &crate::socket::Socket| {
        socket.read(|it| it.picture.as_ref().unwrap().view.own.as_ref().unwrap().base[Stat::Power])
    };
    let earned = scene.sheet(&ada).await;
    assert_eq!(
        (power(&socket), earned.character.level, earned.points, earned.bag.len()),
        (20, 2, 1, 2)
    );
    assert_eq!(scene.run_page(&ada, run).await.unwrap().own.unwrap().rewards, earned.rewards);
    assert_eq!(scene.sheet(&bo).await.rewards, [""; 0], "a companion played for them");

    let scene =
        scene.restart_after(database, "UPDATE runs SET state = 'live', bosses_defeated = 0").await;
    scene.win(&ada, run).await;
    assert_eq!(scene.sheet(&ada).await.bag, earned.bag, "the same kill, told again");

    scene.settle().await;
    let (character, drop, companion) =
        (ada.character, earned.bag[0].id, residents_in(&scene.card(run).await)[0]);
    let equip = json!({"type": "equip_item", "character": character, "item": 9});
    assert_eq!(code(scene.give_as(&bo, equip.clone()).await), Some(Code::NotFound));
    assert_eq!(
        code(scene.backend.page(&bo, &Topic::Character(HumanId(character as u32))).await),
        Some(Code::NotFound)
    );
    let gift = |companion| json!({"type": "equip_item", "character": character, "item": drop, "companion": companion});
    assert_eq!(code(scene.give_as(&ada, gift(9_999)).await), Some(Code::WrongState));
    for command in [
        equip,
        gift(companion),
        json!({"type": "learn_talent", "character": character, "talent": "strong-back"}),
    ] {
        scene.must(&ada, command).await;
    }
    scene.served.advance(3_600).await.unwrap();
    let next = scene.launch(&ada).await;
    let (socket, card) = (scene.enter(&ada, next).await.unwrap(), scene.card(next).await);
    socket.until("a picture", |it| it.picture.is_some()).await;
    assert_eq!(power(&socket), 24 + 7 + 1, "a level, the blade and the talent");
    let looks = socket.read(|it| {
        Vec::from_iter(it.picture.as_ref().unwrap().party.seats.iter().map(|it| it.look))
    });
    let dressed = card
        .party()
        .filter(|it| looks[usize::from(it.seat)] != Look(0))
        .map(|it| it.resident.map(|it| it.0.into()));
    assert_eq!(std::collections::BTreeSet::from_iter(dressed), [None, Some(companion)].into());
}

async fn a_player_exports_their_data_and_deletes_it_with_their_password(database: &Database) {
    let scene = Scene::with(database, CROWD).await;
    let [ada, bo] = scene.players(["Ada", "Bo"]).await;
    for (player, word) in [(&ada, "MINE"), (&bo, "THEIRS")] {
        scene
            .must(
                player,
                json!({"type": "save_preference", "key": "bindings.wayhunter", "value": word}),
            )
            .await;
        scene.must(player, json!({"type": "whisper", "resident": 1, "text": word})).await;
    }
    let overlong = json!({"type": "save_preference", "key": "muted", "value": "x".repeat(4_001)});
    assert_eq!(code(scene.give_as(&ada, overlong).await), Some(Code::InvalidField));
    scene.win(&ada, scene.launch_at_a_boss(&ada).await).await;
    scene.settle().await;

    let viewer =
        scene.backend.page(&ada, &Topic::from_href("/practice").unwrap()).await.unwrap().viewer;
    assert_eq!(viewer.unwrap().preferences["bindings.wayhunter"], "MINE");
    let export = scene.backend.export(&ada).await.unwrap();
    assert_eq!(
        (&export["characters"][0]["progress"]["level"], &export["whispers"][0]["text"]),
        (&json!(2), &json!("MINE"))
    );
    assert!(
        export["runs"][0]["id"] == 1 && export["remembered"].to_string().contains("Marl"),
        "{export}"
    );
    assert!(!["THEIRS", "argon2", "seed"].iter().any(|secret| export.to_string().contains(secret)));

    let delete = |password| json!({"type": "delete_own_account", "password": password});
    assert_eq!(
        scene.give_as(&ada, delete("not the password")).await.unwrap_err().field.unwrap(),
        "password"
    );
    assert_eq!(code(scene.give(delete(PASSWORD)).await), Some(Code::LastAdmin));
    scene.must(&ada, delete(PASSWORD)).await;
    scene.settle().await;
    let left = database.dump(|table| table != "audit").await;
    assert!(
        left.iter().any(|row| row.contains("THEIRS"))
            && !left.iter().any(|row| row.contains("MINE"))
    );
    assert_eq!(database.dump(|table| table == "sheets").await.len(), 0);
}
