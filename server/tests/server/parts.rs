//! `emberwake part` between two real servers, and what the listeners serve of parts.

use std::{fs, path::Path};

use reqwest::Method;
use serde_json::{Value, json};
use testbed::{eventually, files};

use crate::{
    program::{Finished, Server, emberwake, finish},
    site::{Plan, Site, client, header, outcome},
};

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/examples/salt-cellar");
const INDEX: &str = "/.well-known/homie-parts.json";

fn run(folder: &Path, arguments: &str) -> Finished {
    finish(emberwake(folder, &[]).args(arguments.split(' ')), "")
}

#[tokio::test(flavor = "multi_thread")]
async fn the_command_line_packs_shares_adds_updates_and_removes_beside_running_servers() {
    let folders = [tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap()];
    let [here, there] = [0, 1].map(|it| folders[it].path());
    let [giver, taker] = [here, there].map(|it| Server::start(it, &["--residents", "2"]));
    let visitor =
        |server: &Server, path| format!("{}{path}", server.printed["visitor"].as_str().unwrap());
    let shows = async |server, path, words: &str| {
        let page = async || {
            client().get(visitor(server, path)).send().await.unwrap().text().await.unwrap()
        };
        eventually(words, async || page().await.contains(words).then_some(())).await
    };

    assert_eq!(
        finish(&mut emberwake(here, &["part", "pack", EXAMPLE]), "").stdout,
        "Packed The Salt Cellar 1.0.0.\n"
    );
    run(here, "part share salt-cellar");
    shows(&giver, INDEX, "salt-cellar").await;
    let index: Value =
        client().get(visitor(&giver, INDEX)).send().await.unwrap().json().await.unwrap();
    assert_eq!(
        run(there, &format!("part add {}", index["parts"][0]["add"].as_str().unwrap())).code,
        0
    );
    shows(&taker, "/codex", "The Salt Cellar").await;

    run(here, "part export salt-cellar next");
    assert!(run(here, "part export salt-cellar next").stderr.contains("it is not empty"));
    let edit = |file: &str, old, new| {
        let path = here.join("next").join(file);
        fs::write(&path, fs::read_to_string(&path).unwrap().replace(old, new)).unwrap();
    };
    edit("content.toml", "Salt Cellar", "Root Cellar");
    assert_eq!(run(here, "part pack next --json").json()["error"]["code"], "conflict");
    edit("part.json", "1.0.0", "1.1.0");
    std::os::unix::fs::symlink("content.toml", here.join("next/link")).unwrap();
    assert!(run(here, "part pack next").stderr.contains("it is a link"));
    fs::rename(here.join("next/link"), here.join("next/.hidden")).unwrap();
    assert_eq!(run(here, "part pack next").stdout, "Packed The Salt Cellar 1.1.0. It is shared.\n");
    shows(&giver, INDEX, "1.1.0").await;
    run(there, "part update salt-cellar");
    shows(&taker, "/codex", "The Root Cellar").await;

    run(there, "part update salt-cellar@1.0.0");
    assert_eq!(run(there, "part list --json").json()[0]["version"], "1.0.0");
    run(there, "part remove salt-cellar");
    assert_eq!(run(there, "part list --json").json(), json!([]));
}

#[tokio::test(flavor = "multi_thread")]
async fn readers_who_stall_hold_only_so_much_of_parts() {
    let site = Site::start(Plan::default()).await;
    let manifest = json!({
        "id": "boulder", "name": "Boulder", "kind": "set-piece", "version": "1.0.0", "share": true,
        "summary": "A boulder.", "license": "MIT", "attribution": "Us", "provenance": {"source": "original"},
    });
    let files = [("part.json", manifest.to_string().into_bytes()), ("a.bin", vec![0; 25 << 20])];
    let files = files.map(|(path, data)| (path.to_owned(), data));
    site.served.realm().pack_from_console(files.into()).await.unwrap();
    let ask = || site.visitor.get("/parts/boulder/1.0.0/a.bin");

    let unread = futures_util::future::join_all((0..6).map(|_| ask())).await;

    let (sent, mut refused): (Vec<_>, Vec<_>) =
        unread.into_iter().partition(|it| it.status() == 200);
    assert_eq!(sent.len(), 5);
    assert!(
        refused.remove(0).text().await.unwrap().contains("128 MiB of parts being sent at once")
    );
    drop(sent);
    eventually("room", async || (ask().await.status() == 200).then_some(())).await;
}

#[test]
fn spells_are_imported_or_only_shown() {
    let folder = tempfile::tempdir().unwrap();
    files::write_spells(folder.path());
    let import = |more| {
        run(
            folder.path(),
            &format!("import spells . --class Rimeweaver --ids 101,105 --json{more}"),
        )
        .json()
    };

    let report = import(" --dry-run");
    assert!(!folder.path().join("data").exists());
    assert_eq!(report["taught"], json!(["Warm Hands", "Odd Shove"]));
    assert_eq!(report["warnings"].as_array().unwrap().len(), 5);
    assert_eq!(import(""), report);
    assert_eq!(run(folder.path(), "part list --json").json()[0]["id"], report["part"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn only_the_visitor_listener_serves_parts_and_a_preview_only_in_a_sandbox() {
    let site = Site::start(Plan {
        address: "https://example.org/realm".parse().unwrap(),
        ..Plan::default()
    })
    .await;
    let pack = async |id: &str, share: bool| {
        let manifest = json!({
            "id": id, "name": "Lamp <b>", "kind": "set-piece", "version": "1.0.0", "share": share, "summary": "A lamp.",
            "license": "MIT", "attribution": "Us", "provenance": {"source": "original"}, "preview": {"page": "a b/index.html", "aspect": "4:3"},
        });
        let files = [
            ("part.json", manifest.to_string()),
            ("a b/index.html", "<p>".into()),
            ("lamp.svg", "<svg/>".into()),
        ];
        site.served
            .realm()
            .pack_from_console(
                files.map(|(path, text)| (path.to_owned(), text.into_bytes())).into(),
            )
            .await
            .unwrap();
    };
    pack("lamp", true).await;
    pack("unshared", false).await;
    let headers = async |method, path: &str, names: &[&str]| {
        let response = site.visitor.request(method, path).send().await.unwrap();
        assert_eq!(header(&response, "access-control-allow-origin"), "*", "{path}");
        let values = Vec::from_iter(names.iter().map(|name| header(&response, name))).join(" | ");
        format!("{} {values}", response.status().as_u16())
    };
    let (preview, guards) =
        ("/parts/lamp/1.0.0/a%20b/index.html", ["content-security-policy", "x-frame-options"]);

    assert_eq!(headers(Method::GET, INDEX, &["cache-control"]).await, "200 public, max-age=300");
    assert_eq!(
        headers(Method::GET, preview, &guards).await,
        "200 sandbox allow-scripts allow-pointer-lock | "
    );
    assert!(
        headers(Method::GET, "/parts/lamp/1.0.0/lamp.svg", &guards)
            .await
            .starts_with("200 sandbox; default-src 'none'")
    );
    assert!(
        headers(Method::HEAD, preview, &["cache-control"])
            .await
            .contains("max-age=31536000, immutable")
    );
    for path in [INDEX, preview] {
        assert_eq!(
            headers(Method::OPTIONS, path, &["access-control-allow-methods"]).await,
            "204 GET, HEAD"
        );
        assert_eq!(headers(Method::POST, path, &["allow"]).await, "405 GET, HEAD, OPTIONS");
    }
    assert_eq!(
        site.visitor.json(INDEX).await["studio"],
        json!({"name": "Emberwake", "url": "https://example.org/realm"})
    );
    let page = site.visitor.text("/parts/lamp/").await;
    for words in [
        "emberwake part add example.org/realm/lamp",
        &format!("src=\"/realm{preview}\""),
        "--wide:4/3",
        "Lamp &lt;b&gt;",
    ] {
        assert!(page.contains(words), "{words}");
    }
    for rest in ["/", "/1.0.0/part.json"] {
        let answer = async |id| {
            let response = site.visitor.get(&format!("/parts/{id}{rest}")).await;
            (response.status().as_u16(), response.text().await.unwrap().len())
        };
        assert_eq!(answer("unshared").await, (404, answer("unheard1").await.1));
    }
    for (listener, path) in [
        (&site.visitor, "/parts/lamp/1.0.0/%2e%2e%2f1.0.0%2fpart.json"),
        (&site.visitor, "/parts/lamp/1.0.1/part.json"),
        (&site.main, preview),
        (&site.main, &format!("/visitor{preview}")),
        (&site.play, &format!("/visitor{INDEX}")),
    ] {
        assert_eq!(outcome(listener.get(path).await).await, "404 not_found", "{path}");
    }
    assert_eq!(
        site.visitor.request(Method::OPTIONS, "/parts/").send().await.unwrap().status(),
        405
    );
}
