//! Packs from sleep to defeat, and the party from wipe to victory.
//!
//! A sleeping pack is not stepped. It only looks around now and then, and walks if it patrols.

use serde::{Deserialize, Serialize};
use terms::Point;

use super::{Actor, ActorId, EventKind, Pool, Rules, Runes, Side, SummonOrder, control::Repeats};
use crate::{Heading, Length, Tick, Ticks};

const LOOK_EVERY: u32 = 4;
const NOTICES_WITHIN: Length = Length::metres(12);
const NOTICES_THE_HIDDEN_WITHIN: Length = Length::metres(1);
/// A lurker lets its prey come closer.
const SPRINGS_WITHIN: Length = Length::metres(5);
/// From where it was pulled.
const LEASH: Length = Length::metres(50);
const HOME_WITHIN: Length = Length(200);
/// A pack that cannot find its way home is there after this anyway.
const LONGEST_RETURN: Ticks = Ticks::seconds(15);
/// Those who hide show themselves after this long with none of their pack in view, so that a fight
/// can always be finished.
const LONGEST_UNSEEN: Ticks = Ticks::seconds(10);
const PATROL_STRIDE: Length = Length(10);
const RISE_AFTER: Ticks = Ticks::seconds(6);
const RISE_PERCENT: i32 = 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PackState {
    Asleep,
    Fighting,
    Returning,
    Cleared,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PackRecord {
    pub state: PackState,
    pub since: Tick,
    /// Where it stands, or starts its patrol.
    pub at: Point,
    /// In a fight, when one of them was last in view.
    pub seen_at: Tick,
    /// Its own, without their summons. The first leads.
    pub members: Vec<ActorId>,
    /// Which point of its patrol it is walking to.
    pub leg: u16,
    /// No member is farther than this from the leader.
    pub spread: Length,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub in_combat: bool,
    /// When `in_combat` last changed.
    pub since: Tick,
    /// Where a wipe brings the party back.
    pub checkpoint: Point,
    pub bosses_defeated: u8,
    pub wipes: u32,
    /// Set while the whole party lies dead.
    pub wiped_at: Option<Tick>,
    pub is_won: bool,
    /// In an arena, how many more linked enemies must die before the boss is itself again.
    pub kills_wanted: u16,
    /// In an arena, once the boss has fallen.
    pub portal: Option<Point>,
}

impl Rules<'_> {
    /// A hostile act pulls its victim's pack.
    pub fn provoke(&mut self, source: ActorId, victim: ActorId) {
        let pack = self[victim].pack().map(usize::from);
        if let Some(pack) = pack.filter(|&pack| self.state.packs[pack].state == PackState::Asleep) {
            self.pull(pack, source);
        }
    }

    fn pull(&mut self, pack: usize, puller: ActorId) {
        self.set_state(pack, PackState::Fighting);
        let members = self.state.packs[pack].members.clone();
        for &id in &members {
            self.tell(EventKind::Pulled, Some(puller), Some(id));
            self.wake(id, Some(puller));
        }
        members.into_iter().for_each(|id| self.share_party_auras(id));
    }

    /// An enemy hates the whole party from the start, and whoever pulled it a little more.
    pub fn wake(&mut self, id: ActorId, puller: Option<ActorId>) {
        let (now, position) = (self.now(), self[id].position);
        self.state.awake.push(id);
        if let Some(mind) = &mut self[id].mind {
            (mind.engaged_at, mind.home) = (Some(now), position);
        }
        self.enter_phase(id, 1);
        for seat in 0..self.state.seats {
            self.add_threat(id, ActorId(seat.into()), 0);
        }
        if let Some(puller) = puller {
            self.add_threat(id, puller, 1);
        }
    }

    pub(super) fn set_state(&mut self, pack: usize, state: PackState) {
        let now = self.now();
        (self.state.packs[pack].state, self.state.packs[pack].since) = (state, now);
        let in_combat = self.state.packs.iter().any(|record| record.state == PackState::Fighting);
        if in_combat != self.state.progress.in_combat {
            (self.state.progress.in_combat, self.state.progress.since) = (in_combat, now);
            self.each_awake(|rules, id| rules[id].hands.is_resting = false);
        }
    }

    pub fn run_encounters(&mut self) {
        let looks = self.now().0.is_multiple_of(LOOK_EVERY);
        let dungeon = &self.content.dungeons[self.state.dungeon];
        for (pack, plan) in dungeon.packs.iter().enumerate() {
            match self.state.packs[pack].state {
                PackState::Asleep => {
                    if !plan.patrol.is_empty() && self.state.arena.is_none() {
                        self.patrol(pack, plan);
                    }
                    if looks {
                        self.look_around(pack);
                    }
                }
                PackState::Fighting => self.watch_fight(pack),
                PackState::Returning if looks => self.watch_return(pack),
                _ => {}
            }
        }
        self.tend_the_fallen();
    }

    /// The rest keep their places around the leader, as far as walls allow.
    fn patrol(&mut self, pack: usize, plan: &crate::content::Pack) {
        let record = &self.state.packs[pack];
        let (leader, leg) = (record.members[0], usize::from(record.leg));
        let (from, goal) =
            (self[leader].position, plan.patrol.get(leg).map_or(record.at, |stop| stop.point()));
        if self.now().0.is_multiple_of(LOOK_EVERY) {
            if Length(50).spans(from, goal) {
                self.state.packs[pack].leg = ((leg + 1) % (plan.patrol.len() + 1)) as u16;
            }
            let heading =
                self.map.next_stop(from, goal).and_then(|stop| Heading::between(from, stop));
            self[leader].facing = heading.unwrap_or(self[leader].facing);
        }
        let facing = self[leader].facing;
        let centre = self.map.slide(from, facing.step(from, PATROL_STRIDE));
        for place in 0..plan.creatures.len() {
            let id = self.state.packs[pack].members[place];
            (self[id].position, self[id].facing) =
                (super::setup::place_around(self.map, centre, place, plan.creatures.len()), facing);
        }
    }

    fn look_around(&mut self, pack: usize) {
        let record = &self.state.packs[pack];
        let (leader, earshot) = (self[record.members[0]].position, record.spread + NOTICES_WITHIN);
        let near = self
            .state
            .members()
            .iter()
            .filter(|member| earshot.spans(leader, member.position) && member.is_alive());
        let notices = |enemy: &Actor, member: &Actor| {
            let range = match (member.condition.is_hidden, enemy.condition.is_hidden) {
                (true, _) => NOTICES_THE_HIDDEN_WITHIN,
                (_, true) => SPRINGS_WITHIN,
                _ => NOTICES_WITHIN,
            };
            range.spans(enemy.position, member.position)
                && self.map.is_clear(enemy.position, member.position)
        };
        let mut pairs =
            near.flat_map(|member| record.members.iter().map(move |&enemy| (enemy, member)));
        if let Some((enemy, member)) = pairs
            .find(|&(enemy, member)| notices(&self[enemy], member))
            .map(|(enemy, member)| (enemy, member.id))
        {
            self.reveal(enemy);
            self.reveal(member);
            self.pull(pack, member);
        }
    }

    fn watch_fight(&mut self, pack: usize) {
        let standing = || {
            self.state.packs[pack]
                .members
                .iter()
                .map(|&id| &self[id])
                .filter(|enemy| enemy.is_alive())
        };
        if standing().next().is_none() {
            return self.clear(pack);
        }
        if !self.now().0.is_multiple_of(LOOK_EVERY) {
            return;
        }
        // Only those in sight count, or the moment of a leash would tell where a lurker had been.
        let has_strayed = standing().filter(|enemy| enemy.is_seen_by(Side::Party)).any(|enemy| {
            enemy.mind.as_ref().is_some_and(|mind| !LEASH.spans(mind.home, enemy.position))
        });
        let is_in_view = standing().any(|enemy| enemy.is_seen_by(Side::Party));
        let (now, record) = (self.now(), &mut self.state.packs[pack]);
        if is_in_view {
            record.seen_at = now;
        } else if now.since(record.seen_at.max(record.since)) >= LONGEST_UNSEEN {
            record.members.clone().into_iter().for_each(|id| self.reveal(id));
        }
        // In an arena, one who stands far off must not turn a wipe into a free reset.
        if has_strayed && self.state.arena.is_none()
            || !self
                .state
                .members()
                .iter()
                .any(|member| member.is_alive() && member.is_seen_by(Side::Enemy))
        {
            self.send_home(pack);
        }
    }

    fn clear(&mut self, pack: usize) {
        self.set_state(pack, PackState::Cleared);
        let members = self.state.packs[pack].members.clone();
        self.state.awake.retain(|id| !members.contains(id));
        if let Some(boss) = members.into_iter().find(|&id| self[id].is_boss()) {
            self.state.progress.checkpoint = self.state.packs[pack].at;
            self.state.progress.bosses_defeated =
                self.state.progress.bosses_defeated.saturating_add(1);
            self.tell(EventKind::BossDefeated, None, Some(boss));
        }
        // With no boss in it, a dungeon is won by clearing all of it.
        let dungeon = &self.content.dungeons[self.state.dungeon];
        let has_bosses = dungeon.bosses(self.content).next().is_some();
        let mut packs = self.state.packs.iter().zip(&dungeon.packs);
        if !self.state.progress.is_won
            && packs.all(|(record, plan)| {
                record.state == PackState::Cleared
                    || has_bosses && plan.boss(self.content).is_none()
            })
        {
            self.state.progress.is_won = true;
            self.open_portal();
            self.tell(EventKind::Won, None, None);
        }
    }

    fn send_home(&mut self, pack: usize) {
        self.set_state(pack, PackState::Returning);
        for id in self.state.packs[pack].members.clone() {
            self.end_cast(id, EventKind::CastCancelled);
            self.dismiss_summons(id, |_| true);
            self.remove_auras(id, |_, aura| !aura.stealth);
            self.state.patches.retain(|patch| patch.origin.source != id);
            let enemy = &mut self[id];
            (enemy.target, enemy.hands.is_attacking) = (None, false);
            enemy.mind.iter_mut().for_each(|mind| mind.is_evading = true);
            self.each_awake(|rules, other| rules.let_go(other, id));
        }
    }

    /// Leaves nothing that would pull an enemy again by itself, or count against it next time.
    fn let_go(&mut self, id: ActorId, enemy: ActorId) {
        let actor = &mut self[id];
        actor.hands.is_attacking &= actor.target != Some(enemy);
        if let Some(mind) =
            actor.mind.as_mut().filter(|mind| mind.order == SummonOrder::Attack(enemy))
        {
            mind.order = SummonOrder::Assist;
        }
        self.lose_track(id, enemy);
    }

    fn watch_return(&mut self, pack: usize) {
        let record = &self.state.packs[pack];
        // Nobody waits for the hidden, or the wait would tell how far they had come.
        let is_home = |enemy: &Actor| {
            !enemy.is_alive()
                || !enemy.is_seen_by(Side::Party)
                || enemy
                    .mind
                    .as_ref()
                    .is_some_and(|mind| HOME_WITHIN.spans(mind.home, enemy.position))
        };
        if self.now().since(record.since) >= LONGEST_RETURN
            || record.members.iter().all(|&id| is_home(&self[id]))
        {
            self.reset(pack);
        }
    }

    /// The whole pack is as it was before the pull, its dead included.
    fn reset(&mut self, pack: usize) {
        self.set_state(pack, PackState::Asleep);
        let members = self.state.packs[pack].members.clone();
        self.state.awake.retain(|id| !members.contains(id));
        for id in members {
            let (Some(kind), Some(home)) =
                (self[id].creature(), self[id].mind.as_ref().map(|mind| mind.home))
            else {
                continue;
            };
            self.station(id, kind, pack, home);
            self.tell(EventKind::Reset, None, Some(id));
        }
    }

    fn tend_the_fallen(&mut self) {
        let (now, progress, members) = (self.now(), self.state.progress, self.state.members());
        if members.iter().all(Actor::is_alive) {
            return;
        }
        match progress.wiped_at {
            Some(at) if now.since(at) >= RISE_AFTER => self.regroup(),
            None if !members.iter().any(Actor::is_alive) => {
                (self.state.progress.wiped_at, self.state.progress.wipes) =
                    (Some(now), progress.wipes + 1);
                self.tell(EventKind::Wiped, None, None);
            }
            None if !progress.in_combat
                && now.since(progress.since.max(self.state.last_death)) >= RISE_AFTER =>
            {
                for id in members
                    .iter()
                    .filter(|member| !member.is_alive())
                    .map(|member| member.id)
                    .collect::<Vec<_>>()
                {
                    self.raise(None, id, RISE_PERCENT);
                }
            }
            _ => {}
        }
    }

    /// After a wipe everyone is back at the checkpoint, whole and with every cooldown ready.
    fn regroup(&mut self) {
        let (now, content, seats) = (self.now(), self.content, usize::from(self.state.seats));
        self.state.progress.wiped_at = None;
        self.state.patches.clear();
        for pack in 0..self.state.packs.len() {
            if self.state.packs[pack].state == PackState::Returning {
                self.reset(pack);
            }
        }
        for seat in 0..seats {
            let position =
                super::setup::place_around(self.map, self.state.progress.checkpoint, seat, seats);
            let member = &mut self.state.actors[seat];
            member.position = position;
            member.pools.iter_mut().for_each(|pool| {
                *pool = Pool::fresh(pool.reservoir, &content.pools[pool.reservoir.pool])
            });
            member.repeats = Repeats::default();
            let hands = &mut member.hands;
            hands.known.iter_mut().for_each(|known| known.ready_at = now);
            hands.shared_ready_at.clear();
            (hands.global_ready_at, hands.attack_ready_at) = (now, now);
            hands.locked_until.fill(now);
            hands.runes = hands.runes.map(|_| Runes::default());
            let id = member.id;
            self.raise(None, id, 100);
        }
    }
}
