//! Carries out commands for the director, the population planner and the rules of death.
//!
//! A brief and a player's name stay out of the audit log.

use api::{
    Refusal,
    commands::{
        Outcome, PreviewDirection, PublishDirection, SetHardcore, SetPopulation, SetWard,
        SetZonePopulation,
    },
};
use society::{Brief, DeathRules, PopulationRules, Rejection, Society, Trigger, Warded, ZoneQuota};
use terms::{DirectionId, DirectionState, Keyword, name_key};

use super::orders::{Applied, name};
use crate::{
    commands::{Done, Halt},
    store::Reader,
    text::on_or_off,
};

const USUAL_CAST: u8 = 5;
const USUAL_FLOOR: u8 = 25;

pub async fn preview(
    reader: &mut Reader,
    society: &mut Society,
    preview: PreviewDirection,
) -> Result<Done, Halt> {
    let PreviewDirection { experience, zone, player, brief, residents, publish } = preview;
    let player = match player.filter(|name| !name.trim().is_empty()) {
        Some(name) => {
            let missing = || Refusal::not_found("character").at("player");
            Some(reader.character_named(&name).await?.ok_or_else(missing)?.id)
        }
        None => None,
    };
    let (text, is_published) = (brief.unwrap_or_default(), publish.unwrap_or(false));
    let brief = Brief { experience, zone, player, text, is_published };
    if is_published {
        check_discretion(reader, &brief).await?;
    }
    let id = society.preview_direction(brief, residents.unwrap_or(USUAL_CAST))?;
    let summary = format!("Previewed {}.", experience.label().to_lowercase());
    Ok(Done::new(summary).with(Outcome::created(id.0)))
}

pub async fn publish(
    reader: &mut Reader,
    society: &mut Society,
    PublishDirection { direction: id, publish }: PublishDirection,
) -> Result<Done, Halt> {
    if publish {
        check_discretion(
            reader,
            &society.direction(id).ok_or(Rejection::UnknownDirection(id))?.brief,
        )
        .await?;
    }
    society.publish_direction(id, publish)?;
    Ok(Done::new(if publish { "Published a brief." } else { "Withheld a brief." }))
}

/// The player's name stays private even when the brief does not.
async fn check_discretion(reader: &mut Reader, brief: &Brief) -> Result<(), Halt> {
    let Some(id) = brief.player else { return Ok(()) };
    if reader.character(id).await?.is_some_and(|character| names(&brief.text, &character.name)) {
        let message =
            "The brief names the player, so it cannot be published. Leave their name out.";
        return Err(Refusal::invalid("brief", message).into());
    }
    Ok(())
}

/// By the whole of the name, or its first word. Not every script has spaces between its words.
fn names(text: &str, name: &str) -> bool {
    let words = |text: &str| {
        let key = name_key(text);
        Vec::from_iter(key.split(|c: char| !c.is_alphanumeric()).map(str::to_owned))
    };
    let (text, first) = (words(text), words(name).swap_remove(0));
    let is_unspaced = first.contains(|c| c >= '\u{e00}');
    text.iter().any(|word| *word == first || is_unspaced && word.contains(&first))
}

pub fn start(society: &mut Society, id: DirectionId) -> Applied {
    let cast = society.start_direction(id)?;
    Ok(Done::new(format!("Started a direction, with a cast of {cast}.")))
}

pub fn undo(society: &mut Society, id: DirectionId) -> Applied {
    let is_preview = society.direction(id).is_some_and(|it| it.state == DirectionState::Preview);
    let restored = society.undo_direction(id)?;
    Ok(Done::new(match is_preview {
        true => "Dropped a preview.".to_owned(),
        false => format!("Undid a direction, and gave {restored} their own goal back."),
    }))
}

pub fn set_population(society: &mut Society, set: SetPopulation) -> Applied {
    let before = society.population().rules;
    let [hearthsworn, tidebound] = before.faction_caps;
    let rules = PopulationRules {
        enabled: set.enabled.unwrap_or(before.enabled),
        every_minutes: set.every_minutes.unwrap_or(before.every_minutes),
        realm_cap: set.realm_cap.unwrap_or(before.realm_cap),
        faction_caps: [
            set.hearthsworn_cap.unwrap_or(hearthsworn),
            set.tidebound_cap.unwrap_or(tidebound),
        ],
        foreground_cap: set.foreground_cap.unwrap_or(before.foreground_cap),
        background_cap: set.background_cap.unwrap_or(before.background_cap),
    };
    society.set_population_rules(rules)?;
    Ok(Done::new(format!(
        "Set the population planner {}, with room for {} and {} in the foreground.",
        on_or_off(rules.enabled),
        rules.realm_cap,
        rules.foreground_cap
    )))
}

pub fn set_zone_population(society: &mut Society, set: SetZonePopulation) -> Applied {
    let (zone, before) = (set.zone, society.population().quota(set.zone));
    let (target, cap) = (set.target.unwrap_or(before.target), set.cap.unwrap_or(before.cap));
    society.set_zone_quota(ZoneQuota { zone, target, cap })?;
    let zone = &society.known_zone(zone)?.name;
    Ok(Done::new(format!("Gave {zone} a target of {target} and a cap of {cap}.")))
}

pub fn plan_population(society: &mut Society) -> Done {
    society.plan_population(Trigger::Button);
    Done::new("Planned the population.")
}

pub fn set_hardcore(society: &mut Society, set: SetHardcore) -> Applied {
    let before = society.hardcore().rules;
    let rules = DeathRules {
        permanent_death: set.permanent_death.unwrap_or(before.permanent_death),
        verified_death: set.verified_death.unwrap_or(before.verified_death),
        memorials: set.memorials.unwrap_or(before.memorials),
        lethality: set.lethality.unwrap_or(before.lethality),
    };
    society.set_death_rules(rules)?;
    let [death, verified, memorials] =
        [rules.permanent_death, rules.verified_death, rules.memorials].map(on_or_off);
    Ok(Done::new(format!(
        "Set permanent death {death}, for {} falls in 100, with verification {verified} and memorials {memorials}.",
        rules.lethality
    )))
}

pub fn set_ward(
    society: &mut Society,
    SetWard { resident, ward, health_floor }: SetWard,
) -> Applied {
    society.set_ward(Warded { resident, ward, floor: health_floor.unwrap_or(USUAL_FLOOR) })?;
    Ok(Done::new(format!("Set the ward of {} to “{}”.", name(society, resident), ward.label())))
}

#[cfg(test)]
mod tests {
    use super::names;

    #[test]
    fn a_name_is_found_in_any_case_but_not_inside_another_word() {
        assert!(names("Wait for ADA's return", "Ada Quill") && names("等待小明归来", "小明"));
        assert!(!names("An adamant quill", "Ada Quill"));
    }
}
