//! Checks each proposal again as things stand now, and carries it out if it still holds.

use society::{Action, Failure, Intent, Lifecycle, Observation, party_candidates};
use terms::{Motion, ResidentId};

use super::{
    Tick,
    body::{Body, Pause, Phase},
    slot,
};

impl Tick<'_> {
    pub(super) fn deliver(&mut self, action: &Action) -> Result<(), Failure> {
        self.society.check(action)?;
        match *action {
            Action::Lifecycle { resident, change } => self.change_life(resident, change),
            Action::Invite { inviter: one, invitee: other, .. }
            | Action::Recruit { leader: one, candidate: other, .. } => {
                party_candidates(&self.look_at(one)?, &self.look_at(other)?)
            }
            Action::Leave { resident, .. } if self.society.chooses_own_company(resident) => {
                if self.look_at(resident)?.in_combat { Err(Failure::InCombat) } else { Ok(()) }
            }
            Action::Leave { resident, party } => {
                let own = self.look_at(resident)?;
                let members =
                    self.society.party(party).into_iter().flat_map(|party| party.characters());
                for companion in
                    members.filter_map(|who| who.resident()).filter(|&id| id != resident)
                {
                    if self
                        .look_at(companion)
                        .or(Err(Failure::PartyProtected))?
                        .spot
                        .is_near(own.spot)
                    {
                        return Err(Failure::Reunited);
                    }
                }
                if own.in_combat { Err(Failure::InCombat) } else { Ok(()) }
            }
            Action::FoundGuild { founder: id } | Action::LeaveGuild { resident: id, .. } => {
                self.present(id).map(drop)
            }
            Action::Act { resident, intent } => self.act(resident, intent),
            Action::Talk { speaker, listener, .. } => {
                self.look_at(speaker)?.can_meet(&self.look_at(listener)?)
            }
        }
    }

    pub(super) fn present(&self, id: ResidentId) -> Result<&Body, Failure> {
        self.world.body(id).filter(|body| body.phase != Phase::Away).ok_or(Failure::Offline)
    }

    fn look_at(&self, id: ResidentId) -> Result<Observation, Failure> {
        Ok(self.present(id)?.observe(self.now))
    }

    fn act(&mut self, id: ResidentId, intent: Intent) -> Result<(), Failure> {
        let body = self.present(id)?;
        match body.phase {
            _ if body.pause.is_some() => return Err(Failure::Unavailable),
            Phase::Fighting { .. } => return Err(Failure::InCombat),
            Phase::Fallen { .. } => return Err(Failure::Unavailable),
            _ => {}
        }
        let errand = match intent {
            Intent::Follow { leader } => return self.follow(id, leader),
            Intent::Pursue { activity, zone } => self.plan(id, activity, zone)?,
            Intent::Sleep => {
                self.dismiss_followers(id);
                self.plan_sleep(id)
            }
        };
        self.stop_following(id);
        self.set_out(id, errand);
        Ok(())
    }

    fn change_life(&mut self, id: ResidentId, change: Lifecycle) -> Result<(), Failure> {
        if matches!(change, Lifecycle::Spawn | Lifecycle::Emerge) {
            return self.spawn(id);
        } else if self.world.body(id).is_none() {
            return if change == Lifecycle::Retire { Ok(()) } else { Err(Failure::Offline) };
        }
        self.stop_following(id);
        self.dismiss_followers(id);
        let now = self.now;
        let body = self.edit(id);
        match change {
            Lifecycle::Pause => {
                body.pause = Some(Pause { since: now, due: body.wakes_at.take().unwrap_or(now) });
            }
            Lifecycle::Resume => {
                let Pause { since, due } = body.pause.take().ok_or(Failure::Unavailable)?;
                body.motion.started = body.motion.started + now.since(since);
                // A sleeper may find that it is morning.
                let due = if body.phase == Phase::Asleep { now } else { due + now.since(since) };
                self.set_timer(id, due);
            }
            Lifecycle::Despawn | Lifecycle::Descend => {
                (body.phase, body.errand, body.wakes_at, body.pause) =
                    (Phase::Away, None, None, None);
            }
            Lifecycle::Retire | Lifecycle::Spawn | Lifecycle::Emerge => {
                self.world.bodies[slot(id)] = None
            }
        }
        Ok(())
    }

    /// They appear in the town of their zone.
    fn spawn(&mut self, id: ResidentId) -> Result<(), Failure> {
        let resident = self.society.resident(id).ok_or(Failure::Offline)?;
        let town = self.place(self.atlas.zone(resident.zone).ok_or(Failure::NoRoute)?.town.into());
        let body = Body {
            id,
            faction: resident.faction,
            level: resident.level,
            experience: self.world.body(id).map_or(0, |before| before.experience),
            zone: town.zone,
            place: town.id,
            motion: Motion::still(town.map, self.standing_room(id, town)),
            errand: None,
            phase: Phase::Idle,
            wakes_at: None,
            pause: None,
            leader: None,
            followers: Vec::new(),
            recent_quests: Vec::new(),
            pack: 0,
            stored: self.world.body(id).map_or(0, |before| before.stored),
        };
        let bodies = &mut self.world.bodies;
        bodies.resize_with(bodies.len().max(slot(id) + 1), || None);
        bodies[slot(id)] = Some(body);
        self.set_timer(id, self.now);
        Ok(())
    }
}
