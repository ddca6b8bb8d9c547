//! The owner's wishes for the population, when a plan is made, and how one is carried out.

use serde::{Deserialize, Serialize};
use terms::{Faction, RealmTime, ResidentId, ZoneId};

use crate::{
    Lifecycle, MAX_RESIDENTS, Part, Plan, Rejection, Society, Status, Trigger, operator::text,
};

pub const MAX_ZONE_TARGET: u8 = 100;
pub const MAX_ZONE_CAP: u8 = 200;
pub const MAX_FOREGROUND: u8 = 200;
/// How long a player counts as being with a resident, after a whisper or a run.
const ENCOUNTER_LASTS: u64 = 15 * RealmTime::MINUTE;
/// The rest wait for the next plan, so that no tick is long.
const COMINGS_AND_GOINGS: usize = 200;

/// What the planner has asked of a resident.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Posting {
    Zone(ZoneId),
    /// Out of the world, until there is room again.
    Benched,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ZoneQuota {
    pub zone: ZoneId,
    pub target: u8,
    pub cap: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct PopulationRules {
    /// While it is off, a plan chooses the foreground and moves nobody.
    pub enabled: bool,
    pub every_minutes: u8,
    pub realm_cap: u16,
    /// In the order of `WorldKind::factions`.
    pub faction_caps: [u16; 2],
    pub foreground_cap: u8,
    pub background_cap: u16,
}

impl Default for PopulationRules {
    fn default() -> Self {
        let all = MAX_RESIDENTS as u16;
        Self {
            enabled: false,
            every_minutes: 5,
            realm_cap: all,
            faction_caps: [all; 2],
            foreground_cap: 20,
            background_cap: all,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Population {
    pub rules: PopulationRules,
    quotas: Vec<ZoneQuota>,
    /// Whom players have been with, and when; the oldest first.
    encounters: Vec<(ResidentId, RealmTime)>,
    pub plan: Option<Plan>,
}

impl Population {
    pub fn quota(&self, zone: ZoneId) -> ZoneQuota {
        let set = self.quotas.iter().find(|quota| quota.zone == zone).copied();
        set.unwrap_or(ZoneQuota { zone, target: 0, cap: MAX_ZONE_CAP })
    }

    pub(crate) fn full_zones(&self) -> &[ZoneId] {
        self.plan.as_ref().filter(|_| self.rules.enabled).map_or(&[], |plan| &plan.full_zones)
    }
}

impl Society {
    pub fn population(&self) -> &Population {
        &self.population
    }

    pub fn set_population_rules(&mut self, rules: PopulationRules) -> Result<(), Rejection> {
        let all = MAX_RESIDENTS as u16;
        let cap = |faction: Faction| rules.faction_caps[faction as usize];
        text::in_range("every_minutes", rules.every_minutes, 1..=60)?;
        text::in_range("realm_cap", rules.realm_cap, 1..=all)?;
        text::in_range("hearthsworn_cap", cap(Faction::Hearthsworn), 0..=all)?;
        text::in_range("tidebound_cap", cap(Faction::Tidebound), 0..=all)?;
        text::in_range("foreground_cap", rules.foreground_cap, 1..=MAX_FOREGROUND)?;
        text::in_range("background_cap", rules.background_cap, 0..=all)?;
        self.population.rules = rules;
        self.plan_population(Trigger::Settings);
        Ok(())
    }

    pub fn set_zone_quota(&mut self, quota: ZoneQuota) -> Result<(), Rejection> {
        self.known_zone(quota.zone)?;
        text::in_range("target", quota.target, 0..=MAX_ZONE_TARGET)?;
        if quota.target > text::in_range("cap", quota.cap, 1..=MAX_ZONE_CAP)? {
            return Err(Rejection::TargetOverCap(quota.cap));
        }
        self.population.quotas.retain(|other| other.zone != quota.zone);
        self.population.quotas.push(quota);
        self.plan_population(Trigger::Settings);
        Ok(())
    }

    /// A player is with these residents. It calls for a plan if that is news.
    pub fn note_encounters(&mut self, residents: impl IntoIterator<Item = ResidentId>) {
        let mut is_news = false;
        for id in residents {
            is_news |= !self.is_with_a_player(id);
            let encounters = &mut self.population.encounters;
            encounters.retain(|&(other, _)| other != id);
            encounters.push((id, self.common.now));
            encounters.drain(..encounters.len().saturating_sub(MAX_FOREGROUND.into()));
            self.dirty.mark(Part::Population);
        }
        if is_news {
            self.plan_population(Trigger::Interaction);
        }
    }

    fn with_players(&self) -> impl Iterator<Item = ResidentId> {
        let newest_first = self.population.encounters.iter().rev();
        newest_first
            .take_while(|(_, at)| self.now().since(*at) < ENCOUNTER_LASTS)
            .map(|(id, _)| *id)
    }

    pub fn is_with_a_player(&self, id: ResidentId) -> bool {
        self.with_players().any(|other| other == id)
    }

    /// Players have no bodies in the open world, so they are wherever their company is. Sorted.
    pub(super) fn player_zones(&self) -> Vec<ZoneId> {
        let living = self.with_players().filter_map(|id| self.living(id.into()));
        let mut zones: Vec<_> = living.map(|resident| resident.zone).collect();
        zones.sort_unstable();
        zones.dedup();
        zones
    }

    /// A realm in which nobody has played or planned spends nothing on plans.
    pub(crate) fn watch_population(&mut self) {
        let Some(last) = &self.population.plan else { return };
        let every = u64::from(self.population.rules.every_minutes) * RealmTime::MINUTE;
        if last.player_zones != self.player_zones() {
            self.plan_population(Trigger::ZoneChange);
        } else if self.now().since(last.at) >= every {
            self.plan_population(Trigger::Timer);
        }
    }

    /// A game keeps its own population, so there is no plan for one.
    pub fn plan_population(&mut self, trigger: Trigger) {
        if !self.capabilities.own_residents {
            return;
        }
        let (plan, postings) = self.draw_up_plan(trigger);
        let mut allowance = COMINGS_AND_GOINGS;
        for (id, wanted) in postings {
            self.post(id, wanted.filter(|_| plan.is_carried_out), &mut allowance);
        }
        self.population.plan = Some(plan);
        self.dirty.mark(Part::Population);
    }

    /// Someone who is called back stays benched until the world confirms that they are in it.
    fn post(&mut self, id: ResidentId, wanted: Option<Posting>, allowance: &mut usize) {
        let resident = self.at(id);
        let is_out = resident.status == Status::Away && resident.posting == Some(Posting::Benched);
        let change = match (wanted == Some(Posting::Benched), is_out) {
            (true, false) => Lifecycle::Despawn,
            (false, true) => Lifecycle::Spawn,
            _ if resident.posting == wanted || resident.pending.is_some() => return,
            _ => return self.edit(id).posting = wanted,
        };
        if *allowance > 0 && self.request(id, change).is_ok() {
            *allowance -= 1;
            self.edit(id).posting = Some(Posting::Benched);
        }
    }
}
