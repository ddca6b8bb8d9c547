//! Commands about one resident.

use terms::{Ancestry, Class, Faction, MemoryId, RecipeId, ResidentId, Tier, WakingHours, ZoneId};

fields! {
    /// Whatever is left out is chosen for the resident.
    #[derive(Default)]
    pub struct CreateResident {
        pub name: String,
        pub ancestry: Option<Ancestry>,
        pub class: Option<Class>,
        pub faction: Option<Faction>,
        pub level: Option<u8>,
        pub zone: Option<ZoneId>,
        pub tier: Option<Tier>,
        pub goal: Option<String>,
        pub recipe: Option<RecipeId>,
        pub waking_hours: Option<WakingHours>,
        pub preferred_zones: Option<Vec<ZoneId>>,
        /// Whether they enter the world at once. True if left out.
        pub spawn: Option<bool>,
    }

    /// Whatever is left out stays as it is.
    pub struct UpdateResident {
        pub resident: ResidentId,
        pub name: Option<String>,
        pub tier: Option<Tier>,
        pub goal: Option<String>,
        /// The resident takes this recipe's latest version.
        pub recipe: Option<RecipeId>,
        pub waking_hours: Option<WakingHours>,
        pub preferred_zones: Option<Vec<ZoneId>>,
    }

    pub struct SpawnResident { pub resident: ResidentId }

    pub struct PauseResident { pub resident: ResidentId }

    pub struct ResumeResident { pub resident: ResidentId }

    pub struct DespawnResident { pub resident: ResidentId }

    /// Final: a retired resident never returns.
    pub struct RetireResident { pub resident: ResidentId }

    pub struct DecideNow { pub resident: ResidentId }

    /// The memory is never public and never forgotten.
    pub struct AddMemory {
        pub resident: ResidentId,
        pub text: String,
        /// From 1 to 10; 5 if left out.
        pub importance: Option<u8>,
    }

    pub struct RemoveMemory {
        pub resident: ResidentId,
        pub memory: MemoryId,
    }

    /// Sets how far `resident` trusts `other`, in that direction only.
    pub struct AdjustRelationship {
        pub resident: ResidentId,
        pub other: ResidentId,
        /// From -100 to 100. Public.
        pub trust: i8,
        /// Never public.
        pub note: Option<String>,
    }
}
