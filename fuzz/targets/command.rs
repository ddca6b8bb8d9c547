//! The body of a command, or of a host's report.

#![no_main]

use api::{HostReport, commands::Envelope};
use emberwake_fuzz::{fixture, lines, target};

target!(read, seeds, text);

fn read(input: &[u8]) -> Option<()> {
    _ = HostReport::parse(input);
    let (command, _) = Envelope::open(input).ok()?.parse().ok()?;
    // One for another process waits in the store as JSON.
    let queued = serde_json::to_vec(&command).expect("it is plain data");
    let again = Envelope::open(&queued).and_then(Envelope::parse).expect("a command reads back");
    assert_eq!(again.0.name(), command.name());
    Some(())
}

fn seeds() -> Vec<Vec<u8>> {
    lines(fixture!("fuzz/seeds/commands.jsonl"))
}
