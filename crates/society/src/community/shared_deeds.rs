//! Decides whether a quest or a fight was shared, and what sharing it earns.
//!
//! A world may report companions together or one by one, so a party keeps its last few minutes.

use terms::{CharacterId, FoeId, GuildGoal, QuestId, RealmTime};

use super::deeds::day_of;
use crate::{
    Claim, Evidence, Exploit, Feat, Happening, Party, Recollection, Society, Step, Target,
    TrustCause,
};

/// Two deeds this close in time are one. It is also the wait between rewards for fights.
const TOGETHER: u64 = 5 * RealmTime::MINUTE;
const MAX_EXPLOITS: usize = 64;
const QUEST_TRUST: i16 = 3;
const FIGHT_TRUST: i16 = 1;

/// The doers, and then anyone who did it with them.
fn company(evidence: &Evidence, pairs: &[[CharacterId; 2]]) -> Vec<CharacterId> {
    let mut who = Vec::new();
    for one in evidence.doers.iter().map(|(who, _)| who).chain(pairs.as_flattened()) {
        if !who.contains(one) {
            who.push(*one);
        }
    }
    who
}

impl Society {
    /// Notes the deed with each doer's party. Returns, in order, each pair who have now both done
    /// it while grouped and near.
    fn pair_up(&mut self, evidence: &Evidence, target: Target) -> Vec<[CharacterId; 2]> {
        let mut pairs = Vec::new();
        for &(who, spot) in &evidence.doers {
            let party = match who {
                CharacterId::Resident(id) => self.at(id).party,
                CharacterId::Human(_) => {
                    let mut parties = self.parties();
                    parties
                        .find(|party| party.characters().any(|one| one == who))
                        .map(|party| party.id)
                }
            };
            let Some(party) = party.and_then(|id| self.edit_party(id)) else { continue };
            let at = evidence.at;
            party.exploits.retain(|earlier| at.since(earlier.at) <= TOGETHER);
            let before = pairs.len();
            for earlier in &party.exploits {
                if earlier.target == target
                    && earlier.who != who
                    && earlier.at.since(at) <= TOGETHER
                    && earlier.spot.is_near(spot)
                    && party.characters().any(|member| member == earlier.who)
                {
                    pairs.push([earlier.who.min(who), earlier.who.max(who)]);
                }
            }
            party.quests +=
                u32::from(pairs.len() == before + 1 && matches!(target, Target::Quest(_)));
            if party.exploits.len() == MAX_EXPLOITS {
                party.exploits.remove(0);
            }
            party.exploits.push(Exploit { who, at, spot, target });
        }
        pairs
    }

    /// What a resident does beside a human would tell where the human is. So it counts only as shared
    /// with them, which is private. `None` if nothing is left.
    fn discreet_pairs(
        &mut self,
        evidence: &Evidence,
        target: Target,
    ) -> Option<Vec<[CharacterId; 2]>> {
        let mut pairs = self.pair_up(evidence, target);
        let mut residents = evidence.doers.iter().filter_map(|(who, _)| who.resident());
        let is_escorted = residents.any(|id| {
            self.at(id).party.and_then(|id| self.party(id)).is_some_and(Party::has_human)
        });
        pairs.retain(|pair| !is_escorted || pair.iter().any(|who| who.resident().is_none()));
        (!is_escorted || !pairs.is_empty()).then_some(pairs)
    }

    /// Gives each of `who` one memory: with their first partner in `pairs`, or else alone.
    fn remember_deed(
        &mut self,
        who: &[CharacterId],
        pairs: &[[CharacterId; 2]],
        shared: impl Fn(CharacterId) -> Recollection,
        alone: Option<Recollection>,
    ) {
        for &one in who {
            let pair = pairs.iter().find(|pair| pair.contains(&one));
            let partner = pair.map(|&[first, second]| if first == one { second } else { first });
            if let Some(memory) = partner.map(&shared).or_else(|| alone.clone()) {
                self.remember(one, memory);
            }
        }
    }

    fn credit_guilds(&mut self, goal: GuildGoal, pairs: &[[CharacterId; 2]], evidence: &Evidence) {
        for pair in pairs {
            if let Some(guild) = self.guild_working_on(goal, pair) {
                self.advance_guild(guild, pair, evidence.zone);
            }
        }
    }

    pub(super) fn finished_quest(&mut self, evidence: &Evidence, quest: QuestId) {
        let Some(mut pairs) = self.discreet_pairs(evidence, Target::Quest(quest)) else { return };
        let who = company(evidence, &pairs);
        if who.iter().all(|who| who.resident().is_none()) {
            return;
        }
        let alone = Recollection::Quest { quest };
        let is_routine = matches!(who[..], [CharacterId::Resident(id)]
            if self.memories(id).is_some_and(|memories| memories.recent().contains(&alone)));
        let shared = |with| Recollection::SharedQuest { quest, with };
        self.remember_deed(&who, &pairs, shared, Some(alone));
        let (day, until) = day_of(evidence.at);
        pairs.retain(|&pair| {
            self.ledger.claim(
                Claim::Quest { pair, quest, day },
                evidence.at,
                until,
                &mut self.dirty,
            )
        });
        let mut changes = Vec::new();
        for &pair in &pairs {
            self.trust_both_ways(pair, QUEST_TRUST, TrustCause::SharedQuest(quest), &mut changes);
        }
        if !is_routine {
            let happening =
                self.first_or(Feat::Quest(quest), Happening::QuestFinished { who, quest });
            self.tell_with_trust(evidence.zone, happening, changes);
        }
        self.credit_guilds(GuildGoal::SharedQuests, &pairs, evidence);
        for id in evidence.doers.iter().filter_map(|(who, _)| who.resident()) {
            self.common.tally.quests_completed += 1;
            self.advance_goal(id, Step::Quest);
        }
    }

    pub(super) fn won_fight(
        &mut self,
        evidence: &Evidence,
        foe: FoeId,
        enemy: u64,
        named: bool,
        close: bool,
    ) {
        let Some(mut pairs) = self.discreet_pairs(evidence, Target::Enemy(enemy)) else { return };
        let who = company(evidence, &pairs);
        let until = evidence.at + TOGETHER;
        pairs.retain(|&pair| {
            self.ledger.claim(Claim::Fight { pair }, evidence.at, until, &mut self.dirty)
        });
        let notable = named || close || !pairs.is_empty();
        if !notable || who.iter().all(|who| who.resident().is_none()) {
            return;
        }
        let shared = |with| Recollection::SharedFight { foe, with };
        self.remember_deed(
            &who,
            &pairs,
            shared,
            (named || close).then_some(Recollection::Slew { foe }),
        );
        let mut changes = Vec::new();
        for &pair in &pairs {
            self.trust_both_ways(pair, FIGHT_TRUST, TrustCause::SharedFight(foe), &mut changes);
        }
        let won = Happening::FightWon { who, foe, close };
        let happening = if named { self.first_or(Feat::Foe(foe), won) } else { won };
        self.tell_with_trust(evidence.zone, happening, changes);
        self.credit_guilds(GuildGoal::HelpInFights, &pairs, evidence);
    }
}
