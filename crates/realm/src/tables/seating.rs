//! Making a table, who sits at it, and its setting.

use api::{
    Code, Refusal,
    commands::{InviteToTable, LeaveTable, Outcome, SetTable, SetTablePicture},
    views::{TableGuest, TableRole},
};
use base64::{Engine, prelude::BASE64_STANDARD};
use terms::TableId;

use super::commands::{Answer, Work};
use crate::{
    commands::Done,
    play::player_named,
    store::{TableRow, TableSetting},
};

const TABLES_OF_A_GM: usize = 20;
/// That someone can be invited to.
const TABLES_OF_A_GUEST: usize = 100;
const MOST_GUESTS: usize = 24;
const NAME_CHARACTERS: usize = 60;
const PICTURE_BYTES: usize = 2 << 20;

fn one_line(field: &str, text: &str) -> Result<String, Refusal> {
    let fits = (1..=NAME_CHARACTERS).contains(&text.trim().chars().count())
        && !text.contains(char::is_control);
    fits.then(|| text.trim().to_owned()).ok_or_else(|| {
        Refusal::invalid(field, format!("A name is one line of 1 to {NAME_CHARACTERS} characters."))
    })
}

/// By its first bytes. No other kind is served, so none can hold a script.
pub(super) fn picture_kind(file: &[u8]) -> Option<&'static str> {
    match file {
        [0x89, b'P', b'N', b'G', ..] => Some("image/png"),
        [0xff, 0xd8, 0xff, ..] => Some("image/jpeg"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("image/webp"),
        _ => None,
    }
}

fn read_picture(written: &str) -> Result<Vec<u8>, Refusal> {
    let encoded =
        String::from_iter(written.rsplit(',').next().unwrap_or_default().split_whitespace());
    match BASE64_STANDARD.decode(encoded) {
        Err(_) => Err(Refusal::invalid("picture", "The picture is not in base64.")),
        Ok(file) if file.len() > PICTURE_BYTES => {
            Err(Refusal::new(Code::TooLarge, "A map's picture is at most 2 MB.").at("picture"))
        }
        Ok(file) if picture_kind(&file).is_none() => {
            Err(Refusal::invalid("picture", "A map's picture is a PNG, JPEG or WebP file."))
        }
        Ok(file) => Ok(file),
    }
}

impl Work<'_> {
    pub async fn create(&mut self, name: &str) -> Answer {
        let no_account = || {
            Refusal::new(
                Code::WrongState,
                "The command line has no account to run a table with. Use a token.",
            )
        };
        let (gm, name) = (self.actor.account().ok_or_else(no_account)?, one_line("name", name)?);
        if self.writer.tables_of(gm).await?.iter().filter(|it| it.role == TableRole::Gm).count()
            >= TABLES_OF_A_GM
        {
            return Err(Refusal::new(
                Code::LimitReached,
                format!("A GM has at most {TABLES_OF_A_GM} tables. Delete one first."),
            ));
        }
        let id = self.writer.next_table_id().await?;
        self.writer
            .save_table(&TableRow {
                id,
                gm,
                revision: 0,
                setting: TableSetting { name, ..TableSetting::default() },
            })
            .await?;
        Ok(Done::new(format!("Created table {id}.")).with(Outcome::created(id.0)))
    }

    pub async fn delete(&mut self, id: TableId) -> Answer {
        self.seat(id).await?.require(TableRole::Gm)?;
        self.writer.delete_table(id).await?;
        Ok(Done::new(format!("Deleted table {id}.")))
    }

    pub async fn set(
        &mut self,
        SetTable { table, name, ambience, silence, narrated, resume }: SetTable,
    ) -> Answer {
        let mut seat = self.seat(table).await?;
        seat.require(TableRole::Gm)?;
        if narrated == Some(true) && !self.realm.minds.can_narrate() {
            return Err(Refusal::new(
                Code::WrongState,
                "Narration needs a model. An admin sets one under Models.",
            )
            .at("narrated"));
        }
        let setting = &mut seat.row.setting;
        if let Some(name) = name {
            setting.name = one_line("name", &name)?;
        }
        setting.ambience = ambience.or(setting.ambience).filter(|_| silence != Some(true));
        setting.is_narrated = narrated.unwrap_or(setting.is_narrated);
        setting.is_paused &= resume != Some(true);
        self.writer.save_table(&seat.row).await?;
        self.held.catch_up(self.writer, &seat.row).await?;
        self.call_agents(&seat.row).await?;
        Ok(Done::new(format!("Changed the setting of table {table}.")))
    }

    pub async fn set_picture(
        &mut self,
        SetTablePicture { table, picture }: SetTablePicture,
    ) -> Answer {
        let mut seat = self.seat(table).await?;
        seat.require(TableRole::Gm)?;
        let picture = picture.as_deref().map(read_picture).transpose()?;
        (seat.row.setting.has_picture, seat.row.setting.pictures) =
            (picture.is_some(), seat.row.setting.pictures + 1);
        self.writer.save_table_picture(table, picture).await?;
        self.writer.save_table(&seat.row).await?;
        Ok(Done::new(format!("Changed the picture of table {table}.")))
    }

    pub async fn invite(
        &mut self,
        InviteToTable { table, name, role, shown_as }: InviteToTable,
    ) -> Answer {
        let seat = self.seat(table).await?;
        seat.require(TableRole::Gm)?;
        let (role, (player, _)) = (
            role.unwrap_or(TableRole::Player),
            player_named(self.writer, self.actor, &name).await?,
        );
        let (id, is_new) = (player.account, seat.guests.iter().all(|it| it.id != player.account));
        if role == TableRole::Gm {
            return Err(Refusal::invalid(
                "role",
                "A table has one GM. Invite a player or a spectator.",
            ));
        } else if self.writer.blocked_by(id).await?.iter().any(|it| it.id == seat.account) {
            return Err(Refusal::not_found("player").at("name"));
        } else if is_new
            && (seat.guests.len() >= MOST_GUESTS
                || self.writer.tables_of(id).await?.len() >= TABLES_OF_A_GUEST)
        {
            let words = format!(
                "A table has at most {MOST_GUESTS} guests, and a guest {TABLES_OF_A_GUEST} tables."
            );
            return Err(Refusal::new(Code::LimitReached, words));
        }
        // An account's name is half of a sign-in, so it is never that.
        let usual = player.character.map_or_else(|| format!("Guest {id}"), |it| it.name);
        let name = one_line("shown_as", &shown_as.unwrap_or(usual))?;
        self.writer.save_table_guest(table, &TableGuest { id, name, role }).await?;
        Ok(Done::new(format!("Invited {} to table {table}.", player.account_name)))
    }

    pub async fn leave(&mut self, LeaveTable { table, player }: LeaveTable) -> Answer {
        let seat = self.seat(table).await?;
        let leaver = player.unwrap_or(seat.account);
        if leaver != seat.account {
            seat.require(TableRole::Gm)?;
        }
        if seat.guests.iter().all(|it| it.id != leaver) {
            return Err(Refusal::not_found("guest").at("player"));
        }
        self.writer.delete_table_guest(table, leaver).await?;
        Ok(Done::new(format!("Took a guest from table {table}.")))
    }
}
