use combat::{
    Heading, Length, Seed,
    content::ContentPack,
    fight::{ActorId, Event, EventKind},
};
use emberwake_client::{
    Game,
    bindings::Command,
    hud::{Slot, UnitFrame},
    source::{Plan, Practice},
};
use terms::{Class, Difficulty, Point};

pub const TANK: ActorId = ActorId(0);

pub struct Player {
    pub game: Game,
    pub events: Vec<Event>,
}

impl Player {
    /// In The Drowned Bell, just before this boss.
    pub fn at_boss(class: Class, boss: u8) -> Self {
        Self::of(class, "drowned-bell", Some(boss))
    }

    pub fn of(class: Class, dungeon: &str, boss: Option<u8>) -> Self {
        let content = ContentPack::built_in().unwrap();
        let dungeon = content.dungeons.find(dungeon).unwrap();
        let plan = Plan { dungeon, difficulty: Difficulty::Normal, class, boss };
        Self {
            game: Game::new(Practice::start(&content, plan, Seed::numbered(0, 1)).unwrap())
                .ok()
                .unwrap(),
            events: Vec::new(),
        }
    }

    pub fn id(&self) -> ActorId {
        self.game.sight.me().unwrap().id
    }

    pub fn position(&self) -> Point {
        self.game.sight.me().unwrap().position
    }

    pub fn wait(&mut self, millis: u32) {
        (0..millis / 50).for_each(|_| self.game.advance(50.0));
        self.events.extend(self.game.take_events());
    }

    /// Keeps near the tank until `holds`, and then stands still.
    #[track_caller]
    pub fn follow_until(&mut self, holds: impl Fn(&Self) -> bool) {
        for _ in 0..4_000 {
            if holds(self) {
                self.game.push_stick([0.0; 2]);
                return self.game.advance(0.0);
            }
            self.keep_up();
            self.wait(50);
        }
        panic!("it never happened");
    }

    pub fn keep_up(&mut self) {
        let (sight, here) = (&self.game.sight, self.position());
        let tank = sight.view.figure(TANK).unwrap();
        let stop = sight
            .map()
            .next_stop(here, tank.position)
            .filter(|_| !sight.can_reach(tank, Length::metres(14)));
        let step = stop
            .and_then(|stop| Heading::between(here, stop))
            .map(|way| way.step(Point::default(), Length(100)));
        self.game.push_stick(
            step.map_or([0.0; 2], |step| [step.x, step.y].map(|part| f64::from(part) / 100.0)),
        );
    }

    /// The boss has been fought for some seconds, and is the player's target.
    pub fn fighting(mut self) -> Self {
        self.follow_until(|player| player.game.hud().target.is_some_and(|boss| boss.health < 950));
        self
    }

    pub fn slot(&self, name: &str) -> Slot {
        self.game.hud().slots.into_iter().find(|slot| slot.name == name).unwrap()
    }

    pub fn frame(&self, id: ActorId) -> UnitFrame {
        self.game.hud().party.into_iter().find(|frame| frame.id == id).unwrap()
    }

    pub fn press(&mut self, name: &str) {
        self.game.press(Command::Slot(self.slot(name).index));
        self.wait(0);
    }

    /// Whom the player's latest cast was aimed at.
    pub fn last_mark(&self) -> Option<ActorId> {
        let is_cast =
            |event: &&Event| matches!(event.kind, EventKind::Cast | EventKind::CastStarted);
        self.events
            .iter()
            .filter(is_cast)
            .rfind(|event| event.source == Some(self.id()))
            .unwrap()
            .target
    }
}
