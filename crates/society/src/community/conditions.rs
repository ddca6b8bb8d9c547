//! Decides whether a proposal may be made, and whether it still holds on delivery.
//!
//! Anyone may have left or changed since; that is a failure, never a panic.

use terms::{Activity, PARTY_SIZE, PartyId, ResidentId};

use crate::{Action, Decline, Failure, Observation, Party, Resident, Society, Spot, Status};

/// Map units.
pub const NEAR: u64 = 35;
const LEVEL_GAP: u8 = 10;
const SOCIABLE: u8 = 35;
/// Enough trust to bring round someone who is not sociable.
const PERSUASIVE_TRUST: i8 = 5;

impl Spot {
    pub fn is_near(self, other: Self) -> bool {
        self.map == other.map && self.point.is_within(NEAR, other.point)
    }
}

impl Observation {
    /// Whether the two could stop and talk.
    pub fn can_meet(&self, other: &Self) -> Result<(), Failure> {
        require(!self.in_combat && !other.in_combat, Failure::InCombat)?;
        require(!self.occupied && !other.occupied, Failure::Unavailable)?;
        require(self.spot.is_near(other.spot), Failure::TooFar)
    }
}

/// Whether two characters who are online could be asked into one party or guild.
pub fn party_candidates(one: &Observation, other: &Observation) -> Result<(), Failure> {
    require(one.faction == other.faction, Failure::OtherFaction)?;
    require(one.level.abs_diff(other.level) <= LEVEL_GAP, Failure::LevelGap)?;
    one.can_meet(other)
}

fn require<E>(holds: bool, otherwise: E) -> Result<(), E> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Society {
    pub(crate) fn likes_adventure(&self, resident: &Resident) -> bool {
        let personality = self.personality(resident);
        personality.allows(Activity::Quest) || personality.allows(Activity::Explore)
    }

    /// One resident's own answer to keeping company with another, whom they trust by `trust`.
    pub(crate) fn consent(&self, resident: &Resident, trust: i8) -> Result<(), Decline> {
        let sociable = self.personality(resident).traits.sociability >= SOCIABLE;
        require(trust >= 0, Decline::Distrust)?;
        require(sociable || trust >= PERSUASIVE_TRUST, Decline::Reserved)?;
        require(self.likes_adventure(resident), Decline::Uninterested)
    }

    /// Checks all that the society itself knows: statuses, parties and guilds. Where everyone is,
    /// and whether they are online or fighting, is for the world to check.
    pub fn check(&self, action: &Action) -> Result<(), Failure> {
        let resident = |id| self.resident(id).ok_or(Failure::Offline);
        let active = |id: ResidentId| {
            let found = resident(id)?;
            require(found.status != Status::Paused, Failure::Unavailable)?;
            require(found.status == Status::Active, Failure::Offline).map(|()| found)
        };
        match *action {
            Action::Lifecycle { resident: id, change } => {
                require(change.apply(resident(id)?.status).is_some(), Failure::Unavailable)
            }
            Action::Invite { inviter, invitee, party } => {
                let parties = (active(inviter)?.party, active(invitee)?.party);
                require(parties == (party, None), Failure::PartyChanged)?;
                let Some(party) = party else { return Ok(()) };
                require(self.changeable(party)?.members.len() < PARTY_SIZE, Failure::PartyFull)
            }
            Action::Leave { resident: id, party } => {
                require(resident(id)?.party == Some(party), Failure::PartyChanged)?;
                self.changeable(party).map(drop)
            }
            Action::Recruit { leader, candidate, guild } => {
                let leads = self.guild(guild).is_some_and(|guild| guild.leader == leader.into());
                active(leader)?;
                require(leads, Failure::GuildChanged)?;
                require(active(candidate)?.guild.is_none(), Failure::AlreadyInGuild)
            }
            Action::FoundGuild { founder } => {
                require(active(founder)?.guild.is_none(), Failure::AlreadyInGuild)
            }
            Action::LeaveGuild { resident: id, guild, .. } => {
                require(active(id)?.guild == Some(guild), Failure::GuildChanged)
            }
            Action::Act { .. } | Action::Talk { .. } => {
                action.residents().try_for_each(|id| active(id).map(drop))
            }
        }
    }

    fn changeable(&self, id: PartyId) -> Result<&Party, Failure> {
        let party = self.party(id).ok_or(Failure::PartyChanged)?;
        require(!party.raid && !party.has_human(), Failure::PartyProtected).map(|()| party)
    }

    /// Whether the scheduler must leave the party as it is.
    pub(crate) fn is_protected(&self, party: &Party) -> bool {
        party.raid || party.has_human() || party.characters().any(|who| !self.is_online(who))
    }
}
