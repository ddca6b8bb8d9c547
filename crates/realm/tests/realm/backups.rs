use std::{fs, os::unix::fs::PermissionsExt, path::Path};

use api::{BackupKind, CheckKind, Health, HostReport};
use emberwake_realm::{BackupError, Clock, Location, Realm, Restored, StoreError, restore};
use serde_json::json;
use testbed::{Database, Receiver, on_both_databases};

use crate::{
    minds::{MIND_TABLES, model_is_called},
    nodes::NODE_TABLES,
    players::{PLAY_TABLES, Player},
    progress::put_sheet,
    scene::{self, DAY, PASSWORD, Scene, location},
};

on_both_databases!(
    every_row_of_every_table_comes_back_on_either_database,
    a_damaged_backup_is_refused_and_the_realm_is_untouched,
    a_realm_is_replaced_only_by_force_never_while_live_and_is_kept,
    a_backup_replaces_only_a_backup,
    scheduled_backups_keep_the_last_few_and_a_failure_shows,
    a_new_realm_leaves_a_lost_ones_backups_alone,
    the_first_releases_realm_is_backed_up_and_upgraded_whole,
);

/// Four residents and the admin Owner, from a store that had only the first migration.
const FORMAT_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/realm/format-1-backup.bin");

async fn restore_into(
    database: &Database,
    file: &Path,
    force: bool,
) -> Result<Restored, BackupError> {
    restore(file, location(database), force, &Clock::default()).await
}

async fn back_up(database: &Database, file: &Path) -> Result<(), BackupError> {
    emberwake_realm::back_up(file, location(database), &Clock::default()).await.map(drop)
}

/// Leaves a private run that has ended, and returns the leader of a public one that has not.
async fn play_a_little(scene: &Scene, database: &Database) -> Player {
    let [ada, bo, _] = scene.players(["Ada", "Bo", "Cy"]).await;
    scene.publish(|config| config.switches.affixes = false).await;
    put_sheet(database, ada.character, json!({"level": 3})).await;
    scene.must(&ada, json!({"type": "save_preference", "key": "muted", "value": "true"})).await;
    scene.lay_table(&scene.admin, &ada).await;
    scene.must(&ada, json!({"type": "save_sheet", "sheet": {"name": "Séla", "level": 1}})).await;
    scene.launch(&ada).await;
    scene.order(&ada, "reset_run").await.unwrap();
    scene.set_watchable(&ada, true).await;
    scene.launch(&ada).await;
    scene.group_link(&ada).await;
    scene.invite(&ada, "Cy").await.unwrap();
    scene.must(&bo, json!({"type": "block_player", "name": "Cy"})).await;
    scene.must(&bo, json!({"type": "report_player", "name": "Cy", "reason": "Rude"})).await;
    database.execute("INSERT INTO acquaintances VALUES (1, 1, 5, 'Sexton Marl', 'raised')").await;
    scene.settle().await;
    ada
}

/// It asks the database which tables there are, so one that a backup lacks fails it.
async fn every_row_of_every_table_comes_back_on_either_database(database: &Database) {
    let scene = Scene::with(database, 12).await;
    let receiver = Receiver::start();
    for command in [
        json!({"type": "add_memory", "resident": 1, "text": "你好, O'Neil \\ \"x\"", "idempotency_key": "k"}),
        json!({"type": "adjust_relationship", "resident": 1, "other": 2, "trust": 9}),
        json!({"type": "add_webhook", "url": receiver.url}),
        json!({"type": "add_host", "name": "Silent"}),
        json!({"type": "set_retention", "days": 9}),
    ] {
        scene.give(command).await.unwrap();
    }
    scene.report(&scene.host("Attic").await, json!({})).await.unwrap();
    scene.served.watch().sample(HostReport::default()).await.unwrap();
    scene.sign_in("Owner", PASSWORD).await.unwrap();
    scene.give_every_command_about_parts(database).await;
    scene.keep_an_agent_busy().await;
    let ada = play_a_little(&scene, database).await;
    let model = scene.with_model().await;
    scene.ask(&scene.admin, 1, "你好").await;
    model.hold(true);
    scene.whisper(&ada, 2, "Still there?").await;
    model_is_called(&model, 2).await;
    let lobby = scene.lobby(&ada).await;
    let (everyone, feed, epoch, admin) = (
        scene.everyone().await,
        scene.feed().await,
        scene.public.revision().epoch,
        scene.admin.clone(),
    );
    scene.served.stop().await.unwrap();
    database.execute("INSERT INTO setup_links VALUES ('a')").await;
    database.execute("INSERT INTO agent_quorums VALUES ('guild:99', 2)").await;
    database.execute("INSERT INTO table_residents VALUES (1, 99, NULL, NULL)").await;
    database.execute("INSERT INTO erasures VALUES (1, 99, NULL)").await;
    database.execute("INSERT INTO storm_scores VALUES (1, 'levelling', 5, 'c1', 2, 90)").await;
    database.execute("INSERT INTO public_scores SELECT 1, data FROM sheets").await;
    database.execute("INSERT INTO command_queue (id, queued_at, data) SELECT 1, 0, data FROM operations LIMIT 1").await;
    let is_kept = |table: &str| !NODE_TABLES.contains(&table);
    let (file, rows) = (database.folder().join("one.backup"), database.dump(is_kept).await);
    for table in database.tables().await.into_iter().filter(|table| is_kept(table)) {
        assert!(
            rows.iter().any(|row| row.starts_with(&format!("{table}: "))),
            "give {table} a row in this test"
        );
    }

    back_up(database, &file).await.unwrap();

    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    for target in [Database::sqlite(), Database::postgres().await] {
        assert!(restore_into(&target, &file, false).await.unwrap().replaced.is_none());
        let restored = target.dump(|_| true).await;
        let starts = |row: &String| row.split(" | ").next().unwrap().to_owned();
        let changed: Vec<_> = rows.difference(&restored).map(starts).collect();
        assert_eq!(changed, ["counters: audit", "records: realm_settings", "world_lease: 1"]);
        assert_eq!(restored.len(), rows.len() + 1, "the restore is audited");
        let scene = Scene::resume(&target, 0, admin.clone()).await;
        assert_eq!((scene.everyone().await, scene.feed().await), (everyone.clone(), feed.clone()));
        assert!(scene.public.revision().epoch > epoch);
        assert_eq!(scene.lobby(&ada).await, lobby);
        assert_eq!(scene.enter(&ada, lobby.group.run.unwrap()).await.unwrap().welcome().epoch, 2);
        assert_eq!(
            scene.give(json!({"type": "add_host", "name": "Cellar"})).await.unwrap().id,
            Some(4)
        );
    }
}

async fn a_damaged_backup_is_refused_and_the_realm_is_untouched(database: &Database) {
    Scene::with(database, 2).await.served.stop().await.unwrap();
    let (whole, before) = (fs::read(FORMAT_1).unwrap(), database.dump(|_| true).await);
    let file = database.folder().join("damaged.backup");
    let flipped = |at: usize| {
        whole
            .iter()
            .enumerate()
            .map(|(index, byte)| byte ^ u8::from(index == at))
            .collect::<Vec<_>>()
    };
    let cut = [0, 9, 17, 48, whole.len() / 2, whole.len() - 32, whole.len() - 1]
        .map(|length| whole[..length].to_vec());
    let changed = [
        flipped(16),
        flipped(whole.len() / 2),
        flipped(whole.len() - 1),
        [&whole[..], b"\n"].concat(),
    ];

    for bytes in cut.iter().chain(&changed) {
        fs::write(&file, bytes).unwrap();
        assert!(
            matches!(restore_into(database, &file, true).await, Err(BackupError::Damaged)),
            "{} bytes",
            bytes.len()
        );
    }
    fs::write(&file, flipped(0)).unwrap();
    assert!(matches!(restore_into(database, &file, true).await, Err(BackupError::NotABackup)));

    assert_eq!(database.dump(|_| true).await, before);
}

async fn a_realm_is_replaced_only_by_force_never_while_live_and_is_kept(database: &Database) {
    let scene = Scene::with(database, 2).await;
    let (file, admin, everyone) =
        (Path::new(FORMAT_1), scene.admin.clone(), scene.everyone().await);

    assert!(matches!(restore_into(database, file, true).await, Err(BackupError::Live)));
    scene.served.stop().await.unwrap();
    assert!(matches!(restore_into(database, file, false).await, Err(BackupError::Occupied(_))));
    let replaced = restore_into(database, file, true).await.unwrap().replaced.unwrap();
    assert_eq!(
        database.execute("SELECT COUNT(*) FROM records WHERE kind = 'resident'").await,
        ["4"]
    );

    for _ in 0..3 {
        restore_into(database, file, true).await.unwrap();
    }
    let (nowhere, empty) = (Database::sqlite(), database.folder().join("empty.backup"));
    back_up(&nowhere, &empty).await.unwrap();
    restore_into(database, &replaced, true).await.unwrap();
    assert!(matches!(restore_into(database, &empty, true).await, Err(BackupError::Empty)));
    assert_eq!(Scene::resume(database, 0, admin).await.everyone().await, everyone);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_world_that_will_not_load_calls_the_restore_off() {
    let (broken, target) = (Database::sqlite(), Database::sqlite());
    for database in [&broken, &target] {
        Scene::with(database, 2).await.served.stop().await.unwrap();
    }
    broken.execute("UPDATE records SET data = x'01' WHERE kind = 'resident'").await;
    let (file, before) = (broken.folder().join("broken.backup"), target.dump(|_| true).await);
    back_up(&broken, &file).await.unwrap();

    assert!(matches!(restore_into(&target, &file, true).await, Err(BackupError::Malformed(_))));

    assert_eq!(target.dump(|_| true).await, before);
    assert!(emberwake_realm::try_loading(location(&broken)).await.is_err());
    target.execute("DROP TABLE tokens").await;
    let damaged = target.dump(|_| true).await;
    assert!(location(&target).inspect(Clock::default().now()).await.unwrap_err().is_damage());
    assert!(matches!(restore_into(&target, &file, true).await, Err(BackupError::Malformed(_))));
    assert_eq!(target.dump(|_| true).await, damaged);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_server_that_has_lost_its_tables_still_counts_as_live() {
    let database = Database::postgres().await;
    let _scene = Scene::with(&database, 0).await;

    database.execute("ALTER SCHEMA public RENAME TO lost; CREATE SCHEMA public").await;

    assert!(matches!(
        restore_into(&database, Path::new(FORMAT_1), true).await,
        Err(BackupError::Live)
    ));
}

async fn a_new_realm_leaves_a_lost_ones_backups_alone(database: &Database) {
    let live_three_days = async |database: &Database| {
        let scene = Scene::with(database, 0).await;
        scene.give(json!({"type": "set_backup_schedule", "keep": 2})).await.unwrap();
        for _ in 0..3 {
            scene.served.watch().back_up_if_due().await;
            scene.pass(DAY).await;
        }
        scene.served.stop().await.unwrap();
        location(database).list_backups()
    };
    let of_the_lost = live_three_days(database).await;
    for table in ["tokens", "accounts", "records", "public_records", "public_feed", "operations"] {
        database.execute(&format!("DELETE FROM {table}")).await;
    }

    let all = live_three_days(database).await;

    assert_eq!((of_the_lost.len(), all.len()), (2, 4));
    assert!(of_the_lost.iter().all(|backup| all.contains(backup)));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_ruined_sqlite_file_is_set_aside() {
    let database = Database::sqlite();
    let ruin = "Not a database, though long enough to be taken for one.".repeat(20);
    fs::write(location(&database).file().unwrap(), &ruin).unwrap();

    assert!(matches!(
        restore_into(&database, Path::new(FORMAT_1), false).await,
        Err(BackupError::Occupied(_))
    ));
    let aside = restore_into(&database, Path::new(FORMAT_1), true).await.unwrap().replaced.unwrap();

    assert_eq!(fs::read_to_string(aside).unwrap(), ruin);
    assert_eq!(database.execute("SELECT name FROM accounts").await, ["Owner"]);
}

async fn a_backup_replaces_only_a_backup(database: &Database) {
    let (notes, earlier) =
        (database.folder().join("notes.txt"), database.folder().join("earlier.backup"));
    fs::write(&notes, "Mine").unwrap();
    fs::copy(FORMAT_1, &earlier).unwrap();

    assert!(matches!(back_up(database, &notes).await, Err(BackupError::InTheWay(_))));
    assert!(matches!(back_up(database, database.folder()).await, Err(BackupError::InTheWay(_))));
    assert!(matches!(back_up(database, &earlier).await, Err(BackupError::NoRealm(_))));
    assert_eq!(
        (fs::read(&notes).unwrap(), fs::read(&earlier).unwrap()),
        (b"Mine".into(), fs::read(FORMAT_1).unwrap())
    );

    let _scene = Scene::with(database, 0).await;
    back_up(database, &earlier).await.unwrap();
    assert_ne!(fs::read(&earlier).unwrap(), fs::read(FORMAT_1).unwrap());
}

async fn scheduled_backups_keep_the_last_few_and_a_failure_shows(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let after = async |seconds| {
        scene.pass(seconds).await;
        scene.served.watch().back_up_if_due().await;
        scene.check(1).await;
        let operations = scene.operations().await;
        let check = operations
            .page
            .status
            .checks
            .into_iter()
            .find(|check| check.kind == CheckKind::Backups);
        (check.unwrap().health, operations.admin.unwrap().backups)
    };
    let folder = location(database).backups().to_owned();
    fs::write(&folder, "in the way").unwrap();
    assert_eq!(after(0).await, (Health::Degraded, vec![]));
    fs::remove_file(&folder).unwrap();
    scene.give(json!({"type": "set_backup_schedule", "keep": 2})).await.unwrap();
    scene.give(json!({"type": "back_up_now"})).await.unwrap();
    fs::write(folder.join("mine.backup"), "").unwrap();

    let (health, first) = after(600).await;
    assert_eq!((health, first.len(), &after(DAY - 600).await.1), (Health::Fine, 2, &first));
    after(600).await;
    let (_, backups) = after(DAY).await;

    let kinds: Vec<_> = backups.iter().map(|backup| backup.kind).collect();
    assert_eq!(kinds, [BackupKind::Scheduled, BackupKind::Scheduled, BackupKind::Requested]);
    assert!(!backups.contains(&first[0]) && folder.join("mine.backup").exists());
    assert_eq!(folder.metadata().unwrap().permissions().mode() & 0o777, 0o700);
    scene.give(json!({"type": "set_backup_schedule", "every_hours": 0})).await.unwrap();
    assert_eq!(after(2 * DAY).await, (Health::Fine, backups));
}

async fn the_first_releases_realm_is_backed_up_and_upgraded_whole(database: &Database) {
    restore_into(database, Path::new(FORMAT_1), false).await.unwrap();
    for table in ["operations", "hosts", "webhooks", "public_samples"]
        .iter()
        .chain(&NODE_TABLES)
        .chain(&crate::parts::PART_TABLES)
        .chain(&crate::agents::AGENT_TABLES)
        .chain(&["table_guests", "table_steps", "table_pictures", "table_sheets", "game_tables"])
        .chain(&MIND_TABLES)
        .chain(&PLAY_TABLES)
    {
        database.execute(&format!("DROP TABLE {table}")).await;
    }
    for feed in ["public_feed", "staff_feed"] {
        for index in
            ["by_age", "by_both", "cast_by_entry", "cast_by_kind", "cast_by_rank", "cast_by_both"]
        {
            database.execute(&format!("DROP INDEX {feed}_{index}")).await;
        }
        for column in ["kind", "notable"] {
            database.execute(&format!("ALTER TABLE {feed}_cast DROP COLUMN {column}")).await;
        }
    }
    database.execute("DELETE FROM counters WHERE name = 'hosts'; DELETE FROM _sqlx_migrations WHERE version > 1").await;
    let before = database.dump(|table| table != "world_lease").await;
    let unaltered =
        database.dump(|table| !table.ends_with("_cast") && table != "world_lease").await;
    let parts = "SELECT resident, entry, feed.kind, feed.notable FROM public_feed_cast \
                 JOIN public_feed AS feed ON id = entry ORDER BY resident, entry";
    let parts = database.execute(parts).await;
    back_up(database, &database.folder().join("as it is.backup")).await.unwrap();
    let blocked = Location::with_backups(location(database), Path::new("/dev/null/backups"));
    assert!(matches!(Realm::open(blocked, Clock::default()).await, Err(StoreError::NoBackup(_))));
    assert_eq!(database.dump(|table| table != "world_lease").await, before);
    assert!(
        database.execute("SELECT fence FROM world_lease WHERE expires_at > 0").await.is_empty()
    );

    scene::open(database, &Clock::default()).await.close().await;

    assert!(database.dump(|_| true).await.is_superset(&unaltered) && !parts.is_empty());
    assert_eq!(
        database.execute("SELECT * FROM public_feed_cast ORDER BY resident, entry").await,
        parts
    );
    let mut scene = Scene::resume(database, 0, scene::stranger()).await;
    scene.admin = scene.sign_in("Owner", PASSWORD).await.unwrap();
    assert_eq!(scene.everyone().await.len(), 4);
    assert_eq!(scene.operations().await.admin.unwrap().backups[0].kind, BackupKind::BeforeUpgrade);
}
