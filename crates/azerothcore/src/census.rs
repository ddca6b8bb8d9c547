//! Reads what the game has saved. Of a human it reads only who they are, and only if they are in a group.

use std::collections::{BTreeMap, BTreeSet};

use linked::{Census, Group, Guid, Guild, Identity, SavedBot, Standing};
use terms::{GameBuild, PARTY_SIZE};

use crate::{
    Options,
    database::{Connection, Row, Trouble, identifier, list, literal},
    layout::Layout,
};

/// In `groups`.groupType.
const RAID: u8 = 2;

/// With the number of bots that were left out for a race or class that the game does not ship with.
pub async fn take(
    connection: &mut Connection,
    layout: &Layout,
    options: &Options,
) -> Result<(Census, usize), Trouble> {
    if let Some(cause) = layout.unreadability(options).or_else(|| layout.blindness(options)) {
        return Err(Trouble::Lacking(cause));
    }
    connection.run("START TRANSACTION READ ONLY".to_owned()).await?;
    let accounts = list(bot_accounts(connection, layout, options).await?, "NULL");
    // A character that was deleted and can be restored has lost its name and its account.
    let undeleted =
        if layout.has_delete_date { "name <> '' AND deleteDate IS NULL" } else { "name <> ''" };
    let sql = format!(
        "SELECT guid, name, account, race, class, online, level, map, zone, \
         CAST(position_x AS SIGNED), CAST(position_y AS SIGNED) \
         FROM characters WHERE account IN ({accounts}) AND {undeleted} ORDER BY guid"
    );
    let bots = connection.rows(sql, bot).await?;
    let (groups, guilds) = (groups(connection, layout).await?, guilds(connection, layout).await?);
    let bot_guids: BTreeSet<_> = bots.iter().flatten().map(|bot| bot.who.guid).collect();
    let others =
        groups.iter().flat_map(|group| &group.members).filter(|it| !bot_guids.contains(it));
    let sql = format!(
        "SELECT guid, name, account FROM characters WHERE guid IN ({})",
        list(others, "NULL")
    );
    let humans = connection.rows(sql, identity).await?;
    connection.run("COMMIT".to_owned()).await?;

    let unknown = bots.iter().filter(|bot| bot.is_none()).count();
    Ok((Census { bots: bots.into_iter().flatten().collect(), humans, groups, guilds }, unknown))
}

async fn bot_accounts(
    connection: &mut Connection,
    layout: &Layout,
    options: &Options,
) -> Result<BTreeSet<u32>, Trouble> {
    let mut accounts = BTreeSet::new();
    if layout.account_types.is_empty() {
        let sql = format!(
            "SELECT account_id FROM {}.playerbots_account_type",
            identifier(&options.playerbots_database)
        );
        accounts.extend(connection.rows(sql, |row| row.number::<u32>(0)).await?);
    }
    if layout.accounts.is_empty() {
        let prefix = options.bot_prefix.to_uppercase();
        let sql = format!(
            "SELECT id, username FROM {}.account WHERE CAST(UPPER(LEFT(username, {})) AS BINARY) = {}",
            identifier(&options.auth_database),
            prefix.chars().count(),
            literal(&prefix),
        );
        let is_numbered = |name: &str| {
            let mut rest = name.chars().skip(prefix.chars().count()).peekable();
            rest.peek().is_some() && rest.all(|it| it.is_ascii_digit())
        };
        let named = connection.rows(sql, |row| Ok((row.number::<u32>(0)?, row.text(1)?))).await?;
        accounts.extend(named.into_iter().filter(|(_, name)| is_numbered(name)).map(|(id, _)| id));
    }
    Ok(accounts)
}

pub fn identity(row: &Row) -> Result<Identity, Trouble> {
    Ok(Identity { guid: row.number(0)?, name: row.text(1)?, account: row.number(2)? })
}

fn bot(row: &Row) -> Result<Option<SavedBot>, Trouble> {
    let Some(build) = GameBuild::from_numbers(row.number(3)?, row.number(4)?) else {
        return Ok(None);
    };
    // One row that is out of range must not hide all the others.
    let standing = Standing {
        level: row.number(6).unwrap_or(u8::MAX),
        map: row.number(7).unwrap_or(u16::MAX),
        zone: row.number(8).unwrap_or_default(),
        x: row.number(9).unwrap_or_default(),
        y: row.number(10).unwrap_or_default(),
    };
    Ok(Some(SavedBot {
        who: identity(row)?,
        build,
        is_online: row.number::<i64>(5)? != 0,
        standing,
    }))
}

async fn members(
    connection: &mut Connection,
    sql: &str,
) -> Result<BTreeMap<u32, Vec<Guid>>, Trouble> {
    let mut members = BTreeMap::<_, Vec<_>>::new();
    for (of, member) in
        connection.rows(sql.to_owned(), |row| Ok((row.number(0)?, row.number(1)?))).await?
    {
        members.entry(of).or_default().push(member);
    }
    Ok(members)
}

async fn groups(connection: &mut Connection, layout: &Layout) -> Result<Vec<Group>, Trouble> {
    let members =
        members(connection, "SELECT guid, memberGuid FROM group_member ORDER BY memberGuid")
            .await?;
    let kind = if layout.has_group_type { "groupType" } else { "0" };
    let group = |row: &Row| {
        let (id, leader) = (row.number(0)?, row.number::<Guid>(1)?);
        let mut members = members.get(&id).cloned().unwrap_or_default();
        members.sort_by_key(|member| *member != leader);
        Ok(Group {
            id,
            is_raid: row.number::<u8>(2)? & RAID != 0 || members.len() > PARTY_SIZE,
            members,
        })
    };
    connection
        .rows(format!("SELECT guid, leaderGuid, {kind} FROM `groups` ORDER BY guid"), group)
        .await
}

async fn guilds(connection: &mut Connection, layout: &Layout) -> Result<Vec<Guild>, Trouble> {
    let members =
        members(connection, "SELECT guildid, guid FROM guild_member ORDER BY `rank`, guid").await?;
    let founded = if layout.has_create_date { "createdate" } else { "0" };
    let guild = |row: &Row| {
        let id = row.number(0)?;
        let members = members.get(&id).cloned().unwrap_or_default();
        Ok(Guild {
            id,
            name: row.text(1)?,
            leader: row.number(2)?,
            founded_at: row.number(3)?,
            members,
        })
    };
    connection
        .rows(
            format!("SELECT guildid, name, leaderguid, {founded} FROM guild ORDER BY guildid"),
            guild,
        )
        .await
}
