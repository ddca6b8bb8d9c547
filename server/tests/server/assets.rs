//! `emberwake asset audit`.

use std::{fs, path::Path};

use serde_json::json;
use testbed::files::glb;

use crate::program::{Finished, emberwake, finish};

fn audit(folder: &Path, arguments: &str) -> Finished {
    finish(emberwake(folder, &["asset", "audit"]).args(arguments.split(' ')), "")
}

fn write_forest(path: &Path, trees: usize) {
    let nodes = vec![json!({"mesh": 0}); trees];
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(
        path,
        glb(&json!({"asset": {}, "meshes": [{"primitives": [{}]}], "nodes": nodes}), 0),
    )
    .unwrap();
}

#[test]
fn a_model_over_its_budget_fails_until_a_baseline_knows_it_and_then_if_it_gets_worse() {
    let folder = tempfile::tempdir().unwrap();
    let (here, forest) = (folder.path(), folder.path().join("models/deep/Forest.GLB"));
    write_forest(&here.join("models/copse.glb"), 3);
    write_forest(&forest, 300);

    let over = audit(here, "models --json");
    assert_eq!(
        (over.code, &over.json()["draw_calls"], &over.json()["avoidable_calls"]),
        (1, &json!(303), &json!(301))
    );
    assert_eq!(
        over.json()["files"][1]["excesses"],
        json!(["299 avoidable calls, over the budget of 250"])
    );
    assert_eq!(audit(here, "models --baseline known.json").code, 1);
    assert_eq!(audit(here, "models --baseline known.json --write-baseline").code, 0);
    assert_eq!(audit(&here.join("models"), "deep/Forest.GLB --baseline ../known.json").code, 0);

    write_forest(&forest, 301);
    let worse = audit(here, "models --baseline known.json");
    assert!(
        worse.code == 1 && worse.stdout.contains("over the baseline of 299"),
        "{}",
        worse.stdout
    );
}

#[test]
fn a_parts_cost_is_filled_in_and_the_rest_stays_as_it_was_written() {
    let folder = tempfile::tempdir().unwrap();
    let manifest = folder.path().join("part.json");
    write_forest(&folder.path().join("copse.glb"), 3);
    fs::write(
        &manifest,
        "\u{feff}{\r\n\"name\": \"Copse\", \"cost\": {\"textureMB\": 2}, \"id\": [1.50]}",
    )
    .unwrap();

    audit(folder.path(), ".");

    let cost = r#"{"avoidableCalls":2,"drawCalls":3,"gpuInstances":0,"textureMB":2,"triangles":0}"#;
    let expected =
        format!("{{\n  \"name\": \"Copse\",\n  \"cost\": {cost},\n  \"id\": [1.50]\n}}\n");
    assert_eq!(fs::read_to_string(manifest).unwrap(), expected);
    fs::write(folder.path().join("cut.glb"), b"glTF\x02").unwrap();
    assert!(audit(folder.path(), ".").stderr.contains("cut.glb: it is truncated"));
}
