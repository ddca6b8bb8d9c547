//! Whom a resident trusts, how far and why, and the form that changes it.

use api::{
    Refusal,
    commands::AdjustRelationship,
    views::{Mention, PublicRelationship, PublicResident, StaffProfile},
};
use icondata_lu as lu;
use leptos::{prelude::*, task::spawn_local};
use terms::{ResidentId, Sentence, TRUST_RANGE};

use crate::{
    components::{
        Crest, Empty, Folded, Panel, Person, Words, each, each_fixed,
        forms::{Button, Field, Form, RangeField, Submit, TextField},
        overlays, part, redraw, trust_tint, when,
    },
    live::{fetch, session},
    reading,
    route::encode,
};

#[component]
pub fn Relationships(
    resident: Memo<PublicResident>,
    ties: Memo<Vec<PublicRelationship>>,
    staff: Signal<Option<StaffProfile>>,
) -> impl IntoView {
    let (is_admin, overlays) = (session().is_admin(), overlays());
    let can_adjust = move || is_admin && !resident.read().presence.is_final();
    let adjust = move |tie: Option<PublicRelationship>| {
        let PublicResident { id, name, .. } = resident.get_untracked();
        let title = match &tie {
            Some(tie) => format!("{name}’s trust in {}", tie.other.name),
            None => format!("{name}’s trust in someone"),
        };
        overlays.open(title, move || view! { <Adjust resident=id tie=tie.clone() /> });
    };
    let add = when(can_adjust, move || {
        view! {
            <Button
                label="Add relationship"
                glyph=lu::LuPlus
                look="small"
                press=move || adjust(None)
            />
        }
    });
    let row = move |tie: Memo<PublicRelationship>| {
        let note = move || {
            let (staff, tie) = (staff.read(), tie.read());
            let notes = staff.as_ref().map(|staff| staff.resident.private_notes.as_slice());
            let private = notes.unwrap_or_default().iter().find(|note| note.id == tie.id);
            private.map(|note| note.note.clone()).or_else(|| tie.note.clone())
        };
        let words = |note: Option<Sentence>| {
            note.map(|sentence| {
                view! {
                    <p class="hint">
                        <Words sentence />
                    </p>
                }
            })
        };
        let button = move || {
            let (about, press) =
                (tie.get_untracked().other.name, move || adjust(Some(tie.get_untracked())));
            view! { <Button label="Adjust" look="small quiet" about press /> }
        };
        let trust = move || tie.read().trust;
        view! {
            <li class="tie" data-tint=move || trust_tint(trust())>
                {redraw(part!(tie.other), |who| view! { <Person who /> })}
                <span class="balance" style=move || format!("--trust:{}", trust())></span>
                <b>
                    <span class="unseen">"Trust "</span>
                    {move || format!("{:+}", trust())}
                </b>
                {when(can_adjust, button)}
                {redraw(note, words)}
            </li>
        }
    };
    view! {
        <Panel title="Relationships" actions=Some(add)>
            <Empty
                when_true=move || ties.read().is_empty()
                words="They have not got to know anyone yet."
            />
            <Folded id="relationships" length=move || ties.read().len()>
                <ul class="rows">{each(move || ties.get(), |tie| tie.id.0.into(), row)}</ul>
            </Folded>
        </Panel>
    }
    .into_any()
}

#[component]
fn Adjust(resident: ResidentId, tie: Option<PublicRelationship>) -> impl IntoView {
    let (other, trust) = (tie.as_ref().map(|tie| tie.id), tie.map_or(0, |tie| tie.trust));
    let submit = Submit::command("Saved.", move |entries| {
        let nobody = || Refusal::invalid("other", "Type part of a name, then choose a resident.");
        Ok(AdjustRelationship {
            resident,
            other: other.or_else(|| entries.chosen("picked")).ok_or_else(nobody)?,
            trust: entries.chosen("trust").unwrap_or(trust),
            note: entries.filled("note"),
        })
    });
    let (min, max) = ((*TRUST_RANGE.start()).into(), (*TRUST_RANGE.end()).into());
    view! {
        <Form submit button="Save">
            {other.is_none().then(|| view! { <Picker except=resident /> })}
            <RangeField
                name="trust"
                label="Trust"
                min
                max
                value=trust
                public=true
                hint="It runs one way: the other’s trust stays as it is."
            />
            <TextField name="note" label="Note" hint="Visitors never see it." />
        </Form>
    }
    .into_any()
}

/// Finds a resident by name. The chosen one's id is the entry `picked`.
#[component]
fn Picker(except: ResidentId) -> impl IntoView {
    let session = session();
    let (typed, found) = (StoredValue::new(String::new()), RwSignal::new(Vec::new()));
    let remark = RwSignal::new(String::new());
    let search = move |name: String| {
        typed.set_value(name.clone());
        spawn_local(async move {
            let url = session.url(&format!("/api/v1/residents?q={}&limit=8", encode(&name)));
            let answer = fetch(&url).await;
            if typed.try_get_value() != Some(name) {
                return;
            }
            let list =
                answer.as_ref().ok().and_then(|list| reading::read::<Vec<_>>(&list["items"]));
            let mut people: Vec<Mention> = list.unwrap_or_default();
            people.retain(|person| person.id != except);
            remark.set(match answer {
                Err(refusal) => refusal.message,
                Ok(_) if people.is_empty() => "Nobody else has a name like that.".to_owned(),
                Ok(_) => String::new(),
            });
            found.set(people);
        });
    };
    search(String::new());
    let option = |of: Mention| {
        let (id, name) = (of.id.to_string(), of.name.clone());
        view! {
            <label class="check">
                <input type="radio" name="picked" value=id />
                <Crest of />
                {name}
            </label>
        }
    };
    view! {
        <Field name="other" label="Resident" group=true>
            <input
                type="search"
                name="other"
                aria-label="Search by name"
                placeholder="Search by name"
                autocomplete="off"
                on:input=move |event| search(event_target_value(&event))
            />
            <div class="checks">{each_fixed(move || found.get(), option)}</div>
            <p class="hint" role="status">
                {move || remark.get()}
            </p>
        </Field>
    }
    .into_any()
}
