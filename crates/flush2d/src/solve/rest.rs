//! Bringing a slide to rest in a wedge, where rounding would keep it moving.

use super::deflect::outward;
use super::obstacle::Contact;
use super::progress::Walk;
use super::space::Space;
use crate::geometry::{Bounds, Wide};
use crate::report::{Lists, Motion, Path};

/// The longest loop that is looked for, in moves. The longest in 900,000 random wedges has 28.
const LONGEST_LOOP: u32 = 64;

impl Walk {
    /// A slide along slanted faces that has gained nothing along its displacement goes back, if it met
    /// two faces or ends at one that would send it the other way.
    #[inline]
    pub(super) fn undo_if_wedged(&mut self, space: &Space, lists: &Lists) {
        let Some(normal) = self.fruitless_face() else {
            return;
        };
        let met_two = lists.hits[self.bookmark.hits..]
            .iter()
            .any(|hit| Wide::of(hit.normal) != normal);
        let way = |normal: Wide| normal.cross(Wide::of(self.motion.by)).signum();
        let turns_back = |contact: Contact| way(contact.touch.normal) != way(normal);
        let inward = outward(normal, space.first_axis).opposite();
        if met_two
            || space
                .contact(self.at, inward, &self.mover)
                .is_some_and(turns_back)
        {
            self.undo();
        }
    }

    /// Such a slide also goes back if the same motion, repeated with nothing else moving, would bring it to its
    /// start with nothing gained on the way. Every loop has a move like that: the one from its furthest place.
    #[inline]
    pub(super) fn undo_if_looping(&mut self, space: &Space, motion: &Motion, lists: &mut Lists) {
        if !self.is_undone && self.fruitless_face().is_some() && self.loops(space, motion, lists) {
            self.undo();
        }
    }

    #[inline(never)]
    fn loops(&self, space: &Space, motion: &Motion, lists: &mut Lists) -> bool {
        let mut at = self.at;
        for _ in 1..LONGEST_LOOP {
            let mut again = Self::starting(self.mover, at, motion, lists);
            if !again.go_whole(space, space, lists) {
                // A move that would push goes in legs, even if nothing gives way.
                lists.rewind(again.bookmark);
                again = Self::starting(self.mover, at, &motion.path(Path::Axes), lists);
                again.go_whole(space, space, lists);
            }
            again.undo_if_wedged(space, lists);
            lists.rewind(again.bookmark);
            if again.is_undone || again.at == at || self.gains(again.at) {
                return false;
            }
            at = again.at;
            if at == self.start {
                return true;
            }
        }
        false
    }

    /// The normal of the latest slanted face that it slid along, if it has moved and gained nothing.
    #[inline]
    fn fruitless_face(&self) -> Option<Wide> {
        self.slid_along
            .filter(|_| self.at != self.start && !self.gains(self.at))
    }

    /// Whether a place is further along the displacement than the start.
    fn gains(&self, at: Bounds) -> bool {
        Wide::of(at.corner() - self.start.corner()).dot(Wide::of(self.motion.by)) > 0
    }

    fn undo(&mut self) {
        (self.is_undone, self.is_stalled) = (true, true);
    }
}
