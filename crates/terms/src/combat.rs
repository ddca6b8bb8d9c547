//! The words of fights that pages need too.

crate::keywords! {
    "openapi";

    #[derive(Default)]
    pub enum School {
        Arcane = "arcane", "Arcane";
        Fire = "fire", "Fire";
        Frost = "frost", "Frost";
        Holy = "holy", "Holy";
        Nature = "nature", "Nature";
        #[default]
        Physical = "physical", "Physical";
        Shadow = "shadow", "Shadow";
    }

    #[derive(Default)]
    pub enum Difficulty {
        #[default]
        Normal = "normal", "Normal";
        Heroic = "heroic", "Heroic";
    }

    /// What one member of a party did for another against a boss, from the least to the most.
    pub enum Merit {
        Beside = "beside", "Fought beside them";
        StruckHardest = "struck_hardest", "Dealt the most damage";
        HeldTheLine = "held_the_line", "Took the most blows";
        KeptStanding = "kept_standing", "Kept them standing";
        Raised = "raised", "Raised them from the floor";
    }
}

impl Merit {
    /// The trust that it earns.
    pub fn trust(self) -> i16 {
        match self {
            Self::Beside => 2,
            Self::StruckHardest | Self::HeldTheLine => 3,
            Self::KeptStanding | Self::Raised => 5,
        }
    }
}
