//! What rooms write down: their ledgers, and the outcomes that the world has to learn of.

use rooms::Parcel;
use sqlx::Row;
use terms::RunId;

use super::sql::data;
use crate::store::{Reader, Result, Writer, rows};

pub struct RunOutcome {
    pub run: RunId,
    pub name: String,
    pub data: Vec<u8>,
}

impl Reader {
    /// Those of the last epoch that wrote any, in order.
    pub async fn ledger(&mut self, run: RunId) -> Result<Vec<Vec<u8>>> {
        let sql = "SELECT data FROM run_ledger WHERE run = $1 \
                   AND epoch = (SELECT MAX(epoch) FROM run_ledger WHERE run = $1) ORDER BY serial";
        self.all(sql, values![run], data).await
    }

    pub async fn outcome_names(&mut self, run: RunId) -> Result<Vec<String>> {
        let sql = "SELECT name FROM run_outcomes WHERE run = $1";
        self.all(sql, values![run], |row| Ok(row.try_get("name")?)).await
    }

    /// The oldest first.
    pub async fn unconsumed_outcomes(&mut self, limit: u32) -> Result<Vec<RunOutcome>> {
        let sql = "SELECT run, name, data FROM run_outcomes WHERE waiting IS NOT NULL ORDER BY waiting LIMIT $1";
        self.all(sql, values![limit], |row| {
            let run = RunId(rows::number(row, "run")?);
            Ok(RunOutcome { run, name: row.try_get("name")?, data: data(row)? })
        })
        .await
    }
}

impl Writer {
    pub async fn append_leaves(&mut self, parcels: &[&Parcel]) -> Result<()> {
        let insert =
            ("INSERT INTO run_ledger (run, epoch, serial, data)", "ON CONFLICT DO NOTHING");
        self.insert_many(insert, 4, parcels, |statement, parcel| {
            let [room, epoch, serial] = [parcel.room, parcel.epoch, parcel.serial].map(i64::from);
            statement.bind(room).bind(epoch).bind(serial).bind(parcel.leaf.clone())
        })
        .await
    }

    pub async fn clear_ledger(&mut self, run: RunId) -> Result<()> {
        self.execute("DELETE FROM run_ledger WHERE run = $1", values![run]).await.map(drop)
    }

    /// Returns whether it is new. A run has one outcome of each name, however often that is told.
    pub async fn insert_outcome(
        &mut self,
        RunOutcome { run, name, data }: RunOutcome,
    ) -> Result<bool> {
        let waiting = self.next_id("run_outcomes").await?;
        let sql = "INSERT INTO run_outcomes (run, name, waiting, data) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING";
        self.execute(sql, values![run, &*name, waiting, data]).await
    }

    pub async fn mark_consumed(&mut self, outcome: &RunOutcome) -> Result<()> {
        let sql = "UPDATE run_outcomes SET waiting = NULL WHERE run = $1 AND name = $2";
        self.execute(sql, values![outcome.run, &*outcome.name]).await.map(drop)
    }
}
