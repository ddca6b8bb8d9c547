//! Where bosses and spawns are in the content, and the stage that each boss inherits.

use api::{
    storm::{BossStatus, Metres, MovedSpawn, Stage, StormBoss, StormConfig},
    views::{HubBoss, Site},
};
use combat::{
    Heading, Length,
    content::{CORE, ContentPack, CreatureId, Dungeon, DungeonId},
    fight::Staging,
};
use terms::Point;

use crate::Storm;

const LINKS_INHERITED: usize = 3;
const PORTAL_BEHIND: Length = Length::metres(8);

/// A boss, in the first dungeon that has it.
#[derive(Clone, Copy)]
pub struct Lair {
    pub boss: CreatureId,
    pub dungeon: DungeonId,
    pub pack: usize,
}

pub fn point([x, y]: Metres) -> Point {
    Point { x: x.saturating_mul(100), y: y.saturating_mul(100) }
}

fn metres(point: Point) -> Metres {
    [point.x / 100, point.y / 100]
}

/// From degrees clockwise from north.
pub fn heading(degrees: u16) -> Heading {
    Heading::NORTH.turned(((u32::from(degrees) * 256 + 180) / 360) as u8)
}

/// Reads `DUNGEON/REST`.
fn within<'a>(content: &ContentPack, id: &'a str) -> Option<(DungeonId, &'a str)> {
    let (dungeon, rest) = id.split_once('/')?;
    Some((content.dungeons.find(dungeon)?, rest))
}

fn index(number: &str, count: usize) -> Option<u16> {
    number.parse::<u16>().ok()?.checked_sub(1).filter(|&index| usize::from(index) < count)
}

/// A spawn's dungeon, and its pack unless it is the entrance.
pub fn spawn(content: &ContentPack, id: &str) -> Option<(DungeonId, Option<u16>)> {
    let (dungeon, rest) = within(content, id)?;
    let pack = index(rest, content.dungeons[dungeon].packs.len());
    (pack.is_some() || rest.eq_ignore_ascii_case("entrance")).then_some((dungeon, pack))
}

/// An enemy of that dungeon which is no boss.
pub fn enemy(content: &ContentPack, dungeon: DungeonId, id: &str) -> Option<(u16, u16)> {
    let (pack, place) = within(content, id).filter(|it| it.0 == dungeon)?.1.split_once('/')?;
    let packs = &content.dungeons[dungeon].packs;
    let pack = index(pack, packs.len())?;
    let creatures = &packs[usize::from(pack)].creatures;
    let place = index(place, creatures.len())?;
    (!content.creatures[creatures[usize::from(place)]].is_boss()).then_some((pack, place))
}

pub fn enemy_id(content: &ContentPack, dungeon: DungeonId, (pack, place): (u16, u16)) -> String {
    format!("{}/{}/{}", content.dungeons.id(dungeon), pack + 1, place + 1)
}

impl Storm {
    pub(crate) fn lairs(&self) -> Vec<Lair> {
        let (content, mut lairs) = (self.content(), Vec::<Lair>::new());
        for (dungeon, plan) in content.dungeons.iter() {
            for (pack, boss) in plan.bosses(content) {
                lairs.extend(lairs.iter().all(|it| it.boss != boss).then_some(Lair {
                    boss,
                    dungeon,
                    pack,
                }));
            }
        }
        lairs
    }

    pub(crate) fn lair(&self, id: &str) -> Option<Lair> {
        let boss = self.content().creatures.find(id)?;
        self.lairs().into_iter().find(|lair| lair.boss == boss)
    }

    /// Whether it is floor that the dungeon's own entrance leads to.
    pub(crate) fn is_floor(&self, dungeon: DungeonId, at: Metres) -> bool {
        let survey = || {
            let (map, entrance) =
                (self.content().map(dungeon), self.content().dungeons[dungeon].entrance);
            let ([width, depth], is_reachable) = (map.size(), map.reachable_from(entrance.point()));
            (0..width)
                .flat_map(|x| (0..depth).map(move |y| [x, y]))
                .filter(|&at| is_reachable(point(at)))
                .collect()
        };
        self.floors[usize::from(dungeon.0)].get_or_init(survey).binary_search(&at).is_ok()
    }

    /// With its entrance and packs where they have been moved to. One that is no longer on the floor stays.
    pub fn staging_of(&self, spawns: &[MovedSpawn], dungeon: DungeonId) -> Staging {
        let mut staging = Staging::default();
        for MovedSpawn { id, at } in spawns {
            let Some((_, pack)) = spawn(self.content(), id).filter(|it| it.0 == dungeon) else {
                continue;
            };
            match pack {
                _ if !self.is_floor(dungeon, *at) => {}
                Some(pack) => staging.moved.push((pack, point(*at))),
                None => staging.entrance = Some(point(*at)),
            }
        }
        staging
    }

    /// The party comes the dungeon's own way, through the pack before the boss, of which a few are linked.
    pub(crate) fn inherited(&self, spawns: &[MovedSpawn], lair: Lair) -> Stage {
        let (content, staging) = (self.content(), self.staging_of(spawns, lair.dungeon));
        let (dungeon, map) = (&content.dungeons[lair.dungeon], content.map(lair.dungeon));
        let place = |pack: usize| staging.place_of(dungeon, pack);
        let guard =
            lair.pack.checked_sub(1).filter(|&pack| dungeon.packs[pack].boss(content).is_none());
        let first = guard.unwrap_or(lair.pack);
        let start = first
            .checked_sub(1)
            .map_or(staging.entrance.unwrap_or(dungeon.entrance.point()), place);
        let way = |from, to| {
            map.next_stop(from, to)
                .and_then(|stop| Heading::between(from, stop))
                .unwrap_or_default()
        };
        let boss = place(lair.pack);
        let behind = metres(map.reach(boss, way(boss, start).reversed().step(boss, PORTAL_BEHIND)));
        let links = guard.into_iter().flat_map(|pack| {
            let count = dungeon.packs[pack].creatures.len().min(LINKS_INHERITED);
            (0..count)
                .map(move |place| enemy_id(content, lair.dungeon, (pack as u16, place as u16)))
        });
        let links = Vec::from_iter(links);
        Stage {
            spawn: Some(metres(start)),
            facing: Some((u32::from(way(start, place(first)).turned(64).0) * 360 / 256) as u16),
            boss: Some(metres(boss)),
            portal: Some(if map.is_floor(point(behind)) { behind } else { metres(boss) }),
            kills_required: Some(links.len() as u16),
            links: Some(links),
        }
    }

    /// Adds the content's bosses that it does not list: a shipped one as ready, and any other for testing.
    pub fn completed(&self, mut config: StormConfig) -> StormConfig {
        let content = self.content();
        for lair in self.lairs() {
            let id = content.creatures.id(lair.boss);
            if config.bosses.iter().any(|boss| boss.id == id) {
                continue;
            }
            let mut boss = StormBoss { id: id.to_owned(), ..StormBoss::default() };
            if id.split(':').next() == Some(CORE) {
                let last = content.dungeons[lair.dungeon].bosses(content).last();
                (boss.status, boss.milestone) =
                    (BossStatus::Ready, last == Some((lair.pack, lair.boss)));
                boss.stage = self.inherited(&config.spawns, lair);
            }
            config.bosses.push(boss);
        }
        config
    }

    pub fn hub_bosses(&self, config: &StormConfig) -> Vec<HubBoss> {
        let content = self.content();
        let view = |lair: Lair| {
            let (id, inherited) =
                (content.creatures.id(lair.boss).to_owned(), self.inherited(&config.spawns, lair));
            let stage = config
                .bosses
                .iter()
                .find(|boss| boss.id == id)
                .map(|boss| boss.stage.over(&inherited));
            let fault = stage
                .and_then(|stage| self.arena(lair, &stage).err())
                .map(|refusal| refusal.message);
            let (name, site) = (
                content.creatures[lair.boss].name.clone(),
                content.dungeons.id(lair.dungeon).to_owned(),
            );
            HubBoss { id, name, site, inherited, fault }
        };
        self.lairs().into_iter().map(view).collect()
    }

    pub fn sites(&self) -> Vec<Site> {
        let content = self.content();
        let name = |&id: &CreatureId| {
            Some(&content.creatures[id]).filter(|it| !it.is_boss()).map(|it| it.name.clone())
        };
        let site = |(id, dungeon): (DungeonId, &Dungeon)| Site {
            id: content.dungeons.id(id).to_owned(),
            name: dungeon.name.clone(),
            plan: codex::plan(content, dungeon, content.map(id).size()),
            enemies: dungeon
                .packs
                .iter()
                .map(|pack| pack.creatures.iter().map(name).collect())
                .collect(),
        };
        content.dungeons.iter().map(site).collect()
    }

    /// Of a boss or a spawn; the id itself if the content has neither.
    pub fn name_of(&self, id: &str) -> String {
        let content = self.content();
        match (content.creatures.find(id), spawn(content, id)) {
            (Some(boss), _) => content.creatures[boss].name.clone(),
            (_, Some((dungeon, None))) => format!("{}, entrance", content.dungeons[dungeon].name),
            (_, Some((dungeon, Some(pack)))) => {
                format!("{}, pack {}", content.dungeons[dungeon].name, pack + 1)
            }
            _ => id.to_owned(),
        }
    }
}
