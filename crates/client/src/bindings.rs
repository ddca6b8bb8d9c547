//! Which key, click or button does what. A chord is written as it is shown: `Shift+Right click`.

use combat::content::{ContentPack, Effect, Targeting};
use terms::{Class, CombatRole};

/// The first line of saved bindings.
const FORMAT: &str = "2";
/// It had no slots past the class's own.
const FIRST_FORMAT: &str = "1";
const SLOT_KEYS: [&str; 14] =
    ["1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "Q", "E", "R", "F"];
/// From here on are the abilities of talents, of a second class and of the Storm.
pub const FIRST_EXTRA_SLOT: u8 = SLOT_KEYS.len() as u8;
const EXTRA_CHORDS: [[&str; 2]; 6] = [
    ["C", "Pad Left"],
    ["V", "Pad Right"],
    ["G", "LT+Pad Left"],
    ["B", "LT+Pad Right"],
    ["H", "RT+Pad Left"],
    ["N", "RT+Pad Right"],
];
const PAD_FACES: [&str; 4] = ["Pad A", "Pad B", "Pad X", "Pad Y"];
const FRAME_CLICKS: [&str; 6] = [
    "Left click",
    "Right click",
    "Shift+Left click",
    "Shift+Right click",
    "Alt+Left click",
    "Alt+Right click",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    North,
    South,
    West,
    East,
    NextEnemy,
    NextFriend,
    Rest,
    Stop,
    /// The index of an ability in its class's list.
    Slot(u8),
}

impl Command {
    /// All but the slots, each with its key in saved bindings and its label.
    pub const FIXED: [(Self, &'static str, &'static str); 8] = [
        (Self::North, "north", "Walk up"),
        (Self::South, "south", "Walk down"),
        (Self::West, "west", "Walk left"),
        (Self::East, "east", "Walk right"),
        (Self::NextEnemy, "enemy", "Target the next enemy"),
        (Self::NextFriend, "friend", "Choose the next friend"),
        (Self::Rest, "rest", "Rest"),
        (Self::Stop, "stop", "Stop casting and attacking"),
    ];

    fn key(self) -> String {
        match (self, Self::FIXED.iter().find(|(command, ..)| *command == self)) {
            (Self::Slot(slot), _) => slot.to_string(),
            (_, fixed) => fixed.map_or("", |(_, key, _)| key).to_owned(),
        }
    }

    fn from_key(key: &str) -> Option<Self> {
        let fixed = Self::FIXED.iter().find(|(_, known, _)| *known == key);
        fixed.map(|&(command, ..)| command).or(key.parse().ok().map(Self::Slot))
    }
}

/// A chord does one thing, and a command may have many chords.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bindings(Vec<(String, Command)>);

impl Bindings {
    /// A healer's clicks on a party frame cast the first few spells that can be aimed at a friend.
    pub fn usual(content: &ContentPack, class: Class) -> Self {
        use Command::*;
        let mut bindings = Self::default();
        for (chords, command) in [
            (&["W", "Up"][..], North),
            (&["S", "Down"], South),
            (&["A", "Left"], West),
            (&["D", "Right"], East),
            (&["Tab", "Pad RB"], NextEnemy),
            (&["T", "Pad LB"], NextFriend),
            (&["Z", "Pad Down"], Rest),
            (&["X", "Pad Up"], Stop),
        ] {
            chords.iter().for_each(|chord| bindings.bind(chord, command));
        }
        let pad = ["", "LT+", "RT+", "LT+RT+"].into_iter();
        let pad = pad.flat_map(|held| PAD_FACES.map(|face| format!("{held}{face}")));
        for ((slot, key), button) in (0..).zip(SLOT_KEYS).zip(pad) {
            bindings.bind(key, Slot(slot));
            bindings.bind(&button, Slot(slot));
        }
        let abilities = content.class(class).map_or(&[][..], |sheet| &sheet.abilities);
        let for_friends = (0..).zip(abilities).filter(|&(_, &id)| {
            let ability = &content.abilities[id];
            let raises = ability.effects.iter().any(|effect| matches!(effect, Effect::Raise(_)));
            class.role() == CombatRole::Healer
                && ability.needs_target()
                && (ability.target != Targeting::Hostile || raises)
        });
        for ((slot, _), click) in for_friends.zip(FRAME_CLICKS) {
            bindings.bind(click, Slot(slot));
        }
        bindings.with_extra_slots()
    }

    /// It takes no chord that is in use.
    fn with_extra_slots(mut self) -> Self {
        for (slot, chords) in (FIRST_EXTRA_SLOT..).zip(EXTRA_CHORDS) {
            for chord in chords {
                if self.command(chord).is_none() {
                    self.bind(chord, Command::Slot(slot));
                }
            }
        }
        self
    }

    pub fn bind(&mut self, chord: &str, command: Command) {
        self.0.retain(|(taken, _)| taken != chord);
        self.0.push((chord.to_owned(), command));
    }

    pub fn clear(&mut self, command: Command) {
        self.0.retain(|&(_, bound)| bound != command);
    }

    /// Shift is overlooked if the chord with it is free, since it is often still held from a click.
    pub fn command(&self, chord: &str) -> Option<Command> {
        let find = |chord: &str| {
            self.0.iter().find(|(bound, _)| bound == chord).map(|&(_, command)| command)
        };
        find(chord).or_else(|| find(chord.strip_prefix("Shift+")?))
    }

    pub fn chords(&self, command: Command) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |&&(_, bound)| bound == command).map(|(chord, _)| chord.as_str())
    }

    pub fn save(&self) -> String {
        let lines = self.0.iter().map(|(chord, command)| format!("\n{} {chord}", command.key()));
        lines.fold(FORMAT.to_owned(), |saved, line| saved + &line)
    }

    /// `None` if it is of another format. A command that is not known is left out.
    pub fn restore(saved: &str) -> Option<Self> {
        let mut lines = saved.lines();
        let read = |line: &str| {
            let (command, chord) = line.split_once(' ')?;
            Some((chord.to_owned(), Command::from_key(command)?))
        };
        let (format, bindings) = (lines.next()?, Self(lines.filter_map(read).collect()));
        match format {
            FORMAT => Some(bindings),
            FIRST_FORMAT => Some(bindings.with_extra_slots()),
            _ => None,
        }
    }
}

/// `held` is Ctrl, Alt and Shift.
pub fn chord(held: [bool; 3], pressed: &str) -> String {
    let names = ["Ctrl+", "Alt+", "Shift+"].into_iter().zip(held).filter(|&(_, is_held)| is_held);
    names.map(|(name, _)| name).chain([pressed]).collect()
}

/// From a key's place on the keyboard, so that walking has the same shape in every layout.
pub fn key_name(code: &str) -> &str {
    ["Key", "Digit", "Arrow"].iter().find_map(|prefix| code.strip_prefix(prefix)).unwrap_or(code)
}

pub fn click_name(button: i16) -> &'static str {
    match button {
        0 => "Left click",
        1 => "Middle click",
        2 => "Right click",
        3 => "Back click",
        _ => "Forward click",
    }
}
