//! Who comes in, and who is put out.

use wire::room::{Farewell, FromRoom, Welcome};

use super::{BEAT, Life, Room, Seat, Socket, hearing::MOST_FRAMES_AT_ONCE};
use crate::{Guest, Pass, Seating, ledger::Entry};

const SOCKETS_PER_ADDRESS: usize = 12;
const SIGNED_IN_WATCHERS: usize = 16;

impl Room {
    pub fn enter(&mut self, mut guest: Guest) {
        if let Err(farewell) = self.make_way_for(&guest) {
            return guest.link.close(farewell);
        }
        let seat = match guest.pass {
            Pass::Seat { seat, .. } => Some(seat),
            _ => None,
        };
        let place = seat.map(|seat| &self.seats[usize::from(seat)]);
        let welcome = Welcome {
            epoch: self.epoch,
            seat,
            applied: place.map_or(0, |place| place.applied),
            is_return: place.is_some_and(|place| place.has_come),
            step_micros: (BEAT.as_micros() as u64 / self.pace) as u32,
        };
        guest.link.send(wire::encode(&FromRoom::Welcome(welcome)).into());
        let socket = Socket {
            guest,
            has_roster: false,
            is_up_to_date: false,
            heard_at: self.beats,
            shown_at: self.beats,
            shown_applied: welcome.applied,
            echo: None,
            allowance: MOST_FRAMES_AT_ONCE,
        };
        match seat {
            Some(seat) => self.sit(seat.into(), socket),
            None => self.watchers.push(socket),
        }
    }

    /// A player is never kept out by watchers at their own address: one of those goes instead.
    fn make_way_for(&mut self, guest: &Guest) -> Result<(), Farewell> {
        let is_neighbour = |socket: &Socket| socket.guest.address == guest.address;
        let neighbours = |room: &Self| {
            room.players().chain(&room.watchers).filter(|it| is_neighbour(it)).count()
        };
        let signed_in = self.watchers.iter().filter(|it| it.guest.pass != Pass::Visitor).count();
        match guest.pass {
            _ if self.life != Life::Open => Err(Farewell::Unavailable),
            Pass::Seat { seat, tenure } => {
                match self.seats.get(usize::from(seat)).map(|seat| seat.sitter.tenure.cmp(&tenure))
                {
                    Some(std::cmp::Ordering::Equal) => {}
                    // The store's word on them has yet to come.
                    Some(std::cmp::Ordering::Less) => return Err(Farewell::Unavailable),
                    _ => return Err(Farewell::Removed),
                }
                let is_replacing =
                    self.seats[usize::from(seat)].socket.as_ref().is_some_and(is_neighbour);
                if neighbours(self) - usize::from(is_replacing) >= SOCKETS_PER_ADDRESS
                    && let Some(newest) = self.watchers.iter().rposition(is_neighbour)
                {
                    self.watchers.remove(newest).guest.link.close(Farewell::Crowded);
                }
                Ok(())
            }
            Pass::SignedIn | Pass::Visitor if !self.is_public => Err(Farewell::NotFound),
            _ if neighbours(self) >= SOCKETS_PER_ADDRESS => Err(Farewell::Crowded),
            Pass::Staff | Pass::SignedIn if signed_in >= SIGNED_IN_WATCHERS => {
                Err(Farewell::Crowded)
            }
            _ => Ok(()),
        }
    }

    fn sit(&mut self, index: usize, socket: Socket) {
        let seat = &mut self.seats[index];
        // What the last socket sent and was not yet due would only surprise them now.
        seat.queue.clear();
        (seat.received, seat.refused) = (seat.applied, None);
        let has_come = std::mem::replace(&mut seat.has_come, true);
        match seat.socket.replace(socket) {
            Some(mut old) => old.guest.link.close(Farewell::Replaced),
            None => {
                self.note(index, Entry::Attend(true));
                let name = &self.seats[index].sitter.name;
                let words = format!("{name} {}.", if has_come { "is back" } else { "is here" });
                self.announce_but_to(Some(index), &words);
            }
        }
        if let Some(notice) = self.notice.clone() {
            self.whisper(index, &notice);
        }
    }

    /// Their seat is held, and the rules play it. With no farewell, the socket is already gone.
    pub(super) fn lose(&mut self, index: usize, farewell: Option<Farewell>) {
        let Some(mut socket) = self.seats[index].socket.take() else { return };
        farewell.into_iter().for_each(|farewell| socket.guest.link.close(farewell));
        self.seats[index].queue.clear();
        self.note(index, Entry::Attend(false));
    }

    pub fn seat(&mut self, Seating { sitters, is_public }: Seating) {
        self.is_public = is_public;
        self.dismiss_watchers(Farewell::NotFound, |guest| !is_public && guest.pass != Pass::Staff);
        for (index, sitter) in sitters.into_iter().enumerate() {
            let known = self.seats.get(index).map(|seat| &seat.sitter);
            let is_new_brief = known.is_none_or(|known| known.brief != sitter.brief);
            match known {
                None => self.seats.push(Seat::default()),
                Some(known) if known.tenure != sitter.tenure => {
                    let words = format!("{} takes the place of {}.", sitter.name, known.name);
                    self.lose(index, Some(Farewell::Removed));
                    self.seats[index] = Seat::default();
                    self.announce_but_to(None, &words);
                }
                Some(_) => {}
            }
            if is_new_brief {
                self.note(index, Entry::Assign(sitter.brief.clone()));
            }
            if !sitter.news.is_empty() && sitter.news != self.seats[index].sitter.news {
                self.whisper(index, &sitter.news);
            }
            self.seats[index].sitter = sitter;
        }
    }

    pub fn revoke(&mut self, tokens: &[u32]) {
        let is_revoked =
            |guest: &Guest| guest.token.as_ref().is_some_and(|token| tokens.contains(token));
        self.dismiss_watchers(Farewell::SignedOut, is_revoked);
        for index in 0..self.seats.len() {
            if self.seats[index].socket.as_ref().is_some_and(|socket| is_revoked(&socket.guest)) {
                self.lose(index, Some(Farewell::SignedOut));
            }
        }
    }

    pub fn dismiss_visitors(&mut self) {
        self.dismiss_watchers(Farewell::NotFound, |guest| guest.pass == Pass::Visitor);
    }

    fn dismiss_watchers(&mut self, farewell: Farewell, is_to_go: impl Fn(&Guest) -> bool) {
        let going = self.watchers.extract_if(.., |socket| is_to_go(&socket.guest));
        going.for_each(|mut socket| socket.guest.link.close(farewell));
    }

    pub(super) fn turn_everyone_out(&mut self, farewell: Farewell, life: Life) {
        self.life = life;
        self.dismiss_watchers(farewell, |_| true);
        let players = self.seats.iter_mut().filter_map(|seat| seat.socket.take());
        players.for_each(|mut socket| socket.guest.link.close(farewell));
    }
}
