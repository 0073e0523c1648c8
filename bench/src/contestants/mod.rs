//! The three movers, behind one interface.

mod hand_rolled;
mod ours;
mod rapier;

pub use hand_rolled::HandRolled;
pub use ours::{OneByOne, Ours};
pub use rapier::Rapier;

use crate::field::{Field, Pair, Shot};

pub trait Contestant {
    /// Slides every mover, in order, and returns the number of hits.
    fn tick(&mut self, moves: &[Pair]) -> usize;

    /// Notes for each shot whether it hit anything.
    fn shoot(&mut self, shots: &[Shot], hit: &mut [bool]);

    /// Takes a snapshot, into kept memory where the contestant can.
    fn save(&mut self);

    /// A body's least corner, in pixels.
    fn position(&self, body: usize) -> [f64; 2];
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Name {
    Ours,
    Rapier,
    HandRolled,
}

impl Name {
    pub const ALL: [Self; 3] = [Self::Ours, Self::Rapier, Self::HandRolled];

    pub fn label(self) -> &'static str {
        ["flush2d", "rapier", "hand-rolled"][self as usize]
    }

    pub fn enter(self, field: &Field) -> Box<dyn Contestant> {
        match self {
            Self::Ours => Box::new(Ours::new(field)),
            Self::Rapier => Box::new(Rapier::new(field)),
            Self::HandRolled => Box::new(HandRolled::new(field)),
        }
    }
}
