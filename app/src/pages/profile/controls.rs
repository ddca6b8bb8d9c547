//! What an admin can do to a resident. The world confirms each later, and until then it is pending.

use api::{
    commands::{
        Command, DecideNow, DespawnResident, PauseResident, ResumeResident, RetireResident,
        SpawnResident,
    },
    views::{Presence, PublicResident, StaffProfile},
};
use icondata_lu as lu;
use leptos::prelude::*;
use terms::Verb;

use super::edit::{EditResident, unchanged};
use crate::{
    components::{
        forms::{Button, CommandButton, confirm},
        overlays, when,
    },
    live::session,
};

const ASKED: &str = "The world has been asked.";

#[component]
pub fn Controls(resident: Memo<PublicResident>, staff: Memo<StaffProfile>) -> impl IntoView {
    let overlays = overlays();
    let id = resident.read_untracked().id;
    let presence = move || resident.read().presence;
    let is_bot = resident.read_untracked().game.is_some();
    let can = move |verb| staff.read().verbs.as_ref().is_none_or(|verbs| verbs.contains(&verb));
    let edit = move || {
        let (resident, choices) = (resident.get_untracked(), staff.get_untracked().choices);
        overlays.open(format!("Edit {}", resident.name), move || {
            view! { <EditResident resident=resident.clone() from=choices.clone() /> }
        });
    };
    let ask = move |verb: &'static str, consequence, command: Command| {
        let question = format!("{verb} {}?", resident.read_untracked().name);
        confirm(overlays, question, consequence, (verb, ASKED), command);
    };
    let despawn = move || {
        let consequence = "They leave the world and their party until you spawn them again. They keep their memories.";
        ask("Despawn", consequence, DespawnResident { resident: id }.into());
    };
    let retire = move || {
        let consequence =
            "This is final. They leave the world for good, and only their story remains.";
        ask("Retire", consequence, RetireResident { resident: id }.into());
    };
    // One button for all three, so that it keeps the focus as the resident's state changes.
    let step = move || -> (&'static str, Command) {
        match presence() {
            Presence::Away => ("Spawn", SpawnResident { resident: id }.into()),
            Presence::Paused => ("Resume", ResumeResident { resident: id }.into()),
            _ => ("Pause", PauseResident { resident: id }.into()),
        }
    };
    let power = move || {
        view! { <CommandButton label=move || step().0 glyph=lu::LuPower command=move || (untrack(step).1, ASKED) /> }
    };
    let decide = move || {
        let command = move || (DecideNow { resident: id }.into(), "They will decide afresh.");
        view! { <CommandButton label="Decide now" glyph=lu::LuBrain command /> }
    };
    when(
        move || !presence().is_final(),
        move || {
            view! {
                <div class="toolbar" role="group" aria-label="Steer this resident">
                    <Button label="Edit" glyph=lu::LuPencil press=edit />
                    {when(move || !is_bot || presence() == Presence::Away && can(Verb::Login), power)}
                    {when(move || matches!(presence(), Presence::Awake | Presence::Asleep) && can(Verb::Activity), decide)}
                    {when(
                        move || presence().is_in_world() && can(Verb::Logout),
                        move || {
                            view! { <Button label="Despawn" glyph=lu::LuLogOut press=despawn /> }
                        },
                    )}
                    {when(move || can(Verb::Logout), move || view! { <Button label="Retire" glyph=lu::LuTent look="danger" press=retire /> })}
                </div>
            }
        },
    )
}

#[component]
pub fn NewerRecipe(resident: Memo<PublicResident>, latest: u32) -> impl IntoView {
    let can_update = session().is_admin() && !resident.read_untracked().presence.is_final();
    let command = move || {
        let resident = resident.read_untracked();
        let mut update = unchanged(resident.id);
        update.recipe = Some(resident.recipe.id);
        (update.into(), "They now have the latest version.")
    };
    view! {
        <p class="narrowed">
            {format!("This recipe is now at version {latest}.")}
            {can_update
                .then(|| view! { <CommandButton label="Update" glyph=lu::LuSparkles command /> })}
        </p>
    }
    .into_any()
}
