//! How strong enemies are, in thousandths of their dungeon's health and power.

use api::storm::StormMode;
use combat::content::Dungeon;
use progress::strength_at;

/// Below this level characters lack much of their class, and enemies are gentler.
const FULLY_TAUGHT: u8 = 10;

/// The level whose abilities a companion has. It knows at least what the dungeon was made for.
pub fn companion_level(dungeon: &Dungeon, fight_level: u8) -> u8 {
    dungeon.level.max(fight_level)
}

pub fn dungeon_strength(dungeon: &Dungeon, fight_level: u8) -> [u32; 2] {
    let scaled = 1_000 * strength_at(fight_level.into()) / strength_at(dungeon.level.into());
    // Past the dungeon's level a party has ranks and abilities that it was not made for.
    let above = u32::from(fight_level.saturating_sub(dungeon.level));
    let untaught = u32::from(FULLY_TAUGHT.saturating_sub(fight_level));
    [scaled * (200 + above - 3 * untaught) / 200; 2]
}

pub fn storm_strength(dungeon: &Dungeon, fight_level: u8, level: u32) -> [u32; 2] {
    // Percentages: at the first level, and added by each.
    let [health, power] = match StormMode::at(fight_level) {
        StormMode::Levelling => [(64, 3), (72, 2)],
        StormMode::EndGame => [(68, 3), (75, 3)],
    };
    let [usual, _] = dungeon_strength(dungeon, fight_level);
    [health, power].map(|(first, each): (u32, u32)| {
        usual.saturating_mul(each.saturating_mul(level - 1).saturating_add(first)) / 100
    })
}
