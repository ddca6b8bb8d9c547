//! What an agent has its resident do in the world.

use api::{
    Refusal, Scope,
    commands::{Act, Deed, Outcome},
};
use sim::Simulation;
use society::{Balk, Pursuit};
use terms::{Activity, Keyword, Verb, ZoneId, name_key};

use super::{Answer, Sitting, required, sending::resident_named, wrong_state};
use crate::{
    commands::{Done, Halt},
    store::Writer,
};

impl From<Balk> for Halt {
    fn from(balk: Balk) -> Self {
        wrong_state(balk.to_string())
    }
}

impl Sitting {
    pub(super) async fn act(
        &mut self,
        writer: &mut Writer,
        simulation: &mut Simulation,
        act: Act,
    ) -> Answer {
        let me = self.resident.id;
        if let Some(activity) = Activity::from_key(act.action.key()) {
            self.require(Scope::Travel)?;
            if simulation.linked().is_some_and(|linked| !linked.carries_out(Verb::Activity)) {
                return Err(wrong_state(
                    "The owner has not allowed the game's bots to be steered.",
                ));
            }
            let zone =
                act.zone.map_or(Ok(self.resident.zone), |name| zone_named(simulation, &name))?;
            simulation.society_mut().steer(me, Pursuit { activity, zone })?;
        } else {
            self.require(Scope::Party)?;
            let society = simulation.society_mut();
            let with =
                required("with", act.with).and_then(|name| resident_named(society, "with", &name));
            let request = match act.action {
                Deed::JoinParty => society.ask_to_join(me, with?)?,
                Deed::JoinGuild => society.ask_to_enlist(me, with?)?,
                _ => society.ask_to_leave(me)?,
            };
            self.holder.tenure.request = Some(request);
            writer.save_holder(&self.holder).await?;
        }
        let summary =
            format!("Asked {} to {}.", self.resident.name, act.action.label().to_lowercase());
        Ok(Done::new(summary).with(Outcome::pending()))
    }
}

fn zone_named(simulation: &Simulation, name: &str) -> Result<ZoneId, Refusal> {
    let key = name_key(name.trim());
    let zone = simulation.content().atlas.zones().find(|zone| name_key(&zone.name) == key);
    zone.map(|zone| zone.id).ok_or_else(|| {
        Refusal::invalid("zone", "There is no zone of that name. `look` lists them.")
    })
}
