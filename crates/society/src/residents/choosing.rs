//! Decides what a resident does next, and where, by recipe, needs, goal, guild goal and friends.
//!
//! It must not read memories or notes: some are private, and what a resident does is public.

use terms::{Activity, GuildGoal, Keyword, RealmTime, ResidentId, Traits, ZoneId};

use crate::{
    Action, Decision, Dice, Intent, Outcome, Posting, Reason, Resident, Society, Status, ZoneFacts,
};

/// On each map one town at a time is the place to meet, for this long.
const GATHERING: u64 = 4 * RealmTime::HOUR;

/// How much an option appeals, and the largest share in that.
#[derive(Clone, Copy, Default)]
struct Appeal {
    total: i32,
    strongest: Option<(i32, Reason)>,
}

impl Appeal {
    fn add(&mut self, applies: bool, points: i32, reason: Reason) {
        if applies {
            self.total += points;
            if self.strongest.is_none_or(|(most, _)| points > most) {
                self.strongest = Some((points, reason));
            }
        }
    }
}

/// The activity's appeal by temperament, and the minutes without it that add a point of need.
fn leaning(traits: Traits, activity: Activity) -> (i32, u64) {
    match activity {
        Activity::Quest => (30 + i32::from(traits.aggression) / 2, 4),
        Activity::Explore => (i32::from(traits.curiosity) * 3 / 5, 8),
        Activity::Trade => (i32::from(traits.economy) * 3 / 5, 6),
        Activity::Rest => (25 - i32::from(traits.aggression) / 4, 6),
        Activity::Socialize => (5 + i32::from(traits.sociability) / 2, 5),
    }
}

impl Society {
    pub(crate) fn decide(&mut self, id: ResidentId) {
        let active = self.resident(id).is_some_and(|resident| resident.status == Status::Active);
        if !active || !self.capabilities.activities {
            return;
        }
        let leaving = self.tires_of_party(self.at(id));
        if leaving {
            self.part_ways(id);
        }
        let by_rules = self.choose(self.at(id), leaving);
        let chosen = match self.await_agent(self.at(id), by_rules.0) {
            Some(chosen) => chosen,
            None => self.heed_counsel(id, by_rules),
        };
        self.resolve(id, chosen);
    }

    pub(crate) fn resolve(&mut self, id: ResidentId, (intent, reason): (Intent, Reason)) {
        let proposal = self.propose(Action::Act { resident: id, intent });
        let at = self.now();
        let resident = self.edit(id);
        resident.decision =
            Some(Decision { at, intent, reason, proposal, outcome: Outcome::Pending });
        match intent {
            Intent::Pursue { activity, .. } => {
                resident.inclinations.last_did[activity as usize] = at
            }
            Intent::Follow { .. } => resident.inclinations.last_did[Activity::Quest as usize] = at,
            Intent::Sleep => {}
        }
    }

    fn tires_of_party(&self, resident: &Resident) -> bool {
        let Some(party) = resident.party.and_then(|id| self.party(id)) else { return false };
        let member = party.members.iter().find(|member| member.who == resident.id.into());
        let Some(member) = member.filter(|member| !member.parting) else { return false };
        let patience = 25 + u64::from(self.personality(resident).traits.sociability) * 2 / 3;
        !party.has_human()
            && !self.chooses_own_company(resident.id)
            && (self.now().since(member.joined_at) > patience * RealmTime::MINUTE
                || !resident.waking_hours.contains(self.now())
                || resident.posting.is_some_and(|posting| posting != Posting::Zone(resident.zone))
                || party.characters().any(|other| self.trust(resident.id, other) < 0))
    }

    fn choose(&self, resident: &Resident, leaving: bool) -> (Intent, Reason) {
        if !resident.waking_hours.contains(self.now()) {
            return (Intent::Sleep, Reason::Bedtime);
        }
        let party = resident.party.and_then(|id| self.party(id));
        let staying = || party.iter().flat_map(|party| &party.members).filter(|one| !one.parting);
        let in_company =
            staying().count() > 1 && staying().any(|one| one.who == resident.id.into());
        if in_company
            && let Some(leader) = party.and_then(|party| self.guide(party))
            && leader != resident.id
        {
            return (Intent::Follow { leader }, Reason::FollowingParty);
        }
        let mut dice = self.dice(b"decision", resident.id.0);
        let guild_goal = resident.guild.and_then(|id| self.guild(id)).map(|guild| guild.goal);
        let (activity, why) = self.choose_activity(resident, guild_goal, in_company, &mut dice);
        let (zone, why_there) =
            self.choose_zone(resident, activity, guild_goal, leaving, &mut dice);
        let reason = why_there.strongest.filter(|_| zone != resident.zone).or(why.strongest);
        let reason = reason.map_or(Reason::Temperament(activity), |(_, reason)| reason);
        (Intent::Pursue { activity, zone }, if leaving { Reason::LeavingParty } else { reason })
    }

    fn choose_activity(
        &self,
        resident: &Resident,
        guild_goal: Option<GuildGoal>,
        leading: bool,
        dice: &mut Dice,
    ) -> (Activity, Appeal) {
        let personality = self.personality(resident);
        let mut appeals = [Appeal::default(); Activity::ALL.len()];
        for &activity in &personality.activities {
            let appeal = &mut appeals[activity as usize];
            let (liking, minutes_per_point) = leaning(personality.traits, activity);
            let without = self.now().since(resident.inclinations.last_did[activity as usize]);
            let need = (without / RealmTime::MINUTE / minutes_per_point).min(45) as i32;
            let ambition = if resident.goal.is_from_operator() { 70 } else { 20 };
            appeal.add(true, liking.max(1), Reason::Temperament(activity));
            appeal.add(true, need, Reason::Need(activity));
            appeal.add(resident.goal.aim.activity() == Some(activity), ambition, Reason::Goal);
            if let Some(goal) = guild_goal {
                let explores = goal == GuildGoal::ReachOtherMaps;
                let wanted = if explores { Activity::Explore } else { Activity::Quest };
                appeal.add(activity == wanted, 25, Reason::GuildGoal(goal));
            }
            appeal.add(leading && activity == Activity::Quest, 70, Reason::LeadingParty);
            appeal.add(leading && activity == Activity::Explore, 25, Reason::LeadingParty);
        }
        let options = Activity::ALL.iter().zip(appeals);
        let weighted =
            options.map(|(&activity, appeal)| (appeal.total.pow(2) as u32, (activity, appeal)));
        dice.weighted(weighted).unwrap_or((Activity::Rest, Appeal::default()))
    }

    fn choose_zone(
        &self,
        resident: &Resident,
        activity: Activity,
        guild_goal: Option<GuildGoal>,
        leaving: bool,
        dice: &mut Dice,
    ) -> (ZoneId, Appeal) {
        use Activity::*;
        let here = self.zone_around(resident);
        let friend = resident.inclinations.best_friend.map(|id| self.at(id));
        let friend = friend.filter(|friend| {
            friend.status == Status::Active && friend.waking_hours.contains(self.now())
        });
        let gathering = matches!(activity, Socialize | Trade).then(|| self.gathering_near(here));
        let mut best = (i32::MIN, (here.id, Appeal::default()));
        for (zone, minutes) in self.open_zones(resident, activity) {
            let is_goal = resident.goal.aim.zone() == Some(zone.id);
            let mut appeal = Appeal::default();
            let ambition = if resident.goal.is_from_operator() { 120 } else { 30 };
            appeal.add(is_goal, ambition, Reason::Goal);
            appeal.add(resident.posting.is_some(), 200, Reason::Posted);
            appeal.add(resident.preferred_zones.contains(&zone.id), 40, Reason::PreferredZone);
            appeal.add(zone.id == resident.home && activity == Rest, 25, Reason::Homesick);
            if let Some(friend) = friend.filter(|friend| friend.zone == zone.id) {
                let pull = if activity == Socialize { 35 } else { 12 };
                appeal.add(true, pull, Reason::Friend(friend.id));
            }
            let abroad = activity == Explore && zone.map != here.map;
            let goal = GuildGoal::ReachOtherMaps;
            appeal.add(abroad && guild_goal == Some(goal), 15, Reason::GuildGoal(goal));

            let is_here = zone.id == here.id;
            let journey = i32::from(minutes);
            let outgrown = i32::from(resident.level.saturating_sub(*zone.levels.end()));
            let fit = match activity {
                Quest => -2 * journey - 7 * outgrown,
                Explore if is_here => -15,
                Explore => 25 * i32::from(!resident.visited.contains(&zone.id)) - journey,
                Trade | Socialize => 30 * i32::from(gathering == Some(zone.id)) - 2 * journey,
                Rest => -3 * journey,
            };
            let score =
                appeal.total + fit + dice.within(0..=25) - 30 * i32::from(leaving && is_here);
            if score > best.0 {
                best = (score, (zone.id, appeal));
            }
        }
        best.1
    }

    pub(crate) fn zone_around(&self, resident: &Resident) -> &ZoneFacts {
        self.setting.zone(resident.zone).unwrap_or(&self.setting.zones[0])
    }

    /// Where they may go for an activity, each with the minutes that it takes to get there.
    pub(crate) fn open_zones(
        &self,
        resident: &Resident,
        activity: Activity,
    ) -> impl Iterator<Item = (&ZoneFacts, u16)> {
        let daring = match activity {
            Activity::Quest => 0,
            Activity::Explore => 2 + self.personality(resident).traits.curiosity / 12,
            Activity::Trade | Activity::Rest | Activity::Socialize => 4,
        };
        let hardest = resident.level.saturating_add(daring);
        let goal = resident.goal.aim.zone().filter(|_| activity != Activity::Quest);
        let (here, posting, full) = (resident.zone, resident.posting, self.population.full_zones());
        let minutes = self.zone_around(resident).minutes_to.iter().copied();
        let can_be_sent = self.capabilities.own_residents;
        self.setting.zones.iter().zip(minutes).filter(move |(zone, _)| match posting {
            _ if !can_be_sent => zone.id == here,
            Some(Posting::Zone(posted)) => zone.id == posted,
            _ => {
                (*zone.levels.start() <= hardest || goal == Some(zone.id))
                    && (zone.id == here || !full.contains(&zone.id))
            }
        })
    }

    /// People gather in one of the three gentlest zones of a map, so that few residents still meet.
    fn gathering_near(&self, here: &ZoneFacts) -> ZoneId {
        let on_map = self.setting.zones.iter().filter(|zone| zone.map == here.map);
        let mut gentlest: Vec<_> = on_map.map(|zone| (*zone.levels.start(), zone.id)).collect();
        gentlest.sort_unstable();
        gentlest[(self.now().0 / GATHERING) as usize % gentlest.len().min(3)].1
    }
}
