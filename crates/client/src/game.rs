//! One player at one fight: what they press goes in, and what they should see comes out.

use combat::{
    Tick,
    fight::{ActorId, Event, Intent},
};
use terms::Point;
use wire::fight::{Input, Mark};

use crate::{
    Device, Sight,
    bindings::{Bindings, Command},
    controls::Controls,
    narration::Narration,
    record::{Record, Report},
    sight::class_of,
    source::{News, Source},
};

pub struct Game {
    pub sight: Sight,
    pub bindings: Bindings,
    pub source: Source,
    pub(crate) controls: Controls,
    pub(crate) narration: Narration,
    pub(crate) record: Record,
    steered_at: Tick,
    unshown: Vec<Event>,
    has_changed: bool,
}

impl Game {
    /// The source comes back if it has no picture yet.
    pub fn new(source: impl Into<Source>) -> Result<Self, Source> {
        let mut source = source.into();
        let Some(News { picture, .. }) = source.next_news() else { return Err(source) };
        let (content, sitters) = (source.content().clone(), source.sitters(&picture.party));
        let mut sight = Sight::new(content, sitters, picture);
        sight.foresee(source.own());
        let class = sight.me().and_then(|me| class_of(sight.view.figure(me.id)?));
        let mut game = Self {
            bindings: class.map(|class| Bindings::usual(&sight.content, class)).unwrap_or_default(),
            sight,
            source,
            controls: Controls::default(),
            narration: Narration::default(),
            record: Record::default(),
            steered_at: Tick::NEVER,
            unshown: Vec::new(),
            has_changed: true,
        };
        game.look();
        Ok(game)
    }

    pub fn advance(&mut self, millis: f64) {
        self.steer();
        self.source.pass(millis);
        self.look();
        self.send(self.controls.retarget(&self.sight));
    }

    /// A stick turns a little in every frame, and once a tick is as often as that can matter.
    fn steer(&mut self) {
        let is_walking = self.sight.me().is_some_and(|me| me.hands.heading.is_some());
        let is_due = |intent: &Intent| {
            self.steered_at != self.sight.now()
                || matches!(intent, Intent::Move { heading, .. } if heading.is_some() != is_walking)
        };
        if let Some(intent) = self.controls.steer(&self.sight).filter(is_due) {
            self.steered_at = self.sight.now();
            self.send([intent]);
        }
    }

    /// In a replay, goes to a tick without playing what lies between.
    pub fn seek(&mut self, to: Tick) {
        if let Source::Replay(playback) = &mut self.source {
            (self.record, self.narration) = (playback.wind_to(to), Narration::default());
            self.look();
            self.unshown.clear();
        }
    }

    /// For the canvas and the speaker: what has happened since they last asked.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.unshown)
    }

    /// Whether the panels may differ from when this was last called.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    pub fn is_won(&self) -> bool {
        matches!(&self.source, Source::Practice(practice) if practice.is_won())
    }

    pub fn report(&self) -> Report {
        self.record.report(&self.sight, self.sight.me().map(|me| me.id))
    }

    fn look(&mut self) {
        let (sight, before) = (&mut self.sight, self.source.take_change());
        let (then, mut has_news) = (sight.now(), before);
        while let Some(News { picture, events }) = self.source.next_news() {
            sight.sitters = self.source.sitters(&picture.party);
            sight.observe(picture);
            for event in events {
                self.narration.hear(sight, &event);
                self.record.count(sight, &event);
                self.unshown.push(event);
            }
            has_news = true;
        }
        sight.moment = self.source.moment();
        if before {
            sight.sitters = self.source.sitters(&sight.party);
        }
        if has_news || sight.now() != then {
            sight.foresee(self.source.own());
            self.has_changed = true;
        }
        if let Some(refusal) = self.source.take_refusal() {
            self.narration.refuse(refusal, sight.now());
        }
    }

    fn send(&mut self, intents: impl IntoIterator<Item = Intent>) {
        self.give(intents.into_iter().map(Input::Intent));
    }

    /// The first refusal is the one that the player is told, and the rest are not sent.
    pub fn give(&mut self, inputs: impl IntoIterator<Item = Input>) {
        let mut inputs = inputs.into_iter().peekable();
        if inputs.peek().is_none() || self.sight.me().is_none() {
            return;
        }
        for input in inputs {
            match self.source.give(input) {
                // Some abilities work for those who cannot turn.
                Err(_) if matches!(input, Input::Intent(Intent::Face(_))) => {}
                Err(refusal) => {
                    self.narration.refuse(refusal, self.sight.now());
                    self.has_changed = true;
                    break;
                }
                Ok(()) => {}
            }
        }
        self.look();
    }
}

/// What the player does.
impl Game {
    pub fn set_device(&mut self, device: Device) {
        if device != Device::Mouse && self.controls.device != device {
            (self.controls.hovered, self.controls.pointer) = (None, None);
        }
        self.controls.device = device;
    }

    pub fn press(&mut self, command: Command) {
        let (sight, controls) = (&self.sight, &mut self.controls);
        let intents = match command {
            Command::North | Command::South | Command::West | Command::East => {
                controls.held.retain(|&held| held != command);
                controls.held.push(command);
                Vec::new()
            }
            Command::NextEnemy => Vec::from_iter(controls.next_enemy(sight)),
            Command::NextFriend => {
                controls.next_friend(sight);
                Vec::new()
            }
            Command::Rest => vec![Intent::Rest],
            Command::Stop => vec![Intent::Cancel, Intent::Attack(false)],
            Command::Slot(slot) => {
                let ability = sight.slots().find(|&(index, ..)| index == slot);
                ability.map_or(Vec::new(), |(_, id, _)| controls.use_ability(sight, id))
            }
        };
        // A key let go since the last frame must count, or the cast would be refused for moving.
        self.send(self.controls.steer(&self.sight).into_iter().chain(intents));
    }

    pub fn release(&mut self, command: Command) {
        self.controls.held.retain(|&held| held != command);
    }

    /// For when the window loses the keyboard, and no release will come.
    pub fn release_all(&mut self) {
        (self.controls.held, self.controls.stick) = Default::default();
    }

    /// East and south, each from −1 to 1.
    pub fn push_stick(&mut self, stick: [f64; 2]) {
        self.controls.stick = stick;
    }

    pub fn hover(&mut self, id: Option<ActorId>) {
        self.controls.hovered = id;
    }

    pub fn point_at(&mut self, point: Option<Point>) {
        self.controls.pointer = point;
    }

    /// A bound click casts on the frame's member. Any other chooses them, and so does a tap, since a
    /// finger cannot hover while another presses a button.
    pub fn click_frame(&mut self, id: ActorId, chord: &str) {
        let Some(command @ Command::Slot(_)) = self.bindings.command(chord) else {
            return self.choose(id);
        };
        let hovered = self.controls.hovered.replace(id);
        self.press(command);
        self.controls.hovered = hovered;
        if self.controls.device == Device::Touch {
            self.controls.friend = Some(id);
        }
    }

    pub fn choose(&mut self, id: ActorId) {
        let intent = self.sight.view.figure(id).and_then(|figure| self.controls.choose(figure));
        self.has_changed = true;
        self.send(intent);
    }

    /// For a finger that is dragged from a slot: shows the reticle this many metres from the player.
    pub fn drag_aim(&mut self, slot: u8, [east, south]: [f64; 2]) {
        let ability = self.sight.slots().find(|&(index, ..)| index == slot);
        let Some(((_, id, ability), me)) = ability.zip(self.sight.me()) else { return };
        let scale = 100.0 * (f64::from(ability.range.0 - 10) / 100.0 / east.hypot(south)).min(1.0);
        let (x, y) =
            (me.position.x + (east * scale) as i32, me.position.y + (south * scale) as i32);
        let spot = self.sight.map().reach(me.position, Point { x, y });
        (self.controls.aiming, self.controls.pointer) = (Some(id), Some(spot));
    }

    /// Casts what waits for a spot, at the pointer. Returns whether anything did.
    pub fn place(&mut self) -> bool {
        let Some(id) = self.controls.aiming else { return false };
        let intents = self.controls.use_ability(&self.sight, id);
        self.send(intents);
        true
    }

    /// Returns whether there was a reticle to put away.
    pub fn stop_aiming(&mut self) -> bool {
        self.controls.aiming.take().is_some()
    }

    /// Puts a mark on the target, or takes it off if they bear it already.
    pub fn mark_target(&mut self, mark: Mark) {
        let target = self.sight.target().map(|target| target.id);
        let bearer = target.filter(|&id| self.sight.party.mark_on(id) != Some(mark));
        self.give([Input::Mark(mark, bearer)]);
    }
}
