//! Decides how a fight in the open world ends: a victory, a rescue, a desertion, a retreat or a fall.
//!
//! It is one roll of the dice, not a blow-by-blow fight. Only under hardcore does anyone die of it.

use society::{Deed, Dice, Report, Warded};
use terms::{CombatRole, FoeId, RealmTime, ResidentId, Traits, Ward};

use super::{Tick, body::Phase, slot};

/// How long the fallen lie before they wake in town.
const UNCONSCIOUS: u64 = 3 * RealmTime::MINUTE;
/// The share of their health, in a hundred, that a close fight leaves to whoever had the worst of it.
const HEALTH_LEFT: std::ops::RangeInclusive<i32> = 0..=60;

impl Tick<'_> {
    pub(super) fn is_elite(&self, foe: FoeId) -> bool {
        self.atlas.foe(foe).is_some_and(|foe| foe.elite)
    }

    pub(super) fn traits(&self, id: ResidentId) -> Traits {
        let resident = self.society.resident(id).expect("every body is a resident's");
        self.society.personality(resident).traits
    }

    /// Out of town, the dangerous zones and the hot-headed find trouble. Returns whether they did.
    pub(super) fn ambush(&mut self, id: ResidentId) -> bool {
        let (zone, mut dice) = (self.zone_of(id), self.dice(b"ambushes", id));
        let risk = i32::from(zone.danger) / 5 + i32::from(self.traits(id).aggression) / 8;
        let home = self.home_of(id).filter(|home| home.house.zone == zone.id);
        let safety = home.map_or(0, |home| i32::from(home.house.safety));
        if !dice.chance(risk * (100 - safety) / 100) {
            return false;
        }
        let foes = zone.foes.iter().map(|&foe| (u32::from(!self.is_elite(foe)), foe));
        let level = zone.levels.start().midpoint(*zone.levels.end());
        dice.weighted(foes).map(|foe| self.start_fight(id, foe, level, false)).is_some()
    }

    pub(super) fn start_fight(&mut self, id: ResidentId, foe: FoeId, level: u8, for_quest: bool) {
        let seconds = if self.is_elite(foe) { 80..=140 } else { 25..=60 };
        let until = self.now + self.dice(b"duration", id).seconds(seconds);
        self.begin(id, Phase::Fighting { foe, level, for_quest }, until);
    }

    pub(super) fn end_fight(&mut self, id: ResidentId, foe: FoeId, level: u8, for_quest: bool) {
        let (mut company, mut dice) = (self.company(id), self.dice(b"fighting", id));
        let named = self.is_elite(foe);
        let strongest = company.iter().map(|&member| self.body(member).level).max().unwrap_or(1);
        let peril = 14
            + i32::from(self.zone_of(id).danger) / 8
            + 2 * (i32::from(level) - i32::from(strongest))
            + if named { 25 } else { 0 }
            - 2 * (company.len() as i32 - 1);
        let close = dice.chance(peril.clamp(6, 70));
        if close {
            let victim = company[dice.below(company.len() as u32) as usize];
            match self.society.hardcore().ward(victim) {
                Warded { ward: Ward::HealthFloor, floor, .. }
                    if dice.within(HEALTH_LEFT) < floor.into() =>
                {
                    return self.finish(id);
                }
                Warded { ward: Ward::HealthFloor | Ward::Immortal, .. } => {}
                _ if self.survives(victim, &company, foe, &mut dice) => {}
                _ => self.fall(victim, foe, company.len() > 1),
            }
            if !self.world.body(id).is_some_and(|body| matches!(body.phase, Phase::Fighting { .. }))
            {
                return;
            }
            company = self.company(id);
        }
        let enemy = self.world.last_evidence;
        self.testify(&company, Deed::WonFight { foe, enemy, named, close });
        self.reward(&company, if named { 6 } else { 2 });
        if for_quest { self.head_back(id) } else { self.proceed(id) }
    }

    /// Someone is about to go down. A companion may save them, or run.
    fn survives(
        &mut self,
        victim: ResidentId,
        company: &[ResidentId],
        foe: FoeId,
        dice: &mut Dice,
    ) -> bool {
        let others = company.iter().map(|&other| (u32::from(other != victim), other));
        let Some(nearest) = dice.weighted(others) else { return dice.chance(55) };
        let nerve = i32::from(self.society.trust(nearest, victim)) / 3
            + i32::from(self.traits(nearest).aggression) / 4;
        if dice.chance((36 - nerve).max(4)) {
            self.testify(&[nearest], Deed::Abandoned { whom: victim.into(), foe });
            self.stop_following(nearest);
            self.finish(nearest);
            return false;
        }
        let role = self.society.resident(nearest).map(|resident| resident.class.role());
        let rescued = dice.chance(if role == Some(CombatRole::Damage) { 65 } else { 85 });
        if rescued {
            self.testify(&[nearest], Deed::Rescued { whom: victim.into(), foe });
        }
        rescued
    }

    /// A death is verified here if a companion saw it.
    fn fall(&mut self, id: ResidentId, foe: FoeId, verified: bool) {
        self.stop_following(id);
        self.dismiss_followers(id);
        let lethality = self.society.hardcore().rules.lethality;
        if self.society.would_die(id, verified)
            && self.dice(b"mortally", id).chance(lethality.into())
        {
            self.edit(id);
            self.world.bodies[slot(id)] = None;
            return self.reports.push(Report::Death {
                who: id,
                foe: Some(foe),
                killer: None,
                verified,
            });
        }
        let town = self.zone_of(id).town;
        let body = self.edit(id);
        (body.errand, body.pack) = (None, 0);
        self.begin(id, Phase::Fallen { foe, wakes_in: town }, self.now + UNCONSCIOUS);
        self.testify(&[id], Deed::Fell { foe, wakes_at: town });
    }
}
