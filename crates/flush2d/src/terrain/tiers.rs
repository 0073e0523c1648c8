//! Coarser and coarser maps of where the layered cells are, so that empty ground is crossed in leaps.

use alloc::vec::Vec;

use super::layered::Layered;
use super::{Block, Cell, Terrain};
use crate::Axis;
use crate::bit_rows::{Marks, SPAN};
use crate::geometry::PerAxis;
use crate::moving::Sweep;

/// A cell of each tier stands for 8 by 8 of the tier below, and is set if any of those is.
#[derive(Debug, Default)]
pub(super) struct Tiers {
    tiers: Vec<Layered>,
}

crate::clone_in_place!(Tiers { tiers });

fn coarser(block: Block) -> Block {
    Block {
        first: PerAxis(block.first.0.map(|line| line / SPAN)),
        last: PerAxis(block.last.0.map(|line| line / SPAN)),
    }
}

impl Tiers {
    /// The last tier is at most 8 by 8.
    pub fn new(mut cols: u32, mut rows: u32) -> Self {
        let mut tiers = Vec::new();
        while cols.max(rows) > SPAN {
            (cols, rows) = (cols.div_ceil(SPAN), rows.div_ceil(SPAN));
            tiers.push(Layered::new(cols, rows));
        }
        Self { tiers }
    }

    /// Follows a flip of a cell in `base`.
    pub fn update(&mut self, base: &Layered, mut cell: Cell) {
        let mut below = base;
        for tier in &mut self.tiers {
            let is_set = below.has_any_around(cell);
            cell = Cell::new(cell.col / SPAN, cell.row / SPAN);
            if tier.get(cell) == is_set {
                return;
            }
            tier.flip(cell);
            below = tier;
        }
    }
}

impl Terrain {
    /// True only if no cell of the block is on a layer. It reads one word, of the finest tier that can.
    #[inline]
    pub(super) fn is_bare(&self, block: Block) -> bool {
        let blocks = core::iter::successors(Some(block), |&block| Some(coarser(block)));
        let tiers = core::iter::once(&self.layered).chain(&self.tiers.tiers);
        tiers.zip(blocks).find_map(|(tier, block)| tier.read(block)) == Some(Marks::NONE)
    }

    /// The parts of a sweep that may meet a cell, in order. It must end within a step of the world.
    #[inline]
    pub(crate) fn rough_parts(&self, mut rest: Sweep) -> impl Iterator<Item = Sweep> {
        let cells = PerAxis::from_fn(|axis| {
            self.pitch[axis].cells_in(rest.steps[axis].min(i32::MAX as u32) as i32)
        });
        let axis = if cells[Axis::X] >= cells[Axis::Y] {
            Axis::X
        } else {
            Axis::Y
        };
        let least = (self.pitch[axis].units as u32).saturating_mul(SPAN - 2);
        let mut length = least;
        core::iter::from_fn(move || {
            while !rest.is_over() {
                let mut after = rest;
                let part = after.take(axis, length);
                if self
                    .block(part.area())
                    .is_none_or(|block| self.is_bare(block))
                {
                    (rest, length) = (after, length.saturating_mul(2));
                } else if length > least {
                    length = least.max(length / 4);
                } else {
                    rest = after;
                    return Some(part);
                }
            }
            None
        })
    }
}
