//! Whole runs played by companions, for measuring a dungeon, a boss or a class.

mod tally;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
pub use tally::{BossTally, ClassTally, Outcome, Summary};
use terms::{Class, CombatRole, Difficulty, Keyword};

use crate::{
    RestoreError, Seed, Ticks,
    companion::{Companion, Style},
    content::{ContentPack, DungeonId},
    fight::{Actor, Fight, Identity, Intent, PackState, Seat, Setup, SetupError},
    saving,
};

/// A run that takes longer than this is lost.
const TIME_LIMIT: Ticks = Ticks::seconds(45 * 60);
/// In the order in which a party needs them.
pub const ROLES: [CombatRole; 5] = [
    CombatRole::Tank,
    CombatRole::Healer,
    CombatRole::Damage,
    CombatRole::Damage,
    CombatRole::Damage,
];

#[derive(Clone, Debug)]
pub struct Trial {
    pub dungeon: DungeonId,
    pub difficulty: Difficulty,
    pub style: Style,
    /// Its seats go to damage, or if it is damage, to tanks and healers.
    pub without: Option<CombatRole>,
    /// Classes that must come. The seed fills the other seats.
    pub with: Vec<Class>,
    /// The index of the only pack to fight.
    pub only_pack: Option<usize>,
    /// A run is lost at the first wipe beyond these.
    pub wipes_allowed: u32,
}

impl Trial {
    pub fn of(dungeon: DungeonId) -> Self {
        Self {
            dungeon,
            difficulty: Difficulty::Normal,
            style: Style::default(),
            without: None,
            with: Vec::new(),
            only_pack: None,
            wipes_allowed: 0,
        }
    }

    /// A class of `with` for which the party has no seat.
    pub fn unseated(&self) -> Option<Class> {
        let mut party = self.party(Seed([0; 32]));
        self.with.iter().copied().find(|class| {
            party.iter().position(|seated| seated == class).map(|seat| party.remove(seat)).is_none()
        })
    }

    pub fn party(&self, seed: Seed) -> Vec<Class> {
        let (mut draw, mut wanted) = (seed.derive("party"), self.with.clone());
        let mut fill = |(seat, role): (usize, CombatRole)| {
            let role = match self.without {
                Some(CombatRole::Damage) => ROLES[seat % 2],
                without if without == Some(role) => CombatRole::Damage,
                _ => role,
            };
            let fitting: Vec<Class> =
                Class::ALL.iter().copied().filter(|class| class.role() == role).collect();
            let drawn = fitting[draw as usize % 256 % fitting.len()];
            draw /= 256;
            wanted
                .iter()
                .position(|class| class.role() == role)
                .map_or(drawn, |index| wanted.remove(index))
        };
        ROLES.into_iter().enumerate().map(&mut fill).collect()
    }
}

/// A fight and the companions who play it.
pub struct Run {
    fight: Fight,
    crew: Crew,
    intents: Vec<Intent>,
}

#[derive(Serialize, Deserialize)]
struct Crew {
    companions: Vec<Companion>,
    only_pack: Option<usize>,
    wipes_allowed: u32,
    outcome: Outcome,
}

impl Run {
    pub fn start(
        content: &Arc<ContentPack>,
        trial: &Trial,
        seed: Seed,
    ) -> Result<Self, SetupError> {
        let (classes, level) = (
            trial.party(seed),
            content.dungeons.get(trial.dungeon).ok_or(SetupError::NotInContent)?.level,
        );
        let party = classes
            .iter()
            .map(|&class| content.loadout(class, level))
            .collect::<Option<_>>()
            .ok_or(SetupError::NotInContent)?;
        let setup = Setup {
            dungeon: trial.dungeon,
            difficulty: trial.difficulty,
            party,
            seed,
            first_pack: trial.only_pack.unwrap_or(0),
        };
        let mut run = Self::of(Fight::new(content.clone(), &setup)?, trial.style, seed);
        (run.crew.only_pack, run.crew.wipes_allowed) = (trial.only_pack, trial.wipes_allowed);
        Ok(run)
    }

    /// Companions take over a new fight, and lose it at their first wipe.
    pub fn of(fight: Fight, style: Style, seed: Seed) -> Self {
        let class = |member: &Actor| match member.identity {
            Identity::Member(class) => Some(class),
            Identity::Creature(_) => None,
        };
        let (classes, quirks) =
            (Vec::from_iter(fight.members().iter().filter_map(class)), seed.derive("quirks"));
        let companions = (0..classes.len() as u8)
            .map(|seat| Companion::new(Seat(seat), style, quirks.rotate_left(13 * u32::from(seat))))
            .collect();
        let crew =
            Crew { companions, only_pack: None, wipes_allowed: 0, outcome: Outcome::of(&classes) };
        Self { fight, crew, intents: Vec::new() }
    }

    pub fn fight(&self) -> &Fight {
        &self.fight
    }

    fn is_won(&self) -> bool {
        self.crew.only_pack.map_or(self.fight.progress().is_won, |pack| {
            self.fight.pack_state(pack) == Some(PackState::Cleared)
        })
    }

    pub fn is_over(&self) -> bool {
        self.is_won()
            || self.fight.progress().wipes > self.crew.wipes_allowed
            || self.fight.now().0 >= TIME_LIMIT.0
    }

    /// One tick, and then the companions' answer to it. The fight's events are then those of both.
    pub fn step(&mut self) {
        self.fight.step();
        for companion in &mut self.crew.companions {
            companion.play(&mut self.fight, &mut self.intents);
        }
        self.crew.outcome.count(&self.fight);
    }

    pub fn finish(self) -> Outcome {
        self.finish_within(TIME_LIMIT)
    }

    pub fn finish_within(mut self, limit: Ticks) -> Outcome {
        while !self.is_over() && self.fight.now().0 < limit.0 {
            self.step();
        }
        let standing =
            self.fight.state.packs.iter().position(|pack| pack.state != PackState::Cleared);
        let stuck_at = standing.filter(|_| !self.is_won() && self.fight.now().0 >= limit.0);
        Outcome {
            is_won: self.is_won(),
            stuck_at,
            digest: saving::digest(&self.save()),
            ..self.crew.outcome
        }
    }

    pub fn save(&self) -> Vec<u8> {
        saving::seal(self.fight.content().hash(), &(&self.fight.state, &self.crew))
    }

    pub fn restore(content: &Arc<ContentPack>, saved: &[u8]) -> Result<Self, RestoreError> {
        let (state, crew) = saving::unseal(content.hash(), saved)?;
        Ok(Self { fight: Fight::of(content.clone(), state), crew, intents: Vec::new() })
    }
}
