//! Keeps residents and guilds as they are in a world that has its own, and tells what changed.
//!
//! Such a world does not ask: a level may fall, and someone who was gone may be back.

use terms::{CharacterId, GameBuild, GuildId, MapId, Name, RecipeId, ResidentId, ZoneId};

use crate::{
    Aim, GuildExit, Happening, MAX_RESIDENTS, Part, Recollection, Resident, Society, Status, Step,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    /// They get the next id, unless the realm is full.
    Newcomer(Box<Newcomer>),
    Name(ResidentId, Name),
    /// Away, active or retired. The dead stay dead.
    Status(ResidentId, Status),
    Level(ResidentId, u8),
    Zone(ResidentId, ZoneId),
    Guild(Box<GuildRoll>),
    /// It is dropped without a word if it is not `dissolved`.
    NoGuild {
        guild: GuildId,
        dissolved: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Newcomer {
    pub name: Name,
    pub build: GameBuild,
    pub level: u8,
    pub zone: ZoneId,
    /// They were not there when the world was first seen.
    pub is_news: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GuildRoll {
    pub id: GuildId,
    pub name: String,
    /// The leader first.
    pub members: Vec<ResidentId>,
    pub is_news: bool,
}

impl Society {
    pub(crate) fn mirror(&mut self, fact: Fact) {
        match fact {
            Fact::Newcomer(newcomer) => self.admit(*newcomer),
            Fact::Name(id, name) if self.resident(id).is_some() => self.edit(id).name = name,
            Fact::Status(id, status) => self.mirror_status(id, status),
            Fact::Level(id, level) => match self.living(id.into()).map(|it| it.level) {
                Some(before) if level < before => {
                    self.edit(id).level = level;
                    if matches!(self.at(id).goal.aim, Aim::Level(_)) {
                        self.renew_goal(id);
                    }
                }
                Some(_) => self.reached_level(id, level),
                None => {}
            },
            Fact::Zone(id, zone) => self.mirror_zone(id, zone),
            Fact::Guild(roll) => self.mirror_guild(*roll),
            Fact::NoGuild { guild, dissolved } => self.drop_guild(guild, dissolved),
            Fact::Name(..) => {}
        }
    }

    fn admit(&mut self, Newcomer { name, build, level, zone, is_news }: Newcomer) {
        let count = self.residents.len();
        let recipe = self.dice(b"newcomer", count as u64).below(self.recipes.len() as u32);
        let recipe =
            self.latest_recipe(RecipeId(1 + recipe)).ok().filter(|_| count < MAX_RESIDENTS);
        let Some(recipe) = recipe else { return };
        let mut resident = Resident {
            build: Some(build),
            visited: vec![zone],
            ..self.next_resident(name, build.copy(), build.faction(), (level, zone), recipe)
        };
        resident.goal = self.generated_goal(&resident);
        let who = resident.id.into();
        self.enrol(resident);
        if is_news {
            self.remember(who, Recollection::Arrived { zone });
            self.tell(zone, Happening::Arrived { who });
        }
    }

    /// Bots come and go by the thousand, so that is no story.
    fn mirror_status(&mut self, id: ResidentId, status: Status) {
        if self.resident(id).is_none_or(|it| it.status == status || it.status == Status::Dead) {
            return;
        }
        self.edit(id).status = status;
        if status == Status::Retired {
            self.tell(self.at(id).zone, Happening::Retired { who: id.into() });
            self.bid_farewell(id);
        }
    }

    fn mirror_zone(&mut self, id: ResidentId, zone: ZoneId) {
        let Some(before) = self.living(id.into()).map(|it| it.zone).filter(|it| *it != zone) else {
            return;
        };
        let (who, resident) = (CharacterId::from(id), self.edit(id));
        resident.zone = zone;
        // To be lost from sight is no journey.
        if zone == ZoneId(0) {
            return;
        }
        if let Err(index) = resident.visited.binary_search(&zone) {
            resident.visited.insert(index, zone);
            self.remember(who, Recollection::Discovered { zone });
        }
        let charted = |zone| self.setting.zone(zone).map(|it| it.map).filter(|it| *it != MapId(0));
        match charted(before).zip(charted(zone)).filter(|(from, to)| from != to) {
            Some((from, to)) => {
                self.tell(zone, Happening::Crossed { who: vec![who], from, to });
                self.reached_map(id, to, self.now(), zone);
            }
            None => self.tell(zone, Happening::Travelled { who }),
        }
        self.advance_goal(id, Step::Zone);
    }

    fn mirror_guild(&mut self, GuildRoll { id, name, mut members, is_news }: GuildRoll) {
        members.retain(|member| self.living((*member).into()).is_some());
        let Some(&leader) = members.first() else { return self.drop_guild(id, is_news) };
        if self.guild(id).is_none() {
            self.quit_guild(leader, GuildExit::Drifted);
            self.raise_guild(id, name.clone(), leader, is_news);
        }
        for &member in &members {
            if self.at(member).guild != Some(id) {
                self.quit_guild(member, GuildExit::Drifted);
                self.enter_guild(member, id, is_news);
            }
        }
        let Some(guild) = self.guild(id) else { return };
        let residents = guild.members.iter().filter_map(|who| who.resident());
        let gone: Vec<_> = residents.filter(|member| !members.contains(member)).collect();
        let has_new_leader = guild.leader != leader.into();
        if (has_new_leader || guild.name != name)
            && let Some(guild) = self.edit_guild(id)
        {
            (guild.leader, guild.name) = (leader.into(), name);
            let (guild, leader, zone) = (guild.named(), leader.into(), self.at(leader).zone);
            if has_new_leader {
                self.tell(zone, Happening::GuildLeaderChanged { guild, leader });
            }
        }
        gone.into_iter().for_each(|member| self.quit_guild(member, GuildExit::Drifted));
    }

    fn enter_guild(&mut self, member: ResidentId, id: GuildId, is_news: bool) {
        let Some(guild) = self.add_to_guild(member, id) else { return };
        if is_news {
            let who = member.into();
            self.remember(who, Recollection::JoinedGuild(Box::new(guild.clone())));
            self.tell(self.at(member).zone, Happening::GuildEntered { guild, who });
        }
    }

    fn drop_guild(&mut self, id: GuildId, dissolved: bool) {
        let Some(guild) = self.guilds.remove(&id) else { return };
        self.dirty.mark(Part::Guild(id));
        for member in guild.members.iter().filter_map(|who| who.resident()) {
            self.edit(member).guild = None;
        }
        if let Some(leader) = self.living(guild.leader).filter(|_| dissolved) {
            let happening =
                Happening::GuildDissolved { guild: guild.named(), last_member: guild.leader };
            self.tell(leader.zone, happening);
        }
    }
}
