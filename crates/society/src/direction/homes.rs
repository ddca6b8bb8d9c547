//! Homes: who owns each, and who sleeps there. What storage and safety do is for the world to say.

use serde::{Deserialize, Serialize};
use terms::{HomeId, HomeKind, ResidentId, ZoneId, name_key};

use crate::{Part, Rejection, Resident, Society, operator::text};

pub const MAX_HOMES: usize = 200;
pub const MAX_OCCUPANTS: u8 = 20;
const MAX_OWNERS: usize = 8;
const MAX_NAME_CHARACTERS: usize = 40;

/// What an operator writes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HomeDraft {
    pub name: String,
    pub zone: ZoneId,
    pub kind: HomeKind,
    pub capacity: u8,
    /// How many spoils its occupants can keep there between them, up to 100.
    pub storage: u8,
    /// From 0 to 100.
    pub safety: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Home {
    pub id: HomeId,
    pub house: HomeDraft,
    /// An owner need not live there.
    pub owners: Vec<ResidentId>,
    /// The longest there first.
    pub occupants: Vec<ResidentId>,
}

impl Home {
    pub fn storage_each(&self) -> u8 {
        self.house.storage / self.occupants.len().max(1) as u8
    }
}

impl Society {
    pub fn home(&self, id: HomeId) -> Option<&Home> {
        self.homes.get(&id)
    }

    pub fn dwelling(&self, resident: &Resident) -> Option<&Home> {
        self.home(resident.dwelling?)
    }

    pub fn create_home(&mut self, draft: HomeDraft) -> Result<HomeId, Rejection> {
        let id = HomeId(self.common.last_home + 1);
        let house = self.checked_home(id, draft)?;
        if self.homes.len() >= MAX_HOMES {
            return Err(Rejection::RealmFull { what: "homes", most: MAX_HOMES });
        }
        self.common.last_home = id.0;
        self.put_home(Home { id, house, owners: Vec::new(), occupants: Vec::new() });
        Ok(id)
    }

    pub fn update_home(&mut self, id: HomeId, draft: HomeDraft) -> Result<(), Rejection> {
        let (home, house) = (self.known_home(id)?.clone(), self.checked_home(id, draft)?);
        if home.occupants.len() > house.capacity.into() {
            return Err(Rejection::TooSmall(home.occupants.len()));
        }
        home.occupants.iter().for_each(|&occupant| self.edit(occupant).home = house.zone);
        self.put_home(Home { house, ..home });
        Ok(())
    }

    pub fn remove_home(&mut self, id: HomeId) -> Result<Home, Rejection> {
        let home = self.homes.remove(&id).ok_or(Rejection::UnknownHome(id))?;
        home.occupants.iter().for_each(|&occupant| self.edit(occupant).dwelling = None);
        self.dirty.mark(Part::Home(id));
        Ok(home)
    }

    /// Whichever is `None` stays as it is. Moving in means moving out of any other home.
    pub fn assign_home(
        &mut self,
        id: HomeId,
        who: ResidentId,
        [owns, occupies]: [Option<bool>; 2],
    ) -> Result<(), Rejection> {
        let mut home = self.known_home(id)?.clone();
        let lived_here = self.changeable_resident(who)?.dwelling == Some(id);
        if let Some(owns) = owns.filter(|owns| *owns != home.owners.contains(&who)) {
            home.owners.retain(|owner| *owner != who);
            home.owners.extend(owns.then_some(who));
        }
        if home.owners.len() > MAX_OWNERS {
            return Err(Rejection::TooMany { field: "owners", most: MAX_OWNERS });
        }
        match occupies {
            Some(true) if !lived_here && home.occupants.len() >= home.house.capacity.into() => {
                return Err(Rejection::HomeFull(home.house.name));
            }
            Some(true) if !lived_here => {
                self.move_out(who);
                home.occupants.push(who);
                let resident = self.edit(who);
                (resident.dwelling, resident.home) = (Some(id), home.house.zone);
            }
            Some(false) if lived_here => {
                self.move_out(who);
                home.occupants.retain(|occupant| *occupant != who);
            }
            _ => {}
        }
        self.put_home(home);
        Ok(())
    }

    fn move_out(&mut self, who: ResidentId) {
        if let Some(home) = self.edit(who).dwelling.take().and_then(|id| self.homes.get_mut(&id)) {
            home.occupants.retain(|occupant| *occupant != who);
            self.dirty.mark(Part::Home(home.id));
        }
    }

    /// For good. A home that loses its last owner passes to whoever has lived there longest.
    pub(crate) fn leave_homes(&mut self, who: ResidentId) {
        self.move_out(who);
        for home in self.homes.values_mut().filter(|home| home.owners.contains(&who)) {
            home.owners.retain(|owner| *owner != who);
            if home.owners.is_empty() {
                home.owners.extend(home.occupants.first());
            }
            self.dirty.mark(Part::Home(home.id));
        }
    }

    pub fn known_home(&self, id: HomeId) -> Result<&Home, Rejection> {
        self.home(id).ok_or(Rejection::UnknownHome(id))
    }

    fn put_home(&mut self, home: Home) {
        self.dirty.mark(Part::Home(home.id));
        self.homes.insert(home.id, home);
    }

    fn checked_home(&self, id: HomeId, draft: HomeDraft) -> Result<HomeDraft, Rejection> {
        let name = text::one_line("name", &draft.name, MAX_NAME_CHARACTERS)?;
        self.known_zone(draft.zone)?;
        text::in_range("capacity", draft.capacity, 1..=MAX_OCCUPANTS)?;
        text::in_range("storage", draft.storage, 0..=100)?;
        text::in_range("safety", draft.safety, 0..=100)?;
        let key = name_key(&name);
        if self.homes.values().any(|other| other.id != id && name_key(&other.house.name) == key) {
            return Err(Rejection::NameTaken(name));
        }
        Ok(HomeDraft { name, ..draft })
    }
}
