//! Changes trust, and decides when it amounts to a friendship or a rivalry.
//!
//! A human's own feelings are not ours to keep: with a human, only the resident's side exists.

use terms::{CharacterId, RealmTime, ResidentId, TRUST_RANGE, ZoneId};

use crate::{
    Bond, Happening, Part, PrivateText, Recollection, Relationship, Society, Step, TrustCause,
    TrustChange, society::slot,
};

/// Each friendship begins when both trust at least this much.
const FRIENDSHIPS: [(Bond, i8); 3] =
    [(Bond::SwornFriend, 85), (Bond::CloseFriend, 50), (Bond::Friend, 20)];
/// A friendship lasts until trust is this far below where it began.
const SLACK: i8 = 15;
/// A rivalry begins when either trusts this little, and ends when neither distrusts.
const RIVALRY: i8 = -20;
/// Trust starts to fade when nothing has changed it for this long.
const UNUSED: u64 = 6 * RealmTime::HOUR;

fn bond_at(least_trust: i8, current: Bond) -> Bond {
    if least_trust <= RIVALRY || (current == Bond::Rival && least_trust < 0) {
        return Bond::Rival;
    }
    let holds = |&(bond, from): &(Bond, i8)| {
        least_trust >= if current >= bond { from - SLACK } else { from }
    };
    FRIENDSHIPS.into_iter().find(holds).map_or(Bond::Acquaintance, |(bond, _)| bond)
}

/// How much of it goes at one review. The stronger the feeling, the more it takes to keep up.
fn fading(relationship: &Relationship, now: RealmTime) -> i8 {
    match relationship.cause {
        TrustCause::Operator => 0,
        cause if cause != TrustCause::Faded && now.since(relationship.changed_at) < UNUSED => 0,
        _ => {
            let trust = i32::from(relationship.trust);
            (trust.signum() + trust * trust.abs() / 600) as i8
        }
    }
}

impl Society {
    /// A human, or a resident who is neither retired nor dead.
    pub(crate) fn can_act(&self, who: CharacterId) -> bool {
        who.resident().is_none() || self.living(who).is_some()
    }

    pub(crate) fn relationship(&self, from: CharacterId, to: CharacterId) -> Option<&Relationship> {
        self.relationships(from.resident()?)?.get(to)
    }

    /// Sets trust to `change(trust so far)`, within its range. `None` if the figure is the same.
    pub(crate) fn set_trust(
        &mut self,
        [from, to]: [CharacterId; 2],
        change: impl FnOnce(i16) -> i16,
        cause: TrustCause,
        note: Option<PrivateText>,
    ) -> Option<TrustChange> {
        let id = self.living(from)?.id;
        let relationships = &mut self.relationships[slot(id.0)];
        let (before, bond) = relationships
            .get(to)
            .map_or((0, Bond::Acquaintance), |known| (known.trust, known.bond));
        let range = (i16::from(*TRUST_RANGE.start()), i16::from(*TRUST_RANGE.end()));
        let trust = change(before.into()).clamp(range.0, range.1) as i8;
        let (delta, changed_at) = (i16::from(trust) - i16::from(before), self.common.now);
        relationships.put(Relationship { other: to, trust, bond, changed_at, delta, cause }, note);
        self.dirty.mark(Part::Relationships(id));
        (delta != 0).then_some(TrustChange { from, to, delta, now: trust })
    }

    pub(super) fn trust_both_ways(
        &mut self,
        [one, other]: [CharacterId; 2],
        delta: i16,
        cause: TrustCause,
        changes: &mut Vec<TrustChange>,
    ) {
        for pair in [[one, other], [other, one]] {
            changes.extend(self.set_trust(pair, |trust| trust + delta, cause, None));
        }
    }

    pub(super) fn remember_both(
        &mut self,
        [one, other]: [CharacterId; 2],
        memory_of: impl Fn(CharacterId) -> Recollection,
    ) {
        self.remember(one, memory_of(other));
        self.remember(other, memory_of(one));
    }

    /// Tells what happened, and then of any bond that it made or mended.
    pub(super) fn tell_with_trust(
        &mut self,
        zone: ZoneId,
        happening: Happening,
        changes: Vec<TrustChange>,
    ) {
        let mut pairs: Vec<_> = changes.iter().map(|change| [change.from, change.to]).collect();
        pairs.dedup_by(|later, earlier| *later == [earlier[1], earlier[0]]);
        self.record(zone, happening, changes);
        self.tell_bonds(zone, pairs);
    }

    pub(super) fn tell_bonds(&mut self, zone: ZoneId, pairs: Vec<[CharacterId; 2]>) {
        for pair in pairs {
            if let Some((before, bond)) = self.settle_bond(pair) {
                self.tell_bond(zone, pair, before, bond);
            }
        }
    }

    /// Brings the bond into line with trust. Returns the old and the new one, if they differ.
    pub(crate) fn settle_bond(&mut self, [one, other]: [CharacterId; 2]) -> Option<(Bond, Bond)> {
        let own = self.relationship(one, other)?;
        let returned = match other {
            CharacterId::Resident(other) => self.trust(other, one),
            CharacterId::Human(_) => own.trust,
        };
        let (before, bond) = (own.bond, bond_at(own.trust.min(returned), own.bond));
        if bond == before {
            return None;
        }
        for (from, to) in [(one, other), (other, one)] {
            let Some(id) = from.resident() else { continue };
            self.relationships[slot(id.0)].set_bond(to, bond);
            self.dirty.mark(Part::Relationships(id));
            self.rank_acquaintances(id);
        }
        Some((before, bond))
    }

    fn tell_bond(&mut self, zone: ZoneId, pair: [CharacterId; 2], before: Bond, bond: Bond) {
        let [who, with] = pair;
        if bond == Bond::Rival {
            let trust = |from, to| self.relationship(from, to).map_or(0, |known| known.trust);
            let [who, rival] = if trust(with, who) < trust(who, with) { [with, who] } else { pair };
            self.remember_both(pair, |with| Recollection::Rivalry { with });
            self.tell(zone, Happening::RivalryDeclared { who, rival });
        } else if before == Bond::Rival {
            self.remember_both(pair, |with| Recollection::Reconciled { with });
            self.tell(zone, Happening::Reconciled { who, with });
        } else if bond > before {
            self.remember_both(pair, |with| Recollection::Friendship { with, bond });
            self.tell(zone, Happening::Friendship { who, with, bond });
            if let (Some(one), Some(other)) = (who.resident(), with.resident()) {
                self.advance_goal(one, Step::Friendship);
                self.advance_goal(other, Step::Friendship);
            }
        }
    }

    /// Notes the best friend and worst rival among living residents, so that no decision or
    /// conversation has to search for them.
    pub(crate) fn rank_acquaintances(&mut self, id: ResidentId) {
        let all = self.relationships[slot(id.0)].all().iter();
        let bonded =
            all.filter(|one| one.bond != Bond::Acquaintance && self.living(one.other).is_some());
        let rank = |one: &&Relationship| (one.trust, one.other);
        let friend = bonded.clone().filter(|one| one.bond != Bond::Rival).max_by_key(rank);
        let rival = bonded.filter(|one| one.bond == Bond::Rival).min_by_key(rank);
        let [friend, rival] = [friend, rival].map(|one| one.and_then(|one| one.other.resident()));
        let inclinations = &mut self.edit(id).inclinations;
        (inclinations.best_friend, inclinations.worst_rival) = (friend, rival);
    }

    pub(super) fn review_relationships(&mut self, id: ResidentId) {
        if self.capabilities.friction {
            let now = self.now();
            let mut bonded = Vec::new();
            self.relationships[slot(id.0)].revise(|known| {
                let loss = fading(known, now);
                if loss != 0 {
                    let (trust, delta) = (known.trust - loss, -i16::from(loss));
                    *known = Relationship {
                        trust,
                        delta,
                        changed_at: now,
                        cause: TrustCause::Faded,
                        ..*known
                    };
                    bonded.extend((known.bond != Bond::Acquaintance).then_some(known.other));
                }
            });
            self.dirty.mark(Part::Relationships(id));
            for other in bonded {
                self.settle_bond([id.into(), other]);
            }
        }
        self.rank_acquaintances(id);
    }
}
