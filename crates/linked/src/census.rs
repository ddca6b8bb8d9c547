//! Compares what the game has saved with what is known, and reports the difference.
//!
//! A character's row may be a save interval old. Groups and guilds are written as they change.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use society::{Fact, GuildRoll, Newcomer, Report, Society, Status};
use terms::{CharacterId, GuildId, Name, ResidentId};
use world::Doing;

use crate::{
    Census, GameTime, Group, Guild, Identity, Key, LinkedWorld, SavedBot,
    bots::{Bot, NOWHERE, tell},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KnownGuild {
    pub(crate) game_id: u32,
    founded_at: GameTime,
    /// `None` once a human has been seen to lead it.
    pub(crate) public: Option<GuildId>,
    name: String,
    members: Vec<ResidentId>,
}

fn state(society: &mut Society, fact: Fact) {
    tell(society, [Report::Fact(fact)]);
}

impl LinkedWorld {
    /// While the script tells of those who are online, their rows are only older news.
    pub(crate) fn take_census(&mut self, census: Census, is_told: bool, society: &mut Society) {
        let is_news = self.link.has_census;
        let mut present = BTreeSet::new();
        let bots = BTreeSet::from_iter(census.bots.iter().map(|it| it.who.guid));
        let mixed =
            census.groups.iter().filter(|it| !it.members.iter().all(|guid| bots.contains(guid)));
        let escorted = BTreeSet::from_iter(mixed.flat_map(|it| &it.members));
        for saved in &census.bots {
            let taken = self.take_bot(saved, is_told, society);
            present.extend(
                taken.or_else(|| self.admit(saved, escorted.contains(&saved.who.guid), society)),
            );
        }
        for id in self.ids().filter(|id| !present.contains(id)) {
            self.lose_bot(id, society);
        }
        self.take_groups(&census.groups, &census.humans, society);
        present.iter().for_each(|&id| self.mirror_bot(id, society));
        self.take_guilds(census.guilds, society);
        if !is_news {
            // How things already stood is no story.
            society.drain_events();
            self.edit_link().has_census = true;
        }
    }

    /// `None` for someone new.
    fn take_bot(
        &mut self,
        saved: &SavedBot,
        is_told: bool,
        society: &mut Society,
    ) -> Option<ResidentId> {
        let is_same = |id: &ResidentId| {
            self.bot(*id).who.account == saved.who.account
                && society.resident(*id).is_some_and(|it| it.build == Some(saved.build))
        };
        let id = self.by_guid.get(&saved.who.guid).copied().filter(is_same)?;
        let before = self.bot(id).clone();
        if before.who.name != saved.who.name {
            state(society, Fact::Name(id, Name::foreign(&saved.who.name)));
        }
        if before.is_gone && !before.is_banished {
            state(society, Fact::Status(id, Status::Away));
        }
        let was_saved = before.saved != saved.standing;
        if was_saved || before.is_online != saved.is_online && !is_told {
            self.saved_at = self.wall;
        }
        let is_settled = self.is_settled(id);
        self.edit(id, |bot| {
            (bot.who, bot.saved, bot.is_gone) = (saved.who.clone(), saved.standing, false);
            if !is_told && is_settled {
                (bot.is_online, bot.doing, bot.escorted[1]) =
                    (saved.is_online, Doing::Roaming, false);
            }
            if was_saved && !(is_told && bot.is_online) {
                bot.standing = saved.standing;
            }
        });
        Some(id)
    }

    fn admit(
        &mut self,
        saved: &SavedBot,
        is_escorted: bool,
        society: &mut Society,
    ) -> Option<ResidentId> {
        let SavedBot { who, build, is_online, standing } = saved.clone();
        let newcomer = Newcomer {
            name: Name::foreign(&who.name),
            build,
            level: standing.level,
            zone: if is_escorted { NOWHERE } else { self.zone(standing.zone) },
            is_news: self.link.has_census && !is_escorted,
        };
        state(society, Fact::Newcomer(Box::new(newcomer)));
        let id = society.residents().get(self.bots.len())?.id;
        self.by_guid.insert(who.guid, id);
        // What the script said of it before now is older than the row may be.
        self.heard_at.insert(id, self.game_time);
        self.bots.push(Bot {
            id,
            who,
            saved: standing,
            standing,
            is_online,
            is_gone: false,
            is_banished: false,
            group: None,
            escorted: [is_escorted, false],
            veiled_until: None,
            doing: Doing::Roaming,
        });
        self.dirty.mark(Key::Bot(id));
        Some(id)
    }

    /// It is retired, but comes back if the game shows it again: the cause may be a wrong setting.
    fn lose_bot(&mut self, id: ResidentId, society: &mut Society) {
        if !self.bot(id).is_gone {
            self.edit(id, |bot| (bot.is_gone, bot.is_online, bot.group) = (true, false, None));
            state(society, Fact::Status(id, Status::Retired));
        }
    }

    fn take_groups(&mut self, groups: &[Group], humans: &[Identity], society: &mut Society) {
        let humans: BTreeMap<_, _> = humans.iter().map(|who| (who.guid, who)).collect();
        let mut grouped = BTreeMap::new();
        for group in groups {
            let bots: Vec<_> =
                group.members.iter().filter_map(|it| self.bot_by_guid(*it)).collect();
            let has_human = bots.len() < group.members.len();
            grouped.extend(bots.into_iter().map(|id| (id, (group.id, has_human))));
        }
        for id in self.ids() {
            let (group, is_escorted) = grouped.get(&id).copied().unzip();
            let has_left =
                group.is_none() || self.bot(id).group.is_some_and(|it| Some(it) != group);
            let is_settled = self.is_settled(id);
            let party = society.resident(id).and_then(|it| society.party(it.party?));
            let mut company =
                party.iter().flat_map(|it| it.characters()).filter_map(CharacterId::resident);
            if has_left && party.is_some() && company.all(|it| self.is_settled(it)) {
                drop(company);
                tell(society, [Report::Ungrouped(id)]);
            }
            self.edit(id, |bot| {
                bot.group = if is_settled || group.is_some() { group } else { bot.group };
                bot.escorted[0] = is_escorted == Some(true);
            });
        }
        for group in groups {
            self.take_group(group, &humans, society);
        }
    }

    fn take_group(
        &mut self,
        group: &Group,
        humans: &BTreeMap<u32, &Identity>,
        society: &mut Society,
    ) {
        let is_living =
            |id: &ResidentId| society.resident(*id).is_some_and(|it| !it.status.is_final());
        let bots: Vec<_> =
            group.members.iter().filter_map(|it| self.bot_by_guid(*it)).filter(is_living).collect();
        let Some(&first) = bots.first().filter(|_| bots.iter().all(|it| self.is_settled(*it)))
        else {
            return;
        };
        // The humans join first, so that no step in forming the party is a public story.
        let people = group.members.iter().filter_map(|guid| self.meet(humans.get(guid)?));
        let members: Vec<_> =
            people.map(CharacterId::Human).chain(bots.iter().map(|&id| id.into())).collect();
        let party = society.resident(first).and_then(|it| society.party(it.party?));
        let is_as_known = party.map_or(members.len() < 2, |party| {
            party.raid == group.is_raid && party.characters().eq(members.iter().copied())
        });
        if !is_as_known {
            tell(society, [Report::Grouped { members, raid: group.is_raid }]);
        }
    }

    fn take_guilds(&mut self, guilds: Vec<Guild>, society: &mut Society) {
        let founded: BTreeMap<_, _> = guilds.iter().map(|it| (it.id, it.founded_at)).collect();
        let is_over =
            |_: &u32, it: &mut KnownGuild| founded.get(&it.game_id) != Some(&it.founded_at);
        for (id, known) in self.guilds.extract_if(.., is_over) {
            self.dirty.mark(Key::Guild(id));
            known
                .public
                .into_iter()
                .for_each(|guild| state(society, Fact::NoGuild { guild, dissolved: true }));
        }
        guilds.into_iter().for_each(|guild| self.take_guild(guild, society));
    }

    fn take_guild(
        &mut self,
        Guild { id, name, founded_at, leader, members }: Guild,
        society: &mut Society,
    ) {
        // A bot that has gone missing is no human, and its guild shows again when it does.
        let has_human_leader = !self.by_guid.contains_key(&leader);
        let leader = self.bot_by_guid(leader);
        let others =
            members.iter().filter_map(|it| self.bot_by_guid(*it)).filter(|it| Some(*it) != leader);
        let members: Vec<_> = leader.into_iter().chain(others).collect();
        let before = match self.guilds.get(&id) {
            Some(known) => known.public,
            None => leader.map(|_| {
                self.edit_link().last_guild += 1;
                GuildId(self.link.last_guild)
            }),
        };
        match (before, leader) {
            (Some(guild), None) => state(society, Fact::NoGuild { guild, dissolved: false }),
            (Some(guild), Some(leader)) if self.is_settled(leader) => {
                let (name, members) = (name.clone(), members.clone());
                let roll = GuildRoll { id: guild, name, members, is_news: self.link.has_census };
                state(society, Fact::Guild(Box::new(roll)));
            }
            _ => {}
        }
        let public = before.filter(|_| !has_human_leader);
        let known = KnownGuild { game_id: id, founded_at, public, name, members };
        if self.guilds.get(&id) != Some(&known) {
            self.guilds.insert(id, known);
            self.dirty.mark(Key::Guild(id));
        }
    }

    /// The name of each guild that is kept from the public and has bots in it, and how many.
    pub fn private_guilds(&self) -> impl Iterator<Item = (&str, usize)> {
        let private =
            self.guilds.values().filter(|it| it.public.is_none() && !it.members.is_empty());
        private.map(|it| (it.name.as_str(), it.members.len()))
    }

    pub(crate) fn has_guild(&self, id: ResidentId) -> bool {
        self.guilds.values().any(|guild| guild.members.contains(&id))
    }
}
