//! Tables and the bestiary, through the command path and the store.

use api::{
    Caller, Code, Refusal, TableFile, Topic,
    commands::Outcome,
    views::{LineKind, Restricted, TablePage},
};
use serde_json::{Value, json};
use terms::TableId;
use testbed::{Database, Line, eventually, on_both_databases};

use crate::{
    players::Player,
    scene::{Scene, code},
};

on_both_databases!(
    a_table_is_as_it_was_after_a_restart_and_a_rewind_is_stored_too,
    each_may_do_only_what_their_seat_allows_and_a_stranger_finds_no_table,
    the_safety_card_undoes_one_event_pauses_play_and_names_nobody,
    narration_is_checked_and_knows_nothing_hidden,
    sheets_are_their_owners_and_an_import_is_previewed_first,
    the_encounter_builder_is_for_staff_and_limited,
);

const PICTURE: &str = "data:image/png;base64,iVBORw0KGgo=";

impl Scene {
    /// Table 1, with Ada's scout and a resident, and a hidden Reed Stalker.
    pub async fn lay_table(&self, gm: &Caller, ada: &Player) {
        self.must(gm, json!({"type": "create_table", "name": "Friday"})).await;
        for (who, command) in [
            (gm, json!({"type": "invite_to_table", "name": "ada"})),
            (gm, json!({"type": "set_table_picture", "picture": PICTURE})),
            (ada, json!({"type": "add_to_table", "sheet": "road-scout"})),
            (gm, json!({"type": "add_to_table", "sheet": "reed-stalker", "hidden": true})),
            (
                gm,
                json!({"type": "add_to_table", "resident": self.residents()[0].name.to_uppercase()}),
            ),
        ] {
            self.at_table(who, command).await.unwrap();
        }
    }

    async fn at_table(&self, who: &Caller, mut command: Value) -> Result<Outcome, Refusal> {
        command["table"] = json!(1);
        self.give_as(who, command).await
    }

    /// For the creature that their page shows.
    async fn tell_table(&self, who: &Caller, order: Value) -> Result<Outcome, Refusal> {
        let creature = self.table(who).await?.view.hand.map(|it| it.id);
        self.at_table(who, json!({"type": "act_at_table", "creature": creature, "order": order}))
            .await
    }

    async fn table(&self, who: &Caller) -> Result<TablePage, Refusal> {
        let page = self.backend.page(who, &Topic::from_href("/tables/1")?).await?;
        let Some(Restricted::Table(page)) = page.restricted else { panic!() };
        Ok(*page)
    }

    async fn sheets_listed(&self, who: &Caller, search: &str) -> Vec<String> {
        let page = self
            .backend
            .page(who, &Topic::Bestiary { q: search.to_owned(), sheet: None })
            .await
            .unwrap();
        let Some(Restricted::Bestiary(page)) = page.restricted else { panic!() };
        page.entries.into_iter().map(|it| it.name).collect()
    }
}

async fn set(database: &Database) -> (Scene, Caller, [Player; 2]) {
    let scene = Scene::with(database, 2).await;
    let (gm, players) = (scene.account("Gale", "gm").await, scene.players(["Ada", "Bo"]).await);
    scene.lay_table(&gm, &players[0]).await;
    (scene, gm, players)
}

async fn a_table_is_as_it_was_after_a_restart_and_a_rewind_is_stored_too(database: &Database) {
    let (scene, gm, [ada, _]) = set(database).await;
    let before = scene.table(&gm).await.unwrap();
    scene.tell_table(&gm, json!({"type": "begin_combat"})).await.unwrap();
    scene.tell_table(&ada, json!({"type": "say", "text": "你好 O'Neil"})).await.unwrap();
    let during = scene.table(&gm).await.unwrap();

    let scene = scene.restart(database).await;
    assert_eq!(scene.table(&gm).await.unwrap(), during);
    assert_eq!(
        code(scene.at_table(&gm, json!({"type": "rewind_table", "to": 99})).await),
        Some(Code::InvalidField)
    );
    scene.at_table(&gm, json!({"type": "rewind_table", "to": 3})).await.unwrap();
    assert_eq!(scene.restart(database).await.table(&gm).await.unwrap(), before);
}

async fn each_may_do_only_what_their_seat_allows_and_a_stranger_finds_no_table(
    database: &Database,
) {
    let (scene, gm, [ada, bo]) = set(database).await;
    let gms = [
        json!({"type": "rewind_table", "to": 0}),
        json!({"type": "set_table", "resume": true}),
        json!({"type": "set_table_picture"}),
        json!({"type": "invite_to_table", "name": "Owner"}),
        json!({"type": "leave_table", "player": 1}),
        json!({"type": "add_to_table", "resident": "x"}),
        json!({"type": "act_at_table", "order": {"type": "begin_combat"}}),
        json!({"type": "delete_table"}),
    ];
    for command in gms {
        let answers = [
            scene.at_table(&ada, command.clone()).await,
            scene.at_table(&scene.admin, command.clone()).await,
        ];
        assert_eq!(answers.map(code), [Some(Code::Forbidden), Some(Code::NotFound)], "{command}");
    }
    let file = async |who: &Caller, which| scene.backend.table_file(who, TableId(1), which).await;
    assert_eq!(
        [code(scene.table(&bo).await), code(file(&bo, TableFile::Picture).await)],
        [Some(Code::NotFound); 2]
    );
    assert_eq!(
        code(scene.at_table(&ada, json!({"type": "add_to_table", "sheet": "tidewyrm"})).await),
        Some(Code::NotFound)
    );
    assert_eq!(
        scene
            .tell_table(&ada, json!({"type": "check", "skill": "stealth", "result": 20}))
            .await
            .unwrap_err()
            .code,
        Code::InvalidField
    );
    let script = json!({"type": "set_table_picture", "picture": "PHN2Zz4="});
    assert!(scene.at_table(&gm, script).await.unwrap_err().message.contains("PNG, JPEG or WebP"));

    scene
        .at_table(
            &gm,
            json!({"type": "invite_to_table", "name": "Bo-account", "role": "spectator"}),
        )
        .await
        .unwrap();
    assert_eq!(
        code(scene.at_table(&bo, json!({"type": "raise_safety_card"})).await),
        Some(Code::Forbidden)
    );
    for (who, knows) in [(&gm, true), (&ada, false), (&bo, false)] {
        let told = json!(scene.table(who).await.unwrap()).to_string()
            + &String::from_utf8(file(who, TableFile::Replay).await.unwrap().1).unwrap();
        assert_eq!((told.contains("Stalker"), told.contains("-account")), (knows, false));
    }
    scene.at_table(&ada, json!({"type": "leave_table"})).await.unwrap();
    assert_eq!(code(scene.table(&ada).await), Some(Code::NotFound));
    scene.must(&scene.admin, json!({"type": "delete_account", "account": 2})).await;
    assert!(
        database
            .dump(|table| table.starts_with("table_") || table == "game_tables")
            .await
            .is_empty()
    );
}

async fn the_safety_card_undoes_one_event_pauses_play_and_names_nobody(database: &Database) {
    let (scene, gm, [ada, _]) = set(database).await;
    let walk = |x| json!({"type": "move", "square": [x, 1]});
    scene.tell_table(&ada, walk(1)).await.unwrap();
    let (before, audit) = (scene.table(&gm).await.unwrap().view, scene.audit().await);
    scene.tell_table(&ada, walk(2)).await.unwrap();
    for _ in 0..2 {
        scene.at_table(&ada, json!({"type": "raise_safety_card"})).await.unwrap();
    }
    let after = scene.table(&gm).await.unwrap();
    assert_eq!(
        (after.is_paused, after.view.tokens, after.view.lines, scene.audit().await),
        (true, before.tokens, before.lines, audit)
    );

    assert_eq!(code(scene.tell_table(&ada, walk(3)).await), Some(Code::WrongState));
    scene.tell_table(&ada, json!({"type": "say", "text": "Sorry"})).await.unwrap();
    scene.at_table(&gm, json!({"type": "set_table", "resume": true})).await.unwrap();
    scene.tell_table(&ada, walk(3)).await.unwrap();
}

async fn narration_is_checked_and_knows_nothing_hidden(database: &Database) {
    let (scene, gm, [ada, _]) = set(database).await;
    let narrate = json!({"type": "set_table", "narrated": true});
    assert_eq!(code(scene.at_table(&gm, narrate.clone()).await), Some(Code::WrongState));
    let model = scene.with_model().await;
    scene.at_table(&gm, narrate).await.unwrap();
    scene.tell_table(&gm, json!({"type": "begin_combat"})).await.unwrap();

    for (draft, is_kept) in [("The scout stays wary.", true), ("The scout dies.", false)] {
        model.always(Line::Says(json!({"narration": draft}).to_string()));
        scene.tell_table(&ada, json!({"type": "dodge"})).await.unwrap();
        scene.tell_table(&ada, json!({"type": "end_turn"})).await.unwrap();
        let latest = async || {
            scene
                .table(&ada)
                .await
                .unwrap()
                .view
                .lines
                .into_iter()
                .next()
                .filter(|it| it.kind == LineKind::Narration)
        };
        let text = eventually("a narration", latest).await.text;
        assert!(if is_kept { text == draft } else { text == "Road Scout dodges." }, "{text}");
    }
    let prompts = String::from_iter(model.calls().into_iter().map(|it| it.body));
    assert!(prompts.contains("Road Scout dodges") && !prompts.contains("Stalker"));
}

#[tokio::test(flavor = "multi_thread")]
async fn two_nodes_do_not_both_narrate_a_turn() {
    let database = Database::postgres().await;
    let (scene, gm, [ada, _]) = set(&database).await;
    let model = scene.with_model().await;
    let other = crate::nodes::node(&database, "other", 0).await;
    scene.at_table(&gm, json!({"type": "set_table", "narrated": true})).await.unwrap();
    model.always(Line::Says(json!({"narration": "The scout stays wary."}).to_string()));
    model.hold(true);
    scene.tell_table(&gm, json!({"type": "begin_combat"})).await.unwrap();
    for (calls, node) in [(1, &scene), (2, &other)] {
        node.tell_table(&ada, json!({"type": "dodge"})).await.unwrap();
        node.tell_table(&ada, json!({"type": "end_turn"})).await.unwrap();
        eventually("a call", async || (model.calls().len() == calls).then_some(())).await;
    }

    model.hold(false);

    let narrations = async || {
        let lines = scene.table(&ada).await.unwrap().view.lines;
        lines.iter().filter(|it| it.kind == LineKind::Narration).count()
    };
    eventually("a narration", async || (narrations().await > 0).then_some(())).await;
    tokio::time::sleep(std::time::Duration::from_secs(1)).await;
    assert_eq!(narrations().await, 1);
}

async fn sheets_are_their_owners_and_an_import_is_previewed_first(database: &Database) {
    let (scene, gm, [ada, bo]) = set(database).await;
    let scores = ["strength", "dexterity", "constitution", "wisdom"]
        .map(|name| json!({"name": name, "current": "12"}));
    let import = |dry_run| json!({"type": "import_character", "file": json!({"name": "Séla", "attribs": scores}).to_string(), "dry_run": dry_run});
    assert!(
        scene
            .must(&ada, import(true))
            .await
            .import
            .unwrap()
            .warnings
            .iter()
            .any(|it| it.contains("speed is missing"))
    );
    assert_eq!(scene.sheets_listed(&ada, "séla").await, [""; 0]);
    let id = scene.must(&ada, import(false)).await.id;
    assert_eq!(scene.must(&ada, import(false)).await.id, id, "it is replaced");

    let save = |id, level| json!({"type": "save_sheet", "id": id, "sheet": {"name": "Séla II", "level": level}});
    for command in [save(id, 1), json!({"type": "delete_sheet", "id": id})] {
        assert_eq!(code(scene.give_as(&bo, command).await), Some(Code::NotFound));
    }
    assert_eq!(scene.give_as(&ada, save(id, 0)).await.unwrap_err().field.unwrap(), "sheet.level");
    scene.must(&gm, save(None, 0)).await;
    let listed = [
        scene.sheets_listed(&ada, "SÉLA").await,
        scene.sheets_listed(&bo, "séla").await,
        scene.sheets_listed(&scene.admin, "séla").await,
    ];
    assert_eq!(listed, [&["Séla"][..], &[], &["Séla II"]]);
    assert_eq!(scene.backend.export(&ada).await.unwrap()["table_sheets"][0]["name"], "Séla");
}

async fn the_encounter_builder_is_for_staff_and_limited(database: &Database) {
    let (scene, gm, [ada, _]) = set(database).await;
    let build = json!({"type": "build_encounter", "levels": [3, 3, 3], "difficulty": "high", "count": 2, "search": "ringer"});
    assert_eq!(code(scene.give_as(&ada, build.clone()).await), Some(Code::Forbidden));
    assert_eq!(
        scene.at_table(&gm, build.clone()).await.unwrap().text.unwrap(),
        "2 × Drowned Ringer: 900 XP, of a budget of 1200."
    );
    assert_eq!(
        [scene.table(&gm).await, scene.table(&ada).await].map(|it| it.unwrap().view.tokens.len()),
        [5, 2]
    );
    let answers =
        futures_util::future::join_all((0..30).map(|_| scene.give_as(&gm, build.clone()))).await;
    assert!(
        answers.into_iter().filter_map(code).filter(|&it| it == Code::RateLimited).count() >= 5
    );
}
