//! One player, and what staff can do about them.

use api::{
    AccountId, Refusal,
    commands::{
        BanPlayer, Command, CreateResetLink, KickPlayer, MutePlayer, RenameCharacter, UnbanPlayer,
    },
    views::{CharacterName, PlayerView},
};
use icondata_lu as lu;
use leptos::prelude::*;
use terms::HumanId;

use crate::{
    components::{
        Badge, date,
        forms::{Button, CommandButton, Entries, Form, SelectField, Submit, TextField, show_link},
        overlays,
    },
    live::{Session, session},
};

const MUTES: [(&str, &str); 4] =
    [("60", "An hour"), ("1440", "A day"), ("10080", "A week"), ("0", "Lift the mute")];

pub fn row(player: PlayerView) -> AnyView {
    let names = Vec::from_iter(player.characters.iter().map(|it| it.name.as_str())).join(", ");
    let facts = [
        Some(if names.is_empty() { "No character".to_owned() } else { names }),
        player.muted_until.map(|until| format!("Muted until {}", date(until))),
        player.ban.as_ref().map(|reason| format!("“{reason}”")),
    ];
    view! {
        <li class="stacked">
            <div>
                <p class="now">
                    <b><bdi>{player.name.clone()}</bdi></b>
                    {player.ban.is_some().then(|| view! { <Badge tint="failed" label="Banned" /> })}
                </p>
                <p class="meta">{facts.into_iter().flatten().map(|fact| view! { <span>{fact}</span> }).collect_view()}</p>
            </div>
            {player.can_moderate.then(|| toolbar(player.clone()))}
        </li>
    }
    .into_any()
}

fn toolbar(player: PlayerView) -> AnyView {
    let (session, overlays, id) = (session(), overlays(), player.id);
    let button = |label: &'static str, look, form: fn(Session, &PlayerView) -> AnyView| {
        let (about, player) = (player.name.clone(), player.clone());
        let press = move || {
            let player = player.clone();
            overlays.open(format!("{label}: {}", player.name), move || form(session, &player));
        };
        view! { <Button label look about press /> }.into_any()
    };
    let command = move || (Command::from(UnbanPlayer { player: id }), "The ban is lifted.");
    let ban = match player.ban {
        Some(_) => view! { <CommandButton label="Lift the ban" glyph=lu::LuUndo2 look="small" about=Some(player.name.clone()) command /> }.into_any(),
        None => button("Ban", "small danger", |_, player| {
            with_reason(["Ban", "They are banned."], player.id, || ().into_any(), |player, reason, _| Ok(BanPlayer { player, reason }.into()))
        }),
    };
    let kick = button("Kick", "small", |_, player| {
        with_reason(
            ["Kick", "They are out of their group."],
            player.id,
            || ().into_any(),
            |player, reason, _| Ok(KickPlayer { player, reason }.into()),
        )
    });
    view! {
        <div class="toolbar">
            {button("Mute", "small", mute_form)} {kick}
            {(!player.characters.is_empty()).then(|| button("Rename", "small", rename_form))}
            {button("Reset link", "small", reset_form)} {ban}
        </div>
    }
    .into_any()
}

type Build = fn(AccountId, String, &Entries) -> Result<Command, Refusal>;

fn with_reason(
    [button, done]: [&'static str; 2],
    player: AccountId,
    fields: impl FnOnce() -> AnyView + Send + 'static,
    build: Build,
) -> AnyView {
    let submit =
        Submit::command(done, move |entries| build(player, entries.text("reason"), entries));
    view! {
        <Form submit button>
            {fields()}
            <TextField name="reason" label="Reason" hint="They are told it, and the audit log keeps it." />
        </Form>
    }
    .into_any()
}

fn mute_form(_: Session, player: &PlayerView) -> AnyView {
    let options = Vec::from(MUTES.map(|(minutes, label)| (minutes.to_owned(), label.to_owned())));
    let fields = || view! { <SelectField name="minutes" label="For" options /> }.into_any();
    with_reason(["Mute", "Saved."], player.id, fields, |player, reason, entries| {
        Ok(MutePlayer { player, minutes: entries.number("minutes")?, reason }.into())
    })
}

fn rename_form(_: Session, player: &PlayerView) -> AnyView {
    let options: Vec<_> = player
        .characters
        .iter()
        .map(|CharacterName { id, name }| (id.to_string(), name.clone()))
        .collect();
    let fields = || {
        view! {
            <SelectField name="character" label="Character" options />
            <TextField name="name" label="New name" />
        }
        .into_any()
    };
    with_reason(["Rename", "The character is renamed."], player.id, fields, |_, reason, entries| {
        Ok(RenameCharacter {
            character: HumanId(entries.number("character")?),
            name: entries.text("name"),
            reason,
        }
        .into())
    })
}

fn reset_form(session: Session, player: &PlayerView) -> AnyView {
    let player = player.id;
    let submit = Submit::new(move |_, overlays| {
        let words =
            ["A link to reset a password", "It works once, within a day, and is shown only now."];
        show_link((session, overlays), CreateResetLink { player }.into(), "/reset?link=", words)
    });
    view! {
        <Form submit button="Create link">
            <p class="prose">"Whoever has the link can set a new password, so be sure of who is asking."</p>
        </Form>
    }
    .into_any()
}
