//! The servers that share a store, and which of them hosts each run's room.

use std::collections::BTreeMap;

use sqlx::{Row, any::AnyRow};
use terms::{RunId, WallTime};

use super::{
    Lease, Reader, Result, Signal, Writer, rows,
    sql::{data, time},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId(pub u32);

#[derive(Clone)]
pub struct NodeRow {
    pub id: NodeId,
    pub name: String,
    /// Where other nodes reach its rooms.
    pub address: Option<String>,
    pub expires_at: WallTime,
    pub data: Vec<u8>,
    /// Counted when it is read.
    pub rooms: u32,
}

fn node(row: &AnyRow) -> Result<NodeRow> {
    Ok(NodeRow {
        id: NodeId(rows::number(row, "id")?),
        name: row.try_get("name")?,
        address: row.try_get("address")?,
        expires_at: time(row, "expires_at")?,
        data: data(row)?,
        rooms: rows::number(row, "rooms")?,
    })
}

impl Reader {
    /// The oldest first, with those that have fallen silent.
    pub async fn nodes(&mut self) -> Result<Vec<NodeRow>> {
        let sql = "SELECT nodes.*, (SELECT COUNT(*) FROM runs JOIN run_hosts ON run = runs.id \
                   WHERE state = 'live' AND node = nodes.id) AS rooms FROM nodes ORDER BY id";
        self.all(sql, Vec::new(), node).await
    }

    /// Those that were alive when the latest was last heard from, and at least one.
    pub async fn count_nodes(&mut self) -> Result<u64> {
        let sql = "SELECT COUNT(*) FROM nodes WHERE expires_at + $1 > (SELECT MAX(expires_at) FROM nodes)";
        Ok(self.count(sql, values![Lease::TERM.as_millis() as i64]).await?.max(1))
    }

    /// With its address.
    pub async fn host_of(&mut self, run: RunId) -> Result<Option<(NodeId, Option<String>)>> {
        let sql = "SELECT id, address FROM run_hosts JOIN nodes ON id = node WHERE run = $1";
        self.first(sql, values![run], |row| {
            Ok((NodeId(rows::number(row, "id")?), row.try_get("address")?))
        })
        .await
    }

    pub async fn public_door(&mut self, run: RunId) -> Result<Option<String>> {
        let sql = "SELECT address FROM public_doors WHERE run = $1";
        self.first(sql, values![run], |row| Ok(row.try_get("address")?)).await
    }

    /// Those under way that have no host, or one other than `asker` whose lease ended before then.
    pub async fn unhosted_runs(&mut self, asker: NodeId, before: WallTime) -> Result<Vec<RunId>> {
        let sql = "SELECT runs.id FROM runs LEFT JOIN run_hosts ON run = runs.id LEFT JOIN nodes ON nodes.id = node \
                   WHERE state = 'live' AND (node IS NULL OR node <> $1 AND expires_at < $2) ORDER BY runs.id";
        self.all(sql, values![asker.0, before], |row| Ok(RunId(rows::number(row, "id")?))).await
    }
}

impl Writer {
    pub async fn next_node_id(&mut self) -> Result<NodeId> {
        Ok(NodeId(self.next_id("nodes").await? as u32))
    }

    pub async fn save_node(&mut self, node: &NodeRow) -> Result<()> {
        let sql = "INSERT INTO nodes (id, name, address, expires_at, data) VALUES ($1, $2, $3, $4, $5) \
                   ON CONFLICT (id) DO UPDATE SET expires_at = $4, data = $5";
        let NodeRow { id, name, address, expires_at, data, rooms: _ } = node;
        self.execute(sql, values![id.0, &**name, address.as_deref(), *expires_at, data.clone()])
            .await
            .map(drop)
    }

    /// Its runs are left with no host.
    pub async fn delete_node(&mut self, node: NodeId) -> Result<()> {
        self.signal(Signal::Play);
        self.execute("DELETE FROM nodes WHERE id = $1", values![node.0]).await.map(drop)
    }

    /// The rooms will follow.
    pub async fn set_host(&mut self, run: RunId, node: NodeId) -> Result<()> {
        let sql = "INSERT INTO run_hosts (run, node) VALUES ($1, $2) ON CONFLICT (run) DO UPDATE SET node = $2";
        self.execute(sql, values![run, node.0]).await?;
        let revision = self.note_play_changed().await?;
        self.execute("UPDATE runs SET revision = $2 WHERE id = $1", values![run, revision]).await?;
        self.publish_door(run).await
    }

    pub(super) async fn publish_door(&mut self, run: RunId) -> Result<()> {
        self.execute("DELETE FROM public_doors WHERE run = $1", values![run]).await?;
        let sql = "INSERT INTO public_doors (run, address) SELECT run, address FROM run_hosts \
                   JOIN nodes ON nodes.id = node JOIN public_runs ON public_runs.id = run \
                   WHERE run = $1 AND is_live = 1 AND address IS NOT NULL";
        self.execute(sql, values![run]).await.map(drop)
    }

    /// Of these runs, those that another node could have opened since. So on SQLite there are none.
    pub async fn contested_epochs(&mut self, runs: Vec<RunId>) -> Result<BTreeMap<RunId, u32>> {
        if !self.is_shared() {
            return Ok(BTreeMap::new());
        }
        let ids = Vec::from_iter(runs.iter().map(|run| run.0.to_string())).join(",");
        let sql = "SELECT id, epoch FROM runs WHERE id = ANY (string_to_array($1, ',')::bigint[])";
        let read =
            |row: &AnyRow| Ok((RunId(rows::number(row, "id")?), rows::number(row, "epoch")?));
        Ok(self.all(sql, values![&*ids], read).await?.into_iter().collect())
    }
}
