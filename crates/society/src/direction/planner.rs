//! Draws up a plan: who has a place in the world, who is in the foreground, and who goes where.
//!
//! It changes nothing. Ties go to whoever is already in place, so that two plans in a row agree.

use std::collections::{BTreeMap, BTreeSet};

use terms::{ResidentId, Tier, ZoneId};

use crate::{
    Headcount, Move, Obstacle, PassedOver, Plan, Posting, Resident, Society, Standing, Status,
    Trigger, ZoneFacts,
};

const MOVES_LISTED: usize = 100;

struct Seat<'a> {
    resident: &'a Resident,
    standing: Standing,
    /// Why they can be neither benched nor moved.
    pinned: Option<Obstacle>,
    /// Where they are, or are bound for.
    zone: ZoneId,
    posting: Option<Posting>,
    is_in_foreground: bool,
    meets_a_target: bool,
    moved: Option<Move>,
}

impl Seat<'_> {
    fn is_benched(&self) -> bool {
        self.posting == Some(Posting::Benched)
    }

    fn was_benched(&self) -> bool {
        self.resident.posting == Some(Posting::Benched)
    }

    fn is_in(&self, zone: ZoneId) -> bool {
        self.zone == zone && !self.is_benched()
    }

    fn held_back(&self) -> Option<Obstacle> {
        self.pinned.or(self.resident.goal.is_from_operator().then_some(Obstacle::HasOrders))
    }

    fn is_up_to(&self, zone: &ZoneFacts) -> bool {
        self.resident.level >= *zone.levels.start()
    }

    fn send(&mut self, zone: ZoneId, why: Move) {
        (self.zone, self.posting, self.moved) = (zone, Some(Posting::Zone(zone)), Some(why));
    }
}

struct Planner<'a> {
    society: &'a Society,
    /// The strongest claim first.
    seats: Vec<Seat<'a>>,
    passed_over: BTreeMap<Obstacle, BTreeSet<ResidentId>>,
}

impl Society {
    /// The plan, and what it asks of each resident whom it counts.
    pub(super) fn draw_up_plan(
        &self,
        trigger: Trigger,
    ) -> (Plan, Vec<(ResidentId, Option<Posting>)>) {
        let player_zones = self.player_zones();
        let mut planner = Planner::new(self, &player_zones);
        planner.admit();
        if self.capabilities.activities {
            self.setting.zones.iter().for_each(|zone| planner.hold(zone));
            self.setting.zones.iter().for_each(|zone| planner.recruit(zone));
            planner.thin_crowds();
        }
        let postings = planner.seats.iter().map(|seat| (seat.resident.id, seat.posting)).collect();
        (planner.finish(trigger, player_zones), postings)
    }
}

impl<'a> Planner<'a> {
    fn new(society: &'a Society, player_zones: &[ZoneId]) -> Self {
        let mut planner = Self { society, seats: Vec::new(), passed_over: BTreeMap::new() };
        for resident in society.residents.iter().filter(|resident| !resident.status.is_final()) {
            let is_counted = resident.status != Status::Away
                || resident.delve.is_some()
                || resident.pending.is_some()
                || resident.posting == Some(Posting::Benched);
            if is_counted {
                planner.seats.push(Self::seat(society, resident, player_zones));
            } else {
                planner.pass_over(Obstacle::Despawned, resident.id);
            }
        }
        planner
            .seats
            .sort_by_key(|seat| (seat.pinned.is_none(), seat.standing, seat.was_benched()));
        planner
    }

    fn seat(society: &Society, resident: &'a Resident, player_zones: &[ZoneId]) -> Seat<'a> {
        let is_with_a_player = society.is_with_a_player(resident.id);
        let standing = match resident.tier {
            _ if is_with_a_player => Standing::WithPlayer,
            Tier::Background => Standing::Background,
            _ if player_zones.contains(&resident.zone) => Standing::NearPlayer,
            _ if resident.goal.direction().is_some() => Standing::Directed,
            Tier::Hero => Standing::Hero,
            Tier::Resident => Standing::Ordinary,
        };
        let pins = [
            (is_with_a_player, Obstacle::WithPlayer),
            (resident.delve.is_some(), Obstacle::InDungeon),
            (resident.status == Status::Paused, Obstacle::Paused),
        ];
        let bound_for = match resident.posting {
            Some(Posting::Zone(zone)) if !resident.goal.is_from_operator() => zone,
            _ => resident.zone,
        };
        Seat {
            resident,
            standing,
            pinned: pins.into_iter().find(|(applies, _)| *applies).map(|(_, why)| why),
            zone: bound_for,
            posting: (bound_for != resident.zone).then_some(Posting::Zone(bound_for)),
            is_in_foreground: false,
            meets_a_target: false,
            moved: None,
        }
    }

    fn pass_over(&mut self, why: Obstacle, id: ResidentId) {
        self.passed_over.entry(why).or_default().insert(id);
    }

    fn bench(&mut self, index: usize, why: Obstacle) {
        let seat = &mut self.seats[index];
        (seat.posting, seat.is_in_foreground, seat.moved) = (Some(Posting::Benched), false, None);
        let id = seat.resident.id;
        self.passed_over.values_mut().for_each(|ids| _ = ids.remove(&id));
        self.pass_over(why, id);
    }

    fn admit(&mut self) {
        let rules = self.society.population.rules;
        let (mut factions, mut foreground, mut background) = ([0_u16; 2], 0, 0);
        for index in 0..self.seats.len() {
            let Seat { resident, standing, pinned, .. } = self.seats[index];
            let (faction, has_claim) = (resident.faction as usize, standing <= Standing::Hero);
            let is_in_foreground = has_claim && foreground < rules.foreground_cap;
            let caps = [
                (factions[0] + factions[1] >= rules.realm_cap, Obstacle::RealmCap),
                (factions[faction] >= rules.faction_caps[faction], Obstacle::FactionCap),
                (!is_in_foreground && background >= rules.background_cap, Obstacle::BackgroundCap),
            ];
            if let Some((_, why)) = caps.into_iter().find(|(is_met, _)| *is_met && pinned.is_none())
            {
                self.bench(index, why);
                continue;
            }
            factions[faction] += 1;
            let seat = &mut self.seats[index];
            seat.is_in_foreground = is_in_foreground;
            seat.moved = seat.was_benched().then_some(Move::Recalled);
            if is_in_foreground {
                foreground += 1;
            } else {
                background += 1;
                let why = if has_claim { Obstacle::ForegroundCap } else { Obstacle::NoClaim };
                self.pass_over(why, resident.id);
            }
        }
    }

    /// Keeps as many as the target asks of those who are there, or they would wander off.
    fn hold(&mut self, zone: &ZoneFacts) {
        let posted = Some(Posting::Zone(zone.id));
        let mut there: Vec<_> = self.seats.iter_mut().filter(|seat| seat.is_in(zone.id)).collect();
        there.sort_by_key(|seat| (seat.resident.posting != posted, seat.held_back().is_some()));
        for seat in there.into_iter().take(self.society.population.quota(zone.id).target.into()) {
            seat.meets_a_target = true;
            if seat.held_back().is_none() && seat.is_up_to(zone) {
                seat.posting = posted;
            }
        }
    }

    /// Makes up a shortfall, from the nearest zones first.
    fn recruit(&mut self, zone: &ZoneFacts) {
        let society = self.society;
        let held = self.seats.iter().filter(|seat| seat.meets_a_target && seat.is_in(zone.id));
        let mut short = usize::from(society.population.quota(zone.id).target) - held.count();
        if short == 0 {
            return;
        }
        let is_spare = |seat: &Seat| !seat.is_benched() && !seat.meets_a_target;
        let mut spare: Vec<_> =
            (0..self.seats.len()).filter(|&at| is_spare(&self.seats[at])).collect();
        spare.sort_by_cached_key(|&at| society.setting.minutes(self.seats[at].zone, zone.id));
        for index in spare {
            let seat = &mut self.seats[index];
            let (id, is_awake) =
                (seat.resident.id, seat.resident.waking_hours.contains(society.now()));
            let obstacle = (seat.held_back())
                .or((!seat.is_up_to(zone)).then_some(Obstacle::TooLow))
                .or((!is_awake).then_some(Obstacle::Asleep));
            if let Some(why) = obstacle {
                self.pass_over(why, id);
                continue;
            }
            seat.send(zone.id, Move::ToTarget);
            seat.meets_a_target = true;
            short -= 1;
            if short == 0 {
                break;
            }
        }
    }

    fn headcounts(&self) -> BTreeMap<ZoneId, u32> {
        let mut counts: BTreeMap<_, _> =
            self.society.setting.zones.iter().map(|zone| (zone.id, 0)).collect();
        for seat in self.seats.iter().filter(|seat| !seat.is_benched()) {
            *counts.entry(seat.zone).or_default() += 1;
        }
        counts
    }

    /// The weakest claims leave a zone that is over its cap, for the nearest with room.
    fn thin_crowds(&mut self) {
        let (society, mut counts) = (self.society, self.headcounts());
        let cap = |zone: ZoneId| u32::from(society.population.quota(zone).cap);
        for index in (0..self.seats.len()).rev() {
            let seat = &mut self.seats[index];
            let (id, from) = (seat.resident.id, seat.zone);
            if seat.is_benched() || seat.meets_a_target || counts[&from] <= cap(from) {
                continue;
            } else if let Some(why) = seat.held_back() {
                self.pass_over(why, id);
                continue;
            }
            let open = (society.setting.zones.iter())
                .filter(|zone| seat.is_up_to(zone) && counts[&zone.id] < cap(zone.id));
            match open.min_by_key(|zone| society.setting.minutes(from, zone.id)).map(|zone| zone.id)
            {
                Some(to) => {
                    seat.send(to, Move::FromCrowd);
                    *counts.entry(to).or_default() += 1;
                }
                None => self.bench(index, Obstacle::ZoneCap),
            }
            *counts.entry(from).or_default() -= 1;
        }
    }

    fn finish(self, trigger: Trigger, player_zones: Vec<ZoneId>) -> Plan {
        let (society, planned) = (self.society, self.headcounts());
        let is_present = |seat: &&Seat| seat.resident.status != Status::Away;
        let headcount = |zone: &ZoneFacts| Headcount {
            zone: zone.id,
            present: (self.seats.iter().filter(is_present))
                .filter(|seat| seat.resident.zone == zone.id)
                .count() as u32,
            planned: planned[&zone.id],
        };
        let zones: Vec<_> = society.setting.zones.iter().map(headcount).collect();
        let full =
            zones.iter().filter(|it| it.planned >= society.population.quota(it.zone).cap.into());
        let foreground: Vec<_> = (self.seats.iter().filter(|seat| seat.is_in_foreground))
            .map(|seat| (seat.resident.id, seat.standing))
            .collect();
        let moves =
            self.seats.iter().filter_map(|seat| Some((seat.resident.id, seat.moved?, seat.zone)));
        let benched = self.seats.iter().filter(|seat| seat.is_benched()).count();
        Plan {
            at: society.now(),
            trigger,
            is_carried_out: society.population.rules.enabled,
            player_zones,
            moves: moves.take(MOVES_LISTED).collect(),
            passed_over: (self.passed_over.iter().filter(|(_, ids)| !ids.is_empty()))
                .map(|(&why, ids)| PassedOver::new(why, ids.iter().copied()))
                .collect(),
            background: (self.seats.len() - foreground.len() - benched) as u32,
            benched: benched as u32,
            foreground,
            full_zones: full.map(|it| it.zone).collect(),
            zones,
        }
    }
}
