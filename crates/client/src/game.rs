//! One player at one fight: what they press goes in, and what they should see comes out.

use combat::{
    Seed, Ticks,
    companion::{Order, Skill},
    content::ContentPack,
    fight::{ActorId, Event, Intent},
};
use terms::Point;

use crate::{
    Device, Sight,
    bindings::{Bindings, Command},
    controls::Controls,
    narration::Narration,
    practice::{Plan, Practice},
    record::{Record, Report},
};

const TICK_MILLIS: f64 = Ticks(1).as_millis() as f64;
/// After a longer gap, such as a sleeping tab's, the fight goes on from where it was.
const LONGEST_CATCH_UP: f64 = 10.0 * TICK_MILLIS;

pub struct Game {
    pub sight: Sight,
    pub bindings: Bindings,
    pub(crate) controls: Controls,
    pub(crate) narration: Narration,
    pub(crate) record: Record,
    practice: Practice,
    /// Milliseconds into the present tick.
    elapsed: f64,
    unshown: Vec<Event>,
    has_changed: bool,
}

impl Game {
    pub fn practice(content: &std::sync::Arc<ContentPack>, plan: Plan, seed: Seed) -> Option<Self> {
        let practice = Practice::start(content, plan, seed)?;
        Some(Self {
            sight: Sight::new(content.clone(), practice.sitters(), practice.view()),
            bindings: Bindings::usual(content, plan.class),
            controls: Controls::default(),
            narration: Narration::default(),
            record: Record::default(),
            practice,
            elapsed: 0.0,
            unshown: Vec::new(),
            has_changed: true,
        })
    }

    pub fn advance(&mut self, millis: f64) {
        self.send(self.controls.steer(&self.sight));
        self.elapsed += millis.clamp(0.0, LONGEST_CATCH_UP);
        while self.elapsed >= TICK_MILLIS {
            self.elapsed -= TICK_MILLIS;
            self.practice.step();
            self.look();
            self.send(self.controls.retarget(&self.sight));
        }
    }

    /// How far through the present tick it is, from 0 to 1.
    pub fn between_ticks(&self) -> f64 {
        self.elapsed / TICK_MILLIS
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
        self.practice.is_won()
    }

    pub fn report(&self) -> Report {
        self.record.report(&self.sight)
    }

    fn look(&mut self) {
        self.sight.observe(self.practice.view());
        for event in self.practice.take_events() {
            self.narration.hear(&self.sight, &event);
            self.record.count(&self.sight, &event);
            self.unshown.push(event);
        }
        self.has_changed = true;
    }

    /// The first refusal is the one that the player is told, and the rest are not sent.
    fn send(&mut self, intents: impl IntoIterator<Item = Intent>) {
        let mut intents = intents.into_iter().peekable();
        if intents.peek().is_none() {
            return;
        }
        for intent in intents {
            match self.practice.submit(intent) {
                // Some abilities work for those who cannot turn.
                Err(_) if matches!(intent, Intent::Face(_)) => {}
                Err(refusal) => {
                    self.narration.refuse(refusal, self.sight.now());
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

    pub fn order(&mut self, order: impl FnOnce(combat::fight::Seat) -> Order) {
        self.practice.order(order(self.practice.seat()));
    }

    pub fn set_skill(&mut self, skill: Skill) {
        self.practice.set_skill(skill);
    }
}
