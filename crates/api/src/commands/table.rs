//! The game master's table, and the sheets that are played on it. Who may do what at a table goes by the table, not by role.

use serde_json::Value;
use terms::TableId;

use crate::{
    AccountId,
    views::{Ambience, TableRole},
};

terms::keywords! {
    "server";
    pub enum Hardness {
        Low = "low", "Low";
        Moderate = "moderate", "Moderate";
        High = "high", "High";
    }
}

fields! {
    /// Its sender is its GM. Answers with its `id`.
    pub struct CreateTable {
        pub name: String,
    }

    pub struct DeleteTable {
        pub table: TableId,
    }

    /// Whatever is left out stays as it is.
    pub struct SetTable {
        pub table: TableId,
        pub name: Option<String>,
        pub ambience: Option<Ambience>,
        /// Ends the ambience.
        pub silence: Option<bool>,
        pub narrated: Option<bool>,
        /// Goes on after the safety card.
        pub resume: Option<bool>,
    }

    pub struct SetTablePicture {
        pub table: TableId,
        /// A PNG, JPEG or WebP file in base64, or a `data:` URL of one. Left out, it removes the picture.
        pub picture: Option<String>,
    }

    pub struct InviteToTable {
        pub table: TableId,
        /// Of a character or an account.
        pub name: String,
        /// `player` if left out.
        pub role: Option<TableRole>,
        /// What the others see. Their character's name if left out.
        pub shown_as: Option<String>,
    }

    pub struct LeaveTable {
        pub table: TableId,
        /// For the GM, to send someone away.
        pub player: Option<AccountId>,
    }

    pub struct AddToTable {
        pub table: TableId,
        /// Its key in the bestiary.
        pub sheet: Option<String>,
        /// In place of that, a resident's name. They play themselves.
        pub resident: Option<String>,
        pub count: Option<u8>,
        pub square: Option<[i16; 2]>,
        pub hidden: Option<bool>,
        pub plays_itself: Option<bool>,
        /// Who plays it.
        pub player: Option<AccountId>,
    }

    pub struct ActAtTable {
        pub table: TableId,
        pub creature: Option<u32>,
        /// A `TableOrder`.
        #[cfg_attr(feature = "server", schema(value_type = Object))]
        pub order: Value,
    }

    /// Makes step `to` the last. What came after is gone.
    pub struct RewindTable {
        pub table: TableId,
        pub to: u32,
    }

    /// Pauses play and undoes the last event. Nothing records who raised it.
    pub struct RaiseSafetyCard {
        pub table: TableId,
    }

    /// Answers with its `id`. A player's must be a character.
    pub struct SaveSheet {
        /// Of the one that it replaces.
        pub id: Option<u32>,
        /// A `Sheet`.
        #[cfg_attr(feature = "server", schema(value_type = Object))]
        pub sheet: Value,
    }

    pub struct DeleteSheet {
        pub id: u32,
    }

    /// Answers with an `import` report. It replaces a sheet of the same name.
    pub struct ImportCharacter {
        /// The text of a Roll20 export.
        pub file: String,
        pub dry_run: Option<bool>,
    }

    /// The same, for the files of an Open5e v2 folder.
    pub struct ImportMonsters {
        pub files: Vec<ImportedFile>,
        pub dry_run: Option<bool>,
    }

    pub struct ImportedFile {
        pub name: String,
        pub text: String,
    }

    /// Answers with the encounter as `text`.
    pub struct BuildEncounter {
        pub levels: Vec<u8>,
        pub difficulty: Hardness,
        pub count: u32,
        /// Only monsters whose name or kind has this.
        pub search: Option<String>,
        /// One of the sender's, to put them on, hidden.
        pub table: Option<TableId>,
    }
}
