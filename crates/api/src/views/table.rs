//! The game master's table, as one viewer may see it, and the bestiary.

use serde_json::Value;
use terms::TableId;

use super::{CodexNote, Control, ControlField};
use crate::AccountId;

terms::keywords! {
    "server";
    pub enum TableRole {
        Gm = "gm", "Game master";
        Player = "player", "Player";
        Spectator = "spectator", "Spectator";
    }

    // The client makes their sounds by this order.
    pub enum Ambience {
        Rain = "rain", "Rain";
        Wind = "wind", "High wind";
        Surf = "surf", "Surf";
        Hearth = "hearth", "Hearth";
        Cavern = "cavern", "Cavern";
        Drums = "drums", "War drums";
    }

    pub enum LineKind {
        Event = "event", "Event";
        Turn = "turn", "Turn";
        /// Someone falls or dies.
        Grave = "grave", "Grave";
        Talk = "talk", "Talk";
        Roll = "roll", "Roll";
        Narration = "narration", "Narration";
    }

    /// What a control needs from the map, and the key under which its `order` takes that.
    pub enum Aim {
        Nothing = "nothing", "";
        /// `target`
        Creature = "creature", "Choose a creature.";
        /// `targets`
        Creatures = "creatures", "Choose a target.";
        /// `square`
        Square = "square", "Choose a square.";
        /// `from` and `to`
        Rectangle = "rectangle", "Press a square, or drag over several.";
    }

}

views! {
    pub struct TablesPage {
        pub tables: Vec<TableCard>,
        pub controls: Vec<Control>,
    }

    pub struct TableCard {
        pub id: TableId,
        pub name: String,
        pub role: TableRole,
    }

    pub struct TablePage {
        pub card: TableCard,
        /// The safety card is up.
        pub is_paused: bool,
        pub ambience: Option<Ambience>,
        /// Changes with the picture at `/tables/{id}/picture`.
        pub picture: Option<u32>,
        pub people: Vec<TableGuest>,
        pub view: TableView,
        /// For the GM.
        pub spotlight: Vec<SpotlightShare>,
        pub form: Option<SheetForm>,
    }

    pub struct TableGuest {
        pub id: AccountId,
        pub name: String,
        pub role: TableRole,
    }

    pub struct TableView {
        /// A character for each square: `.` floor, `#` wall, `+` and `/` a door shut and open, `~` difficult, `?` unknown.
        pub rows: Vec<String>,
        /// `?` where there is fog.
        pub fog: Vec<String>,
        /// In combat, in the order of initiative.
        pub tokens: Vec<TableToken>,
        pub round: Option<u32>,
        pub turn: Option<u32>,
        pub hand: Option<Box<TableHand>>,
        /// Those that need no creature.
        pub controls: Vec<Control>,
        /// The latest first.
        pub lines: Vec<TableLine>,
    }

    pub struct TableToken {
        pub id: u32,
        pub name: String,
        pub at: [i16; 2],
        /// Squares along one side.
        pub span: i16,
        pub is_foe: bool,
        pub is_own: bool,
        pub is_ai: bool,
        /// From everyone but the GM and its owner.
        pub is_hidden: bool,
        pub is_down: bool,
        pub has_turn: bool,
        pub marks: Vec<String>,
        /// Now, and at most.
        pub hit_points: Option<[u16; 2]>,
        pub initiative: Option<i16>,
    }

    /// The creature that the viewer is playing.
    pub struct TableHand {
        pub id: u32,
        pub standing: Vec<CodexNote>,
        pub sheet: SheetView,
        pub controls: Vec<Control>,
        /// Its `Sheet`, for the GM to edit.
        pub source: Option<Value>,
    }

    pub struct TableLine {
        /// Counts the lines that this viewer has been told.
        pub id: u32,
        pub kind: LineKind,
        pub speaker: Option<String>,
        pub text: String,
        pub is_secret: bool,
        /// For the GM, on the first line of a step: the `to` that undoes it.
        pub rewinds_to: Option<u32>,
    }

    /// Percentages among the players.
    pub struct SpotlightShare {
        pub name: String,
        pub turns: u8,
        pub talk: u8,
        /// They have had under half of an even share.
        pub is_quiet: bool,
    }

    pub struct SheetView {
        pub name: String,
        pub about: String,
        pub scores: Vec<CodexNote>,
        pub facts: Vec<CodexNote>,
        /// Traits, and then powers.
        pub entries: Vec<CodexNote>,
    }



    pub struct BestiaryPage {
        pub entries: Vec<BestiaryEntry>,
        /// How many match, of which those are the first.
        pub matches: u32,
        pub chosen: Option<Box<ChosenSheet>>,
        pub controls: Vec<Control>,
        pub is_staff: bool,
        pub form: SheetForm,
    }

    pub struct BestiaryEntry {
        pub key: String,
        pub name: String,
        pub about: String,
    }

    pub struct ChosenSheet {
        /// `None` for one that the viewer can only copy.
        pub id: Option<u32>,
        pub view: SheetView,
        pub source: Value,
    }

    /// The sheet editor's fields. In a list's, `#` stands for the entry's index.
    pub struct SheetForm {
        pub basics: Vec<ControlField>,
        pub more: Vec<ControlField>,
        pub power: Vec<ControlField>,
        pub note: Vec<ControlField>,
    }

    pub struct ImportReport {
        pub summary: String,
        /// Every guess and clamp.
        pub warnings: Vec<String>,
    }
}
