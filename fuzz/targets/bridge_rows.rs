//! The rows of a game's tables and of its script's, poll by poll, into a realm that is then told of and saved.

#![no_main]

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
};

use azerothcore::{Hello, read_news};
use emberwake_fuzz::{fixture, target};
use linked::{
    Census, Controls, Event, GameTime, Group, Guid, Guild, Identity, Mail, Receipt, SavedBot,
    Standing, Tidings,
};
use serde::Deserialize;
use serde_json::Value;
use sim::{Content, Founding, Simulation};
use terms::{GameBuild, Keyword, Verb, WallTime, WorldKind};

target!(read, seeds, text);

const SECONDS_BETWEEN_POLLS: u64 = 40;
const MOST_ROWS: usize = 80;

static CONTENT: LazyLock<Arc<Content>> =
    LazyLock::new(|| Content::of(WorldKind::AzerothCore).expect("what is built in loads"));

/// One to a line.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Row {
    Bot {
        who: Identity,
        race: u32,
        class: u32,
        online: bool,
        standing: Standing,
    },
    Human(Identity),
    Deleted(Guid),
    Group {
        id: u32,
        members: Vec<Guid>,
        raid: bool,
    },
    Guild {
        id: u32,
        name: String,
        at: GameTime,
        leader: Guid,
        members: Vec<Guid>,
    },
    Hello {
        at: GameTime,
        body: Hello,
    },
    Event {
        at: GameTime,
        kind: String,
        body: Value,
    },
    /// For each order that is waiting.
    Receipts {
        at: GameTime,
        outcome: String,
    },
    Poll {
        now: GameTime,
        census: bool,
    },
}

/// By their primary keys.
#[derive(Default)]
struct Tables {
    bots: BTreeMap<Guid, SavedBot>,
    humans: BTreeMap<Guid, Identity>,
    groups: BTreeMap<u32, Group>,
    guilds: BTreeMap<u32, Guild>,
}

impl Tables {
    fn census(&self) -> Census {
        Census {
            bots: self.bots.values().cloned().collect(),
            humans: self
                .humans
                .values()
                .filter(|it| !self.bots.contains_key(&it.guid))
                .cloned()
                .collect(),
            groups: self.groups.values().cloned().collect(),
            guilds: self.guilds.values().cloned().collect(),
        }
    }
}

fn wall(realm: &Simulation) -> WallTime {
    WallTime(1_000_000 + 1_000 * realm.now().0 as i64)
}

fn poll(realm: &mut Simulation, tidings: Tidings) -> Option<()> {
    let now = wall(realm);
    let (world, society) = realm.linked_mut()?;
    world.keep_time(1, now, society);
    world.hear(tidings, society);
    world.take_heard();
    for _ in 0..SECONDS_BETWEEN_POLLS {
        realm.tick();
        for event in Vec::from_iter(realm.drain_unsaved()) {
            chronicle::tell(&event, &realm.content().atlas, realm.society());
        }
    }
    realm.society().residents().iter().for_each(|it| _ = realm.whereabouts(it.id));
    Some(())
}

fn read(input: &[u8]) -> Option<()> {
    let mut realm = Simulation::found(CONTENT.clone(), Founding { seed: 1, residents: 0 }).ok()?;
    let verbs = Verb::ALL.iter().copied().collect();
    realm.linked_mut()?.0.set_controls(Controls { verbs, is_stopped: false });
    let (mut tables, mut mail, mut hello) = (Tables::default(), Mail::default(), None);
    let mut is_all_read = true;
    for (id, line) in (1..).zip(input.trim_ascii().split(|&byte| byte == b'\n').take(MOST_ROWS)) {
        let Ok(row) = serde_json::from_slice(line) else {
            is_all_read = false;
            continue;
        };
        match row {
            Row::Bot { who, race, class, online: is_online, standing } => {
                let build = GameBuild::from_numbers(race, class)?;
                tables.bots.insert(who.guid, SavedBot { who, build, is_online, standing });
            }
            Row::Human(who) => _ = tables.humans.insert(who.guid, who),
            Row::Deleted(id) => {
                _ = (tables.bots.remove(&id), tables.groups.remove(&id), tables.guilds.remove(&id));
            }
            Row::Group { id, members, raid: is_raid } => {
                tables.groups.insert(id, Group { id, members, is_raid });
            }
            Row::Guild { id, name, at: founded_at, leader, members } => {
                tables.guilds.insert(id, Guild { id, name, founded_at, leader, members });
            }
            Row::Hello { at, body } => hello = Some((at, body)),
            Row::Event { at, kind, body } => {
                mail.events.push(Event { id, at, news: read_news(&kind, &body.to_string()) });
            }
            Row::Receipts { at, outcome } => {
                for (order, _) in realm.linked()?.dispatch(wall(&realm)).orders {
                    mail.receipts.push(Receipt { order: order.id, outcome: outcome.clone(), at });
                }
            }
            Row::Poll { now, census } => {
                mail.support = hello.as_ref().and_then(|(at, hello)| hello.support(*at, now));
                let (census, mail) = (census.then(|| tables.census()), std::mem::take(&mut mail));
                poll(&mut realm, Tidings { now, census, mail: Some(mail) })?;
            }
        }
    }
    let restored = Simulation::restore(CONTENT.clone(), realm.all_records());
    assert_eq!(restored.expect("a saved realm loads").digest(), realm.digest());
    is_all_read.then_some(())
}

fn seeds() -> Vec<Vec<u8>> {
    vec![fixture!("fuzz/seeds/bridge.jsonl").to_vec()]
}
