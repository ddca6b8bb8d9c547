//! Hosts, webhooks, and the few named values that operations keep.

use api::{HostId, HostReport, WebhookFormat, WebhookId, views::OperationsSettings};
use probe::outbound::SecretUrl;
use serde::{Serialize, de::DeserializeOwned};
use sqlx::{Row, any::AnyRow};
use terms::{Keyword, WallTime};

use super::{Reader, Result, StoreError, Writer, blob, rows, sql::json};

const SETTINGS: &str = "settings";

#[derive(Clone)]
pub struct HostRow {
    pub id: HostId,
    pub name: String,
    /// The latest, and when it arrived.
    pub report: Option<(WallTime, HostReport)>,
}

#[derive(Clone)]
pub struct WebhookRow {
    pub id: WebhookId,
    pub label: String,
    pub format: WebhookFormat,
    pub url: SecretUrl,
}

fn host(row: &AnyRow) -> Result<HostRow> {
    let report = row.try_get::<Option<Vec<u8>>, _>("data")?.map(|data| blob::from_json(&data));
    let arrived = row.try_get::<Option<i64>, _>("reported_at")?.map(WallTime);
    Ok(HostRow {
        id: HostId(rows::number(row, "id")?),
        name: row.try_get("name")?,
        report: arrived.zip(report.transpose()?),
    })
}

fn webhook(row: &AnyRow) -> Result<WebhookRow> {
    let url = row.try_get::<String, _>("url")?.parse();
    Ok(WebhookRow {
        id: WebhookId(rows::number(row, "id")?),
        label: row.try_get("label")?,
        format: rows::keyword(row, "format")?,
        url: url.map_err(|_| StoreError::Unreadable("a webhook's address".to_owned()))?,
    })
}

impl Reader {
    pub async fn named<T: DeserializeOwned + Default>(&mut self, name: &str) -> Result<T> {
        let sql = "SELECT data FROM operations WHERE name = $1";
        Ok(self.first(sql, values![name], json::<T>).await?.unwrap_or_default())
    }

    pub async fn operations_settings(&mut self) -> Result<OperationsSettings> {
        self.named(SETTINGS).await
    }

    pub async fn hosts(&mut self) -> Result<Vec<HostRow>> {
        self.all("SELECT * FROM hosts ORDER BY id", Vec::new(), host).await
    }

    pub async fn host_holding(&mut self, token_hash: &str) -> Result<Option<HostRow>> {
        self.first("SELECT * FROM hosts WHERE token_hash = $1", values![token_hash], host).await
    }

    pub async fn webhooks(&mut self) -> Result<Vec<WebhookRow>> {
        self.all("SELECT * FROM webhooks ORDER BY id", Vec::new(), webhook).await
    }
}

impl Writer {
    pub async fn set_named(&mut self, name: &str, value: &(impl Serialize + Sync)) -> Result<()> {
        let sql = "INSERT INTO operations (name, data) VALUES ($1, $2) \
                   ON CONFLICT (name) DO UPDATE SET data = excluded.data";
        self.execute(sql, values![name, blob::to_json(value)]).await.map(drop)
    }

    pub async fn set_operations_settings(&mut self, settings: &OperationsSettings) -> Result<()> {
        self.set_named(SETTINGS, settings).await
    }

    pub async fn insert_host(&mut self, name: &str, token_hash: &str) -> Result<HostId> {
        let id = HostId(self.next_id("hosts").await? as u32);
        let sql = "INSERT INTO hosts (id, name, token_hash) VALUES ($1, $2, $3)";
        self.execute(sql, values![id, name, token_hash]).await?;
        Ok(id)
    }

    pub async fn set_report(
        &mut self,
        host: HostId,
        report: &HostReport,
        now: WallTime,
    ) -> Result<()> {
        let sql = "UPDATE hosts SET reported_at = $1, data = $2 WHERE id = $3";
        self.execute(sql, values![now, blob::to_json(report), host]).await.map(drop)
    }

    /// Its samples are left to retention. No id is used twice, so nothing shows them again.
    pub async fn delete_host(&mut self, host: HostId) -> Result<Option<String>> {
        let sql = "DELETE FROM hosts WHERE id = $1 RETURNING name";
        self.first(sql, values![host], |row| Ok(row.try_get("name")?)).await
    }

    pub async fn insert_webhook(
        &mut self,
        label: &str,
        format: WebhookFormat,
        url: &SecretUrl,
    ) -> Result<WebhookId> {
        let id = WebhookId(self.next_id("webhooks").await? as u32);
        let sql = "INSERT INTO webhooks (id, label, format, url) VALUES ($1, $2, $3, $4)";
        self.execute(sql, values![id, label, format.key(), url.expose()]).await?;
        Ok(id)
    }

    pub async fn delete_webhook(&mut self, webhook: WebhookId) -> Result<Option<String>> {
        let sql = "DELETE FROM webhooks WHERE id = $1 RETURNING label";
        self.first(sql, values![webhook], |row| Ok(row.try_get("label")?)).await
    }
}
