//! The gallery of shared parts, and the admin's page of all of them.

use super::{Control, DescribedRow};

views! {
    pub struct GalleryPage {
        /// The part whose page this is. The groups are then the parts that go with it.
        pub chosen: Option<PartCard>,
        pub groups: Vec<PartGroup>,
    }

    pub struct PartGroup {
        pub title: String,
        pub parts: Vec<PartCard>,
    }

    /// Its paths are on the visitor listener.
    pub struct PartCard {
        pub id: String,
        pub name: String,
        /// Such as "Dungeon".
        pub role: String,
        pub summary: String,
        /// Each a label and its value.
        pub facts: Vec<[String; 2]>,
        pub image: Option<String>,
        /// Its preview, which runs in a sandbox.
        pub page: Option<String>,
        /// The preview's width and height, and those on a phone.
        pub aspects: [[u8; 2]; 2],
    }

    pub struct LibraryPage {
        pub controls: Vec<Control>,
        pub parts: Vec<DescribedRow>,
        /// Of the part that was chosen, which is then the only one listed.
        pub files: Vec<DescribedRow>,
    }
}
