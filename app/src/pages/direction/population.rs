//! Each zone's target and cap, and the realm's caps.

use api::{
    commands::{Command, PlanPopulation, SetPopulation, SetZonePopulation},
    views::{PopulationPage, ZonePopulation},
};
use icondata_lu as lu;
use leptos::prelude::*;

use super::plan::last_plan;
use crate::components::{
    Badge, Empty, PageHead, Panel, each,
    forms::{Button, CommandButton, Form, NumberField, Submit, Switch},
    optional, overlays, part, when,
};

pub fn population(page: Memo<PopulationPage>) -> AnyView {
    let plan = view! { <CommandButton label="Plan now" glyph=lu::LuRefreshCw look="primary" command=|| (PlanPopulation {}.into(), "Planned.") /> };
    // The fullest zone, or the highest target, fills its bar.
    let scale = Memo::new(move |_| {
        page.read()
            .zones
            .iter()
            .map(|zone| zone.present.max(zone.target.into()))
            .max()
            .unwrap_or(0)
            .max(1)
    });
    view! {
        <PageHead title="Population" lede="Who is in the world, where, and who thinks most often." actions=Some(plan.into_any()) />
        <div class="columns">
            <div class="column">
                <Panel title="Zones">
                    <ul class="rows">{each(part!(page.zones), |zone| zone.id.0.into(), move |zone| zone_row(zone, scale))}</ul>
                </Panel>
            </div>
            <div class="column">
                {planner(page)}
                <Empty when_true=move || page.read().plan.is_none() words="No plan has been made yet. Press Plan now to see what one would do." />
                {optional(part!(page.plan), last_plan)}
            </div>
        </div>
    }
    .into_any()
}

fn zone_row(zone: Memo<ZonePopulation>, scale: Memo<u32>) -> AnyView {
    let (overlays, ZonePopulation { name, least_level, .. }) = (overlays(), zone.get_untracked());
    let press = move || {
        let zone = zone.get_untracked();
        overlays.open(zone.name.clone(), move || zone_form(&zone));
    };
    let figures = move || {
        let ZonePopulation { present, planned, target, cap, .. } = *zone.read();
        let planned = planned
            .filter(|planned| *planned != present)
            .map(|planned| format!(", {planned} planned"));
        format!("{present} there{} · target {target} · cap {cap}", planned.unwrap_or_default())
    };
    let bar = move || {
        let (ZonePopulation { present, target, .. }, scale) = (&*zone.read(), scale.get());
        format!(
            "--filled:{}%;--target:{}%",
            present * 100 / scale,
            u32::from(*target) * 100 / scale
        )
    };
    view! {
        <li>
            <div class="headcount">
                <p class="now">
                    <b class="name">{name.clone()}</b>
                    <span class="hint">{format!("From level {least_level}")}</span>
                    {when(part!(zone.has_players), || view! { <Badge tint="party" label="Players" /> })}
                </p>
                <span class="meter" class:aimed=move || { zone.read().target > 0 } style=bar></span>
                <p class="hint">{figures}</p>
            </div>
            <Button label="Edit" look="small" about=name.clone() press />
        </li>
    }
    .into_any()
}

fn zone_form(&ZonePopulation { id: zone, target, cap, .. }: &ZonePopulation) -> AnyView {
    let submit = Submit::command("Saved, and planned again.", move |entries| {
        let (target, cap) =
            (entries.number_up_to("target", u8::MAX)?, entries.number_up_to("cap", u8::MAX)?);
        Ok(SetZonePopulation { zone, target, cap })
    });
    view! {
        <Form submit button="Save">
            <NumberField name="target" label="Target" value=target hint="From 0 to 100. The planner keeps this many there, sending for the nearest." />
            <NumberField name="cap" label="Cap" value=cap hint="From 1 to 200. Any more are sent on, or benched if there is nowhere to go." />
        </Form>
    }
    .into_any()
}

fn planner(page: Memo<PopulationPage>) -> AnyView {
    let enable: fn(bool) -> Command =
        |on| SetPopulation { enabled: Some(on), ..Default::default() }.into();
    let submit = Submit::command("Saved, and planned again.", |entries| {
        Ok(SetPopulation {
            enabled: None,
            every_minutes: entries.number_up_to("every_minutes", u8::MAX)?,
            realm_cap: entries.number_up_to("realm_cap", u16::MAX)?,
            hearthsworn_cap: entries.number_up_to("hearthsworn_cap", u16::MAX)?,
            tidebound_cap: entries.number_up_to("tidebound_cap", u16::MAX)?,
            foreground_cap: entries.number_up_to("foreground_cap", u8::MAX)?,
            background_cap: entries.number_up_to("background_cap", u16::MAX)?,
        })
    });
    let now = page.get_untracked();
    view! {
        <Panel title="Planner">
            <Switch
                label="Carry plans out"
                hint="Residents are sent to zones, and benched beyond the caps. Turning it off brings them all back."
                on=part!(page.enabled)
                set=Some(enable)
            />
            <Form id="caps" submit button="Save caps">
                <div class="field-row">
                    <NumberField name="realm_cap" label="Realm cap" value=now.realm_cap />
                    <NumberField name="hearthsworn_cap" label="Hearthsworn cap" value=now.hearthsworn_cap />
                    <NumberField name="tidebound_cap" label="Tidebound cap" value=now.tidebound_cap />
                </div>
                <div class="field-row">
                    <NumberField name="foreground_cap" label="Foreground cap" value=now.foreground_cap hint="They think most often: 1 to 200." />
                    <NumberField name="background_cap" label="Background cap" value=now.background_cap hint="Everyone else in the world." />
                    <NumberField name="every_minutes" label="Minutes between plans" value=now.every_minutes hint="Of realm time: 1 to 60." />
                </div>
            </Form>
        </Panel>
    }
    .into_any()
}
