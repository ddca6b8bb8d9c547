//! Who is in the group, and asking others in.

use api::{
    commands::{Command, CreateGroupLink, InviteToGroup, LeaveGroup, RemoveFromGroup},
    views::MemberView,
};
use icondata_lu as lu;
use leptos::{prelude::*, task::spawn_local};
use terms::Keyword;

use super::{Page, leads};
use crate::{
    components::{
        Badge, Panel, each_fixed,
        forms::{Button, CommandButton, Form, Submit, TextField, confirm, show_link},
        overlays, part, runs, when,
    },
    live::session,
};

#[component]
pub fn Group(page: Page) -> impl IntoView {
    let (session, overlays, leads) = (session(), overlays(), leads(page));
    let members = move || {
        let members = page.read().group.members.clone().into_iter().enumerate();
        members.map(|(place, member)| (member, place == 0, place > 0 && leads.get())).collect()
    };
    let row = |(MemberView { id, name, class, cloak, look }, is_leader, may_remove): (
        _,
        bool,
        bool,
    )| {
        let calling = class.map(|class| format!("{} · {}", class.role().label(), class.label()));
        let command =
            move || (Command::from(RemoveFromGroup { player: id }), "They have been removed.");
        view! {
            <li class="member">
                {class.map(|class| runs::figure((class, cloak, look)))}
                <div>
                    <b class="name"><bdi>{name.clone()}</bdi></b>
                    <p class="hint">{calling.unwrap_or("No character yet".to_owned())}</p>
                </div>
                {is_leader.then(|| view! { <Badge tint="hero" label="Leader" /> })}
                {may_remove.then(|| view! { <CommandButton label="Remove" glyph=lu::LuX look="small quiet" about=Some(name.clone()) command /> })}
            </li>
        }
    };
    let invited = |name: String| view! { <li><bdi>{name}</bdi> <Badge tint="pending" label="Invited" /></li> };
    let invite = move || {
        overlays.open("Invite a player", || {
            let submit = Submit::command("Invited. They have 10 minutes.", |entries| Ok(InviteToGroup { name: entries.text("name") }));
            view! {
                <Form submit button="Invite">
                    <TextField name="name" label="Name" hint="Of their character or their account." />
                </Form>
            }
        });
    };
    let link = move || {
        let words = [
            "A link to your group",
            "Send this to your friends. It lasts 10 minutes, and those with no account can register with it.",
        ];
        spawn_local(async move {
            let shown = show_link(
                (session, overlays),
                CreateGroupLink {}.into(),
                "/play?invitation=",
                words,
            )
            .await;
            shown.err().into_iter().for_each(|refusal| overlays.warn(&refusal.message));
        });
    };
    let leave = move || {
        let consequence = "If it is on a run, you lose your seat.";
        confirm(
            overlays,
            "Leave the group?".to_owned(),
            consequence,
            ("Leave", "You have left the group."),
            LeaveGroup {}.into(),
        );
    };
    view! {
        <Panel title="Group">
            <ul class="rows">{each_fixed(members, row)}{each_fixed(part!(page.group.invited), invited)}</ul>
            <div class="toolbar">
                <Button label="Invite by name" glyph=lu::LuUserPlus look="small" press=invite />
                <Button label="Get a link" glyph=lu::LuLink look="small" press=link />
                {when(
                    move || { page.read().group.members.len() > 1 },
                    move || view! { <Button label="Leave the group" look="small danger" press=leave /> },
                )}
            </div>
        </Panel>
    }
    .into_any()
}
