//! Gives residents goals that suit them, and new ones as they are achieved.
//!
//! An operator's goal is never achieved or replaced.

use terms::{Activity, Keyword, RealmTime, ResidentId, name_key};

use crate::{Aim, Goal, Happening, Resident, Society};

/// A generated goal is given up after this long.
const PERSISTENCE: u64 = 3 * RealmTime::DAY;

/// Something that might bring a goal closer.
#[derive(Clone, Copy)]
pub(crate) enum Step {
    Level,
    Zone,
    Quest,
    Trade,
    Conversation,
    Friendship,
}

/// The words by which a goal names an activity.
fn words(activity: Activity) -> &'static str {
    match activity {
        Activity::Quest => {
            "quest quests questing fight fights fighting hunt hunting slay adventure adventures level"
        }
        Activity::Explore => {
            "explore exploring explorer exploration wander wandering travel travelling discover roam"
        }
        Activity::Trade => "trade trades trading trader sell selling merchant bargain fortune rich",
        Activity::Rest => "rest resting relax relaxing recover",
        Activity::Socialize => {
            "socialize socialise socializing socialising friend friends befriend talk chat gossip"
        }
    }
}

impl Society {
    /// Looks in an operator's text for the first activity, and the first zone, that it names.
    pub(crate) fn operator_goal(&self, text: String) -> Goal {
        let folded = name_key(&text);
        let named_by = |word: &str| {
            Activity::ALL
                .iter()
                .copied()
                .find(|&named| words(named).split(' ').any(|one| one == word))
        };
        let activity = folded.split(|c: char| !c.is_alphabetic()).find_map(named_by);
        let zones = self.setting.zones.iter();
        let mentions =
            zones.filter_map(|zone| Some((folded.find(&name_key(&zone.name))?, zone.id)));
        let aim = Aim::Operator { activity, zone: mentions.min().map(|(_, zone)| zone) };
        Goal { text, aim, since: self.now(), progress: 0 }
    }

    pub(crate) fn generated_goal(&self, resident: &Resident) -> Goal {
        let mut dice = self.dice(b"ambition", resident.id.0);
        let personality = self.personality(resident);
        let traits = personality.traits;
        let level = resident.level.saturating_add(1 + u8::from(resident.level < 6));
        let is_own = self.capabilities.own_residents;
        let in_reach = self.setting.zones.iter().filter(|zone| {
            zone.id != resident.zone && *zone.levels.start() <= resident.level.saturating_add(4)
        });
        let novelty = |id| if resident.visited.contains(id) { 1 } else { 8 };
        let zone = dice.weighted(in_reach.map(|zone| (novelty(&zone.id), zone)));
        let aims = [
            (traits.aggression, (level <= self.setting.level_cap).then_some(Aim::Level(level))),
            (traits.aggression / 2, Some(Aim::Quests(5 * dice.within(3..=8) as u32))),
            (traits.curiosity, zone.filter(|_| is_own).map(|zone| Aim::Visit(zone.id))),
            (traits.economy, is_own.then_some(Aim::Trades(dice.within(6..=15) as u32))),
            (traits.sociability / 2, Some(Aim::Conversations(5 * dice.within(3..=8) as u32))),
            (traits.sociability / 2, Some(Aim::Friendship)),
        ];
        let suits = |aim: &Aim| aim.activity().is_some_and(|activity| personality.allows(activity));
        let fitting = aims.iter().filter_map(|&(liking, aim)| {
            let is_new =
                |aim| std::mem::discriminant(aim) != std::mem::discriminant(&resident.goal.aim);
            let aim = aim.filter(suits)?;
            Some((if is_new(&aim) { 10 + u32::from(liking) } else { 1 }, aim))
        });
        let aim = dice.weighted(fitting).unwrap_or(Aim::Friendship);
        let goals = &self.setting.phrases.goals;
        let (phrases, blank) = match aim {
            Aim::Level(level) => (&goals.level, level.to_string()),
            Aim::Visit(_) => (&goals.visit, zone.map(|zone| zone.name.clone()).unwrap_or_default()),
            Aim::Quests(count) => (&goals.quests, count.to_string()),
            Aim::Trades(count) => (&goals.trades, count.to_string()),
            Aim::Conversations(count) => (&goals.conversations, count.to_string()),
            Aim::Friendship
            | Aim::Operator { .. }
            | Aim::Directed { .. }
            | Aim::Imagined { .. } => (&goals.friendship, String::new()),
        };
        let text =
            dice.pick(phrases).map(|phrase| phrase.replace("{}", &blank)).unwrap_or_default();
        Goal { text, aim, since: self.now(), progress: 0 }
    }

    pub(crate) fn advance_goal(&mut self, id: ResidentId, step: Step) {
        let resident = self.at(id);
        let achieved = match (resident.goal.aim, step) {
            (Aim::Level(level), Step::Level) => resident.level >= level,
            (Aim::Visit(zone), Step::Zone) => resident.zone == zone,
            (Aim::Friendship, Step::Friendship) => true,
            (Aim::Quests(count), Step::Quest)
            | (Aim::Trades(count), Step::Trade)
            | (Aim::Conversations(count), Step::Conversation) => {
                let goal = &mut self.edit(id).goal;
                goal.progress += 1;
                goal.progress >= count
            }
            _ => false,
        };
        if achieved {
            let Goal { text: goal, aim, .. } = self.renew_goal(id);
            self.tell(self.at(id).zone, Happening::GoalAchieved { who: id.into(), aim, goal });
        }
    }

    pub(crate) fn review_goal(&mut self, id: ResidentId) {
        let goal = &self.at(id).goal;
        if !goal.is_from_operator() && self.now().since(goal.since) >= PERSISTENCE {
            self.renew_goal(id);
        }
    }

    /// Returns the old one.
    pub(crate) fn renew_goal(&mut self, id: ResidentId) -> Goal {
        let goal = self.generated_goal(self.at(id));
        std::mem::replace(&mut self.edit(id).goal, goal)
    }
}
