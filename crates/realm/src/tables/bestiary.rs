//! The sheets that can be put on a table: shipped, the staff's, and each account's own.

use api::{
    AccountId, Code, Refusal,
    commands::{BuildEncounter, Outcome, SaveSheet, TableCommand, parse_field},
    views::{BestiaryEntry, ImportReport, TableRole},
};
use table::{Arrival, Budget, LIBRARY, Order, Sheet};

use super::commands::{Answer, Work, fresh_dice};
use crate::{StoreError, commands::Done, store::Reader};

const SHEETS_OF_AN_ACCOUNT: usize = 50;
const SHEETS_OF_THE_STAFF: usize = 2_000;

/// By name, each with its experience. Monsters are only for those who `run_games`.
pub(super) async fn list(
    reader: &mut Reader,
    account: Option<AccountId>,
    runs_games: bool,
) -> Result<Vec<(BestiaryEntry, u32)>, StoreError> {
    let entry =
        |key: String, name, about, experience| (BestiaryEntry { key, name, about }, experience);
    let stored = reader
        .listed_sheets(account, runs_games)
        .await?
        .into_iter()
        .map(|it| entry(it.id.to_string(), it.name, it.about, it.experience));
    let shipped = LIBRARY.sheets.iter().filter(|(_, it)| runs_games || it.level > 0);
    let mut all = Vec::from_iter(stored.chain(
        shipped.map(|(key, it)| entry(key.clone(), it.name.clone(), it.about(), it.experience())),
    ));
    all.sort_by_cached_key(|it| it.0.name.to_lowercase());
    Ok(all)
}

pub(super) fn matches(entry: &BestiaryEntry, search: &str) -> bool {
    let text = format!("{} {}", entry.name, entry.about).to_lowercase();
    search.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

/// With its id, if it is stored.
pub(super) async fn find(
    reader: &mut Reader,
    account: Option<AccountId>,
    runs_games: bool,
    key: &str,
) -> Result<(Option<u32>, Sheet), Refusal> {
    let (key, missing) = (key.trim().to_lowercase(), || Refusal::not_found("sheet").at("sheet"));
    let Ok(id) = key.parse() else {
        return LIBRARY
            .sheets
            .get(&key)
            .filter(|it| runs_games || it.level > 0)
            .map(|it| (None, it.clone()))
            .ok_or_else(missing);
    };
    let is_listed = reader.listed_sheets(account, runs_games).await?.iter().any(|it| it.id == id);
    reader.table_sheet(id).await?.filter(|_| is_listed).map(|it| (Some(id), it)).ok_or_else(missing)
}

pub(super) struct Import {
    read: Result<(Vec<Sheet>, ImportReport), Refusal>,
    is_dry: bool,
}

pub(super) async fn read_import(
    command: TableCommand,
) -> Result<(TableCommand, Option<Import>), Refusal> {
    if !matches!(command, TableCommand::ImportCharacter(_) | TableCommand::ImportMonsters(_)) {
        return Ok((command, None));
    }
    let read = move || {
        let import = match &command {
            TableCommand::ImportCharacter(import) => Some(Import {
                read: imports::character(&import.file)
                    .map(|it| {
                        (ImportReport { summary: it.summary(), warnings: it.warnings }, it.sheet)
                    })
                    .map(|(report, sheet)| (vec![sheet], report)),
                is_dry: import.dry_run == Some(true),
            }),
            TableCommand::ImportMonsters(import) => {
                let read = imports::monsters(&Vec::from_iter(
                    import.files.iter().map(|it| (&*it.name, &*it.text)),
                ));
                let read = read.map(|it| (it.summary(), it)).map(|(summary, it)| {
                    (it.sheets, ImportReport { summary, warnings: it.warnings })
                });
                Some(Import { read, is_dry: import.dry_run == Some(true) })
            }
            _ => None,
        };
        (command, import)
    };
    tokio::task::spawn_blocking(read).await.map_err(|_| Refusal::internal())
}

impl Work<'_> {
    /// A monster is all the staff's, and a character its maker's.
    fn owner_of(&self, sheet: &Sheet) -> Result<Option<AccountId>, Refusal> {
        match sheet.level {
            0 if self.actor.role().is_staff() => Ok(None),
            0 => Err(Refusal::invalid(
                "sheet.level",
                "A character's level is from 1 to 20. Only staff make monsters.",
            )),
            _ => Ok(self.actor.account()),
        }
    }

    fn require_room(owner: Option<AccountId>, count: usize) -> Result<(), Refusal> {
        let (most, whose) = if owner.is_some() {
            (SHEETS_OF_AN_ACCOUNT, "An account has")
        } else {
            (SHEETS_OF_THE_STAFF, "The staff have")
        };
        (count <= most).then_some(()).ok_or_else(|| {
            Refusal::new(
                Code::LimitReached,
                format!("{whose} at most {most} sheets. Delete some first."),
            )
        })
    }

    async fn require_own(&mut self, id: u32) -> Result<(), Refusal> {
        let found =
            find(self.writer, self.actor.account(), self.actor.role().is_staff(), &id.to_string())
                .await;
        found.map(drop).map_err(|refusal| refusal.at("id"))
    }

    pub async fn save_sheet(&mut self, SaveSheet { id, sheet }: SaveSheet) -> Answer {
        let sheet: Sheet = parse_field("sheet", sheet)?;
        sheet.check()?;
        let owner = self.owner_of(&sheet)?;
        if let Some(id) = id {
            self.require_own(id).await?;
        }
        let others = self
            .writer
            .listed_sheets(owner, owner.is_none())
            .await?
            .iter()
            .filter(|it| Some(it.id) != id)
            .count();
        Self::require_room(owner, others + 1)?;
        let id = self.writer.save_table_sheet(id, owner, &sheet).await?;
        Ok(Done::new(format!("Saved sheet {id}.")).with(Outcome::created(id)))
    }

    pub async fn delete_sheet(&mut self, id: u32) -> Answer {
        self.require_own(id).await?;
        self.writer.delete_table_sheet(id).await?;
        Ok(Done::new(format!("Deleted sheet {id}.")))
    }

    pub(super) async fn import(&mut self, Import { read, is_dry }: Import) -> Answer {
        let (sheets, mut report) = read?;
        let owner = sheets.first().map(|it| self.owner_of(it)).transpose()?.flatten();
        let had = self.writer.listed_sheets(owner, owner.is_none()).await?;
        let is_same = |it: &&crate::store::ListedSheet, sheet: &Sheet| {
            it.name.eq_ignore_ascii_case(&sheet.name) && (it.experience > 0) == (sheet.level == 0)
        };
        let replaced = Vec::from_iter(
            sheets.iter().map(|sheet| had.iter().find(|it| is_same(it, sheet)).map(|it| it.id)),
        );
        let (count, mut last) = (replaced.iter().flatten().count(), None);
        Self::require_room(owner, had.len() + sheets.len() - count)?;
        if count > 0 {
            report.warnings.insert(
                0,
                format!(
                    "{count} of the same name in the bestiary {} replaced.",
                    if count == 1 { "is" } else { "are" }
                ),
            );
        }
        for (sheet, id) in sheets.iter().zip(replaced).filter(|_| !is_dry) {
            last = Some(self.writer.save_table_sheet(id, owner, sheet).await?.into());
        }
        let summary =
            format!("{} {} sheets.", if is_dry { "Previewed" } else { "Imported" }, sheets.len());
        Ok(Done::new(summary).with(Outcome {
            id: last.filter(|_| sheets.len() == 1),
            import: Some(Box::new(report)),
            ..Outcome::default()
        }))
    }

    pub async fn build_encounter(
        &mut self,
        BuildEncounter { levels, difficulty, count, search, table }: BuildEncounter,
    ) -> Answer {
        let (budget, account) = (Budget::of(&levels)?.at(difficulty), self.actor.account());
        let mut monsters = list(self.writer, account, true).await?;
        monsters.retain(|(entry, experience)| {
            *experience > 0 && matches(entry, search.as_deref().unwrap_or_default())
        });
        let picks = table::build_encounter(
            &Vec::from_iter(monsters.iter().map(|it| it.1)),
            budget,
            count,
            &mut fresh_dice()?,
        )?;
        let spent: u32 = picks.iter().map(|&(index, many)| monsters[index].1 * many).sum();
        let names = Vec::from_iter(
            picks.iter().map(|&(index, many)| format!("{many} × {}", monsters[index].0.name)),
        )
        .join(", ");
        if let Some(table) = table {
            let (seat, mut sheets) = (self.seat(table).await?, Vec::new());
            seat.require(TableRole::Gm)?;
            for (index, many) in picks {
                sheets.extend(vec![
                    find(self.writer, account, true, &monsters[index].0.key)
                        .await?
                        .1;
                    many as usize
                ]);
            }
            self.give(
                seat,
                None,
                Order::Add(Arrival { sheets, is_hidden: true, ..Arrival::default() }),
            )
            .await?;
        }
        let text = Some(format!("{names}: {spent} XP, of a budget of {budget}."));
        Ok(Done::new("Built an encounter.").with(Outcome { text, ..Outcome::default() }))
    }
}
