//! Players' characters, and the residents that each has come to know.

use api::AccountId;
use sqlx::{Row, any::AnyRow};
use terms::{Ancestry, Class, Cloak, HumanId, Keyword, Merit, ResidentId, TRUST_RANGE, name_key};

use crate::store::{Reader, Result, Writer, rows};

#[derive(Clone)]
pub struct Character {
    pub id: HumanId,
    pub account: AccountId,
    pub name: String,
    pub class: Class,
    pub ancestry: Ancestry,
    pub cloak: Cloak,
    pub level: u8,
}

/// The boss and the merit are of the last fight that they shared.
pub struct Acquaintance {
    pub resident: ResidentId,
    pub trust: i8,
    pub boss: String,
    pub merit: Merit,
}

pub(super) fn character(row: &AnyRow) -> Result<Character> {
    Ok(Character {
        id: HumanId(rows::number(row, "id")?),
        account: AccountId(rows::number(row, "account")?),
        name: row.try_get("name")?,
        class: rows::keyword(row, "class")?,
        ancestry: rows::keyword(row, "ancestry")?,
        cloak: rows::keyword(row, "cloak")?,
        level: rows::number(row, "level")?,
    })
}

impl Reader {
    pub async fn character(&mut self, id: HumanId) -> Result<Option<Character>> {
        self.first("SELECT * FROM characters WHERE id = $1", values![id], character).await
    }

    pub async fn character_named(&mut self, name: &str) -> Result<Option<Character>> {
        // No name has one, and PostgreSQL would refuse the query.
        let key = name_key(name).replace('\0', "0");
        self.first("SELECT * FROM characters WHERE name_key = $1", values![&*key], character).await
    }

    /// One account's or everyone's, oldest first.
    pub async fn characters(&mut self, account: Option<AccountId>) -> Result<Vec<Character>> {
        let (lowest, highest) = account.map_or((0, u32::MAX), |account| (account.0, account.0));
        let sql = "SELECT * FROM characters WHERE account BETWEEN $1 AND $2 ORDER BY id";
        self.all(sql, values![lowest, highest], character).await
    }

    /// The most trusted first.
    pub async fn acquaintances(&mut self, of: HumanId, limit: u32) -> Result<Vec<Acquaintance>> {
        let sql = "SELECT * FROM acquaintances WHERE character_id = $1 ORDER BY trust DESC, resident LIMIT $2";
        self.all(sql, values![of, limit], |row| {
            Ok(Acquaintance {
                resident: ResidentId(rows::number(row, "resident")?),
                trust: rows::number(row, "trust")?,
                boss: row.try_get("boss")?,
                merit: rows::keyword(row, "merit")?,
            })
        })
        .await
    }
}

impl Writer {
    /// Its id is made here, whatever it had.
    pub async fn insert_character(&mut self, new: Character) -> Result<Character> {
        let id = HumanId(self.next_id("characters").await? as u32);
        let Character { account, ref name, class, ancestry, cloak, level, .. } = new;
        let sql = "INSERT INTO characters (id, account, name, name_key, class, ancestry, cloak, level) \
                   VALUES ($1, $2, $3, $4, $5, $6, $7, $8)";
        let (key, looks) = (name_key(name), [class.key(), ancestry.key(), cloak.key()]);
        self.execute(
            sql,
            values![id, account, &**name, &*key, looks[0], looks[1], looks[2], level],
        )
        .await?;
        Ok(Character { id, ..new })
    }

    pub async fn rename_character(&mut self, id: HumanId, name: &str) -> Result<()> {
        let sql = "UPDATE characters SET name = $2, name_key = $3 WHERE id = $1";
        self.execute(sql, values![id, name, &*name_key(name)]).await.map(drop)
    }

    pub async fn delete_character(&mut self, id: HumanId) -> Result<()> {
        self.execute("DELETE FROM characters WHERE id = $1", values![id]).await.map(drop)
    }

    pub async fn credit_resident(
        &mut self,
        character: HumanId,
        resident: ResidentId,
        boss: &str,
        merit: Merit,
    ) -> Result<()> {
        let sql = "INSERT INTO acquaintances (character_id, resident, trust, boss, merit) VALUES ($1, $2, $3, $4, $5) \
                   ON CONFLICT (character_id, resident) DO UPDATE SET boss = $4, merit = $5, \
                   trust = CASE WHEN acquaintances.trust + $3 > $6 THEN $6 ELSE acquaintances.trust + $3 END";
        let [more, most] = [i64::from(merit.trust()), i64::from(*TRUST_RANGE.end())];
        self.execute(sql, values![character, resident, more, boss, merit.key(), most])
            .await
            .map(drop)
    }
}
