use api::Code;
use parts::Manifest;
use serde_json::{Value, json};
use testbed::{Database, files, files::CELLAR, on_both_databases};

use super::manifest;
use crate::scene::{Scene, code};

on_both_databases!(
    a_version_is_never_altered_and_is_served_only_while_it_is_shared,
    a_shared_version_stays_unaltered_after_its_part_is_removed,
    a_shared_part_does_not_name_an_unshared_origin,
    a_copy_is_off_until_it_is_wanted_and_an_affix_then_joins_the_storm,
    imported_spells_are_taught_and_never_shared,
    packing_loses_no_edit_of_a_recipe_and_a_copy_keeps_its_provenance,
);

impl Scene {
    pub(super) async fn pack(&self, manifest: Manifest, text: &str) -> Result<String, Code> {
        let files =
            vec![("part.json".to_owned(), manifest.bytes()), ("a b.txt".to_owned(), text.into())];
        self.served
            .realm()
            .pack_from_console(files)
            .await
            .map(|it| it.text.unwrap())
            .map_err(|it| it.code)
    }

    fn index(&self) -> Value {
        self.public.parts_index("https://example.org", "/realm").unwrap()
    }
}

async fn a_version_is_never_altered_and_is_served_only_while_it_is_shared(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let served =
        async |version| scene.public.part_file("notes", &format!("{version}/a b.txt")).await.ok();
    let share = async |fields: Value| scene.told("share_part", fields).await;
    scene.pack(manifest("notes", "0.9.0"), "SECRET draft").await.unwrap();
    let mut first = manifest("notes", "1.0.0").without("license");
    first.set("_key", "SECRET");
    scene.pack(first.clone(), "One").await.unwrap();

    assert_eq!(
        scene.pack(first.clone(), "One").await.unwrap(),
        "The notes 1.0.0 is already packed."
    );
    assert_eq!(scene.pack(first, "Other").await, Err(Code::Conflict));
    assert_eq!(scene.pack(manifest("notes", "0.9.0"), "Other").await, Err(Code::Conflict));
    assert!(share(json!({"part": "notes"})).await.contains("SPDX"));
    assert_eq!((served("1.0.0").await, &scene.index()["parts"]), (None, &json!([])));

    assert_eq!(
        share(json!({"part": "notes", "license": "MIT"})).await,
        "Shared The notes 1.0.0 under MIT."
    );
    assert!(share(json!({"part": "notes", "license": "CC0-1.0"})).await.contains("is final"));
    scene.pack(manifest("notes", "1.10.0"), "Two").await.unwrap();
    let entry = scene.index()["parts"][0].take();
    assert_eq!(
        [&entry["url"], &entry["add"], &entry["versions"]],
        [
            &json!("/realm/parts/notes/1.10.0/"),
            &json!("example.org/realm/notes"),
            &json!(["1.0.0", "1.10.0"])
        ]
    );
    assert_eq!([served("0.9.0").await, served("1.0.0").await], [None, Some(b"One".to_vec())]);
    let old = scene.public.part_file("notes", "1.0.0/part.json").await.unwrap();
    assert_eq!(Manifest::read(&old).unwrap().text("license"), "MIT");
    assert!(!String::from_utf8(old).unwrap().contains("SECRET"));

    share(json!({"part": "notes", "shared": false})).await;
    assert!(database.dump(|table| table.starts_with("public_part")).await.is_empty());
    share(json!({"part": "notes"})).await;
    assert_eq!(served("1.0.0").await.unwrap(), b"One");
    scene.must(&scene.admin, json!({"type": "set_visitor_edition", "enabled": false})).await;
    assert_eq!(
        (served("1.0.0").await, code(scene.public.parts_index("", ""))),
        (None, Some(Code::Hidden))
    );
}

async fn a_shared_version_stays_unaltered_after_its_part_is_removed(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let share_anew = async |version, text| {
        scene.told("remove_part", json!({"part": "notes"})).await;
        scene.pack(manifest("notes", version), text).await.unwrap();
        scene.told("share_part", json!({"part": "notes"})).await
    };
    share_anew("1.0.0", "One").await;

    assert!(share_anew("1.0.0", "Two").await.starts_with("Conflict: Other files were once shared"));
    assert_eq!(scene.index()["parts"], json!([]));
    assert!(share_anew("1.0.0", "One").await.starts_with("Shared"));
    assert!(share_anew("1.0.1", "Two").await.starts_with("Shared"));
}

async fn a_shared_part_does_not_name_an_unshared_origin(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let share = async |part, shared| {
        let terms = json!({"part": part, "shared": shared, "summary": "A test.", "license": "MIT", "attribution": "Us"});
        scene.told("share_part", terms).await
    };
    let groups = async |href| {
        let page = scene.shown(href).await["gallery"]["groups"].take();
        Vec::from_iter(
            page.as_array()
                .unwrap()
                .iter()
                .map(|it| format!("{}: {}", it["title"], it["parts"][0]["id"]).replace('"', "")),
        )
    };
    scene.told("write_part", json!({"name": "Hidden Vault", "content": CELLAR})).await;
    scene.told("copy_to_part", json!({"piece": "boss/hidden-vault:old-brine"})).await;

    share("old-brine", true).await;
    let mut public =
        format!("{} {}", scene.index(), scene.shown("/parts/old-brine/").await).into_bytes();
    for file in ["part.json", "content.toml"] {
        public.extend(scene.public.part_file("old-brine", &format!("1.0.0/{file}")).await.unwrap());
    }
    let public = String::from_utf8(public).unwrap().to_lowercase();
    assert!(
        !public.contains("vault") && !public.contains("cellar") && !public.contains("hams"),
        "{public}"
    );

    share("hidden-vault", true).await;
    assert_eq!(
        groups("/parts/").await,
        ["From Emberwake: hidden-vault", "From Hidden Vault: old-brine"]
    );
    assert_eq!(groups("/parts/hidden-vault/").await, ["Its parts: old-brine"]);
    let codex = scene.shown("/codex/dungeons/hidden-vault:salt-cellar").await;
    assert_eq!(
        codex["codex"]["dungeon"]["parts"],
        json!([["hidden-vault", "Hidden Vault"], ["old-brine", "Old Brine"]])
    );
    share("hidden-vault", false).await;
    assert!(!scene.index().to_string().contains("ault"));
}

async fn a_copy_is_off_until_it_is_wanted_and_an_affix_then_joins_the_storm(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let squalls = async || scene.shown("/storm").await.to_string().matches("\"Squall\"").count();
    let recipes = scene.shown("/recipes").await;
    for piece in ["dungeon/drowned-bell", "Affix/Squall", "class/bulwark", "recipe/firebrand"] {
        assert!(
            scene.told("copy_to_part", json!({"piece": piece})).await.starts_with("Copied"),
            "{piece}"
        );
    }
    assert_eq!(
        (scene.dungeons().await.len(), squalls().await, scene.shown("/recipes").await),
        (3, 1, recipes)
    );

    scene.told("use_part", json!({"part": "squall", "in_use": true})).await;

    assert_eq!(squalls().await, 2);
    let again = async |piece| scene.told("copy_to_part", json!({"piece": piece})).await;
    assert_eq!(
        again("recipe/Firebrand").await,
        "Copied Firebrand to the part firebrand, version 1.0.1."
    );
    assert!(again("class/bulwark").await.starts_with("NameTaken"));
    let faulty = scene
        .told("write_part", json!({"part": "bulwark", "content": "[auras.a]\nlasts = 1"}))
        .await;
    assert!(faulty.contains("give it a `name`"), "one that is off is checked too: {faulty}");
}

async fn imported_spells_are_taught_and_never_shared(database: &Database) {
    let scene = Scene::with(database, 0).await;
    files::write_spells(database.folder());
    let import = async |ids: &[u32]| {
        scene
            .told(
                "import_spells",
                json!({"folder": database.folder(), "ids": ids, "class": "wayhunter"}),
            )
            .await
    };
    let knows =
        async |name| scene.shown("/codex/classes/wayhunter").await.to_string().contains(name);

    import(&[files::HEAL]).await;
    import(&[files::TRIGGERING]).await;

    assert_eq!([knows("Warm Hands").await, knows("Spark").await], [false, true]);
    let terms =
        json!({"part": "wayhunter-spells", "summary": "A", "license": "MIT", "attribution": "Us"});
    assert!(scene.told("share_part", terms).await.ends_with("is never shared."));
    scene.told("write_part", json!({"part": "wayhunter-spells", "content": "# Nothing."})).await;
    assert!(import(&[files::HEAL]).await.starts_with("Conflict"));
}

async fn packing_loses_no_edit_of_a_recipe_and_a_copy_keeps_its_provenance(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let pack = async |version, description: &str| {
        let mut manifest = manifest("salt-cellar", version);
        manifest.set("provenance.source", "imported");
        let recipe = format!(
            "name = 'Monk'\ndescription = '{description}'\nactivities = ['rest']\ntraits = {{ sociability = 1, aggression = 1, curiosity = 1, economy = 1 }}"
        );
        let files = [
            ("part.json", manifest.bytes()),
            ("recipe.toml", recipe.into()),
            ("content.toml", CELLAR.into()),
        ];
        code(
            scene
                .served
                .realm()
                .pack_from_console(files.map(|(path, data)| (path.to_owned(), data)).into())
                .await,
        )
    };
    assert_eq!(pack("1.0.0", "One").await, None);
    let id = scene.shown("/recipes").await["recipes"].as_array().unwrap().len();
    scene
        .must(
            &scene.admin,
            json!({"type": "update_recipe", "recipe": id, "expected_version": 1, "name": "Abbot"}),
        )
        .await;

    assert_eq!(
        [pack("1.0.1", "Two").await, pack("1.0.1", "One").await],
        [Some(Code::Conflict), None]
    );

    scene
        .told("copy_to_part", json!({"piece": "dungeon/salt-cellar:salt-cellar", "part": "copy"}))
        .await;
    scene.told("share_part", json!({"part": "copy"})).await;
    assert_eq!(scene.index()["parts"][0]["provenance"]["source"], "imported");
    let content = scene.public.part_file("copy", "1.0.0/content.toml").await.unwrap();
    assert!(!String::from_utf8(content).unwrap().contains("salt-cellar"));
}
