//! The health page: the status that was last posted, and the charts' points.

use std::time::Duration;

use api::{
    CheckKind, Gauge, Health, HistoryQuery, HostId, Refusal, Section,
    views::{Chart, History, OperationsPage},
};
use terms::{Keyword, WallTime};

use super::{Lens, Pages};
use crate::{StoreError, store::Source};

impl Pages {
    pub async fn operations(
        &self,
        query: &HistoryQuery,
        lens: &Lens,
    ) -> Result<OperationsPage, Refusal> {
        lens.require(Section::Operations)?;
        let status = self.mirror.status();
        // A host may be removed while its charts are open.
        let host = query.host.filter(|id| status.hosts.iter().any(|host| host.id == *id));
        let (span, host) = (query.span, host.unwrap_or(HostId::OWN));
        let length = span.step() * span.points();
        let until = (span.start_of_step(status.checked_at) + span.step())
            .before(length * query.back.into());
        let mut history = History {
            span,
            host,
            from: until.before(length),
            step_seconds: span.step().as_secs() as u32,
            has_earlier: false,
            charts: Vec::new(),
        };
        // The status matters most when the store has failed, so it is shown without its charts.
        let is_readable = status
            .checks
            .iter()
            .all(|check| check.kind != CheckKind::Store || check.health == Health::Fine);
        let filling = self.fill(&mut history, until);
        if is_readable {
            filling.await?;
        } else {
            let _ = tokio::time::timeout(Duration::from_secs(1), filling).await;
        }
        Ok(OperationsPage { status, history })
    }

    async fn fill(&self, history: &mut History, until: WallTime) -> Result<(), StoreError> {
        let History { span, from, host, .. } = *history;
        let mut rows = self.tables.samples(span, Source::Host(host), from..until).await?;
        rows.extend(self.tables.samples(span, Source::Realm, from..until).await?);
        let blank = vec![None; span.points() as usize];
        let chart = |&gauge: &Gauge| Chart {
            id: gauge as u32,
            gauge,
            means: blank.clone(),
            extremes: blank.clone(),
        };
        let mut charts: Vec<_> = Gauge::ALL.iter().map(chart).collect();
        for (at, summaries) in rows {
            let point = (at.since(from).as_secs() / span.step().as_secs()) as usize;
            for summary in summaries {
                let chart = &mut charts[summary.gauge as usize];
                (chart.means[point], chart.extremes[point]) =
                    (Some(summary.mean()), Some(summary.extreme));
            }
        }
        charts.retain(|chart| chart.means != blank);
        history.charts = charts;
        history.has_earlier = self.tables.has_samples_before(span, from).await?;
        Ok(())
    }
}
