//! `emberwake agent`: a seat's commands, given to a served realm.

mod door;
mod group;
mod performing;
mod printing;
mod watch;

use std::io::Read;

use api::{
    MessageId, TaskId, TaskState,
    commands::{
        Act, Command, Deed, FinishTask, LeaveSeat, Look, PauseSeat, Ping, ReadInbox, ResumeSeat,
        SendMessage, TakeSeat, TakeTask, Wait,
    },
    limits::BODY_BYTES,
};
use clap::{Args, Subcommand};
use door::Door;
use serde_json::{Value, json};
use terms::TableId;

use super::{Failure, Output, keyword};

#[derive(Args)]
pub struct Flags {
    /// The address of the realm's dashboard
    #[arg(long, global = true, value_name = "URL", default_value = "http://127.0.0.1:8787")]
    url: String,
    /// What "New agent" on the Agents page gave
    #[arg(long, global = true, value_name = "TOKEN")]
    token: Option<String>,
    #[command(subcommand)]
    call: Call,
}

#[derive(Args)]
struct Seating {
    /// Displace another agent that is paused, stopped or gone
    #[arg(long)]
    takeover: bool,
    /// Hold the seat only while the resident is in their present `party` or `guild`
    #[arg(long, value_name = "ROOM")]
    while_in: Option<String>,
}

#[derive(Subcommand)]
enum Call {
    /// Start playing the resident
    TakeSeat(Seating),
    /// Keep the seat, and let the rules play the resident
    Pause,
    /// Play the resident again, and list what is open
    Resume,
    /// Give the seat up
    Leave,
    /// Print what the resident sees
    Look {
        /// A table at which they play
        #[arg(long, value_name = "ID")]
        table: Option<TableId>,
        /// The log of their `party` or `guild`
        #[arg(long, value_name = "ROOM")]
        room: Option<String>,
        /// Only what is older than this message or line
        #[arg(long, value_name = "ID")]
        before: Option<u32>,
    },
    /// Print up to 20 unread messages, and mark them read
    Inbox {
        /// Leave them unread
        #[arg(long)]
        peek: bool,
    },
    /// Answer a message, or write to a room or to another agent
    Send {
        /// Or - for standard input
        text: String,
        /// The message that this answers
        #[arg(long, value_name = "ID")]
        parent: Option<MessageId>,
        /// `party` or `guild`
        #[arg(long, value_name = "ROOM")]
        room: Option<String>,
        /// A resident's name; may be repeated
        #[arg(long, value_name = "NAME")]
        to: Vec<String>,
    },
    /// Have the resident do something
    Act {
        /// quest, explore, trade, rest, socialize, join_party, leave_party, join_guild or table
        #[arg(value_parser = keyword::<Deed>)]
        action: Deed,
        /// The zone to travel to
        #[arg(long, value_name = "NAME")]
        zone: Option<String>,
        /// The resident to join
        #[arg(long, value_name = "NAME")]
        with: Option<String>,
        /// The table to act at
        #[arg(long, value_name = "ID")]
        table: Option<TableId>,
        /// What to do there, such as '{"type": "end_turn"}'
        #[arg(long, value_name = "JSON", value_parser = |text: &str| serde_json::from_str::<Value>(text))]
        order: Option<Value>,
    },
    /// Take a task
    TakeTask { task: TaskId },
    /// End a task
    FinishTask {
        task: TaskId,
        /// completed, failed or rejected
        #[arg(long, value_name = "STATE", default_value = "completed", value_parser = keyword::<TaskState>)]
        state: TaskState,
        /// What came of it, or - for standard input
        #[arg(long, value_name = "TEXT")]
        result: Option<String>,
    },
    /// Renew the lease, or find out whether the agent of another resident is listening
    Ping { resident: Option<String> },
    /// Wait until a message arrives, and print it without marking it read
    Wait {
        /// Up to 600 [default: 120]
        #[arg(long, value_name = "SECONDS")]
        seconds: Option<u32>,
    },
    /// Hold the seat, and start a command whenever messages arrive
    Watch(watch::Flags),
}

fn text_or_input(typed: String) -> Result<String, Failure> {
    if typed != "-" {
        return Ok(typed);
    }
    let mut bytes = Vec::new();
    let read = std::io::stdin().take(BODY_BYTES as u64).read_to_end(&mut bytes);
    read.map_err(|cause| Failure::Failed(format!("Cannot read standard input: {cause}.")))?;
    let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    text.ok_or_else(|| {
        Failure::Usage("Standard input is not UTF-8 text. Send it as UTF-8.".to_owned())
    })
}

impl Seating {
    fn command(&self) -> Command {
        TakeSeat { takeover: Some(self.takeover), room: self.while_in.clone() }.into()
    }
}

pub async fn run(Flags { url, token, call }: Flags, output: Output) -> Result<(), Failure> {
    let door = Door::at(&url, token.as_deref())?;
    let command = match call {
        Call::Watch(flags) => return watch::run(door, flags, output).await,
        Call::TakeSeat(seating) => seating.command(),
        Call::Pause => PauseSeat {}.into(),
        Call::Resume => ResumeSeat {}.into(),
        Call::Leave => LeaveSeat {}.into(),
        Call::Look { table, room, before } => Look { table, room, before }.into(),
        Call::Inbox { peek } => ReadInbox { peek: Some(peek) }.into(),
        Call::Send { text, parent, room, to } => {
            let to = Some(to).filter(|to| !to.is_empty());
            SendMessage { text: text_or_input(text)?, parent, room, to, hops: None }.into()
        }
        Call::Act { action, zone, with, table, order } => {
            Act { action, zone, with, table, order }.into()
        }
        Call::TakeTask { task } => TakeTask { task }.into(),
        Call::FinishTask { task, state, result } => {
            FinishTask { task, state: Some(state), result: result.map(text_or_input).transpose()? }
                .into()
        }
        Call::Ping { resident } => Ping { to: resident }.into(),
        Call::Wait { seconds } => Wait { seconds, for_run: None }.into(),
    };
    let outcome = door.give(command).await?;
    output.print(&json!(outcome), &printing::in_words(&outcome));
    Ok(())
}
