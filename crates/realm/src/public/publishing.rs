//! Decides what is public. Each row is built field by field from a full destructuring, so a new
//! field of the society's does not compile until it is published or withheld here.

use std::collections::BTreeSet;

use api::views::{Personality, Presence};
use serde::Serialize;
use sim::{Changes, RecordKind, Simulation};
use society::{
    Bond, Brief, Death, Direction, Guild, Party, Recipe, RecipeDraft, Relationship, Resident,
    Status, TrustCause,
};
use terms::{CharacterId, DirectionId, DirectionState, GuildId, PartyId, RecipeId, ResidentId};

use super::{
    Projection,
    rows::{
        self, GuildRow, MemorialRow, PartyRow, RecipeRow, RelationshipRow, ResidentRow, TaleRow,
    },
};
use crate::store::{RecordChange, blob};

const WARM_TIES: usize = 3;
const COLD_TIES: usize = 2;
/// Weaker trust than this, either way, would only clutter the graph.
const LEAST_TIE: u8 = 3;
const FIRST_MEMBERS: usize = 8;

/// The public rows that `changes` alter. One that is already as `published` has it is left out.
pub fn rows_changed_by(
    changes: &Changes,
    simulation: &Simulation,
    published: &Projection,
) -> Vec<RecordChange> {
    let society = simulation.society();
    let touched = |kinds: &[RecordKind]| -> BTreeSet<u32> {
        let keys = changes
            .records
            .iter()
            .map(|record| record.key())
            .chain(changes.removed.iter().copied());
        keys.filter(|key| kinds.contains(&key.kind)).map(|key| key.id as u32).collect()
    };
    let mut rows = Vec::new();
    let mut residents = touched(&[RecordKind::Resident, RecordKind::Relationships]);
    residents.extend(changes.moved().map(|id| id.0));
    for id in residents {
        let row =
            society.resident(ResidentId(id)).map(|resident| resident_row(resident, simulation));
        rows.extend(change(rows::RESIDENT, id, row, published.resident(ResidentId(id)).ok()));
    }
    for id in touched(&[RecordKind::Party]) {
        let row = society.party(PartyId(id)).and_then(party_row);
        rows.extend(change(rows::PARTY, id, row, published.parties.get(&PartyId(id))));
    }
    for id in touched(&[RecordKind::Guild]) {
        let row = society.guild(GuildId(id)).map(guild_row);
        rows.extend(change(rows::GUILD, id, row, published.guilds.get(&GuildId(id))));
    }
    for id in touched(&[RecordKind::Recipe]) {
        let row = society.recipe(RecipeId(id)).map(recipe_row);
        rows.extend(change(rows::RECIPE, id, row, published.recipes.get(&RecipeId(id))));
    }
    for id in touched(&[RecordKind::Direction]) {
        let row = society.direction(DirectionId(id)).and_then(tale_row);
        rows.extend(change(rows::TALE, id, row, published.tales.get(&DirectionId(id))));
    }
    for id in touched(&[RecordKind::Relationships]) {
        let list: Vec<_> =
            relationships(simulation, ResidentId(id)).iter().filter_map(relationship_row).collect();
        rows.push(RecordChange {
            kind: rows::RELATIONSHIPS,
            id: id.into(),
            data: Some(blob::to_postcard(&list)),
        });
    }
    rows
}

pub fn change<Row: PartialEq + Serialize>(
    kind: &'static str,
    id: u32,
    row: Option<Row>,
    published: Option<&Row>,
) -> Option<RecordChange> {
    (row.as_ref() != published).then(|| RecordChange {
        kind,
        id: id.into(),
        data: row.as_ref().map(blob::to_json),
    })
}

fn relationships(simulation: &Simulation, id: ResidentId) -> &[Relationship] {
    simulation.society().relationships(id).map_or(&[], |relationships| relationships.all())
}

fn resident_row(resident: &Resident, simulation: &Simulation) -> ResidentRow {
    let Resident {
        id,
        name,
        ancestry,
        class,
        faction,
        level,
        zone,
        tier,
        goal,
        recipe,
        waking_hours,
        preferred_zones,
        status,
        party,
        guild,
        home,
        delve,
        dwelling,
        death,
        build,
        posting: _,
        mind: _,
        created_at: _,
        pending: _,
        decision: _,
        visited: _,
        inclinations: _,
    } = resident;
    let (society, atlas) = (simulation.society(), &simulation.content().atlas);
    let whereabouts = simulation.whereabouts(*id);
    let presence = match status {
        Status::Active if whereabouts.as_ref().is_some_and(|body| !body.is_awake()) => {
            Presence::Asleep
        }
        Status::Active => Presence::Awake,
        Status::Paused => Presence::Paused,
        Status::Away => Presence::Away,
        Status::Retired => Presence::Retired,
        Status::Dead => Presence::Dead,
    };
    let whereabouts = whereabouts.filter(|_| presence.is_in_world());
    let doing = match (&whereabouts, presence) {
        (Some(body), _) if dwelling.is_some() => chronicle::doing_at_home(body, *home, atlas),
        (Some(body), _) => chronicle::doing(body, atlas),
        (None, Presence::Retired) => "Retired from the road".to_owned(),
        (None, Presence::Dead) => "Gone for good".to_owned(),
        (None, _) if build.is_some() => "Logged out".to_owned(),
        (None, _) if delve.is_some() => "On a dungeon run".to_owned(),
        (None, _) => "Away from the realm".to_owned(),
    };
    let among_residents = || {
        relationships(simulation, *id)
            .iter()
            .filter(|relationship| relationship.other.resident().is_some())
    };
    ResidentRow {
        id: *id,
        name: name.to_string(),
        key: name.key(),
        ancestry: *ancestry,
        class: *class,
        faction: *faction,
        level: *level,
        tier: *tier,
        presence,
        zone: whereabouts.as_ref().map_or(*zone, |body| body.zone),
        home_zone: *home,
        goal: goal.text.clone(),
        recipe: recipe.id,
        recipe_version: recipe.version,
        waking_hours: *waking_hours,
        preferred_zones: preferred_zones.clone(),
        guild: *guild,
        party: party.filter(|party| society.party(*party).is_some_and(|party| !party.has_human())),
        doing,
        fighting: whereabouts.as_ref().is_some_and(|body| body.in_combat()),
        motion: whereabouts.map(|body| body.motion).filter(|it| atlas.map(it.map).is_some()),
        build: *build,
        friends: among_residents().filter(|relationship| relationship.bond >= Bond::Friend).count()
            as u8,
        ties: strongest_ties(among_residents()),
        memorial: death.as_ref().and_then(|death| memorial_row(death, simulation)).map(Box::new),
    }
}

/// A society knows no human's name, so it cannot give a killer's away.
fn memorial_row(death: &Death, simulation: &Simulation) -> Option<MemorialRow> {
    let Death { at, zone, level, foe, killer, has_memorial, mourners, successor, is_verified: _ } =
        death.clone();
    let cause =
        chronicle::cause_of_death(foe, killer, &simulation.content().atlas, simulation.society());
    has_memorial.then_some(MemorialRow { at, zone, level, cause, mourners, successor })
}

fn tale_row(direction: &Direction) -> Option<TaleRow> {
    let Direction { id, state, brief, cast, at: _, goal: _ } = direction;
    let Brief { experience, zone, text, is_published, player: _ } = brief.clone();
    let mut cast: Vec<_> = cast.iter().map(|member| member.resident).collect();
    // They were cast in order of their trust in the player.
    cast.sort_unstable();
    (is_published && *state == DirectionState::Running).then_some(TaleRow {
        id: *id,
        experience,
        zone,
        brief: text,
        cast,
    })
}

fn strongest_ties<'a>(
    relationships: impl Iterator<Item = &'a Relationship>,
) -> Vec<(ResidentId, i8)> {
    let strong =
        relationships.filter(|relationship| relationship.trust.unsigned_abs() >= LEAST_TIE);
    let mut ties: Vec<_> = strong
        .filter_map(|relationship| Some((relationship.other.resident()?, relationship.trust)))
        .collect();
    ties.sort_unstable_by_key(|&(other, trust)| (trust, other));
    let cold = ties.iter().take(COLD_TIES).filter(|(_, trust)| *trust < 0);
    ties.iter().rev().take(WARM_TIES).filter(|(_, trust)| *trust > 0).chain(cold).copied().collect()
}

fn relationship_row(relationship: &Relationship) -> Option<RelationshipRow> {
    let Relationship { other, trust, cause, bond: _, changed_at: _, delta: _ } = *relationship;
    Some(RelationshipRow {
        other: other.resident()?,
        trust,
        cause: Some(cause).filter(|cause| *cause != TrustCause::Operator),
    })
}

/// A party with a human in it is not public.
fn party_row(party: &Party) -> Option<PartyRow> {
    let Party { id, members, formed_at, raid: _, quests: _, exploits: _ } = party;
    let members = members.iter().map(|member| member.who.resident()).collect::<Option<_>>()?;
    Some(PartyRow { id: *id, members, since: *formed_at })
}

fn guild_row(guild: &Guild) -> GuildRow {
    let Guild {
        id,
        name,
        faction,
        leader,
        members,
        goal,
        progress,
        founded_at: _,
        goal_is_fixed: _,
        changed_at: _,
    } = guild;
    let residents = || members.iter().copied().filter_map(CharacterId::resident);
    GuildRow {
        id: *id,
        name: name.clone(),
        faction: *faction,
        leader: leader.resident(),
        member_count: residents().count() as u32,
        first_members: residents().take(FIRST_MEMBERS).collect(),
        goal: *goal,
        progress: *progress,
    }
}

fn recipe_row(Recipe { id, version, latest, earlier }: &Recipe) -> RecipeRow {
    let personality = |version: u32, draft: &RecipeDraft| {
        let RecipeDraft { name, description, tags, traits, activities } = draft.clone();
        Personality { version, name, description, tags, traits, activities }
    };
    let earlier = earlier.iter().map(|(version, draft)| personality(*version, draft)).collect();
    RecipeRow { id: *id, latest: personality(*version, latest), earlier }
}

#[cfg(test)]
mod tests {
    use sim::{Content, Founding};
    use society::{DeathRules, Report};
    use terms::HumanId;

    use super::*;

    #[test]
    fn a_memorial_names_a_resident_who_killed_and_never_a_player() {
        let mut simulation =
            Simulation::found(Content::built_in().unwrap(), Founding { seed: 1, residents: 3 })
                .unwrap();
        let society = simulation.society_mut();
        society
            .set_death_rules(DeathRules { permanent_death: true, ..DeathRules::default() })
            .unwrap();
        let killers = [CharacterId::Human(HumanId(7)), ResidentId(3).into()];
        let death = |(who, killer)| Report::Death {
            who: ResidentId(who),
            foe: None,
            killer: Some(killer),
            verified: true,
        };
        society.advance(society.now(), (1..).zip(killers).map(death));

        let residents = simulation.society().residents();
        let causes = [0, 1]
            .map(|index| resident_row(&residents[index], &simulation).memorial.unwrap().cause);

        assert_eq!(
            causes,
            ["Slain by a player".to_owned(), format!("Slain by {}", residents[2].name)]
        );
    }
}
