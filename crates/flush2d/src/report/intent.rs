use alloc::vec::Vec;

use super::motion::Motion;
use crate::geometry::Vector;
use crate::handles::BodyId;

/// Kept small, since most intents are plain slides and a large step streams through all of them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Intent {
    pub id: BodyId,
    pub by: Vector,
    pub priority: i32,
    /// The place of its whole motion in a list apart, or `PLAIN`.
    pub motion: u32,
}

impl Intent {
    const PLAIN: u32 = u32::MAX;

    /// A motion with options is added to the list.
    #[inline]
    pub fn new(id: BodyId, motion: Motion, priority: i32, motions: &mut Vec<Motion>) -> Self {
        let mut place = Self::PLAIN;
        if !motion.is_plain() || motion.drop_through {
            place = motions.len() as u32;
            motions.push(motion);
        }
        Self {
            id,
            by: motion.by,
            priority,
            motion: place,
        }
    }

    #[inline]
    pub fn is_plain(&self) -> bool {
        self.motion == Self::PLAIN
    }

    #[inline]
    pub fn motion(&self, motions: &[Motion]) -> Motion {
        motions
            .get(self.motion as usize)
            .copied()
            .unwrap_or(Motion::by(self.by))
    }
}
