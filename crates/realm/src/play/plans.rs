//! What a group means to play next.

use api::{
    Refusal, RoomPolicy,
    commands::PlanRun,
    views::{BossName, DungeonChoice, RunPlan},
};
use combat::content::{ContentPack, DungeonId};
use storm::CHECKPOINT_EVERY;
use terms::{Difficulty, PARTY_SIZE};

use super::{
    commands::{Answer, Turn},
    groups,
};
use crate::{
    StoreError,
    commands::Done,
    store::{GroupId, Reader},
};

/// The lowest level first.
pub fn choices(content: &ContentPack) -> Vec<DungeonChoice> {
    let mut choices: Vec<_> = content.dungeons.iter().map(|(id, _)| choice(content, id)).collect();
    choices.sort_by_key(|choice| choice.level);
    choices
}

pub fn choice(content: &ContentPack, id: DungeonId) -> DungeonChoice {
    let dungeon = &content.dungeons[id];
    let boss = |(_, boss)| BossName {
        creature: content.creatures.id(boss).to_owned(),
        name: content.creatures[boss].name.clone(),
    };
    DungeonChoice {
        key: content.dungeons.id(id).to_owned(),
        name: dungeon.name.clone(),
        level: dungeon.level,
        bosses: dungeon.bosses(content).map(boss).collect(),
    }
}

pub fn usual(content: &ContentPack) -> RunPlan {
    RunPlan {
        dungeon: choices(content).first().map(|first| first.key.clone()).unwrap_or_default(),
        boss: None,
        difficulty: Difficulty::Normal,
        size: PARTY_SIZE as u8,
        fill: true,
        policy: RoomPolicy::default(),
        storm: None,
    }
}

/// With the companions who will come.
pub fn party_size(plan: &RunPlan, members: usize) -> u8 {
    let is_filled = plan.fill && plan.policy != RoomPolicy::HumansOnly;
    (members as u8).max(if is_filled { plan.size } else { 1 })
}

/// The usual one, for someone alone or if the content no longer has what was planned.
pub async fn of(
    reader: &mut Reader,
    group: Option<GroupId>,
    content: &ContentPack,
) -> Result<RunPlan, StoreError> {
    let stored = match group {
        Some(group) => reader.plan_of(group).await?,
        None => None,
    };
    Ok(stored.filter(|plan| check(plan, content).is_ok()).unwrap_or_else(|| usual(content)))
}

pub fn check(plan: &RunPlan, content: &ContentPack) -> Result<DungeonChoice, Refusal> {
    let id = content
        .dungeons
        .find(&plan.dungeon)
        .ok_or_else(|| Refusal::not_found("dungeon").at("dungeon"))?;
    let dungeon = choice(content, id);
    if plan.boss.is_some_and(|boss| usize::from(boss) > dungeon.bosses.len()) {
        Err(Refusal::invalid(
            "boss",
            format!("{} has {} bosses.", dungeon.name, dungeon.bosses.len()),
        ))
    } else if !(1..=PARTY_SIZE).contains(&plan.size.into()) {
        Err(Refusal::invalid("size", format!("A party has from 1 to {PARTY_SIZE} members.")))
    } else if plan.storm.is_some_and(|start| start % CHECKPOINT_EVERY != 1) {
        Err(Refusal::invalid(
            "storm",
            "A climb starts at level 1, or just past a checkpoint: at 6, 11 and so on.",
        ))
    } else if plan.policy == RoomPolicy::Beginner && plan.difficulty != Difficulty::Normal {
        Err(Refusal::invalid("difficulty", "A beginners' room is at normal difficulty."))
    } else {
        Ok(dungeon)
    }
}

impl Turn<'_> {
    pub(super) async fn plan_run(&mut self, change: PlanRun) -> Answer {
        let mut me = self.me().await?;
        let members = groups::led_by(self.writer, &me).await?.len();
        let before = of(self.writer, me.group, self.content).await?;
        if change.size.is_some_and(|size| (1..members).contains(&size.into())) {
            return Err(Refusal::invalid(
                "size",
                format!("The group already has {members} members."),
            ));
        }
        // Bosses are counted within a dungeon, so choosing another forgets the boss.
        let boss = before.boss.filter(|_| change.dungeon.is_none());
        let storm = change.storm.or(before.storm.filter(|_| change.dungeon.is_none()));
        let mut plan = RunPlan {
            storm,
            dungeon: change.dungeon.unwrap_or(before.dungeon),
            boss: change.boss.or(boss).filter(|&boss| boss > 0),
            difficulty: change.difficulty.unwrap_or(before.difficulty),
            size: change.size.unwrap_or(before.size),
            fill: change.fill.unwrap_or(before.fill),
            policy: change.policy.unwrap_or(before.policy),
        };
        let dungeon = check(&plan, self.content)?;
        plan.dungeon = dungeon.key;
        let group = self.group_of(&mut me).await?;
        self.writer.save_plan(group, &plan).await?;
        Ok(Done::new(format!(
            "Planned a run of {}.",
            storm.map_or(&*dungeon.name, |_| "the Storm")
        )))
    }
}
