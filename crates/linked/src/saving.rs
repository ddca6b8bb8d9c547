//! The entries in which a linked world is saved. They are stored: add variants and defaulted fields.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use society::{Inconsistency, Society};
use terms::{FoeId, HumanId, QuestId, ResidentId};
use world::atlas::Atlas;

use crate::{LinkedWorld, Stranger, bots::Bot, census::KnownGuild, state::Link};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Link,
    Bot(ResidentId),
    Stranger(HumanId),
    Guild(u32),
    Foe(FoeId),
    Quest(QuestId),
}

impl Key {
    /// The id of its record.
    pub fn number(self) -> u64 {
        let (shelf, id) = match self {
            Self::Link => (0, 0),
            Self::Bot(id) => (1, id.0),
            Self::Stranger(id) => (2, id.0),
            Self::Guild(id) => (3, id),
            Self::Foe(id) => (4, id.0),
            Self::Quest(id) => (5, id.0),
        };
        shelf << 32 | u64::from(id)
    }

    /// Whose record it is, if it is a bot's.
    pub fn bot_of(number: u64) -> Option<ResidentId> {
        Some(ResidentId(number as u32)).filter(|id| Self::Bot(*id).number() == number)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    Link(Link),
    Bot(Bot),
    Stranger(Stranger),
    Guild(KnownGuild),
    Foe(FoeId, String),
    Quest(QuestId, String),
}

impl LinkedWorld {
    pub fn restore(
        atlas: Arc<Atlas>,
        society: &Society,
        entries: Vec<Entry>,
    ) -> Result<Self, Inconsistency> {
        let mut world = Self { atlas, ..Self::default() };
        for entry in entries {
            match entry {
                Entry::Link(link) => world.link = link,
                Entry::Bot(bot) => world.bots.push(bot),
                Entry::Stranger(stranger) => world.strangers.push(stranger),
                Entry::Guild(guild) => drop(world.guilds.insert(guild.game_id, guild)),
                Entry::Foe(id, name) => drop(world.atlas.learn_foe(id, &name)),
                Entry::Quest(id, title) => drop(world.atlas.learn_quest(id, &title)),
            }
        }
        world.bots.sort_by_key(|bot| bot.id);
        world.strangers.sort_by_key(|stranger| stranger.id);
        let is_in_place = |it: &Stranger| world.stranger(it.id) == Some(it);
        if !world.bots.iter().map(|it| it.id).eq(society.residents().iter().map(|it| it.id))
            || !world.strangers.iter().all(is_in_place)
        {
            return Err(Inconsistency("the list of the game's characters".to_owned()));
        }
        // Where a guid has been reused, the later character has it.
        world.by_guid = world.bots.iter().map(|it| (it.who.guid, it.id)).collect();
        world.stranger_by_guid = world.strangers.iter().map(|it| (it.who.guid, it.id)).collect();
        Ok(world)
    }

    /// `None` if there is no longer any such thing.
    pub fn entry(&self, key: Key) -> Option<Entry> {
        Some(match key {
            Key::Link => Entry::Link(self.link.clone()),
            Key::Bot(id) => Entry::Bot(self.bot(id).clone()),
            Key::Stranger(id) => Entry::Stranger(self.stranger(id)?.clone()),
            Key::Guild(id) => Entry::Guild(self.guilds.get(&id)?.clone()),
            Key::Foe(id) => Entry::Foe(id, self.atlas.foe_name(id)?),
            Key::Quest(id) => Entry::Quest(id, self.atlas.quest_title(id)?),
        })
    }

    pub fn take_dirty(&mut self) -> Vec<Key> {
        self.dirty.take()
    }

    /// The names of foes and quests are the atlas's, and are saved only as they are learnt.
    pub fn all_keys(&self) -> Vec<Key> {
        let strangers = self.strangers.iter().map(|it| Key::Stranger(it.id));
        let guilds = self.guilds.keys().copied().map(Key::Guild);
        [Key::Link]
            .into_iter()
            .chain(self.ids().map(Key::Bot))
            .chain(strangers)
            .chain(guilds)
            .collect()
    }
}
