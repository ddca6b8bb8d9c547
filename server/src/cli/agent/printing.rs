//! A seat's answers, for a person at a terminal.

use api::{
    commands::Outcome,
    views::{AgentMessage, Inbox, SeatSummary},
};
use terms::Keyword;

pub fn in_words(outcome: &Outcome) -> String {
    match outcome {
        Outcome { sight: Some(_), .. } => serde_json::to_string_pretty(outcome).unwrap_or_default(),
        Outcome { seat: Some(seat), .. } => summary(seat),
        Outcome { inbox: Some(inbox), .. } => messages(inbox),
        Outcome { answered: Some(true), .. } => "Answered.".to_owned(),
        Outcome { answered: Some(false), .. } => "No answer.".to_owned(),
        Outcome { id: Some(id), .. } => format!("Sent message {id}."),
        Outcome { state: Some(_), .. } => {
            "Asked. `emberwake agent look` shows how it went.".to_owned()
        }
        _ => "Done.".to_owned(),
    }
}

fn message(AgentMessage { id, kind, from, room, task, text, .. }: &AgentMessage) -> String {
    let room = room.as_ref().map(|room| format!(" in {room}")).unwrap_or_default();
    let task = task.map(|task| format!(", about task {task}")).unwrap_or_default();
    format!("{id}. {} from {from}{room}{task}\n    {}", kind.label(), text.replace('\n', "\n    "))
}

fn messages(inbox: &Inbox) -> String {
    let mut lines = Vec::from_iter(inbox.messages.iter().map(message));
    match (lines.is_empty(), inbox.more) {
        (true, 0) => lines.push("Nothing has arrived.".to_owned()),
        (_, 0) => {}
        (_, more) => lines.push(format!("Unread besides: {more}.")),
    }
    lines.join("\n")
}

fn summary(seat: &SeatSummary) -> String {
    let mut lines = vec![format!(
        "{} plays {}, and is {}. Unread: {}.",
        seat.agent,
        seat.resident,
        seat.state.key(),
        seat.unread
    )];
    lines.extend(seat.whispers.iter().map(message));
    lines.extend(
        seat.tasks.iter().map(|it| format!("Task {} is {}: {}", it.id, it.state.key(), it.text)),
    );
    let turns = seat.tables.iter().filter(|it| it.is_your_turn);
    lines.extend(turns.map(|it| format!("It is their turn at table {}, {}.", it.id, it.name)));
    lines.join("\n")
}
