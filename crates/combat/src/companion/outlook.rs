//! What a companion has noticed at one glance.

use arrayvec::ArrayVec;
use terms::{CombatRole, PARTY_SIZE};

use super::{Companion, Handicap, Order, Style};
use crate::{
    Length, Tick, Ticks,
    content::{Ability, AbilityId, ContentPack, Control, Occasion, Stat},
    fight::{Actor, Fight, HeldAura, Side},
    map::Map,
};

/// It keeps track of no more than this many on each side.
const MOST_IN_MIND: usize = 12;
const LAPSE: Ticks = Ticks::seconds(3);

pub struct Outlook<'a> {
    pub fight: &'a Fight,
    pub content: &'a ContentPack,
    pub map: &'a Map,
    pub now: Tick,
    pub me: &'a Actor,
    pub role: CombatRole,
    pub style: Style,
    /// The living members, and their pets.
    pub friends: ArrayVec<&'a Actor, MOST_IN_MIND>,
    /// Engaged and in plain view.
    pub foes: ArrayVec<&'a Actor, MOST_IN_MIND>,
    /// The foe to attack. Out of combat, the one to pull.
    pub focus: Option<&'a Actor>,
    pub tank: Option<&'a Actor>,
    /// For a tank, whether it has seen that an enemy is after someone else.
    pub has_noticed_loose: bool,
    quirk: u64,
    noticed_health: Option<[i32; PARTY_SIZE]>,
}

impl<'a> Outlook<'a> {
    pub fn of(fight: &'a Fight, me: &'a Actor, companion: &mut Companion) -> Self {
        let role = me.role().unwrap_or(CombatRole::Damage);
        let mut outlook = Self {
            fight,
            content: fight.content(),
            map: fight.map(),
            now: fight.now(),
            me,
            role,
            style: companion.style,
            friends: ArrayVec::new(),
            foes: ArrayVec::new(),
            focus: None,
            tank: fight
                .members()
                .iter()
                .find(|member| member.role() == Some(CombatRole::Tank) && member.is_alive()),
            has_noticed_loose: false,
            quirk: companion.quirk,
            noticed_health: (role == CombatRole::Healer)
                .then(|| companion.health_as_noticed(fight)),
        };
        for actor in fight.state.awake().filter(|actor| actor.is_alive()) {
            if actor.side == Side::Party && (actor.mind.is_none() || actor.base[Stat::Speed] > -100)
            {
                _ = outlook.friends.try_push(actor);
            } else if actor.is_engaged() && actor.is_seen_by(Side::Party) {
                _ = outlook.foes.try_push(actor);
            }
        }
        if role == CombatRole::Tank {
            let is_any_loose = outlook.foes.iter().any(|foe| outlook.is_after_the_soft(foe));
            let since = is_any_loose.then(|| companion.loose_since.unwrap_or(outlook.now));
            companion.loose_since = since;
            outlook.has_noticed_loose = since.is_some_and(|since| outlook.has_noticed(None, since));
        }
        let ordered = match companion.order {
            Order::Attack(leader) => fight
                .member(leader)
                .and_then(|leader| fight.state.seen_by(Side::Party, leader.target?).ok()),
            _ => None,
        };
        outlook.focus = ordered
            .filter(|foe| foe.side == Side::Enemy && foe.is_alive() && !foe.is_evading())
            .or_else(|| outlook.most_pressing_foe())
            .or_else(|| outlook.next_pack()?.1.filter(|_| companion.order == Order::Lead));
        outlook
    }

    /// A number that looks random, and is always the same for this companion and these two.
    pub fn whim(&self, one: u32, other: u32) -> u32 {
        let mixed = (self.quirk ^ (u64::from(one) << 32 | u64::from(other)))
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
    }

    /// Whether it has yet taken in something that began at `since`.
    pub fn has_noticed(&self, ability: Option<AbilityId>, since: Tick) -> bool {
        let (age, skill) = (self.now.since(since), self.style.skill);
        let has_lapsed = || {
            self.whim(since.0, ability.map_or(0, |id| id.0.into())) % 100 < skill.lapses().into()
        };
        age >= skill.reaction()
            && (age.0 >= skill.reaction().0 + LAPSE.0 || !has_lapsed())
            && !self.ignores(ability)
    }

    fn ignores(&self, ability: Option<AbilityId>) -> bool {
        ability.is_some_and(|id| self.style.handicap == Some(Handicap::Ignores(id)))
    }

    pub fn noticed_auras(&self, actor: &'a Actor) -> impl Iterator<Item = &'a HeldAura> {
        actor.auras.iter().filter(|held| self.has_noticed(held.ability(), held.gained))
    }

    pub fn noticed_cast(&self, foe: &Actor) -> Option<&'a Ability> {
        let content = self.content;
        foe.cast
            .filter(|cast| self.has_noticed(Some(cast.ability), cast.started))
            .map(|cast| &content.abilities[cast.ability])
    }

    pub fn health_of(&self, friend: &Actor) -> i32 {
        let noticed = self.noticed_health.and_then(|health| {
            health.get(friend.id.slot()).copied().filter(|_| friend.mind.is_none())
        });
        noticed.unwrap_or(0).clamp(friend.health, friend.most_health())
    }

    pub fn attackers_of(&self, friend: &Actor) -> impl Iterator<Item = &'a Actor> {
        self.foes
            .iter()
            .copied()
            .filter(move |foe| foe.target == Some(friend.id) && !foe.condition.is_helpless())
    }

    pub fn is_after_the_soft(&self, foe: &Actor) -> bool {
        let victim = foe.target.and_then(|id| self.fight.actor(id));
        foe.hands.attack.is_some()
            && !foe.condition.is_helpless()
            && victim.is_some_and(|victim| victim.role() != Some(CombatRole::Tank))
    }

    /// Whether striking this foe would do more harm than good.
    pub fn is_off_limits(&self, foe: &'a Actor) -> bool {
        let strikes_back = |held: &HeldAura| {
            self.content.auras[held.aura].proc.is_some_and(|proc| proc.on == Occasion::Struck)
                && held.ends != Tick::NEVER
        };
        foe.condition.is_under(Control::Sleep) && self.focus.is_none_or(|focus| focus.id != foe.id)
            || foe.condition.has_proc_on(Occasion::Struck)
                && self.noticed_auras(foe).any(strikes_back)
    }

    /// How near it has to be to do its work.
    pub fn reach(&self) -> Length {
        self.me
            .hands
            .attack
            .map_or(Length::metres(30), |attack| self.content.abilities[attack].range)
    }

    pub fn fights_at_close_quarters(&self) -> bool {
        self.reach() <= Ability::MELEE
    }

    /// A tank minds whatever is loose, or else the biggest. The rest kill adds, then the weakest.
    fn most_pressing_foe(&self) -> Option<&'a Actor> {
        let is_fresh_add = |foe: &Actor| {
            foe.mind
                .as_ref()
                .filter(|_| foe.owner.is_some())
                .map(|mind| self.has_noticed(mind.summoned_by, mind.engaged_at.unwrap_or_default()))
        };
        let rank = |foe: &&'a Actor| {
            let is_asleep = foe.condition.is_under(Control::Sleep);
            if self.role == CombatRole::Tank {
                let is_loose = foe.target != Some(self.me.id)
                    && foe.hands.attack.is_some()
                    && !foe.condition.is_helpless()
                    && is_fresh_add(foe) != Some(false);
                return (
                    is_asleep,
                    if is_loose && self.me.is_within(Length::metres(10), foe) { 0 } else { 1 },
                    -foe.most_health(),
                );
            }
            let urgency = match is_fresh_add(foe) {
                Some(true) => 0,
                None => 1,
                Some(false) => 2,
            };
            (is_asleep, urgency, foe.health)
        };
        self.foes.iter().copied().min_by_key(rank)
    }
}
