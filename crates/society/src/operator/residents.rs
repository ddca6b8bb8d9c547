//! Creating and changing residents, and asking the world to let them in or out.

use terms::{
    Ancestry, Class, Faction, Keyword, LEVEL_CAP, Name, ProposalId, RecipeId, ResidentId, Tier,
    WakingHours, WorldKind, ZoneId,
};

use super::text;
use crate::{Action, Dice, Goal, Lifecycle, Rejection, Resident, Society, Status, ZoneFacts};

/// The retired and the dead included.
pub const MAX_RESIDENTS: usize = 50_000;
pub const MAX_GOAL_CHARACTERS: usize = 200;
pub const MAX_PREFERRED_ZONES: usize = 8;
const FACTIONS: [Faction; 2] = WorldKind::BuiltIn.factions();

/// Whatever is left out is chosen by the realm's seed.
#[derive(Clone, Debug, Default)]
pub struct NewResident {
    pub name: String,
    pub ancestry: Option<Ancestry>,
    pub class: Option<Class>,
    /// By default, the smaller faction.
    pub faction: Option<Faction>,
    /// By default, the lowest that suits the zone, or 1.
    pub level: Option<u8>,
    /// By default, one that suits the level.
    pub zone: Option<ZoneId>,
    pub tier: Option<Tier>,
    pub goal: Option<String>,
    pub recipe: Option<RecipeId>,
    /// By default, 17 hours that include this one.
    pub waking_hours: Option<WakingHours>,
    pub preferred_zones: Vec<ZoneId>,
    /// By default, yes.
    pub spawn: Option<bool>,
}

impl NewResident {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

/// Whatever is left out stays as it is.
#[derive(Clone, Debug, Default)]
pub struct ResidentUpdate {
    pub name: Option<String>,
    pub tier: Option<Tier>,
    /// Empty text lets the resident choose their own goals again.
    pub goal: Option<String>,
    pub waking_hours: Option<WakingHours>,
    pub preferred_zones: Option<Vec<ZoneId>>,
    /// Gives them its latest version.
    pub recipe: Option<RecipeId>,
}

fn any<K: Keyword>(dice: &mut Dice) -> K {
    K::ALL[dice.below(K::ALL.len() as u32) as usize]
}

fn checked_hours(hours: WakingHours) -> Result<WakingHours, Rejection> {
    let refusal = Rejection::OutOfRange { field: "waking_hours", least: 0, most: 23 };
    if hours.is_valid() { Ok(hours) } else { Err(refusal) }
}

impl Society {
    pub fn create_resident(&mut self, new: NewResident) -> Result<ResidentId, Rejection> {
        if !self.capabilities.own_residents {
            return Err(Rejection::Unsupported);
        } else if self.residents.len() >= MAX_RESIDENTS {
            return Err(Rejection::RealmFull { what: "residents", most: MAX_RESIDENTS });
        }
        let id = ResidentId(self.residents.len() as u32 + 1);
        let mut dice = self.dice(b"newcomer", id.0);
        let name = self.unused_name(&new.name, None)?;
        let goal = text::optional("goal", &new.goal.unwrap_or_default(), MAX_GOAL_CHARACTERS)?;
        let any_recipe = RecipeId(1 + dice.below(self.recipes.len() as u32));
        let recipe = self.latest_recipe(new.recipe.unwrap_or(any_recipe))?;
        let faction = new.faction.unwrap_or_else(|| self.smaller_faction());
        if !FACTIONS.contains(&faction) {
            return Err(Rejection::ForeignFaction(faction.label()));
        }
        let asked = new.zone.map(|zone| self.known_zone(zone)).transpose()?;
        let level = new.level.or(asked.map(|zone| *zone.levels.start())).unwrap_or(1);
        let level = text::in_range("level", level, 1..=LEVEL_CAP)?;
        let zone = new.zone.unwrap_or_else(|| self.zone_for(faction, level, &mut dice));
        let from = (self.now().hour() + 24 - dice.below(12) as u8) % 24;
        let usual_hours = WakingHours::rising_at(from);
        let looks = (new.ancestry.unwrap_or(any(&mut dice)), new.class.unwrap_or(any(&mut dice)));
        let mut resident = Resident {
            tier: new.tier.unwrap_or(Tier::Resident),
            waking_hours: checked_hours(new.waking_hours.unwrap_or(usual_hours))?,
            preferred_zones: self.checked_zones(new.preferred_zones)?,
            ..self.next_resident(name, looks, faction, (level, zone), recipe)
        };
        resident.goal = self.goal_from(goal, &resident);
        self.enrol(resident);
        if new.spawn.unwrap_or(true) {
            self.request(id, Lifecycle::Spawn)?;
        }
        Ok(id)
    }

    pub fn update_resident(
        &mut self,
        id: ResidentId,
        update: ResidentUpdate,
    ) -> Result<(), Rejection> {
        let before = self.changeable_resident(id)?.clone();
        let is_the_worlds_own = update.name.is_some()
            || update.waking_hours.is_some()
            || update.preferred_zones.is_some();
        if is_the_worlds_own && !self.capabilities.own_residents {
            return Err(Rejection::Unsupported);
        }
        let name =
            update.name.map(|name| self.unused_name(&name, Some(&before.name))).transpose()?;
        let goal = update.goal.map(|goal| text::optional("goal", &goal, MAX_GOAL_CHARACTERS));
        // A form sends back the goal that it showed, which must not make that goal the operator's.
        let goal = goal.transpose()?.filter(|text| {
            *text != before.goal.text && (!text.is_empty() || before.goal.is_from_operator())
        });
        let hours = checked_hours(update.waking_hours.unwrap_or(before.waking_hours))?;
        let zones = update.preferred_zones.map(|zones| self.checked_zones(zones)).transpose()?;
        let recipe = update.recipe.map(|recipe| self.latest_recipe(recipe)).transpose()?;

        if let Some(name) = name {
            self.name_keys.remove(&before.name.key());
            self.name_keys.insert(name.key());
            self.edit(id).name = name;
        }
        if let Some(recipe) = recipe {
            self.give_recipe(id, recipe);
            self.drop_unused_versions(before.recipe.id);
        }
        let goal = goal.map(|text| self.goal_from(text, self.at(id)));
        let rethink = goal.is_some() || hours != before.waking_hours;
        let resident = self.edit(id);
        resident.tier = update.tier.unwrap_or(before.tier);
        resident.waking_hours = hours;
        resident.preferred_zones = zones.unwrap_or(before.preferred_zones);
        if let Some(goal) = goal {
            resident.goal = goal;
        }
        if rethink {
            self.decide(id);
        }
        Ok(())
    }

    /// Asks the world to spawn, pause, resume, despawn or retire them. Until it answers, that shows
    /// in [`Resident::pending`] and their status is unchanged.
    pub fn request(&mut self, id: ResidentId, change: Lifecycle) -> Result<ProposalId, Rejection> {
        let Resident { name, status, .. } = self.settled_resident(id)?;
        let is_pause = matches!(change, Lifecycle::Pause | Lifecycle::Resume);
        if !self.capabilities.lifecycle || is_pause && !self.capabilities.own_residents {
            return Err(Rejection::Unsupported);
        } else if change.apply(*status).is_none() {
            return Err(Rejection::WrongStatus { name: name.to_string(), status: *status, change });
        }
        self.edit(id).pending = Some(change);
        Ok(self.propose(Action::Lifecycle { resident: id, change }))
    }

    /// The new decision is in [`Resident::decision`], pending.
    pub fn decide_now(&mut self, id: ResidentId) -> Result<(), Rejection> {
        let Resident { name, status, .. } = self.settled_resident(id)?;
        if !self.capabilities.activities {
            return Err(Rejection::Unsupported);
        } else if *status != Status::Active {
            return Err(Rejection::NotActive { name: name.to_string(), status: *status });
        }
        self.decide(id);
        Ok(())
    }

    pub(crate) fn changeable_resident(&self, id: ResidentId) -> Result<&Resident, Rejection> {
        match self.resident(id).ok_or(Rejection::UnknownResident(id))? {
            Resident { name, status, .. } if status.is_final() => {
                Err(Rejection::Final { name: name.to_string(), status: *status })
            }
            resident => Ok(resident),
        }
    }

    pub fn known_zone(&self, zone: ZoneId) -> Result<&ZoneFacts, Rejection> {
        self.setting.zone(zone).ok_or(Rejection::UnknownZone { field: "zone", zone })
    }

    fn settled_resident(&self, id: ResidentId) -> Result<&Resident, Rejection> {
        match self.changeable_resident(id)? {
            Resident { name, delve: Some(_), .. } => Err(Rejection::InDungeon(name.to_string())),
            Resident { name, pending: Some(change), .. } => {
                Err(Rejection::StillPending { name: name.to_string(), change: *change })
            }
            resident => Ok(resident),
        }
    }

    fn goal_from(&self, text: String, resident: &Resident) -> Goal {
        if text.is_empty() { self.generated_goal(resident) } else { self.operator_goal(text) }
    }

    fn unused_name(&self, typed: &str, own: Option<&Name>) -> Result<Name, Rejection> {
        let name = Name::parse(typed)?;
        let key = name.key();
        if self.name_keys.contains(&key) && own.is_none_or(|own| own.key() != key) {
            return Err(Rejection::NameTaken(name.to_string()));
        }
        Ok(name)
    }

    fn checked_zones(&self, mut zones: Vec<ZoneId>) -> Result<Vec<ZoneId>, Rejection> {
        let field = "preferred_zones";
        zones.sort_unstable();
        zones.dedup();
        match zones.iter().find(|&&zone| self.setting.zone(zone).is_none()) {
            Some(&zone) => Err(Rejection::UnknownZone { field, zone }),
            None if zones.len() > MAX_PREFERRED_ZONES => {
                Err(Rejection::TooMany { field, most: MAX_PREFERRED_ZONES })
            }
            None => Ok(zones),
        }
    }

    fn smaller_faction(&self) -> Faction {
        let living = || self.residents.iter().filter(|one| !one.status.is_final());
        let size = |faction: &Faction| living().filter(|one| one.faction == *faction).count();
        FACTIONS.into_iter().min_by_key(size).unwrap_or(Faction::Hearthsworn)
    }

    fn zone_for(&self, faction: Faction, level: u8, dice: &mut Dice) -> ZoneId {
        let zones = &self.setting.zones;
        let fitting = zones.iter().filter(|zone| {
            zone.levels.contains(&level) && zone.start_of.is_none_or(|owner| owner == faction)
        });
        dice.weighted(fitting.map(|zone| (1, zone.id))).unwrap_or(zones[0].id)
    }
}
