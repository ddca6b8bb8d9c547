//! Turns an intent into an errand, and sees it through: quests, sights, markets, inns and beds.

use society::{Deal, Deed, Dice, Failure, Report, Ware};
use terms::{Activity, LEVEL_CAP, Motion, QuestId, RealmTime, ResidentId, TownId, ZoneId};

use super::{
    Tick,
    body::{Errand, Phase, Task},
};
use crate::atlas::{Quest, Terrain, Zone};

/// How long an idle resident waits for a decision before asking again.
const IDLE_PATIENCE: u64 = 20;
const RECENT_QUESTS: usize = 3;
const PACK_SIZE: u8 = 20;
/// How often, in a hundred, an ordinary quest comes to blows.
const BLOWS: i32 = 40;

fn experience_for_next(level: u8) -> u32 {
    20 + 7 * u32::from(level).pow(2)
}

fn wares(terrain: Terrain) -> [Ware; 3] {
    use {Terrain::*, Ware::*};
    match terrain {
        Meadow | Hills => [Cloth, Herbs, Relics],
        Shore | Dunes => [Salt, Charts, LampOil],
        Marsh | Toadstools => [Herbs, LampOil, Relics],
        Forest | Pines | Snow => [Pelts, Herbs, Charts],
        Crags | Ash | Volcano => [Ore, Pelts, Relics],
    }
}

impl Tick<'_> {
    pub(super) fn wake(&mut self, id: ResidentId) {
        match self.body(id).phase {
            Phase::Away => {}
            Phase::Idle => self.finish(id),
            Phase::Walking | Phase::Landing => self.arrive(id),
            Phase::Embarking { to } => self.cross(id, to, true),
            Phase::Working => self.complete(id),
            Phase::Fighting { foe, level, for_quest } => self.end_fight(id, foe, level, for_quest),
            Phase::Fallen { wakes_in, .. } => {
                let town = self.place(wakes_in.into());
                let motion = Motion::still(town.map, self.standing_room(id, town));
                let body = self.edit(id);
                body.set_motion(motion);
                body.place = town.id;
                self.finish(id);
            }
            Phase::Asleep => self.sleep(id),
        }
    }

    pub(super) fn plan(
        &self,
        id: ResidentId,
        activity: Activity,
        zone: ZoneId,
    ) -> Result<Errand, Failure> {
        let zone = self.atlas.zone(zone).ok_or(Failure::NoRoute)?;
        let in_town = |task| Some(Errand { to: zone.town.into(), task });
        let errand = match activity {
            Activity::Quest => {
                let quest = self.choose_quest(id, zone, &mut self.dice(b"questing", id));
                quest.map(|quest| Errand { to: quest.site, task: Task::Quest(quest.id) })
            }
            Activity::Explore => {
                let novelty = |site| if site == self.body(id).place { 1 } else { 20 };
                let sites = zone.sites.iter().map(|&site| (novelty(site), site));
                self.dice(b"sightsee", id)
                    .weighted(sites)
                    .map(|to| Errand { to, task: Task::Explore })
            }
            Activity::Trade => in_town(Task::Trade),
            Activity::Rest => in_town(Task::Rest),
            Activity::Socialize => in_town(Task::Socialize),
        };
        errand.ok_or(Failure::NoRoute)
    }

    pub(super) fn plan_sleep(&self, id: ResidentId) -> Errand {
        let home = self.home_of(id).and_then(|home| self.atlas.zone(home.house.zone));
        Errand { to: home.unwrap_or(self.zone_of(id)).town.into(), task: Task::Sleep }
    }

    /// Their share of its storage, if their home is in this zone.
    fn storage_here(&self, id: ResidentId) -> Option<u8> {
        let home = self.home_of(id).filter(|home| home.house.zone == self.body(id).zone);
        home.map(|home| home.storage_each())
    }

    fn choose_quest(&self, id: ResidentId, zone: &Zone, dice: &mut Dice) -> Option<&Quest> {
        let body = self.body(id);
        let grouped = self.society.resident(id).is_some_and(|resident| resident.party.is_some());
        let weigh = |quest: &Quest| {
            let daunting = !grouped && self.is_elite(quest.foe);
            let drawbacks = [
                (body.recent_quests.contains(&quest.id), 8),
                (quest.level > body.level + 2, 8),
                (daunting, 6),
            ];
            drawbacks
                .iter()
                .filter(|(applies, _)| *applies)
                .fold(400, |weight, (_, by)| weight / by)
        };
        let quests = zone.quests.iter().filter_map(|&quest| self.atlas.quest(quest));
        dice.weighted(quests.map(|quest| (weigh(quest), quest)))
    }

    /// Someone on the road finishes that stretch first.
    pub(super) fn set_out(&mut self, id: ResidentId, errand: Errand) {
        let body = self.edit(id);
        body.errand = Some(errand);
        if body.phase == Phase::Walking || body.is_crossing() {
            self.lead(id);
        } else {
            self.proceed(id);
        }
    }

    /// Carries on from a place: further along the road, or with the task.
    pub(super) fn proceed(&mut self, id: ResidentId) {
        let body = self.body(id);
        let Some(Errand { to, task }) = body.errand else { return self.finish(id) };
        if to != body.place {
            return self.travel(id, to);
        }
        let seconds = match task {
            Task::Quest(_) => 60..=150,
            Task::HandIn(_) => 30..=60,
            Task::Explore => 60..=180,
            Task::Trade => 180..=420,
            Task::Rest => 360..=840,
            Task::Socialize => 300..=720,
            Task::Sleep => return self.sleep(id),
        };
        self.begin(id, Phase::Working, self.now + self.dice(b"duration", id).seconds(seconds));
    }

    /// Until their waking hours begin, and a little longer, so that they do not all rise at once.
    fn sleep(&mut self, id: ResidentId) {
        let hours = self.society.resident(id).map(|resident| resident.waking_hours);
        let Some(hours) = hours.filter(|hours| !hours.contains(self.now)) else {
            return self.finish(id);
        };
        if let Some(room) = self.storage_here(id) {
            let body = self.edit(id);
            let put_away = body.pack.min(room.saturating_sub(body.stored));
            (body.pack, body.stored) = (body.pack - put_away, body.stored + put_away);
        }
        let hours_left = u64::from((hours.from + 24 - self.now.hour()) % 24);
        let morning = (self.now.0 / RealmTime::HOUR + hours_left) * RealmTime::HOUR;
        let lie_in = self.dice(b"sleeping", id).seconds(0..=15 * RealmTime::MINUTE);
        self.begin(id, Phase::Asleep, RealmTime(morning + lie_in));
    }

    fn complete(&mut self, id: ResidentId) {
        let Some(Errand { to, task }) = self.body(id).errand else { return self.finish(id) };
        match task {
            Task::Quest(quest) => {
                let foe = self.atlas.quest(quest).filter(|quest| {
                    self.is_elite(quest.foe) || self.dice(b"confront", id).chance(BLOWS)
                });
                return match foe {
                    Some(quest) => self.start_fight(id, quest.foe, quest.level, true),
                    None => self.head_back(id),
                };
            }
            Task::HandIn(quest) => self.hand_in(id, quest),
            Task::Explore => self.reward(&self.company(id), 5),
            Task::Trade => self.trade(id, TownId(to.0)),
            Task::Socialize => self.reward(&self.company(id), 2),
            Task::Rest | Task::Sleep => {}
        }
        self.finish(id);
    }

    /// The work of a quest is done; it counts once it is told in town.
    pub(super) fn head_back(&mut self, id: ResidentId) {
        if let Some(Errand { task: Task::Quest(quest), .. }) = self.body(id).errand {
            let to = self.zone_of(id).town.into();
            self.edit(id).errand = Some(Errand { to, task: Task::HandIn(quest) });
        }
        self.proceed(id);
    }

    fn hand_in(&mut self, id: ResidentId, quest: QuestId) {
        let company = self.company(id);
        self.testify(&company, Deed::FinishedQuest(quest));
        let level = self.atlas.quest(quest).map_or(0, |quest| quest.level);
        for &member in &company {
            let body = self.edit(member);
            if body.recent_quests.len() == RECENT_QUESTS {
                body.recent_quests.remove(0);
            }
            body.recent_quests.push(quest);
            body.pack = (body.pack + 1).min(PACK_SIZE);
            let outgrown = body.level > level + 6;
            self.reward(&[member], if outgrown { 4 } else { 10 });
        }
    }

    fn trade(&mut self, id: ResidentId, town: TownId) {
        let mut dice = self.dice(b"haggling", id);
        let shrewdness = i32::from(self.traits(id).economy);
        let (deal, rate) = match dice.within(0..=99) + shrewdness / 5 {
            ..25 => (Deal::Poor, 1),
            25..100 => (Deal::Fair, 3),
            100.. => (Deal::Windfall, 9),
        };
        let ware = dice.pick(&wares(self.zone_of(id).terrain)).copied().unwrap_or(Ware::Salt);
        let is_at_home = self.storage_here(id).is_some();
        let body = self.edit(id);
        let stored = if is_at_home { std::mem::take(&mut body.stored) } else { 0 };
        let spoils = u32::from(std::mem::take(&mut body.pack)) + u32::from(stored);
        let worth = (spoils + 2) * (u32::from(body.level) / 3 + 2);
        let coins = rate * worth + dice.below(worth);
        self.testify(&[id], Deed::Traded { town, ware, coins, deal });
        self.reward(&[id], 5);
    }

    pub(super) fn reward(&mut self, who: &[ResidentId], experience: u32) {
        for &id in who {
            let body = self.edit(id);
            if body.level >= LEVEL_CAP {
                continue;
            }
            body.experience += experience;
            if let Some(spare) = body.experience.checked_sub(experience_for_next(body.level)) {
                (body.level, body.experience) = (body.level + 1, spare);
                let level = body.level;
                self.testify(&[id], Deed::ReachedLevel(level));
            }
        }
    }

    /// The company breaks up, and each asks what to do next, the leader first.
    pub(super) fn finish(&mut self, id: ResidentId) {
        let company = self.company(id);
        self.dismiss_followers(id);
        for member in company {
            self.edit(member).errand = None;
            self.begin(member, Phase::Idle, self.now + IDLE_PATIENCE);
            self.reports.push(Report::Idle(member));
        }
    }
}
