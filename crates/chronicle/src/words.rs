//! Small things in words, as they stand in the middle of a sentence.

use society::{Bond, QuarrelCause, Ware};
use terms::{FoeId, GuildGoal, QuestId};
use world::atlas::Atlas;

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn number(count: u32) -> String {
    let small =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    small.get(count as usize).map_or_else(|| count.to_string(), |&word| word.to_owned())
}

/// "one coin", "three coins", "40 coins".
pub fn counted(count: u32, noun: &str) -> String {
    format!("{} {noun}{}", number(count), if count == 1 { "" } else { "s" })
}

pub fn duration(minutes: u32) -> String {
    match minutes {
        0 => "a moment".into(),
        1..55 => counted(minutes, "minute"),
        55..90 => "an hour or so".into(),
        90..2880 => counted((minutes + 30) / 60, "hour"),
        _ => counted(minutes / 1440, "day"),
    }
}

pub fn foe(atlas: &Atlas, id: FoeId) -> String {
    atlas.foe_name(id).unwrap_or_else(|| "a foe".to_owned())
}

pub fn quest(atlas: &Atlas, id: QuestId) -> String {
    atlas.quest_title(id).unwrap_or_else(|| "a quest".to_owned())
}

pub fn goal(goal: GuildGoal) -> &'static str {
    match goal {
        GuildGoal::SharedQuests => "finishing quests together",
        GuildGoal::HelpInFights => "standing by each other in fights",
        GuildGoal::ReachOtherMaps => "reaching other lands",
    }
}

pub fn tally(goal: GuildGoal, progress: u32) -> String {
    match goal {
        GuildGoal::SharedQuests => counted(progress, "shared quest"),
        GuildGoal::HelpInFights => counted(progress, "fight") + " side by side",
        GuildGoal::ReachOtherMaps => counted(progress, "journey") + " abroad",
    }
}

pub fn ware(ware: Ware) -> &'static str {
    match ware {
        Ware::Pelts => "pelts",
        Ware::Herbs => "herbs",
        Ware::Ore => "ore",
        Ware::Salt => "salt",
        Ware::Cloth => "cloth",
        Ware::LampOil => "lamp oil",
        Ware::Charts => "charts",
        Ware::Relics => "relics",
    }
}

pub fn bond(bond: Bond) -> &'static str {
    match bond {
        Bond::Rival => "rivals",
        Bond::Acquaintance => "acquainted",
        Bond::Friend => "friends",
        Bond::CloseFriend => "close friends",
        Bond::SwornFriend => "sworn friends",
    }
}

/// What a quarrel was over.
pub fn cause(cause: QuarrelCause) -> &'static str {
    match cause {
        QuarrelCause::Spoils => "the spoils",
        QuarrelCause::Route => "which way to go",
        QuarrelCause::Factions => "hearth and tide",
        QuarrelCause::Guilds => "whose guild is better",
        QuarrelCause::Abandonment => "who ran from a fight",
        QuarrelCause::OldGrudge => "an old grudge",
        QuarrelCause::Prices => "prices",
        QuarrelCause::Boasting => "a boast",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_and_spans_of_time_agree_with_their_nouns() {
        assert_eq!([1, 3, 40].map(|n| counted(n, "coin")), ["one coin", "three coins", "40 coins"]);
        assert_eq!(
            [0, 1, 54, 89, 90, 2880].map(duration),
            ["a moment", "one minute", "54 minutes", "an hour or so", "two hours", "two days"]
        );
    }
}
