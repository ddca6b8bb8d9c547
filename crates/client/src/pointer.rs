//! Where to point at a target that is out of view, as one at long range is on an upright phone.

/// How many metres inside the view's edge the pointer's tip is.
const INSET: f64 = 0.5;

/// In metres: the tip, on the way from the view's middle to the target, and the angle of that way.
/// `None` while the target is in view.
pub fn pointer_to(target: [f64; 2], middle: [f64; 2], size: [f64; 2]) -> Option<([f64; 2], f64)> {
    let way = [0, 1].map(|axis| target[axis] - middle[axis]);
    let share = |axis: usize| (size[axis] / 2.0 - INSET) / way[axis].abs();
    let share = share(0).min(share(1));
    (share < 1.0)
        .then(|| ([0, 1].map(|axis| middle[axis] + way[axis] * share), way[1].atan2(way[0])))
}

#[cfg(test)]
mod tests {
    use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

    use super::pointer_to;

    #[test]
    fn only_a_target_out_of_view_is_pointed_at_and_from_the_nearer_edge() {
        let to = |x: f64, y: f64| pointer_to([100.0 + x, 50.0 + y], [100.0, 50.0], [31.0, 61.0]);
        assert_eq!([to(0.0, 0.0), to(14.0, -29.0)], [None, None]);
        assert_eq!(to(-20.0, 0.0), Some(([85.0, 50.0], PI)));
        assert_eq!(to(0.0, -40.0), Some(([100.0, 20.0], -FRAC_PI_2)));
        assert_eq!(to(60.0, 60.0), Some(([115.0, 65.0], FRAC_PI_4)));
    }
}
