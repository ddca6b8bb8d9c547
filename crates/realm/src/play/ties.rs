//! How residents stand with players' characters.

use api::views::PlayerTie;
use chronicle::Names;
use linked::{Entry, Key};
use sim::RecordKind;
use society::{Memories, Recollection, Relationships};
use terms::{CharacterId, GuildId, HumanId};
use world::atlas::Atlas;

use crate::{
    StoreError,
    feed::HumanNames,
    public::Projection,
    store::{Reader, Shelf},
};

const MEMORIES_SHOWN: usize = 6;

/// The residents' names, and those of the characters that a reader may know of.
pub struct Everyone<'a>(pub &'a Projection, pub &'a HumanNames);

impl Names for Everyone<'_> {
    fn character(&self, who: CharacterId) -> Option<String> {
        match who {
            CharacterId::Human(id) => self.1.get(&id).cloned(),
            resident => self.0.character(resident),
        }
    }

    fn guild(&self, id: GuildId) -> Option<String> {
        self.0.guild(id)
    }
}

/// Of every character that a resident knows or remembers. One that was deleted has none.
pub async fn names_in(
    reader: &mut Reader,
    memories: &Memories,
    relationships: &Relationships,
) -> Result<HumanNames, StoreError> {
    let remembered = memories.iter().filter_map(|memory| match &memory.what {
        Recollection::Whisper(whisper) => whisper.from.character.map(CharacterId::Human),
        other => other.companion(),
    });
    let mut known: Vec<_> =
        remembered.chain(relationships.all().iter().map(|it| it.other)).collect();
    known.sort_unstable();
    known.dedup();
    let mut names = HumanNames::new();
    for who in known {
        if let CharacterId::Human(id) = who {
            names.extend(name_of(reader, id).await?.map(|name| (id, name)));
        }
    }
    Ok(names)
}

/// Whether they are played in a browser or in the game.
pub async fn name_of(reader: &mut Reader, id: HumanId) -> Result<Option<String>, StoreError> {
    if !linked::is_stranger(id) {
        return Ok(reader.character(id).await?.map(|character| character.name));
    }
    let data =
        reader.record(Shelf::Private, RecordKind::Linked.key(), Key::Stranger(id).number()).await?;
    Ok(match data.map(|data| sim::decode_linked(&data)) {
        Some(Ok(Entry::Stranger(stranger))) => Some(stranger.who.name),
        _ => None,
    })
}

/// With each character that `names` has, the most trusted first.
pub fn between(
    memories: &Memories,
    relationships: &Relationships,
    atlas: &Atlas,
    names: &Everyone<'_>,
) -> Vec<PlayerTie> {
    let all = memories.newest_first();
    let ties = names.1.iter().map(|(&id, name)| {
        let who = CharacterId::Human(id);
        let shared = all.iter().filter(|memory| memory.what.companion() == Some(who));
        let memories =
            shared.take(MEMORIES_SHOWN).map(|memory| chronicle::recall(memory, atlas, names));
        PlayerTie {
            id,
            name: name.clone(),
            trust: relationships.trust(who),
            memories: memories.collect(),
        }
    });
    let mut ties: Vec<_> = ties.filter(|tie| tie.trust != 0 || !tie.memories.is_empty()).collect();
    ties.sort_by_key(|tie| -tie.trust);
    ties
}
