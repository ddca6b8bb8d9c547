//! The Storm's configuration, as it is stored, sent and edited. docs/storm.md describes each field.

mod changes;

pub use changes::changes;
use serde::{Deserialize, Serialize};

/// Whole metres east and south of the dungeon's corner.
pub type Metres = [i32; 2];

terms::keywords! {
    "server";

    pub enum StormMode {
        Levelling = "levelling", "Levelling";
        EndGame = "end_game", "End-game";
    }

    pub enum BossStatus {
        Ready = "ready", "Ready";
        NeedsTesting = "needs_testing", "Needs testing";
        NotReady = "not_ready", "Not ready";
    }
}

macro_rules! parts {
    ($($item:item)+) => {$(
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(feature = "server", derive(utoipa::ToSchema))]
        #[serde(deny_unknown_fields)]
        $item
    )+};
}

parts! {
    #[derive(Default)]
    pub struct StormConfig {
        #[serde(default)]
        pub switches: StormSwitches,
        /// A boss of the content that is left out is as it was at first.
        #[serde(default)]
        pub bosses: Vec<StormBoss>,
        /// Entrances and packs of the dungeons that have been moved.
        #[serde(default)]
        pub spawns: Vec<MovedSpawn>,
    }

    #[derive(Copy)]
    #[serde(default)]
    pub struct StormSwitches {
        pub storm: bool,
        pub levelling: bool,
        pub end_game: bool,
        pub affixes: bool,
        pub links: bool,
        pub milestones: bool,
    }

    #[serde(default)]
    pub struct StormBoss {
        /// The creature's id.
        pub id: String,
        pub status: BossStatus,
        pub modes: Vec<StormMode>,
        /// It is drawn at every fifth level, and at others only if no other boss fits.
        pub milestone: bool,
        /// The lowest level of the Storm at which it is drawn.
        pub first_level: u32,
        pub least_party: u8,
        pub most_party: u8,
        pub stage: Stage,
    }

    /// Whatever is left out is inherited from the boss's dungeon.
    #[derive(Default)]
    #[serde(default)]
    pub struct Stage {
        pub spawn: Option<[i32; 2]>,
        /// Degrees clockwise from north.
        pub facing: Option<u16>,
        pub boss: Option<[i32; 2]>,
        pub portal: Option<[i32; 2]>,
        /// Each is `DUNGEON/PACK/ENEMY`, counting from 1.
        pub links: Option<Vec<String>>,
        pub kills_required: Option<u16>,
    }

    pub struct MovedSpawn {
        /// `DUNGEON/entrance`, or `DUNGEON/PACK` counting from 1.
        pub id: String,
        pub at: [i32; 2],
    }
}

impl Default for StormSwitches {
    fn default() -> Self {
        Self {
            storm: true,
            levelling: true,
            end_game: true,
            affixes: true,
            links: true,
            milestones: true,
        }
    }
}

impl Default for StormBoss {
    fn default() -> Self {
        Self {
            id: String::new(),
            status: BossStatus::NeedsTesting,
            modes: vec![StormMode::Levelling, StormMode::EndGame],
            milestone: false,
            first_level: 1,
            least_party: 1,
            most_party: terms::PARTY_SIZE as u8,
            stage: Stage::default(),
        }
    }
}

impl StormBoss {
    /// With each value that differs between the two taken from `after`, and the rest left alone.
    pub fn changed_as(mut self, before: &Self, after: &Self) -> Self {
        macro_rules! carry {
            ($($($field:ident).+),+) => {$(
                if before.$($field).+ != after.$($field).+ {
                    self.$($field).+.clone_from(&after.$($field).+);
                }
            )+};
        }
        carry!(status, modes, milestone, first_level, least_party, most_party);
        carry!(stage.spawn, stage.facing, stage.boss, stage.portal);
        carry!(stage.links, stage.kills_required);
        self
    }
}

impl StormSwitches {
    pub const LABELS: [&str; 6] =
        ["The Storm", "Levelling", "End-game", "Affixes", "Links", "Milestones"];

    /// In the order of [`Self::LABELS`].
    pub fn each(&mut self) -> [&mut bool; 6] {
        let Self { storm, levelling, end_game, affixes, links, milestones } = self;
        [storm, levelling, end_game, affixes, links, milestones]
    }

    pub fn states(mut self) -> [bool; 6] {
        self.each().map(|state| *state)
    }

    pub fn allow(self, mode: StormMode) -> bool {
        match mode {
            StormMode::Levelling => self.levelling,
            StormMode::EndGame => self.end_game,
        }
    }
}

impl StormMode {
    pub fn at(character_level: u8) -> Self {
        if character_level < terms::LEVEL_CAP { Self::Levelling } else { Self::EndGame }
    }
}

impl Stage {
    /// With what it lacks taken from `inherited`. Inherited kills never outnumber its own links.
    pub fn over(&self, inherited: &Self) -> Self {
        let links = self.links.clone().or_else(|| inherited.links.clone());
        let most = links.as_ref().map_or(0, |links| links.len().try_into().unwrap_or(u16::MAX));
        Self {
            spawn: self.spawn.or(inherited.spawn),
            facing: self.facing.or(inherited.facing),
            boss: self.boss.or(inherited.boss),
            portal: self.portal.or(inherited.portal),
            kills_required: self.kills_required.or(inherited.kills_required.map(|it| it.min(most))),
            links,
        }
    }

    /// The name of the first field that it lacks.
    pub fn lacks(&self) -> Option<&'static str> {
        let fields = [
            ("spawn", self.spawn.is_some()),
            ("facing", self.facing.is_some()),
            ("boss", self.boss.is_some()),
            ("portal", self.portal.is_some()),
            ("links", self.links.is_some()),
            ("kills_required", self.kills_required.is_some()),
        ];
        fields.into_iter().find(|(_, is_there)| !is_there).map(|(name, _)| name)
    }
}

impl StormBoss {
    /// Why the configuration alone keeps it from being drawn.
    pub fn hindrances(&self, switches: StormSwitches) -> Vec<&'static str> {
        let all = [
            (!switches.storm, "The Storm is off."),
            (self.status == BossStatus::NeedsTesting, "It needs testing."),
            (self.status == BossStatus::NotReady, "It is marked not ready."),
            (self.modes.is_empty(), "It serves no mode."),
            (
                !self.modes.is_empty() && !self.modes.iter().any(|&it| switches.allow(it)),
                "Its modes are off.",
            ),
        ];
        all.into_iter().filter(|(applies, _)| *applies).map(|(_, words)| words).collect()
    }
}
