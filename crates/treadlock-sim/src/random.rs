//! Seeded chance.

use oorandom::Rand32;

/// One PCG stream. The game has one and each bot has its own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Random(Rand32);

impl Random {
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Rand32::new_inc(seed, stream))
    }

    /// A number from 0 up to, but without, `bound`, which must not be 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        self.0.rand_range(0..bound)
    }

    pub fn one_in(&mut self, odds: u32) -> bool {
        self.below(odds) == 0
    }

    /// One of the options, each as often as its weight. None if no option has weight.
    pub fn weighted<T: Copy>(&mut self, options: &[(T, u32)]) -> Option<T> {
        let total: u32 = options.iter().map(|&(_, weight)| weight).sum();
        let drawn = self.below(total.max(1));
        let mut reached = 0;
        options.iter().find_map(|&(option, weight)| {
            reached += weight;
            (drawn < reached).then_some(option)
        })
    }

    pub fn state(&self) -> u64 {
        self.0.state().0
    }
}
