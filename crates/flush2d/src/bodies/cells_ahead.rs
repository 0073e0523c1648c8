//! The index cells that can hold a body which stops a short move.
//!
//! Such a body overlaps the move's bounding box, and starts wholly ahead on some axis. That rules out
//! over half the cells around a straight move, and a quarter of those around a diagonal one.

use crate::bit_grid::{BitGrid, BitPosition, SetBits};
use crate::geometry::PerAxis;

/// The columns or the rows around a move, as an index into [`BITS`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Lines(u32);

/// For each [`Lines`], the bits of all of them and of those ahead.
static BITS: PerAxis<[[u64; 2]; 64]> = PerAxis([bits(0x0001_0001_0001_0001, 1), bits(0xF, 16)]);

const fn bits(first_line: u64, spacing: usize) -> [[u64; 2]; 64] {
    let (mut table, mut pair) = ([[0; 2]; 64], 0);
    while pair < 64 * 4 {
        let (entry, line) = (pair / 4, pair % 4);
        let (more, nearest, forward, backward) =
            (entry % 4, entry / 4 % 4, entry & 16 != 0, entry & 32 != 0);
        if line <= more {
            table[entry][0] |= first_line << (line * spacing);
            if (forward && line >= nearest) || (backward && line <= nearest) {
                table[entry][1] |= first_line << (line * spacing);
            }
        }
        pair += 1;
    }
    table
}

impl Lines {
    pub(super) const MOST: u32 = 4;

    /// `more` counts the lines after the first, and `nearest` is the first line ahead of a move `by`.
    #[inline(always)]
    pub(super) fn new(more: u32, nearest: u32, by: i32) -> Self {
        Self((more | (nearest % 4) << 2 | u32::from(by > 0) << 4 | u32::from(by < 0) << 5) % 64)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct CellsAhead {
    pub corner: BitPosition,
    pub lines: PerAxis<Lines>,
    /// The bit of the mover's own cell.
    pub own_bit: u32,
}

impl CellsAhead {
    /// The occupied cells, without the mover's own if it is `alone` there. Most often there are none,
    /// and then no bucket is read at all.
    #[inline(always)]
    pub(super) fn read(self, occupancy: &BitGrid, alone: bool) -> SetBits {
        let [[columns, columns_ahead], [rows, rows_ahead]] =
            PerAxis::from_fn(|axis| BITS[axis][self.lines[axis].0 as usize % 64]).0;
        let others = !u64::from(alone).wrapping_shl(self.own_bit);
        SetBits(
            occupancy.four_rows(self.corner)
                & (columns_ahead & rows | columns & rows_ahead)
                & others,
        )
    }
}
