//! Decides who founds or leaves a guild, and keeps guilds as the world confirmed them.

use terms::{
    CharacterId, GuildGoal, GuildId, Keyword, MILESTONE_EVERY, RealmTime, ResidentId, ZoneId,
};

use crate::{
    Action, Bond, Dice, Guild, GuildExit, GuildName, Happening, Part, Recollection, Resident,
    Society, society::slot,
};

const MAX_GUILDS: usize = 1_000;
const RESIDENTS_PER_GUILD: usize = 6;
/// Friends that it takes to be well liked.
const WELL_LIKED: usize = 3;
/// Members who trust their leader less than this may drift away.
const ATTACHED: i8 = 15;
/// How long a new member stays, whatever happens.
const LOYALTY: u64 = RealmTime::DAY;
/// How long someone who left stays out of guilds.
const MOURNING: u64 = 12 * RealmTime::HOUR;
/// How long a leader holds out with one member or none.
const LONELY: u64 = 2 * RealmTime::DAY;

impl Society {
    pub(super) fn edit_guild(&mut self, id: GuildId) -> Option<&mut Guild> {
        self.dirty.mark(Part::Guild(id));
        self.guilds.get_mut(&id)
    }

    fn could_found_guild(&self, resident: &Resident) -> bool {
        let all = self.relationships[slot(resident.id.0)].all().iter();
        let friends = all.filter(|one| one.bond >= Bond::Friend && one.other.resident().is_some());
        self.guilds.len() < (2 + self.residents.len() / RESIDENTS_PER_GUILD).min(MAX_GUILDS)
            && self.likes_adventure(resident)
            && friends.count() >= WELL_LIKED
    }

    pub(super) fn review_guild(&mut self, id: ResidentId) {
        let (resident, now) = (self.at(id), self.now());
        let next = &resident.inclinations;
        if !self.capabilities.guild_life
            || self.chooses_own_company(id)
            || next.next_guild > now
            || next.next_proposal > now
        {
            return;
        }
        let mut dice = self.dice(b"guilding", id.0);
        let drive = i32::from(self.personality(resident).traits.sociability);
        let Some(guild) = resident.guild.and_then(|guild| self.guild(guild)) else {
            if dice.chance(drive / 4) && self.could_found_guild(resident) {
                self.propose(Action::FoundGuild { founder: id });
            }
            return;
        };
        let trust = self.trust(id, guild.leader);
        let cause = if guild.leader == id.into() {
            if !guild.goal_is_fixed && guild.progress >= 3 * MILESTONE_EVERY && dice.chance(25) {
                let others: Vec<_> =
                    GuildGoal::ALL.iter().filter(|&&goal| goal != guild.goal).collect();
                let goal = dice.pick(&others).map_or(guild.goal, |goal| **goal);
                return self.change_guild_goal(guild.id, goal);
            }
            let lonely = guild.members.len() <= 2 && now.since(guild.changed_at) >= LONELY;
            lonely.then_some(GuildExit::Drifted)
        } else if trust < 0 {
            dice.chance(60).then_some(GuildExit::FellOut)
        } else if trust < ATTACHED {
            dice.chance(10).then_some(GuildExit::Drifted)
        } else {
            let ambitious = dice.chance(drive / 25) && self.could_found_guild(resident);
            ambitious.then_some(GuildExit::Ambition)
        };
        if let Some(cause) = cause {
            self.propose(Action::LeaveGuild { resident: id, guild: guild.id, cause });
        }
    }

    fn unused_guild_name(&self, dice: &mut Dice) -> Option<String> {
        let phrases = &self.setting.phrases;
        (0..20).find_map(|_| {
            let (opening, ending) =
                (dice.pick(&phrases.guild_openings)?, dice.pick(&phrases.guild_endings)?);
            let name = format!("{opening} {ending}");
            // While there are few guilds, no two share a word.
            let few = self.guilds.len()
                < phrases.guild_openings.len().min(phrases.guild_endings.len()) / 3;
            let echoes =
                |taken: &str| few && (taken.starts_with(opening) || taken.ends_with(ending));
            self.guilds().all(|guild| guild.name != name && !echoes(&guild.name)).then_some(name)
        })
    }

    /// Founds a guild at once, as when a realm is founded. `None` if the founder is not a living,
    /// guildless resident, or no name is free.
    pub fn found_guild(&mut self, founder: ResidentId) -> Option<GuildId> {
        self.living(founder.into()).filter(|resident| resident.guild.is_none())?;
        let name = self.unused_guild_name(&mut self.dice(b"new-name", founder.0))?;
        self.common.last_guild += 1;
        let id = GuildId(self.common.last_guild);
        self.raise_guild(id, name, founder, true);
        Some(id)
    }

    /// With its founder as its one member.
    pub(super) fn raise_guild(
        &mut self,
        id: GuildId,
        name: String,
        founder: ResidentId,
        is_news: bool,
    ) {
        let (Resident { faction, zone, .. }, now, leader) =
            (self.at(founder), self.now(), founder.into());
        let (zone, goal) = (*zone, GuildGoal::ALL[slot(id.0) % GuildGoal::ALL.len()]);
        let guild = Guild {
            id,
            name,
            faction: *faction,
            leader,
            members: vec![leader],
            founded_at: now,
            goal,
            progress: 0,
            goal_is_fixed: false,
            changed_at: now,
        };
        if is_news {
            self.remember(leader, Recollection::FoundedGuild(Box::new(guild.named())));
            self.tell(
                zone,
                Happening::GuildFounded { guild: guild.named(), founder: leader, goal },
            );
        }
        self.guilds.insert(id, guild);
        self.dirty.mark(Part::Guild(id));
        self.edit(founder).guild = Some(id);
    }

    /// `None` if there is no such guild.
    pub(super) fn add_to_guild(&mut self, id: ResidentId, guild: GuildId) -> Option<GuildName> {
        let now = self.now();
        let guild = self.edit_guild(guild)?;
        guild.members.push(id.into());
        guild.changed_at = now;
        let guild = guild.named();
        self.edit(id).guild = Some(guild.id);
        Some(guild)
    }

    pub(super) fn join_guild(&mut self, id: ResidentId, guild: GuildId, recruiter: ResidentId) {
        let (who, now) = (id.into(), self.now());
        let Some(guild) = self.add_to_guild(id, guild) else { return };
        self.edit(id).inclinations.next_guild = now + LOYALTY;
        self.common.tally.guild_recruits += 1;
        self.remember(who, Recollection::JoinedGuild(Box::new(guild.clone())));
        let recruiter = recruiter.into();
        self.tell(self.at(id).zone, Happening::GuildJoined { guild, who, recruiter });
    }

    pub(super) fn quit_guild(&mut self, id: ResidentId, cause: GuildExit) {
        let Some(guild) = self.at(id).guild.and_then(|guild| self.guild(guild)) else { return };
        let (who, remains, guild) = (id.into(), guild.members.len() > 1, guild.named());
        self.remember(who, Recollection::LeftGuild(Box::new(guild.clone())));
        if remains {
            self.tell(self.at(id).zone, Happening::GuildLeft { guild, who, cause });
        }
        self.remove_from_guild(id);
        if cause == GuildExit::Ambition {
            self.found_guild(id);
        }
    }

    pub(crate) fn remove_from_guild(&mut self, id: ResidentId) {
        let (who, zone, now) = (CharacterId::from(id), self.at(id).zone, self.now());
        let resident = self.edit(id);
        resident.inclinations.next_guild = now + MOURNING;
        let Some(guild) = resident.guild.take().and_then(|id| self.edit_guild(id)) else { return };
        guild.members.retain(|&member| member != who);
        guild.changed_at = now;
        let named = guild.named();
        match guild.members.first() {
            None => {
                self.guilds.remove(&named.id);
                self.tell(zone, Happening::GuildDissolved { guild: named, last_member: who });
            }
            Some(&leader) if guild.leader == who => {
                guild.leader = leader;
                self.tell(zone, Happening::GuildLeaderChanged { guild: named, leader });
            }
            Some(_) => {}
        }
    }

    pub(crate) fn change_guild_goal(&mut self, id: GuildId, goal: GuildGoal) {
        let Some(guild) = self.edit_guild(id).filter(|guild| guild.goal != goal) else { return };
        (guild.goal, guild.progress) = (goal, 0);
        let (guild, leader) = (guild.named(), guild.leader);
        let zone = self.living(leader).map_or(self.setting.zones[0].id, |leader| leader.zone);
        self.tell(zone, Happening::GuildGoalChanged { guild, goal, leader });
    }

    /// The guild that all of `who` belong to, if its goal is `goal`.
    pub(super) fn guild_working_on(&self, goal: GuildGoal, who: &[CharacterId]) -> Option<GuildId> {
        let guild = self.guild(who.iter().find_map(|&who| self.living(who))?.guild?)?;
        (guild.goal == goal && who.iter().all(|who| guild.members.contains(who)))
            .then_some(guild.id)
    }

    pub(super) fn advance_guild(&mut self, id: GuildId, who: &[CharacterId], zone: ZoneId) {
        let Some(guild) = self.edit_guild(id) else { return };
        guild.progress += 1;
        if guild.progress.is_multiple_of(MILESTONE_EVERY) {
            let Guild { goal, progress, .. } = *guild;
            let (guild, who) = (guild.named(), who.to_vec());
            self.tell(zone, Happening::GuildMilestone { guild, goal, progress, who });
        }
    }
}
