//! The signed-in person's own password, sign-ins, API tokens and data.

use api::{
    Refusal,
    commands::{ChangePassword, DeleteOwnAccount},
    views::TokenView,
};
use icondata_lu as lu;
use leptos::{prelude::*, task::spawn_local};
use terms::Keyword;

use super::{entrance::NewPassword, settings::Tokens};
use crate::{
    components::{
        Icon, Panel,
        forms::{Button, Form, Submit, TextField},
        overlays,
    },
    live::{Follower, session},
    writes,
};

#[component]
pub fn Account(tokens: Memo<Vec<TokenView>>) -> impl IntoView {
    let (session, overlays) = (session(), overlays());
    let viewer = session.shown.read_untracked().viewer.clone();
    let who =
        viewer.map(|viewer| format!("Signed in as {} · {}", viewer.name, viewer.role.label()));
    let sign_out = move || {
        spawn_local(async move {
            match Follower::ending(writes::sign_out()).await {
                Ok(()) => session.reload_at("/sign-in"),
                Err(refused) => overlays.warn(&Refusal::from(refused).message),
            }
        });
    };
    let submit = Submit::new(move |entries, _| async move {
        let change = ChangePassword {
            current_password: entries.secret("current_password"),
            new_password: entries.repeated_secret("new_password")?,
        };
        Follower::ending(writes::send(change.into())).await?;
        session.reload_at("/sign-in");
        Ok(())
    });
    view! {
        <div class="page-head">
            <div>
                <h1>"Your account"</h1>
                <p class="lede">{who}</p>
            </div>
            <Button label="Sign out" glyph=lu::LuLogOut press=sign_out />
        </div>
        <div class="columns">
            <div class="column wide">
                <Tokens tokens accounts=None />
            </div>
            <div class="column">
                <Panel title="Password">
                    <Form id="password" submit button="Change password">
                        <TextField
                            name="current_password"
                            label="Current password"
                            kind="password"
                            autocomplete="current-password"
                        />
                        <NewPassword name="new_password" label="New password" />
                        <p class="hint">"Changing it signs you out everywhere, here included."</p>
                    </Form>
                </Panel>
                <Panel title="Your data">
                    <p class="hint">"Your characters and their belongings, your settings, runs and whispers, and what residents remember of you."</p>
                    <div class="toolbar">
                        <a class="button" href=session.url("/api/v1/export") download="emberwake-export.json">
                            <Icon glyph=lu::LuDownload />
                            "Export it"
                        </a>
                        <Button label="Delete my account" look="danger" press=move || overlays.open("Delete your account?", deletion) />
                    </div>
                </Panel>
            </div>
        </div>
    }
    .into_any()
}

fn deletion() -> AnyView {
    let session = session();
    let submit = Submit::new(move |entries, _| async move {
        Follower::ending(writes::send(
            DeleteOwnAccount { password: entries.secret("password") }.into(),
        ))
        .await?;
        session.reload_at("/sign-in");
        Ok(())
    });
    view! {
        <Form submit button="Delete it" danger=true>
            <p class="prose">"Your characters, their belongings and your whispers are deleted, and residents forget you. It cannot be undone."</p>
            <TextField name="password" label="Your password" kind="password" autocomplete="current-password" />
        </Form>
    }
    .into_any()
}
