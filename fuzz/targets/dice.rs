//! Dice as people write them. They are stored as text, so they must read back, and they are rolled in chat.

#![no_main]

use emberwake_fuzz::{tables, target};
use table::{Dice, Order, Sender, Table};

target!(read, seeds, text);

fn read(input: &[u8]) -> Option<()> {
    let text = str::from_utf8(input).ok()?;
    let roll = Order::Say { text: format!("/roll {text}") };
    tables::give(&mut Table::default(), Sender::Gm, None, &roll);
    let dice: Dice = text.parse().ok()?;
    assert_eq!(dice.to_string().parse(), Ok(dice));
    Some(())
}

fn seeds() -> Vec<Vec<u8>> {
    ["2d6+3", "D20", "7", "-1d4 − 2 + 100d1000"].map(Vec::from).into()
}
