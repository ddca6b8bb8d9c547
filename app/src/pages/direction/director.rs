//! Writing a brief, seeing whom it would cast, and starting or undoing it.

use api::{
    Refusal,
    commands::{Command, PreviewDirection, PublishDirection, StartDirection, UndoDirection},
    views::{DirectionView, DirectorPage, ZoneName},
};
use icondata_lu as lu;
use leptos::prelude::*;
use terms::{DirectionState, Experience, Keyword};

use crate::{
    components::{
        Ago, Badge, Empty, PageHead, Panel, badge, each, each_fixed,
        forms::{
            CheckGroup, CommandButton, Form, RangeField, SelectField, Submit, TextArea, TextField,
            choices,
        },
        noted, part, redraw, when,
    },
    pages::residents::zone_choices,
};

pub fn director(page: Memo<DirectorPage>) -> AnyView {
    view! {
        <PageHead title="Director" lede="Give a few residents a story to play out. Nothing changes until you have seen the cast, and you can undo it." />
        <div class="columns">
            <div class="column">{brief_form(&page.read_untracked().zones)}</div>
            <div class="column wide">
                <Empty when_true=move || page.read().directions.is_empty() words="Nobody is being directed. Write a brief, and its preview appears here." />
                {each(part!(page.directions), |direction| direction.id.0.into(), card)}
            </div>
        </div>
    }
    .into_any()
}

fn brief_form(zones: &[ZoneName]) -> AnyView {
    let submit = Submit::command("The preview is ready. Nobody has been changed.", |entries| {
        Ok(PreviewDirection {
            experience: entries.keyword("experience").unwrap_or(Experience::Hunt),
            zone: entries
                .chosen("zone")
                .ok_or_else(|| Refusal::invalid("zone", "Choose a zone."))?,
            player: entries.filled("player"),
            brief: entries.filled("brief"),
            residents: entries.chosen("residents"),
            publish: Some(entries.filled("publish").is_some()),
        })
    });
    let (zones, publish) =
        (zone_choices(zones), vec![("yes".to_owned(), "Publish the brief".to_owned())]);
    view! {
        <Panel title="New direction">
            <Form id="direction" submit button="Preview">
                <div class="field-row">
                    <SelectField name="experience" label="Experience" options=choices(Experience::ALL) public=true />
                    <SelectField name="zone" label="Zone" options=zones public=true />
                </div>
                <TextArea name="brief" label="Brief" hint="The story, in up to 500 characters. A model reads it when it decides for the cast." />
                <TextField name="player" label="For a player" hint="A character's name, which stays private. Their friends are cast first, and the cast are their first companions." />
                <RangeField name="residents" label="Residents" min=1 max=20 value=5 />
                <CheckGroup name="publish" label="Visitors" options=publish checked=Vec::new() hint="Once published, the brief is the cast's goal, and is on the overview." />
            </Form>
        </Panel>
    }
    .into_any()
}

fn card(direction: Memo<DirectionView>) -> AnyView {
    let DirectionView { experience, zone, brief, .. } = direction.get_untracked();
    let title = format!("{} in {}", experience.label(), zone.name);
    let brief = move || view! { <p class="prose" dir="auto">{brief.clone()}</p> };
    let published = |is_published| {
        view! { <Badge tint=if is_published { "api" } else { "quiet" } label=if is_published { "Brief published" } else { "Brief private" } /> }
    };
    let cast = move || match direction.read().state {
        DirectionState::Preview => "The cast, and the goals that they would set aside",
        DirectionState::Running => "The cast, and the goals that they have set aside",
        DirectionState::Undone => "The cast, and the goals that they got back",
    };
    view! {
        <section class="panel direction" aria-label=title.clone() data-state=move || direction.read().state.key()>
            <div class="card-head">
                <h2>{title.clone()}</h2>
                <p class="meta">
                    {redraw(part!(direction.state), badge)}{redraw(part!(direction.published), published)}
                    {redraw(part!(direction.player), |player| player.map(|name| view! { <span>"For "<bdi>{name}</bdi></span> }))}
                    {redraw(part!(direction.at), |at| view! { <Ago at /> })}
                </p>
            </div>
            {when(move || direction.with(|it| !it.brief.is_empty() && it.brief != it.goal), brief)}
            <p class="goal"><span>"Public goal"</span><q>{part!(direction.goal)}</q></p>
            <h3 class="minor">{cast}</h3>
            <ul class="rows">{each_fixed(part!(direction.cast), noted)}</ul>
            {redraw(part!(direction.state), move |state| controls(direction, state))}
        </section>
    }
    .into_any()
}

fn controls(view: Memo<DirectionView>, state: DirectionState) -> AnyView {
    let direction = view.read_untracked().id;
    let start = move || (Command::from(StartDirection { direction }), "The cast have their goal.");
    let is_preview = state == DirectionState::Preview;
    let undone =
        if is_preview { "The preview is dropped." } else { "They have their own goals back." };
    let undo = move || (Command::from(UndoDirection { direction }), undone);
    let publish = move || {
        (
            Command::from(PublishDirection {
                direction,
                publish: !view.read_untracked().published,
            }),
            "Saved.",
        )
    };
    let publish_label =
        move || if view.read().published { "Withhold the brief" } else { "Publish the brief" };
    (state != DirectionState::Undone).then(|| view! {
        <div class="toolbar">
            {is_preview.then(|| view! { <CommandButton label="Start" glyph=lu::LuPlay look="primary" command=start /> })}
            <CommandButton label=publish_label glyph=lu::LuEye command=publish />
            <CommandButton label=if is_preview { "Discard" } else { "Undo" } glyph=lu::LuUndo2 command=undo />
        </div>
    })
    .into_any()
}
