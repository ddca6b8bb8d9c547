//! The names and shapes that drawing a run takes, in a layout that does not follow the content's.

use std::sync::Arc;

use combat::{
    Length, Thousandths, Ticks,
    content::{
        Ability, AbilityId, Area, Aura, Channel, ContentPack, Control, Corridor, Creature, Dungeon,
        DungeonId, Effect, Phase, PoolRules, Room, Scale, Shape, Shelf, Shelves, Signature, Spot,
        Targeting,
    },
};
use serde::{Deserialize, Serialize};
use terms::{Keyword, School};

/// Each list is in the order of the indices that the run's pictures use.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Legend {
    floor: Floor,
    /// Each one's name, and whether it is mana.
    pools: Vec<(String, bool)>,
    abilities: Vec<AbilityLook>,
    auras: Vec<AuraLook>,
    creatures: Vec<CreatureLook>,
}

/// A corner and a size, in metres.
type Rectangle = [[u8; 2]; 2];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Floor {
    index: u16,
    id: String,
    name: String,
    level: u8,
    entrance: [i32; 2],
    rooms: Vec<Rectangle>,
    corridors: Vec<(Vec<[u8; 2]>, u8)>,
    pillars: Vec<Rectangle>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct AbilityLook {
    name: String,
    school: School,
    /// The key of its targeting.
    target: String,
    outline: Outline,
    range: i32,
    cast_ticks: u32,
    is_channel: bool,
    is_uninterruptible: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Outline {
    Unit,
    Burst(i32),
    Circle { radius: i32, splits: bool },
    Cone,
    Ground(i32),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct AuraLook {
    name: String,
    is_harmful: bool,
    is_stealth: bool,
    /// The key of its control, or nothing.
    control: String,
    /// The abilities that it sets off.
    triggers: Vec<u16>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct CreatureLook {
    id: String,
    name: String,
    signature: Option<(u16, String)>,
    phases: Vec<String>,
}

impl Legend {
    pub fn of(content: &ContentPack, dungeon: DungeonId) -> Self {
        let pool = |(_, pool): (_, &PoolRules)| (pool.name.clone(), pool.pause > Ticks::ZERO);
        let creature = |(id, creature): (_, &Creature)| CreatureLook {
            id: content.creatures.id(id).to_owned(),
            name: creature.name.clone(),
            signature: creature.signature.clone().map(|it| (it.ability.0, it.advice)),
            phases: creature.phases.iter().map(|phase| phase.name.clone()).collect(),
        };
        Self {
            floor: Floor::of(content, dungeon),
            pools: content.pools.iter().map(pool).collect(),
            abilities: content.abilities.iter().map(|(_, it)| AbilityLook::of(it)).collect(),
            auras: content.auras.iter().map(|(_, aura)| AuraLook::of(aura)).collect(),
            creatures: content.creatures.iter().map(creature).collect(),
        }
    }

    /// Content that looks like the run's and can do nothing.
    pub fn into_content(self) -> Arc<ContentPack> {
        fn shelf<Id: From<u16> + Into<u16>, Entry>(
            entries: impl Iterator<Item = (String, Entry)>,
        ) -> Shelf<Id, Entry> {
            let mut shelf = Shelf::default();
            entries.for_each(|(id, entry)| shelf.push(id, entry));
            shelf
        }
        let pool = |(name, is_mana): (String, bool)| {
            let (pause, decay) = (Ticks(is_mana.into()), Thousandths(0));
            (String::new(), PoolRules { name, pause, decay, ..PoolRules::default() })
        };
        // The pictures name their dungeon by its index, so empty ones fill the shelf up to there.
        let blanks = std::iter::repeat_n(Floor::default(), self.floor.index.into());
        ContentPack::for_show(Shelves {
            dungeons: shelf(blanks.chain([self.floor]).map(Floor::stand_in)),
            pools: shelf(self.pools.into_iter().map(pool)),
            abilities: shelf(self.abilities.into_iter().map(|it| (String::new(), it.stand_in()))),
            auras: shelf(self.auras.into_iter().map(|it| (String::new(), it.stand_in()))),
            creatures: shelf(self.creatures.into_iter().map(CreatureLook::stand_in)),
            classes: Shelf::default(),
        })
    }
}

impl Floor {
    fn of(content: &ContentPack, id: DungeonId) -> Self {
        let dungeon = &content.dungeons[id];
        Self {
            index: id.0,
            id: content.dungeons.id(id).to_owned(),
            name: dungeon.name.clone(),
            level: dungeon.level,
            entrance: [dungeon.entrance.0.0, dungeon.entrance.1.0],
            rooms: dungeon.rooms.iter().map(|room| [room.at, room.size]).collect(),
            corridors: dungeon.corridors.iter().map(|it| (it.through.clone(), it.width)).collect(),
            pillars: dungeon.pillars.iter().map(|pillar| [pillar.at, pillar.size]).collect(),
        }
    }

    fn stand_in(self) -> (String, Dungeon) {
        let scale = Scale { health: 0, power: 0 };
        let room = |[at, size]: Rectangle| Room { name: String::new(), at, size };
        let corridor = |(through, width)| Corridor { through, width };
        let dungeon = Dungeon {
            name: self.name,
            about: String::new(),
            level: self.level,
            normal: scale,
            heroic: scale,
            entrance: Spot(Length(self.entrance[0]), Length(self.entrance[1])),
            rooms: self.rooms.into_iter().map(room).collect(),
            corridors: self.corridors.into_iter().map(corridor).collect(),
            pillars: self.pillars.into_iter().map(|[at, size]| Area { at, size }).collect(),
            packs: Vec::new(),
        };
        (self.id, dungeon)
    }
}

impl AbilityLook {
    fn of(ability: &Ability) -> Self {
        Self {
            name: ability.name.clone(),
            school: ability.school,
            target: ability.target.key().to_owned(),
            outline: match ability.shape {
                Shape::Unit | Shape::Chain { .. } => Outline::Unit,
                Shape::Burst(radius) => Outline::Burst(radius.0),
                Shape::Circle { radius, splits, .. } => {
                    Outline::Circle { radius: radius.0, splits }
                }
                Shape::Cone => Outline::Cone,
                Shape::Ground { radius, .. } => Outline::Ground(radius.0),
            },
            range: ability.range.0,
            cast_ticks: ability.cast.0,
            is_channel: ability.channel.is_some(),
            is_uninterruptible: ability.uninterruptible,
        }
    }

    fn stand_in(self) -> Ability {
        let none = Ticks::ZERO;
        Ability {
            name: self.name,
            school: self.school,
            target: Targeting::from_key(&self.target).unwrap_or_default(),
            shape: match self.outline {
                Outline::Unit => Shape::Unit,
                Outline::Burst(radius) => Shape::Burst(Length(radius)),
                Outline::Circle { radius, splits } => {
                    Shape::Circle { radius: Length(radius), spares_target: false, splits }
                }
                Outline::Cone => Shape::Cone,
                Outline::Ground(radius) => Shape::Ground {
                    radius: Length(radius),
                    warning: none,
                    lasts: none,
                    every: none,
                },
            },
            range: Length(self.range),
            cast: Ticks(self.cast_ticks),
            channel: self.is_channel.then_some(Channel { lasts: none, pulses: 0 }),
            uninterruptible: self.is_uninterruptible,
            ..Ability::default()
        }
    }
}

impl AuraLook {
    fn of(aura: &Aura) -> Self {
        let triggered = |effect: &Effect| match effect {
            Effect::Trigger(ability) => Some(ability.0),
            _ => None,
        };
        Self {
            name: aura.name.clone(),
            is_harmful: aura.harmful,
            is_stealth: aura.stealth,
            control: aura.control.map_or("", Keyword::key).to_owned(),
            triggers: aura.all_effects().filter_map(triggered).collect(),
        }
    }

    fn stand_in(self) -> Aura {
        Aura {
            name: self.name,
            harmful: self.is_harmful,
            stealth: self.is_stealth,
            control: Control::from_key(&self.control),
            on_expiry: self.triggers.into_iter().map(|id| Effect::Trigger(AbilityId(id))).collect(),
            ..Aura::default()
        }
    }
}

impl CreatureLook {
    fn stand_in(self) -> (String, Creature) {
        let signature = |(ability, advice)| Signature { ability: AbilityId(ability), advice };
        let phase = |name| Phase { name, below: 0, trigger: None };
        let creature = Creature {
            name: self.name,
            about: String::new(),
            health: 0,
            power: 0,
            bulk: Length(0),
            stats: Default::default(),
            attack: None,
            passives: Vec::new(),
            moves: Vec::new(),
            group: None,
            signature: self.signature.map(signature),
            phases: self.phases.into_iter().map(phase).collect(),
            enrage: None,
        };
        (self.id, creature)
    }
}
