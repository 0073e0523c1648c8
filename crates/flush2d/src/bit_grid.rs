//! A bit for each cell of a grid, laid out so that one load reads a whole neighbourhood.
//!
//! A *strip* starts at every eighth column and is 16 columns wide, so each bit is held twice and any
//! 8 columns lie in one strip. A strip's rows lie end to end, two bytes each.

use alloc::vec::Vec;

use crate::columns::{BATCH_SIZE, Column};
use crate::geometry::{Axis, PerAxis};
use crate::snapshot::clone_in_place;

/// The columns from one strip to the next, and the most columns or rows of a [`BitWindow`].
pub(crate) const SPAN: u32 = 8;

/// The column and row of each bit of [`SetBits`]: a byte a row, in the order 0, 4, 1, 5, 2, 6, 3, 7.
static PLACES: PerAxis<[u8; 64]> = {
    let (mut columns, mut rows, mut bit) = ([0; 64], [0; 64], 0);
    while bit < 64 {
        (columns[bit as usize], rows[bit as usize]) = (bit % 8, bit / 16 + (bit & 8) / 2);
        bit += 1;
    }
    PerAxis([columns, rows])
};

/// The bits of each [`BitWindow::shape`].
const SHAPES: [u64; 64] = {
    let (mut shapes, mut pair) = ([0; 64], 0);
    while pair < 64 * 64 {
        let (shape, bit) = (pair / 64, pair % 64);
        if PLACES.0[0][bit] as usize <= shape % 8 && PLACES.0[1][bit] as usize <= shape / 8 {
            shapes[shape] |= 1 << bit;
        }
        pair += 1;
    }
    shapes
};

/// The same, split into the first four rows and the rest.
static HALVES: [[u64; 2]; 64] = {
    const LOW_BYTES: u64 = 0x00FF_00FF_00FF_00FF;
    let (mut halves, mut shape) = ([[0; 2]; 64], 0);
    while shape < 64 {
        halves[shape] = [SHAPES[shape] & LOW_BYTES, SHAPES[shape] & !LOW_BYTES];
        shape += 1;
    }
    halves
};

/// Where a block's first cell lies.
#[derive(Clone, Copy)]
pub(crate) struct BitPosition {
    /// Counted over all strips.
    pub row: u32,
    /// Within the strip, and below [`SPAN`].
    pub column: u32,
}

/// A block of at most 8 by 8 cells.
#[derive(Clone, Copy)]
pub(crate) struct BitWindow {
    pub corner: BitPosition,
    shape: u32,
}

impl BitWindow {
    /// `more` counts the columns and rows after the first.
    #[inline(always)]
    pub fn new(corner: BitPosition, more: PerAxis<u32>) -> Self {
        Self {
            corner,
            shape: more[Axis::Y] << 3 | more[Axis::X],
        }
    }
}

pub(crate) struct BitWindows {
    row: Column<u32>,
    column: Column<u32>,
    shape: Column<u32>,
}

impl Default for BitWindows {
    #[inline(always)]
    fn default() -> Self {
        Self {
            row: [0; BATCH_SIZE],
            column: [0; BATCH_SIZE],
            shape: [0; BATCH_SIZE],
        }
    }
}

impl BitWindows {
    #[inline(always)]
    pub fn get(&self, item: usize) -> BitWindow {
        BitWindow {
            corner: BitPosition {
                row: self.row[item],
                column: self.column[item],
            },
            shape: self.shape[item],
        }
    }

    #[inline(always)]
    pub fn set(&mut self, item: usize, BitWindow { corner, shape }: BitWindow) {
        (self.row[item], self.column[item], self.shape[item]) = (corner.row, corner.column, shape);
    }
}

/// The set cells of a block. It yields their places in the block, in no useful order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct SetBits(pub u64);

impl SetBits {
    pub const NONE: Self = Self(0);

    /// The bit of a place in the first four rows.
    #[inline(always)]
    pub fn low_bit(place: PerAxis<u32>) -> u32 {
        (place[Axis::Y] << 4).wrapping_add(place[Axis::X])
    }

    /// The places in the first `count` columns or rows, up to all 8.
    #[inline(always)]
    pub fn first_lines(axis: Axis, count: u32) -> u64 {
        let mut more = PerAxis([SPAN - 1; 2]);
        more[axis] = count.wrapping_sub(1) % SPAN;
        let shape = SHAPES[(more[Axis::Y] << 3 | more[Axis::X]) as usize % 64];
        if count == 0 { 0 } else { shape }
    }

    pub fn retain(mut self, mut keep: impl FnMut(PerAxis<u32>) -> bool) -> Self {
        let mut kept = 0;
        while self != Self::NONE {
            let bit = self.0 & self.0.wrapping_neg();
            kept |= if keep(self.pop()) { bit } else { 0 };
        }
        Self(kept)
    }

    /// Takes out a place. There must be one.
    #[inline(always)]
    pub fn pop(&mut self) -> PerAxis<u32> {
        let bit = self.0.trailing_zeros();
        self.0 &= self.0 - 1;
        PerAxis::from_fn(|axis| PLACES[axis][bit as usize % 64].into())
    }
}

impl Iterator for SetBits {
    type Item = PerAxis<u32>;

    #[inline(always)]
    fn next(&mut self) -> Option<PerAxis<u32>> {
        (*self != Self::NONE).then(|| self.pop())
    }
}

#[derive(Debug, Default)]
pub(crate) struct BitGrid {
    bytes: Vec<u8>,
}

clone_in_place!(BitGrid { bytes });

impl BitGrid {
    /// Clears every bit, and keeps the memory. Spare rows follow, so that the last can start a block.
    pub fn reset(&mut self, rows: usize) {
        let length = 2 * (rows + SPAN as usize);
        self.bytes.clear();
        self.bytes.reserve_exact(length);
        self.bytes.resize(length, 0);
    }

    #[inline(always)]
    pub fn get(&self, row: u32, column: u32) -> bool {
        self.bytes[2 * row as usize + column as usize / 8] >> (column % 8) & 1 == 1
    }

    #[inline(always)]
    pub fn flip(&mut self, row: u32, column: u32) {
        self.bytes[2 * row as usize + column as usize / 8] ^= 1 << (column % 8);
    }

    /// Four rows from a corner on, 16 bits apart. Only the low 8 bits of each mean anything.
    #[inline(always)]
    pub fn four_rows(&self, corner: BitPosition) -> u64 {
        u64::from_le_bytes(self.load(corner.row)).wrapping_shr(corner.column)
    }

    /// Two rows of two bits from a corner on.
    #[inline(always)]
    pub fn two_by_two(&self, corner: BitPosition) -> u32 {
        let rows = self.four_rows(corner) as u32;
        rows & 0b0011 | rows >> 14 & 0b1100
    }

    #[inline(always)]
    pub fn read(&self, BitWindow { corner, shape }: BitWindow) -> SetBits {
        let rows = u128::from_le_bytes(self.load(corner.row));
        let [upper, lower] =
            [rows, rows >> 64].map(|rows| (rows as u64).wrapping_shr(corner.column));
        let [in_upper, in_lower] = HALVES[shape as usize % 64];
        SetBits(upper & in_upper | lower << 8 & in_lower)
    }

    /// The same, for a window of at most four rows.
    #[inline(always)]
    pub fn read_four_rows(&self, BitWindow { corner, shape }: BitWindow) -> SetBits {
        SetBits(self.four_rows(corner) & SHAPES[shape as usize % 64])
    }

    #[inline(always)]
    fn load<const N: usize>(&self, row: u32) -> [u8; N] {
        let start = 2 * row as usize;
        let mut bytes = [0; N];
        bytes.copy_from_slice(&self.bytes[start..start + N]);
        bytes
    }
}
