//! One solid level, held open for many moves in a row.

use super::{Bodies, Level, Outlook, Record, Sieve, Slot};
use crate::Vector;
use crate::bit_rows::Marks;
use crate::geometry::Bounds;

pub(crate) struct Floor<'a> {
    records: &'a mut [Record],
    level: &'a mut Level,
    pair_tests: &'a mut u32,
}

impl Bodies {
    #[inline(always)]
    pub fn floor(&mut self, level: u8) -> Floor<'_> {
        Floor {
            records: &mut self.records,
            level: self.solids.level_mut(level),
            pair_tests: self.pair_tests.0.get_mut(),
        }
    }
}

impl Floor<'_> {
    /// Sifts the level's bodies around one of them, and says whether the sieve holds any.
    #[inline(always)]
    pub fn sift(
        &mut self,
        slot: Slot,
        outlook: Outlook,
        area: impl Fn() -> Bounds,
        sieve: &mut Sieve,
    ) -> bool {
        let company = self
            .level
            .company(outlook, self.records[slot.index()].alone);
        if company == Marks::NONE {
            return false;
        }
        let area = area();
        self.level
            .visit(self.records, outlook.corner, company, slot, &mut |other| {
                *self.pair_tests = self.pair_tests.wrapping_add(1);
                sieve.offer(area, other);
            });
        !sieve.is_empty()
    }

    /// Moves a body within its cell.
    #[inline(always)]
    pub fn shift(&mut self, slot: Slot, by: Vector) {
        let bounds = &mut self.records[slot.index()].bounds;
        *bounds = bounds.shifted(by);
    }

    /// Moves a body into another cell.
    #[inline(always)]
    pub fn refile(&mut self, slot: Slot, by: Vector) {
        self.level.refile(self.records, slot, by);
    }
}
