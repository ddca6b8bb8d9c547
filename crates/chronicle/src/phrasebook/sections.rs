//! Every section that the phrasebook must have, and the facts that its patterns may mention.

use serde::Deserialize;

/// A placeholder, written `{snake_case}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Slot {
    /// Whoever acts, leads or speaks first.
    A,
    /// Whoever is acted on or spoken to.
    B,
    /// Somebody remembered or talked about.
    C,
    /// A whole company: "Ila, Bren and Oss".
    Who,
    /// The company without `A`.
    Others,
    /// The size of the company, in words.
    Count,
    Zone,
    /// The zone's description, a whole sentence.
    View,
    Town,
    Site,
    Map,
    Origin,
    Ferry,
    Pass,
    Quest,
    Dungeon,
    /// "a bog wight", or an elite's name.
    Foe,
    /// "that bog wight", for a foe that both have met.
    ThatFoe,
    /// "bog wights".
    Foes,
    Elite,
    Level,
    /// "reach level 10".
    Feat,
    /// A personal goal, as written.
    Aim,
    Guild,
    /// "reaching other lands".
    Goal,
    /// "40 shared quests".
    Tally,
    Ware,
    Coins,
    Duration,
    /// "three quests".
    Quests,
    Bond,
    Cause,
    Subject,
    Change,
    /// A whole sentence.
    Reason,
}

/// What a section's patterns may mention.
pub struct Facts {
    pub always: &'static [Slot],
    /// A pattern that uses one of these is passed over when it is not known.
    pub sometimes: &'static [Slot],
    /// How many lines each exchange has; `None` for a section without talk.
    pub talk: Option<std::ops::RangeInclusive<usize>>,
}

macro_rules! sections {
    ($([$($always:ident)*] [$($sometimes:ident)*] $talk:expr => $($name:ident)+;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Section { $($($name,)+)+ }

        impl Section {
            pub const ALL: &[Self] = &[$($(Self::$name,)+)+];

            pub fn facts(self) -> Facts {
                match self {$(
                    $(Self::$name)|+ => Facts {
                        always: &[$(Slot::$always),*],
                        sometimes: &[$(Slot::$sometimes),*],
                        talk: $talk,
                    },
                )+}
            }
        }
    };
}

const EXCHANGE: Option<std::ops::RangeInclusive<usize>> = Some(2..=4);

sections! {
    [A Zone] [] None => Arrived Returned Departed Retired Travelled;
    [A Zone Level] [] None => Died Levelled LevelledByTen LevelledToCap;
    [A Zone Level Foe] [] None => DiedToFoe;
    [A B Zone Level] [] None => DiedToCharacter;
    [A Zone Aim] [] None => GoalAchieved;
    [Who Zone Level] [] None => FirstLevel;
    [Who Zone] [View] None => FirstZone Discovered;
    [Who Zone Origin Map] [Ferry Pass] None => Crossed;
    [A Town Ware Coins] [] None => TradedPoorly TradedFairly TradedWell;

    [A Zone Quest] [Site Foes Elite] None => QuestAlone;
    [A Who Others Count Zone Quest] [Site Foes Elite] None => QuestTogether;
    [Who Zone Quest] [Site Foes Elite] None => FirstQuest;
    [A Zone Foe] [] None => FightAlone;
    [A Who Others Count Zone Foe] [] None => FightTogether;
    [Who Zone Foe] [] None => FightClose FirstFoe;
    [A B Zone Foe] [] None => Rescued Abandoned;
    [A Zone Foe Town] [] None => Fell;
    [Who Dungeon] [] None => DungeonEntered DungeonWon DungeonLost;
    [Who Dungeon Foe] [] None => BossBeaten;

    [A B Zone] [] None =>
        PartyFormed BecameFriends BecameClose BecameSworn Rivalry Reconciled TrustAdjusted;
    [A B Others Count Zone] [] None => PartyJoined PartyLeft;
    [Who Zone Duration Quests] [] None => PartyEnded;
    [Who Zone Duration] [] None => PartyEndedIdle;
    [A Zone Guild Goal] [] None => GuildFounded GuildGoal;
    [A B Zone Guild] [] None => GuildJoined;
    [A Zone Guild] [] None =>
        GuildEntered GuildLeftInAnger GuildLeftQuietly GuildLeftToLead GuildLeader GuildDissolved;
    [Who Zone Guild Tally] [] None => GuildMilestone;

    [A B Reason] [] None => Declined DeclinedParty FailedInvite FailedTalk;
    [A B Guild Reason] [] None => DeclinedGuild FailedRecruit;
    [A Reason] [] None => FailedLeave FailedFoundGuild FailedAct;
    [A Guild Reason] [] None => FailedLeaveGuild;
    [A Change Reason] [] None => FailedLifecycle;

    [A B Zone] [] EXCHANGE =>
        Introductions QuarrelSpoils QuarrelRoute QuarrelFactions QuarrelGuilds QuarrelAbandonment
        QuarrelGrudge QuarrelPrices QuarrelBoasting;
    [A B Zone Subject] [] Some(1..=3) => MoodCold MoodWary;
    [A B Zone Subject] [] None => MoodPolite;
    [A B Zone Subject] [] Some(1..=1) => MoodFriendly MoodWarm;

    [A B] [] EXCHANGE => AboutOurParty AboutOurQuarrel AboutOurPeace AboutOurFriendship;
    [A B C] [] EXCHANGE =>
        AboutFriend AboutRival AboutPartyWith AboutQuarrelWith AboutPeaceWith AboutFriendshipWith
        AboutLoss;
    [A B Guild Goal] [Tally] EXCHANGE => AboutGuild;
    [A B Guild] [] EXCHANGE => AboutFounding AboutJoining AboutLeavingGuild;
    [A B Zone] [Town Site Foes Elite] EXCHANGE => AboutPlace;
    [A B Zone] [] EXCHANGE => AboutArriving AboutDiscovery;
    [A B Quest] [Site Foes Elite] EXCHANGE => AboutQuest AboutSharedQuest;
    [A B C Quest] [Site Foes Elite] EXCHANGE => AboutQuestWith;
    [A B Foe ThatFoe] [Foes] EXCHANGE =>
        AboutSharedFight AboutSavingYou AboutSavedByYou AboutLeavingYou AboutLeftByYou AboutVictory
        AboutDefeat;
    [A B C Foe] [Foes] EXCHANGE => AboutFightWith AboutSaving AboutSavedBy AboutLeaving AboutLeftBy;
    [A B Level] [] EXCHANGE => AboutLevel;
    [A B Feat] [] EXCHANGE => AboutFirst;
    [A B Map] [] EXCHANGE => AboutCrossing;
    [A B Town Ware] [] EXCHANGE => AboutTrade;

    [Zone] [] None => RecallArriving RecallDiscovery;
    [Level] [] None => RecallLevel;
    [Feat] [] None => RecallFirst;
    [Quest] [Site] None => RecallQuest;
    [C Quest] [Site] None => RecallQuestWith;
    [Foe] [] None => RecallVictory RecallDefeat;
    [C Foe] [] None => RecallFightWith RecallSaving RecallSavedBy RecallLeaving RecallLeftBy;
    [C Foe] [] None => RecallStruckHardest RecallHeldTheLine RecallKeptStanding RecallRaised;
    [C] [] None => RecallPartyWith RecallRivalry RecallPeaceWith RecallLoss;
    [C Cause] [] None => RecallQuarrelWith;
    [C Bond] [] None => RecallFriendshipWith;
    [Guild] [] None => RecallFounding RecallJoining RecallLeavingGuild;
    [Map] [] None => RecallCrossing;
    [Town Ware] [] None => RecallTrade;
    [C Dungeon] [] None => RecallRunWon RecallRunLost;
    [C] [] None => ReflectOnAlly ReflectOnGrudge;
    [] [] None => ReflectOnHardship ReflectOnProgress;

    [B] [] None => GreetCold GreetStranger GreetKnown GreetFriend;
    [Foe] [] None =>
        AnswerBeside AnswerStruckHardest AnswerHeldTheLine AnswerKeptStanding AnswerRaised;
    [Dungeon] [] None => AnswerWon AnswerLost;
    [Aim] [] None => AnswerGoal;
    [Subject] [] None => AnswerDoing;
}
