//! Decides who a new realm's first residents are, and who comes in place of the dead.

use std::sync::Arc;

use linked::LinkedWorld;
use society::{Capabilities, Dice, MAX_RESIDENTS, NewResident, Rejection, Society};
use terms::{Activity, RealmTime, RecipeId, ResidentId, Tier, WakingHours, WorldKind};
use world::BuiltInWorld;

use crate::{Content, Simulation, either::Either};

const RESIDENTS_PER_FIRST_GUILD: usize = 25;
const MAX_FIRST_GUILDS: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Founding {
    pub seed: u64,
    pub residents: usize,
}

fn shuffled<'a, T>(items: impl Iterator<Item = &'a T>, dice: &mut Dice) -> Vec<&'a T> {
    let mut items: Vec<_> = items.collect();
    for last in (1..items.len()).rev() {
        items.swap(last, dice.below(last as u32 + 1) as usize);
    }
    items
}

/// All different. No given or family name comes again until all of them have been used.
fn names<'a>(content: &'a Content, dice: &mut Dice) -> impl Iterator<Item = String> + use<'a> {
    let given = shuffled(content.given_names.iter(), dice);
    let family = shuffled(content.family_names.iter(), dice);
    (0..given.len() * family.len()).map(move |index| {
        let (round, turn) = (index / given.len(), index % given.len());
        format!("{} {}", given[turn], family[(turn * 7 + round) % family.len()])
    })
}

impl Simulation {
    /// A realm that has had all the residents that it may have gets none.
    pub(crate) fn welcome_newcomer(&mut self, dead: ResidentId) {
        let content = Arc::clone(self.content());
        let mut dice = Dice::new(self.society.seed(), b"newnames", dead.0, self.now());
        for name in names(&content, &mut dice) {
            if !matches!(self.society.fill_vacancy(dead, name), Err(Rejection::NameTaken(_))) {
                break;
            }
        }
    }

    /// Everyone is in the world at the start of the first day, and their arrivals are its first events.
    /// A realm on a game server has none until it hears from that.
    pub fn found(content: Arc<Content>, founding: Founding) -> Result<Self, Rejection> {
        if founding.residents > MAX_RESIDENTS {
            return Err(Rejection::OutOfRange {
                field: "residents",
                least: 0,
                most: MAX_RESIDENTS as i32,
            });
        }
        let mut society =
            Society::new(Arc::clone(&content.setting), Capabilities::ALL, founding.seed);
        let (mut deck, mut leading): (Vec<RecipeId>, _) = (Vec::new(), Vec::new());
        for (share, draft) in &content.recipes {
            let id = society.create_recipe(draft.clone())?;
            deck.extend(std::iter::repeat_n(id, (*share).into()));
            if draft.traits.sociability >= 50 && draft.allows(Activity::Quest) {
                leading.push(id);
            }
        }
        if content.world == WorldKind::AzerothCore {
            society.set_capabilities(Capabilities::default());
            let world = Box::new(LinkedWorld::new(Arc::clone(&content.atlas)));
            return Ok(Self::new(content, society, Either::Linked(world)));
        }
        let mut dice = Dice::new(founding.seed, b"founding", 0u32, RealmTime(0));
        let deck = shuffled(deck.iter(), &mut dice);
        let guilds = (2 + founding.residents / RESIDENTS_PER_FIRST_GUILD).min(MAX_FIRST_GUILDS);
        let guilds = guilds.min(founding.residents / 4);

        for (index, name) in names(&content, &mut dice).take(founding.residents).enumerate() {
            let leads = index < guilds;
            let (faction, rank) = (content.world.factions()[index % 2], index / 2);
            // Most are beginners, so that they meet; a few veterans already live in the far lands.
            let level = match rank % 10 {
                _ if leads => dice.within(3..=8),
                0..=4 => dice.within(1..=5),
                5..=7 => dice.within(5..=11),
                8 => dice.within(11..=16),
                _ => dice.within(15..=21),
            };
            // Leaders are up through the first morning. The rest rise at all hours, in turn.
            let from = if leads { 23 - index % 8 } else { (rank * 7 + index % 2 * 12) % 24 } as u8;
            let recipe = dice.pick(&leading).filter(|_| leads).unwrap_or(deck[index % deck.len()]);
            society.create_resident(NewResident {
                faction: Some(faction),
                level: Some(level as u8),
                tier: leads.then_some(Tier::Hero),
                recipe: Some(*recipe),
                waking_hours: Some(WakingHours::rising_at(from)),
                ..NewResident::named(name)
            })?;
        }
        let world = BuiltInWorld::new(Arc::clone(&content.atlas));
        let mut simulation = Self::new(content, society, Either::BuiltIn(world));
        simulation.step_to(RealmTime(0));
        for founder in (1..=guilds as u32).map(ResidentId) {
            simulation.society.found_guild(founder);
        }
        Ok(simulation)
    }
}
