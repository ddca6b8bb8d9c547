//! The realm's name, what visitors see, and who may sign in.

mod accounts;
mod tokens;

use accounts::Accounts;
use api::{
    Section,
    commands::{Command, SetRealmProfile, SetVisitorEdition},
    views::{RealmProfile, Settings},
};
use leptos::prelude::*;
use terms::Keyword;
pub use tokens::Tokens;

use crate::{
    components::{
        PageHead, Panel,
        forms::{CheckGroup, CopyField, Form, Submit, Switch, TextArea, TextField, choices},
        optional, part,
    },
    live::session,
    pages::{game, minds::Provider},
};

const AS_IT_IS: SetVisitorEdition =
    SetVisitorEdition { enabled: None, indexing: None, hidden_sections: None };

#[component]
pub fn RealmSettings(settings: Memo<Settings>) -> impl IntoView {
    let accounts = Memo::new(move |_| settings.read().accounts.clone());
    let tokens = Memo::new(move |_| settings.read().tokens.clone());
    view! {
        <PageHead
            title="Settings"
            lede="What the realm is called, what visitors see, which model it uses, and who may sign in."
        />
        <div class="columns">
            <div class="column">
                <Description profile=settings.get_untracked().profile />
                <Provider provider=Memo::new(move |_| (*settings.read().model_provider).clone()) />
                <Accounts accounts />
            </div>
            <div class="column">
                {optional(part!(settings.game), game::connection)}
                <Visitors settings />
                <Tokens tokens accounts=Some(accounts) />
            </div>
        </div>
    }
    .into_any()
}

#[component]
fn Description(profile: RealmProfile) -> impl IntoView {
    let submit = Submit::command("Saved.", |entries| {
        Ok(SetRealmProfile {
            name: Some(entries.text("name")),
            description: Some(entries.text("description")),
            community_link: Some(entries.text("community_link")),
        })
    });
    let RealmProfile { name, description, community_link } = profile;
    view! {
        <Panel title="The realm">
            <Form id="realm" submit button="Save">
                <TextField name="name" label="Name" value=name public=true />
                <TextArea
                    name="description"
                    label="Description"
                    value=description
                    public=true
                    hint="Shown on the overview and in link previews."
                />
                <TextField
                    name="community_link"
                    label="Community link"
                    kind="url"
                    value=community_link.unwrap_or_default()
                    public=true
                    hint="Your chat or forum. Leave it blank for none."
                />
            </Form>
        </Panel>
    }
    .into_any()
}

#[component]
fn Visitors(settings: Memo<Settings>) -> impl IntoView {
    let enable: fn(bool) -> Command =
        |on| SetVisitorEdition { enabled: Some(on), ..AS_IT_IS }.into();
    let index: fn(bool) -> Command =
        |on| SetVisitorEdition { indexing: Some(on), ..AS_IT_IS }.into();
    let all_but = |some: &[Section]| -> Vec<Section> {
        Section::ALL.iter().copied().filter(|section| !some.contains(section)).collect()
    };
    let submit = Submit::command("Saved. Open pages have changed already.", move |entries| {
        let hidden = all_but(&entries.keywords("hidden_sections"));
        Ok(SetVisitorEdition { hidden_sections: Some(hidden), ..AS_IT_IS })
    });
    let shown = all_but(&settings.read_untracked().visitor_edition.hidden_sections);
    let checked = shown.into_iter().map(|section| section.key().to_owned()).collect();
    let link = session().visitor_url().map(|value| {
        let hint = if value.starts_with("http://127.") || value.starts_with("http://[::1]") {
            "It opens only on the server's own machine. Publish it through a proxy or tunnel, and give that address as --visitor-url."
        } else {
            "It can only be read from, and shows nothing private."
        };
        view! {
            <div class="field">
                <p class="field-head">"The link to post"</p>
                <CopyField label="The link to post" value />
                <p class="hint">{hint}</p>
            </div>
        }
    });
    view! {
        <Panel title="Visitor edition">
            {link}
            <Switch
                label="Open to visitors"
                hint="Turning this off closes the pages that visitors have open."
                on=part!(settings.visitor_edition.enabled)
                set=Some(enable)
            />
            <Switch
                label="Listed by search engines"
                hint="While this is off, every page asks not to be indexed."
                on=part!(settings.visitor_edition.indexing)
                set=Some(index)
            /> <Form id="visitors" submit button="Save sections">
                <CheckGroup
                    name="hidden_sections"
                    label="Sections that visitors see"
                    options=choices(Section::ALL)
                    checked
                />
            </Form>
        </Panel>
    }
    .into_any()
}
