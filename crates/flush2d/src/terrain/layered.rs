//! Which cells are on any layer. It is all that most moves need, and it stays in the cache.

use super::{Block, Cell};
use crate::Axis;
use crate::bit_rows::{BitRows, Marks, SPAN, Sight};
use crate::geometry::PerAxis;

#[derive(Debug, Default)]
pub(super) struct Layered {
    pub bits: BitRows,
    pub strips: Strips,
}

crate::clone_in_place!(Layered { bits, strips });

/// The strips lie end to end, each as tall as the grid.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Strips {
    rows: u32,
}

impl Strips {
    #[inline(always)]
    pub fn row(self, cell: Cell) -> u32 {
        (cell.col / SPAN).wrapping_mul(self.rows).wrapping_add(cell.row)
    }
}

impl Layered {
    pub fn new(cols: u32, rows: u32) -> Self {
        let mut bits = BitRows::default();
        bits.reset(cols.div_ceil(SPAN) as usize * rows as usize);
        Self {
            bits,
            strips: Strips { rows },
        }
    }

    pub fn flip(&mut self, cell: Cell) {
        let (row, column) = (self.strips.row(cell), cell.col % SPAN);
        self.bits.flip(row, column);
        if cell.col >= SPAN {
            self.bits.flip(row - self.strips.rows, column + SPAN);
        }
    }

    /// `None` if the block is over 8 cells wide or tall.
    #[inline(always)]
    pub fn read(&self, Block { first, last }: Block) -> Option<Marks> {
        let more = PerAxis::from_fn(|axis| last[axis] - first[axis]);
        let sight = Sight::new(self.strips.row(first.0.into()), first[Axis::X] % SPAN, more);
        (more[Axis::X] | more[Axis::Y] < SPAN).then(|| self.bits.read(sight))
    }
}
