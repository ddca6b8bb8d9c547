//! Which part of a map is in its frame. Lengths are ten-thousandths of the frame's side, so they
//! hold at any size.

pub const WHOLE: i32 = 10_000;
const CLOSEST: i32 = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    /// In percent; 100 shows the whole map.
    pub zoom: i32,
    /// How much of the map lies beyond the frame's left edge.
    pub left: i32,
    pub top: i32,
}

/// `part` of `whole`, in ten-thousandths.
pub fn share(part: i32, whole: i32) -> i32 {
    (i64::from(part) * i64::from(WHOLE) / i64::from(whole.max(1))) as i32
}

impl Default for Viewport {
    fn default() -> Self {
        Self { zoom: 100, left: 0, top: 0 }
    }
}

impl Viewport {
    /// `x` and `y` are shares of the map.
    pub fn centred(zoom: i32, x: i32, y: i32) -> Self {
        Self { zoom, left: 0, top: 0 }
            .panned(x * zoom / 100 - WHOLE / 2, y * zoom / 100 - WHOLE / 2)
    }

    pub fn is_zoomed(self) -> bool {
        self.zoom > 100
    }

    pub fn panned(self, right: i32, down: i32) -> Self {
        let most = (self.zoom - 100) * WHOLE / 100;
        Self {
            left: (self.left + right).clamp(0, most),
            top: (self.top + down).clamp(0, most),
            ..self
        }
    }

    /// Scales by `percent`, keeping still whatever is at `x`, `y` of the frame.
    pub fn zoomed(self, percent: i32, x: i32, y: i32) -> Self {
        let zoom = (self.zoom * percent / 100).clamp(100, CLOSEST);
        let edge = |edge: i32, at: i32| (edge + at) * zoom / self.zoom - at;
        Self { zoom, left: 0, top: 0 }.panned(edge(self.left, x), edge(self.top, y))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zooming_keeps_the_place_under_the_pointer_still() {
        let closer = Viewport::default().zoomed(200, 2_500, 7_500);

        assert_eq!(closer, Viewport { zoom: 200, left: 2_500, top: 7_500 });
        assert_eq!(closer.zoomed(50, 0, 0), Viewport::default());
    }

    #[test]
    fn the_frame_never_leaves_the_map() {
        assert_eq!(Viewport::default().panned(500, -500), Viewport::default());
        assert_eq!(Viewport::centred(300, 0, WHOLE), Viewport { zoom: 300, left: 0, top: 20_000 });
    }
}
