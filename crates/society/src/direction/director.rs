//! Casts residents in a story of the owner's, and gives them their own goals back afterwards.
//!
//! Goals are public. So a goal never names the player, and holds the brief only once that is published.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use terms::{
    CharacterId, DirectionId, DirectionState, Experience, HumanId, RealmTime, ResidentId, ZoneId,
};

use crate::{
    Aim, Goal, MAX_GOAL_CHARACTERS, Part, Rejection, Resident, Society, Status, ZoneFacts,
    operator::text,
};

pub const MAX_BRIEF_CHARACTERS: usize = 500;
pub const MAX_CAST: u8 = 20;
pub const MAX_DIRECTIONS: usize = 20;
const UNDONE_KEPT: usize = 10;
/// How far above their level a zone may begin, for anything but a hunt.
const DARING: u8 = 4;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Brief {
    pub experience: Experience,
    pub zone: ZoneId,
    pub player: Option<HumanId>,
    pub text: String,
    pub is_published: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Direction {
    pub id: DirectionId,
    pub at: RealmTime,
    pub state: DirectionState,
    pub brief: Brief,
    /// What the cast's profiles show.
    pub goal: String,
    pub cast: Vec<CastMember>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CastMember {
    pub resident: ResidentId,
    pub before: Goal,
}

fn public_goal(brief: &Brief, zone: &ZoneFacts) -> String {
    if brief.is_published && brief.text.chars().count() > MAX_GOAL_CHARACTERS {
        return brief.text.chars().take(MAX_GOAL_CHARACTERS - 1).chain(['…']).collect();
    } else if brief.is_published && !brief.text.is_empty() {
        return brief.text.clone();
    }
    let opening = match brief.experience {
        Experience::Hunt => "Join the hunt in",
        Experience::Expedition => "Chart every corner of",
        Experience::Market => "Bring goods to the market in",
        Experience::Festival => "Make merry at the festival in",
        Experience::Vigil => "Keep the vigil in",
    };
    format!("{opening} {}", zone.name)
}

impl Society {
    pub fn direction(&self, id: DirectionId) -> Option<&Direction> {
        self.directions.get(&id)
    }

    pub fn direction_of(&self, resident: &Resident) -> Option<&Direction> {
        self.direction(resident.goal.direction()?)
    }

    /// Chooses the cast and changes nobody. It replaces any earlier preview.
    pub fn preview_direction(&mut self, brief: Brief, size: u8) -> Result<DirectionId, Rejection> {
        if !self.capabilities.activities {
            return Err(Rejection::Unsupported);
        }
        let text = text::optional("brief", &brief.text, MAX_BRIEF_CHARACTERS)?;
        let size = text::in_range("residents", size, 1..=MAX_CAST)?;
        let (zone, brief) = (self.known_zone(brief.zone)?, Brief { text, ..brief });
        let (goal, cast) = (public_goal(&brief, zone), self.cast_for(&brief, zone, size));
        if cast.is_empty() {
            return Err(Rejection::NoCast);
        }
        self.keep_directions(DirectionState::Preview, 0);
        self.common.last_direction += 1;
        let (id, at) = (DirectionId(self.common.last_direction), self.now());
        self.put_direction(Direction { id, at, state: DirectionState::Preview, brief, goal, cast });
        Ok(id)
    }

    fn can_be_cast(&self, resident: &Resident) -> bool {
        (resident.status == Status::Active
            || resident.delve.is_some() && !resident.status.is_final())
            && !resident.goal.is_from_operator()
    }

    /// Those who trust the player most, and then whoever is awake, on their own and near.
    fn cast_for(&self, brief: &Brief, zone: &ZoneFacts, size: u8) -> Vec<CastMember> {
        let daring = if brief.experience == Experience::Hunt { 0 } else { DARING };
        let trust = |resident: &Resident| {
            brief.player.map_or(0, |player| self.trust(resident.id, CharacterId::Human(player)))
        };
        let mut willing: Vec<_> = (self.residents.iter())
            .filter(|it| self.can_be_cast(it) && it.level + daring >= *zone.levels.start())
            .filter(|it| self.personality(it).allows(brief.experience.activity()) && trust(it) >= 0)
            .collect();
        willing.sort_by_cached_key(|it| {
            let is_asleep = !it.waking_hours.contains(self.now());
            (
                Reverse(trust(it)),
                is_asleep,
                it.party.is_some(),
                self.setting.minutes(it.zone, zone.id),
            )
        });
        let member = |it: &&Resident| CastMember { resident: it.id, before: it.goal.clone() };
        willing.iter().take(size.into()).map(member).collect()
    }

    /// Gives the previewed goal to those of the cast who are still free. Returns how many they are.
    pub fn start_direction(&mut self, id: DirectionId) -> Result<usize, Rejection> {
        let mut direction = self.known_direction(id)?.clone();
        if direction.state != DirectionState::Preview {
            return Err(Rejection::DirectionIs("has already been started"));
        } else if self.directions_in(DirectionState::Running).len() >= MAX_DIRECTIONS {
            return Err(Rejection::RealmFull {
                what: "directions under way",
                most: MAX_DIRECTIONS,
            });
        }
        direction.cast.retain(|member| self.can_be_cast(self.at(member.resident)));
        if direction.cast.is_empty() {
            return Err(Rejection::NoCast);
        }
        let (activity, zone) = (direction.brief.experience.activity(), direction.brief.zone);
        let (aim, since) = (Aim::Directed { direction: id, activity, zone }, self.now());
        for CastMember { resident, before } in &mut direction.cast {
            let goal = Goal { text: direction.goal.clone(), aim, since, progress: 0 };
            *before = self.redirect(*resident, goal);
        }
        let size = direction.cast.len();
        self.put_direction(Direction { state: DirectionState::Running, at: since, ..direction });
        Ok(size)
    }

    /// Returns how many got their old goal back: a goal that was edited since is left alone. A
    /// preview is simply dropped.
    pub fn undo_direction(&mut self, id: DirectionId) -> Result<usize, Rejection> {
        let direction = self.known_direction(id)?.clone();
        match direction.state {
            DirectionState::Undone => {
                return Err(Rejection::DirectionIs("has already been undone"));
            }
            DirectionState::Preview => {
                self.keep_directions(DirectionState::Preview, 0);
                return Ok(0);
            }
            DirectionState::Running => {}
        }
        let following = self.still_following(&direction);
        for CastMember { resident, before } in &following {
            self.redirect(*resident, before.clone());
        }
        self.put_direction(Direction { state: DirectionState::Undone, ..direction });
        self.keep_directions(DirectionState::Undone, UNDONE_KEPT);
        Ok(following.len())
    }

    pub fn publish_direction(
        &mut self,
        id: DirectionId,
        is_published: bool,
    ) -> Result<(), Rejection> {
        let mut direction = self.known_direction(id)?.clone();
        if direction.state == DirectionState::Undone {
            return Err(Rejection::DirectionIs("has been undone"));
        }
        direction.brief.is_published = is_published;
        direction.goal = public_goal(&direction.brief, self.known_zone(direction.brief.zone)?);
        for CastMember { resident, .. } in self.still_following(&direction) {
            self.edit(resident).goal.text.clone_from(&direction.goal);
        }
        self.put_direction(direction);
        Ok(())
    }

    /// The dead and the retired too, so that a brief can be taken off their profiles.
    fn still_following(&self, direction: &Direction) -> Vec<CastMember> {
        let follows =
            |it: &&CastMember| self.at(it.resident).goal.direction() == Some(direction.id);
        direction.cast.iter().filter(follows).cloned().collect()
    }

    /// Returns the goal that it replaces. A model's counsel was for that one, and goes with it.
    fn redirect(&mut self, id: ResidentId, goal: Goal) -> Goal {
        let resident = self.edit(id);
        resident.mind = None;
        let before = std::mem::replace(&mut resident.goal, goal);
        self.decide(id);
        before
    }

    fn known_direction(&self, id: DirectionId) -> Result<&Direction, Rejection> {
        self.direction(id).ok_or(Rejection::UnknownDirection(id))
    }

    fn put_direction(&mut self, direction: Direction) {
        self.dirty.mark(Part::Direction(direction.id));
        self.directions.insert(direction.id, direction);
    }

    /// The newest first.
    fn directions_in(&self, state: DirectionState) -> Vec<DirectionId> {
        self.directions.values().rev().filter(|it| it.state == state).map(|it| it.id).collect()
    }

    fn keep_directions(&mut self, state: DirectionState, most: usize) {
        for id in self.directions_in(state).into_iter().skip(most) {
            self.directions.remove(&id);
            self.dirty.mark(Part::Direction(id));
        }
    }
}
