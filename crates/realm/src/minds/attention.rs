//! Decides who thinks next when nobody has asked, and about what.
//!
//! It spreads its share of the hour's calls evenly, so the cost does not depend on the population.

use std::{collections::BTreeMap, time::Duration};

use minds::{Persona, Request};
use sim::{Doing, Simulation};
use society::{Resident, Standing, Status};
use terms::{RealmTime, ResidentId, Tier, Verb, WallTime};

use super::{Asking, Minds, calls::unasked_share, settings::ModelSettings};
use crate::{StoreError, store::Priority};

/// The ledger's hour, which takes in all of its first minute.
const LONGEST_HOUR: Duration = Duration::from_secs(61 * 60);
/// The least realm time between two thoughts of one resident.
const NEAR_PLAYERS: u64 = 2 * RealmTime::MINUTE;
const IN_THE_FOREGROUND: u64 = 10 * RealmTime::MINUTE;
const OTHERWISE: u64 = 30 * RealmTime::MINUTE;
/// So many are tried for one thought, the most overdue first.
const CANDIDATES: usize = 24;

#[derive(Clone, Copy)]
enum Thought {
    Decision,
    Talk,
    Reflection,
}

const ROUND_OF_THOUGHTS: [Thought; 5] =
    [Thought::Decision, Thought::Talk, Thought::Decision, Thought::Talk, Thought::Reflection];

/// It is never saved: after a restart, everyone is due.
pub struct Attention {
    thought_at: BTreeMap<ResidentId, RealmTime>,
    last: (WallTime, RealmTime),
    turn: usize,
}

impl Attention {
    pub fn new(now: RealmTime) -> Self {
        Self { thought_at: BTreeMap::new(), last: (WallTime::default(), now), turn: 0 }
    }

    /// A world that stands still has nothing new to think about.
    pub fn is_due(&self, minds: &Minds, realm_time: RealmTime, now: WallTime) -> bool {
        let state = minds.state.lock();
        let ModelSettings { routing, budget, .. } = &*state.settings;
        state.settings.is_on()
            && (routing.decisions || routing.talk || routing.reflections)
            && realm_time != self.last.1
            && now.since(self.last.0) >= LONGEST_HOUR / unasked_share(budget.calls_per_hour)
            && now >= state.thrift_until
            && state.gate.closed_until(now).is_none()
    }

    /// Queues one thought, if it is time.
    pub async fn wander(
        &mut self,
        asking: &mut Asking<'_>,
        simulation: &Simulation,
    ) -> Result<(), StoreError> {
        if !self.is_due(asking.minds, simulation.now(), asking.now) {
            return Ok(());
        }
        self.last = (asking.now, simulation.now());
        let settings = asking.minds.settings();
        if asking.writer.count_requests(Priority::NearPlayer).await?
            >= settings.budget.concurrency.into()
        {
            return Ok(());
        }
        let (mut due, turn) = (self.due(simulation, &settings), self.turn);
        self.turn += 1;
        // Those near players are not passed over for want of something in particular to think about.
        let others =
            due.split_off(due.partition_point(|(_, priority)| *priority == Priority::NearPlayer));
        let thoughts = || {
            ROUND_OF_THOUGHTS
                .iter()
                .cycle()
                .skip(turn % ROUND_OF_THOUGHTS.len())
                .take(ROUND_OF_THOUGHTS.len())
        };
        let found = [due, others].iter().find_map(|group| {
            thoughts().find_map(|&thought| {
                let ask = |&(who, priority): &(&Resident, _)| {
                    Some((who.id, priority, request(thought, who, simulation, &settings)?))
                };
                group.iter().find_map(ask)
            })
        });
        if let Some((id, priority, request)) = found {
            self.thought_at.insert(id, simulation.now());
            asking.queue((id, None), priority, &request).await?;
        }
        Ok(())
    }

    fn due<'a>(
        &self,
        simulation: &'a Simulation,
        settings: &ModelSettings,
    ) -> Vec<(&'a Resident, Priority)> {
        let (society, now) = (simulation.society(), simulation.now());
        let plan = society.population().plan.as_ref();
        let foreground: BTreeMap<_, _> =
            plan.iter().flat_map(|plan| plan.foreground.iter().copied()).collect();
        let routed = [Tier::Background, Tier::Resident, Tier::Hero]
            .map(|tier| settings.route(tier).is_some());
        let rank = |resident: &'a Resident| {
            let (priority, every) = match foreground.get(&resident.id) {
                Some(standing) if *standing <= Standing::NearPlayer => {
                    (Priority::NearPlayer, NEAR_PLAYERS)
                }
                Some(_) => (Priority::Idle, IN_THE_FOREGROUND),
                None if plan.is_none() && resident.tier == Tier::Hero => {
                    (Priority::Idle, IN_THE_FOREGROUND)
                }
                None => (Priority::Idle, OTHERWISE),
            };
            let waited =
                self.thought_at.get(&resident.id).map_or(now.0 + OTHERWISE, |at| now.since(*at));
            let is_with_a_player = foreground.get(&resident.id) == Some(&Standing::WithPlayer);
            let urgency =
                (priority == Priority::NearPlayer, is_with_a_player, waited * 100 / every);
            (waited >= every).then_some((std::cmp::Reverse(urgency), resident, priority))
        };
        let mut due: Vec<_> = (society.residents().iter())
            .filter(|it| {
                it.status == Status::Active
                    && it.waking_hours.contains(now)
                    && routed[it.tier as usize]
                    && society.reins(it.id).is_none()
            })
            .filter_map(rank)
            .collect();
        due.sort_by_key(|(urgency, ..)| *urgency);
        let near = due.partition_point(|(.., priority)| *priority == Priority::NearPlayer);
        due.into_iter()
            .take(near + CANDIDATES)
            .map(|(_, resident, priority)| (resident, priority))
            .collect()
    }
}

fn request(
    thought: Thought,
    resident: &Resident,
    simulation: &Simulation,
    settings: &ModelSettings,
) -> Option<Request> {
    let (route, routing) = (settings.route(resident.tier)?, &settings.routing);
    let persona = Persona { simulation, resident, listener: None };
    // No model is paid for what would only be shown.
    let is_done = |verb| simulation.linked().is_none_or(|linked| linked.carries_out(verb));
    match thought {
        Thought::Decision
            if routing.decisions
                && is_done(Verb::Activity)
                && simulation.society().next_counsel(resident).is_none() =>
        {
            persona.decision(&route, false)
        }
        Thought::Talk if routing.talk && is_done(Verb::Say) => {
            let resident = company_for(resident, simulation, settings)?;
            Some(persona.talk(&Persona { resident, ..persona }, &route))
        }
        Thought::Reflection if routing.reflections => persona.reflection(&route),
        _ => None,
    }
}

/// Whom they trust most of those beside them, if both are likely to be there when the words come.
fn company_for<'a>(
    speaker: &Resident,
    simulation: &'a Simulation,
    settings: &ModelSettings,
) -> Option<&'a Resident> {
    let society = simulation.society();
    let lingers = |id| {
        simulation.whereabouts(id).is_some_and(|body| {
            !body.travelling
                && matches!(
                    body.doing,
                    Doing::Socializing(_)
                        | Doing::Resting(_)
                        | Doing::Trading(_)
                        | Doing::Lingering
                )
        })
    };
    let own = society.last_seen(speaker.id.into()).filter(|_| lingers(speaker.id))?;
    let is_beside = |other: &&Resident| {
        (other.zone, other.status) == (speaker.zone, Status::Active)
            && other.id != speaker.id
            && society.reins(other.id).is_none()
            && society.last_seen(other.id.into()).is_some_and(|seen| seen.can_meet(own).is_ok())
            && lingers(other.id)
            && (other.faction == speaker.faction || simulation.linked().is_none())
            && settings.route(other.tier).is_some()
    };
    society
        .residents()
        .iter()
        .filter(is_beside)
        .max_by_key(|other| society.trust(speaker.id, other.id))
}
