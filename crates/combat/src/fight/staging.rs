//! What is laid over a dungeon for one fight: other strengths and places, or a single boss's arena.

use serde::{Deserialize, Serialize};
use terms::Point;

use super::{Actor, ActorId, Fight, Origin, PackState, Rules, Seat, SetupError, Side};
use crate::{
    Heading, Length,
    content::{AuraId, ContentPack, Dungeon, Scale, Stat},
};

const PORTAL_REACH: Length = Length::metres(3);

/// It names auras by id, so that it can be stored apart from its content.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Staging {
    /// Enemies' health and power, in thousandths of the dungeon's.
    pub strength: [u32; 2],
    pub entrance: Option<Point>,
    pub facing: Heading,
    /// Packs that stand somewhere else, by index.
    pub moved: Vec<(u16, Point)>,
    pub arena: Option<Arena>,
}

/// Only one boss and the enemies that are linked to it are there. A portal opens when it falls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arena {
    pub boss_pack: u16,
    pub portal: Point,
    /// Each is the index of a pack, and of one of its `creatures`.
    pub links: Vec<(u16, u16)>,
    pub kills_required: u16,
    pub auras: Vec<(Bearer, String)>,
}

terms::keywords! {
    /// Who has one of an arena's auras.
    pub enum Bearer {
        Party = "party", "The party";
        Enemies = "enemies", "Every enemy";
        Boss = "boss", "The boss";
        /// Until the link is broken, as is the next.
        LinkedBoss = "linked_boss", "The boss, while linked";
        Links = "links", "Linked enemies";
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct ArenaState {
    pub boss_pack: u16,
    pub portal: Point,
    pub links: Vec<ActorId>,
    auras: Vec<(Bearer, AuraId)>,
}

impl Default for Staging {
    fn default() -> Self {
        let (moved, facing) = (Vec::new(), Heading::EAST);
        Self { strength: [1_000; 2], entrance: None, facing, moved, arena: None }
    }
}

impl Staging {
    pub(super) fn scale(&self, Scale { health, power }: Scale) -> Scale {
        let part = |whole: u16, thousandths: u32| {
            let part = (u64::from(whole) * u64::from(thousandths) + 500) / 1_000;
            part.max(whole.min(1).into()).try_into().unwrap_or(u16::MAX)
        };
        Scale { health: part(health, self.strength[0]), power: part(power, self.strength[1]) }
    }

    pub fn place_of(&self, dungeon: &Dungeon, pack: usize) -> Point {
        let moved = self.moved.iter().rfind(|&&(index, _)| usize::from(index) == pack);
        moved.map_or(dungeon.packs[pack].at.point(), |&(_, point)| point)
    }
}

impl Arena {
    pub(super) fn begin(
        &self,
        content: &ContentPack,
        dungeon: &Dungeon,
    ) -> Result<ArenaState, SetupError> {
        let pack = |index: u16| dungeon.packs.get(usize::from(index));
        let is_there = |&(index, place): &(u16, u16)| {
            pack(index).is_some_and(|it| usize::from(place) < it.creatures.len())
        };
        let is_known = pack(self.boss_pack).is_some_and(|it| it.boss(content).is_some())
            && self.links.iter().all(is_there);
        let auras = self.auras.iter().map(|(bearer, id)| Some((*bearer, content.auras.find(id)?)));
        let auras =
            auras.collect::<Option<_>>().filter(|_| is_known).ok_or(SetupError::NotInContent)?;
        Ok(ArenaState { boss_pack: self.boss_pack, portal: self.portal, links: Vec::new(), auras })
    }
}

impl Fight {
    pub fn is_in_portal(&self, seat: Seat) -> bool {
        let standing = self.member(seat).filter(|member| member.is_alive());
        let both = self.progress().portal.zip(standing);
        both.is_some_and(|(portal, member)| PORTAL_REACH.spans(portal, member.position))
    }
}

impl Rules<'_> {
    pub(super) fn apply_arena_auras(&mut self, id: ActorId) {
        let Some(arena) = &self.state.arena else { return };
        let (actor, is_linked) = (&self[id], self.state.progress.kills_wanted > 0);
        let is_borne = |bearer| match bearer {
            Bearer::Party => actor.role().is_some(),
            Bearer::Enemies => actor.side == Side::Enemy,
            Bearer::Boss => actor.is_boss(),
            Bearer::LinkedBoss => is_linked && actor.is_boss(),
            Bearer::Links => is_linked && arena.links.contains(&id),
        };
        let borne = arena.auras.iter().filter(|&&(bearer, _)| is_borne(bearer));
        for aura in Vec::from_iter(borne.map(|&(_, aura)| aura)) {
            self.apply_aura(&Origin::bare(id, self[id].stats[Stat::Power]), id, aura);
        }
    }

    /// A kill counts for good, even if the pack later resets with its dead. So each counts once.
    pub(super) fn count_linked_kill(&mut self, id: ActorId) {
        let (Some(arena), progress) = (&mut self.state.arena, &mut self.state.progress) else {
            return;
        };
        let Some(index) = arena.links.iter().position(|&link| link == id) else { return };
        arena.links.remove(index);
        progress.kills_wanted = progress.kills_wanted.saturating_sub(1);
        if progress.kills_wanted > 0 {
            return;
        }
        let ties = arena
            .auras
            .iter()
            .filter(|(bearer, _)| matches!(bearer, Bearer::LinkedBoss | Bearer::Links));
        let ties = Vec::from_iter(ties.map(|&(_, aura)| aura));
        let enemies = self.state.actors.iter().filter(|it| it.side == Side::Enemy && it.is_alive());
        for enemy in Vec::from_iter(enemies.map(|it| it.id)) {
            self.remove_auras(enemy, |held, _| ties.contains(&held.aura));
        }
    }

    /// Whatever still stands goes with the boss, so that nothing more can be lost on the way out.
    pub(super) fn open_portal(&mut self) {
        let Some(arena) = &self.state.arena else { return };
        self.state.progress.portal = Some(arena.portal);
        let is_standing =
            |it: &&Actor| it.side == Side::Enemy && it.is_alive() && it.owner.is_none();
        for id in Vec::from_iter(self.state.actors.iter().filter(is_standing).map(|it| it.id)) {
            self.lay_down(id);
            self.dismiss_summons(id, |_| true);
            self.state.awake.retain(|&other| other != id);
        }
        (0..self.state.packs.len()).for_each(|pack| self.set_state(pack, PackState::Cleared));
        for member in (0..self.state.seats).map(|seat| ActorId::from(Seat(seat))) {
            self.remove_auras(member, |held, aura| aura.harmful && held.source() != member);
        }
    }
}
