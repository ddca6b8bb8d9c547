use api::{
    CheckKind, Code, Gauge, Health, HistoryQuery, HistorySpan, HostId, ResidentQuery,
    views::Verdict,
};
use emberwake_realm::Traffic;
use serde_json::json;
use testbed::{Database, on_both_databases};

use crate::scene::{EVERYONE, GIGABYTE, Scene, code};

on_both_databases!(
    a_hosts_token_reports_and_does_nothing_else,
    a_bad_report_is_refused_by_name_and_replaces_nothing,
    a_host_is_stale_after_three_minutes_and_pressed_under_a_gigabyte,
    samples_roll_up_into_each_span,
    only_an_admin_gets_the_words,
    whoever_stands_still_on_a_quest_is_listed_and_nobody_else,
    failing_model_calls_degrade_their_check,
);

async fn health_of(scene: &Scene, kind: CheckKind, host: Option<u32>) -> Health {
    let checks = scene.operations().await.page.status.checks;
    checks.iter().find(|check| (check.kind, check.host) == (kind, host.map(HostId))).unwrap().health
}

async fn a_hosts_token_reports_and_does_nothing_else(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let host = scene.host("Attic").await;

    assert_eq!(scene.report(&host, json!({})).await, Ok(()));

    let unknown = Some(Code::Unauthenticated);
    assert_eq!(
        code(scene.backend.residents(&host, &ResidentQuery::default(), EVERYONE).await),
        unknown
    );
    assert_eq!(code(scene.backend.operations(&host, &HistoryQuery::default()).await), unknown);
    assert_eq!(code(scene.give_as(&host, json!({"type": "create_token"})).await), unknown);
    assert_eq!(code(scene.report(&scene.admin, json!({})).await), unknown);
    assert!(
        !database
            .dump(|_| true)
            .await
            .iter()
            .any(|row| row.contains(host.token.as_ref().unwrap().expose()))
    );
    assert_eq!(
        code(scene.give(json!({"type": "add_host", "name": " ATTIC "})).await),
        Some(Code::NameTaken)
    );
    assert_eq!(
        code(scene.give(json!({"type": "remove_host", "host": 1})).await),
        Some(Code::WrongState)
    );

    scene.give(json!({"type": "remove_host", "host": 2})).await.unwrap();
    assert_eq!(code(scene.backend.admit_reporter(&host).await), unknown);
    assert_eq!(scene.audit().await[0].verdict, Verdict::Denied);
    assert_eq!(scene.operations().await.page.status.hosts.len(), 1);
}

async fn a_bad_report_is_refused_by_name_and_replaces_nothing(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let (host, now) = (scene.host("Attic").await, scene.clock.now().0);
    let first = json!({"at": now - 150_000, "note": "é".repeat(500)});
    scene.report(&host, first.clone()).await.unwrap();
    let services = |count: usize, name: &str| json!({"services": vec![json!({"name": name, "state": "running"}); count]});

    for (changes, expected, field) in [
        (json!({"at": now - 151_000}), Code::Conflict, Some("at")),
        (json!({"at": now - 181_000}), Code::InvalidField, Some("at")),
        (json!({"at": now + 240_000}), Code::InvalidField, Some("at")),
        (json!({"at": i64::MIN}), Code::InvalidField, Some("at")),
        (json!({"cpu_permille": 1_001}), Code::InvalidField, Some("cpu_permille")),
        (
            json!({"memory_available_bytes": 5 * GIGABYTE}),
            Code::InvalidField,
            Some("memory_available_bytes"),
        ),
        (json!({"log_bytes": u64::MAX}), Code::InvalidField, Some("log_bytes")),
        (json!({"note": "é".repeat(501)}), Code::InvalidField, Some("note")),
        (json!({"note": "a\0b"}), Code::InvalidField, Some("note")),
        (json!({"colour": "red"}), Code::InvalidField, Some("colour")),
        (services(17, "a"), Code::InvalidField, Some("services")),
        (json!({"note": " ".repeat(4_096)}), Code::TooLarge, None),
    ] {
        let refusal = scene.report(&host, changes.clone()).await.unwrap_err();
        assert_eq!((refusal.code, refusal.field.as_deref()), (expected, field), "{changes}");
    }

    assert_eq!(scene.report(&host, first).await, Ok(()), "a repeat is no fault");
    assert_eq!(scene.operations().await.admin.unwrap().hosts[1].note, "é".repeat(500));
}

async fn a_host_is_stale_after_three_minutes_and_pressed_under_a_gigabyte(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let host = scene.host("Attic").await;
    for (available, expected) in [(GIGABYTE, Health::Fine), (GIGABYTE - 1, Health::Degraded)] {
        scene.pass(1).await;
        scene.report(&host, json!({"memory_available_bytes": available})).await.unwrap();
        assert_eq!(health_of(&scene, CheckKind::Memory, Some(2)).await, expected);
    }

    for (seconds, stale, expected) in [(170, false, Health::Fine), (11, true, Health::Down)] {
        scene.pass(seconds).await;
        scene.check(1).await;
        let shown = scene.operations().await.page.status.hosts.remove(1);
        assert_eq!((shown.stale, shown.readings.unwrap().cpu_permille), (stale, 100));
        assert_eq!(health_of(&scene, CheckKind::Reporting, Some(2)).await, expected);
    }
}

async fn samples_roll_up_into_each_span(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let host = scene.host("Attic").await;
    let quarter = 15 * 60;
    scene.pass(2 * quarter - (scene.clock.now().0 as u64 / 1_000) % quarter + 1).await;
    for (cpu, gigabytes) in [(100, 3), (500, 1), (300, 2)] {
        scene.pass(120).await;
        scene
            .report(
                &host,
                json!({"cpu_permille": cpu, "memory_available_bytes": gigabytes * GIGABYTE}),
            )
            .await
            .unwrap();
    }
    let chart = async |span, back, gauge| {
        let query = HistoryQuery { span, host: Some(HostId(2)), back };
        let charts = scene.public.operations(&query).await.unwrap().history.charts;
        charts.into_iter().find(|chart| chart.gauge == gauge)
    };

    let hour = chart(HistorySpan::Hour, 0, Gauge::Processor).await.unwrap();
    assert_eq!(hour.means[54..], [None, Some(100), None, Some(500), None, Some(300)]);
    for (span, points) in [(HistorySpan::Day, 96), (HistorySpan::Month, 120)] {
        for (gauge, mean, extreme) in
            [(Gauge::Processor, 300, 500), (Gauge::MemoryAvailable, 2 * GIGABYTE, GIGABYTE)]
        {
            let chart = chart(span, 0, gauge).await.unwrap();
            assert_eq!(
                (&chart.means[points - 1..], chart.extremes[points - 1]),
                (&[Some(mean)][..], Some(extreme))
            );
        }
    }
    scene.pass(3_600).await;
    scene.check(1).await;
    assert_eq!(chart(HistorySpan::Hour, 0, Gauge::Processor).await, None);
    assert_eq!(chart(HistorySpan::Hour, 1, Gauge::Processor).await, Some(hour));
    assert_eq!(chart(HistorySpan::Month, u16::MAX, Gauge::Processor).await, None);
}

async fn only_an_admin_gets_the_words(database: &Database) {
    let scene = Scene::with(database, 0).await;
    let report = json!({"note": "SECRET", "services": [{"name": "SECRET", "state": "failed"}], "model_reachable": false});
    scene.report(&scene.host("SECRET").await, report).await.unwrap();
    let (query, gm) = (HistoryQuery::default(), scene.account("Bren", "gm").await);

    let (staff, public) = (
        scene.backend.operations(&gm, &query).await.unwrap(),
        scene.public.operations(&query).await.unwrap(),
    );

    assert_eq!((public.status.health, json!(staff)), (Health::Down, json!(public)));
    assert!(!json!(public).to_string().contains("SECRET"));
    let findings = scene.operations().await.admin.unwrap().findings;
    assert!(
        findings
            .iter()
            .any(|finding| finding.cause == "SECRET: failed." && finding.advice.is_some())
    );
    scene
        .give(json!({"type": "set_visitor_edition", "hidden_sections": ["operations"]}))
        .await
        .unwrap();
    assert_eq!(code(scene.public.operations(&query).await), Some(Code::Hidden));
}

async fn whoever_stands_still_on_a_quest_is_listed_and_nobody_else(database: &Database) {
    let scene = Scene::with(database, 20).await;
    let stalled_after = async |seconds| {
        scene.served.advance(seconds).await.unwrap();
        scene.check(1).await;
        let stalled = scene.operations().await.page.status.stalled;
        stalled.into_iter().map(|one| one.resident.name).collect::<Vec<_>>()
    };
    for _ in 0..48 {
        assert_eq!(stalled_after(300).await, [""; 0]);
    }
    let recipe = json!({"type": "create_recipe", "name": "Quester", "activities": ["quest"], "sociability": 0});
    let recipe = scene.give(recipe).await.unwrap().id;
    let quester = json!({"type": "create_resident", "name": "Ila", "recipe": recipe, "waking_hours": {"from": 0, "until": 0}});
    let id = scene.give(quester).await.unwrap().id;
    scene.served.advance(10).await.unwrap();

    scene.give(json!({"type": "pause_resident", "resident": id})).await.unwrap();

    assert_eq!(stalled_after(540).await, [""; 0]);
    assert_eq!(stalled_after(150).await, ["Ila"]);
    scene.give(json!({"type": "resume_resident", "resident": id})).await.unwrap();
    assert_eq!(stalled_after(300).await, [""; 0]);
}

async fn failing_model_calls_degrade_their_check(database: &Database) {
    let scene = Scene::with(database, 0).await;
    for (model_calls, model_failures, expected) in [
        (10, 5, Health::Fine),
        (13, 7, Health::Degraded),
        (13, 7, Health::Degraded),
        (14, 7, Health::Fine),
    ] {
        scene.served.watch().check(Traffic { model_calls, model_failures, ..Traffic::default() });
        assert_eq!(health_of(&scene, CheckKind::ModelCalls, None).await, expected);
    }
}
