use std::{cmp::Reverse, time::Duration};

use api::{
    Code, FeedQuery, Paging, ResidentOrder, ResidentQuery, Section, Topic,
    views::{FeedEntry, Page},
};
use serde_json::json;
use terms::{EventKind, Faction, Keyword, ProposalState, ResidentId};
use testbed::{Database, on_both_databases};

use crate::scene::{EVERYONE, EVERYTHING, Scene, code};

on_both_databases!(
    a_cursor_outlasts_a_change_to_the_resident_it_stopped_at,
    paging_by_cursor_or_by_page_gives_every_resident_once_in_order,
    the_feed_is_filtered_and_paged_back_without_gaps,
    what_was_not_confirmed_is_for_staff_only,
    private_text_reaches_no_public_table,
    a_hidden_section_is_gone_wherever_it_would_appear,
    a_world_not_heard_from_for_two_minutes_shows_as_delayed,
);

async fn page(scene: &Scene, href: &str) -> Page {
    scene.public.page(&Topic::from_href(href).unwrap()).await.unwrap().page
}

async fn paging_by_cursor_or_by_page_gives_every_resident_once_in_order(database: &Database) {
    let scene = Scene::with(database, 60).await;
    let by_name = scene.residents();
    assert!(by_name.is_sorted_by_key(|resident| resident.name.to_lowercase()));

    for &sort in ResidentOrder::ALL {
        let query = ResidentQuery { sort, ..ResidentQuery::default() };
        let whole = scene.public.residents(&query, EVERYONE).unwrap().items;
        let (mut by_cursor, mut by_page, mut paging) =
            (Vec::new(), Vec::new(), Paging { cursor: None, limit: 7 });
        loop {
            let part = scene.public.residents(&query, &paging).unwrap();
            by_cursor.extend(part.items);
            let Some(next) = part.next else { break };
            paging.cursor = Some(next);
        }
        for number in 1..=3 {
            let Page::Residents(part) =
                page(&scene, &format!("/residents?sort={}&page={number}", sort.key())).await
            else {
                panic!()
            };
            by_page.extend(part.residents);
        }
        assert_eq!((whole.len(), &by_cursor, &by_page), (60, &whole, &whole));
        assert!(
            sort != ResidentOrder::Level
                || whole.is_sorted_by_key(|resident| Reverse(resident.level))
        );
    }

    let wanted = by_name.iter().find(|resident| resident.faction == Faction::Tidebound).unwrap();
    let search = |faction| ResidentQuery {
        q: Some(wanted.name[1..].to_uppercase()),
        faction: Some(faction),
        ..ResidentQuery::default()
    };
    assert!(
        scene
            .public
            .residents(&search(Faction::Tidebound), EVERYONE)
            .unwrap()
            .items
            .contains(wanted)
    );
    assert!(
        !scene
            .public
            .residents(&search(Faction::Hearthsworn), EVERYONE)
            .unwrap()
            .items
            .contains(wanted)
    );
}

async fn a_cursor_outlasts_a_change_to_the_resident_it_stopped_at(database: &Database) {
    let scene = Scene::with(database, 12).await;
    let (everyone, query) = (scene.residents(), ResidentQuery::default());
    let first = scene.public.residents(&query, &Paging { cursor: None, limit: 3 }).unwrap();

    scene
        .give(json!({"type": "update_resident", "resident": everyone[2].id, "name": "Zzyzx"}))
        .await
        .unwrap();

    let second = scene.public.residents(&query, &Paging { cursor: first.next, limit: 3 }).unwrap();
    assert_eq!(second.items, everyone[3..6]);
}

async fn whole_feed(scene: &Scene, query: &FeedQuery, limit: usize) -> Vec<FeedEntry> {
    let (mut entries, mut paging) = (Vec::new(), Paging { cursor: None, limit });
    loop {
        let part = scene.backend.feed(&scene.admin, query, paging).await.unwrap();
        entries.extend(part.items);
        let Some(next) = part.next else { return entries };
        paging.cursor = Some(next.parse().unwrap());
    }
}

async fn the_feed_is_filtered_and_paged_back_without_gaps(database: &Database) {
    let scene = Scene::with(database, 20).await;
    let all = whole_feed(&scene, &FeedQuery::default(), 97).await;
    assert!(all.iter().map(|entry| entry.id.0).eq((1..=all.len() as u64).rev()));
    let told = all
        .iter()
        .find(|entry| entry.notable && entry.story.is_some() && !entry.cast.is_empty())
        .unwrap();
    let (kind, resident, story) = (Some(told.kind), Some(told.cast[0].id), told.story.clone());

    for query in [
        FeedQuery { kind: Some(EventKind::Talk), ..FeedQuery::default() },
        FeedQuery { resident, ..FeedQuery::default() },
        FeedQuery { story: story.clone(), ..FeedQuery::default() },
        FeedQuery { notable: true, ..FeedQuery::default() },
        FeedQuery { kind, resident, ..FeedQuery::default() },
        FeedQuery { kind, notable: true, ..FeedQuery::default() },
        FeedQuery { resident, notable: true, ..FeedQuery::default() },
        FeedQuery { kind, resident, story: None, notable: true },
        FeedQuery { kind, resident, story, notable: true },
    ] {
        let matches = |entry: &&FeedEntry| {
            query.kind.is_none_or(|kind| entry.kind == kind)
                && query.resident.is_none_or(|id| entry.cast.iter().any(|member| member.id == id))
                && (query.story.is_none() || entry.story == query.story)
                && (entry.notable || !query.notable)
        };
        let expected: Vec<_> = all.iter().filter(matches).cloned().collect();
        assert!(!expected.is_empty());
        assert_eq!(whole_feed(&scene, &query, 13).await, expected, "{query:?}");
    }
}

async fn what_was_not_confirmed_is_for_staff_only(database: &Database) {
    let scene = Scene::with(database, 50).await;
    let player = scene.account("Bren", "player").await;
    let parties = FeedQuery { kind: Some(EventKind::Party), ..FeedQuery::default() };

    let staff = whole_feed(&scene, &parties, 500).await;
    let public = scene.public.feed(&parties, EVERYTHING).await.unwrap().items;

    assert!(staff.iter().any(|entry| entry.state == ProposalState::Declined));
    assert_eq!(
        public,
        staff
            .into_iter()
            .filter(|entry| entry.state == ProposalState::Confirmed)
            .collect::<Vec<_>>()
    );
    assert_eq!(scene.backend.feed(&player, &parties, EVERYTHING).await.unwrap().items, public);
}

async fn private_text_reaches_no_public_table(database: &Database) {
    let scene = Scene::with(database, 12).await;
    for resident in 1..=12 {
        scene.give(json!({"type": "add_memory", "resident": resident, "text": "MARKER", "importance": 10})).await.unwrap();
        let other = resident % 12 + 1;
        scene.give(json!({"type": "adjust_relationship", "resident": resident, "other": other, "trust": 9, "note": "MARKER"})).await.unwrap();
    }
    scene.served.advance(1).await.unwrap();
    let count = async |wanted: fn(&str) -> bool| {
        database.dump(wanted).await.iter().filter(|row| row.contains("MARKER")).count()
    };

    for _ in 0..2 {
        assert!(count(|table| table == "records").await >= 12);
        assert_eq!(count(|table| table.starts_with("public_")).await, 0);
        scene.served.advance(6 * 60 * 60).await.unwrap();
    }
}

async fn a_hidden_section_is_gone_wherever_it_would_appear(database: &Database) {
    let scene = Scene::with(database, 6).await;
    let hidden = [Section::World, Section::Community, Section::Recipes, Section::Events];

    scene.give(json!({"type": "set_visitor_edition", "hidden_sections": hidden})).await.unwrap();
    let scene = scene.restart(database).await;

    for href in ["/world", "/community", "/recipes", "/events"] {
        let topic = Topic::from_href(href).unwrap();
        assert_eq!(code(scene.public.page(&topic).await), Some(Code::Hidden));
        assert!(scene.backend.page(&scene.admin, &topic).await.is_ok());
    }
    assert_eq!(
        code(scene.public.feed(&FeedQuery::default(), EVERYTHING).await),
        Some(Code::Hidden)
    );
    let (Page::Overview(overview), Page::Profile(profile)) =
        (page(&scene, "/").await, page(&scene, "/residents/1").await)
    else {
        panic!()
    };
    assert_eq!(
        (overview.map, overview.community, overview.stories, overview.latest),
        (None, None, None, None)
    );
    assert_eq!(
        (profile.map, profile.party, profile.personality, profile.relationships, profile.history),
        (None, None, None, None, None)
    );
    let detail = scene.public.resident(ResidentId(1)).await.unwrap();
    assert_eq!((detail.place, detail.relationships), (None, None));

    scene
        .give(json!({"type": "set_visitor_edition", "hidden_sections": [Section::Residents]}))
        .await
        .unwrap();
    assert_eq!(code(scene.public.resident(ResidentId(1)).await), Some(Code::Hidden));
    assert_eq!(
        code(scene.public.residents(&ResidentQuery::default(), EVERYONE)),
        Some(Code::Hidden)
    );
}

async fn a_world_not_heard_from_for_two_minutes_shows_as_delayed(database: &Database) {
    let scene = Scene::with(database, 4).await;
    let (fresh, residents) = (scene.public.revision(), scene.residents());
    assert!(!scene.public.header().unwrap().delayed);

    scene.clock.skip(Duration::from_secs(121));

    assert!(scene.public.changed(fresh).await.delayed && scene.public.header().unwrap().delayed);
    assert_eq!(scene.residents(), residents);
    scene.served.advance(1).await.unwrap();
    assert!(!scene.public.header().unwrap().delayed);
}
