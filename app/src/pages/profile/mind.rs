//! What only staff see of a resident: their last decision and their memories.

use api::{
    commands::{AddMemory, RemoveMemory},
    views::{DecisionView, MemorySource, MemoryView, PublicResident, StaffProfile},
};
use icondata_lu as lu;
use leptos::prelude::*;
use terms::{Keyword, ProposalState, ResidentId};

use crate::{
    components::{
        Ago, Empty, Folded, Panel, Words, badge, each_fixed,
        forms::{Button, Form, RangeField, Submit, TextArea, confirm},
        overlays, part, redraw, when,
    },
    live::session,
};

#[component]
pub fn Decision(staff: Memo<StaffProfile>) -> impl IntoView {
    let pending = |pending: Option<String>| {
        pending.map(|words| view! { <p class="now">{badge(ProposalState::Pending)}<span>{words}</span></p> })
    };
    let decision = |decision: Option<DecisionView>| {
        decision.map(|DecisionView { at, action, reason, state, author, note }| {
            let by = format!("Decided by {}", author.label().to_lowercase());
            view! {
                <div class="decision">
                    <p class="sentence">{action}</p>
                    <p class="prose">{reason}</p>
                    <p class="meta">{badge(state)}<span class="badge" data-tint=author.key()>{by}</span>{note.map(|note| view! { <span>{note}</span> })}<Ago at /></p>
                </div>
            }
        })
    };
    view! {
        <Panel title="Last decision" private=true>
            {redraw(part!(staff.resident.pending), pending)}
            <Empty
                when_true=move || staff.read().resident.decision.is_none()
                words="They have not decided anything yet."
            />
            {redraw(part!(staff.resident.decision), decision)}
            {redraw(
                part!(staff.resident.lot.next_step),
                |step| step.map(|step| view! { <p class="narrowed">{format!("A model has chosen their next step: {step}.")}</p> }),
            )}
        </Panel>
    }
    .into_any()
}

#[component]
pub fn Memories(resident: Memo<PublicResident>, staff: Memo<StaffProfile>) -> impl IntoView {
    let (is_admin, overlays) = (session().is_admin(), overlays());
    let id = resident.read_untracked().id;
    let press = move || overlays.open("Add a memory", move || view! { <NewMemory resident=id /> });
    let add = when(
        move || is_admin && !resident.read().presence.is_final(),
        move || view! { <Button label="Add memory" glyph=lu::LuPlus look="small" press /> },
    );
    let row = move |MemoryView { id: memory, at, text, importance, source, cites }| {
        let cites =
            cites.into_iter().map(|sentence| view! { <p class="cited"><Words sentence /></p> });
        let about = text.to_string();
        let press = move || {
            let command = RemoveMemory { resident: id, memory }.into();
            let consequence = "They will forget it, and it cannot be brought back.";
            let words = ("Remove", "The memory is gone.");
            confirm(overlays, "Remove this memory?".to_owned(), consequence, words, command);
        };
        view! {
            <li>
                <div>
                    <p>
                        <Words sentence=text />
                    </p>
                    {cites.collect_view()}
                    <p class="meta">
                        {(source != MemorySource::Experience).then(|| badge(source))}
                        <span>{format!("Importance {importance}")}</span> <Ago at />
                    </p>
                </div>
                {is_admin
                    .then(|| view! { <Button label="Remove" look="small quiet" about press /> })}
            </li>
        }
    };
    let memories = move || staff.read().resident.memories.len();
    view! {
        <Panel title="Memories" private=true actions=Some(add)>
            <Empty when_true=move || memories() == 0 words="Nothing has stayed with them yet." />
            <Folded id="memories" length=memories>
                <ul class="rows">{each_fixed(part!(staff.resident.memories), row)}</ul>
            </Folded>
        </Panel>
    }
    .into_any()
}

#[component]
fn NewMemory(resident: ResidentId) -> impl IntoView {
    let submit = Submit::command("They will remember it.", move |entries| {
        let (text, importance) = (entries.text("text"), entries.chosen("importance"));
        Ok(AddMemory { resident, text, importance })
    });
    view! {
        <Form submit button="Add memory">
            <TextArea
                name="text"
                label="Memory"
                hint="Visitors never see it, and the resident never forgets it."
            />
            <RangeField name="importance" label="Importance" min=1 max=10 value=5 />
        </Form>
    }
    .into_any()
}
