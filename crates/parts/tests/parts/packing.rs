use api::Refusal;
use emberwake_parts::{Bundle, Manifest, Tally, aspect};
use serde_json::{Value, json};
use testbed::files::{CELLAR, glb};

fn manifest(changes: Value) -> Vec<u8> {
    let mut all =
        json!({"id": "cellar", "name": "Cellar", "kind": "environment", "version": "1.0.0"});
    all.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    all.to_string().into_bytes()
}

fn pack(manifest: Vec<u8>, files: &[(&str, &[u8])]) -> Result<Bundle, Refusal> {
    let files = files.iter().map(|(path, data)| (path.to_string(), data.to_vec()));
    let (manifest, files) =
        Bundle::open(files.chain([("Part.JSON".to_owned(), manifest)]).collect())?;
    Bundle::pack(manifest, files, |id| format!("elsewhere.example/{id}"))
}

#[test]
fn packing_fills_in_files_cost_needs_and_a_picture() {
    let model = json!({"asset": {}, "meshes": [{"primitives": [{}, {}]}], "nodes": [{"mesh": 0}]});
    let content = CELLAR.replace("[\"old-brine\"]", "[\"crypt:old-brine\"]");
    let given = manifest(json!({"files": [{"path": "a/b.GLB", "rights": "unknown", "bytes": 1}]}));

    let packed =
        pack(given, &[("a/b.GLB", &glb(&model, 0)), ("content.toml", content.as_bytes())]).unwrap();

    let manifest = &packed.manifest;
    manifest.files().iter().for_each(|file| file.verify(&packed.files[&file.path]).unwrap());
    assert_eq!(manifest.get("files")[0]["rights"], "unknown");
    assert_eq!(
        (manifest.get("cost.drawCalls"), manifest.get("cost.bytes")),
        (&json!(2), &json!(packed.bytes()))
    );
    assert_eq!(manifest.required(), ["elsewhere.example/crypt"]);
    assert!(packed.files[manifest.text("preview.image")].starts_with(b"<svg"));
    let alone = pack(manifest.bytes(), &[("content.toml", CELLAR.as_bytes())]).unwrap();
    assert!(alone.manifest.required().is_empty());
}

#[test]
fn unknown_fields_are_published_and_those_with_an_underscore_are_not() {
    let given = json!({"physical": {"scale": 2, "_note": "SECRET"}, "_key": "SECRET", "list": [{"_a": "SECRET"}], "from": {"game": "SECRET"}});
    let packed = pack(manifest(given), &[("a.txt", b"a")]).unwrap().manifest;

    let published = packed.published();

    assert_eq!(
        (published.get("physical"), published.get("share")),
        (&json!({"scale": 2}), &json!(true))
    );
    assert!(!json!(published).to_string().contains("SECRET") && packed.text("_key") == "SECRET");
}

#[test]
fn files_as_editors_save_them_read_like_clean_ones() {
    let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes();
    let recipe = "name = 'Kind'\nactivities = ['Rest']\ntraits = { sociability = 9, aggression = 1, curiosity = 2, economy = 3 }\n";
    let clean = [("content.toml", CELLAR.as_bytes()), ("recipe.toml", recipe.as_bytes())];
    let given = saved(&String::from_utf8(manifest(json!({}))).unwrap());

    let packed =
        pack(given, &[("Content.TOML", &saved(CELLAR)), ("RECIPE.toml", &saved(recipe))]).unwrap();

    assert_eq!(packed.texts, pack(manifest(json!({})), &clean).unwrap().texts);
    let utf16 = Vec::from_iter("{}".encode_utf16().flat_map(u16::to_le_bytes));
    assert!(Manifest::read(&utf16).unwrap_err().message.contains("save it as UTF-8"));
}

#[test]
fn a_faulty_manifest_is_refused_by_its_field() {
    for (changes, cause) in [
        (json!({"id": "Cellar"}), "cannot be a part's id"),
        (json!({"id": "a".repeat(49)}), "at most 48"),
        (json!({"name": null}), "`name` is required"),
        (json!({"summary": 4}), "`summary` must be text"),
        (json!({"version": "1.0"}), "is not a version"),
        (json!({"version": "1.0.0+build"}), "is not a version"),
        (json!({"preview": {"page": "../a.txt"}}), "`preview.page` must be one of"),
        (json!({"preview": {"phoneAspect": "1:3"}}), "`preview.phoneAspect` must be like"),
        (json!({"requires": {"parts": "crypt"}}), "`requires.parts` must list"),
        (json!({"requires": {"parts": vec!["crypt"; 33]}}), "at most 32 parts"),
        (json!({"filler": "a".repeat(256 << 10)}), "limit of 256 KiB"),
    ] {
        let refusal = pack(manifest(changes), &[("a.txt", b"a")]).err().unwrap();
        assert!(refusal.message.contains(cause), "{refusal}");
    }
}

#[test]
fn sharing_asks_for_a_summary_a_licence_a_credit_and_a_source() {
    let whole = json!({"summary": "A cellar.", "license": "MIT OR Apache-2.0", "attribution": "Us", "provenance": {"source": "generated"}});
    let field_at_fault = |key: &str, value: Value| {
        let mut given = whole.clone();
        given[key] = value;
        Manifest::read(&manifest(given)).unwrap().check_credit().err().and_then(|it| it.field)
    };

    assert_eq!(field_at_fault("tags", json!([])), None);
    assert_eq!(field_at_fault("summary", json!(" ")).unwrap(), "summary");
    assert_eq!(field_at_fault("license", json!("mit/apache")).unwrap(), "license");
    assert_eq!(field_at_fault("attribution", json!(null)).unwrap(), "attribution");
    assert_eq!(field_at_fault("provenance", json!({"source": "found"})).unwrap(), "source");
    assert_eq!(field_at_fault("_private", json!(true)).unwrap(), "part");
}

#[test]
fn every_limit_on_files_is_named() {
    let refusal = |files: Vec<(String, u64)>| {
        let mut tally = Tally::default();
        files
            .iter()
            .try_for_each(|(path, bytes)| tally.add(path, *bytes))
            .err()
            .map(|it| it.message)
    };
    let many =
        |count: u32, bytes: u64| Vec::from_iter((0..count).map(|it| (it.to_string(), bytes)));
    let named = |path: &str| vec![(path.to_owned(), 1)];

    for fits in
        [many(400, 1), many(4, 25 << 20), named(&"é".repeat(200)), named("1/2/3/4/5/6/7/a b.c")]
    {
        assert_eq!(refusal(fits), None);
    }
    for (files, cause) in [
        (many(401, 1), "limit of 400 files"),
        (many(1, (25 << 20) + 1), "limit of 25 MiB"),
        (many(5, 21 << 20), "limit of 100 MiB"),
        (named(&"a".repeat(201)), "limit of 200 characters"),
        (named("1/2/3/4/5/6/7/8/9"), "limit of 8 segments"),
        (named("a/../b"), "starts with a dot"),
        (named("/etc/a"), "is empty"),
        (named("a\\..\\b"), "backslash"),
        ([named("a"), named("A")].concat(), "clashes with"),
        ([named("a/b"), named("A")].concat(), "clashes with"),
    ] {
        assert!(refusal(files).unwrap().contains(cause), "{cause}");
    }
}

#[test]
fn an_aspect_is_two_small_numbers_from_tall_to_wide() {
    assert_eq!(["1:2", "3:1", "32:18"].map(aspect), [Some([1, 2]), Some([3, 1]), Some([32, 18])]);
    assert_eq!(["1:3", "7:2", "33:18", "0:1", "4/3", "1.5:1", "4:3;x"].map(aspect), [None; 7]);
}

#[test]
fn a_part_has_eight_dungeons() {
    let dungeon = CELLAR.split("[creatures").next().unwrap();
    let refusal = |count| {
        let numbered =
            |it| dungeon.replace("dungeons.salt-cellar", &format!("dungeons.cellar-{it}"));
        let content = String::from_iter((0..count).map(numbered));
        pack(manifest(json!({})), &[("content.toml", content.as_bytes())])
            .err()
            .map(|it| it.message)
    };

    assert_eq!(refusal(8), None);
    assert!(refusal(9).unwrap().contains("over the limit of 8 dungeons"));
}
