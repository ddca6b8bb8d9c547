//! A character as its own player sees it: experience, talents, belongings and chosen abilities.

use terms::{Class, Cloak, GearSlot, Rarity, ResidentId};

use super::{CharacterView, CodexAbility, CodexNote};

views! {
    pub struct CharacterPage {
        pub character: CharacterView,
        /// Towards the next level, and what that takes. `None` at the cap.
        pub experience: Option<[u32; 2]>,
        /// With talents and gear counted in, as are `abilities`.
        pub stats: Vec<CodexNote>,
        pub abilities: Vec<CodexAbility>,
        /// What the next level that unlocks anything brings.
        pub upcoming: Option<String>,
        pub points: u8,
        pub trees: Vec<TalentTree>,
        /// The character first, and then its companions.
        pub wearers: Vec<WearerView>,
        pub bag: Vec<ItemView>,
        pub caches: Vec<CacheView>,
        /// Out of 100.
        pub meter: u32,
        /// Empty below the level cap.
        pub lenders: Vec<Lender>,
        pub storm_abilities: Vec<AbilityChoice>,
        /// The latest first.
        pub rewards: Vec<String>,
    }

    pub struct TalentTree {
        pub name: String,
        pub spent: u8,
        pub talents: Vec<TalentView>,
    }

    pub struct TalentView {
        pub id: String,
        pub name: String,
        pub text: String,
        pub tier: u8,
        pub rank: u8,
        pub ranks: u8,
        /// The prerequisite that is not met.
        pub lock: Option<String>,
    }

    pub struct WearerView {
        /// `None` for the character.
        pub resident: Option<ResidentId>,
        pub name: String,
        pub class: Class,
        pub cloak: Cloak,
        pub worn: Vec<ItemView>,
    }

    pub struct ItemView {
        pub id: u32,
        pub name: String,
        pub slot: GearSlot,
        pub rarity: Rarity,
        pub level: u16,
        pub stats: Vec<ItemStat>,
    }

    pub struct ItemStat {
        pub name: String,
        pub amount: i32,
        pub is_percent: bool,
    }

    pub struct CacheView {
        pub id: u32,
        pub level: u16,
    }

    pub struct Lender {
        pub class: Class,
        pub abilities: Vec<AbilityChoice>,
    }

    pub struct AbilityChoice {
        pub id: String,
        pub name: String,
        pub text: String,
        pub is_chosen: bool,
    }
}
