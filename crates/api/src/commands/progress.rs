//! What a player does with a character between runs. Each counts from the next run or level.

use terms::{HumanId, ResidentId};

fields! {
    pub struct LearnTalent {
        pub character: HumanId,
        pub talent: String,
        /// The rank to reach, so that repeating it spends nothing more. The next if left out.
        pub rank: Option<u8>,
    }

    /// It is free.
    pub struct ResetTalents {
        pub character: HumanId,
    }

    /// What was in its slot goes back to the bag.
    pub struct EquipItem {
        pub character: HumanId,
        pub item: u32,
        /// A resident who has beaten a boss beside the character, and wears it on their runs together.
        pub companion: Option<ResidentId>,
    }

    pub struct UnequipItem {
        pub character: HumanId,
        pub item: u32,
    }

    pub struct DiscardItem {
        pub character: HumanId,
        pub item: u32,
    }

    /// Answers with the item's `id`, and its name as `text`.
    pub struct OpenCache {
        pub character: HumanId,
        pub cache: u32,
    }

    /// At the level cap: up to three, all of one other class. They replace the last.
    pub struct BorrowAbilities {
        pub character: HumanId,
        pub abilities: Vec<String>,
    }

    /// Up to two. They replace the last.
    pub struct ChooseStormAbilities {
        pub character: HumanId,
        pub abilities: Vec<String>,
    }

    /// Whether one's climbs are on the public leaderboard, under one's characters' names. Turning it on
    /// also lets others watch one's runs.
    pub struct SetRanked {
        pub ranked: bool,
    }

    /// A setting or a class's key bindings, for every browser that the account signs in from.
    pub struct SavePreference {
        pub key: String,
        pub value: String,
    }
}
