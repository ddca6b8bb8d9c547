//! Signing in, and creating the first admin.

use api::{Secret, Topic, limits::PASSWORD_CHARACTERS};
use icondata_lu as lu;
use leptos::prelude::*;

use crate::{
    components::{
        Icon,
        forms::{Form, Submit, TextField},
    },
    live::session,
    writes,
};

pub const PASSWORD_HINT: &str = "At least 8 characters.";
const _: () = assert!(*PASSWORD_CHARACTERS.start() == 8);

#[component]
pub fn SignIn(next: Topic) -> impl IntoView {
    let session = session();
    let submit = Submit::new(move |entries, _| {
        let next = next.href();
        async move {
            writes::sign_in(entries.text("name"), entries.secret("password")).await?;
            session.reload_at(&next);
            Ok(())
        }
    });
    view! {
        <Threshold title="Sign in" lede="The realm has carried on without you.">
            <Form id="sign-in" submit button="Sign in">
                <TextField name="name" label="Name" autocomplete="username" />
                <TextField
                    name="password"
                    label="Password"
                    kind="password"
                    autocomplete="current-password"
                />
            </Form>
            <p class="hint">
                "No account yet? The server prints a link for the first admin when it starts."
            </p>
            <a href=session.url("/visitor/") rel="external">
                "Look around as a visitor"
            </a>
        </Threshold>
    }
    .into_any()
}

#[component]
pub fn Setup(link: String) -> impl IntoView {
    let session = session();
    let submit = Submit::new(move |entries, _| {
        let link = Secret::new(link.clone());
        async move {
            let password = entries.repeated_secret("password")?;
            writes::create_first_admin(link, entries.text("name"), password).await?;
            session.reload_at("/");
            Ok(())
        }
    });
    view! {
        <Threshold
            title="Your realm is awake"
            lede="Create the first admin account to steer it. This link works once."
        >
            <Form id="setup" submit button="Create the admin account">
                <TextField name="name" label="Name" autocomplete="username" />
                <NewPassword name="password" label="Password" />
            </Form>
            <a href=session.url("/sign-in") rel="external">
                "Sign in to an existing account"
            </a>
        </Threshold>
    }
    .into_any()
}

/// Read it with `Entries::repeated_secret`.
#[component]
pub fn NewPassword(name: &'static str, label: &'static str) -> impl IntoView {
    view! {
        <TextField name label kind="password" autocomplete="new-password" hint=PASSWORD_HINT />
        <TextField
            name="repeat"
            label="Type it again"
            kind="password"
            autocomplete="new-password"
        />
    }
    .into_any()
}

#[component]
fn Threshold(title: &'static str, lede: &'static str, children: Children) -> impl IntoView {
    view! {
        <div class="threshold">
            <Icon glyph=lu::LuFlame />
            <h1>{title}</h1>
            <p class="lede">{lede}</p>
            {children()}
            <noscript inner_html="This form needs JavaScript."></noscript>
        </div>
    }
    .into_any()
}
