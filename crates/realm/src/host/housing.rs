//! Carries out commands about homes.

use api::{
    Refusal,
    commands::{AssignHome, CreateHome, Outcome, ResidentKey, UpdateHome},
};
use society::{HomeDraft, Society};
use terms::{HomeId, HomeKind, name_key};

use super::orders::{Applied, name};
use crate::commands::{Done, refusal};

const USUAL_CAPACITY: u8 = 4;
const USUAL_STORAGE: u8 = 20;
const USUAL_SAFETY: u8 = 50;

fn home_name(society: &Society, id: HomeId) -> &str {
    society.home(id).map_or("", |home| &home.house.name)
}

pub fn create(society: &mut Society, create: CreateHome) -> Applied {
    let id = society.create_home(HomeDraft {
        name: create.name,
        zone: create.zone,
        kind: create.kind.unwrap_or(HomeKind::Cottage),
        capacity: create.capacity.unwrap_or(USUAL_CAPACITY),
        storage: create.storage.unwrap_or(USUAL_STORAGE),
        safety: create.safety.unwrap_or(USUAL_SAFETY),
    })?;
    Ok(Done::new(format!("Created the home {}.", home_name(society, id)))
        .with(Outcome::created(id.0)))
}

pub fn update(society: &mut Society, update: UpdateHome) -> Applied {
    let before = society.known_home(update.home)?.house.clone();
    let draft = HomeDraft {
        name: update.name.unwrap_or(before.name),
        zone: update.zone.unwrap_or(before.zone),
        kind: update.kind.unwrap_or(before.kind),
        capacity: update.capacity.unwrap_or(before.capacity),
        storage: update.storage.unwrap_or(before.storage),
        safety: update.safety.unwrap_or(before.safety),
    };
    society.update_home(update.home, draft)?;
    Ok(Done::new(format!("Edited the home {}.", home_name(society, update.home))))
}

pub fn remove(society: &mut Society, id: HomeId) -> Applied {
    Ok(Done::new(format!("Removed the home {}.", society.remove_home(id)?.house.name)))
}

pub fn assign(society: &mut Society, assign: AssignHome) -> Result<Done, Refusal> {
    let AssignHome { home, resident, owner, occupant } = assign;
    let resident = match resident {
        ResidentKey::Id(id) => id,
        ResidentKey::Name(typed) => {
            let key = name_key(&typed);
            let named = society.residents().iter().find(|resident| resident.name.key() == key);
            named.ok_or_else(|| crate::text::no_resident_named("resident"))?.id
        }
    };
    society.assign_home(home, resident, [owner, occupant]).map_err(refusal)?;
    let home = society.known_home(home).map_err(refusal)?;
    let standing = match (home.owners.contains(&resident), home.occupants.contains(&resident)) {
        (true, true) => "an owner and occupant of",
        (true, false) => "an owner of",
        (false, true) => "an occupant of",
        (false, false) => "neither owner nor occupant of",
    };
    Ok(Done::new(format!("Made {} {standing} {}.", name(society, resident), home.house.name)))
}
