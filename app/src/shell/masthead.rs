//! The realm's name, its clock, and the way to every page.

use api::{
    AuditQuery, CodexEntry, DeskTopic, FeedQuery, HistoryQuery, PracticeQuery, ResidentQuery, Topic,
};
use icondata_lu as lu;
use leptos::prelude::*;

use super::staleness::{Freshness, freshness};
use crate::{
    boot::Edition,
    components::{Glyph, Icon, when},
    live::{Session, session},
    route::{OVERVIEW, PLAY, path_of},
};

#[component]
pub fn Masthead() -> impl IntoView {
    let session = session();
    let shown = session.shown.read_untracked();
    let viewer = shown.viewer.as_ref().map(|viewer| viewer.name.clone());
    let is_open =
        shown.realm.is_some() && (viewer.is_some() || session.edition == Edition::Visitor);
    let preview = session.role().is_some_and(|role| role.is_staff()).then(|| {
        view! {
            <a href=session.url("/visitor/") rel="external" aria-label="Visitor preview">
                <Icon glyph=lu::LuEye />
                <span>"Preview"</span>
            </a>
        }
        .into_any()
    });
    let own = viewer.map(|name| {
        let current = move || is_within(session, &Topic::Account).then_some("page");
        view! {
            <nav class="own" aria-label="Yours">
                {preview}
                <a href=session.href(&Topic::Account) aria-current=current aria-label=format!("Your account: {name}")>
                    <Icon glyph=lu::LuCircleUser />
                    <span>{name.clone()}</span>
                </a>
            </nav>
        }
        .into_any()
    });
    let way_back = session.dashboard_url().map(|href| (href, lu::LuUndo2, "Dashboard"));
    let sign_in = session.play_url("/sign-in").filter(|_| session.edition == Edition::Visitor);
    let way_in = way_back.or(sign_in.map(|href| (href, lu::LuLogIn, "Sign in")));
    let way_in = way_in.map(|(href, glyph, label)| {
        view! {
            <nav class="own" aria-label="Yours">
                <a href=href rel="external">
                    <Icon glyph />
                    <span>{label}</span>
                </a>
            </nav>
        }
        .into_any()
    });
    view! {
        <header class="masthead">
            <div class="masthead-row">
                <a class="brand" href=is_open.then(|| session.href(&OVERVIEW))>
                    <Icon glyph=lu::LuFlame />
                    <span>{move || session.shown.read().realm_name().to_owned()}</span>
                </a>
                {is_open
                    .then(|| {
                        view! {
                            <Sections />
                            <RealmClock />
                        }
                            .into_any()
                    })}
                {own.or(way_in)}
            </div>
            {session.role().is_some_and(|role| role.is_staff()).then(|| view! { <StaffSections /> })}
        </header>
    }
    .into_any()
}

#[component]
fn Sections() -> impl IntoView {
    let session = session();
    let feed = FeedQuery::default;
    let mut pages: Vec<(&str, Glyph, Topic)> = vec![
        ("Overview", lu::LuHouse, OVERVIEW),
        ("Residents", lu::LuUsers, Topic::Residents { query: ResidentQuery::default(), page: 1 }),
        ("World", lu::LuMap, Topic::World { map: None }),
        (
            "Community",
            lu::LuHandshake,
            Topic::Community { guild: None, feed: feed(), before: None },
        ),
        ("Recipes", lu::LuFlaskConical, Topic::Recipes),
        ("Codex", lu::LuBookOpen, Topic::Codex(CodexEntry::Contents)),
        ("Practice", lu::LuSwords, Topic::Practice(PracticeQuery::default())),
        ("Runs", lu::LuTv, Topic::Runs),
        ("Events", lu::LuScrollText, Topic::Events { feed: feed(), before: None }),
        ("Memorials", lu::LuFlower2, Topic::Memorials { page: 1 }),
        ("Operations", lu::LuActivity, Topic::Operations(HistoryQuery::default())),
    ];
    if session.role().is_some() {
        pages.insert(1, ("Play", lu::LuPlay, PLAY));
    }
    let shares_parts =
        session.shown.read_untracked().realm.as_ref().is_some_and(|it| it.shares_parts);
    if shares_parts && session.gallery_host().is_some() {
        pages.push(("Parts", lu::LuPuzzle, Topic::Gallery { part: None }));
    }
    // Only the visitor listener serves the gallery, so the preview links out to it.
    let is_preview = session.dashboard_url().is_some();
    let gallery = session.gallery_url("").filter(|_| shares_parts && is_preview).map(|href| {
        view! {
            <a href=href rel="external">
                <Icon glyph=lu::LuPuzzle />
                "Parts"
            </a>
        }
        .into_any()
    });
    view! { <nav class="sections" aria-label="Sections">{links(session, pages)} {gallery}</nav> }
        .into_any()
}

#[component]
fn StaffSections() -> impl IntoView {
    let session = session();
    let mut pages = vec![
        ("Players", lu::LuUserCog, Topic::Players),
        ("Storm hub", lu::LuCloudLightning, Topic::Hub),
        ("Tables", lu::LuDices, Topic::Tables),
    ];
    if session.is_admin() {
        let glyphs = [
            lu::LuDrama,
            lu::LuUsersRound,
            lu::LuTent,
            lu::LuBrain,
            lu::LuChartLine,
            lu::LuMessageSquareText,
            lu::LuBot,
            lu::LuPuzzle,
        ];
        let desk = [(DeskTopic::Game, lu::LuServer)]
            .into_iter()
            .chain(DeskTopic::ALL.into_iter().zip(glyphs));
        let desk = desk.filter(|(desk, _)| desk.is_in(session.world()));
        pages.extend(desk.map(|(desk, glyph)| (desk.title(), glyph, Topic::Desk(desk))));
        let audit = Topic::Audit { query: AuditQuery::default(), before: None };
        pages.push(("Settings", lu::LuSettings, Topic::Settings));
        pages.push(("Audit", lu::LuClipboardList, audit));
    }
    view! { <nav class="desk" aria-label="Staff sections">{links(session, pages)}</nav> }.into_any()
}

fn links(session: Session, pages: Vec<(&'static str, Glyph, Topic)>) -> AnyView {
    let links = pages.into_iter().filter_map(|(label, glyph, topic)| {
        let href = session.href_if_shown(&topic)?;
        let current = move || is_within(session, &topic).then_some("page");
        Some(view! {
            <a href=href aria-current=current>
                <Icon glyph />
                {label}
            </a>
        })
    });
    links.collect_view().into_any()
}

fn is_within(session: Session, page: &Topic) -> bool {
    session.shown.read().route.topic().is_some_and(|topic| match page.section() {
        Some(section) => topic.section() == Some(section),
        // Players have no section for tables, and reach theirs from Play.
        None if matches!(topic, Topic::Tables | Topic::Table { .. } | Topic::Bestiary { .. }) => {
            match session.role().is_some_and(|role| role.is_staff()) {
                true => *page == Topic::Tables,
                false => matches!(page, Topic::Play { .. }),
            }
        }
        None if matches!(topic, Topic::Character(_)) => matches!(page, Topic::Play { .. }),
        None if matches!(topic, Topic::Gallery { .. }) => matches!(page, Topic::Gallery { .. }),
        None => path_of(topic) == path_of(page),
    })
}

#[component]
fn RealmClock() -> impl IntoView {
    let session = session();
    // Without JavaScript the page is a moment in time, and must not claim to be live.
    let is_live = move || {
        session.hydrated.get()
            && freshness(session) == Freshness::Live
            && session.shown.read().refusal.is_none()
    };
    view! {
        <p class="realm-clock" title="The time in the realm">
            {when(is_live, || view! { <span class="live">"Live"</span> })}
            <span>{move || session.now.get().to_string()}</span>
        </p>
    }
    .into_any()
}
