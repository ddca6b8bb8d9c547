//! Several nodes on one PostgreSQL. server/tests has those that are killed and frozen.

use std::time::Duration;

use api::{
    Admission, Author, CheckKind, Code, FeedQuery, Health, PublicReader, ResidentQuery, Topic,
};
use emberwake_realm::{Clock, Location, NodeName, Replica, StartError, Traffic};
use serde_json::{Value, json};
use terms::RealmTime;
use testbed::{Database, OwnPostgres, Studio, WRITERS_LOCK, eventually};
use wire::room::Farewell;

use crate::{
    parts::offer_cellar,
    scene::{self, EVERYONE, EVERYTHING, Scene, code, stranger},
    socket::Received,
};

/// Each before any that it refers to. They change by themselves, and no backup holds them.
pub const NODE_TABLES: [&str; 5] =
    ["public_notices", "public_changes", "public_doors", "run_hosts", "nodes"];

pub async fn node(database: &Database, name: &str, residents: usize) -> Scene {
    let known_as = NodeName { name: name.to_owned(), address: Some(format!("{name}:1")) };
    let clock = Clock::default();
    let realm = scene::open(database, &clock).await.known_as(known_as);
    let served = realm.serve(scene::hosting(residents)).await.unwrap();
    let (backend, public) = (served.backend(), served.public_reader());
    Scene { backend, public, served, clock, admin: stranger() }
}

/// The first holds the world.
async fn pair(residents: usize) -> (Database, Scene, Scene) {
    let database = Database::postgres().await;
    let mut first = node(&database, "first", residents).await;
    first.admin = first.account("Owner", "admin").await;
    let second = Scene { admin: first.admin.clone(), ..node(&database, "second", 0).await };
    assert_eq!([&first, &second].map(|it| it.served.holds_world()), [true, false]);
    (database, first, second)
}

async fn shown(reader: &dyn PublicReader, href: &str) -> Value {
    match reader.page(&Topic::from_href(href).unwrap()).await {
        Ok(snapshot) => json!(snapshot),
        Err(refusal) => json!(refusal),
    }
}

async fn expect_same_pages(one: &dyn PublicReader, other: &dyn PublicReader) {
    let pages = ["/", "/residents", "/residents/1", "/world", "/community", "/events", "/recipes"];
    for href in pages.into_iter().chain(["/operations", "/codex", "/storm", "/runs", "/credits"]) {
        eventually(href, async || {
            (shown(one, href).await == shown(other, href).await).then_some(())
        })
        .await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn any_node_takes_any_command_and_shows_it_at_once() {
    let (_database, first, second) = pair(12).await;
    let create = json!({"type": "create_resident", "name": "Ila", "idempotency_key": "once"});

    let created = second.give(create.clone()).await.unwrap();

    assert!(second.residents().iter().any(|it| it.name == "Ila"));
    assert_eq!(first.give(create).await.unwrap().id, created.id);
    first.set("update_resident", json!({"resident": created.id, "name": "Ila Vane"})).await;
    assert_eq!(second.resident(created.id.unwrap()).await.resident.name, "Ila Vane");
    let refused = second.give(json!({"type": "create_resident", "name": "ila vane"})).await;
    assert_eq!(code(refused), Some(Code::NameTaken));
    first.served.advance(RealmTime::HOUR).await.unwrap();
    expect_same_pages(&*first.public, &*second.public).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_slow_command_that_is_repeated_on_another_node_meanwhile_has_one_answer() {
    let (database, first, second) = pair(0).await;
    let copy = json!({"type": "copy_to_part", "piece": "affix/squall", "idempotency_key": "once"});

    let (one, other) = tokio::join!(first.give(copy.clone()), second.give(copy));

    assert_eq!(one.unwrap(), other.unwrap());
    let audited = "SELECT verdict FROM audit WHERE command = 'copy_to_part'";
    assert_eq!(database.execute(audited).await, ["done"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_node_that_has_missed_commits_loads_everything() {
    let (database, first, second) = pair(12).await;
    let forgetting = "CREATE FUNCTION nothing() RETURNS trigger AS 'BEGIN RETURN NULL; END' LANGUAGE plpgsql; \
                      CREATE TRIGGER forget BEFORE INSERT ON public_changes FOR EACH ROW EXECUTE FUNCTION nothing()";
    database.execute(forgetting).await;

    first.served.advance(RealmTime::HOUR).await.unwrap();
    database.execute("DROP TRIGGER forget ON public_changes").await;
    first.served.advance(RealmTime::HOUR).await.unwrap();

    expect_same_pages(&*first.public, &*second.public).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_node_that_cannot_load_the_world_lets_another_try() {
    let (database, first, second) = pair(12).await;
    let third = node(&database, "third", 0).await;
    let fence = async || database.execute("SELECT fence FROM world_lease").await[0].parse::<u32>();
    let before = fence().await.unwrap();
    database.execute("INSERT INTO records VALUES ('of a later version', 1, '')").await;

    first.served.stop().await.unwrap();

    eventually("a second try", async || (fence().await.unwrap() >= before + 2).then_some(())).await;
    database.execute("DELETE FROM records WHERE kind = 'of a later version'").await;
    let is_held = || second.served.holds_world() || third.served.holds_world();
    eventually("the takeover", async || is_held().then_some(())).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_node_that_stops_hands_over_the_world_and_its_rooms() {
    let (_database, first, second) = pair(12).await;
    let [ada, bo] = first.players(["Ada", "Bo"]).await;
    let runs = [second.launch(&ada).await, second.launch(&bo).await];
    let elsewhere = async |scene: &Scene, player, run| match scene
        .backend
        .enter_room(player, run, None)
        .await
        .unwrap()
    {
        Admission::Here(_) => None,
        Admission::Elsewhere(address) => Some(address),
    };
    assert_eq!(elsewhere(&second, &ada, runs[0]).await.as_deref(), Some("first:1"));
    assert_eq!(elsewhere(&first, &bo, runs[1]).await.as_deref(), Some("second:1"));
    let before = first.enter(&ada, runs[0]).await.unwrap();
    before.until("the fight to be under way", |it| it.step() > 10).await;
    first.served.advance(RealmTime::MINUTE).await.unwrap();
    let everyone = first.everyone().await;

    first.served.stop().await.unwrap();

    assert_eq!(before.farewell().await, Farewell::Unavailable);
    eventually("the takeover", async || second.served.holds_world().then_some(())).await;
    assert_eq!(second.everyone().await, everyone);
    eventually("the room", async || {
        elsewhere(&second, &ada, runs[0]).await.is_none().then_some(())
    })
    .await;
    let after = second.enter(&ada, runs[0]).await.unwrap();
    assert_eq!(after.welcome().epoch, 2);
    assert!(after.read(|it| it.first_step.unwrap()) >= before.read(Received::step));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_room_that_was_opened_elsewhere_since_stores_nothing_and_stands_still() {
    let database = Database::postgres().await;
    let scene = Scene::with(&database, 0).await;
    let [ada] = scene.players(["Ada"]).await;
    let socket = scene.enter(&ada, scene.launch(&ada).await).await.unwrap();
    socket.until("the fight to be under way", |it| it.step() > 30).await;

    // Without a new revision, so that nothing but the fence can tell it.
    database.execute(&format!("{WRITERS_LOCK}; UPDATE runs SET epoch = epoch + 1")).await;

    let ledger = database.dump(|table| table == "run_ledger").await;
    socket
        .until("the room to stand still", |it| it.roster.standing == wire::room::Standing::Saving)
        .await;
    assert_eq!(database.dump(|table| table == "run_ledger").await, ledger);
}

#[tokio::test(flavor = "multi_thread")]
async fn revocations_and_visitor_switches_hold_on_every_node() {
    let (_database, first, second) = pair(0).await;
    let [ada] = first.players(["Ada"]).await;
    first.must(&ada, json!({"type": "set_watchable", "watchable": true})).await;
    let run = first.launch(&ada).await;
    let player = first.enter(&ada, run).await.unwrap();
    let watching = first.public.watch_room(run, stranger().address).await.unwrap();
    let visitor = crate::socket::Socket::through(watching).await;
    let account = first.backend.identify(&ada).await.unwrap().id;

    second.set("set_visitor_edition", json!({"enabled": false})).await;
    second.set("set_account_disabled", json!({"account": account, "disabled": true})).await;

    for node in [&first, &second] {
        assert_eq!(code(node.backend.identify(&ada).await), Some(Code::Unauthenticated));
        assert_eq!(code(node.public.header()), Some(Code::Hidden));
    }
    assert_eq!(visitor.farewell().await, Farewell::NotFound);
    assert!(matches!(
        player.farewell().await,
        Farewell::SignedOut | Farewell::Removed | Farewell::Ended
    ));
    first.set("set_visitor_edition", json!({"enabled": true})).await;
    eventually("the switch", async || second.public.header().ok()).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_provider_that_was_set_on_one_node_shows_at_once_on_another() {
    let (_database, first, second) = pair(0).await;

    let _model = second.with_model().await;

    assert_eq!(first.backend.settings(&first.admin).await.unwrap().model_provider.model, "small");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_models_budget_is_the_realms_through_a_takeover() {
    let (_database, first, second) = pair(1).await;
    let model = second.with_model().await;
    second.set("set_model_budget", json!({"calls_per_hour": 2})).await;
    eventually("the provider", async || {
        first.backend.settings(&first.admin).await.unwrap().model_provider.health
    })
    .await;
    let asked = second.whisper(&second.admin, 1, "One").await;
    assert_eq!(first.once_settled(&first.admin, 1, asked).await.author, Some(Author::Model));

    first.served.stop().await.unwrap();
    eventually("the takeover", async || second.served.holds_world().then_some(())).await;

    assert_eq!(second.ask(&second.admin, 1, "Two").await.author, Some(Author::Model));
    assert_eq!(second.ask(&second.admin, 1, "Three").await.author, Some(Author::Rules));
    assert_eq!(model.calls().len(), 2);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_agent_that_waits_on_one_node_is_seen_and_woken_from_another() {
    let (_database, first, second) = pair(3).await;
    let agent = second.seated(1).await;

    let waiting = first.start_waiting(&agent).await;
    first.whisper(&first.admin, 1, "Are you there?").await;

    assert_eq!(waiting.await.unwrap().unwrap()["inbox"]["messages"][0]["text"], "Are you there?");
}

#[tokio::test(flavor = "multi_thread")]
async fn every_node_shows_the_holders_health_and_a_silent_node_raises_one_alert() {
    let (database, first, second) = pair(0).await;
    let third = "INSERT INTO nodes (id, name, expires_at, data) SELECT 99, 'third', MIN(expires_at) - 60000, '' FROM nodes";
    database.execute(third).await;
    let health = async |node: &Scene| {
        let checks = node.operations().await.page.status.checks;
        checks.into_iter().find(|check| check.kind == CheckKind::Nodes).map(|check| check.health)
    };

    eventually("the alert", async || {
        for node in [&first, &second] {
            node.served.watch().check(Traffic::default());
            node.served.watch().refresh().await.unwrap();
        }
        let alerts = second.operations().await.admin.unwrap().alerts;
        (health(&second).await == Some(Health::Degraded) && !alerts.is_empty()).then_some(())
    })
    .await;

    tokio::time::sleep(Duration::from_secs(3)).await;
    for node in [&first, &second] {
        let admin = node.operations().await.admin.unwrap();
        let nodes = admin.nodes.iter().map(|it| (&*it.name, it.holds_world, it.silent));
        assert_eq!(
            Vec::from_iter(nodes),
            [("first", true, false), ("second", false, false), ("third", false, true)]
        );
        assert_eq!(
            Vec::from_iter(admin.alerts.iter().map(|it| &*it.cause)),
            ["Not heard from: third."]
        );
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_replica_shows_all_that_is_public_under_a_role_that_can_read_nothing_else() {
    let database = Database::postgres().await;
    let mut scene = node(&database, "first", 12).await;
    scene.admin = scene.account("Owner", "admin").await;
    let (url, role) = database.new_role().await;
    let open =
        async |url: &str| Replica::open(Location::from_url(url).unwrap(), Clock::default()).await;
    assert!(matches!(open(&url).await, Err(StartError::Ungranted(_))));
    let unknown = scene.served.realm().grant_to_visitors("nobody\"; DROP TABLE accounts").await;
    assert!(matches!(unknown, Err(StartError::NoSuchRole(_))));

    scene.served.realm().grant_to_visitors(&role).await.unwrap();

    let replica = open(&url).await.unwrap();
    assert_eq!(replica.excess_rights, [""; 0]);
    assert!(open(&database.url).await.unwrap().excess_rights.contains(&"accounts".to_owned()));
    let granted = format!(
        "SELECT table_name || ' ' || privilege_type FROM information_schema.role_table_grants WHERE grantee = '{role}'"
    );
    let granted = database.execute(&granted).await;
    assert!(
        granted.iter().all(|it| it.starts_with("public_") && it.ends_with(" SELECT")),
        "{granted:?}"
    );
    let (reader, studio) = (replica.public_reader(), Studio::start());
    scene.set("add_part", json!({"address": offer_cellar(&studio).0})).await;
    scene.set("use_part", json!({"part": "cellar", "in_use": true})).await;
    scene.set("copy_to_part", json!({"piece": "affix/squall"})).await;
    let [ada] = scene.players(["Ada"]).await;
    scene.must(&ada, json!({"type": "set_watchable", "watchable": true})).await;
    let run = scene.launch(&ada).await;
    scene.served.advance(RealmTime::HOUR).await.unwrap();
    scene.served.realm().tidy().await.unwrap();
    expect_same_pages(&*scene.public, &*reader).await;
    assert!(shown(&*reader, "/codex").await.to_string().contains("cellar"));
    assert_eq!(reader.residents(&ResidentQuery::default(), EVERYONE).unwrap().items.len(), 12);
    assert!(!reader.feed(&FeedQuery::default(), EVERYTHING).await.unwrap().items.is_empty());
    let admission = reader.watch_room(run, stranger().address).await.unwrap();
    assert!(matches!(admission, Admission::Elsewhere(address) if address == "first:1"));

    scene.must(&ada, json!({"type": "set_watchable", "watchable": false})).await;
    assert!(database.dump(|table| table == "public_doors").await.is_empty());
    scene.set("set_visitor_edition", json!({"enabled": false})).await;
    eventually("the switch", async || reader.header().err()).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_run_that_was_made_private_does_not_come_back_in_an_outage() {
    let (mut postgres, database) = OwnPostgres::start();
    let scene = Scene::with(&database, 0).await;
    let [ada] = scene.players(["Ada"]).await;
    scene.must(&ada, json!({"type": "set_watchable", "watchable": true})).await;
    let topic = Topic::run(scene.launch(&ada).await, false);
    assert!(
        scene.public.page(&topic).await.is_ok() && scene.public.page(&Topic::Runs).await.is_ok()
    );
    assert!(shown(&*scene.public, "/").await["page"]["overview"]["run"].is_object());
    scene.must(&ada, json!({"type": "set_watchable", "watchable": false})).await;

    postgres.crash();

    eventually("the outage", async || scene.public.header().unwrap().delayed.then_some(())).await;
    assert_eq!(code(scene.public.page(&topic).await), Some(Code::Unavailable));
    assert_eq!(code(scene.public.page(&Topic::Runs).await), Some(Code::Unavailable));
    let overview = shown(&*scene.public, "/").await["page"]["overview"].take();
    assert!(overview.is_object() && overview["run"].is_null(), "{overview}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_page_whose_read_fails_before_any_outage_is_known_shows_its_last_state() {
    let database = Database::postgres().await;
    let scene = Scene::with(&database, 4).await;
    let before = shown(&*scene.public, "/").await;

    database.execute("ALTER TABLE public_runs RENAME TO hidden_runs").await;

    let during = shown(&*scene.public, "/").await;
    assert_eq!(
        [&before, &during].map(|it| it["realm"]["delayed"].as_bool()),
        [Some(false), Some(true)]
    );
    assert_eq!(during["page"], before["page"]);
    database.execute("ALTER TABLE hidden_runs RENAME TO public_runs").await;
    assert_eq!(shown(&*scene.public, "/").await["realm"]["delayed"], false);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_lease_lasts_its_whole_term_after_a_wait_for_the_writer() {
    let database = Database::postgres().await;
    let holder = node(&database, "only", 0).await;
    let note = "CREATE TABLE terms (expires_at BIGINT); \
                CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS \
                $$ BEGIN INSERT INTO terms VALUES (NEW.expires_at); RETURN NEW; END $$; \
                CREATE TRIGGER note BEFORE UPDATE ON world_lease FOR EACH ROW EXECUTE FUNCTION note()";
    database.execute(note).await;
    let lock = database.hold(WRITERS_LOCK).await;
    database.await_lock_waiters(1).await;
    database.execute("DELETE FROM terms").await;
    let let_go = async {
        // The world's thread has to be waiting too, and cannot be seen to.
        tokio::time::sleep(Duration::from_millis(300)).await;
        holder.clock.skip(Duration::from_secs(3_600));
        let now = holder.clock.now();
        drop(lock);
        now
    };

    let (advanced, freed_at) = tokio::join!(holder.served.advance(1), let_go);

    advanced.unwrap();
    let shortest = database.execute("SELECT MIN(expires_at) FROM terms").await[0].parse::<i64>();
    assert!(shortest.unwrap() >= freed_at.0 + 6_000);
}

#[tokio::test(flavor = "multi_thread")]
async fn nodes_that_start_together_found_one_realm() {
    let database = Database::postgres().await;

    let start = |name| node(&database, name, 12);
    let nodes = <[Scene; 3]>::from(tokio::join!(start("first"), start("second"), start("third")));

    assert_eq!(nodes.iter().filter(|node| node.served.holds_world()).count(), 1);
    assert!(nodes.iter().all(|node| node.residents() == nodes[0].residents()));
    assert_eq!(database.execute("SELECT fence FROM world_lease").await, ["1"]);
}
