//! Where a level's cells lie in its tables. Pure arithmetic, with no branch.
//!
//! A cell's *key* is its row, plus a fixed stride for each column, wrapped to the size of the tables.
//! So a neighbourhood lies in a few adjacent rows of the occupancy table, and a compact crowd hardly
//! collides with itself. Each *district* of cells adds a hash, which keeps far ones from lining up.

use core::hint::select_unpredictable as select;

use super::outlook::{Lines, Outlook};
use crate::bit_rows::{Corner, Marks, SPAN, Sight};
use crate::geometry::{Bounds, PerAxis};
use crate::{Axis, Vector};

/// Cells to a district's side, as a power of two.
const DISTRICT: u32 = 10;
/// Keeps the districts' borders away from the origin, where most games play.
const ORIGIN_IN_DISTRICT: i32 = 256;
const DISTRICT_HASH: PerAxis<u32> = PerAxis([0x9E37_79B9, 0xC13F_A9A9]);

/// The stride, as a fraction of the table. It was found by search: at every size of table, cells of a
/// district that share a key, or a bit, are at least 0.73 times the root of the number of keys, or bits, apart.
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
    /// The columns or rows after the first.
    #[inline(always)]
    fn more(self, axis: Axis) -> u32 {
        self.last[axis].wrapping_sub(self.first[axis]) as u32
    }

    /// Whether it lies in one district, and has at most `lines` columns and rows: a power of two.
    #[inline(always)]
    pub fn fits(self, lines: u32) -> bool {
        let misfit = |axis| {
            (self.more(axis) / lines)
                | (district(self.first[axis]) ^ district(self.last[axis])) as u32
        };
        misfit(Axis::X) | misfit(Axis::Y) == 0
    }

    /// Its first part that one [`Sight`] can read.
    #[inline(always)]
    pub fn head(self) -> Self {
        let last = PerAxis::from_fn(|axis| {
            let district_ends = ((district(self.first[axis]) + 1) << DISTRICT) - ORIGIN_IN_DISTRICT;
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
        let on =
            |axis| (from.min[axis] ^ from.min[axis].wrapping_add(by[axis])) >> self.class[axis];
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

    /// The key of a place in a block.
    #[inline(always)]
    pub(super) fn key_at(&self, corner: Corner, place: PerAxis<u32>) -> u32 {
        ((corner.column + place[Axis::X]) * self.stride + corner.row + place[Axis::Y])
            & self.last_key
    }

    /// The cells in which a body that overlaps `area` can be filed.
    #[inline(always)]
    pub(super) fn window(&self, area: Bounds) -> Window {
        Window {
            first: PerAxis::from_fn(|axis| (area.min[axis] - self.reach[axis]) >> self.class[axis]),
            last: PerAxis::from_fn(|axis| (area.max[axis] - 1) >> self.class[axis]),
        }
    }

    /// How to read a window that [fits](Window::fits) in [`SPAN`] lines.
    #[inline(always)]
    pub(super) fn sight(&self, window: Window) -> Sight {
        Sight::new(
            self.corner(window),
            PerAxis::from_fn(|axis| window.more(axis)),
        )
    }

    /// How to read the cells around a move of one of the level's bodies, and whether that reads all.
    #[inline(always)]
    pub fn outlook(&self, from: Bounds, by: Vector) -> (Outlook, bool) {
        let window = self.window(from.swept(by));
        let line = |axis, at: i32| (at >> self.class[axis]).wrapping_sub(window.first[axis]) as u32;
        let lines = PerAxis::from_fn(|axis| {
            let nearest = select(
                by[axis] > 0,
                from.max[axis],
                from.min[axis] - self.least[axis],
            );
            Lines::new(window.more(axis), line(axis, nearest), by[axis])
        });
        let own = PerAxis::from_fn(|axis| line(axis, from.min[axis]));
        let outlook = Outlook {
            corner: self.corner(window),
            lines,
            own_bit: Marks::low_bit(own),
        };
        (outlook, window.fits(Lines::MOST))
    }

    #[inline(always)]
    fn corner(&self, Window { first, .. }: Window) -> Corner {
        Corner {
            row: self.key(first, first[Axis::X] & -(SPAN as i32)),
            column: first[Axis::X] as u32 % SPAN,
        }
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
