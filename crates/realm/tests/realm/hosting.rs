use std::{ops::ControlFlow, time::Duration};

use api::{Code, Topic, views::Page};
use emberwake_realm::{Clock, Hosting, Location, Realm, StartError, StoreError};
use serde_json::json;
use sha2::{Digest, Sha256};
use terms::{Faction, RealmTime};
use testbed::{Database, on_both_databases};

use crate::scene::{self, Scene, code};

on_both_databases!(
    a_founding_that_is_called_off_stores_no_realm,
    a_new_realm_has_lived_six_hours_so_that_no_page_is_empty,
    a_restarted_realm_is_the_same_and_has_the_same_future,
    a_host_that_lost_its_lease_writes_nothing,
    a_failed_commit_is_refused_and_forgotten_and_the_realm_recovers,
    a_store_from_a_newer_version_is_left_alone,
);

async fn a_new_realm_has_lived_six_hours_so_that_no_page_is_empty(database: &Database) {
    let scene = Scene::with(database, 50).await;
    let page = async |href| scene.public.page(&Topic::from_href(href).unwrap()).await.unwrap();

    let snapshot = page("/").await;
    let (Page::Overview(overview), Page::Community(community)) =
        (snapshot.page, page("/community").await.page)
    else {
        panic!()
    };

    assert_eq!(snapshot.realm.now, RealmTime(6 * RealmTime::HOUR));
    let counts: Vec<_> =
        overview.factions.iter().map(|count| (count.faction, count.residents)).collect();
    assert_eq!(counts, [(Faction::Hearthsworn, 25), (Faction::Tidebound, 25)]);
    assert!(overview.map.unwrap().maps.iter().all(|map| map.residents > 0));
    let stories = overview.stories.unwrap();
    assert_eq!(stories.len(), 10);
    assert!(stories.iter().any(|story| !story.earlier.is_empty()));
    assert!(stories.iter().all(|story| story.earlier.iter().all(|chapter| chapter.id < story.id)));
    assert!(community.guilds.len() >= 2 && !community.graph.ties.is_empty());
    assert_eq!(community.graph.nodes.len(), 50);
    assert!(community.feed.unwrap().next.is_some());
}

async fn a_restarted_realm_is_the_same_and_has_the_same_future(database: &Database) {
    let elsewhere = Database::sqlite();
    let (scene, undisturbed) = (Scene::with(database, 16).await, Scene::with(&elsewhere, 16).await);
    for realm in [&scene, &undisturbed] {
        realm
            .give(json!({"type": "add_memory", "resident": 2, "text": "你好, O'Neil \\ \"x\""}))
            .await
            .unwrap();
        for _ in 0..10 {
            realm.served.advance(97).await.unwrap();
        }
    }
    let (epoch, feed) = (scene.public.revision().epoch, scene.feed().await);

    let scene = scene.restart(database).await;

    assert_eq!((scene.public.revision().epoch, scene.feed().await), (epoch, feed));
    assert_eq!(scene.everyone().await, undisturbed.everyone().await);
    for realm in [&scene, &undisturbed] {
        realm.served.advance(RealmTime::HOUR).await.unwrap();
    }
    assert_eq!(scene.everyone().await, undisturbed.everyone().await);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_second_server_is_refused_on_sqlite() {
    let database = &Database::sqlite();
    let scene = Scene::with(database, 0).await;

    let second = scene::serve(database, &scene.clock, 0).await;

    assert!(matches!(second, Err(StartError::Taken)));
    assert!(scene.give(json!({"type": "create_resident", "name": "Ila"})).await.is_ok());
}

async fn a_host_that_lost_its_lease_writes_nothing(database: &Database) {
    let scene = Scene::with(database, 0).await;

    database
        .execute("UPDATE world_lease SET fence = fence + 1, expires_at = 9223372036854775807")
        .await;

    assert_eq!(
        code(scene.give(json!({"type": "create_resident", "name": "Ila"})).await),
        Some(Code::Unavailable)
    );
    if database.is_sqlite() {
        scene.served.halted().await;
        assert!(matches!(scene.served.stop().await, Err(StartError::Store(StoreError::LeaseLost))));
    } else {
        assert!(!scene.served.holds_world());
        scene.served.stop().await.unwrap();
    }
    assert!(database.execute("SELECT id FROM records WHERE kind = 'resident'").await.is_empty());
}

async fn a_failed_commit_is_refused_and_forgotten_and_the_realm_recovers(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let create = |name: &str| json!({"type": "create_resident", "name": name});

    database.execute("ALTER TABLE public_records RENAME TO mislaid").await;
    let refusal = scene.give(create("Ila")).await.unwrap_err();
    database.execute("ALTER TABLE mislaid RENAME TO public_records").await;

    assert_eq!(refusal.code, Code::Unavailable);
    assert!(!refusal.message.contains("public_records"));
    let recovered = async {
        while scene.give(create("Bren")).await.is_err() {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    };
    tokio::time::timeout(Duration::from_secs(60), recovered).await.unwrap();
    assert_eq!(
        scene.residents().iter().map(|one| (one.id.0, one.name.as_str())).collect::<Vec<_>>(),
        [(1, "Bren")]
    );
    assert!(!scene.audit().await.iter().any(|entry| entry.summary.contains("Ila")));
}

async fn a_store_from_a_newer_version_is_left_alone(database: &Database) {
    Scene::with(database, 2).await.served.stop().await.unwrap();
    let later = "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time) \
                 SELECT 999, description, success, checksum, 0 FROM _sqlx_migrations WHERE version = 1";
    database.execute(later).await;
    let before = database.dump(|_| true).await;

    let opened = Realm::open(Location::from_url(&database.url).unwrap(), Clock::default()).await;

    assert!(matches!(opened, Err(StoreError::Newer)));
    assert_eq!(database.dump(|_| true).await, before);
}

async fn a_founding_that_is_called_off_stores_no_realm(database: &Database) {
    let hosting =
        Hosting { on_founding: Box::new(|_, _| ControlFlow::Break(())), ..scene::hosting(10) };

    let served = scene::open(database, &Clock::default()).await.serve(hosting).await;

    assert!(matches!(served, Err(StartError::CalledOff)));
    assert!(database.dump(|table| table.ends_with("records")).await.is_empty());
}

#[cfg(unix)]
#[tokio::test(flavor = "multi_thread")]
async fn one_sqlite_file_has_one_lock_whatever_it_is_called() {
    let folder = Database::sqlite();
    let named = |name: &str| folder.url.replace("realm.sqlite3", name);
    let serve = async |name: &str| {
        let realm =
            Realm::open(Location::from_url(&named(name)).unwrap(), Clock::default()).await.unwrap();
        realm.serve(scene::hosting(0)).await
    };
    let _first = serve("realm.one").await.unwrap();
    std::os::unix::fs::symlink("realm.one", named("link").trim_start_matches("sqlite:")).unwrap();

    assert!(matches!(serve("link").await, Err(StartError::Taken)));
    assert!(serve("realm.two").await.is_ok());
}

/// Every store holds the checksums of its migrations, and would refuse to open after an edit.
#[test]
fn released_migrations_are_unchanged() {
    let checksum = |text: &str| hex::encode(&Sha256::digest(text)[..8]);
    assert_eq!(
        checksum(include_str!("../../../../migrations/sqlite/0001_realm.sql")),
        "45c4ff0c050493ca"
    );
    assert_eq!(
        checksum(include_str!("../../../../migrations/postgres/0001_realm.sql")),
        "f4971eadcc17b5a5"
    );
    let operations = [
        include_str!("../../../../migrations/sqlite/0002_operations.sql"),
        include_str!("../../../../migrations/postgres/0002_operations.sql"),
    ];
    assert_eq!(operations.map(checksum), ["26bd6eec6dc3b06c", "bb83ba3528021754"]);
    let feed_filters = [
        include_str!("../../../../migrations/sqlite/0003_feed_filters.sql"),
        include_str!("../../../../migrations/postgres/0003_feed_filters.sql"),
    ];
    assert_eq!(feed_filters.map(checksum), ["cfe995e369e28dba"; 2]);
}
