//! Who may sign in, and as what.

use api::{
    AccountId, Role,
    commands::{CreateAccount, DeleteAccount, ResetPassword, SetAccountDisabled, SetAccountRole},
    views::AccountView,
};
use icondata_lu as lu;
use leptos::{prelude::*, task::spawn_local};
use terms::Keyword;

use crate::{
    components::{
        Badge, Date, Panel, badge, each,
        forms::{Button, Form, SelectField, Submit, TextField, choices, confirm, give},
        overlays, part, redraw, when,
    },
    pages::entrance::NewPassword,
};

const ROLES_HINT: &str =
    "An admin changes anything. A game master also reads the staff panels; a player does not.";

#[component]
pub fn Accounts(accounts: Memo<Vec<AccountView>>) -> impl IntoView {
    let overlays = overlays();
    let press = move || overlays.open("New account", creation_form);
    let add = view! { <Button label="New account" glyph=lu::LuPlus look="small" press /> };
    let row = |account| view! { <AccountRow account /> };
    view! {
        <Panel title="Accounts" actions=Some(add.into_any())>
            <ul class="rows">{each(move || accounts.get(), |account| account.id.0.into(), row)}</ul>
        </Panel>
    }
    .into_any()
}

#[component]
fn AccountRow(account: Memo<AccountView>) -> impl IntoView {
    let overlays = overlays();
    let AccountView { id, name, created_at, .. } = account.get_untracked();
    let titled = move |before: &str, after: &str| {
        format!("{before} {}{after}", account.read_untracked().name)
    };
    let change_role = move || {
        let role = account.read_untracked().role;
        overlays.open(titled("Role of", ""), move || role_form(id, role));
    };
    let reset = move || overlays.open(titled("New password for", ""), move || password_form(id));
    let toggle = move || {
        let disabled = !account.read_untracked().disabled;
        let command = SetAccountDisabled { account: id, disabled }.into();
        if disabled {
            let consequence = "Their sign-ins end at once, and their API tokens stop working until you enable the account again.";
            let words = ("Disable", "The account is disabled.");
            return confirm(overlays, titled("Disable", "?"), consequence, words, command);
        }
        spawn_local(async move {
            match give(command).await {
                Ok(_) => overlays.tell("The account is enabled."),
                Err(refusal) => overlays.warn(&refusal.message),
            }
        });
    };
    let delete = move || {
        let consequence =
            "The account and its tokens are gone for good. The audit log keeps its name.";
        let (words, command) =
            (("Delete", "The account is deleted."), DeleteAccount { account: id });
        confirm(overlays, titled("Delete", "?"), consequence, words, command.into());
    };
    let toggle_label = move || if account.read().disabled { "Enable" } else { "Disable" };
    view! {
        <li class="stacked">
            <div>
                <p class="now">
                    <b>{name.clone()}</b>
                    {redraw(part!(account.role), badge)}
                    {when(
                        part!(account.disabled),
                        || view! { <Badge tint="failed" label="Disabled" /> },
                    )}
                </p>
                <p class="meta">
                    <span>"Created "<Date at=created_at /></span>
                </p>
            </div>
            <div class="toolbar">
                <Button label="Change role" look="small" about=name.clone() press=change_role />
                <Button label="Reset password" look="small" about=name.clone() press=reset />
                <Button label=toggle_label look="small" about=name.clone() press=toggle />
                <Button label="Delete" look="small danger" about=name.clone() press=delete />
            </div>
        </li>
    }
    .into_any()
}

fn creation_form() -> AnyView {
    let submit = Submit::command("The account has been created.", |entries| {
        Ok(CreateAccount {
            name: entries.text("name"),
            role: entries.keyword("role").unwrap_or(Role::Player),
            password: entries.repeated_secret("password")?,
        })
    });
    view! {
        <Form submit button="Create account">
            <TextField name="name" label="Name" />
            <SelectField name="role" label="Role" options=choices(Role::ALL) hint=ROLES_HINT />
            <NewPassword name="password" label="Password" />
        </Form>
    }
    .into_any()
}

fn role_form(account: AccountId, role: Role) -> AnyView {
    let submit = Submit::command("The role has been changed.", move |entries| {
        Ok(SetAccountRole { account, role: entries.keyword("role").unwrap_or(role) })
    });
    view! {
        <Form submit button="Change role">
            <SelectField
                name="role"
                label="Role"
                options=choices(Role::ALL)
                value=role.key()
                hint=ROLES_HINT
            />
        </Form>
    }
    .into_any()
}

fn password_form(account: AccountId) -> AnyView {
    let submit = Submit::command("The password has been reset.", move |entries| {
        Ok(ResetPassword { account, password: entries.repeated_secret("password")? })
    });
    view! {
        <Form submit button="Reset password">
            <NewPassword name="password" label="New password" />
            <p class="hint">"This ends all of the account’s sign-ins."</p>
        </Form>
    }
    .into_any()
}
