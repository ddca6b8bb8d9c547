//! A room, as its frames tell of it. Whoever has the socket feeds it those and sends what it has to say.

use std::{collections::VecDeque, sync::Arc};

use combat::{
    Tick,
    content::ContentPack,
    fight::{Actor, Refusal},
};
use terms::Keyword;
use wire::{
    Garbled,
    fight::{Decoder, Input, Party},
    room::{
        FromRoom, PLAYER_PINGS_EVERY_MILLIS, Readiness, Roster, Seated, Standing, ToRoom, Update,
        WATCHER_PINGS_EVERY_MILLIS, Welcome,
    },
};

use super::{Moment, News, TICK_MILLIS, clock::Clock, foresight::Foresight};

const CHAT_LINES: usize = 30;
/// The first few pings go this many times as often, to find the round trip soon.
const EARLY_PINGS: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct ChatLine {
    pub serial: u32,
    /// `None` if it is the room that speaks.
    pub speaker: Option<String>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RoomStatus {
    /// `None` while there is no connection.
    pub standing: Option<Standing>,
    /// The run is over, and that is why the connection has closed.
    pub has_ended: bool,
    pub round_trip_millis: Option<u32>,
    pub corrections: u32,
    pub players: usize,
    pub watchers: u32,
    pub is_lone: bool,
    pub asks_if_ready: bool,
    pub chat: Arc<VecDeque<ChatLine>>,
}

pub struct Online {
    pub has_ended: bool,
    content: Arc<ContentPack>,
    /// `None` between sockets.
    welcome: Option<Welcome>,
    roster: Roster,
    decoder: Decoder,
    news: VecDeque<News>,
    clock: Clock,
    foresight: Foresight,
    /// The numbers of the last input that was sent, and of the last that the picture shows.
    sent: u32,
    applied: u32,
    needs_rebuild: bool,
    pinged_at: f64,
    wants_pause: bool,
    outbox: Vec<Vec<u8>>,
    chat: Arc<VecDeque<ChatLine>>,
    refusal: Option<Refusal>,
    has_changed: bool,
}

impl Online {
    pub fn new(content: Arc<ContentPack>) -> Self {
        Self {
            content,
            welcome: None,
            roster: Roster::default(),
            decoder: Decoder::default(),
            news: VecDeque::new(),
            clock: Clock::new(TICK_MILLIS),
            foresight: Foresight::default(),
            sent: 0,
            applied: 0,
            needs_rebuild: false,
            pinged_at: f64::MIN,
            wants_pause: false,
            has_ended: false,
            outbox: Vec::new(),
            chat: Arc::default(),
            refusal: None,
            has_changed: false,
        }
    }

    /// It came this many milliseconds after time last passed here. After a fault, take a new socket.
    pub fn receive(&mut self, frame: &[u8], after: f64) -> Result<(), Garbled> {
        match wire::decode(frame)? {
            FromRoom::Welcome(welcome) => self.begin(welcome),
            FromRoom::Roster(roster) => self.roster = roster,
            FromRoom::Update(update) => return self.update(update, self.clock.now + after),
            FromRoom::Said { seat, text } => {
                let speaker = seat.and_then(|seat| self.roster.seats.get(usize::from(seat)));
                let (speaker, text) = (speaker.map(|it| it.name.clone()), text.to_owned());
                let chat = Arc::make_mut(&mut self.chat);
                let serial = chat.back().map_or(0, |line| line.serial + 1);
                chat.drain(..(chat.len() + 1).saturating_sub(CHAT_LINES));
                chat.push_back(ChatLine { serial, speaker, text });
            }
            FromRoom::Alive => {}
        }
        if !self.is_running() {
            self.clock.stop();
            self.needs_rebuild = true;
        }
        self.has_changed = true;
        Ok(())
    }

    fn begin(&mut self, welcome: Welcome) {
        self.disconnect();
        (self.welcome, self.sent, self.applied) = (Some(welcome), welcome.applied, welcome.applied);
        (self.clock.step_millis, self.pinged_at) = (f64::from(welcome.step_micros) / 1e3, f64::MIN);
        self.decoder = Decoder::default();
        self.foresight.start_again();
        self.say(&ToRoom::Pause(self.wants_pause));
    }

    fn update(&mut self, update: Update<'_>, at: f64) -> Result<(), Garbled> {
        let events = self.decoder.decode(update.body)?;
        let picture = self.decoder.picture().ok_or(Garbled)?.clone();
        self.clock.hear(picture.view.tick, at, self.is_running());
        if let Some(stamp) = update.echo {
            self.clock.note_trip(f64::from((at as u32).wrapping_sub(stamp)));
        }
        let refusal = update.refused.and_then(|code| Refusal::ALL.get(usize::from(code)));
        (self.refusal, self.applied) = (refusal.copied().or(self.refusal), update.applied);
        self.news.push_back(News { picture, events });
        self.needs_rebuild = true;
        Ok(())
    }

    pub fn disconnect(&mut self) {
        self.has_changed |= self.welcome.take().is_some();
        self.outbox.clear();
        self.clock.stop();
    }

    pub fn take_outgoing(&mut self) -> Vec<Vec<u8>> {
        std::mem::take(&mut self.outbox)
    }

    /// Nothing is kept for a later socket.
    pub fn say(&mut self, frame: &ToRoom<'_>) {
        self.outbox.extend(self.welcome.map(|_| wire::encode(frame)));
    }

    /// The room grants it only to a lone player.
    pub fn ask_pause(&mut self, wants_pause: bool) {
        if std::mem::replace(&mut self.wants_pause, wants_pause) != wants_pause {
            self.say(&ToRoom::Pause(wants_pause));
        }
    }

    pub fn pings_every(&self) -> f64 {
        f64::from(if self.seat().is_some() {
            PLAYER_PINGS_EVERY_MILLIS
        } else {
            WATCHER_PINGS_EVERY_MILLIS
        })
    }

    pub fn status(&self) -> RoomStatus {
        let own = self.seat().and_then(|seat| self.roster.seats.get(usize::from(seat)));
        RoomStatus {
            standing: self.welcome.map(|_| self.roster.standing),
            has_ended: self.has_ended,
            round_trip_millis: self.clock.round_trip().map(|millis| millis as u32),
            corrections: self.foresight.corrections,
            players: self.roster.players(),
            watchers: self.roster.watchers,
            is_lone: (own.is_some() || self.welcome.is_none()) && self.roster.is_lone(),
            asks_if_ready: own.is_some_and(|own| own.readiness == Some(Readiness::Asked)),
            chat: self.chat.clone(),
        }
    }

    fn seat(&self) -> Option<u8> {
        self.welcome?.seat
    }

    fn is_running(&self) -> bool {
        self.welcome.is_some() && self.roster.standing == Standing::Running
    }

    pub(super) fn content(&self) -> &Arc<ContentPack> {
        &self.content
    }

    pub(super) fn pass(&mut self, millis: f64) {
        self.clock.pass(millis, self.seat().is_some());
        let now = Tick(self.clock.moment().ahead as u32);
        self.foresight.run_until(now);
        let is_past =
            self.welcome.is_some() && self.foresight.now().is_some_and(|foreseen| foreseen > now);
        if (self.needs_rebuild || is_past)
            && let Some(picture) = self.decoder.picture()
        {
            self.foresight.rebuild(&self.content, &picture.view, self.applied, now);
            (self.needs_rebuild, self.has_changed) = (false, true);
        }
        let is_early = self.seat().is_some() && self.clock.trips_timed() < EARLY_PINGS;
        if self.clock.now - self.pinged_at
            >= self.pings_every() / if is_early { EARLY_PINGS as f64 } else { 1.0 }
        {
            self.pinged_at = self.clock.now;
            self.say(&ToRoom::Ping(self.clock.now as u32));
        }
    }

    pub(super) fn next_news(&mut self) -> Option<News> {
        self.news.pop_front()
    }

    pub(super) fn moment(&self) -> Moment {
        self.clock.moment()
    }

    pub(super) fn sitters(&self, _: &Party) -> Vec<Seated> {
        self.roster.seats.clone()
    }

    pub(super) fn own(&self) -> Option<&Actor> {
        self.foresight.actor()
    }

    /// What the prediction refuses is never sent. With no socket, nothing is even foreseen.
    pub(super) fn give(&mut self, input: Input) -> Result<(), Refusal> {
        if self.welcome.is_none() {
            return Ok(());
        }
        let number = self.sent + 1;
        let at = match input {
            Input::Intent(intent) => self.foresight.submit(number, intent)?.0,
            _ => 0,
        };
        (self.sent, self.has_changed) = (number, true);
        self.say(&ToRoom::Input { number, at, body: &wire::encode(&input) });
        Ok(())
    }

    pub(super) fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    pub(super) fn take_refusal(&mut self) -> Option<Refusal> {
        self.refusal.take()
    }
}
