//! Where a level's cells lie in its tables. Pure arithmetic, with no branch.
//!
//! A cell's *key* is its row, plus a fixed stride for each column, wrapped to the size of the tables.
//! So a neighbourhood lies in a few adjacent rows of the occupancy table, and a compact crowd hardly
//! collides with itself. Each *district* of cells adds a hash, which keeps far ones from lining up.

use core::hint::select_unpredictable as select;

use crate::bit_rows::{Marks, SPAN, Sight};
use crate::geometry::{Bounds, PerAxis};
use crate::{Axis, Vector};

/// Cells to a district's side, as a power of two.
const DISTRICT: u32 = 10;
/// Keeps the districts' borders away from the origin, where most games play.
const ORIGIN_IN_DISTRICT: i32 = 256;
const DISTRICT_HASH: PerAxis<u32> = PerAxis([0x9E37_79B9, 0xC13F_A9A9]);

/// The stride, as a fraction of the table. At every size of table, cells that share a key or a bit
/// are at least 0.73 times the root of the number of keys or bits apart.
const STRIDE: u32 = 0x1B9E_845F;

/// A cell's bucket, and its column in a strip. Together they name one bit of the occupancy table.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub key: u32,
    pub column: u32,
}

/// A block of cells, both ends included.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub first: PerAxis<i32>,
    pub last: PerAxis<i32>,
}

impl Window {
    /// Its first part that one [`Sight`] can read.
    #[inline(always)]
    pub fn head(self) -> Self {
        let last = PerAxis::from_fn(|axis| {
            let district_ends = (district(self.first[axis]) + 1 << DISTRICT) - ORIGIN_IN_DISTRICT;
            self.last[axis].min(district_ends.min(self.first[axis] + SPAN as i32) - 1)
        });
        Self { last, ..self }
    }
}

#[inline(always)]
fn district(line: i32) -> i32 {
    line.wrapping_add(ORIGIN_IN_DISTRICT) >> DISTRICT
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lens {
    /// The cell size, as powers of two.
    pub(super) class: PerAxis<u32>,
    /// The greatest size of any body of the level, less 1: how far a body reaches past its corner.
    pub(super) reach: PerAxis<i32>,
    /// The least size of any.
    pub(super) least: PerAxis<i32>,
    /// Brings a 32-bit hash into the range of the keys.
    shift: u32,
    last_key: u32,
    stride: u32,
}

impl Lens {
    /// `keys` is a power of two.
    pub(super) fn set_keys(&mut self, keys: u32) {
        self.shift = u32::BITS - keys.ilog2();
        (self.last_key, self.stride) = (keys - 1, STRIDE >> self.shift | 1);
    }

    #[inline(always)]
    pub(super) fn cell(&self, bounds: Bounds) -> PerAxis<i32> {
        PerAxis::from_fn(|axis| bounds.min[axis] >> self.class[axis])
    }

    /// Whether a shift takes a body into another cell.
    #[inline(always)]
    pub fn is_crossing(&self, from: Bounds, by: Vector) -> bool {
        let on = |axis| (from.min[axis] ^ from.min[axis].wrapping_add(by[axis])) >> self.class[axis];
        on(Axis::X) | on(Axis::Y) != 0
    }

    #[inline(always)]
    pub(super) fn spot(&self, bounds: Bounds) -> Spot {
        let cell = self.cell(bounds);
        Spot {
            key: self.key(cell, cell[Axis::X]),
            column: cell[Axis::X] as u32 % SPAN,
        }
    }

    /// The row of the occupancy table in which a key has the given column.
    #[inline(always)]
    pub(super) fn row(&self, key: u32, column: u32) -> u32 {
        key.wrapping_sub(column.wrapping_mul(self.stride)) & self.last_key
    }

    /// The key of a place in a sight.
    #[inline(always)]
    pub(super) fn key_at(&self, sight: Sight, place: PerAxis<u32>) -> u32 {
        ((sight.column + place[Axis::X]) * self.stride + sight.row + place[Axis::Y]) & self.last_key
    }

    /// The cells in which a body that overlaps `area` can be filed.
    #[inline(always)]
    pub(super) fn window(&self, area: Bounds) -> Window {
        Window {
            first: PerAxis::from_fn(|axis| (area.min[axis] - self.reach[axis]) >> self.class[axis]),
            last: PerAxis::from_fn(|axis| (area.max[axis] - 1) >> self.class[axis]),
        }
    }

    /// How to read a window, and whether that reads all of it.
    #[inline(always)]
    pub(super) fn sight(&self, Window { first, last }: Window) -> (Sight, bool) {
        let more = PerAxis::from_fn(|axis| last[axis].wrapping_sub(first[axis]) as u32);
        let misfit = |axis| more[axis] / SPAN | (district(first[axis]) ^ district(last[axis])) as u32;
        let row = self.key(first, first[Axis::X] & -(SPAN as i32));
        (
            Sight::new(row, first[Axis::X] as u32 % SPAN, more),
            misfit(Axis::X) | misfit(Axis::Y) == 0,
        )
    }

    /// The same for a move of one of the level's bodies, and the bit of that body's own cell.
    /// A sight that reads all is at most four cells each way.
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
        // After a move of at most a cell, the own cell is in the window or next to it, and its bit is
        // no other cell's.
        let is_short = |axis| by[axis].unsigned_abs() <= 1 << self.class[axis];
        let own = PerAxis::from_fn(|axis| self.cell(from)[axis].wrapping_sub(window.first[axis]) as u32);
        (sight, Marks::low_bit(own), is_whole & is_short(Axis::X) & is_short(Axis::Y))
    }

    /// The key that a column would have in the row and district of `cell`.
    #[inline(always)]
    fn key(&self, cell: PerAxis<i32>, column: i32) -> u32 {
        let term = |axis| (district(cell[axis]) as u32).wrapping_mul(DISTRICT_HASH[axis]);
        let hash = term(Axis::X).wrapping_add(term(Axis::Y)) >> self.shift;
        (column as u32)
            .wrapping_mul(self.stride)
            .wrapping_add(cell[Axis::Y] as u32)
            .wrapping_add(hash)
            & self.last_key
    }
}
