//! A dungeon run as a room's [`rooms::Rules`]. It is pure, so a ledger brings it back exactly.

mod crew;
mod deeds;
mod plan;
mod screens;

use std::sync::Arc;

use combat::{
    Ticks,
    content::ContentPack,
    fight::{EventKind, Fight, Identity, PackState, Refusal, Seat, Setup},
};
pub use crew::Brief;
use crew::Crew;
use deeds::Deeds;
pub use deeds::Victory;
pub use plan::Plan;
use rooms::{Audience, Ending, Extent, Film, Milestone, Rules};
use screens::Screens;
use serde::{Deserialize, Serialize};
use wire::fight::{Input, told_since};

/// Of a checkpoint. The fight within has a format of its own, which follows the rules.
const FORMAT: u8 = 2;
/// So that a replay is bounded.
const LONGEST_RUN: Ticks = Ticks::seconds(2 * 60 * 60);

pub struct Delve {
    fight: Fight,
    state: State,
    only_pack: Option<usize>,
    screens: Screens,
    /// How many of the fight's present events have been gone through.
    seen: usize,
    milestones: Vec<Milestone>,
    is_urgent: bool,
}

#[derive(Serialize, Deserialize)]
struct State {
    plan: Plan,
    crew: Crew,
    deeds: Deeds,
}

impl Delve {
    /// After the last of `bosses_defeated`. `None` if the content lacks what the plan names.
    pub fn start(
        content: &Arc<ContentPack>,
        plan: Plan,
        briefs: &[Brief],
        bosses_defeated: u8,
    ) -> Option<Self> {
        let id = content.dungeons.find(&plan.dungeon)?;
        let dungeon = &content.dungeons[id];
        let after_last = match bosses_defeated.checked_sub(1) {
            Some(last) => dungeon.bosses(content).nth(last.into())?.0 + 1,
            None => 0,
        };
        let party = briefs.iter().map(|brief| brief.loadout(content, id));
        let setup = Setup {
            dungeon: id,
            difficulty: plan.difficulty,
            party: party.collect::<Option<_>>()?,
            seed: plan.seed,
            first_pack: if plan.boss.is_some() { plan.only_pack(content)? } else { after_last },
        };
        let (crew, deeds) = (Crew::new(&plan, briefs), Deeds::default());
        let fight = Fight::staged(content.clone(), &setup, &plan.staging).ok()?;
        let mut delve = Self::of(fight, State { plan, crew, deeds });
        delve.screens.add_legend(&delve.fight);
        Some(delve)
    }

    /// `None` for a checkpoint that was written under other rules or content.
    pub fn restore(content: &Arc<ContentPack>, checkpoint: &[u8]) -> Option<Self> {
        let [FORMAT, rest @ ..] = checkpoint else { return None };
        let (fight, state): (&[u8], &[u8]) = wire::decode(rest).ok()?;
        Some(Self::of(Fight::restore(content.clone(), fight).ok()?, wire::decode(state).ok()?))
    }

    fn of(fight: Fight, state: State) -> Self {
        let screens = Screens::new(&fight, &state.crew);
        let only_pack = state.plan.only_pack(fight.content());
        Self { fight, state, only_pack, screens, seen: 0, milestones: Vec::new(), is_urgent: false }
    }

    pub fn fight(&self) -> &Fight {
        &self.fight
    }

    /// Call it after any change to the fight or the crew.
    fn take_stock(&mut self) {
        self.screens.forget_picture();
        let (fight, state) = (&self.fight, &mut self.state);
        for event in told_since(fight, &mut self.seen) {
            state.deeds.count(fight, &event);
            let source = event.source.and_then(|id| fight.actor(id));
            self.is_urgent |= match event.kind {
                EventKind::CastStarted | EventKind::Cast => {
                    source.is_some_and(|it| it.is_boss() && it.hands.attack != event.ability)
                }
                EventKind::Died => {
                    event.target.is_some_and(|id| (id.0 as usize) < fight.members().len())
                }
                _ => false,
            };
            let boss = event.target.and_then(|id| fight.actor(id)).map(|boss| boss.identity);
            if let (EventKind::BossDefeated, Some(Identity::Creature(boss))) = (event.kind, boss) {
                self.milestones.push(state.deeds.victory(fight, &state.crew, boss).milestone());
            }
            self.screens.tell(event);
        }
    }
}

impl Rules for Delve {
    fn step(&mut self) {
        self.fight.step();
        (self.seen, self.is_urgent) = (0, false);
        let State { crew, deeds, .. } = &mut self.state;
        crew.play(&mut self.fight);
        deeds.pass_tick(&self.fight, crew);
        self.take_stock();
        self.screens.film(&self.fight, &self.state.crew);
    }

    fn obey(&mut self, seat: u8, input: &[u8]) -> Result<(), u8> {
        let (seat, crew) = (Seat(seat), &mut self.state.crew);
        let answer = match wire::decode(input) {
            Ok(Input::Intent(intent)) => crew.submit(&mut self.fight, seat, intent),
            Ok(Input::Mark(mark, bearer)) => crew.mark(&self.fight, mark, bearer),
            Ok(Input::Order(command)) => crew.command(seat, command),
            Ok(Input::Vote(dial)) => crew.vote(seat, dial),
            Err(wire::Garbled) => Err(Refusal::Unknown),
        };
        answer.map(|()| self.take_stock()).map_err(|refusal| refusal as u8)
    }

    fn assign(&mut self, seat: u8, brief: &[u8]) {
        if let Ok(brief) = wire::decode(brief)
            && self.state.crew.assign(&mut self.fight, Seat(seat), brief)
        {
            self.state.deeds.forget(Seat(seat));
            self.take_stock();
        }
    }

    fn attend(&mut self, seat: u8, is_present: bool) {
        self.state.crew.attend(&mut self.fight, Seat(seat), is_present);
        self.take_stock();
    }

    fn now(&self) -> u32 {
        self.fight.now().0
    }

    fn show(&mut self, audience: Audience, extent: Extent, out: &mut Vec<u8>) {
        self.screens.show(&self.fight, &self.state.crew, audience, extent, out);
    }

    fn is_urgent(&self) -> bool {
        self.is_urgent
    }

    fn take_milestones(&mut self) -> Vec<Milestone> {
        std::mem::take(&mut self.milestones)
    }

    fn ending(&self) -> Option<Ending> {
        let (plan, progress) = (&self.state.plan, self.fight.progress());
        let is_cleared = |pack| self.fight.pack_state(pack) == Some(PackState::Cleared);
        let is_won = match progress.portal {
            Some(_) => self.state.crew.is_through_portal(&self.fight),
            None => self.only_pack.map_or(progress.is_won, is_cleared),
        };
        if is_won {
            return Some(Ending::Won);
        }
        let is_beaten =
            !progress.is_won && plan.wipes_allowed.is_some_and(|allowed| progress.wipes > allowed);
        (is_beaten || self.now() >= LONGEST_RUN.0).then_some(Ending::Lost)
    }

    fn checkpoint(&mut self) -> (Vec<u8>, Vec<Film>) {
        let state = wire::encode(&(FORMAT, self.fight.save(), wire::encode(&self.state)));
        (state, self.screens.cut_film(&self.fight, &self.state.crew))
    }
}
