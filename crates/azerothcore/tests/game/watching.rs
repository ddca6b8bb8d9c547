//! Level 1: a read-only user, and nothing installed.

use std::{collections::BTreeSet, time::Duration};

use api::views::{GameTrouble, Presence};
use terms::{EventKind, Faction, MapId};
use testbed::{Database, Game, mariadb_port};

use crate::scene::{GOLDSHIRE, Scene, options};

fn village() -> Game {
    let game = Game::plain();
    game.lua(&format!(
        "game.bot{{name='Ila', race=4, class=11, level=29, {GOLDSHIRE}}};
         game.bot{{name='Bren', race=1, class=1, level=12, {GOLDSHIRE}}};
         game.bot{{name='Cael', race=3, class=5, level=12, {GOLDSHIRE}}};
         game.bot{{name='Durg', race=2, class=7, level=79, map=1, zone=14, x=310, y=-4740}};
         game.bot{{name='Esk', race=10, class=8, level=3, online=false}};
         game.human{{name='Player', {GOLDSHIRE}}}; game.save(); game.run(2)"
    ));
    game
}

async fn reading_only(database: Database) -> Scene {
    let game = village();
    game.sql("CREATE USER {prefix}@'127.0.0.1' IDENTIFIED BY 'pw'");
    for database in ["characters", "auth", "playerbots"] {
        game.sql(&format!("GRANT SELECT ON {{prefix}}_{database}.* TO {{prefix}}@'127.0.0.1'"));
    }
    let options = options(&game.url_as(&format!("{}:pw", game.prefix), mariadb_port()));
    Scene::with(game, options, database).await
}

#[tokio::test(flavor = "multi_thread")]
async fn the_roster_and_the_map_fill_from_the_database_and_nothing_is_told_of_it() {
    let scene = reading_only(Database::postgres().await).await;

    let listed = scene.residents().into_iter().map(|it| {
        format!(
            "{} {} {} {:?} {:?} {}",
            it.name,
            it.level,
            it.calling().join(" "),
            it.faction,
            it.presence,
            it.zone.name
        )
    });
    assert_eq!(
        Vec::from_iter(listed)[..4],
        [
            "Bren 12 Human Warrior Alliance Awake Elwynn Forest",
            "Cael 12 Dwarf Priest Alliance Awake Elwynn Forest",
            "Durg 79 Orc Shaman Horde Awake Durotar",
            "Esk 3 Blood Elf Mage Horde Away Elwynn Forest",
        ]
    );
    assert_eq!((scene.residents().len(), scene.resident("Ila").faction), (5, Faction::Alliance));
    let map_of = async |name| scene.as_visitor(name).await.place.map(|it| it.map);
    assert_eq!(
        [map_of("Ila").await, map_of("Durg").await, map_of("Esk").await],
        [Some(MapId(1)), Some(MapId(2)), None]
    );
    assert_eq!(scene.stories().await, [""; 0]);
    let feed = scene.served.public_reader().header().unwrap().game.unwrap();
    assert_eq!((feed.saved_every_minutes, feed.trouble), (Some(15), None));

    let before = scene.residents();
    assert_eq!(scene.restart().await.residents(), before);
}

#[tokio::test(flavor = "multi_thread")]
async fn differences_between_polls_become_stories() {
    let scene = reading_only(Database::sqlite()).await;
    let told = async |lua: &str| {
        let before = scene.public_feed().await.len();
        scene.act(lua).await;
        let feed = scene.public_feed().await;
        Vec::from_iter(
            feed[..feed.len() - before].iter().rev().map(|it| (it.kind, it.sentence.to_string())),
        )
    };
    let is = |told: &[(EventKind, String)], kind, words: &[&str]| {
        let fits = |(of, sentence): &(_, String)| {
            *of == kind && words.iter().all(|it| sentence.contains(it))
        };
        assert!(told.iter().any(fits), "{told:?}");
    };

    assert_eq!(told("game.level('Ila', 30)").await, []);
    let thirty = told("game.save()").await;
    is(&thirty, EventKind::Life, &["Ila", "30"]);
    assert!(!format!("{thirty:?}").contains("higher"), "30 is no cap here");
    is(
        &told("game.move('Bren', {map=0, zone=40, x=-10630, y=1040}); game.save()").await,
        EventKind::Travel,
        &["Bren", "Westfall"],
    );
    is(
        &told("game.move('Cael', {map=1, zone=148, x=6400, y=470}); game.save()").await,
        EventKind::Travel,
        &["Cael", "Kalimdor"],
    );
    is(&told("game.group('Bren', 'Ila')").await, EventKind::Party, &["Bren", "Ila"]);
    assert_eq!(scene.parties().await, [["Bren", "Ila"]]);
    is(&told("game.ungroup('Ila')").await, EventKind::Party, &["Bren", "Ila"]);
    assert!(scene.parties().await.is_empty());
    is(
        &told("game.guild('Dawn Road', 'Ila', 'Bren')").await,
        EventKind::Guild,
        &["Bren", "Dawn Road"],
    );
    is(
        &told("game.sql([[DELETE FROM guild_member WHERE `rank` > 0]])").await,
        EventKind::Guild,
        &["Bren", "Dawn Road"],
    );
    assert_eq!(
        (scene.resident("Bren").guild, scene.resident("Ila").guild.unwrap().name),
        (None, "Dawn Road".into())
    );
    is(&told("game.sql('DELETE FROM guild')").await, EventKind::Guild, &["Dawn Road"]);

    assert_eq!(
        told("game.level('Ila', 5); game.logout('Bren'); game.login('Esk'); game.save()").await,
        []
    );
    assert_eq!((scene.resident("Ila").level, scene.resident("Bren").presence), (5, Presence::Away));
    assert_eq!(told("game.run(1)").await, []);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_bot_is_one_by_its_accounts_type_or_by_its_accounts_name() {
    let game = Game::plain();
    game.sql(
        "INSERT INTO {prefix}_auth.account (id, username) VALUES
         (1, 'RNDBOT0'), (2, 'rndbot17'), (3, 'RNDBOTANIST'), (4, 'RNDBOT'), (5, 'TYPED'), (6, 'MOB_7'), (7, 'MOBX7')",
    );
    game.sql("INSERT INTO {prefix}_playerbots.playerbots_account_type (account_id, account_type) VALUES (5, 2)");
    game.sql(
        "INSERT INTO characters (guid, account, name, race, class, level, deleteDate) VALUES
         (1, 1, 'Upper', 1, 1, 1, NULL), (2, 2, 'Lower', 1, 1, 1, NULL), (3, 3, 'Botanist', 1, 1, 1, NULL),
         (4, 4, 'Bare', 1, 1, 1, NULL), (5, 5, 'Typed', 1, 1, 1, NULL), (6, 6, 'Mob', 1, 1, 1, NULL),
         (7, 7, 'Other', 1, 1, 1, NULL), (8, 1, 'Deleted', 1, 1, 1, 1700000000), (9, 1, 'Goblin', 9, 1, 1, NULL)",
    );
    let names = |scene: &Scene| Vec::from_iter(scene.residents().into_iter().map(|it| it.name));

    let scene = Scene::on(game).await;
    assert_eq!(names(&scene), ["Lower", "Typed", "Upper"]);

    let options =
        emberwake_azerothcore::Options { bot_prefix: "mob_".into(), ..options(&scene.game.url()) };
    assert_eq!(
        names(&Scene::with(scene.game, options, Database::sqlite()).await),
        ["Mob", "Typed"]
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_bot_that_goes_is_retired_until_it_returns_and_a_reused_guid_is_someone_new() {
    let scene = Scene::on(village()).await;
    let [ila, bren] = ["Ila", "Bren"].map(|name| scene.resident(name).id);

    scene.act("game.sql([[UPDATE characters SET deleteDate = 1 WHERE name = 'Ila']])").await;
    assert_eq!(scene.resident("Ila").presence, Presence::Retired);
    scene.act("game.sql([[UPDATE characters SET deleteDate = NULL, name = 'Isla' WHERE name = 'Ila']])").await;
    assert_eq!(
        (scene.resident("Isla").id, scene.resident("Isla").presence),
        (ila, Presence::Awake)
    );

    scene
        .act("game.sql([[UPDATE characters SET name = 'Grosh', race = 2 WHERE name = 'Bren']])")
        .await;
    let scene = scene.restart().await;
    assert_eq!(
        (scene.resident("Bren").id, scene.resident("Bren").presence),
        (bren, Presence::Retired)
    );
    assert_eq!((scene.resident("Grosh").presence, scene.residents().len()), (Presence::Awake, 6));
}

#[tokio::test(flavor = "multi_thread")]
async fn staleness_goes_by_the_save_interval_and_old_rows_raise_no_stall_hint() {
    let scene = Scene::on(village()).await;
    let after = async |minutes: u64| {
        scene.clock.skip(Duration::from_secs(minutes * 60));
        scene.served.advance(minutes * 60).await.unwrap();
        scene.poll().await;
        scene.served.advance(1).await.unwrap();
        let header = scene.served.public_reader().header().unwrap();
        (header.delayed, header.game.unwrap().trouble)
    };

    assert_eq!(after(16).await, (false, None));
    assert_eq!(after(2).await, (true, Some(GameTrouble::Unsaved)));
    scene.served.watch().check(realm::Traffic::default());
    let operations = scene.served.public_reader().operations(&Default::default()).await.unwrap();
    assert_eq!(operations.status.stalled_count, 0);
    scene.game.lua("game.move('Ila', {x=-9400}); game.save(); game.run(2)");
    assert_eq!(after(0).await, (false, None));
}

#[tokio::test(flavor = "multi_thread")]
async fn bots_get_varied_recipes() {
    let game = Game::plain();
    game.lua("game.crowd(60, 1); game.run(2)");
    let residents = Scene::on(game).await.residents();

    assert_eq!(residents.len(), 60);
    assert!(BTreeSet::from_iter(residents.iter().map(|it| it.recipe.id)).len() >= 5);
}
