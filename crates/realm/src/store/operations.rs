//! Hosts, webhooks, and the few named values that operations keep.

use api::{HostId, HostReport, WebhookFormat, WebhookId, views::OperationsSettings};
use probe::outbound::SecretUrl;
use serde::{Serialize, de::DeserializeOwned};
use sqlx::{Row, any::AnyRow};
use terms::{Keyword, WallTime};

use super::{Reader, Result, StoreError, Writer, blob, rows};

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
        let query = sqlx::query_scalar("SELECT data FROM operations WHERE name = $1").bind(name);
        let data: Option<Vec<u8>> = query.fetch_optional(self.connection()).await?;
        data.map_or_else(|| Ok(T::default()), |data| blob::from_json(&data))
    }

    pub async fn operations_settings(&mut self) -> Result<OperationsSettings> {
        self.named(SETTINGS).await
    }

    pub async fn hosts(&mut self) -> Result<Vec<HostRow>> {
        let query = sqlx::query("SELECT * FROM hosts ORDER BY id");
        query.fetch_all(self.connection()).await?.iter().map(host).collect()
    }

    pub async fn host_holding(&mut self, token_hash: &str) -> Result<Option<HostRow>> {
        let query = sqlx::query("SELECT * FROM hosts WHERE token_hash = $1").bind(token_hash);
        query.fetch_optional(self.connection()).await?.as_ref().map(host).transpose()
    }

    pub async fn webhooks(&mut self) -> Result<Vec<WebhookRow>> {
        let query = sqlx::query("SELECT * FROM webhooks ORDER BY id");
        query.fetch_all(self.connection()).await?.iter().map(webhook).collect()
    }
}

impl Writer {
    pub async fn set_named(&mut self, name: &str, value: &(impl Serialize + Sync)) -> Result<()> {
        let sql = "INSERT INTO operations (name, data) VALUES ($1, $2) \
                   ON CONFLICT (name) DO UPDATE SET data = excluded.data";
        sqlx::query(sql).bind(name).bind(blob::to_json(value)).execute(self.connection()).await?;
        Ok(())
    }

    pub async fn set_operations_settings(&mut self, settings: &OperationsSettings) -> Result<()> {
        self.set_named(SETTINGS, settings).await
    }

    pub async fn insert_host(&mut self, name: &str, token_hash: &str) -> Result<HostId> {
        let id = self.next_id("hosts").await?;
        let query = sqlx::query("INSERT INTO hosts (id, name, token_hash) VALUES ($1, $2, $3)");
        query.bind(id).bind(name).bind(token_hash).execute(self.connection()).await?;
        Ok(HostId(id as u32))
    }

    pub async fn set_report(
        &mut self,
        host: HostId,
        report: &HostReport,
        now: WallTime,
    ) -> Result<()> {
        let query = sqlx::query("UPDATE hosts SET reported_at = $1, data = $2 WHERE id = $3");
        let query = query.bind(now.0).bind(blob::to_json(report)).bind(i64::from(host.0));
        query.execute(self.connection()).await?;
        Ok(())
    }

    /// Its samples are left to retention. No id is used twice, so nothing shows them again.
    pub async fn delete_host(&mut self, host: HostId) -> Result<Option<String>> {
        let query = sqlx::query_scalar("DELETE FROM hosts WHERE id = $1 RETURNING name");
        Ok(query.bind(i64::from(host.0)).fetch_optional(self.connection()).await?)
    }

    pub async fn insert_webhook(
        &mut self,
        label: &str,
        format: WebhookFormat,
        url: &SecretUrl,
    ) -> Result<WebhookId> {
        let id = self.next_id("webhooks").await?;
        let query =
            sqlx::query("INSERT INTO webhooks (id, label, format, url) VALUES ($1, $2, $3, $4)");
        query
            .bind(id)
            .bind(label)
            .bind(format.key())
            .bind(url.expose())
            .execute(self.connection())
            .await?;
        Ok(WebhookId(id as u32))
    }

    pub async fn delete_webhook(&mut self, webhook: WebhookId) -> Result<Option<String>> {
        let query = sqlx::query_scalar("DELETE FROM webhooks WHERE id = $1 RETURNING label");
        Ok(query.bind(i64::from(webhook.0)).fetch_optional(self.connection()).await?)
    }
}
