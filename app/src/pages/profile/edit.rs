//! The form that edits a resident. It sends only what was changed.

use api::{
    Refusal,
    commands::UpdateResident,
    views::{PublicResident, ResidentChoices},
};
use leptos::prelude::*;
use terms::{Keyword, ResidentId, Tier};

use crate::{
    components::forms::{Entries, Form, SelectField, Submit, TextArea, TextField, choices},
    pages::residents::{RoutineFields, read_routine, recipe_choices},
};

pub fn unchanged(resident: ResidentId) -> UpdateResident {
    UpdateResident {
        resident,
        name: None,
        tier: None,
        goal: None,
        recipe: None,
        waking_hours: None,
        preferred_zones: None,
    }
}

#[component]
pub fn EditResident(resident: PublicResident, from: ResidentChoices) -> impl IntoView {
    let before = resident.clone();
    // A bot's name and hours are its game's.
    let is_own = resident.game.is_none();
    let submit = Submit::command("Saved.", move |entries| read(entries, &before));
    let PublicResident { name, goal, tier, recipe, waking_hours, preferred_zones, .. } = resident;
    let recipes = recipe_choices(&from.recipes);
    view! {
        <Form submit button="Save">
            {is_own.then(|| view! { <TextField name="name" label="Name" value=name public=true /> })}
            <TextArea name="goal" label="Goal" value=goal public=true />
            <div class="field-row">
                <SelectField
                    name="recipe"
                    label="Recipe"
                    options=recipes
                    value=recipe.id.to_string()
                    public=true
                />
                <SelectField
                    name="tier"
                    label="Tier"
                    options=choices(Tier::ALL)
                    value=tier.key()
                    public=true
                />
            </div>
            {is_own.then(|| view! { <RoutineFields zones=from.zones hours=Some(waking_hours) preferred=preferred_zones /> })}
        </Form>
    }
    .into_any()
}

fn read(entries: &Entries, before: &PublicResident) -> Result<UpdateResident, Refusal> {
    let update = UpdateResident {
        tier: entries.keyword("tier").filter(|tier| *tier != before.tier),
        goal: entries.changed("goal", &before.goal),
        recipe: entries.chosen("recipe").filter(|recipe| *recipe != before.recipe.id),
        ..unchanged(before.id)
    };
    if before.game.is_some() {
        return Ok(update);
    }
    let (hours, zones) = read_routine(entries)?;
    let are_same_zones = zones.len() == before.preferred_zones.len()
        && before.preferred_zones.iter().all(|zone| zones.contains(&zone.id));
    Ok(UpdateResident {
        name: entries.changed("name", &before.name),
        waking_hours: hours.filter(|hours| *hours != before.waking_hours),
        preferred_zones: (!are_same_zones).then_some(zones),
        ..update
    })
}
