//! `backup` and `restore`, beside a server that is being written to.

use std::{
    fs,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use serde_json::json;
use testbed::{Database, eventually, on_both_databases};
use tokio_util::task::AbortOnDropHandle;

use crate::program::{Admin, Server, emberwake, finish};

on_both_databases!(a_backup_taken_under_writes_restores_whole_on_either_database);

async fn a_backup_taken_under_writes_restores_whole_on_either_database(database: &Database) {
    let folder = database.folder();
    let run = |on: &Database, arguments: &[&str]| {
        finish(emberwake(folder, arguments).args(["--json", "--database-url", &on.url]), "")
    };
    let server = Server::start(
        folder,
        &["--database-url", &database.url, "--residents", "20", "--speed", "300"],
    );
    let (admin, answered) = (server.first_admin().await, Arc::new(AtomicU64::new(0)));
    let (writer, counter) = (admin.clone(), answered.clone());
    let writing = AbortOnDropHandle::new(tokio::spawn(async move {
        for number in 1_u64.. {
            let letters: String =
                number.to_string().bytes().map(|digit| char::from(digit - b'0' + b'a')).collect();
            let answer = writer
                .give(json!({"type": "create_resident", "name": format!("Il{letters}")}))
                .await;
            counter.store(answer["id"].as_u64().unwrap(), Ordering::SeqCst);
        }
    }));
    let before = eventually("some writes", async || {
        Some(answered.load(Ordering::SeqCst)).filter(|id| *id > 25)
    })
    .await;

    let taken =
        tokio::task::block_in_place(|| run(database, &["backup", "under writes.backup"])).json();

    assert!(
        answered.load(Ordering::SeqCst) > before && !writing.is_finished(),
        "the writes went on"
    );
    drop(writing);
    let bytes = fs::read(folder.join("under writes.backup")).unwrap();
    assert_eq!(taken["checksum"], hex::encode(&bytes[bytes.len() - 32..]));
    fs::write(folder.join("cut.backup"), &bytes[..bytes.len() * 9 / 10]).unwrap();
    for target in [Database::sqlite(), Database::postgres().await] {
        assert_eq!(
            run(&target, &["restore", "under writes.backup"]).json()["checksum"],
            taken["checksum"]
        );
        let count = async |rows: &str| {
            target.execute(&format!("SELECT COUNT(*) FROM {rows}")).await[0].parse::<u64>().unwrap()
        };
        let residents = count("records WHERE kind = 'resident'").await;
        let elsewhere = [
            count("public_records WHERE kind = 'resident'").await,
            20 + count("audit WHERE command = 'create_resident'").await,
        ];
        assert!(
            residents >= before && elsewhere == [residents; 2],
            "{before} {residents} {elsewhere:?}"
        );

        let whole = target.dump(|_| true).await;
        for (arguments, cause) in [
            (&["restore", "cut.backup", "--force"][..], "cut short"),
            (&["restore", "under writes.backup"], "--force"),
        ] {
            let refused = run(&target, arguments);
            assert!(refused.code == 1 && refused.stderr.contains(cause), "{}", refused.stderr);
        }
        assert_eq!(target.dump(|_| true).await, whole);

        let restored = Server::start(target.folder(), &["--database-url", &target.url]);
        let admin = Admin { url: restored.url(""), ..admin.clone() };
        assert_eq!(
            admin.give(json!({"type": "create_resident", "name": "Bren"})).await["id"],
            residents + 1
        );
    }
}
