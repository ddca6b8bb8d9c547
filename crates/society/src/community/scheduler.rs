//! Decides, every 30 seconds, who invites, recruits or talks to whom.
//!
//! It only proposes. Where anyone is, it knows from recent observations alone.

use terms::{Activity, GuildId, PARTY_SIZE, RealmTime, ResidentId};

use super::neighbours::Crowd;
use crate::{Action, Intent, Observation, Resident, Society, Status, party_candidates};

/// Seconds between runs of the scheduler.
pub const ROUND: u64 = 30;
/// Each resident's trust, guild and goal are reviewed once in this many rounds.
const ROUNDS_PER_REVIEW: u64 = 6 * RealmTime::HOUR / ROUND;
/// Trust needed both ways.
const RECRUITING_TRUST: i8 = 3;
/// A leader stops recruiting at this many members.
const GUILD_SIZE: usize = 8;

/// What a resident is open to this round. Worked out once, in order of id, so that looking at a
/// neighbour does not mean fetching their whole record.
#[derive(Clone, Copy, Default)]
struct Openness {
    invitation: bool,
    recruitment: bool,
    talk: bool,
}

impl Society {
    pub(crate) fn run_round(&mut self) {
        self.expire_proposals();
        self.ledger.prune(self.common.now, &mut self.dirty);
        self.watch_parties();
        self.arrange_meetings();
        let due = (self.now().0 / ROUND).wrapping_mul(7) % ROUNDS_PER_REVIEW;
        for index in (due as usize..self.residents.len()).step_by(ROUNDS_PER_REVIEW as usize) {
            let Resident { id, status, .. } = self.residents[index];
            if status == Status::Active {
                self.review_relationships(id);
                self.review_guild(id);
                self.review_goal(id);
            }
        }
    }

    fn arrange_meetings(&mut self) {
        let (mut about, mut open) = (Vec::new(), Vec::new());
        for seen in self.presence.fresh_residents(self.now()) {
            if !seen.in_combat
                && !seen.occupied
                && let Some(resident) = self.living(seen.who)
                && resident.status == Status::Active
            {
                about.push((resident.id, *seen));
                open.push(self.openness(resident));
            }
        }
        let crowd = Crowd::new(about);
        let everyone = crowd.everyone();
        let mut dice = self.dice(b"meetings", 0u32);
        let mut near = Vec::new();
        let first = dice.below(everyone.len() as u32) as usize;
        for index in (first..everyone.len()).chain(0..first) {
            let (id, seen) = &everyone[index];
            let resident = self.at(*id);
            let guild = self.recruits_for(resident);
            let invites = self.seeks_company(resident);
            let talks = open[index].talk && self.personality(resident).allows(Activity::Socialize);
            if guild.is_none() && !invites && !talks {
                continue;
            }
            crowd.around(seen, dice.below(u32::MAX) as usize, &mut near);
            let those = |wanted: fn(&Openness) -> bool| {
                let open = &open;
                near.iter()
                    .filter(move |&&other| wanted(&open[other]))
                    .map(|&other| (other, &everyone[other]))
            };
            let met = guild
                .and_then(|guild| self.recruit(*id, seen, guild, those(|open| open.recruitment)))
                .or_else(|| {
                    invites.then(|| self.invite(*id, seen, those(|open| open.invitation)))?
                })
                .or_else(|| {
                    let (other, (listener, _)) =
                        those(|open| open.talk).next().filter(|_| talks)?;
                    self.strike_up(*id, *listener);
                    Some(other)
                });
            if let Some(other) = met {
                (open[index], open[other]) = Default::default();
            }
        }
    }

    fn may_propose(&self, resident: &Resident) -> bool {
        resident.inclinations.next_proposal <= self.now()
            && resident.pending.is_none()
            && resident.decision.is_none_or(|decision| decision.intent != Intent::Sleep)
    }

    fn openness(&self, resident: &Resident) -> Openness {
        let (now, next) = (self.now(), &resident.inclinations);
        let free = self.may_propose(resident);
        Openness {
            invitation: free && resident.party.is_none() && next.next_party <= now,
            recruitment: free && resident.guild.is_none() && next.next_guild <= now,
            talk: self.capabilities.talk && next.next_talk <= now,
        }
    }

    fn recruits_for(&self, resident: &Resident) -> Option<GuildId> {
        let allowed = self.capabilities.recruiting && self.switches().guild_recruitment;
        let guild =
            self.guild(resident.guild.filter(|_| allowed && self.may_propose(resident))?)?;
        (guild.leader == resident.id.into() && guild.members.len() < GUILD_SIZE).then_some(guild.id)
    }

    fn seeks_company(&self, resident: &Resident) -> bool {
        let allowed = self.capabilities.parties && self.switches().automatic_parties;
        if !allowed || !self.may_propose(resident) || !self.likes_adventure(resident) {
            return false;
        }
        let Some(party) = resident.party.and_then(|id| self.party(id)) else {
            return resident.inclinations.next_party <= self.now();
        };
        let liked_size = 2 + usize::from(self.personality(resident).traits.sociability) / 28;
        party.members.len() < liked_size.min(PARTY_SIZE)
            && self.guide(party) == Some(resident.id)
            && !self.is_protected(party)
    }

    /// Asks the most trusted of those whom the inviter would travel with. Returns their index.
    fn invite<'a>(
        &mut self,
        inviter: ResidentId,
        seen: &Observation,
        neighbours: impl Iterator<Item = (usize, &'a (ResidentId, Observation))>,
    ) -> Option<usize> {
        let (trust, index, invitee) = neighbours
            .filter(|(_, (_, other))| party_candidates(seen, other).is_ok())
            .map(|(index, (id, _))| (self.trust(inviter, *id), index, *id))
            .max_by_key(|(trust, ..)| *trust)?;
        self.consent(self.at(inviter), trust).ok()?;
        self.ask(Action::Invite { inviter, invitee, party: self.at(inviter).party }, invitee);
        Some(index)
    }

    fn recruit<'a>(
        &mut self,
        leader: ResidentId,
        seen: &Observation,
        guild: GuildId,
        mut neighbours: impl Iterator<Item = (usize, &'a (ResidentId, Observation))>,
    ) -> Option<usize> {
        let (index, &(candidate, _)) = neighbours.find(|(_, (id, other))| {
            party_candidates(seen, other).is_ok()
                && self.trust(leader, *id) >= RECRUITING_TRUST
                && self.trust(*id, leader) >= RECRUITING_TRUST
        })?;
        self.ask(Action::Recruit { leader, candidate, guild }, candidate);
        Some(index)
    }

    /// Proposes the action if `asked` consents, and records their refusal if not.
    fn ask(&mut self, action: Action, asked: ResidentId) {
        match self.consent(self.at(asked), self.trust(asked, action.actor())) {
            Ok(()) => drop(self.propose(action)),
            Err(reason) => self.decline(action, asked, reason),
        }
    }
}
