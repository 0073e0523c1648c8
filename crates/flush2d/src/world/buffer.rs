use alloc::boxed::Box;

use crate::bodies::Overlay;
use crate::fast::Scratch;
use crate::geometry::Vector;
use crate::handles::BodyId;
use crate::report::{Outcome, Report};

/// Memory for moves to report into. Keep one and reuse it, and moves allocate nothing.
#[derive(Clone, Debug, Default)]
pub struct Buffer {
    pub(super) scratch: Scratch,
    pub(super) overlay: Overlay,
    /// The latest move: its body, if there has been one, its displacement and its result.
    pub(super) body: Option<BodyId>,
    pub(super) by: Vector,
    pub(super) outcome: Outcome,
}

impl Buffer {
    /// An empty buffer.
    pub fn new() -> Self {
        Self::default()
    }

    /// The report of the latest move or check that was made into it. One that fails leaves it as it was.
    #[inline]
    pub fn report(&self) -> Option<Report<'_>> {
        Some(Report::new(
            self.body?,
            self.by,
            self.outcome,
            &self.scratch.lists,
        ))
    }
}

/// A world's own buffer, made when first needed. It is no part of the state, so a copy starts without.
#[derive(Debug, Default)]
pub(super) struct SpareBuffer(pub Option<Box<Buffer>>);

impl Clone for SpareBuffer {
    fn clone(&self) -> Self {
        Self(None)
    }

    fn clone_from(&mut self, _: &Self) {}
}
