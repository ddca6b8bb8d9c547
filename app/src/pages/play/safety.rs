//! Who may watch, blocking and reporting, and being forgotten.

use api::{
    commands::{
        BlockPlayer, Command, EraseMemories, ReportPlayer, SetRanked, SetWatchable, UnblockPlayer,
    },
    views::PlayerName,
};
use icondata_lu as lu;
use leptos::prelude::*;

use super::Page;
use crate::components::{
    Panel, each_fixed,
    forms::{Button, CommandButton, Form, Submit, Switch, TextField, confirm},
    overlays, part,
};

#[component]
pub fn Safety(page: Page) -> impl IntoView {
    let overlays = overlays();
    let set: fn(bool) -> Command = |watchable| SetWatchable { watchable }.into();
    let rank: fn(bool) -> Command = |ranked| SetRanked { ranked }.into();
    let blocked = |PlayerName { id, name }| {
        let command =
            move || (Command::from(UnblockPlayer { player: id }), "They are no longer blocked.");
        view! {
            <li>
                <bdi>{name.clone()}</bdi>
                <CommandButton label="Unblock" glyph=lu::LuUndo2 look="small" about=Some(name.clone()) command />
            </li>
        }
    };
    let erase = move || {
        let consequence = "All your whispers are deleted, and every resident loses each memory of your characters and all trust in them. It cannot be undone.";
        let (question, command) =
            ("Make every resident forget you?".to_owned(), EraseMemories { resident: None });
        confirm(
            overlays,
            question,
            consequence,
            ("Erase", "They have forgotten you."),
            command.into(),
        );
    };
    view! {
        <Panel title="Privacy and safety" class="later">
            <Switch
                label="Let anyone watch my runs"
                hint="A run is public only while all its players allow it. Visitors never see your name or your chat."
                on=part!(page.watchable)
                set=Some(set)
            />
            <Switch
                label="Put my climbs on the leaderboard"
                hint="Anyone then sees them, with your characters' names and the replay. It also lets anyone watch your runs."
                on=part!(page.ranked)
                set=Some(rank)
            />
            <ul class="rows">{each_fixed(part!(page.blocked), blocked)}</ul>
            <div class="toolbar">
                <Button label="Block a player" look="small" press=move || overlays.open("Block a player", block_form) />
                <Button label="Report a player" look="small" press=move || overlays.open("Report a player", report_form) />
                <Button label="Make residents forget me" look="small danger" press=erase />
            </div>
        </Panel>
    }
    .into_any()
}

fn block_form() -> AnyView {
    let submit = Submit::command("They are blocked.", |entries| {
        Ok(BlockPlayer { name: entries.text("name") })
    });
    view! {
        <Form submit button="Block">
            <TextField name="name" label="Name" hint="They will not be able to invite you or join you, and you will not see their chat." />
        </Form>
    }
    .into_any()
}

fn report_form() -> AnyView {
    let submit = Submit::command("Staff have your report.", |entries| {
        Ok(ReportPlayer { name: entries.text("name"), reason: entries.text("reason") })
    });
    view! {
        <Form submit button="Report">
            <TextField name="name" label="Name" />
            <TextField name="reason" label="What happened" hint="Chat is not stored, so quote what matters." />
        </Form>
    }
    .into_any()
}
