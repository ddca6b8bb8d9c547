//! Where each marker is drawn, and which of them are named.
//!
//! Whole towns stand on one spot, so markers are nudged apart, in pixels. The true place is kept
//! separate from the nudge.

use api::views::{Marker, Presence};
use terms::{RealmTime, ResidentId};

use super::viewport::share;

/// Past this many, crests give way to dots.
const CROWD: usize = 70;
const RINGS: i32 = 4;
const LETTER_WIDTH: i32 = 6;
const NAME_HEIGHT: i32 = 16;
/// One name is shown for each this many pixels of the map's width.
const PIXELS_A_NAME: i32 = 80;

/// A map's size in its own units, and its width on screen.
#[derive(Clone, Copy, PartialEq)]
pub struct Sheet {
    pub width: i32,
    pub height: i32,
    pub pixels: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Right,
    Left,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub id: ResidentId,
    /// Ten-thousandths of the map.
    pub place: (i32, i32),
    /// Pixels.
    pub nudge: (i32, i32),
    pub name: Option<Side>,
}

#[derive(Clone, PartialEq)]
pub struct Layout {
    /// A marker's width in pixels.
    pub pin: i32,
    pub is_crowded: bool,
    pub spots: Vec<Spot>,
}

#[derive(Clone, Copy)]
struct Area {
    x: i32,
    y: i32,
    width: i32,
    height: i32,
}

impl Area {
    /// `x` and `y` are middles.
    fn overlaps(&self, other: &Self) -> bool {
        (self.x - other.x).abs() * 2 < self.width + other.width
            && (self.y - other.y).abs() * 2 < self.height + other.height
    }
}

/// `first`, if given, is named before anyone else.
pub fn arrange(
    markers: &[Marker],
    now: RealmTime,
    sheet: Sheet,
    first: Option<ResidentId>,
) -> Layout {
    let is_crowded = markers.len() > CROWD;
    let pin = match (is_crowded, sheet.pixels) {
        (true, ..1500) => 9,
        (true, _) => 13,
        (false, ..560) => 14,
        (false, ..1500) => 22,
        (false, _) => 28,
    };
    // Walkers make way only for each other, or they would hop around every town on their road.
    let (mut standing, mut walking) = (Vec::<Area>::new(), Vec::<Area>::new());
    let mut pins = Vec::new();
    let mut spots = Vec::new();
    for marker in markers {
        let at = marker.motion.position_at(now);
        let others = if now < marker.motion.arrives_at() { &mut walking } else { &mut standing };
        let (x, y) = (at.x * sheet.pixels / sheet.width, at.y * sheet.pixels / sheet.width);
        let area = |(right, down)| Area { x: x + right, y: y + down, width: pin, height: pin };
        let is_free =
            |nudge: &(i32, i32)| !others.iter().any(|other| other.overlaps(&area(*nudge)));
        let nudge = nudges(pin + 1).find(is_free).unwrap_or_default();
        others.push(area(nudge));
        pins.push(area(nudge));
        let place = (share(at.x, sheet.width), share(at.y, sheet.height));
        spots.push(Spot { id: marker.id, place, nudge, name: None });
    }

    let having = |wanted: fn(&Marker, Option<ResidentId>) -> bool| {
        (0..markers.len()).filter(move |&index| wanted(&markers[index], first))
    };
    let by_interest = having(|marker, first| Some(marker.id) == first)
        .chain(having(|marker, _| marker.presence == Presence::Awake));
    let mut taken = pins.clone();
    for index in by_interest {
        if (taken.len() - pins.len()) as i32 >= sheet.pixels / PIXELS_A_NAME {
            break;
        }
        if spots[index].name.is_some() {
            continue;
        }
        let width = markers[index].name.chars().count() as i32 * LETTER_WIDTH + 10;
        let reach = (pin + width) / 2 + 2;
        for (side, x) in [(Side::Right, pins[index].x + reach), (Side::Left, pins[index].x - reach)]
        {
            let name = Area { x, y: pins[index].y, width, height: NAME_HEIGHT };
            let is_inside = (width / 2..sheet.pixels - width / 2).contains(&x);
            if is_inside && !taken.iter().any(|other| other.overlaps(&name)) {
                spots[index].name = Some(side);
                taken.push(name);
                break;
            }
        }
    }
    Layout { pin, is_crowded, spots }
}

/// No nudge, then the cells of a honeycomb, ring by ring.
fn nudges(step: i32) -> impl Iterator<Item = (i32, i32)> {
    const CORNERS: [(i32, i32); 7] = [(2, 0), (1, -1), (-1, -1), (-2, 0), (-1, 1), (1, 1), (2, 0)];
    let ring = move |ring: i32| {
        (0..6 * ring).map(move |cell| {
            let (side, along) = ((cell / ring) as usize, cell % ring);
            let (from, to) = (CORNERS[side], CORNERS[side + 1]);
            let blend = |from: i32, to: i32| from * (ring - along) + to * along;
            (blend(from.0, to.0) * step / 2, blend(from.1, to.1) * step)
        })
    };
    std::iter::once((0, 0)).chain((1..=RINGS).flat_map(ring))
}

#[cfg(test)]
mod tests {
    use terms::{Class, Faction, MapId, Motion, Point};

    use super::*;

    fn standing_together(count: u32) -> Layout {
        let marker = |id| Marker {
            id: ResidentId(id),
            name: "Ila Bren".to_owned(),
            class: Class::Bulwark,
            faction: Faction::Tidebound,
            game: None,
            level: 1,
            presence: Presence::Awake,
            fighting: false,
            doing: String::new(),
            party: None,
            motion: Motion::still(MapId(1), Point { x: 800, y: 250 }),
        };
        let markers: Vec<_> = (1..=count).map(marker).collect();
        arrange(&markers, RealmTime(0), Sheet { width: 1600, height: 1000, pixels: 800 }, None)
    }

    #[test]
    fn a_lone_resident_is_drawn_where_they_are_and_named() {
        let spot = standing_together(1).spots[0];
        assert_eq!(
            (spot.place, spot.nudge, spot.name),
            ((5_000, 2_500), (0, 0), Some(Side::Right))
        );
    }

    #[test]
    fn residents_on_one_spot_do_not_cover_each_other() {
        let Layout { pin, spots, .. } = standing_together(40);
        for (index, one) in spots.iter().enumerate() {
            for other in &spots[..index] {
                let apart =
                    (one.nudge.0 - other.nudge.0).abs().max((one.nudge.1 - other.nudge.1).abs());
                assert!(apart >= pin, "{one:?} covers {other:?}");
            }
        }
    }

    #[test]
    fn only_the_edge_of_a_crowd_is_named() {
        let spots = standing_together(7).spots;
        assert_eq!(spots[0].name, None);
        assert_eq!(spots.iter().filter(|spot| spot.name.is_some()).count(), 6);
    }
}
