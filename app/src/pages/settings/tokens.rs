//! Sign-ins and API tokens. A new token is shown once, and is then nowhere on the page.

use api::{
    Secret, TokenKind,
    commands::{CreateToken, RevokeToken},
    views::{AccountView, TokenView},
};
use icondata_lu as lu;
use leptos::prelude::*;
use terms::Keyword;

use crate::{
    components::{
        Badge, Date, Empty, Folded, Overlays, Panel, badge, each_fixed,
        forms::{Button, Choice, Form, SelectField, ShownOnce, Submit, TextField, confirm, give},
        overlays,
    },
    live::session,
};

/// With `accounts`, these are everyone's tokens, and a new one can be made for any of them.
#[component]
pub fn Tokens(
    tokens: Memo<Vec<TokenView>>,
    accounts: Option<Memo<Vec<AccountView>>>,
) -> impl IntoView {
    let overlays = overlays();
    let press = move || {
        let owners = accounts.map(|accounts| {
            let accounts = accounts.get_untracked().into_iter();
            accounts.map(|account| (account.id.to_string(), account.name)).collect::<Vec<_>>()
        });
        overlays.open("New API token", move || creation_form(owners.clone()));
    };
    let add = view! { <Button label="New token" glyph=lu::LuPlus look="small" press /> };
    view! {
        <Panel title="Sign-ins and tokens" actions=Some(add.into_any())>
            <Empty
                when_true=move || tokens.read().is_empty()
                words="There are none. A token lets a script use the API."
            />
            <Folded id="tokens" length=move || tokens.read().len()>
                <ul class="rows">
                    {each_fixed(move || tokens.get(), move |token| row(token, overlays))}
                </ul>
            </Folded>
        </Panel>
    }
    .into_any()
}

fn row(token: TokenView, overlays: Overlays) -> AnyView {
    let TokenView { id, account_name, kind, label, created_at, expires_at, current, .. } = token;
    let title = if label.is_empty() { kind.label().to_owned() } else { label };
    let about = format!("{title} of {account_name}");
    let question = format!("Revoke {about}?");
    let consequence = match (current, kind) {
        (true, _) => "This is the sign-in that you are using, so you will be signed out.",
        (false, TokenKind::SignIn) => "That browser is signed out at once.",
        (false, TokenKind::Api) => "Whatever uses this token stops working at once.",
    };
    let press = move || {
        let words = ("Revoke", "It has been revoked.");
        confirm(overlays, question.clone(), consequence, words, RevokeToken { id }.into());
    };
    view! {
        <li>
            <div>
                <p class="now">
                    <b>{title}</b>
                    {(kind == TokenKind::Api).then(|| badge(kind))}
                    {current.then(|| view! { <Badge tint="confirmed" label="This browser" /> })}
                </p>
                <p class="meta">
                    <span>{account_name}</span>
                    <span>"Since "<Date at=created_at /></span>
                    {expires_at.map(|at| view! { <span>"Until "<Date at /></span> })}
                </p>
            </div>
            <Button label="Revoke" look="small danger" about press />
        </li>
    }
    .into_any()
}

fn creation_form(owners: Option<Vec<Choice>>) -> AnyView {
    let submit = Submit::new(|entries, overlays| async move {
        let create =
            CreateToken { account: entries.chosen("account"), label: entries.filled("label") };
        let token = give(create.into()).await?.token;
        overlays.open("Your new token", move || token.clone().map(reveal));
        Ok(())
    });
    let own = session().shown.read_untracked().viewer.as_ref().map(|viewer| viewer.id.to_string());
    let owner = move |options: Vec<Choice>| {
        let hint = "The token can do whatever this account can.";
        view! { <SelectField name="account" label="Account" options value=own.unwrap_or_default() hint /> }
    };
    view! {
        <Form submit button="Create token">
            <TextField
                name="label"
                label="Label"
                hint="What it is for, so that you know which to revoke."
            />
            {owners.map(owner)}
        </Form>
    }
    .into_any()
}

fn reveal(token: Secret) -> AnyView {
    let words = "Copy it now: it will not be shown again. Scripts send it as a bearer token.";
    view! { <ShownOnce words label="Token" value=token.expose().to_owned() /> }.into_any()
}
