//! Classes, abilities and bosses, in words made from the content that fights run on.

use terms::{Class, Difficulty, School};

views! {
    #[serde(rename_all = "snake_case")]
    pub enum CodexPage {
        Contents(CodexContents),
        Class(ClassPage),
        Dungeon(DungeonPage),
    }

    pub struct CodexContents {
        /// The hash by which `/packs/{hash}` serves this content.
        pub pack: String,
        pub classes: Vec<ClassCard>,
        /// Lowest level first.
        pub dungeons: Vec<DungeonCard>,
    }

    pub struct PracticePage {
        pub pack: String,
        pub dungeons: Vec<DungeonCard>,
        /// An index into `dungeons`.
        pub chosen: usize,
        /// The player's, at that dungeon's level.
        pub class: ClassPage,
    }

    pub struct ClassCard {
        pub class: Class,
        pub about: String,
        pub abilities: u32,
    }

    pub struct ClassPage {
        pub card: ClassCard,
        /// Every number is for this level, with no gear.
        pub level: u8,
        pub attributes: Vec<CodexNote>,
        pub stats: Vec<CodexNote>,
        pub resources: Vec<CodexNote>,
        pub passives: Vec<CodexNote>,
        /// In the order in which they are learned.
        pub abilities: Vec<CodexAbility>,
    }

    pub struct CodexNote {
        pub name: String,
        pub text: String,
    }

    pub struct CodexAbility {
        pub name: String,
        pub school: School,
        /// For a class its rank, and for a creature how often it comes.
        pub standing: Option<String>,
        /// False if it is learned at a later level.
        pub is_usable: bool,
        /// Cost, cast time, range, cooldown and conditions.
        pub facts: Vec<String>,
        pub text: String,
        /// On the auras, summons and abilities that the text names.
        pub notes: Vec<CodexNote>,
    }

    pub struct DungeonCard {
        pub id: String,
        pub name: String,
        pub about: String,
        pub level: u8,
        pub bosses: Vec<String>,
        pub plan: FloorPlan,
    }

    /// In metres, east and south of its corner.
    pub struct FloorPlan {
        pub size: [i32; 2],
        pub floors: Vec<PlanArea>,
        pub pillars: Vec<PlanArea>,
        pub entrance: [i32; 2],
        /// In the order in which a party meets them. Whatever lurks is left out.
        pub packs: Vec<PlanPack>,
    }

    pub struct PlanArea {
        pub at: [u8; 2],
        pub size: [u8; 2],
        pub name: Option<String>,
    }

    pub struct PlanPack {
        pub at: [i32; 2],
        pub is_boss: bool,
        pub size: u32,
    }

    pub struct DungeonPage {
        pub card: DungeonCard,
        /// Every number is for this, and for a party of five.
        pub difficulty: Difficulty,
        pub bosses: Vec<CodexCreature>,
        pub others: Vec<CodexCreature>,
        /// The id and the name of each shared part that is it, or came out of it.
        #[serde(default)]
        pub parts: Vec<[String; 2]>,
    }

    pub struct CodexCreature {
        pub name: String,
        pub about: String,
        /// In words, such as "10,640 health".
        pub health: String,
        /// How it differs from the ordinary, if it does.
        pub stats: String,
        /// What a boss's fight is about, and what to do.
        pub signature: Option<CodexNote>,
        pub abilities: Vec<CodexAbility>,
        /// Passives, phases and an enrage.
        pub traits: Vec<CodexNote>,
    }
}
