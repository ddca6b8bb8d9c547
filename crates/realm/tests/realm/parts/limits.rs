//! What a realm refuses of all its parts together. The library's own tests have those that are slow to reach.

use parts::{INDEX_PATH, Manifest};
use serde_json::json;
use testbed::{Database, Serving, Studio, eventually, files::CELLAR};

use super::{manifest, offer_cellar, stored};
use crate::scene::Scene;

/// Packs one for each number until that is refused. Returns how many fitted, and the refusal.
async fn pack_until_refused(
    (file, text): (&str, &str),
    manifest_for: impl Fn(usize) -> Manifest,
) -> (usize, String) {
    let database = Database::sqlite();
    let scene = Scene::with(&database, 0).await;
    for number in 0..60 {
        let before = scene.library().await;
        let files = vec![
            ("part.json".to_owned(), manifest_for(number).bytes()),
            (file.to_owned(), text.into()),
        ];
        if let Err(refusal) = scene.served.realm().pack_from_console(files).await {
            assert_eq!(scene.library().await, before);
            return (number, refusal.message);
        }
    }
    panic!("nothing was refused");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_part_has_fifty_versions() {
    let version = |number| manifest("notes", &format!("1.0.{number}"));

    let (fitted, refusal) = pack_until_refused(("a.txt", "a"), version).await;

    assert_eq!(
        (fitted, &*refusal),
        (50, "A part has at most 50 versions. Go on under another id.")
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn the_index_is_kept_small_enough_for_others_to_fetch() {
    let wordy = |number| {
        let mut manifest = manifest(&format!("notes-{number}"), "1.0.0");
        manifest.set("filler", "a".repeat(250 << 10));
        manifest.set("share", true);
        manifest
    };

    let (fitted, refusal) = pack_until_refused(("a.txt", "a"), wordy).await;

    assert_eq!(fitted, 16);
    assert!(refusal.contains("the index of shared parts is over the limit of 4 MiB"), "{refusal}");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_content_in_use_is_bounded() {
    let content = format!("{CELLAR}\n# {}\n", "a".repeat(900 << 10));
    let cellar = |number| manifest(&format!("cellar-{number}"), "1.0.0");

    let (fitted, refusal) = pack_until_refused(("content.toml", &content), cellar).await;

    assert_eq!(fitted, 4);
    assert!(refusal.contains("the content in use is over the limit of 4 MiB"), "{refusal}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_silent_studio_is_given_up_on_and_other_changes_are_refused_meanwhile() {
    let database = Database::sqlite();
    let (scene, studio) = (Scene::with(&database, 0).await, Studio::start());
    let (address, _) = offer_cellar(&studio);
    studio.serve(INDEX_PATH, Serving::Silent);
    let meanwhile = async {
        eventually("the request", async || studio.has_been_asked().then_some(())).await;
        scene.told("copy_to_part", json!({"piece": "affix/squall"})).await
    };

    let (added, copied) =
        tokio::join!(scene.told("add_part", json!({"address": address})), meanwhile);

    assert!(added.ends_with("It was silent for over the limit of 10 s."), "{added}");
    assert!(copied.starts_with("Busy: Another change to the parts is under way"), "{copied}");
    assert!(stored(&database).await.is_empty());
}
