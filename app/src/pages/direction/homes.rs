//! Homes, and who owns and sleeps in each.

use api::{
    Refusal,
    commands::{AssignHome, Command, CreateHome, RemoveHome, ResidentKey, UpdateHome},
    views::{HomeView, HomesPage, Householder, ZoneName},
};
use icondata_lu as lu;
use leptos::prelude::*;
use terms::{HomeId, HomeKind, Keyword};

use crate::{
    components::{
        Badge, Empty, Glyph, Icon, Meter, PageHead, Person, ZoneLink, each, each_fixed,
        forms::{
            Button, CheckGroup, CommandButton, Form, RangeField, SelectField, Submit, TextField,
            choices, confirm,
        },
        overlays, part, redraw,
    },
    pages::residents::zone_choices,
};

pub fn homes(page: Memo<HomesPage>) -> AnyView {
    let overlays = overlays();
    let press = move || {
        let zones = page.read_untracked().zones.clone();
        overlays.open("New home", move || home_form(None, &zones));
    };
    let create = view! { <Button label="New home" glyph=lu::LuPlus look="primary" press /> };
    view! {
        <PageHead title="Homes" lede="Residents with a home walk back to it at night. Visitors see that they do, and not its name." actions=Some(create.into_any()) />
        <Empty when_true=move || page.read().homes.is_empty() words="There are no homes yet. Everyone sleeps in the nearest town." />
        <ul class="cards">{each(part!(page.homes), |home| home.id.0.into(), move |home| card(home, page))}</ul>
    }
    .into_any()
}

fn glyph(kind: HomeKind) -> Glyph {
    match kind {
        HomeKind::Cottage => lu::LuHouse,
        HomeKind::Inn => lu::LuBeer,
        HomeKind::Hall => lu::LuLandmark,
        HomeKind::Tower => lu::LuCastle,
        HomeKind::Camp => lu::LuTent,
    }
}

fn card(home: Memo<HomeView>, page: Memo<HomesPage>) -> AnyView {
    let (overlays, HomeView { id, name, .. }) = (overlays(), home.get_untracked());
    let edit = move || {
        let (home, zones) = (home.get_untracked(), page.read_untracked().zones.clone());
        overlays.open(format!("Edit {}", home.name), move || home_form(Some(home.clone()), &zones));
    };
    let add = move || {
        let names = page.read_untracked().names.clone();
        overlays.open(format!("Add someone to {}", home.read_untracked().name), move || {
            assign_form(id, names.clone())
        });
    };
    let remove = move || {
        let (question, consequence) = (
            format!("Remove {}?", home.read_untracked().name),
            "Its occupants go back to sleeping in the nearest town.",
        );
        confirm(
            overlays,
            question,
            consequence,
            ("Remove", "The home is gone."),
            RemoveHome { home: id }.into(),
        );
    };
    let kind = |kind: HomeKind| view! { <span class="with-icon"><Icon glyph=glyph(kind) />{kind.label()}</span> };
    let beds = move || {
        home.with(|it| {
            format!(
                "{} of {} beds taken",
                it.household.iter().filter(|one| one.occupant).count(),
                it.capacity
            )
        })
    };
    let gauge = move |label, read: fn(&HomeView) -> u8| {
        let value = move || u32::from(read(&home.read()));
        view! { <div class="allowance"><p><span>{label}</span><b>{move || value().to_string()}</b></p><Meter label value max=100 /></div> }
    };
    view! {
        <li class="card">
            <h2>{part!(home.name)}</h2>
            <p class="meta">
                {redraw(part!(home.kind), kind)}{redraw(part!(home.zone), |zone| view! { <ZoneLink zone /> })}<span>{beds}</span>
            </p>
            <div class="allowances">{gauge("Storage", |home| home.storage)}{gauge("Safety", |home| home.safety)}</div>
            <Empty when_true=move || home.read().household.is_empty() words="It stands empty." />
            <ul class="rows">{each_fixed(part!(home.household), move |one| householder(id, one))}</ul>
            <div class="card-foot toolbar">
                <Button label="Add someone" glyph=lu::LuUserPlus look="small" about=name.clone() press=add />
                <Button label="Edit" look="small" about=name.clone() press=edit />
                <Button label="Remove" look="small danger" about=name.clone() press=remove />
            </div>
        </li>
    }
    .into_any()
}

fn householder(
    home: HomeId,
    Householder { resident: who, owner, occupant, asleep_here }: Householder,
) -> AnyView {
    let (id, about) = (who.id, Some(who.name.clone()));
    let command = move || {
        let resident = ResidentKey::Id(id);
        (
            Command::from(AssignHome { home, resident, owner: Some(false), occupant: Some(false) }),
            "They have left it.",
        )
    };
    let badges = [
        (owner, "hero", "Owner"),
        (occupant && !asleep_here, "quiet", "Lives here"),
        (asleep_here, "asleep", "Asleep here"),
    ];
    let badges = badges
        .into_iter()
        .filter(|(applies, ..)| *applies)
        .map(|(_, tint, label)| view! { <Badge tint label /> });
    view! {
        <li>
            <div><Person who /><p class="meta">{badges.collect_view()}</p></div>
            <CommandButton label="Take out" glyph=lu::LuLogOut look="small quiet" about command />
        </li>
    }
    .into_any()
}

fn assign_form(home: HomeId, names: Vec<String>) -> AnyView {
    let submit = Submit::command("Saved.", move |entries| {
        let has = |role| Some(entries.all("roles").any(|checked| checked == role));
        Ok(AssignHome {
            home,
            resident: ResidentKey::Name(entries.text("resident")),
            owner: has("owner"),
            occupant: has("occupant"),
        })
    });
    let roles = [("occupant", "Lives here"), ("owner", "Owns it")]
        .map(|(key, label)| (key.to_owned(), label.to_owned()));
    view! {
        <Form submit button="Save">
            <TextField name="resident" label="Resident" suggestions=names hint="Moving in means moving out of any other home." />
            <CheckGroup name="roles" label="As" options=roles.into() checked=vec!["occupant".to_owned()] />
        </Form>
    }
    .into_any()
}

fn home_form(before: Option<HomeView>, zones: &[ZoneName]) -> AnyView {
    let id = before.as_ref().map(|home| home.id);
    let submit = Submit::command("Saved.", move |entries| {
        let zone =
            entries.chosen("zone").ok_or_else(|| Refusal::invalid("zone", "Choose a zone."))?;
        let (name, kind) = (entries.text("name"), entries.keyword("kind"));
        let [capacity, storage, safety] =
            ["capacity", "storage", "safety"].map(|field| entries.chosen(field));
        Ok(match id {
            Some(home) => Command::from(UpdateHome {
                home,
                name: Some(name),
                zone: Some(zone),
                kind,
                capacity,
                storage,
                safety,
            }),
            None => CreateHome { name, zone, kind, capacity, storage, safety }.into(),
        })
    });
    let (capacity, storage, safety) =
        before.as_ref().map_or((4, 20, 50), |it| (it.capacity, it.storage, it.safety));
    let (name, zone, kind) =
        before.map(|it| (it.name, it.zone.id.to_string(), it.kind.key())).unwrap_or_default();
    let zones = zone_choices(zones);
    view! {
        <Form submit button="Save">
            <TextField name="name" label="Name" value=name />
            <div class="field-row">
                <SelectField name="zone" label="Zone" options=zones value=zone public=true />
                <SelectField name="kind" label="Kind" options=choices(HomeKind::ALL) value=kind />
            </div>
            <RangeField name="capacity" label="Capacity" min=1 max=20 value=capacity />
            <RangeField name="storage" label="Storage" min=0 max=100 value=storage hint="How many spoils its occupants can put away, safe from a fall, to sell in its town." />
            <RangeField name="safety" label="Safety" min=0 max=100 value=safety hint="How many ambushes in a hundred its occupants are spared in its zone." />
        </Form>
    }
    .into_any()
}
