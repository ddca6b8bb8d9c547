//! What staff are shown of the game server.

use std::{cmp::Reverse, collections::BTreeMap};

use api::views::{
    GameConnection, GamePage, GameScript, HardcorePreview, Noted, OrderState, OrderView,
    PartyObstacles, Tallied,
};
use linked::{Controls, Fall, LinkedWorld, Support};
use serde::{Deserialize, Serialize};
use society::{Action, Failure, Hardcore, Outcome, Society};
use terms::{Sentence, Verb, Ward};
use world::atlas::Atlas;

use super::Game;
use crate::{public::Projection, staff::wording};

const PRIVATE_GUILDS_SHOWN: usize = 50;

/// What of a linked world is not stored, or is not worth reading back.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct GameState {
    outage: Option<String>,
    support: Option<Support>,
    controls: Controls,
    orders: Vec<linked::Noted>,
    falls: Vec<Fall>,
    private_guilds: Vec<Tallied>,
    hindrances: Vec<Tallied>,
    invitations: Vec<Tallied>,
}

fn commonest_first(counts: impl IntoIterator<Item = (impl ToString, u32)>) -> Vec<Tallied> {
    let mut all: Vec<_> =
        counts.into_iter().map(|(what, count)| Tallied { what: what.to_string(), count }).collect();
    all.sort_by_key(|it| Reverse(it.count));
    all
}

impl GameState {
    pub fn of(world: &LinkedWorld, society: &Society, outage: Option<String>) -> Self {
        let mut invitations = BTreeMap::<_, u32>::new();
        for proposal in society.proposals().filter(|it| matches!(it.action, Action::Invite { .. }))
        {
            let ending = match proposal.outcome {
                Outcome::Confirmed => Some("They joined.".to_owned()),
                other => other.reason(),
            };
            ending.into_iter().for_each(|ending| *invitations.entry(ending).or_default() += 1);
        }
        let mut private_guilds =
            commonest_first(world.private_guilds().map(|(name, bots)| (name, bots as u32)));
        private_guilds.truncate(PRIVATE_GUILDS_SHOWN);
        let hindrances = world.supports(Verb::Party).then(|| society.hindrances());
        Self {
            outage,
            support: world.support().cloned(),
            controls: world.controls().clone(),
            orders: world.noted().cloned().collect(),
            falls: world.falls().copied().collect(),
            private_guilds,
            hindrances: commonest_first(hindrances.into_iter().flatten()),
            invitations: commonest_first(invitations),
        }
    }
}

impl Game {
    pub fn connection(&self) -> GameConnection {
        let (tested_at, checks) = self.tested.lock().clone().unzip();
        let state = self.state.read();
        let (outage, is_steering) = (state.outage.clone(), state.support.is_some());
        GameConnection { outage, is_steering, tested_at, checks: checks.unwrap_or_default() }
    }

    pub fn page(&self, atlas: &Atlas, names: &Projection) -> GamePage {
        let (connection, state) = (self.connection(), self.state.read());
        let script = |Support { lua, detection, verbs, keeps_out, dropped }| GameScript {
            lua,
            detection,
            verbs,
            keeps_out,
            dropped_events: dropped,
        };
        GamePage {
            connection,
            script: state.support.clone().map(script),
            stopped: state.controls.is_stopped,
            allowed: state.controls.verbs.iter().copied().collect(),
            orders: state.orders.iter().map(|noted| order(noted, atlas, names)).collect(),
            private_guilds: state.private_guilds.clone(),
            has_console: self.connector.has_console(),
        }
    }

    pub fn verbs_carried_out(&self) -> Vec<Verb> {
        let state = self.state.read();
        let supported = state.support.iter().flat_map(|support| &support.verbs);
        supported.copied().filter(|verb| state.controls.allow(*verb)).collect()
    }

    pub fn obstacles(&self) -> PartyObstacles {
        let state = self.state.read();
        PartyObstacles { bots: state.hindrances.clone(), invitations: state.invitations.clone() }
    }

    pub fn hardcore_preview(
        &self,
        hardcore: &Hardcore,
        projection: &Projection,
    ) -> HardcorePreview {
        let state = self.state.read();
        let is_mortal = |id| hardcore.ward(id).ward == Ward::Mortal;
        let fall = |&Fall { who, at, is_verified }: &Fall| {
            let fate = match () {
                () if !is_mortal(who) => "Warded, and so spared",
                () if hardcore.rules.verified_death && !is_verified => {
                    "Not verified, and so spared"
                }
                () => "Would have died for good",
            };
            Some(Noted { resident: projection.mention(who)?, note: format!("{fate}. {at}") })
        };
        let living = projection.residents.values().filter(|row| !row.presence.is_final());
        HardcorePreview {
            hears_deaths: state.support.is_some(),
            keeps_out: state.support.as_ref().is_some_and(|it| it.keeps_out)
                && !state.controls.is_stopped,
            mortal: living.filter(|row| is_mortal(row.id)).count() as u32,
            falls: state.falls.iter().filter_map(fall).collect(),
        }
    }
}

fn order(noted: &linked::Noted, atlas: &Atlas, names: &Projection) -> OrderView {
    let answering = || {
        let mut sentence = Sentence::default();
        sentence.push_resident(noted.resident, &wording::name(names, noted.resident));
        sentence.push_text(" answers a player's whisper.");
        sentence
    };
    let (state, reason) = match noted.result {
        None => (OrderState::Pending, None),
        Some(Ok(())) => (OrderState::Confirmed, None),
        Some(Err(Failure::Withheld)) => (OrderState::Shown, None),
        Some(Err(failure)) => (OrderState::Failed, Some(failure.to_string())),
    };
    let sentence =
        noted.action.as_ref().map_or_else(answering, |it| wording::proposal(it, atlas, names));
    OrderView { id: noted.number, at: noted.at, sentence, state, reason }
}
