//! Irregularity without randomness: the same place always gives the same number.

/// A well-mixed number for a grid cell. `salt` tells one use of the cell from another.
pub fn hash(x: i32, y: i32, salt: u32) -> u32 {
    let mut mixed = x.cast_unsigned().wrapping_mul(0x9e37_79b1)
        ^ y.cast_unsigned().wrapping_mul(0x85eb_ca77)
        ^ salt.wrapping_mul(0xc2b2_ae3d);
    for multiplier in [0x7feb_352d, 0x846c_a68b] {
        mixed = (mixed ^ mixed >> 15).wrapping_mul(multiplier);
    }
    mixed ^ mixed >> 16
}

/// From 0 to 99, changing smoothly, so that things gather in woods and ranges.
pub fn patchiness(x: i32, y: i32, salt: u32) -> i32 {
    const PATCH: i32 = 70;
    let corner = |dx, dy| {
        (hash(x.div_euclid(PATCH) + dx, y.div_euclid(PATCH) + dy, salt) % 100).cast_signed()
    };
    let blend = |from: i32, to: i32, at: i32| from + (to - from) * at.rem_euclid(PATCH) / PATCH;
    blend(blend(corner(0, 0), corner(1, 0), x), blend(corner(0, 1), corner(1, 1), x), y)
}
