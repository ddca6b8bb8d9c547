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
}
