//! The personalities that residents are made from.

mod edit;

use api::{commands::ApplyRecipe, views::PublicRecipe};
use edit::{EditRecipe, NewRecipe};
use icondata_lu as lu;
use leptos::prelude::*;

use crate::{
    components::{
        Crests, Empty, PageHead, PersonalityView, count, each,
        forms::{Button, confirm},
        overlays, part, redraw, residents_where, when,
    },
    live::session,
};

#[component]
pub fn Recipes(recipes: Memo<Vec<PublicRecipe>>) -> impl IntoView {
    let overlays = overlays();
    let create = session().is_admin().then(|| {
        let press = move || overlays.open("New recipe", || view! { <NewRecipe /> });
        view! { <Button label="New recipe" glyph=lu::LuPlus look="primary" press /> }.into_any()
    });
    let card = |recipe| view! { <RecipeCard recipe /> };
    view! {
        <PageHead
            title="Recipes"
            lede="A recipe is a personality: what a resident wants, and what they will not do."
            actions=create
        />
        <Empty when_true=move || recipes.read().is_empty() words="There are no recipes yet." />
        <ul class="cards recipes">
            {each(move || recipes.get(), |recipe| recipe.id.0.into(), card)}
        </ul>
    }
    .into_any()
}

#[component]
fn RecipeCard(recipe: Memo<PublicRecipe>) -> impl IntoView {
    let (session, overlays) = (session(), overlays());
    let (id, is_admin) = (recipe.read_untracked().id, session.is_admin());
    let edit = move || {
        let opened = recipe.get_untracked().latest;
        overlays.open(format!("Edit {}", opened.name), move || {
            view! { <EditRecipe id opened=opened.clone() /> }
        });
    };
    let apply = move || {
        let PublicRecipe { outdated, latest, .. } = recipe.get_untracked();
        let who = count(outdated, "resident", "residents");
        confirm(
            overlays,
            format!("Update {who} to version {}?", latest.version),
            "They take on the new personality at once, and cannot go back to the version they have.",
            ("Update residents", "They now have the latest version."),
            ApplyRecipe { recipe: id }.into(),
        );
    };
    let outdated = move || {
        view! {
            <p class="narrowed">
                {move || format!("{} on an earlier version", recipe.read().outdated)}
                {is_admin
                    .then(|| {
                        view! { <Button label="Update residents" look="small" press=apply /> }
                    })}
            </p>
        }
    };
    let holders = session.href_if_shown(&residents_where(|query| query.recipe = Some(id)));
    view! {
        <li class="card recipe">
            <div class="card-head">
                <h2>{part!(recipe.latest.name)}</h2>
                <span class="hint">
                    {move || format!("Version {}", recipe.read().latest.version)}
                </span>
            </div>
            {redraw(part!(recipe.latest), |personality| view! { <PersonalityView personality /> })}
            {when(move || { recipe.read().outdated > 0 }, outdated)}
            <div class="card-foot">
                {redraw(part!(recipe.examples), |cast| view! { <Crests cast most=4 /> })}
                <a href=holders>
                    {move || count(recipe.read().residents, "resident", "residents")}
                </a>
                {is_admin
                    .then(|| {
                        view! { <Button label="Edit" glyph=lu::LuPencil look="small" press=edit /> }
                    })}
            </div>
        </li>
    }
    .into_any()
}
