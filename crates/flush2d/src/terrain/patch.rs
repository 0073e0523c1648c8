//! Up to 8 by 8 cells, read as one word.

use super::{Block, Cell, Terrain};
use crate::bit_rows::Marks;
use crate::geometry::{Bounds, PerAxis};
use crate::{Axis, Layers};

/// The cells under an area that a mask meets.
#[derive(Clone, Copy)]
pub(crate) struct Patch {
    pub first: Cell,
    pub marks: Marks,
}

impl Patch {
    pub const EMPTY: Self = Self { first: Cell::new(0, 0), marks: Marks::NONE };
}

impl Terrain {
    /// `None` if `area` is too large, misses the grid, reaches the edge or has a one-way cell.
    #[inline(always)]
    pub(crate) fn patch(&self, area: Bounds, mask: Layers) -> Option<Patch> {
        let area = if self.extent.holds(area) {
            area
        } else {
            self.part_in_grid(area)?
        };
        let block = Block {
            first: PerAxis::from_fn(|axis| self.index(axis, area.min[axis])),
            last: PerAxis::from_fn(|axis| self.index(axis, area.max[axis] - 1)),
        };
        let (first, mut marks) = (block.first.0.into(), self.layered.read(block)?);
        if !self.is_all_met_by(mask) || self.one_way_layers() != Layers::NONE {
            marks = self.met_by(first, marks, mask)?;
        }
        Some(Patch { first, marks })
    }

    #[inline(never)]
    fn met_by(&self, first: Cell, marks: Marks, mask: Layers) -> Option<Marks> {
        let mut is_two_way = true;
        let met = marks.retain(|place| {
            let material = self.material(Cell::new(first.col + place[Axis::X], first.row + place[Axis::Y]));
            let is_met = material.layers().meets(mask);
            is_two_way &= !is_met || material.one_way().is_none();
            is_met
        });
        is_two_way.then_some(met)
    }

    #[inline(never)]
    fn part_in_grid(&self, area: Bounds) -> Option<Bounds> {
        let is_small = Axis::BOTH
            .into_iter()
            .all(|axis| area.size(axis) / 8 <= self.pitch[axis].units);
        area.shared(self.extent)
            .filter(|_| is_small && self.arena().holds(area))
    }
}
