//! The history behind the charts. A sample is rolled up as it is stored, into one row for each span,
//! so a chart reads only as many rows as it has points.

use std::ops::Range;

use api::{Gauge, HistorySpan, HostId};
use serde::{Deserialize, Serialize};
use sqlx::Row;
use terms::{Keyword, WallTime};

use super::{Reader, Result, StoreError, Writer, blob, sql::time};

#[derive(Clone, Copy)]
pub enum Source {
    Realm,
    Host(HostId),
}

impl Source {
    fn number(self) -> i64 {
        match self {
            Self::Realm => 0,
            Self::Host(host) => host.0.into(),
        }
    }
}

/// One gauge over one step. Stored by position, as are the variants of [`Gauge`].
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Summary {
    pub gauge: Gauge,
    sum: u128,
    count: u64,
    pub extreme: u64,
}

impl Summary {
    pub fn mean(&self) -> u64 {
        self.sum.checked_div(self.count.into()).unwrap_or(0) as u64
    }

    fn add(&mut self, value: u64) {
        self.sum += u128::from(value);
        self.count += 1;
        self.extreme =
            if self.gauge.runs_out() { self.extreme.min(value) } else { self.extreme.max(value) };
    }
}

pub(super) fn step_of(span: HistorySpan) -> i64 {
    span.step().as_secs().cast_signed()
}

fn read_row(row: &str) -> Result<(WallTime, Vec<Summary>)> {
    let fields =
        row.split_once(':').and_then(|(at, data)| at.parse().ok().zip(hex::decode(data).ok()));
    let (at, data) = fields.ok_or_else(|| StoreError::Unreadable(format!("the sample {row}")))?;
    Ok((WallTime(at), blob::from_postcard(&data)?))
}

impl Reader {
    /// Each row's start, and its gauges.
    pub async fn samples(
        &mut self,
        span: HistorySpan,
        source: Source,
        within: Range<WallTime>,
    ) -> Result<Vec<(WallTime, Vec<Summary>)>> {
        // As one text, since the driver takes longer to pass a row on than the database to find it.
        let is_sqlite = self.connection().backend_name() == "SQLite";
        let digits = if is_sqlite { "hex(data)" } else { "encode(data, 'hex')" };
        let sql = format!(
            "SELECT COALESCE(string_agg(at || ':' || {digits}, ' '), '') FROM public_samples \
             WHERE step = $1 AND source = $2 AND at >= $3 AND at < $4"
        );
        let values = values![step_of(span), source.number(), within.start, within.end];
        let rows = self.first(&sql, values, |row| Ok(row.try_get::<String, _>(0)?)).await?;
        rows.unwrap_or_default().split_terminator(' ').map(read_row).collect()
    }

    pub async fn has_samples_before(
        &mut self,
        span: HistorySpan,
        before: WallTime,
    ) -> Result<bool> {
        let sql = "SELECT at FROM public_samples WHERE step = $1 AND at < $2 ORDER BY at LIMIT 1";
        let oldest = self.first(sql, values![step_of(span), before], |row| time(row, "at"));
        Ok(oldest.await?.is_some())
    }
}

impl Writer {
    pub async fn add_sample(
        &mut self,
        source: Source,
        at: WallTime,
        values: &[(Gauge, u64)],
    ) -> Result<()> {
        for &span in HistorySpan::ALL {
            let start = span.start_of_step(at);
            let mut row = self.samples(span, source, start..start + span.step()).await?;
            let mut summaries = row.pop().map(|(_, summaries)| summaries).unwrap_or_default();
            for &(gauge, value) in values {
                match summaries.iter_mut().find(|summary| summary.gauge == gauge) {
                    Some(summary) => summary.add(value),
                    None => summaries.push(Summary {
                        gauge,
                        sum: value.into(),
                        count: 1,
                        extreme: value,
                    }),
                }
            }
            let sql = "INSERT INTO public_samples (step, source, at, data) VALUES ($1, $2, $3, $4) \
                       ON CONFLICT (step, source, at) DO UPDATE SET data = excluded.data";
            let values =
                values![step_of(span), source.number(), start, blob::to_postcard(&summaries)];
            self.execute(sql, values).await?;
        }
        Ok(())
    }
}
