//! The sizes that the field is built from, in the mover's units.

/// Units in one pixel.
pub const PIXEL: i32 = 256;
/// The side of one piece of terrain.
pub const PIECE: i32 = 4 * PIXEL;
/// The distance between two lanes, and the side of a steel plate.
pub const LANE: i32 = 8 * PIXEL;
/// The side of a block, a tank, an item and the base.
pub const BLOCK: i32 = 16 * PIXEL;
/// Ticks in one second of play.
pub const TICKS_PER_SECOND: u32 = 60;

/// The multiple of `spacing` nearest to `value`, the lower one on a tie.
pub(crate) fn nearest(value: i32, spacing: i32) -> i32 {
    (value + (spacing - 1) / 2).div_euclid(spacing) * spacing
}
