//! Many searches at once.
//!
//! Each link of the chain from bit to bucket to record gets a tight loop with no branch, so that its
//! cache misses overlap.

use core::hint::black_box;

use super::{Bodies, Level, Outlook, Record, Slot};
use crate::bit_rows::{Marks, SPAN, Sights};
use crate::lanes::{Boxes, LANES, Worklist, lanes};

/// Below this many bodies, a level is in the cache already.
const LARGE: usize = 16_384;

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
        let (mut listed, mut met) = (Worklist::new(Slot::NONE), Worklist::new(Slot::NONE));
        let records = &self.records[..];
        while marked.len() > 0 {
            marked.retain(|lane, marks| {
                let key = lens.key_at(sights.get(lane).corner, marks.pop());
                listed.push_if(true, lane, level.head(key));
                *marks != Marks::NONE
            });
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
    pub fn warm(&self, level: &Level, count: usize, outlook: impl Fn(usize) -> Outlook) {
        if level.len() < LARGE {
            return;
        }
        let (mut marked, mut listed) = (Worklist::new(Marks::NONE), Worklist::new(Slot::NONE));
        for lane in lanes(count) {
            let marks = level.company(outlook(lane), true);
            marked.push_if(marks != Marks::NONE, lane, marks);
        }
        while marked.len() > 0 {
            marked.retain(|lane, marks| {
                let key = level.lens().key_at(outlook(lane).corner, marks.pop());
                listed.push_if(true, lane, level.head(key));
                *marks != Marks::NONE
            });
            // Few lists are longer than two.
            for _ in 0..2 {
                listed.retain(|_, slot| {
                    *slot = self[*slot].next;
                    *slot != Slot::NONE
                });
            }
            black_box(listed.drain().count());
        }
    }
}
