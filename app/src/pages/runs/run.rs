//! One run: the way into its room while it lasts, and afterwards its report and its replay.

use api::{
    RunState, Topic,
    commands::EndRun,
    views::{RunCard, RunPage},
};
use client::record::Report;
use icondata_lu as lu;
use leptos::{prelude::*, task::spawn_local};

use super::outcome;
use crate::{
    components::{
        Icon, Panel, Tab, badge,
        forms::{Button, confirm, toggle},
        overlays, part, redraw, runs, when,
    },
    game::{FightScreen, Venue, draw_report, fetch_replay},
    live::session,
    route::PLAY,
};

#[component]
pub fn Run(page: Memo<Box<RunPage>>) -> impl IntoView {
    let session = session();
    let (card, id) = (Memo::new(move |_| page.read().card.clone()), page.read_untracked().card.id);
    let asked = Memo::new(move |_| match session.topic.get() {
        Topic::Run { watch, attempt, .. } => (watch, attempt),
        _ => (false, None),
    });
    let attempt = Memo::new(move |_| asked.get().1);
    // The address opens the fight, so that a reload returns to it. Closing it needs no server.
    let is_open = RwSignal::new(false);
    Effect::new(move || is_open.set(asked.get().0));
    Effect::new(move |was_open: Option<bool>| {
        if was_open == Some(true) && !is_open.get() && asked.get_untracked().0 {
            session.go(&Topic::Run { id, watch: false, attempt: attempt.get_untracked() }, true);
        }
        is_open.get()
    });
    // A launch brings a party's own players on, and this those who were watching them.
    let was_watching = StoredValue::new(false);
    Effect::new(move || {
        let (next, is_live) =
            card.with(|it| (it.storm.as_ref().and_then(|it| it.next), it.state == RunState::Live));
        match next {
            Some(next) if was_watching.get_value() => session.go(&Topic::run(next, true), true),
            _ if is_live && is_open.get() => {
                was_watching.set_value(page.read_untracked().own.is_none())
            }
            _ => {}
        }
    });
    let fight = move || {
        let venue = match page.get_untracked() {
            page if page.card.state == RunState::Live => Venue::Room(page),
            page => Venue::Replay(page.card, attempt.get_untracked()),
        };
        view! { <FightScreen venue is_playing=is_open /> }
    };
    let is_over = move || card.read().state != RunState::Live;
    let report = move || redraw(move || attempt.get(), move |attempt| report(page, attempt));
    view! {
        <div class="page-head">
            <div>
                <h1>{runs::title(&card.read_untracked())}</h1>
                <p class="lede">{move || runs::progress(&card.read())} " " {redraw(part!(card.state), badge)}</p>
            </div>
            {redraw(move || (is_over(), page.read().own.is_some(), attempt.get()), move |state| actions(card, state))}
        </div>
        <div class="columns">
            <div class="column">{outcome::rewards(page)}{outcome::climb(card)}{redraw(move || card.get(), party)}</div>
            <div class="column wide">
                {when(is_over, report)}
                {when(move || !is_over(), || view! { <p class="empty">"The report and the replay come when the run is over."</p> })}
            </div>
        </div>
        {when(move || is_open.get(), fight)}
    }
    .into_any()
}

fn actions(card: Memo<RunCard>, (is_over, is_own, attempt): (bool, bool, Option<u32>)) -> AnyView {
    let (session, overlays, id) = (session(), overlays(), card.read_untracked().id);
    let (label, glyph) = match (is_over, is_own) {
        (true, _) => ("Watch the replay", lu::LuEye),
        (false, true) => ("Return to the fight", lu::LuSwords),
        (false, false) => ("Watch", lu::LuEye),
    };
    let onward = is_own.then(|| {
        view! { <a class="button" class:primary=is_over href=session.href(&PLAY)>{if is_over { "Play again" } else { "Your group" }}</a> }
    });
    let press = move || {
        let consequence =
            "Everyone is put out of the room. The bosses that they have beaten still count.";
        confirm(
            overlays,
            "End this run?".to_owned(),
            consequence,
            ("End the run", "The run is over."),
            EndRun { run: id }.into(),
        );
    };
    let may_end = !is_over && session.role().is_some_and(|role| role.is_staff());
    view! {
        <div class="toolbar">
            <a class="button" class:primary=!(is_over && is_own) href=session.href(&Topic::Run { id, watch: true, attempt })>
                <Icon glyph />
                {label}
            </a>
            {onward}
            {may_end.then(|| view! { <Button label="End the run" look="danger" press /> })}
        </div>
    }
    .into_any()
}

fn party(card: RunCard) -> AnyView {
    let row = |sitter| {
        let name = runs::sitter_name(sitter);
        view! {
            <li>
                <p class="company">{name} {(!sitter.is_current).then(|| view! { <span class="hint">"left early"</span> })}</p>
                {badge(sitter.class)}
            </li>
        }
    };
    let (lineup, rows) = (runs::lineup_of(&card), card.sitters.iter().map(row).collect_view());
    let audience = if card.is_public {
        "Anyone may watch this run."
    } else {
        "Only its players and staff can see this run."
    };
    view! {
        <Panel title="The party">
            {lineup}
            <ul class="rows">{rows}</ul>
            <p class="hint">{audience}</p>
            {runs::copies_note()}
        </Panel>
    }
    .into_any()
}

/// It is worked out in the browser, from the replay.
fn report(page: Memo<Box<RunPage>>, attempt: Option<u32>) -> AnyView {
    let (session, RunPage { card, own, .. }) = (session(), *page.get_untracked());
    let own = own.map(|own| own.seat);
    let names: Vec<_> = card.party().map(|sitter| sitter.name.clone()).collect();
    let (seat, reports) = (RwSignal::new(own.unwrap_or(0)), RwSignal::new(None::<Vec<Report>>));
    let tab = |number| {
        let href = session.href(&Topic::Run { id: card.id, watch: false, attempt: Some(number) });
        view! { <Tab href current=number == attempt.unwrap_or(card.attempts)>{format!("Attempt {number}")}</Tab> }
    };
    let attempts = (card.attempts > 1)
        .then(|| (1..=card.attempts).map(tab).collect_view())
        .map(|tabs| view! { <div class="tabs">{tabs}</div> }.into_any());
    Effect::new(move || {
        let card = card.clone();
        spawn_local(async move {
            let playback = fetch_replay(session, &card, attempt).await;
            let each = playback
                .iter()
                .flat_map(|playback| card.party().map(|it| playback.report(it.seat)));
            reports.try_set(Some(each.collect()));
        });
    });
    let choice = move |(index, name): (u8, String)| {
        toggle(&name, move || seat.get() == index, move || seat.set(index))
    };
    let choices = (0..).zip(names.clone()).map(choice).collect_view();
    let chosen = move || {
        (seat.get(), reports.read().as_ref().map(|all| all.get(usize::from(seat.get())).cloned()))
    };
    let draw = move |(seat, report): (u8, Option<Option<Report>>)| {
        match report {
        Some(Some(report)) if own == Some(seat) => draw_report(report, "Your abilities"),
        Some(Some(report)) => draw_report(report, &names[usize::from(seat)]),
        Some(None) => view! { <p class="empty">"No replay of this run could be loaded. Reload the page to try again."</p> }.into_any(),
        None => view! { <p class="empty">"Reading the replay… This needs JavaScript and WebAssembly."</p> }.into_any(),
    }
    };
    view! {
        <Panel title="Report" class="report" actions=attempts>
            <div class="options" role="group" aria-label="Whose abilities">{choices}</div>
            {redraw(chosen, draw)}
        </Panel>
    }
    .into_any()
}
