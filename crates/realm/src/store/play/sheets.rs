//! What characters have earned, and what accounts prefer.

use std::collections::BTreeMap;

use api::AccountId;
use progress::Sheet;
use sqlx::Row;
use terms::HumanId;

use super::sql::data;
use crate::store::{Reader, Result, Writer, blob};

impl Reader {
    pub async fn sheet(&mut self, character: HumanId) -> Result<Sheet> {
        let sql = "SELECT data FROM sheets WHERE character_id = $1";
        Ok(self
            .first(sql, values![character], |row| blob::from_json(&data(row)?))
            .await?
            .unwrap_or_default())
    }

    pub async fn preferences(&mut self, account: AccountId) -> Result<BTreeMap<String, String>> {
        let sql = "SELECT name, value FROM preferences WHERE account = $1";
        let all = self
            .all(sql, values![account], |row| Ok((row.try_get("name")?, row.try_get("value")?)));
        Ok(all.await?.into_iter().collect())
    }
}

impl Writer {
    pub async fn save_sheet(&mut self, character: HumanId, sheet: &Sheet) -> Result<()> {
        let sql = "INSERT INTO sheets (character_id, data) VALUES ($1, $2) ON CONFLICT (character_id) DO UPDATE SET data = $2";
        self.execute(sql, values![character, blob::to_json(sheet)]).await?;
        self.execute(
            "UPDATE characters SET level = $2 WHERE id = $1",
            values![character, sheet.level],
        )
        .await
        .map(drop)
    }

    pub async fn save_preference(
        &mut self,
        account: AccountId,
        name: &str,
        value: &str,
    ) -> Result<()> {
        let sql = "INSERT INTO preferences (account, name, value) VALUES ($1, $2, $3) \
                   ON CONFLICT (account, name) DO UPDATE SET value = $3";
        self.execute(sql, values![account, name, value]).await.map(drop)
    }
}
