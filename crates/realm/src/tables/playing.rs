//! What changes a table's ledger. The ledger is its own record, so none of it is audited: an audit
//! row would also tell who raised the safety card.

use api::{
    AccountId, Code, Refusal,
    commands::{ActAtTable, AddToTable, RewindTable, parse_field},
    views::TableRole,
};
use table::{Arrival, LIBRARY, Order, Sender, Table};
use terms::{TableId, name_key};

use super::{
    Held, Seat, bestiary,
    commands::{Answer, Work, fresh_dice},
};
use crate::{
    StoreError,
    commands::Done,
    store::{TableRow, Writer},
};

const STEPS_KEPT: u32 = 20_000;
const FORGOTTEN_AT_ONCE: usize = 5_000;

/// Stores the steps after `unchanged`. Returns the new revision.
pub(super) async fn save(
    writer: &mut Writer,
    held: &mut Held,
    row: &mut TableRow,
    unchanged: u32,
) -> Result<i64, StoreError> {
    let ledger = held.change();
    writer.replace_table_steps(row.id, ledger, [unchanged + 1, u32::MAX]).await?;
    if ledger.latest() - ledger.earliest() > STEPS_KEPT {
        ledger.forget(FORGOTTEN_AT_ONCE);
        writer.replace_table_steps(row.id, ledger, [0, ledger.earliest()]).await?;
    }
    row.revision += 1;
    writer.save_table(row).await.map(|()| row.revision)
}

impl Seat {
    fn sender(&self) -> Sender {
        if self.role == TableRole::Gm { Sender::Gm } else { Sender::Player(self.account) }
    }

    fn require_player(&self, id: Option<AccountId>, field: &str) -> Result<(), Refusal> {
        let is_seated =
            id.is_none_or(|id| self.role != TableRole::Gm || self.players().contains_key(&id));
        is_seated.then_some(()).ok_or_else(|| Refusal::not_found("player at this table").at(field))
    }
}

impl Work<'_> {
    /// `change` returns the last step that it left alone. If it refuses, that must be all of them.
    async fn edit(
        &mut self,
        mut row: TableRow,
        change: impl FnOnce(&mut Table) -> Result<u32, Refusal>,
    ) -> Answer {
        self.held.catch_up(self.writer, &row).await?;
        self.held.seat_agents(self.writer, self.now).await?;
        let before = self.held.ledger.latest();
        let unchanged =
            change(self.held.change()).inspect_err(|_| self.held.revision = Some(row.revision))?;

        row.setting.rewinds += u32::from(unchanged < before);
        self.revision = Some(save(self.writer, self.held, &mut row, unchanged).await?);
        self.call_agents(&row).await?;
        Ok(Done::unaudited())
    }

    pub(super) async fn give(&mut self, seat: Seat, creature: Option<u32>, order: Order) -> Answer {
        if matches!(order, Order::Say { .. })
            && self.writer.player(seat.account).await?.is_some_and(|it| it.muted_until > self.now)
        {
            return Err(Refusal::new(Code::Forbidden, "Staff have muted you for now."));
        }
        self.give_as(seat.sender(), seat.row, creature, order).await
    }

    pub(super) async fn give_as(
        &mut self,
        sender: Sender,
        row: TableRow,
        creature: Option<u32>,
        order: Order,
    ) -> Answer {
        if row.setting.is_paused
            && !matches!(order, Order::Say { .. })
            && (sender != Sender::Gm || !order.is_for_the_gm() || order.lets_others_play())
        {
            return Err(Refusal::new(
                Code::WrongState,
                "The safety card is up. Play goes on when the GM resumes it.",
            ));
        }
        self.wants_narration = row.setting.is_narrated
            && matches!(order, Order::EndTurn {} | Order::PlayOn {} | Order::EndCombat {});
        let (sent, mut dice) = ((sender, self.now.0.unsigned_abs() / 1_000), fresh_dice()?);
        self.edit(row, |ledger| {
            let before = ledger.latest();
            ledger.give(sent, creature, &order, &mut dice).map(|()| before)
        })
        .await
    }

    pub async fn act(&mut self, ActAtTable { table, creature, order }: ActAtTable) -> Answer {
        let seat = self.seat(table).await?;
        seat.require(TableRole::Player)?;
        let order: Order = parse_field("order", order)?;
        if let Order::Overrule(ruling) = &order {
            seat.require_player(ruling.owner.filter(|&it| it > 0).map(AccountId), "order.owner")?;
        }
        self.give(seat, creature, order).await
    }

    pub async fn add(&mut self, add: AddToTable) -> Answer {
        let seat = self.seat(add.table).await?;
        let is_gm = seat.role == TableRole::Gm;
        seat.require(if add.resident.is_some() { TableRole::Gm } else { TableRole::Player })?;
        seat.require_player(add.player, "player")?;
        let (sheet, resident) = match (&add.sheet, &add.resident) {
            (Some(key), None) => {
                (bestiary::find(self.writer, Some(seat.account), is_gm, key).await?.1, None)
            }
            (None, Some(name)) => {
                let found = self
                    .realm
                    .steward
                    .as_ref()
                    .and_then(|it| it.resident_named(&name_key(name.trim())));
                let (id, name, class) =
                    found.ok_or_else(|| crate::text::no_resident_named("resident"))?;
                (LIBRARY.sheet_for(class, &name), Some(id))
            }
            _ => {
                return Err(Refusal::invalid(
                    "sheet",
                    "Choose a sheet or name a resident, and not both.",
                ));
            }
        };
        let count = add.count.unwrap_or(1);
        if count == 0 || resident.is_some() && count > 1 {
            return Err(Refusal::invalid("count", "Add at least one, and of a resident only one."));
        }
        let owner = if is_gm { add.player } else { Some(seat.account) };
        let arrival = Arrival {
            sheets: vec![sheet; count.into()],
            near: add.square,
            is_hidden: add.hidden == Some(true),
            plays_itself: owner.is_none() && add.plays_itself.unwrap_or(resident.is_some()),
            owner,
            resident,
        };
        self.give(seat, None, Order::Add(arrival)).await
    }

    pub async fn rewind(&mut self, RewindTable { table, to }: RewindTable) -> Answer {
        let seat = self.seat(table).await?;
        seat.require(TableRole::Gm)?;
        self.edit(seat.row, |ledger| ledger.rewind(to).map(|()| to)).await
    }

    /// While it is up, raising it again undoes nothing more.
    pub async fn raise_card(&mut self, table: TableId) -> Answer {
        let mut seat = self.seat(table).await?;
        seat.require(TableRole::Player)?;
        if std::mem::replace(&mut seat.row.setting.is_paused, true) {
            return Ok(Done::unaudited());
        }
        self.edit(seat.row, |ledger| Ok(ledger.undo_last_event())).await
    }
}
