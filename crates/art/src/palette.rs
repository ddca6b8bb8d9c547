//! The colours that mean the same in pictures as on pages.

use terms::{Class, Faction};

pub const GROUND: &str = "#0d1119";
pub const EMBER: &str = "#f08a3c";
pub const INK: &str = "#efe4cd";

pub fn faction_colour(faction: Faction) -> &'static str {
    match faction {
        Faction::Hearthsworn => "#e8a04c",
        Faction::Tidebound => "#5fb7d4",
        Faction::Alliance => "#6ea8f5",
        Faction::Horde => "#f0776c",
    }
}

pub fn class_colour(class: Class) -> &'static str {
    match class {
        Class::Bulwark => "#c9a27a",
        Class::Barrowguard => "#c8626f",
        Class::Lanternkeeper => "#f0d878",
        Class::Mossmender => "#7fc47a",
        Class::Brinespeaker => "#4fc1b6",
        Class::Gloamknife => "#b08be0",
        Class::Rimeweaver => "#8fc4f5",
        Class::Wayhunter => "#b5c45e",
    }
}
