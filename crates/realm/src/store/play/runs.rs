//! Runs, and who sat in them.

use api::{
    AccountId, RoomPolicy, RunState,
    views::{BossName, StormCard},
};
use combat::Seed;
use progress::Outfit;
use serde::{Deserialize, Serialize};
use sqlx::{Row, any::AnyRow};
use terms::{Class, Cloak, HumanId, Keyword, ResidentId, RunId, WallTime};

use super::{
    GroupId,
    sql::{Value, data, flag, reference, time},
};
use crate::store::{Reader, Result, Signal, Writer, blob, rows};

/// Counts every change that a room or a player's page may need to follow.
const PLAY: &str = "play";

terms::keywords! {
    pub enum RunKind {
        Players = "players", "Players";
        Residents = "residents", "Residents";
        Test = "test", "Test";
    }
}

#[derive(Clone)]
pub struct Run {
    pub id: RunId,
    pub kind: RunKind,
    pub group: Option<GroupId>,
    pub policy: RoomPolicy,
    pub state: RunState,
    pub is_public: bool,
    pub epoch: u32,
    pub attempts: u32,
    pub bosses_defeated: u8,
    pub started_at: WallTime,
    pub ended_at: Option<WallTime>,
    pub facts: RunFacts,
    /// All there have been, by seat and then by tenure.
    pub sitters: Vec<Sitter>,
}

/// The names are kept, so that a run reads the same under other content.
#[derive(Clone, Serialize, Deserialize)]
pub struct RunFacts {
    pub plan: delve::Plan,
    pub dungeon: String,
    pub bosses: Vec<BossName>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub climb: Option<Climb>,
    /// The hash of the content that it began with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pack: Option<String>,
}

/// What a level of the Storm knows of the climb that it is part of.
#[derive(Clone, Serialize, Deserialize)]
pub struct Climb {
    /// It draws every level, so it is never for a player.
    pub seed: Seed,
    /// Of the configuration, as the climb began.
    pub revision: u64,
    pub card: StormCard,
    /// By the time that this level's boss fell.
    pub wipes: u32,
    /// The latest who had a seat at an earlier level.
    #[serde(default)]
    pub seated: Vec<AccountId>,
}

#[derive(Clone)]
pub struct Sitter {
    pub seat: u8,
    pub tenure: u32,
    pub is_current: bool,
    pub is_human: bool,
    pub is_watchable: bool,
    pub account: Option<AccountId>,
    pub character: Option<HumanId>,
    pub resident: Option<ResidentId>,
    /// With a character, its name now, which is not stored here.
    pub name: String,
    pub class: Class,
    pub cloak: Cloak,
    pub aggression: u8,
    /// `None` for someone who has only their class.
    pub outfit: Option<Outfit>,
}

#[derive(Clone, Copy)]
pub enum RunFilter {
    One(RunId),
    Live,
    LiveOf(GroupId),
    LiveAndOpen,
    ChangedSince(u64),
    /// The public ones and this account's own, or without an account all.
    Seen {
        by: Option<AccountId>,
        are_live: bool,
    },
    EndedOf(AccountId),
    PublicOf(AccountId),
    /// On a leaderboard.
    ScoredOf(AccountId),
    /// On a public leaderboard, with a player whose account is gone.
    ScoredOfNobody,
    LiveTestsOf(AccountId),
}

impl RunFilter {
    fn condition(self) -> (String, Vec<Value>) {
        const SAT: &str = "id IN (SELECT run FROM run_sitters WHERE account = $1";
        match self {
            Self::One(id) => ("id = $1".into(), values![id]),
            Self::Live => ("state = 'live'".into(), Vec::new()),
            Self::LiveOf(group) => ("state = 'live' AND group_id = $1".into(), values![group]),
            Self::LiveAndOpen => ("state = 'live' AND policy = 'open'".into(), Vec::new()),
            Self::ChangedSince(revision) => ("revision > $1".into(), values![revision as i64]),
            Self::Seen { by: None, are_live: true } => Self::Live.condition(),
            Self::Seen { by: None, are_live: false } => {
                ("state <> 'live' AND kind <> 'test'".into(), Vec::new())
            }
            Self::Seen { by: Some(account), are_live: true } => (
                format!("state = 'live' AND (is_public = 1 OR {SAT} AND is_current = 1))"),
                values![account],
            ),
            Self::Seen { by: Some(account), are_live: false } => {
                (format!("state <> 'live' AND (is_public = 1 OR {SAT}))"), values![account])
            }
            Self::EndedOf(account) => {
                (format!("state <> 'live' AND kind <> 'test' AND {SAT})"), values![account])
            }
            Self::PublicOf(account) => (format!("is_public = 1 AND {SAT})"), values![account]),
            Self::ScoredOf(account) => {
                (format!("id IN (SELECT run FROM storm_scores) AND {SAT})"), values![account])
            }
            Self::ScoredOfNobody => {
                let sat = "SELECT run FROM run_sitters WHERE is_human = 1 AND account IS NULL";
                (format!("id IN (SELECT run FROM storm_scores) AND id IN ({sat})"), Vec::new())
            }
            Self::LiveTestsOf(account) => {
                (format!("state = 'live' AND kind = 'test' AND {SAT})"), values![account])
            }
        }
    }
}

fn run(row: &AnyRow) -> Result<Run> {
    Ok(Run {
        id: RunId(rows::number(row, "id")?),
        kind: rows::keyword(row, "kind")?,
        group: reference(row, "group_id", GroupId)?,
        policy: rows::keyword(row, "policy")?,
        state: rows::keyword(row, "state")?,
        is_public: flag(row, "is_public")?,
        epoch: rows::number(row, "epoch")?,
        attempts: rows::number(row, "attempts")?,
        bosses_defeated: rows::number(row, "bosses_defeated")?,
        started_at: time(row, "started_at")?,
        ended_at: row.try_get::<Option<i64>, _>("ended_at")?.map(WallTime),
        facts: blob::from_json(&data(row)?)?,
        sitters: Vec::new(),
    })
}

fn sitter(row: &AnyRow) -> Result<(RunId, Sitter)> {
    let character_name: Option<String> = row.try_get("character_name")?;
    let sitter = Sitter {
        seat: rows::number(row, "seat")?,
        tenure: rows::number(row, "tenure")?,
        is_current: flag(row, "is_current")?,
        is_human: flag(row, "is_human")?,
        is_watchable: flag(row, "is_watchable")?,
        account: reference(row, "account", AccountId)?,
        character: reference(row, "character_id", HumanId)?,
        resident: reference(row, "resident", ResidentId)?,
        name: character_name.map_or_else(|| row.try_get("name"), Ok)?,
        class: rows::keyword(row, "class")?,
        cloak: rows::keyword(row, "cloak")?,
        aggression: rows::number(row, "aggression")?,
        outfit: Some(row.try_get::<Vec<u8>, _>("outfit")?)
            .filter(|it| !it.is_empty())
            .map(|it| blob::from_json(&it))
            .transpose()?,
    };
    Ok((RunId(rows::number(row, "run")?), sitter))
}

impl Reader {
    pub async fn play_revision(&mut self) -> Result<u64> {
        self.count("SELECT value FROM counters WHERE name = $1", values![PLAY]).await
    }

    pub async fn runs_ever(&mut self) -> Result<u64> {
        self.count("SELECT value FROM counters WHERE name = 'runs'", Vec::new()).await
    }

    /// The latest first.
    pub async fn runs(&mut self, filter: RunFilter, limit: u32) -> Result<Vec<Run>> {
        let (condition, values) = filter.condition();
        let chosen = format!("FROM runs WHERE {condition} ORDER BY id DESC LIMIT {limit}");
        let mut runs = self.all(&format!("SELECT * {chosen}"), values.clone(), run).await?;
        if runs.is_empty() {
            return Ok(runs);
        }
        let sql = format!(
            "SELECT run_sitters.*, characters.name AS character_name FROM run_sitters \
             LEFT JOIN characters ON characters.id = character_id \
             WHERE run IN (SELECT id {chosen}) ORDER BY run, seat, tenure"
        );
        for (id, sitter) in self.all(&sql, values, sitter).await? {
            if let Ok(index) = runs.binary_search_by(|run| id.cmp(&run.id)) {
                runs[index].sitters.push(sitter);
            }
        }
        // Outside a transaction, one may have left the filter between the two statements.
        runs.retain(|run| !run.sitters.is_empty());
        Ok(runs)
    }

    pub async fn run(&mut self, id: RunId) -> Result<Option<Run>> {
        Ok(self.runs(RunFilter::One(id), 1).await?.pop())
    }

    pub async fn live_run_of(&mut self, group: Option<GroupId>) -> Result<Option<Run>> {
        let Some(group) = group else { return Ok(None) };
        Ok(self.runs(RunFilter::LiveOf(group), 1).await?.pop())
    }

    /// Of one kind, or of all.
    pub async fn count_live_runs(&mut self, kind: Option<RunKind>) -> Result<u64> {
        let sql = "SELECT COUNT(*) FROM runs WHERE state = 'live' AND kind LIKE $1";
        self.count(sql, values![kind.map_or("%", Keyword::key)]).await
    }

    /// One that has ended and that the world has heard the last of: older than `before`, or not
    /// among the `keep` latest of its kind. One on a leaderboard stays.
    pub async fn expired_run(
        &mut self,
        kind: RunKind,
        before: WallTime,
        keep: u32,
    ) -> Result<Option<RunId>> {
        let sql = "SELECT id FROM runs WHERE kind = $1 AND state <> 'live' AND (ended_at < $2 OR id NOT IN \
                   (SELECT id FROM runs WHERE kind = $1 AND state <> 'live' ORDER BY id DESC LIMIT $3)) \
                   AND id NOT IN (SELECT run FROM storm_scores) \
                   AND id NOT IN (SELECT run FROM run_outcomes WHERE waiting IS NOT NULL) LIMIT 1";
        self.first(sql, values![kind.key(), before, keep], |row| {
            Ok(RunId(rows::number(row, "id")?))
        })
        .await
    }
}

impl Writer {
    pub async fn note_play_changed(&mut self) -> Result<i64> {
        self.signal(Signal::Play);
        self.next_id(PLAY).await
    }

    pub async fn next_run_id(&mut self) -> Result<RunId> {
        Ok(RunId(self.next_id("runs").await? as u32))
    }

    /// With its sitters. Its room will follow.
    pub async fn save_run(&mut self, run: &Run) -> Result<()> {
        let revision = self.note_play_changed().await?;
        let sql = "INSERT INTO runs (id, kind, group_id, policy, state, is_public, revision, epoch, attempts, \
                   bosses_defeated, started_at, ended_at, data) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13) \
                   ON CONFLICT (id) DO UPDATE SET state = $5, is_public = $6, revision = $7, epoch = $8, attempts = $9, \
                   bosses_defeated = $10, ended_at = $12, data = $13";
        let values = values![
            run.id,
            run.kind.key(),
            run.group,
            run.policy.key(),
            run.state.key(),
            run.is_public,
            revision,
            run.epoch,
            run.attempts,
            run.bosses_defeated,
            run.started_at,
            run.ended_at,
            blob::to_json(&run.facts),
        ];
        self.execute(sql, values).await?;
        for sitter in &run.sitters {
            let sql = "INSERT INTO run_sitters (run, seat, tenure, is_current, is_human, is_watchable, account, \
                       character_id, resident, name, class, cloak, aggression, outfit) \
                       VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14) \
                       ON CONFLICT (run, seat, tenure) DO UPDATE SET is_current = $4, is_watchable = $6";
            let name = if sitter.character.is_some() { Sitter::NAMELESS } else { &sitter.name };
            let values = values![
                run.id,
                sitter.seat,
                sitter.tenure,
                sitter.is_current,
                sitter.is_human,
                sitter.is_watchable,
                sitter.account,
                sitter.character,
                sitter.resident,
                name,
                sitter.class.key(),
                sitter.cloak.key(),
                sitter.aggression,
                sitter.outfit.as_ref().map(blob::to_json).unwrap_or_default(),
            ];
            self.execute(sql, values).await?;
        }
        Ok(())
    }

    /// For those that are private already, and so need nothing else.
    pub async fn withhold_sittings(&mut self, account: AccountId) -> Result<()> {
        let sql =
            "UPDATE run_sitters SET is_watchable = 0 WHERE account = $1 AND is_watchable <> 0";
        self.execute(sql, values![account]).await.map(drop)
    }

    /// With all that refers to it.
    pub async fn delete_run(&mut self, id: RunId) -> Result<()> {
        self.clear_ledger(id).await?;
        self.execute("DELETE FROM runs WHERE id = $1", values![id]).await.map(drop)
    }
}

impl Sitter {
    /// A player, to a visitor or once their character is gone.
    pub const NAMELESS: &str = "A player";
}
