//! The square roots and divisions that a radius on a slanted face needs, kept for the next walker. Most
//! ground has only a few slopes.

use crate::geometry::Wide;

/// A thousand walkers on hills of polygons miss one time in ten with 64.
const PLACES: usize = 256;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slant {
    /// The face's rise and run, which are positive, and the radius.
    key: [i32; 3],
    /// The rise and the run in lowest terms.
    pub reduced: [i32; 2],
    /// The same at the length of the radius.
    pub rim: [i32; 2],
    /// The radius times the face's length, rounded up.
    pub clearance: i64,
}

#[derive(Clone, Debug)]
pub(super) struct Slants([Slant; PLACES]);

impl Default for Slants {
    fn default() -> Self {
        Self([Slant::default(); PLACES])
    }
}

impl Slants {
    #[inline(always)]
    pub fn get(&mut self, rise: i64, run: i64, radius: i64) -> &Slant {
        let key = [rise, run, radius].map(|part| part as i32);
        let hash = ((rise << 20 ^ run << 40 ^ radius) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let slant = &mut self.0[(hash >> (64 - PLACES.ilog2())) as usize];
        if (0..3).any(|part| slant.key[part] != key[part]) {
            slant.work_out(rise, run, radius);
        }
        slant
    }
}

impl Slant {
    #[inline(never)]
    fn work_out(&mut self, rise: i64, run: i64, radius: i64) {
        let face = Wide { x: rise, y: run };
        let reduced = face.reduced();
        *self = Self {
            key: [rise, run, radius].map(|part| part as i32),
            reduced: reduced.narrow(),
            rim: reduced.with_length(radius).narrow(),
            clearance: face.length_times(radius) as i64,
        };
    }
}
