//! What a room needs of a game.

/// Who is being shown something. Each has a stream of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Seat(u8),
    /// All of them, from one encoding.
    Watchers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// For someone who knows nothing yet.
    Whole,
    /// What has changed, even if that is only the time.
    Changes,
    /// What has changed, or nothing at all.
    AnyChanges,
}

/// Something that must be stored before anyone sees it, such as a boss's death.
#[derive(Clone, Debug, PartialEq)]
pub struct Milestone {
    /// Unique within its room.
    pub key: String,
    pub data: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Won,
    Lost,
    /// Nobody came back.
    Deserted,
}

/// A part of the replay. One with the same `place` replaces it.
#[derive(Clone, Debug, PartialEq)]
pub struct Film {
    pub place: u32,
    pub data: Vec<u8>,
}

/// The same save and then the same calls of the first four methods must give the same game.
pub trait Rules: Send {
    fn step(&mut self);

    /// A refused input must change nothing. The code is passed on to its sender.
    fn obey(&mut self, seat: u8, input: &[u8]) -> Result<(), u8>;

    /// Says who has a seat. The same brief again must change nothing.
    fn assign(&mut self, seat: u8, brief: &[u8]);

    fn attend(&mut self, seat: u8, is_present: bool);

    /// How many steps there have been.
    fn now(&self) -> u32;

    /// Adds to `out` what the audience may know.
    fn show(&mut self, audience: Audience, extent: Extent, out: &mut Vec<u8>);

    /// Whether the last step did something that nobody should wait to see.
    fn is_urgent(&self) -> bool;

    fn take_milestones(&mut self) -> Vec<Milestone>;

    fn ending(&self) -> Option<Ending>;

    /// The state, and the replay since the last checkpoint.
    fn checkpoint(&mut self) -> (Vec<u8>, Vec<Film>);
}
