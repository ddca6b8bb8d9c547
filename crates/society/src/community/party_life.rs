//! Decides when someone leaves a party, and keeps parties as the world confirmed them.

use terms::{CharacterId, PARTY_SIZE, PartyId, RealmTime, ResidentId};

use crate::{
    Action, Happening, Member, Part, Party, Recollection, Resident, Society, Status, TrustCause,
};

/// How long a member must have been away from every companion before leaving.
const APART: u64 = 10 * RealmTime::MINUTE;

/// A party that is not full, and that the scheduler may change.
pub(super) struct Vacancy {
    pub party: PartyId,
    /// Its guide, unless they are paused or away.
    pub senior: ResidentId,
    pub size: u8,
}

impl Society {
    pub(super) fn edit_party(&mut self, id: PartyId) -> Option<&mut Party> {
        self.dirty.mark(Part::Party(id));
        self.parties.get_mut(&id)
    }

    /// Whom the others follow: the longest-standing member who still wants the company.
    pub(crate) fn guide(&self, party: &Party) -> Option<ResidentId> {
        let staying = party.members.iter().filter(|member| !member.parting);
        let mut residents = staying.filter_map(|member| self.living(member.who));
        residents.find(|resident| resident.status == Status::Active).map(|resident| resident.id)
    }

    pub(crate) fn part_ways(&mut self, id: ResidentId) {
        if let Some(party) = self.at(id).party.and_then(|party| self.edit_party(party))
            && let Some(member) = party.members.iter_mut().find(|member| member.who == id.into())
        {
            member.parting = true;
        }
    }

    /// Not knowing where somebody is never counts as being apart.
    fn is_apart(&self, party: &Party, who: CharacterId) -> bool {
        let spot = |who| self.presence.fresh(who, self.now()).map(|seen| seen.spot);
        let Some(own) = spot(who) else { return false };
        let mut companions = party.characters().filter(|&other| other != who);
        companions.all(|other| spot(other).is_some_and(|theirs| !theirs.is_near(own)))
    }

    /// Returns the parties that could take someone in, so that each is read only once in a round.
    pub(super) fn watch_parties(&mut self) -> Vec<Vacancy> {
        let now = self.now();
        let (mut changes, mut leavers) = (Vec::new(), Vec::new());
        let mut vacancies = Vec::with_capacity(self.parties.len());
        for party in self.parties.values() {
            let watched = self.capabilities.parties && !self.is_protected(party);
            if watched
                && party.members.len() < PARTY_SIZE
                && let Some(senior) = party.members.iter().find(|member| !member.parting)
                && let Some(senior) = senior.who.resident()
            {
                vacancies.push(Vacancy {
                    party: party.id,
                    senior,
                    size: party.members.len() as u8,
                });
            }
            let mut leaver = None;
            for (index, member) in party.members.iter().enumerate() {
                let apart = watched && self.is_apart(party, member.who);
                let since = apart.then(|| member.apart_since.unwrap_or(now));
                if since != member.apart_since {
                    changes.push((party.id, index, since));
                }
                if since.is_some_and(|since| now.since(since) >= APART)
                    && self.last_seen(member.who).is_some_and(|seen| !seen.in_combat)
                    && let Some(resident) = self.living(member.who)
                    && resident.inclinations.next_proposal <= now
                {
                    leaver = Some(Action::Leave { resident: resident.id, party: party.id });
                }
            }
            leavers.extend(leaver);
        }
        for (id, index, since) in changes {
            if let Some(party) = self.edit_party(id) {
                party.members[index].apart_since = since;
            }
        }
        for action in leavers {
            self.propose(action);
        }
        vacancies
    }

    /// Adds `who` to the host's party, which is formed if need be.
    pub(super) fn join_party(&mut self, host: ResidentId, who: CharacterId) {
        let now = self.now();
        let member = |who| Member { who, joined_at: now, apart_since: None, parting: false };
        let Resident { party: existing, zone, .. } = *self.at(host);
        let id = existing.unwrap_or_else(|| {
            self.common.last_party += 1;
            self.common.tally.parties_formed += 1;
            PartyId(self.common.last_party)
        });
        let party = self.parties.entry(id).or_insert_with(|| Party {
            id,
            members: vec![member(host.into())],
            raid: false,
            formed_at: now,
            quests: 0,
            exploits: Vec::new(),
        });
        let companions: Vec<_> = party.characters().collect();
        party.members.push(member(who));
        self.dirty.mark(Part::Party(id));
        for resident in [host].into_iter().chain(who.resident()) {
            self.edit(resident).party = Some(id);
        }
        let mut changes = Vec::new();
        for &with in &companions {
            self.trust_both_ways([who, with], 1, TrustCause::JoinedParty, &mut changes);
            self.remember_both([who, with], |with| Recollection::Party { with });
        }
        let happening = match existing {
            Some(party) => Happening::PartyJoined { party, who, companions },
            None => Happening::PartyFormed { party: id, leader: host.into(), companion: who },
        };
        self.tell_with_trust(zone, happening, changes);
    }

    pub(crate) fn leave_party(&mut self, id: ResidentId) {
        if let Some(party) = self.resident(id).and_then(|resident| resident.party) {
            self.remove_member(party, id.into());
        }
    }

    fn remove_member(&mut self, id: PartyId, who: CharacterId) {
        let Some(party) = self.edit_party(id) else { return };
        let before: Vec<_> = party.characters().collect();
        party.members.retain(|member| member.who != who);
        let companions: Vec<_> = party.characters().collect();
        let (formed_at, quests) = (party.formed_at, party.quests);
        let carries_on =
            companions.len() >= 2 && companions.iter().any(|who| who.resident().is_some());
        let witness = [who].iter().chain(&before).find_map(|who| who.resident());
        let freed = if carries_on { &[who][..] } else { &before };
        for resident in freed.iter().filter_map(|who| who.resident()) {
            let sociability = self.personality(self.at(resident)).traits.sociability;
            let solitude = u64::from(100 - sociability.min(100)) * RealmTime::MINUTE / 2;
            let next_party = self.now() + solitude;
            let resident = self.edit(resident);
            resident.party = None;
            resident.inclinations.next_party = next_party;
        }
        let happening = if carries_on {
            Happening::PartyLeft { party: id, who, companions }
        } else {
            self.parties.remove(&id);
            let minutes = (self.now().since(formed_at) / RealmTime::MINUTE) as u32;
            Happening::PartyDisbanded { party: id, who: before, minutes, quests }
        };
        // Going into a dungeon is no parting of ways, and is told by itself.
        if let Some(witness) = witness.filter(|&id| self.at(id).delve.is_none()) {
            self.tell(self.at(witness).zone, happening);
        }
    }

    /// Makes a party match a group that the world reported.
    pub(crate) fn mirror_group(&mut self, members: &[CharacterId], raid: bool) {
        let residents = || members.iter().filter_map(|&who| self.living(who));
        let host = residents().find(|resident| resident.party.is_some()).or(residents().next());
        let Some(host) = host.map(|resident| resident.id) else { return };
        let current = |society: &Self| -> Vec<_> {
            let party = society.at(host).party.and_then(|id| society.party(id));
            party.map_or_else(|| vec![host.into()], |party| party.characters().collect())
        };
        for &who in members {
            if self.can_act(who) && !current(self).contains(&who) {
                who.resident().into_iter().for_each(|id| self.leave_party(id));
                self.join_party(host, who);
            }
        }
        let Some(id) = self.at(host).party else { return };
        for gone in current(self).into_iter().filter(|who| !members.contains(who)) {
            self.remove_member(id, gone);
        }
        if let Some(party) = self.edit_party(id) {
            party.raid = raid;
            party.members.sort_by_key(|member| members.iter().position(|&who| who == member.who));
        }
    }
}
