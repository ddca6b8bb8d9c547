//! The world's side of a game server: taking its tidings in, and what follows from them.

use std::time::Duration;

use api::{
    Code, Refusal, Via,
    commands::{SetGameControls, WorldCommand},
    views::{GameFeed, GameTrouble, Verdict},
};
use linked::{Heard, LinkedWorld, Tidings};
use society::Rejection;
use terms::{Keyword, Verb, WallTime, Ward};

use super::{Host, World, orders::name};
use crate::{
    StoreError,
    commands::{Done, refusal},
    game::GameState,
    minds::Asking,
    store::AuditRow,
};

/// How much later than its interval the game may save, and still not be thought stopped.
const SAVING_SLACK: Duration = Duration::from_secs(120);

impl World {
    pub(super) fn keep_time(&mut self, now: WallTime) {
        if let Some((linked, society)) = self.simulation.linked_mut() {
            linked.keep_time(self.settings.epoch, now, society);
        }
    }

    pub(super) fn set_game_controls(&mut self, set: SetGameControls) -> Result<Done, Rejection> {
        let (linked, _) = self.simulation.linked_mut().ok_or(Rejection::Unsupported)?;
        let mut controls = linked.controls().clone();
        controls.verbs.extend(set.allow.into_iter().flatten());
        controls.verbs.retain(|verb| !set.forbid.as_ref().is_some_and(|it| it.contains(verb)));
        controls.is_stopped = set.stopped.unwrap_or(controls.is_stopped);
        let allowed = match Vec::from_iter(controls.verbs.iter().map(|it| it.key())).join(", ") {
            none if none.is_empty() => "nothing".to_owned(),
            verbs => verbs,
        };
        let state = if controls.is_stopped { "stopped, and otherwise allowed" } else { "allowed" };
        linked.set_controls(controls);
        Ok(Done::new(format!("The game's script is now {state}: {allowed}.")))
    }

    /// Refuses at once what the game would never be asked, or cannot do.
    pub(super) fn check_against_game(&self, command: &WorldCommand) -> Result<(), Refusal> {
        use WorldCommand as C;
        let Some(linked) = self.simulation.linked() else { return Ok(()) };
        let is_unsupported = match command {
            C::SpawnResident(_) => return require(linked, Verb::Login),
            C::DespawnResident(_) | C::RetireResident(_) => return require(linked, Verb::Logout),
            C::DecideNow(_) => return require(linked, Verb::Activity),
            C::SetHardcore(set) => set.lethality.is_some(),
            C::SetWard(set) => set.ward == Ward::HealthFloor,
            C::PreviewDirection(_) | C::SetPopulation(_) | C::SetZonePopulation(_) => true,
            C::PlanPopulation(_) | C::CreateHome(_) => true,
            _ => false,
        };
        if is_unsupported { Err(refusal(Rejection::Unsupported)) } else { Ok(()) }
    }
}

fn require(linked: &LinkedWorld, verb: Verb) -> Result<(), Refusal> {
    let message = match linked.support() {
        _ if linked.carries_out(verb) => return Ok(()),
        None => "That takes the game's script, which is not running.".to_owned(),
        Some(_) if !linked.supports(verb) => "This game server's script cannot do that.".to_owned(),
        Some(_) if linked.controls().is_stopped => {
            "Everything is stopped. Turn that off under Game.".to_owned()
        }
        Some(_) => format!("Allow “{}” under Game first.", verb.label()),
    };
    Err(Refusal::new(Code::WrongState, message))
}

impl Host {
    pub(super) fn hear(&self, world: &mut World, tidings: Result<Tidings, String>) {
        let now = self.clock.now();
        let (Some(game), Some((linked, society))) = (&self.game, world.simulation.linked_mut())
        else {
            return;
        };
        let outage = tidings.as_ref().err().cloned();
        match (&outage, std::mem::replace(&mut world.outage, outage.clone())) {
            (Some(cause), before) if before != outage => tracing::warn!("{cause}"),
            (None, Some(_)) => tracing::info!("the game's database answers again"),
            _ => {}
        }
        match tidings {
            Ok(tidings) => linked.hear(tidings, society),
            Err(_) => linked.lose_touch(society),
        }
        let interval = game.connector.save_interval();
        let unsaved_since = linked.alive_at().filter(|at| now.since(*at) > interval + SAVING_SLACK);
        world.heard_at = outage.is_none().then(|| unsaved_since.unwrap_or(now));
        world.feed = Some(GameFeed {
            saved_every_minutes: linked
                .support()
                .is_none()
                .then(|| interval.as_secs().div_ceil(60) as u32),
            trouble: outage
                .map(|_| GameTrouble::Unreachable)
                .or(unsaved_since.map(|_| GameTrouble::Unsaved)),
        });
    }

    /// Call it once the world is saved.
    pub(super) fn post_game(&self, world: &World) {
        if let Some((game, linked)) = self.game.as_ref().zip(world.simulation.linked()) {
            game.post(GameState::of(linked, world.simulation.society(), world.outage.clone()));
        }
    }
}

/// In the commit that saves the tidings, so that each is audited or answered once.
pub(super) async fn follow_up(
    world: &mut World,
    asking: &mut Asking<'_>,
) -> Result<(), StoreError> {
    let Some((linked, society)) = world.simulation.linked_mut() else { return Ok(()) };
    let Heard { whispers, dead, mistaken } = linked.take_heard();
    let dead = dead.into_iter().map(|id| {
        (
            Verdict::Done,
            format!("{} died for good. The guid, name and account agreed.", name(society, id)),
        )
    });
    let mistaken = mistaken.into_iter().map(|id| {
        (
            Verdict::Refused,
            format!(
                "A death did not count for {}: the name or account was another's.",
                name(society, id)
            ),
        )
    });
    for (verdict, summary) in Vec::from_iter(dead.chain(mistaken)) {
        let (at, summary) = (asking.now, summary.as_str());
        let row = AuditRow {
            at,
            account: None,
            actor: "Hardcore",
            by_admin: true,
            via: Via::Game,
            command: None,
            verdict,
            summary,
        };
        asking.writer.insert_audit(row).await?;
    }
    for whisper in whispers {
        asking.whisper_in_game(&mut world.simulation, whisper).await?;
    }
    Ok(())
}
