//! Decides whether evidence counts, and what each deed leaves behind.
//!
//! Evidence may be delivered many times, late, or name someone who has since died.

use terms::{CharacterId, GuildGoal, MapId, RealmTime, ResidentId, ZoneId};

use super::{ledger::EVIDENCE_AGE, presence::CLOCK_TOLERANCE};
use crate::{
    Claim, Deed, Evidence, Feat, Happening, Part, Recollection, Society, Step, TrustCause,
};

const RESCUE_TRUST: i16 = 6;
const ABANDONMENT_TRUST: i16 = 18;

/// The day that `at` falls on, and when it ends.
pub(super) fn day_of(at: RealmTime) -> (u32, RealmTime) {
    (at.day() as u32, RealmTime(at.day() * RealmTime::DAY))
}

impl Society {
    pub(crate) fn weigh(&mut self, mut evidence: Evidence) {
        let Evidence { id, at, zone, deed, .. } = evidence;
        let timely =
            self.now().since(at) <= EVIDENCE_AGE && at.since(self.now()) <= CLOCK_TOLERANCE;
        let until = at + EVIDENCE_AGE + 1;
        if !timely || !self.ledger.claim(Claim::Evidence(id), at, until, &mut self.dirty) {
            return;
        }
        evidence.doers.retain(|&(who, _)| self.can_act(who));
        let doers: Vec<_> = evidence.doers.iter().map(|&(who, _)| who).collect();
        let residents = || doers.iter().filter_map(|who| who.resident());
        let Some(&who) = doers.first() else { return };
        match deed {
            Deed::FinishedQuest(quest) => self.finished_quest(&evidence, quest),
            Deed::WonFight { foe, enemy, named, close } => {
                self.won_fight(&evidence, foe, enemy, named, close);
            }
            Deed::Rescued { whom, foe } if whom != who && self.can_act(whom) => {
                let cause = TrustCause::RescuedBy(foe);
                let change = self.set_trust([whom, who], |trust| trust + RESCUE_TRUST, cause, None);
                self.remember(who, Recollection::Rescued { whom, foe });
                self.remember(whom, Recollection::RescuedBy { whom: who, foe });
                let happening = Happening::Rescued { rescuer: who, rescued: whom, foe };
                self.tell_with_trust(zone, happening, Vec::from_iter(change));
            }
            Deed::Abandoned { whom, foe } if whom != who && self.can_act(whom) => {
                let after = |trust: i16| trust - ABANDONMENT_TRUST - trust.max(0) / 2;
                let change = self.set_trust([whom, who], after, TrustCause::AbandonedBy(foe), None);
                self.remember(who, Recollection::Abandoned { whom, foe });
                self.remember(whom, Recollection::AbandonedBy { whom: who, foe });
                let happening = Happening::Abandoned { deserter: who, abandoned: whom, foe };
                self.tell_with_trust(zone, happening, Vec::from_iter(change));
                residents().for_each(|deserter| self.part_ways(deserter));
            }
            Deed::Rescued { .. } | Deed::Abandoned { .. } => {}
            Deed::Fell { foe, wakes_at } => {
                for who in residents().map(CharacterId::from) {
                    self.remember(who, Recollection::Fell { foe });
                    self.tell(zone, Happening::Fell { who, foe, wakes_at });
                }
            }
            Deed::ReachedLevel(level) => residents().for_each(|id| self.reached_level(id, level)),
            Deed::EnteredZone => self.entered_zone(residents(), zone),
            Deed::Crossed { from, to } => {
                if residents().next().is_some() {
                    self.tell(zone, Happening::Crossed { who: doers.clone(), from, to });
                }
                residents().for_each(|id| self.reached_map(id, to, at, zone));
                self.entered_zone(residents(), zone);
            }
            Deed::Traded { town, ware, coins, deal } => {
                for id in residents() {
                    self.remember(id.into(), Recollection::Traded { town, ware });
                    self.tell(zone, Happening::Traded { who: id.into(), town, ware, coins, deal });
                    self.advance_goal(id, Step::Trade);
                }
            }
        }
    }

    /// The realm first, if the feat is one; otherwise the `ordinary` happening. Humans take no
    /// firsts, since the public would never hear of them, and nobody does in a world with a past.
    pub(super) fn first_or(&mut self, feat: Feat, ordinary: Happening) -> Happening {
        if self.firsts.contains(&feat) || !self.capabilities.own_residents {
            return ordinary;
        }
        let who = ordinary.characters();
        if who.iter().any(|who| who.resident().is_none()) {
            return ordinary;
        }
        self.spend_first(feat);
        for &who in &who {
            self.remember(who, Recollection::RealmFirst { feat });
        }
        Happening::RealmFirst { who, feat }
    }

    pub(crate) fn spend_first(&mut self, feat: Feat) {
        if self.firsts.insert(feat) {
            self.dirty.mark(Part::Firsts);
        }
    }

    pub(super) fn reached_level(&mut self, id: ResidentId, level: u8) {
        if level <= self.at(id).level {
            return;
        }
        self.edit(id).level = level;
        self.remember(id.into(), Recollection::LevelledUp { level });
        let happening =
            self.first_or(Feat::Level(level), Happening::LevelledUp { who: id.into(), level });
        self.tell(self.at(id).zone, happening);
        self.advance_goal(id, Step::Level);
    }

    fn entered_zone(&mut self, residents: impl Iterator<Item = ResidentId> + Clone, zone: ZoneId) {
        let mut who = Vec::new();
        for id in residents.clone() {
            let resident = self.edit(id);
            resident.zone = zone;
            if let Err(index) = resident.visited.binary_search(&zone) {
                resident.visited.insert(index, zone);
                self.remember(id.into(), Recollection::Discovered { zone });
                who.push(id.into());
            }
        }
        if !who.is_empty() {
            let happening = self.first_or(Feat::Zone(zone), Happening::Discovered { who, zone });
            self.tell(zone, happening);
        }
        residents.for_each(|id| self.advance_goal(id, Step::Zone));
    }

    pub(super) fn reached_map(
        &mut self,
        member: ResidentId,
        map: MapId,
        at: RealmTime,
        zone: ZoneId,
    ) {
        self.remember(member.into(), Recollection::Crossed { to: map });
        let (day, until) = day_of(at);
        if let Some(guild) = self.guild_working_on(GuildGoal::ReachOtherMaps, &[member.into()])
            && self.ledger.claim(Claim::Map { member, map, day }, at, until, &mut self.dirty)
        {
            self.advance_guild(guild, &[member.into()], zone);
        }
    }
}
