//! The words of the owner's tools for directing a realm.

use crate::Activity;

crate::keywords! {
    "openapi";

    pub enum Experience {
        Hunt = "hunt", "A hunt";
        Expedition = "expedition", "An expedition";
        Market = "market", "A market";
        Festival = "festival", "A festival";
        Vigil = "vigil", "A vigil";
    }

    pub enum DirectionState {
        Preview = "preview", "Preview";
        Running = "running", "Under way";
        Undone = "undone", "Undone";
    }

    pub enum HomeKind {
        Cottage = "cottage", "Cottage";
        Inn = "inn", "Inn";
        Hall = "hall", "Hall";
        Tower = "tower", "Tower";
        Camp = "camp", "Camp";
    }

    /// What stands between a resident and death.
    pub enum Ward {
        Mortal = "mortal", "Mortal";
        /// Can fall, and always wakes.
        Protected = "protected", "Protected";
        /// Breaks off a fight that would take their health below a share.
        HealthFloor = "health_floor", "Health floor";
        /// Never falls.
        Immortal = "immortal", "Immortal";
    }
}

impl Experience {
    pub fn activity(self) -> Activity {
        match self {
            Self::Hunt => Activity::Quest,
            Self::Expedition => Activity::Explore,
            Self::Market => Activity::Trade,
            Self::Festival => Activity::Socialize,
            Self::Vigil => Activity::Rest,
        }
    }
}
