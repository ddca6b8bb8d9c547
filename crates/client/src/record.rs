//! What a run came to, counted from its events: the meters while it lasts, and the report after.

use std::collections::VecDeque;

use combat::{
    Tick, Ticks,
    content::AbilityId,
    fight::{ActorId, Event, EventKind, Side},
};
use terms::{Class, PARTY_SIZE};

use crate::{Sight, narration, sight::class_of};

/// One point of the chart.
pub const SPAN: Ticks = Ticks::seconds(5);
const LAST_MOMENTS: Ticks = Ticks::seconds(8);
const MOST_MOMENTS: usize = 8;
/// The latest are kept. At the span above, the points come to an hour.
const MOST_DEATHS: usize = 20;
const MOST_POINTS: usize = 720;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Work {
    pub damage: u32,
    /// Effective healing, and what shields absorbed.
    pub healing: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MemberRow {
    pub name: String,
    pub class: Class,
    pub work: Work,
}

/// One of a member's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AbilityRow {
    pub name: String,
    pub uses: u32,
    pub work: Work,
    pub overheal: u32,
    pub mana: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Death {
    pub name: String,
    pub at: Tick,
    /// Oldest first: how long before, the tint, and what happened.
    pub moments: Vec<(Ticks, &'static str, String)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub lasted: Ticks,
    pub wipes: u32,
    pub members: Vec<MemberRow>,
    /// The whole party's, for each [`SPAN`].
    pub timeline: Vec<Work>,
    /// The greatest first.
    pub abilities: Vec<AbilityRow>,
    pub deaths: Vec<Death>,
}

#[derive(Clone, Default)]
pub struct Record {
    members: [Work; PARTY_SIZE],
    timeline: VecDeque<Work>,
    /// How many points have been dropped from the start.
    dropped: usize,
    abilities: Vec<((ActorId, AbilityId), AbilityRow)>,
    recent: [VecDeque<(Tick, &'static str, String)>; PARTY_SIZE],
    deaths: VecDeque<Death>,
}

impl Work {
    fn add(&mut self, more: Self) {
        self.damage = self.damage.saturating_add(more.damage);
        self.healing = self.healing.saturating_add(more.healing);
    }
}

impl Record {
    pub fn count(&mut self, sight: &Sight, event: &Event) {
        self.remember(sight, event);
        let Some(member) = sight.credited(event.source) else { return };
        let is_on_foe =
            event.target.and_then(|id| sight.figure(id)).is_some_and(|it| it.side == Side::Enemy);
        let work = match event.kind {
            EventKind::Damage if is_on_foe => {
                Work { damage: (event.effective + event.absorbed) as u32, healing: 0 }
            }
            EventKind::Heal | EventKind::Absorbed => {
                Work { damage: 0, healing: event.effective as u32 }
            }
            EventKind::Cast => Work::default(),
            _ => return,
        };
        self.members.get_mut(member.0 as usize).into_iter().for_each(|total| total.add(work));
        self.point(event.tick).add(work);
        if let Some(id) = event.ability {
            self.count_ability(sight, event, (member, id), work);
        }
    }

    fn point(&mut self, at: Tick) -> &mut Work {
        while self.dropped + self.timeline.len() <= (at.0 / SPAN.0) as usize {
            self.timeline.push_back(Work::default());
            if self.timeline.len() > MOST_POINTS {
                self.timeline.pop_front();
                self.dropped += 1;
            }
        }
        let last = self.timeline.len() - 1;
        &mut self.timeline[last]
    }

    fn count_ability(
        &mut self,
        sight: &Sight,
        event: &Event,
        key: (ActorId, AbilityId),
        work: Work,
    ) {
        let index =
            self.abilities.iter().position(|&(known, _)| known == key).unwrap_or_else(|| {
                let name = sight.ability_name(event.ability).to_owned();
                self.abilities.push((key, AbilityRow { name, ..AbilityRow::default() }));
                self.abilities.len() - 1
            });
        let row = &mut self.abilities[index].1;
        row.work.add(work);
        match event.kind {
            EventKind::Heal => row.overheal = row.overheal.saturating_add(event.overheal as u32),
            EventKind::Cast => (row.uses, row.mana) = (row.uses + 1, row.mana + event.raw as u32),
            _ => {}
        }
    }

    fn remember(&mut self, sight: &Sight, event: &Event) {
        let seat = event.target.map(|ActorId(index)| index as usize);
        let Some(recent) = seat
            .filter(|&seat| seat < sight.party.seats.len())
            .and_then(|seat| self.recent.get_mut(seat))
        else {
            return;
        };
        match event.kind {
            EventKind::Damage | EventKind::Heal => {
                recent.extend(
                    narration::told(sight, event).map(|(tint, words)| (event.tick, tint, words)),
                );
                if recent.len() > MOST_MOMENTS {
                    recent.pop_front();
                }
            }
            EventKind::Died => {
                let moments =
                    recent.drain(..).map(|(at, tint, words)| (event.tick.since(at), tint, words));
                self.deaths.push_back(Death {
                    name: sight.name_of(event.target).to_owned(),
                    at: event.tick,
                    moments: moments.filter(|&(before, ..)| before <= LAST_MOMENTS).collect(),
                });
                if self.deaths.len() > MOST_DEATHS {
                    self.deaths.pop_front();
                }
            }
            _ => {}
        }
    }

    /// In the order of their seats.
    pub fn members(&self, sight: &Sight) -> Vec<MemberRow> {
        let rows = sight.members().zip(self.members).filter_map(|(figure, work)| {
            Some(MemberRow {
                name: sight.name_of(Some(figure.id)).to_owned(),
                class: class_of(figure)?,
                work,
            })
        });
        rows.collect()
    }

    /// With one member's abilities.
    pub fn report(&self, sight: &Sight, member: Option<ActorId>) -> Report {
        let rows = self.abilities.iter().filter(|((user, _), _)| Some(*user) == member);
        let rows = rows.map(|(_, row)| row.clone());
        let mut abilities: Vec<_> =
            rows.filter(|row| row.work != Work::default() || row.overheal > 0).collect();
        abilities
            .sort_by_key(|row| std::cmp::Reverse(row.work.damage.saturating_add(row.work.healing)));
        Report {
            lasted: sight.view.tick.since(Tick(0)),
            wipes: sight.view.progress.wipes,
            members: self.members(sight),
            timeline: self.timeline.iter().copied().collect(),
            abilities,
            deaths: self.deaths.iter().cloned().collect(),
        }
    }
}
