//! Decides which section of the phrasebook tells each happening, and gives it the facts.
//!
//! The cast already holds the zone and the people, in the order that the event lists them.

use society::{Action, Bond, Deal, Feat, GuildExit, Happening};
use terms::MapId;
use world::atlas::CrossingKind;

use crate::{
    cast::Cast,
    phrasebook::{Section, Slot},
    talk, words,
};

pub fn stage(cast: &mut Cast, happening: &Happening) -> Section {
    give_facts(cast, happening);
    section(happening, cast.atlas.level_cap())
}

fn section(happening: &Happening, level_cap: u8) -> Section {
    use Happening as H;
    use Section::*;
    match happening {
        H::Arrived { .. } => Arrived,
        H::Returned { .. } => Returned,
        H::Departed { .. } => Departed,
        H::Retired { .. } => Retired,
        H::Died { killer: Some(_), .. } => DiedToCharacter,
        H::Died { foe: Some(_), .. } => DiedToFoe,
        H::Died { .. } => Died,
        H::LevelledUp { level, .. } if *level == level_cap => LevelledToCap,
        H::LevelledUp { level, .. } if level % 10 == 0 => LevelledByTen,
        H::LevelledUp { .. } => Levelled,
        H::GoalAchieved { .. } => GoalAchieved,
        H::RealmFirst { feat: Feat::Quest(_), .. } => FirstQuest,
        H::RealmFirst { feat: Feat::Foe(_), .. } => FirstFoe,
        H::RealmFirst { feat: Feat::Level(_), .. } => FirstLevel,
        H::RealmFirst { feat: Feat::Zone(_), .. } => FirstZone,

        H::QuestFinished { who, .. } if who.len() > 1 => QuestTogether,
        H::QuestFinished { .. } => QuestAlone,
        H::FightWon { close: true, .. } => FightClose,
        H::FightWon { who, .. } if who.len() > 1 => FightTogether,
        H::FightWon { .. } => FightAlone,
        H::Rescued { .. } => Rescued,
        H::Fell { .. } => Fell,
        H::Abandoned { .. } => Abandoned,
        H::DungeonEntered { .. } => DungeonEntered,
        H::BossBeaten { .. } => BossBeaten,
        H::DungeonLeft { is_won: true, .. } => DungeonWon,
        H::DungeonLeft { .. } => DungeonLost,

        H::PartyFormed { .. } => PartyFormed,
        H::PartyJoined { .. } => PartyJoined,
        H::PartyLeft { .. } => PartyLeft,
        H::PartyDisbanded { quests: 0, .. } => PartyEndedIdle,
        H::PartyDisbanded { .. } => PartyEnded,

        H::Conversation { topic, mood, .. } => talk::section_of_conversation(topic, *mood),
        H::Quarrel { cause, .. } => talk::section_of_quarrel(*cause),
        H::RivalryDeclared { .. } => Rivalry,
        H::Reconciled { .. } => Reconciled,
        H::Friendship { bond: Bond::SwornFriend, .. } => BecameSworn,
        H::Friendship { bond: Bond::CloseFriend, .. } => BecameClose,
        H::Friendship { .. } => BecameFriends,

        H::GuildFounded { .. } => GuildFounded,
        H::GuildJoined { .. } => GuildJoined,
        H::GuildEntered { .. } => GuildEntered,
        H::GuildLeft { cause: GuildExit::FellOut, .. } => GuildLeftInAnger,
        H::GuildLeft { cause: GuildExit::Drifted, .. } => GuildLeftQuietly,
        H::GuildLeft { cause: GuildExit::Ambition, .. } => GuildLeftToLead,
        H::GuildLeaderChanged { .. } => GuildLeader,
        H::GuildMilestone { .. } => GuildMilestone,
        H::GuildGoalChanged { .. } => GuildGoal,
        H::GuildDissolved { .. } => GuildDissolved,

        H::Crossed { .. } => Crossed,
        H::Discovered { .. } => Discovered,
        H::Travelled { .. } => Travelled,
        H::Traded { deal: Deal::Poor, .. } => TradedPoorly,
        H::Traded { deal: Deal::Fair, .. } => TradedFairly,
        H::Traded { deal: Deal::Windfall, .. } => TradedWell,

        H::Declined { action: Action::Invite { .. }, .. } => DeclinedParty,
        H::Declined { action: Action::Recruit { .. }, .. } => DeclinedGuild,
        H::Declined { .. } => Declined,
        H::Failed { action, .. } => match action {
            Action::Lifecycle { .. } => FailedLifecycle,
            Action::Invite { .. } => FailedInvite,
            Action::Leave { .. } => FailedLeave,
            Action::Recruit { .. } => FailedRecruit,
            Action::FoundGuild { .. } => FailedFoundGuild,
            Action::LeaveGuild { .. } => FailedLeaveGuild,
            Action::Act { .. } => FailedAct,
            Action::Talk { .. } => FailedTalk,
        },
        H::TrustAdjusted { .. } => TrustAdjusted,
    }
}

fn give_facts<'c, 'a>(cast: &'c mut Cast<'a>, happening: &Happening) -> &'c mut Cast<'a> {
    use Happening::*;
    match happening {
        Died { level, foe: Some(foe), .. } => cast.text(Slot::Level, level).foe(*foe),
        Died { level, .. } | LevelledUp { level, .. } => cast.text(Slot::Level, level),
        GoalAchieved { goal, .. } => cast.verbatim(Slot::Aim, goal),
        RealmFirst { feat, .. } => cast.feat(*feat),
        QuestFinished { quest, .. } => cast.quest(*quest),
        FightWon { foe, .. } | Rescued { foe, .. } | Abandoned { foe, .. } => cast.foe(*foe),
        Fell { foe, wakes_at, .. } => cast.foe(*foe).town(*wakes_at),
        DungeonEntered { dungeon, .. } | DungeonLeft { dungeon, .. } => {
            cast.verbatim(Slot::Dungeon, dungeon)
        }
        BossBeaten { dungeon, boss, .. } => cast.verbatim(Slot::Dungeon, dungeon).boss(boss),
        PartyDisbanded { minutes, quests, .. } => cast
            .text(Slot::Duration, words::duration(*minutes))
            .text(Slot::Quests, words::counted(*quests, "quest")),
        GuildFounded { guild, goal, .. } | GuildGoalChanged { guild, goal, .. } => {
            cast.verbatim(Slot::Guild, &guild.name).text(Slot::Goal, words::goal(*goal))
        }
        GuildJoined { guild, .. }
        | GuildEntered { guild, .. }
        | GuildLeft { guild, .. }
        | GuildLeaderChanged { guild, .. }
        | GuildDissolved { guild, .. } => cast.verbatim(Slot::Guild, &guild.name),
        GuildMilestone { guild, goal, progress, .. } => cast
            .verbatim(Slot::Guild, &guild.name)
            .text(Slot::Tally, words::tally(*goal, *progress)),
        Crossed { from, to, .. } => crossing(cast, *from, *to),
        Discovered { zone, .. } => cast.zone(*zone),
        Traded { town, ware, coins, .. } => cast
            .town(*town)
            .text(Slot::Ware, words::ware(*ware))
            .text(Slot::Coins, words::counted(*coins, "coin")),
        Declined { action, by, reason } => {
            attempt(cast, action).person(Slot::B, *by).text(Slot::Reason, reason)
        }
        Failed { action, reason } => attempt(cast, action).text(Slot::Reason, reason),
        Arrived { .. } | Returned { .. } | Departed { .. } | Retired { .. } => cast,
        PartyFormed { .. } | PartyJoined { .. } | PartyLeft { .. } | Travelled { .. } => cast,
        Conversation { .. } | Quarrel { .. } | RivalryDeclared { .. } => cast,
        Reconciled { .. } | Friendship { .. } | TrustAdjusted { .. } => cast,
    }
}

/// The ferry or pass is named only when there is no other between the two maps.
fn crossing<'c, 'a>(cast: &'c mut Cast<'a>, from: MapId, to: MapId) -> &'c mut Cast<'a> {
    let atlas = cast.atlas;
    let mut between = atlas.crossings().iter().filter(|crossing| {
        let ends = [crossing.from, crossing.to].map(|gate| atlas.place(gate).map(|gate| gate.map));
        ends.contains(&Some(from)) && ends.contains(&Some(to))
    });
    if let (Some(only), None) = (between.next(), between.next()) {
        let slot = if only.kind == CrossingKind::Ferry { Slot::Ferry } else { Slot::Pass };
        cast.text(slot, &only.name);
    }
    cast.map(Slot::Origin, from).map(Slot::Map, to)
}

fn attempt<'c, 'a>(cast: &'c mut Cast<'a>, action: &Action) -> &'c mut Cast<'a> {
    match action {
        Action::Recruit { guild, .. } | Action::LeaveGuild { guild, .. } => cast.guild(*guild),
        Action::Lifecycle { change, .. } => cast.text(Slot::Change, change.past_participle()),
        _ => cast,
    }
}
