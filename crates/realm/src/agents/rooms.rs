//! Finding a room, and who is in it.

use api::Refusal;
use sim::RecordKind;
use society::Resident;
use terms::{CharacterId, ResidentId};

use crate::{
    StoreError,
    public::Projection,
    store::{Holder, Reader, Room},
};

/// `party` and `guild` mean the resident's present one. One that they are not in does not exist.
pub fn own(resident: &Resident, typed: &str) -> Result<Room, Refusal> {
    let [guild, party] = Room::of(resident);
    let room = match &*typed.trim().to_lowercase() {
        "guild" => guild,
        "party" => party,
        other => Room::parse(other).filter(|room| room.has(resident)),
    };
    room.ok_or_else(|| Refusal::not_found(&format!("room with {} in it", resident.name)).at("room"))
}

/// `None` once it has ended.
pub async fn members(
    reader: &mut Reader,
    room: Room,
) -> Result<Option<Vec<ResidentId>>, StoreError> {
    let members: Option<Vec<CharacterId>> = match room {
        Room::Guild(id) => {
            reader.decoded(RecordKind::Guild, id.0, sim::decode_guild).await?.map(|it| it.members)
        }
        Room::Party(id) => reader
            .decoded(RecordKind::Party, id.0, sim::decode_party)
            .await?
            .map(|it| it.characters().collect()),
    };
    Ok(members.map(|all| all.into_iter().filter_map(CharacterId::resident).collect()))
}

/// Those of its members whose seats are held, whether or not their holders are active.
pub async fn seated(reader: &mut Reader, room: Room) -> Result<Vec<Holder>, StoreError> {
    let mut holders = Vec::new();
    for member in members(reader, room).await?.unwrap_or_default() {
        holders.extend(reader.holder(member).await?);
    }
    Ok(holders)
}

pub fn title(room: Room, names: &Projection) -> String {
    match room {
        Room::Guild(id) => {
            names.guilds.get(&id).map_or_else(|| format!("Guild {id}"), |it| it.name.clone())
        }
        Room::Party(id) => format!("Party {id}"),
    }
}
