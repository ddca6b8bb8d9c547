//! What each member really did in the fight under way, for the others to remember.

use combat::{
    Tick, Ticks,
    content::CreatureId,
    fight::{ActorId, Event, EventKind, Fight, Seat},
};
use rooms::Milestone;
use serde::{Deserialize, Serialize};
use terms::{Merit, PARTY_SIZE};

use crate::Crew;

/// Of a stored victory, which is JSON after it.
const FORMAT: u8 = 1;

#[derive(Default, Serialize, Deserialize)]
pub struct Deeds {
    began: Tick,
    ticks: u32,
    seats: [Tally; PARTY_SIZE],
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Tally {
    /// For how many ticks its own sitter played it.
    played: u32,
    dealt: u64,
    taken: u64,
    has_fallen: bool,
    /// By the seat that was helped.
    healed: [u64; PARTY_SIZE],
    raised: [bool; PARTY_SIZE],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Victory {
    /// Its place among the dungeon's bosses, from 1.
    pub encounter: u8,
    pub boss: String,
    /// For each seat its sitter's tenure, unless they were away for most of the fight.
    pub tenures: Vec<Option<u32>>,
    /// By the seat that did it, and then by the seat that it was done for.
    pub merits: Vec<Vec<Merit>>,
    /// Of the run until then, as is the next.
    #[serde(default)]
    pub wipes: u32,
    #[serde(default)]
    pub seconds: u32,
}

impl Deeds {
    /// Each fight starts with a clean slate, also one that a player's blow starts between ticks.
    fn follow(&mut self, fight: &Fight) {
        let progress = fight.progress();
        if progress.in_combat && self.began != progress.since {
            *self = Self { began: progress.since, ..Self::default() };
        }
    }

    pub fn pass_tick(&mut self, fight: &Fight, crew: &Crew) {
        if !fight.progress().in_combat {
            return;
        }
        self.follow(fight);
        self.ticks += 1;
        for (tally, member) in self.seats.iter_mut().zip(&crew.members) {
            tally.played += u32::from(member.is_present || !member.brief.is_human);
        }
    }

    /// A newcomer inherits neither what the last sitter did, nor what was done for them.
    pub fn forget(&mut self, seat: Seat) {
        let seat = usize::from(seat.0);
        self.seats[seat] = Tally::default();
        for tally in &mut self.seats {
            (tally.healed[seat], tally.raised[seat]) = (0, false);
        }
    }

    pub fn count(&mut self, fight: &Fight, event: &Event) {
        self.follow(fight);
        let seat = |id: ActorId| Some(id.0 as usize).filter(|&seat| seat < fight.members().len());
        let master = |id| fight.actor(id).and_then(|actor| actor.owner).unwrap_or(id);
        let (doer, other) = (event.source.map(master).and_then(seat), event.target.and_then(seat));
        let amount = u64::from((event.effective + event.absorbed).unsigned_abs());
        match (event.kind, doer, other) {
            (EventKind::Damage, Some(doer), None) => self.seats[doer].dealt += amount,
            (EventKind::Damage, None, Some(other)) => self.seats[other].taken += amount,
            (EventKind::Heal | EventKind::Absorbed, Some(doer), Some(other)) => {
                self.seats[doer].healed[other] += u64::from(event.effective.unsigned_abs());
            }
            (EventKind::Raised, Some(doer), Some(other)) => self.seats[doer].raised[other] = true,
            (EventKind::Died, _, Some(other)) => self.seats[other].has_fallen = true,
            _ => {}
        }
    }

    pub fn victory(&self, fight: &Fight, crew: &Crew, boss: CreatureId) -> Victory {
        let (content, seats) = (fight.content(), 0..fight.members().len());
        let mut bosses = content.dungeons[fight.dungeon()].bosses(content);
        let merits = |doer| seats.clone().map(|other| self.merit(fight, doer, other)).collect();
        let tenure = |seat: usize| {
            (2 * self.seats[seat].played >= self.ticks).then_some(crew.members[seat].brief.tenure)
        };
        Victory {
            encounter: bosses.position(|(_, kind)| kind == boss).map_or(0, |index| index as u8 + 1),
            boss: content.creatures[boss].name.clone(),
            tenures: seats.clone().map(tenure).collect(),
            merits: seats.clone().map(merits).collect(),
            wipes: fight.progress().wipes,
            seconds: fight.now().0 / Ticks::PER_SECOND,
        }
    }

    /// Keeping someone standing takes a quarter of their health in healing, and that neither of the two fell.
    fn merit(&self, fight: &Fight, doer: usize, other: usize) -> Merit {
        let own = &self.seats[doer];
        let leads = |figure: fn(&Tally) -> u64| {
            figure(own) > 0 && self.seats.iter().all(|tally| figure(tally) <= figure(own))
        };
        let health = u64::from(fight.members()[other].most_health().unsigned_abs());
        if own.raised[other] {
            Merit::Raised
        } else if 4 * own.healed[other] >= health
            && !own.has_fallen
            && !self.seats[other].has_fallen
        {
            Merit::KeptStanding
        } else if leads(|tally| tally.taken) {
            Merit::HeldTheLine
        } else if leads(|tally| tally.dealt) {
            Merit::StruckHardest
        } else {
            Merit::Beside
        }
    }
}

impl Victory {
    /// Begins the key of every victory's milestone.
    pub const KEY: &str = "boss-";

    /// How many bosses were beaten before the first that was not, given the milestones' keys.
    pub fn count_in_a_row(keys: &[String]) -> u8 {
        (1..=u8::MAX).take_while(|&encounter| keys.contains(&Self::key(encounter))).count() as u8
    }

    fn key(encounter: u8) -> String {
        format!("{}{encounter}", Self::KEY)
    }

    pub(crate) fn milestone(&self) -> Milestone {
        let mut data = vec![FORMAT];
        serde_json::to_writer(&mut data, self).expect("plain data always encodes");
        Milestone { key: Self::key(self.encounter), data }
    }

    pub fn read(milestone: &[u8]) -> Option<Self> {
        let [FORMAT, json @ ..] = milestone else { return None };
        serde_json::from_slice(json).ok()
    }
}

#[cfg(test)]
mod tests {
    use combat::{
        Seed,
        content::ContentPack,
        trial::{Run, Trial},
    };

    use super::*;

    #[test]
    fn the_blow_that_starts_a_fight_is_its_first_deed() {
        let content = ContentPack::built_in().unwrap();
        let trial = Trial::of(content.dungeons.find("drowned-bell").unwrap());
        let mut run = Run::start(&content, &trial, Seed::numbered(0, 0)).unwrap();
        let is_blow = |it: &&Event| it.kind == EventKind::Damage && it.target > Some(ActorId(4));
        while !run.fight().events().any(|event| is_blow(&event)) {
            run.step();
        }
        let (fight, mut deeds) = (run.fight(), Deeds::default());
        deeds.seats[0].has_fallen = true;
        deeds.count(fight, fight.events().find(is_blow).unwrap());
        deeds.follow(fight);
        assert!(!deeds.seats[0].has_fallen && deeds.seats.iter().any(|tally| tally.dealt > 0));
    }

    #[test]
    fn a_healer_who_fell_kept_nobody_standing() {
        let content = ContentPack::built_in().unwrap();
        let trial = Trial::of(content.dungeons.find("drowned-bell").unwrap());
        let run = Run::start(&content, &trial, Seed::numbered(0, 0)).unwrap();
        let mut deeds = Deeds::default();
        deeds.seats[1].healed[0] = 1_000_000;
        assert_eq!(deeds.merit(run.fight(), 1, 0), Merit::KeptStanding);
        deeds.seats[1].has_fallen = true;
        assert_eq!(deeds.merit(run.fight(), 1, 0), Merit::Beside);
    }
}
