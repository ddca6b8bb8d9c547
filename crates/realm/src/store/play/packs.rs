//! The combat content that runs under way began with, by its hash.

use combat::content::ContentPack;
use sqlx::Row;

use super::{RunFilter, sql::data};
use crate::store::{Reader, Result, Writer};

impl Reader {
    pub async fn pack(&mut self, hash: &str) -> Result<Option<Vec<u8>>> {
        self.first("SELECT data FROM public_packs WHERE hash = $1", values![hash], data).await
    }
}

impl Writer {
    pub async fn keep_pack(&mut self, pack: &ContentPack) -> Result<()> {
        let sql = "SELECT COUNT(*) FROM public_packs WHERE hash = $1";
        if self.count(sql, values![pack.hash()]).await? == 0 {
            let sql = "INSERT INTO public_packs (hash, data) VALUES ($1, $2)";
            self.execute(sql, values![pack.hash(), pack.bytes().to_vec()]).await?;
        }
        Ok(())
    }

    /// Spares the pack with the hash `in_use`.
    pub async fn prune_packs(&mut self, in_use: Option<&str>) -> Result<()> {
        let live = self.runs(RunFilter::Live, u32::MAX).await?;
        let sql = "SELECT hash FROM public_packs";
        for hash in self.all(sql, Vec::new(), |row| Ok(row.try_get::<String, _>(0)?)).await? {
            if in_use != Some(&hash)
                && live.iter().all(|run| run.facts.pack.as_ref() != Some(&hash))
            {
                self.execute("DELETE FROM public_packs WHERE hash = $1", values![&*hash]).await?;
            }
        }
        Ok(())
    }
}
