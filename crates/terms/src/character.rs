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

    /// A realm has the first two in the built-in world, and the last two on a game server.
    pub enum Faction {
        Hearthsworn = "hearthsworn", "Hearthsworn";
        Tidebound = "tidebound", "Tidebound";
        Alliance = "alliance", "Alliance";
        Horde = "horde", "Horde";
    }

    pub enum Ancestry {
        Valefolk = "valefolk", "Valefolk";
        Cinderkin = "cinderkin", "Cinderkin";
        Cragborn = "cragborn", "Cragborn";
        Reedling = "reedling", "Reedling";
        Mothkin = "mothkin", "Mothkin";
        Antlered = "antlered", "Antlered";
    }

    /// What tells a player's figure from others of its class.
    #[derive(Default)]
    pub enum Cloak {
        #[default]
        None = "none", "No cloak";
        Ember = "ember", "Ember";
        Wine = "wine", "Wine";
        Gold = "gold", "Gold";
        Moss = "moss", "Moss";
        Brine = "brine", "Brine";
        Violet = "violet", "Violet";
        Snow = "snow", "Snow";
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

impl Cloak {
    pub fn colour(self) -> Option<&'static str> {
        Some(match self {
            Self::None => return None,
            Self::Ember => "#d9661f",
            Self::Wine => "#a32c47",
            Self::Gold => "#d8b23c",
            Self::Moss => "#4a8f45",
            Self::Brine => "#2588a8",
            Self::Violet => "#7a4fc0",
            Self::Snow => "#e4e6ea",
        })
    }
}
