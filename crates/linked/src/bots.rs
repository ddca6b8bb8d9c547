//! The private mapping: which resident each bot is, and which character each human.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use society::{Fact, Observation, Report, Society, Spot, Status};
use terms::{CharacterId, HumanId, MapId, Motion, Point, ResidentId, WallTime, ZoneId};
use world::{Doing, Whereabouts};

use crate::{GameTime, Guid, Identity, Key, LinkedWorld, Standing};

/// The game's humans are numbered from here, clear of the characters that are played in browsers.
const FIRST_STRANGER: u32 = 1 << 30;
/// The zone of anyone whose own is unknown, or not to be told.
pub(crate) const NOWHERE: ZoneId = ZoneId(0);
const MOST_STRANGERS: usize = 100_000;
/// Longer than the game usually takes to save a newer position.
const VEIL_LASTS: Duration = Duration::from_secs(20 * 60);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bot {
    pub id: ResidentId,
    pub(crate) who: Identity,
    /// As the game last saved it, which may be older than `standing`.
    pub(crate) saved: Standing,
    pub(crate) standing: Standing,
    pub(crate) is_online: bool,
    /// It is no longer among the game's bots.
    pub(crate) is_gone: bool,
    /// It has died, or the owner has retired it.
    pub(crate) is_banished: bool,
    pub(crate) group: Option<u32>,
    /// Whether it is grouped with a human: by the census, and by the script.
    pub(crate) escorted: [bool; 2],
    /// When it may be seen again, after parting from a human.
    pub(crate) veiled_until: Option<WallTime>,
    pub(crate) doing: Doing,
}

/// A human's character in the game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stranger {
    pub id: HumanId,
    pub who: Identity,
}

pub fn is_stranger(id: HumanId) -> bool {
    id.0 >= FIRST_STRANGER
}

impl Bot {
    pub(crate) fn is_with_human(&self) -> bool {
        self.escorted.contains(&true)
    }

    /// Also for a while afterwards, when the human may still be where it is.
    pub(crate) fn is_escorted(&self) -> bool {
        self.is_with_human() || self.veiled_until.is_some()
    }

    pub(crate) fn spot(&self) -> Spot {
        let Standing { map, x, y, .. } = self.standing;
        Spot { map: MapId(map), point: Point { x, y } }
    }
}

impl LinkedWorld {
    pub(crate) fn bot(&self, id: ResidentId) -> &Bot {
        &self.bots[id.0 as usize - 1]
    }

    /// It is saved only if `change` makes a difference.
    pub(crate) fn edit(&mut self, id: ResidentId, change: impl FnOnce(&mut Bot)) {
        let bot = &mut self.bots[id.0 as usize - 1];
        let before = bot.clone();
        change(bot);
        if before.is_with_human() && !bot.is_with_human() {
            bot.veiled_until = Some(self.wall + VEIL_LASTS);
        }
        bot.veiled_until.take_if(|until| *until <= self.wall);
        if *bot != before {
            self.dirty.mark(Key::Bot(id));
        }
    }

    pub(crate) fn bot_by_guid(&self, guid: Guid) -> Option<ResidentId> {
        self.by_guid.get(&guid).copied().filter(|id| !self.bot(*id).is_gone)
    }

    /// The account must agree. The name need not, since a bot may have been renamed since.
    pub(crate) fn bot_known_as(&self, who: &Identity) -> Option<ResidentId> {
        self.bot_by_guid(who.guid).filter(|id| self.bot(*id).who.account == who.account)
    }

    pub(crate) fn character(&mut self, who: &Identity) -> Option<CharacterId> {
        match self.bot_known_as(who) {
            Some(id) => Some(id.into()),
            None => self.meet(who).map(CharacterId::Human),
        }
    }

    /// Someone else who has been given the same guid is someone new.
    pub(crate) fn meet(&mut self, who: &Identity) -> Option<HumanId> {
        let known = self.stranger_by_guid.get(&who.guid).and_then(|id| self.stranger(*id));
        if let Some(known) = known.filter(|known| known.who == *who) {
            return Some(known.id);
        } else if self.strangers.len() >= MOST_STRANGERS {
            return None;
        }
        let id = HumanId(FIRST_STRANGER + self.strangers.len() as u32);
        self.strangers.push(Stranger { id, who: who.clone() });
        self.stranger_by_guid.insert(who.guid, id);
        self.dirty.mark(Key::Stranger(id));
        Some(id)
    }

    pub fn stranger(&self, id: HumanId) -> Option<&Stranger> {
        self.strangers.get(id.0.checked_sub(FIRST_STRANGER)? as usize)
    }

    pub(crate) fn zone(&self, zone: u16) -> ZoneId {
        self.atlas.zone(ZoneId(zone)).map_or(NOWHERE, |zone| zone.id)
    }

    /// Brings the resident into line with the bot. Where a bot is would tell where its human is.
    pub(crate) fn mirror_bot(&self, id: ResidentId, society: &mut Society) {
        let (bot, Some(resident)) = (self.bot(id), society.resident(id)) else { return };
        if resident.status.is_final() {
            return;
        }
        let (level, zone) = (bot.standing.level, self.zone(bot.standing.zone));
        let status = if bot.is_online { Status::Active } else { Status::Away };
        let facts = [
            (status != resident.status && resident.pending.is_none(), Fact::Status(id, status)),
            (zone != resident.zone && !bot.is_escorted(), Fact::Zone(id, zone)),
            (level != resident.level, Fact::Level(id, level)),
        ];
        tell(
            society,
            facts.into_iter().filter(|(is_news, _)| *is_news).map(|(_, it)| Report::Fact(it)),
        );
    }

    pub(crate) fn observe(
        &self,
        id: ResidentId,
        age: GameTime,
        is_busy: bool,
        society: &mut Society,
    ) {
        let (bot, Some(resident)) = (self.bot(id), society.resident(id)) else { return };
        let seen = Observation {
            who: id.into(),
            at: terms::RealmTime(society.now().0.saturating_sub(age.unsigned_abs())),
            spot: bot.spot(),
            faction: resident.faction,
            level: resident.level,
            in_combat: bot.doing == Doing::InCombat,
            occupied: is_busy || bot.doing == Doing::Ghost || bot.is_escorted(),
        };
        tell(society, [Report::Observation(seen)]);
    }

    /// `None` for a bot that is offline. It is all public.
    pub fn whereabouts(&self, id: ResidentId, society: &Society) -> Option<Whereabouts> {
        let (bot, zone) =
            (self.bots.get(id.0.checked_sub(1)? as usize)?, society.resident(id)?.zone);
        let Standing { map, x, y, .. } = bot.standing;
        let plotted = self.atlas.plot(map, zone, x, y).filter(|_| !bot.is_escorted());
        let (map, point) = plotted.unwrap_or((MapId(0), Point::default()));
        bot.is_online.then(|| Whereabouts {
            zone,
            motion: Motion::still(map, point),
            doing: if bot.is_escorted() { Doing::Unseen } else { bot.doing },
            travelling: false,
            following: None,
        })
    }
}

pub(crate) fn tell(society: &mut Society, reports: impl IntoIterator<Item = Report>) {
    society.advance(society.now(), reports);
}
