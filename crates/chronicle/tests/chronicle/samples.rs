//! One of everything that can be told.

use society::{
    Action, Aim, Bond, BossMemory, Deal, Decline, Failure, Feat, GuildExit, GuildName, Happening,
    Intent, Lifecycle, Mood, QuarrelCause, Recollection, Talk, Topic, Ware,
};
use terms::{
    CharacterId, FoeId, GuildGoal, GuildId, Keyword, MapId, Merit, PartyId, QuestId, ResidentId,
    TownId, ZoneId,
};

pub const A: CharacterId = CharacterId::Resident(ResidentId(17));
pub const B: CharacterId = CharacterId::Resident(ResidentId(3));
pub const C: CharacterId = CharacterId::Resident(ResidentId(5));

/// The atlas ids that the samples refer to.
#[derive(Clone, Copy)]
pub struct Setting {
    pub zone: ZoneId,
    town: TownId,
    quest: QuestId,
    foe: FoeId,
    maps: [MapId; 2],
}

impl Setting {
    pub const fn new(zone: u16, quest: u32, foe: u32, maps: [u16; 2]) -> Self {
        let maps = [MapId(maps[0]), MapId(maps[1])];
        Self {
            zone: ZoneId(zone),
            town: TownId(zone),
            quest: QuestId(quest),
            foe: FoeId(foe),
            maps,
        }
    }
}

pub const FEN: Setting = Setting::new(3, 302, 301, [1, 2]);
pub const ELITE: Setting = Setting::new(4, 405, 404, [3, 1]);
pub const UNKNOWN: Setting = Setting::new(999, 9999, 9999, [8, 9]);

fn guild() -> GuildName {
    GuildName { id: GuildId(2), name: "The Wet Boots".into() }
}

fn feats(Setting { zone, quest, foe, .. }: Setting) -> [Feat; 4] {
    [Feat::Quest(quest), Feat::Foe(foe), Feat::Level(10), Feat::Zone(zone)]
}

pub fn boss_memory(with: CharacterId, merit: Merit) -> Recollection {
    Recollection::Boss(Box::new(BossMemory { boss: "The Tidewarden".into(), with, merit }))
}

pub fn recollections(setting: Setting, with: CharacterId) -> Vec<Recollection> {
    use Recollection::*;
    let (Setting { zone, town, quest, foe, maps }, whom) = (setting, with);
    let mut all = vec![
        Arrived { zone },
        LevelledUp { level: 7 },
        Quest { quest },
        SharedQuest { quest, with },
        Slew { foe },
        SharedFight { foe, with },
        Rescued { whom, foe },
        RescuedBy { whom, foe },
        Fell { foe },
        Abandoned { whom, foe },
        AbandonedBy { whom, foe },
        Party { with },
        Quarrel { with, cause: QuarrelCause::Route },
        Rivalry { with },
        Reconciled { with },
        Friendship { with, bond: Bond::CloseFriend },
        Lost { friend: with },
        FoundedGuild(guild().into()),
        JoinedGuild(guild().into()),
        LeftGuild(guild().into()),
        Discovered { zone },
        Crossed { to: maps[1] },
        Traded { town, ware: Ware::LampOil },
    ];
    all.extend(feats(setting).map(|feat| RealmFirst { feat }));
    all.extend(Merit::ALL.iter().map(|&merit| boss_memory(with, merit)));
    all
}

pub fn happenings(setting: Setting) -> Vec<Happening> {
    [lives(setting), deeds(setting), dungeons(), company(), talk(setting), staff_only()].concat()
}

fn lives(setting: Setting) -> Vec<Happening> {
    use Happening::*;
    let (Setting { zone, town, foe, maps: [from, to], .. }, who) = (setting, A);
    let mut all = vec![
        Arrived { who },
        Returned { who },
        Departed { who },
        Retired { who },
        Died { who, level: 9, foe: None, killer: None },
        Died { who, level: 9, foe: Some(foe), killer: None },
        Died { who, level: 9, foe: None, killer: Some(B) },
        GoalAchieved { who, aim: Aim::Level(9), goal: "Reach level 9".into() },
        Crossed { who: vec![A, B], from, to },
        Discovered { who: vec![A], zone },
        Travelled { who },
    ];
    all.extend([7, 20, 30].map(|level| LevelledUp { who, level }));
    all.extend(feats(setting).map(|feat| RealmFirst { who: vec![A, B], feat }));
    let deals = [Deal::Poor, Deal::Fair, Deal::Windfall];
    all.extend(deals.map(|deal| Traded { who, town, ware: Ware::Pelts, coins: 14, deal }));
    all
}

fn deeds(Setting { town, quest, foe, .. }: Setting) -> Vec<Happening> {
    use Happening::*;
    vec![
        QuestFinished { who: vec![A], quest },
        QuestFinished { who: vec![A, B, C], quest },
        FightWon { who: vec![A], foe, close: false },
        FightWon { who: vec![A, B], foe, close: false },
        FightWon { who: vec![A], foe, close: true },
        Rescued { rescuer: A, rescued: B, foe },
        Fell { who: A, foe, wakes_at: town },
        Abandoned { deserter: A, abandoned: B, foe },
    ]
}

fn dungeons() -> Vec<Happening> {
    use Happening::*;
    let dungeon = || "The Drowned Bell".to_owned();
    let run = |(who, boss): (&[CharacterId], &str)| {
        [
            DungeonEntered { who: who.to_vec(), dungeon: dungeon() },
            BossBeaten { who: who.to_vec(), dungeon: dungeon(), boss: boss.into() },
            DungeonLeft { who: who.to_vec(), dungeon: dungeon(), is_won: true },
            DungeonLeft { who: who.to_vec(), dungeon: dungeon(), is_won: false },
        ]
    };
    [(&[A, B, C][..], "The Tidewarden"), (&[A], "Sexton Marl")].map(run).concat()
}

fn company() -> Vec<Happening> {
    use Happening::*;
    let (who, party, goal) = (A, PartyId(1), GuildGoal::HelpInFights);
    let mut all = vec![
        PartyFormed { party, leader: A, companion: B },
        PartyJoined { party, who, companions: vec![B, C] },
        PartyLeft { party, who, companions: vec![B, C] },
        RivalryDeclared { who, rival: B },
        Reconciled { who, with: B },
        GuildFounded { guild: guild(), founder: A, goal },
        GuildJoined { guild: guild(), who, recruiter: B },
        GuildEntered { guild: guild(), who },
        GuildLeaderChanged { guild: guild(), leader: A },
        GuildMilestone { guild: guild(), goal, progress: 40, who: vec![A, B] },
        GuildGoalChanged { guild: guild(), goal, leader: A },
        GuildDissolved { guild: guild(), last_member: A },
    ];
    all.extend([0, 1].map(|quests| PartyDisbanded { party, who: vec![A, B], minutes: 95, quests }));
    let bonds = [Bond::Friend, Bond::CloseFriend, Bond::SwornFriend];
    all.extend(bonds.map(|bond| Friendship { who, with: B, bond }));
    let exits = [GuildExit::FellOut, GuildExit::Drifted, GuildExit::Ambition];
    all.extend(exits.map(|cause| GuildLeft { guild: guild(), who, cause }));
    all
}

fn talk(setting: Setting) -> Vec<Happening> {
    use QuarrelCause::*;
    let mut topics = vec![
        Topic::MutualFriend(ResidentId(5)),
        Topic::Rival(ResidentId(5)),
        Topic::GuildGoal { guild: guild(), goal: GuildGoal::SharedQuests, progress: 7 },
        Topic::Introductions,
        Topic::Place(setting.zone),
    ];
    topics.extend(recollections(setting, B).into_iter().map(Topic::Shared));
    topics.extend(recollections(setting, C).into_iter().map(Topic::Own));
    let chats = topics.into_iter().flat_map(|topic| {
        [Mood::Cold, Mood::Wary, Mood::Polite, Mood::Friendly, Mood::Warm].map(|mood| {
            Happening::Conversation {
                speaker: A,
                listener: B,
                topic: topic.clone(),
                mood,
                lines: Vec::new(),
                is_composed: false,
            }
        })
    });
    let quarrels = [Spoils, Route, Factions, Guilds, Abandonment, OldGrudge, Prices, Boasting]
        .map(|cause| Happening::Quarrel { instigator: A, other: B, cause });
    chats.chain(quarrels).collect()
}

pub fn staff_only() -> Vec<Happening> {
    let (resident, other, guild) = (ResidentId(17), ResidentId(3), GuildId(2));
    let actions = [
        Action::Lifecycle { resident, change: Lifecycle::Pause },
        Action::Invite { inviter: resident, invitee: other, party: None },
        Action::Leave { resident, party: PartyId(1) },
        Action::Recruit { leader: resident, candidate: other, guild },
        Action::FoundGuild { founder: resident },
        Action::LeaveGuild { resident, guild, cause: GuildExit::Drifted },
        Action::Act { resident, intent: Intent::Sleep },
        Action::Talk { speaker: resident, listener: other, talk: Talk::Amends },
    ];
    let outcomes = actions.into_iter().flat_map(|action| {
        let declined =
            Happening::Declined { action: action.clone(), by: B, reason: Decline::Reserved };
        [declined, Happening::Failed { action, reason: Failure::TooFar }]
    });
    outcomes.chain([Happening::TrustAdjusted { from: A, to: B }]).collect()
}
