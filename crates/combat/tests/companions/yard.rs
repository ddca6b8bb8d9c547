//! Four companions of the built-in classes and one person, in a long room with one enemy.

use emberwake_combat::{
    Heading, Seed, Ticks,
    companion::{Companion, Order, Skill, Style},
    content::{ContentPack, Source, built_in_sources},
    fight::{Actor, ActorId, Aim, Event, EventKind, Fight, Intent, Seat, Setup},
};
use terms::{Class, Difficulty};

pub const TANK: ActorId = ActorId(0);
pub const HEALER: ActorId = ActorId(1);
pub const KNIFE: ActorId = ActorId(2);
pub const CASTER: ActorId = ActorId(3);
pub const PERSON: ActorId = ActorId(4);
pub const FOE: ActorId = ActorId(5);
pub const OTHER_FOE: ActorId = ActorId(6);
pub const PERSONS_SEAT: Seat = Seat(4);

/// Every member knows these, and no companion finds them worth using.
const PROPS: [&str; 4] = ["wound", "hex", "squander", "insult"];
const CONTENT: &str = r#"
abilities.wound = { name = "Wound", target = "friendly", range = 99, off_global = true, effects = [{ damage = { health = 10 } }], school = "arcane" }
abilities.hex = { name = "Hex", target = "friendly", range = 99, off_global = true, effects = [{ apply = "hex" }] }
abilities.squander = { name = "Squander", target = "self", off_global = true, cost = { pool = "mana", percent = 90 }, effects = ["reveal"] }
abilities.insult = { name = "Insult", range = 99, off_global = true, effects = [{ threat = { flat = 60000 } }] }
abilities.tap = { name = "Tap", cooldown = 2, effects = [{ damage = { flat = 1 } }] }
abilities.chant = { name = "Chant", school = "fire", range = 60, cast = 4, effects = [{ damage = { flat = 1 } }] }
abilities.blaze = { name = "Blaze", range = 60, shape = { ground = { radius = 4, warning = 3.5 } }, effects = [{ damage = { flat = 1 } }] }
auras.hex = { name = "Hex", harmful = true, kind = "magic", lasts = 60 }
creatures.post = { name = "Post", health = 9000, attack = "tap" }
creatures.eel = { name = "Eel", health = 10, attack = "tap", passives = ["lurking"] }
creatures.chanter = { name = "Chanter", health = 9000, moves = [{ ability = "chant", first = 8, every = 35 }] }
creatures.burner = { name = "Burner", health = 9000, moves = [{ ability = "blaze", first = 8, every = 6, at = "random" }] }

[dungeons.yard]
name = "Yard"
about = ""
level = 30
normal = { health = 5000, power = 100 }
heroic = { health = 5000, power = 100 }
entrance = [40, 30]
rooms = [{ name = "Yard", at = [0, 0], size = [120, 60] }]
"#;

pub struct Yard {
    pub fight: Fight,
    pub companions: Vec<Companion>,
    past: Vec<Event>,
}

impl Yard {
    pub fn new(foes: &[&str]) -> Self {
        Self::of([Class::Bulwark, Class::Lanternkeeper, Class::Gloamknife, Class::Rimeweaver], foes)
    }

    /// The foes stand together, 40 m east of the party.
    pub fn of(classes: [Class; 4], foes: &[&str]) -> Self {
        let text = format!("{CONTENT}packs = [{{ at = [80, 30], creatures = {foes:?} }}]");
        let mut sources = built_in_sources();
        sources.push(Source { name: "yard.toml".into(), text, ..sources[0].clone() });
        let content = ContentPack::load(&sources).unwrap();
        let loadout = |class| {
            let mut loadout = content.loadout(class, 30).unwrap();
            let props = PROPS.map(|id| (content.abilities.find(id).unwrap(), 1));
            // A tank would take to the insult.
            loadout.abilities.extend(&props[..if class == Class::Wayhunter { 4 } else { 3 }]);
            loadout
        };
        let setup = Setup {
            dungeon: content.dungeons.find("yard").unwrap(),
            difficulty: Difficulty::Normal,
            party: classes.into_iter().chain([Class::Wayhunter]).map(loadout).collect(),
            seed: Seed::numbered(0, 0),
            first_pack: 0,
        };
        let style = Style { skill: Skill::BEST, ..Style::default() };
        Self {
            fight: Fight::new(content.clone(), &setup).unwrap(),
            companions: (0..4).map(|seat| Companion::new(Seat(seat), style, seat.into())).collect(),
            past: Vec::new(),
        }
    }

    /// The tank has pulled, and everyone has had time to take their places.
    pub fn fighting(mut self) -> Self {
        self.until(|yard| yard.fight.progress().in_combat);
        self.wait(6);
        self.past.clear();
        self
    }

    pub fn order(&mut self, order: Order) {
        self.companions.iter_mut().for_each(|companion| companion.order = order);
    }

    pub fn actor(&self, id: ActorId) -> &Actor {
        self.fight.actor(id).unwrap()
    }

    pub fn metres_between(&self, one: ActorId, other: ActorId) -> u64 {
        self.actor(one).position.distance(self.actor(other).position) / 100
    }

    pub fn cast(&mut self, who: ActorId, ability: &str, on: ActorId) {
        let ability = self.fight.content().abilities.find(ability).unwrap();
        self.fight
            .submit(Seat(who.0 as u8), Intent::Cast { ability, aim: Aim::Actor(on) })
            .unwrap();
    }

    /// Down to this percentage of health, or a little under.
    pub fn wound(&mut self, member: ActorId, percent: i32) {
        while self.actor(member).health_percent() > percent {
            self.cast(PERSON, "wound", member);
        }
    }

    pub fn person_walks(&mut self, heading: Heading, seconds: u32) {
        for (heading, seconds) in [(Some(heading), seconds), (None, 3)] {
            let intent = Intent::Move { heading, facing: None, at: self.fight.now() };
            self.fight.submit(PERSONS_SEAT, intent).unwrap();
            self.wait(seconds);
        }
    }

    fn step(&mut self) {
        self.fight.step();
        for companion in &mut self.companions {
            companion.play(&mut self.fight, &mut Vec::new());
        }
        self.past.extend(self.fight.events());
    }

    pub fn wait(&mut self, seconds: u32) {
        (0..Ticks::seconds(seconds).0).for_each(|_| self.step());
    }

    /// Returns how many milliseconds it took.
    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Self) -> bool) -> u32 {
        let start = self.fight.now();
        while !holds(self) {
            assert!(self.fight.now().since(start) < Ticks::seconds(60), "it never happened");
            self.step();
        }
        self.fight.now().since(start).as_millis()
    }

    pub fn events(&self, which: impl Fn(&Event) -> bool) -> Vec<Event> {
        self.past.iter().copied().filter(which).collect()
    }

    /// Waits for one, if there has been none.
    #[track_caller]
    pub fn first(&mut self, which: impl Fn(EventKind) -> bool) -> Event {
        self.until(|yard| yard.past.iter().any(|event| which(event.kind)));
        self.events(|event| which(event.kind))[0]
    }
}
