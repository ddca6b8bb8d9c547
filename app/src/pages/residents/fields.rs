//! The fields that creating and editing a resident have in common.

use api::{
    Refusal,
    views::{RecipeName, ZoneName},
};
use leptos::prelude::*;
use terms::{WakingHours, ZoneId};

use crate::components::{
    forms::{CheckGroup, Choice, Entries, SelectField, or_blank},
    hour,
};

pub fn zone_choices(zones: &[ZoneName]) -> Vec<Choice> {
    zones.iter().map(|zone| (zone.id.to_string(), zone.name.clone())).collect()
}

pub fn recipe_choices(recipes: &[RecipeName]) -> Vec<Choice> {
    recipes.iter().map(|recipe| (recipe.id.to_string(), recipe.name.clone())).collect()
}

/// With no `hours`, they may be left for the realm to choose.
#[component]
pub fn RoutineFields(
    zones: Vec<ZoneName>,
    hours: Option<WakingHours>,
    preferred: Vec<ZoneName>,
) -> impl IntoView {
    let clock: Vec<Choice> = (0..24).map(|number| (number.to_string(), hour(number))).collect();
    let clock = Signal::stored(if hours.is_some() { clock } else { or_blank("Any", clock) });
    let (from, until) =
        hours.map(|hours| (hours.from.to_string(), hours.until.to_string())).unwrap_or_default();
    let checked = preferred.iter().map(|zone| zone.id.to_string()).collect();
    view! {
        <div class="field-row">
            <SelectField
                name="waking_hours"
                label="Wakes at"
                options=clock
                value=from
                public=true
            />
            <SelectField
                name="sleeps_at"
                label="Sleeps at"
                options=clock
                value=until
                public=true
                hint="The same hour means never."
            />
        </div>
        <CheckGroup
            name="preferred_zones"
            label="Preferred zones"
            options=zone_choices(&zones)
            checked
            public=true
        />
    }
    .into_any()
}

pub fn read_routine(entries: &Entries) -> Result<(Option<WakingHours>, Vec<ZoneId>), Refusal> {
    let hours = match (entries.chosen("waking_hours"), entries.chosen("sleeps_at")) {
        (Some(from), Some(until)) => Some(WakingHours { from, until }),
        (None, None) => None,
        (from, _) => {
            let blank = if from.is_none() { "waking_hours" } else { "sleeps_at" };
            return Err(Refusal::invalid(blank, "Choose both hours, or neither."));
        }
    };
    Ok((hours, entries.all("preferred_zones").filter_map(|zone| zone.parse().ok()).collect()))
}
