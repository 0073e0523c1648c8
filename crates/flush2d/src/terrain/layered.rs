//! Which cells are on any layer. It is all that most moves need, and it stays in the cache.

use alloc::vec::Vec;

use super::Cell;

/// A strip starts at every eighth column and is 16 columns wide, so each bit is held twice. Its rows
/// lie end to end, two bytes each, so that one load reads several rows of any 8 columns.
#[derive(Debug, Default)]
pub(super) struct Layered {
    bytes: Vec<u8>,
    rows: usize,
}

crate::clone_in_place!(Layered { bytes, rows });

impl Layered {
    pub fn new(cols: u32, rows: u32) -> Self {
        // The spare bytes let 8 rows be read from the last.
        let length = 2 * cols.div_ceil(8) as usize * rows as usize + 16;
        Self {
            bytes: alloc::vec![0; length],
            rows: rows as usize,
        }
    }

    pub fn flip(&mut self, cell: Cell) {
        let (own, bit) = (self.offset(cell), 1 << (cell.col % 8));
        self.bytes[own] ^= bit;
        if cell.col >= 8 {
            self.bytes[own - 2 * self.rows + 1] ^= bit;
        }
    }

    /// Eight rows from `first` on, 16 bits apart. The low 8 bits of each are its columns from `first`
    /// on. Other bits, and those of rows past the grid, mean nothing.
    #[inline(always)]
    pub fn eight_rows(&self, first: Cell) -> [u64; 2] {
        let offset = self.offset(first);
        let bytes = self
            .bytes
            .get(offset..offset + 16)
            .and_then(|bytes| bytes.try_into().ok());
        let rows = bytes.map_or(0, u128::from_le_bytes);
        [rows as u64, (rows >> 64) as u64].map(|rows| rows >> (first.col % 8))
    }

    #[inline(always)]
    fn offset(&self, cell: Cell) -> usize {
        2 * (cell.col as usize / 8 * self.rows + cell.row as usize)
    }
}
