//! What a character is.

pub const LEVEL_CAP: u8 = 30;

crate::keywords! {
    "openapi";

    pub enum Class {
        Bulwark = "bulwark", "Bulwark";
        Barrowguard = "barrowguard", "Barrowguard";
        Lanternkeeper = "lanternkeeper", "Lanternkeeper";
        Mossmender = "mossmender", "Mossmender";
        Brinespeaker = "brinespeaker", "Brinespeaker";
        Gloamknife = "gloamknife", "Gloamknife";
        Rimeweaver = "rimeweaver", "Rimeweaver";
        Wayhunter = "wayhunter", "Wayhunter";
    }

    pub enum CombatRole {
        Tank = "tank", "Tank";
        Healer = "healer", "Healer";
        Damage = "damage", "Damage";
    }

    pub enum Faction {
        Hearthsworn = "hearthsworn", "Hearthsworn";
        Tidebound = "tidebound", "Tidebound";
    }

    pub enum Ancestry {
        Valefolk = "valefolk", "Valefolk";
        Cinderkin = "cinderkin", "Cinderkin";
        Cragborn = "cragborn", "Cragborn";
        Reedling = "reedling", "Reedling";
        Mothkin = "mothkin", "Mothkin";
        Antlered = "antlered", "Antlered";
    }

    /// How much of the realm's attention a resident gets.
    pub enum Tier {
        Background = "background", "Background";
        Resident = "resident", "Resident";
        Hero = "hero", "Hero";
    }
}

impl Class {
    pub fn role(self) -> CombatRole {
        match self {
            Self::Bulwark | Self::Barrowguard => CombatRole::Tank,
            Self::Lanternkeeper | Self::Mossmender | Self::Brinespeaker => CombatRole::Healer,
            Self::Gloamknife | Self::Rimeweaver | Self::Wayhunter => CombatRole::Damage,
        }
    }
}
