//! Chat and ready checks. They reach only the seats, and are never stored.

use wire::room::{CHAT_CHARACTERS, FromRoom, Readiness};

use super::Room;

/// In seconds, as are the next two: five lines at once, and then one in every two seconds.
const A_LINE_COSTS: u64 = 2;
const MOST_OWED: u64 = 5 * A_LINE_COSTS;
const READY_CHECK_LASTS: u64 = 30;

impl Room {
    pub(super) fn chat(&mut self, speaker: usize, typed: &str) {
        let text = typed.trim();
        if text.chars().count() > CHAT_CHARACTERS || text.contains(char::is_control) {
            let words = format!("A message is one line of at most {CHAT_CHARACTERS} characters.");
            self.whisper(speaker, &words);
        } else if self.seats[speaker].sitter.is_muted {
            self.whisper(speaker, "Staff have muted you, so nobody saw that.");
        } else if !text.is_empty() && self.may_speak(speaker) {
            let seat = speaker as u8;
            let hears = |sitter: &crate::Sitter| !sitter.blocks.contains(&seat);
            self.say(&FromRoom::Said { seat: Some(seat), text }, |_, sitter| hears(sitter));
        }
    }

    fn may_speak(&mut self, speaker: usize) -> bool {
        let quiet_at = self.seats[speaker].quiet_at.max(self.beats) + self.seconds(A_LINE_COSTS);
        let may_speak = quiet_at <= self.beats + self.seconds(MOST_OWED);
        if may_speak {
            self.seats[speaker].quiet_at = quiet_at;
        } else {
            self.whisper(speaker, "The limit is five messages in ten seconds. Wait a moment.");
        }
        may_speak
    }

    pub(super) fn ask_ready(&mut self, asker: usize) {
        if self.ready_check_ends.is_some() || !self.may_speak(asker) {
            return;
        }
        self.ready_check_ends = Some(self.beats + self.seconds(READY_CHECK_LASTS));
        for (index, seat) in self.seats.iter_mut().enumerate() {
            let is_ready = index == asker || !seat.sitter.is_human;
            seat.readiness = Some(if is_ready { Readiness::Ready } else { Readiness::Asked });
        }
        let words = format!("{} asks whether everyone is ready.", self.seats[asker].sitter.name);
        self.announce_but_to(None, &words);
    }

    pub(super) fn answer_ready(&mut self, seat: usize, is_ready: bool) {
        if let Some(readiness) = &mut self.seats[seat].readiness {
            *readiness = if is_ready { Readiness::Ready } else { Readiness::NotReady };
        }
    }

    pub(super) fn end_ready_check_if_due(&mut self) {
        let Some(ends) = self.ready_check_ends else { return };
        if self.beats < ends && self.seats.iter().any(|it| it.readiness == Some(Readiness::Asked)) {
            return;
        }
        self.ready_check_ends = None;
        let unready = self.seats.iter_mut().filter_map(|seat| {
            let readiness = seat.readiness.take()?;
            (readiness != Readiness::Ready).then_some(seat.sitter.name.as_str())
        });
        let words = match Vec::from_iter(unready).join(", ") {
            nobody if nobody.is_empty() => "Everyone is ready.".to_owned(),
            names => format!("Not ready: {names}."),
        };
        self.announce_but_to(None, &words);
    }

    pub(super) fn whisper(&mut self, hearer: usize, text: &str) {
        self.say(&FromRoom::Said { seat: None, text }, |index, _| index == hearer);
    }

    pub(super) fn announce_but_to(&mut self, spared: Option<usize>, text: &str) {
        self.say(&FromRoom::Said { seat: None, text }, |index, _| Some(index) != spared);
    }

    fn say(&mut self, said: &FromRoom<'_>, hears: impl Fn(usize, &crate::Sitter) -> bool) {
        let frame = bytes::Bytes::from(wire::encode(said));
        for (index, seat) in self.seats.iter_mut().enumerate() {
            if let Some(socket) = seat.socket.as_mut().filter(|_| hears(index, &seat.sitter)) {
                socket.guest.link.send(frame.clone());
            }
        }
    }
}
