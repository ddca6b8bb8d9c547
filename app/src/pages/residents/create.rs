//! The form for a new resident. Only the name is needed.

use api::{Refusal, commands::CreateResident, views::ResidentChoices};
use leptos::prelude::*;
use terms::{Ancestry, Class, Keyword, LEVEL_CAP, ResidentId, Tier, WorldKind};

use super::fields::{RoutineFields, read_routine, recipe_choices, zone_choices};
use crate::{
    components::{
        forms::{
            CheckGroup, Entries, Form, SelectField, Submit, TextArea, TextField, choices, or_blank,
        },
        profile,
    },
    live::session,
    writes,
};

#[component]
pub fn NewResident(from: ResidentChoices) -> impl IntoView {
    let session = session();
    let submit = Submit::new(move |entries, overlays| async move {
        let outcome = writes::send(read(&entries)?.into()).await?;
        overlays.close();
        overlays.tell("The resident has been created.");
        if let Some(id) = outcome.id {
            session.go(&profile(ResidentId(id as u32)), false);
        }
        Ok(())
    });
    let any = |choices| or_blank("Any", choices);
    let levels = (1..=LEVEL_CAP).map(|level| (level.to_string(), level.to_string())).collect();
    let (zones, recipes) = (zone_choices(&from.zones), recipe_choices(&from.recipes));
    let at_once = vec![("now".to_owned(), "Enter the world at once".to_owned())];
    view! {
        <Form submit button="Create resident">
            <TextField
                name="name"
                label="Name"
                public=true
                hint="Whatever else you leave open is chosen for them."
            />
            <div class="field-row">
                <SelectField
                    name="faction"
                    label="Faction"
                    options=any(choices(&WorldKind::BuiltIn.factions()))
                    public=true
                />
                <SelectField
                    name="ancestry"
                    label="Ancestry"
                    options=any(choices(Ancestry::ALL))
                    public=true
                />
                <SelectField
                    name="class"
                    label="Class"
                    options=any(choices(Class::ALL))
                    public=true
                />
                <SelectField name="level" label="Level" options=any(levels) public=true />
                <SelectField name="zone" label="Zone" options=any(zones) public=true />
                <SelectField name="recipe" label="Recipe" options=any(recipes) public=true />
                <SelectField name="tier" label="Tier" options=any(choices(Tier::ALL)) public=true />
            </div>
            <TextArea name="goal" label="Goal" public=true />
            <RoutineFields zones=from.zones hours=None preferred=Vec::new() />
            <CheckGroup
                name="spawn"
                label="Arrival"
                options=at_once
                checked=vec!["now".to_owned()]
            />
        </Form>
    }
    .into_any()
}

fn read(entries: &Entries) -> Result<CreateResident, Refusal> {
    let (waking_hours, preferred_zones) = read_routine(entries)?;
    Ok(CreateResident {
        name: entries.text("name"),
        ancestry: entries.keyword("ancestry"),
        class: entries.keyword("class"),
        faction: entries.keyword("faction"),
        level: entries.chosen("level"),
        zone: entries.chosen("zone"),
        tier: entries.keyword("tier"),
        goal: entries.filled("goal"),
        recipe: entries.chosen("recipe"),
        waking_hours,
        preferred_zones: Some(preferred_zones).filter(|zones| !zones.is_empty()),
        spawn: Some(entries.filled("spawn").is_some()),
    })
}
