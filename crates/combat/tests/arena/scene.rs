//! Sets the arena up.

use std::sync::Arc;

use emberwake_combat::{
    Seed, Thousandths,
    content::{ContentPack, Loadout, Reservoir, Source, Stat, Stats, built_in_sources},
    fight::{Fight, Setup},
};
use terms::{Class, Difficulty, Point};

use super::{Arena, PARTY, at};

/// In every scene. All but `bite` can be used over and over within a tick.
const PROPS: &str = r#"
abilities.hit = { range = 200, off_global = true, effects = [{ damage = { flat = 100 } }] }
abilities.slay = { range = 200, off_global = true, effects = [{ damage = { health = 255 } }] }
abilities.scratch = { target = "friendly", range = 200, off_global = true, while_controlled = true, effects = [{ damage = { flat = 10 } }] }
abilities.fell = { target = "friendly", range = 200, off_global = true, while_controlled = true, effects = [{ damage = { health = 255 } }] }
abilities.blink = { target = "self", off_global = true, effects = [{ leap = 200 }] }
abilities.bite = { cooldown = 2, effects = [{ damage = { flat = 10 } }] }
creatures.dummy = { health = 1000, stats = { speed = -100 } }
creatures.wolf = { health = 1000, attack = "bite" }
creatures.boss = { health = 1000, stats = { speed = -100 }, signature = { ability = "bite", advice = "" }, moves = [{ ability = "bite", first = 3600, every = 3600 }] }
"#;

pub struct Scene {
    content: String,
    packs: Vec<String>,
    stats: Stats,
    pools: Vec<(&'static str, Option<[i32; 3]>)>,
    passives: Vec<&'static str>,
    attack: Option<&'static str>,
    rank: u8,
    difficulty: Difficulty,
    seed: u64,
}

impl Scene {
    /// An entry is one line, such as `auras.dazed = { lasts = 2 }`, and is named after its id.
    pub fn new(content: &str) -> Self {
        Self {
            content: content.to_owned(),
            packs: Vec::new(),
            stats: Stats::default().with(Stat::Health, 1_000).with(Stat::Power, 100),
            pools: Vec::new(),
            passives: Vec::new(),
            attack: None,
            rank: 1,
            difficulty: Difficulty::Normal,
            seed: 0,
        }
    }

    /// A pack of one. `dummy` and `boss` stand and do nothing, and `wolf` bites for 10 every 2 s.
    /// Each has 10,000 health. A scene that names no pack has a dummy far out of the way.
    pub fn foe(self, creature: &str, point: Point) -> Self {
        self.pack(point, &format!("creatures = [\"{creature}\"]"))
    }

    /// `keys` are those of a pack in a dungeon file, where the party stands at `[50, 50]`.
    pub fn pack(mut self, Point { x, y }: Point, keys: &str) -> Self {
        let [x, y] = [x, y].map(|part| format!("{}.{:02}", part / 100, part % 100));
        self.packs.push(format!("{{ at = [{x}, {y}], {keys} }}"));
        self
    }

    pub fn stat(mut self, stat: Stat, value: i32) -> Self {
        self.stats[stat] = value;
        self
    }

    /// One of the built-in pools or the scene's own, with the size and regeneration that it states.
    pub fn pool(mut self, id: &'static str) -> Self {
        self.pools.push((id, None));
        self
    }

    /// `spirit` is the part of `each_second` that pauses.
    pub fn mana(mut self, size: i32, each_second: i32, spirit: i32) -> Self {
        self.pools.push(("mana", Some([size, each_second, spirit])));
        self
    }

    pub fn passive(mut self, aura: &'static str) -> Self {
        self.passives.push(aura);
        self
    }

    pub fn attack(self, ability: &'static str) -> Self {
        Self { attack: Some(ability), ..self }
    }

    pub fn rank(self, rank: u8) -> Self {
        Self { rank, ..self }
    }

    pub fn heroic(self) -> Self {
        Self { difficulty: Difficulty::Heroic, ..self }
    }

    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub fn start(mut self) -> Arena {
        if self.packs.is_empty() {
            self = self.foe("dummy", at(9_500, 4_500));
        }
        let content = self.load();
        let setup = Setup {
            dungeon: content.dungeons.find("arena").expect("the arena"),
            difficulty: self.difficulty,
            party: vec![self.loadout(&content); PARTY.len()],
            seed: Seed::numbered(0, self.seed),
            first_pack: 0,
        };
        let fight = Fight::new(content.clone(), &setup).expect("a sound setup");
        let mut arena = Arena { fight, past: Vec::new() };
        PARTY.into_iter().for_each(|member| arena.place(member, at(0, 0)));
        // A save holds no events, so those of the placing are left behind.
        arena.fight = Fight::restore(content, &arena.fight.save()).expect("its own save");
        arena
    }

    fn load(&self) -> Arc<ContentPack> {
        let named = |line: &str| match line.trim().split_once(" = {") {
            Some((key, rest)) if key.contains('.') => {
                format!("{key} = {{ name = \"{key}\",{rest}\n")
            }
            _ => format!("{line}\n"),
        };
        let entries: String = PROPS.lines().chain(self.content.lines()).map(named).collect();
        let text = format!(
            r#"{entries}
            [dungeons.arena]
            name = "Arena"
            about = ""
            level = 1
            normal = {{ health = 1000, power = 100 }}
            heroic = {{ health = 2000, power = 200 }}
            entrance = [50, 50]
            rooms = [{{ name = "Hall", at = [0, 0], size = [150, 100] }}]
            pillars = [{{ at = [40, 39], size = [20, 1] }}]
            packs = [{}]"#,
            self.packs.join(", ")
        );
        let mut sources = built_in_sources();
        sources.retain(|source| source.name == "common.toml");
        sources.push(Source { name: "arena.toml".to_owned(), text, ..sources[0].clone() });
        ContentPack::load(&sources).unwrap_or_else(|error| panic!("{error}"))
    }

    fn loadout(&self, content: &ContentPack) -> Loadout {
        let reservoir = |&(id, given): &(&str, Option<[i32; 3]>)| {
            let pool = content.pools.find(id).expect(id);
            let rules = &content.pools[pool];
            let (size, regeneration, spirit) = match given {
                Some([size, rate, spirit]) => (size as u16, Thousandths::whole(rate), spirit),
                None => (rules.size, rules.regeneration, 0),
            };
            Reservoir { pool, size, regeneration, spirit: Thousandths::whole(spirit) }
        };
        let ability = |id: &str| content.abilities.find(id).expect(id);
        let first_prop = ability("hit");
        let abilities = content.abilities.iter().filter(|&(id, _)| id >= first_prop);
        Loadout {
            class: Class::Bulwark,
            level: 1,
            stats: self.stats,
            pools: self.pools.iter().map(reservoir).collect(),
            has_runes: true,
            attack: self.attack.map(ability),
            passives: self.passives.iter().map(|id| content.auras.find(id).expect(id)).collect(),
            abilities: abilities.map(|(id, _)| (id, self.rank)).collect(),
        }
    }
}
