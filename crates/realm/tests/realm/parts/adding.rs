use api::RunState;
use parts::{FileEntry, INDEX_PATH};
use serde_json::json;
use testbed::{Database, Receiver, Serving, Studio, files::CELLAR, on_both_databases};
use wire::replay::Replay;

use super::{offer, offer_cellar, stored};
use crate::scene::{Scene, open};

on_both_databases!(
    a_party_clears_an_added_dungeon_whose_maker_is_credited,
    whatever_goes_wrong_in_fetching_leaves_the_realm_unchanged,
    a_run_and_its_replay_keep_the_content_that_they_began_with,
    an_update_replaces_no_local_edit_unasked,
    an_added_recipe_is_for_residents_at_once_and_keeps_its_credit,
    a_part_names_what_it_lacks_and_keeps_what_it_needs,
    an_added_recipe_takes_no_recipe_over_and_a_version_does_not_change_unasked,
    a_part_that_no_longer_loads_is_left_out_and_says_why,
);

const CONTENT: &str = "/parts/cellar/1.0.0/content.toml";
const MANIFEST: &str = "/parts/cellar/1.0.0/part.json";

fn recipe(name: &str, sociability: u8) -> String {
    format!(
        "name = '{name}'\nactivities = ['rest']\ntraits = {{ sociability = {sociability}, aggression = 1, curiosity = 2, economy = 3 }}"
    )
}

async fn a_party_clears_an_added_dungeon_whose_maker_is_credited(database: &Database) {
    let (scene, studio) = (Scene::with(database, 8).await, Studio::start());
    let ((address, _), [ada]) = (offer_cellar(&studio), scene.players(["Ada"]).await);
    studio.serve("/elsewhere", Serving::Whole(CELLAR.into()));
    studio.serve(CONTENT, Serving::Moved("/elsewhere".to_owned()));

    assert_eq!(
        scene.told("add_part", json!({"address": address})).await,
        "Added The cellar 1.0.0, by Owls."
    );

    scene
        .plan(&ada, json!({"dungeon": "cellar:salt-cellar", "policy": "beginner", "boss": 1}))
        .await
        .unwrap();
    scene.win(&ada, scene.launch(&ada).await).await;
    let credit = scene.shown("/credits").await["credits"][0].take();
    assert_eq!((&credit["title"], &credit["text"]), (&json!("The cellar"), &json!("By Owls")));
    assert_eq!(
        credit["facts"],
        json!([
            "Version 1.0.0",
            "CC0-1.0",
            "Provenance: original",
            "Shared by Owl Hollow",
            address
        ])
    );
    assert!(scene.told("share_part", json!({"part": "cellar"})).await.contains("another realm's"));
}

async fn whatever_goes_wrong_in_fetching_leaves_the_realm_unchanged(database: &Database) {
    let (scene, studio, elsewhere) =
        (Scene::with(database, 0).await, Studio::start(), Receiver::start());
    let (address, manifest) = offer_cellar(&studio);
    let listing = |file: FileEntry| {
        let mut changed = manifest.clone().without("preview");
        changed.set("files", json!([file]));
        Serving::Whole(changed.bytes())
    };
    let entry = FileEntry::of("content.toml", CELLAR.as_bytes());
    let before = (stored(database).await, scene.dungeons().await);

    for (path, serving, cause) in [
        (
            CONTENT,
            Serving::Whole(CELLAR.replace("hams", "jams").into()),
            "does not have the SHA-256",
        ),
        (CONTENT, Serving::Whole(CELLAR.trim_end().into()), "bytes, and part.json says"),
        (CONTENT, Serving::Endless, "has more than the"),
        (CONTENT, Serving::Cut(CELLAR.into()), "connection was cut"),
        (CONTENT, Serving::Moved(elsewhere.url.clone()), "redirects to another host"),
        (CONTENT, Serving::Moved(CONTENT.to_owned()), "limit of 3 redirects"),
        (
            MANIFEST,
            listing(FileEntry { path: "../content.toml".into(), ..entry.clone() }),
            "starts with a dot",
        ),
        (MANIFEST, listing(FileEntry { bytes: 1 << 32, ..entry.clone() }), "limit of 25 MiB"),
        (MANIFEST, listing(FileEntry { path: "gone.txt".into(), ..entry.clone() }), "status 404"),
        (MANIFEST, Serving::Whole(manifest.clone().without("share").bytes()), "and shared"),
        (MANIFEST, Serving::Whole(manifest.clone().without("license").bytes()), "SPDX"),
        (MANIFEST, Serving::Endless, "limit of 256 KiB"),
        (INDEX_PATH, Serving::Endless, "limit of 4 MiB"),
        (INDEX_PATH, Serving::Whole(b"<html>".to_vec()), "not an index"),
        (
            INDEX_PATH,
            Serving::Whole(br#"{"v": 1, "parts": []}"#.to_vec()),
            "shares no part called cellar",
        ),
        (
            INDEX_PATH,
            Serving::Whole(br#"{"v": 1, "parts": [{"id": "cellar", "version": "../1"}]}"#.to_vec()),
            "no version",
        ),
    ] {
        offer_cellar(&studio);
        studio.serve(path, serving);
        let told = scene.told("add_part", json!({"address": address})).await;
        assert!(told.contains(cause), "{cause}: {told}");
    }
    offer(
        &studio,
        ("cellar", "1.0.0"),
        &[("content.toml", &CELLAR.replace("[6, 10]", "[200, 200]"))],
    );
    let told = scene.told("add_part", json!({"address": address})).await;

    assert!(
        told.ends_with(
            "cellar/content.toml, line 1: cellar:salt-cellar: its `entrance` is in a wall."
        ),
        "{told}"
    );
    assert_eq!((stored(database).await, scene.dungeons().await), before);
    assert!(elsewhere.received().is_empty());
}

async fn a_run_and_its_replay_keep_the_content_that_they_began_with(database: &Database) {
    let (scene, studio) = (Scene::with(database, 0).await, Studio::start());
    let [ada] = scene.players(["Ada"]).await;
    scene.told("add_part", json!({"address": offer_cellar(&studio).0})).await;
    scene.set_watchable(&ada, true).await;
    scene
        .plan(&ada, json!({"dungeon": "cellar:salt-cellar", "policy": "beginner", "boss": 1}))
        .await
        .unwrap();
    let run = scene.launch(&ada).await;
    scene.enter(&ada, run).await.unwrap().until("the fight to begin", |it| it.step() > 1).await;
    let pack = scene.run_page(&ada, run).await.unwrap().pack;

    assert_eq!(scene.told("remove_part", json!({"part": "cellar"})).await, "Removed The cellar.");
    scene.served.realm().tidy().await.unwrap();
    let scene = scene.restart(database).await;

    assert_eq!(scene.dungeons().await.len(), 3);
    assert_eq!(scene.shown(&format!("/runs/{run}")).await["run"]["pack"], pack);
    assert!(
        combat::content::ContentPack::from_bytes(&pack, &scene.public.pack(&pack).await.unwrap())
            .is_ok()
    );
    scene.win(&ada, run).await;
    let scene = scene.restart(database).await;
    scene.served.realm().tidy().await.unwrap();
    let (card, replay) = (scene.card(run).await, scene.public.replay(run, None).await.unwrap());
    assert_eq!((card.state, card.attempts), (RunState::Won, 1));
    assert!(Replay::read(&replay).is_ok() && stored(database).await.is_empty());
}

async fn an_update_replaces_no_local_edit_unasked(database: &Database) {
    let (scene, studio) = (Scene::with(database, 0).await, Studio::start());
    let update = async |overwrite| {
        scene.told("update_part", json!({"part": "cellar", "overwrite": overwrite})).await
    };
    let has = async |name: &str| scene.dungeons().await.contains(&name.to_owned());
    scene.told("add_part", json!({"address": offer_cellar(&studio).0})).await;
    scene
        .told("write_part", json!({"part": "cellar", "content": CELLAR.replace("The Salt", "Our")}))
        .await;
    assert_eq!(update(false).await, "The cellar is already at version 1.0.0.");
    offer(
        &studio,
        ("cellar", "1.1.0"),
        &[("content.toml", &CELLAR.replace("The Salt", "The New"))],
    );

    assert!(update(false).await.starts_with("Conflict: The cellar was edited here"));
    assert!(has("Our Cellar").await);
    assert_eq!(update(true).await, "Updated The cellar from version 1.0.0 to 1.1.0.");
    assert!(has("The New Cellar").await && !has("Our Cellar").await);
    assert!(
        database
            .execute("SELECT path FROM part_files")
            .await
            .iter()
            .all(|it| it.starts_with("1.1.0/"))
    );

    let other = offer_cellar(&Studio::start()).0;
    assert!(scene.told("add_part", json!({"address": other})).await.starts_with("NameTaken"));
}

async fn an_added_recipe_is_for_residents_at_once_and_keeps_its_credit(database: &Database) {
    let (scene, studio) = (Scene::with(database, 0).await, Studio::start());
    let version =
        |version, text: String| offer(&studio, ("calm", version), &[("recipe.toml", &text)]).0;
    let latest = async || {
        scene.shown("/recipes").await["recipes"].as_array().unwrap().last().unwrap().clone()
    };
    let told =
        scene.told("add_part", json!({"address": version("0.1.0", recipe("Calm", 101))})).await;
    assert!(told.contains("In recipe.toml, `sociability`"), "{told}");

    scene.told("add_part", json!({"address": version("1.0.0", recipe("Firebrand", 10))})).await;
    let id = latest().await["id"].take();
    assert_eq!(latest().await["latest"]["name"], "Firebrand 2");
    scene.must(&scene.admin, json!({"type": "create_resident", "name": "Ila", "recipe": id})).await;

    version("1.1.0", recipe("Calm", 20));
    scene.told("update_part", json!({"part": "calm"})).await;
    scene.must(&scene.admin, json!({"type": "update_recipe", "recipe": id, "expected_version": 2, "sociability": 77})).await;
    version("1.2.0", recipe("Calm", 30));
    assert!(scene.told("update_part", json!({"part": "calm"})).await.starts_with("Conflict"));
    assert_eq!(latest().await["latest"]["traits"]["sociability"], 77);

    // From another process, as the command line does.
    let command = json!({"type": "update_part", "part": "calm", "overwrite": true}).to_string();
    open(database, &scene.clock).await.give_from_console(command.as_bytes()).await.unwrap();
    scene.pass(1).await;
    scene.told("remove_part", json!({"part": "calm"})).await;
    assert_eq!(
        (&latest().await["id"], &latest().await["latest"]["traits"]["sociability"]),
        (&id, &json!(30))
    );
    assert_eq!(
        (&scene.shown("/credits").await["credits"][0]["text"], scene.library().await),
        (&json!("By Owls"), json!([]))
    );
}

async fn a_part_names_what_it_lacks_and_keeps_what_it_needs(database: &Database) {
    let (scene, studio) = (Scene::with(database, 0).await, Studio::start());
    let annex =
        CELLAR.split("[creatures").next().unwrap().replace("\"old-brine", "\"cellar:old-brine");
    let add_annex = async || {
        let (address, _) = offer(&studio, ("annex", "1.0.0"), &[("content.toml", &annex)]);
        scene.told("add_part", json!({"address": address})).await
    };

    assert_eq!(
        add_annex().await,
        format!(
            "WrongState: The annex needs the part {}/cellar to be here. See to that first.",
            studio.host
        )
    );
    scene.told("add_part", json!({"address": offer_cellar(&studio).0})).await;
    assert!(add_annex().await.starts_with("Added"));
    assert!(scene.told("remove_part", json!({"part": "cellar"})).await.contains("The annex needs"));
    assert!(
        scene
            .told("use_part", json!({"part": "cellar", "in_use": false}))
            .await
            .contains("be switched on")
    );
    assert_eq!(scene.dungeons().await.len(), 5);
}

async fn a_part_that_no_longer_loads_is_left_out_and_says_why(database: &Database) {
    let scene = Scene::with(database, 0).await;
    for name in ["One", "Two"] {
        scene.told("write_part", json!({"name": name, "content": CELLAR})).await;
    }
    let spoil = match database.is_sqlite() {
        true => "CAST(replace(CAST(data AS TEXT), 'pew-crab', 'old-crab') AS BLOB)",
        false => "convert_to(replace(convert_from(data, 'UTF8'), 'pew-crab', 'old-crab'), 'UTF8')",
    };

    let scene = scene
        .restart_after(database, &format!("UPDATE parts SET data = {spoil} WHERE id = 1"))
        .await;

    let spoilt = scene.library().await[0].take();
    assert_eq!((&spoilt["state"][1], scene.dungeons().await.len()), (&json!("Left out"), 4));
    assert!(spoilt["text"].as_str().unwrap().ends_with("there is no creature called `old-crab`"));
    assert!(scene.told("remove_part", json!({"part": "two"})).await.starts_with("Removed"));
    scene.told("write_part", json!({"part": "one", "content": CELLAR})).await;
    assert_eq!(scene.dungeons().await.len(), 4);
}

async fn an_added_recipe_takes_no_recipe_over_and_a_version_does_not_change_unasked(
    database: &Database,
) {
    let (scene, studio) = (Scene::with(database, 0).await, Studio::start());
    let own = json!({"name": "Calm", "activities": ["rest"], "sociability": 10, "aggression": 1, "curiosity": 2, "economy": 3, "type": "create_recipe"});
    let own = scene.must(&scene.admin, own).await.id.unwrap();
    let add = async |studio: &Studio, sociability, overwrite: bool| {
        let (address, _) =
            offer(studio, ("calm", "1.0.0"), &[("recipe.toml", &recipe("Calm", sociability))]);
        scene.told("add_part", json!({"address": address, "overwrite": overwrite})).await
    };
    add(&studio, 10, false).await;

    assert!(add(&studio, 20, false).await.contains("now has other files as version 1.0.0"));
    scene.told("remove_part", json!({"part": "calm"})).await;
    assert!(add(&Studio::start(), 20, false).await.starts_with("NameTaken"));
    assert!(add(&Studio::start(), 20, true).await.starts_with("Added"));

    let all = scene.shown("/recipes").await["recipes"].take();
    let from_own_on = all.as_array().unwrap().iter().filter(|it| it["id"].as_u64() >= Some(own));
    let seen =
        from_own_on.map(|it| json!([it["latest"]["name"], it["latest"]["traits"]["sociability"]]));
    assert_eq!(Vec::from_iter(seen), [json!(["Calm", 10]), json!(["Calm 2", 20])]);
}
