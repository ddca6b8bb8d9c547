//! What an admin can press on the page of agents.

use api::{
    Scope,
    views::{Control, ControlField, FieldKind},
};
use serde_json::{Value, json};
use terms::Keyword;

use super::{budget::ANYONE, granting::USUAL_SECONDS};
use crate::store::{Agent, Allowance, Grant, Room, Task};

const CHOICE_CHARACTERS: usize = 40;

fn control(label: &str, about: &str, command: Value) -> Control {
    Control::new("", label, command).about(about)
}

fn number(key: &str, label: &str, value: u32) -> ControlField {
    ControlField::typed(key, label, FieldKind::Number, value)
}

/// The command brings `look`, so that a scope with nothing ticked is not taken for one that was left out.
fn permissions(scope: &[Scope], senders: &str) -> Vec<ControlField> {
    let tick = |(index, it): (usize, &Scope)| ControlField {
        options: vec![[json!(it).to_string(), String::new()]],
        ..ControlField::typed(
            &format!("scope.{index}"),
            it.label(),
            FieldKind::Flag,
            scope.contains(it),
        )
    };
    let senders = ControlField::typed("senders", "Who may start a run", FieldKind::Words, senders);
    Scope::ALL.iter().enumerate().skip(1).map(tick).chain([senders]).collect()
}

const ABOUT_AGENTS: &str = "An agent is an outside AI that plays one resident. A run is its work on one message or task. For who may start one, write anyone, or list names and any of players, staff, agents and tables.";

pub fn for_the_page(Allowance { runs, hours, seconds }: Allowance) -> Vec<Control> {
    let names = [("name", "Name"), ("resident", "Resident")]
        .map(|(key, label)| ControlField::typed(key, label, FieldKind::Text, ""));
    vec![
        control(
            "Set the allowance",
            "This is what each agent's watcher may do while it has had no grant.",
            json!({"type": "set_agent_allowance"}),
        )
        .with([
            number("runs", "Runs", runs),
            number("hours", "In so many hours", hours),
            number("seconds", "Seconds a run", seconds),
        ]),
        control("New agent", ABOUT_AGENTS, json!({"type": "create_agent", "scope": [Scope::Look]}))
            .with(names.into_iter().chain(permissions(Scope::ALL, ANYONE))),
    ]
}

fn for_an_addressee(key: &str, addressee: &Value) -> [Control; 2] {
    [("New task", "create_task", "What is to be done"), ("Write", "tell_agent", "Message")].map(
        |(label, command, field)| {
            control(label, "", json!({"type": command, key: addressee}))
                .with([ControlField::typed("text", field, FieldKind::Prose, "")])
        },
    )
}

/// `tasks` are those that it has or could take.
pub fn for_an_agent<'a>(agent: &Agent, tasks: impl Iterator<Item = &'a Task>) -> Vec<Control> {
    let plain = |label, command| control(label, "", json!({"type": command, "agent": agent.id}));
    let task = |it: &Task| {
        (
            json!(it.id),
            format!(
                "Task {}: {}",
                it.id,
                String::from_iter(it.text.chars().take(CHOICE_CHARACTERS))
            ),
        )
    };
    let purposes = [(Value::Null, "Any message".to_owned())].into_iter().chain(tasks.map(task));
    let grant = plain("Grant runs", "create_grant").with([
        number("runs", "Runs", 10),
        number("seconds", "Seconds a run", USUAL_SECONDS),
        number("at_once", "Runs at once", 1),
        ControlField::choice("task", "For", purposes),
    ]);
    let edit = control(
        "Edit",
        ABOUT_AGENTS,
        json!({"type": "update_agent", "agent": agent.id, "scope": [Scope::Look]}),
    )
    .with(permissions(&agent.scope, &agent.senders.join(", ")));
    let switch = match agent.is_stopped {
        true => control(
            "Let it go on",
            "Its token works again.",
            json!({"type": "start_agent", "agent": agent.id}),
        ),
        false => plain("Stop", "stop_agent").warning(
            "Its calls fail, its runs end, and the rules play the resident until you let it go on.",
        ),
    };
    let remove = plain("Remove", "remove_agent")
        .warning("Its token stops working, and its grants and its record of runs are deleted.");
    [grant]
        .into_iter()
        .chain(for_an_addressee("agent", &json!(agent.id)))
        .chain([edit, switch, remove])
        .collect()
}

pub fn for_a_room(room: Room, quorum: u32) -> Vec<Control> {
    let about = "Until so many of its members have an active agent, it wakes nobody and marks nothing read. 0 opens it now.";
    let wait = control(
        "Set a quorum",
        about,
        json!({"type": "set_room_quorum", "room": room.to_string()}),
    );
    for_an_addressee("room", &json!(room.to_string()))
        .into_iter()
        .chain([wait.with([number("quorum", "Quorum", quorum)])])
        .collect()
}

pub fn for_a_grant(grant: &Grant) -> Vec<Control> {
    let revoke = control("Revoke", "", json!({"type": "revoke_grant", "grant": grant.id}));
    Vec::from_iter((!grant.is_announced && !grant.is_revoked).then(|| {
        revoke.warning("Its runs end now, and messages are held until there is another grant.")
    }))
}

pub fn for_a_task(task: &Task) -> Vec<Control> {
    let cancel = control("Call off", "", json!({"type": "cancel_task", "task": task.id}));
    Vec::from_iter(
        task.state.is_open().then(|| cancel.warning("The task ends as cancelled, which is final.")),
    )
}
