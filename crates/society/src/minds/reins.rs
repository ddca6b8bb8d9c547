//! A resident whom an outside agent plays. The rules stop choosing what it may choose, and still judge what it asks.

use std::collections::BTreeMap;

use terms::{Activity, ProposalId, RealmTime, ResidentId};
use thiserror::Error;

use crate::{
    Action, Decline, Failure, Intent, Outcome, Pursuit, RECRUITING_TRUST, Reason, Resident,
    Society, party_candidates,
};

/// What an agent decides in place of the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reins {
    pub travel: bool,
    /// Parties and guilds.
    pub company: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum Balk {
    #[error("That cannot be done now. {0}")]
    Impossible(#[from] Failure),
    #[error("They say no. {0}")]
    Declined(#[from] Decline),
    #[error("That zone is not open to them for that. These are: {0}.")]
    ZoneClosed(String),
    #[error("They asked someone a short while ago. Try again in {0} realm minutes.")]
    TooSoon(u64),
    #[error("{0}")]
    Mistaken(&'static str),
}

impl Society {
    /// These are never saved: whoever keeps the seats tells them again after a restore.
    pub fn hand_over(&mut self, reins: BTreeMap<ResidentId, Reins>) {
        if self.reins != reins {
            self.reins = reins;
            self.readiness.clear();
        }
    }

    /// `None` while the rules play them.
    pub fn reins(&self, id: ResidentId) -> Option<Reins> {
        self.reins.get(&id).copied()
    }

    pub fn chooses_own_company(&self, id: ResidentId) -> bool {
        self.reins(id).is_some_and(|reins| reins.company)
    }

    /// Between orders they rest where they are, or keep with their party, or sleep. An order that
    /// came during a fight is given again.
    pub(crate) fn await_agent(
        &self,
        resident: &Resident,
        by_rules: Intent,
    ) -> Option<(Intent, Reason)> {
        self.reins(resident.id).filter(|reins| reins.travel)?;
        let was_put_off =
            |outcome| matches!(outcome, Outcome::Failed(Failure::InCombat | Failure::Unavailable));
        let standing =
            resident.decision.filter(|it| it.reason == Reason::Agent && was_put_off(it.outcome));
        let rest = Intent::Pursue { activity: Activity::Rest, zone: resident.zone };
        standing.map(|it| (it.intent, it.reason)).or_else(|| {
            matches!(by_rules, Intent::Pursue { .. }).then_some((rest, Reason::AwaitingAgent))
        })
    }

    pub fn steer(&mut self, id: ResidentId, pursuit: Pursuit) -> Result<(), Balk> {
        self.require_out_of_dungeons(id)?;
        self.feasible(&Action::Act { resident: id, intent: pursuit.into() })?;
        let open = || self.open_zones(self.at(id), pursuit.activity).map(|(zone, _)| zone);
        // They may be passing through a zone that is too hard for them, and would rest there unasked.
        let rests_here = pursuit.activity == Activity::Rest && pursuit.zone == self.at(id).zone;
        if !rests_here && open().all(|zone| zone.id != pursuit.zone) {
            return Err(Balk::ZoneClosed(Vec::from_iter(open().map(|it| &*it.name)).join(", ")));
        }
        self.edit(id).mind = None;
        self.resolve(id, (pursuit.into(), Reason::Agent));
        Ok(())
    }

    /// Joins their party, or forms one with them.
    pub fn ask_to_join(&mut self, id: ResidentId, host: ResidentId) -> Result<ProposalId, Balk> {
        let party = self.resident(host).ok_or(Failure::Offline)?.party;
        if self.resident(id).is_some_and(|resident| resident.party.is_some()) {
            return Err(Balk::Mistaken("They are in a party. Leave it first."));
        }
        let action = Action::Invite { inviter: host, invitee: id, party };
        self.approach(id, &action)?;
        self.consent(self.at(host), self.trust(host, id))?;
        Ok(self.propose(action))
    }

    pub fn ask_to_enlist(
        &mut self,
        id: ResidentId,
        leader: ResidentId,
    ) -> Result<ProposalId, Balk> {
        let led = self.guilds().find(|guild| guild.leader == leader.into());
        let guild = led.ok_or(Balk::Mistaken("That resident leads no guild."))?.id;
        let action = Action::Recruit { leader, candidate: id, guild };
        self.approach(id, &action)?;
        if self.trust(leader, id) < RECRUITING_TRUST {
            return Err(Balk::Mistaken(
                "The leader does not know them well enough. Travel together first.",
            ));
        }
        Ok(self.propose(action))
    }

    pub fn ask_to_leave(&mut self, id: ResidentId) -> Result<ProposalId, Balk> {
        let party = self.resident(id).and_then(|resident| resident.party);
        let party = party.ok_or(Balk::Mistaken("They are in no party."))?;
        let action = Action::Leave { resident: id, party };
        self.require_out_of_dungeons(id)?;
        self.feasible(&action)?;
        Ok(self.propose(action))
    }

    /// The rules may have sent them to one while nobody held the reins.
    fn require_out_of_dungeons(&self, id: ResidentId) -> Result<(), Balk> {
        match self.resident(id).and_then(|resident| resident.delve) {
            Some(_) => Err(Balk::Mistaken(
                "They are in a dungeon, and come back when that run or climb ends.",
            )),
            None => Ok(()),
        }
    }

    fn feasible(&self, action: &Action) -> Result<(), Failure> {
        if self.capabilities.allow(action) { self.check(action) } else { Err(Failure::Unsupported) }
    }

    /// It is paced like anyone's, so that joining over and over neither fills the feed nor buys trust.
    fn approach(&self, id: ResidentId, action: &Action) -> Result<(), Balk> {
        if action.actor() == id {
            return Err(Balk::Mistaken("Name someone else."));
        }
        self.require_out_of_dungeons(id)?;
        self.feasible(action)?;
        let seen = |id: ResidentId| self.last_seen(id.into()).ok_or(Failure::Offline);
        party_candidates(seen(id)?, seen(action.actor())?)?;
        match self.at(id).inclinations.next_proposal.since(self.now()) {
            0 => Ok(()),
            seconds => Err(Balk::TooSoon(seconds.div_ceil(RealmTime::MINUTE))),
        }
    }
}
