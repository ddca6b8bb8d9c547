//! What is drawn on the floor: where not to stand, and where to.

use combat::{
    Heading, Length, Tick,
    content::{Effect, Shape, Targeting},
    fight::Side,
    view::Figure,
};
use terms::{Point, School};

use crate::Sight;

/// A wider burst fills the room, and there is no edge to show.
const WIDEST_SHOWN: Length = Length::metres(20);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Danger,
    /// A blow that is shared among all in it.
    Gather,
    /// It does the enemy good.
    Boon,
    Ours(School),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Marking {
    pub meaning: Meaning,
    pub centre: Point,
    pub radius: Length,
    /// For a cone.
    pub toward: Option<Heading>,
    pub from: Tick,
    /// After this it is no longer a warning, but the thing itself.
    pub strikes: Tick,
}

pub fn markings(sight: &Sight) -> Vec<Marking> {
    let patches = sight.view.patches.iter().map(|patch| {
        let ability = &sight.content.abilities[patch.ability];
        let meaning = match (patch.side, ability.target) {
            (Side::Party, _) => Meaning::Ours(ability.school),
            (Side::Enemy, Targeting::Friendly) => Meaning::Boon,
            (Side::Enemy, _) => Meaning::Danger,
        };
        let (centre, radius) = (patch.centre, patch.radius);
        Marking {
            meaning,
            centre,
            radius,
            toward: None,
            from: patch.placed,
            strikes: patch.strikes,
        }
    });
    let casts = sight.foes().filter_map(|foe| of_cast(sight, foe));
    patches.chain(casts).chain(sight.members().flat_map(|member| burdens(sight, member))).collect()
}

fn of_cast(sight: &Sight, foe: &Figure) -> Option<Marking> {
    let cast = foe.cast?;
    let ability = Some(&sight.content.abilities[cast.ability])
        .filter(|it| it.target == Targeting::Hostile)?;
    let (meaning, centre, radius, toward) = match ability.shape {
        Shape::Burst(radius) if radius <= WIDEST_SHOWN => {
            (Meaning::Danger, foe.position, radius, None)
        }
        Shape::Cone => (Meaning::Danger, foe.position, ability.range + foe.bulk, Some(cast.toward)),
        Shape::Circle { radius, splits, .. } => {
            let meaning = if splits { Meaning::Gather } else { Meaning::Danger };
            (meaning, sight.view.figure(cast.target?)?.position, radius, None)
        }
        _ => return None,
    };
    Some(Marking { meaning, centre, radius, toward, from: cast.started, strikes: cast.ends })
}

/// Auras that will lash out at those around their holder.
fn burdens<'a>(sight: &'a Sight, member: &'a Figure) -> impl Iterator<Item = Marking> {
    member.auras.iter().filter_map(|held| {
        let aura = Some(&sight.content.auras[held.aura]).filter(|aura| aura.harmful)?;
        let radius = aura.all_effects().find_map(|effect| match effect {
            &Effect::Trigger(id)
                if let Shape::Circle { radius, .. } = sight.content.abilities[id].shape =>
            {
                Some(radius)
            }
            _ => None,
        })?;
        let (meaning, centre) = (Meaning::Danger, member.position);
        Some(Marking {
            meaning,
            centre,
            radius,
            toward: None,
            from: held.gained,
            strikes: held.ends,
        })
    })
}
