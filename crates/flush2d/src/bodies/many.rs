//! Many searches at once.
//!
//! Each link of the chain from bit to bucket to record gets a tight loop with no branch, so that its
//! cache misses overlap.

use core::hint::black_box;

use super::{Bodies, Level, Outlook, Record, Slot};
use crate::bit_rows::{Corner, Marks, SPAN, Sights};
use crate::geometry::Bounds;
use crate::lanes::{Boxes, LANES, Worklist, lanes};

/// Below this many bodies, a level is in the cache already.
const LARGE: usize = 8192;

const MOST_LEADS: usize = 2 * LANES;

/// Bodies that lanes have yet to test.
type Leads = Worklist<Slot, MOST_LEADS>;

impl Bodies {
    /// Visits each of a level's bodies that overlaps a lane's area, with that lane. One may come twice.
    #[inline(always)]
    pub fn overlapping_each(
        &self,
        level: &Level,
        areas: &Boxes,
        count: usize,
        mut visit: impl FnMut(usize, &Record),
    ) {
        let (lens, mut sights, mut fits) = (level.lens(), Sights::default(), [0_u32; LANES]);
        for lane in lanes(count) {
            let window = lens.window(areas.get(lane));
            sights.set(lane, lens.sight(window));
            fits[lane] = window.fits(SPAN).into();
        }
        let mut marked = Worklist::new(Marks::NONE);
        for lane in lanes(count) {
            if fits[lane] != 0 {
                let marks = level.read(sights.get(lane));
                marked.push_if(marks != Marks::NONE, lane, marks);
            } else {
                self.overlapping_in(level, areas.get(lane), &mut |other| visit(lane, other));
            }
        }
        let (mut listed, mut met) = (Leads::new(Slot::NONE), Leads::new(Slot::NONE));
        let records = &self.records[..];
        while marked.len() > 0 {
            level.follow(&mut marked, &mut listed, |lane| sights.get(lane).corner);
            while listed.len() > 0 {
                self.count_pair_tests(listed.len() as u32);
                listed.retain(|lane, slot| {
                    let other = &records[slot.index()];
                    met.push_if(other.bounds.overlaps(areas.get(lane)), lane, *slot);
                    *slot = other.next;
                    *slot != Slot::NONE
                });
                met.drain()
                    .for_each(|(lane, slot)| visit(lane, &records[slot.index()]));
            }
        }
    }

    /// Reads what moves in a large solid level will read, while nothing waits on it. Safe Rust has no
    /// prefetch.
    #[inline(never)]
    pub fn warm(
        &self,
        level: &Level,
        count: usize,
        outlook: impl Fn(usize) -> Outlook,
        refiled: impl Iterator<Item = Bounds>,
    ) {
        if level.len() < LARGE {
            return;
        }
        let (mut marked, mut listed) = (Worklist::new(Marks::NONE), Leads::new(Slot::NONE));
        for lane in lanes(count) {
            let marks = level.company(outlook(lane), true);
            marked.push_if(marks != Marks::NONE, lane, marks);
        }
        for place in refiled.take(LANES) {
            let head = level.head(level.lens().spot(place).key);
            listed.push_if(head != Slot::NONE, 0, head);
        }
        level.follow(&mut marked, &mut listed, |lane| outlook(lane).corner);
        // Few lists are longer than two.
        for _ in 0..2 {
            listed.retain(|_, slot| {
                *slot = self[*slot].next;
                *slot != Slot::NONE
            });
        }
        black_box(listed.len());
    }
}

impl Level {
    /// Turns as many marks as there is room for into the first bodies of their buckets.
    #[inline(always)]
    fn follow(
        &self,
        marked: &mut Worklist<Marks>,
        listed: &mut Leads,
        corner: impl Fn(usize) -> Corner,
    ) {
        let lens = self.lens();
        while marked.len() > 0 && listed.len() + marked.len() <= MOST_LEADS {
            marked.retain(|lane, marks| {
                listed.push_if(
                    true,
                    lane,
                    self.head(lens.key_at(corner(lane), marks.pop())),
                );
                *marks != Marks::NONE
            });
        }
    }
}
