//! The forms that create and edit a recipe.
//!
//! An edit names the version that it began from. If someone else saved first, the text stays as
//! typed, their version is shown beneath it, and only then does saving again replace theirs.

use api::{
    Code, Refusal,
    commands::{CreateRecipe, UpdateRecipe},
    views::{Page, Personality},
};
use leptos::prelude::*;
use terms::{Activity, Keyword, RecipeId, Traits};

use crate::{
    components::{
        PersonalityView,
        forms::{
            CheckGroup, Entries, Form, RangeField, Submit, TextArea, TextField, choices, give,
        },
        redraw,
    },
    live::{Follower, Session, session},
};

#[component]
pub fn NewRecipe() -> impl IntoView {
    let blank = Personality {
        version: 0,
        name: String::new(),
        description: String::new(),
        tags: Vec::new(),
        traits: Traits { sociability: 50, aggression: 50, curiosity: 50, economy: 50 },
        activities: Activity::ALL.to_vec(),
    };
    let submit = Submit::command("The recipe has been created.", |entries| Ok(read(entries)));
    view! {
        <Form submit button="Create recipe">
            <Fields start=blank />
        </Form>
    }
    .into_any()
}

#[component]
pub fn EditRecipe(id: RecipeId, opened: Personality) -> impl IntoView {
    let session = session();
    let theirs = RwSignal::new(None::<Personality>);
    let first_version = opened.version;
    let submit = Submit::new(move |entries, overlays| async move {
        let seen = theirs.try_get_untracked().flatten();
        let expected_version = seen.map_or(first_version, |seen| seen.version);
        match give(update(id, expected_version, read(&entries)).into()).await {
            Ok(_) => {
                overlays.close();
                overlays
                    .tell("Saved as a new version. Residents keep theirs until you update them.");
                Ok(())
            }
            Err(refusal) if refusal.code == Code::Conflict => {
                Follower::refresh().await;
                theirs.try_set(latest(session, id));
                let message = "Someone else saved this recipe first. Your text is kept: save again to replace their version.";
                Err(Refusal::new(Code::Conflict, message))
            }
            Err(refusal) => Err(refusal),
        }
    });
    let show = |theirs: Option<Personality>| {
        let element = NodeRef::<leptos::html::Section>::new();
        element.on_load(|section| request_animation_frame(move || section.scroll_into_view()));
        theirs.map(|personality| {
            view! {
                <section class="theirs" aria-label="Their version" node_ref=element>
                    <h3>
                        {format!("Their version {}: {}", personality.version, personality.name)}
                    </h3>
                    <PersonalityView personality />
                </section>
            }
        })
    };
    view! {
        <Form submit button="Save">
            <Fields start=opened />
            {redraw(move || theirs.get(), show)}
        </Form>
    }
    .into_any()
}

#[component]
fn Fields(start: Personality) -> impl IntoView {
    let Personality { name, description, tags, traits, activities, .. } = start;
    let checked = activities.iter().map(|activity| activity.key().to_owned()).collect();
    let slider = |name: &'static str, label: &'static str, value: u8| {
        view! { <RangeField name label min=0 max=100 value public=true /> }
    };
    view! {
        <TextField name="name" label="Name" value=name public=true />
        <TextArea name="description" label="Description" value=description public=true />
        <TextField
            name="tags"
            label="Tags"
            value=tags.join(", ")
            public=true
            hint="Separate them with commas."
        />
        <div class="field-row">
            {slider("sociability", "Sociability", traits.sociability)}
            {slider("aggression", "Aggression", traits.aggression)}
            {slider("curiosity", "Curiosity", traits.curiosity)}
            {slider("economy", "Economy", traits.economy)}
        </div>
        <CheckGroup
            name="activities"
            label="Allowed activities"
            options=choices(Activity::ALL)
            checked
            public=true
        />
    }
    .into_any()
}

fn latest(session: Session, id: RecipeId) -> Option<Personality> {
    let shown = session.shown.read_untracked();
    let Some(Page::Recipes(recipes)) = &shown.page else { return None };
    recipes.iter().find(|recipe| recipe.id == id).map(|recipe| recipe.latest.clone())
}

fn read(entries: &Entries) -> CreateRecipe {
    let tags = entries.text("tags");
    let tags = tags.split(',').map(str::trim).filter(|tag| !tag.is_empty());
    CreateRecipe {
        name: entries.text("name"),
        description: Some(entries.text("description")),
        tags: Some(tags.map(str::to_owned).collect()),
        sociability: entries.chosen("sociability"),
        aggression: entries.chosen("aggression"),
        curiosity: entries.chosen("curiosity"),
        economy: entries.chosen("economy"),
        activities: Some(entries.keywords("activities")),
    }
}

fn update(recipe: RecipeId, expected_version: u32, typed: CreateRecipe) -> UpdateRecipe {
    UpdateRecipe {
        recipe,
        expected_version,
        name: Some(typed.name),
        description: typed.description,
        tags: typed.tags,
        sociability: typed.sociability,
        aggression: typed.aggression,
        curiosity: typed.curiosity,
        economy: typed.economy,
        activities: typed.activities,
    }
}
