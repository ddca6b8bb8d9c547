//! The life of a proposal: made, then declined, failed or confirmed, and only then carried out.
//!
//! A receipt may come twice, or for a proposal that has expired; neither does anything.

use terms::{ProposalId, RealmTime, ResidentId};

use crate::{
    Action, Decision, Decline, Failure, Happening, Intent, Outcome, Part, Proposal, Society,
};

/// How many settled proposals stay listed.
pub const SETTLED_PROPOSALS: usize = 200;
/// Between party and guild proposals, for everyone named in one.
const PACE: u64 = 10 * RealmTime::MINUTE;
/// How long the world has to answer.
const PATIENCE: u64 = 2 * RealmTime::MINUTE;
/// How long someone who said no is left in peace.
const PEACE: u64 = 30 * RealmTime::MINUTE;

impl Society {
    fn draft(&mut self, action: Action) -> Proposal {
        let at = self.now();
        self.common.last_proposal += 1;
        let id = ProposalId(self.common.last_proposal);
        if !action.is_routine() {
            self.dirty.mark(Part::Proposal(id));
            if !matches!(action, Action::Lifecycle { .. }) {
                for resident in action.residents() {
                    self.edit(resident).inclinations.next_proposal = at + PACE;
                }
            }
        }
        Proposal { id, at, action, outcome: Outcome::Pending, settled_at: None }
    }

    pub(crate) fn propose(&mut self, action: Action) -> ProposalId {
        let proposal = self.draft(action);
        let id = proposal.id;
        self.pending.insert(id, proposal);
        id
    }

    pub(crate) fn decline(&mut self, action: Action, by: ResidentId, reason: Decline) {
        let proposal = self.draft(action.clone());
        self.common.tally.invitations_declined += 1;
        let until = self.now() + PEACE;
        let inclinations = &mut self.edit(by).inclinations;
        match action {
            Action::Recruit { .. } => inclinations.next_guild = until,
            _ => inclinations.next_party = until,
        }
        self.tell(self.at(by).zone, Happening::Declined { action, by: by.into(), reason });
        self.file(proposal, Outcome::Declined(reason));
    }

    pub(super) fn expire_proposals(&mut self) {
        while let Some((&id, oldest)) = self.pending.first_key_value()
            && self.common.now.since(oldest.at) >= PATIENCE
        {
            self.settle(id, Err(Failure::Expired));
        }
    }

    pub(crate) fn settle(&mut self, id: ProposalId, result: Result<(), Failure>) {
        let Some(proposal) = self.pending.remove(&id) else { return };
        // Two proposals that were each sound when the world checked them may not both fit.
        let result = result.and_then(|()| self.check(&proposal.action));
        let outcome = result.map_or_else(Outcome::Failed, |()| Outcome::Confirmed);
        let actor = proposal.action.actor();
        match proposal.action {
            Action::Lifecycle { .. } => self.edit(actor).pending = None,
            Action::Act { intent, .. } => {
                let decision = self.edit(actor).decision.as_mut();
                if let Some(decision) = decision.filter(|decision| decision.proposal == id) {
                    decision.outcome = outcome;
                }
                if matches!(intent, Intent::Follow { .. }) && result == Err(Failure::TooFar) {
                    self.part_ways(actor);
                }
            }
            _ => {}
        }
        match result {
            Ok(()) => self.carry_out(&proposal.action),
            Err(reason) if proposal.action.is_routine() || reason == Failure::Withheld => {}
            Err(reason) => {
                let action = proposal.action.clone();
                self.tell(self.at(actor).zone, Happening::Failed { action, reason });
            }
        }
        if !proposal.action.is_routine() {
            self.file(proposal, outcome);
            self.follow_delve(actor);
        }
    }

    fn carry_out(&mut self, action: &Action) {
        match *action {
            Action::Lifecycle { resident, change } => self.change_status(resident, change),
            Action::Invite { inviter, invitee, .. } => {
                self.join_party(inviter, invitee.into());
                self.decide(invitee);
            }
            Action::Leave { resident, .. } => {
                self.leave_party(resident);
                let was_following = |it: Decision| matches!(it.intent, Intent::Follow { .. });
                if self.chooses_own_company(resident)
                    && self.at(resident).decision.is_some_and(was_following)
                {
                    self.decide(resident);
                }
            }
            Action::Recruit { leader, candidate, guild } => {
                self.join_guild(candidate, guild, leader);
            }
            Action::FoundGuild { founder } => drop(self.found_guild(founder)),
            Action::LeaveGuild { resident, cause, .. } => self.quit_guild(resident, cause),
            Action::Act { .. } => {}
            Action::Talk { speaker, listener, ref talk } => self.talked(speaker, listener, talk),
        }
    }

    fn file(&mut self, proposal: Proposal, outcome: Outcome) {
        let id = proposal.id;
        self.dirty.mark(Part::Proposal(id));
        if self.settled.len() >= SETTLED_PROPOSALS
            && let Some((oldest, _)) = self.settled.pop_first()
        {
            self.dirty.mark(Part::Proposal(oldest));
        }
        self.settled.insert(id, Proposal { outcome, settled_at: Some(self.now()), ..proposal });
    }
}
