//! One seat's connection: it follows the stream, sends its player's intents, and times the answers.

use std::{collections::VecDeque, time::Duration};

use terms::Keyword;
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at, sleep};
use wire::{
    Garbled,
    fight::{Decoder, Input},
    room::{Farewell, FromRoom, PLAYER_PINGS_EVERY_MILLIS, ToRoom},
};

use super::{
    Failure, Trial,
    player::{Player, TURN},
    socket::{Closed, Socket},
};

const PINGS_EVERY: Duration = Duration::from_millis(PLAYER_PINGS_EVERY_MILLIS as u64);
const LONGEST_SILENCE: Duration = Duration::from_secs(10);
const MOST_RECONNECTS: u32 = 5;
const RECONNECTS_AFTER: Duration = Duration::from_millis(500);

pub struct Client<'a> {
    pub trial: &'a Trial,
    pub run: u64,
    pub seat: u8,
    /// Under a second. It keeps the clients from all speaking at once.
    pub lag: Duration,
    pub on_combat: &'a (dyn Fn() + Sync),
}

enum Parting {
    Closed(Closed),
    Garbled,
}

impl Client<'_> {
    /// Until the run is over.
    pub async fn play(self) -> Result<(), Failure> {
        let mut reconnects = 0;
        loop {
            let socket = self.trial.target.take_seat(self.run, self.seat).await;
            let socket = socket.map_err(|cause| self.failure("could not be taken", &cause))?;
            let cause = match Sitting::new(&self, socket).follow().await {
                Parting::Closed(Closed(Some(Farewell::Ended))) => return Ok(()),
                Parting::Closed(Closed(farewell))
                    if reconnects < MOST_RECONNECTS
                        && farewell.is_none_or(Farewell::is_passing) =>
                {
                    reconnects += 1;
                    self.trial.tally.lock().reconnects += 1;
                    sleep(RECONNECTS_AFTER).await;
                    continue;
                }
                Parting::Closed(Closed(Some(farewell))) => farewell.label(),
                Parting::Closed(Closed(None)) => "The realm hung up, or fell silent.",
                Parting::Garbled => {
                    "Its frames make no sense. Test with the same build and content as the realm's."
                }
            };
            return Err(self.failure("was lost", cause));
        }
    }

    fn failure(&self, what: &str, cause: &str) -> Failure {
        Failure::Failed(format!("Seat {} of run {} {what}. {cause}", self.seat, self.run))
    }
}

/// What lasts as long as one socket.
struct Sitting<'a> {
    client: &'a Client<'a>,
    socket: Socket,
    decoder: Decoder,
    player: Player,
    last_number: u32,
    /// Each with its number and when it was sent.
    unacknowledged: VecDeque<(u32, Instant)>,
}

fn every(period: Duration, first_after: Duration) -> Interval {
    let mut timer = interval_at(Instant::now() + first_after, period);
    timer.set_missed_tick_behavior(MissedTickBehavior::Skip);
    timer
}

impl<'a> Sitting<'a> {
    fn new(client: &'a Client<'a>, socket: Socket) -> Self {
        Self {
            client,
            socket,
            decoder: Decoder::default(),
            player: Player::new(client.trial.content.clone()),
            last_number: 0,
            unacknowledged: VecDeque::new(),
        }
    }

    async fn follow(&mut self) -> Parting {
        let lag = self.client.lag;
        let (mut turns, mut pings) = (every(TURN, lag / 5), every(PINGS_EVERY, lag));
        let (began, mut heard_at) = (Instant::now(), Instant::now());
        loop {
            tokio::select! {
                biased;
                frame = self.socket.receive() => match frame.map(|frame| self.hear(&frame)) {
                    Ok(Ok(())) => heard_at = Instant::now(),
                    Ok(Err(Garbled)) => return Parting::Garbled,
                    Err(closed) => return Parting::Closed(closed),
                },
                _ = turns.tick() => self.take_turn(),
                _ = pings.tick() => {
                    if heard_at.elapsed() > LONGEST_SILENCE {
                        return Parting::Closed(Closed(None));
                    }
                    self.socket.send(&ToRoom::Ping(began.elapsed().as_millis() as u32));
                }
            }
        }
    }

    fn hear(&mut self, frame: &[u8]) -> Result<(), Garbled> {
        let (message, trial) = (wire::decode(frame)?, self.client.trial);
        trial.tally.lock().count_frame(&self.socket.take_traffic());
        match message {
            FromRoom::Welcome(welcome) => self.last_number = welcome.applied,
            FromRoom::Update(update) => {
                self.decoder.decode(update.body)?;
                let mut tally = trial.tally.lock();
                tally.refused += u64::from(update.refused.is_some());
                while let Some((_, sent)) =
                    self.unacknowledged.pop_front_if(|(number, _)| *number <= update.applied)
                {
                    tally.count_wait(sent.elapsed());
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn take_turn(&mut self) {
        let Some(view) = self.decoder.picture().map(|picture| &picture.view) else { return };
        let body = wire::encode(&Input::Intent(self.player.choose(view)));
        self.last_number += 1;
        self.unacknowledged.push_back((self.last_number, Instant::now()));
        // That step has passed, so the room holds nothing back and the wait is all its own.
        self.socket.send(&ToRoom::Input { number: self.last_number, at: view.tick.0, body: &body });
        self.client.trial.tally.lock().count_intent(view);
        if view.progress.in_combat {
            (self.client.on_combat)();
        }
    }
}

/// What was never answered counts for as long as it waited, or a stalled room would look quick.
impl Drop for Sitting<'_> {
    fn drop(&mut self) {
        let mut tally = self.client.trial.tally.lock();
        self.unacknowledged.iter().for_each(|(_, sent)| tally.count_wait(sent.elapsed()));
    }
}
