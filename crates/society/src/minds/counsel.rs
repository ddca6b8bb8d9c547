//! A model's choice of a resident's next step. It is made ahead, so that nobody stands waiting for it.

use serde::{Deserialize, Serialize};
use terms::{Activity, RealmTime, ResidentId, ZoneId};
use thiserror::Error;

use crate::{Aim, Goal, Intent, Reason, Resident, Society, Status};

/// Counsel that has not been used by then is dropped.
const FRESH_FOR: u64 = RealmTime::HOUR;
/// For each activity, besides the zone of their goal.
const ZONES_OFFERED: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pursuit {
    pub activity: Activity,
    pub zone: ZoneId,
}

impl From<Pursuit> for Intent {
    fn from(Pursuit { activity, zone }: Pursuit) -> Self {
        Self::Pursue { activity, zone }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Advice {
    pub pursuit: Pursuit,
    /// For staff only.
    pub reason: String,
    /// Public. An operator's goal is never replaced by it.
    pub goal: Option<String>,
    pub model: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Counsel {
    Given(Advice),
    /// A sentence on why the rules have to decide.
    Failed(String),
}

/// For staff only.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Mind {
    /// For their next decision, and when it came.
    pub next: Option<(RealmTime, Counsel)>,
    /// Behind their last decision, if a model was asked.
    pub last: Option<Counsel>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum Unheeded {
    #[error("The resident had left before the reply came.")]
    Gone,
    #[error("The model's choice was no longer open to them.")]
    NotAllowed,
    #[error("The resident had reflected in the meantime.")]
    Reflected,
}

impl Society {
    /// All that a model may choose from. It is empty while the resident has no choice to make.
    pub fn pursuits(&self, resident: &Resident) -> Vec<Pursuit> {
        if !self.has_a_choice(resident) {
            return Vec::new();
        }
        let goal = resident.goal.aim.zone();
        let mut pursuits = Vec::new();
        for &activity in &self.personality(resident).activities {
            let mut zones: Vec<_> = self.open_zones(resident, activity).collect();
            zones.sort_by_key(|&(zone, minutes)| (Some(zone.id) != goal, minutes));
            let is_goal_open = zones.first().is_some_and(|(zone, _)| Some(zone.id) == goal);
            let offered = match is_goal_open {
                true if resident.goal.is_from_operator() => 1,
                true => 1 + ZONES_OFFERED,
                false => ZONES_OFFERED,
            };
            let offer = zones.iter().take(offered);
            pursuits.extend(offer.map(|(zone, _)| Pursuit { activity, zone: zone.id }));
        }
        pursuits
    }

    pub fn has_a_choice(&self, resident: &Resident) -> bool {
        let guide = resident.party.and_then(|id| self.guide(self.party(id)?));
        self.capabilities.activities
            && self.reins(resident.id).is_none()
            && resident.status == Status::Active
            && resident.waking_hours.contains(self.now())
            && guide.is_none_or(|guide| guide == resident.id)
    }

    /// What they will go by when they next decide.
    pub fn next_counsel<'a>(&self, resident: &'a Resident) -> Option<&'a Counsel> {
        let (at, counsel) = resident.mind.as_ref()?.next.as_ref()?;
        (self.now().since(*at) < FRESH_FOR).then_some(counsel)
    }

    /// With `at_once` it is about the decision that was just made, and otherwise about the next.
    pub fn counsel(
        &mut self,
        id: ResidentId,
        counsel: Counsel,
        at_once: bool,
    ) -> Result<(), Unheeded> {
        let resident = self.resident(id).filter(|resident| resident.status == Status::Active);
        let (counsel, heeded) = self.checked_counsel(resident.ok_or(Unheeded::Gone)?, counsel);
        let now = self.now();
        let mind = self.edit(id).mind.get_or_insert_default();
        match counsel {
            Counsel::Failed(_) if at_once => mind.last = Some(counsel),
            _ => {
                mind.next = Some((now, counsel));
                if at_once {
                    self.decide(id);
                }
            }
        }
        heeded
    }

    fn checked_counsel(
        &self,
        resident: &Resident,
        counsel: Counsel,
    ) -> (Counsel, Result<(), Unheeded>) {
        let is_open = |Pursuit { activity, zone }| {
            self.personality(resident).allows(activity)
                && self.open_zones(resident, activity).any(|(open, _)| open.id == zone)
        };
        match counsel {
            Counsel::Given(advice) if !is_open(advice.pursuit) => {
                (Counsel::Failed(Unheeded::NotAllowed.to_string()), Err(Unheeded::NotAllowed))
            }
            sound => (sound, Ok(())),
        }
    }

    /// Bedtime and keeping with a party are never a model's to overrule.
    pub(crate) fn heed_counsel(
        &mut self,
        id: ResidentId,
        by_rules: (Intent, Reason),
    ) -> (Intent, Reason) {
        let resident = self.at(id);
        if resident.mind.is_none() {
            return by_rules;
        }
        let (next, now) = (self.next_counsel(resident).cloned(), self.now());
        if !matches!(by_rules.0, Intent::Pursue { .. }) {
            let mind = &mut self.edit(id).mind;
            let next = mind.take().and_then(|mind| mind.next).filter(|_| next.is_some());
            *mind = next.map(|next| Box::new(Mind { next: Some(next), last: None }));
            return by_rules;
        }
        let last = next.map(|counsel| self.checked_counsel(resident, counsel).0);
        let resident = self.edit(id);
        resident.mind = last.clone().map(|last| Box::new(Mind { next: None, last: Some(last) }));
        let Some(Counsel::Given(Advice { pursuit, goal, .. })) = last else { return by_rules };
        if let Some(text) = goal.filter(|_| !resident.goal.is_from_operator()) {
            let aim = Aim::Imagined { activity: pursuit.activity, zone: pursuit.zone };
            resident.goal = Goal { text, aim, since: now, progress: 0 };
        }
        (pursuit.into(), Reason::Counsel)
    }
}
