//! Starting a run. It is worked out first, which may refuse and writes nothing, and then carried
//! out in the world's own transaction, which reserves the residents and creates the room together.

use std::sync::Arc;

use api::{
    Refusal, RoomPolicy, RunState,
    commands::Outcome,
    storm::MovedSpawn,
    views::{DungeonChoice, RunPlan},
};
use combat::{companion::Skill, content::ContentPack, fight::Staging};
use society::{Resident, Society};
use storm::{Storm, dungeon_strength, roles};
use terms::{CharacterId, Class, CombatRole, Keyword, LEVEL_CAP, PARTY_SIZE, RunId, WallTime};

use super::{
    climbs,
    commands::{Answer, Turn, limit_reached, player_of, wrong_state},
    groups, outfits, plans, runs,
};
use crate::{
    StoreError,
    access::Actor,
    commands::Done,
    feed::HumanNames,
    store::{Player, Reader, Run, RunFacts, RunKind, Sitter, Writer},
};

/// For each node.
pub const MOST_ROOMS: u32 = 256;
/// Residents who set out by themselves take every third run of the realm to the Storm.
const CLIMBS_EVERY: u64 = 3;
const SKILL_BESIDE_PLAYERS: u8 = 4;
const RESIDENTS_WIPES: u32 = 2;

pub struct Launch {
    run: Run,
    content: Arc<ContentPack>,
    /// The leader, if they have no group yet, and the plan to give it.
    founder: Option<(Player, RunPlan)>,
}

impl Launch {
    pub async fn of_group(
        reader: &mut Reader,
        society: &Society,
        storm: &Storm,
        actor: &Actor,
    ) -> Result<Self, Refusal> {
        let (me, content) = (player_of(reader, actor).await?, storm.content());
        let members = groups::led_by(reader, &me).await?;
        if reader.live_run_of(me.group).await?.is_some() {
            return Err(wrong_state("The group is already on a run. Reset it first."));
        }
        let party: Option<Vec<_>> = members.iter().map(Sitter::of_player).collect();
        let mut party =
            party.ok_or_else(|| wrong_state("Everyone in the group needs a character first."))?;
        require_a_room(reader).await?;
        let plan = plans::of(reader, me.group, content).await?;
        let level = outfits::party_level(reader, &party).await?.unwrap_or(1);
        fill(&mut party, plans::party_size(&plan, members.len()).into(), Some(society));
        let mut run = Run {
            group: me.group,
            ..draft(RunKind::Players, &plan, plans::check(&plan, content)?, party)?
        };
        match plan.storm {
            Some(start) => {
                if let Some(hindrance) =
                    climbs::offer(reader, storm, &members, &plan).await?.hindrance
                {
                    return Err(wrong_state(hindrance));
                }
                climbs::begin(reader, storm, &mut run, start, level).await??;
            }
            None => lay_out(&mut run, storm, &reader.storm().await?.config.spawns, Some(level)),
        }
        outfits::dress(reader, storm, &mut run).await?;
        Ok(Self {
            run,
            content: content.clone(),
            founder: me.group.is_none().then_some((me, plan)),
        })
    }

    /// `None` while they have `most` under way, or nobody is free to lead one.
    pub async fn of_residents(
        reader: &mut Reader,
        society: &Society,
        storm: &Storm,
        most: u32,
    ) -> Result<Option<Self>, StoreError> {
        if reader.count_live_runs(Some(RunKind::Residents)).await? >= most.into()
            || reader.count_live_runs(None).await? >= most_rooms(reader).await?
        {
            return Ok(None);
        }
        let Some(leader) = society.dungeon_leader() else { return Ok(None) };
        let mut party = vec![sitter_of(leader, society)];
        fill(&mut party, PARTY_SIZE, Some(society));
        let (content, turn) =
            (storm.content(), leader.id.0 as usize + society.now().minute() as usize);
        let dungeons = plans::choices(content);
        let dungeon = dungeons.iter().cycle().nth(turn % dungeons.len().max(1)).cloned();
        let run = dungeon
            .and_then(|it| draft(RunKind::Residents, &plans::usual(content), it, party).ok());
        let Some(mut run) = run else { return Ok(None) };
        lay_out(&mut run, storm, &reader.storm().await?.config.spawns, None);
        if reader.runs_ever().await? % CLIMBS_EVERY == CLIMBS_EVERY - 1 {
            // If the Storm is shut to them, the dungeon will do.
            _ = climbs::begin(reader, storm, &mut run, 1, leader.level.min(LEVEL_CAP)).await?;
        }
        Ok(Some(Self { run, content: content.clone(), founder: None }))
    }

    pub async fn carry_out(
        mut self,
        writer: &mut Writer,
        society: &mut Society,
        names: &mut HumanNames,
        now: WallTime,
    ) -> Result<Done, StoreError> {
        if let Some((mut leader, plan)) = self.founder {
            self.run.group = Some(groups::found(writer, &mut leader, &plan).await?);
        }
        let done = create(writer, &self.content, &mut self.run, now).await?;
        society.enter_dungeon(
            super::outcomes::named(self.run.party(), names),
            &self.run.facts.dungeon,
        );
        Ok(done)
    }
}

impl Turn<'_> {
    pub(super) async fn open_test_room(&mut self) -> Answer {
        let me = self.me().await?;
        require_a_room(self.writer).await?;
        let tester = |(seat, role)| {
            Sitter::tester(me.account, &format!("Tester {}", seat + 1), class_for(role, seat))
        };
        let (plan, party) = (
            RunPlan { boss: Some(1), ..plans::usual(self.content) },
            roles().enumerate().map(tester),
        );
        let mut run =
            draft(RunKind::Test, &plan, plans::check(&plan, self.content)?, party.collect())?;
        Ok(create(self.writer, self.content, &mut run, self.now).await?)
    }
}

async fn most_rooms(reader: &mut Reader) -> Result<u64, StoreError> {
    Ok(u64::from(MOST_ROOMS) * reader.count_nodes().await?)
}

pub(super) async fn require_a_room(reader: &mut Reader) -> Result<(), Refusal> {
    let most = most_rooms(reader).await?;
    if reader.count_live_runs(None).await? < most {
        return Ok(());
    }
    Err(limit_reached(format!(
        "The realm has its limit of {most} runs under way. Try again shortly."
    )))
}

/// It keeps that content to its end, whatever parts come and go.
pub(super) async fn create(
    writer: &mut Writer,
    content: &ContentPack,
    run: &mut Run,
    now: WallTime,
) -> Result<Done, StoreError> {
    (run.id, run.started_at) = (writer.next_run_id().await?, now);
    run.facts.pack = Some(content.hash().to_owned());
    writer.keep_pack(content).await?;
    runs::save(writer, run).await?;
    Ok(Done::new(format!("Launched a run of {}.", run.facts.dungeon))
        .with(Outcome::created(run.id.0)))
}

/// With its spawns where they have been moved to. Given a level, its enemies are made to match.
fn lay_out(run: &mut Run, storm: &Storm, spawns: &[MovedSpawn], level: Option<u8>) {
    let (plan, dungeons) = (&mut run.facts.plan, &storm.content().dungeons);
    let Some(id) = dungeons.find(&plan.dungeon) else { return };
    (plan.level, plan.staging) = (level, storm.staging_of(spawns, id));
    level
        .into_iter()
        .for_each(|level| plan.staging.strength = dungeon_strength(&dungeons[id], level));
}

/// Brings the party up to `size`, with the roles that it lacks most. Without a society, with hired hands.
pub(super) fn fill(party: &mut Vec<Sitter>, size: usize, society: Option<&Society>) {
    let mut wanted = Vec::from_iter(roles());
    for sitter in party.iter() {
        let taken = wanted.iter().position(|&role| role == sitter.class.role());
        taken.into_iter().for_each(|index| _ = wanted.remove(index));
    }
    for role in wanted.into_iter().take(size.saturating_sub(party.len())) {
        let company: Vec<CharacterId> = party.iter().filter_map(Sitter::identity).collect();
        let place = party.len();
        let resident =
            society.and_then(|it| Some(sitter_of(it.companion_for(role, &company)?, it)));
        party.push(
            resident.unwrap_or_else(|| Sitter::hired_hand(place as u8, class_for(role, place))),
        );
    }
}

fn sitter_of(resident: &Resident, society: &Society) -> Sitter {
    Sitter {
        resident: Some(resident.id),
        name: resident.name.to_string(),
        aggression: society.personality(resident).traits.aggression,
        ..Sitter::hired_hand(0, resident.class)
    }
}

/// Each turn gives the next class of the role.
fn class_for(role: CombatRole, turn: usize) -> Class {
    let fitting = Class::ALL.iter().copied().filter(|class| class.role() == role);
    fitting.cycle().nth(turn).unwrap_or(Class::Bulwark)
}

/// Tanks sit first and then healers, as every frame shows them. It has no id or time yet.
pub(super) fn draft(
    kind: RunKind,
    plan: &RunPlan,
    dungeon: DungeonChoice,
    mut sitters: Vec<Sitter>,
) -> Result<Run, Refusal> {
    sitters.sort_by_key(|sitter| sitter.class.role());
    (0..).zip(&mut sitters).for_each(|(seat, sitter)| sitter.seat = seat);
    let seed = climbs::fresh_seed()?;
    let is_for_beginners = plan.policy == RoomPolicy::Beginner;
    let skill = match kind {
        RunKind::Residents => Skill::ORDINARY,
        _ if is_for_beginners => Skill::BEST,
        _ => Skill::try_from(SKILL_BESIDE_PLAYERS).unwrap_or(Skill::BEST),
    };
    let bosses = (1..)
        .zip(dungeon.bosses)
        .filter(|&(number, _)| plan.boss.is_none_or(|only| only == number));
    let facts = RunFacts {
        plan: delve::Plan {
            dungeon: dungeon.key,
            difficulty: plan.difficulty,
            boss: plan.boss,
            seed,
            skill,
            allows_votes: !is_for_beginners,
            allows_ai: plan.policy != RoomPolicy::HumansOnly,
            wipes_allowed: (kind == RunKind::Residents).then_some(RESIDENTS_WIPES),
            level: None,
            staging: Staging::default(),
        },
        dungeon: dungeon.name,
        bosses: bosses.map(|(_, boss)| boss).collect(),
        climb: None,
        pack: None,
    };
    Ok(Run {
        id: RunId(0),
        kind,
        group: None,
        policy: plan.policy,
        state: RunState::Live,
        is_public: false,
        epoch: 0,
        attempts: 1,
        bosses_defeated: 0,
        started_at: WallTime::default(),
        ended_at: None,
        facts,
        sitters,
    })
}
