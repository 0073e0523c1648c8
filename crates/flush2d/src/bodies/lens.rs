//! Where a level's cells lie in its occupancy table. Pure arithmetic, with no branch.
//!
//! A byte holds 8 cells of a row, and the bytes of a *strip* of 256 such rows lie end to end, so one
//! load reads 8 by 8 cells. Strips hash into the table, where they may overlap.

use core::hint::select_unpredictable as select;

use crate::geometry::{Bounds, PerAxis};
use crate::{Axis, Vector};

/// Cells to a strip, as powers of two.
const STRIP: PerAxis<u32> = PerAxis([3, 8]);
pub(super) const STRIP_ROWS: i32 = 1 << STRIP.0[1];

/// Multiples of the golden ratio spread neighbours evenly over a table.
pub(super) const GOLDEN: u32 = 0x9E37_79B9;
const STRIP_HASH: PerAxis<u32> = PerAxis([GOLDEN, 0xC13F_A9A9]);

/// The bits of a word's first rows, by their number less 1.
const ROWS: [u64; 8] = {
    let (mut masks, mut last) = ([0; 8], 0);
    while last < 8 {
        masks[last] = u64::MAX >> (56 - 8 * last);
        last += 1;
    }
    masks
};

/// The bits of a run of columns in one strip and in the next, by 8 times its start plus its length less 1.
const COLUMNS: [[u64; 2]; 64] = {
    const EVERY_ROW: u64 = 0x0101_0101_0101_0101;
    let (mut masks, mut entry) = ([[0; 2]; 64], 0);
    while entry < 64 {
        let columns = ((2 << (entry % 8)) - 1) << (entry / 8);
        masks[entry] = [(columns & 0xFF) * EVERY_ROW, (columns >> 8) * EVERY_ROW];
        entry += 1;
    }
    masks
};

/// A bit of the occupancy table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Spot(pub u32);

/// A block of cells, both ends included.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub first: PerAxis<i32>,
    pub last: PerAxis<i32>,
}

/// How to read a window of at most 8 by 8 cells, which may span two strips.
#[derive(Clone, Copy)]
pub(crate) struct Sight {
    /// The window's first byte in each strip.
    pub bytes: [u32; 2],
    /// Its entries in [`COLUMNS`] and [`ROWS`].
    pub columns: u32,
    pub rows: u32,
}

impl Sight {
    /// The window never has the same column of both strips, so their bits merge into one word.
    #[inline(always)]
    pub(super) fn read(self, occupancy: &[u8]) -> u64 {
        let word = |byte: u32| {
            occupancy[byte as usize..byte as usize + 8]
                .try_into()
                .map_or(0, u64::from_le_bytes)
        };
        let columns = &COLUMNS[self.columns as usize % 64];
        (word(self.bytes[0]) & columns[0] | word(self.bytes[1]) & columns[1])
            & ROWS[self.rows as usize % 8]
    }

    #[inline(always)]
    pub(super) fn spot(self, bit: u32) -> Spot {
        Spot(select(bit % 8 < self.columns / 8, self.bytes[1], self.bytes[0]) * 8 + bit)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lens {
    /// The cell size, as powers of two.
    pub(super) class: PerAxis<u32>,
    /// The greatest size of any body of the level, less 1: how far a body reaches past its corner.
    pub(super) reach: PerAxis<i32>,
    /// The least size of any.
    pub(super) least: PerAxis<i32>,
    /// Brings a 32-bit hash into the range of the table.
    pub(super) shift: u32,
}

impl Lens {
    #[inline(always)]
    pub(super) fn cell(&self, bounds: Bounds) -> PerAxis<i32> {
        PerAxis::from_fn(|axis| bounds.min[axis] >> self.class[axis])
    }

    #[inline(always)]
    pub(super) fn spot(&self, bounds: Bounds) -> Spot {
        let cell = self.cell(bounds);
        Spot(self.byte(cell, 0) * 8 + cell[Axis::X] as u32 % 8)
    }

    /// The cells in which a body that overlaps `area` can be filed.
    #[inline(always)]
    pub(super) fn window(&self, area: Bounds) -> Window {
        Window {
            first: PerAxis::from_fn(|axis| (area.min[axis] - self.reach[axis]) >> self.class[axis]),
            last: PerAxis::from_fn(|axis| (area.max[axis] - 1) >> self.class[axis]),
        }
    }

    /// How to read a window, and whether one word holds all of it.
    #[inline(always)]
    pub(super) fn sight(&self, Window { first, last }: Window) -> (Sight, bool) {
        let [across, rows] = PerAxis::from_fn(|axis| last[axis].wrapping_sub(first[axis]) as u32).0;
        let columns = (first[Axis::X] as u32 % 8) << 3 | (across % 8);
        let strips_down = (first[Axis::Y] ^ last[Axis::Y]) as u32 >> STRIP[Axis::Y];
        (
            Sight {
                bytes: [self.byte(first, 0), self.byte(first, 1)],
                columns,
                rows,
            },
            (across | rows) >> 3 | strips_down == 0,
        )
    }

    /// The same for a move of one of the level's bodies, and the bit of that body's own cell.
    ///
    /// Only a body that starts wholly ahead can stop a straight move, which leaves out half the cells.
    #[inline(always)]
    pub fn sight_ahead(&self, from: Bounds, by: Vector) -> (Sight, u32, bool) {
        let area = from.swept(by);
        let straight = |axis: Axis| by[axis.other()] == 0;
        let first = |axis| {
            select(
                straight(axis) & (by[axis] > 0),
                from.max[axis],
                area.min[axis] - self.reach[axis],
            )
        };
        let last = |axis| {
            select(
                straight(axis) & (by[axis] < 0),
                from.min[axis] - self.least[axis],
                area.max[axis] - 1,
            )
        };
        let window = Window {
            first: PerAxis::from_fn(|axis| first(axis) >> self.class[axis]),
            last: PerAxis::from_fn(|axis| last(axis) >> self.class[axis]),
        };
        let (sight, is_whole) = self.sight(window);
        // The own cell is in the window or next to it. If the window is small, its bit is no other's.
        let own = self.cell(from);
        let own_bit = (own[Axis::Y].wrapping_sub(window.first[Axis::Y]) as u32 % 8) << 3
            | (own[Axis::X] as u32 % 8);
        let is_small =
            (window.last[Axis::X].wrapping_sub(window.first[Axis::X]) as u32 | sight.rows) < 4;
        (sight, own_bit, is_whole & is_small)
    }

    /// The bits, in the word of [`sight_ahead`](Self::sight_ahead), of the cells that can hold a body
    /// which starts wholly ahead on some axis. No other body can stop the move.
    #[inline(always)]
    pub(super) fn ahead(&self, from: Bounds, by: Vector, own_bit: u32) -> u64 {
        // The window is at most four cells each way, so four more cannot wrap around into it.
        let first = |axis| {
            let (forward, backward) = (
                from.max[axis] >> self.class[axis],
                (from.min[axis] - self.least[axis]) >> self.class[axis],
            );
            select(by[axis] > 0, forward, backward - 3)
        };
        let [left, right] = COLUMNS[first(Axis::X) as usize % 8 * 8 + 3];
        let row = (first(Axis::Y) - self.cell(from)[Axis::Y])
            .cast_unsigned()
            .wrapping_add(own_bit / 8);
        left | right | ROWS[3].rotate_left(row % 8 * 8)
    }

    #[inline(always)]
    fn byte(&self, cell: PerAxis<i32>, strips_across: u32) -> u32 {
        let term = |axis| ((cell[axis] >> STRIP[axis]) as u32).wrapping_mul(STRIP_HASH[axis]);
        let hash = term(Axis::X)
            .wrapping_add(term(Axis::Y))
            .wrapping_add(strips_across * STRIP_HASH[Axis::X]);
        (hash >> self.shift) + (cell[Axis::Y] & (STRIP_ROWS - 1)) as u32
    }
}
