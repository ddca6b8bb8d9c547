//! Signing in, registering, resetting a password, and creating the first admin.

use api::{Registration, Secret, Topic, limits::PASSWORD_CHARACTERS};
use icondata_lu as lu;
use leptos::prelude::*;

use crate::{
    boot::Edition,
    components::{
        Icon,
        forms::{Form, Submit, TextField},
    },
    live::{Session, session},
    route::{OVERVIEW, PLAY, encode},
    writes,
};

pub const PASSWORD_HINT: &str = "At least 8 characters.";
const _: () = assert!(*PASSWORD_CHARACTERS.start() == 8);

#[component]
pub fn SignIn(next: Topic) -> impl IntoView {
    let session = session();
    let is_invited = matches!(next, Topic::Play { invitation: Some(_) });
    let newcomers = match registration(session) {
        Registration::Invitation if !is_invited => {
            let words = match session.edition {
                Edition::Dashboard => {
                    "No account yet? Players need an invitation, and the server prints a link for the first admin when it starts."
                }
                _ => "No account yet? Ask a player or the owner for an invitation.",
            };
            Some(view! { <p class="hint">{words}</p> }.into_any())
        }
        Registration::Closed => None,
        _ => Some(onward(
            session,
            "/register",
            if next == OVERVIEW { &PLAY } else { &next },
            "Create an account",
        )),
    };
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
            {newcomers}
            <a href=session.url("/visitor/") rel="external">
                "Look around as a visitor"
            </a>
        </Threshold>
    }
    .into_any()
}

#[component]
pub fn Register(invitation: Option<Secret>, next: Topic) -> impl IntoView {
    let session = session();
    let sign_in = onward(session, "/sign-in", &next, "Sign in to an existing account");
    let refusal = match registration(session) {
        Registration::Closed => Some("This realm is not taking new players just now."),
        Registration::Invitation if invitation.is_none() => {
            Some("This realm is by invitation. Ask a player or the owner for a link.")
        }
        _ => None,
    };
    let submit = Submit::new(move |entries, _| {
        let (invitation, next) = (invitation.clone(), next.href());
        async move {
            writes::register(
                invitation,
                entries.text("name"),
                entries.repeated_secret("password")?,
            )
            .await?;
            session.reload_at(&next);
            Ok(())
        }
    });
    let form = refusal.is_none().then(|| {
        view! {
            <Form id="register" submit button="Create account">
                <TextField name="name" label="Name" autocomplete="username" hint="For signing in. Other players see your character's." />
                <NewPassword name="password" label="Password" />
            </Form>
        }
    });
    view! {
        <Threshold title="Join the realm" lede=refusal.unwrap_or("Make an account, then a character, and you are in.")>
            {form}
            {sign_in}
        </Threshold>
    }
    .into_any()
}

#[component]
pub fn Reset(link: Secret) -> impl IntoView {
    let session = session();
    let submit = Submit::new(move |entries, _| {
        let link = link.clone();
        async move {
            writes::use_reset_link(link, entries.repeated_secret("password")?).await?;
            session.reload_at(&PLAY.href());
            Ok(())
        }
    });
    view! {
        <Threshold title="New password" lede="This link works once, and signs you out everywhere else.">
            <Form id="reset" submit button="Set password">
                <NewPassword name="password" label="Password" />
            </Form>
        </Threshold>
    }
    .into_any()
}

fn registration(session: Session) -> Registration {
    session
        .shown
        .read_untracked()
        .realm
        .as_ref()
        .map(|realm| realm.registration)
        .unwrap_or_default()
}

/// A link to another entrance that leads to the same page.
fn onward(session: Session, path: &str, next: &Topic, label: &'static str) -> AnyView {
    let href = session.url(&format!("{path}?next={}", encode(&next.href())));
    view! { <a href=href rel="external">{label}</a> }.into_any()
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
