//! Finding bodies by place.

use core::sync::atomic::Ordering;

use super::candidates::Candidates;
use super::cells_ahead::Lines;
use super::level::Level;
use super::record::Record;
use super::store::{Bodies, Kind};
use super::summary::Seeker;
use crate::bit_grid::{SPAN, SetBits};
use crate::geometry::{Bounds, Moment, PerAxis, Sweep};
use crate::handles::Slot;

impl Bodies {
    /// Visits each body of a kind that overlaps `area`. One may come twice.
    #[inline(always)]
    pub fn overlapping<'a>(
        &'a self,
        kind: Kind,
        area: Bounds,
        seeker: Seeker,
        visit: impl FnMut(&'a Record),
    ) {
        let mut visit = self.counting(only_overlapping(area, visit));
        for level in self
            .levels(kind)
            .filter(|level| level.summary.may_have(area, seeker))
        {
            level.near(&self.records, area, seeker.except, &mut visit);
        }
    }

    /// Lists each solid body that overlaps `area`, and some that only touch it. The list is whole only if
    /// their count, which is returned, is below `N`: a power of two.
    #[inline(always)]
    pub fn near<'a, const N: usize>(
        &'a self,
        area: Bounds,
        list: &mut [Option<&'a Record>; N],
    ) -> usize {
        let mut count = 0;
        for level in self
            .levels(Kind::Solid)
            .filter(|level| area.is_near(level.summary.hull))
        {
            let hash = level.hash();
            let Some(bit_window) = hash.one_read(hash.window(area), SPAN) else {
                return N;
            };
            let offer = &mut self.counting(
                #[inline(always)]
                |other| {
                    list[count % N] = Some(other);
                    count += usize::from(area.is_near(other.bounds));
                },
            );
            level.visit_bit_window(&self.records, bit_window, Slot::NONE, offer);
        }
        count
    }

    /// Adds them to a list, with no branch on whether each overlaps.
    #[inline(always)]
    pub fn gather(&self, kind: Kind, area: Bounds, seeker: Seeker, candidates: &mut Candidates) {
        for level in self.levels(kind) {
            self.gather_in(level, area, seeker, candidates);
        }
    }

    #[inline(always)]
    fn gather_in(&self, level: &Level, area: Bounds, seeker: Seeker, candidates: &mut Candidates) {
        if !level.summary.may_have(area, seeker) {
            return;
        }
        let hash = level.hash();
        if let Some(bit_window) = hash.one_read(hash.window(area), SPAN) {
            let before = candidates.len();
            level.visit_bit_window(
                &self.records,
                bit_window,
                seeker.except,
                &mut self.counting(|other| candidates.offer(area, other)),
            );
            if !level.summary.sort.is_shaped || candidates.len() < before + 3 {
                return;
            }
            candidates.truncate(before);
        }
        self.gather_with_care(level, area.min, area.max, seeker.except, candidates);
    }

    /// For a wide area, and for many shapes, of which most may have only their boxes there.
    ///
    /// It takes no closure and no box, which the common case would have to put in memory.
    #[inline(never)]
    fn gather_with_care(
        &self,
        level: &Level,
        min: PerAxis<i32>,
        max: PerAxis<i32>,
        except: Slot,
        candidates: &mut Candidates,
    ) {
        let area = Bounds { min, max };
        let offer = &mut self.counting(|other| {
            if other.bounds.overlaps(area) && !self.is_apart(other, area) {
                candidates.offer(area, other);
            }
        });
        level.near(&self.records, area, except, offer);
    }

    /// Visits those of one level.
    #[inline(never)]
    pub(super) fn overlapping_in<'a>(
        &'a self,
        level: &Level,
        area: Bounds,
        visit: &mut dyn FnMut(&'a Record),
    ) {
        level.near(
            &self.records,
            area,
            Slot::NONE,
            &mut self.counting(only_overlapping(area, visit)),
        );
    }

    /// The levels in use.
    #[inline(always)]
    pub fn levels(&self, kind: Kind) -> impl Iterator<Item = &Level> {
        self.index(kind).levels().map(|(_, level)| level)
    }

    /// The levels in use of both kinds, apart from one solid one.
    #[inline(always)]
    pub fn levels_but(&self, solid: u16) -> impl Iterator<Item = &Level> {
        let solids = self
            .solids
            .levels()
            .filter(move |&(number, _)| number != solid);
        solids.chain(self.sensors.levels()).map(|(_, level)| level)
    }

    /// Gathers the other solid bodies that may stop a solid body's short move over `area`, and the sensors that
    /// it may pass over. One may come twice.
    #[inline(always)]
    pub fn around(&self, mover: &Record, area: Bounds, candidates: &mut Candidates) {
        let level = self.solid_level(mover.level());
        // A shape can be stopped by what its box overlaps already. For one box, finding the lines ahead
        // costs more than it saves.
        let (hash, window) = (level.hash(), level.hash().window(area));
        let bit_window = hash.one_read(window, Lines::MOST);
        let is_whole = bit_window.is_some();
        if let Some(bit_window) = bit_window
            && !level.summary.ignores_itself
        {
            let own = u64::from(mover.is_alone()).wrapping_shl(hash.own_bit(window, mover.bounds));
            level.visit(
                &self.records,
                bit_window.corner,
                SetBits(level.read_four_rows(bit_window).0 & !own),
                mover.id.slot(),
                &mut self.counting(|other| candidates.offer(area, other)),
            );
        }
        if !is_whole || self.solids.len() > level.len() {
            self.around_apart_from(
                mover,
                area.min,
                area.max,
                is_whole.then_some(mover.level()),
                candidates,
            );
        }
        self.gather(Kind::Sensor, area, Seeker::of(mover), candidates);
    }

    #[inline(never)]
    fn around_apart_from(
        &self,
        mover: &Record,
        min: PerAxis<i32>,
        max: PerAxis<i32>,
        done: Option<u16>,
        candidates: &mut Candidates,
    ) {
        let area = Bounds { min, max };
        for (_, level) in self
            .solids
            .levels()
            .filter(|&(number, _)| Some(number) != done)
        {
            self.gather_in(level, area, Seeker::of(mover), candidates);
        }
    }

    #[inline(always)]
    pub fn solid_level(&self, level: u16) -> &Level {
        self.solids.level(level)
    }

    /// The level with the most solid boxes.
    pub fn fullest_level(&self) -> Option<u16> {
        self.solids
            .levels()
            .filter(|(_, level)| !level.summary.sort.is_shaped)
            .max_by_key(|(_, level)| level.len())
            .map(|(number, _)| number)
    }

    /// Whether every body is in this solid level.
    #[inline(always)]
    pub fn has_only(&self, level: u16) -> bool {
        self.solids.len() + self.sensors.len() == self.solid_level(level).len()
    }

    /// Visits each body of a kind that a sweep may overlap before `until`. One may come twice.
    #[inline(always)]
    pub fn along<'a>(
        &'a self,
        kind: Kind,
        sweep: &Sweep,
        until: Moment,
        seeker: Seeker,
        visit: impl FnMut(&'a Record),
    ) {
        let by = sweep.displacement_before(until);
        let area = sweep.from.swept(by).clipped(Bounds::WORLD);
        let mut visit = self.counting(only_overlapping(area, visit));
        let except = seeker.except;
        for level in self
            .levels(kind)
            .filter(|level| level.summary.may_have(area, seeker))
        {
            if level.is_long_diagonal(by) {
                level.slices(&self.records, sweep.until(until), except, &mut visit);
            } else {
                level.near(&self.records, area, except, &mut visit);
            }
        }
    }

    #[inline(always)]
    fn counting<'a>(&self, mut visit: impl FnMut(&'a Record)) -> impl FnMut(&'a Record) {
        #[inline(always)]
        move |record| {
            self.count_pair_tests(1);
            visit(record);
        }
    }

    #[inline(always)]
    pub(super) fn count_pair_tests(&self, tests: u32) {
        // A load and a store, since a locked add would cost more than the query.
        self.pair_tests
            .0
            .store(self.pair_tests().wrapping_add(tests), Ordering::Relaxed);
    }

    /// The index cell in which a body is filed.
    pub fn home(&self, record: &Record) -> Bounds {
        self.index(Kind::of(record.is_sensor()))
            .level(record.level())
            .home(record.bounds)
    }
}

#[inline(always)]
fn only_overlapping<'a>(area: Bounds, mut visit: impl FnMut(&'a Record)) -> impl FnMut(&'a Record) {
    #[inline(always)]
    move |record| {
        if record.bounds.overlaps(area) {
            visit(record);
        }
    }
}
