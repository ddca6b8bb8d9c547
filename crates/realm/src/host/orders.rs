//! Carries out commands to the world. The rules do the checking; a refusal changes nothing.

use api::{
    Refusal,
    commands::{
        AddMemory, AdjustRelationship, CreateRecipe, CreateResident, Outcome, SetCommunitySwitches,
        SetGuildGoal, UpdateRecipe, UpdateResident, WorldCommand,
    },
};
use society::{Lifecycle, NewResident, RecipeDraft, Rejection, ResidentUpdate, Society, Switches};
use terms::{Activity, Keyword, RecipeId, ResidentId, Traits};

use super::{World, directing, housing};
use crate::{
    commands::{Done, refusal},
    text::on_or_off,
};

const USUAL_IMPORTANCE: u8 = 5;
const USUAL_TRAIT: u8 = 50;

pub(super) type Applied = Result<Done, Rejection>;

impl World {
    pub(super) fn apply(&mut self, command: WorldCommand) -> Result<Done, Refusal> {
        use WorldCommand as C;
        let society = self.simulation.society_mut();
        let applied = match command {
            C::CreateResident(create) => create_resident(society, create),
            C::UpdateResident(update) => update_resident(society, update),
            C::SpawnResident(order) => request(society, order.resident, Lifecycle::Spawn),
            C::PauseResident(order) => request(society, order.resident, Lifecycle::Pause),
            C::ResumeResident(order) => request(society, order.resident, Lifecycle::Resume),
            C::DespawnResident(order) => request(society, order.resident, Lifecycle::Despawn),
            C::RetireResident(order) => request(society, order.resident, Lifecycle::Retire),
            C::DecideNow(order) => society.decide_now(order.resident).map(|()| {
                Done::new(format!("Made {} decide.", name(society, order.resident)))
                    .with(Outcome::pending())
            }),
            C::AddMemory(add) => add_memory(society, add),
            C::RemoveMemory(remove) => {
                society.remove_memory(remove.resident, remove.memory).map(|()| {
                    Done::new(format!("Removed a memory from {}.", name(society, remove.resident)))
                })
            }
            C::AdjustRelationship(adjust) => adjust_relationship(society, adjust),
            C::CreateRecipe(create) => create_recipe(society, create),
            C::UpdateRecipe(update) => update_recipe(society, update),
            C::ApplyRecipe(apply) => apply_recipe(society, apply.recipe),
            C::SetGuildGoal(set) => set_guild_goal(society, set),
            C::SetCommunitySwitches(set) => Ok(set_switches(society, set)),
            C::SetRealmProfile(set) => return self.settings.set_profile(set),
            C::SetVisitorEdition(set) => Ok(self.settings.set_edition(set)),
            C::SetRegistration(set) => Ok(self.settings.set_registration(set.registration)),
            C::StartDirection(start) => directing::start(society, start.direction),
            C::UndoDirection(undo) => directing::undo(society, undo.direction),
            C::SetPopulation(set) => directing::set_population(society, set),
            C::SetZonePopulation(set) => directing::set_zone_population(society, set),
            C::PlanPopulation(_) => Ok(directing::plan_population(society)),
            C::SetHardcore(set) => directing::set_hardcore(society, set),
            C::SetWard(set) => directing::set_ward(society, set),
            C::CreateHome(create) => housing::create(society, create),
            C::UpdateHome(update) => housing::update(society, update),
            C::RemoveHome(remove) => housing::remove(society, remove.home),
            C::AssignHome(assign) => return housing::assign(society, assign),
            C::SetGameControls(set) => self.set_game_controls(set),
            // These need the store, so `carry_out` has already taken them.
            C::LaunchRun(_)
            | C::Whisper(_)
            | C::EraseMemories(_)
            | C::PreviewDirection(_)
            | C::PublishDirection(_) => return Err(Refusal::internal()),
        };
        applied.map_err(refusal)
    }
}

pub(super) fn name(society: &Society, id: ResidentId) -> &str {
    society.resident(id).map_or("a resident", |resident| resident.name.as_str())
}

fn recipe_name(society: &Society, id: RecipeId) -> &str {
    society.recipe(id).map_or("", |recipe| &recipe.latest.name)
}

fn create_resident(society: &mut Society, create: CreateResident) -> Applied {
    let CreateResident {
        name: typed,
        ancestry,
        class,
        faction,
        level,
        zone,
        tier,
        goal,
        recipe,
        waking_hours,
        preferred_zones,
        spawn,
    } = create;
    let preferred_zones = preferred_zones.unwrap_or_default();
    let new = NewResident {
        name: typed,
        ancestry,
        class,
        faction,
        level,
        zone,
        tier,
        goal,
        recipe,
        waking_hours,
        preferred_zones,
        spawn,
    };
    let id = society.create_resident(new)?;
    let outcome = if spawn == Some(false) { Outcome::default() } else { Outcome::pending() };
    Ok(Done::new(format!("Created the resident {}.", name(society, id)))
        .with(Outcome { id: Some(id.0.into()), ..outcome }))
}

fn update_resident(society: &mut Society, update: UpdateResident) -> Applied {
    let UpdateResident {
        resident,
        name: renamed,
        tier,
        goal,
        recipe,
        waking_hours,
        preferred_zones,
    } = update;
    let before = name(society, resident).to_owned();
    society.update_resident(
        resident,
        ResidentUpdate { name: renamed, tier, goal, waking_hours, preferred_zones, recipe },
    )?;
    Ok(Done::new(match name(society, resident) {
        after if after == before => format!("Edited {after}."),
        after => format!("Edited {before}, now named {after}."),
    }))
}

fn request(society: &mut Society, resident: ResidentId, change: Lifecycle) -> Applied {
    society.request(resident, change)?;
    let summary =
        format!("Asked for {} to be {}.", name(society, resident), change.past_participle());
    Ok(Done::new(summary).with(Outcome::pending()))
}

/// The text stays out of the audit log, so that removing the memory really removes it.
fn add_memory(
    society: &mut Society,
    AddMemory { resident, text, importance }: AddMemory,
) -> Applied {
    let id = society.add_memory(resident, &text, importance.unwrap_or(USUAL_IMPORTANCE))?;
    Ok(Done::new(format!("Added a memory to {}.", name(society, resident)))
        .with(Outcome::created(id.0)))
}

fn adjust_relationship(
    society: &mut Society,
    AdjustRelationship { resident, other, trust, note }: AdjustRelationship,
) -> Applied {
    society.adjust_relationship(resident, other.into(), trust, note.as_deref())?;
    Ok(Done::new(format!(
        "Set the trust of {} in {} to {trust}.",
        name(society, resident),
        name(society, other)
    )))
}

/// Sociability, aggression, curiosity and economy, each as given or else as in `usual`.
fn traits([sociability, aggression, curiosity, economy]: [Option<u8>; 4], usual: Traits) -> Traits {
    Traits {
        sociability: sociability.unwrap_or(usual.sociability),
        aggression: aggression.unwrap_or(usual.aggression),
        curiosity: curiosity.unwrap_or(usual.curiosity),
        economy: economy.unwrap_or(usual.economy),
    }
}

fn create_recipe(society: &mut Society, create: CreateRecipe) -> Applied {
    let usual = Traits {
        sociability: USUAL_TRAIT,
        aggression: USUAL_TRAIT,
        curiosity: USUAL_TRAIT,
        economy: USUAL_TRAIT,
    };
    let id = society.create_recipe(RecipeDraft {
        name: create.name,
        description: create.description.unwrap_or_default(),
        tags: create.tags.unwrap_or_default(),
        traits: traits(
            [create.sociability, create.aggression, create.curiosity, create.economy],
            usual,
        ),
        activities: create.activities.unwrap_or_else(|| Activity::ALL.to_vec()),
    })?;
    let outcome = Outcome { version: Some(1), ..Outcome::created(id.0) };
    Ok(Done::new(format!("Created the recipe {}.", recipe_name(society, id))).with(outcome))
}

fn update_recipe(society: &mut Society, update: UpdateRecipe) -> Applied {
    let id = update.recipe;
    let before = society.recipe(id).ok_or(Rejection::UnknownRecipe(id))?.latest.clone();
    let draft = RecipeDraft {
        name: update.name.unwrap_or(before.name),
        description: update.description.unwrap_or(before.description),
        tags: update.tags.unwrap_or(before.tags),
        traits: traits(
            [update.sociability, update.aggression, update.curiosity, update.economy],
            before.traits,
        ),
        activities: update.activities.unwrap_or(before.activities),
    };
    let version = society.update_recipe(id, update.expected_version, draft)?;
    let outcome = Outcome { version: Some(version), ..Outcome::default() };
    Ok(Done::new(format!("Saved version {version} of the recipe {}.", recipe_name(society, id)))
        .with(outcome))
}

fn apply_recipe(society: &mut Society, id: RecipeId) -> Applied {
    let moved = society.apply_recipe(id)?;
    let residents = if moved == 1 { "resident" } else { "residents" };
    Ok(Done::new(format!(
        "Updated {moved} {residents} to the latest version of {}.",
        recipe_name(society, id)
    )))
}

fn set_guild_goal(society: &mut Society, SetGuildGoal { guild, goal }: SetGuildGoal) -> Applied {
    society.set_guild_goal(guild, goal)?;
    let name = society.guild(guild).map_or("a guild", |guild| &guild.name);
    Ok(Done::new(format!("Set the goal of {name} to “{}”.", goal.label())))
}

fn set_switches(society: &mut Society, set: SetCommunitySwitches) -> Done {
    let before = society.switches();
    let automatic_parties = set.automatic_parties.unwrap_or(before.automatic_parties);
    let guild_recruitment = set.guild_recruitment.unwrap_or(before.guild_recruitment);
    society.set_switches(Switches { automatic_parties, guild_recruitment });
    let [parties, recruitment] = [automatic_parties, guild_recruitment].map(on_or_off);
    Done::new(format!("Set automatic parties {parties} and guild recruitment {recruitment}."))
}
