//! Decides whether a death is for good, and what it leaves behind. Nothing undoes one.

use serde::{Deserialize, Serialize};
use terms::{CharacterId, FoeId, RealmTime, ResidentId, Ward, ZoneId};

use crate::{Bond, Happening, NewResident, Part, Rejection, Society, Status, operator::text};

pub const MAX_WARDS: usize = 500;
const MOURNERS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct DeathRules {
    pub permanent_death: bool,
    pub verified_death: bool,
    pub memorials: bool,
    /// In a world that rolls for its fights: how many falls in a hundred are deaths.
    pub lethality: u8,
}

impl Default for DeathRules {
    fn default() -> Self {
        Self { permanent_death: false, verified_death: true, memorials: true, lethality: 10 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Warded {
    pub resident: ResidentId,
    pub ward: Ward,
    /// For [`Ward::HealthFloor`], a share of their health in a hundred.
    pub floor: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hardcore {
    pub rules: DeathRules,
    /// In order of resident. Everyone else is mortal.
    pub wards: Vec<Warded>,
}

impl Hardcore {
    pub fn ward(&self, resident: ResidentId) -> Warded {
        let found = self.wards.binary_search_by_key(&resident, |it| it.resident);
        found.map_or(Warded { resident, ward: Ward::Mortal, floor: 0 }, |at| self.wards[at])
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Death {
    pub at: RealmTime,
    pub zone: ZoneId,
    pub level: u8,
    pub foe: Option<FoeId>,
    /// Never public, if a human.
    pub killer: Option<CharacterId>,
    pub is_verified: bool,
    pub has_memorial: bool,
    /// Their closest friends, the closest first.
    pub mourners: Vec<ResidentId>,
    /// The newcomer who took their place.
    pub successor: Option<ResidentId>,
}

impl Society {
    pub fn hardcore(&self) -> &Hardcore {
        &self.hardcore
    }

    pub fn set_death_rules(&mut self, rules: DeathRules) -> Result<(), Rejection> {
        text::in_range("lethality", rules.lethality, 1..=100)?;
        self.hardcore.rules = rules;
        self.dirty.mark(Part::Hardcore);
        Ok(())
    }

    pub fn set_ward(&mut self, warded: Warded) -> Result<(), Rejection> {
        let Warded { resident, ward, floor } = warded;
        self.changeable_resident(resident)?;
        let floor = match ward {
            Ward::HealthFloor => text::in_range("health_floor", floor, 1..=99)?,
            _ => 0,
        };
        let is_new = ward != Ward::Mortal && self.hardcore.ward(resident).ward == Ward::Mortal;
        if is_new && self.hardcore.wards.len() >= MAX_WARDS {
            return Err(Rejection::RealmFull { what: "warded residents", most: MAX_WARDS });
        }
        self.lift_ward(resident);
        if ward != Ward::Mortal {
            let at = self.hardcore.wards.partition_point(|it| it.resident < resident);
            self.hardcore.wards.insert(at, Warded { resident, ward, floor });
            self.dirty.mark(Part::Hardcore);
        }
        Ok(())
    }

    pub(crate) fn lift_ward(&mut self, resident: ResidentId) {
        if self.hardcore.ward(resident).ward != Ward::Mortal {
            self.hardcore.wards.retain(|it| it.resident != resident);
            self.dirty.mark(Part::Hardcore);
        }
    }

    /// Nobody dies on a dungeon run, where the fallen are raised as a matter of course. A bot's
    /// run is its copy's, so the bot itself still can.
    pub fn would_die(&self, id: ResidentId, is_verified: bool) -> bool {
        let rules = self.hardcore.rules;
        rules.permanent_death
            && (is_verified || !rules.verified_death)
            && self.hardcore.ward(id).ward == Ward::Mortal
            && self.living(id.into()).is_some_and(|it| it.delve.is_none() || it.build.is_some())
    }

    pub(crate) fn die(
        &mut self,
        id: ResidentId,
        foe: Option<FoeId>,
        killer: Option<CharacterId>,
        is_verified: bool,
    ) {
        if !self.would_die(id, is_verified) {
            return;
        }
        let (zone, level) = (self.at(id).zone, self.at(id).level);
        let known = self.relationships(id).map_or(&[][..], |relationships| relationships.all());
        let mut friends: Vec<_> = known.iter().filter(|it| it.bond >= Bond::Friend).collect();
        friends.sort_by_key(|it| (-it.trust, it.other));
        let living = friends.iter().filter_map(|it| Some(self.living(it.other)?.id));
        let death = Death {
            at: self.now(),
            zone,
            level,
            foe,
            killer,
            is_verified,
            has_memorial: self.hardcore.rules.memorials,
            mourners: living.take(MOURNERS).collect(),
            successor: None,
        };
        let resident = self.edit(id);
        (resident.status, resident.death) = (Status::Dead, Some(Box::new(death)));
        self.tell(zone, Happening::Died { who: id.into(), level, foe, killer });
        self.bid_farewell(id);
        self.vacancies.extend(self.capabilities.own_residents.then_some(id));
    }

    /// Someone who has just died, and whose place a newcomer may take.
    pub fn take_vacancy(&mut self) -> Option<ResidentId> {
        self.vacancies.pop()
    }

    /// A beginner of the same faction.
    pub fn fill_vacancy(&mut self, dead: ResidentId, name: String) -> Result<(), Rejection> {
        let faction = Some(self.resident(dead).ok_or(Rejection::UnknownResident(dead))?.faction);
        let newcomer = self.create_resident(NewResident { faction, ..NewResident::named(name) })?;
        if let Some(death) = &mut self.edit(dead).death {
            death.successor = Some(newcomer);
        }
        Ok(())
    }
}
