//! The realm's parts: its own, and those that it has added. docs/parts.md has the rules.
//!
//! A command fetches what it needs, works out a [`Change`] against the [`Stock`], and stores that only if
//! the stock is still the same. So nothing slow holds the store's writer, and a refusal changes nothing.

mod adding;
mod announcing;
mod authoring;
mod change;
mod controls;
mod fetching;
mod listing;
mod page;
mod pieces;
mod publishing;
pub mod recipes;
mod sharing;
mod stock;

use std::{ops::ControlFlow, sync::Arc};

use api::{
    Code, Refusal,
    commands::{Command, Outcome, PackPart, PartCommand},
};
use change::Change;
pub use listing::PartSummary;
use parts::Bundle;
use stock::Stock;
pub use stock::{Library, built_in};

use crate::{Realm, access::Actor, commands::Ticket};

/// Against another process, or the world taking a recipe in.
const ATTEMPTS: usize = 3;

/// Each file's path and bytes.
type Files = Vec<(String, Vec<u8>)>;
/// What is left of a command once all is fetched. It only computes.
type Plan = Arc<dyn Fn(&Stock) -> Result<Change, Refusal> + Send + Sync>;

fn wrong_state(message: String) -> Refusal {
    Refusal::new(Code::WrongState, message)
}

async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    tokio::task::spawn_blocking(work).await.map_err(|_| Refusal::internal())?
}

impl Realm {
    pub(crate) async fn change_parts(
        &self,
        ticket: Ticket,
        command: PartCommand,
    ) -> Result<Outcome, Refusal> {
        self.carry_out(&ticket, Box::pin(self.plan(command))).await
    }

    /// `pack_part` as the operator, for files that are too large for a command's body.
    pub async fn pack_from_console(&self, files: Files) -> Result<Outcome, Refusal> {
        let command = serde_json::json!(Command::from(PackPart { files: Vec::new() }));
        let (ticket, _) = Ticket::issue(&Actor::console(), command.to_string().as_bytes())?;
        self.carry_out(&ticket, async { authoring::pack(files) }).await
    }

    async fn plan(&self, command: PartCommand) -> Result<Plan, Refusal> {
        use PartCommand as C;
        Ok(match command {
            C::AddPart(add) => self.add_part(add.address.parse()?, add.overwrite).await?,
            C::UpdatePart(update) => self.update_part(update).await?,
            C::PackPart(pack) => authoring::pack(authoring::decoded(pack.files)?)?,
            C::WritePart(write) => self.write_part(write).await?,
            C::ImportSpells(import) => self.import_spells(import).await?,
            C::CopyToPart(copy) => Arc::new(move |stock| pieces::copy(stock, &copy)),
            C::SharePart(share) => Arc::new(move |stock| sharing::share(stock, &share)),
            C::UsePart(switch) => Arc::new(move |stock| change::switch(stock, &switch)),
            C::RemovePart(remove) => Arc::new(move |stock| change::remove(stock, &remove.part)),
        })
    }

    async fn carry_out(
        &self,
        ticket: &Ticket,
        planning: impl Future<Output = Result<Plan, Refusal>>,
    ) -> Result<Outcome, Refusal> {
        // One at a time, since each may hold 100 MiB.
        let busy = |_| {
            Refusal::new(Code::Busy, "Another change to the parts is under way. Try again shortly.")
        };
        let _alone = self.library.changing.try_lock().map_err(busy)?;
        if let Some(earlier) = self.answer_given_before(ticket).await? {
            return Ok(earlier);
        }
        let stored = match planning.await {
            Ok(plan) => self.store_change(ticket, plan).await,
            Err(refusal) => Err(refusal),
        };
        let outcome = match stored {
            Ok(outcome) => outcome,
            Err(refusal) => self.conclude_slow(ticket, Err(refusal)).await?,
        };
        // So that a recipe is there by the time of the answer. Failing that, it is at the next beat.
        if let Some(host) = self.world_door() {
            _ = host.advance(0).await;
        }
        self.update_rooms().await;
        Ok(outcome)
    }

    async fn store_change(&self, ticket: &Ticket, plan: Plan) -> Result<Outcome, Refusal> {
        for _ in 0..ATTEMPTS {
            let stock = self.library.stock_with_recipes().await?;
            let (plan, seen) = (plan.clone(), stock.clone());
            let change = off_thread(move || plan(&seen)?.checked(&seen)).await?;
            let mut writer = match self.begin(ticket).await? {
                ControlFlow::Continue(writer) => writer,
                ControlFlow::Break(earlier) => return Ok(earlier),
            };
            if writer.parts_revision().await? == stock.revision {
                let done = change.store(&mut writer, &stock, self.clock.now()).await?;
                return self.conclude(ticket, writer, Ok(done)).await;
            }
        }
        Err(Refusal::new(Code::Conflict, "The parts were changed meanwhile. Try again."))
    }
}

/// With the address of each part that it refers to.
fn packed(
    stock: &Stock,
    (manifest, files): (parts::Manifest, parts::Copied),
) -> Result<Bundle, Refusal> {
    let address = |id: &str| {
        let origin = stock.find(id).and_then(|part| part.origin.as_ref());
        origin.map_or(id, |origin| &origin.address).to_owned()
    };
    Bundle::pack(manifest, files, address)
}
