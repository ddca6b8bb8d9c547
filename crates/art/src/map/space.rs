//! Which parts of the sheet are already drawn on.

use terms::Point;
use world::atlas::{Atlas, MAP_HEIGHT, MAP_WIDTH, Map, Place, PlaceKind};

use super::{along, labels::Label, scale::Scale, ways};

const CELL: i32 = 3;
const COLUMNS: i32 = MAP_WIDTH / CELL + 1;
const ROWS: i32 = MAP_HEIGHT / CELL + 1;
/// The frame covers this much of each edge.
const MARGIN: i32 = 20;

#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub fn about(at: Point, half_width: i32, above: i32, below: i32) -> Self {
        let (left, right) = (at.x - half_width, at.x + half_width);
        Self { left, top: at.y - above, right, bottom: at.y + below }
    }

    /// What the drawing of a place covers.
    pub fn of_place(map: &Map, place: &Place) -> Self {
        let reach = if place.kind == PlaceKind::Town { [30, 34, 9] } else { [16, 24, 6] };
        let [half_width, above, below] = reach.map(|length| Scale::on(map).of(length));
        Self::about(place.point, half_width, above, below)
    }

    pub fn of_ornaments(map: &Map) -> [Self; 2] {
        [Self::about(map.cartouche, 172, 58, 58), Self::about(map.compass, 72, 90, 72)]
    }

    pub fn corners(self) -> [Point; 4] {
        let Self { left, top, right, bottom } = self;
        [[left, top], [right, top], [left, bottom], [right, bottom]].map(Point::from)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    pub fn is_inside_frame(self) -> bool {
        self.left.min(self.top) >= MARGIN
            && self.right <= MAP_WIDTH - MARGIN
            && self.bottom <= MAP_HEIGHT - MARGIN
    }

    fn rows_of_cells(self) -> impl Iterator<Item = std::ops::RangeInclusive<usize>> {
        let column = |x: i32| (x / CELL).clamp(0, COLUMNS - 1);
        let row = |y: i32| (y / CELL).clamp(0, ROWS - 1);
        let (left, right) = (column(self.left), column(self.right));
        (row(self.top)..=row(self.bottom))
            .map(move |row| (row * COLUMNS + left) as usize..=(row * COLUMNS + right) as usize)
    }
}

pub struct Space(Vec<bool>);

impl Space {
    /// With only roads, rivers and shores drawn.
    pub fn between_lines(atlas: &Atlas, map: &Map) -> Self {
        let mut space = Self(vec![false; (COLUMNS * ROWS) as usize]);
        let exits = ways::exits(atlas, map);
        let shores = map.coasts.iter().chain(&map.lakes).map(|shape| shape.corners());
        let lines = ways::roads(atlas, map)
            .chain(exits.iter().map(|exit| exit.points.as_slice()))
            .chain(map.rivers.iter().map(Vec::as_slice))
            .chain(shores);
        for point in lines.flat_map(|line| along(line, 3)) {
            space.take(Area::about(point, 1, 1, 1));
        }
        space
    }

    /// With everything but scenery drawn.
    pub fn around(atlas: &Atlas, map: &Map, labels: &[Label]) -> Self {
        let mut space = Self::between_lines(atlas, map);
        let places = atlas.places_on(map.id).map(|place| Area::of_place(map, place));
        for area in places.chain(labels.iter().map(Label::area)).chain(Area::of_ornaments(map)) {
            space.take(area);
        }
        space
    }

    pub fn take(&mut self, area: Area) {
        area.rows_of_cells().for_each(|cells| self.0[cells].fill(true));
    }

    pub fn is_clear(&self, area: Area) -> bool {
        area.rows_of_cells().all(|cells| !self.0[cells].contains(&true))
    }

    /// How many cells of `area` are drawn on.
    pub fn clutter(&self, area: Area) -> u64 {
        area.rows_of_cells().flat_map(|cells| &self.0[cells]).filter(|&&taken| taken).count() as u64
    }
}
