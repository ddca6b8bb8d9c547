//! What comes in on the sockets. Whatever is not understood changes nothing.

use api::Heard;
use bytes::Bytes;
use wire::room::{
    Farewell, FromRoom, PLAYER_PINGS_EVERY_MILLIS, ToRoom, WATCHER_PINGS_EVERY_MILLIS,
};

use super::{BEATS_A_SECOND, Room, Socket};

/// Forty a second. A stalled connection may bring a few seconds' worth at once.
const FRAMES_A_BEAT: u64 = 2;
pub(super) const MOST_FRAMES_AT_ONCE: u64 = 120;
const MOST_QUEUED: usize = 120;
/// In steps. An input for later than this is applied then.
const LONGEST_HOLD: u32 = 40;
const PINGS_MISSED: u64 = 5;

/// Why a socket is no more: the farewell that it is owed, unless it is already gone.
type Parting = Option<Farewell>;

impl Socket {
    fn next_frame(&mut self, beats: u64, patience: u64) -> Result<Option<Bytes>, Parting> {
        match self.guest.link.receive() {
            Heard::Frame(_) if self.allowance == 0 => Err(Some(Farewell::TooFast)),
            Heard::Frame(frame) => {
                (self.allowance, self.heard_at) = (self.allowance - 1, beats);
                Ok(Some(frame))
            }
            Heard::Nothing if beats - self.heard_at > patience => Err(Some(Farewell::Silent)),
            Heard::Nothing => Ok(None),
            Heard::TooLarge => Err(Some(Farewell::TooLarge)),
            Heard::Clogged => Err(Some(Farewell::TooSlow)),
            Heard::Gone => Err(None),
        }
    }

    fn allow(&mut self, beats: u64) {
        self.allowance = (self.allowance + beats * FRAMES_A_BEAT).min(MOST_FRAMES_AT_ONCE);
    }
}

impl Room {
    pub(super) fn hear_everyone(&mut self) {
        for seat in 0..self.seats.len() {
            if let Err(parting) = self.hear_player(seat) {
                self.lose(seat, parting);
                let words =
                    format!("{} is away. Their seat is held.", self.seats[seat].sitter.name);
                self.announce_but_to(None, &words);
            }
        }
        // A watcher has nothing to say but that they are there, so once a second will do.
        if (self.beats + u64::from(self.id)).is_multiple_of(BEATS_A_SECOND) {
            let (beats, patience) = (self.beats, self.patience(WATCHER_PINGS_EVERY_MILLIS));
            self.watchers.retain_mut(|socket| {
                let parting = hear_watcher(socket, beats, patience).err();
                parting
                    .flatten()
                    .into_iter()
                    .for_each(|farewell| socket.guest.link.close(farewell));
                parting.is_none()
            });
        }
    }

    fn patience(&self, pings_every_millis: u32) -> u64 {
        self.seconds(PINGS_MISSED * u64::from(pings_every_millis) / 1_000)
    }

    fn hear_player(&mut self, index: usize) -> Result<(), Parting> {
        let (beats, patience) = (self.beats, self.patience(PLAYER_PINGS_EVERY_MILLIS));
        self.seats[index].socket.iter_mut().for_each(|socket| socket.allow(1));
        while let Some(socket) = &mut self.seats[index].socket
            && let Some(frame) = socket.next_frame(beats, patience)?
        {
            match wire::decode(&frame) {
                Ok(ToRoom::Input { number, at, body }) => self.queue(index, number, at, body)?,
                Ok(ToRoom::Ping(stamp)) => socket.echo = Some(stamp),
                Ok(ToRoom::Chat(text)) => self.chat(index, text),
                Ok(ToRoom::Pause(is_paused)) => self.is_paused = is_paused,
                Ok(ToRoom::AskReady) => self.ask_ready(index),
                Ok(ToRoom::Ready(is_ready)) => self.answer_ready(index, is_ready),
                Err(wire::Garbled) => {}
            }
        }
        Ok(())
    }

    fn queue(&mut self, index: usize, number: u32, at: u32, body: &[u8]) -> Result<(), Parting> {
        let (seat, latest) = (&mut self.seats[index], self.rules.now() + LONGEST_HOLD);
        if seat.queue.len() >= MOST_QUEUED {
            return Err(Some(Farewell::TooFast));
        } else if number > seat.received {
            seat.received = number;
            seat.queue.push_back((number, at.min(latest), body.to_vec()));
        }
        Ok(())
    }
}

fn hear_watcher(socket: &mut Socket, beats: u64, patience: u64) -> Result<(), Parting> {
    socket.allow(BEATS_A_SECOND);
    while socket.next_frame(beats, patience)?.is_some() {}
    if socket.heard_at == beats {
        socket.guest.link.send(wire::encode(&FromRoom::Alive).into());
    }
    Ok(())
}
