//! Game masters' tables, their guests and ledgers, and the bestiary.

use api::{
    AccountId, MessageId,
    views::{Ambience, TableCard, TableGuest, TableRole},
};
use serde::{Deserialize, Serialize};
use sqlx::{Row, any::AnyRow};
use table::{Sheet, Step, Table};
use terms::{Keyword, ResidentId, TableId};

use super::{
    Reader, Result, Writer, blob,
    rows::number,
    sql::{data, reference},
};

pub struct TableRow {
    pub id: TableId,
    pub gm: AccountId,
    pub revision: i64,
    pub setting: TableSetting,
}

/// What no rewind touches.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct TableSetting {
    pub name: String,
    pub is_paused: bool,
    pub is_narrated: bool,
    pub ambience: Option<Ambience>,
    pub has_picture: bool,
    pub pictures: u32,
    pub rewinds: u32,
}

/// A resident who was put on a table.
pub struct TableResident {
    pub table: TableId,
    pub resident: ResidentId,
    /// The turn that their agent has been told of, and the message that told it.
    pub told: Option<(u32, MessageId)>,
}

fn table_resident(row: &AnyRow) -> Result<TableResident> {
    Ok(TableResident {
        table: TableId(number(row, "table_id")?),
        resident: ResidentId(number(row, "resident")?),
        told: reference(row, "turn", |turn| turn)?.zip(reference(row, "message", MessageId)?),
    })
}

pub struct ListedSheet {
    pub id: u32,
    pub name: String,
    pub about: String,
    /// 0 for a character.
    pub experience: u32,
}

fn role(row: &AnyRow) -> Result<TableRole> {
    Ok(TableRole::from_key(&row.try_get::<String, _>("role")?).unwrap_or(TableRole::Spectator))
}

impl Reader {
    pub async fn table(&mut self, id: TableId) -> Result<Option<TableRow>> {
        self.first(
            "SELECT id, gm, revision, data FROM game_tables WHERE id = $1",
            values![id.0],
            |row| {
                Ok(TableRow {
                    id: TableId(number(row, "id")?),
                    gm: AccountId(number(row, "gm")?),
                    revision: row.try_get("revision")?,
                    setting: blob::from_json(&data(row)?)?,
                })
            },
        )
        .await
    }

    pub async fn tables_of(&mut self, account: AccountId) -> Result<Vec<TableCard>> {
        let sql = "SELECT id, data, 'gm' AS role FROM game_tables WHERE gm = $1 UNION ALL \
                   SELECT id, data, role FROM game_tables JOIN table_guests ON table_id = id WHERE account = $1 ORDER BY id DESC";
        self.all(sql, values![account], |row| {
            let TableSetting { name, .. } = blob::from_json(&data(row)?)?;
            Ok(TableCard { id: TableId(number(row, "id")?), name, role: role(row)? })
        })
        .await
    }

    pub async fn table_guests(&mut self, id: TableId) -> Result<Vec<TableGuest>> {
        let sql = "SELECT account, role, name FROM table_guests WHERE table_id = $1 ORDER BY role, account";
        self.all(sql, values![id.0], |row| {
            Ok(TableGuest {
                id: AccountId(number(row, "account")?),
                name: row.try_get("name")?,
                role: role(row)?,
            })
        })
        .await
    }

    pub async fn table_ledger(&mut self, id: TableId) -> Result<Table> {
        let sql = "SELECT number, data FROM table_steps WHERE table_id = $1 ORDER BY number";
        let steps: Vec<(u32, Step)> = self
            .all(sql, values![id.0], |row| {
                Ok((number(row, "number")?, blob::from_json(&data(row)?)?))
            })
            .await?;
        Ok(Table::of(steps.first().map_or(1, |it| it.0), steps.into_iter().map(|it| it.1)))
    }

    pub async fn table_residents(&mut self, id: TableId) -> Result<Vec<TableResident>> {
        self.all("SELECT * FROM table_residents WHERE table_id = $1", values![id.0], table_resident)
            .await
    }

    pub async fn tables_with(&mut self, resident: ResidentId) -> Result<Vec<TableResident>> {
        let sql = "SELECT * FROM table_residents WHERE resident = $1 ORDER BY table_id";
        self.all(sql, values![resident], table_resident).await
    }

    pub async fn table_picture(&mut self, id: TableId) -> Result<Option<Vec<u8>>> {
        self.first("SELECT data FROM table_pictures WHERE table_id = $1", values![id.0], data).await
    }

    /// The account's own, and with `shared` the staff's too.
    pub async fn listed_sheets(
        &mut self,
        account: Option<AccountId>,
        shared: bool,
    ) -> Result<Vec<ListedSheet>> {
        let sql = "SELECT id, name, about, experience FROM table_sheets WHERE owner = $1 OR (owner IS NULL AND $2 = 1) ORDER BY id";
        self.all(sql, values![account, shared], |row| {
            Ok(ListedSheet {
                id: number(row, "id")?,
                name: row.try_get("name")?,
                about: row.try_get("about")?,
                experience: number(row, "experience")?,
            })
        })
        .await
    }

    pub async fn table_sheet(&mut self, id: u32) -> Result<Option<Sheet>> {
        self.first("SELECT data FROM table_sheets WHERE id = $1", values![id], |row| {
            blob::from_json(&data(row)?)
        })
        .await
    }
}

impl Writer {
    pub async fn next_table_id(&mut self) -> Result<TableId> {
        Ok(TableId(self.next_id("game_tables").await? as u32))
    }

    pub async fn save_table(&mut self, table: &TableRow) -> Result<()> {
        let sql = "INSERT INTO game_tables (id, gm, revision, data) VALUES ($1, $2, $3, $4) ON CONFLICT (id) DO UPDATE SET revision = $3, data = $4";
        self.execute(
            sql,
            values![table.id.0, table.gm, table.revision, blob::to_json(&table.setting)],
        )
        .await
        .map(drop)
    }

    pub async fn delete_table(&mut self, id: TableId) -> Result<()> {
        self.execute("DELETE FROM game_tables WHERE id = $1", values![id.0]).await.map(drop)
    }

    pub async fn save_table_guest(&mut self, id: TableId, guest: &TableGuest) -> Result<()> {
        let sql = "INSERT INTO table_guests (table_id, account, role, name) VALUES ($1, $2, $3, $4) \
                   ON CONFLICT (table_id, account) DO UPDATE SET role = $3, name = $4";
        self.execute(sql, values![id.0, guest.id, guest.role.key(), &*guest.name]).await.map(drop)
    }

    pub async fn save_table_resident(&mut self, it: &TableResident) -> Result<()> {
        let sql = "INSERT INTO table_residents (table_id, resident, turn, message) VALUES ($1, $2, $3, $4) \
                   ON CONFLICT (table_id, resident) DO UPDATE SET turn = $3, message = $4";
        let (turn, message) = it.told.unzip();
        self.execute(sql, values![it.table.0, it.resident, turn, message]).await.map(drop)
    }

    pub async fn delete_table_resident(&mut self, it: &TableResident) -> Result<()> {
        let sql = "DELETE FROM table_residents WHERE table_id = $1 AND resident = $2";
        self.execute(sql, values![it.table.0, it.resident]).await.map(drop)
    }

    pub async fn delete_table_guest(&mut self, id: TableId, account: AccountId) -> Result<()> {
        self.execute(
            "DELETE FROM table_guests WHERE table_id = $1 AND account = $2",
            values![id.0, account],
        )
        .await
        .map(drop)
    }

    /// Deletes the stored steps from `first` to `last`, and stores those of them that the ledger has.
    pub async fn replace_table_steps(
        &mut self,
        id: TableId,
        ledger: &Table,
        [first, last]: [u32; 2],
    ) -> Result<()> {
        self.execute(
            "DELETE FROM table_steps WHERE table_id = $1 AND number >= $2 AND number <= $3",
            values![id.0, first, last],
        )
        .await?;
        let steps =
            ledger.steps().rev().skip_while(|it| it.0 > last).take_while(|it| it.0 >= first);
        for (number, data) in
            Vec::from_iter(steps.map(|(number, step)| (number, blob::to_json(step))))
        {
            self.execute(
                "INSERT INTO table_steps (table_id, number, data) VALUES ($1, $2, $3)",
                values![id.0, number, data],
            )
            .await?;
        }
        Ok(())
    }

    pub async fn save_table_picture(
        &mut self,
        id: TableId,
        picture: Option<Vec<u8>>,
    ) -> Result<()> {
        self.execute("DELETE FROM table_pictures WHERE table_id = $1", values![id.0]).await?;
        if let Some(picture) = picture {
            self.execute(
                "INSERT INTO table_pictures (table_id, data) VALUES ($1, $2)",
                values![id.0, picture],
            )
            .await?;
        }
        Ok(())
    }

    /// Without an `id` it is a new one. Returns its id.
    pub async fn save_table_sheet(
        &mut self,
        id: Option<u32>,
        owner: Option<AccountId>,
        sheet: &Sheet,
    ) -> Result<u32> {
        let id = match id {
            Some(id) => id,
            None => self.next_id("table_sheets").await? as u32,
        };
        let sql = "INSERT INTO table_sheets (id, owner, name, about, experience, data) VALUES ($1, $2, $3, $4, $5, $6) \
                   ON CONFLICT (id) DO UPDATE SET owner = $2, name = $3, about = $4, experience = $5, data = $6";
        self.execute(
            sql,
            values![
                id,
                owner,
                &*sheet.name,
                &*sheet.about(),
                sheet.experience(),
                blob::to_json(sheet)
            ],
        )
        .await?;
        Ok(id)
    }

    pub async fn delete_table_sheet(&mut self, id: u32) -> Result<()> {
        self.execute("DELETE FROM table_sheets WHERE id = $1", values![id]).await.map(drop)
    }
}
