//! Words for what a resident remembers, and for why their trust last changed.

use society::{Insight, Memory, Recollection, TrustCause};
use terms::{CharacterId, FoeId, Merit, Sentence};
use world::atlas::Atlas;

use crate::{
    Narrator,
    cast::{Cast, Names},
    phrasebook::{Section, Slot},
    words,
};

/// A memory without its subject: "Finished The Drowned Bell with Bren." What an operator, a player
/// or a model wrote comes back as it was written.
pub fn recall(memory: &Memory, atlas: &Atlas, names: &impl Names) -> Sentence {
    match &memory.what {
        Recollection::Operator(text) => return text.0.clone().into(),
        Recollection::Reflection(it) if let Insight::Words(words) = &it.insight => {
            return words.clone().into();
        }
        Recollection::Whisper(it) => {
            let name = it.from.character.and_then(|id| names.character(CharacterId::Human(id)));
            let name = name.as_deref().unwrap_or("A stranger");
            return format!("{name} whispered “{}”, and was told “{}”", it.heard, it.said).into();
        }
        _ => {}
    }
    let mut cast = Cast::new(atlas, names);
    let Some(told) = stage(&mut cast, &memory.what) else { return Sentence::default() };
    cast.sentence(Narrator::default().pattern(&cast, told.to_oneself, memory.id.0.into()))
}

/// "Slain by a bog wight". A killer whom `names` does not know is "a player".
pub fn cause_of_death(
    foe: Option<FoeId>,
    killer: Option<CharacterId>,
    atlas: &Atlas,
    names: &impl Names,
) -> String {
    match (killer, foe) {
        (Some(who), _) => {
            format!("Slain by {}", names.character(who).as_deref().unwrap_or("a player"))
        }
        (None, Some(foe)) => format!("Slain by {}", words::foe(atlas, foe)),
        (None, None) => "Lost to the wilds".to_owned(),
    }
}

/// Why trust last changed, from the side of whoever trusts: "Was saved from a bog wight".
///
/// The note for [`TrustCause::Operator`] is for staff only.
pub fn trust_note(cause: TrustCause, atlas: &Atlas) -> String {
    match cause {
        TrustCause::Operator => "Adjusted by an operator".into(),
        TrustCause::JoinedParty => "Joined a party together".into(),
        TrustCause::Conversation => "Had a talk".into(),
        TrustCause::SharedQuest(id) => format!("Finished {} together", words::quest(atlas, id)),
        TrustCause::SharedFight(id) => format!("Fought {} side by side", words::foe(atlas, id)),
        TrustCause::RescuedBy(id) => format!("Was saved from {}", words::foe(atlas, id)),
        TrustCause::AbandonedBy(id) => format!("Was left to face {}", words::foe(atlas, id)),
        TrustCause::Quarrel(cause) => format!("Quarrelled over {}", words::cause(cause)),
        TrustCause::Boss(Merit::Beside) => "Beat a boss side by side".into(),
        TrustCause::Boss(Merit::KeptStanding) => "Was kept standing through a boss".into(),
        TrustCause::Boss(Merit::Raised) => "Was raised during a boss".into(),
        TrustCause::Boss(Merit::HeldTheLine) => "Saw them hold a boss off the party".into(),
        TrustCause::Boss(Merit::StruckHardest) => "Saw them strike a boss hardest".into(),
        TrustCause::Amends => "Made amends".into(),
        TrustCause::Faded => "Faded with time apart".into(),
    }
}

/// The sections that word a memory for each hearer.
pub(crate) struct Told {
    to_oneself: Section,
    pub to_others: Section,
    /// To the other person in it.
    pub to_companion: Section,
}

/// Gives `cast` the facts of a memory. `None` for one that has no wording but its own.
pub(crate) fn stage(cast: &mut Cast, memory: &Recollection) -> Option<Told> {
    use Recollection as R;
    use Section::*;
    if let Some(companion) = memory.companion() {
        cast.person(Slot::C, companion);
    }
    give_facts(cast, memory);
    let alone = |recall, about| (recall, about, about);
    let (to_oneself, to_others, to_companion) = match memory {
        R::Operator(_) | R::Whisper(_) => return None,
        R::Run(run) => alone(if run.is_won { RecallRunWon } else { RecallRunLost }, AboutOurParty),
        R::Reflection(reflection) => match reflection.insight {
            Insight::Words(_) => return None,
            Insight::Ally(_) => alone(ReflectOnAlly, AboutFriend),
            Insight::Grudge(_) => alone(ReflectOnGrudge, AboutRival),
            Insight::Hardship => alone(ReflectOnHardship, AboutPlace),
            Insight::Progress => alone(ReflectOnProgress, AboutPlace),
        },
        R::Arrived { .. } => alone(RecallArriving, AboutArriving),
        R::LevelledUp { .. } => alone(RecallLevel, AboutLevel),
        R::RealmFirst { .. } => alone(RecallFirst, AboutFirst),
        R::Quest { .. } => alone(RecallQuest, AboutQuest),
        R::SharedQuest { .. } => (RecallQuestWith, AboutQuestWith, AboutSharedQuest),
        R::Slew { .. } => alone(RecallVictory, AboutVictory),
        R::SharedFight { .. } => (RecallFightWith, AboutFightWith, AboutSharedFight),
        R::Rescued { .. } => (RecallSaving, AboutSaving, AboutSavingYou),
        R::RescuedBy { .. } => (RecallSavedBy, AboutSavedBy, AboutSavedByYou),
        R::Fell { .. } => alone(RecallDefeat, AboutDefeat),
        R::Abandoned { .. } => (RecallLeaving, AboutLeaving, AboutLeavingYou),
        R::AbandonedBy { .. } => (RecallLeftBy, AboutLeftBy, AboutLeftByYou),
        R::Party { .. } => (RecallPartyWith, AboutPartyWith, AboutOurParty),
        R::Quarrel { .. } => (RecallQuarrelWith, AboutQuarrelWith, AboutOurQuarrel),
        R::Rivalry { .. } => (RecallRivalry, AboutRival, AboutOurQuarrel),
        R::Reconciled { .. } => (RecallPeaceWith, AboutPeaceWith, AboutOurPeace),
        R::Friendship { .. } => (RecallFriendshipWith, AboutFriendshipWith, AboutOurFriendship),
        R::Lost { .. } => alone(RecallLoss, AboutLoss),
        R::FoundedGuild(_) => alone(RecallFounding, AboutFounding),
        R::JoinedGuild(_) => alone(RecallJoining, AboutJoining),
        R::LeftGuild(_) => alone(RecallLeavingGuild, AboutLeavingGuild),
        R::Discovered { .. } => alone(RecallDiscovery, AboutDiscovery),
        R::Crossed { .. } => alone(RecallCrossing, AboutCrossing),
        R::Traded { .. } => alone(RecallTrade, AboutTrade),
        R::Boss(memory) => match memory.merit {
            Merit::Beside => (RecallFightWith, AboutFightWith, AboutSharedFight),
            Merit::StruckHardest => (RecallStruckHardest, AboutFightWith, AboutSharedFight),
            Merit::HeldTheLine => (RecallHeldTheLine, AboutFightWith, AboutSharedFight),
            Merit::KeptStanding => (RecallKeptStanding, AboutSavedBy, AboutSavedByYou),
            Merit::Raised => (RecallRaised, AboutSavedBy, AboutSavedByYou),
        },
    };
    Some(Told { to_oneself, to_others, to_companion })
}

fn give_facts<'c, 'a>(cast: &'c mut Cast<'a>, memory: &Recollection) -> &'c mut Cast<'a> {
    use Recollection::*;
    match memory {
        Arrived { zone } | Discovered { zone } => cast.zone(*zone),
        LevelledUp { level } => cast.text(Slot::Level, level),
        RealmFirst { feat } => cast.feat(*feat),
        Quest { quest } | SharedQuest { quest, .. } => cast.quest(*quest),
        Slew { foe } | Fell { foe } | SharedFight { foe, .. } => cast.foe(*foe),
        Rescued { foe, .. } | RescuedBy { foe, .. } => cast.foe(*foe),
        Abandoned { foe, .. } | AbandonedBy { foe, .. } => cast.foe(*foe),
        Quarrel { cause, .. } => cast.text(Slot::Cause, words::cause(*cause)),
        Friendship { bond, .. } => cast.text(Slot::Bond, words::bond(*bond)),
        FoundedGuild(guild) | JoinedGuild(guild) | LeftGuild(guild) => {
            cast.verbatim(Slot::Guild, &guild.name)
        }
        Boss(memory) => cast.boss(&memory.boss),
        Run(run) => cast.verbatim(Slot::Dungeon, &run.dungeon),
        Reflection(reflection) => match reflection.insight {
            Insight::Ally(who) | Insight::Grudge(who) => cast.person(Slot::C, who),
            _ => cast,
        },
        Whisper(_) => cast,
        Crossed { to } => cast.map(Slot::Map, *to),
        Traded { town, ware } => cast.town(*town).text(Slot::Ware, words::ware(*ware)),
        Operator(_) | Party { .. } | Rivalry { .. } | Reconciled { .. } | Lost { .. } => cast,
    }
}
