//! Up to 8 by 8 cells, read as one word.

use super::grid::Grid;
use super::store::Terrain;
use crate::bit_grid::{BitWindow, SPAN, SetBits};
use crate::filter::Layers;
use crate::geometry::{Axis, Bounds, PerAxis};
use crate::handles::Cell;

/// The cells under an area that a mask meets.
#[derive(Clone, Copy)]
pub(crate) struct Cells8x8 {
    pub first: Cell,
    pub bits: SetBits,
}

impl Cells8x8 {
    pub const EMPTY: Self = Self {
        first: Cell::new(0, 0),
        bits: SetBits::NONE,
    };
}

impl Grid {
    /// The first of the cells under `area`, how to read them, and whether `area` lies inside the grid
    /// in at most 8 by 8 cells. If it does not, the window is still safe to read.
    #[inline(always)]
    pub fn bit_window(&self, area: Bounds) -> (Cell, BitWindow, bool) {
        let inside = self.extent.holds(area);
        let keep = i32::from(inside).wrapping_neg();
        let line =
            |axis, at: i32| self.size[axis].cells_in(at.wrapping_sub(self.extent.min[axis]) & keep);
        let first = PerAxis::from_fn(|axis| line(axis, area.min[axis]));
        let more = PerAxis::from_fn(|axis| line(axis, area.max[axis] - 1) - first[axis]);
        let first = Cell::from(first.0);
        (
            first,
            BitWindow::new(self.corner(first), more),
            inside & (more[Axis::X] | more[Axis::Y] < SPAN),
        )
    }
}

impl Terrain {
    /// `None` if `area` is too large, misses the grid, reaches the edge or has an unusual cell.
    #[inline(always)]
    pub(crate) fn cells_8x8(&self, area: Bounds, mask: Layers) -> Option<Cells8x8> {
        let (first, bit_window) = self.window_8x8(area)?;
        let bits = self.bits(first, bit_window, mask)?;
        Some(Cells8x8 { first, bits })
    }

    /// The first of the cells under `area`, and how to read them, whatever they are.
    #[inline(always)]
    pub(crate) fn window_8x8(&self, area: Bounds) -> Option<(Cell, BitWindow)> {
        if !self.extent.holds(area) {
            return self.window_at_edge(area.min, area.max);
        }
        self.window_inside(area)
    }

    /// The cells of a window that `mask` meets, unless one of them is unusual: one-way, a sensor or shaped.
    #[inline(always)]
    pub(crate) fn bits(&self, first: Cell, bit_window: BitWindow, mask: Layers) -> Option<SetBits> {
        let bits = self.met_in(first, bit_window, mask);
        (!self.has_unusual() || self.unusual.bits.read(bit_window).0 & bits.0 == 0).then_some(bits)
    }

    /// The same, unusual or not.
    #[inline(always)]
    pub(crate) fn met_in(&self, first: Cell, bit_window: BitWindow, mask: Layers) -> SetBits {
        let bits = self.occupancy.bits.read(bit_window);
        if self.is_all_met_by(mask) {
            bits
        } else {
            self.met_by(first, bits, mask)
        }
    }

    #[cold]
    #[inline(never)]
    fn met_by(&self, first: Cell, bits: SetBits, mask: Layers) -> SetBits {
        bits.retain(|place| self.material(first.plus(place.0)).layers().meets(mask))
    }

    #[cold]
    #[inline(never)]
    fn window_at_edge(&self, min: PerAxis<i32>, max: PerAxis<i32>) -> Option<(Cell, BitWindow)> {
        let area = Bounds { min, max };
        let is_small = Axis::BOTH
            .into_iter()
            .all(|axis| area.size(axis) / 8 <= self.size[axis].units);
        let part = area
            .shared(self.extent)
            .filter(|_| is_small && self.arena().holds(area))?;
        self.window_inside(part)
    }

    #[inline(always)]
    fn window_inside(&self, area: Bounds) -> Option<(Cell, BitWindow)> {
        let (first, bit_window, fits) = self.grid().bit_window(area);
        fits.then_some((first, bit_window))
    }
}
