//! All that anyone can ask of a table. None carries a seed or a result.

use api::AccountId;
use serde::{Deserialize, Serialize};
use terms::ResidentId;
use utoipa::ToSchema;

use crate::{
    Ability, Brush, Condition, CreatureId, DamageType, Dice, Edge, Piece, RollKind, Sheet, Skill,
    Square, TableSide,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sender {
    Gm,
    Player(AccountId),
    /// For creatures that play themselves, and for narration.
    Rules,
    /// The outside AI that holds this resident's seat.
    Agent(ResidentId),
}

impl Sender {
    /// They have a creature or two, and know nothing of the veiled.
    pub(crate) fn is_guest(self) -> bool {
        matches!(self, Self::Player(_) | Self::Agent(_))
    }

    pub(crate) fn commands(self, piece: &Piece) -> bool {
        match self {
            Self::Gm | Self::Rules => true,
            Self::Player(me) => piece.owner == Some(me),
            Self::Agent(me) => piece.left_to() == Some(me),
        }
    }
}

/// Those down to `set_opportunity_attacks` are a creature's, for its owner or the GM. From `trigger` on they are the GM's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[schema(as = TableOrder)]
pub enum Order {
    Move {
        square: [i16; 2],
    },
    /// A weapon, a spell or any other power, by name. An area takes a `square`.
    Use {
        power: String,
        #[serde(default)]
        targets: Vec<u32>,
        square: Option<[i16; 2]>,
        slot: Option<u8>,
    },
    OffHand {
        power: String,
        target: u32,
    },
    Dash {},
    Dodge {},
    Disengage {},
    /// The target is the enemy.
    Help {
        target: u32,
    },
    Ready {
        trigger: String,
    },
    Delay {},
    Resume {},
    EndTurn {},
    Grapple {
        target: u32,
    },
    /// Away if `push`, and otherwise prone.
    Shove {
        target: u32,
        #[serde(default)]
        push: bool,
    },
    Escape {},
    LetGo {},
    Stand {},
    DropProne {},
    /// Of a skill, or else of an ability.
    Check {
        skill: Option<Skill>,
        ability: Option<Ability>,
        dc: Option<u8>,
    },
    Save {
        ability: Ability,
        dc: Option<u8>,
    },
    DeathSave {},
    Stabilise {
        target: u32,
    },
    /// Spends inspiration on the next roll of that kind.
    Inspire {
        on: RollKind,
    },
    SpendHitDie {},
    EndConcentration {},
    SetOpportunityAttacks {
        on: bool,
    },
    /// Opens or shuts it. A player's creature must be beside it.
    Door {
        square: [i16; 2],
    },
    /// Chat, `/roll 2d6+3`, or `/secret d20` for the GM's eyes.
    Say {
        text: String,
    },
    /// What the creature readied for has happened.
    Trigger {},
    Overrule(Overrule),
    Rewrite {
        sheet: Box<Sheet>,
    },
    Remove {},
    BeginCombat {},
    EndCombat {},
    /// Lets those who play themselves go on.
    PlayOn {},
    ShortRest {},
    LongRest {},
    /// The rectangle between two corners.
    Paint {
        brush: Brush,
        from: [i16; 2],
        to: [i16; 2],
    },
    Resize {
        width: i16,
        height: i16,
    },
    #[serde(skip)]
    Add(Arrival),
}

/// Whatever is left out stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Overrule {
    pub hit_points: Option<u16>,
    pub temporary: Option<u16>,
    /// Dealt by the rules, as is `healing`.
    pub damage: Option<Dice>,
    pub damage_type: Option<DamageType>,
    pub healing: Option<Dice>,
    pub add_condition: Option<Condition>,
    pub remove_condition: Option<Condition>,
    pub exhaustion: Option<u8>,
    pub square: Option<[i16; 2]>,
    pub initiative: Option<i16>,
    pub hidden: Option<bool>,
    pub surprised: Option<bool>,
    pub inspired: Option<bool>,
    pub plays_itself: Option<bool>,
    pub edge: Option<Edge>,
    /// The kind of roll that `edge` is for: an attack if left out.
    pub edge_on: Option<RollKind>,
    pub side: Option<TableSide>,
    /// A player's account, or 0 for nobody.
    pub owner: Option<u32>,
    /// Gives back its actions, its movement and its limited powers.
    pub refresh: bool,
}

/// Creatures to put on the table, on the free squares nearest to `near`.
#[derive(Clone, Debug, Default, PartialEq, ToSchema)]
pub struct Arrival {
    pub sheets: Vec<Sheet>,
    pub near: Option<[i16; 2]>,
    pub is_hidden: bool,
    pub plays_itself: bool,
    pub owner: Option<AccountId>,
    pub resident: Option<ResidentId>,
}

impl Order {
    pub fn is_for_the_gm(&self) -> bool {
        use Order as O;
        matches!(
            self,
            O::Trigger {}
                | O::Overrule(_)
                | O::Rewrite { .. }
                | O::Remove {}
                | O::BeginCombat {}
                | O::EndCombat {}
                | O::PlayOn {}
                | O::ShortRest {}
                | O::LongRest {}
                | O::Paint { .. }
                | O::Resize { .. }
        )
    }

    /// After any other, the GM may be setting things right, and nobody rushes in.
    pub fn lets_others_play(&self) -> bool {
        matches!(self, Self::EndTurn {} | Self::Delay {} | Self::BeginCombat {} | Self::PlayOn {})
    }

    pub fn used(power: &str, targets: &[CreatureId], square: Option<Square>) -> Self {
        Self::Use { power: power.to_owned(), targets: targets.to_vec(), square, slot: None }
    }
}
