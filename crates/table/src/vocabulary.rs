//! The closed lists of the rules. Their keys are stored: add, never rename.

terms::keywords! { @if (all())
    pub enum Ability {
        Strength = "strength", "Strength";
        Dexterity = "dexterity", "Dexterity";
        Constitution = "constitution", "Constitution";
        Intelligence = "intelligence", "Intelligence";
        Wisdom = "wisdom", "Wisdom";
        Charisma = "charisma", "Charisma";
    }

    pub enum Skill {
        Acrobatics = "acrobatics", "Acrobatics";
        AnimalHandling = "animal_handling", "Animal Handling";
        Arcana = "arcana", "Arcana";
        Athletics = "athletics", "Athletics";
        Deception = "deception", "Deception";
        History = "history", "History";
        Insight = "insight", "Insight";
        Intimidation = "intimidation", "Intimidation";
        Investigation = "investigation", "Investigation";
        Medicine = "medicine", "Medicine";
        Nature = "nature", "Nature";
        Perception = "perception", "Perception";
        Performance = "performance", "Performance";
        Persuasion = "persuasion", "Persuasion";
        Religion = "religion", "Religion";
        SleightOfHand = "sleight_of_hand", "Sleight of Hand";
        Stealth = "stealth", "Stealth";
        Survival = "survival", "Survival";
    }

    pub enum Size {
        Tiny = "tiny", "Tiny";
        Small = "small", "Small";
        Medium = "medium", "Medium";
        Large = "large", "Large";
        Huge = "huge", "Huge";
        Gargantuan = "gargantuan", "Gargantuan";
    }

    pub enum DamageType {
        Bludgeoning = "bludgeoning", "Bludgeoning";
        Piercing = "piercing", "Piercing";
        Slashing = "slashing", "Slashing";
        Acid = "acid", "Acid";
        Cold = "cold", "Cold";
        Fire = "fire", "Fire";
        Force = "force", "Force";
        Lightning = "lightning", "Lightning";
        Necrotic = "necrotic", "Necrotic";
        Poison = "poison", "Poison";
        Psychic = "psychic", "Psychic";
        Radiant = "radiant", "Radiant";
        Thunder = "thunder", "Thunder";
    }

    /// The SRD's, and then four that spells need.
    pub enum Condition {
        Blinded = "blinded", "Blinded";
        Charmed = "charmed", "Charmed";
        Deafened = "deafened", "Deafened";
        Frightened = "frightened", "Frightened";
        Grappled = "grappled", "Grappled";
        Incapacitated = "incapacitated", "Incapacitated";
        Invisible = "invisible", "Invisible";
        Paralyzed = "paralyzed", "Paralyzed";
        Petrified = "petrified", "Petrified";
        Poisoned = "poisoned", "Poisoned";
        Prone = "prone", "Prone";
        Restrained = "restrained", "Restrained";
        Stunned = "stunned", "Stunned";
        Unconscious = "unconscious", "Unconscious";
        /// Adds a d4 to attacks and saves.
        Blessed = "blessed", "Blessed";
        /// Takes a d4 from them.
        Baned = "baned", "Baned";
        /// Adds 2 to armour class.
        Shielded = "shielded", "Shielded";
        /// Attacks against it have advantage.
        Outlined = "outlined", "Outlined";
    }

    pub enum ActionCost {
        Action = "action", "Action";
        Bonus = "bonus", "Bonus action";
        Reaction = "reaction", "Reaction";
        Legendary = "legendary", "Legendary action";
    }

    pub enum AreaShape {
        /// Around a chosen square, as is the next. Its size is the radius.
        Sphere = "sphere", "Sphere";
        Cube = "cube", "Cube";
        /// From its user towards a chosen square, as is the next.
        Cone = "cone", "Cone";
        Line = "line", "Line";
        /// Around its user.
        Burst = "burst", "Burst";
    }

    pub enum TableSide {
        Party = "party", "The party";
        Foe = "foe", "The foes";
    }

    pub enum RollKind {
        Attack = "attack", "Attack";
        Check = "check", "Check";
        Save = "save", "Save";
    }

    pub enum Edge {
        Even = "even", "Neither";
        Advantage = "advantage", "Advantage";
        Disadvantage = "disadvantage", "Disadvantage";
    }

    pub enum Brush {
        Floor = "floor", "Floor";
        Wall = "wall", "Wall";
        Door = "door", "Door";
        Rough = "rough", "Difficult ground";
        Fog = "fog", "Fog";
        Clear = "clear", "Clear fog";
    }
}

impl Skill {
    pub fn ability(self) -> Ability {
        use Skill as S;
        match self {
            S::Athletics => Ability::Strength,
            S::Acrobatics | S::SleightOfHand | S::Stealth => Ability::Dexterity,
            S::Arcana | S::History | S::Investigation | S::Nature | S::Religion => {
                Ability::Intelligence
            }
            S::AnimalHandling | S::Insight | S::Medicine | S::Perception | S::Survival => {
                Ability::Wisdom
            }
            S::Deception | S::Intimidation | S::Performance | S::Persuasion => Ability::Charisma,
        }
    }
}

impl Size {
    /// Squares along one side.
    pub fn span(self) -> i16 {
        (self as i16 - 1).max(1)
    }
}

impl DamageType {
    pub fn is_physical(self) -> bool {
        self <= Self::Slashing
    }
}

impl Condition {
    pub(crate) const INCAPACITATING: [Self; 5] =
        [Self::Incapacitated, Self::Paralyzed, Self::Petrified, Self::Stunned, Self::Unconscious];
    /// These also fail Strength and Dexterity saves, and give attackers advantage.
    pub(crate) const HELPLESS: [Self; 4] =
        [Self::Paralyzed, Self::Petrified, Self::Stunned, Self::Unconscious];
}

impl Edge {
    /// Any advantage and any disadvantage cancel.
    pub(crate) fn of(advantage: bool, disadvantage: bool) -> Self {
        match (advantage, disadvantage) {
            (true, false) => Self::Advantage,
            (false, true) => Self::Disadvantage,
            _ => Self::Even,
        }
    }
}
