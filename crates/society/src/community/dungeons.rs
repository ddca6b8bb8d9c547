//! Residents on dungeon runs: who goes, and what they make of each other there.

use terms::{CharacterId, CombatRole, Merit, ResidentId, ZoneId};

use crate::{
    Action, BossMemory, Delve, Happening, Lifecycle, Recollection, Resident, RunMemory, Society,
    Status, TrustCause,
};

/// A party of five changes twenty figures, and a story has room for these few.
const CHANGES_TOLD: usize = 3;
/// Residents go by themselves only while this many are free, so that the map is never emptied.
const LEAST_FREE: usize = 15;

/// What `by` did for `to` against a boss.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BossDeed {
    pub by: CharacterId,
    pub to: CharacterId,
    pub merit: Merit,
}

impl Society {
    /// An agent cannot play in real time, so its resident is never called on.
    fn is_free(&self, resident: &Resident) -> bool {
        let Resident { id, status, pending, delve, .. } = resident;
        *status == Status::Active
            && pending.is_none()
            && delve.is_none()
            && self.reins(*id).is_none()
    }

    /// Those whom the director has cast for one of the players come first, then friends, and then whoever
    /// is awake, of a new class, at a loose end and keen. Nobody who distrusts the party will come.
    pub fn companion_for(&self, role: CombatRole, party: &[CharacterId]) -> Option<&Resident> {
        let together = party.iter().filter_map(|who| self.living(*who)?.party).next();
        let classes: Vec<_> =
            party.iter().filter_map(|who| Some(self.living(*who)?.class)).collect();
        let fitting = self.residents.iter().filter(|resident| {
            resident.class.role() == role
                && self.is_free(resident)
                && !party.contains(&resident.id.into())
        });
        let ranked = fitting.filter_map(|resident| {
            let trust = |who: &CharacterId| i32::from(self.trust(resident.id, *who));
            let in_players: i32 =
                party.iter().filter(|who| who.resident().is_none()).map(trust).sum();
            let cast_for = self.direction_of(resident).and_then(|direction| direction.brief.player);
            let rank = (
                cast_for.is_some_and(|player| party.contains(&CharacterId::Human(player))),
                in_players,
                together.is_some() && resident.party == together,
                resident.waking_hours.contains(self.now()),
                !classes.contains(&resident.class),
                resident.party.is_none(),
                self.likes_adventure(resident),
                party.iter().map(trust).sum::<i32>()
                    + self.dice(b"delvings", resident.id.0).within(0..=20),
            );
            party.iter().all(|who| trust(who) >= 0).then_some((rank, resident))
        });
        ranked.max_by_key(|&(rank, _)| rank).map(|(_, resident)| resident)
    }

    /// Someone to gather a run of residents: the leader of a party, if there is one to spare.
    pub fn dungeon_leader(&self) -> Option<&Resident> {
        let free = self.residents.iter().filter(|resident| self.is_free(resident));
        if free.clone().count() < LEAST_FREE {
            return None;
        }
        let keen =
            free.filter(|it| it.waking_hours.contains(self.now()) && self.likes_adventure(it));
        let weighted =
            keen.filter_map(|resident| match resident.party.and_then(|id| self.party(id)) {
                Some(party) if self.is_protected(party) || party.leader() != resident.id.into() => {
                    None
                }
                Some(party) => Some((50 * party.members.len() as u32, resident)),
                None => Some((1, resident)),
            });
        self.dice(b"delvings", 0u32).weighted(weighted)
    }

    /// The residents among them are reserved at once, and leave the world when it next moves.
    pub fn enter_dungeon(&mut self, who: Vec<CharacterId>, dungeon: &str) {
        for id in who.iter().filter_map(|who| who.resident()) {
            self.edit(id).delve = Some(Delve::Reserved);
            self.follow_delve(id);
        }
        self.note_company(&who);
        self.tell_of(&who.clone(), Happening::DungeonEntered { who, dungeon: dungeon.to_owned() });
    }

    pub fn leave_dungeon(&mut self, who: Vec<CharacterId>, dungeon: &str, is_won: bool) {
        who.iter().filter_map(|who| who.resident()).for_each(|id| self.release(id));
        for &with in who.iter().filter(|who| who.resident().is_none()) {
            for id in who.iter().filter_map(|who| who.resident()) {
                let memory = RunMemory { dungeon: dungeon.to_owned(), with, is_won };
                self.remember(id.into(), Recollection::Run(Box::new(memory)));
                self.keep_newest(id, 1, |what| {
                    matches!(what, Recollection::Run(run) if run.with == with && run.dungeon == dungeon)
                });
            }
        }
        self.note_company(&who);
        let dungeon = dungeon.to_owned();
        self.tell_of(&who.clone(), Happening::DungeonLeft { who, dungeon, is_won });
    }

    fn note_company(&mut self, who: &[CharacterId]) {
        if who.iter().any(|who| who.resident().is_none()) {
            self.note_encounters(who.iter().filter_map(|who| who.resident()));
        }
    }

    /// Lets one resident go from a run that carries on.
    pub fn release(&mut self, id: ResidentId) {
        if self.resident(id).is_some_and(|resident| resident.delve.is_some()) {
            self.edit(id).delve = Some(Delve::Released);
            self.follow_delve(id);
        }
    }

    /// Asks the world for whatever the run needs next. A world that cannot take anyone out keeps them.
    pub(super) fn follow_delve(&mut self, id: ResidentId) {
        let Resident { delve: Some(delve), status, pending: None, .. } = *self.at(id) else {
            return;
        };
        let can_leave = self.capabilities.lifecycle && self.capabilities.own_residents;
        let change = match (delve, status) {
            (Delve::Reserved, Status::Active) if can_leave => Lifecycle::Descend,
            (Delve::Released, Status::Away) if can_leave => Lifecycle::Emerge,
            (Delve::Reserved, _) => return,
            (Delve::Released, _) => return self.edit(id).delve = None,
        };
        self.edit(id).pending = Some(change);
        self.propose(Action::Lifecycle { resident: id, change });
    }

    /// Each resident remembers every player, or if there is none, whoever did most for them.
    pub fn beat_boss(
        &mut self,
        who: Vec<CharacterId>,
        dungeon: &str,
        boss: &str,
        deeds: &[BossDeed],
    ) {
        let mut changes = Vec::new();
        for &BossDeed { by, to, merit } in deeds {
            let more = |trust| trust + merit.trust();
            changes.extend(self.set_trust([to, by], more, TrustCause::Boss(merit), None));
        }
        for &member in &who {
            let witnessed = deeds.iter().filter(|deed| deed.to == member);
            let mut remembered: Vec<_> =
                witnessed.clone().filter(|deed| deed.by.resident().is_none()).collect();
            if remembered.is_empty() {
                remembered.extend(witnessed.max_by_key(|deed| deed.merit));
            }
            for &BossDeed { by: with, merit, .. } in remembered {
                let memory = BossMemory { boss: boss.to_owned(), with, merit };
                self.remember(member, Recollection::Boss(Box::new(memory)));
            }
        }
        let Some(zone) = self.zone_of_any(&who) else { return };
        let pairs = changes.iter().map(|change| [change.from, change.to]).collect();
        changes.sort_by_key(|change| (change.to.resident().is_some(), -change.delta));
        changes.truncate(CHANGES_TOLD);
        let (dungeon, boss) = (dungeon.to_owned(), boss.to_owned());
        self.record(zone, Happening::BossBeaten { who, dungeon, boss }, changes);
        self.tell_bonds(zone, pairs);
    }

    /// A run with no resident in it is none of the society's business.
    fn tell_of(&mut self, who: &[CharacterId], happening: Happening) {
        if let Some(zone) = self.zone_of_any(who) {
            self.tell(zone, happening);
        }
    }

    fn zone_of_any(&self, who: &[CharacterId]) -> Option<ZoneId> {
        who.iter().find_map(|who| Some(self.resident(who.resident()?)?.zone))
    }
}
