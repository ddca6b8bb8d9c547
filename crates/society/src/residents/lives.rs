//! What follows once the world confirms that a resident came or went.

use terms::ResidentId;

use crate::{Bond, Feat, Happening, Lifecycle, Posting, Recollection, Society, society::slot};

impl Society {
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
