//! The hash from a level's cells to its buckets and occupancy bits.
//!
//! A cell's *key* is its row plus a fixed stride for each column, modulo the size of the tables.
//! Neighbouring cells therefore land in a few adjacent rows of the occupancy table, where one load reads
//! them all, and seldom share a key. Each *chunk* of 1,024 by 1,024 cells adds an offset of its own, so
//! that bodies a power of two apart do not all collide.

use core::hint::select_unpredictable as select;

use super::cells_ahead::{CellsAhead, Lines};
use crate::bit_grid::{BitPosition, BitWindow, SPAN, SetBits};
use crate::geometry::{Axis, Bounds, PerAxis, Vector};

/// Cells to a chunk's side, as a power of two.
const CHUNK: u32 = 10;
/// Keeps the chunks' borders away from the origin, where most games play.
const ORIGIN_IN_CHUNK: i32 = 256;
const CHUNK_HASH: PerAxis<u32> = PerAxis([0x9E37_79B9, 0xC13F_A9A9]);

/// The stride, as a fraction of 2^32 of the table. A search found this value to spread keys well at every
/// size of table: with n keys, two cells of one chunk that share a key are at least 0.73 √n cells apart.
/// The same holds for occupancy bits.
const STRIDE: u32 = 0x1B9E_845F;

/// A cell's bucket, and its column in a strip. Together they name one bit of the occupancy table.
#[derive(Clone, Copy)]
pub(super) struct HashedCell {
    pub key: u32,
    pub column: u32,
}

/// A block of cells, both ends included.
#[derive(Clone, Copy)]
pub(super) struct CellRange {
    pub first: PerAxis<i32>,
    pub last: PerAxis<i32>,
}

impl CellRange {
    /// The columns or rows after the first.
    #[inline(always)]
    fn more(self, axis: Axis) -> u32 {
        self.last[axis].wrapping_sub(self.first[axis]) as u32
    }

    /// Whether it lies in one chunk, and has at most `lines` columns and rows: a power of two.
    #[inline(always)]
    pub fn fits(self, lines: u32) -> bool {
        let misfit = |axis| {
            (self.more(axis) / lines) | (chunk(self.first[axis]) ^ chunk(self.last[axis])) as u32
        };
        misfit(Axis::X) | misfit(Axis::Y) == 0
    }

    /// Its first part that one [`BitWindow`] can read.
    #[inline(always)]
    pub fn head(self) -> Self {
        let last = PerAxis::from_fn(|axis| {
            let chunk_ends = ((chunk(self.first[axis]) + 1) << CHUNK) - ORIGIN_IN_CHUNK;
            self.last[axis].min(chunk_ends.min(self.first[axis] + SPAN as i32) - 1)
        });
        Self { last, ..self }
    }
}

#[inline(always)]
fn chunk(line: i32) -> i32 {
    line.wrapping_add(ORIGIN_IN_CHUNK) >> CHUNK
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CellHash {
    /// The cell size, as powers of two.
    pub(super) class: PerAxis<u32>,
    /// The greatest size of any body of the level, less 1: how far a body reaches past its corner.
    pub(super) reach: PerAxis<i32>,
    /// The least size of any body of the level.
    pub(super) least: PerAxis<i32>,
    /// Whether a body has been filed outside the origin's chunk.
    pub(super) is_spread: bool,
    /// Brings a 32-bit hash into the range of the keys.
    shift: u32,
    last_key: u32,
    stride: u32,
}

impl CellHash {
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

    /// Takes in a body that has come to a new cell.
    #[inline(always)]
    pub(super) fn cover(&mut self, bounds: Bounds) {
        let cell = self.cell(bounds);
        self.is_spread |= chunk(cell[Axis::X]) | chunk(cell[Axis::Y]) != 0;
    }

    #[inline(always)]
    pub(super) fn hashed_cell(&self, bounds: Bounds) -> HashedCell {
        let cell = self.cell(bounds);
        HashedCell {
            key: self.key(cell[Axis::X], cell[Axis::Y], self.offset(cell)),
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
    pub(super) fn key_at(&self, corner: BitPosition, place: PerAxis<u32>) -> u32 {
        ((corner.column + place[Axis::X]) * self.stride + corner.row + place[Axis::Y])
            & self.last_key
    }

    /// The cells in which a body that overlaps `area` can be filed.
    #[inline(always)]
    pub(super) fn window(&self, area: Bounds) -> CellRange {
        CellRange {
            first: PerAxis::from_fn(|axis| (area.min[axis] - self.reach[axis]) >> self.class[axis]),
            last: PerAxis::from_fn(|axis| (area.max[axis] - 1) >> self.class[axis]),
        }
    }

    /// How to read a window that [fits](CellRange::fits) in [`SPAN`] lines.
    #[inline(always)]
    pub(super) fn bit_window(&self, window: CellRange) -> BitWindow {
        BitWindow::new(
            self.corner(window.first, self.offset(window.first)),
            PerAxis::from_fn(|axis| window.more(axis)),
        )
    }

    /// The same, or `None` if the window does not fit in `lines`. It holds only until a body moves: while all
    /// lie in the origin's chunk, any window is read as if it did, which spares the sums for its chunk.
    #[inline(always)]
    pub(super) fn one_read(&self, window: CellRange, lines: u32) -> Option<BitWindow> {
        if self.is_spread {
            return window.fits(lines).then(|| self.bit_window(window));
        }
        let more = PerAxis::from_fn(|axis| window.more(axis));
        (more[Axis::X] | more[Axis::Y] < lines)
            .then(|| BitWindow::new(self.corner(window.first, 0), more))
    }

    /// How to read the cells around a move of one of the level's bodies, and whether they fit in one read.
    #[inline(always)]
    pub fn cells_ahead(&self, from: Bounds, by: Vector) -> (CellsAhead, bool) {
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
        let cells_ahead = CellsAhead {
            corner: self.corner(window.first, self.offset(window.first)),
            lines,
            own_bit: self.own_bit(window, from),
        };
        (cells_ahead, window.fits(Lines::MOST))
    }

    /// The bit of a body's cell, in a window of at most four rows.
    #[inline(always)]
    pub(super) fn own_bit(&self, window: CellRange, body: Bounds) -> u32 {
        let cell = self.cell(body);
        SetBits::low_bit(PerAxis::from_fn(|axis| {
            cell[axis].wrapping_sub(window.first[axis]) as u32
        }))
    }

    #[inline(always)]
    fn corner(&self, PerAxis([column, row]): PerAxis<i32>, offset: u32) -> BitPosition {
        BitPosition {
            row: self.key(column & -(SPAN as i32), row, offset),
            column: column as u32 % SPAN,
        }
    }

    /// What the chunk of a cell adds to its keys. The origin's adds nothing.
    #[inline(always)]
    fn offset(&self, cell: PerAxis<i32>) -> u32 {
        let term = |axis| (chunk(cell[axis]) as u32).wrapping_mul(CHUNK_HASH[axis]);
        term(Axis::X).wrapping_add(term(Axis::Y)) >> self.shift
    }

    #[inline(always)]
    fn key(&self, column: i32, row: i32, offset: u32) -> u32 {
        (column as u32)
            .wrapping_mul(self.stride)
            .wrapping_add(row as u32)
            .wrapping_add(offset)
            & self.last_key
    }
}
