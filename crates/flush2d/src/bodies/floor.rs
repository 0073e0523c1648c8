//! One solid level, held open for many moves in a row.

use super::{Bodies, Level, Record, Sieve, Slot};
use crate::bit_rows::{Marks, Sight};
use crate::geometry::Bounds;

pub(crate) struct Floor<'a> {
    records: &'a mut [Record],
    level: &'a mut Level,
    /// The levels before and after it, and those of the sensors.
    others: [&'a [Level]; 3],
    pair_tests: &'a mut u32,
}

impl Bodies {
    #[inline(always)]
    pub fn floor(&mut self, level: u8) -> Floor<'_> {
        let (before, level, after) = self.solids.split_at(level);
        Floor {
            records: &mut self.records,
            level,
            others: [before, after, self.sensors.all_levels()],
            pair_tests: self.pair_tests.0.get_mut(),
        }
    }
}

impl Floor<'_> {
    /// Sifts the level's bodies around one of them.
    #[inline(always)]
    pub fn sift(
        &mut self,
        slot: Slot,
        sight: Sight,
        own_bit: u32,
        area: impl Fn() -> Bounds,
        sieve: &mut Sieve,
    ) {
        let company = self.level.company(sight, own_bit, self.records[slot.index()].alone);
        if company != Marks::NONE {
            let area = area();
            self.level.visit(self.records, sight, company, slot, &mut |other| {
                *self.pair_tests = self.pair_tests.wrapping_add(1);
                sieve.offer(area, other);
            });
        }
    }

    /// Sifts the bodies of every other level.
    #[inline(always)]
    pub fn sift_others(&mut self, area: Bounds, sieve: &mut Sieve) {
        for levels in self.others {
            for level in levels.iter().filter(|level| level.len() > 0) {
                level.near(self.records, area, Slot::NONE, &mut |other| {
                    *self.pair_tests = self.pair_tests.wrapping_add(1);
                    sieve.offer(area, other);
                });
            }
        }
    }

    #[inline(always)]
    pub fn shift(&mut self, slot: Slot, to: Bounds, is_crossing: bool) {
        if is_crossing {
            self.level.refile(self.records, slot, to);
        } else {
            self.records[slot.index()].bounds = to;
        }
    }
}
