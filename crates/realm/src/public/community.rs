//! Factions, parties, guilds and the trust graph, from rows to views.

use std::{cmp::Reverse, collections::BTreeSet};

use api::views::{
    CommunitySummary, FactionCount, Presence, PublicGuild, PublicParty, Tie, TrustGraph, TrustNode,
};
use terms::{GuildId, WorldKind};
use world::atlas::Atlas;

use super::{
    Projection,
    order::sorted_part,
    residents::zone_name,
    rows::{GuildRow, PartyRow, ResidentRow},
};

const GUILD_CARDS: usize = 24;
const GRAPH_NODES: usize = 60;

impl Projection {
    pub(super) fn faction_counts(&self, world: WorldKind) -> Vec<FactionCount> {
        let mut counts: Vec<_> = world
            .factions()
            .iter()
            .map(|&faction| FactionCount { faction, residents: 0, awake: 0 })
            .collect();
        for row in self.residents.values().filter(|row| !row.presence.is_final()) {
            for count in counts.iter_mut().filter(|count| count.faction == row.faction) {
                count.residents += 1;
                count.awake += u32::from(row.presence == Presence::Awake);
            }
        }
        counts
    }

    pub(super) fn party(&self, atlas: &Atlas, party: &PartyRow) -> Option<PublicParty> {
        let leader = self.residents.get(party.members.first()?)?;
        Some(PublicParty {
            id: party.id,
            members: party.members.iter().filter_map(|id| self.mention(*id)).collect(),
            since: party.since,
            zone: zone_name(atlas, leader.zone),
            doing: leader.doing.clone(),
        })
    }

    pub(super) fn community_summary(&self, atlas: &Atlas, parties: usize) -> CommunitySummary {
        CommunitySummary {
            party_count: self.parties.len() as u32,
            guild_count: self.guilds.len() as u32,
            parties: self
                .parties
                .values()
                .rev()
                .filter_map(|party| self.party(atlas, party))
                .take(parties)
                .collect(),
        }
    }

    /// With `chosen` among them, however small it is.
    pub(super) fn largest_guilds(&self, most: usize, chosen: Option<GuildId>) -> Vec<&GuildRow> {
        let mut guilds: Vec<_> = self.guilds.values().collect();
        guilds.sort_by_key(|guild| Reverse(guild.member_count));
        let is_shown =
            |(rank, guild): &(usize, &GuildRow)| *rank < most || Some(guild.id) == chosen;
        guilds.into_iter().enumerate().filter(is_shown).map(|(_, guild)| guild).collect()
    }

    pub(super) fn guild_cards(&self, chosen: Option<GuildId>) -> Vec<PublicGuild> {
        let card = |guild: &GuildRow| PublicGuild {
            id: guild.id,
            name: guild.name.clone(),
            faction: guild.faction,
            leader: guild.leader.and_then(|leader| self.mention(leader)),
            member_count: guild.member_count,
            members: guild.first_members.iter().filter_map(|id| self.mention(*id)).collect(),
            goal: guild.goal,
            progress: guild.progress,
        };
        self.largest_guilds(GUILD_CARDS, chosen).into_iter().map(card).collect()
    }

    /// In a large realm, the best-liked residents and those they feel most about.
    pub(super) fn trust_graph(&self, guild: Option<GuildId>) -> TrustGraph {
        let belongs = |row: &&ResidentRow| {
            !row.presence.is_final() && guild.is_none_or(|guild| row.guild == Some(guild))
        };
        let mut candidates: Vec<_> =
            self.residents.values().map(Box::as_ref).filter(belongs).collect();
        let rank = |row: &ResidentRow| (Reverse(row.friends), row.id);
        let mut chosen = BTreeSet::new();
        for row in sorted_part(&mut candidates, 0, GRAPH_NODES, rank) {
            let circle =
                row.ties.iter().filter_map(|(id, _)| self.resident(*id).ok()).filter(belongs);
            for member in [*row].into_iter().chain(circle) {
                if chosen.len() < GRAPH_NODES {
                    chosen.insert(member.id);
                }
            }
        }

        let mut rows: Vec<_> = chosen.iter().filter_map(|id| self.resident(*id).ok()).collect();
        rows.sort_by_key(|row| (row.faction, row.guild, row.id));
        let ties =
            rows.iter().flat_map(|row| row.ties.iter().map(|&(to, trust)| (row.id, to, trust)));
        let ties = ties.filter(|(_, to, _)| chosen.contains(to));
        TrustGraph {
            // Resident ids stay far below 2^24, so a tie's id is exact in JavaScript too.
            ties: ties
                .map(|(from, to, trust)| Tie {
                    id: u64::from(from.0) << 24 | u64::from(to.0),
                    from,
                    to,
                    trust,
                })
                .collect(),
            nodes: rows
                .iter()
                .map(|row| TrustNode {
                    id: row.id,
                    resident: row.mention(),
                    guild: self.guild_name(row.guild),
                })
                .collect(),
        }
    }
}
