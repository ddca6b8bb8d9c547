//! Chat, and dice that are rolled for no rule.

use api::{Refusal, views::LineKind};

use super::{Done, Play};
use crate::{
    Dice, Sender,
    ledger::{Audience, Line},
};

const CHAT_CHARACTERS: usize = 500;

impl Play<'_> {
    /// The speaker's name is put before it when it is shown.
    pub(super) fn talk(&mut self, text: &str) -> Done {
        let (text, invalid) = (text.trim(), |words: String| Refusal::invalid("order.text", words));
        if !(1..=CHAT_CHARACTERS).contains(&text.chars().count()) || text.contains(char::is_control)
        {
            return Err(invalid(format!("Say one line of 1 to {CHAT_CHARACTERS} characters.")));
        }
        let Some(command) = text.strip_prefix('/') else {
            self.lines.push(Line {
                kind: LineKind::Talk,
                text: text.to_owned(),
                bare: None,
                audience: Audience::All,
            });
            return Ok(());
        };
        let (word, dice) = command.split_once(' ').unwrap_or((command, "d20"));
        let (audience, manner) = match (&*word.to_lowercase(), self.by) {
            ("roll" | "r", _) => (Audience::All, ""),
            ("secret" | "gmroll", Sender::Player(me)) => (Audience::GmAnd(me), " in secret"),
            ("secret" | "gmroll", _) => (Audience::Gm, " in secret"),
            _ => {
                return Err(invalid(
                    "Write /roll 2d6+3, or /secret 2d6+3 for the GM's eyes.".to_owned(),
                ));
            }
        };
        let dice: Dice =
            dice.parse().map_err(|cause| invalid(format!("That cannot be rolled: {cause}.")))?;
        let text = format!("rolls {dice}{manner}: {}.", dice.roll(self.roller, 0, 1));
        self.lines.push(Line {
            kind: LineKind::Roll,
            text,
            bare: Some("rolls dice.".to_owned()),
            audience,
        });
        Ok(())
    }
}
