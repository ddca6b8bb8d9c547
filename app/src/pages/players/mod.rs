//! Staff's page about players: who may register, what has been reported, and what to do about it.

mod player;

use api::{
    Registration,
    commands::{CloseReport, Command, CreateSignUpLink, RevokeSignUpLinks, SetRegistration},
    views::{PlayersPage, ReportView},
};
use icondata_lu as lu;
use leptos::prelude::*;
use terms::Keyword;

use crate::{
    components::{
        Date, Empty, PageHead, Panel, count, each_fixed,
        forms::{Button, CommandButton, Form, NumberField, Options, Submit, confirm, show_link},
        overlays, part, when,
    },
    live::{Session, session},
};

const LISTED: usize = 50;

#[component]
pub fn Players(page: Memo<PlayersPage>) -> impl IntoView {
    let sought = RwSignal::new(String::new());
    let found = move || {
        let (page, sought) = (page.read(), sought.get());
        let is_match = |name: &String| name.to_lowercase().contains(&sought);
        let found = page
            .players
            .iter()
            .filter(|it| is_match(&it.name) || it.characters.iter().any(|it| is_match(&it.name)));
        found.take(LISTED).cloned().collect::<Vec<_>>()
    };
    view! {
        <PageHead title="Players" lede="Who may register, what has been reported, and what to do about it." />
        <div class="columns">
            <div class="column wide">
                <Panel title="Accounts that can play">
                    <input
                        type="search"
                        aria-label="Find a player"
                        placeholder=format!("Find by name. The newest {LISTED} are listed.")
                        on:input=move |event| sought.set(event_target_value(&event).trim().to_lowercase())
                    />
                    <Empty when_true=move || found().is_empty() words="Nobody has that name." />
                    <ul class="rows">{each_fixed(found, player::row)}</ul>
                </Panel>
            </div>
            <div class="column">
                <Registering page />
                <Panel title="Reports">
                    <Empty when_true=move || page.read().reports.is_empty() words="No report is open." />
                    <ul class="rows">{each_fixed(part!(page.reports), report)}</ul>
                </Panel>
            </div>
        </div>
    }
    .into_any()
}

#[component]
fn Registering(page: Memo<PlayersPage>) -> impl IntoView {
    let (session, overlays) = (session(), overlays());
    let options = Signal::derive(move || {
        let chosen = session.shown.read().realm.as_ref().map(|realm| realm.registration);
        let option = |&registration: &Registration| {
            let command = session.is_admin().then(|| SetRegistration { registration }.into());
            (registration.label().to_owned(), chosen == Some(registration), command)
        };
        Registration::ALL.iter().map(option).collect::<Vec<_>>()
    });
    let revoke = move || {
        let (consequence, words) =
            ("Nobody can register with them any more.", ("Revoke", "The links are revoked."));
        confirm(
            overlays,
            "Revoke every sign-up link?".to_owned(),
            consequence,
            words,
            RevokeSignUpLinks {}.into(),
        );
    };
    let open = move || count(page.read().sign_up_links, "sign-up link is", "sign-up links are");
    view! {
        <Panel title="Registration">
            <Options label="New accounts" options />
            <p class="hint">{open}" open. Unless registration is closed, a link to a group also lets people register."</p>
            <div class="toolbar">
                <Button label="New sign-up link" glyph=lu::LuLink look="small" press=move || overlays.open("New sign-up link", move || link_form(session)) />
                {when(move || { page.read().sign_up_links > 0 }, move || view! { <Button label="Revoke all" look="small danger" press=revoke /> })}
            </div>
        </Panel>
    }
    .into_any()
}

fn link_form(session: Session) -> AnyView {
    let submit = Submit::new(move |entries, overlays| async move {
        let command = CreateSignUpLink { uses: Some(entries.number("uses")?) }.into();
        let words = ["The sign-up link", "It lasts a week, and is shown only now."];
        show_link((session, overlays), command, "/register?invitation=", words).await
    });
    view! {
        <Form submit button="Create link">
            <NumberField name="uses" label="How many may use it" value=1_u32 />
        </Form>
    }
    .into_any()
}

fn report(ReportView { id, at, reporter, reported, reason }: ReportView) -> AnyView {
    let command = move || (Command::from(CloseReport { report: id }), "The report is closed.");
    view! {
        <li>
            <div>
                <p><b><bdi>{reported.clone()}</bdi></b>": "<bdi>{reason}</bdi></p>
                <p class="meta"><span>"From "<bdi>{reporter}</bdi></span> <Date at /></p>
            </div>
            <CommandButton label="Close" glyph=lu::LuCheck look="small" about=Some(reported) command />
        </li>
    }
    .into_any()
}
