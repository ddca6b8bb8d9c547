//! How a life begins, and what follows once the world confirms that a resident came or went.

use terms::{Ancestry, Class, Faction, Name, ResidentId, Tier, WakingHours, ZoneId};

use crate::{
    Aim, Bond, Feat, Goal, Happening, Inclinations, Lifecycle, Part, Posting, RecipeRef,
    Recollection, Resident, Society, Status, society::slot,
};

impl Society {
    /// Someone with the next id, who is away, never sleeps and has no goal yet.
    pub(crate) fn next_resident(
        &self,
        name: Name,
        (ancestry, class): (Ancestry, Class),
        faction: Faction,
        (level, zone): (u8, ZoneId),
        recipe: RecipeRef,
    ) -> Resident {
        let (now, aim) = (self.now(), Aim::Operator { activity: None, zone: None });
        Resident {
            id: ResidentId(self.residents.len() as u32 + 1),
            name,
            ancestry,
            class,
            faction,
            level,
            zone,
            home: zone,
            tier: Tier::Resident,
            goal: Goal { text: String::new(), aim, since: now, progress: 0 },
            recipe,
            waking_hours: WakingHours { from: 0, until: 0 },
            preferred_zones: Vec::new(),
            created_at: now,
            status: Status::Away,
            pending: None,
            decision: None,
            party: None,
            guild: None,
            delve: None,
            dwelling: None,
            posting: None,
            mind: None,
            death: None,
            build: None,
            visited: Vec::new(),
            inclinations: Inclinations { last_did: [now; 5], ..Inclinations::default() },
        }
    }

    pub(crate) fn enrol(&mut self, resident: Resident) {
        let id = resident.id;
        self.name_keys.insert(resident.name.key());
        self.residents.push(resident);
        self.memories.push(Default::default());
        self.relationships.push(Default::default());
        self.presence.make_room(self.residents.len());
        for part in [Part::Resident(id), Part::Memories(id), Part::Relationships(id)] {
            self.dirty.mark(part);
        }
    }

    pub(crate) fn change_status(&mut self, id: ResidentId, change: Lifecycle) {
        let resident = self.edit(id);
        let Some(status) = change.apply(resident.status) else { return };
        resident.status = status;
        resident
            .posting
            .take_if(|posting| *posting == Posting::Benched && change == Lifecycle::Spawn);
        let (who, zone) = (id.into(), resident.zone);
        match change {
            Lifecycle::Spawn if resident.visited.is_empty() => {
                resident.visited.push(zone);
                let level = resident.level;
                // Nobody can be first to where someone else began.
                self.spend_first(Feat::Zone(zone));
                (1..=level).for_each(|level| self.spend_first(Feat::Level(level)));
                self.remember(who, Recollection::Arrived { zone });
                self.tell(zone, Happening::Arrived { who });
            }
            Lifecycle::Spawn => self.tell(zone, Happening::Returned { who }),
            Lifecycle::Pause | Lifecycle::Resume | Lifecycle::Emerge => {}
            Lifecycle::Descend => self.leave_party(id),
            Lifecycle::Despawn => {
                self.tell(zone, Happening::Departed { who });
                self.leave_party(id);
            }
            Lifecycle::Retire => {
                self.tell(zone, Happening::Retired { who });
                self.bid_farewell(id);
            }
        }
    }

    pub(crate) fn bid_farewell(&mut self, id: ResidentId) {
        let resident = self.edit(id);
        (resident.posting, resident.mind) = (None, None);
        self.leave_homes(id);
        self.lift_ward(id);
        self.leave_party(id);
        self.remove_from_guild(id);
        for known in self.relationships[slot(id.0)].all().to_vec() {
            if known.bond >= Bond::Friend {
                self.remember(known.other, Recollection::Lost { friend: id.into() });
            }
            if let Some(other) = known.other.resident().filter(|_| known.bond != Bond::Acquaintance)
            {
                self.rank_acquaintances(other);
            }
        }
    }
}
