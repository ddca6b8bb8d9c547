//! What a realm that lives on a game server is made of.

use serde::{Deserialize, Serialize};

use crate::{Ancestry, Class, Faction, Keyword};

crate::keywords! {
    "openapi";

    /// It is fixed when the realm is founded.
    #[derive(Default)]
    pub enum WorldKind {
        #[default]
        BuiltIn = "built_in", "The built-in world";
        AzerothCore = "azerothcore", "An AzerothCore server";
    }

    pub enum GameRace {
        Human = "human", "Human";
        Orc = "orc", "Orc";
        Dwarf = "dwarf", "Dwarf";
        NightElf = "night_elf", "Night Elf";
        Undead = "undead", "Undead";
        Tauren = "tauren", "Tauren";
        Gnome = "gnome", "Gnome";
        Troll = "troll", "Troll";
        BloodElf = "blood_elf", "Blood Elf";
        Draenei = "draenei", "Draenei";
    }

    pub enum GameClass {
        Warrior = "warrior", "Warrior";
        Paladin = "paladin", "Paladin";
        Hunter = "hunter", "Hunter";
        Rogue = "rogue", "Rogue";
        Priest = "priest", "Priest";
        DeathKnight = "death_knight", "Death Knight";
        Shaman = "shaman", "Shaman";
        Mage = "mage", "Mage";
        Warlock = "warlock", "Warlock";
        Druid = "druid", "Druid";
    }

    /// All that the script in a game server can be told to do.
    pub enum Verb {
        Say = "say", "Talk to each other";
        Whisper = "whisper", "Answer whispers";
        Party = "party", "Form and join parties";
        Leave = "leave", "Leave parties";
        Recruit = "recruit", "Recruit into guilds";
        Activity = "activity", "Change activity";
        Login = "login", "Log in";
        Logout = "logout", "Log out";
    }

    pub enum Soundness {
        Ok = "ok", "Fine";
        Warning = "warning", "Warning";
        Failed = "failed", "Failed";
    }
}

/// How one thing that a connection needs was found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Diagnosis {
    pub name: String,
    pub status: Soundness,
    /// What is missing, if anything is, and how to put that right.
    pub detail: String,
}

/// What a bot is in its own game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct GameBuild {
    pub race: GameRace,
    pub class: GameClass,
}

impl WorldKind {
    pub const fn factions(self) -> [Faction; 2] {
        match self {
            Self::BuiltIn => [Faction::Hearthsworn, Faction::Tidebound],
            Self::AzerothCore => [Faction::Alliance, Faction::Horde],
        }
    }

    pub fn is_built_in(self) -> bool {
        self == Self::BuiltIn
    }
}

impl GameBuild {
    /// From the game's own numbers. `None` for a race or class that it does not ship with.
    pub fn from_numbers(race: u32, class: u32) -> Option<Self> {
        // Race 9 and class 10 were never playable.
        let place = |number: u32, gap: u32| {
            (number != gap).then_some(number.checked_sub(1 + u32::from(number > gap))? as usize)
        };
        Some(Self {
            race: *GameRace::ALL.get(place(race, 9)?)?,
            class: *GameClass::ALL.get(place(class, 10)?)?,
        })
    }

    pub fn faction(self) -> Faction {
        use GameRace::*;
        match self.race {
            Human | Dwarf | NightElf | Gnome | Draenei => Faction::Alliance,
            Orc | Undead | Tauren | Troll | BloodElf => Faction::Horde,
        }
    }

    /// What their copy is in a browser dungeon.
    pub fn copy(self) -> (Ancestry, Class) {
        use {GameClass::*, GameRace::*};
        let ancestry = match self.race {
            Human | Undead => Ancestry::Valefolk,
            Orc | BloodElf => Ancestry::Cinderkin,
            Dwarf | Draenei => Ancestry::Cragborn,
            Gnome | Troll => Ancestry::Reedling,
            NightElf => Ancestry::Mothkin,
            Tauren => Ancestry::Antlered,
        };
        let class = match self.class {
            Warrior | Paladin => Class::Bulwark,
            DeathKnight => Class::Barrowguard,
            Priest => Class::Lanternkeeper,
            Druid => Class::Mossmender,
            Shaman => Class::Brinespeaker,
            Rogue => Class::Gloamknife,
            Mage | Warlock => Class::Rimeweaver,
            Hunter => Class::Wayhunter,
        };
        (ancestry, class)
    }
}

/// The people and the class that a resident is shown as: for a bot, those of its own game.
pub fn calling(ancestry: Ancestry, class: Class, build: Option<GameBuild>) -> [&'static str; 2] {
    build.map_or([ancestry.label(), class.label()], |it| [it.race.label(), it.class.label()])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_games_numbers_give_its_races_classes_and_factions() {
        let races = |faction| {
            let belongs = |race: &u32| {
                GameBuild::from_numbers(*race, 1).is_some_and(|it| it.faction() == faction)
            };
            (0..30).filter(belongs).collect::<Vec<_>>()
        };
        let classes = (0..30).filter(|class| GameBuild::from_numbers(1, *class).is_some());

        assert_eq!(races(Faction::Alliance), [1, 3, 4, 7, 11]);
        assert_eq!(races(Faction::Horde), [2, 5, 6, 8, 10]);
        assert_eq!(classes.collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6, 7, 8, 9, 11]);
        let druid = GameBuild { race: GameRace::Draenei, class: GameClass::Druid };
        assert_eq!(GameBuild::from_numbers(11, 11), Some(druid));
    }
}
