//! An admin's commands about parts. A part is named by its id.

use terms::Class;

fields! {
    /// Fetches a part that another realm shares, checks all of it, and puts it to use.
    pub struct AddPart {
        /// `HOST/ID`, or `HOST/ID@VERSION`.
        pub address: String,
        /// For one that is here already: replace what was edited here.
        pub overwrite: Option<bool>,
    }

    /// Fetches it again from where it came.
    pub struct UpdatePart {
        pub part: String,
        /// The latest if left out.
        pub version: Option<String>,
        /// Replace what was edited here.
        pub overwrite: Option<bool>,
    }

    pub struct RemovePart {
        pub part: String,
    }

    /// Stores a version of a part of one's own. One that exists cannot be altered.
    pub struct PackPart {
        /// With `part.json` among them.
        pub files: Vec<PartFile>,
    }

    pub struct PartFile {
        pub path: String,
        /// In base64, which may be a `data:` URL.
        pub data: String,
    }

    /// Makes a part of a piece of this realm, with all that the piece needs.
    pub struct CopyToPart {
        /// Such as `dungeon/drowned-bell`, `boss/sexton-marl`, `class/bulwark`, `affix/squall` or `recipe/Firebrand`.
        pub piece: String,
        /// Made from the piece's name if left out.
        pub part: Option<String>,
    }

    /// Sets a part's `content.toml`. That is a new part, a new version of one's own, or a local edit of an added one.
    pub struct WritePart {
        /// Made from `name` if left out.
        pub part: Option<String>,
        pub name: Option<String>,
        pub content: String,
        /// Of one's own: the next if left out.
        pub version: Option<String>,
    }

    /// What a version says of itself can be filled in until it is first shared.
    pub struct SharePart {
        pub part: String,
        /// `false` stops sharing it.
        pub shared: Option<bool>,
        pub summary: Option<String>,
        /// An SPDX identifier or expression.
        pub license: Option<String>,
        pub attribution: Option<String>,
        /// `original`, `generated` or `imported`.
        pub source: Option<String>,
    }

    /// Whether its content is in the realm's fights and codex.
    pub struct UsePart {
        pub part: String,
        pub in_use: bool,
    }

    /// Teaches a class spells from a 3.3.5a client's files, as a part that is never shared.
    pub struct ImportSpells {
        /// On the server's machine. It holds Spell.dbc and the four files that this refers to.
        pub folder: String,
        pub ids: Vec<u32>,
        pub class: Class,
        /// `CLASS-spells` if left out. An earlier import under it is replaced.
        pub part: Option<String>,
        /// Replace it even if it was edited here.
        pub overwrite: Option<bool>,
    }
}
