//! Decides what the script's events still count for. They may be a day old.

use serde::{Deserialize, Serialize};
use society::{Deed, Evidence, Fact, Report, Society, Spot, Status};
use terms::{CharacterId, FoeId, HumanId, MapId, Point, QuestId, RealmTime, ResidentId};
use world::Doing;

use crate::{
    Creature, Event, GameTime, Identity, Key, LinkedWorld, News, Sighting,
    bots::{NOWHERE, tell},
};

/// Older than this, a sighting is history and a whisper is not answered.
const FRESH: GameTime = 120;
/// Older than this, a shared deed earns no trust.
const WORTH_TRUST: GameTime = 600;
/// The game's times are in whole seconds.
const ROUNDING: std::time::Duration = std::time::Duration::from_secs(2);
const FALLS_KEPT: usize = 10;
/// Yards.
const SAME_SPOT: u64 = 3;

/// What the realm must do about some tidings, in the commit that saves them.
#[derive(Debug, Default)]
pub struct Heard {
    pub whispers: Vec<GameWhisper>,
    /// Those who have died for good.
    pub dead: Vec<ResidentId>,
    /// Those who would have, but that the dead character's name or account was another.
    pub mistaken: Vec<ResidentId>,
}

#[derive(Clone, Debug)]
pub struct GameWhisper {
    pub to: ResidentId,
    pub from: HumanId,
    pub text: String,
}

/// A death in the game that was not for good.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Fall {
    pub who: ResidentId,
    pub at: RealmTime,
    pub is_verified: bool,
}

impl LinkedWorld {
    pub(crate) fn take_event(&mut self, Event { at, news, .. }: Event, society: &mut Society) {
        let is_fresh = self.game_time - at <= FRESH;
        match news {
            None => {}
            Some(News::Roster { online, took }) => {
                self.take_roster(online, at - GameTime::from(took), society)
            }
            Some(News::Snapshot { bots }) => {
                bots.iter().for_each(|bot| self.sight(bot, at, true, society))
            }
            Some(News::Login { bot } | News::Level { bot } | News::Zone { bot }) => {
                self.sight(&bot, at, true, society);
            }
            Some(News::Logout { bot }) => self.sight(&bot, at, false, society),
            Some(News::Death { bot, verified, creature, killer }) => {
                self.sight(&bot, at, true, society);
                self.take_death(&bot.who, at, verified, (creature, killer), society);
            }
            Some(News::Whisper { bot, from, text }) => {
                self.sight(&bot, at, true, society);
                // Whatever the script took the sender for, a bot is never answered.
                if let Some(to) = self.bot_known_as(&bot.who).filter(|_| is_fresh)
                    && let Some(CharacterId::Human(from)) = self.character(&from)
                {
                    self.heard.whispers.push(GameWhisper { to, from, text });
                }
            }
            Some(News::Quest { who, map, x, y, quest, title }) => {
                let quest = QuestId(quest);
                if title.is_some_and(|title| self.atlas.learn_quest(quest, &title)) {
                    self.dirty.mark(Key::Quest(quest));
                }
                let spot = Spot { map: MapId(map), point: Point { x, y } };
                self.testify(&[who], Some(spot), at, Deed::FinishedQuest(quest), society);
            }
            Some(News::Kill { who, creature }) => {
                let (foe, enemy) = (self.learn(&creature), self.link.last_evidence);
                let deed = Deed::WonFight { foe, enemy, named: creature.boss, close: false };
                self.testify(&who, None, at, deed, society);
            }
        }
    }

    fn sight(&mut self, seen: &Sighting, at: GameTime, is_online: bool, society: &mut Society) {
        let Some(id) = self.bot_known_as(&seen.who) else { return };
        let (last, before) =
            (self.heard_at.get(&id).copied().unwrap_or(GameTime::MIN), self.bot(id));
        // Within one second, a snapshot can be written after a level that it was taken before.
        if at < last
            || at == last && seen.standing.level.checked_add(1) == Some(before.standing.level)
        {
            return;
        }
        let age = (self.game_time - at).max(0);
        let here = Point { x: seen.standing.x, y: seen.standing.y };
        let doing = match seen {
            Sighting { alive: false, .. } => Doing::Ghost,
            Sighting { combat: true, .. } => Doing::InCombat,
            _ if at > last && before.spot().point.is_within(SAME_SPOT, here) => Doing::Lingering,
            _ => Doing::Roaming,
        };
        let is_escorted = is_online && seen.mates.iter().any(|it| self.bot_by_guid(*it).is_none());
        self.heard_at.insert(id, at);
        self.edit(id, |bot| {
            (bot.standing, bot.doing, bot.escorted[1]) = (seen.standing, doing, is_escorted);
            bot.is_online = is_online && (bot.is_online || age <= FRESH);
        });
        self.mirror_bot(id, society);
        if is_online && age <= FRESH {
            self.observe(id, age, seen.busy, society);
        }
    }

    /// It finds the logouts that a crash or a reload kept the script from telling.
    fn take_roster(&mut self, mut online: Vec<u32>, began: GameTime, society: &mut Society) {
        online.sort_unstable();
        for id in self.ids() {
            let (bot, heard_at) = (self.bot(id), self.heard_at.get(&id));
            let is_missing = bot.is_online && online.binary_search(&bot.who.guid).is_err();
            if is_missing && heard_at.is_none_or(|at| *at < began) && self.is_settled(id) {
                self.edit(id, |bot| bot.is_online = false);
                self.mirror_bot(id, society);
            }
        }
    }

    fn take_death(
        &mut self,
        dead: &Identity,
        at: GameTime,
        verified: bool,
        (creature, killer): (Option<Creature>, Option<Identity>),
        society: &mut Society,
    ) {
        let Some(who) = self.bot_by_guid(dead.guid) else { return };
        let age = std::time::Duration::from_secs((self.game_time - at).max(0).unsigned_abs());
        let was_mortal =
            self.link.mortal_since.is_some_and(|it| age <= self.wall.since(it) + ROUNDING);
        let is_same = self.bot(who).who == *dead;
        if !was_mortal || !society.would_die(who, verified) {
            if is_same && society.resident(who).is_some_and(|it| !it.status.is_final()) {
                self.falls.truncate(FALLS_KEPT - 1);
                self.falls.push_front(Fall { who, at: society.now(), is_verified: verified });
            }
        } else if is_same {
            // Where it died, and of what, would tell where its human is.
            let is_veiled = self.bot(who).is_escorted();
            let foe = creature.filter(|_| !is_veiled).map(|creature| self.learn(&creature));
            let killer = killer.and_then(|killer| self.character(&killer));
            let killer = killer.filter(|killer| !is_veiled || killer.resident().is_none());
            tell(society, is_veiled.then_some(Report::Fact(Fact::Zone(who, NOWHERE))));
            tell(society, [Report::Death { who, foe, killer, verified }]);
            self.edit(who, |bot| bot.is_banished = true);
            self.heard.dead.push(who);
        } else {
            self.heard.mistaken.push(who);
        }
    }

    /// The latest first.
    pub fn falls(&self) -> impl Iterator<Item = &Fall> {
        self.falls.iter()
    }

    fn learn(&mut self, creature: &Creature) -> FoeId {
        let foe = FoeId(creature.entry);
        if self.atlas.learn_foe(foe, &creature.name) {
            self.dirty.mark(Key::Foe(foe));
        }
        foe
    }

    /// Without a `spot`, the script has found them all to be near each other.
    fn testify(
        &mut self,
        who: &[Identity],
        spot: Option<Spot>,
        at: GameTime,
        deed: Deed,
        society: &mut Society,
    ) {
        let age = (self.game_time - at).max(0);
        let mut bots = who.iter().filter_map(|who| self.bot_known_as(who)).map(|id| self.bot(id));
        if age > WORTH_TRUST || bots.any(|bot| bot.is_escorted() && !bot.is_with_human()) {
            return;
        }
        let doers: Vec<_> = who.iter().filter_map(|who| self.character(who)).collect();
        let in_company = |who: &CharacterId| match who {
            CharacterId::Resident(id) => Some(*id),
            human => {
                let party =
                    society.parties().find(|it| it.characters().any(|one| one == *human))?;
                party.characters().find_map(CharacterId::resident)
            }
        };
        let witness = doers.iter().find_map(in_company).and_then(|id| society.resident(id));
        let Some(witness) = witness.filter(|it| it.status != Status::Dead) else { return };
        let (zone, spot) = (witness.zone, spot.unwrap_or(self.bot(witness.id).spot()));
        self.edit_link().last_evidence += 1;
        let evidence = Evidence {
            id: self.link.last_evidence,
            at: RealmTime(society.now().0.saturating_sub(age.unsigned_abs())),
            zone,
            doers: doers.into_iter().map(|who| (who, spot)).collect(),
            deed,
        };
        tell(society, [Report::Evidence(evidence)]);
    }
}
