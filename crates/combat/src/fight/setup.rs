//! How a fight begins.

use std::sync::Arc;

use terms::{Difficulty, PARTY_SIZE, Point};

use super::{
    Actor, ActorId, Fight, HeldAura, Identity, Known, MOST_ABILITIES, PackState, Pool, Progress,
    Rules, Runes, Seat, Side, Staging, State, encounters::PackRecord,
};
use crate::{
    Heading, Length, Seed, Tick,
    content::{ContentPack, CreatureId, Dungeon, DungeonId, Loadout, Reservoir},
    dice::{Dice, Roll},
    map::Map,
    percent_of,
};

const RING: Length = Length(250);

#[derive(Clone)]
pub struct Setup {
    pub dungeon: DungeonId,
    pub difficulty: Difficulty,
    /// In the order of their seats.
    pub party: Vec<Loadout>,
    pub seed: Seed,
    /// The packs before this one start dead, and the party where the last of them stood.
    pub first_pack: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("A party has from 1 to {PARTY_SIZE} members.")]
    PartySize,
    #[error("A character may have at most {MOST_ABILITIES} abilities, and as many passives.")]
    TooManyAbilities,
    #[error(
        "That names a dungeon, pack, class, ability, aura or pool that the content does not have."
    )]
    NotInContent,
}

/// The first stands at the centre, and the rest in a ring around it.
pub(super) fn place_around(map: &Map, centre: Point, place: usize, count: usize) -> Point {
    match place.checked_sub(1) {
        Some(step) => map
            .reach(centre, Heading((256 * step / (count - 1)) as u8).turned(32).step(centre, RING)),
        None => centre,
    }
}

fn check_member(content: &ContentPack, member: &Loadout) -> Result<(), SetupError> {
    if member.abilities.len().max(member.passives.len()) > MOST_ABILITIES {
        return Err(SetupError::TooManyAbilities);
    }
    let mut abilities = member.abilities.iter().map(|&(id, _)| id).chain(member.attack);
    let is_known = abilities.all(|id| content.abilities.get(id).is_some())
        && member.passives.iter().all(|&id| content.auras.get(id).is_some())
        && member.pools.iter().all(|reservoir| content.pools.get(reservoir.pool).is_some());
    is_known.then_some(()).ok_or(SetupError::NotInContent)
}

impl Setup {
    fn check<'a>(&self, content: &'a ContentPack) -> Result<&'a Dungeon, SetupError> {
        if !(1..=PARTY_SIZE).contains(&self.party.len()) {
            return Err(SetupError::PartySize);
        }
        self.party.iter().try_for_each(|member| check_member(content, member))?;
        let dungeon = content.dungeons.get(self.dungeon);
        dungeon.filter(|it| self.first_pack < it.packs.len()).ok_or(SetupError::NotInContent)
    }
}

impl Fight {
    pub fn new(content: Arc<ContentPack>, setup: &Setup) -> Result<Self, SetupError> {
        Self::staged(content, setup, &Staging::default())
    }

    /// Its points must be floor that can be reached.
    pub fn staged(
        content: Arc<ContentPack>,
        setup: &Setup,
        staging: &Staging,
    ) -> Result<Self, SetupError> {
        let dungeon = setup.check(&content)?;
        let arena = staging.arena.as_ref();
        let start = match setup.first_pack.checked_sub(1) {
            Some(last) => staging.place_of(dungeon, last),
            None => staging.entrance.unwrap_or(dungeon.entrance.point()),
        };
        let kills_wanted = arena.map_or(0, |it| it.kills_required.min(it.links.len() as u16));
        let bosses_defeated =
            dungeon.bosses(&content).filter(|&(pack, _)| pack < setup.first_pack).count() as u8;
        let state = State {
            dungeon: setup.dungeon,
            difficulty: setup.difficulty,
            scale: staging.scale(dungeon.scale(setup.difficulty, setup.party.len())),
            now: Tick(0),
            actors: Vec::new(),
            seats: setup.party.len() as u8,
            awake: Vec::new(),
            packs: Vec::new(),
            arena: arena.map(|it| it.begin(&content, dungeon)).transpose()?,
            patches: Vec::new(),
            progress: Progress {
                checkpoint: start,
                bosses_defeated,
                kills_wanted,
                ..Progress::default()
            },
            dice: Some(Dice::new(setup.seed)),
            last_death: Tick(0),
            triggers_this_tick: 0,
            log: Vec::new(),
        };
        let mut fight = Self::of(content, state);
        let mut rules = fight.rules();
        rules.seat(&setup.party, start, staging.facing);
        rules.people_dungeon(setup.first_pack, staging);
        fight.state.log.clear();
        Ok(fight)
    }

    /// Gives a seat to another character, who is where the last one was, and as hurt and as spent.
    /// What enemies put on the seat stays, or changing places would shake off a boss's curse.
    pub fn reseat(&mut self, seat: Seat, loadout: &Loadout) -> Result<(), SetupError> {
        check_member(&self.content, loadout)?;
        let last = self.member(seat).ok_or(SetupError::PartySize)?.clone();
        let (id, seats, mut rules) = (last.id, self.members().len(), self.rules());
        rules.dismiss_summons(id, |_| true);
        let is_from_party = |held: &HeldAura| held.source().slot() < seats;
        rules.each_awake(|rules, other| {
            rules.remove_auras(other, |held, aura| {
                held.source() == id || other == id && (is_from_party(held) || !aura.harmful)
            });
        });
        let mut member = Actor::of_loadout(rules.content, id, loadout, last.position);
        (member.facing, member.auras) = (last.facing, std::mem::take(&mut rules[id].auras));
        let spent =
            last.pools.iter().filter(|it| rules.content.pools[it.reservoir.pool].decay.0 == 0);
        let reserves = spent.map(Pool::percent).min().unwrap_or(100);
        member.pools.iter_mut().for_each(|pool| pool.held.0 = percent_of(pool.held.0, reserves));
        rules[id] = member;
        if last.is_alive() {
            rules.take_stock(id);
            rules.apply_passives(id);
            rules.share_party_auras(id);
            rules[id].health = percent_of(rules[id].most_health(), last.health_percent()).max(1);
        } else {
            rules[id].health = 0;
        }
        Ok(())
    }
}

impl Actor {
    fn of_loadout(content: &ContentPack, id: ActorId, loadout: &Loadout, position: Point) -> Self {
        let identity = Identity::Member(loadout.class);
        let mut member = Self::new(id, identity, Side::Party, position, loadout.stats);
        let fresh = |&reservoir: &Reservoir| Pool::fresh(reservoir, &content.pools[reservoir.pool]);
        member.pools = loadout.pools.iter().map(fresh).collect();
        member.passives.clone_from(&loadout.passives);
        let known = |&(ability, rank)| Known { ability, rank, ready_at: Tick(0) };
        member.hands.known = loadout.abilities.iter().map(known).collect();
        (member.hands.attack, member.hands.runes) =
            (loadout.attack, loadout.has_runes.then(Runes::default));
        member
    }
}

impl Rules<'_> {
    fn next_id(&self) -> ActorId {
        ActorId(self.state.actors.len() as u32)
    }

    fn seat(&mut self, party: &[Loadout], start: Point, facing: Heading) {
        for (seat, loadout) in party.iter().enumerate() {
            let position = place_around(self.map, start, seat, party.len());
            let member = Actor::of_loadout(self.content, self.next_id(), loadout, position);
            self.state.awake.push(member.id);
            self.state.actors.push(Actor { facing, ..member });
        }
        self.each_awake(Self::apply_passives);
    }

    fn people_dungeon(&mut self, first_pack: usize, staging: &Staging) {
        let (dungeon, arena) = (&self.content.dungeons[self.state.dungeon], staging.arena.as_ref());
        for (pack, plan) in dungeon.packs.iter().enumerate() {
            let (centre, count) = (staging.place_of(dungeon, pack), plan.creatures.len());
            let is_whole = arena.is_none_or(|it| usize::from(it.boss_pack) == pack);
            let is_linked = |place: usize| {
                arena.is_some_and(|it| it.links.contains(&(pack as u16, place as u16)))
            };
            let present = plan
                .creatures
                .iter()
                .enumerate()
                .filter(|&(place, _)| is_whole || is_linked(place));
            let mut spawns: Vec<_> = present
                .map(|(place, &kind)| {
                    (kind, place_around(self.map, centre, place, count), is_linked(place))
                })
                .collect();
            for lurker in plan.lurkers.iter().filter(|_| is_whole) {
                let spot = self
                    .state
                    .dice
                    .as_mut()
                    .and_then(|dice| dice.pick(Roll::Placement, &lurker.spots));
                spawns.push((lurker.creature, spot.map_or(centre, |spot| spot.point()), false));
            }
            let stops = || plan.patrol.iter().map(|spot| spot.point()).chain([centre]);
            let farthest = plan
                .lurkers
                .iter()
                .flat_map(|lurker| &lurker.spots)
                .flat_map(|spot| stops().map(|stop| stop.distance(spot.point())))
                .max();
            let is_gone = pack < first_pack || spawns.is_empty();
            let state = if is_gone { PackState::Cleared } else { PackState::Asleep };
            let mut record = PackRecord {
                state,
                since: Tick(0),
                at: centre,
                members: Vec::new(),
                seen_at: Tick(0),
                leg: 0,
                // In an arena the one who leads may stand on the ring, and not at its centre.
                spread: RING + if is_whole { Length(farthest.unwrap_or(0) as i32) } else { RING },
            };
            for (kind, position, is_linked) in spawns {
                let id = self.next_id();
                self.state.arena.iter_mut().for_each(|it| it.links.extend(is_linked.then_some(id)));
                self.station(id, kind, pack, position);
                record.members.push(id);
                if state == PackState::Cleared {
                    self.lay_down(id);
                }
            }
            self.state.packs.push(record);
        }
    }

    /// Puts a fresh enemy in a slot, new or used, facing the way that the party will come.
    pub(super) fn station(&mut self, id: ActorId, kind: CreatureId, pack: usize, position: Point) {
        let (dungeon, scale) = (&self.content.dungeons[self.state.dungeon], self.state.scale);
        let mut enemy = Actor::of_creature(
            self.content,
            id,
            kind,
            Side::Enemy,
            position,
            (scale.health.into(), scale.power.into()),
        );
        enemy.facing = self
            .map
            .next_stop(position, dungeon.entrance.point())
            .and_then(|stop| Heading::between(position, stop))
            .unwrap_or_default();
        enemy.mind.iter_mut().for_each(|mind| mind.pack = Some(pack as u16));
        // A lurker is hidden from its first moment, so that nothing tells of its hiding.
        enemy.condition.is_hidden =
            enemy.passives.iter().any(|&aura| self.content.auras[aura].stealth);
        if let Some(slot) = self.state.actors.get_mut(id.slot()) {
            *slot = enemy;
        } else {
            self.state.actors.push(enemy);
        }
        if self[id].condition.is_hidden {
            self.each_awake(|rules, other| rules.lose_track(other, id));
            let content = self.content;
            self[id].passives.sort_by_key(|&aura| !content.auras[aura].stealth);
        }
        self.apply_passives(id);
    }
}
