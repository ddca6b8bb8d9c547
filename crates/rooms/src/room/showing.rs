//! What goes out, and when. A write to a socket costs more than the rules do, so they are few.

use bytes::Bytes;
use wire::room::{Attendance, FromRoom, Roster, Seated, Update};

use super::{Room, Seat, Socket};
use crate::{Audience, Extent, Pass};

/// The most beats between updates while anything changes. An acknowledgement does not wait for it.
const UPDATE_EVERY: u64 = 4;

#[derive(Default)]
pub(super) struct Shown {
    /// The game is ahead of what anyone has been allowed to see.
    pub is_owed: bool,
    roster: Roster,
    watchers_at: u64,
    body: Vec<u8>,
}

impl Seat {
    fn attendance(&self) -> Attendance {
        match (self.sitter.is_human, &self.socket) {
            (false, _) => Attendance::Ai,
            (true, Some(_)) => Attendance::Present,
            (true, None) => Attendance::Away,
        }
    }

    fn is_as_shown(&self, shown: &Seated) -> bool {
        (self.attendance(), self.readiness) == (shown.attendance, shown.readiness)
            && self.sitter.name == shown.name
    }
}

impl Room {
    pub(super) fn show(&mut self, is_overdue: bool) {
        let is_urgent = is_overdue || self.unhindered_at == self.beats && self.rules.is_urgent();
        self.show_roster();
        (0..self.seats.len()).for_each(|seat| self.show_player(seat, is_urgent));
        self.show_watchers(is_urgent);
        self.flush();
    }

    /// For while the game holds something that is not stored yet.
    pub(super) fn show_no_game(&mut self) {
        self.show_roster();
        for socket in self.seats.iter_mut().filter_map(|seat| seat.socket.as_mut()) {
            if socket.echo.take().is_some() {
                socket.guest.link.send(wire::encode(&FromRoom::Alive).into());
            }
        }
        self.flush();
    }

    fn sockets(&mut self) -> impl Iterator<Item = &mut Socket> {
        self.seats.iter_mut().filter_map(|seat| seat.socket.as_mut()).chain(&mut self.watchers)
    }

    fn flush(&mut self) {
        self.sockets().for_each(|socket| socket.guest.link.flush());
    }

    fn roster(&self, is_for_visitors: bool) -> Roster {
        let seated = |seat: &Seat| Seated {
            name: if is_for_visitors { &seat.sitter.public_name } else { &seat.sitter.name }
                .clone(),
            attendance: seat.attendance(),
            readiness: seat.readiness.filter(|_| !is_for_visitors),
        };
        let (standing, watchers) = (self.standing(), self.watchers.len() as u32);
        Roster { seats: self.seats.iter().map(seated).collect(), standing, watchers }
    }

    /// A crowd's comings and goings are told once a second at most.
    fn show_roster(&mut self) {
        let last = &self.shown.roster;
        let is_count_due = self.beats.is_multiple_of(self.seconds(1));
        let has_changed = last.standing != self.standing()
            || last.seats.len() != self.seats.len()
            || is_count_due && last.watchers as usize != self.watchers.len()
            || !self.seats.iter().zip(&last.seats).all(|(seat, shown)| seat.is_as_shown(shown));
        if !has_changed && self.sockets().all(|socket| socket.has_roster) {
            return;
        }
        let [full, public] = [false, true].map(|is_for_visitors| {
            Bytes::from(wire::encode(&FromRoom::Roster(self.roster(is_for_visitors))))
        });
        if has_changed {
            self.shown.roster = self.roster(false);
        }
        for socket in self.sockets().filter(|socket| has_changed || !socket.has_roster) {
            socket.has_roster = true;
            let frame = if socket.guest.pass == Pass::Visitor { &public } else { &full };
            socket.guest.link.send(frame.clone());
        }
    }

    fn show_player(&mut self, index: usize, is_urgent: bool) {
        let Seat { socket: Some(socket), applied, refused, .. } = &mut self.seats[index] else {
            return;
        };
        let extent = match socket.is_up_to_date {
            false => Extent::Whole,
            _ if socket.shown_applied != *applied || socket.echo.is_some() => Extent::Changes,
            _ if is_urgent || self.beats >= socket.shown_at + UPDATE_EVERY => Extent::AnyChanges,
            _ => return,
        };
        let body = &mut self.shown.body;
        body.clear();
        self.rules.show(Audience::Seat(index as u8), extent, body);
        (socket.is_up_to_date, socket.shown_at, socket.shown_applied) =
            (true, self.beats, *applied);
        if !body.is_empty() {
            let (applied, echo, refused) = (*applied, socket.echo.take(), refused.take());
            let update = FromRoom::Update(Update { applied, echo, refused, body });
            socket.guest.link.send(wire::encode(&update).into());
        }
    }

    /// Newcomers get the whole of the very moment that the rest have just been brought up to.
    fn show_watchers(&mut self, is_urgent: bool) {
        if !is_urgent && self.beats < self.shown.watchers_at + UPDATE_EVERY {
            return;
        }
        self.shown.watchers_at = self.beats;
        let has_newcomers = self.watchers.iter().any(|socket| !socket.is_up_to_date);
        let changes = if has_newcomers { Extent::Changes } else { Extent::AnyChanges };
        for (is_up_to_date, extent) in [(true, changes), (false, Extent::Whole)] {
            let mut sockets =
                self.watchers.iter_mut().filter(|it| it.is_up_to_date == is_up_to_date).peekable();
            let body = &mut self.shown.body;
            body.clear();
            if sockets.peek().is_some() {
                self.rules.show(Audience::Watchers, extent, body);
            }
            if !body.is_empty() {
                let frame = Bytes::from(wire::encode(&FromRoom::Update(Update {
                    body,
                    ..Update::default()
                })));
                for socket in sockets {
                    socket.is_up_to_date = true;
                    socket.guest.link.send(frame.clone());
                }
            }
        }
    }
}
