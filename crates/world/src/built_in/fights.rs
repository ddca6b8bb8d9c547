//! Decides how a fight in the open world ends: a victory, a rescue, a desertion or a fall.
//!
//! It is one roll of the dice, not a blow-by-blow fight. Nobody dies of it.

use society::{Deed, Dice};
use terms::{CombatRole, FoeId, RealmTime, ResidentId, Traits};

use super::{Tick, body::Phase};

/// How long the fallen lie before they wake in town.
const UNCONSCIOUS: u64 = 3 * RealmTime::MINUTE;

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
        if !dice.chance(risk) {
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
            if !self.survives(victim, &company, foe, &mut dice) {
                self.fall(victim, foe);
            }
            company = self.company(id);
            if !matches!(self.body(id).phase, Phase::Fighting { .. }) {
                return;
            }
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

    fn fall(&mut self, id: ResidentId, foe: FoeId) {
        self.stop_following(id);
        self.dismiss_followers(id);
        let town = self.zone_of(id).town;
        let body = self.edit(id);
        (body.errand, body.pack) = (None, 0);
        self.begin(id, Phase::Fallen { foe, wakes_in: town }, self.now + UNCONSCIOUS);
        self.testify(&[id], Deed::Fell { foe, wakes_at: town });
    }
}
