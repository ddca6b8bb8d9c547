//! Replays, and the public tables' share of runs.

use api::{RunState, views::RunCard};
use rooms::Film;
use sqlx::any::AnyRow;
use terms::RunId;

use super::{Run, sql::data};
use crate::store::{Reader, Result, Shelf, Writer, blob};

fn table(shelf: Shelf) -> &'static str {
    match shelf {
        Shelf::Private => "replays",
        Shelf::Public => "public_replays",
    }
}

fn card(row: &AnyRow) -> Result<RunCard> {
    blob::from_json(&data(row)?)
}

impl Run {
    pub fn shelf(&self) -> Shelf {
        if self.is_public { Shelf::Public } else { Shelf::Private }
    }
}

impl Reader {
    pub async fn public_runs(&mut self, are_live: bool, limit: usize) -> Result<Vec<RunCard>> {
        let sql = "SELECT data FROM public_runs WHERE is_live = $1 ORDER BY id DESC LIMIT $2";
        self.all(sql, values![are_live, limit as i64], card).await
    }

    pub async fn public_run(&mut self, id: RunId) -> Result<Option<RunCard>> {
        self.first("SELECT data FROM public_runs WHERE id = $1", values![id], card).await
    }

    /// Its parts, in order.
    pub async fn replay(&mut self, shelf: Shelf, run: RunId, attempt: u32) -> Result<Vec<Vec<u8>>> {
        let sql = format!(
            "SELECT data FROM {} WHERE run = $1 AND attempt = $2 ORDER BY place",
            table(shelf)
        );
        self.all(&sql, values![run, attempt], data).await
    }
}

impl Writer {
    pub async fn keep_film(&mut self, run: &Run, film: &Film) -> Result<()> {
        let sql = format!(
            "INSERT INTO {} (run, attempt, place, data) VALUES ($1, $2, $3, $4) \
             ON CONFLICT (run, attempt, place) DO UPDATE SET data = $4",
            table(run.shelf())
        );
        self.execute(&sql, values![run.id, run.attempts, film.place, film.data.clone()])
            .await
            .map(drop)
    }

    /// Without a card, the run and its replay are taken out of the public tables.
    pub async fn publish_run(&mut self, id: RunId, card: Option<&RunCard>) -> Result<()> {
        let mut is_news = true;
        let [from, to] = if let Some(card) = card {
            let sql = "INSERT INTO public_runs (id, is_live, data) VALUES ($1, $2, $3) \
                       ON CONFLICT (id) DO UPDATE SET is_live = $2, data = $3";
            self.execute(sql, values![id, card.state == RunState::Live, blob::to_json(card)])
                .await?;
            [Shelf::Private, Shelf::Public].map(table)
        } else {
            is_news = self.execute("DELETE FROM public_runs WHERE id = $1", values![id]).await?;
            [Shelf::Public, Shelf::Private].map(table)
        };
        if is_news && self.is_shared() {
            self.publish_door(id).await?;
            self.post_notice(crate::store::Notice::Runs, &()).await?;
        }
        self.execute(&format!("INSERT INTO {to} SELECT * FROM {from} WHERE run = $1"), values![id])
            .await?;
        self.execute(&format!("DELETE FROM {from} WHERE run = $1"), values![id]).await.map(drop)
    }
}
