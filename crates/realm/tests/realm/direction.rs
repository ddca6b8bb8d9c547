use api::{
    Code, DeskTopic, Topic,
    views::{MemorialsPage, Page, Presence, Restricted, Tale},
};
use serde_json::json;
use testbed::{Database, on_both_databases};

use crate::{
    minds::last_prompt,
    scene::{Scene, code},
};

on_both_databases!(
    a_brief_is_public_only_once_published_and_its_player_never,
    homes_and_plans_come_back_after_a_restart_and_bad_input_changes_nothing,
    the_dead_have_a_public_memorial_unless_that_is_switched_off,
);

async fn tales(scene: &Scene) -> Vec<Tale> {
    let Page::Overview(page) =
        scene.public.page(&Topic::Overview { map: None }).await.unwrap().page
    else {
        panic!()
    };
    page.tales
}

async fn memorials(scene: &Scene) -> MemorialsPage {
    let Page::Memorials(page) =
        scene.public.page(&Topic::Memorials { page: 1 }).await.unwrap().page
    else {
        panic!()
    };
    page
}

async fn a_brief_is_public_only_once_published_and_its_player_never(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let (ila, model) = (scene.newcomer("Ila", "resident").await, scene.with_model().await);
    scene.players(["Wrenna"]).await;
    let own = scene.resident(ila).await.resident;
    let preview = async |brief: &str, player: &str| {
        let zone = own.zone.id;
        scene.give(json!({"type": "preview_direction", "experience": "vigil", "zone": zone, "player": player, "brief": brief})).await
    };
    // The log keeps what was public for a few minutes more.
    let is_shown = |table: &str| table.starts_with("public") && table != "public_changes";
    let public = async || String::from_iter(database.dump(is_shown).await);
    assert_eq!(code(preview("", "Nobody").await), Some(Code::NotFound));
    assert_eq!(code(preview(&"x".repeat(501), "").await), Some(Code::InvalidField));
    let naming = preview("Wait for WRENNA.", "wrenna").await.unwrap().id;
    let publish = json!({"type": "publish_direction", "direction": naming, "publish": true});
    assert_eq!(code(scene.give(publish).await), Some(Code::InvalidField));

    let direction = preview("The bell is cursed", "Wrenna").await.unwrap().id;
    assert_eq!(scene.resident(ila).await.resident.goal, own.goal);
    scene.set("start_direction", json!({"direction": direction})).await;
    scene.decided(ila).await;
    assert!(
        last_prompt(&model).contains("The bell is cursed")
            && !last_prompt(&model).contains("Wrenna")
    );
    assert_eq!(
        scene.resident(ila).await.resident.goal,
        format!("Keep the vigil in {}", own.zone.name)
    );
    assert!(tales(&scene).await.is_empty() && !public().await.contains("cursed"));

    scene.set("publish_direction", json!({"direction": direction, "publish": true})).await;
    let scene = scene.restart(database).await;
    assert_eq!(
        [&tales(&scene).await[0].brief, &scene.resident(ila).await.resident.goal],
        ["The bell is cursed"; 2]
    );
    assert!(!public().await.contains("Wrenna"));

    scene.set("undo_direction", json!({"direction": direction})).await;
    assert_eq!(scene.resident(ila).await.resident.goal, own.goal);
    assert!(
        !public().await.contains("cursed")
            && !format!("{:?}", scene.audit().await).contains("cursed")
    );
}

async fn homes_and_plans_come_back_after_a_restart_and_bad_input_changes_nothing(
    database: &Database,
) {
    let scene = Scene::with(database, 8).await;
    let name = scene.resident(2).await.resident.name;
    let home =
        scene.set("create_home", json!({"name": "Eel House", "zone": 1, "capacity": 2})).await;
    scene
        .set("assign_home", json!({"home": home, "resident": 1, "owner": true, "occupant": true}))
        .await;
    scene
        .set(
            "assign_home",
            json!({"home": home, "resident": name.to_uppercase(), "occupant": true}),
        )
        .await;
    scene.set("set_zone_population", json!({"zone": 1, "target": 3})).await;
    scene.set("set_population", json!({"enabled": true, "realm_cap": 6})).await;
    scene.settle().await;
    let pages = async |scene: &Scene| {
        [scene.desk(DeskTopic::Homes).await, scene.desk(DeskTopic::Population).await]
    };
    let before = pages(&scene).await;

    for (command, expected, field) in [
        (
            json!({"type": "assign_home", "home": home, "resident": 3, "occupant": true}),
            Code::LimitReached,
            None,
        ),
        (
            json!({"type": "assign_home", "home": home, "resident": "Nobody"}),
            Code::NotFound,
            Some("resident"),
        ),
        (
            json!({"type": "assign_home", "home": home, "resident": true}),
            Code::InvalidField,
            Some("resident"),
        ),
        (
            json!({"type": "update_home", "home": home, "name": "New", "safety": 101}),
            Code::InvalidField,
            Some("safety"),
        ),
        (
            json!({"type": "create_home", "name": "eel house", "zone": 1}),
            Code::NameTaken,
            Some("name"),
        ),
        (
            json!({"type": "create_home", "name": "Far", "zone": 999}),
            Code::InvalidField,
            Some("zone"),
        ),
        (
            json!({"type": "set_zone_population", "zone": 1, "target": 101}),
            Code::InvalidField,
            Some("target"),
        ),
        (
            json!({"type": "set_zone_population", "zone": 1, "cap": 201}),
            Code::InvalidField,
            Some("cap"),
        ),
        (
            json!({"type": "set_population", "foreground_cap": 0}),
            Code::InvalidField,
            Some("foreground_cap"),
        ),
        (
            json!({"type": "set_ward", "resident": 1, "ward": "health_floor", "health_floor": 100}),
            Code::InvalidField,
            Some("health_floor"),
        ),
    ] {
        let refusal = scene.give(command.clone()).await.unwrap_err();
        assert_eq!((refusal.code, refusal.field.as_deref()), (expected, field), "{command}");
    }

    let scene = scene.restart(database).await;
    assert_eq!(pages(&scene).await, before);
    let [Restricted::Homes(homes), Restricted::Population(population)] = before else { panic!() };
    assert_eq!((homes.homes[0].household.len(), population.plan.unwrap().benched), (2, 2));
    assert_eq!(scene.residents().iter().filter(|it| it.presence == Presence::Away).count(), 2);
}

async fn the_dead_have_a_public_memorial_unless_that_is_switched_off(database: &Database) {
    let scene = Scene::with(database, 40).await;
    let dead =
        |scene: &Scene| scene.residents().iter().filter(|it| it.presence == Presence::Dead).count();
    let deadly = json!({"permanent_death": true, "verified_death": false, "lethality": 100, "memorials": false});
    scene.set("set_hardcore", deadly).await;
    scene.served.advance(4 * 3_600).await.unwrap();
    let unmarked = dead(&scene);
    assert!(unmarked > 0 && memorials(&scene).await.total == 0);

    scene.set("set_hardcore", json!({"memorials": true})).await;
    scene.served.advance(4 * 3_600).await.unwrap();

    let page = memorials(&scene).await;
    assert_eq!(page.total as usize, dead(&scene) - unmarked);
    let memorial = &page.memorials[0];
    assert_eq!(memorial.successor.as_ref().unwrap().faction, memorial.resident.faction);
    let told = scene.resident(memorial.id.0.into()).await.staff.unwrap().lot.death.unwrap();
    assert!(told.starts_with(&format!("{} in {}", memorial.cause, memorial.zone.name)), "{told}");
    assert_eq!(memorials(&scene.restart(database).await).await, page);
}
