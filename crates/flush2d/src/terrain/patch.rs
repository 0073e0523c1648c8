//! Up to 8 by 8 cells, read as one word.

use super::{Cell, Grid, Terrain};
use crate::bit_rows::{Marks, SPAN, Sight};
use crate::geometry::{Bounds, PerAxis};
use crate::{Axis, Layers};

/// The cells under an area that a mask meets.
#[derive(Clone, Copy)]
pub(crate) struct Patch {
    pub first: Cell,
    pub marks: Marks,
}

impl Patch {
    pub const EMPTY: Self = Self {
        first: Cell::new(0, 0),
        marks: Marks::NONE,
    };
}

impl Grid {
    /// The first of the cells under `area`, how to read them, and whether `area` lies inside the grid
    /// in at most 8 by 8 cells. If it does not, the sight is still safe to read.
    #[inline(always)]
    pub fn sight(&self, area: Bounds) -> (Cell, Sight, bool) {
        let inside = self.extent.holds(area);
        let keep = i32::from(inside).wrapping_neg();
        let line = |axis, at: i32| {
            self.pitch[axis].cells_in(at.wrapping_sub(self.extent.min[axis]) & keep)
        };
        let first = PerAxis::from_fn(|axis| line(axis, area.min[axis]));
        let more = PerAxis::from_fn(|axis| line(axis, area.max[axis] - 1) - first[axis]);
        let first = Cell::from(first.0);
        (
            first,
            Sight::new(self.corner(first), more),
            inside & (more[Axis::X] | more[Axis::Y] < SPAN),
        )
    }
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
        let (first, sight, fits) = self.grid().sight(area);
        let marks = fits.then(|| self.marks(first, sight, mask))??;
        Some(Patch { first, marks })
    }

    /// The cells of a sight that `mask` meets, unless one of them is one-way.
    #[inline(always)]
    pub(crate) fn marks(&self, first: Cell, sight: Sight, mask: Layers) -> Option<Marks> {
        let marks = self.layered.bits.read(sight);
        if self.is_all_met_by(mask) && self.one_way_layers() == Layers::NONE {
            Some(marks)
        } else {
            self.met_by(first, marks, mask)
        }
    }

    #[inline(never)]
    fn met_by(&self, first: Cell, marks: Marks, mask: Layers) -> Option<Marks> {
        let mut is_two_way = true;
        let met = marks.retain(|place| {
            let material = self.material(first.plus(place));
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
