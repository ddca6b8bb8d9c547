//! Decides, every 30 seconds, who invites, recruits or talks to whom.
//!
//! It only proposes. Where anyone is, it knows from recent observations alone.

use terms::{GuildId, RealmTime, ResidentId};

use super::{neighbours::Crowd, party_life::Vacancy, readiness::Openness};
use crate::{Action, Observation, Resident, Society, Status, party_candidates, society::slot};

/// Seconds between runs of the scheduler.
pub const ROUND: u64 = 30;
/// Each resident's trust, guild, goal and memories are reviewed once in this many rounds.
const ROUNDS_PER_REVIEW: u64 = 6 * RealmTime::HOUR / ROUND;
/// Trust needed both ways.
pub(crate) const RECRUITING_TRUST: i8 = 3;
/// A leader stops recruiting at this many members.
const GUILD_SIZE: usize = 8;

impl Society {
    pub(crate) fn run_round(&mut self) {
        self.expire_proposals();
        self.ledger.prune(self.common.now, &mut self.dirty);
        self.prefetch_parties();
        let vacancies = self.watch_parties();
        self.arrange_meetings(&vacancies);
        let due = (self.now().0 / ROUND).wrapping_mul(7) % ROUNDS_PER_REVIEW;
        for index in (due as usize..self.residents.len()).step_by(ROUNDS_PER_REVIEW as usize) {
            let Resident { id, status, .. } = self.residents[index];
            if status == Status::Active {
                self.review_relationships(id);
                self.review_guild(id);
                self.review_goal(id);
                self.reflect_by_rules(id);
            }
        }
        self.watch_population();
    }

    fn arrange_meetings(&mut self, vacancies: &[Vacancy]) {
        self.refresh_readiness();
        let parties = self.capabilities.parties && self.switches().automatic_parties;
        let recruiting = self.capabilities.recruiting && self.switches().guild_recruitment;
        let mut wants_more = vec![false; self.residents.len()];
        for guide in vacancies.iter().filter_map(|vacancy| self.guide_with_room(vacancy)) {
            wants_more[slot(guide.0)] = true;
        }
        let mut recruits_for = vec![None; self.residents.len()];
        for guild in self.guilds().filter(|guild| recruiting && guild.members.len() < GUILD_SIZE) {
            if let Some(leader) = guild.leader.resident() {
                recruits_for[slot(leader.0)] = Some(guild.id);
            }
        }

        let most = self.residents.len();
        let (mut about, mut open) = (Vec::with_capacity(most), Vec::with_capacity(most));
        for (id, seen) in self.presence.fresh_residents(self.now()) {
            let openness = self.openness(id);
            if !seen.in_combat && !seen.occupied && openness != Openness::default() {
                about.push((id, *seen));
                open.push(openness);
            }
        }
        let crowd = Crowd::new(about);
        let everyone = crowd.everyone();
        let mut dice = self.dice(b"meetings", 0u32);
        let mut near = Vec::new();
        let first = dice.below(everyone.len() as u32) as usize;
        for index in (first..everyone.len()).chain(0..first) {
            let ((id, seen), own) = (&everyone[index], open[index]);
            let guild = recruits_for[slot(id.0)].filter(|_| own.proposes);
            let invites = parties && (own.seeks_party || own.proposes && wants_more[slot(id.0)]);
            if guild.is_none() && !invites && !own.starts_talk {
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
                        those(|open| open.talk).next().filter(|_| own.starts_talk)?;
                    self.strike_up(*id, *listener);
                    Some(other)
                });
            if let Some(other) = met {
                (open[index], open[other]) = Default::default();
            }
        }
    }

    /// The party's guide, if they would like it larger.
    fn guide_with_room(&self, vacancy: &Vacancy) -> Option<ResidentId> {
        let guide = match self.liked_party_size(vacancy.senior) {
            Some(_) => vacancy.senior,
            None => self.guide(self.party(vacancy.party)?)?,
        };
        (vacancy.size < self.liked_party_size(guide)?).then_some(guide)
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
